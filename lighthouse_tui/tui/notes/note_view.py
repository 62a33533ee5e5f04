"""What a pane shows of a note: which one, how far down, and the target under the cursor."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.handout_text import HandoutText
from lighthouse_tui.markdown.document import Section
from lighthouse_tui.markdown.links import NoteLink
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.notebook.notebook import Notebook
from lighthouse_tui.notebook.reading.blocks import NoteBlock, NoteRun, TableDraw, Target
from lighthouse_tui.notebook.reading.page import Branch, Page
from lighthouse_tui.tui.notes.page_rows import PageRow, PageRows, Position, order_of
from lighthouse_tui.tui.text import Line, Span
from lighthouse_tui.words import inert

_TOP: Position = ((), 0)
_VISITS_KEPT = 100
_ROWS_SEARCHED = 400  # for a line of the file; an embed may have any number


class _Visit(NamedTuple):
    shown: Note | HandoutText | None = None
    top: Position = _TOP
    line: int = 0  # of the file, at the top, by which the place is found again after a change
    cursor: str = ""
    name: str = ""  # by which the note was asked for, if that is not its own
    part: str = ""  # the heading of the only section that is shown


class NoteView:
    """A note or a handout on the screen. It follows changes, and scrolls by its last drawn size."""

    def __init__(self, notebook: Notebook) -> None:
        self.notebook = notebook
        self._now = _Visit()
        self._behind: list[_Visit] = []
        self._ahead: list[_Visit] = []
        self._width, self._height = 60, 20
        self._changes, self._notebook_version = 0, notebook.version
        self._page: Page | None = None
        self._root = Branch.of()
        self._rows = PageRows(notebook, self._root, self._width)
        self._sought = self._found = 0  # lines of the file: to scroll to when drawn, and to mark
        self._sought_place = ""  # a heading or a block, in a note that is still being parsed
        self.has_more = False  # below what was last drawn

    @property
    def version(self) -> tuple[int, int, bool]:
        """A value that changes whenever the drawing would."""
        return self._changes, self.notebook.version if self.note else 0, self._has_arrived

    @property
    def is_waiting(self) -> bool:
        """Whether a long note is still being parsed, or has yet to be drawn."""
        return bool(self._page and self._page.awaited)

    @property
    def _has_arrived(self) -> bool:
        return bool(self._page and any(note.survey_if_ready() for note in self._page.awaited))

    def wait(self) -> None:
        """Give the parser a moment."""
        for note in self._page.awaited[:1] if self._page else ():
            note.wait_for_survey()
        self._catch_up()

    @property
    def name_asked(self) -> str:
        return self._now.name

    @property
    def note(self) -> Note | None:
        """The note that is shown. A character's or a scene's text is one with no path."""
        return self._now.shown if isinstance(self._now.shown, Note) else None

    @property
    def title(self) -> str:
        shown = self._now.shown
        if self._now.part:
            return inert(self._now.part.rpartition("#")[2])
        return shown.name if isinstance(shown, Note) else shown.title if shown else ""

    @property
    def can_go_back(self) -> bool:
        return bool(self._behind)

    @property
    def can_go_forward(self) -> bool:
        return bool(self._ahead)

    def open(self, note: Note, place: str = "", line: int = 0, name: str = "") -> None:
        """Show a note at a heading or a block, or with a search hit's line marked."""
        is_parsed = self.notebook.survey_of(note)
        start = note.lines_at(place).start if is_parsed else 0
        self._visit(note)
        self._now = self._now._replace(name=name)
        self._sought, self._found = line or start, line
        self._sought_place = "" if is_parsed else place

    def open_part(self, note: Note, place: str) -> None:
        """Show only that section of a note."""
        self._visit(note, place)

    def open_text(self, title: str, text: str) -> None:
        """Show text that is not a file. If only its words have changed, the place is kept."""
        old, new = self.note, Note(text, name=title)
        if not old or old.path or old.name != new.name:
            self._visit(new)
        elif old.text != text:
            self._show(self._now, new)

    def open_handout(self, handout: HandoutText, block: int = 0) -> None:
        """Show a handout, with that block of it in view."""
        self._visit(handout)
        if block:
            self._set_top(self._moved(((block,), 0), -(self._height // 3)))

    def back(self) -> None:
        self._travel(self._behind, self._ahead, "There is no note to go back to.")

    def forward(self) -> None:
        self._travel(self._ahead, self._behind, "There is no note to go forward to.")

    def follow(self, link: NoteLink) -> None:
        """Open a link's note. If its heading is missing, the note opens and a refusal says so."""
        is_own = not (link.note or link.origin) and self.note
        note = self.note if is_own else self.notebook.linked_note(link.note, link.origin)
        assert note
        name = self._now.name if note is self.note else self.notebook.name_linked(link, note)
        try:
            self.open(note, link.place, name=name)
        except Refusal:
            if link.note:
                self.open(note, name=name)
            raise

    def sections(self) -> list[Section]:
        self._catch_up()
        if self.note and not self.notebook.survey_of(self.note):
            raise Refusal(f"{self.title} is still being read. Try again in a moment.")
        return self.note.document.sections if self.note else []

    def jump(self, line: int) -> None:
        """Scroll to a line of the file, such as a heading's."""
        self._sought, self._found = line, 0
        self._changes += 1

    def scroll(self, rows: int) -> None:
        self._set_top(self._moved(self._settled_top(), rows))

    def scroll_pages(self, pages: int) -> None:
        self.scroll(pages * max(1, self._height - 1))

    def scroll_to_end(self, step: int) -> None:
        """Scroll to the top if `step` is -1, or to the bottom if it is 1."""
        self._settled_top()
        self._set_top(next((row.position for row in self._rows.rows(_TOP, -step)), _TOP))

    def move(self, step: int) -> None:
        """Move to the next target or the one before. If none is near, turn the page."""
        top, height = self._settled_top(), self._height
        shown = list(islice(self._rows.rows(top), height))
        start = top if step > 0 else shown[-1].position if shown else top
        rows = list(islice(self._rows.rows(start, step), 2 * height))
        keys = sorted(set(_keys(rows)), key=order_of)[::step]
        if (cursor := self._now.cursor) in _keys(shown):
            keys = keys[keys.index(cursor) + 1 :]
        if not keys:
            self.scroll_pages(step)
            return
        self._now = self._now._replace(cursor=keys[0])
        self._changes += 1
        if keys[0] not in _keys(shown):
            position = next(row.position for row in rows if keys[0] in _keys([row]))
            self._set_top(self._moved(position, -(height // 2)))

    def target(self, key: str = "") -> Target | None:
        """The target that a click's key names, which gets the cursor, or the one under it."""
        top = self._settled_top()
        wanted = key or self._now.cursor
        if wanted not in _keys(islice(self._rows.rows(top), self._height)):
            return None
        if wanted != self._now.cursor:
            self._now = self._now._replace(cursor=wanted)
            self._changes += 1
        target = self._rows.targets[wanted]
        if isinstance(target, TableDraw) and not target.origin and self.note:
            return replace(target, text=self.note.text)
        return target

    def lines(self, width: int, height: int, shows_cursor: bool = True) -> list[Line]:
        if width != self._width:
            self._rows = PageRows(self.notebook, self._root, width)
        self._width, self._height = width, max(1, height)
        top = self._settled_top()
        rows = list(islice(self._rows.rows(top), height + 1))
        self.has_more = len(rows) > height
        cursor = self._now.cursor if shows_cursor else ""
        found = self._row_at(self._found) if self._found else None
        return [_marked(row, cursor, found) for row in rows[:height]]

    def _visit(self, shown: Note | HandoutText, part: str = "") -> None:
        self._settled_top()
        is_the_same = self._now.shown is shown and not (
            self._now.line or self._now.cursor or self._now.part
        )
        if self._now.shown is not None and not is_the_same:
            self._behind = [*self._behind[-_VISITS_KEPT:], self._now]
        self._ahead = []
        self._show(_Visit(shown, part=part))

    def _travel(self, source: list[_Visit], other: list[_Visit], refusal: str) -> None:
        if not source:
            raise Refusal(refusal)
        self._settled_top()
        other.append(self._now)
        self._show(source.pop())

    def _catch_up(self) -> None:
        has_arrived = self._has_arrived
        if self.note and (has_arrived or self._notebook_version != self.notebook.version):
            old, changes = self.note, self._changes
            wanted = self._sought, self._found, self._sought_place
            self._show(self._now)
            if not has_arrived:
                self._changes = changes  # `version` has changed already
            if self.note is old:
                self._sought, self._found, self._sought_place = wanted

    def _show(self, visit: _Visit, new: Note | None = None) -> None:
        """Read the note again, and find the same place in it."""
        self._now, self._page, self._sought, self._found = visit, None, 0, 0
        self._sought_place = ""
        self._changes += 1
        self._notebook_version = self.notebook.version
        shown = visit.shown
        if isinstance(shown, Note):
            try:
                new = new or (self.notebook.note(shown.path) if shown.path else shown)
                self._page = Page(self.notebook, new, visit.part, is_drawn=True)
                self._root = self._page.root
                if _size(new) != _size(shown):
                    self._now = _Visit(new, name=visit.name, part=visit.part)
                    self._sought = _same_line(shown, visit.line, new)
                self._now = self._now._replace(shown=new)
            except Refusal as refusal:
                why = NoteBlock(runs=(NoteRun(str(refusal), ("faint",)),))
                self._root = Branch.of(why)
        else:
            self._root = Branch.of(*shown.blocks if shown else ())
        self._rows = PageRows(self.notebook, self._root, self._width)

    @property
    def _is_showing(self) -> bool:
        """Whether the note could be read, and has been parsed."""
        return bool(self._page and self.note not in self._page.awaited)

    def _first(self) -> Position:
        return next((row.position for row in self._rows.rows()), _TOP)

    def _row_at(self, line: int) -> PageRow | None:
        """The first row that shows a line of the file, or the nearest one."""
        if not (self._page and self._is_showing):
            return None
        place = self._page.place_of(line)
        rows = self._rows.rows((place, 0))
        first = next(rows, None)
        if not first:
            return None
        near = takewhile(lambda row: row.position[0][: len(place)] == place, rows)
        before = [row for row in (first, *islice(near, _ROWS_SEARCHED)) if 0 < row.source <= line]
        return max(before, key=lambda row: row.source, default=first)

    def _moved(self, start: Position, rows: int) -> Position:
        passed = islice(self._rows.rows(start, 1 if rows > 0 else -1), abs(rows) + 1)
        return [start, *(row.position for row in passed)][-1]

    def _settled_top(self) -> Position:
        self._catch_up()
        if self.note and not self._is_showing:
            return _TOP  # the place is kept, since the file may come back
        if self.note and self._sought_place:
            with suppress(Refusal):
                self._sought = self.note.lines_at(self._sought_place).start
            self._sought_place = ""
        top = self._now.top
        if self._sought and (row := self._row_at(self._sought)):
            is_hit = self._found == self._sought
            top = self._moved(row.position, -(self._height // 4) if is_hit else 0)
        self._sought = 0
        self._place_top(top)
        return self._now.top

    def _set_top(self, top: Position) -> None:
        before = self._now.top
        if self._is_showing or not self.note:
            self._place_top(top)
        if self._now.top != before:
            self._changes += 1

    def _place_top(self, top: Position) -> None:
        """Scroll as near to there as leaves no room unused below."""
        rows = list(islice(self._rows.rows(top), self._height))
        if len(rows) < self._height:
            rows = list(islice(self._rows.rows(_TOP, -1), self._height))[::-1]
        if not rows:
            return
        is_first = rows[0].position == self._first()
        own = (row.source for row in rows if row.source)
        line = 0 if is_first else next(own, self._now.line)
        self._now = self._now._replace(top=rows[0].position, line=line)


def _keys(rows: Iterable[PageRow]) -> list[str]:
    return [span.click for row in rows for span in row.line if span.click]


def _marked(row: PageRow, cursor: str, found: PageRow | None) -> Line:
    is_found = found and (row.position[0], row.source) == (found.position[0], found.source)
    found_role = " selected" if is_found else ""
    return tuple(
        Span(
            span.text,
            f"{span.role}{found_role}{' cursor' if cursor and span.click == cursor else ''}",
            span.click,
        )
        for span in row.line
    )


def _size(note: Note) -> tuple[int, int]:
    """A note's characters and lines. Ticking a box changes neither, so the cursor stays."""
    return len(note.text), note.text.count("\n")


def _same_line(old: Note, line: int, new: Note) -> int:
    """Where a line is after a change: that or the nearest one above it that is still there."""
    above = old.text.split("\n", line)[max(0, line - 20) : line]
    for back, words in enumerate(reversed(above)):
        places = [at for at, one in enumerate(new.lines, 1) if one == words]
        if words.strip() and places:
            return min(places, key=lambda at: abs(at - line + back)) + back
    return line
