"""Lightspress: a trait's dice against the difficulty's, and the outcome that they suggest."""

import pytest

from tests.referee import refusal, roll, run, sheet


@pytest.fixture
def opened(new_campaign):
    return new_campaign('add Perrin Rhetoric=3 "sword play"=1', rules="lightspress")


def test_a_character_has_any_traits_from_one_to_five(opened):
    opened.run('set Perrin "sword play"= items=Quill, Ink cartography=5')
    assert sheet(opened, "Perrin").stats == {"rhetoric": 3, "cartography": 5}
    assert "from 1 to 5" in refusal(opened, "set Perrin rhetoric=6")
    assert "Did you mean rhetoric?" in refusal(opened, "roll Perrin retoric")


def test_a_comma_left_after_a_list_does_not_swallow_the_next_trait(opened):
    opened.run("set Perrin items=Quill, sailing=2")
    perrin = sheet(opened, "Perrin")
    assert ([item.name for item in perrin.items], perrin.stats["sailing"]) == (["Quill"], 2)


def test_the_higher_sum_wins_and_the_margin_suggests_a_rating(opened):
    against = ("6,6,5", "6,5,5", "5,5,4", "5,4,4", "4,4,2", "4,4,1", "2,2,3", "2,2,2", "1,1,1")
    rolls = [roll(opened, f"roll Perrin rhetoric dice=3,3,4 against={gm}") for gm in against]
    assert [one["against"] for one in rolls] == [17, 16, 14, 13, 10, 9, 7, 6, 3]
    assert [one["rating"] for one in rolls] == [4, 3, 3, 2, 1, 2, 2, 3, 4]
    assert [one["result"] for one in rolls] == ["failure"] * 5 + ["success"] * 4


def test_the_untrained_roll_one_die_and_a_modifier_adds_to_the_sum(opened):
    rolled = roll(opened, "roll Perrin untrained +2 difficulty=1 dice=4 against=5")
    assert (rolled["total"], rolled["result"]) == (6, "success")


def test_the_only_choice_is_the_suggested_outcome(opened):
    run(opened, "roll Perrin rhetoric #duke dice=6,6,6 against=4,4,5", 'choose outcome "His ear"')
    run(opened, "roll Perrin rhetoric dice=1,1,1 against=1,1,1", "choose outcome rating=5")
    assert [(one.boon, one.rating, one.tags) for one in opened.campaign.outcomes] == [
        (True, 3, ("duke",)),
        (False, 5, ("rhetoric",)),
    ]
    assert "cannot follow choose" in refusal(opened, "choose injury")
    assert "not a result" in refusal(opened, "ruling Perrin mixed")
    assert "not a command in Lightspress" in refusal(opened, "damage Perrin 1")


def test_a_setback_gives_the_gm_more_dice_whatever_the_house_rule(opened):
    run(opened, 'outcome Perrin 4 "Laughed at" #rhetoric', "rule difficulty off")
    assert "opposing dice: This roll takes 4" in refusal(
        opened, "roll Perrin rhetoric against=1,1,1"
    )
    assert roll(opened, "roll Perrin rhetoric against=1,1,1,1")["difficulty"] == 4
    assert roll(opened, 'roll Perrin "sword play"')["difficulty"] == 3
