"""Calls, offers, whispers and players' own requests, with no server."""

import pytest

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.audience import TABLE, player
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.request import Request
from lighthouse_tui.open_campaign import OpenCampaign
from tests.referee import left, log, refusal, sheet
from tests.typist import SHEETS

SUCCESS, MIXED = (6, 6), (4, 4)


@pytest.fixture
def opened(new_campaign):
    return new_campaign("add Ada items=Rope", "add Bo", "add Rat npc")


def ask(opened, seat, command, /, **arguments):
    return opened.submit(Request(command, arguments, player(sheet(opened, seat).ref)))


def rolls(opened, name, dice, stat="body", **more):
    return ask(opened, name, "roll", who=(sheet(opened, name).id,), stat=stat, dice=dice, **more)


def waiting(opened):
    return [(opened.campaign.name_of(one.who), one.by_player) for one in opened.campaign.choices]


def test_players_results_wait_beside_the_gms_and_each_others(opened):
    opened.run("roll Rat body dice=6,6")
    for name in ("Ada", "Bo", "Ada"):
        rolls(opened, name, SUCCESS)
    assert waiting(opened) == [("Rat", False), ("Bo", True), ("Ada", True)]


@pytest.mark.parametrize(
    ("command", "lapses"),
    [
        ("roll Rat body", True),
        ("next scene", True),
        ("downtime", True),
        ("next turn", False),
        ("roll Rat body secret", False),
        ("roll Zz body", False),
        ("attack Rat Zz melee", False),
    ],
)
def test_an_unanswered_result_lapses_but_never_for_a_secret(opened, command, lapses):
    opened.run("add Zz npc secret")
    rolls(opened, "Ada", SUCCESS)
    opened.run(command)
    assert (("Ada", True) not in waiting(opened)) == lapses


def test_one_player_cannot_pile_up_results(opened):
    for _ in range(limits.WAITING_RESULTS + 3):
        rolls(opened, "Ada", MIXED)
    assert len(waiting(opened)) == limits.WAITING_RESULTS


def test_correcting_a_players_roll_keeps_what_waited_beside_it(opened):
    opened.run("roll Rat body dice=6,6")
    rolls(opened, "Ada", MIXED)
    opened.run("choose boon Lucky on=1")
    for modifier in ("+1", "-1"):
        assert "Goes with it" not in opened.run(f"correct 2 roll Ada body {modifier}").text
    assert [one.text for one in opened.campaign.outcomes] == ["Lucky"]
    assert waiting(opened) == [("Ada", True)]


def test_a_called_roll_is_made_on_the_gms_terms_even_when_rolls_are_off(opened):
    opened.run("rule rolls off")
    assert opened.run('call party body "climb" +2').text.count("is asked to roll Body") == 2
    with pytest.raises(Refusal, match="Rolls are off"):
        rolls(opened, "Ada", MIXED, "ego")
    for dodge in ({}, {"stat": "BODY"}):
        with pytest.raises(Refusal, match="as it was called"):
            rolls(opened, "Ada", MIXED, attempt="climb", **dodge)
    for cheat in ({"modifier": 3}, {"modifier": 2, "stat": "ego"}):
        with pytest.raises(Refusal, match="Only the GM"):
            rolls(opened, "Ada", MIXED, attempt="climb", **cheat)
    assert "= 10" in rolls(opened, "Ada", MIXED, attempt="climb", modifier=2).text
    assert [opened.campaign.name_of(one.who) for one in opened.campaign.calls] == ["Bo"]
    opened.run("undo")
    assert len(opened.campaign.calls) == 2


@pytest.mark.parametrize(
    "ending", ["call off", "next scene", "remove Ada", "offstage Ada", "roll Ada body"]
)
def test_a_call_ends(opened, ending):
    opened.run("call Ada body")
    for harmless in ("roll Ada body secret", "roll Ada ego", "next turn"):
        opened.run(harmless)
    assert opened.campaign.calls
    opened.run(ending)
    assert not opened.campaign.calls


def test_calls_offers_and_whispers_are_saved_under_todays_names(opened):
    for line in ("call Ada body help=Bo difficulty=3", "whisper Ada Run", "ruling Ada failure"):
        opened.run(line)
    opened.run("offer injury, item")
    opened.run("set Ada name=Eve")
    assert "Ada" not in opened.path.read_text("utf-8")
    assert OpenCampaign.open(opened.path, "watch").campaign == opened.campaign
    assert opened.campaign.choices[0].offered == ("injury", "item")


def test_a_player_picks_only_among_what_is_offered(opened):
    opened.run("ruling Ada failure")
    opened.run("offer item,points")
    opened.run("roll Rat body")  # an offer is waited for
    for name, command, arguments in [
        ("Ada", "injury", {}),
        ("Bo", "item", {"name": "Rope"}),
        ("Ada", "item", {"name": "Rope", "rating": 1}),
        ("Ada", "points", {"pool": "hp", "n": 0}),
        ("Ada", "points", {"pool": "hp", "n": 1, "who": 2}),
        ("Ada", "skip", {}),
    ]:
        with pytest.raises(Refusal):
            ask(opened, name, f"choose {command}", on=1, **arguments)
    ask(opened, "Ada", "choose points", on=1, pool="hp", n=2)
    assert left(opened, "Ada", "hp") == 8


@pytest.mark.parametrize("taking_back", ["offer off", "regrade failure"])
def test_an_offer_can_be_taken_back(opened, taking_back):
    opened.run("ruling Ada mixed")
    opened.run("offer")
    opened.run(taking_back)
    assert [one.offered for one in opened.campaign.choices] == [()]


def test_a_whisper_is_for_one_player(opened):
    for number in range(limits.WHISPERS + 1):
        opened.run(f"whisper Ada Psst {number}")
    ada, bo = (player(sheet(opened, name).ref) for name in ("Ada", "Bo"))
    assert [one.text for one in opened.view_for(ada).whispers][::19] == ["Psst 1", "Psst 20"]
    for audience in (bo, TABLE):
        assert "Psst" not in repr((opened.view_for(audience), log(opened, audience)))
    assert "Psst" not in opened.reader().recap(None, True) + opened.reader().story(None, True)


@pytest.mark.parametrize(
    ("before", "command", "reason"),
    [
        ("note x", "host", "only on the GM's screen"),
        ("note x", "host off", "only on the GM's screen"),
        ("note x", "host port=70000", "65,535"),
        ("note x", "call Rat body", "not a player character"),
        ("note x", "call Ada body dice=4,4", "not an option"),
        ("note x", "call Ada body help=Ada", "cannot be the helper"),
        ("offstage Ada", "call Ada body", "offstage"),
        ("note x", "call off", "No roll has been called"),
        ("note x", "whisper Rat Hi", "not a player character"),
        ("note x", "unseat Rat", "not a player character"),
        ("note x", "offer", "no open choice"),
        ("ruling Rat mixed", "offer", "not a player character"),
        ("ruling Ada mixed secret", "offer", "secret"),
        ("ruling Ada mixed", "offer boon", "cannot be offered"),
        ("ruling Ada mixed", "offer off", "Nothing is on offer"),
    ],
)
def test_refusals(opened, before, command, reason):
    opened.run(before)
    assert reason.replace(",", "") in refusal(opened, command).replace(",", "")


@pytest.mark.parametrize("game", SHEETS)
def test_these_are_all_the_commands_that_a_player_has(new_campaign, game):
    rules = new_campaign(rules=game).rules
    theirs = {name for name, one in commands_for(rules).items() if one.players}
    theirs -= {f"choose {one.name}" for one in rules.choices}
    theirs -= {one.name for one in (*rules.rolls, *rules.options)}
    marks = {"damage", "heal", "spend", "gain", "give", "take", "use", "item", "power"}
    marks |= {"attack", "pass", *(one.name for one in rules.procedures if one.players)}
    assert theirs - marks == {"roll", "pick", "accept"}


def test_a_secret_that_changes_the_number_of_dice_is_not_told_by_a_refusal(new_campaign):
    opened = new_campaign(
        "add Ada prowl=2", "outcome Ada 2 Zz #all bonus=-1 secret", rules="forged"
    )
    with pytest.raises(Refusal, match="takes 2 dice, not 1"):
        rolls(opened, "Ada", (5,), "prowl")
    assert rolls(opened, "Ada", (2, 6), "prowl").lines[0].result == "failure"
    opened.run("amend Ada Zz bonus=1")
    rolls(opened, "Ada", (2, 6), "prowl")
    dice = next(opened.steps()).what.events[0].roll.dice
    assert dice[:2] == (2, 6) and len(dice) == 3


def test_an_option_after_a_roll_knows_no_secret_aspect(new_campaign):
    opened = new_campaign("add Ada", "outcome Ada 2 Zzluck boon free=1 secret", rules="fate")
    rolls(opened, "Ada", (0, 0, 0, 0), "fight")
    for name, cost in (("Z", 2), ("Zzluck", 1)):
        assert f"Invoke: {name}:" in ask(opened, "Ada", "invoke", who=1, on=1, named=name).text
        assert sheet(opened, "Ada").tracks["fate"] == cost


def test_a_player_who_guesses_an_npcs_aspect_is_not_told_so(new_campaign):
    opened = new_campaign("add Ada", "add Rat npc aspects=Vain", rules="fate")
    rolls(opened, "Ada", (0, 0, 0, 0), "fight")
    ask(opened, "Ada", "invoke", who=1, on=1, named="Vain")
    assert opened.campaign.party_tracks == new_campaign(rules="fate").campaign.party_tracks
    assert not sheet(opened, "Rat").tracks
