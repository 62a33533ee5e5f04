"""The blocks of a note, with their Markdown as it was written."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

BLOCK_ID = re.compile(r"(?:^|(?<=[ \t\]]))\^[\w-]+[ \t]*$", re.MULTILINE)

# The bar in [[note|words]] or in `dice: 1d6|nodice` does not part cells.
_BAR = re.compile(r"`dice[^`]*`|\[\[[^\[\]]*\]\]|\\\||(\|)")


class Container(Struct, eq=False, gc=False):
    """A quote, a list item or a footnote. All the blocks inside it share the one object."""

    kind: Literal["item", "quote", "callout", "footnote"]
    line: int
    label: str = ""  # a callout's head, as "[!tip|wide]-"; a footnote's label; an item's own number
    number: int | None = None  # of an item, counted on from its list's first
    box: str = ""  # what is between the brackets of a task: a space while it is not done
    list_line: int = 0  # where an item's list starts
    list_start: int = 0  # the number of that list's first item

    @property
    def callout_kind(self) -> str:
        return re.split(r"[|\]]", self.label[2:])[0].strip().lower()


# Hidden from the garbage collector, which would stop every thread to look through a long note's.
class MarkdownBlock(Struct, frozen=True, gc=False):
    """Blocks do not nest. Each lists its containers, from the outermost inwards."""

    kind: Literal["paragraph", "heading", "title", "code", "table", "rule"]  # a callout has a title
    lines: tuple[str, ...]  # without the containers' marks, a fence's marks or a table's rule
    numbers: Sequence[int]  # each line's in the file, from 1
    containers: tuple[Container, ...] = ()
    is_spaced: bool = False  # a blank line comes before it
    level: int = 0  # of a heading
    info: str | None = None  # what follows the marks that open a fence; None for any other block
    aligns: str = ""  # "<", "^" or ">" for each cell of the rule under a table's header

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def line(self) -> int:
        return self.numbers[0]

    @property
    def language(self) -> str:
        return (self.info or "").strip().partition(" ")[0].lower()

    def within(self, lines: range) -> "MarkdownBlock":
        """The block with only those lines of the file."""
        start, stop = bisect_left(self.numbers, lines.start), bisect_left(self.numbers, lines.stop)
        return replace(self, lines=self.lines[start:stop], numbers=self.numbers[start:stop])


def cell_edges(row: str) -> list[tuple[int, int]]:
    """Where each cell of a table's row starts and stops."""
    bars = [found.start() for found in _BAR.finditer(row) if found[1]]
    edges = list(zip([0, *(bar + 1 for bar in bars)], [*bars, len(row)], strict=True))
    if bars and bars[-1] == len(row) - 1:
        edges.pop()
    return edges[1:] if row.startswith("|") else edges


def cells_of(row: str, most: int = 0) -> list[str]:
    """The cells of a table's row. Any past `most` join the last."""
    if "[[" in row or "`" in row or "\\" in row:
        cells = [row[start:stop].strip().replace("\\|", "|") for start, stop in cell_edges(row)]
    else:
        cells = list(map(str.strip, row.removeprefix("|").removesuffix("|").split("|")))
    if len(cells) > most > 0:
        cells[most - 1 :] = [" | ".join(filter(None, cells[most - 1 :]))]
    return cells
