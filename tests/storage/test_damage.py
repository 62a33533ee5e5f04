"""Saves and logs that are cut off, torn or gone, and the backups that bring them back."""

import shutil
from itertools import islice

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.open_campaign.recovery import recover, restore
from lighthouse_tui.storage import backups
from lighthouse_tui.storage.backups import KEPT_OF_A_KIND, list_backups
from lighthouse_tui.storage.log import Log
from lighthouse_tui.storage.saves import Damaged, parse_save, read_save
from tests.referee import left, refusal, story
from tests.storage.on_disk import log_files


def played(opened, *commands):
    for command in commands:
        opened.run(command)
    opened.close()
    return opened.path


def log_file(path):
    return log_files(path)[0]


def commands_in(path):
    return story(OpenCampaign.open(path, "watch"))


def test_no_cut_is_taken_for_a_smaller_campaign(opened):
    path = played(opened, "add Zoë items=Rope", 'outcome Zoë 2 "Lost [end] of rope ⚓"')
    data, whole = path.read_bytes(), read_save(path)
    complete = data.rindex(b"\n[end]") + len(b"\n[end]")
    for length in range(len(data)):
        try:
            assert parse_save(data[:length], path) == whole and length >= complete
        except Damaged as damage:
            assert list_backups(path)[0].name in str(damage)


@pytest.mark.parametrize("remains", [b"", b"\0" * 900, b"format = 1\n" + b"\0" * 900, None])
def test_a_damaged_save_is_rebuilt_from_a_backup_and_the_log(opened, remains):
    path = played(
        opened, "add Mira", "next session", "add Bram", "add Ada", "undo", "damage Mira 2"
    )
    log = commands_in(path)
    path.unlink() if remains is None else path.write_bytes(remains)
    with pytest.raises(Damaged, match="lighthouse-tui restore"):
        OpenCampaign.open(path, "screen")
    assert "replayed 2 later commands" in recover(path)
    assert (read_save(path).campaign, commands_in(path)) == (opened.campaign, log)
    kept = [one.read_bytes() for one in path.parent.rglob("*-damaged.toml")]
    assert kept == ([] if remains is None else [remains])


@pytest.mark.parametrize("undos", [2, 3])
def test_recovery_follows_play_that_was_undone_past_the_backup(opened, undos):
    path = played(opened, "add Mira", "add Bram", "next session", *["undo"] * undos, "add Ada")
    path.write_bytes(b"")
    recover(path)
    assert read_save(path).campaign == opened.campaign


@pytest.mark.parametrize("ending", ["undo", "undo undo redo", "undo undo", "undo undo undo"])
def test_recovery_does_not_bring_back_what_was_undone(opened, ending):
    path = played(opened, "add Mira", "next session", "remove Mira", *ending.split())
    log = commands_in(path)
    path.write_bytes(b"")
    recover(path)
    assert (read_save(path).campaign, commands_in(path)) == (opened.campaign, log)


def test_recovery_keeps_an_edit_and_the_play_after_it(opened):
    opened.run("add Mira body=1")
    opened.path.write_bytes(opened.path.read_bytes().replace(b"body = 1", b"body = 3"))
    path = played(opened, "damage Mira 1", "damage Mira 2")
    path.write_bytes(b"")
    recover(path)
    assert read_save(path).campaign == opened.campaign
    assert opened.campaign.characters[0].stats["body"] == 3


def test_recovery_passes_over_a_damaged_backup(opened):
    path = played(opened, "add Mira", "next session", "add Bram")
    for damaged in (path, list_backups(path)[0].path):
        damaged.write_bytes(b"")
    assert "replayed 3 later commands" in recover(path)
    assert read_save(path).campaign == opened.campaign


def test_recovery_leaves_a_sound_save_alone(opened):
    path = played(opened, "add Mira", "add Bram", "undo")
    before = path.read_bytes()
    assert "is sound" in recover(path)
    assert path.read_bytes() == before


def test_restoring_over_a_sound_save_keeps_a_copy_and_can_be_undone(opened):
    opened.run("add Mira")
    with pytest.raises(Refusal, match="another window"):
        restore(opened.path, "1")
    path = played(opened, "next session", "add Bram")
    restore(path, "1")
    assert [one.name for one in read_save(path).campaign.characters] == ["Mira"]
    assert read_save(list_backups(path)[0].path).campaign == opened.campaign
    with OpenCampaign.open(path, "script") as again:
        again.run("undo")
        assert again.campaign == opened.campaign


def test_backups_are_listed_and_restored_at_the_prompt(opened):
    for command in ("add Mira", "next session", "add Bram"):
        opened.run(command)
    assert "session 2 as it began" in opened.run("backups").text.splitlines()[0]
    opened.run("restore 1")
    assert [one.name for one in opened.campaign.characters] == ["Mira"]
    with pytest.raises(Refusal, match="from 1 to 2"):
        opened.run("restore 3")


def test_backups_are_bounded_and_cover_each_recent_session(opened):
    path = played(opened, *["next session"] * 14, *["undo", "redo"] * 12)
    starts = [one for one in list_backups(path) if one.kind == "start"]
    assert [read_save(one.path).campaign.clock.session for one in starts] == [*range(15, 5, -1)]
    assert len(list_backups(path)) <= 2 * KEPT_OF_A_KIND


def test_each_day_of_play_begins_with_a_backup(opened, monkeypatch):
    opened.run("add Mira")
    monkeypatch.setattr(backups, "today", lambda: "1999-01-01")
    path = played(opened, "add Bram", "add Ada")
    sizes = [len(read_save(one.path).campaign.characters) for one in list_backups(path)]
    assert sizes == [1, 0]


def test_a_torn_log_costs_at_most_the_torn_entries(opened):
    path = played(opened, "add Mira", "dice 2d6 dice=6,6 secret")
    last, *earlier = opened.steps()
    data = log_file(path).read_bytes()
    for length in range(data.rindex(b"\n[[step]]"), len(data)):
        # What comes next in the file must not make a torn value look whole.
        log_file(path).write_bytes(data[:length] + b"\n[[step]]\nid = 1")
        steps = list(Log(path).steps(last.position))
        assert steps[-1:] == earlier
        whole = length >= len(data) - 1
        assert [one for step in steps[:-1] for one in step.what.events] == [
            *last.what.events
        ] * whole


def test_play_goes_on_after_a_torn_entry_and_its_step_can_still_be_undone(opened):
    path = played(opened, "add Mira", "damage Mira 3")
    log_file(path).write_bytes(log_file(path).read_bytes()[:-20])
    with OpenCampaign.open(path, "script") as again:
        again.run("add Bram")
    assert commands_in(path) == [
        "Mira joins the party",
        "a step that left no line",
        "Bram joins the party",
    ]
    with OpenCampaign.open(path, "script") as again:
        played(again, "undo", "undo")
    assert read_save(path).campaign.characters[0].pools["hp"].now == 10


def test_a_log_given_windows_line_ends_still_reads(opened):
    path = played(opened, "add Mira", "roll Mira body")
    log_file(path).write_bytes(log_file(path).read_bytes().replace(b"\n", b"\r\n"))
    assert commands_in(path) == story(opened)


def test_a_save_without_its_folder_opens_and_says_so(opened):
    path = played(opened, "add Mira")
    shutil.rmtree(path.with_suffix(".history"))
    with OpenCampaign.open(path, "screen") as alone:
        assert "history is missing" in alone.take_notices()[0]
        assert alone.campaign == opened.campaign
        with pytest.raises(Refusal, match="The step to undo is not in"):
            alone.run("undo")
        alone.run("add Bram")
    assert commands_in(path) == ["Bram joins the party"]


def test_a_newer_format_is_refused_and_never_replaced(opened):
    path = played(opened, "add Mira")
    path.write_text("format = 4\nsomething_new = true\n")
    for attempt in (read_save, recover, lambda path: restore(path, "1")):
        with pytest.raises(Refusal, match="Upgrade"):
            attempt(path)
    assert "something_new" in path.read_text()


def test_another_programs_file_is_not_called_damaged(tmp_path):
    (tmp_path / "other.toml").write_text("[project]\nname = 'x'\n")
    with pytest.raises(Refusal, match="is not a campaign"):
        OpenCampaign.open(tmp_path / "other.toml", "screen")
    assert not (tmp_path / "other.history").exists()


def test_plain_dice_take_their_total_in_place_of_their_faces(new_campaign):
    opened = new_campaign("add Ada hp=20", "damage Ada 2d6+1 dice=7")
    assert left(opened, "Ada", "hp") == 12
    assert "cannot come to 13" in refusal(opened, "dice 2d6 dice=13")
    assert "takes 2 dice" in refusal(opened, "dice 2d6kh1 dice=5")


@pytest.mark.parametrize("loop", ["to itself", "to a later step", "through another session"])
def test_a_log_whose_steps_lead_in_a_circle_still_ends(opened, loop):
    path = played(opened, "add Mira", "note One", "note Two", "next session", "note Three")
    three, _, two, one, first = opened.steps()
    target = {"to itself": one, "to a later step": two, "through another session": three}[loop]
    link, circle = (b"previous = [%d, %d]" % step.position for step in (first, target))
    log_file(path).write_bytes(log_file(path).read_bytes().replace(link, circle))
    steps = list(islice(Log(path).steps(three.position), 20))
    assert [step.what.status for step in steps] == [*["played"] * 3, "gap", "played"]
    log = Log(path)
    stretches = list(islice(log.stretches(three.position), 20))
    assert sum(len(one.texts) for one in stretches) == 4 and log.has_met_gap


def test_recovery_leaves_a_damaged_save_to_the_screen_that_has_it_open(opened):
    opened.run("add Mira")
    opened.path.write_bytes(b"")
    with pytest.raises(Refusal, match="another window"):
        recover(opened.path)
    assert opened.path.read_bytes() == b""
