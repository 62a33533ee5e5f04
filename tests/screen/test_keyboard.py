"""Real keyboards: bursts, other layouts, the kitty protocol, and text that is not Latin."""

import asyncio

import pytest
from textual._xterm_parser import XTermParser
from textual.geometry import Region

from lighthouse_tui.tui.dialogs.editor import Editor
from lighthouse_tui.tui.keyboard import keys_of
from tests.referee import cast, story
from tools.random_keys import press_at_random


@pytest.mark.parametrize("seed", range(4))
def test_random_keys_break_nothing(tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    asyncio.run(press_at_random(tmp_path, seed, 300))


@pytest.mark.parametrize("burst", ["<ctrl+p><enter><enter>", "<ctrl+p><pagedown><enter>"])
def test_a_burst_at_the_palette_leaves_the_screen_whole(play, burst):
    gm = play("add Mira").press(burst + "<escape><escape>")
    assert "Roll · Mira" in gm.press("r").chooser


@pytest.mark.parametrize(
    ("sequence", "keys"),
    [
        ("\x1b[57441;2u", []),  # Shift
        ("\x1b[57442;5u", []),  # Ctrl
        ("\x1b[57358u", []),  # Caps Lock
        ("\x1b[127;2u", ["backspace"]),
        ("\x1b[13;2u", ["enter"]),
        ("\x1b[32;2;32u", [" "]),
        ("\x1b[97;2;65u", ["A"]),
        ("\x1b[57;2;40u", ["("]),
        ("\x1b[57400;129;49u", ["1"]),  # on the keypad
        ("\x1b[9;2u", ["shift+tab"]),
        ("\x1b[1079;5u", ["ctrl+p"]),  # with a Russian layout
        ("\x1b[1;5D", ["ctrl+left"]),
    ],
)
def test_the_kitty_protocol(sequence, keys):
    assert [key for event in XTermParser().feed(sequence) for key in keys_of(event)] == keys


def test_shift_alone_leaves_help_open(play):
    assert "Help" in play().press("?<left_shift>").overlay


def test_a_macs_delete_key_deletes_but_never_runs_on_from_typing(play):
    gm = play("add Mira", "add Bram", "template Eel", "prepare Cave")
    assert cast(gm.press("<backspace>")) == ["Bram"]
    gm.press("Pca" + "<backspace>" * 3 + "<backspace><escape>")
    assert len(gm.campaign.scenes) == 1
    assert gm.press("P<backspace>").campaign.scenes == ()


def test_a_cyrillic_layout_works_the_keys_and_still_types_cyrillic(play):
    gm = play("add Mira").press("ки")
    assert "Mira rolls Body" in gm.log
    assert story(gm.press("Тдождь<enter>").opened)[-1] == "дождь"
    assert "Undid: дождь" in gm.press("г").dock


@pytest.mark.parametrize("one", ["e\u0301", "🇺🇦", "👩🏽‍🚀", "कि", "\u1112\u1161\u11ab", "灯"])
def test_the_editor_moves_and_deletes_by_graphemes(one):
    editor = Editor()
    editor.set(f"a{one}{one}b")
    for key in ("left", "left", "x", "right", "backspace", "left", "left"):
        editor.press(key)
    assert editor.text == f"a{one}xb" and editor.line(20)[1].text == one
    editor.press("delete")
    assert editor.text == "axb"


def test_the_terminals_cursor_is_where_typing_goes(play):
    gm = play(size=(80, 24)).press(":note 灯台<left>")
    assert gm.app.cursor_position == (gm.lines("dock")[0].index("灯") + 2, 21)


def test_a_pane_that_is_painted_before_it_knows_its_new_width_fills_it(play):
    pane = play("add Mira").app.screen.query_one("PartyPane")
    [row] = pane.render_lines(Region(0, 0, pane.size.width + 8, 1))
    assert row.cell_length == pane.size.width + 8


@pytest.mark.parametrize("lead", ["", "x"])
def test_a_wide_dialog_keeps_a_wide_letter_at_the_middle_of_the_screen(play, lead):
    gm = play(f"note {lead}{'灯' * 35}").press("/<tab>").wait_for("overlay", "灯")
    rows = [strip.text for strip in gm.app.screen._compositor.render_strips()]
    assert any(f"║ ▸ {lead}{'灯' * 35}" in row for row in rows)
