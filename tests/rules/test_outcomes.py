"""An outcome's one number says how grave it is, how hard it makes things, and how long it lasts."""

import pytest

from lighthouse_tui.game.state.campaign import Clock
from tests.referee import refusal, roll, run, running


@pytest.fixture
def opened(new_campaign):
    return new_campaign("add Ysolde", "add Corwin", "add Wight npc")


def difficulty(opened, attempt):
    return roll(opened, attempt)["difficulty"]


def test_the_cost_of_a_roll_bears_on_the_next_one_until_its_clock_runs_out(opened):
    run(opened, "roll Ysolde body #swimming dice=3,4", 'choose injury "Cramp"')
    assert "3 4 -1 Cramp = 6 → failure" in opened.run("roll Ysolde ego #Swimming dice=3,4").text
    assert opened.run("next scene").text == "Scene 2\nEnded for Ysolde: Cramp"
    assert difficulty(opened, "roll Ysolde ego #swimming") == 1
    opened.run("undo")
    assert opened.run("undo").text == "Undid: Scene 2"
    assert running(opened) == ["Cramp"]


def test_an_outcome_bears_on_its_bearers_related_rolls(opened):
    run(opened, 'outcome Ysolde 2 "Sore" #physical', 'outcome Ysolde 3 "Squint" #ranged')
    run(opened, 'outcome party 4 "Shunned" #ego', 'outcome Ysolde 5 "A story only"')
    assert difficulty(opened, "roll Ysolde body") == 2
    assert difficulty(opened, "roll Ysolde awareness") == 1
    assert difficulty(opened, "attack Ysolde Wight ranged") == 3
    assert difficulty(opened, "roll Corwin body") == 1
    assert difficulty(opened, "roll Corwin ego") == 4
    assert difficulty(opened, "roll Wight ego") == 1


def test_difficulty_is_a_floor_and_never_a_sum(opened):
    run(opened, 'outcome Ysolde 2 "Cold" #all', 'outcome Ysolde 3 "Wet" #all')
    opened.run('outcome Ysolde 5 "Blessed" #all boon')
    done = opened.run("roll Ysolde ego difficulty=2 dice=4,4")
    assert (done.data["roll"]["difficulty"], done.data["roll"]["total"]) == (3, 7)
    assert "boon: Blessed" in done.text
    assert difficulty(opened, "roll Ysolde ego difficulty=4") == 4
    assert difficulty(opened, "roll Ysolde ego ignore") == 1


def test_steps_cost_one_on_a_roll_and_two_on_an_attack_unless_the_rule_is_off(opened):
    def totals(attempt):
        return [roll(opened, f"{attempt} difficulty={n}")["total"] for n in range(1, 6)]

    assert totals("roll Ysolde ego dice=5,5") == [10, 9, 9, 8, 7]
    assert totals("attack Ysolde Wight magic dice=10") == [10, 8, 8, 6, 4]
    opened.run("rule difficulty off")
    assert "= 10 · difficulty 5" in opened.run("roll Ysolde ego dice=5,5 difficulty=5").text


@pytest.mark.parametrize(
    ("clock", "lasting", "now"),
    [
        ("turn", "2345", Clock(2, 5, 3, 8)),
        ("scene", "345", Clock(2, 5, 4, 1)),
        ("session", "45", Clock(2, 6, 1, 1)),
        ("adventure", "5", Clock(3, 6, 1, 1)),
    ],
)
def test_a_clock_ends_what_is_timed_on_it_and_on_the_smaller_ones(opened, clock, lasting, now):
    opened.run("campaign adventure=2 session=5 scene=3 turn=7")
    run(opened, *(f'outcome Ysolde {n} "{n}"' for n in range(1, 6)), f"next {clock}")
    assert (running(opened), opened.campaign.clock) == ([*lasting], now)


def test_a_longer_count_goes_down_with_its_own_clock_and_ends_with_a_larger_one(opened):
    run(opened, 'outcome party 5 "Fog" scenes=2', 'outcome party 5 "Gale" turns=9')
    run(opened, 'outcome party 1 "Debt" sessions=3', "next turn", "next scene")
    assert running(opened) == ["Fog", "Debt"]
    run(opened, "next scene", "next session")
    assert running(opened) == ["Debt"]
    opened.run("next adventure")
    assert running(opened) == []
    assert "only one of" in refusal(opened, 'outcome party 2 "Rain" turns=2 until=dawn')


def test_a_condition_outlasts_every_clock(opened):
    run(opened, 'outcome Ysolde 1 "Bent" until=Repair', 'outcome Corwin 1 "Split" until=repair')
    run(opened, "next adventure", "trigger REPAIR Corwin")
    assert running(opened) == ["Bent"]
    assert "Did you mean repair?" in refusal(opened, "trigger repiar")
    opened.run("trigger repair")
    assert running(opened) == []


def test_the_gm_can_waive_or_edit_an_outcome(opened):
    run(opened, 'outcome Ysolde 2 "Burnt hand"', 'outcome Ysolde 2 "Burnt foot"')
    assert "could be Burnt hand or Burnt foot" in refusal(opened, "clear Ysolde burnt")
    run(opened, 'clear Ysolde "burnt f"', 'amend Ysolde burnt rating=4 tags="#Locks, ＃"')
    assert [(one.lasts, one.tags) for one in opened.campaign.outcomes] == [
        ("adventure", ("locks",))
    ]


def test_a_choice_with_no_words_takes_a_fresh_suggestion(opened):
    run(opened, *["roll Ysolde awareness dice=1,1", "choose injury"] * 2)
    assert len({*running(opened)} - {"Injury"}) == 2
    assert {(one.rating, one.tags) for one in opened.campaign.outcomes} == {(3, ("awareness",))}


def test_outcomes_and_choices_follow_a_rename_and_leave_with_their_bearer(opened):
    run(opened, 'outcome Corwin 4 "Lame" #all', "ruling Corwin mixed", "set Corwin name=Corvin")
    assert difficulty(opened, "roll Corvin ego") == 4
    opened.run("remove Corvin")
    assert (opened.campaign.outcomes, opened.campaign.choices) == ((), ())
