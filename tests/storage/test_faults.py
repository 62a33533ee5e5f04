"""A failure, or a kill, at each write, rename and sync of a command in turn."""

import errno
import os
import shutil
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.open_campaign import OpenCampaign, campaign
from lighthouse_tui.storage import campaigns
from lighthouse_tui.storage.backups import list_backups
from lighthouse_tui.storage.log import Log
from lighthouse_tui.storage.saves import read_save
from tests.referee import cast, sheet, story
from tests.storage.on_disk import played

COMMANDS = ["damage Mira 3", "next session", "undo", "correct 2 add Myra", "redo"]


@contextmanager
def intercepted(action):
    """Call `action` before each operation that changes the disk, and half-way through a write."""
    real = {name: getattr(os, name) for name in ("write", "fsync", "replace", "mkdir")}

    def write(descriptor, data):
        real["write"](descriptor, data[: len(data) // 2])
        action()
        return len(data) // 2 + real["write"](descriptor, data[len(data) // 2 :])

    def guarded(operation):
        return lambda *arguments, **options: action() or operation(*arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        for name, operation in real.items():
            patch.setattr(os, name, guarded(write if name == "write" else operation))
        yield


def disk_full():
    raise OSError(errno.ENOSPC, "No space left on device")


def failing_at(place):
    places = count()
    return intercepted(lambda: disk_full() if next(places) == place else None)


def state(opened):
    return opened.campaign, story(opened)[::-1]


def on_disk(path):
    return state(OpenCampaign.open(path, "watch"))


@pytest.fixture
def fresh(tmp_path):
    """Makes copies of a campaign that is due a backup, and has been edited by hand."""
    path, numbers = tmp_path / "original" / "game.toml", count()
    OpenCampaign.create(path)
    with OpenCampaign.open(path, "script") as opened:
        for command in ("add Mira", "damage Mira 1", "add Bram", "undo"):
            opened.run(command)
    shutil.rmtree(path.with_suffix(".history") / "backups")
    path.write_bytes(path.read_bytes() + b"# mine\n")
    return lambda: shutil.copytree(path.parent, tmp_path / str(next(numbers))) / path.name


def rehearse(path, command):
    """The states before and after the command, and how many operations it takes."""
    operations = []
    with OpenCampaign.open(path, "script") as opened, intercepted(lambda: operations.append(1)):
        before = state(opened)
        opened.run(command)
        return before, state(opened), len(operations)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_script_either_saves_or_refuses_and_changes_nothing(fresh, command):
    before, after, operations = rehearse(fresh(), command)
    refusals = 0
    for place in range(operations):
        path = fresh()
        with OpenCampaign.open(path, "script") as opened:
            try:
                with failing_at(place):
                    opened.run(command)
            except Refusal as refusal:
                refusals += 1
                assert "no space left on device" in str(refusal)
                assert state(opened) == on_disk(path) == before
                opened.run(command)
            assert state(opened) == on_disk(path) == after
        assert any(b"# mine" in backup.path.read_bytes() for backup in list_backups(path))
    assert refusals >= 8


@pytest.mark.parametrize("command", COMMANDS[:4])
def test_a_screen_plays_on_and_saves_as_soon_as_it_can(fresh, command):
    before, after, operations = rehearse(fresh(), command)
    for place in range(operations):
        path = fresh()
        with OpenCampaign.open(path, "screen") as opened:
            with failing_at(place):
                opened.run(command)
            assert state(opened) == after
            assert on_disk(path) == (after if opened.save_state == "saved" else before)
            opened.poll()
            assert (opened.save_state, on_disk(path)) == ("saved", after)


@pytest.mark.parametrize("command", COMMANDS[:4])
def test_killed_at_any_point_the_sheet_log_and_undo_agree(fresh, tmp_path, command):
    before, after, operations = rehearse(fresh(), command)
    path, remains, is_copying = fresh(), [], False

    def copy_what_a_kill_would_leave():
        nonlocal is_copying
        if not is_copying:
            is_copying = True
            remains.append(shutil.copytree(path.parent, tmp_path / f"killed-{len(remains)}"))
            is_copying = False

    with OpenCampaign.open(path, "screen") as opened, intercepted(copy_what_a_kill_would_leave):
        opened.run(command)
    assert len(remains) >= operations
    found = []
    for folder in remains:
        with OpenCampaign.open(folder / path.name, "script") as opened:
            found.append(state(opened))
            opened.run("add Ada")
            assert on_disk(opened.path)[1] == ["Ada joins the party", *found[-1][1]]
            while list(opened.steps()):
                opened.run("undo")
            assert (opened.campaign.characters, opened.campaign.clock.session) == ((), 1)
    assert found == [before] * found.count(before) + [after] * found.count(after)
    assert (found[0], found[-1]) == (before, after)


def test_an_evening_on_a_full_disk_is_all_there_once_there_is_room(opened):
    states = []
    opened.subscribe(lambda: states.append(opened.save_state))
    with intercepted(disk_full):
        for command in ("add Mira", "next session", "add Bram", "undo", "note Lanterns"):
            opened.run(command)
        opened.poll()
        assert "no space left on device" in opened.trouble
        assert "Lanterns" in opened.run("search lanterns").text
    opened.poll()
    assert states == ["not saved"] * 5 + ["saved"]
    assert "saved again" in opened.take_notices()[-1]
    assert on_disk(opened.path) == state(opened)
    assert state(opened)[1] == ["Lanterns", "Session 2", "Mira joins the party"]


def test_a_folder_that_cannot_be_written_still_opens_and_can_be_saved_elsewhere(tmp_path):
    path = tmp_path / "game.toml"
    OpenCampaign.create(path)
    path.with_suffix(".history").touch()  # in the way of the folder, even for an administrator
    with OpenCampaign.open(path, "script") as script:
        assert "no backups" in script.run("backups").text
        with pytest.raises(Refusal, match=r"Cannot save game\.toml"):
            script.run("add Mira")
    with OpenCampaign.open(path, "screen") as opened:
        opened.run("add Mira")
        assert opened.save_state == "not saved"
        opened.host.save.save_as(str(tmp_path / "safe.toml"))
        assert opened.save_state == "saved"
        assert on_disk(tmp_path / "safe.toml") == (opened.campaign, ["Mira joins the party"])
    assert read_save(path).campaign.characters == ()


def test_a_new_campaign_that_cannot_be_written_leaves_nothing_behind(tmp_path):
    for place in range(4):
        with failing_at(place), suppress(Refusal):
            OpenCampaign.create(tmp_path / f"{place}.toml")
    assert all(read_save(path).campaign.title for path in tmp_path.glob("*.toml"))
    assert not (tmp_path / "2.toml").exists()


def test_a_bug_in_a_command_is_reported_and_changes_nothing(opened, monkeypatch):
    opened.run("add Mira")
    before = state(opened)
    monkeypatch.setattr(campaign, "execute", lambda *_: 1 / 0)
    with pytest.raises(Refusal, match="a report is in") as refusal:
        opened.run("rest Mira")
    report = Path(str(refusal.value).rpartition("a report is in ")[2].removesuffix("."))
    assert report.parent == opened.path.with_suffix(".history") / "reports"
    assert "rest Mira" in report.read_text() and "ZeroDivisionError" in report.read_text()
    assert state(opened) == on_disk(opened.path) == before


def test_a_bug_in_saving_changes_nothing(opened, monkeypatch):
    opened.run("add Mira")
    before = opened.campaign
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="a report is in"):
        patch.setattr(Log, "write", lambda *_: 1 / 0)
        opened.run("add Bram")
    assert opened.campaign == before


def test_play_that_waits_for_the_lock_outlives_an_edit_to_the_file(tmp_path):
    OpenCampaign.create(path := tmp_path / "game.toml", title="Mill")
    path.with_suffix(".history").touch()  # in the way of the folder, and so of the lock
    with OpenCampaign.open(path, "screen") as opened:
        opened.run("add Mira")
        path.write_bytes(path.read_bytes().replace(b"Mill", b"Marsh"))
        opened.poll()
        assert (opened.campaign.title, cast(opened)) == ("Marsh", ["Mira"])


def test_unsaved_play_outlives_a_save_that_comes_from_another_laptop(fresh):
    laptop = played(fresh(), "set Mira body=3")
    with OpenCampaign.open(fresh(), "screen") as opened:
        with intercepted(disk_full):
            opened.run("add Bram")
        opened.path.write_bytes(laptop.path.read_bytes())
        opened.poll()
        assert cast(opened) == ["Mira", "Bram"] and sheet(opened, "Mira").stats["body"] == 3


def test_a_lock_that_cannot_be_taken_is_not_done_without(tmp_path):
    OpenCampaign.create(path := tmp_path / "game.toml")
    (path.with_suffix(".history") / "lock").mkdir(parents=True)
    with pytest.raises(Refusal, match="Cannot save"):
        played(path, "add Mira")


def test_a_duplicate_is_never_made_without_all_of_its_history(fresh):
    path = fresh()
    (path.with_suffix(".history") / "log" / "unreadable.toml").mkdir()
    with pytest.raises(Refusal, match="Cannot copy"):
        campaigns.duplicate(path, "Twin")
    assert [*path.parent.glob("*.toml")] == [path]
