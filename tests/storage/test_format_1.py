"""Campaigns saved in format 1 open for ever. Between them they use every saved field.

If one of these fails, mend the program: the files in frozen/ are never written again.
"""

import shutil

import pytest

from lighthouse_tui.game.roll.working import Roll
from lighthouse_tui.game.sheets.fields import lists_of
from lighthouse_tui.game.state.campaign import (
    Alias,
    Battle,
    Choice,
    Clock,
    Latest,
    Order,
    PreparedScene,
)
from lighthouse_tui.game.state.character import Character, Item, Pool
from lighthouse_tui.game.state.ids import id_from_name
from lighthouse_tui.game.state.outcome import Outcome, ProgressClock
from lighthouse_tui.game.state.value import PARTY, Who
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.reports.wording.line import LogLine
from lighthouse_tui.storage.older.format_1 import without_ids
from tests.frozen import FROZEN
from tests.referee import cast, left, log, roll, run, running, seen_by_players, sheet

FORMAT_1 = FROZEN / "format-1"


@pytest.fixture
def opened(request, tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "frozen")
    with OpenCampaign.open(folder / f"{request.param}.toml", "script") as opened:
        assert opened.take_notices() == []
        yield opened


def who(name):
    return PARTY if name == "party" else Who(id_from_name(name))


def opening(*names):
    return pytest.mark.parametrize("opened", names, indirect=True)


@opening("lighthouse")
def test_a_lighthouse_campaign_is_as_it_was_left(opened):
    now = without_ids(opened.campaign)
    assert (now.title, now.scene_title) == ("The Drowned Bell", "The belfry")
    assert (now.clock, now.difficulty_bites) == (Clock(2, 2, 2, 4), False)
    assert now.order == Order(
        tuple(map(who, ("Ysolde", "Wight", "Corwin"))), acting=who("Ysolde"), round=2
    )
    assert now.characters[0] == Character(
        "Ysolde",
        notes="Owes the ferryman",
        stats={"body": 1, "awareness": 0, "ego": -1},
        numbers={"ac": 13, "attack": 2},
        pools={
            "hp": Pool(9, 9),
            "body": Pool(3, 4),
            "awareness": Pool(10, 10),
            "ego": Pool(10, 10),
        },
        lists={"skills": ("ropes",), "specials": ("riposte",)},
        items=(Item("Lantern", "degraded"), Item("Oar", "sound")),
    )
    assert [(one.name, one.npc, one.secret, one.edge) for one in now.characters] == [
        ("Ysolde", False, False, False),
        ("Corwin", False, False, True),
        ("Wight", True, False, False),
        ("Lurker", True, True, False),
    ]
    assert now.outcomes == (
        Outcome(who("party"), "Soaked", 3, tags=("physical",), lasts=None, until="rest"),
        Outcome(who("Corwin"), "Marked", 4, boon=True, secret=True, lasts="adventure", count=1),
        Outcome(who("Ysolde"), "Winded", 1, lasts="turn", count=2, fresh=True),
    )
    dive = Choice(
        4,
        who("Ysolde"),
        "mixed",
        "body",
        ("swimming",),
        "dive for the clapper",
        "body",
        secret=True,
    )
    assert now.choices == (Choice(3, who("Corwin"), "threat", pool="awareness", damage=5), dive)
    assert (now.latest, now.choices_opened) == (Latest("open", dive), 4)
    assert (now.tally, now.complications) == ({"Success at a cost": 1}, "Omens")
    assert now.progress == (
        ProgressClock("Flood", 6, filled=4, every="turn"),
        ProgressClock("Doom", 4, filled=0, secret=True),
    )
    assert now.scenes == (PreparedScene("The weir", "The sluice sticks", ("Eel x2",)),)
    assert [(one.name, one.pools["hp"]) for one in now.templates] == [("Eel", Pool(3, 3))]
    assert now.aliases == (Alias("Lurker", "Lurker"),)


@opening("lighthouse")
def test_a_lighthouse_campaign_keeps_its_log_and_its_secrets(opened):
    assert log(opened)[-6] == LogLine(
        "roll",
        "attacks Wight (melee)",
        "Ysolde",
        "15 +2 attack +1 Body = 18 against AC 10 · difficulty 3 (Soaked)",
        "hit",
        roll=Roll((15,), (15,), 18, "hit", difficulty=3),
    )
    assert "Body = 18 · difficulty 3 (Soaked) → hit" in seen_by_players(opened)
    assert not any(word in seen_by_players(opened) for word in ("Lurker", "Doom", "clapper"))
    assert opened.run("redo").text == "Redid: Ysolde loses 4 HP: now 5/9"
    assert left(opened, "Ysolde", "hp") == 5
    run(opened, "undo", "undo", "undo", "choose absorb")
    assert (running(opened), left(opened, "Corwin", "awareness")) == (["Soaked", "Marked"], 5)


@opening("lumen")
def test_a_lumen_battle_goes_on(opened):
    now = without_ids(opened.campaign)
    assert now.battle == Battle(2, (who("Sable"),), (who("Husk 2"),), ("resource",), opening=True)
    assert (now.choices, now.latest) == (
        (Choice(2, who("Sable"), "mixed", "force"),),
        Latest("attack"),
    )
    assert {
        key: one for key, one in lists_of(sheet(opened, "Sable"), opened.rules).items() if one
    } == {
        "powers": ("Eclipse (2)",),
        "weapons": ("Lance (4 close)",),
    }
    assert log(opened)[-2].sentence == "Sable attacks Husk 2 (Force, Lance): (1) 4 (2) = 4 → mixed"
    opened.run("redo")
    assert (left(opened, "Sable", "resource"), opened.campaign.battle.drops) == (2, ())
    run(opened, "undo", "undo")
    assert left(opened, "Husk 2", "health") == 4
    assert opened.campaign.choices == (Choice(1, who("Sable"), "success", "flow"),)


@opening("lightspress")
def test_a_lightspress_scene_goes_on(opened):
    now = without_ids(opened.campaign)
    assert sheet(opened, "Perrin").stats == {"rhetoric": 3, "sword play": 1}
    assert now.outcomes == (
        Outcome(who("Perrin"), "Has his ear", 3, tags=("duke",), boon=True, lasts="scene", count=2),
    )
    assert now.choices == (Choice(2, who("Perrin"), "failure", "sword play", rating=3),)
    assert log(opened)[3].sentence == "The duke’s seal is forged"
    assert log(opened)[-1].roll == Roll((2,), (2,), 2, "failure", difficulty=3, against=6, rating=3)
    opened.run("redo")
    assert (running(opened), opened.campaign.latest) == (
        ["Has his ear", "Disarmed"],
        Latest("answered"),
    )


@opening("house")
def test_a_house_game_is_played_by_the_rules_that_it_carries(opened):
    assert (opened.rules.title, opened.campaign.rules_file) == ("Low Water", "low-water.toml")
    assert sheet(opened, "Marl").stats == {"nerve": 2, "rowing": 3}
    assert opened.campaign.choices == (Choice(1, who("Marl"), "mixed", "nerve", ("pilot",)),)
    opened.run("redo")
    assert without_ids(opened.campaign).outcomes == (
        Outcome(who("Marl"), "Rope burn", 1, tags=("pilot",), lasts="scene"),
    )
    rolled = roll(opened, "roll Marl rowing difficulty=4 dice=8,8,2")
    assert (rolled["total"], rolled["result"]) == (17, "success")
    assert roll(opened, "attack Marl Marl brawl dice=4")["result"] == "hit"
    assert opened.run("next voyage").text.startswith("Voyage 2")


@opening("lighthouse", "lumen", "lightspress", "house")
def test_the_whole_history_undoes_and_redoes_and_the_table_is_still_there(opened):
    left_as, steps = opened.campaign, len(list(opened.steps()))
    run(opened, *["undo"] * steps)
    assert (cast(opened), opened.campaign.clock, log(opened)) == ([], Clock(1, 1, 1, 1), [])
    run(opened, *["redo"] * steps)
    assert opened.campaign == left_as
    assert opened.run("draw Omens dice=4").text == "Omens (4): Sign: A red moon · Meaning: A wreck"
