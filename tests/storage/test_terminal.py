"""The installed program in a real pseudo-terminal, which shows what Pilot hides."""

import os
import re
import shlex
import signal
import sys
import time
from pathlib import Path

import pytest
from textual.drivers.linux_driver import LinuxDriver

from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.backups import list_backups
from tests.referee import left, story
from tests.storage.on_disk import log_files

PROGRAM = Path(sys.executable).with_name("lighthouse-tui")

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture
def terminal(new_campaign):
    from tools.terminal import Terminal

    with new_campaign('add "Zoë 灯"', "add Bram") as opened:
        path = opened.path

    def start(*command, **env):
        started = Terminal([PROGRAM, *command, path], (80, 24), env)
        started.wait_for("Bram" if command else "Roll log")
        started.path = path
        return started

    return start


def test_keys_in_one_burst_all_land_where_they_were_meant(terminal):
    with terminal() as screen:
        screen.press(":roll Bram body dice=4,4\r", "Mixed result")
        screen.send("p\x1biBruised\r:note rush hour\rnt\x11")
        screen.child.expect(r"\x1b\[\?1049l")
        assert screen.child.wait() == 0
    opened = OpenCampaign.open(screen.path, "watch")
    assert [step.what.request.name.split()[0] for step in opened.steps()][:4] == [
        "next",
        "note",
        "choose",
        "roll",
    ]
    assert [one.text for one in opened.campaign.outcomes] == ["Bruised"]


def test_it_draws_in_ascii_where_the_locale_is_not_utf_8(terminal):
    with terminal(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0") as screen:
        screen.press("rb", "Zo? ?? rolls Body")
        assert screen.output.isascii()
        assert "\\u" not in screen.text


def test_no_color_sends_no_colour(terminal):
    with terminal(NO_COLOR="1") as screen:
        screen.press("rb", "rolls Body")
        assert not re.search(rb"\x1b\[[\d;]*[34]8;[25]", screen.output)


def test_a_closed_dialog_leaves_nothing_behind(terminal):
    with terminal() as screen:
        for opening, shown, closing, done in (
            ("A", "Add a character", "Al\r", "Al joins"),
            ("A", "Add a character", "Bo\r", "Bo joins"),
            ("P\t\t", "The cast…", "party\r", "File"),
            ("\x03?", "Basics", "q", "r Roll"),
        ):
            screen.press(opening, shown)
            screen.press(closing, done)
            assert shown not in screen.text
        assert "║" not in screen.text


def test_a_letter_typed_in_latin_1_is_kept_and_the_screen_lives(terminal):
    with terminal(PYTHONIOENCODING="latin-1") as screen:
        screen.press(b"Ncaf\xe9 noir\r", "caf? noir")
        screen.press("rb", "rolls Body")
    assert story(OpenCampaign.open(screen.path, "watch"))[-2] == "café noir"


@pytest.mark.parametrize("screen", [[], ["players"]])
def test_piped_text_is_refused_and_changes_nothing(new_campaign, screen):
    from tools.terminal import Terminal

    with new_campaign("add Mira") as opened:
        history = opened.path.with_suffix(".history")
    before = {one: one.read_bytes() for one in (opened.path, *history.rglob("*.*"))}
    line = f"echo undo | {shlex.join(map(str, [PROGRAM, *screen, opened.path]))}"
    with Terminal(["sh", "-c", line], (300, 24)) as shell:
        shell.wait_for("from a terminal")
        assert re.search(r"\brun\b", shell.text) and shell.child.wait() == 1
        assert b"\x1b" not in shell.output
    assert {one: one.read_bytes() for one in before} == before
    assert len(log_files(opened.path)) == 1


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("which", ["gm", "players"])
def test_a_signal_restores_the_terminal(terminal, name, which):
    import termios

    with terminal(*["players"] if which == "players" else []) as screen:
        cooked = termios.ICANON | termios.ECHO
        assert not termios.tcgetattr(screen.child.child_fd)[3] & cooked
        screen.child.kill(number := getattr(signal, name))
        screen.child.expect(r"\x1b\[\?1049l\x1b\[\?25h")
        assert termios.tcgetattr(screen.child.child_fd)[3] & cooked == cooked
        assert screen.child.wait() == 128 + number


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "the window closes"])
def test_a_signal_keeps_unsaved_play_and_releases_the_lock(terminal, ending):
    with terminal() as screen:
        whole = screen.path.read_bytes()
        screen.path.write_bytes(whole + b"= broken")
        screen.press(":damage Bram 3\r", "NOT SAVED")
        if ending.startswith("SIG"):
            screen.child.kill(getattr(signal, ending))
            screen.child.expect("is kept in")
        else:
            screen.child.ptyproc.fileobj.close()
        deadline = time.monotonic() + 30
        while screen.child.isalive() and time.monotonic() < deadline:
            time.sleep(0.02)
        assert screen.child.exitstatus in (128 + signal.SIGTERM, 128 + signal.SIGHUP)
    screen.path.write_bytes(whole)
    with OpenCampaign.open(screen.path, "script") as opened:
        [kept] = [one for one in list_backups(opened.path) if one.kind == "unsaved"]
        opened.run(f"restore {kept.name}")
        assert left(opened, "Bram", "hp") == 7


def test_nothing_is_drawn_on_a_terminal_that_has_closed(monkeypatch):
    """Textual's writer would die of it, and the program wait for ever on its full queue."""
    from lighthouse_tui.tui.driver import ForgivingDriver

    written, (window, device) = [], os.openpty()
    monkeypatch.setattr(LinuxDriver, "write", lambda driver, data: written.append(data))
    with os.fdopen(device) as keys:
        monkeypatch.setattr(sys, "stdin", keys)
        driver = object.__new__(ForgivingDriver)
        driver.write("seen")
        os.close(window)
        driver.write("unseen")
    assert written == ["seen"]
