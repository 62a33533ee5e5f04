"""Search, completion and tables, and the index behind them."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.tables.drawing import draw
from lighthouse_tui.notebook.index import kept_index
from lighthouse_tui.notebook.index.database import Index
from lighthouse_tui.notebook.notebook import Notebook
from tests.notebook.test_notebook_folder import notebook_of, write

HARBOUR = {
    "Crane": "A machine.",
    "Crane driver": "Asleep.",
    "Old crane": "Rusty.",
    "Quay": "---\nalias: Wharf\n---\n## Gulls\nOne crane.\n"
    "Tar and a **good** [[Crane|crane]], Ögre.",
    "Sea/Inn": "灯台の光が消えた",
    "Land/Inn": "A good bed, NOT a dear one.",
}


def names(hits):
    return [hit.name for hit in hits]


def test_names_come_before_bodies_and_every_word_must_be_there(tmp_path):
    notebook = notebook_of(tmp_path, HARBOUR)
    assert [(hit.name, hit.rank) for hit in notebook.search("CRANE")] == [
        ("Crane", 0),
        ("Crane driver", 1),
        ("Old crane", 2),
        ("Quay", 3),
    ]
    (hit,) = notebook.search("cra goo ogre")
    assert (hit.name, hit.line, hit.text) == ("Quay", 6, "Tar and a good crane, Ögre.")
    assert names(notebook.search("wha")) == ["Quay"]
    assert names(notebook.search("光が")) == ["Inn"]
    assert notebook.search("rane") == notebook.search("crane whale") == []


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("bed NOT dear", ["Inn"]),
        ("asleep OR rusty", []),
        ('"rusty', ["Old crane"]),
        ("names:crane", []),
        ("-rusty* ^ (", ["Old crane"]),
        ("% _ ' \0 \ud800", []),
    ],
)
def test_what_is_typed_is_never_query_syntax(tmp_path, typed, found):
    notebook = notebook_of(tmp_path, HARBOUR)
    assert names(notebook.search(typed)) == found
    assert notebook.complete(typed) == notebook.tables.search(typed) == []


def test_completion_gives_what_a_link_needs(tmp_path):
    notebook = notebook_of(tmp_path, HARBOUR)
    assert notebook.complete("cr") == ["Crane", "Crane driver", "Old crane"]
    assert sorted(notebook.complete("in")) == ["Land/Inn", "Sea/Inn"]
    assert notebook.complete("sea/") == ["Sea/Inn"]
    assert notebook.complete("wh") == ["Quay|Wharf"]
    assert notebook.complete("Quay#gu") == ["Quay#Gulls"]


def table(*rows, head="| d{} | Result |"):
    lines = [f"| {at} | {row} |" for at, row in enumerate(rows, 1)]
    return "\n".join([head.format(len(rows)), "|---|---|", *lines, ""])


TABLES = {
    "A/Guests": "# Guests\n" + table("A `dice: [[Jobs#^main]]` in [[#Hats]]", "Nobody")
    + "## Hats\n" + table("felt", "felt"),
    "A/Jobs": table("cooper with `dice: [[Tools^t]]`") + "\n^main",
    "B/Jobs": table("wrong") + "\n^main",
    "Tools": table("an adze") + "\n^t",
    "Omens": "# Omens\n- Read this\n- Then roll\n\n" + table("Crows", "Smoke"),
    "Shopping": "- eggs\n- rope",
}  # fmt: skip


def drawn(notebook, name):
    return draw(*notebook.tables.load(notebook.tables.find(name)), Random(1), [1]).text


def test_tables_are_drawn_on_across_notes(tmp_path):
    notebook = notebook_of(tmp_path, TABLES)
    assert drawn(notebook, "gue") == "A cooper with an adze in felt"
    assert drawn(notebook, "omens") == "Crows"
    assert drawn(notebook, "jobs (b)") == "wrong"
    assert [(one.name, one.dice) for one in notebook.tables.all()] == [
        ("Guests", "1d2"),
        ("Hats", "1d2"),
        ("Jobs (A)", "1d1"),
        ("Jobs (B)", "1d1"),
        ("Omens", "1d2"),
        ("Tools", "1d1"),
    ]
    assert names(notebook.tables.search("jo")) == ["Jobs (A)", "Jobs (B)"]
    with pytest.raises(Refusal, match=r"could be Jobs \(A\) or Jobs \(B\)"):
        notebook.tables.find("jobs")


def test_a_refresh_sees_what_was_added_changed_and_removed(tmp_path):
    notebook = notebook_of(tmp_path, {"A": "alpha", "B": "alpha [[A]]"})
    assert len(notebook.search("alpha")) == 2
    write(notebook.folder, {"A": "omega point", "C": "alpha"})
    (notebook.folder / "B.md").unlink()
    notebook.refresh()
    assert (names(notebook.search("alpha")), notebook.backlinks(notebook.find("a"))) == (["C"], [])


def test_a_changed_note_is_indexed_again_without_the_rest(tmp_path, monkeypatch):
    notebook = notebook_of(tmp_path, {"A": "---\nalias: Old\n---\n[[B]]", "B": "beta"})
    assert notebook.backlinks(notebook.find("b")) == ["A"]
    monkeypatch.setattr(kept_index.KeptIndex, "_fail", lambda _, error: pytest.fail(str(error)))
    write(notebook.folder, {"A": "No link, but a pâté\xa0éclair"})
    notebook.refresh()
    assert notebook.backlinks(notebook.find("b")) == notebook.search("old") == []
    assert names(notebook.search("pate eclair")) == ["A"]
    write(notebook.folder, {"A": "salt\xa0pork"})
    notebook.refresh()
    assert names(notebook.search("pork")) == ["A"]


def index_file(home):
    (file,) = (home / "cache").glob("*.sqlite")
    return file


@pytest.mark.parametrize("kept", [0, 100, 5000, 30000])
def test_a_damaged_index_is_made_again(tmp_path, home, kept):
    with closing(notebook_of(tmp_path, HARBOUR)) as notebook:
        notebook.refresh()
    data = index_file(home).read_bytes()
    index_file(home).write_bytes(data[:kept] + b"?" * (len(data) - kept))
    assert names(Notebook(notebook.folder).search("rusty")) == ["Old crane"]


def test_an_index_that_another_program_is_writing_is_left_to_it(tmp_path, home, monkeypatch):
    with closing(notebook_of(tmp_path, HARBOUR)) as notebook:
        notebook.refresh()
    write(notebook.folder, {"Later": "afterwards"})
    monkeypatch.setattr(kept_index, "Index", lambda file, patience: Index(file, 0))
    with closing(sqlite3.connect(index_file(home))) as other:
        other.execute("BEGIN IMMEDIATE")
        second = Notebook(notebook.folder)
        assert second.find("later").text == "afterwards" and "is locked" in second.status()


def test_two_programs_share_an_index(tmp_path):
    folder = write(tmp_path / "vault", {f"N{n}": "shared word" for n in range(200)})
    script = (
        "import sys, pathlib; from lighthouse_tui.notebook.notebook import Notebook;"
        "print(len(Notebook(pathlib.Path(sys.argv[1])).search('shared', 500)))"
    )
    both = [
        subprocess.Popen([sys.executable, "-c", script, folder], stdout=subprocess.PIPE)
        for _ in range(2)
    ]
    assert [one.communicate()[0] for one in both] == [b"200\n", b"200\n"]


@pytest.fixture
def live(tmp_path):
    with closing(Notebook(write(tmp_path / "vault", HARBOUR), is_live=True)) as notebook:
        yield notebook


def until(notebook, is_so):
    for _ in range(3000):
        notebook.poll()
        if is_so():
            return
        time.sleep(0.02)
    pytest.fail("It never came about.")


def finds(notebook, typed, *wanted):
    until(notebook, lambda: names(notebook.search(typed)) == list(wanted))


def test_a_note_is_read_by_name_before_there_is_an_index(live):
    assert (live.find("old cr").text, live.count()) == ("Rusty.", 0)
    assert live.status() == "Still indexing the notes."
    until(live, lambda: not live.status())
    assert live.count() == len(HARBOUR)


def test_changes_by_other_programs_show_up_by_themselves(live, tmp_path):
    finds(live, "rusty", "Old crane")
    write(live.folder, {"New/Deep/Gull": "rusty"})
    (live.folder / "Old crane.md").unlink()
    finds(live, "rusty", "Gull")
    write(live.folder, {"New/Deep/Gull": "shiny"})
    finds(live, "shiny", "Gull")
    (live.folder / "New").rename(live.folder / "Moved")
    until(live, lambda: live.path_named("gull") == "Moved/Deep/Gull.md")
    live.folder.rename(tmp_path / "away")
    assert live.poll() and "is missing" in live.status()
    write(tmp_path / "away", {"Back": "returned"}).rename(live.folder)
    finds(live, "returned", "Back")
    until(live, lambda: not live.poll())


def test_the_cache_may_be_emptied_during_play(live, home):
    finds(live, "rusty", "Old crane")
    shutil.rmtree(home / "cache")
    write(live.folder, {"Later": "afterwards"})
    finds(live, "afterwards", "Later")
    assert index_file(home).exists()


def test_with_nowhere_to_write_notes_are_read_by_name_until_there_is(live, home, monkeypatch):
    home.write_text("a file, so that no folder can be made")
    assert live.poll() and not live.poll()
    for notebook in (live, Notebook(live.folder)):
        assert (notebook.find("old cr").text, notebook.search("rusty")) == ("Rusty.", [])
        assert f"cannot be indexed in {home / 'cache'}: not a directory" in notebook.status()
    home.unlink()
    monkeypatch.setattr(kept_index, "_SECONDS_BETWEEN_TRIES", 0)
    finds(live, "rusty", "Old crane")
    until(live, lambda: not live.status())


def test_an_indexer_that_dies_is_started_again(live):
    finds(live, "rusty", "Old crane")
    live.catalog.index._indexer.kill()
    write(live.folder, {"Later": "afterwards"})
    finds(live, "afterwards", "Later")


def test_another_versions_index_is_removed_once_it_is_no_longer_used(tmp_path, home):
    with closing(notebook_of(tmp_path, HARBOUR)) as notebook:
        notebook.refresh()
    ours = index_file(home)
    in_use, stale = (ours.with_stem(ours.stem + ending) for ending in "ab")
    shutil.copy(ours, in_use)
    os.utime(ours.rename(stale), (0, 0))
    Notebook(notebook.folder).refresh()
    assert set(ours.parent.glob("*.sqlite")) == {ours, in_use}


def test_a_live_notebook_reads_while_another_program_writes(live, home):
    finds(live, "rusty", "Old crane")
    with closing(sqlite3.connect(index_file(home), 30)) as other:
        other.execute("BEGIN IMMEDIATE")
        other.execute("DELETE FROM names")
        live.poll()
        assert live.find("wharf").name == "Quay"


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_the_watcher_ends_when_its_parent_is_killed(tmp_path):
    script = (
        "import sys, pathlib; from lighthouse_tui.notebook.notebook import Notebook;"
        "notes = Notebook(pathlib.Path(sys.argv[1]), is_live=True); notes.poll();"
        "print(notes.catalog.index._indexer.pid, flush=True); input()"
    )
    command = [sys.executable, "-c", script, write(tmp_path / "vault", HARBOUR)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        watcher = int(parent.stdout.readline())
        assert os.getpriority(os.PRIO_PROCESS, watcher) == 19
        parent.send_signal(signal.SIGKILL)

    def has_ended():
        try:
            return Path(f"/proc/{watcher}/stat").read_text().split()[2] == "Z"
        except OSError:
            return True

    until(Notebook(None), has_ended)


def test_the_words_of_a_note_are_found_before_the_index_has_heard_of_it(tmp_path):
    write(tmp_path / "vault", {"Pier": "Fog.\n\nA crane rusts."})
    notebook = Notebook(tmp_path / "vault", is_live=True)
    notebook.wrote("Pier.md")
    assert [(hit.name, hit.text) for hit in notebook.search("rust cra")] == [
        ("Pier", "A crane rusts.")
    ]
    assert notebook.search("crane gull") == []


def test_only_the_gm_may_open_the_folder_of_the_index(tmp_path, home):
    notebook_of(tmp_path, {"Home": "A secret"}).refresh()
    assert index_file(home).parent.stat().st_mode & 0o077 == 0
