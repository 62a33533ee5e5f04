"""A note as it is shown: a handout's blocks and runs, with what only the GM may have."""

from msgspec import Struct

from lighthouse_tui.game.state.handout_text import TextBlock, TextRun
from lighthouse_tui.markdown.links import NoteLink, OutsideLink


class DiceRoll(Struct, frozen=True):
    dice: str
    is_secret: bool = False  # it lies in a secret


class TableDraw(Struct, frozen=True):
    """A place in a note that draws on a table. `Notebook.tables.drawn_on` finds that table."""

    origin: str
    address: str = ""  # of a table that a link names
    line: int = 0  # of the first row, for a table that lies in `origin`
    column: str = ""
    times: int = 1
    text: str = ""  # the Markdown that holds it, when that is not a note's
    name: str = ""  # of the table, where two start on one line


class Checkbox(Struct, frozen=True):
    origin: str
    line: int
    written: str  # that line, by which a change to it is noticed
    clue: str = ""  # the campaign's clue that it stands for


# What a key or a click can act on.
Target = NoteLink | OutsideLink | DiceRoll | TableDraw | Checkbox


class NoteRun(TextRun, frozen=True):
    target: Target | None = None
    for_players: str | None = None  # what a handout has in place of `text`
    is_embed: bool = False
    caption: str = ""  # of a picture


class NoteBlock(TextBlock, frozen=True):
    line: int = 0  # of the note that is open, from 1; 0 for a block of another
    embed: NoteLink | None = None  # it stands for that note's blocks
    box: Checkbox | None = None  # in its last margin
    language: str = ""  # of code
    is_ours: bool = False  # the program's words, such as an embed's name, and not the note's
    is_secret: bool = False
