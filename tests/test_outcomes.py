"""An outcome's one number says how grave it is, how hard it makes things, and how long it lasts."""

import pytest

from lighthouse_tui.model.campaign import Clock
from tests.referee import refusal, roll, run, running


@pytest.fixture
def table(new_table):
    return new_table("add Ysolde", "add Corwin", "add Wight npc")


def difficulty(table, attempt):
    return roll(table, attempt)["difficulty"]


def test_the_cost_of_a_roll_bears_on_the_next_one_until_its_clock_runs_out(table):
    run(table, "roll Ysolde body #swimming dice=3,4", 'choose injury "Cramp"')
    assert "3 4 -1 Cramp = 6 → failure" in table.run("roll Ysolde ego #Swimming dice=3,4").text
    assert table.run("next scene").text == "Scene 2\nEnded for Ysolde: Cramp"
    assert difficulty(table, "roll Ysolde ego #swimming") == 1
    table.run("undo")
    assert table.run("undo").text == "Undid: Scene 2"
    assert running(table) == ["Cramp"]


def test_an_outcome_bears_on_its_bearers_related_rolls(table):
    run(table, 'outcome Ysolde 2 "Sore" #physical', 'outcome Ysolde 3 "Squint" #ranged')
    run(table, 'outcome party 4 "Shunned" #ego', 'outcome Ysolde 5 "A story only"')
    assert difficulty(table, "roll Ysolde body") == 2
    assert difficulty(table, "roll Ysolde awareness") == 1
    assert difficulty(table, "attack Ysolde Wight ranged") == 3
    assert difficulty(table, "roll Corwin body") == 1
    assert difficulty(table, "roll Corwin ego") == 4
    assert difficulty(table, "roll Wight ego") == 1


def test_difficulty_is_a_floor_and_never_a_sum(table):
    run(table, 'outcome Ysolde 2 "Cold" #all', 'outcome Ysolde 3 "Wet" #all')
    table.run('outcome Ysolde 5 "Blessed" #all boon')
    done = table.run("roll Ysolde ego difficulty=2 dice=4,4")
    assert (done.data["roll"]["difficulty"], done.data["roll"]["total"]) == (3, 7)
    assert "boon: Blessed" in done.text
    assert difficulty(table, "roll Ysolde ego difficulty=4") == 4
    assert difficulty(table, "roll Ysolde ego ignore") == 1


def test_steps_cost_one_on_a_roll_and_two_on_an_attack_unless_the_rule_is_off(table):
    def totals(attempt):
        return [roll(table, f"{attempt} difficulty={n}")["total"] for n in range(1, 6)]

    assert totals("roll Ysolde ego dice=5,5") == [10, 9, 9, 8, 7]
    assert totals("attack Ysolde Wight magic dice=10") == [10, 8, 8, 6, 4]
    table.run("rule difficulty off")
    assert "= 10 · difficulty 5" in table.run("roll Ysolde ego dice=5,5 difficulty=5").text


@pytest.mark.parametrize(
    ("clock", "lasting", "now"),
    [
        ("turn", "2345", Clock(2, 5, 3, 8)),
        ("scene", "345", Clock(2, 5, 4, 1)),
        ("session", "45", Clock(2, 6, 1, 1)),
        ("adventure", "5", Clock(3, 6, 1, 1)),
    ],
)
def test_a_clock_ends_what_is_timed_on_it_and_on_the_smaller_ones(table, clock, lasting, now):
    table.run("campaign adventure=2 session=5 scene=3 turn=7")
    run(table, *(f'outcome Ysolde {n} "{n}"' for n in range(1, 6)), f"next {clock}")
    assert (running(table), table.campaign.clock) == ([*lasting], now)


def test_a_longer_count_goes_down_with_its_own_clock_and_ends_with_a_larger_one(table):
    run(table, 'outcome party 5 "Fog" scenes=2', 'outcome party 5 "Gale" turns=9')
    run(table, 'outcome party 1 "Debt" sessions=3', "next turn", "next scene")
    assert running(table) == ["Fog", "Debt"]
    run(table, "next scene", "next session")
    assert running(table) == ["Debt"]
    table.run("next adventure")
    assert running(table) == []
    assert "only one of" in refusal(table, 'outcome party 2 "Rain" turns=2 until=dawn')


def test_a_condition_outlasts_every_clock(table):
    run(table, 'outcome Ysolde 1 "Bent" until=Repair', 'outcome Corwin 1 "Split" until=repair')
    run(table, "next adventure", "trigger REPAIR Corwin")
    assert running(table) == ["Bent"]
    assert "Did you mean repair?" in refusal(table, "trigger repiar")
    table.run("trigger repair")
    assert running(table) == []


def test_the_gm_can_waive_or_edit_an_outcome(table):
    run(table, 'outcome Ysolde 2 "Burnt hand"', 'outcome Ysolde 2 "Burnt foot"')
    assert "could be Burnt hand or Burnt foot" in refusal(table, "clear Ysolde burnt")
    run(table, 'clear Ysolde "burnt f"', 'amend Ysolde burnt rating=4 tags="#Locks, ＃"')
    assert [(one.lasts, one.tags) for one in table.campaign.outcomes] == [("adventure", ("locks",))]


def test_a_choice_with_no_words_takes_a_fresh_suggestion(table):
    run(table, *["roll Ysolde awareness dice=1,1", "choose injury"] * 2)
    stock = {line.text for stock in table.rules.suggestions for line in stock.lines}
    assert len({*running(table)} & stock) == 2
    assert {(one.rating, one.tags) for one in table.campaign.outcomes} == {(3, ("awareness",))}


def test_outcomes_and_choices_follow_a_rename_and_leave_with_their_bearer(table):
    run(table, 'outcome Corwin 4 "Lame" #all', "ruling Corwin mixed", "set Corwin name=Corvin")
    assert difficulty(table, "roll Corvin ego") == 4
    table.run("remove Corvin")
    assert (table.campaign.outcomes, table.campaign.choices) == ((), ())
