"""However a page lays a table out, it is read rightly, or a doubt names the line."""

import random
import re
from contextlib import suppress

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.tables.drawing import draw
from lighthouse_tui.importers.tables import read_tables


@pytest.fixture
def read(tmp_path):
    def read(suffix, text):
        path = tmp_path / f"a.{suffix}"
        path.write_bytes(text.encode())
        return read_tables(path)

    return read


def rows(table):
    return sorted((row.low, row.high, *row.cells) for row in table.rows)


def at(table, *faces, column=None):
    return draw(table, {}.get, random.Random(1), faces, column).text


SKY = [(1, 2, "Fog"), (3, 3, "Rain"), (4, 5, "Low sun"), (6, 6, "Hail")]
WAYS_TO_WRITE_SKY = {
    "folded": ("md", "|||||\n|-|-|-|-|\n|1-2|Fog|4-5|Low sun|\n|3|Rain|6|Hail|"),
    "folded across": ("csv", "1-2,Fog,3,Rain\n4-5,Low sun,6,Hail"),
    "folded unevenly": ("csv", "d6,Sky,,d6,Sky\n1-2,Fog,,6,Hail\n3,Rain\n4-5,Low sun"),
    "folded within cells": ("md", "| | |\n|-|-|\n|1-2. Fog|4-5. Low sun|\n|3. Rain|6. Hail|"),
    "folded in a PDF": ("txt", "1-2 Fog 4-5 Low sun\n3 Rain 6 Hail"),
    "run into one line": ("txt", "1-2. Fog, 3. Rain, 4-5. Low sun, 6. Hail"),
    "sideways": ("csv", "d6,1-2,3,4-5,6\nSky,Fog,Rain,Low sun,Hail"),
    "sideways in bands": ("md", "|1-2|3|\n|-|-|\n|Fog|Rain|\n|4-5|6|\n|Low sun|Hail|"),
    "wrapped": ("txt", "d6 Sky\n1-2 Fog\n3 Rain\n4-5 Low\nsun\n6 Hail"),
    "wrapped after tabs": ("txt", "1-2\tFog\n3\tRain\n4-5\tLow\nsun\n6\tHail"),
    "with a page number": ("txt", "1-2 Fog\n3 Rain\n47\n\f4-5 Low sun\n6 Hail"),
    "ranges on their own lines": ("txt", "1–2\n\nFog\n\n3\n\nRain\n\n4–5\n\nLow sun\n\n6\n\nHail"),
    "ranges before results": ("txt", "d6\n1-2\n3\n4-5\n6\nFog\nRain\nLow sun\nHail"),
    "commas in ranges": ("txt", "1,2 Fog\n3 Rain\n4,5 Low sun\n6 Hail"),
    "words in ranges": ("txt", "1 or 2: Fog\n3: Rain\n4 & 5: Low sun\n6 and up: Hail"),
    "open ends": ("csv", "d6,Sky\n<3,Fog\n3,Rain\n4-5,Low sun\n>5,Hail"),
    "a dash for less": ("txt", "d6\n2- Fog\n3 Rain\n4-5 Low sun\n6+ Hail"),
    "ends without headings": ("csv", "1,2,Fog\n3,3,Rain\n4,5,Low sun\n6,6,Hail"),
    "ends after the result": ("csv", "Sky,From,To\nFog,1,2\nRain,3,3\nLow sun,4,5\nHail,6,6"),
    "boxed": ("txt", "+---+---+\n|1-2|Fog|\n+---+---+\n|3|Rain|\n|4-5|Low sun|\n|6|Hail|\n+---+"),
    "fenced": ("csv", "```csv\nd6,Sky\n1-2,Fog\n3,Rain\n4-5,Low sun\n6,Hail\n```\n"),
    "no rule": ("md", "|d6|Sky|\n|1-2|Fog|\n|3|Rain|\n\n|4-5|Low sun|\n|6|Hail|"),
    "in a callout": (
        "md",
        "%%\n- a\n- b\n%%\n> [!note]\n> |d6|Sky|\n> |-|-|\n> |1-2|Fog %%no%%|\n> |3|Rain|\n"
        "> <!-- |3|Snow| -->\n> |4-5|Low sun|\n> |6|Hail|",
    ),
    "over a page break": (
        "md",
        "|d6|Sky|\n|-|-|\n|1-2|Fog|\n|3|Rain|\n\np. 4\n\n|d6|Sky|\n|-|-|\n|4-5|Low sun|\n|6|Hail|",
    ),
    "typed into a note": ("md", "1-2. Fog\n3. Rain\n4-5. Low sun\n6. Hail"),
    "bold paragraphs": ("md", "**1-2** Fog\n\n**3** Rain\n\n**4-5** Low sun\n\n**6** Hail"),
    "several paragraphs": ("md", "**1-2** Fog\n\n**3** Rain\n\n**4-5** Low\n\nsun\n\n**6** Hail"),
    "a web page": (
        "html",
        "<nav><ul><li>Home<li>Shop</ul></nav><table><tr><th colspan=2>Skies<tr><th>d6<th>Sky"
        "<tr><td>1&ndash;2<td>F<b>og</b><tr><td>3<td>Rain<tr><td>4-5<td>Low<br>sun"
        "<tr><td>6<td><p>Hail</p></table>",
    ),
    "HTML in a note": (
        "md",
        "<table>\n<tr><td>1-2</td><td>Fog</td></tr><tr><td>3</td><td>Rain</td></tr>\n\n"
        "<tr><td>4-5</td><td>Low sun</td></tr><tr><td>6</td><td>Hail</td></tr>\n</table>",
    ),
    "ranges on the right": ("txt", "Sky d6\nFog 1-2\nRain 3\nLow sun 4-5\nHail 6"),
    "ranges after dots": ("txt", "Fog.....1-2\nRain......3\nLow sun . . 4-5\nHail......6"),
    "ranges after dashes": ("txt", "Fog - 1-2\nRain - 3\nLow sun - 4-5\nHail - 6"),
    "brackets in front": ("md", "- [1-2] Fog\n- [3] Rain\n- [4-5] Low sun\n- [6] Hail"),
    "brackets behind": ("md", "- Fog (1-2)\n- Rain (3)\n- Low sun (4-5)\n- Hail (6)"),
    "arrows": ("txt", "1-2 => Fog\n3 => Rain\n4-5 => Low sun\n6 => Hail"),
    "full-width": ("txt", "１～２\u3000Fog\n３\u3000Rain\n４〜５：Low sun\n６：Hail"),
    "a forum's table": (
        "txt",
        "[TABLE=width: 500]\n[tr][td]1-2[/td][td][b]Fog[/b][/td][/tr]\n[tr][td]3[/td][td]Rain[/td]"
        "[/tr][tr][td]4-5[/td][td]Low sun[/td][/tr]\n[tr][td]6[/td][td]Hail[/td][/tr]\n[/TABLE]",
    ),
    "fenced within a note": ("md", "Look up.\n```\n1-2  Fog\n3  Rain\n4-5  Low sun\n6  Hail\n```"),
    "lines of a paragraph": ("html", "<p>1-2 Fog<br>3 Rain<br>4-5 Low <i>sun</i><br>6 Hail</p>"),
    "a paragraph each": (
        "html",
        "<p>1-2 Fog<p>3 Rain<p>4-5 Low\nsun<p>6 Hail<p>Thanks for reading.",
    ),
    "preformatted": ("html", "<pre>d6 Sky\n1-2 Fog\n3 Rain\n4-5 Low sun\n6 Hail</pre>"),
    "terms": ("html", "<dl><dt>1-2<dd>Fog<dt>3<dd>Rain<dt>4-5<dd>Low sun<dt>6<dd>Hail</dl>"),
    "Roll20": (
        "txt",
        "!import-table --a --show\n"
        + "".join(f"!import-table-item --a --{sky} --{b - a + 1} --\n" for a, b, sky in SKY),
    ),
}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("way", WAYS_TO_WRITE_SKY)
def test_one_table_however_it_was_laid_out(read, way, ending):
    suffix, text = WAYS_TO_WRITE_SKY[way]
    (table,) = read(suffix, text.replace("\n", ending)).tables
    assert (table.name, table.dice, table.columns, rows(table)) == ("a", "1d6", (), SKY)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("md", "|dice: 1d6;1d6|Omen|\n|-|-|\n|1-3;1-3|Gulls|\n|1-3;4-6|Fog|\n|4-6;1-6|Bells|"),
        ("md", "|d66|1-3|4-6|\n|-|-|-|\n|1-3|Gulls|Fog|\n|4-6|Bells|Bells|"),
        ("csv", "d6,d6,Omen\n1-3,1-3,Gulls\n,4-6,Fog\n4-6,1-2,Bells\n,3-6,Bells"),
        ("txt", "D66\n11-23 Gulls\n24-36 Fog\n41-66 Bells"),
        (
            "txt",
            "".join(
                f"{a}-{b} {'Bells' if a > 3 else 'Fog' if b > 3 else 'Gulls'}\n"
                for a in range(1, 7)
                for b in range(1, 7)
            ),
        ),
    ],
)
def test_dice_read_as_digits(read, suffix, text):
    imported = read(suffix, text)
    (table,) = imported.tables
    assert [at(table, 2, 3), at(table, 2, 5), at(table, 5, 2)] == ["Gulls", "Fog", "Bells"]
    assert not any("gap" in note or "overlap" in note for note in imported.notes)


@pytest.mark.parametrize(
    ("suffix", "text", "dice", "faces"),
    [
        ("txt", "1d12+1d8 Caller\n2-19 no\n20 yes", "1d12+1d8", [12, 8]),
        ("md", "# Watch (2d2)\n2. no\n3. no\n4. yes", "2d2", [2, 2]),
        ("md", "Roll 2d2:\n- no\n- no\n- yes", "2d2", [2, 2]),
        ("html", "<h2>Watch (2d2)</h2><ol start=2><li>no<li>no<li>yes</ol>", "2d2", [2, 2]),
        ("md", "Roll 2d6.\n\n|Total|Is|\n|-|-|\n|6-|no|\n|7-9|no|\n|10+|yes|", "2d6", [6, 6]),
        ("txt", "2 & 12 yes\n3 & 11 no\n4 to 10 no", "2d6", [6, 6]),
        ("md", "|d3 - 2|Drift|\n|-|-|\n|−1|yes|\n|0|no|\n|1|no|", "1d3-2", [1]),
        ("csv", "2W6;Ergebnis\n2-6;no\n7-12;yes", "2d6", [3, 4]),
        ("csv", "d666;R\n111-366;no\n411-666;yes", "1d6*100+1d6*10+1d6", [4, 1, 1]),
        ("csv", "d66;R\n1-30;no\n31-66;yes", "1d66", [40]),
        ("csv", "d1000;R\n001-990;no\n991-1,000;yes", "1d1000", [1000]),
        ("csv", "Sky,Chance\nno,60%\nyes,40%", "1d100", [61]),
        ("md", "# Room W4\n|Roll|R|\n|-|-|\n|1-5|no|\n|6|yes|", "1d6", [6]),
        ("txt", "1-2 3-4 5-6\nno no yes", "1d6", [5]),
        ("txt", "01-60% no\n61-100% yes", "1d100", [61]),
        ("md", "- 85% No\n- 15% Yes", "1d100", [86]),
        ("txt", "no (85%)\nyes (15%)", "1d100", [86]),
        ("txt", "Watch 2d2\nno 2\nmaybe 3\nyes 4", "2d2", [2, 2]),
        ("html", "<p>Roll 2d2.</p><ul><li>no<li>no<li>yes</ul>", "2d2", [2, 2]),
        ("txt", "[b]2d2[/b]\n[list]\n[*]no\n[*]no\n[*]yes\n[/list]", "2d2", [2, 2]),
    ],
)
def test_the_dice_are_those_that_the_page_means(read, suffix, text, dice, faces):
    (table,) = read(suffix, text).tables
    assert (table.dice, at(table, *faces).lower()) == (dice, "yes")


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("md", "Bay|Isles|Seen\n:-:|:-:|-\n1–5|1–8|Empty\n6–9|9–10|Boat\n10|--|Fleet"),
        ("csv", "Seen,Bay,Isles\nEmpty,1-5,1-8\nBoat,6-9,9-10\nFleet,10,—"),
        ("csv", "d10,,Seen\nBay,Isles,\n1-5,1-8,Empty\n6-9,9-10,Boat\n10,,Fleet"),
        ("txt", "Bay Isles Seen\n1-5 1-8 Empty\n6-9 9-10 Boat\n10 - Fleet"),
    ],
)
def test_a_column_of_ranges_for_each_region(read, suffix, text):
    (table,) = read(suffix, text).tables
    assert (table.headings, table.dice) == (("Bay", "Isles"), "1d10")
    assert [at(table, face, column="Bay") for face in (6, 10)] == ["Boat", "Fleet"]
    assert [at(table, face, column="Isles") for face in (6, 10)] == ["Empty", "Boat"]


@pytest.mark.parametrize(
    ("suffix", "text", "names"),
    [
        ("csv", "Sky,\nd4,Is\n1-3,Fog\n4,Rain\n,\nLoot,\nd2,Is\n1,Rope\n2,Oar", ["Sky", "Loot"]),
        ("txt", "Sky\n1-3 Fog\n4 Rain\n\nLoot:\n1 Rope\n2 Oar", ["Sky", "Loot"]),
        ("csv", "d4,Sky\n1-3,Fog\n4,Rain\nd2,Loot\n1,Rope\n2,Oar", ["a", "a (Loot)"]),
        ("csv", "d4,Sky,d2,Loot\n1-3,Fog,1,Rope\n4,Rain,2,Oar", ["a (Sky)", "a (Loot)"]),
        ("md", "# F\n- 1-3 Fog\n- 4 Rain\n\n**Loot**\n1. Rope\n2. Oar", ["F", "F (Loot)"]),
        ("md", "# F\n- 1-3 Fog\n- 4 Rain\n\n|Loot|\n|-|\n|Rope|\n|Oar|", ["F", "F (Loot)"]),
        ("md", "# F\n- 1-3 Fog\n- 4 Rain\n\n1. Rope\n2. Oar\n\n^loot", ["F", "F (loot)"]),
    ],
)
def test_tables_that_share_a_page_are_parted_and_named(read, suffix, text, names):
    sky, loot = read(suffix, text).tables
    assert [sky.name, loot.name] == names
    assert (sky.dice, rows(sky)) == ("1d4", [(1, 3, "Fog"), (4, 4, "Rain")])
    assert (loot.dice, rows(loot)) == ("1d2", [(1, 1, "Rope"), (2, 2, "Oar")])


@pytest.mark.parametrize(
    ("suffix", "text", "results"),
    [
        ("txt", "A purse of 1,200 crowns\nA deed", ["A purse of 1,200 crowns", "A deed"]),
        ("csv", "1,200 crowns\n2,500 nails\nA deed", ["1,200 crowns", "2,500 nails", "A deed"]),
        (
            "csv",
            "d2,Loot\n1,Some 1,200 crowns\n2,1,500 nails",
            ["Some 1,200 crowns", "1,500 nails"],
        ),
        ("md", "|d2|Share|\n|-|-|\n|1|1/8|\n|2|1/4|", ["1/8", "1/4"]),
        ("md", "|CR|Foe|\n|-|-|\n|1/4|Rat|\n|1|Orc|\n|2|Ogre|", ["1/4 Rat", "1 Orc", "2 Ogre"]),
        ("csv", "Foe,Harm\nOrc,1d6\nRat,1\nBat,2", ["Orc 1d6", "Rat 1", "Bat 2"]),
        ("md", "|d2|Foe|Number|\n|-|-|-|\n|1|Orc|1-4|\n|2|Rat|2-8|", ["Orc 1-4", "Rat 2-8"]),
        ("md", "|d2|1-4|5+|\n|-|-|-|\n|1|Rat|Orc|\n|2|Bat|Ogre|", ["Rat Orc", "Bat Ogre"]),
        ("csv", "d2,Name,d2,Trade\n1,Ann,1,pilot\n2,Bo,2,cook", ["Ann pilot", "Bo cook"]),
        ("txt", "1 - Fog\n2 - 3 wolves\n3 - Rain", ["Fog", "3 wolves", "Rain"]),
        (
            "txt",
            "1 You fall\n20 feet.\n2 Lose\n3 coins.\n3 Rest",
            ["You fall 20 feet.", "Lose 3 coins.", "Rest"],
        ),
        ("txt", "1 A one-\neyed cat\n2 Rest", ["A one-eyed cat", "Rest"]),
        ("txt", "1 Gain 3 HP\n2 Gain 4 HP", ["Gain 3 HP", "Gain 4 HP"]),
        ("txt", "•\tFog that\nlingers\n•\tRain", ["Fog that lingers", "Rain"]),
        ("md", "1. Ann\n2. Bo\n\nAn aside.\n\n3. Cy", ["Ann", "Bo", "Cy"]),
        ("md", "2 players choose:\n1. Ann\n2. Bo", ["Ann", "Bo"]),
        ("txt", "Ann, Bo, Cy", ["Ann", "Bo", "Cy"]),
        ("md", "- *a* snake_case **b.** 2*3\n- R&D \\* ==c==", ["a snake_case b. 2*3", "R&D * c"]),
    ],
)
def test_numbers_and_marks_in_a_result_stay_in_it(read, suffix, text, results):
    (table,) = read(suffix, text).tables
    assert table.dice == f"1d{len(results)}"
    assert [" ".join(row.cells) for row in table.rows] == results


@pytest.mark.parametrize(
    ("suffix", "text", "line", "words"),
    [
        ("txt", "1 Fog\n2 Rain\n\nAll rights reserved", 4, "was skipped"),
        ("txt", "1 Fog for\nMaud\n2 Rain", 2, "joined the row above"),
        ("txt", "1 Fog\n2 Rain\n4 Sun\n5 Hail", 3, "gap at 3"),
        ("txt", "Rope\n1-2 rats\n5-8 bats\nOar", 1, "ranges or chances"),
        ("txt", "A lamp that\ngutters\nA rope", 2, "may run on"),
        ("txt", "Ann\nBo\n\nRope\nOar", 4, "may start another table"),
        ("txt", "1 Fog\n2 Rain 3 Sun\n", 2, "side by side"),
        ("md", "**1** Fog\n\nand mist\n\n**2** Rain\n\nand sleet", 7, "left out"),
        ("csv", "d4,Loot\n1-3,Rope\n4,12", 3, "only a number"),
        ("csv", "d4,Foe,Number\n1-3,Rat,04-Jan\n4,Bat,many", 2, "date"),
        ("csv", "Roll,Sky\n1-40,Fog\n41-95,Rain", 2, "names no dice"),
        ("csv", "Item,Weight\nRope,6\nOar,4", 1, "does not set the chances"),
        ("md", "# Omens (d20)\n- Fog\n- Rain", 2, "1d20 does not fit"),
        ("md", "|d4|Foe|Isles|\n|-|-|-|\n|1-2|Rat|1|\n|3-4|Bat|2-4|", 3, "ranges or chances"),
        ("md", "|Roll|1|2|\n|-|-|-|\n|1|a|b|\n|2|c|d|", 1, "second die"),
        ("md", "Roll 2d6.\n\n|Roll|R|\n|-|-|\n|1-6|Flee|\n|7-12|Stand|", 5, "2d6 does not fit"),
        ("md", "Roll 1d20 each watch.\n- Fog\n- Rain", 2, "1d20 does not fit"),
        ("md", "|d8|R|\n|-|-|\n|1-6|Rope|\n|7-12|Gold|", 4, "cannot roll 9–12"),
        ("md", "- Common\n  - Rat\n  - Bat\n- Rare\n  - Lich", 1, "joined into the rows"),
        ("txt", "Fog 1-8\nRain 10-15\nHail 16-20", 1, "ranges or chances"),
        ("txt", "1. Fog (1-3)\n2. Rain (4-6)", 1, "ranges or chances"),
        ("txt", "Roll 1: Fog\nRoll 2: Rain\nRoll 3-6: Hail", 1, "ranges or chances"),
        ("txt", "1 through 3 Fog\n4 through 6 Rain", 1, "ranges or chances"),
        ("txt", "Fog 60%\nRain 30%", 1, "ranges or chances"),
        ("txt", "Fog x3\nRain x2\nHail", 1, "ranges or chances"),
        ("txt", "Fog (5)\nRain (2)\nHail (1)", 1, "ranges or chances"),
        ("txt", "Fog (4 in 6)\nRain (2 in 6)", 1, "ranges or chances"),
        ("md", "|Sky|Odd|\n|-|-|\n|Fog|62.5%|\n|Rain|37.5%|", 3, "ranges or chances"),
        ("txt", "Fog (common)\nHail (rare)", 1, "ranges or chances"),
        ("txt", "3 Gulls\n1 Seal\n2 Crabs", 1, "not counts"),
        ("md", "- Calm\n- Sky: 1-3 fog, 4-6 rain", 1, "ranges or chances"),
    ],
)
def test_a_doubt_names_its_line(read, suffix, text, line, words):
    (reading,) = read(suffix, text).readings
    (doubt,) = [doubt for doubt in reading.doubts if words in doubt]
    assert re.search(rf"lines? {line}\b", doubt)


@pytest.mark.parametrize(
    ("suffix", "text", "outline"),
    [
        ("txt", "Boats\nThe Tern\nThe Skua", '(1d3): 3 rows, from 1 "Boats" to 3 "The Skua"'),
        ("txt", "1 Fog\n2 Rain\n3 Hail 4 Sun", 'to 3 "Hail 4 Sun"'),
        ("txt", "Fog 1-3\nRain 4-6", '(1d6): 2 rows, from 1-3 "Fog" to 4-6 "Rain"'),
        ("csv", "Name, Trade\nAnn, pilot\nBo, cook", 'from 1 "Name, Trade"'),
        ("md", "|d20 with advantage|R|\n|-|-|\n|1-10|Bad|\n|11-20|Good|", "(1d20)"),
    ],
)
def test_what_only_the_gm_can_tell_shows_in_the_outline(read, suffix, text, outline):
    assert outline in read(suffix, text).reply[0]


def test_the_gm_may_say_that_the_first_row_is_a_title(read):
    (table,) = (
        read("txt", "Roll 2d2 for the\nsky\nFog\nRain\nHail").with_title(0).with_title(0).tables
    )
    assert (table.dice, rows(table)) == ("2d2", [(2, 2, "Fog"), (3, 3, "Rain"), (4, 4, "Hail")])
    with pytest.raises(Refusal, match="without ranges"):
        read("txt", "1-3 Fog\n4-6 Rain").with_title(0)


@pytest.mark.parametrize(
    "marks", [["• "] * 2, ["\uf0b7\t"] * 2, ["o\t"] * 2, ["a) ", "b) "], ["a.\t", "b.\t"]]
)
def test_a_line_without_the_mark_of_the_others_is_a_title(read, marks):
    imported = read("txt", f"Boats\n{marks[0]}Tern\n{marks[1]}Skua")
    assert rows(*imported.tables) == [(1, 1, "Tern"), (2, 2, "Skua")]
    assert imported.notes == ('a: line 1, "Boats", was taken as a title.',)


@pytest.mark.parametrize(
    ("entries", "is_plain"),
    [
        (["2d6 goblins", "3 wolves", "10 gp", "A lost child"], True),
        (["10 gp", "25 gp", "100 gp"], True),
        (["Room 1", "Room 2", "Room 3"], True),
        (["A table", "Two stools", "Straw"], True),
        (["Rope (10 gp)", "Lamp (5 gp)", "Oar (2 gp)"], True),
        (["Maud", "J. Tern", "K. Skua"], True),
        (["1-4 wolves", "2-8 rats", "1 ogre"], False),
        (["Rats (2-8)", "Wolves (1-4)", "Ogre (1)"], False),
        (["Levels 1-4", "Levels 5-10"], False),
        (["10% discount", "40% off", "50% markup"], False),
        (["Nothing", "+1 sword", "+2 shield"], False),
    ],
)
@pytest.mark.parametrize(("suffix", "bullet"), [("txt", ""), ("md", "- ")])
def test_counts_in_a_list_are_not_its_odds(read, suffix, bullet, entries, is_plain):
    imported = read(suffix, "\n".join(bullet + entry for entry in entries))
    assert rows(*imported.tables) == [(n, n, entry) for n, entry in enumerate(entries, 1)]
    assert not (is_plain and imported.notes)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("md", "Roll a die: 1-3 fog, 4-5 rain, 6 hail."),
        ("md", "Fog 1-3\nRain 4-6"),
        ("md", "70% Fog\n30% Rain"),
        ("md", "a) Fog\nb) Rain"),
        ("md", "Fog\nRain\nLow sun"),
        ("md", "1. Fog<br>2. Rain<br>3. Hail"),
        ("md", "<ol><li>Fog</li><li>Rain</li></ol>"),
        ("md", "## 1-3 Fog\nGrey.\n## 4-6 Rain\nWet."),
        ("html", "<div>1-3</div><div>Fog</div><div>4-6</div><div>Rain</div>"),
        ("html", "<h3>d2 Skies</h3><p>Fog, thick.<br>Rain, thin.</p>"),
        ("html", "<h3>d3 Skies</h3><p>Fog, thick.</p><p>Rain, thin.</p><p>Hail.</p>"),
    ],
)
def test_rows_that_went_into_no_table_are_reported(read, suffix, text):
    other = "- Rope\n- Oar\n\n" if suffix == "md" else "<ol><li>Rope<li>Oar</ol>\n\n\n"
    (note,) = read(suffix, other + text).skipped
    assert note.startswith("The text from line 4 on looks like rows")


@pytest.mark.parametrize(
    ("suffix", "text"), [("html", "<ol><li>{}<li>Pit</ol>"), ("md", "- {}\n- Pit")]
)
def test_a_footnote_does_not_join_the_number_before_it(read, suffix, text):
    (table,) = read(suffix, text.format("Darts, 1d4<sup>2</sup> damage")).tables
    assert rows(table)[0][2] == "Darts, 1d4² damage"


def test_chapters_prose_and_programs_are_not_taken_for_rows(read):
    imported = read(
        "md",
        "# 1. Bay\nIt is 1-3 days to row, with 4 oars.\n# 2. Isles\n```yaml\n- a\n- b\n```\n"
        "# 3. Loot\n- Rope\n- Oar",
    )
    assert ([table.name for table in imported.tables], imported.notes) == (["3. Loot"], ())


def test_a_page_keeps_its_typed_table_beside_its_lists(read):
    imported = read(
        "html",
        "<h2>d2 Boats</h2><p>1. Tern<br>2. Skua</p>\n<h2>Labels</h2><ul><li>sea<li>blog</ul>",
    )
    assert rows(imported.tables[0]) == [(1, 1, "Tern"), (2, 2, "Skua")]
    assert [table.name for table in imported.tables] == ["d2 Boats", "Labels"]


def test_a_damaged_file_loses_no_result_without_a_word(read):
    rng = random.Random(1)
    slips = ["\n", "\n\n", "|", ",", "\t", " ", "-", "0", "7", "d6", '"', "²", "#"]
    for suffix, text in [*WAYS_TO_WRITE_SKY.values()] * 10:
        place = rng.choice([at for at, letter in enumerate(text) if letter in "\n|,-0123456789"])
        damaged = text[:place] + rng.choice(slips) + text[place + rng.randrange(2) :]
        with suppress(Refusal):
            imported = read(suffix, damaged)
            kept = str([(table.name, table.headings, rows(table)) for table in imported.tables])
            assert imported.notes or all(word in kept for word in ("Rain", "Hail")), damaged


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("1. Fall\n20 Feet\n2. Rest\n3. Run", "1 2 3"),  # the rows have marks, and it has none
        ("1. Rest\n2. Run\n3. Fall\n20 Feet", "1 2 3"),
        ("1 Rest\n2 Run\n3 Fall\n20 feet", "1 2 3"),  # the rows have capitals
        ("1 Fall\n20 Feet\n2 Rest\n3 Run", "1 2 3"),  # the count resumes after it
        ("1 Lose\n2 coins\n2 Rest\n3 Run", "1 2 3"),  # the real row has the same number
        ("1 Lose\n7 coins and\n8 teeth\n2 Rest\n3 Run", "1 2 3"),
        ("1 Fog\n2 Rain\n3 Hail for\n47\ndays", "1 2 3"),  # a page number
        ("1 Fog\n2 rain\n3-5 Hail and\nice\n6 Sun", "1 2 3 6"),  # from here on, no line is a stray
        ("1 Fog\n2 Rain\n2. Sleet\n3. Hail\n4. Sun", "1 2 2 3 4"),
        ("1 Fog\n2 Rain\n2-3 Sleet\n3 Hail\n4 Sun\n5 Ice\n6 Dew", "1 2 2 3 4 5 6"),
        ("1 Fog\n2 Rain\n4 hail\n5 Sun\n6 Ice", "1 2 4 5 6"),
        ("1. Fog\n2. Rain\n3-4. Hail\n6. Ice", "1 2 3 6"),
        ("1 fog\n2 rain\n3 hail\n4 sun\n6 ice", "1 2 3 4 6"),
    ],
)
def test_a_line_that_wraps_at_a_number_is_no_row(read, text, starts):
    (table,) = read("txt", f"d6\n{text}").tables
    assert " ".join(str(row.low) for row in table.rows) == starts


def test_of_two_lines_with_one_number_in_the_same_style_the_gm_is_told(read):
    (note,) = read("txt", "d4\n1 Fog\n2 Rain for\n2 Days\n3 Hail\n4 Sun").notes
    assert "rows overlap at 2" in note


def test_a_header_repeated_after_a_page_break_is_no_lost_row(read):
    assert read("csv", "d4,Sky\n1-2,Fog\nd4,Sky\n3-4,Rain").notes == ()


def test_a_secret_table_is_not_the_rest_of_an_open_one(read):
    page = "<table><tr><td>1-2<td>Fog</table><table class=secret><tr><td>3-4<td>Ambush</table>"
    assert [table.is_secret for table in read("html", page).tables] == [False, True]


def test_a_pages_spanning_cell_is_in_each_row_and_its_secret_row_is_the_gms(read):
    page = (
        "<table><tr><td>1<td rowspan=2>Fog</td></tr><tr><td>2</td></tr><tr class=secret><td>3<td>Zz"
    )
    (table,) = read("html", page).tables
    assert [draw(table, {}.get, random.Random(1), [n]).shown for n in (1, 2, 3)] == [
        "Fog",
        "Fog",
        "",
    ]


def test_weights_of_things_are_no_chances_though_they_make_a_hundred(read):
    assert read("csv", "Item,Weight\nAnchor,60\nChain,40").tables[0].dice == "1d2"


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param("d2" + ",x" * 101 + "\n1-2" + ",x" * 101, "100 columns", id="wide"),
        pytest.param(";a\n999999,x\n2,y", "weights add up", id="heavy"),
    ],
)
def test_a_table_past_a_limit_is_refused(read, text, limit):
    with pytest.raises(Refusal, match=limit):
        read("txt", text)
