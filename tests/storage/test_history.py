"""Undo and redo across restarts, and a log that costs nothing until it is read."""

import random
import time
from contextlib import suppress

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.events.notes import Noted
from lighthouse_tui.game.state import patch
from lighthouse_tui.game.state.campaign import Campaign, Clock
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.step import START, Happening, History, Step
from lighthouse_tui.open_campaign import OpenCampaign, reading
from lighthouse_tui.storage import log as log_module
from lighthouse_tui.storage import log_text
from lighthouse_tui.storage.log import Log
from lighthouse_tui.storage.log_files import LogFile
from lighthouse_tui.storage.log_text import to_text
from lighthouse_tui.storage.save_text import SaveText
from tests.frozen import unpack
from tests.referee import run, story
from tests.storage.on_disk import log_files

OLD_STEPS = 2_000


def commands_in(opened):
    return [step.what.request.name for step in opened.steps()]


@pytest.fixture
def old_campaign(tmp_path):
    """All in one session, which is the worst case for opening."""
    path = tmp_path / "old.toml"
    log, head = Log(path), START
    for number in range(1, OLD_STEPS + 1):
        step = Step(number, head, Clock(), Happening(events=(Noted(f"Omen {number}."),)), "[]")
        log.add(step, to_text(step, f"Omen {number}."))
        head = step.position
    log.write()
    path.write_bytes(SaveText().render(Campaign(), History(head)))
    return path


@pytest.fixture
def reads(monkeypatch):
    """The length of each read of the log."""
    lengths, read = [], LogFile.read

    def counted(*where):
        lengths.append(len(data := read(*where)))
        return data

    monkeypatch.setattr(LogFile, "read", counted)
    return lengths


def test_undo_and_redo_reach_hundreds_of_steps_across_restarts(opened):
    states = [opened.campaign]
    opened.run("add Mira hp=500")
    evening = ["roll Mira body", "damage Mira 1d4", 'outcome Mira 2 "Cold"', "next scene"]
    for command in (evening * 10 + ["next session"]) * 5:
        states.append(opened.campaign)
        opened.run(command)
    final, log = opened.campaign, story(opened)
    opened.close()
    for part in (states[100:], states[:100]):
        with OpenCampaign.open(opened.path, "script") as again:
            for expected in reversed(part):
                again.run("undo")
                assert again.campaign == expected
    with OpenCampaign.open(opened.path, "script") as again:
        with pytest.raises(Refusal, match="nothing to undo"):
            again.run("undo")
        for _ in states:
            again.run("redo")
        assert len(states) > 200
        assert (again.campaign, story(again)) == (final, log)


def test_undo_and_redo_say_what_they_did_and_a_new_command_ends_redo(opened):
    opened.run("add Mira")
    rolled = opened.run("roll Mira body").text
    assert opened.run("undo").text == f"Undid: {rolled}"
    assert opened.run("redo").text == f"Redid: {rolled}"
    opened.run("undo")
    opened.run("add Bram")
    with pytest.raises(Refusal, match="nothing to redo"):
        opened.run("redo")
    assert story(OpenCampaign.open(opened.path, "watch")) == [
        "Mira joins the party",
        "Bram joins the party",
    ]


def test_the_log_holds_when_either_clock_is_set_back(opened, monkeypatch):
    commands = ["next session", "next session", "campaign session=1", "add Mira", "add Bram"]
    for command in commands:
        opened.run(command)
        opened.run("note undone")
        monkeypatch.setattr(time, "time_ns", lambda: 0)
        opened.run("undo")
    assert commands_in(OpenCampaign.open(opened.path, "watch")) == [
        one.split()[0] for one in commands[::-1]
    ]


def test_the_log_is_only_ever_appended_to(opened):
    before = b""
    for command in ("add Mira", "add Bram", "undo", "add Ada", "undo", "redo"):
        opened.run(command)
        [log] = log_files(opened.path)
        assert log.read_bytes().startswith(before)
        before = log.read_bytes()


def test_opening_and_playing_an_old_campaign_read_only_the_end_of_its_log(old_campaign, reads):
    with OpenCampaign.open(old_campaign, "screen") as opened:
        opened.run("note today")
        opened.run("undo")
        opened.poll()
        assert sum(reads) <= 4 * 16_384
        reads.clear()
        page = [step for step, _ in zip(opened.steps(), range(40), strict=False)]
        assert sum(reads) <= 16_384
        assert all(old is new for old, new in zip(page, opened.steps(), strict=False))
        assert len(reads) == 1


def test_scrolling_to_the_start_reads_each_byte_once(old_campaign, reads):
    opened = OpenCampaign.open(old_campaign, "watch")
    reads.clear()
    steps = list(opened.steps())
    assert [step.id for step in steps] == [*range(OLD_STEPS, 0, -1)]
    assert sum(reads) == log_files(old_campaign)[0].stat().st_size


def test_search_comes_in_slices_and_parses_only_likely_steps(old_campaign, monkeypatch):
    opened = OpenCampaign.open(old_campaign, "watch")
    parsed, parse = [], log_text.StoredStep.parse
    monkeypatch.setattr(log_text.StoredStep, "parse", lambda one: parsed.append(1) or parse(one))
    monkeypatch.setattr(reading, "_SLICE_SECONDS", -1)
    slices = list(opened.reader().search("OMEN 777."))
    fractions = [fraction for fraction, _ in slices]
    assert [one.lines[0].text for _, found in slices for one in found] == [
        "Omen 1777.",
        "Omen 777.",
    ]
    assert len(parsed) == 2
    assert fractions == sorted(fractions) and fractions[0] < 0.01 and fractions[-1] == 1


def test_a_patch_plays_exactly_in_both_directions():
    rng = random.Random(4)
    cast = [Character(name) for name in "abcdefg"]
    for _ in range(300):
        old, new = (
            Campaign(characters=tuple(rng.choices(cast, k=rng.randrange(7)))) for _ in range(2)
        )
        changes = patch.from_json(patch.to_json(patch.diff(old, new)))
        assert patch.apply(changes, old) == new
        assert patch.apply(patch.reverse(changes), new) == old


@pytest.mark.parametrize("block", [700, 3_000, 131_072])
def test_the_sieve_finds_just_what_reading_every_step_does(new_campaign, monkeypatch, block):
    rng, opened = random.Random(block), new_campaign("add Zoë")
    said = ["plain"] * 20 + [
        "Ôgre bell",
        "O\u0302gre",
        "ДОМ",
        "bell",
        "Straße",
        "か\u3099き",
        "it's",
    ]
    for _ in range(150):
        command = rng.choice(["undo", "redo", "strike 2", "next session", *["note"] * 12])
        with suppress(Refusal):
            opened.run(f"note {rng.choice(said)}" if command == "note" else command)
    monkeypatch.setattr(log_module, "_BULK_BLOCK", block)
    queries = ["ogre", "ogre bell", "дом", "strasse", "がき", "it's", "zoe", "zebra"]
    quick = [opened.run(f'search "{query}"').text for query in queries]
    monkeypatch.setattr(reading, "with_words", lambda steps, clues: steps)
    assert quick == [opened.run(f'search "{query}"').text for query in queries]
    log, head = Log(opened.path), next(opened.steps()).position
    in_bulk = [one.position for stretch in log.stretches(head) for one in stretch.stored()]
    assert in_bulk == [one.position for one in log.steps(head)] and not log.has_met_gap
    assert sum("Nothing" not in text for text in quick) >= 5


def test_a_search_finds_a_result_by_its_tone_and_by_the_games_name_for_it(new_campaign):
    opened = new_campaign("add Ada edge=1", "roll Ada edge dice=4,2,9", rules="ironsworn")
    for words in ("mixed", "weak hit", "ada mix"):
        assert "Ada rolls Edge" in opened.run(f'search "{words}"').text


def test_a_long_evening_keeps_few_steps_in_memory_and_all_in_the_log(opened):
    for number in range(300):
        opened.run(f"note {number}")
    assert len(opened._disk.log._steps) <= 240
    assert [step.what.events[0].text for step in opened.steps()] == [*map(str, range(300))][::-1]


def test_a_search_finds_someone_under_the_name_that_they_have_now(opened):
    run(opened, "add Mira", "damage Mira 2", "set Mira name=Ysolde")
    assert "Ysolde loses 2" in opened.run('search "ysolde loses"').text


def test_a_search_reads_the_words_of_format_1_and_follows_a_new_name(tmp_path):
    with OpenCampaign.open(unpack(1, "lighthouse-copy", tmp_path / "old"), "script") as opened:
        run(opened, "note Dusk", "set Bram name=Corwin")
        assert "Dawn" in opened.run("search dawn").text
        assert "Corwin joins" in opened.run('search "corwin joins"').text
