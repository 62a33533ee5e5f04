"""A failure, or a kill, at each write, rename and sync of a command in turn."""

import errno
import os
import shutil
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest

from lighthouse_tui import commands
from lighthouse_tui.errors import Refusal
from lighthouse_tui.storage.backups import list_backups
from lighthouse_tui.storage.saves import read_save
from lighthouse_tui.table import Table

COMMANDS = ["damage Mira 3", "next session", "undo", "redo"]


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


def state(table):
    return table.campaign, [step.command for step in table.steps()]


def on_disk(path):
    return state(Table.open(path, "watch"))


@pytest.fixture
def fresh(tmp_path):
    """Makes copies of a campaign that is due a backup, and has been edited by hand."""
    path, numbers = tmp_path / "original" / "game.toml", count()
    Table.create(path)
    with Table.open(path, "script") as table:
        for command in ("add Mira", "damage Mira 1", "add Bram", "undo"):
            table.run(command)
    shutil.rmtree(path.with_suffix(".history") / "backups")
    path.write_bytes(path.read_bytes() + b"# mine\n")
    return lambda: shutil.copytree(path.parent, tmp_path / str(next(numbers))) / path.name


def rehearse(path, command):
    """The states before and after the command, and how many operations it takes."""
    operations = []
    with Table.open(path, "script") as table, intercepted(lambda: operations.append(1)):
        before = state(table)
        table.run(command)
        return before, state(table), len(operations)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_script_either_saves_or_refuses_and_changes_nothing(fresh, command):
    before, after, operations = rehearse(fresh(), command)
    refusals = 0
    for place in range(operations):
        path = fresh()
        with Table.open(path, "script") as table:
            try:
                with failing_at(place):
                    table.run(command)
            except Refusal as refusal:
                refusals += 1
                assert "no space left on device" in str(refusal)
                assert state(table) == on_disk(path) == before
                table.run(command)
            assert state(table) == on_disk(path) == after
        assert any(b"# mine" in backup.path.read_bytes() for backup in list_backups(path))
    assert refusals >= 8


@pytest.mark.parametrize("command", COMMANDS[:3])
def test_a_screen_plays_on_and_saves_as_soon_as_it_can(fresh, command):
    before, after, operations = rehearse(fresh(), command)
    for place in range(operations):
        path = fresh()
        with Table.open(path, "screen") as table:
            with failing_at(place):
                table.run(command)
            assert state(table) == after
            assert on_disk(path) == (after if table.save_state == "saved" else before)
            table.poll()
            assert (table.save_state, on_disk(path)) == ("saved", after)


@pytest.mark.parametrize("command", COMMANDS[:3])
def test_killed_at_any_point_the_sheet_log_and_undo_agree(fresh, tmp_path, command):
    before, after, operations = rehearse(fresh(), command)
    path, remains, is_copying = fresh(), [], False

    def copy_what_a_kill_would_leave():
        nonlocal is_copying
        if not is_copying:
            is_copying = True
            remains.append(shutil.copytree(path.parent, tmp_path / f"killed-{len(remains)}"))
            is_copying = False

    with Table.open(path, "screen") as table, intercepted(copy_what_a_kill_would_leave):
        table.run(command)
    assert len(remains) >= operations
    found = []
    for folder in remains:
        with Table.open(folder / path.name, "script") as table:
            found.append(state(table))
            table.run("add Ada")
            assert on_disk(table.path)[1] == ["add Ada", *found[-1][1]]
            for _ in list(table.steps()):
                table.run("undo")
            assert (table.campaign.characters, table.campaign.clock.session) == ((), 1)
    assert found == [before] * found.count(before) + [after] * found.count(after)
    assert (found[0], found[-1]) == (before, after)


def test_an_evening_on_a_full_disk_is_all_there_once_there_is_room(table):
    states = []
    table.subscribe(lambda: states.append(table.save_state))
    with intercepted(disk_full):
        for command in ("add Mira", "next session", "add Bram", "undo", "note Lanterns"):
            table.run(command)
        table.poll()
        assert "no space left on device" in table.trouble
        assert [step.command for _, steps in table.search("lanterns") for step in steps] == [
            "note Lanterns"
        ]
    table.poll()
    assert states == ["not saved"] * 5 + ["saved"]
    assert "saved again" in table.take_notices()[-1]
    assert on_disk(table.path) == state(table)
    assert state(table)[1] == ["note Lanterns", "next session", "add Mira"]


def test_a_folder_that_cannot_be_written_still_opens_and_can_be_saved_elsewhere(tmp_path):
    path = tmp_path / "game.toml"
    Table.create(path)
    path.with_suffix(".history").touch()  # in the way of the folder, even for an administrator
    with Table.open(path, "script") as script:
        assert "no backups" in script.run("backups").text
        with pytest.raises(Refusal, match=r"Cannot save game\.toml"):
            script.run("add Mira")
    with Table.open(path, "screen") as table:
        table.run("add Mira")
        assert table.save_state == "not saved"
        table.host.save_as(str(tmp_path / "safe.toml"))
        assert table.save_state == "saved"
        assert on_disk(tmp_path / "safe.toml") == (table.campaign, ["add Mira"])
    assert read_save(path).campaign.characters == ()


def test_a_new_campaign_that_cannot_be_written_leaves_nothing_behind(tmp_path):
    for place in range(4):
        with failing_at(place), suppress(Refusal):
            Table.create(tmp_path / f"{place}.toml")
    assert all(read_save(path).campaign.title for path in tmp_path.glob("*.toml"))
    assert not (tmp_path / "2.toml").exists()


def test_a_bug_in_a_command_is_reported_and_changes_nothing(table, monkeypatch):
    table.run("add Mira")
    before = state(table)
    monkeypatch.setattr(commands, "execute", lambda *_: 1 / 0)
    with pytest.raises(Refusal, match="a report is in") as refusal:
        table.run("rest Mira")
    report = Path(str(refusal.value).rpartition("a report is in ")[2].removesuffix("."))
    assert report.parent == table.path.with_suffix(".history") / "reports"
    assert "rest Mira" in report.read_text() and "ZeroDivisionError" in report.read_text()
    assert state(table) == on_disk(table.path) == before
