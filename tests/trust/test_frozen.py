"""What was released opens whole, and plays on as it did. Facts are compared, and wording is not."""

import csv
import json
import os
import re
from functools import cache

import pytest

from lighthouse_tui.cli import main
from lighthouse_tui.game.audience import TABLE
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.reports.sheet import sheet_data
from lighthouse_tui.storage.backups import list_backups
from lighthouse_tui.storage.saves import read_save
from tests.frozen import FROZEN, differences, unpack
from tests.referee import log, refusal, seen_by_players

GAMES = ("lighthouse", "lumen", "lightspress", "forged", "pbta", "ironsworn", "fate")
HOUSE = (*(f"{one}-copy" for one in GAMES), "night-barge", "deep-survey", "cold-case")
FORMAT_1 = [(1, f"{one}-copy") for one in GAMES[:3]]
FORMAT_2 = [(2, one) for one in (*GAMES, *HOUSE)]
# Their results have changed, to follow their books. The copies of their old rules still play on.
REWRITTEN = [(2, "forged"), (2, "fate"), (2, "ironsworn")]
CAST = {"Mira", "Bram", "Oskar", "Hob", "Ghoul", "Lurker", "Eel", "Troll", "Husk", "Zzshade"}


def each(campaigns):
    ids = [f"{number}-{name}" for number, name in campaigns]
    return pytest.mark.parametrize("path", campaigns, ids=ids, indirect=True)


@pytest.fixture
def path(request, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)  # there are thousands of steps
    return unpack(*request.param, tmp_path / "game")


@pytest.fixture
def seen(path):
    return json.loads(path.with_name("seen.json").read_bytes())


@pytest.fixture
def opened(path):
    with OpenCampaign.open(path, "script") as opened:
        assert opened.take_notices() == []
        yield opened


@pytest.fixture
def printed(path, capsys):
    def run(command, options=""):
        with pytest.raises(SystemExit, match="0"):
            main([command, str(path), *options.split()])
        output = capsys.readouterr()
        assert output.err == ""
        return output.out

    return run


def as_json(value):
    return json.loads(json.dumps(value))


def show(opened):
    return as_json(sheet_data(opened.campaign, opened.rules))


def play(opened, steps):
    for step in steps:
        reply = as_json(opened.run(step["command"]).data)
        assert differences(reply, step["reply"]) == [], step["command"]
        assert differences(show(opened), step["show"]) == [], step["command"]


@cache
def typed_words():
    scripts = "".join(one.read_text("utf-8") for one in FROZEN.glob("recording/format-*/*.toml"))
    quoted = re.findall(r'"([^"\n]+)"', scripts)
    return CAST | {one for one in quoted if " " in one or not one.islower()}


def words_in(text):
    """Those that the GM typed."""
    return {one for one in typed_words() if one in text}


def without_arrivals(story):
    """The story now leaves out those, a scene with nothing else, and a mob's repeated name."""
    story = re.sub(r"(brought down \D+) \d+|(\w+) \d+( went down)", r"\1\2\3", story)
    story = re.sub(r"(?m)^- .* (appeared|came back|joined the party)\..*\n", "", story)
    return re.sub(r"(?m)^## .*\n+(?=## |\Z)", "", story)


def facts_in(text):
    return words_in(text) | set(re.findall(r"\d+", text))


@each(FORMAT_1 + FORMAT_2)
def test_it_shows_what_it_showed(path, seen, printed):
    before = {one: one.read_bytes() for one in path.parent.rglob("*.toml")}
    assert differences(json.loads(printed("show", "--json")), seen["show"]) == []
    for options, released in seen["views"].items():
        view = json.loads(printed("show", f"--json {options}"))
        assert set(re.findall(r"Zz\w+", str(view))) == set(re.findall(r"Zz\w+", str(released)))
        assert words_in(" ".join(view["log"])) >= words_in(" ".join(released.pop("log")))
        assert differences(view, released) == []
    for options, released in seen["recaps"].items():
        recap = printed("recap", options)
        if "--players" in options:
            assert "Zz" not in recap
        if "--story" in options:
            released = without_arrivals(released)
        if "--players" not in options or "--story" not in options:
            assert words_in(recap) >= words_in(released), options
    rolls, released = (
        [row | {"roll": "", "detail": ""} for row in csv.DictReader(text.splitlines())]
        for text in (printed("export"), seen["rolls"])
    )
    assert differences(rolls, released) == []
    assert all(read_save(backup.path) for backup in list_backups(path))
    assert {one: one.read_bytes() for one in path.parent.rglob("*.toml")} == before


@each(FORMAT_2)
def test_each_step_tells_the_names_and_numbers_that_it_told(opened, seen):
    for step, released in zip(opened.steps(), seen["log"], strict=True):
        told = " ".join(line.sentence for line in opened.narrator().lines(step))
        assert step.format == 2
        assert facts_in(told) >= facts_in(" ".join(released)), (told, released)


@each(FORMAT_1 + FORMAT_2)
def test_it_undoes_to_the_start_and_redoes_what_was_waiting(opened, seen):
    for count, released in enumerate(seen["undone"], 1):
        opened.run("undo")
        assert differences(show(opened), released) == [], f"undo {count}"
    assert "nothing to undo" in refusal(opened, "undo")
    opened.close()
    with OpenCampaign.open(opened.path, "script") as again:
        assert again.take_notices() == []
        for count, released in enumerate([*seen["undone"][-2::-1], seen["show"], *seen["redone"]]):
            again.run("redo")
            assert differences(show(again), released) == [], f"redo {count + 1}"


@each([one for one in FORMAT_1 + FORMAT_2 if one not in REWRITTEN])
def test_it_plays_on_with_the_same_results(opened, seen):
    play(opened, seen["further"])
    assert read_save(opened.path).campaign == opened.campaign


@each(FORMAT_2)
def test_old_steps_are_corrected_as_they_were(opened, seen):
    is_rewritten = (2, opened.campaign.rules) in REWRITTEN and not opened.campaign.ruleset
    left = opened.campaign
    for correction in seen["corrections"]:
        play(opened, [correction])
        opened.run("undo")
        assert opened.campaign == left
    # The first strikes an early note, so every later event is played again, and changes nothing.
    play(opened, [seen["corrections"][0], *([] if is_rewritten else seen["further"])])


def back_to(opened, words):
    """How many steps back the first one with those words is."""
    steps = [one for one in opened.steps() if one.stands]
    return max(n for n, o in enumerate(steps, 1) if words in str(opened.narrator().lines(o)))


@each([(2, "lighthouse")])
def test_an_old_roll_corrected_to_secret_takes_its_cost_with_it(opened):
    assert "Only half the words" in seen_by_players(opened)
    opened.run(f"correct {back_to(opened, 'Only half the words') + 1} roll Bram ego secret")
    assert "Only half the words" in str(log(opened))
    assert "Only half the words" not in seen_by_players(opened) + repr(opened.view_for(TABLE))


@each([(2, "lighthouse")])
def test_old_rolls_do_not_name_a_secret_setback_that_is_struck(opened):
    injury = back_to(opened, "Twisted ankle")
    opened.run(f"correct {injury + 1} roll Mira body secret")
    opened.run(f"strike {injury}")
    assert "-1 Twisted ankle" in str(log(opened))
    assert "Twisted ankle" not in seen_by_players(opened)


@each(FORMAT_1 + [(2, name) for name in HOUSE])
def test_a_released_ruleset_file_is_still_read(opened, seen):
    opened.run(f'rules "{opened.path.with_name("rules.toml")}"')
    play(opened, seen["further"])


@each([FORMAT_1[0], FORMAT_2[0]])
def test_the_first_change_keeps_the_files_as_they_were(opened, path):
    number = int(re.search(r"format = (\d)", path.read_text("utf-8"))[1])
    history = path.with_suffix(".history")
    released = {
        one.relative_to(path.parent): one.read_bytes() for one in (path, *history.glob("*/*"))
    }
    opened.run("note One")
    opened.run("note Two")
    [copy] = history.glob("format-*")
    assert copy.name.startswith(f"format-{number}.")
    kept = {one.relative_to(copy): one.read_bytes() for one in copy.rglob("*") if one.is_file()}
    assert kept == released
    assert "\nformat = 3\n" in path.read_text("utf-8")
    assert [step.format for step in opened.steps()][:3] == [3, 3, number]
