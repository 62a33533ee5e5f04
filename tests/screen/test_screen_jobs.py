"""Long work leaves the keys answering, and can be stopped with nothing half done."""

import threading

import pytest

from lighthouse_tui.open_campaign import OpenCampaign, corrections
from lighthouse_tui.storage import folder
from lighthouse_tui.storage.log import Log
from tests.referee import left, log


@pytest.fixture
def hold_up(monkeypatch):
    """A function waits at its next call from a job, until the test sets the gate that it gets."""
    gate = threading.Event()

    def hold(owner, name):
        real = getattr(owner, name)

        def waiting(*arguments):
            if threading.current_thread() is not threading.main_thread():
                gate.wait(10)
            return real(*arguments)

        monkeypatch.setattr(owner, name, waiting)
        return gate

    yield hold
    gate.set()


@pytest.fixture
def held_up(hold_up):
    return hold_up(Log, "stretches")


def let_finish(gate, threads_before):
    gate.set()
    for thread in set(threading.enumerate()) - threads_before:
        thread.join(10)


def test_keys_work_during_long_work_and_its_result_waits_to_be_asked_for(play, held_up):
    gm = play("add Mira", "note The bell cracks")
    gm.waits_for_jobs = False
    assert "Reading the session… Esc stops it" in gm.type("recap").dock
    assert "Mira rolls Body" in gm.press("rb").log
    held_up.set()
    assert not gm.wait_for("dock", "Done: ^G shows it").shows("overlay")
    assert "The bell cracks" in gm.press("<ctrl+g>").overlay


def test_keys_work_while_a_long_session_is_looked_back_on(play, hold_up):
    gm = play("add Mira", "note The bell cracks")
    gm.waits_for_jobs, gate = False, hold_up(Log, "steps")
    assert "Looking back…" in gm.type("next session").dock and "Session 2" in gm.header
    assert "Mira rolls Body" in gm.press("rb").log
    gate.set()
    assert "The bell cracks" in gm.wait_for("dock", "^G shows it").press("<ctrl+g>").overlay


def test_a_stopped_export_leaves_no_file(play, held_up, tmp_path):
    gm, before = play("add Mira", "roll Mira body"), set(threading.enumerate())
    gm.waits_for_jobs = False
    assert "Stopped" in gm.type(f'export "{tmp_path / "rolls.csv"}"').press("<escape>").dock
    let_finish(held_up, before)
    assert not (tmp_path / "rolls.csv").exists()
    assert (
        "Wrote 1 roll"
        in gm.type(f'export "{tmp_path / "rolls.csv"}"').wait_for("dock", "Wrote").dock
    )


def test_a_far_correction_lets_play_go_on_and_takes_that_in(play, hold_up, monkeypatch):
    monkeypatch.setattr(corrections, "NEAR_STEPS", 2)
    gm = play("add Mira", "add Bram", "damage Mira 4", "note a", "note b")
    gm.waits_for_jobs, gate = False, hold_up(corrections, "_again")
    assert "Working out the correction… Esc stops it" in gm.type("strike 3").dock
    assert "Bram loses 1" in gm.type("damage Bram 1").log
    gate.set()
    assert "Mira loses 4" in gm.wait_for("dock", "^G shows it").press("<ctrl+g>").overlay
    gm.waits_for_jobs = True
    assert "worked out afresh" in gm.press("<enter>").dock and left(gm, "Mira", "hp") == 6
    gm.press("<enter>")
    assert (left(gm, "Mira", "hp"), left(gm, "Bram", "hp")) == (10, 9)


def test_what_is_played_while_saveas_copies_goes_along(play, hold_up, tmp_path, monkeypatch):
    gm, copy = play("add Mira", "next session", "note Before"), tmp_path / "copy.toml"
    gm.waits_for_jobs, gate = False, hold_up(folder.ExitStack, "pop_all")  # just after the copy
    assert "Copying the history…" in gm.type(f'saveas "{copy}"').dock
    gm.type("note Meanwhile")
    written, replace = [], folder.files.replace
    monkeypatch.setattr(
        folder.files, "replace", lambda path, data: written.append(path) or replace(path, data)
    )
    gate.set()
    gm.wait_for("dock", "Saved as")
    assert [one.text for one in log(OpenCampaign.open(copy, "watch"))[-2:]] == [
        "Before",
        "Meanwhile",
    ]
    assert not any(one.name.startswith("session-0001") for one in written), "it was copied ahead"


@pytest.mark.parametrize(
    ("first", "keys"), [(":", 'saveas "{}/copy.toml"<enter>'), ("<ctrl+o>", "<ctrl+d><enter>")]
)
def test_a_stopped_copy_leaves_nothing(play, hold_up, tmp_path, first, keys):
    gm = play("add Mira", "next session").press(first)
    gm.waits_for_jobs, gate = False, hold_up(folder, "subfolder")
    threads, before = set(threading.enumerate()), set(tmp_path.iterdir())
    assert "Copying" in gm.press(keys.format(tmp_path)).wait_for("dock", "Esc stops it").dock
    assert "Stopped" in gm.press("<escape>").dock
    let_finish(gate, threads)
    assert set(tmp_path.iterdir()) == before
