"""The GM's own clocks, which fill a segment at a time."""

from tests.referee import refusal, run


def filled(table):
    return [clock.filled for clock in table.campaign.progress]


def test_a_clock_fills_by_hand_and_announces_itself_when_full(table):
    table.run('clock "The flood" 3')
    assert table.run("tick the").text == "The flood: 1 of 3"
    [entry] = table.run("tick the 5").entries
    assert (entry.kind, entry.text) == ("alert", "The flood: the clock is full!")
    assert "full already" in refusal(table, "tick the")
    table.run("tick the -2")
    assert filled(table) == [1]


def test_a_tick_can_be_the_cost_of_a_mixed_result(table):
    run(table, "add Ysolde", "clock Alarm 4", "ruling Ysolde mixed", "choose tick Alarm 2")
    assert (filled(table), table.campaign.choices) == ([2], ())


def test_a_clock_ticks_by_itself_each_turn_or_with_each_new_scene(table):
    run(table, "clock Fuse 2 every=turn", "clock Siege 9 every=scene", "clock Plot 4")
    run(table, "next turn", "next scene")
    assert filled(table) == [1, 1, 0]
    run(table, "next session", "next adventure", "prepare Walls", "start Walls")
    run(table, "next turn", "next turn")
    assert filled(table) == [2, 4, 0]


def test_a_clock_is_edited_under_its_name_and_put_away(table):
    run(table, "clock Fuse 4 filled=3 every=turn", "clock Siege 6")
    assert "cannot have 3 filled" in refusal(table, "clock fuse 2")
    assert "siege already" in refusal(table, "clock Fuse 4 rename=siege")
    run(table, "clock fuse 8 every=never rename=Wick", "next turn", "unclock Siege")
    assert [(one.name, one.filled, one.size) for one in table.campaign.progress] == [("Wick", 3, 8)]


def test_a_new_session_opens_with_what_is_still_running(table):
    run(table, "note The gate fell", "clock Siege 6 secret", "outcome party 4 Hunted")
    assert table.run("next session").text.splitlines()[-3:] == [
        "Still running", "  Party: Hunted (4, this adventure)", "  Siege: 0 of 6 (secret)",
    ]  # fmt: skip


def test_the_reminder_of_the_last_session_tells_its_story_and_not_each_tick(new_table):
    table = new_table("add Rat npc hp=1", "clock Tide 4", "tick Tide", "damage Rat 1", "tick Tide")
    reminder = table.run("next session").aside
    assert reminder == ("Previously", "  Rat goes down", "Still running", "  Tide: 2 of 4")
