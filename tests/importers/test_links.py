"""A link leads to the table that it names, and the GM can mend a reading without breaking one."""

import random

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.tables.addresses import find_table, note_of
from lighthouse_tui.game.tables.drawing import draw
from lighthouse_tui.importers.tables import read_note, read_tables
from lighthouse_tui.markdown.document import Document
from lighthouse_tui.storage.table_store import store_tables


def note(title, *cells, block="main"):
    rows = "".join(f"| {n} | {cell} |\n" for n, cell in enumerate(cells, 1))
    return f"# {title}\n\n| dice: 1d{len(cells)} | Result |\n|---|---|\n{rows}\n^{block}\n\n"


FOLK = note("Folk of the bay", "selkie")
OWN_MAIN = note("Loot", "spoon")


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / "notes" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


def told(name, *groups):
    tables = [table for group in groups for table in group]
    first = find_table(name, tables)
    return draw(first, lambda wanted: find_table(wanted, tables), random.Random(1)).text


@pytest.mark.parametrize(
    ("link", "result"),
    [
        ("`dice: [[Sea Folk#^main]]`", "selkie"),
        ("`dice: [[sea folk^Main]]|nodice`", "selkie"),
        ("`dice: [](Tables/Sea%20Folk.md#^main)`", "selkie"),
        ("`dice: [[Sea Folk#Folk of the bay]]`", "selkie"),
        ("`dice: [[Sea Folk]]`", "selkie"),
        ("![[Sea Folk#^main]]", "selkie"),
        ("`dice: 2[[Sea Folk^main]]`", "selkie, selkie"),
        ("`dice: 1d1+2[[Sea Folk^main]]`", "selkie, selkie, selkie"),
        ("**[[#Loot]]**", "spoon"),
        ("`dice: [[^main]]`", "spoon"),
        ("[[Sea Folk#^main\\|pious]]", "pious"),
    ],
)
def test_a_links_result_takes_its_place(write, tmp_path, link, result):
    folk = read_tables(write("Sea Folk.md", FOLK)).tables
    cards = store_tables(tmp_path / "game.toml", folk)
    imported = read_tables(
        write("a.md", note("Patron", f"A {link} priest", block="p") + OWN_MAIN), cards
    )
    assert imported.notes == ()
    assert told("Patron", imported.tables, folk) == f"A {result} priest"


def test_a_link_that_leads_nowhere_is_reported_and_works_once_its_note_is_imported(write):
    patron = note("Patron", "A `dice: [[Folk#^main]]` priest", block="p")
    imported = read_tables(write("a.md", patron + OWN_MAIN))
    assert imported.notes == (
        'Patron: a link on line 5 leads to "Folk#^main", which has not been imported.',
    )
    assert "import the table" in told("Patron", imported.tables)
    folk = read_tables(write("Folk.md", FOLK)).tables
    assert told("Patron", imported.tables, folk) == "A selkie priest"


def test_a_link_is_reported_if_this_import_replaces_its_table(write):
    earlier = read_tables(write("Chest.md", note("Loot", "gold"))).tables
    text = note("Patron", "`dice: [[Chest#^main]]`", block="p") + OWN_MAIN
    assert (
        "has not been imported" in read_tables(write("a.md", text), earlier, replaces=True).notes[0]
    )


def test_a_link_may_ask_for_a_column(write):
    people = "# People\n|Name|Trade|\n|-|-|\n|Ann|pilot|\n|Bo|pilot|\n^p\n"
    door = note("Door", "The `dice: [[a^p]]\\|Trade` of `dice: [[a^p]]|Port`")
    imported = read_tables(write("a.md", door + people))
    assert told("Door", imported.tables) == 'The pilot of (People has no column called "Port")'
    assert imported.notes == (
        'Door: a link on line 5 asks for "Port", which is no column of People.',
    )


def test_a_folder_is_read_whole_and_paths_tell_its_notes_apart(write):
    write("Bay/Folk.md", note("Folk", "selkie"))
    write("Bay/Near.md", note("Near", "`dice: [[Folk^main]]`, `dice: [](../Hill/Folk.md#^main)`"))
    write("Hill/Folk.md", note("Folk", "troll"))
    write(".trash/Old.md", note("Old", "dust"))
    write("Broken.json", "{")
    write("Diary.md", "Only prose.")
    imported = read_tables(write("Far.md", note("Far", "`dice: [[Folk^main]]`")).parent)
    assert [(one.file, one.table.name) for one in imported.readings] == [
        ("Far.md", "Far"),
        ("Bay/Folk.md", "Folk (Bay/Folk)"),
        ("Bay/Near.md", "Near"),
        ("Hill/Folk.md", "Folk (Hill/Folk)"),
    ]
    assert told("Near", imported.tables) == "selkie, troll"
    assert "import the table" in told("Far", imported.tables)
    broken, bare, unsure = imported.notes
    assert broken.startswith("Broken.json is not valid JSON")
    assert bare == "No table was found in 1 file: Diary.md."
    assert unsure.startswith("Far in Far.md: a link on line 5 could lead to Folk (Bay/Folk) or")


def test_a_note_is_drawn_on_where_it_lies():
    vault = {
        "trades": note("Callers", "A `dice: [[Quay/Trades#^main]]` with wet boots"),
        "quay/trades": note("Callers", "netmaker").replace("\n", "\r\n"),
    }

    def find(wanted):
        path = note_of(wanted)
        readings = read_note(Document(vault.get(path, "")), f"{path}.md")
        return find_table(wanted, [one.table for one in readings])

    first, *_ = read_note(Document(vault["trades"]), "Trades.md")
    assert draw(first.table, find, random.Random(1)).text == "A netmaker with wet boots"
    assert not any(read_note(Document(text), "Diary.md") for text in ("Only prose.", ""))


def test_the_vault_says_which_note_a_link_means():
    (reading,) = read_note(
        Document(note("A", "`dice: [[Jobs^main]]`")), "A.md", {"Jobs": "Quay/Trades.md"}.get
    )
    assert note_of(reading.table.rows[0].links[0].address) == "quay/trades"


@pytest.fixture
def pair(write):
    return read_tables(
        write("a.md", note("Crate", "Full of [[#Cargo]]") + "# Cargo\n- oil\n- oil\n- oil")
    )


def test_a_renamed_table_keeps_the_links_to_it(pair):
    renamed = pair.with_name(1, "Freight")
    assert [table.name for table in renamed.tables] == ["Crate", "Freight"]
    assert (told("Crate", renamed.tables), renamed.notes) == ("Full of oil", ())
    with pytest.raises(Refusal, match="Another of these tables"):
        pair.with_name(1, "crate")
    with pytest.raises(Refusal, match="needs a name"):
        pair.with_name(1, " ")


def test_leaving_a_table_out_reports_the_links_to_it(pair):
    without = pair.with_left_out(1)
    assert [table.name for table in without.tables] == ["Crate"]
    assert 'leads to "Cargo"' in without.readings[0].doubts[0]
    assert without.with_left_out(1, False).readings == pair.readings


def test_other_dice_are_checked_afresh(pair):
    cargo = pair.with_dice(1, "2d2").readings[1]
    assert (cargo.table.dice, [row.totals for row in cargo.table.ends], cargo.doubts) == (
        "2d2",
        ["2", "4"],
        (),
    )
    assert "gap at 4–6" in pair.with_dice(1, "d6").notes[0]
    assert pair.with_dice(1, "d6").with_dice(1, "").readings == pair.readings
    for dice, message in [("1d4+9", "none of its rows"), ("lots", "neither"), ("7", "cannot be")]:
        with pytest.raises(Refusal, match=message):
            pair.with_dice(1, dice)


def test_dice_given_with_the_file_overrule_its_own(write, pair, tmp_path):
    path = write("b.csv", "d6,Sky\n11-36,Fog\n41+,Rain")
    (table,) = read_tables(path, dice="1d66").tables
    assert (table.dice, table.rows[1].high) == ("1d66", 66)
    assert read_tables(path, dice="d66").notes == ()
    with pytest.raises(Refusal, match="file of one table, and this has 2"):
        read_tables(tmp_path / "notes" / "a.md", dice="1d6")
