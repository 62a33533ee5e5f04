"""What commit 65cda3b wrote, and what its scripts were told."""

import json
import shutil
from random import Random

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.open_campaign.recovery import recover, restore
from lighthouse_tui.reports.sheet import sheet_data
from lighthouse_tui.storage.backups import list_backups
from lighthouse_tui.storage.saves import read_save
from tests.frozen import differences
from tests.referee import cast, left, log, refusal, run, seen_by_players, story
from tests.storage.test_faults import failing_at, intercepted
from tests.storage.test_format_1 import FORMAT_1


@pytest.fixture
def old(tmp_path):
    """Gives a fresh copy of a format-1 campaign."""

    def copy(name="secrets"):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        shutil.copytree(FORMAT_1 / f"{name}.history", folder / f"{name}.history")
        return shutil.copyfile(FORMAT_1 / f"{name}.toml", folder / f"{name}.toml")

    return copy


def files_of(folder, name):
    paths = [folder / f"{name}.toml", *(folder / f"{name}.history").rglob("*.toml")]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


@pytest.mark.parametrize("rules", ["lighthouse", "lumen", "lightspress"])
def test_a_script_gets_the_same_json_and_the_same_dice(rules, tmp_path):
    *steps, end = map(
        json.loads, (FORMAT_1 / f"script-{rules}.jsonl").read_text("utf-8").splitlines()
    )
    OpenCampaign.create(tmp_path / "c.toml", rules)
    with OpenCampaign.open(tmp_path / "c.toml", "script", Random(7)) as opened:
        for step in steps:
            reply = json.loads(json.dumps({"ok": True, **opened.run(step["command"]).data}))
            if step["command"] == "tables":  # one more is shipped now
                reply["tables"].remove({"name": "NPC quirks", "dice": "1d20"})
            assert differences(reply, step["reply"]) == [], step["command"]
        assert not differences(
            json.loads(json.dumps(sheet_data(opened.campaign, opened.rules))), end["show"]
        )


def test_reading_changes_nothing_and_the_first_write_keeps_a_copy(old):
    path = old("lighthouse")
    with OpenCampaign.open(path, "script") as opened:
        run(opened, "odds roll Ysolde body", "history", "recap")
        assert files_of(path.parent, "lighthouse") == files_of(FORMAT_1, "lighthouse")
        run(opened, "note One", "note Two")
    assert "format = 3" in path.read_text("utf-8")
    [copy] = path.with_suffix(".history").glob("format-1*")
    assert files_of(copy, "lighthouse") == files_of(FORMAT_1, "lighthouse")


def test_a_kill_or_a_failure_at_any_point_of_the_upgrade_loses_nothing(old, tmp_path):
    path, remains, is_copying = old(), [], False

    def copy_what_a_kill_would_leave():
        nonlocal is_copying
        if not is_copying:
            is_copying = True
            remains.append(shutil.copytree(path.parent, tmp_path / f"killed-{len(remains)}"))
            is_copying = False

    with OpenCampaign.open(path, "script") as opened:
        before = story(opened)
        with intercepted(copy_what_a_kill_would_leave):
            opened.run("note One")
    for place in range(0, len(remains), 3):
        remains.append(old().parent)
        with OpenCampaign.open(remains[-1] / path.name, "screen") as opened, failing_at(place):
            opened.run("note One")
    assert len(remains) > 30
    for folder in remains:
        with OpenCampaign.open(folder / path.name, "script") as opened:
            assert story(opened) in (before, [*before, "One"])
            opened.run("note Two")
        [copy] = (folder / "secrets.history").glob("format-1*")
        assert files_of(copy, "secrets") == files_of(FORMAT_1, "secrets")


def test_old_secrets_stay_secret_through_whatever_is_done_next(old):
    with OpenCampaign.open(old(), "script") as opened:
        assert "King loses 2 HP" in [one.headline for one in log(opened)]
        for command in ("note x", "remove Zzshade", "clear Ysolde Zzhex", "unclock Zzdoom"):
            assert "Zz" not in seen_by_players(opened) and "Dawn" in seen_by_players(opened)
            opened.run(command)
        assert "Zz" not in seen_by_players(opened)
        run(opened, "set King secret=yes", "remove King")
        assert not any(name in seen_by_players(opened) for name in ("King", "Beggar"))


def test_an_old_secret_can_be_revealed(old):
    with OpenCampaign.open(old(), "script") as opened:
        run(opened, "undo", "undo", "reveal Zznote", "reveal Zzshade")
        assert all(name in seen_by_players(opened) for name in ("Zznote", "Zzshade appears"))


def test_undo_and_redo_cross_the_upgrade(old):
    with OpenCampaign.open(old(), "script") as opened:
        run(opened, "add Cy items=Oar", "set Ysolde name=Isa", "outcome Isa 2 Wet", "strike 3")
        final, lines = opened.campaign, log(opened)
        run(opened, *["undo"] * 23)
        assert (cast(opened), log(opened)) == ([], [])
        run(opened, *["redo"] * 23)
        assert (opened.campaign, log(opened)) == (final, lines)


def test_a_step_from_before_the_upgrade_says_why_it_cannot_be_corrected(old):
    with OpenCampaign.open(old(), "script") as opened:
        opened.run("damage Ysolde 1")
        assert "from before the upgrade" in refusal(opened, "strike 2")
        opened.run("strike 1")
        assert left(opened, "Ysolde", "hp") == 7


def test_old_backups_are_restored_and_replayed(old):
    path = old()
    released = list_backups(path)
    with OpenCampaign.open(path, "script") as opened:
        opened.run("damage Ysolde 1")
    for backup in set(list_backups(path)) - set(released):  # such as today's daily one
        backup.path.unlink()
    path.write_bytes(b"")
    with pytest.raises(Refusal, match="is empty"):
        read_save(path)
    assert "replayed 2 later commands" in recover(path)
    assert read_save(path).campaign == opened.campaign
    other = old()
    restore(other, "1")
    assert left(OpenCampaign.open(other, "watch"), "Ysolde", "hp") == 10
    assert any(other.with_suffix(".history").glob(f"format-1.*/{other.name}"))


def test_the_screen_keeps_its_copy_of_the_old_files_before_the_first_key(old):
    path = old()
    released = files_of(path.parent, "secrets")
    with OpenCampaign.open(path, "screen") as opened:
        opened.warm_up()
    [copy] = path.with_suffix(".history").glob("format-1.*")
    assert files_of(copy, "secrets") == released


def test_a_step_is_read_with_the_format_that_it_was_stored_in(opened):
    run(opened, "add Mira", "note Old", "note Next", "note New")
    [file] = (opened.path.with_suffix(".history") / "log").iterdir()
    text = file.read_text("utf-8").replace("format = 3\n", "", 2)
    file.write_text(text.replace("format = 3\n", "format = 4\n", 1), "utf-8")
    steps = list(OpenCampaign.open(opened.path, "watch").steps())
    assert [(one.format, bool(one.patch)) for one in steps] == [
        (3, True),
        (4, False),
        (2, True),
        (2, True),
    ]
