"""The log's cursor, and correcting the past from it."""

import pytest

from tests.referee import cast, left, order, running, sheet

PARTY = ("add Mira body=1 ego=3 items=Rope,Oar", "add Bram", "add Ghoul npc count=2 hp=9")
FIVE_LATER = ("note Rain", "roll Bram ego dice=6,6", "choose skip", "next scene", "heal Bram 1")


def go_to(gm, words):
    gm.until("<tab>", lambda: "step 1" in gm.log)
    return gm.until("<up>", lambda: words in gm.log.partition("▸")[2][:60])


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
@pytest.mark.parametrize(
    ("wrong", "right"),
    [("damage Mira 4", "Bram"), ('attack Mira "Ghoul 1" melee damage=4 dice=20', "Ghoul 2")],
)
def test_budget_a_wrong_target_five_steps_back_takes_ten_keys(play, size, wrong, right):
    gm = play(*PARTY, wrong, *FIVE_LATER, size=size)
    go_to(gm, "Mira loses" if right == "Bram" else "Mira attacks").use("Correct")
    if right == "Bram":
        gm.until("<right>", lambda: f"Who {right}" in gm.form or f"attacks {right}" in gm.form)
    else:
        gm.use(right)
    gm.until("<enter>", lambda: left(gm, right, "hp") < 9)
    assert gm.keys_needed <= 10
    assert (left(gm, "Mira", "hp"), left(gm, "Ghoul 1", "hp")) == (10, 9)
    assert "(corrected)" in gm.log


def test_the_change_is_shown_first_and_escape_leaves_all_as_it_was(play):
    gm = play(*PARTY, "roll Mira body dice=4,4", "choose injury Lame", "note x")
    before = gm.campaign
    go_to(gm, "Mira rolls").use("Correct")
    assert "Roll · Mira" in gm.chooser and "correcting step 3" in gm.chooser
    gm.press("e")
    assert "It becomes" in gm.overlay and "4 4 +3 Ego = 11" in gm.overlay
    assert "These go with it" in gm.overlay and "Mira: Lame (rating 2" in gm.overlay
    assert gm.press("<escape>").campaign == before
    assert running(gm.press("<enter>e<enter>")) == []
    assert "▸Mira rolls Ego (corrected)" in gm.log


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        (
            "outcome Bram 3 Lame #legs turns=2 secret",
            "Bram Rating 3 Text Lame Tags legs Lasts 2 turns",
        ),
        ("damage Mira,Bram 1d4 ego", "Mira, Bram Amount 1d4 Which points ego"),
        (
            'roll Bram ego +2 #dark secret "hide"',
            "2d6 +2 · secret · hide It keeps its dice; = gives others",
        ),
        ("next scene Crypt", "scene Title Crypt"),
        ("add Cy hp=3 npc count=2", "Cy NPC [x] How many 2"),
        ("set Bram name=Bran ego=2", "Bran NPC [ ] Body 0 Awareness 0 Ego 2"),
        ("template Eel hp=3", "Eel Body 0 Awareness 0 Ego 0 Hit points 3"),
        ("order Bram Mira", "1 Bram 2 Mira"),
        ("clock Tide 6 every=turn", "Tide Segments 6"),
    ],
)
def test_a_steps_own_form_opens_filled_in_and_enter_alone_changes_nothing(play, command, shown):
    gm = play(*PARTY, command)
    before = gm.campaign
    assert shown in gm.press("<tab><enter>").form + gm.dock
    assert "Nothing changes" in gm.press("<enter>").overlay
    assert gm.press("<enter>").campaign == before


def test_the_wrong_roller_is_changed_in_the_rolls_own_dialog(play):
    gm = play(*PARTY, "roll Mira body dice=4,4").press("<tab><enter><tab><enter><enter>")
    assert "Bram rolls Body (corrected) MIXED 4 4 = 8" in gm.log


def test_the_menu_strikes_regrades_chooses_again_and_copies(play):
    gm = play(*PARTY, "roll Mira body dice=4,4", "choose injury Lame", "damage Bram 2")
    assert "result" not in gm.press("<tab>.").chooser
    assert "It has no result" in gm.press("g").dock
    gm.use("Copy")
    assert gm.app.clipboard == "Bram loses 2 HP: now 8/10"
    gm.press(".").use("Strike it out").press("<enter>")
    assert left(gm, "Bram", "hp") == 10 and "✗ Bram loses 2 HP" in gm.log
    gm.press(".").use("Choose again").use("Item wears").press("<right><enter><enter>")
    assert (running(gm), sheet(gm, "Mira").items[1].state) == ([], "degraded")
    gm.press("<up>.").use("Change its result").use("Success").press("<enter>")
    assert sheet(gm, "Mira").items[1].state == "sound" and "SUCCESS" in gm.log


def test_any_other_command_can_be_typed_in_a_steps_place_with_completion(play):
    gm = play(*PARTY, "damage Bram 2", "remove Bram").press("<tab><up>.t")
    assert "correct 2 rest Bram" in gm.press("res<tab><tab> <backspace><ctrl+w>rest B<tab>").dock
    assert "Bram rests" in gm.press("<enter>").overlay


def test_a_correction_typed_at_the_prompt_is_shown_first_too(play):
    gm = play(*PARTY, "order Mira Bram").type("strike 3")
    assert "Bram is gone" in gm.overlay and "Bram" in cast(gm)
    assert order(gm.press("<enter>")) == ["Mira"]


def test_a_step_that_cannot_be_corrected_says_why(play):
    gm = play("add Mira", "next session", "restore 1").press("<tab><enter>")
    assert "Restoring a backup" in gm.dock


def test_the_palette_leads_from_fix_to_the_log(play):
    gm = play(*PARTY).press("<ctrl+p>wrong<enter>")
    assert "Pick the step" in gm.dock and "step 1" in gm.log


def test_a_step_taller_than_the_pane_can_be_read_through(play):
    rats = ",".join(f'"Rat {number}"' for number in range(1, 31))
    gm = play("add Rat npc count=30", "note First", f"damage {rats} 1", size=(80, 24))
    gm.press("<tab>")
    seen = set()
    while "▸First" not in gm.log and len(seen) < 99:
        seen |= {line for line in gm.lines("log") if "Rat" in line}
        gm.press("<up>")
    assert all(any(f"Rat {number} " in line for line in seen) for number in range(1, 31))
    gm.until("<down>", lambda: "Rat 30" in gm.log, most=40)


def test_a_click_picks_a_step(play):
    gm = play(*PARTY).click("log", "Bram joins")
    assert "step 2" in gm.log


def test_the_wheel_scrolls_the_log_even_under_a_dialog(play):
    gm = play("note First", *["note Waves"] * 30, "add Mira").press("d")
    assert "First" not in gm.log
    assert "First" in gm.wheel("log", -9).log and "newer" in gm.log
    assert "First" not in gm.wheel("log", 9).log and "Amount" in gm.chooser


def test_the_wheel_moves_the_selection(play):
    assert "▸ Bram" in play(*PARTY).wheel("party", 1).party


def test_letting_undone_steps_go_is_said(play):
    assert "2 undone steps are let go" in play(*PARTY).press("uurb").dock


@pytest.mark.parametrize(
    ("keys", "noted"),
    [
        ("ac<left>b", "abc"),
        ("ac<left><left><right>b", "abc"),
        ("bc<home>a<end>d", "abcd"),
        ("bc<ctrl+a>a<ctrl+e>d", "abcd"),
        ("one three<ctrl+left>two ", "one two three"),
        ("one three<home><ctrl+right> two", "one two three"),
        ("axb<left><left><delete>", "ab"),
        ("one two<ctrl+left><ctrl+k>2", "one 2"),
    ],
)
def test_the_editors_cursor_keys(play, keys, noted):
    assert play().press(f"N{keys}<enter>").lines("log")[1].strip("│ ") == noted


def test_correcting_a_result_that_was_passed_over_offers_its_choices(play):
    gm = play("add Mira", "ruling Mira mixed", "choose skip").press("<tab><enter>")
    assert "Mira suffers" in gm.press("i<enter><enter>").log
