"""The screen when things go wrong."""

import errno
from random import Random

import pytest

from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage import files
from lighthouse_tui.tui.dialogs.reader import Reader
from lighthouse_tui.tui.panes.party import PartyPane
from tests.playing import split_keys


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_is_announced_and_play_goes_on_until_it_can_be_saved(play, monkeypatch):
    gm = play("add Mira")
    with monkeypatch.context() as patched:
        patched.setattr(files, "replace", full_disk)
        gm.press("d3<enter>")
        assert "NOT SAVED" in gm.header
        assert "no space left" in gm.dock
        assert "7/10" in gm.party
        assert "This play is not saved" in gm.press("<ctrl+q>").dock
        assert gm.app.is_running
    assert "NOT SAVED" not in gm.poll().header
    assert OpenCampaign.open(gm.opened.path, "watch").campaign == gm.campaign


def test_leaving_warns_again_each_time_saving_fails(play, monkeypatch):
    gm = play("add Mira")
    for _ in range(2):
        with monkeypatch.context() as patched:
            patched.setattr(files, "replace", full_disk)
            gm.press("d1<enter><ctrl+o>")
            assert "This play is not saved" in gm.dock
        assert "NOT SAVED" not in gm.poll().header


def test_a_second_screen_is_read_only_until_the_first_closes(play, open_screen):
    first = play("add Mira")
    second = open_screen(first.opened.path)
    assert "READ-ONLY" in second.header
    assert "open in another window" in second.press("rb").dock
    first.press("d3<enter>").quit()
    assert "Mira loses 3 HP" in second.poll().log
    assert "Mira rolls Body" in second.press("<escape>rb").log


def test_an_edit_made_while_the_screen_is_open_is_picked_up(play):
    gm = play("add Mira")
    gm.opened.path.write_text(gm.opened.path.read_text().replace("Mira", "Myra"))
    assert "▸ Myra" in gm.poll().party
    assert "Picked up an edit" in gm.dock


def test_a_cut_off_save_offers_its_backup_and_is_recovered(new_campaign, open_screen):
    with new_campaign("add Mira", "damage Mira 3") as opened:
        path = opened.path
    path.write_bytes(path.read_bytes()[:200])
    gm = open_screen(path)
    assert "cut off" in gm.overlay
    assert "7/10" in gm.press("<enter>").party


def test_a_backup_is_restored_on_the_screen_and_that_can_be_undone(play):
    gm = play("add Mira", "next session", "damage Mira 3").type("backups")
    assert "session 2" in gm.overlay.lower()
    assert "10/10" in gm.type("restore 1").party
    assert "7/10" in gm.press("u").party


def test_a_missing_file_is_offered_as_a_new_campaign(open_screen, tmp_path):
    gm = open_screen(tmp_path / "fen.toml")
    assert not (tmp_path / "fen.toml").exists()
    assert "fen · Lighthouse" in gm.press("<enter>").header
    assert (tmp_path / "fen.toml").exists()


def test_a_bug_in_a_pane_is_reported_and_the_rest_plays_on(play, monkeypatch, tmp_path):
    gm = play("add Mira", "add Bram")
    with monkeypatch.context() as patched:
        patched.setattr(PartyPane, "draw", lambda *_: 1 / 0)
        assert "Bram rolls Body" in gm.press("<down>rb").log
    (report,) = tmp_path.rglob("lighthouse-bug-*")
    assert "ZeroDivisionError" in report.read_text()
    assert report.name in gm.party.replace(" ", "")
    report.unlink()
    assert "▸ Mira" in gm.press("<up>").party


def test_escape_codes_and_markup_stay_inert_in_every_pane(play):
    name = "[b]\x1b[2J\x07\x9b[/]"
    gm = play(f'add "{name}"', f'outcome "{name}" 2 "{name}"', f'ruling "{name}" mixed "{name}"')
    gm.type(f'title "{name}"')
    for pane in ("party", "log", "consequences", "chooser", "header"):
        assert "[b]␛[2J" in getattr(gm, pane)
    assert gm.screen.isprintable()


def test_a_paste_is_only_ever_text(play):
    gm = play("add Mira").paste("rbns\n")
    assert len(list(gm.opened.steps())) == 1
    assert "one two" in gm.press("N").paste("one\ntwo\n").press("<enter>").log


KEYS = split_keys(
    'rrraadhonnuyitpeswcmlbfkxvz123:?/ []+-<=#"ABCDEGHIKLMNOPRSTVW,é灯'
    + "<enter>" * 14
    + "<escape><tab><down>" * 4
    + "<up><left><right><backspace><delete><pageup><pagedown><shift+tab><home><ctrl+e><ctrl+u>"
)
PASTES = ("Mira", "2d6", "[/]", "\x1b[31m", "灯守🦊" * 60, "a\r\nb", '"', "9" * 50)


@pytest.mark.parametrize("example", ["saltmere", "cinder-run", "the-glass-inquest"])
def test_random_keys_pastes_and_resizes_break_nothing(example, open_screen, tmp_path, monkeypatch):
    from lighthouse_tui.storage.examples import copy_example

    monkeypatch.chdir(tmp_path)
    copy_example(example, tmp_path / "random.toml")
    gm, rng = open_screen(tmp_path / "random.toml"), Random(example)
    for size in ((40, 12), (80, 24), (200, 50), (41, 30), (133, 13), (40, 12)):
        gm.do(gm.pilot.resize_terminal(*size))
        for _ in range(3):
            keys = rng.choices(KEYS, k=40)
            gm.press("".join(key if len(key) == 1 else f"<{key}>" for key in keys))
            gm.paste(rng.choice(PASTES))
    assert len(list(gm.opened.steps())) > 3
    assert OpenCampaign.open(gm.opened.path, "watch").campaign == gm.campaign


def test_a_dialog_that_cannot_be_laid_out_is_closed_and_play_goes_on(play, monkeypatch, tmp_path):
    monkeypatch.setattr(Reader, "height", lambda dialog, width: 1 / 0)
    gm = play("add Mira").press("?")
    [report] = tmp_path.rglob("lighthouse-bug-*")
    assert "ZeroDivisionError" in report.read_text() and not gm.shows("overlay")
    assert "Mira rolls Body" in gm.press("rb").log
    report.unlink()
