"""Any reader can have the records of a file or a folder, whatever they describe."""

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.importers.formats.files import Files
from lighthouse_tui.importers.formats.records import RECORDS, read_records


def test_a_folder_gives_each_files_records_and_names_the_rest(tmp_path):
    (folder := tmp_path / "foes").mkdir()
    texts = {
        "one.json": '{"name": "Eel"}',
        "pack.db": '{"_id": "a", "name": "Old"}\n{"_id": "a", "name": "Hag"}\n{"name": "Rat"}',
        "two.yml": "name: Imp\n---\nname: Wisp",
        "broken.json": "{",
        "notes.md": "# Eel",
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    files = Files(folder, RECORDS)
    assert {
        name: [one["name"] for one in found] for name, found in read_records(files).items()
    } == {
        "one.json": ["Eel"],
        "pack.db": ["Hag", "Rat"],
        "two.yml": ["Imp", "Wisp"],
    }
    passed_over, broken = files.notes
    assert "notes.md" in passed_over and broken.startswith("broken.json is not valid JSON")
    with pytest.raises(Refusal, match="not valid JSON"):
        read_records(Files(folder / "broken.json", RECORDS))
