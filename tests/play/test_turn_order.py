"""Who acts, and whose outcomes tick when."""

import pytest

from lighthouse_tui.open_campaign import OpenCampaign
from tests.referee import acting, order, refusal, run, running


@pytest.fixture
def opened(new_campaign):
    return new_campaign("add Ada", "add Bo", "add Cy", "add Dee", "order Ada Bo Cy")


def turn(opened):
    return acting(opened), opened.campaign.order.round


def turns_until_nothing_runs(opened):
    """Who was acting in each turn that had to end."""
    acted = []
    while running(opened) and len(acted) < 20:
        acted.append(acting(opened))
        opened.run("next turn")
    return acted


def test_turns_go_round_and_a_new_scene_clears_the_order(opened):
    run(opened, "next turn", "next turn", "next turn")
    assert turn(opened) == ("Ada", 2)
    opened.run("next scene")
    assert opened.campaign.order is None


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
def test_an_outcome_ticks_after_a_turn_of_its_bearer_that_began_later(opened, outcome, turns):
    opened.run(f"outcome {outcome}")
    assert turns_until_nothing_runs(opened) == turns


def test_setting_the_order_begins_a_turn(opened):
    run(opened, "outcome Ada 1 Dazed", "order Ada Cy")
    assert turns_until_nothing_runs(opened) == ["Ada"]


def test_with_the_order_off_everything_ticks(opened):
    run(opened, "outcome Ada 1 Dazed", "outcome Cy 1 Prone", "order off")
    assert turns_until_nothing_runs(opened) == [None]


@pytest.mark.parametrize("command", ["remove Ada", "leave Ada", "order Bo Cy keep"])
def test_when_whoever_acts_goes_the_next_acts_and_nothing_ticks(opened, command):
    run(opened, "outcome Bo 1 Dazed", command)
    assert (turn(opened), opened.campaign.clock.turn) == (("Bo", 1), 1)
    assert turns_until_nothing_runs(opened) == ["Bo"]


def test_the_round_turns_over_when_the_last_in_order_goes(opened):
    run(opened, "next turn", "next turn", "remove Cy")
    assert turn(opened) == ("Ada", 2)
    opened.run("remove Ada,Bo")
    assert opened.campaign.order is None


def test_the_order_changes_in_mid_fight_without_losing_the_turn(opened):
    run(opened, "next turn", "join Dee before=Bo", "join Ada after=Cy", "set Bo name=Beau")
    assert (order(opened), turn(opened)) == (
        ["Dee", "Beau", "Cy", "Ada"],
        ("Beau", 1),
    )


def test_nobody_has_two_places(opened):
    assert '"ad" is in the list twice' in refusal(opened, "order Ada Bo ad")


def test_a_fight_is_picked_up_where_it_was_left(opened):
    run(opened, "next turn", "outcome Bo 1 Dazed")
    opened.close()
    with OpenCampaign.open(opened.path, "script") as reopened:
        assert turns_until_nothing_runs(reopened) == ["Bo", "Cy", "Ada", "Bo"]
