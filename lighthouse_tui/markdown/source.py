"""A note made ready for the parser.

A comment can start in one block and end in another, which no Markdown parser allows for. So each is
taken out first, and a numbered mark is left in its place.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence

from lighthouse_tui.markdown.front_matter import split_front_matter
from lighthouse_tui.words import with_line_feeds

# Unicode sets these characters aside for a program's own use.
COMMENT_MARK = re.compile("\ufdd0([0-9]+)\ufdd1")
_RESERVED = "\ufdd0\ufdd1\ufdd2\ufdd3"
# Text copied from a terminal has colour codes, which would become part of the words beside them.
_COLOUR_OR_NUL = re.compile(r"\x1b\[[0-9;:]*[mK]|\x00")

_OF_INTEREST = re.compile(r"``*|~~~+|%%|<!--|<[a-zA-Z]|\\[\\`]")
_BEFORE_A_FENCE = re.compile(r"[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t][ \t>]*)*")
_UNSEEN_HTML = re.compile(
    r"<(?:(script|style|template)\b|(\w+)\s[^<>]*?(?:\bhidden\b|display: *none))[^<>]*>",
    re.IGNORECASE,
)
_QUOTE_MARKS = re.compile(r"[ \t>]*>")
_REST_OF_QUOTE = re.compile(r".*(?:\n[ \t]*>.*)*")
_INDENTED = re.compile(r"(?:[ \t]*> ?+)*+(?:  | ?\t)")
_SEARCHED_AT_A_TIME = 20_000  # characters
_LONGEST_MARK = 5_000
_LONGEST_MARGIN = 200
_LONGEST_CODE_SPAN = 2_000


def search_paced(pattern: re.Pattern[str], text: str, start: int) -> re.Match[str] | None:
    """Search a stretch at a time, since no other thread runs during a search."""
    for at in range(start, len(text), _SEARCHED_AT_A_TIME):
        found = pattern.search(text, at, at + _SEARCHED_AT_A_TIME + _LONGEST_MARK)
        if found and found.start() < at + _SEARCHED_AT_A_TIME:
            return found
    return None


class MarkdownSource:
    def __init__(self, text: str, has_front_matter: bool = True) -> None:
        # Joining files leaves byte-order marks inside, and old Windows tools end one with Ctrl+Z.
        text = with_line_feeds(text).replace("\ufeff", "").rstrip("\x1a")
        text = text.replace("\xa0", " ")  # pasted from a web page, it would undo a heading's "# "
        if "\x1b" in text or "\0" in text:
            text = _COLOUR_OR_NUL.sub("", text)
        for reserved in _RESERVED:
            text = text.replace(reserved, "\ufffd")
        self.front_matter, start = split_front_matter(text) if has_front_matter else ("", 0)
        self.comments: list[str] = []  # with their marks; HTML that is never seen counts as one
        self.unclosed_comment = 0  # the line on which it opens
        self._line = text.count("\n", 0, start) + 1
        self._first_rows, self._first_lines = [0], [self._line]  # of each stretch with no comment
        self._text, self._done = text, start
        self._parts: list[str] = []
        self._lines: list[str] = []
        self._rows = 0
        self._unclosed_tags: set[str] = set()
        at = start
        while found := search_paced(_OF_INTEREST, text, at):
            at = self._take(found)
        self.body = "".join([*self._parts, text[self._done :]])

    def line_number(self, row: int) -> int:
        """The line of the file, from 1, that a row of `body`, from 0, came from."""
        at = bisect_right(self._first_rows, row) - 1
        return self._first_lines[at] + row - self._first_rows[at]

    def line_numbers(self, row: int, count: int) -> Sequence[int]:
        first, last = self.line_number(row), self.line_number(row + count - 1)
        if last - first == count - 1:
            return range(first, last + 1)
        return tuple(map(self.line_number, range(row, row + count)))

    def is_indented(self, line: int) -> bool:
        """Whether a line of the file starts with spaces, after any marks of a quote."""
        if not self._lines:
            self._lines = self._text.split("\n")
        return bool(_INDENTED.match(self._lines[line - 1]))

    def _take(self, found: re.Match[str]) -> int:
        """Skip the code, or take out the comment, that a mark opens. Gives where that ends."""
        mark, (start, end), text = found[0], found.span(), self._text
        if mark[0] in "`~":
            return self._end_of_code(mark, start, end)
        if mark in ("%%", "<!--"):
            closer = "%%" if mark == "%%" else "-->"
            if (stop := text.find(closer, end)) >= 0:
                return self._comment(start, stop + len(closer))
            self.unclosed_comment = text.count("\n", 0, start) + 1
            return self._comment(start, len(text))
        unseen = _UNSEEN_HTML.match(text, start) if mark[0] == "<" else None
        if unseen and (stop := self._end_of_element((unseen[1] or unseen[2]).lower(), start)):
            return self._comment(start, stop)
        return end

    def _end_of_element(self, tag: str, start: int) -> int:
        """Where an element closes, or 0 if it never does."""
        if tag not in self._unclosed_tags:
            depth = 0
            for found in re.compile(rf"(?i)<(/?){tag}(?:\s[^<>]*)?>").finditer(self._text, start):
                depth += -1 if found[1] else 1
                if not depth:
                    return found.end()
            self._unclosed_tags.add(tag)
        return 0

    def _margin(self, offset: int) -> str:
        """The text before an offset on its line, cut to the longest margin."""
        return self._text[max(0, offset - _LONGEST_MARGIN) : offset].rpartition("\n")[2]

    def _end_of_code(self, mark: str, start: int, end: int) -> int:
        """Where a fence or a span of code ends. Marks inside it open no comment."""
        text, margin = self._text, self._margin(start)
        line = text[end : end + _LONGEST_CODE_SPAN].partition("\n")[0]
        is_fence = len(mark) > 2 and (mark[0] == "~" or "`" not in line)
        if not (is_fence and _BEFORE_A_FENCE.fullmatch(margin)):
            closing = re.search(f"(?<!`){mark}(?!`)", line) if mark[0] == "`" else None
            return end + closing.end() if closing else end
        # A fence ends with its closing marks, or with the quote or list item that it is in.
        if depth := margin.count(">"):
            ending = rf"\n[ \t>]*{mark}+[ \t]*$|(?=\n(?!(?:[ \t]*>){{{depth}}}))"
        elif len(margin.expandtabs(4)) > 3 or margin.strip():
            ending = rf"\n[ \t]*{mark}+[ \t]*$|(?=\n\S)"
        else:
            ending = rf"\n {{0,{len(margin) + 3}}}{mark}+[ \t]*$"
        closing = re.compile(ending, re.MULTILINE).search(text, end)
        return closing.end() if closing else len(text)

    def _comment(self, start: int, stop: int) -> int:
        text = self._text
        last_line = text.rfind("\n", start, stop) + 1
        if last_line and text.find("[!", start, stop) >= 0 and _QUOTE_MARKS.match(text, last_line):
            # A stray mark has swallowed the head of a callout, so the rest of that goes with it.
            rest = _REST_OF_QUOTE.match(text, stop)
            stop = rest.end() if rest else stop
        mark = f"\ufdd0{len(self.comments)}\ufdd1"
        self.comments.append(text[start:stop])
        if not self._margin(start).strip():
            above = text.rfind("\n", 0, max(0, text.rfind("\n", 0, start))) + 1
            # A comment on a line of its own must neither cut a callout in two nor hide its start.
            if quoted := _QUOTE_MARKS.match(text, above):
                mark = f"{quoted[0]} {mark}"
            if _QUOTE_MARKS.match(text, stop):
                mark += "\n"
        self._replace(start, stop, mark)
        return stop

    def _replace(self, start: int, stop: int, mark: str) -> None:
        kept = self._text[self._done : start]
        self._parts += (kept, mark)
        self._rows += kept.count("\n")
        self._line += self._text.count("\n", self._done, stop)
        self._first_rows.append(self._rows + 1)
        self._first_lines.append(self._line if mark.endswith("\n") else self._line + 1)
        self._rows += mark.count("\n")
        self._done = stop
