"""Days, which end the scene and are counted apart from sessions."""

import pytest

from lighthouse_tui.errors import Refusal

JOURNEY = (
    "add Mira",
    "outcome Mira 3 Fever days=3",
    "outcome Mira 2 Soaked",
    "outcome Mira 3 Limping",
    "clock Moon 28 every=day",
    "clock Tide 6 every=scene",
)


def running(opened):
    return {one.text: one.count for one in opened.campaign.outcomes}


def test_days_end_the_scene_and_count_only_for_what_is_timed_in_days(new_campaign):
    opened = new_campaign(*JOURNEY, "next day days=2")
    assert (opened.campaign.day, running(opened)) == (3, {"Fever": 1, "Limping": 1})
    assert [one.filled for one in opened.campaign.progress] == [2, 1]
    opened.run("next adventure")
    assert (opened.campaign.day, running(opened)) == (3, {"Fever": 1})
    assert "Ended for Mira: Fever" in opened.run("next day days=9").text
    opened.run("undo")
    assert (opened.campaign.day, running(opened)) == (3, {"Fever": 1})


def test_a_day_brings_back_a_daily_ability_and_a_session_does_not(new_campaign):
    ward = ("define Ward ability uses=1 per=day", "learn Mira Ward", "use Mira Ward")
    opened = new_campaign("add Mira", *ward, "next session", rules="pbta")
    with pytest.raises(Refusal):
        opened.run("use Mira Ward")
    opened.run("next day")
    assert "Ward" in opened.run("use Mira Ward").text


def test_the_day_can_be_set_and_only_days_are_counted_out(new_campaign):
    opened = new_campaign(*JOURNEY, "campaign day=40")
    assert (opened.campaign.day, running(opened)["Fever"]) == (40, 3)
    with pytest.raises(Refusal, match="next day"):
        opened.run("next scene days=2")
