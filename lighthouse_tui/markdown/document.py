"""A parsed note: its blocks, sections and properties. Each is worked out when it is asked for."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from lighthouse_tui.markdown.blocks import BLOCK_ID, MarkdownBlock
from lighthouse_tui.markdown.front_matter import read_aliases, read_properties
from lighthouse_tui.markdown.links import (
    FoundLink,
    links_in,
    markdown_link,
    with_words_for_links,
)
from lighthouse_tui.markdown.source import COMMENT_MARK, MarkdownSource
from lighthouse_tui.words import inert, unaccented

if TYPE_CHECKING:
    from lighthouse_tui.markdown.block_reader import BlockReader

WHOLE = range(10**9)  # the lines of any note

_MARKS = re.compile(r"\*+|==|~~|`|\b_+|_+\b|</?\w+[^<>]*>")
_CODE_OR_DEFINITION = ("```", "~~~", "    ", "\t", "]:")


class Section(NamedTuple):
    """A heading and all under it. As in Obsidian, one inside a quote or a list starts none."""

    level: int
    words: str
    lines: range
    place: str  # what follows "#" in a link to it: "Cellar", or "Cellar (2)" for the second one


class Document:
    def __init__(
        self,
        text: str,
        has_front_matter: bool = True,
        pulse: Callable[[], None] | None = None,
    ) -> None:
        """The parser calls `pulse` now and then, which may raise to stop it."""
        self.source, self._pulse = MarkdownSource(text, has_front_matter), pulse
        self._reader: BlockReader | None = None

    @property
    def parsed(self) -> "BlockReader":
        # Not a cached_property, whose one lock would make every note wait for a long one's thread.
        if self._reader is None:
            from lighthouse_tui.markdown.block_reader import BlockReader

            self._reader = BlockReader(self.source, self._pulse)
        return self._reader

    @property
    def blocks(self) -> list[MarkdownBlock]:
        return self.parsed.blocks

    @cached_property
    def properties(self) -> dict[str, Any]:
        return read_properties(self.source.front_matter)

    @property
    def aliases(self) -> tuple[str, ...]:
        return read_aliases(self.source.front_matter)

    def links(self, lines: range = WHOLE) -> list[FoundLink]:
        """The links, embeds and pictures on those lines, outside code and comments."""
        body, front_matter = self.source.body, self.source.front_matter
        if lines == WHOLE and not any(mark in body for mark in _CODE_OR_DEFINITION):
            return links_in(f"{body}\n{front_matter}")  # most notes are indexed with no parse
        prose = "\n".join([one.text for one in self.blocks_in(lines) if one.kind != "code"])
        if lines != WHOLE:
            return links_in(prose)
        defined = (markdown_link(one["href"]) for one in self.parsed.references.values())
        return links_in(f"{prose}\n{front_matter}") + [FoundLink(one, "", False) for one in defined]

    def blocks_in(self, lines: range) -> list[MarkdownBlock]:
        blocks = self.blocks
        start = bisect_left(blocks, lines.start, key=lambda block: block.numbers[-1])
        found = blocks[start : bisect_left(blocks, lines.stop, key=lambda block: block.line)]
        if found:
            found[0] = found[0].within(lines)
            found[-1] = found[-1].within(lines)
        return found

    @cached_property
    def sections(self) -> list[Section]:
        sections: list[Section] = []
        unended: list[int] = []
        seen: Counter[str] = Counter()
        for block in self.blocks:
            if block.kind != "heading" or block.containers:
                continue
            while unended and sections[unended[-1]].level >= block.level:
                ended = sections[at := unended.pop()]
                sections[at] = ended._replace(lines=range(ended.lines.start, block.line))
            words = plain_words(block.text)
            seen[key := _key(words)] += 1
            place = " ".join(re.sub(r"[#|^\[\]]", " ", words).split())
            place = f"{place} ({seen[key]})" if seen[key] > 1 else place
            unended.append(len(sections))
            sections.append(Section(block.level, words, range(block.line, WHOLE.stop), place))
        return sections

    def section(self, place: str) -> Section | None:
        """The section that a link names. "Inn#Cellar" is the cellar under the inn."""
        found = None
        for wanted in filter(_key, place.split("#")):
            lines = found.lines[1:] if found else WHOLE
            inside = [one for one in self.sections if one.lines.start in lines]
            if not (found := _named(inside, wanted)):
                return None
        return found

    def named_block(self, name: str) -> range | None:
        """The lines of the one paragraph, item or quote that ends in `^name`.

        On a line of its own, the id names the whole list, quote or table above it.
        """
        wanted = re.compile(rf"(?i)(?:^|[ \t\]]){re.escape(name)}[ \t]*$", re.MULTILINE)
        for at, block in enumerate(self.blocks):
            if block.kind != "code" and (found := wanted.search(text := block.text)):
                return self._lines_named(at, text.count("\n", 0, found.start()), name)
        return None

    def _lines_named(self, at: int, row: int, name: str) -> range:
        blocks, block = self.blocks, self.blocks[at]
        line, containers = block.numbers[row], block.containers
        if block.lines[row].strip().lower() == name.lower():
            if not row and at:
                return range(self._start_of_whole(at - 1, len(containers)), line)
            return range(self._start_of_whole(at, 0), line + 1)
        if row + 1 == len(block.lines) and containers:
            inside = list(takewhile(lambda one: containers[-1] in one.containers, blocks[at:]))
            if containers[-1].kind == "item":
                return range(containers[-1].line, inside[-1].numbers[-1] + 1)
            if len(inside) == 1:
                return range(containers[-1].line, line + 1)
        earlier = (above + 1 for above in range(row) if BLOCK_ID.search(block.lines[above]))
        return range(block.numbers[max(earlier, default=0)], line + 1)

    def _start_of_whole(self, at: int, depth: int) -> int:
        """The first line of a block, or of the list or quote that holds it at that depth."""
        block = self.blocks[at]
        if len(block.containers) <= depth:
            return block.line
        return block.containers[depth].list_line or block.containers[depth].line


def plain_words(markdown: str) -> str:
    """A heading's or a label's words, without their marks."""
    words = with_words_for_links(BLOCK_ID.sub("", COMMENT_MARK.sub("", markdown)))
    return inert(_MARKS.sub("", words)).strip()


def _named(sections: list[Section], wanted: str) -> Section | None:
    by_place = (one for one in sections if one.place == wanted.strip())
    by_words = (one for one in sections if _key(one.words) == _key(wanted))
    return next(by_place, None) or next(by_words, None)


def _key(words: str) -> str:
    """A heading as it is compared. Obsidian leaves punctuation out of the links that it writes."""
    return "".join(re.findall(r"[^\W_]+", unaccented(words))) or words.strip()
