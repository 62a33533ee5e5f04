"""The starters, and rolls unlike any of them, against counting every way that dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.sheets.tracks import sheet_values
from lighthouse_tui.storage.rulesets import read_ruleset
from tests.referee import refusal, roll, run, tried


def duality(stat, difficulty):
    def band(light, dark, extra=0):
        if light == dark:
            return "critical"
        if light + dark + extra + stat >= difficulty:
            return "clean" if light > dark else "costly"
        return "stumble" if light > dark else "disaster"

    return band


def thorns(pool):
    def band(*dice):
        if dice[:pool].count(6) > 1:
            return "critical"
        level = {4: 2, 5: 2, 6: 3}.get(max(dice[:pool]), 1) - sum(one > 6 for one in dice[pool:])
        return ["disaster", "grim", "messy", "perfect"][max(0, level)]

    return band


def cuts(cut):
    def band(*dice):
        best = max(sorted(dice, reverse=True)[cut:], default=0)
        return "triumph" if best == 6 else "conflict" if best > 3 else "disaster"

    return band


def steps(*dice):
    return "fail" if max(dice) < 3 else "cost" if max(dice) < 5 else "success"


@pytest.mark.parametrize(
    ("rules", "stat", "asked", "sides", "band"),
    [
        ("duality", 2, "difficulty=15", [12, 12], duality(2, 15)),
        ("duality", -1, "adv +2", [12, 12, 6], duality(1, 12)),
        ("thorns", 2, "thorns=1", [6, 6, 8], thorns(2)),
        ("thorns", 1, "thorns=2", [6, 8, 8], thorns(1)),
        ("thorns", 2, "+1", [6, 6, 6], thorns(3)),
        ("cuts", 3, "cut=1", [6] * 3, cuts(1)),
        ("cuts", 2, "cut=2", [6] * 2, cuts(2)),
        ("steps", 8, "", [8], steps),
        ("steps", 10, "help=Bo", [10, 4], steps),
        ("pushes", 3, "", [6] * 3, lambda *dice: "success" if 6 in dice else "fail"),
    ],
)
def test_the_odds_and_every_throw_follow_the_games_rule(
    new_campaign, rules, stat, asked, sides, band
):
    opened = new_campaign(f"add Ada grit={stat}", "add Bo grit=4", rules=rules)
    ways = Counter()
    for dice in product(*(range(1, one + 1) for one in sides)):
        thrown = tried(opened, f"roll Ada grit {asked} dice={','.join(map(str, dice))}")
        assert thrown.data["roll"]["band"] == band(*dice), dice
        ways[band(*dice)] += Fraction(1, prod(sides))
    odds = opened.run(f"odds roll Ada grit {asked}").data["bands"]
    assert {name: Fraction(one) for name, one in odds.items() if one != "0"} == ways


def counts(opened):
    values = sheet_values(opened.campaign, opened.rules, opened.campaign.characters[0])
    return {one.name: values[one.name] for one in opened.rules.tracks}


def test_a_bands_effect_follows_a_regrade(new_campaign):
    opened = new_campaign("add Ada grit=2", "roll Ada grit dice=9,4", rules="duality")
    assert counts(opened) == {"hope": 3, "dread": 0}
    opened.run("regrade costly")
    assert counts(opened) == {"hope": 2, "dread": 1}


def test_a_match_is_among_the_dice_that_are_left(new_campaign):
    opened = new_campaign("add Ada grit=3", rules="cuts")
    assert roll(opened, "roll Ada grit cut=1 dice=5,3,3")["match"]
    assert not roll(opened, "roll Ada grit cut=1 dice=5,5,3")["match"]


def test_a_die_wears_down_to_a_d4_until_a_rest(new_campaign):
    opened = new_campaign("add Ada grit=8 wit=8", rules="steps")

    def failing(stat):
        return opened.run(f"odds roll Ada {stat}").data["bands"]["fail"]

    for expected in ("1/3", "1/2", "1/2"):
        opened.run("roll Ada grit dice=4")
        assert (failing("grit"), failing("wit")) == (expected, "1/4")
    opened.run("rest Ada")
    assert failing("grit") == "1/4"


def test_a_push_keeps_sixes_and_ones_and_is_paid_for_once(new_campaign):
    opened = new_campaign("add Ada grit=4", "roll Ada grit dice=1,2,6,4", rules="pushes")
    assert roll(opened, "push Ada dice=1,5")["dice"] == (1, 1, 6, 5)
    assert counts(opened) == {"strain": 2}
    refusal(opened, "push Ada")


WILD = """
title = "Wild"
free_stats = { min = 4, max = 12, untrained = 4 }
[roll]
dice = [
    { name = "trait", sides = "stat", explodes = true },
    { name = "wild", count = "not npc", explodes = true },
]
total = "max(trait, wild) + modifier + bonus"
against = "difficulty"
difficulty = 4
bands = [
    { name = "botch", result = "failure", when = "trait == 1 and wild == 1" },
    { result = "failure", to = -1 },
    { result = "success", from = 0, to = 3 },
    { name = "raise", result = "success", from = 4 },
]
"""


def test_a_stat_that_is_a_die_is_typed_as_shown_and_a_bonus_never_resizes_it(
    new_campaign, tmp_path
):
    path = tmp_path / "wild.toml"
    path.write_text(WILD.replace('"difficulty"\ndifficulty = 4', "4"))
    opened = new_campaign("add Ada grit=d8", rules=str(path))
    assert roll(opened, "roll Ada grit +1 dice=3,2")["result"] == "success"
    assert "after each top one" in refusal(opened, "roll Ada grit dice=16,2")
    path.write_text(WILD.replace(" + modifier + bonus", ""))
    with pytest.raises(Refusal, match=r"roll\.total: .* d9"):
        read_ruleset(path)


def at_least(sides, number):
    """The chance that an exploding die comes to that number or more."""
    if number <= sides:
        return Fraction(sides - max(1, number) + 1, sides)
    return at_least(sides, number - sides) / sides


@pytest.mark.parametrize(("sides", "modifier"), [(4, 0), (8, -2), (12, 1)])
def test_exploding_dice_have_exact_odds(new_campaign, tmp_path, sides, modifier):
    (tmp_path / "wild.toml").write_text(WILD)
    opened = new_campaign(f"add Ada grit={sides}", rules=str(tmp_path / "wild.toml"))
    odds = opened.run(f"odds roll Ada grit {modifier:+}").data["bands"]
    raised = 1 - (1 - at_least(sides, 8 - modifier)) * (1 - at_least(6, 8 - modifier))
    assert (Fraction(odds["raise"]), Fraction(odds["botch"])) == (raised, Fraction(1, sides * 6))
    assert roll(opened, "roll Ada grit dice=3,6,6,2")["total"] == 14
    assert "thrown again" in refusal(opened, "roll Ada grit dice=3,6")
    assert "after each top one" in refusal(opened, f"roll Ada grit dice={sides},2")
    run(opened, "add Rat npc grit=4")
    assert roll(opened, "roll Rat grit dice=1")["band"] == "failure"


DARK = """
title = "Dark"
free_stats = { min = 0, max = 3 }
tracks = [{ name = "ruin", start = 1, max = 6 }, { name = "luck", start = 2 }]
[[options]]
name = "risk"
number = 2
[[options]]
name = "again"
key = "g"
after = true
reroll = true
repeats = true
does = "spend @self luck 1"
[roll]
dice = [{ name = "light", count = "stat + npc" }, { name = "dark", count = "risk + again" }]
total = "max(light.highest, dark.highest)"
does = "if dark.highest >= light.highest and dark.highest > ruin: gain @self ruin 1"
bands = [{ result = "failure", to = 3 }, { result = "success", from = 4 }]
"""


def test_a_reroll_can_add_a_die_and_pays_what_the_new_dice_cost(new_campaign, tmp_path):
    (tmp_path / "dark.toml").write_text(DARK)
    opened = new_campaign("add Ada grit=1", "add Rat npc grit=1", rules=str(tmp_path / "dark.toml"))
    assert "2" in refusal(opened, "roll Ada grit risk=3")
    run(opened, "roll Ada grit dice=2", "again Ada dice=1,3")
    assert counts(opened) == {"ruin": 2, "luck": 1}
    assert roll(opened, "again Ada dice=5,1,2")["dice"] == (5, 1, 2)
    assert counts(opened) == {"ruin": 2, "luck": 0}
    assert "only 0" in refusal(opened, "again Ada")
    opened.run("roll Rat grit dice=1,1")
    assert "no luck" in refusal(opened, "again Rat")
