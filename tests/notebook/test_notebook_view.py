"""Drawing a note, and moving about in it."""

from contextlib import closing
from random import Random
from threading import Event

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.tables.drawing import draw
from lighthouse_tui.markdown.block_reader import BlockReader
from lighthouse_tui.markdown.links import NoteLink
from lighthouse_tui.notebook.handouts import make_handout
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.notebook.notebook import Notebook
from lighthouse_tui.notebook.reading import page, styling
from lighthouse_tui.notebook.reading.blocks import DiceRoll
from lighthouse_tui.tui.notes.note_view import NoteView
from lighthouse_tui.tui.text import width_of
from tests.notebook.test_notebook_folder import notebook_of, write
from tests.notebook.test_notebook_handouts import HIDING_PLACES
from tests.notebook.test_notebook_index import TABLES


def texts(lines):
    return ["".join(span.text for span in line).rstrip() for line in lines]


def viewing(tmp_path, notes, name="Home"):
    view = NoteView(notebook_of(tmp_path, notes))
    view.open(view.notebook.find(name))
    return view


def key_of(view, words, height=40):
    return next(
        s.click for line in view.lines(40, height) for s in line if words in s.text and s.click
    )


def test_every_kind_of_block_has_a_shape(tmp_path):
    home = (
        "---\ndebt: 40\n---\n# Home\nGo to the very far [[Inn]], now."
        "\n\n- [ ] a task that wraps around"
        "\n\n> [!secret] Why\n> Gold\n\n| d2 | Sky |\n|-:|-|\n| 1 | Low cloud and then hard rain |"
        "\n| 2 | Sun |\n\n```js\nrun()\n```\n![[Inn]]"
    )
    view = viewing(tmp_path, {"Home": home, "Inn": "Near [[Home]]"})
    assert texts(view.lines(22, 40)) == [
        "Home ━━━━━━━━━━━━━━━━━",
        "Go to the very far",
        "Inn, now.",
        "",
        "□ a task that wraps",
        "  around",
        "",
        "┃ Secret · Why",
        "┃ Gold",
        "",
        "▶ Draw 1d2",
        "d2  Sky",
        "──  ──────────────────",
        " 1  Low cloud and then",
        "    hard rain",
        " 2  Sun",
        "",
        "js",
        "  run()",
        "│ → Inn",
        "│ Near Home",
        "",
        "Properties ───────────",
        "debt: 40",
        "",
        "Linked from ──────────",
        "← Inn",
    ]


def test_a_table_too_wide_for_columns_is_drawn_a_row_at_a_time():
    view = NoteView(Notebook(None))
    view.open_text("Ogre", "Strength | Dexterity | Wisdom\n-|-|-\nGreat | Poor | None")
    assert texts(view.lines(20, 9)) == ["Strength: Great", "Dexterity: Poor", "Wisdom: None"]


def test_no_text_breaks_the_drawing_or_its_width():
    rng, view = Random(1), NoteView(Notebook(None))
    marks = [*"\n\n\n  \t>-*_`|#[]()!<\\=灯\x1b", "%%", "```", "[[", "]]", "1. ", "2d6", "a" * 50]
    marks += [*HIDING_PLACES[:-1], "\n-|-\n", "> " * 30, "![[#a]]", "# a\n"]
    for number in range(250):
        view.open_text(str(number), "".join(rng.choices(marks, k=25)))
        width = rng.choice((14, 36, 100))
        view.jump(rng.randrange(30))
        view.move(rng.choice((1, -1)))
        lines = view.lines(width, 200)
        assert all(width_of(line) <= width for line in lines), view.note.text
        assert "\x1b" not in "".join(texts(lines))


def test_links_are_followed_by_key_or_click_with_back_and_forward(tmp_path):
    inn = "\n\n".join(["filler"] * 30 + ["## Bar", "Ale"] + ["filler"] * 30)
    view = viewing(tmp_path, {"Home": "Roll 2d6, see [[Inn#Bar]] or [[Nowhere]].", "Inn": inn})
    assert view.target() is None
    view.move(1)
    assert view.target() == DiceRoll("2d6")
    view.move(1)
    view.follow(view.target())
    assert (view.title, texts(view.lines(40, 2))[1]) == ("Inn", "Ale")
    view.back()
    assert [span.text for span in view.lines(60, 5)[0] if "cursor" in span.role] == ["Inn › Bar"]
    with pytest.raises(Refusal, match="Nowhere is not written yet"):
        view.follow(view.target(key_of(view, "Nowhere")))
    view.forward()
    assert texts(view.lines(40, 2))[1] == "Ale"
    view.scroll_to_end(1)
    assert view.target(key_of(view, "Home", 5)) == NoteLink("Home.md")


def test_the_cursor_reaches_every_target_in_both_directions(tmp_path):
    view = viewing(
        tmp_path, {"Home": "".join(f"1d{n}\n\n" + "x\n\n" * (n % 9) for n in range(2, 40))}
    )
    view.lines(40, 5)
    for step in (1, -1):
        seen = []
        for _ in range(150):
            seen.append(view.target())
            view.move(step)
        assert [one.dice for one in dict.fromkeys(filter(None, seen))][::step] == [
            f"1d{n}" for n in range(2, 40)
        ]


def test_tables_are_drawn_on_where_they_lie(tmp_path):
    view = viewing(tmp_path, TABLES, "Guests")

    def result(words):
        found = view.notebook.tables.drawn_on(view.target(key_of(view, words)))
        return draw(*found, Random(1), [1]).text

    assert result("Draw") == "A cooper with an adze in felt"
    assert result("Jobs") == "cooper with an adze"
    view.open_text("Scene", "d2 | Loot\n-|-\n1 | `dice: [[Tools^t]]`\n2 | Dust")
    assert result("Draw") == result("Tools") == "an adze"


LONG = {
    "paragraphs": "".join(f"row{n}x words\n\n" for n in range(6000)),
    "list": "".join(f"- row{n}x words\n" for n in range(6000)),
    "table": "a | b\n-|-\n" + "".join(f"row{n}x | words\n" for n in range(6000)),
    "code": "```\n" + "".join(f"row{n}x *words*\n\n" for n in range(6000)) + "```",
    "commented": "%%a\nb\nc%%\n" + "".join(f"> row{n}x\n" for n in range(6000)),
}


@pytest.mark.parametrize("shape", LONG)
def test_a_long_note_is_styled_only_where_it_is_shown(tmp_path, shape, monkeypatch):
    styled = []

    def counting(whole, piece, inline):
        styled.extend(piece.lines)
        return styling.styled(whole, piece, inline)

    monkeypatch.setattr(page, "styled", counting)
    view = viewing(tmp_path, {"Home": LONG[shape]})
    (hit,) = view.notebook.search("row5000x")
    view.open(view.note, line=hit.line)
    (marked,) = texts(line for line in view.lines(40, 12) if line and "selected" in line[0].role)
    assert "row5000x" in marked and "|" not in marked and ("*" in marked) == (shape == "code")
    assert len(styled) < 1000
    view.scroll_to_end(-1)
    shown = [word for line in texts(view.lines(40, 20_000)) for word in line.split()]
    assert [word for word in shown if word[:3] == "row"] == [f"row{n}x" for n in range(6000)]


@pytest.mark.parametrize("opened", ["Long#End", "Home"])
def test_a_long_note_is_parsed_while_the_keys_go_on(tmp_path, monkeypatch, opened):
    notes = {"Long": LONG["paragraphs"] + "# End\nAt last", "Home": "![[Long#End]]"}
    may_go_on, parse = Event(), BlockReader.__init__

    def slow_parse(reader, source, pulse):
        assert len(source.body) < 100 or may_go_on.wait(20), "The keys' own thread parsed it."
        parse(reader, source, pulse)

    monkeypatch.setattr(BlockReader, "__init__", slow_parse)
    with closing(Notebook(write(tmp_path / "vault", notes), is_live=True)) as notebook:
        view = NoteView(notebook)
        view.open(*notebook.find_part(opened))
        view.scroll(1)
        view.move(1)
        assert "Reading…" in texts(view.lines(40, 3))[-1] and view.is_waiting
        version = view.version
        may_go_on.set()
        notebook.find("Long").survey()
        assert view.version != version
        assert "At last" in texts(view.lines(40, 3))[-1] and not view.is_waiting


@pytest.mark.parametrize(
    "secret",
    ["> [!gm]\n> 1d4", "<!-- gm-only -->\n\n1d4\n\n<!-- /gm-only -->", "> [!dm]\n> ![[Die]]"],
)
def test_dice_in_any_secret_are_rolled_in_secret(tmp_path, secret):
    view = viewing(tmp_path, {"Home": f"{secret}\n\n1d6 #tag", "Die": "1d4"})
    assert view.target(key_of(view, "1d4")) == DiceRoll("1d4", is_secret=True)
    assert view.target(key_of(view, "1d6")) == DiceRoll("1d6")


def test_the_place_is_kept_when_the_file_changes(tmp_path):
    lines = [f"line {n}" for n in range(100)]
    view = viewing(tmp_path, {"Home": "\n\n".join(lines)})
    view.lines(40, 5)
    view.scroll(100)
    version = view.version
    assert (texts(view.lines(40, 5))[0], view.version) == ("line 50", version)
    (view.notebook.folder / "Home.md").unlink()
    view.notebook.refresh()
    assert "does not exist" in " ".join(texts(view.lines(400, 5)))
    write(view.notebook.folder, {"Home": "\n\n".join(["new"] * 7 + lines)})
    view.notebook.refresh()
    assert view.version != version and texts(view.lines(40, 5))[0] == "line 50"


def test_a_handout_is_drawn_with_nothing_to_click():
    handout = make_handout(Notebook(None), Note("> See [[Inn]] for 2d6")).text
    view = NoteView(Notebook(None))
    view.open_handout(handout)
    assert texts(view.lines(30, 5)) == ["│ See Inn for 2d6"]
    assert not any(span.click for span in view.lines(30, 5)[0])


def test_an_assumed_encoding_is_told_to_the_gm_and_not_to_the_players(tmp_path):
    lines = ["Маяк", *(f"line {number}" for number in range(2, 40))]
    view = viewing(tmp_path, {"Home": "\n\n".join(lines).encode("windows-1251")})
    assert "read as Windows-1252" in texts(view.lines(80, 5))[0]
    view.jump(19)
    assert texts(view.lines(80, 5))[0] == "line 10"
    assert "Windows" not in repr(make_handout(view.notebook, view.note))
