"""The odds, against counting every way that the dice can fall, and against dice really rolled."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from tests.referee import refusal, tried

SHEETS = {
    "lighthouse": ["add Ada body=2 ego=-1 attack=1 skills=ropes", "add Rat npc ac=13"],
    "lumen": ["add Ada force=3 focus=2", "add Rat npc"],
    "lightspress": ["add Ada wit=2 lore=3"],
}


def best_two(modifier):
    def grade(dice):
        total = sum(sorted(dice)[-2:]) + modifier
        return "failure" if total <= 6 else "mixed" if total <= 9 else "success"

    return grade


def needs(face):
    return lambda dice: "hit" if max(dice) >= face else "miss"


def highest(dice):
    return "failure" if max(dice) <= 2 else "mixed" if max(dice) <= 4 else "success"


def opposed(own, modifier=0):
    return lambda dice: "success" if sum(dice[:own]) + modifier > sum(dice[own:]) else "failure"


# The attempt, the dice on the table, their sides, and the book's way to read them.
ATTEMPTS = {
    "lighthouse": [
        ("roll Ada awareness", 2, 6, best_two(0)),
        ("roll Ada body", 2, 6, best_two(2)),
        ("roll Ada ego #ropes", 3, 6, best_two(-1)),
        ("roll Ada body spend #tired +1", 3, 6, best_two(1)),
        ("attack Ada Rat melee", 1, 20, needs(10)),
        ("attack Ada ac=8 magic adv difficulty=2", 2, 20, needs(10)),
    ],
    "lumen": [
        ("roll Ada flow -3", 1, 6, highest),
        ("roll Ada force +1", 4, 6, highest),
        ("roll Ada force +1 #tired", 2, 6, highest),
        ("attack Ada Rat focus", 2, 6, highest),
    ],
    "lightspress": [
        ("roll Ada wit difficulty=2", 4, 6, opposed(2)),
        ("roll Ada lore difficulty=1 -4", 4, 6, opposed(3, -4)),
        ("roll Ada untrained #tired +6", 5, 6, opposed(1, 6)),
    ],
}


def odds(opened, attempt):
    return {key: Fraction(one) for key, one in opened.run(f"odds {attempt}").data["odds"].items()}


@pytest.fixture(params=SHEETS)
def game(request, new_campaign):
    name = request.param
    return new_campaign(*SHEETS[name], "outcome Ada 4 Weary #tired", rules=name), ATTEMPTS[name]


def test_the_odds_are_the_share_of_all_the_ways_that_the_dice_can_fall(game):
    opened, attempts = game
    before = opened.campaign, opened.head
    for attempt, count, sides, grade in attempts:
        ways = Counter(map(grade, product(range(1, sides + 1), repeat=count)))
        assert odds(opened, attempt) == {key: Fraction(n, sides**count) for key, n in ways.items()}
    assert (opened.campaign, opened.head) == before


def test_dice_really_rolled_fall_as_the_odds_say(game):
    opened, attempts = game
    rng, times = Random(2019), 600
    for attempt, *_ in attempts[1::2]:
        rolls = (tried(opened, attempt, opened.campaign, rng) for _ in range(times))
        seen = Counter(done.data["roll"]["result"] for done in rolls)
        for result, chance in odds(opened, attempt).items():
            deviation = (times * chance * (1 - chance)) ** 0.5
            assert abs(seen[result] - times * chance) < 3.5 * deviation, (attempt, result)


def test_an_impossible_result_is_listed_and_a_remote_one_is_never_zero(new_campaign):
    certain = new_campaign("add Ada body=8").run("odds roll Ada body")
    assert certain.data["odds"] == {"failure": "0", "mixed": "0", "success": "1"}
    largest = new_campaign("add Ada force=100", rules="lumen").run("odds roll Ada force")
    assert largest.text == "failure <1%, mixed <1%, success >99%"
    assert largest.data["odds"]["failure"] == f"1/{3**100}"


def test_any_dice_are_drawn_as_a_histogram(opened):
    ways = Counter(max(a, b) * 2 for a, b in product(range(1, 5), repeat=2))
    assert odds(opened, "dice 2d4kh1 * 2") == {str(n): Fraction(ways[n], 16) for n in ways}
    assert opened.run("odds dice 3").text.splitlines()[1] == "3 100% " + "█" * 40
    assert opened.run("odds dice 1d6!").text.splitlines()[-1].startswith("others")


@pytest.mark.parametrize("dice", ["1000d1000", "1000d200ro1kh1"])
def test_dice_too_large_for_exact_odds_say_so(opened, dice):
    assert "too large for exact odds" in refusal(opened, f"odds dice {dice}")
