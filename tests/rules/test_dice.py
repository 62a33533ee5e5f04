import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lighthouse_tui.dice.notation import looks_like_dice, parse
from lighthouse_tui.dice.odds import distribution, percent
from lighthouse_tui.dice.rolling import roll
from lighthouse_tui.dice.source import parse_faces
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.cup import Cup


def rolled(text, faces=None):
    return roll(parse(text), random.Random(1), faces)


@pytest.mark.parametrize(
    ("text", "faces", "total", "shown"),
    [
        ("-3", [], -3, "-3"),
        ("2D6 − 2", [5, 3], 6, "[5 3] - 2"),
        ("2d6+-2", [5, 3], 6, "[5 3] + -2"),
        ("4d6kh3 + 2", [1, 4, 5, 6], 17, "[(1) 4 5 6] + 2"),
        ("2d20kl", [20, 6], 6, "[(20) 6]"),
        ("4d6dl1dh1", [6, 2, 1, 3], 5, "[(6) 2 (1) 3]"),
        ("2d6!", [6, 1, 6, 2], 15, "[6 1 6 2]"),
        ("1d6!>4", [5, 6, 4], 15, "[5 6 4]"),
        ("2d6!kh2", [6, 1, 3], 9, "[6 (1) 3]"),
        ("2d6ro1", [1, 1, 1, 4], 5, "[(1) (1) 1 4]"),
        ("1d6rr<3", [1, 2, 3], 3, "[(1) (2) 3]"),
        ("1d6rr<=3", [3, 4], 4, "[(3) 4]"),
        ("(1d4+2)×3", [2], 12, "([2] + 2) * 3"),
        ("1+2*3-4", [], 3, "1 + 2 * 3 - 4"),
        ("-d6/2", [3], -2, "-[3] / 2"),
        ("4d6d1", [1, 4, 5, 6], 15, "[(1) 4 5 6]"),
        ("2W6+w4", [3, 4, 1], 8, "[3 4] + [1]"),
        ("d66", [6, 1], 61, "[6][1]"),
        ("2*D66-1", [2, 5], 49, "2 * [2][5] - 1"),
        ("1d66", [60], 60, "[60]"),
        ("d666", [600], 600, "[600]"),
        ("d%", [100], 100, "[100]"),
        ("4dF", [-1, 0, 1, 1], 1, "[-1 0 1 1]"),
    ],
)
def test_real_dice_give_the_total_and_its_arithmetic(text, faces, total, shown):
    result = rolled(text, faces)
    assert (result.total, result.shown, list(result.dice)) == (total, shown, faces)


def test_kept_dice_stay_in_the_order_rolled():
    assert rolled("3d6kh2+1d4", [6, 1, 3, 2]).kept == (6, 3, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Which dice"),
        ("lots", "neither a number nor dice"),
        ("2x6", "Multiply with"),
        ("1d10x10", "Multiply with"),
        ("4d6 d2", "Cannot read"),
        ("2d6d6", "drops every die"),
        ("d66!", "Write 1d66"),
        ("2d6 1", "Cannot read"),
        ("d6²", "Cannot read"),
        ("2d6+", "stops short"),
        ("(2d6", "never closes"),
        ("2d6)", "never opened"),
        ("2d6r1", "ro to reroll once, or rr"),
        ("1d6ro<1", "Write <= to include 1"),
        ("1d6!!", "one !"),
        ("1d1!", "never stop"),
        ("1d6rr<7", "never stop"),
        ("1d2rr1!", "never stop"),
        ("4dF!", "cannot explode"),
        ("6d0", "at least 1 side"),
        ("0d6", "at least 1 die"),
        ("2d6kh3", "keeps more"),
        ("2d6dl2", "drops every die"),
        ("10/0", "divides by zero"),
        ("600d6+401d6", "1,000 dice"),
        ("1000d2!", "1,000 dice"),
        ("d1000001", "1,000,000 sides"),
        pytest.param("9" * 9000, "1,000,000 for a number", id="long number"),
        pytest.param("(" * 5000, "20 brackets", id="deep brackets"),
        pytest.param("999*" * 2000 + "9", "for a total", id="long product"),
        pytest.param("1" * 10_001, "10,000 characters", id="long text"),
    ],
)
def test_a_refusal_names_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        rolled(text)


def test_input_right_at_the_limits_rolls():
    assert rolled("1+" * 4999 + "1").total == 5000
    assert rolled("-" * 9999 + "1").total == -1
    assert rolled("-(1+1*" * 20 + "1" + ")" * 20).total == 1
    assert len(rolled("1000d1000000").dice) == 1000


@pytest.mark.parametrize(
    ("text", "faces", "message"),
    [
        ("3d6", [1, 2], "takes 3 dice, not 2"),
        ("1d6!", [2, 2], "takes 1 die, not 2"),
        ("1d6!", [6], "more than 1 die"),
        ("5", [1], "takes 0 dice"),
        ("1d6", [7], "A d6 has no face 7"),
        ("dF", [2], "A Fate die has no face 2"),
    ],
)
def test_real_dice_must_fit(text, faces, message):
    with pytest.raises(Refusal, match=message):
        rolled(text, faces)


def test_plain_dice_take_typed_faces_or_the_random_source():
    assert parse_faces("4, 5 -1,00") == (4, 5, -1, 100)
    assert Cup(random.Random(1)).roll(2, 6, (4, 5)) == (4, 5)
    assert set(Cup(random.Random(1)).roll(200, 6, None)) == {1, 2, 3, 4, 5, 6}
    with pytest.raises(Refusal, match="whole number"):
        parse_faces("4,five")
    with pytest.raises(Refusal, match="takes 3 dice, not 2"):
        Cup(random.Random(1)).roll(3, 6, (4, 5))


def test_dice_are_told_from_command_words():
    assert all(
        map(looks_like_dice, ["2d6+1", "D20", "(1d4+2)*3", "2d6r1", "d%", "dF", "-d4", "W6"])
    )
    assert not any(map(looks_like_dice, ["damage Mira 2d6", "draw", "dice 2d6", "d", "dfoo", ""]))


PIECES = [*"0126()+-*/!<>=% ", "d", "w", "d6", "2d4", "dF", "kh", "dl", "ro", "rr", "r", "٣"]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.sampled_from(["", "3d6", "2dF", "d66"]), st.lists(st.sampled_from(PIECES), max_size=5))
def test_any_text_is_refused_or_reads_back_as_itself(start, pieces):
    with suppress(Refusal):
        expression = parse(start + "".join(pieces))
        first = roll(expression, random.Random(1))
        assert rolled(str(expression), first.dice) == first


class NeedsAnotherDie(Exception):
    pass


class Script:
    """A random source that plays the given faces, then reports which die is wanted next."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def choice(self, faces):
        for face in self.faces:
            return face
        raise NeedsAnotherDie(faces)


def brute_force(text, most_dice):
    """Every way the dice can fall, and the chance of needing more dice than that."""
    expression, chances, unfinished = parse(text), Counter(), 0
    throws = [((), Fraction(1))]
    while throws:
        faces, chance = throws.pop()
        try:
            chances[roll(expression, Script(faces)).total] += chance
        except NeedsAnotherDie as wanted:
            (die,) = wanted.args
            if len(faces) == most_dice:
                unfinished += chance
            else:
                throws += [((*faces, face), chance / len(die)) for face in die]
    return chances, unfinished


@pytest.mark.parametrize(
    "text",
    [
        "7",
        "d66-d4",
        "3d4d1",
        "2d6+1",
        "4d4kh3",
        "3d6kl",
        "2d8kh",
        "4d3dl1dh1",
        "4dF",
        "2d4ro<3kh1",
        "-d6/2*d3-d2",
    ],
)
def test_odds_match_brute_force(text):
    odds = distribution(parse(text))
    assert (odds.chances, odds.beyond) == brute_force(text, 9)
    assert list(odds.chances) == sorted(odds.chances)


@pytest.mark.parametrize("text", ["d6!", "2d4!-d2", "d4!*2+d3!", "(d4!-9)/2", "d6!1", "d8!+d3ro1"])
def test_exploding_odds_are_exact_as_far_as_they_go(text):
    odds = distribution(parse(text))
    chances, unfinished = brute_force(text, 15)
    assert unfinished < 1e-6
    for total in range(min(chances), max(odds.chances) + 1):
        assert 0 <= odds.chances.get(total, 0) - chances[total] <= unfinished
    assert 0 < odds.beyond == 1 - sum(odds.chances.values()) < Fraction(1, 1000)


def test_d66_has_thirty_six_equal_totals_and_reads_back_as_itself():
    totals = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    assert distribution(parse("d66")).chances == dict.fromkeys(totals, Fraction(1, 36))
    assert [str(parse(text)) for text in ("W66", "1d66", "4w6d1")] == ["d66", "1d66", "4d6dl1"]


def test_rerolling_until_leaves_the_other_faces_equal():
    assert distribution(parse("d6rr<4")).chances == dict.fromkeys([4, 5, 6], Fraction(1, 3))


@pytest.mark.parametrize("text", ["d1000000", "1000d1000", "100d100kh50", "4d6!kh3", "9-d6!"])
def test_odds_that_are_too_large_are_refused(text):
    with pytest.raises(Refusal, match="too large"):
        distribution(parse(text))


def test_odds_refuse_a_possible_division_by_zero():
    with pytest.raises(Refusal, match="divide by zero"):
        distribution(parse("6/dF"))


def test_only_certainty_is_shown_as_0_or_100_percent():
    chances = map(Fraction, ["0", "1/1000", "1/8", "5/12", "999/1000", "1"])
    assert list(map(percent, chances)) == ["0%", "<1%", "13%", "42%", ">99%", "100%"]
