"""One note as it was read, or any other Markdown. Each part is worked out when it is asked for."""

from functools import cached_property
from typing import Any

from lighthouse_tui.errors import Refusal
from lighthouse_tui.importers.text import with_line_feeds
from lighthouse_tui.notebook import outline
from lighthouse_tui.notebook.blocks import NoteBlock
from lighthouse_tui.notebook.front_matter import listed_under, read_aliases, read_properties
from lighthouse_tui.notebook.names import name_of
from lighthouse_tui.notebook.note_bytes import STRAY_BYTE
from lighthouse_tui.notebook.outline import WHOLE, Heading
from lighthouse_tui.notebook.pieces import Piece, cut
from lighthouse_tui.notebook.source import Source
from lighthouse_tui.words import cited, hint, inert


class Note:
    def __init__(self, text: str, path: str = "", stamp: str = "", name: str = "") -> None:
        """Text that is not a file has a name and no path."""
        self.text = STRAY_BYTE.sub("\ufffd", with_line_feeds(text))
        self.path, self.stamp = path, stamp
        self.name = inert(name) or name_of(path)
        self._pieces: dict[bool, list[Piece]] = {}
        self._parsed: dict[Piece, list[NoteBlock]] = {}

    @cached_property
    def source(self) -> Source:
        return Source(self.text, has_front_matter=bool(self.path))

    @cached_property
    def properties(self) -> dict[str, Any]:
        return read_properties(self.source.front_matter)

    @property
    def aliases(self) -> tuple[str, ...]:
        return read_aliases(self.source.front_matter)

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(tag.lstrip("#") for tag in listed_under(self.properties, "tag", "tags"))

    @cached_property
    def headings(self) -> list[Heading]:
        return outline.headings_in(self.source)

    def part(self, place: str) -> tuple[str, range]:
        """The title and the lines of a section, of a block with its "^", or of the whole note."""
        if not place.strip("# "):
            return self.name, WHOLE
        if place.startswith("^"):
            if lines := outline.named_block(self.source, place):
                return self.name, lines
            raise Refusal(f"{self.name} has no block called {cited(inert(place))}.")
        if found := outline.section(self.headings, place):
            return found[0].words, found[1]
        known = hint(place, [heading.words for heading in self.headings[:500]])
        raise Refusal(f"{self.name} has no heading {cited(inert(place))}.{known}")

    def pieces(self, keeps_blocks_whole: bool) -> list[Piece]:
        if keeps_blocks_whole not in self._pieces:
            self._pieces[keeps_blocks_whole] = cut(self.source, keeps_blocks_whole)
        return self._pieces[keeps_blocks_whole]

    @cached_property
    def _references(self) -> dict[str, Any]:
        from lighthouse_tui.notebook.block_parser import read_references

        return read_references(self.source)

    def blocks_of(self, piece: Piece) -> list[NoteBlock]:
        from lighthouse_tui.notebook.block_parser import parse_piece

        if piece not in self._parsed:
            self._parsed[piece] = parse_piece(self.source, piece, self.path, self._references)
        return self._parsed[piece]
