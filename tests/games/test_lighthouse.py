"""Lighthouse at the Threshold: rolls, what they cost, attacks and threats."""

import pytest

from tests.referee import cast, left, log, names, refusal, roll, run, running, sheet


@pytest.fixture
def opened(new_campaign):
    return new_campaign(
        "add Ysolde body=1 ego=-1 body.points=2 awareness.points=3 hp=9 attack=2 "
        'skills="sleight of hand" specials=riposte items=Lantern,Torch,Torch',
        "add Corwin",
        "add Wight npc ac=14 hp=7",
    )


def wear(opened):
    return [item.state for item in sheet(opened, "Ysolde").items]


def test_two_dice_and_the_modifier_fall_into_three_bands(opened):
    rolls = [roll(opened, f"roll Ysolde body dice={dice}") for dice in ("2,3", "3,3", "4,4", "4,5")]
    assert [(one["total"], one["result"]) for one in rolls] == [
        (6, "failure"), (7, "mixed"), (9, "mixed"), (10, "success"),
    ]  # fmt: skip
    assert roll(opened, "roll Ysolde ego +3 -1 dice=6,6")["total"] == 13


def test_advantage_keeps_the_best_two_of_three_and_shows_the_dropped_die(opened):
    done = opened.run('roll Ysolde body adv dice=5,1,3 "force the hatch"')
    assert done.data["roll"]["kept"] == (5, 3)
    assert done.text == (
        "Ysolde rolls Body · force the hatch: 5 (1) 3 +1 Body = 9"
        " · advantage (the situation) → mixed"
    )
    assert "3 dice, not 2" in refusal(opened, "roll Ysolde body adv dice=5,1")
    assert "no face 7" in refusal(opened, "roll Ysolde body dice=7,1")


def test_a_point_buys_advantage_only_when_nothing_else_gives_it(opened):
    opened.run("roll Ysolde body spend #Sleight-of-Hand adv dice=1,2,3")
    assert left(opened, "Ysolde", "body") == 2
    run(opened, "roll Ysolde body spend dice=1,2,3", "roll Ysolde body spend dice=1,2,3")
    assert (left(opened, "Ysolde", "body"), sheet(opened, "Ysolde").stats["body"]) == (0, 1)
    assert "no Body points left" in refusal(opened, "roll Ysolde body spend")
    assert len(roll(opened, "roll Ysolde body spend adv")["dice"]) == 3


def test_a_success_gives_back_only_a_point_that_was_spent(opened):
    run(opened, "roll Ysolde body spend dice=6,6,6", "choose refund")
    assert left(opened, "Ysolde", "body") == 2
    opened.run("roll Ysolde body dice=6,6")
    assert "No point was spent" in refusal(opened, "choose refund")


def test_an_item_wears_out_and_then_its_twin_does(opened):
    run(opened, *["ruling Ysolde mixed", "choose item torch"] * 3)
    assert wear(opened) == ["sound", "destroyed", "degraded"]
    run(opened, "ruling Ysolde failure", "choose item Lan destroy", "ruling Ysolde mixed")
    assert "destroyed already" in refusal(opened, "choose item Lantern")
    run(opened, "item Ysolde Torch sound", "item Ysolde Torch sound")
    assert wear(opened) == ["destroyed", "sound", "sound"]


def test_granted_advantage_lasts_for_one_roll_or_to_the_end_of_the_scene(opened):
    run(opened, "ruling Ysolde mixed", "choose edge Wight")
    assert [len(roll(opened, "attack Wight Corwin melee")["dice"]) for _ in range(2)] == [2, 1]
    run(opened, "ruling Ysolde success", "choose setup Corwin", "next scene")
    assert len(roll(opened, "roll Corwin ego")["dice"]) == 2


def test_a_partial_success_or_a_twist_lasts_only_if_it_is_rated(opened):
    run(opened, "ruling Ysolde mixed", 'choose partial "Half the map"')
    run(opened, "ruling Ysolde mixed", 'choose twist "A hidden stair" rating=3')
    assert [(one.text, one.boon) for one in opened.campaign.outcomes] == [("A hidden stair", True)]
    assert opened.campaign.tally == {"Partial success": 1, "Failure with a twist": 1}
    opened.run("next session")
    assert opened.campaign.tally == {}


def test_a_failure_can_hurt_or_trouble_someone_else(opened):
    run(opened, "ruling Ysolde failure", "choose harm 1d4 + 1 dice=3")
    run(opened, "ruling Ysolde failure", "choose points body 5", "ruling Ysolde failure")
    assert (left(opened, "Ysolde", "hp"), left(opened, "Ysolde", "body")) == (5, 0)
    assert "not offered" in refusal(opened, "choose twist")
    opened.run('choose hinder Corwin "Tangled in her rope"')
    assert [(opened.campaign.name_of(one.who), one.rating) for one in opened.campaign.outcomes] == [
        ("Corwin", 3)
    ]


def test_mixed_results_wait_while_other_offers_lapse(opened):
    run(opened, "ruling Ysolde mixed", "ruling Corwin mixed", "ruling Ysolde success")
    run(opened, "attack Corwin Wight melee", 'choose injury "Newer"', 'choose injury "Older"')
    assert names(opened, [one.who for one in opened.campaign.outcomes]) == ["Corwin", "Ysolde"]
    assert running(opened) == ["Newer", "Older"]
    assert "no open choice" in refusal(opened, "choose skip")


def test_an_attack_hits_when_it_meets_armor_class(opened):
    assert roll(opened, "attack Ysolde Wight melee dice=10 damage=4")["result"] == "miss"
    assert roll(opened, "attack Ysolde Wight melee dice=11 damage=4")["result"] == "hit"
    assert left(opened, "Wight", "hp") == 3
    assert roll(opened, "attack Ysolde ac=22 magic dice=20")["result"] == "miss"
    assert roll(opened, "attack Ysolde AC=3 ranged dice=1")["result"] == "hit"


def test_a_special_gives_an_attack_advantage_and_a_skill_does_not(opened):
    assert roll(opened, "attack Ysolde Wight melee #riposte dice=4,15")["kept"] == (15,)
    assert len(roll(opened, "attack Ysolde Wight melee #sleight-of-hand")["dice"]) == 1
    assert len(roll(opened, "roll Ysolde body #riposte")["dice"]) == 2


@pytest.mark.parametrize(
    ("answer", "hp", "points"), [("take", 4, 3), ("absorb", 7, 0), ("absorb 1", 5, 2)]
)
def test_the_player_chooses_how_to_pay_for_a_threat(opened, answer, hp, points):
    run(opened, "threat Ysolde 2d4 awareness dice=2,3", f"choose {answer}")
    assert (left(opened, "Ysolde", "hp"), left(opened, "Ysolde", "awareness")) == (hp, points)


def test_nobody_absorbs_more_than_they_have_or_than_was_dealt(opened):
    opened.run("threat Ysolde 2 awareness")
    assert "from 0 to 2, not 3" in refusal(opened, "choose absorb 3")
    opened.run("threat Ysolde 9 awareness")
    assert "only 3 Awareness points" in refusal(opened, "choose absorb 4")


def test_a_regrade_changes_the_choices_and_the_log_keeps_both_results(opened):
    run(opened, "roll Ysolde ego dice=1,1", "regrade success", "regrade mixed")
    assert [entry.result for entry in log(opened)[-3:]] == ["failure", "success", "mixed"]
    opened.run('choose injury "Hoarse"')
    assert [(one.rating, one.tags) for one in opened.campaign.outcomes] == [(2, ("ego",))]
    assert "undo" in refusal(opened, "regrade failure")
    opened.run("attack Ysolde Wight melee")
    assert "was an attack" in refusal(opened, "regrade success")


def test_answering_an_older_choice_leaves_the_latest_roll_open_to_a_regrade(opened):
    run(opened, "ruling Corwin mixed", "ruling Ysolde mixed", "choose skip on=1")
    run(opened, "set Ysolde name=Isolde", "regrade success")
    assert [(opened.campaign.name_of(one.who), one.result) for one in opened.campaign.choices] == [
        ("Isolde", "success")
    ]


def test_pools_stay_between_zero_and_their_maximum(opened):
    run(opened, "damage Ysolde,Corwin 1d6 + 4 dice=5", "damage Corwin 1d4-9")
    assert (left(opened, "Ysolde", "hp"), left(opened, "Corwin", "hp")) == (0, 1)
    assert "Ysolde" in cast(opened)
    assert "only 2 Body points" in refusal(opened, "spend Ysolde body 3")
    run(opened, "heal Corwin 99", "set Corwin hp=12", "heal Ysolde 6", "set Ysolde hp=4")
    assert (left(opened, "Ysolde", "hp"), left(opened, "Corwin", "hp")) == (4, 12)


def test_the_party_rests_and_its_enemies_do_not(opened):
    run(opened, "damage Ysolde,Wight 2", 'outcome Corwin 3 "Spent" until=rest')
    run(opened, 'outcome Wight 3 "Starved" until=rest', "rest party")
    assert (left(opened, "Ysolde", "hp"), left(opened, "Wight", "hp")) == (9, 5)
    assert running(opened) == ["Starved"]
