"""What a screen is given to draw a roll as dice, and a consequence's time as a bar."""

import pytest

from lighthouse_tui.game.audience import TABLE
from lighthouse_tui.game.time import LONGEST_SPAN, span_left
from tests.referee import log


def rolled(new_campaign, game, *commands):
    return new_campaign(*commands[:-1], rules=game).run(commands[-1]).lines[0]


def faces(dice):
    return [(one.face, one.counts, one.sides) for one in dice]


def test_a_dropped_die_and_what_is_added(new_campaign):
    line = rolled(new_campaign, "lighthouse", "add Ada body=1", "roll Ada body adv dice=4,1,4")
    assert faces(line.thrown.dice) == [(4, True, 6), (1, False, 6), (4, True, 6)]
    assert (line.thrown.added, line.thrown.total, line.is_critical) == ("+1 Body", 9, False)


def test_challenge_dice_stand_apart_from_the_stat(new_campaign):
    thrown = rolled(new_campaign, "ironsworn", "add Ada edge=2", "roll Ada edge dice=4,3,9").thrown
    assert faces(thrown.dice) == [(4, True, 6)] and (thrown.total, thrown.against) == (6, None)
    assert faces(thrown.opposing) == [(3, True, 10), (9, True, 10)]


def test_free_dice_and_an_attack(new_campaign):
    thrown = rolled(new_campaign, "lighthouse", "dice 3d8kh2+2 dice=7,2,5").thrown
    assert faces(thrown.dice) == [(7, True, 8), (2, False, 8), (5, True, 8)]
    assert (thrown.added, thrown.total) == ("+2", 14)
    thrown = rolled(new_campaign, "lighthouse", "add Ada", "attack Ada ac=12 dice=17").thrown
    assert faces(thrown.dice) == [(17, True, 20)] and thrown.against == 12


@pytest.mark.parametrize(("dice", "is_critical"), [("6,6", True), ("6,5", False)])
def test_only_the_best_of_several_successes_is_a_critical(new_campaign, dice, is_critical):
    line = rolled(new_campaign, "forged", "add Ada prowl=2", f"roll Ada prowl dice={dice}")
    assert line.is_critical == is_critical


def test_players_are_given_no_dice_of_a_foes_and_no_defence(new_campaign):
    opened = new_campaign("add Ada", "add Rat npc ac=13", "attack Ada Rat dice=3", "roll Rat body")
    ours, theirs = sorted((o for o in log(opened, TABLE) if o.kind == "roll"), key=lambda o: o.who)
    assert ours.thrown.against is None and theirs.thrown is None


def test_what_lasts_longer_has_a_longer_bar(new_campaign):
    times = ["1 A", "1 B turns=2", "2 C", "2 D scenes=9", "3 E", "4 F", "5 G", "2 H until=dawn"]
    outcomes = new_campaign("add Ada", *(f"outcome Ada {one}" for one in times)).campaign.outcomes
    assert [*map(span_left, outcomes)] == [1, 2, 4, 6, 7, 10, LONGEST_SPAN, None]
