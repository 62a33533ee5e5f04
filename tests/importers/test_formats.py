import json
import random

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.tables.drawing import draw
from lighthouse_tui.importers.tables import read_tables
from lighthouse_tui.storage.files import shipped

SKY = [(1, 2, "Clear, cold"), (3, 5, "Fog"), (6, 6, "Grêle")]


@pytest.fixture
def read(tmp_path):
    def read(name, content, encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_tables(tmp_path / name)

    return read


def rows(table):
    return [(row.low, row.high, *row.cells) for row in table.rows]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sky.csv", 'd6,Result\n1-2,"Clear, cold"\n3-5,Fog\n6,Grêle\n'),
        ("sky.csv", "Our sky;\r\n;\r\nRoll;Result\r\n01–02;Clear, cold\r\n3,4,5;Fog\r\n6,0;Grêle"),
        ("sky.csv", "d6,Result\n1,2,Clear, cold\n3 to 5,Fog\nd6,Result\n6+,Grêle"),
        ("sky.csv", "1-2,Clear, cold\n3-5,Fog\n6,Grêle"),
        ("sky.csv", "2 or less|Clear, cold\n3 – 5|Fog\n6|Grêle"),
        ("sky.csv", "Min;Max;Result\n1;2;Clear, cold\n3;5;Fog\n6;6;Grêle"),
        ("sky.csv", "Weight;Result\n2;Clear, cold\n3;Fog\n1;Grêle"),
        ("sky.csv", "d6;Result;d6;Result\n1-2;Clear, cold;6;Grêle\n3-5;Fog;;"),
        ("sky.tsv", "\tResult\tRoll (d6)\n\tClear, cold\t1-2\n\tFog\t'3-5\n\tGrêle\t6"),
        ("sky.txt", "d6\n1-2 Clear, cold\n3-5: Fog\n6. Grêle"),
        ("sky.txt", "d6 | Result\n---|---\n1-2 | Clear, cold\n3-5 | Fog\n6 | Grêle"),
        ("sky.md", "- 1-2 Clear, cold\n- 3-5 *Fog*\n- 6 Grêle"),
        (
            "note.md",
            "---\ntags:\n- a\n- b\n---\n# sky\n### Source: us\n| | |\n|-|-|\n|`dice: 1d6`|Sky|\n"
            "|**1-2**|Clear,<br>cold|\n|3-5|[[Mists|Fog]]|\n|6|[Grêle](x)|\n^sky",
        ),
    ],
)
def test_one_table_however_it_was_written(read, name, text):
    (table,) = read(name, text).tables
    assert (table.name, table.dice, table.columns, rows(table)) == ("sky", "1d6", (), SKY)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_files_keep_their_accents(read, encoding):
    (table,) = read("sky.csv", "1–5;Été\r\n6;“Grêle”", encoding).tables
    assert rows(table) == [(1, 5, "Été"), (6, 6, "“Grêle”")]


@pytest.mark.parametrize("word", ["−1", "▶Quay", "½", "é", "→ ü", "港", "Ёж"])
def test_utf_8_is_never_taken_for_anything_else(read, word):
    assert rows(read("a.csv", f"1;a\n2;{word}").tables[0])[1] == (2, 2, word)


def test_bytes_of_no_known_encoding_are_refused(read):
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        read("a.csv", "1;\x81\x8d\n2;b", "latin-1")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "2 gulls\n\n5 wolves, starving\n\n9 rats"),
        ("a.txt", "Beasts:\n- 2 gulls\n- 5 wolves, starving\n- 9 rats"),
        ("a.csv", 'Result\n2 gulls\n"5 wolves, starving"\n9 rats'),
        ("a.csv", "2 gulls\n5 wolves, starving\n9 rats"),
        ("a.md", "1. 2 gulls\n1. 5 wolves, starving\n1. 9 rats"),
        ("a.md", "|Beast|\n|-|\n|2 gulls|\n|5 wolves, starving|\n|9 rats|"),
    ],
)
def test_entries_without_ranges_are_equally_likely(read, name, text):
    (table,) = read(name, text).tables
    assert table.dice == "1d3"
    assert rows(table) == [(1, 1, "2 gulls"), (2, 2, "5 wolves, starving"), (3, 3, "9 rats")]


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ("01-95;no\n96-00;yes", [100]),
        ("01-99;no\n00;yes", [100]),
        ("d100;R\n00-04;yes\n05-99;no", [100]),
        ("d10;R\n1-8;no\n9-0;yes", [10]),
        ("2-11;no\n12;yes", [6, 6]),
        ("d66;R\n11-36;no\n41-66;yes", [4, 1]),
        ("2d6+3;R\n5-9;no\n10+;yes", [6, 6]),
        ("4dF;R\n-4--1;yes\n0-4;no", [-1, -1, 0, 1]),
    ],
)
def test_the_dice_fit_the_ranges(read, text, faces):
    imported = read("a.csv", text)
    assert draw(imported.tables[0], {}.get, random.Random(1), faces).text == "yes"
    assert not any("gap" in note for note in imported.notes)


def test_a_column_of_other_numbers_stays_a_result(read):
    (table,) = read("a.csv", "Item,Price\nRope,1\nLamp,2\nOar,3").tables
    assert (table.columns, rows(table)[1]) == (("Item", "Price"), (2, 2, "Lamp", "2"))


def test_a_typed_list_keeps_its_ranges_despite_a_gap(read):
    (table,) = read("a.txt", "1-5 Fog\n8-10 Rain").tables
    assert rows(table) == [(1, 5, "Fog"), (8, 10, "Rain")]


def test_gaps_overlaps_and_skipped_lines_are_reported(read):
    assert read("a.csv", "d10,R\n1-3,a\n3,b\n6-5,c\n7,\n8-9,d\n12,e").notes == (
        'a: line 4 was skipped: "6-5" is not a range.',
        "a: line 5 was skipped: it has no text.",
        "a: there is a gap at 4–7 and 10 (beside line 6); a draw that lands there rolls again.",
        "a: rows overlap at 3 (line 3); all that match are drawn.",
        "a: 1d10 cannot roll 12 (line 7).",
    )


@pytest.mark.parametrize("date", ["5-Jan", "Jan-05", "01. Mai", "1/5/2025", "2025-01-05", "45662"])
def test_a_range_turned_into_a_date_is_named(read, date):
    with pytest.raises(Refusal, match=f'line 2 has "{date}", .* date'):
        read("a.csv", f"d20,Result\n{date},Fog\n6-20,Rain")


def test_a_note_holds_many_tables(read):
    imported = read(
        "note.md",
        "# Coast\n## People\n|d2|Name|Trade|\n|-|-|-|\n|1|A\\|B|<any>|\n|2|C|x|lost|\n\n^folk\n"
        "# Hills\n## People\n- `dice: 1d6*10` or 2*3*4\n- `dice: [[note#^folk]]`\n\n"
        "```\n- not\n- this\n```\n\n| broken | table |\n",
    )
    coast, hills = imported.tables
    assert (coast.name, hills.name) == ("People (Coast)", "People (Hills)")
    assert (coast.columns, rows(coast)[0]) == (("Name", "Trade"), (1, 1, "A|B", "<any>"))
    assert hills.rows[0].cells == ("[[1d6*10]] or 2*3*4",)
    assert [link.table for link in hills.rows[1].links] == ["People (Coast)"]
    broken, lost = imported.notes
    assert broken.startswith("Line 19 was skipped")
    assert "line 6 has more cells" in lost


def test_long_and_repeated_names_stay_unique(read):
    imported = read("a.md", f"# {'x' * 120}\n- a\n- b\n" * 2)
    assert [table.name for table in imported.tables] == ["x" * 100, "x" * 98 + " 2"]


def test_a_foundry_export(read):
    results = [
        {"range": [1, 2], "weight": 9, "text": "<p>[[/r 1d6]] eels</p>&amp; more"},
        {"range": [3, 3], "name": "Net", "description": "Of @UUID[Actor.x]{Maud}"},
        {"range": [4, 4], "text": "Loot", "documentCollection": "RollTable"},
        {"range": "all", "text": "Malformed"},
    ]
    imported = read("a.json", {"name": "Catch", "formula": "1d4", "results": results})
    (table,) = imported.tables
    assert (table.name, table.dice, table.rows[2].links[0].table) == ("Catch", "1d4", "Loot")
    assert rows(table)[:2] == [(1, 2, "[[1d6]] eels & more"), (3, 3, "Net: Of Maud")]
    assert imported.notes[0].startswith("Catch: result 4 was skipped")
    assert (
        imported.notes[1]
        == 'Catch: a link on result 3 leads to "Loot", which has not been imported.'
    )


def test_a_datasworn_package_of_either_version(read):
    further = [{"oracle": "sea/name", "number_of_rolls": 2, "duplicates": "keep"}]
    old = [{"min": 1, "max": 6, "text": "__Ask__", "oracle_rolls": further}, {"text": "Never"}]
    new = [{"roll": {"min": 1, "max": 4}, "text": "[Gull](id:x)"}]
    oracles = {
        place: {"name": place, "contents": {"n": {"_id": key, "name": "Name", "rows": written}}}
        for place, key, written in [("Land", "land/name", old), ("Sea", "sea/name", new)]
    }
    imported = read("a.json", {"oracles": oracles})
    land, sea = imported.tables
    assert draw(land, {"Name (Sea)": sea}.get, random.Random(1)).text == "Ask → Gull; Gull"
    assert imported.notes == ("Name (Land): row 2 was skipped: it cannot be rolled.",)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", " \n", "is empty"),
        ("a.csv", "d6,Result\n", "no results"),
        ("a.csv", "d6,Result\n7,Fog", "none of its rows"),
        ("a.csv", 'd6,Result\n1,"Fog\n2,Rain', "Line 2 opens a quote"),
        ("a.csv", "\0\1\2", "not readable text"),
        ("a.xlsx", "PK", "Save the sheet as CSV"),
        ("a.pdf", "%PDF", "Copy its tables into a text file"),
        ("000005.ldb", "x", "fvtt package unpack"),
        ("a.yml", "name: x\n results: [", "not valid YAML at line 2"),
        ("a.db", '{"name": "a"}\n{"name": ]\n', "not valid JSON at line 2"),
        ("a.json", '{"name": "a", "results": ["x1"]}', "Import the folder"),
        ("a.md", "```js\n- a\n- b", "Line 1 opens a code block"),
        ("a.md", "Only prose.", "no usable table"),
        ("a.json", '{"name": "An actor"}', "no usable table"),
        ("a.json", '{\n"name": }', "not valid JSON at line 2"),
        pytest.param("a.json", "[" * 500_000, "nests too deeply", id="deep"),
    ],
)
def test_a_file_with_no_table_is_refused_with_the_cause(read, name, text, message):
    with pytest.raises(Refusal, match=message):
        read(name, text)


def test_the_shipped_tables_are_whole_and_named_after_their_files():
    paths = list((shipped("rules") / "tables").rglob("*.md"))
    assert paths
    for path in paths:
        imported = read_tables(path)
        (table,) = imported.tables
        assert (table.name.lower().replace(" ", "-"), imported.notes) == (path.stem, ())
        for face in range(1, len(table.rows) + 1):
            assert "[[" not in draw(table, {}.get, random.Random(1), [face]).text
