"""Two copies of a campaign that each play, and then meet: through real git, or by being copied."""

import os
import re
import shutil
import subprocess
import time
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.open_campaign.recovery import recover
from lighthouse_tui.storage import log as log_module
from lighthouse_tui.storage.backups import KEPT_OF_A_KIND, list_backups
from lighthouse_tui.storage.log_text import split_steps
from lighthouse_tui.storage.older import git_marks
from lighthouse_tui.storage.saves import read_save
from tests.frozen import FROZEN
from tests.referee import cast, left, run, story
from tests.storage.on_disk import copy_over, log_files, played, watched

CLONES = FROZEN / "format-2" / "clones"
# The same as was played in those.
EARLIER = ("damage Mira 1", "next scene", "note Rain", "note Thunder")
LATER = ("damage Bram 2", "next scene", "note Fog")

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def git(save, *arguments, check=True):
    settings = ["user.name=GM", "user.email=gm@example.com", "pull.rebase=false"]
    command = ["git", *(word for one in settings for word in ("-c", one)), *arguments]
    alone = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    env = {name: one for name, one in os.environ.items() if not name.startswith("GIT_")} | alone
    done = subprocess.run(command, cwd=save.parent, env=env, capture_output=True, check=check)
    return done.stdout.decode()


def commit(save):
    git(save, "add", "-A")
    git(save, "commit", "--allow-empty", "-m", "Play")


def clone(save):
    git(save, "init", "-b", "main")
    commit(save)
    git(save, "clone", ".", "../clone")
    return save.parents[1] / "clone" / save.name


def pull(save, other, keep, *settings):
    """Gives the files that were in conflict."""
    commit(save)
    commit(other)
    git(save, *settings, "pull", str(other.parent), "main", check=False)
    conflicts = git(save, "diff", "--name-only", "--diff-filter=U").split()
    if save.name in conflicts:
        git(save, "checkout", f"--{keep}", save.name)
    commit(save)
    return conflicts


@pytest.fixture
def first(tmp_path):
    OpenCampaign.create(save := tmp_path / "first" / "game.toml")
    return played(save, "add Mira", "add Bram").path


@pytest.fixture
def second(first, tmp_path):
    return copy_over(first, tmp_path / "second" / first.name)


def state(save):
    opened = watched(save)
    return opened.campaign, story(opened)


def assert_undoes_to_the_start(save):
    with OpenCampaign.open(
        copy_over(save, save.parent.with_name("undone") / save.name), "script"
    ) as one:
        for _ in story(one):
            one.run("undo")
        assert (cast(one), story(one)) == ([], [])
    shutil.rmtree(one.path.parent)


def assert_both_ways_are_there(save, kept, other):
    """The one is whole, `restore` takes the other, and there the matter ends."""
    assert state(save) == kept
    assert "two ways" in watched(save).disagreement
    assert "Some steps" not in str(watched(save).run("history")) + str(watched(save).take_notices())
    assert_undoes_to_the_start(save)
    said = recover(save)
    assert (state(save), watched(save).take_notices()) == (other, [])
    assert_undoes_to_the_start(save)
    [backup] = [one for one in list_backups(save) if one.name in said]
    assert read_save(backup.path).campaign == kept[0]
    assert "left as it is" in recover(save)
    played(save, "note On", "undo", "undo", "redo")
    assert (state(save), watched(save).take_notices()) == (other, [])


@needs_git
@pytest.mark.parametrize("keep", ["ours", "theirs"])
@pytest.mark.parametrize("more", [(), ("next session", "damage Mira 1", "undo", "note Late")])
def test_two_clones_conflict_only_in_the_save(first, keep, more):
    other = clone(first)
    played(first, *EARLIER, *more)
    played(other, *LATER)
    ours, theirs = state(other), state(first)
    assert pull(other, first, keep) == ["game.toml"]
    assert_both_ways_are_there(other, *((ours, theirs) if keep == "ours" else (theirs, ours)))
    assert pull(first, other, "theirs") == []
    assert (state(first), watched(first).take_notices()) == (state(other), [])


@needs_git
def test_backups_that_both_clones_make_and_prune_do_not_conflict(first):
    played(first, *["next session"] * (KEPT_OF_A_KIND + 1))
    other = clone(first)
    played(first, "damage Mira 1", "next session")
    played(other, "damage Bram 1", "next session")
    assert pull(other, first, "ours") == ["game.toml"]
    assert len([one for one in list_backups(other) if one.session == KEPT_OF_A_KIND + 3]) == 2


@needs_git
def test_two_branches_of_one_clone_conflict_only_in_the_save(first):
    clone(first)
    for branch, commands in (("side", EARLIER), ("trunk", LATER)):
        git(first, "checkout", "-b", branch, "main")
        played(first, *commands, "next session")
        commit(first)
    git(first, "merge", "side", check=False)
    assert git(first, "diff", "--name-only", "--diff-filter=U").split() == ["game.toml"]


@pytest.fixture
def released(tmp_path):
    """Two clones that the release of format 2 has played in, not yet merged."""
    earlier = copy_over(CLONES / "base" / "game.toml", tmp_path / "first" / "game.toml")
    later = clone(earlier)
    copy_over(CLONES / "earlier" / "game.toml", earlier)
    return earlier, copy_over(CLONES / "later" / "game.toml", later)


@needs_git
@pytest.mark.parametrize("keep", ["ours", "theirs"])
@pytest.mark.parametrize("style", ["merge", "diff3", "zdiff3", "crlf"])
def test_a_released_log_with_conflict_marks_is_read_whole(released, keep, style):
    earlier, later = released
    ours, theirs = state(later), state(earlier)
    setting = f"merge.conflictStyle={style.replace('crlf', 'merge')}"
    assert "game.history/log/session-0001.toml" in pull(later, earlier, keep, "-c", setting)
    if style == "crlf":
        [log] = log_files(later)
        log.write_bytes(log.read_bytes().replace(b"\n", b"\r\n"))
    word = "Fog" if keep == "ours" else "Thunder"
    assert watched(later).run(f"search {word}").text.endswith(f": {word}")
    assert_both_ways_are_there(later, *((ours, theirs) if keep == "ours" else (theirs, ours)))


def played_into_one_file(save, *commands):
    """As format 2 did, which appended to the one file of the session."""
    played(save, *commands)
    with save.with_suffix(".history").joinpath("log", "session-0001.toml").open("ab") as old:
        for new in log_files(save)[:-1]:
            old.write(new.read_bytes().partition(b"\n")[2])
            new.unlink()


@needs_git
@pytest.mark.parametrize("keep", ["ours", "theirs"])
def test_a_log_whose_conflict_marks_were_deleted_is_read_whole(tmp_path, keep):
    OpenCampaign.create(first := tmp_path / "first" / "game.toml")
    played_into_one_file(first, "add Mira")
    other = clone(first)
    played_into_one_file(first, "damage Mira 1", "note Rain")
    played_into_one_file(other, "add Bram", "next scene")
    wanted = state(other if keep == "ours" else first)
    pull(other, first, keep)
    [log] = log_files(other)
    log.write_bytes(re.sub(rb"(?m)^[<=>]{7}.*\n", b"", log.read_bytes()))
    assert state(other) == wanted
    assert_undoes_to_the_start(other)


def test_a_conflict_of_long_ago_is_not_brought_up_again(tmp_path):
    save = copy_over(CLONES / "later" / "game.toml", tmp_path / "here" / "game.toml")
    [theirs] = log_files(CLONES / "earlier" / "game.toml")
    played(save, "next session", "next session")
    for new in log_files(save)[1:]:
        new.rename(new.with_name(f"{new.name[:12]}.toml"))
    shutil.copy(theirs, log_files(save)[0].with_name("session-0001 (conflicted copy).toml"))
    assert watched(save).take_notices() == []


@pytest.mark.parametrize("name", ["session-0001 (1).toml", "session-0001_conflict.toml"])
def test_of_two_copies_of_a_step_the_whole_one_is_read(tmp_path, name):
    save = copy_over(CLONES / "later" / "game.toml", tmp_path / "here" / "game.toml")
    [log], whole = log_files(save), state(save)
    log.with_name(name).write_bytes(log.read_bytes()[:-20])
    assert state(save) == whole
    log.write_bytes(log.read_bytes() + b">>>>>>> a mark that was left in\n")
    assert state(save) == whole


def test_a_step_that_waits_for_redo_is_not_taken_for_other_play(first):
    played(first, "undo")
    log_files(first)[-1].unlink()  # it has yet to arrive
    assert watched(first).take_notices() == []


def test_steps_are_not_added_to_an_earlier_copy_of_the_open_file(first):
    with OpenCampaign.open(first, "screen") as opened:
        opened.run("note One")
        own = log_files(first)[-1]
        earlier = own.read_bytes()
        opened.run("note Two")
        own.write_bytes(earlier)
        opened.run("note Three")
        assert state(first) == (opened.campaign, story(opened))


def test_a_reader_finds_a_file_that_has_been_closed_since_it_looked(first):
    with OpenCampaign.open(first, "script") as opened:
        run(opened, "note One", "note Two")
        reader = watched(first)
    assert story(reader)[-2:] == ["One", "Two"]


def test_two_copies_whose_clocks_are_behind_give_steps_different_ids(first, second, monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 10**15)
    assert played(first, "note One").head != played(second, "note Two").head


def test_saveas_goes_on_from_where_play_stood(first, tmp_path):
    opened = played(first, "note One", f'saveas "{tmp_path / "twin.toml"}"', "undo", "note Two")
    assert watched(opened.path).take_notices() == []


@needs_git
@pytest.mark.parametrize("seed", range(8))
def test_a_log_that_was_merged_again_with_its_marks_in_is_read_whole(tmp_path, seed):
    rng, commands = Random(seed), ["next scene", "note x", "note y", "damage Mira 1"]
    OpenCampaign.create(first := tmp_path / "first" / "game.toml")
    played_into_one_file(first, "add Mira hp=99")
    other = clone(first)
    for _ in range(2):
        for save in (first, other):
            played_into_one_file(save, *rng.choices(commands, k=rng.randrange(1, 5)))
        ours, theirs = rng.sample([first, other], 2)
        wanted = state(ours)
        pull(ours, theirs, "ours", "-c", f"merge.conflictStyle={rng.choice(['merge', 'diff3'])}")
        assert state(ours) == wanted


def made_up_steps(rng, text, head, ids):
    """Add steps that have many lines in common, as real ones do."""
    for _ in range(rng.randrange(1, 5)):
        previous, head, word = head, next(ids), rng.choice("xy")
        text += (
            f"\n[[step]]\nid = {head}\nprevious = [1, {previous}]\n"
            "clock = { adventure = 1, session = 1, scene = 1, turn = 1 }\n"
            f"patch = '[{rng.choice(['', '', head])}]'\n# end\n"
            f"words = \"{word}\"\nwhat = '{word}'\n# end\n"
        ).encode()
    return text, head


def merged_by_git(folder, ours, base, theirs, label, style):
    for name, text in {"ours": ours, "base": base, "theirs": theirs}.items():
        (folder / name).write_bytes(text)
    options = ["-p", *style, "-L", "HEAD", "-L", "base", "-L", label]
    return git(
        folder / "ours", "merge-file", *options, "ours", "base", "theirs", check=False
    ).encode()


def steps_read(*texts):
    return {step for text in texts for step in split_steps(text)}


@needs_git
def test_each_step_of_a_log_that_was_merged_twice_is_read_as_it_was_written(tmp_path):
    for rng in map(Random, range(150)):
        ids, styles = count(1), [rng.choice([[], ["--diff3"]]) for _ in range(2)]
        base = made_up_steps(rng, b"", 0, ids)
        ours, theirs = (made_up_steps(rng, *base, ids) for _ in range(2))
        once = merged_by_git(tmp_path, ours[0], base[0], theirs[0], "a", styles[0])
        marked, added = (
            made_up_steps(rng, b"", ours[1], ids)[0],
            made_up_steps(rng, *theirs, ids)[0],
        )
        first, second = rng.sample([once + marked, added], 2)
        twice = merged_by_git(tmp_path, first, theirs[0], second, rng.choice("ab"), styles[1])
        assert steps_read(*git_marks.versions(twice)) == steps_read(ours[0], marked, added)


def test_a_step_that_stray_marks_cut_through_is_a_gap_and_the_file_is_kept(tmp_path):
    save = copy_over(CLONES / "later" / "game.toml", tmp_path / "here" / "game.toml")
    [log], (campaign, lines) = log_files(save), state(save)
    stray = b"\n=======\nwhat = 'another step'\n>>>>>>> theirs\nwords = \"Bram loses"
    log.write_bytes(tangled := log.read_bytes().replace(b'\nwords = "Bram loses', stray))
    opened = watched(save)
    opened.run("search loses")
    assert "git has left its marks" in opened.take_notices()[-1]
    assert opened.campaign == campaign and log.read_bytes() == tangled
    assert {*lines} - {*story(opened)} == {one for one in lines if "Bram loses" in one}


@needs_git
def test_clones_that_were_upgraded_apart_keep_both_old_copies(released):
    earlier, later = released
    ours, theirs = (state(played(one, "note Upgraded").path) for one in (later, earlier))
    assert not [one for one in pull(later, earlier, "ours") if "format-2" in one]
    assert len(list(later.with_suffix(".history").glob("format-2.*/game.toml"))) == 2
    assert_both_ways_are_there(later, ours, theirs)


def test_a_conflict_copy_of_a_released_log_is_read_whole(tmp_path):
    save = copy_over(CLONES / "later" / "game.toml", tmp_path / "here" / "game.toml")
    [theirs], [ours] = log_files(CLONES / "earlier" / "game.toml"), log_files(save)
    kept = state(save)
    shutil.copy(theirs, ours.with_name("session-0001 (conflicted copy).toml"))
    assert_both_ways_are_there(save, kept, state(CLONES / "earlier" / "game.toml"))


@pytest.mark.parametrize("clock", ["right", "stopped in the past"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_folder_copied_over_the_other_loses_no_play(first, second, order, clock, monkeypatch):
    if clock != "right":
        monkeypatch.setattr(time, "time_ns", lambda: 10**15)
    for save, commands in [(first, EARLIER), (second, LATER)][::order]:
        played(save, *commands)
    overwritten = state(first)
    assert_both_ways_are_there(copy_over(second, first), state(second), overwritten)


@pytest.mark.parametrize("is_still_open", [False, True])
def test_nor_does_a_copy_that_was_taken_in_mid_play(first, tmp_path, is_still_open):
    with OpenCampaign.open(first, "screen") as opened:
        opened.run("note Dusk")
        second = copy_over(first, tmp_path / "second" / first.name)
        run(opened, *EARLIER)
        overwritten = state(first)
        played(second, *LATER)
        if is_still_open:
            copy_over(second, first)
            opened.poll()
            assert "two ways" in opened.disagreement
    assert_both_ways_are_there(copy_over(second, first), state(second), overwritten)


def test_playing_on_keeps_the_other_way_as_a_backup_and_says_no_more_of_it(first, second):
    played(first, *EARLIER)
    overwritten = state(first)
    played(second, *LATER)
    [*_, notice] = played(copy_over(second, first), "note On").take_notices()
    [backup] = [one for one in list_backups(first) if one.name in notice]
    for _ in range(log_module._RECENT_FILES + 2):
        assert played(first, "note Again").take_notices() == []
    shutil.copy(backup.path, first)
    assert state(first) == overwritten


def test_the_screen_asks_which_way_to_keep_and_enter_keeps_the_save(first, second, open_screen):
    overwritten = played(first, *EARLIER).campaign
    gm = open_screen(copy_over(played(second, *LATER).path, first))
    assert "Play has gone two ways" in gm.overlay
    assert gm.press("<enter>").campaign == read_save(second).campaign
    gm.quit()
    assert open_screen(first).press("<down><enter>").campaign == overwritten


def test_other_play_is_offered_once_its_gap_is_filled(first, second):
    played(second, "damage Mira 1")
    played(second, "damage Mira 2")
    *_, late, early = log_files(second)
    shutil.copy(early, log_files(first)[0].parent)
    played(first, "note Meanwhile")
    assert watched(first).take_notices() == []
    shutil.copy(late, log_files(first)[0].parent)
    assert_both_ways_are_there(first, state(first), state(second))


@pytest.mark.parametrize("edited", ["first", "second"])
def test_an_edit_by_hand_does_not_put_the_other_way_out_of_reach(first, second, edited):
    played(first, "damage Mira 1")
    played(second, "damage Bram 2")
    save = first if edited == "first" else second
    save.write_bytes(save.read_bytes().replace(b"ac = 10", b"ac = 15"))
    played(first, "damage Mira 3")
    played(second, "damage Bram 4")
    recover(copy_over(second, first))
    assert [left(watched(first), name, "hp") for name in ("Mira", "Bram")] == [6, 10]


@pytest.mark.parametrize("seed", range(6))
def test_one_copy_at_a_time_never_reports_other_play(first, second, seed, monkeypatch):
    rng, commands = Random(seed), ["undo"] * 4 + ["redo", "note x", "next session", "strike 3"]
    monkeypatch.setattr(log_module, "_WRITES_IN_A_FILE", 3)
    monkeypatch.setattr(log_module, "_RECENT_FILES", 8)
    if seed % 2:
        monkeypatch.setattr(time, "time_ns", lambda: 10**15)
    played(first, "next session", "note x", "next session")
    here, there = first, second
    for _ in range(25):
        with OpenCampaign.open(here, "script") as opened:
            for command in rng.choices([*commands, "note y"], k=rng.randrange(1, 7)):
                with suppress(Refusal):
                    opened.run(command)
            assert opened.take_notices() == []
        assert state(here) == (opened.campaign, story(opened))
        if rng.random() < 0.3:
            here, there = copy_over(here, there), here
