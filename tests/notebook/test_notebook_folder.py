"""Finding notes, following links between them, and staying inside their folder."""

import os
import unicodedata

import pytest

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.notebook.notebook import Notebook
from lighthouse_tui.notebook.reading.page import note_text
from lighthouse_tui.storage.files import shipped
from tools.bench import vaults


def write(folder, notes):
    """Each name gets ".md", unless it has an ending."""
    folder.mkdir(exist_ok=True)
    for name, text in notes.items():
        file = folder / (name if "." in name[-4:] else f"{name}.md")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def notebook_of(tmp_path, notes):
    return Notebook(write(tmp_path / "vault", notes))


def contents(folder):
    return {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}


TOWN = {
    "Places/Tarn": "---\naliases: [The Lake, No]\ntags: '#wet, cold'\n---\n[[Søren]], [[a ghost]]",
    "People/Søren": "Lives by [the water](../Places/Tarn.md#Shore).",
    unicodedata.normalize("NFD", "People/Zoé_Marsh"): "[[the lake|here]] `[[Søren]]` %%[[Søren]]%%",
    "North/Inn": "Cold. [[Cellar]]",
    "North/Cellar": "Ice.",
    "South/Inn": "Warm. [[cellar]] [x](North/Cellar) [[Zoé_Marsh]]",
    "South/Cellar": "Wine.",
    ".trash/Old": "Thrown away.",
}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("tarn", "Tarn"),
        ("THE LAKE", "Tarn"),
        ("no", "Tarn"),
        ("the l", "Tarn"),
        ("soren", "Søren"),
        ("zoe marsh", "Zoé_Marsh"),
        ("people/zo", "Zoé_Marsh"),
        ("Places/Tarn.md", "Tarn"),
        ("north/inn", "Inn"),
    ],
)
def test_a_note_is_found_by_name_alias_path_or_start(tmp_path, typed, name):
    assert notebook_of(tmp_path, TOWN).find(typed).name == name


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("inn", '"inn" could be North/Inn or South/Inn.'),
        ("Tran", 'No note is called "Tran". Did you mean Tarn?'),
        ("old", 'No note is called "old".'),
        (".trash/Old", "No note is called"),
        ("", "No note is called"),
    ],
)
def test_a_name_that_fits_none_or_several_is_refused(tmp_path, typed, refusal):
    with pytest.raises(Refusal, match=refusal):
        notebook_of(tmp_path, TOWN).find(typed)


def test_links_and_backlinks_leave_out_code_and_comments(tmp_path):
    notebook = notebook_of(tmp_path, TOWN)
    assert notebook.links(notebook.find("Tarn")) == ["Søren", "a ghost"]
    assert notebook.backlinks(notebook.find("Tarn")) == ["Søren", "Zoé_Marsh"]
    assert notebook.backlinks(notebook.find("Søren")) == ["Tarn"]
    assert notebook.backlinks(notebook.find("Zoe")) == ["Inn"]


def test_a_shared_name_means_the_note_beside_the_link(tmp_path):
    notebook = notebook_of(tmp_path, TOWN)
    assert notebook.backlink_paths(notebook.find("South/Cellar")) == ["South/Inn.md"]
    assert notebook.backlink_paths(notebook.find("North/Cellar")) == [
        "North/Inn.md",
        "South/Inn.md",
    ]


def test_front_matter_that_does_not_parse_keeps_what_does(tmp_path):
    text = "---\ndate: {{date}} <% x %>: :\naliases:\n  - Form\ntags: a, b\n---\nBody"
    notebook = notebook_of(tmp_path, {"Template": text})
    note = notebook.find("form")
    assert (note.document.properties["tags"], note_text(notebook, note)) == ("a, b", "Body")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_note_is_read_however_it_was_saved(tmp_path, encoding, end):
    data = "---\nalias: Café\n---\n# Thé\nÀ 2 €\n".replace("\n", end).encode(encoding)
    notebook = notebook_of(tmp_path, {"A": data})
    text, _, caution = note_text(notebook, notebook.find("cafe")).partition("\n\n")
    assert text == "Thé\nÀ 2 €"
    assert ("read as Windows-1252" in caution) == (encoding == "windows-1252")


def test_files_that_cannot_be_read_are_named_and_skipped(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "NOTE_BYTES", 50)
    notebook = notebook_of(
        tmp_path, {"Good": "ok", "Blob": b"\0\1\x81", "Big": "x" * 51, "Nil": ""}
    )
    os.mkfifo(tmp_path / "vault/Pipe.md")
    (tmp_path / "vault" / os.fsdecode(b"caf\xe9.md")).write_text("x")
    (tmp_path / "vault/Loop.md").symlink_to("Loop.md")
    told = "\n".join(notebook.skipped())
    for words in ("Blob.md is not readable", "Big.md is over", "Pipe.md is not a", "caf", "Loop"):
        assert words in told
    assert (notebook.find("good").text, notebook.find("nil").text) == ("ok", "")


def test_notes_past_the_limit_are_skipped_with_a_message(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "NOTES", 2)
    notebook = notebook_of(tmp_path, dict.fromkeys("abc", "x"))
    assert notebook.count() == 2
    assert notebook.skipped() == ["The limit is 2 notes, so the rest were skipped."]


def test_nothing_outside_the_folder_is_read(tmp_path):
    outside = write(tmp_path / "outside", {"Diary": "Zzprivate"})
    embeds = f"![[../outside/Diary]] ![[{outside}/Diary]] ![[Leak]] ![](Door/Diary.md) ![[Twin]]"
    notebook = notebook_of(tmp_path, {"Home": embeds, "Real": "inside"})
    (notebook.folder / "Leak.md").symlink_to(outside / "Diary.md")
    (notebook.folder / "Door").symlink_to(outside)
    (notebook.folder / "Round").symlink_to(notebook.folder)
    (notebook.folder / "Twin.md").symlink_to("Real.md")
    text = note_text(notebook, notebook.find("Home"))
    assert "inside" in text and "Zz" not in text
    assert (notebook.search("zzprivate"), notebook.count()) == ([], 3)
    assert notebook.skipped() == [
        "Door leads outside the folder of notes.",
        "Leak.md leads outside the folder of notes.",
    ]
    for path in ("Leak.md", "Door/Diary.md", "../outside/Diary.md", str(outside / "Diary.md")):
        with pytest.raises(Refusal):
            notebook.note(path)


def test_a_folder_whose_name_only_starts_the_same_is_outside(tmp_path):
    outside, notebook = write(tmp_path / "vault 2", {"Diary": "Zz"}), notebook_of(tmp_path, {})
    (notebook.folder / "Leak.md").symlink_to(outside / "Diary.md")
    with pytest.raises(Refusal, match="leads outside"):
        notebook.note("Leak.md")


def test_a_missing_folder_is_a_message(tmp_path):
    notebook = Notebook(tmp_path / "gone")
    assert notebook.status() == f"The folder of notes {tmp_path / 'gone'} is missing."
    assert notebook.search("x") == notebook.tables.all() == notebook.complete("") == []
    with pytest.raises(Refusal, match="is missing"):
        notebook.find("x")
    with pytest.raises(Refusal, match="No folder of notes is linked"):
        Notebook(None).find("x")


def test_reading_writes_nothing_in_the_folder(tmp_path):
    before = contents(vaults.make(tmp_path / "vault", 30))
    notebook = Notebook(tmp_path / "vault")
    hits = notebook.search("the", 100)
    assert len(hits) > 20 and all(note_text(notebook, notebook.note(hit.path)) for hit in hits)
    assert (contents(tmp_path / "vault"), notebook.skipped()) == (before, [])


def test_every_link_in_the_example_leads_somewhere():
    notebook = Notebook(shipped("saves") / "saltmere.notes")
    notes = [notebook.note(file.name) for file in notebook.folder.glob("*.md")]
    assert {name for note in notes for name in notebook.links(note)} == {one.name for one in notes}
    assert notebook.path_named("Ansel") == "Keeper Ansel.md"
    assert [table.name for table in notebook.tables.all()] == [
        "Flotsam",
        "Heard on the quay",
        "The reef",
    ]
