"""A note with its embeds in place, as blocks whose words are parsed when they are reached."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.handout_text import Margin, TextBlock, plain_text
from lighthouse_tui.markdown.blocks import Container, MarkdownBlock
from lighthouse_tui.markdown.links import WIKI_LINK, NoteLink, wiki_link
from lighthouse_tui.notebook.adventure.outline import clues_in
from lighthouse_tui.notebook.names import name_key, name_of, shown_path
from lighthouse_tui.notebook.note import Note, NoteTable, Survey
from lighthouse_tui.notebook.notebook import Notebook
from lighthouse_tui.notebook.reading.blocks import Checkbox, NoteBlock, NoteRun, TableDraw
from lighthouse_tui.notebook.reading.inline import InlineReader
from lighthouse_tui.notebook.reading.styling import margin_of, screenfuls, styled
from lighthouse_tui.words import dotted, fold, inert

# A block's place: which block of the note, which screenful of that, and so on into embeds.
Place = tuple[int, ...]
Sift = Callable[[Note, range], list[MarkdownBlock]]
_PROPERTY_LINES, _PROPERTY_LETTERS = 200, 2_000


class Branch:
    """Blocks and further branches, each made when it is first reached."""

    def __init__(self, size: int, make: Callable[[int], "TextBlock | Branch"]) -> None:
        self._size, self._make = size, make
        self._made: dict[int, TextBlock | Branch] = {}

    @classmethod
    def of(cls, *children: "TextBlock | Branch") -> "Branch":
        return cls(len(children), children.__getitem__)

    @classmethod
    def later(cls, make: Callable[[], "Branch"]) -> "Branch":
        return cls(1, lambda _: make())

    def walk(self, start: Place = (), step: int = 1) -> Iterator[tuple[Place, TextBlock]]:
        """Each block and its place, from `start`, forwards or backwards."""
        last = self._size - 1
        first = start[0] if start else 0 if step > 0 else last
        for at in range(first, last + 1) if step > 0 else range(min(first, last), -1, -1):
            if at not in self._made:
                self._made[at] = self._make(at)
            child = self._made[at]
            if isinstance(child, Branch):
                for place, block in child.walk(start[1:] if at == first else (), step):
                    yield (at, *place), block
            else:
                yield (at,), child


class _Shown(NamedTuple):
    """Some blocks of a note, inside the embeds that led to them."""

    note: Note
    blocks: Sequence[MarkdownBlock]
    survey: Survey
    embed: NoteBlock | None  # the line that names it, unless it is the page's own note
    trail: tuple[tuple[str, range], ...]


class Page:
    def __init__(
        self,
        notebook: Notebook,
        note: Note,
        place: str = "",
        is_drawn: bool = False,
        sift: Sift | None = None,
    ) -> None:
        """A page that `is_drawn` offers its tables, and ends with its properties and backlinks.

        `sift` gives the blocks to show in place of those on some lines of a note.
        """
        self._notebook, self._note, self._is_drawn, self._sift = notebook, note, is_drawn, sift
        self._embeds = self._embedded = 0
        self.awaited: list[Note] = []  # long notes that are still being parsed
        self._blocks: Sequence[MarkdownBlock] = ()
        self._cautions = [_remark(note.caution)] if note.caution and is_drawn else []
        if not (survey := self._survey(note)):
            self.root = Branch.of(_remark("Reading…"))
            return
        shown = self._shown(note, note.lines_at(place), survey, None, ())
        if is_drawn and place and not place.startswith("^"):  # its frame has the heading
            shown = shown._replace(blocks=shown.blocks[1:])
        self._blocks = shown.blocks
        ending = [Branch.later(self._properties), Branch.later(self._backlinks)]
        body = [self._branch(shown), *(ending if is_drawn and not place else ())]
        self.root = Branch.of(*self._cautions, *body)

    def blocks(self) -> Iterator[NoteBlock]:
        return (block for _, block in self.root.walk() if isinstance(block, NoteBlock))

    def place_of(self, line: int) -> Place:
        """The place of the screenful with that line of the file, or of the nearest before it."""
        source, body = self._note.document.source, len(self._cautions)
        if source.front_matter and 1 < line < source.line_number(0):
            return (body + 1, 0, line - 1)
        if not self._blocks:
            return (body,)
        at = max(0, bisect_right(self._blocks, line, key=lambda block: block.line) - 1)
        starts = [one.line for one in screenfuls(self._blocks[at])]
        return (body, at, max(0, bisect_right(starts, line) - 1))

    def _survey(self, note: Note) -> Survey | None:
        if not self._is_drawn:
            return Survey([], {}, set())
        if not (survey := self._notebook.survey_of(note)):
            self.awaited.append(note)
        return survey

    def _shown(
        self,
        note: Note,
        lines: range,
        survey: Survey,
        embed: NoteBlock | None,
        trail: tuple[tuple[str, range], ...],
    ) -> _Shown:
        blocks = self._sift(note, lines) if self._sift else note.document.blocks_in(lines)
        if blocks and blocks[0].containers and lines.start:
            # A named item is shown without the items that it is under.
            blocks = [_without_items_above(block, lines.start) for block in blocks]
        return _Shown(note, blocks, survey, embed, (*trail, (note.path, lines)))

    def _branch(self, shown: _Shown) -> Branch:
        return Branch(len(shown.blocks), lambda at: self._block(shown, at))

    def _block(self, shown: _Shown, at: int) -> Branch:
        block, before = shown.blocks[at], shown.blocks[at - 1] if at else None
        outer = shown.embed.margins if shown.embed else ()
        kept = sum(one in before.containers for one in block.containers) if before else 0
        containers = block.containers
        if self._is_drawn and any(one.box for one in containers):
            containers = tuple(self._as_found(shown.note, one) for one in containers)
        frame = NoteBlock(
            margins=(*outer, *map(margin_of, containers)),
            continued=len(outer) + kept,
            box=_box(shown.note, block.containers[kept:]) if self._is_drawn else None,
            is_spaced=_is_spaced(block, before, kept),
            is_secret=block.line in shown.survey.blocks_with_secrets
            or bool(shown.embed and shown.embed.is_secret),
        )
        pieces = screenfuls(block) if self._is_drawn else [block]

        def screenful(place: int) -> Branch:
            piece = pieces[place]
            return self._screenful(shown, block, piece, _continuing(frame) if place else frame)

        return Branch(len(pieces), screenful)

    def _as_found(self, note: Note, container: Container) -> Container:
        """A clue's checkbox is ticked if the campaign has it as found, whatever the file says."""
        if not (container.box and (clue := clues_in(note).get(container.line))):
            return container
        return replace(container, box="x" if fold(clue) in self._notebook.found_clues else " ")

    def _screenful(
        self, shown: _Shown, whole: MarkdownBlock, piece: MarkdownBlock, frame: NoteBlock
    ) -> Branch:
        note, tables = shown.note, shown.survey.offered
        # A handout's links have been resolved already, and a secret may define one.
        references = {} if self._sift else note.document.parsed.references
        inline = InlineReader(note.path, note.document.source.comments, references)
        children: list[TextBlock | Branch] = []
        offered = [one for line in piece.numbers for one in tables.get(line, ())]
        for one in offered:
            children.append(_draw_line(frame, note, one, is_named=len(offered) > 1))
            frame = replace(frame, is_spaced=False, continued=len(_outside_item(frame)))
        for block in styled(whole, piece, inline):
            placed = replace(
                block,
                margins=frame.margins,
                continued=frame.continued,
                is_spaced=frame.is_spaced,
                is_secret=frame.is_secret,
                box=frame.box,
                line=0 if shown.embed else block.line,
            )
            children.append(
                Branch.later(partial(self._embed, shown, placed)) if placed.embed else placed
            )
            frame = _continuing(frame)
        return Branch.of(*children)

    def _embed(self, home: _Shown, block: NoteBlock) -> Branch:
        assert block.embed
        link, title = block.embed, replace(block, margins=(*block.margins, Margin("embed")))
        try:
            note = self._notebook.linked_note(link.note, link.origin) if link.note else home.note
            if not (survey := self._survey(note)):
                return Branch.of(title, _remark("Reading…", title.margins))
            lines = note.lines_at(link.place)
            self._check(home, note, lines)
        except Refusal as refusal:
            return Branch.of(title, _remark(str(refusal), title.margins))
        return Branch.of(title, self._branch(self._shown(note, lines, survey, title, home.trail)))

    def _check(self, home: _Shown, note: Note, lines: range) -> None:
        if (note.path, lines) in home.trail:
            raise Refusal("It is not shown again inside itself.")
        if len(home.trail) > limits.EMBED_DEPTH:
            raise Refusal(f"The limit is {limits.EMBED_DEPTH} embeds inside one another.")
        self._embeds += 1
        count = note.text.count("\n") + 1
        self._embedded += len(note.text) * len(range(count + 1)[lines.start : lines.stop]) // count
        if self._embeds > limits.EMBEDS or self._embedded > limits.EMBEDDED_CHARACTERS:
            raise Refusal(
                f"The limit is {limits.EMBEDS:,} embeds in one note, "
                f"of {limits.EMBEDDED_CHARACTERS:,} characters in all."
            )

    def _properties(self) -> Branch:
        if not (written := self._note.document.source.front_matter).strip():
            return Branch.of()
        blocks = [_heading("Properties")]
        for number, line in enumerate(written.split("\n")[:_PROPERTY_LINES], 2):
            runs = []
            for at, part in enumerate(WIKI_LINK.split(inert(line[:_PROPERTY_LETTERS]))):
                if at % 2:
                    link, words = wiki_link(part, self._note.path)
                    runs.append(NoteRun(words or link.label, target=link))
                else:
                    runs.append(NoteRun(part, ("faint",)))
            blocks.append(NoteBlock(runs=tuple(runs), line=number))
        return Branch.of(*blocks)

    def _backlinks(self) -> Branch:
        paths = self._notebook.backlink_paths(self._note) if self._note.path else []

        def entry(at: int) -> NoteBlock:
            near = [name_key(path) for path in paths[max(0, at - 1) : at + 2]]
            is_shared = near.count(name_key(paths[at])) > 1  # they are in order of name
            name = shown_path(paths[at]) if is_shared else name_of(paths[at])
            run = NoteRun(name, target=NoteLink(paths[at]))
            return NoteBlock(runs=(run,), margins=(Margin("item", "←"),), is_ours=True)

        if not paths:
            return Branch.of()
        return Branch.of(_heading("Linked from"), Branch(len(paths), entry))


def _without_items_above(block: MarkdownBlock, line: int) -> MarkdownBlock:
    own = (one for one in block.containers if one.kind != "item" or one.line >= line)
    return replace(block, containers=tuple(own))


def _box(note: Note, opened: Sequence[Container]) -> Checkbox | None:
    if not (opened and opened[-1].box):
        return None
    line = opened[-1].line
    return Checkbox(note.path, line, note.lines[line - 1], clues_in(note).get(line, ""))


def _is_spaced(block: MarkdownBlock, before: MarkdownBlock | None, kept: int) -> bool:
    """Whether a blank line is drawn above it. `kept` counts the containers that the two share."""
    if not before or (before.kind == "title" and kept >= len(before.containers)):
        return False
    if block.kind == "heading" and not any(one.kind == "item" for one in block.containers):
        return True
    return before.kind != "heading" and block.is_spaced


def _continuing(frame: NoteBlock) -> NoteBlock:
    return replace(frame, continued=len(frame.margins), is_spaced=False, box=None)


def _outside_item(frame: NoteBlock) -> tuple[Margin, ...]:
    is_item = frame.continued < len(frame.margins) and frame.margins[-1].kind == "item"
    return frame.margins[:-1] if is_item else frame.margins


def _draw_line(frame: NoteBlock, note: Note, table: NoteTable, is_named: bool) -> NoteBlock:
    """The line above a table that draws on it."""
    name = table.name if is_named else ""
    target = TableDraw(note.path, line=table.line, name=name)
    run = NoteRun(dotted(f"▶ Draw {table.table.dice}", name), target=target)
    margins = _outside_item(frame)
    continued = min(frame.continued, len(margins))
    return replace(frame, runs=(run,), margins=margins, continued=continued, is_ours=True, box=None)


def _remark(words: str, margins: tuple[Margin, ...] = ()) -> NoteBlock:
    runs = (NoteRun(inert(words), ("faint",)),)
    return NoteBlock(runs=runs, margins=margins, continued=len(margins), is_ours=True)


def _heading(words: str) -> NoteBlock:
    return NoteBlock("heading", (NoteRun(words),), 2, is_spaced=True, is_ours=True)


def note_text(notebook: Notebook, note: Note, place: str = "") -> str:
    """All that the GM may read, as plain text."""
    text = plain_text(Page(notebook, note, place).blocks())
    return f"{text}\n\n{note.caution}" if note.caution else text
