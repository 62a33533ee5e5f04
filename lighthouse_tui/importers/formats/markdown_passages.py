"""A parsed note's blocks, gathered into the passages that could each be one table.

People type ranges where Markdown sees none: "3-5. Fog" is no item to it, and rows may have
paragraphs between them. So a passage can run across several blocks.
"""

import re
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from lighthouse_tui.importers.grid import Line
from lighthouse_tui.importers.layout.ranges import RANGE_IN_TEXT
from lighthouse_tui.importers.progress import paced
from lighthouse_tui.markdown.blocks import MarkdownBlock
from lighthouse_tui.markdown.document import WHOLE, Document
from lighthouse_tui.markdown.source import COMMENT_MARK

_ITEM = re.compile(r"(?:[-*+•]|(\d{1,9})[.)])(?:\s+|$)")
_STARTS_WITH_RANGE = re.compile(rf"[*_]{{0,2}}(?:{RANGE_IN_TEXT})(?:[\s.):*_\\]|$)")
_BAND = re.compile(r"[*_]{0,2}\d+(?: ?[-–—,] ?\d+|\+)[\s.):*_]")
_PARAGRAPHS_IN_A_ROW = 10


@dataclass
class Passage:
    """Lines that belong together, each one cell. A list's item has any number in a second cell."""

    sort: Literal["heading", "table", "list", "numbered text", "html", "prose", "code"]
    lines: list[Line] = field(default_factory=list)
    level: int = 0  # a heading's level, or the cells in a table's rule
    has_paragraphs: bool = False  # between the rows of numbered text
    language: str = ""  # of code
    parents: list[int] = field(default_factory=list)  # for each nested item, the line of its parent


def passages_in(document: Document) -> list[Passage]:
    gatherer = _Gatherer(document)
    for block in paced(document.blocks):
        gatherer.take(block)
    passages = [one for one in (*gatherer.passages, *gatherer.code) if one.lines]
    return sorted(passages, key=lambda passage: passage.lines[0].number)


def _visible(block: MarkdownBlock) -> list[Line]:
    """A block's lines that hold anything but comments."""
    texts = (COMMENT_MARK.sub("", one) if "\ufdd0" in one else one for one in paced(block.lines))
    lines = zip(block.numbers, map(str.strip, texts), strict=True)
    return [Line(number, (text,)) for number, text in lines if text]


class _Gatherer:
    def __init__(self, document: Document) -> None:
        self.passages: list[Passage] = []
        self.code: list[Passage] = []  # kept apart, since a list goes on past code in an item
        self._source = document.source
        self._last_line = document.parsed.unclosed_fence or WHOLE.stop
        self._open: Passage | None = None
        self._last_item_line = 0
        self._is_after_gap = True

    def take(self, block: MarkdownBlock) -> None:
        items = [one for one in block.containers if one.kind == "item"]
        lines = _visible(block)
        self._is_after_gap |= block.is_spaced
        if self._is_in_html() and block.kind != "table":
            self.passages[-1].lines += lines
        elif block.kind == "code":
            if block.line < self._last_line:
                self.code.append(Passage("code", lines, language=block.language))
            self._is_after_gap = True
        elif block.kind == "table":
            self._add_whole(Passage("table", lines, len(block.aligns)))
        elif block.kind == "rule":
            self._open = None
        elif block.kind == "heading" and not items:
            words = " ".join(line.cells[0] for line in lines)
            self._add_whole(Passage("heading", [Line(block.line, (words,))], block.level))
        elif block.kind == "title":
            words = "".join(line.cells[0] for line in lines)
            title = f"[!{block.containers[-1].callout_kind}] {words}".strip()
            self._take_line(Line(block.line, (title,)), is_inside=bool(items))
        else:
            if items and items[-1].line > self._last_item_line:
                self._last_item_line, mark = items[-1].line, items[-1].label
                words = lines.pop(0).cells[0] if lines and lines[0].number == block.line else ""
                typed = f"{mark}. {words}" if mark else f"- {words}"
                self._take_line(Line(block.line, (typed.strip(),)), is_inside=len(items) > 1)
            for line in lines:
                self._take_line(line, bool(items) and self._source.is_indented(line.number))

    def _is_in_html(self) -> bool:
        if not self._open or self._open.sort != "html":
            return False
        return "</table" not in self._open.lines[-1].cells[0].lower()

    def _add_whole(self, passage: Passage) -> None:
        self.passages.append(passage)
        self._open = None

    def _take_line(self, line: Line, is_inside: bool) -> None:
        """Add a line to a passage, or start one. `is_inside` says that it is under an item."""
        if not (self._runs_on(line, is_inside) or self._resumes(line, is_inside)):
            self._start(line)
        self._is_after_gap = False

    def _runs_on(self, line: Line, is_inside: bool) -> bool:
        """Add a line to the open passage, if it belongs there."""
        passage, (text,) = self._open, line.cells
        if passage and self._is_in_html():
            passage.lines.append(line)
            return True
        if not passage or passage.sort == "html" or text[:6].lower() == "<table":
            return False
        if passage.sort == "list":
            return self._runs_on_in_list(passage, line, is_inside)
        item, is_ranged = _ITEM.match(text), _STARTS_WITH_RANGE.match(text)
        if passage.sort == "prose":
            belongs = not (self._is_after_gap or item or is_ranged or text[0] == "|")
        else:
            wants_text = _STARTS_WITH_RANGE.fullmatch(passage.lines[-1].cells[0].rstrip("*_.:"))
            is_text = not item and (wants_text or not self._is_after_gap)
            belongs = bool(is_text or (is_ranged and not (item and item[1] == "1")))
        if belongs:
            passage.lines.append(line)
        return belongs

    def _runs_on_in_list(self, passage: Passage, line: Line, is_inside: bool) -> bool:
        last, (text,) = passage.lines[-1], line.cells
        item = _ITEM.match(text)
        if not is_inside and item:
            if bool(item[1]) != bool(last.cells[1]):
                return False
            passage.lines.append(Line(line.number, (text[item.end() :], item[1] or "")))
        elif not is_inside and last.cells[1] and _BAND.match(text):
            typed = (
                Line(one.number, (f"{one.cells[1]}. {one.cells[0]}",)) for one in passage.lines
            )
            passage.sort, passage.lines = "numbered text", [*typed, line]
        elif is_inside or not self._is_after_gap:
            joiner = " — " if last.cells[0] and (item or self._is_after_gap) else " "
            words = last.cells[0] + joiner + text[item.end() if item else 0 :]
            passage.lines[-1] = Line(last.number, (words, last.cells[1]))
            passage.parents += [last.number] if item else []
        else:
            return False
        return True

    def _resumes(self, line: Line, is_inside: bool) -> bool:
        """Reopen a numbered passage whose count goes on after some paragraphs."""
        (text,) = line.cells
        number, *_ = _numbers(text) or [0]
        recent = self.passages[-_PARAGRAPHS_IN_A_ROW - 1 :] if number else []
        between = list(takewhile(_is_aside, reversed(recent)))
        if not between or len(between) == len(recent):
            return False
        passage = recent[-len(between) - 1]
        if passage.sort == "list":
            is_next = passage.lines[-1].cells[1] == str(number - 1) and _ITEM.match(text)
            if not is_next or len(passage.lines) < 2:
                return False
        elif passage.sort == "numbered text":
            earlier = (_numbers(one.cells[0]) for one in reversed(passage.lines))
            *_, last = next(filter(None, earlier), [0])
            if not last < number <= last + 3:
                return False
            passage.has_paragraphs = True
            passage.lines += [one for prose in reversed(between) for one in prose.lines]
        else:
            return False
        del self.passages[-len(between) :]
        self._open = passage
        return self._runs_on(line, is_inside)

    def _start(self, line: Line) -> None:
        (text,) = line.cells
        if text[0] == "|":
            self._add_whole(Passage("table", [line]))  # a stray row, which is reported
            return
        if text[:6].lower() == "<table":
            self._open = Passage("html", [line])
        elif item := _ITEM.match(text):
            self._open = Passage("list", [Line(line.number, (text[item.end() :], item[1] or ""))])
        elif _STARTS_WITH_RANGE.match(text):
            self._open = Passage("numbered text", [line])
        else:
            self._open = Passage("prose", [line])
        self.passages.append(self._open)


def _is_aside(passage: Passage) -> bool:
    return passage.sort == "prose" and not passage.lines[0].cells[0].startswith("^")


def _numbers(text: str) -> list[int]:
    found = _STARTS_WITH_RANGE.match(text)
    return [int(digits) for digits in re.findall(r"\d{1,7}", found[0])] if found else []
