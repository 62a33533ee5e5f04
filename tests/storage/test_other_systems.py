"""What Windows, macOS and network drives are documented to do, injected here."""

import errno
import os
import sys

import pytest

from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage import files
from lighthouse_tui.storage.saves import read_save

fcntl = pytest.importorskip("fcntl")


def failing(code):
    def fail(*arguments):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize(("refusals", "state"), [(3, "saved"), (99, "not saved")])
def test_windows_refuses_a_rename_while_the_file_is_being_read(
    opened, monkeypatch, refusals, state
):
    opened.run("add Mira")
    answers = [os.replace, *[failing(errno.EACCES)] * refusals]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(files.time, "sleep", lambda seconds: None)
        patch.setattr(os, "replace", lambda *paths: answers.pop()(*paths))
        opened.run("damage Mira 2")
    assert opened.save_state == state
    opened.poll()
    assert read_save(opened.path).campaign == opened.campaign


@pytest.mark.parametrize("is_supported", [True, False])
def test_macos_is_asked_to_flush_the_drive(tmp_path, monkeypatch, is_supported):
    calls = []
    full = (lambda descriptor, code: calls.append(code)) if is_supported else failing(errno.ENOTSUP)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        patch.setattr(fcntl, "fcntl", full)
        patch.setattr(os, "fsync", lambda descriptor: calls.append("fsync"))
        files.replace(tmp_path / "a", b"data")
    assert calls == [51 if is_supported else "fsync"] * 2  # the file, and its folder


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP])
def test_a_drive_without_locks_saves_and_says_so(opened, monkeypatch, code):
    opened.close()
    monkeypatch.setattr(fcntl, "flock", failing(code))
    with OpenCampaign.open(opened.path, "script") as again:
        again.run("add Mira")
        assert "no locks" in again.take_notices()[0]
    assert read_save(opened.path).campaign.characters[0].name == "Mira"


@pytest.mark.parametrize("write", [files.create, files.replace, files.append])
def test_a_new_file_is_synced_and_then_its_folder(tmp_path, monkeypatch, write):
    synced = []
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    write(new := files.make_folder(tmp_path / "folder") / "new", b"text")
    assert synced == [one.stat().st_ino for one in (tmp_path, new, new.parent)]
