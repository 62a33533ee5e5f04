"""What is tried brings in what bears on it."""

from collections import Counter
from pathlib import Path

import pytest

from lighthouse_tui.game.activities.vocabulary import vocabulary
from lighthouse_tui.game.audience import TABLE
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.rulesets import shipped_text
from tests.referee import refusal, roll, run, running, seen_by_players, story
from tools.attempts import labelled, verdict


@pytest.mark.parametrize(
    ("attempt", "about"),
    [
        ("scale the tower wall", ["climbing"]),
        ("She SWAM for it!", ["swimming"]),
        ("pick the lock", ["locks"]),
        ("pick his pocket", ["stealing"]),
        ("pick a fight", ["melee"]),
        ("try to smash the lock", ["breaking"]),
        ("shoot the charging bull", ["ranged"]),
        ("persuade Hob to row", ["persuasion"]),
        ("climb in without being seen", ["climbing", "stealth"]),
        ("I don't run, I hide", ["stealth"]),
        ("run the numbers", []),
        ("she picks the lock", ["locks"]),
        ("Hack and Slash", ["melee"]),
        ("I try not to panic", ["nerve"]),
        ("I look", []),
        ("I look at the desk", ["searching"]),
        ("climb over me, I need a bathroom break", []),
        ("do the thing we planned", []),
        ("über die Mauer klettern", []),
        ("", []),
    ],
)
def test_reading(attempt, about):
    assert list(vocabulary().read(attempt)) == about


def test_a_sample_of_attempts_is_still_read_rightly():
    rows = labelled(Path(__file__).with_name("attempts.tsv"))
    counts = Counter(verdict([*vocabulary().read(text)], wanted) for text, wanted in rows)
    assert counts["right"] >= 0.9 * len(rows) > 0 and counts["wrong"] <= 0.05 * len(rows)


@pytest.mark.parametrize(
    ("item", "about"),
    [("sword", "melee"), ("longbow", "ranged"), ("lute", "performing"), ("gold-ring", "")],
)
def test_an_items_name(item, about):
    assert "".join(vocabulary().of_tag(item)) == about


def test_with_nothing_typed_costs_go_by_the_scene(new_campaign):
    opened = new_campaign("add Mira", 'next scene "The old mine"', "roll Mira body dice=4,4")
    offered = " ".join(one["text"] for one in opened.run("costs").data["costs"])
    assert any(word in offered for word in ("ceiling", "fallen stone", "echo", "dark", "roof"))


@pytest.fixture
def bram(new_campaign):
    return new_campaign("add Bram skills=climbing", 'outcome Bram 3 "Bad knee" #climbing #running')


@pytest.mark.parametrize(
    ("asked", "total"),
    [
        ('"scale the tower wall"', 6),
        ('"heave the bar aside"', 7),
        ('"scale the tower wall" ignore', 7),
        ('"scale the tower wall" #lifting', 7),
        ('"scale the tower wall" without=Bad', 7),
        ("#sprinting", 6),
        ("with=Bad", 6),
        ("", 7),
    ],
)
def test_words_bring_in_a_consequence_and_never_a_skill(bram, asked, total):
    assert roll(bram, f"roll Bram body {asked} dice=4,3")["total"] == total


def test_a_skill_that_is_switched_on_brings_in_its_like(bram):
    assert roll(bram, "roll Bram body with=climbing dice=1,4,3")["total"] == 6
    assert bram.run('odds roll Bram body "run for it"').data["about"] == ("running",)


@pytest.mark.parametrize(
    ("tag", "attempt", "bites"),
    [
        ("lockpicking", "pick the lock", True),
        ("undead", "talk to the undead", True),
        ("rowing", "she rows for the shore", True),
        ("rowing", "pick the lock", False),
        ("klettern", "über die Mauer klettern", True),
        ("плавание", "Плавание через реку", True),
        ("body", "search the body", False),
        ("running", "run the numbers", False),
    ],
)
def test_a_tag_of_the_gms_own(new_campaign, tag, attempt, bites):
    opened = new_campaign("add Mira", f"outcome Mira 3 Trouble #{tag}")
    assert ("Trouble" in opened.run(f'roll Mira ego "{attempt}"').text) == bites


def test_words_bring_in_gear_but_spend_no_use(new_campaign):
    opened = new_campaign(
        "add Mira items=Crowbar,Pitons",
        "define Crowbar item adds=1",
        "define Pitons item adds=2 #climbing",
        "define Surge ability adds=4 #climbing uses=1",
        "learn Mira Surge",
    )
    attempts = ("force the door", "climb the wall", "swim for it")
    totals = [roll(opened, f'roll Mira body "{one}" dice=1,1')["total"] for one in attempts]
    assert totals == [3, 4, 2]


def test_a_trait_counts_as_its_activity_unless_words_say_otherwise(new_campaign):
    opened = new_campaign(
        "add Ines charm=2", "outcome Ines 4 Rude #persuasion", rules="lightspress"
    )
    assert roll(opened, "roll Ines charm")["difficulty"] == 4
    assert roll(opened, 'roll Ines charm "sing for the room"')["difficulty"] == 3


def test_a_ruleset_adds_to_the_vocabulary_or_replaces_it(new_campaign, tmp_path):
    own = """
[[activities]]
name = "climbing"
words = "klettern, hoch .. mauer|turm"
[[activities]]
name = "swimming"
afresh = true
words = "schwimmen"
[[activities]]
name = "Card play"
words = "deal, shuffle"
"""
    (tmp_path / "own.toml").write_bytes(shipped_text("lighthouse") + own.encode())
    opened = new_campaign("add Mira", rules=str(tmp_path / "own.toml"))
    attempts = ("hoch auf den Turm", "scale it", "dive in after him", "schwimmen", "shuffle")
    read = [opened.run(f'odds roll Mira body "{one}"').data["about"] for one in attempts]
    assert read == [("climbing",), ("climbing",), (), ("swimming",), ("card-play",)]


@pytest.fixture
def odile(new_campaign):
    return new_campaign(
        "add Odile",
        'add "Keeper Ansel" npc friend',
        "add Ghoul npc count=2",
        'outcome Odile 2 "Not believed" #persuasion toward=Keeper',
        'outcome Odile 4 Marked toward="Ghoul 1"',
    )


@pytest.mark.parametrize(
    ("asked", "difficulty"),
    [
        ('roll Odile ego "persuade Ansel to open up"', 2),
        ('roll Odile ego "beg for the keeper\'s help"', 2),
        ('roll Odile ego "persuade Hob to row"', 1),
        ('roll Odile ego "sneak past Ansel"', 1),
        ("roll Odile ego #persuasion toward=Keeper", 2),
        ("roll Odile ego #persuasion", 1),
        ('roll Odile ego "trick the ghouls"', 4),
        ('roll Odile ego "trick Ghoul 2"', 1),
        ('attack Odile "Ghoul 1"', 4),
        ('attack Odile "Ghoul 2"', 1),
    ],
)
def test_an_outcome_toward_someone(odile, asked, difficulty):
    assert roll(odile, asked)["difficulty"] == difficulty


def test_whom_it_is_toward_is_saved_by_name_and_can_change(odile):
    run(odile, "set Keeper name=Anselm", "amend Odile Marked anyone")
    assert 'toward = "Anselm"' in odile.path.read_text()
    with OpenCampaign.open(odile.path, "watch") as again:
        assert [again.campaign.aimed_name(o.toward) for o in again.campaign.outcomes] == [
            "Anselm",
            "",
        ]
    odile.run("remove Anselm")
    assert running(odile) == ["Marked"]
    assert "Nobody is called" in refusal(odile, "amend Odile Marked toward=Anselm")


def test_an_outcome_toward_a_secret_is_as_secret(new_campaign):
    opened = new_campaign("add Mira", "add Zzlurker npc secret", "outcome Mira 3 Zzhated toward=Zz")
    assert "Zzhated" in opened.run("roll Mira body toward=Zz dice=4,4").text
    assert "Zz" not in seen_by_players(opened) + repr(opened.view_for(TABLE))


def test_a_roll_is_played_again_without_what_a_correction_took_away(bram):
    run(bram, "roll Bram body with=Bad dice=4,4", "strike 2")
    assert "= 8" in story(bram)[-1] and "knee" not in story(bram)[-1]


def test_an_outcome_that_bears_on_nothing_says_so(bram):
    assert "changes no roll" in bram.run('outcome Bram 3 "Owes the Reeve"').text
    assert "changes no roll" not in bram.run("outcome Bram 3 Winded #running").text
