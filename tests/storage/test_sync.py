"""A campaign in a synced folder, whose files arrive one at a time."""

import shutil
from itertools import permutations

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.open_campaign import OpenCampaign, recovery
from lighthouse_tui.storage.backups import list_backups
from lighthouse_tui.storage.saves import read_save
from tests.referee import left, log, refusal, run, story

SAVE, FIRST, SECOND = "game.toml", *(f"game.history/log/session-000{n}*.toml" for n in (1, 2))
ELSEWHERE = ("damage Mira 2", "note Rain", "next session", "damage Mira 3")


@pytest.fixture
def here(tmp_path):
    path = tmp_path / "here" / SAVE
    OpenCampaign.create(path)
    with OpenCampaign.open(path, "script") as opened:
        run(opened, "add Mira", "add Bram")
    return path


@pytest.fixture
def there(here, tmp_path):
    with OpenCampaign.open(
        shutil.copytree(here.parent, tmp_path / "there") / SAVE, "script"
    ) as one:
        run(one, *ELSEWHERE)
    return one


def arrive(there, here, *names):
    for name in names:
        for path in there.path.parent.glob(name):
            shutil.copy(path, here.parent / path.relative_to(there.path.parent))


def is_told(opened):
    return opened.disagreement or any("missing" in line.text for line in log(opened))


def undo_trail(path, tmp_path):
    """Every state that undo reaches, on a copy."""
    shutil.rmtree(tmp_path / "copy", ignore_errors=True)
    with OpenCampaign.open(
        shutil.copytree(path.parent, tmp_path / "copy") / SAVE, "script"
    ) as copy:
        trail = [copy.campaign]
        with pytest.raises(Exception, match=r"nothing to undo|wait for it"):
            while copy.run("undo"):
                trail.append(copy.campaign)
    return trail


@pytest.mark.parametrize("mode", ["screen", "watch", "closed"])
@pytest.mark.parametrize("order", permutations([SAVE, FIRST, SECOND]))
def test_in_any_order_the_gm_is_told_until_all_agrees(here, there, tmp_path, order, mode):
    real = undo_trail(there.path, tmp_path)
    with OpenCampaign.open(here, "watch" if mode == "closed" else mode) as opened:
        for count, name in enumerate(order, 1):
            arrive(there, here, name)
            seen = OpenCampaign.open(here, "watch") if mode == "closed" else opened
            seen.poll()
            assert bool(is_told(seen)) == (count < len(order))
            assert all(state in real for state in undo_trail(here, tmp_path))
        assert (seen.campaign, story(seen)) == (there.campaign, story(there))
        assert undo_trail(here, tmp_path) == real


@pytest.mark.parametrize("order", permutations([FIRST, SECOND]))
@pytest.mark.parametrize("early", [0, 1])
def test_playing_on_before_the_log_has_come_loses_nothing(here, there, order, early):
    with OpenCampaign.open(here, "screen") as opened:
        arrive(there, here, SAVE, *order[:early])
        if SECOND in order[:early]:
            order = (FIRST,)
        opened.run("note Meanwhile")
    with OpenCampaign.open(here, "screen") as opened:
        opened.run("note Later")
        arrive(there, here, *order)
        opened.poll()
        assert story(opened) == [*story(there), "Meanwhile", "Later"]
    assert story(OpenCampaign.open(here, "watch")) == story(opened)


def test_the_log_pane_fills_in_when_the_log_arrives(here, there, open_screen):
    gm = open_screen(here)
    arrive(there, here, SAVE)
    assert "latest steps are not in game.history/log/session-0002*.toml" in gm.poll().dock
    assert "The step to undo is not in" in gm.press("u").dock
    arrive(there, here, FIRST, SECOND)
    assert "Rain" in gm.poll().log and "missing" not in gm.log
    assert "The log has arrived." in gm.dock


def test_a_gap_stops_a_correction_and_is_named_with_a_recap(here, there):
    arrive(there, here, SAVE, SECOND)
    with OpenCampaign.open(here, "screen") as opened:
        assert "gap" in refusal(opened, "strike 3")
        opened.run("recap 1")
        assert "Some steps are missing" in opened.take_notices()[-1]


def test_an_older_save_is_noticed_and_the_screen_offers_to_replay(here, there, open_screen):
    arrive(there, here, FIRST, SECOND)
    gm = open_screen(here)
    assert "older than its log" in gm.overlay
    assert "Replayed 4 later commands" in gm.press("<enter>").dock
    assert (gm.campaign, story(gm.opened)) == (there.campaign, story(there))
    assert not gm.poll().opened.disagreement


def test_restore_replays_from_the_shell_and_stops_at_a_gap(here, there):
    arrive(there, here, SECOND)
    with pytest.raises(Refusal, match="the log has a gap before it"):
        recovery.recover(here)
    assert read_save(here).campaign.clock.session == 1
    arrive(there, here, FIRST)
    assert "Replayed 4" in recovery.recover(here)
    assert read_save(here).campaign == there.campaign


def test_playing_on_from_an_older_save_keeps_the_later_play_as_a_backup(here, there):
    arrive(there, here, FIRST, SECOND)
    with OpenCampaign.open(here, "screen") as opened:
        opened.run("damage Bram 1")
        (later,) = (one for one in list_backups(here) if one.kind == "later")
        assert later.name in opened.take_notices()[-1]
        assert read_save(later.path).campaign == there.campaign


def test_an_undo_elsewhere_is_no_disagreement(here, there):
    with OpenCampaign.open(there.path, "script") as again:
        again.run("undo")
    arrive(there, here, SAVE, FIRST, SECOND)
    assert OpenCampaign.open(here, "watch").take_notices() == []


def test_play_in_two_places_is_said_and_both_are_kept(here, there):
    with OpenCampaign.open(here, "screen") as opened:
        opened.run("damage Bram 7")
        shutil.copy(here, here.with_name("game.sync-conflict-20260101-120000-ABCDEFG.toml"))
        arrive(there, here, FIRST, SECOND, SAVE)
        opened.poll()
        said = " ".join(opened.take_notices())
        assert "lacks some of the play" in said and "conflict copy, game.sync" in said
        assert opened.campaign == there.campaign
        (kept,) = (one.name for one in list_backups(here) if one.name in said)
        for name in ("game.sync-conflict-20260101-120000-ABCDEFG.toml", kept):
            run(opened, f"restore {name}")
            assert left(opened, "Bram", "hp") == 3
            opened.run("undo")


@pytest.mark.parametrize(
    ("name", "is_a_conflict"),
    [
        ("game (Laptop's conflicted copy 2026-01-01).toml", True),
        ("game (In Konflikt stehende Kopie von Laptop).toml", True),
        ("game (1).toml", True),
        ("game 2.toml", True),
        ("game-DESKTOP-4F7KQ2M.toml", True),
        ("game-Office MacBook Air.toml", True),
        ("game-2.toml", False),
        ("game-II.toml", False),
        ("game-epilogue.toml", False),
        ("games of conflict.toml", False),
    ],
)
def test_conflict_copies_are_pointed_out(here, name, is_a_conflict):
    shutil.copy(here, here.with_name(name))
    assert any(name in one for one in OpenCampaign.open(here, "watch").take_notices()) == (
        is_a_conflict
    )


def test_a_merge_conflict_in_the_save_is_named(here):
    here.write_text("<<<<<<< HEAD\n" + here.read_text())
    with pytest.raises(Exception, match="merge conflict"):
        read_save(here)


def test_a_late_earlier_session_is_named_and_is_not_taken_for_lost_play(here, there):
    with OpenCampaign.open(here, "screen") as opened:
        arrive(there, here, SECOND, SAVE)
        opened.poll()
        assert FIRST in opened.disagreement
        for command in ("history", "search Rain"):
            script = OpenCampaign.open(here, "watch")
            script.run(command)
            assert "Some steps are missing" in " ".join(script.take_notices())
        arrive(there, here, FIRST)
        opened.poll()
        assert not opened.disagreement and "lacks" not in " ".join(opened.take_notices())


def test_play_that_went_two_ways_is_not_taken_for_a_late_save(here, there):
    arrive(there, here, FIRST, SECOND)
    with OpenCampaign.open(here, "script") as opened:
        opened.run("note Hello")
    arrive(there, here, SAVE)
    with OpenCampaign.open(here, "screen") as opened:
        assert "two ways: game.toml has 4 steps" in opened.disagreement
        said = opened.run("restore").text
        assert "in place of 4 others" in said and story(opened)[-1] == "Hello"
    (kept,) = [one for one in list_backups(here) if one.kind == "displaced"]
    assert kept.path.name in said and read_save(kept.path).campaign == there.campaign
