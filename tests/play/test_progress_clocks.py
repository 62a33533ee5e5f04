"""The GM's own clocks, which fill a segment at a time."""

from tests.referee import refusal, run


def filled(opened):
    return [clock.filled for clock in opened.campaign.progress]


def test_a_clock_fills_by_hand_and_announces_itself_when_full(opened):
    opened.run('clock "The flood" 3')
    assert opened.run("tick the").text == "The flood: 1 of 3"
    [entry] = opened.run("tick the 5").lines
    assert (entry.kind, entry.text) == ("alert", "The flood: the clock is full!")
    assert "full already" in refusal(opened, "tick the")
    opened.run("tick the -2")
    assert filled(opened) == [1]


def test_a_tick_can_be_the_cost_of_a_mixed_result(opened):
    run(opened, "add Ysolde", "clock Alarm 4", "ruling Ysolde mixed", "choose tick Alarm 2")
    assert (filled(opened), opened.campaign.choices) == ([2], ())


def test_a_clock_ticks_by_itself_each_turn_or_with_each_new_scene(opened):
    run(opened, "clock Fuse 2 every=turn", "clock Siege 9 every=scene", "clock Plot 4")
    run(opened, "next turn", "next scene")
    assert filled(opened) == [1, 1, 0]
    run(opened, "next session", "next adventure", "prepare Walls", "start Walls")
    run(opened, "next turn", "next turn")
    assert filled(opened) == [2, 4, 0]


def test_a_clock_is_edited_under_its_name_and_put_away(opened):
    run(opened, "clock Fuse 4 filled=3 every=turn", "clock Siege 6")
    assert "cannot have 3 filled" in refusal(opened, "clock fuse 2")
    assert "siege already" in refusal(opened, "clock Fuse 4 rename=siege")
    run(opened, "clock fuse 8 every=never rename=Wick", "next turn", "unclock Siege")
    assert [(one.name, one.filled, one.size) for one in opened.campaign.progress] == [
        ("Wick", 3, 8)
    ]


def test_a_new_session_opens_with_what_is_still_running(opened):
    run(opened, "note The gate fell", "clock Siege 6 secret", "outcome party 4 Hunted")
    assert opened.run("next session").text.splitlines()[-3:] == [
        "Still running", "  Party: Hunted (this adventure)", "  Siege: 0 of 6 (secret)",
    ]  # fmt: skip


def test_the_reminder_of_the_last_session_tells_its_story_and_not_each_tick(new_campaign):
    opened = new_campaign(
        "add Rat npc hp=1", "clock Tide 4", "tick Tide", "damage Rat 1", "tick Tide"
    )
    reminder = tuple(opened.run("next session").reminder())
    assert reminder == (
        "Previously",
        "  Rat fell.",
        "Still running",
        "  Tide: 2 of 4",
    )
