"""Markdown as Obsidian reads it."""

import pytest

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.markdown.document import Document
from lighthouse_tui.markdown.links import NoteLink, OutsideLink
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.notebook.notebook import Notebook
from lighthouse_tui.notebook.reading.blocks import DiceRoll
from lighthouse_tui.notebook.reading.page import Page, note_text
from tests.notebook.test_notebook_folder import notebook_of

EMPTY = Notebook(None)


def runs_of(text):
    return [run for block in Page(EMPTY, Note(text)).blocks() for run in block.runs]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("[[A/Inn|the inn]], [[A/Inn]], [[Inn#Bar]] ^id", "the inn, Inn, Inn › Bar"),
        ("3. a\n3. b\n   - [ ] c\n   - [x] d\n-", "3. a\n4. b\n   □ c\n   ✓ d\n–"),
        ("> [!warning]-\n> Ice\n> > thin", "│ Warning\n│ Ice\n│ │ thin"),
        ("a | b\n-|-\n[[X|y]] | 1\\|2<br>3\n^id", "a | b\ny | 1|2 3"),
        ("```dataview\nLIST [[a|b]] %% *x*\n```", "LIST [[a|b]] %% *x*"),
        ("![[maps/a.png|300]] ![](http://h/b.jpg?x)", "[picture: a.png] [picture: b.jpg]"),
        ("a %%b\n\n# c%% d", "a %%b\n\n# c%% d"),
        ("|a|b|\n|1|2|\n\n|3|4|\n\n>5 is no quote", "a | b\n1 | 2\n3 | 4\n\n>5 is no quote"),
        ("- [3] Rain\n- [Sun]: Warm", "– [3] Rain\n– [Sun]: Warm"),
        ("**AC** 12\n**HP** 5", "AC 12\nHP 5"),
        ("##\xa0Inn\r\nAle", "Inn\nAle"),
        ("word " * 14 + "and \nmore", "word " * 14 + "and more"),
        ("<name> is <b>[red]bold[/red]</b> \x1b[2J", "<name> is [red]bold[/red] ␛[2J"),
        ("a[^1] [b][c]\n\n[^1]: note\n\n[c]: Inn.md", "a[^1] b\n\n[^1]: note"),
    ],
)
def test_markdown_as_plain_text(written, read):
    assert note_text(EMPTY, Note(written)) == read


def test_emphasis_becomes_styles():
    runs = runs_of("**a *b*** ==c **d**== ~~e~~ `f` 1 == 1")
    assert [(run.text, *run.styles) for run in runs if run.styles and run.text.strip()] == [
        ("a ", "bold"),
        ("b", "bold", "italic"),
        ("c ", "highlight"),
        ("d", "highlight", "bold"),
        ("e", "strike"),
        ("f", "code"),
    ]


def test_links_and_dice_are_targets():
    text = (
        "Take 2d6+1! Room D3, id20, 0d6 and 1d6x10, 1d4*2 or 1d8*3. `dice: 4d6kh3|nodice` "
        "[a](My%20Inn.md#Bar) [b](Old Inn.md) [[#^top]] <https://example.invalid/d20>"
    )
    assert [run.target for run in runs_of(text) if run.target] == [
        *map(DiceRoll, ["2d6+1", "1d6*10", "1d4*2", "1d8*3", "4d6kh3"]),
        NoteLink("My Inn.md", "Bar", words="a"),
        NoteLink("Old Inn.md", words="b"),
        NoteLink("", "^top"),
        OutsideLink("https://example.invalid/d20"),
    ]


INN = """\
# Inn
Front %% a
# Not a heading %%
## The *bar*: open?
Ale. ^ale
### Cellar
```
# code
```
- one ^first
- two

^list

Rooms
-----
Beds.
"""


@pytest.mark.parametrize(
    ("place", "read"),
    [
        ("the bar open", "The bar: open?\nAle.\n\nCellar\n# code\n– one\n– two"),
        ("Inn#Rooms", "Rooms\nBeds."),
        ("^ale", "Ale."),
        ("^first", "– one"),
    ],
)
def test_a_section_or_a_block_is_read_alone(place, read):
    assert note_text(EMPTY, Note(INN), place) == read


@pytest.mark.parametrize("place", ["Not a heading", "code", "Rooms#Cellar", "^nothing"])
def test_a_place_that_is_not_there_is_refused(place):
    with pytest.raises(Refusal, match="Inn has no"):
        Note(INN, "Inn.md").lines_at(place)


def test_embeds_stop_at_a_circle_and_at_the_limits(tmp_path, monkeypatch):
    notes = {"A": "a ![[B]]", "B": "b ![[A]] ![[Nothing]]", "Many": "![[N11]]" * 30}
    notebook = notebook_of(tmp_path, notes | {f"N{n}": f"at{n}. ![[N{n + 1}]]" for n in range(12)})
    circle, deep = (note_text(notebook, notebook.find(name)) for name in ("A", "N0"))
    assert "│ b\n" in circle and "inside itself" in circle and "Nothing is not written" in circle
    assert "at8." in deep and "at9." not in deep and "The limit is 8 embeds inside" in deep
    monkeypatch.setattr(limits, "EMBEDS", 20)
    assert note_text(notebook, notebook.find("Many")).count("at11.") == 20


KEEP = """\
---
level: 3
---
# Hall
To the [[#Crypt]]. ![[plan.png]]
%% two
lines %%
- [ ] Bar the door
  - [x] Find a bar

```statblock hp
[[No link]]
```
## Crypt
Cold.
# Yard
"""


def test_one_parse_gives_sections_links_tasks_code_and_properties():
    document = Document(KEEP)
    hall, crypt, _ = document.sections
    assert (hall.words, hall.lines, crypt.lines) == ("Hall", range(4, 16), range(14, 16))
    assert [block.text for block in document.blocks_in(crypt.lines)] == ["Crypt", "Cold."]
    assert [(one.target, one.is_embed) for one in document.links(hall.lines)] == [
        (NoteLink("", "Crypt"), False),
        (OutsideLink("plan.png"), True),
    ]
    tasks = [
        (one.line, one.containers[-1].box, one.text) for one in document.blocks if one.containers
    ]
    assert tasks == [(8, " ", "Bar the door"), (9, "x", "Find a bar")]
    (code,) = (block for block in document.blocks if block.kind == "code")
    assert (code.info, code.language, code.line) == ("statblock hp", "statblock", 12)
    assert document.properties == {"level": "3"} and len(document.links()) == 2
