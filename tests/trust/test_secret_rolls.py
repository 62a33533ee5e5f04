"""A secret counts in a roll, and tells the players no more than the result does."""

import pytest

from lighthouse_tui.game.audience import TABLE, player
from lighthouse_tui.game.sheets.tracks import sheet_values
from tests.referee import log, roll, run, seen_by_players, sheet

CURSE = "outcome Ada 3 Zzcurse #all secret"


def test_a_secret_setback_that_changes_no_result_changes_nothing_that_is_seen(new_campaign):
    plain, cursed = new_campaign("add Ada"), new_campaign("add Ada", CURSE)
    totals = [roll(one, "roll Ada body dice=4,5")["total"] for one in (plain, cursed)]
    assert totals == [9, 8] and log(cursed, TABLE) == log(plain, TABLE)


def test_a_secret_setback_that_changes_the_result_shows_only_that(new_campaign):
    opened = new_campaign("add Ada", CURSE, "roll Ada body dice=5,5")
    line = log(opened, TABLE)[-1].sentence
    assert "= 10" in line and "mixed" in line and "-1" not in line


def test_no_typed_die_vanishes_for_a_secret_setback(new_campaign):
    plain = new_campaign("add Ada force=3", rules="lumen")
    cursed = new_campaign("add Ada force=3", CURSE, rules="lumen")
    for opened in (plain, cursed):
        opened.run("roll Ada force dice=6,6,2")
    assert log(cursed, TABLE) == log(plain, TABLE)


def test_what_a_secret_roll_would_mark_waits_to_be_accepted(new_campaign):
    opened = new_campaign("add Ada", rules="pbta")
    before = opened.view_for(TABLE)
    assert "accept" in opened.run("roll Ada str secret dice=1,1").text
    assert opened.view_for(TABLE) == before
    opened.run("accept")
    assert sheet_values(opened.campaign, opened.rules, sheet(opened, "Ada"))["xp"] == 1


def test_what_a_secret_roll_would_mark_can_be_accepted_after_its_cost(new_campaign):
    opened = new_campaign("add Ada", "roll Ada str secret dice=1,1", "cost 1", rules="pbta")
    opened.run("accept")
    assert sheet_values(opened.campaign, opened.rules, sheet(opened, "Ada"))["xp"] == 1


def test_a_roll_corrected_to_secret_takes_its_cost_with_it(opened):
    run(opened, "add Ada", "roll Ada body dice=3,4", "choose injury Zzpoison")
    assert "Zz" in seen_by_players(opened)
    opened.run("correct 2 roll Ada body secret")
    assert "Zz" not in seen_by_players(opened) + repr(opened.view_for(TABLE))


def test_a_twist_is_told_as_a_failure(opened):
    run(opened, "add Ada", 'roll Ada body "force the gate" dice=4,4', "choose twist Rubble")
    story = opened.reader().story(None, True)
    assert "Rubble" in story and "fail" in story and "managed" not in story


def test_a_secret_helpers_die_is_not_seen(new_campaign):
    cast = ("add Ada prowl=1", "add Zz secret")
    plain = new_campaign(*cast, "roll Ada prowl dice=5", rules="forged")
    helped = new_campaign(*cast, "roll Ada prowl help=Zz dice=5", rules="forged")
    assert log(helped, TABLE) == log(plain, TABLE)


def test_a_secret_helper_does_not_change_what_a_player_pays(new_campaign):
    plain = new_campaign("add Ada", "roll Ada body spend")
    helped = new_campaign("add Ada", "add Zz secret", "roll Ada body spend help=Zz")
    assert sheet(helped, "Ada").pools == sheet(plain, "Ada").pools


@pytest.mark.parametrize("answer", ["accept", "pick 1"])
def test_a_consequence_that_a_secret_roll_gives_is_secret(new_campaign, answer):
    words = "Look -> outcome @self 2 Zzseen | Flee -> outcome @self 2 Zzwinded"
    opened = new_campaign("add Ada", f'move Peek stat=str mixed="{words}"', rules="pbta")
    run(opened, "roll Ada Peek secret dice=4,4", answer)
    assert opened.campaign.outcomes and "Zz" not in repr(opened.view_for(TABLE))


def test_a_secret_roll_that_is_regraded_swaps_one_secret_consequence_for_another(new_campaign):
    results = 'mixed="Eh -> outcome @self 2 Zzseen" success="Ah -> outcome @self 2 Zzsure"'
    opened = new_campaign("add Ada", f"move Peek stat=str {results}", rules="pbta")
    run(opened, "roll Ada Peek secret dice=4,4", "accept", "regrade success step=2")
    assert "Zz" not in repr(opened.view_for(TABLE))
    assert "Zzseen" not in repr(opened.campaign.outcomes)


def test_an_aspect_that_a_hidden_foe_invokes_is_not_in_a_players_view(new_campaign):
    opened = new_campaign("add Ada", "add Spy npc secret aspects=Zzsly", rules="fate")
    run(opened, "roll Ada fight versus=Spy", "invoke Spy Zzsly", "offer")
    view = opened.view_for(player(sheet(opened, "Ada").ref))
    assert view.choices and "zzsly" not in repr(view).lower()
