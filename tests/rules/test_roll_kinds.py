"""Every kind of roll: its odds against brute force, and what a ruleset may not say."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.storage.rulesets import read_ruleset, shipped_text
from tests.referee import refusal, roll, tried

STAT = 'title = "House"\nstats = [{ name = "grit" }]\n'
COUNT = f"""{STAT}[roll]
mechanic = "count"
hit = 5
double = 6
target = true
bands = [
    {{ result = "failure", to = -1 }},
    {{ result = "mixed", from = 0, to = 0 }},
    {{ result = "success", from = 1 }},
]
"""
UNDER = f"""{STAT}[roll]
mechanic = "under"
dice = 1
sides = 20
advantage = true
bands = [
    {{ name = "fumble", result = "failure", natural = [20] }},
    {{ result = "failure", to = -1 }},
    {{ result = "success", from = 0 }},
    {{ name = "hard", result = "success", divide = 2 }},
    {{ name = "perfect", result = "success", natural = [1] }},
]
"""
NATURALS = f"""{STAT}[roll]
mechanic = "total"
sides = 4
target = true
bands = [
    {{ result = "failure", to = -1 }},
    {{ result = "success", from = 0 }},
    {{ name = "crit", result = "success", natural = [8] }},
]
"""
D6, D10, D20, D4, FATE = range(1, 7), range(1, 11), range(1, 21), range(1, 5), (-1, 0, 1)


@pytest.fixture
def game(new_campaign, tmp_path):
    def make(rules, *commands):
        if "\n" in rules:
            (tmp_path / "house.toml").write_text(rules)
            rules = str(tmp_path / "house.toml")
        return new_campaign(*commands, rules=rules)

    return make


@pytest.mark.parametrize(
    ("rules", "sheet", "asked", "own", "theirs"),
    [
        ("forged", "prowl=0", "roll Ada prowl", [D6] * 2, []),
        ("forged", "prowl=2", "roll Ada prowl push", [D6] * 3, []),
        ("forged", "prowl=1 wreck=3", "resist Ada prowess", [D6] * 2, []),
        ("pbta", "str=1", "roll Ada str -2", [D6] * 2, []),
        ("ironsworn", "edge=5", "roll Ada edge +1", [D6, D10, D10], []),
        ("ironsworn", "edge=2 momentum=-4", "roll Ada edge", [D6, D10, D10], []),
        ("ironsworn", "", "fulfil Oath", [D10, D10], []),
        ("fate", "fight=2", "roll Ada fight difficulty=1", [FATE] * 4, []),
        (COUNT, "grit=3", "roll Ada grit difficulty=2", [D6] * 3, []),
        (UNDER, "grit=11", "roll Ada grit", [D20], []),
        (UNDER, "grit=22", "roll Ada grit adv -1", [D20] * 2, []),
        (NATURALS, "grit=-2", "roll Ada grit versus=Bo", [D4] * 2, [D4] * 2),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_the_odds_are_what_every_throw_of_real_dice_gives(game, rules, sheet, asked, own, theirs):
    opened = game(rules, f"add Ada {sheet}", "add Bo npc")
    if "Oath" in asked:
        opened.run("vow Oath troublesome")
        opened.run("tick Oath 2")
    bands, tones = Counter(), Counter()
    for faces in product(*own, *theirs):
        typed = [",".join(map(str, part)) for part in (faces[: len(own)], faces[len(own) :])]
        command = f"{asked} dice={typed[0]}" + (f" against={typed[1]}" if theirs else "")
        rolled = tried(opened, command).data["roll"]
        bands[rolled["band"]] += 1
        tones[rolled["result"]] += 1
    odds = opened.run(f"odds {asked}").data
    for key, counts in (("bands", bands), ("odds", tones)):
        exact = {name: Fraction(chance) for name, chance in odds[key].items() if chance != "0"}
        assert exact == {name: Fraction(n, counts.total()) for name, n in counts.items()}


@pytest.mark.parametrize(
    ("rules", "sheet", "asked", "bands"),
    [
        ("forged", "prowl=3", "prowl", ["1/8", "49/108", "25/72", "2/27"]),
        ("ironsworn", "edge=1", "edge", ["271/600", "119/300", "91/600"]),
        ("fate", "fight=2", "fight", ["5/81", "10/81", "35/81", "31/81"]),
        ("fate", "fight=0", "fight versus=Bo", ["101/243", "41/243", "200/729", "103/729"]),
    ],
)
def test_known_odds(game, rules, sheet, asked, bands):
    opened = game(rules, f"add Ada {sheet}", "add Bo npc")
    assert list(opened.run(f"odds roll Ada {asked}").data["bands"].values()) == bands


def test_counting_successes(game):
    opened = game(COUNT, "add Ada grit=3")
    rolled = roll(opened, "roll Ada grit +1 difficulty=3 dice=4,5,6,1")
    assert (rolled["total"], rolled["kept"], rolled["result"]) == (3, (5, 6), "mixed")


@pytest.mark.parametrize(
    ("face", "band"),
    [(1, "perfect"), (5, "hard"), (6, "success"), (11, "success"), (12, "failure"), (20, "fumble")],
)
def test_rolling_under(game, face, band):
    assert roll(game(UNDER, "add Ada grit=11"), f"roll Ada grit dice={face}")["band"] == band


def test_a_challenge_names_the_die_that_is_wrong(game):
    opened = game("ironsworn", "add Ada")
    assert "d6 has no face 9" in refusal(opened, "roll Ada edge dice=9,3,4")
    assert "takes 3 dice" in refusal(opened, "roll Ada edge dice=3,4")


def test_a_battle_goes_with_any_mechanic(game):
    head, rolls = UNDER.split("[roll]")
    parts = (
        'harm_pool = "hp"\npools = [{ name = "hp" }]\nnumbers = [{ name = "harm", default = 10 }]'
    )
    fighting = """[attack]\nmechanic = "roll"\nharm = "harm"\nhits = ["hard"]
[battle]\nopenings = ["fumble"]\ndrops = [{ to = 6, pool = "hp" }]"""
    opened = game(f"{head}{parts}\n[roll]{rolls}{fighting}", "add Ada grit=10", "add Rat npc")
    battles = []
    for face in (20, 9, 4):
        opened.run(f"attack Ada Rat grit dice={face}")
        battles.append((opened.campaign.battle.opening, len(opened.campaign.battle.killed)))
    assert battles == [(True, 0), (False, 0), (False, 1)]


@pytest.mark.parametrize(
    ("rules", "old", "new", "message"),
    [
        ("forged", "zero_dice = 2", "hit = 2", "roll.hit: the mechanic pool has no use"),
        ("forged", "top = 2,", "natural = [6],", "roll.bands[4].natural: the mechanic pool"),
        ("forged", 'name = "full"', 'name = "bad"', "roll.bands: each result may have only one"),
        ("forged", "{ stress = 2 }", "{ stres = 2 }", 'options[1].gain: "stres" is not one of'),
        ("forged", ", usual = true", "", 'options: exactly one of the group "position"'),
        ("forged", '"bargain", key', '"secret", key', "options[1].excludes"),
        ("forged", 'name = "push"', 'name = "secret"', 'has an option called "secret" already'),
        ("forged", 'name = "fortune"', 'name = "undo"', "rolls[2].name: it must be one word that"),
        ("forged", '"survey", "tinker"]', '"survey", "tinkr"]', "derived[1].of"),
        ("forged", 'this life"', 'this life", gain = { stress = 1 }', "tracks[2].when_full"),
        ("forged", 'worth = "effect"', 'worth = "efect"', "choices[1].worth"),
        ("forged", 'on = ["success"]', 'on = ["crit"]', "choices[12].on"),
        ("pbta", 'armor = "armor"', 'armor = "hp"', "armor:"),
        ("ironsworn", "start = 5", "start = 12", "tracks[8].start"),
        ("ironsworn", "from = 2, to = 2", "from = 3", "roll.bands: there is a gap"),
        ("fate", "takes_out = true", "absorbs = 2", "choices[17].absorbs"),
        ("fate", '"1 + style"', '"1 + stile"', "choices[2].free"),
        ("forged", 'reply = "v"', 'reply = "p"', "armor.reply"),
        ("forged", 'clears = "healing"', 'clears = "heat"', "outcomes.rows[3].clears"),
        ("forged", '"help", "endure"', '"help", "grit"', "outcomes.rows[5].unless"),
        ("forged", 'sets = "risky"', 'sets = "push"', "things[26].sets"),
        ("forged", 'opens = "bargain"', 'opens = "deal"', "options[4].opens"),
        ("forged", 'rolls = ["project"]', 'rolls = ["roll"]', "choices[13].rolls"),
        ("fate", 'key = "i", after', 'key = "t", after', "choices[1].key"),
        ("fate", "after = true, ", "", "options[5]: score, reroll and names need after"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_cause(tmp_path, rules, old, new, message):
    text = shipped_text(rules).decode()
    assert old in text
    (tmp_path / "house.toml").write_text(text.replace(old, new, 1))
    with pytest.raises(Refusal) as refused:
        read_ruleset(tmp_path / "house.toml")
    assert str(refused.value).startswith("house.toml: ") and message in str(refused.value)
