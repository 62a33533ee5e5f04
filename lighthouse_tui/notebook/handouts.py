"""A note, with its embeds and footnotes, as the text of a handout."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import count
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game.state.handout_text import (
    HandoutText,
    Margin,
    Runs,
    TextBlock,
    TextRun,
    words_of,
)
from lighthouse_tui.markdown.blocks import Container, MarkdownBlock
from lighthouse_tui.markdown.document import WHOLE, plain_words
from lighthouse_tui.markdown.secrets import allowed
from lighthouse_tui.markdown.secrets.sieve import PartKey, Sieve
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.notebook.notebook import Notebook
from lighthouse_tui.notebook.reading.blocks import NoteBlock, NoteRun
from lighthouse_tui.notebook.reading.page import Page

LeftOutKey = tuple[str, PartKey]  # with the path of its note

_CITATION = re.compile(r"(?<!\\)\[\^([^\s\]]+)\]")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_AUDIENCE_PROPERTY = re.compile(r"(?i)visibility|audience|access|cssclass(?:es)?|tags?")
_EXCERPT = 200
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z]|\d)|(?<=\d)(?=\D)")
_KEYED = re.compile(r"(?i)(?<![a-z])(?:keyed|annotated|numbered|solution)")


class LeftOutPart(NamedTuple):
    key: LeftOutKey
    words: str  # how it starts

    @property
    def why(self) -> str:
        return self.key[1][0]


class Sifted(NamedTuple):
    text: HandoutText
    parts: list[LeftOutPart]  # with those that have been put back


def make_handout(
    notebook: Notebook,
    note: Note,
    place: str = "",
    name: str = "",
    put_back: Collection[LeftOutKey] = (),
) -> Sifted:
    """The handout of a note, or of its section or block. `name` is what the GM called the note."""
    name = name or note.name
    sifter = _Sifter(note, name == note.name, put_back)
    page = Page(notebook, note, place, sift=sifter.blocks)
    blocks = tuple(_shared(map(sifter.without_secret_pictures, page.blocks())))
    section = None if place.startswith("^") else note.document.section(place)
    heading = range(section.lines.start, section.lines.start + 1) if section else range(0)
    title = plain_words(_CITATION.sub("", " ".join(one.text for one in sifter.kept(note, heading))))
    source = f"{note.path}#{section.place if section else place.lower()}".removesuffix("#")
    text = HandoutText(" ".join((title or name).split()), blocks, source)
    return Sifted(text, list(sifter.parts.values()))


class _Sifter:
    """Gives a page the players' blocks of each note that it shows, and notes what was left out."""

    def __init__(self, home: Note, shows_name: bool, put_back: Collection[LeftOutKey]) -> None:
        self._home, self._shows_name, self._put_back = home, shows_name, put_back
        self._sieves: dict[str, Sieve] = {}
        self._footnote_numbers = count(1)
        self.parts: dict[LeftOutKey, LeftOutPart] = {}

    def _sieve(self, note: Note) -> Sieve:
        if note.path not in self._sieves:
            own = {key for path, key in self._put_back if path == note.path}
            shows_name = note.path == self._home.path and self._shows_name
            self._sieves[note.path] = Sieve(note.document, note.name, own, shows_name)
        return self._sieves[note.path]

    def kept(self, note: Note, lines: range) -> list[MarkdownBlock]:
        return self._sieve(note).kept(lines)

    def _is_out(self, note: Note, key: PartKey, markdown: str) -> bool:
        """List a part for the preview, and give whether it stays out."""
        words = plain_words(" ".join(markdown[: 10 * _EXCERPT].split())) or markdown.strip()
        self.parts[note.path, key] = LeftOutPart((note.path, key), words[:_EXCERPT])
        return (note.path, key) not in self._put_back

    def blocks(self, note: Note, lines: range) -> list[MarkdownBlock]:
        is_embedded = note.path != self._home.path
        if is_embedded and _is_secret_note(note) and self._is_out(note, ("Note", 0), note.name):
            return []
        blocks = []
        properties = note.document.source.front_matter.strip()
        if properties and lines == WHOLE and not self._is_out(note, ("Properties", 0), properties):
            rows = tuple(properties.split("\n"))
            blocks.append(MarkdownBlock("code", rows, range(len(rows))))
        blocks += self._with_footnotes(note, lines)
        return _renumbered(blocks)

    def without_secret_pictures(self, block: NoteBlock) -> NoteBlock:
        """The block without pictures whose name or caption is the GM's, as in "crypt-gm.png"."""

        def is_out(run: TextRun) -> bool:
            if not (isinstance(run, NoteRun) and run.wants):
                return False
            key = "Picture", crc32(repr(run.wants).encode())
            name = _WORD_BREAK.sub(" ", f"{run.wants[1]} {run.caption}")
            is_marked = allowed.secret_word_in(name) or _KEYED.search(name)
            return bool(is_marked) and self._is_out(self._home, key, run.wants[1])

        def kept(runs: Runs) -> Runs:
            return tuple(run for run in runs if not is_out(run))

        rows = tuple(tuple(map(kept, row)) for row in block.rows)
        return replace(
            block, runs=kept(block.runs), header=tuple(map(kept, block.header)), rows=rows
        )

    def _listed(self, note: Note, lines: range) -> list[MarkdownBlock]:
        for key, markdown in self._sieve(note).parts_in(lines):
            self._is_out(note, key, markdown)
        return self.kept(note, lines)

    def _with_footnotes(self, note: Note, lines: range) -> list[MarkdownBlock]:
        """The kept blocks, then the footnotes that they cite, numbered so as to hide the labels."""
        footnotes: dict[str, range] = {}
        for block in note.document.blocks:
            if footnote := _footnote_of(block):
                start = footnotes.get(footnote.label, block.numbers)[0]
                footnotes[footnote.label] = range(start, block.numbers[-1] + 1)
        blocks = [one for one in self._listed(note, lines) if not _footnote_of(one)]
        numbers: dict[str, str] = {}

        def cite(label: str) -> str:
            if label not in numbers:
                kept = self._listed(note, footnotes[label]) if label in footnotes else []
                own = [one for one in kept if getattr(_footnote_of(one), "label", "") == label]
                numbers[label] = str(next(self._footnote_numbers)).translate(_RAISED) if own else ""
                inside = (Container("footnote", 0, numbers[label]),)
                is_spaced = sum(map(bool, numbers.values())) == 1
                blocks.extend(replace(one, containers=inside, is_spaced=is_spaced) for one in own)
            return numbers[label]

        for at, block in enumerate(blocks):  # it grows as footnotes are cited
            if block.kind != "code":
                cited = (_CITATION.sub(lambda one: cite(one[1]), line) for line in block.lines)
                blocks[at] = replace(block, lines=tuple(cited))
        for label, place in footnotes.items():
            if label not in numbers and place.start in lines:
                words = " ".join(one.text for one in self.kept(note, place))
                if words and not self._is_out(note, ("Footnote", place.start), words):
                    cite(label)
        return blocks


def _footnote_of(block: MarkdownBlock) -> Container | None:
    return next((one for one in block.containers if one.kind == "footnote"), None)


def _is_secret_note(note: Note) -> bool:
    properties = note.document.properties.items()
    audiences = (str(value) for key, value in properties if _AUDIENCE_PROPERTY.fullmatch(key))
    flags = (key for key, value in properties if str(value).lower() in ("true", "yes"))
    return allowed.is_secret_label(note.name) or any(
        map(allowed.secret_word_in, [*audiences, *flags])
    )


def _renumbered(blocks: list[MarkdownBlock]) -> list[MarkdownBlock]:
    """The blocks with their lists counted afresh, since a gap would show where a secret was."""
    copies: dict[Container, Container] = {}
    counts: dict[tuple[int, int], int] = defaultdict(int)
    for block in blocks:
        for depth, one in enumerate(block.containers):
            if one not in copies and one.number is not None:
                copies[one] = replace(one, number=one.list_start + counts[one.list_line, depth])
                counts[one.list_line, depth] += 1
    return [
        replace(block, containers=tuple(copies.get(one, one) for one in block.containers))
        for block in blocks
    ]


def _shared(blocks: Iterable[NoteBlock]) -> Iterator[TextBlock]:
    size, continued, is_spaced = 0, 0, False
    for block in blocks:
        # The margins and the gap that a dropped block opened go to the next one that is kept.
        continued = min(continued, block.continued)
        is_spaced = is_spaced or block.is_spaced
        shared = None if block.is_ours else _shared_block(block, continued, is_spaced and size > 0)
        if shared:
            cells = (shared.runs, *shared.header, *(cell for row in shared.rows for cell in row))
            size += sum(len(words_of(cell)) for cell in cells) + 1
            limits.check(size, limits.HANDOUT_CHARACTERS, "characters in a handout. Give a section")
            continued, is_spaced = len(block.margins), False
            yield shared


def _shared_block(block: NoteBlock, continued: int, is_spaced: bool) -> TextBlock | None:
    runs, header = _runs(block.runs), tuple(map(_runs, block.header))
    rows = tuple(filter(any, (tuple(map(_runs, row)) for row in block.rows)))
    used = [at for at in range(len(block.aligns)) if any(row[at] for row in (header, *rows) if row)]
    if not (runs or used or block.kind == "rule"):
        return None
    return TextBlock(
        block.kind,
        runs,
        block.level,
        tuple(header[at] for at in used) if any(header) else (),
        tuple(tuple(row[at] for at in used) for row in rows),
        "".join(block.aligns[at] for at in used),
        tuple(_margin(one) for one in block.margins if one.kind != "embed"),
        sum(margin.kind != "embed" for margin in block.margins[:continued]),
        is_spaced,
    )


def _margin(margin: Margin) -> Margin:
    """The margin for players. A callout that was put back does not say that it was a secret."""
    is_telling = margin.kind == "callout" and not allowed.is_open_kind(margin.mark)
    return Margin("callout", "note") if is_telling else margin


def _runs(runs: Iterable[TextRun]) -> Runs:
    """The players' words, without blanks at either end but for the indent of code."""
    kept: list[TextRun] = []
    for run in runs:
        if run.wants:
            kept.append(TextRun("[picture]", run.styles, wants=run.wants))
            continue
        text = run.for_players if isinstance(run, NoteRun) else None
        text = run.text if text is None else text
        if kept and kept[-1].styles == run.styles and not kept[-1].wants:
            text = kept.pop().text + text
        if text := text if kept or "code" in run.styles else text.lstrip():
            kept.append(TextRun(text, run.styles))
    while kept and not kept[-1].text.strip():
        kept.pop()
    return (*kept[:-1], replace(kept[-1], text=kept[-1].text.rstrip())) if kept else ()
