"""Foundry's packs and Datasworn's packages, and storing what was read."""

import json
import random

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.tables.addresses import find_table
from lighthouse_tui.game.tables.drawing import draw
from lighthouse_tui.game.tables.table import CellSpan, RandomTable, RangeColumn, TableLink, TableRow
from lighthouse_tui.importers.tables import read_tables
from lighthouse_tui.storage.table_store import read_table, store_tables


@pytest.fixture
def write(tmp_path):
    def write(name, *values):
        path = tmp_path / "pack" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = (one if isinstance(one, str) else json.dumps(one) for one in values)
        path.write_text("\n".join(lines), encoding="utf-8")
        return path

    return write


def told(imported, name, *faces):
    def find(wanted):
        return find_table(wanted, imported.tables)

    return draw(find(name), find, random.Random(1), faces or None).text


def foundry(name, text, **more):
    return {"_id": name.lower(), "name": name, "results": [{"range": [1, 1], "text": text}]} | more


def test_a_db_holds_the_latest_version_of_each_table(write):
    gone = {"_id": "gone", "$$deleted": True}
    lines = (
        foundry("Sky", "old"),
        foundry("Gone", "x"),
        foundry("Sky", "new"),
        gone,
        "",
        foundry("Sea", "calm"),
    )
    imported = read_tables(write("tables.db", *lines))
    assert [(one.name, one.rows[0].cells) for one in imported.tables] == [
        ("Sky", ("new",)),
        ("Sea", ("calm",)),
    ]


def test_yaml_keeps_its_words_as_they_were_typed(write):
    results = "".join(
        f"- range: [{n}, {n}]\n  name: {word}\n" for n, word in enumerate(["No", "1:30", "007"], 1)
    )
    (table,) = read_tables(
        write("a.yml", f"name: Ask\nformula: null\nreplacement: false\nresults:\n{results}")
    ).tables
    assert ([row.cells[0] for row in table.rows], table.dice, table.repeats) == (
        ["No", "1:30", "007"],
        "1d3",
        False,
    )


def test_yaml_that_holds_itself_ends(write):
    with pytest.raises(Refusal, match="no usable table"):
        read_tables(write("a.yml", "&a [*a, *a]"))


def test_results_in_files_of_their_own_find_their_table(write):
    for table, word, ids in [("sky", "Fog", ["r1"]), ("sea", "Swell", ["r1", "r2"])]:
        write(f"{table}/table.json", {"_id": table, "name": table, "results": ids})
        write(
            f"{table}/results/one.json", {"_id": "r1", "range": [1, 1], "weight": 1, "text": word}
        )
    write("keyed.json", {"_id": "k", "_key": "!tables!k", "name": "keyed"})
    write("k1.json", {"_key": "!tables.results!k.k1", "range": [1, 1], "text": "Bell"})
    imported = read_tables(
        write("stray.json", {"_id": "s", "range": [1, 1], "drawn": False}).parent
    )
    assert [told(imported, name) for name in ("sky", "sea", "keyed")] == ["Fog", "Swell", "Bell"]
    stray, lost = imported.notes
    assert "results in stray.json" in stray
    assert lost.endswith('result 2 was skipped: no file has the id "r2".')


def test_a_leveldb_pack_is_refused_with_the_way_out(write):
    write("CURRENT", "MANIFEST-000002")
    with pytest.raises(Refusal, match="fvtt package unpack"):
        read_tables(write("MANIFEST-000002", "x").parent)


@pytest.mark.parametrize(
    ("target", "text"),
    [
        ({"documentUuid": "Compendium.coast.tables.RollTable.loot"}, "Rope"),
        ({"documentCollection": "RollTable", "documentId": "loot"}, "Rope"),
        ({"collection": "coast.tables", "resultId": "loot"}, "Rope"),
        ({"collection": "coast.items", "resultId": "sword"}, "Its old name"),
    ],
)
def test_a_result_leads_to_a_table_by_its_id(write, target, text):
    chest = {"name": "Chest", "results": [{"range": [1, 1], "text": "Its old name"} | target]}
    imported = read_tables(write("a.db", chest, foundry("Loot", "Rope")))
    assert (told(imported, "Chest"), imported.notes) == (text, ())


def test_a_variable_in_a_formula_counts_as_nothing(write):
    imported = read_tables(
        write("a.json", foundry("Fright", "Flees", formula="1d1[fear] + @mod.a"))
    )
    assert imported.tables[0].dice == "1d1"
    assert imported.notes == ("Fright: @mod.a in its formula counts as nothing.",)


def oracle(key, name, *rows):
    numbered = [{"min": n, "max": n} | row for n, row in enumerate(rows, 1)]
    return {"_id": f"bay/oracles/{key}", "name": name, "dice": f"1d{len(rows)}", "rows": numbered}


def test_an_oracle_keyed_name_does_not_name_its_neighbours(write):
    def world(name):
        contents = {"name": oracle(f"{name}/name", "Name", {"text": "x"})}
        towns = {
            "name": "Towns",
            "contents": {"a": oracle(f"{name}/towns/a", "Far", {"text": "y"})},
        }
        return {"name": name, "contents": contents, "collections": {"towns": towns}}

    imported = read_tables(write("a.json", {"oracles": {"ice": world("Ice"), "ash": world("Ash")}}))
    assert [table.name for table in imported.tables] == [
        "Name (Ice)",
        "Far (Ice)",
        "Name (Ash)",
        "Far (Ash)",
    ]


def test_templates_and_links_put_results_in_their_places(write):
    hue, beast = "bay/oracles/inn/hue", "bay/oracles/inn/words/beast"
    both = [{"oracle": hue}, {"oracle": beast}]
    inn = oracle(
        "inn/name",
        "Inn",
        {
            "text": "x",
            "template": {"text": f"The {{{{text:{hue}}}}} {{{{text2:{beast}}}}}"},
            "oracle_rolls": both,
        },
        {"text": "x", "template": {"text": "{{text>oracle_rollable:bay/inn/hue}} Rest"}},
        {"text": "x", "template": {"text": "{{text:bay/oracles/inn/beast}}"}},
        {"text": f"[Hue](id:{hue}) and gold", "oracle_rolls": both[:1]},
        {"text": f"[Painted](id:{hue})", "oracle_rolls": both[:1]},
    )
    parts = [
        oracle("inn/hue", "Hue", {"text": "Red"}),
        oracle("inn/words/beast", "Beast", {"text": "Eel", "text2": "Eels"}),
    ]
    imported = read_tables(write("a.json", {"oracles": [inn, *parts]}))
    texts = [told(imported, "Inn", face) for face in range(1, 6)]
    assert (texts, imported.notes) == (
        ["The Red Eels", "Red Rest", "Eel", "Red and gold", "Painted → Red"],
        (),
    )


def test_features_dangers_denizens_and_truths_are_tables(write):
    def rows(*words):
        return [{"min": 50 * n + 1, "max": 50 * n + 50} | one for n, one in enumerate(words)]

    cause = {"dice": "1d1", "rows": [{"min": 1, "max": 1, "text": "a bell"}]}
    woke = {
        "summary": "It woke.",
        "description": "Blame {{table:bay/truths/sea/0}}.",
        "table": cause,
    }
    package = {
        "npcs": {"eel": {"_id": "bay/npcs/eel", "name": "Great Eel"}},
        "site_themes": [
            {
                "name": "Sunken",
                "features": rows({"text": "Weed"}),
                "dangers": rows({"text": "Tide"}),
            }
        ],
        "delve_sites": [
            {
                "name": "Hulk",
                "denizens": rows(
                    {"npc": "bay/npcs/eel", "frequency": "very_common"}, {"frequency": "rare"}
                ),
            }
        ],
        "truths": [
            {
                "_id": "bay/truths/sea",
                "name": "Sea",
                "options": rows(woke, {"description": "It sleeps.", "quest_starter": "Wake it."}),
            }
        ],
        "assets": [{"name": "Oar", "options": [{"label": "Length"}], "features": ["Long"]}],
    }
    imported = read_tables(write("a.json", package))
    assert len(imported.tables) == 5
    assert (told(imported, "Sunken Features", 1), told(imported, "Sunken Dangers", 50)) == (
        "Weed",
        "Tide",
    )
    assert told(imported, "Hulk Denizens", 1) == "Great Eel (very common)"
    assert told(imported, "Hulk Denizens", 100) == "A denizen of your choice (rare)"
    assert told(imported, "Sea", 1) == "Truth of the world: It woke. Blame a bell."
    assert told(imported, "Sea", 51) == "Truth of the world: It sleeps. · Quest starter: Wake it."


def test_every_part_of_a_table_survives_storing(tmp_path):
    link = TableLink("B", 2, True, "1d4", "b#^x", "C", "1d2", CellSpan(0, 0, 1))
    rows = (
        TableRow(-1, 2, ('"\\ \x7f\x1b\n é 🎲', "")),
        TableRow(1, 1, ("a", "b"), (link, TableLink()), 1),
    )
    regions = (RangeColumn("Bay", "1d4-2"), RangeColumn("Hill", "1d1"))
    table = RandomTable('A "b"', "1d4-2", rows, ("X", "Y"), regions, False, ("a#^main",))
    (card,) = store_tables(tmp_path / "game.toml", [table])
    assert (card.addresses, read_table(tmp_path / "game.toml", card)) == (("a#^main",), table)


LONG = "".join(
    f"# T{n}\n|d1500|R|\n|-|-|\n" + "".join(f"|{k}|x{n}|\n" for k in range(1, 1501))
    for n in range(3)
)


def stop_at(limit, error):
    def progress(share):
        if share >= limit:
            raise error

    return progress


def test_progress_rises_to_the_whole(write, tmp_path):
    reading, storing = [], []
    imported = read_tables(write("a.md", LONG), progress=reading.append)
    store_tables(tmp_path / "game.toml", imported.tables, storing.append)
    for shares in (reading, storing):
        assert shares == pytest.approx(sorted(shares))
        assert shares[-1] == 1
        assert len(set(shares)) >= len(imported.tables)


@pytest.mark.parametrize("error", [Refusal("Cancelled."), InterruptedError()])
def test_reading_a_folder_can_be_cancelled(write, error):
    write("a.csv", "1,a\n" * 2000)
    with pytest.raises(type(error)) as caught:
        read_tables(write("b.md", LONG).parent, progress=stop_at(0.01, error))
    assert caught.value is error


def test_cancelled_storing_leaves_only_what_was_there(write, tmp_path):
    save, tables = tmp_path / "game.toml", read_tables(write("a.md", LONG)).tables
    (kept,) = store_tables(save, tables[:1])
    with pytest.raises(InterruptedError):
        store_tables(save, tables, stop_at(0.9, InterruptedError()))
    assert [path.name for path in (tmp_path / "game.history" / "tables").iterdir()] == [kept.file]


def test_a_roll_on_a_whole_collection_is_left_to_the_gm(write):
    ship = oracle("ship", "Ship", {"text": "Errand", "oracle_rolls": [{"oracle": "bay/oracles/e"}]})
    near, far = oracle("e/near", "Near", {"text": "a"}), oracle("e/far", "Far", {"text": "b"})
    imported = read_tables(write("a.json", [ship, near, far]))
    assert told(imported, "Ship") == "Errand"
    assert imported.notes == ("Ship: row 1 leaves it to you to draw on Near or Far.",)
