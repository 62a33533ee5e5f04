"""A table can be drawn on exactly when it is shown."""

from random import Random

import pytest

from lighthouse_tui.game.tables.drawing import draw
from lighthouse_tui.importers.tables import read_tables
from lighthouse_tui.markdown import block_reader
from lighthouse_tui.notebook.reading.blocks import TableDraw
from lighthouse_tui.notebook.reading.page import Page
from tests.notebook.test_notebook_folder import notebook_of

TABLE = "| d2 | Sky |\n|-|-|\n| 1 | WORD |\n| 2 | Sun |"
# Each place, the margin of the table's lines there, and whether it is a table there.
PLACES = [
    ("{}", "", True),
    ("- ```\n  code\n  ```\n\n{}", "", True),
    ("- ```\n  never closed\n\n{}", "", True),
    ("> ```\n> never closed\n\n{}", "", True),
    ("Words\n{}", "", True),
    ("> [!secret]\n{}", "> ", True),
    ("- Item\n\n{}", "  ", True),
    ("`%%`\n\n{}", "", True),
    ("%% two\n\nlines %%\n\n{}", "", True),
    ("<div hidden>\n\n{}\n\n</div>", "", False),
    ("<div hidden><div></div>\n\n{}\n\n</div>", "", False),
    ("Words\n\n{}", "    ", False),
    ("%%\n{}\n%%", "", False),
    ("Words <!--\n\n{}\n\n-->", "", False),
    ("~~~\n{}\n~~~", "", False),
    ("- ```\n{}\n  ```", "  ", False),
]


def placed(number, word):
    place, margin, _ = PLACES[number]
    rows = TABLE.replace("WORD", word).split("\n")
    return f"# {word}\n\n" + place.format("\n".join(margin + row for row in rows))


def first_results(notebook):
    """Of the tables that the reader offers, and of those that the index lists."""
    blocks = Page(notebook, notebook.find("Home"), is_drawn=True).blocks()
    targets = [
        run.target for one in blocks for run in one.runs if isinstance(run.target, TableDraw)
    ]
    offered = map(notebook.tables.drawn_on, targets)
    listed = map(notebook.tables.load, notebook.tables.all())
    return [sorted(draw(*one, Random(1), [1]).text for one in some) for some in (offered, listed)]


def test_a_table_is_drawn_on_exactly_when_it_is_shown(tmp_path):
    rng = Random(1)
    mixes = [[number] for number in range(len(PLACES))]
    mixes += [rng.sample(range(len(PLACES)), 5) for _ in range(30)]
    for at, mix in enumerate(mixes):
        (folder := tmp_path / str(at)).mkdir()
        text = "\n\n".join(placed(number, f"Fog{number}x") for number in mix)
        notebook = notebook_of(folder, {"Home": text})
        blocks = Page(notebook, notebook.find("Home")).blocks()
        shown = sorted(block.rows[0][1][0].text for block in blocks if block.kind == "table")
        assert shown == sorted(f"Fog{number}x" for number in mix if PLACES[number][2]), text
        assert first_results(notebook) == [shown, shown], text
        notebook.close()


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("|d2|Sky|d3|Loot|\n|-|-|-|-|\n|1|Fog|1|Oar|\n|2|Sun|2|Net|\n| | |3|Keg|", ["Fog", "Oar"]),
        ("<table>\n\n<tr><td>1<td>Fog\n\n    <tr><td>2<td>Sun\n</table>", ["Fog"]),
        ("Roll 1d2:\n\n- Fog\n- Sun", ["Fog"]),
        ("It deals 2d6. Then roll d2:\n- Fog\n\n%% rare %%\n\n- Sun", ["Fog"]),
        ("Roll d20:\n- Fog (1-15)\n- Sun (16-20)", ["Fog"]),
        ("It deals 2d6:\n- Fog\n- Sun", []),
        ("1. Fog\n   2-3 miles off\n2. Sun", ["Fog 2-3 miles off"]),
        ("```\n1-2 Fog\n3 Sun\n```", ["Fog"]),
        ("```\n1-2 Fog\n3 Sun", []),
    ],
)
def test_each_table_of_any_shape_is_offered_where_it_lies(tmp_path, text, results):
    assert first_results(notebook_of(tmp_path, {"Home": text})) == [results, results]


@pytest.mark.parametrize(
    ("place", "is_secret"),
    [
        ("<!-- gm-only -->\n{}\n<!-- /gm-only -->", True),
        ("## GM notes\n{}", True),
        ("<section class=secret>\n\n{}\n\n</section>", True),
        ("> [!secret]\n> Words\n\n{}", False),
        ("{}\n| 3 | Rain [!secret] Acid |", False),
    ],
)
def test_an_imported_table_knows_that_it_lay_in_a_secret(tmp_path, place, is_secret):
    (tmp_path / "Sky.md").write_text(place.format(TABLE))
    assert [table.is_secret for table in read_tables(tmp_path / "Sky.md").tables] == [is_secret]


def test_a_note_whose_dice_fit_none_of_its_lists_is_indexed_with_no_parse(tmp_path, monkeypatch):
    monkeypatch.delattr(block_reader, "BlockReader")
    text = "It deals 1d4:\n- Fog\n- Sun\n## More\n- Ice\n- Hail"
    notebook = notebook_of(tmp_path, {"Home": text})
    assert notebook.search("hail") and not notebook.skipped()


def test_an_import_reads_a_wholly_indented_file_and_names_an_indented_table(tmp_path):
    indented = "".join(f"    {row}\n" for row in TABLE.split("\n"))
    (tmp_path / "Sky.md").write_text(indented)
    assert len(read_tables(tmp_path / "Sky.md").tables) == 1
    (tmp_path / "Sky.md").write_text(f"{TABLE}\n\n# More\n\n{indented}")
    imported = read_tables(tmp_path / "Sky.md")
    assert len(imported.tables) == 1 and "Line 8" in imported.notes[0]
