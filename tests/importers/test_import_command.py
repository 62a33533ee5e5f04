"""An import gives the odds and the words that its file means, and says what it did."""

import json

import pytest

from lighthouse_tui import limits
from tests.referee import refusal, run, seen_by_players


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        (path := tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            (content if isinstance(content, str) else json.dumps(content)).encode(encoding)
        )
        return path

    return write


@pytest.fixture
def bring_in(opened, write):
    return lambda name, content, more="": opened.run(f'import "{write(name, content)}" {more}').text


def drawn(opened, table, faces=None):
    return opened.run(f'draw "{table}"' + (f" dice={faces}" if faces else "")).lines[0].detail


def names(opened):
    return [card.name for card in opened.campaign.tables]


def foundry(name, *results, **more):
    rows = [
        {"range": [at, at]} | (one if isinstance(one, dict) else {"description": one})
        for at, one in enumerate(results, 1)
    ]
    return {"name": name, "formula": f"1d{len(rows)}", "results": rows} | more


def book(key, title, word):
    rows = [{"min": 1, "max": 2, "text": word}]
    theme = {"_id": f"{key}/oracles/theme", "name": "Theme", "_source": {"title": title}}
    return {"oracles": [theme | {"dice": "1d2", "rows": rows}]}


def test_one_book_never_replaces_anothers_table(opened, bring_in):
    bring_in("data.json", book("bay", "The Bay", "Salt"))
    assert "elsewhere: Theme (The Deep)" in bring_in("data.json", book("deep", "The Deep", "Dark"))
    assert "Replaced" in bring_in("moved.json", book("deep", "The Deep", "Cold"))
    assert {name: drawn(opened, name) for name in names(opened)} == {
        "Theme": "Salt",
        "Theme (The Deep)": "Cold",
    }


def test_files_of_one_name_are_different_books_unless_the_gm_says_replace(opened, bring_in):
    for folder in ("bay", "hills", "old/hills", "older/hills", "hills"):
        bring_in(f"{folder}/sky.csv", f"1-6,{folder}")
    assert names(opened) == ["sky", "sky (hills)", "sky (hills) 2", "sky (hills) 3"]
    assert [drawn(opened, name) for name in names(opened)[:3]] == ["bay", "hills", "old/hills"]
    assert "Replaced the earlier sky" in bring_in("new/sky.csv", "1-6,new", "replace")
    assert (len(names(opened)), drawn(opened, "sky")) == (4, "new")


def test_with_no_formula_foundry_goes_by_weights(opened, bring_in):
    results = ({"weight": 9, "text": "Eel"}, {"weight": 0, "text": "Never"}, {"text": "Boot"})
    said = bring_in("a.json", foundry("Catch", *results, formula=""))
    assert 'Catch (1d10): 2 rows, from 1-9 "Eel" to 10 "Boot"' in said
    assert "result 2 was skipped" in said


@pytest.mark.parametrize("replacement", [True, False])
def test_a_card_that_foundry_has_drawn_is_out_until_a_reshuffle(opened, bring_in, replacement):
    ace = {"text": "Ace", "drawn": True}
    assert "result 1 as drawn" in bring_in(
        "a.json", foundry("Deck", ace, "Two", replacement=replacement)
    )
    assert "has been drawn" in refusal(opened, "draw Deck dice=1")
    assert drawn(opened, "Deck") == "Two"
    opened.run("reshuffle Deck")
    assert drawn(opened, "Deck", 1) == "Ace"


def test_foundrys_tables_of_one_name_go_by_their_folders(opened, write):
    for key, name, outer in [
        ("w", "Wet", None),
        ("d", "Dry", None),
        ("a", "Day", "w"),
        ("b", "Day", "d"),
    ]:
        write(f"{key}.json", {"_id": key, "name": name, "type": "RollTable", "folder": outer})
    for key in "wab":
        path = write(f"Sky_{key * 16}.json", foundry("Sky", "Fog", folder=key, _id=key * 16))
    assert "No table" not in opened.run(f'import "{path.parent}"').text
    assert names(opened) == ["Sky (Day, Wet)", "Sky (Day, Dry)", "Sky (Wet)"]


@pytest.mark.parametrize(
    ("words", "result"),
    [
        ("Roll on @UUID[Compendium.bay.tables.RollTable.b1]{Wild}.", "Roll on Wild. → A boar"),
        ("Roll on @Compendium[bay.tables.b1]{Wild}", "Roll on Wild → A boar"),
        ("<p>@UUID[RollTable.b1]{Wild}</p>", "A boar"),
        ("Two, and @RollTable[Beasts]", "Two, and A boar"),
        ("A @UUID[Compendium.bay.items.sword]{Sword}", "A Sword"),
        ("A @UUID[Actor.b1]{Maud}", "A Maud"),
        ("As on @UUID[RollTable.t1]{this table}", "As on this table"),
    ],
)
def test_a_table_linked_in_a_results_words_is_drawn_on(opened, bring_in, words, result):
    bring_in("a.json", [foundry("Trouble", words, _id="t1"), foundry("Beasts", "A boar", _id="b1")])
    assert drawn(opened, "Trouble") == result


def test_a_table_linked_in_a_secret_section_is_drawn_for_the_gm_alone(opened, bring_in):
    words = 'Tracks<section class="secret">See @UUID[RollTable.b1]{Zz}</section>'
    bring_in("a.json", [foundry("Trouble", words), foundry("Beasts", "Zzboar", _id="b1")])
    assert "Zzboar" in opened.run("draw Trouble public").text
    assert "Tracks" in seen_by_players(opened) and "Zz" not in seen_by_players(opened)


def test_a_folders_import_reads_each_file_or_names_it(opened, write):
    unread = {"map.png": "x", "LIST": "a\nb", "actor.json": {"name": "Maud"}, "empty.txt": ""}
    unread |= {f"diary/{day}.md": "Only prose." for day in range(20)}
    for name, content in unread.items():
        write(name, content)
    write("node_modules/words.txt", "a\nb")
    write("sky.txt", "Rain, with {{Wind}}\nRain, with w{{wind}}")
    folder = write("wind.psv", "1-6|a gale").parent
    said = opened.run(f'import "{folder}"').text
    assert [name for name in unread if name not in said] == [] and "node_modules" in said
    assert (names(opened), drawn(opened, "sky")) == (["sky", "wind"], "Rain, with a gale")


def test_the_reply_shows_a_title_that_was_taken_for_a_row(bring_in):
    assert 'a (1d3): 3 rows, from 1 "Birds" to 3 "Skua"' in bring_in("a.txt", "Birds\nTern\nSkua")


def test_the_reply_to_a_large_package_outlines_those_in_doubt_and_the_rest_on_request(
    opened, bring_in
):
    tables = [foundry(f"T{number}x", "Fog", "Rain") for number in range(300)]
    said = bring_in("a.json", [*tables, foundry("Short", "Hail", formula="1d2")])
    assert len(said.splitlines()) < 60 and "And 251 more" in said
    assert 'Short (1d2): 1 row, from 1 "Hail"' in said
    assert 'T299x (1d2): 2 rows, from 1 "Fog" to 2 "Rain"' in opened.run("tables T299x").text


@pytest.mark.parametrize(
    ("text", "outline"),
    [
        ("5|Ice\n20|Fog\n90|Sun\n100|Hail", '(1d100): 4 rows, from 1-5 "Ice" to 91-100 "Hail"'),
        ("2d6,Sky\n6,Ice\n9,Fog\n12,Hail", '(2d6): 3 rows, from 2-6 "Ice" to 10-12 "Hail"'),
        ("d88,R\n" + "".join(f"{a}{b},x\n" for a in "12345678" for b in "12345678"), 'from 11 "x"'),
        ("1,a\n3,c", "gap at 2"),
        ("1,a\n2,b\n3,c\n5,d\n6,e", "gap at 4"),
        ("d20,R\n2,Ice\n7,Fog\n12,Hail", "gap at 1"),
        ("5|Ice\n20|Fog\n37|Hail", "gap at 1–4"),
        (
            "".join(f"{a}{b},x\n" for a in "123456" for b in "123456"),
            '36 rows, from 11 "x" to 66 "x"',
        ),
    ],
)
def test_totals_that_leap_up_to_a_dies_size_are_the_tops_of_ranges(bring_in, text, outline):
    assert outline in bring_in("a.psv", text)


def test_hex_describes_lists(opened, bring_in):
    said = bring_in(
        "a.txt",
        "My lists\n\n;bird\n1,old\n;bird # again\n3,heron\n0,*bittern*\n\n;size\n1,\n"
        ";find\n1,a [size]nest of the [here bird]\n1,[1d1x10+2] [eggs|eggs]\n"
        "1,[same bird]\nstray\n",
    )
    assert 'bird (1d4): 2 rows, from 1-3 "heron" to 4 "bittern"' in said
    assert "Line 15 was skipped" in said and "brackets on line 14" in said
    assert drawn(opened, "find", 1) in ("a nest of the heron", "a nest of the bittern")
    assert [drawn(opened, "find", face) for face in (2, 3)] == ["12 eggs", "[same bird]"]


def test_a_file_that_is_not_utf_8_says_how_it_was_read_and_takes_an_encoding(opened, write):
    sky = write("sky.csv", "1-6,Туман", "cp1251")
    assert "read as windows-1252. If letters are wrong" in opened.run(f'import "{sky}"').text
    assert "read as cp1251" in opened.run(f'import "{sky}" encoding=cp1251').text
    assert drawn(opened, "sky") == "Туман"
    assert "not an encoding" in refusal(opened, f'import "{sky}" encoding=russian')
    assert "cannot be read as utf-8" in refusal(opened, f'import "{sky}" encoding=utf-8')
    assert (
        "read as" not in opened.run(f'import "{write("sea.csv", "1-6,Шторм", "utf-8-sig")}"').text
    )
    run(opened, f'import "{sky.parent}" encoding=cp1251')
    assert (drawn(opened, "sky"), drawn(opened, "sea")) == ("Туман", "Шторм")


def test_a_party_sheet_takes_an_encoding(opened, write):
    party = write("party.csv", "Name\nВера", "cp1251")
    assert "read as windows-1252" in opened.run(f'recruit "{party}"').text
    run(opened, "undo", f'recruit "{party}" encoding=windows-1251')
    assert [one.name for one in opened.campaign.characters] == ["Вера"]


def test_on_the_screen_a_file_is_read_again_in_another_encoding(play, write):
    gm = play(size=(80, 24)).type(f'import "{write("sky.csv", "1-6,Туман", "cp1251")}"')
    assert "read as windows-1252" in gm.wait_for("overlay", "First").overlay
    gm.press("ecp1251<enter>").wait_for("overlay", "Туман")
    gm.press("<enter>").wait_for("log", "Imported 1")
    assert drawn(gm.opened, "sky") == "Туман"


@pytest.mark.parametrize(
    ("name", "opening", "row"),
    [
        ("a.csv", "", "1,a\n"), ("a.txt", "", "a,"), ("a.md", "", "- a\n"), ("a.yml", "", "- a\n"),
        ("a.html", "<ol>", "<li>a"), ("a.json", "[", '{"a":1},'), ("a.txt", "[list]", "[*]a"),
    ],
)  # fmt: skip
def test_too_many_rows_are_refused_before_any_is_read(
    opened, write, monkeypatch, name, opening, row
):
    monkeypatch.setattr(limits, "FILE_ROWS", 100)
    path = write(name, opening + row * 101)
    assert refusal(opened, f'import "{path}"') == "The limit is 100 rows in one file."


def test_the_limit_on_rows_holds_for_a_whole_folder_and_counts_no_blank_line(
    opened, write, bring_in, monkeypatch
):
    monkeypatch.setattr(limits, "ROWS", 100)
    assert "60 rows" in bring_in("a.txt", "Fog\n\n" * 60)
    folder = write("b.txt", "Fog\n" * 60).parent
    assert "100 rows" in refusal(opened, f'import "{folder}"')


def test_typed_numbers_that_could_be_tops_or_counts_are_doubted(bring_in):
    assert "may hold ranges" in bring_in("a.txt", "5 Fog\n20 Rain\n90 Clear skies\n100 Storm")
    assert "may hold ranges" not in bring_in("b.txt", "5 rats\n20 wolves\n100 bees")


def test_one_file_of_a_folder_with_too_many_rows_is_named_and_skipped(opened, write, monkeypatch):
    monkeypatch.setattr(limits, "FILE_ROWS", 100)
    write("long.txt", "Fog\n" * 101)
    said = opened.run(f'import "{write("short.txt", "Fog;Rain;Hail").parent}"').text
    assert "long.txt: The limit is 100 rows in one file." in said
    assert [one.name for one in opened.campaign.tables] == ["short"]
