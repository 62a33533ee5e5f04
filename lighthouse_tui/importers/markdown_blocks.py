"""Finding the headings, tables and lists in a note.

A CommonMark parser is many times too slow for long tables, and takes a table with a slip in it for
prose. Only the text inside the cells goes to one.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from lighthouse_tui.importers.grid import Line
from lighthouse_tui.importers.progress import paced
from lighthouse_tui.importers.ranges import RANGE_IN_TEXT

_QUOTE = re.compile(r"\s*(?!>=|>\d+[ |])(?:> ?)+")  # but ">10" is a range
_FENCE = re.compile(r"(`{3,}|~{3,})(?!.*`)(.*)")
_COMMENT = re.compile(r"`[^`]*`|(%%|<!--)")
_HEADING = re.compile(r"(#{1,6})(?:\s+(.*?)(?:\s#+)?)?")
_OPENS_A_BLOCK = re.compile(r"#{1,6}(?!\S)|<table", re.IGNORECASE)
_UNDERLINE = re.compile(r"=+|-{2,}")
_BREAK = re.compile(r"([-*_])(?:\s*\1){2,}")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*[-–—])[-–—|:+\s]+")
_ITEM = re.compile(r"(?:[-*+•]|(\d{1,9})[.)])(?:\s+(?:\[[ xX]\]\s+|#{1,6}\s+)?|$)")
_STARTS_WITH_RANGE = re.compile(rf"[*_]{{0,2}}(?:{RANGE_IN_TEXT})(?:[\s.):*_\\]|$)")
_PARAGRAPHS_IN_A_ROW = 10
BLOCK_ID = re.compile(r"(?<!\S)(\^[\w-]+)$")


@dataclass
class Block:
    """Each line is one cell of text. A list's item has its number, if any, in a second cell."""

    sort: Literal["heading", "table", "list", "numbered text", "html", "prose", "code"]
    lines: list[Line] = field(default_factory=list)
    level: int = 0  # a heading's level, a list's indent, or the cells in a table's rule
    has_paragraphs: bool = False  # between the rows of numbered text
    language: str = ""  # of code
    parents: list[int] = field(default_factory=list)  # the line of each item's, if it has one


def blocks_in(source: list[str], notes: list[str]) -> list[Block]:
    code: list[Block] = []
    lines = list(_visible(source, code, notes))
    finder = _Finder(lines)
    for at in paced(range(len(lines))):
        finder.take(at)
    blocks = finder.blocks + [block for block in code if block.lines]
    return sorted(blocks, key=lambda block: block.lines[0].number)


def _visible(source: list[str], code: list[Block], notes: list[str]) -> Iterator[str]:
    """Every line, without its quote marks, and blank if it is front matter, code or a comment.

    It adds to `code` what each fence holds.
    """
    front_matter = _front_matter_length(source)
    fence = comment = ""
    opened = 0
    for number, line in enumerate(paced(source), 1):
        if ">" in line and (quote := _QUOTE.match(line)):
            line = line[quote.end() :]
        if number <= front_matter:
            line = ""
        elif fence:
            if line.strip().startswith(fence) and not line.strip().strip(fence[0]):
                fence = ""
            elif line.strip():
                code[-1].lines.append(Line(number, (line.strip(),)))
            line = ""
        elif (
            ("```" in line or "~~~" in line)
            and not comment
            and (found := _FENCE.match(line.lstrip()))
        ):
            fence, opened, line = found[1], number, ""
            code.append(Block("code", language=found[2].strip().lower()))
        elif comment or "%%" in line or "<!--" in line:
            opened = opened if comment else number
            line, comment = _uncommented(line, comment)
        yield line
    if fence:
        code.pop()
    if fence or comment:
        what = "a code block" if fence else "a comment"
        notes.append(f"Line {opened} opens {what} that is never closed, so the rest was skipped.")


def _front_matter_length(source: list[str]) -> int:
    start = next((at for at, line in enumerate(source) if line.strip()), 0)
    if source[start].strip() == "---":
        for at in range(start + 1, len(source)):
            if source[at].rstrip() in ("---", "..."):
                return at + 1
            if source[at].startswith("|"):
                break  # it was only a line drawn above the note
    return 0


def _uncommented(line: str, closer: str) -> tuple[str, str]:
    """What is left of a line, and the mark that will close a comment that is still open."""
    kept: list[str] = []
    while True:
        if closer:
            _, closed, line = line.partition(closer)
            if not closed:
                return "".join(kept), closer
        opener = next((found for found in _COMMENT.finditer(line) if found[1]), None)
        if opener is None:
            return "".join(kept) + line, ""
        kept.append(line[: opener.start()])
        line, closer = line[opener.end() :], "%%" if opener[1] == "%%" else "-->"


class _Finder:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.blocks: list[Block] = []
        self.open = Block("heading")  # nothing runs on from a heading
        self.after_gap = True

    def take(self, at: int) -> None:
        line = self.lines[at]
        text = line.strip()
        is_plain_row = line[:1] == "|" and text.strip("-–—|:+ \t")
        if is_plain_row and self.open.sort == "table" and not self.after_gap:
            self.open.lines.append(Line(at + 1, (text,)))  # nearly every line of a long note
            return
        if text and not self.runs_on(at, line, text) and not self.resumes(at, line, text):
            self.start(at, line, text)
        self.after_gap = not text

    def is_above_rule(self, at: int) -> bool:
        if "|" not in self.lines[at] or at + 1 == len(self.lines):
            return False
        below = self.lines[at + 1].strip()
        return bool(_TABLE_RULE.fullmatch(below)) or below.startswith("---")

    def runs_on(self, at: int, line: str, text: str) -> bool:
        """Add a line to the open block, if it belongs there."""
        block, entry = self.open, Line(at + 1, (text,))
        if block.sort == "table":
            return self.runs_on_in_table(at, entry)
        if block.sort == "html" and "</table" not in block.lines[-1].cells[0].lower():
            block.lines.append(entry)
            return True
        if self.is_above_rule(at) or (text[0] in "#<" and _OPENS_A_BLOCK.match(text)):
            return False
        if block.sort == "list":
            return not _BREAK.fullmatch(text) and self.runs_on_in_list(line, entry)
        if block.sort not in ("prose", "numbered text"):
            return False
        if not self.after_gap and len(block.lines) == 1 and _UNDERLINE.fullmatch(text):
            block.sort, block.level = "heading", 1 if text[0] == "=" else 2
            return True
        item, is_ranged = _ITEM.match(text), _STARTS_WITH_RANGE.match(text)
        if block.sort == "prose":
            belongs = not (self.after_gap or item or is_ranged or text[0] == "|")
        else:
            wants_text = _STARTS_WITH_RANGE.fullmatch(block.lines[-1].cells[0].rstrip("*_.:"))
            is_text = not item and (wants_text or not self.after_gap)
            belongs = bool(is_text or (is_ranged and not (item and item[1] == "1")))
        if belongs := belongs and not _BREAK.fullmatch(text):
            block.lines.append(entry)
        return belongs

    def resumes(self, at: int, line: str, text: str) -> bool:
        """Reopen a numbered block whose count goes on after some paragraphs."""
        number, *_ = _numbers(text) or [0]
        recent = self.blocks[-_PARAGRAPHS_IN_A_ROW - 1 :] if number else []
        between = list(
            takewhile(
                lambda block: block.sort == "prose" and block.lines[0].cells[0][0] != "^",
                reversed(recent),
            )
        )
        if not between or len(between) == len(recent) or self.is_above_rule(at):
            return False
        block = recent[-len(between) - 1]
        if block.sort == "list":
            is_next = block.lines[-1].cells[1] == str(number - 1) and _ITEM.match(text)
            if not is_next or len(block.lines) < 2:
                return False
        elif block.sort == "numbered text":
            earlier = (_numbers(one.cells[0]) for one in reversed(block.lines))
            *_, last = next(filter(None, earlier), [0])
            if not last < number <= last + 3:
                return False
            block.has_paragraphs = True
            block.lines += [one for prose in reversed(between) for one in prose.lines]
        else:
            return False
        del self.blocks[-len(between) :]
        self.open = block
        if not self.runs_on(at, line, text):
            self.start(at, line, text)
        return True

    def runs_on_in_table(self, at: int, entry: Line) -> bool:
        (text,) = entry.cells
        if self.after_gap and (text[0] != "|" or self.is_above_rule(at)):
            return False
        if text[0] != "|" and ("|" not in text or text.startswith("# ")):
            ends = (_HEADING.fullmatch, _BREAK.fullmatch, _ITEM.match)
            if any(end(text) for end in ends) or text.startswith(("^", "{:", "<")):
                return False
        if _TABLE_RULE.fullmatch(text):
            self.open.level = self.open.level or text.strip("|").count("|") + 1
        else:
            self.open.lines.append(entry)
        return True

    def runs_on_in_list(self, line: str, entry: Line) -> bool:
        block, (text,) = self.open, entry.cells
        last, item = block.lines[-1], _ITEM.match(text)
        is_inside = line[0] != text[0] and _indent(line) >= block.level + 2
        if not is_inside and item:
            if bool(item[1]) != bool(last.cells[1]):
                return False
            block.lines.append(Line(entry.number, (text[item.end() :], item[1] or "")))
        elif not is_inside and last.cells[1] and _is_band(text):
            # "3-5. Fog" is no item to Markdown, but it is to whoever typed it.
            block.sort = "numbered text"
            block.lines = [
                Line(one.number, ("{1}. {0}".format(*one.cells),)) for one in block.lines
            ]
            block.lines.append(entry)
        elif is_inside or not self.after_gap:
            joiner = " — " if last.cells[0] and (item or self.after_gap) else " "
            words = last.cells[0] + joiner + text[item.end() if item else 0 :]
            block.lines[-1] = Line(last.number, (words, last.cells[1]))
            block.parents += [last.number] if item else []
        else:
            return False
        return True

    def start(self, at: int, line: str, text: str) -> None:
        entry = Line(at + 1, (text,))
        if self.is_above_rule(at) or text[0] == "|":
            block = Block("table", [entry])
        elif heading := _HEADING.fullmatch(text):
            block = Block("heading", [Line(at + 1, (heading[2] or "",))], len(heading[1]))
        elif _BREAK.fullmatch(text):
            self.open = Block("heading")
            return
        elif text.lower().startswith("<table"):
            block = Block("html", [entry])
        elif item := _ITEM.match(text):
            block = Block(
                "list", [Line(at + 1, (text[item.end() :], item[1] or ""))], _indent(line)
            )
        else:
            block = Block("numbered text" if _STARTS_WITH_RANGE.match(text) else "prose", [entry])
        self.blocks.append(block)
        self.open = block


def _numbers(text: str) -> list[int]:
    found = _STARTS_WITH_RANGE.match(text)
    return [int(digits) for digits in re.findall(r"\d{1,7}", found[0])] if found else []


def _is_band(text: str) -> bool:
    return bool(re.match(r"[*_]{0,2}\d+(?: ?[-–—,] ?\d+|\+)[\s.):*_]", text))


def _indent(line: str) -> int:
    spaced = line.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())
