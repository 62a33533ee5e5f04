"""Several characters in one action."""

import pytest

from tests.referee import left, refusal, roll, run, running, sheet

CAST = ("add Ada body=1 skills=ropes", "add Bo", "add Cy")


def test_each_rolls_with_their_own_skills_and_outcomes_in_one_step(new_campaign):
    opened = new_campaign(*CAST, "outcome Cy 4 Lame #body")
    rolls = opened.run("roll party body #ropes dice=1,4,4,5,5,4,4").data["rolls"]
    assert [(one["who"], one["total"]) for one in rolls] == [("Ada", 9), ("Bo", 10), ("Cy", 6)]
    assert len(opened.campaign.choices) == 3
    opened.run("undo")
    assert opened.campaign.choices == ()


def test_a_group_action_happens_whole_or_not_at_all(new_campaign):
    opened = new_campaign(*CAST, "spend Cy body 10")
    assert "Cy" in refusal(opened, "roll party body spend")
    assert "6" in refusal(opened, "roll party body dice=1,2,3,4,5")


def test_each_faces_a_threat_of_their_own(new_campaign):
    opened = new_campaign(*CAST, "threat Ada,Bo 1d6 ego dice=2,5", "choose take", "choose take")
    assert [left(opened, name, "hp") for name in ("Ada", "Bo", "Cy")] == [8, 5, 10]


def test_a_helper_gives_advantage_and_can_bear_the_cost(new_campaign):
    opened = new_campaign(*CAST)
    assert roll(opened, "roll Bo body help=Cy dice=1,4,4")["kept"] == (4, 4)
    assert "Ada" in refusal(opened, "choose injury Cut who=Ada")
    opened.run("choose injury Cut who=Cy")
    assert opened.campaign.outcomes[0].who == sheet(opened, "Cy").id
    assert "Bo" in refusal(opened, "roll Bo body help=Bo")


def test_without_advantage_a_helper_gives_a_die(new_campaign):
    opened = new_campaign("add Ada force=1", "add Bo", rules="lumen")
    assert len(roll(opened, "roll Ada force help=Bo")["dice"]) == 2


@pytest.mark.parametrize(("versus", "sum_of_sixes"), [("Judge", "6,6"), ("Judge:law", "6,6,6,6")])
def test_a_roll_against_an_npcs_trait(new_campaign, versus, sum_of_sixes):
    opened = new_campaign("add Ines wit=1", "add Judge npc wit=2 law=4", rules="lightspress")
    rolled = roll(opened, f"roll Ines wit versus={versus} against={sum_of_sixes}")
    assert rolled["against"] == 6 * sum_of_sixes.count("6")


def test_a_twist_leaves_its_complication_and_its_opening(new_campaign):
    opened = new_campaign(*CAST, "ruling Ada mixed")
    run(opened, 'choose twist "A way down" rating=2 complication="The floor gives"')
    assert {*running(opened)} == {"A way down", "The floor gives"}
    assert sorted(one.boon for one in opened.campaign.outcomes) == [False, True]


def test_a_total_will_do_only_where_the_faces_do_not_matter(new_campaign):
    opened = new_campaign(*CAST)
    assert roll(opened, "roll Ada body dice=8")["total"] == 9
    assert "13" in refusal(opened, "roll Ada body dice=13")
    lumen = new_campaign("add Ada force=2", rules="lumen")
    assert "2" in refusal(lumen, "roll Ada force dice=8")


def test_a_threat_takes_a_total_for_each(new_campaign):
    opened = new_campaign(*CAST, "threat Ada,Bo 2d6 ego dice=5,11")
    assert [one.damage for one in opened.campaign.choices] == [5, 11]
