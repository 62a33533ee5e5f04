"""Lines of cells: what the reader of every format hands over."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from lighthouse_tui.game.tables import Link
from lighthouse_tui.importers.cells import Line
from lighthouse_tui.words import listed


class Doubt(NamedTuple):
    """Something that may have been misread. The text is a sentence that names the place."""

    text: str
    line: int = 0  # the first line, row or result that it names; 0 for the table as a whole


class WrittenLink(Link, frozen=True):
    """A link as its file gives it, before its table has been found."""

    label: str = ""  # the words that stand in the row for it; without any, it follows the row
    by_name: bool = False  # a table called `table` will do, if none has the address
    optional: bool = False  # it may lead to something else, and is then only its label


@dataclass
class Grid:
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

    doubts: list[Doubt] = field(default_factory=list)
    fault: str = ""  # why it cannot be used at all

    def doubt(self, numbers: int | Sequence[int], words: str) -> None:
        """`words` has "{}" where the lines are to be named."""
        named = [numbers] if isinstance(numbers, int) else list(dict.fromkeys(numbers))
        if named:
            unit = self.unit if len(named) == 1 else f"{self.unit}s"
            where = f"{unit} {listed(map(str, named), 'and')}"
            self.doubts.append(Doubt(words.replace("{}", where, 1), named[0]))

    def sibling(self, **changes: Any) -> "Grid":
        """Another table that was found among these lines."""
        notes = [address.partition("#")[0] + "#" for address in self.addresses[:1]]
        return replace(self, addresses=notes, doubts=[], **changes)
