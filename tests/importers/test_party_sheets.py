import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.importers.party import read_party_sheet
from lighthouse_tui.words import whole_number

FIELDS = {"name": "name", "hp": "hp", "Hit points": "hp", "skills": "skills"}
CLEAN = 'Name,HP,Skills\nZoë,8,"climbing,lore"\nBram,9,\n'
PARTY = [{"name": "Zoë", "hp": "8", "skills": "climbing,lore"}, {"name": "Bram", "hp": "9"}]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", free_fields=False):
        path = tmp_path / "party.csv"
        path.write_bytes(text.encode(encoding))
        return read_party_sheet(path, FIELDS, free_fields)

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace("\n", "\r\n"), "cp1252"),
        ("Name\tHP\tSkills\rZoë\t8.0\tclimbing,lore\rBram\t9.00", "utf-16"),
        ("sep=;\nCharacter;hit_points:;SKILLS\nZoë;8,0;climbing,lore\n;;\nBram;9;", "utf-8"),
        (f"Our party,,\n\n{CLEAN}Name,HP,Skills\nTotal,17,\n\nSaved on Tuesday\n", "utf-8"),
        (', Skills , Name, HP\n, "climbing,lore", Zoë , \'8\n,, Bram, 9', "utf-8"),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(read, text, encoding):
    assert [values for _, values in read(text, encoding).rows] == PARTY


def test_rows_keep_their_spreadsheet_numbers(read):
    sheet = read('Party\n\nName,Skills\nZoë,"one\ntwo"\n\nBram,lore')
    assert [number for number, _ in sheet.rows] == [4, 6]


def test_what_is_left_out_is_reported(read):
    assert read("Name,Skils,\nZoë,lore,x\n,lore,").notes == (
        'The column "Skils" was ignored. Did you mean skills?',
        "Column 3 was ignored: it has no heading.",
        "Line 3 was skipped: it has no name.",
    )


def test_free_fields_pass_through(read):
    sheet = read("Name,Sea legs\nZoë,3", free_fields=True)
    assert (sheet.rows, sheet.notes) == (((2, {"name": "Zoë", "Sea legs": "3"}),), ())


@pytest.mark.parametrize("number", ["1.000", "8,5"])
def test_a_doubtful_number_is_not_guessed_at(read, number):
    assert read(f"Name;HP\nZoë;{number}").rows[0][1]["hp"] == number


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("Zoë,8\nBram,9", "needs a row of headings"),
        ("Name,HP\n", "no characters"),
        ("Name,HP,Hit points\nZoë,8,9", "both give hp"),
        ("Name,Skills\nZoë,climbing,lore", "Line 2 .* more cells"),
        ('Name,Skills\nZoë,"lore\nBram,sailing', "Line 2 opens a quote"),
        ("Name,Zoë,Bram\nHP,8,9", "a column for each character"),
    ],
)
def test_an_unclear_sheet_is_refused_with_the_cause(read, text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


@pytest.mark.parametrize("minus", ["−", "–"])
def test_a_typographic_minus_survives(read, minus):
    ((_, values),) = read(f"Name,HP\nOdo,{minus}1").rows
    assert whole_number(values["hp"], "hp", low=-5) == -1


def test_a_stat_blocks_number_is_read_without_its_brackets(read):
    sheet = read("Name,HP,Skills\nZoë,18 (4d8),2 (of 3)\nBram,9,lore\nOdo,7,oars")
    assert sheet.rows[0][1] == {"name": "Zoë", "hp": "18", "skills": "2 (of 3)"}
    assert sheet.notes == ("Line 2: hp is 18, and (4d8) was left out.",)


def test_a_sheet_may_be_a_markdown_table(read):
    text = "| Name | HP | Skills |\n|---|--:|---|\n| Zoë | 8 | climbing,lore |\n| Bram | 9 | |"
    assert [values for _, values in read(text).rows] == PARTY


@pytest.mark.parametrize(
    "cell",
    [
        "Rope, Gold x1,200, Bow (worn; old)",
        "Rope; Gold x1200;Bow (worn; old)",
        "- Rope\r\n- Gold x1,200\r\n\r\n- Bow (worn; old)",
        "Rope,\nGold x1200,\nBow (worn; old)",
    ],
)
def test_a_list_in_a_cell_may_go_by_commas_semicolons_or_lines(opened, tmp_path, cell):
    (tmp_path / "party.csv").write_bytes(f'Name,Items,Skills\nAda,"{cell}","lore\nropes"'.encode())
    said = opened.run(f'recruit "{tmp_path / "party.csv"}"').text
    (ada,) = opened.campaign.characters
    assert [one.name for one in ada.items] == ["Rope", "Gold x1200", "Bow (worn; old)"]
    assert ada.lists["skills"] == ("lore", "ropes")
    assert ("1,200 was read as one number" in said) == ("1,200" in cell)
