"""Who acts, and whose outcomes tick when."""

import pytest

from lighthouse_tui.table import Table
from tests.referee import refusal, run, running


@pytest.fixture
def table(new_table):
    return new_table("add Ada", "add Bo", "add Cy", "add Dee", "order Ada Bo Cy")


def turn(table):
    return table.campaign.acting, table.campaign.order.round


def turns_until_nothing_runs(table):
    """Who was acting in each turn that had to end."""
    acted = []
    while running(table) and len(acted) < 20:
        acted.append(table.campaign.acting)
        table.run("next turn")
    return acted


def test_turns_go_round_and_a_new_scene_clears_the_order(table):
    run(table, "next turn", "next turn", "next turn")
    assert turn(table) == ("Ada", 2)
    table.run("next scene")
    assert table.campaign.order is None


@pytest.mark.parametrize(
    ("outcome", "turns"),
    [
        ("Ada 1 Dazed", ["Ada", "Bo", "Cy", "Ada"]),
        ("Bo 1 Dazed", ["Ada", "Bo"]),
        ("Bo 3 Dazed turns=2", ["Ada", "Bo", "Cy", "Ada", "Bo"]),
        ("Dee 1 Dazed", ["Ada"]),
        ("party 3 Dazed turns=2", ["Ada", "Bo"]),
    ],
)
def test_an_outcome_ticks_after_a_turn_of_its_bearer_that_began_later(table, outcome, turns):
    table.run(f"outcome {outcome}")
    assert turns_until_nothing_runs(table) == turns


def test_setting_the_order_begins_a_turn(table):
    run(table, "outcome Ada 1 Dazed", "order Ada Cy")
    assert turns_until_nothing_runs(table) == ["Ada"]


def test_with_the_order_off_everything_ticks(table):
    run(table, "outcome Ada 1 Dazed", "outcome Cy 1 Prone", "order off")
    assert turns_until_nothing_runs(table) == [None]


@pytest.mark.parametrize("command", ["remove Ada", "leave Ada", "order Cy Bo keep"])
def test_when_whoever_acts_goes_the_next_acts_and_nothing_ticks(table, command):
    run(table, "outcome Bo 1 Dazed", command)
    assert (turn(table), table.campaign.clock.turn) == (("Bo", 1), 1)
    assert turns_until_nothing_runs(table) == ["Bo"]


def test_the_round_turns_over_when_the_last_in_order_goes(table):
    run(table, "next turn", "next turn", "remove Cy")
    assert turn(table) == ("Ada", 2)
    table.run("remove Ada,Bo")
    assert table.campaign.order is None


def test_the_order_changes_in_mid_fight_without_losing_the_turn(table):
    run(table, "next turn", "join Dee before=Bo", "join Ada after=Cy", "set Bo name=Beau")
    assert (table.campaign.order.names, turn(table)) == (("Dee", "Beau", "Cy", "Ada"), ("Beau", 1))


def test_nobody_has_two_places(table):
    assert '"ad" is in the list twice' in refusal(table, "order Ada Bo ad")


def test_a_fight_is_picked_up_where_it_was_left(table):
    run(table, "next turn", "outcome Bo 1 Dazed")
    table.close()
    with Table.open(table.path, "script") as reopened:
        assert turns_until_nothing_runs(reopened) == ["Bo", "Cy", "Ada", "Bo"]
