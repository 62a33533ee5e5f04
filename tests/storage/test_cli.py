"""The program without its screen."""

import io
import json
import os
import subprocess
import sys
import types
from pathlib import Path

import pytest

from lighthouse_tui import __version__, limits
from lighthouse_tui.cli import main

PROGRAM = [sys.executable, "-m", "lighthouse_tui"]


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the program beside a new game.toml, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))

    def call(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as ending:
            main(arguments)
        return ending.value.code, *capsys.readouterr()

    assert call("new", "game.toml")[0] == 0
    return call


def test_run_prints_json_for_each_command_and_stops_at_a_refusal(cli):
    commands = ("add Mira body=2", "roll Mira body dice=3,4", "rest Mria", "add Bram")
    status, out, err = cli("run", "game.toml", "--json", *commands)
    _, roll, refusal = map(json.loads, out.splitlines())
    assert (roll["ok"], roll["roll"]["total"], roll["roll"]["result"]) == (True, 9, "mixed")
    assert (status, refusal) == (1, {"ok": False, "error": err.strip()})
    assert "Bram" not in cli("show", "game.toml")[1]


def test_show_gives_the_campaign_as_text_and_json(cli):
    commands = ("add Mira hp=8 items=Rope", "damage Mira 2", "ruling Mira mixed", "order Mira")
    cli("run", "game.toml", *commands, 'outcome party 3 "Hunted" #stealth')
    shown = json.loads(cli("show", "game.toml", "--json")[1])
    (mira,), (outcome,) = shown["characters"], shown["outcomes"]
    assert shown["clock"] == {"adventure": 1, "session": 1, "scene": 1, "turn": 1, "day": 1}
    assert (shown["acting"], shown["pending"][0]["who"]) == ("Mira", "Mira")
    assert (mira["npc"], mira["pools"]["hp"]) == (False, {"now": 6, "max": 8})
    assert mira["items"] == [{"name": "Rope", "state": "sound", "count": 1}]
    assert (outcome["who"], outcome["boon"], outcome["tags"]) == ("party", False, ["stealth"])
    text = cli("show", "game.toml")[1]
    assert "6/8" in text and "party: Hunted (rating 3, this session) #stealth" in text


def test_a_script_may_come_from_a_windows_editor(cli):
    script = "\ufeff# the party\r\n\r\nadd Zoë\r\n  # more\r\nadd Bram".encode()
    assert cli("run", "game.toml", stdin=script)[0] == 0
    shown = json.loads(cli("show", "game.toml", "--json")[1])
    assert [one["name"] for one in shown["characters"]] == ["Zoë", "Bram"]


def test_a_seed_repeats_the_dice_and_a_command_may_start_with_a_minus(cli):
    first, second = (cli("run", "game.toml", "-20d100 + 1", "--seed", "7") for _ in range(2))
    assert first == second and first[0] == 0


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        (["new", "game.toml"], 1, "never overwritten"),
        (["show", "gone.toml"], 1, "does not exist"),
        (["show", "."], 1, "is not a file"),
        (["show", "x" * 300], 1, "too long"),
        (["backups", "gone.toml"], 1, "does not exist"),
        (["recap", "game.toml", "--session", "9"], 1, "no session 9"),
        (["ruleset", "lumen", "game.toml"], 1, "never overwritten"),
        (["run", "game.toml", "note \udcff"], 1, "not UTF-8"),
        (["run", "game.toml", "add Mira", "--jsno"], 2, "--jsno"),
        (["run"], 2, "PATH"),
        (["shwo", "game.toml"], 2, "shwo"),
    ],
)
def test_a_refusal_is_one_sentence_on_standard_error(cli, arguments, status, reason):
    before = Path("game.toml").read_bytes()
    found, out, err = cli(*arguments)
    assert (found, out) == (status, "")
    assert reason in err.splitlines()[-1] and "bug" not in err
    assert Path("game.toml").read_bytes() == before


def test_oversized_input_is_refused_unread(cli):
    with Path("huge.toml").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert "20 MB" in cli("show", "huge.toml")[2]
    assert "20 MB" in cli("new", "other.toml", "--rules", "huge.toml")[2]
    assert "10,000" in cli("run", "game.toml", stdin=b"note " + b"x" * 1_000_000)[2]
    assert sys.stdin.buffer.tell() < 100_000


def test_control_codes_never_reach_the_terminal(cli):
    name = "A\x1b[2J\x07\x9b\u202eB"
    calls = [
        ("run", "game.toml", f'add "{name}"', f'roll "{name}" body', "undo", "redo", f"x{name}"),
        ("run", "game.toml", "--json", f'note "{name}"', "search A"),
        *((word, "game.toml") for word in ("show", "recap", "export")),
        ("show", "game.toml", "--json"),
        ("show", name),
        ("show", "game.toml", name),
    ]
    for call in calls:
        printed = "".join(cli(*call)[1:])
        assert "2J" in printed and printed.replace("\n", "").isprintable(), call


def test_reading_writes_nothing(cli, tmp_path):
    before = set(tmp_path.rglob("*"))
    for word in ("show", "recap", "export", "backups"):
        assert cli(word, "game.toml")[0] == 0
    assert set(tmp_path.rglob("*")) == before


def test_a_damaged_campaign_is_restored_as_its_refusal_advises(cli):
    cli("run", "game.toml", "add Mira")
    Path("game.toml").write_bytes(b"")
    assert "lighthouse-tui restore" in cli("run", "game.toml", "add Bram")[2]
    assert "session 1" in cli("backups", "game.toml")[1]
    assert cli("restore", "game.toml")[0] == 0
    assert "Mira" in cli("show", "game.toml")[1]


def test_a_shipped_ruleset_is_copied_out_and_played(cli):
    cli("ruleset", "LUMEN", "house.toml")
    cli("new", "own.toml", "--rules", "house.toml", "--stats", "LIGHT", "--title", "Cinder")
    assert cli("run", "own.toml", "add Ash pyre=2")[0] == 0
    assert cli("show", "own.toml")[1].startswith("Cinder (LUMEN)")


def test_the_program_explains_itself(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("LIGHTHOUSE_TUI_HOME", str(tmp_path))
    assert __version__ in cli("--version")[1]
    assert "Examples:" in cli("--help")[1]
    assert str(tmp_path / "campaigns") in cli("where")[1]
    assert "_LIGHTHOUSE_TUI_COMPLETE" in cli("completion", "zsh")[1]


def test_a_path_or_nothing_opens_the_screen(cli, monkeypatch):
    opened = []
    launch = types.SimpleNamespace(gm_screen=opened.append, players_screen=opened.append)
    monkeypatch.setitem(sys.modules, "lighthouse_tui.tui.launch", launch)
    for arguments in ([], ["new.toml"], ["players", "game.toml"]):
        assert cli(*arguments)[0] == 1
        monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
        with pytest.raises(SystemExit, match="0"):
            main(arguments)
    assert opened == [None, Path("new.toml"), Path("game.toml")]


def test_run_works_in_an_ascii_locale_and_imports_only_what_it_needs(cli):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [*PROGRAM, "run", "game.toml", "add Zoë", "roll Zoë body"],
        env=os.environ | ascii_only | {"PYTHONPROFILEIMPORTTIME": "1"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert done.stdout.count("Zoë") == 2
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    libraries = "textual rich icepool asyncio platformdirs difflib markdown_it bs4 yaml"
    ours = ("tui", "reports.recap", "importers", "storage.spelling", "storage.table_store")
    assert "lighthouse_tui.open_campaign" in imported
    assert not imported & {*libraries.split(), *(f"lighthouse_tui.{name}" for name in ours)}


def test_a_closed_pipe_ends_the_run_quietly(cli):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, "run", "game.toml"], **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"add Mira\nadd Bram\n")
        process.stdin.close()
        assert process.stderr.read() == b""
    shown = cli("show", "game.toml")[1]
    assert "Mira" in shown and "Bram" not in shown


def test_the_screen_launches_without_the_odds_library_or_the_importers():
    code = "import sys, lighthouse_tui.cli, lighthouse_tui.tui.launch; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "textual" in loaded.split()
    assert {"click", "icepool", "bs4", "yaml", "prompt_toolkit"}.isdisjoint(loaded.split())
