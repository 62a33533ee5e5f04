"""A campaign is on the disk after every command, and has one writer."""

import json
import tomllib

import pytest

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.campaign import TableCard
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage import settings, toml
from lighthouse_tui.storage.save_text import SaveText, is_untouched
from lighthouse_tui.storage.saves import read_save
from tests.referee import log, story
from tests.storage.on_disk import log_files

EVENING = (
    'add Mira body=1 skills=climbing items="Rope,Storm lantern"',
    "add Ghoul npc count=2 secret",
    "roll Mira body dice=4,4",
    'outcome Mira 3 "Twisted ankle" #climbing',
    'order Mira "Ghoul 1"',
    'clock "The tide" 6',
    'note "It\'s \\"[[step]]\\" \\ \x1b[2J \x7f ⚓ # end"',
)


def play(opened, *commands):
    for command in commands:
        opened.run(command)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_command_is_on_the_disk_before_it_returns(opened):
    for command in EVENING:
        opened.run(command)
        reader = OpenCampaign.open(opened.path, "watch")
        assert reader.campaign == opened.campaign
        assert log(reader) == log(opened)


def test_the_save_and_the_log_are_plain_toml(opened):
    play(opened, *EVENING)
    save = tomllib.loads(opened.path.read_text("utf-8"))
    [file] = log_files(opened.path)
    steps = tomllib.loads(file.read_text("utf-8"))["step"]
    assert (save["format"], save["characters"][0]["name"]) == (3, "Mira")
    assert [json.loads(step["what"])["request"]["name"].split()[0] for step in steps] == [
        command.split()[0] for command in EVENING
    ]
    assert steps[0]["words"] == "Mira joins the party"


def test_a_command_writes_out_only_what_it_changed_even_just_after_opening(opened, monkeypatch):
    play(opened, *EVENING, "add Rat npc count=100")
    opened.close()
    written, dumps_member = [], toml.dumps_member
    monkeypatch.setattr(
        toml,
        "dumps_member",
        lambda name, one, hook: written.append(name) or dumps_member(name, one, hook),
    )
    with OpenCampaign.open(opened.path, "screen") as again:
        again.run("damage Mira 1")
    assert written == ["characters"]
    save = read_save(opened.path)
    assert opened.path.read_bytes() == SaveText().render(save.campaign, save.history)
    assert is_untouched(opened.path.read_bytes())


def test_a_new_campaign_never_overwrites(opened):
    opened.run("add Mira")
    with pytest.raises(Refusal, match="never overwritten"):
        OpenCampaign.create(opened.path)
    assert read_save(opened.path).campaign == opened.campaign


def test_a_new_campaign_sets_aside_the_history_of_a_deleted_namesake(opened):
    opened.run("add Mira")
    opened.close()
    opened.path.unlink()
    OpenCampaign.create(opened.path)
    assert not opened.path.with_suffix(".history").exists()
    assert (opened.path.with_suffix(".old-1.history") / "log").is_dir()


def test_a_second_screen_reads_along_and_takes_over_when_the_first_closes(opened):
    with OpenCampaign.open(opened.path, "screen") as second:
        assert second.save_state == "read-only"
        assert "another window" in second.trouble
        opened.run("add Mira")
        second.poll()
        assert "mixed" in second.run("odds roll Mira body").text
        for command in ("add Bram", "undo"):
            with pytest.raises(Refusal, match="another window"):
                second.run(command)
        opened.run("add Ada")
        opened.close()
        second.poll()
        assert (second.save_state, second.trouble) == ("saved", "")
        second.run("add Bram")
        assert story(second) == [f"{name} joins the party" for name in ("Mira", "Ada", "Bram")]


def test_a_script_is_refused_while_the_campaign_is_open(opened):
    with pytest.raises(Refusal, match="another window"):
        OpenCampaign.open(opened.path, "script")


def test_a_watcher_follows_the_game_and_writes_nothing(opened, tmp_path):
    watcher, calls = OpenCampaign.open(opened.path, "watch"), []
    watcher.subscribe(lambda: calls.append(watcher.head))
    opened.run("add Mira")
    watcher.poll()
    mira = watcher.campaign.characters[0]
    opened.run("add Bram")
    before = files_in(tmp_path)
    watcher.poll()
    watcher.poll()
    with pytest.raises(Refusal, match="read-only"):
        watcher.run("add Ada")
    watcher.close()
    assert len(calls) == 2 and calls[-1] == opened.head
    assert watcher.campaign.characters[0] is mira
    assert files_in(tmp_path) == before


def test_saveas_carries_on_elsewhere_with_the_history(opened, tmp_path):
    play(opened, "add Mira", "add Bram")
    first = opened.path
    opened.run(f'saveas "{(tmp_path / "stick" / "copy.toml").as_posix()}"')
    opened.run("undo")
    assert [one.name for one in read_save(opened.path).campaign.characters] == ["Mira"]
    with pytest.raises(Refusal, match="never overwritten"):
        opened.host.save.save_as(str(first))
    with OpenCampaign.open(first, "script") as old:
        assert len(old.campaign.characters) == 2


def test_a_campaign_too_large_to_open_is_never_saved(opened, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 3_000)
    with pytest.raises(Refusal, match="20 MB"):
        opened.run("add Rat npc count=50")
    assert (opened.campaign.characters, list(opened.steps())) == ((), [])


def test_a_clock_past_what_a_save_can_hold_is_refused(opened):
    opened.run("campaign turn=1000000")
    with pytest.raises(Refusal, match="limit"):
        opened.run("next turn")
    assert read_save(opened.path).campaign.clock.turn == 1_000_000


def test_imported_tables_survive_a_restart(opened, tmp_path):
    source = tmp_path / "Omens.txt"
    source.write_text("A red moon\nA white stag\n")
    opened.run(f'import "{source.as_posix()}"')
    source.unlink()
    opened.close()
    with OpenCampaign.open(opened.path, "script") as again:
        assert "A white stag" in again.run("draw Omens dice=2").text


@pytest.mark.parametrize("file", ["../../stolen.toml", "{folder}/stolen.toml", "abc123.toml"])
def test_a_card_names_a_file_in_the_folder_and_nothing_else(opened, tmp_path, file):
    (opened.path.with_suffix(".history") / "tables").mkdir()
    (tmp_path / "stolen.toml").write_text('name = "x"\ndice = "1d2"\nrows = []\n')
    with pytest.raises(Refusal, match="import that table again"):
        opened.host.files.read_table(TableCard("Omens", "1d2", file.format(folder=tmp_path)))


def test_settings_are_read_and_memory_is_kept_apart(tmp_path, monkeypatch):
    monkeypatch.setenv("LIGHTHOUSE_TUI_HOME", str(tmp_path))
    assert (settings.read_keys(), settings.recall()) == ({}, settings.Memory())
    settings.remember(theme="light")
    settings.remember(recent=("a.toml",))
    assert settings.recall() == settings.Memory("light", ("a.toml",))
    assert not settings.settings_file().exists()
    settings.settings_file().write_bytes(b'\xef\xbb\xbf[Keys]\r\nRoll = "R"\r\n')
    assert settings.read_keys() == {"roll": "R"}
    settings.settings_file().write_text("[keys]\nundo = 'z'\nroll = 1\n")
    with pytest.raises(Refusal, match=r"settings\.toml: keys\.roll: it must be text"):
        settings.read_keys()


def test_memory_that_cannot_be_kept_is_no_error(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LIGHTHOUSE_TUI_HOME", str(tmp_path / "file"))
    settings.remember(theme="light")
    assert settings.recall() == settings.Memory()


def test_a_watcher_cannot_save_elsewhere(opened, tmp_path):
    with OpenCampaign.open(opened.path, "watch") as watcher, pytest.raises(Refusal):
        watcher.host.save.save_as(str(tmp_path / "copy.toml"))
    assert not (tmp_path / "copy.toml").exists()


def test_saveas_sets_aside_the_history_of_a_deleted_namesake(opened, new_campaign):
    with new_campaign("add Bram") as gone:
        gone.path.unlink()
    play(opened, "add Mira", f'saveas "{gone.path.as_posix()}"')
    assert not any(b"Bram" in one.read_bytes() for one in log_files(gone.path))
    assert (gone.path.with_suffix(".old-1.history") / "log").is_dir()


def test_a_closed_campaign_never_takes_the_lock_again(opened):
    opened.close()
    opened.poll()
    with OpenCampaign.open(opened.path, "script") as script:
        assert script.run("add Mira").is_step
