"""Lines of cells: what the reader of every format hands over."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any, Literal

import msgspec
from msgspec import structs

from lighthouse_tui import limits
from lighthouse_tui.game.tables.row_secrets import ends_in_a_secret
from lighthouse_tui.game.tables.table import CellSpan, TableLink
from lighthouse_tui.words import fold, inert, listed

SAMPLE = 200  # the lines from which a grid's layout is judged
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
# A line that is drawn between rows: "|---|---|" or "+=====+".
_RULE = re.compile(r"(?=.*[-=_─═]{3})[-=_+|:\s\u2500-\u257f]+")
# Unicode sets these two characters aside for a program's own use.
_MARK = re.compile("\ufdd0([0-9]{1,9})\ufdd1")


# Hidden from the garbage collector, which would stop every thread to look through a big file's.
class Line(msgspec.Struct, frozen=True, gc=False):
    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    def only(self, places: Iterable[int]) -> "Line":
        return Line(self.number, tuple(map(self.cell, places)))

    def run_on(self, place: int, text: str) -> "Line":
        """The line with wrapped text joined to a cell. A hyphen stays, as "one-eyed" needs it."""
        before = self.cell(place)
        is_broken_word = before[-1:] == "-" and before[-2:-1].isalpha()
        joined = before + text if is_broken_word else f"{before} {text}".strip()
        return self.spliced(place, 1, joined)

    def spliced(self, place: int, count: int, cell: str) -> "Line":
        """The line with one cell in the place of `count` cells."""
        before = self.only(range(place)).cells
        return Line(self.number, (*before, cell, *self.cells[place + count :]))


class WrittenLink(TableLink, frozen=True):
    """A link as its file gives it, before its table has been found."""

    label: str = ""  # the words that stand in the row for it; without any, it follows the row
    by_name: bool = False  # a table called `table` will do, if none has the address
    optional: bool = False  # it may lead to something else, and is then only its label


@dataclass
class Grid:
    """The lines of one table, or of several, with what their format says about them."""

    name: str
    lines: list[Line] = field(default_factory=list)
    header: tuple[str, ...] = ()  # once it has been told apart from the lines

    # What the format says about the lines.
    # "cells": nothing. "headed", "headless": whether the first holds headings.
    # "typed": a range or nothing, then text that may run on. "exact": a range, then the results.
    form: Literal["cells", "headed", "headless", "typed", "exact"] = "cells"
    unit: str = "line"  # what the lines' numbers count
    dice: str = ""  # believed, whatever the ranges are
    hints: tuple[str, ...] = ()  # nearby words, whose dice are believed only if they fit
    repeats: bool = True
    drawn: list[int] = field(default_factory=list)  # the lines that are out until a reshuffle
    keeps_blanks: bool = False  # a row with no text is a result
    is_secret: bool = False  # it lies in a secret callout or element
    links: list[WrittenLink] = field(default_factory=list)  # the cells hold marks for these

    # Where it is from, which tells apart tables of one name.
    file: str = ""
    book: str = ""
    group: str = ""  # the collection or heading around it
    outer_group: str = ""
    caption: str = ""
    addresses: list[str] = field(default_factory=list)

    doubts: list[str] = field(default_factory=list)  # what may have been misread, and where
    fault: str = ""  # why it cannot be used at all

    @property
    def top(self) -> int | None:
        """The place of the first line with several cells. Any above it are titles."""
        return next((at for at, one in enumerate(self.lines[:SAMPLE]) if len(one.filled) > 1), None)

    def fill_by_weight(self, lines: list[Line], weights: list[int]) -> None:
        """Give each line as many faces of one die as its weight."""
        self.form, self.dice = "exact", f"1d{sum(weights)}"
        self.lines = [
            Line(line.number, (f"{total - weight + 1}-{total}", *line.cells))
            for line, weight, total in zip(lines, weights, accumulate(weights), strict=True)
        ]
        if sum(weights) >= limits.NUMBER:
            self.fault = f"its weights add up to the limit of {limits.NUMBER:,} or more."

    def doubt(self, numbers: int | Sequence[int], words: str) -> None:
        """Note a doubt about these lines, if there are any. They are named in place of "{}"."""
        named = [numbers] if isinstance(numbers, int) else list(dict.fromkeys(numbers))
        if named:
            unit = self.unit if len(named) == 1 else f"{self.unit}s"
            where = f"{unit} {listed(map(str, named), 'and')}"
            self.doubts.append(words.replace("{}", where, 1))

    def sibling(self, **changes: Any) -> "Grid":
        """Another table that was found among these lines."""
        notes = [address.partition("#")[0] + "#" for address in self.addresses[:1]]
        return replace(self, addresses=notes, doubts=[], **changes)


def used_columns(lines: Sequence[Line]) -> list[int]:
    width = max({len(line.cells) for line in lines}, default=0)
    used: set[int] = set()
    for line in lines:
        used.update(place for place, cell in enumerate(line.cells) if cell)
        if len(used) == width:
            break
    return sorted(used)


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text))


def tidy(text: str) -> str:
    """One line with single spaces, free of the invisible marks that pasting brings along."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    if text.isprintable():
        return " ".join(text.split()) if "  " in text else text.strip()
    return inert(" ".join(_INVISIBLE.sub("", text).split()))


def heading_key(heading: str) -> str:
    """The form in which "Hit points" and "hit_points:" are equal."""
    return re.sub(r"[\W_]", "", fold(heading))


def plain_number(cell: str) -> str:
    """A whole number without a spreadsheet's dressing. "1.000" may be a thousand, so it stays."""
    if re.fullmatch(r"-?[0-9](\.[0-9]+)?[eE]\+0[0-6]", cell) and float(cell).is_integer():
        return str(int(float(cell)))
    found = re.fullmatch(r"""(?:'|=")?([+−–-]?[0-9]+)(?:[.,](?:0{1,2}|0{4,}))?"?""", cell)
    return found[1].replace("–", "-") if found else cell


def mark(links: list[WrittenLink], link: WrittenLink) -> str:
    """Add a link, and give the mark that holds its place while its cell is cleaned and split."""
    links.append(link)
    return f"\ufdd0{len(links) - 1}\ufdd1"


def unmarked(
    cells: tuple[str, ...], links: list[WrittenLink]
) -> tuple[tuple[str, ...], tuple[TableLink, ...]]:
    """The cells with labels in place of the marks, and the links with their places."""
    texts, own = [], []
    for place, cell in enumerate(cells):
        text, *rest = _MARK.split(cell)
        for number, after in zip(rest[::2], rest[1::2], strict=True):
            for link in links[int(number) : int(number) + 1]:
                stretch = CellSpan(place, len(text), len(text) + len(link.label))
                if link.label:
                    own.append(structs.replace(link, replaces=stretch))
                else:
                    own.append(structs.replace(link, is_secret=ends_in_a_secret(text)))
                text += link.label
            text += after
        texts.append(text)
    return tuple(texts), tuple(own)
