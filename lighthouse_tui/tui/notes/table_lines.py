"""A table at a given width: in columns if they fit, and otherwise a row at a time."""

from itertools import zip_longest

from lighthouse_tui.game.state.handout_text import TextBlock
from lighthouse_tui.tui.notes.run_lines import MarkTarget, all_wrapped, spans_of, split_lines
from lighthouse_tui.tui.text import Line, Span, cells, width_of

_GAP = 2
_FIRST_ROW = 2  # the header and its rule come before it
_WIDEST_WORD = 14  # a longer one may be broken to keep the columns

Row = list[list[Span]]


def table_lines(block: TextBlock, width: int, mark: MarkTarget) -> list[tuple[int, Line]]:
    """The table's rows on the screen, each with its line in the table's Markdown."""
    header = [spans_of(cell, mark, "bold") for cell in block.header]
    rows = [[spans_of(cell, mark) for cell in row] for row in block.rows]
    if not (widths := _widths([header, *rows], width)):
        return _stacked(header, rows, width)
    lines = [(0, line) for line in _row(header, widths, block.aligns)]
    if header:
        lines.append((1, (Span((" " * _GAP).join("─" * one for one in widths), "border"),)))
    for at, row in enumerate(rows, _FIRST_ROW):
        lines += [(at, line) for line in _row(row, widths, block.aligns)]
    return lines


def _widths(rows: list[Row], width: int) -> list[int]:
    wanted, least = [], []
    for column in zip_longest(*rows, fillvalue=list[Span]()):
        texts = ["".join([s.text for s in line]) for cell in column for line in split_lines(cell)]
        wanted.append(max(1, *map(cells, texts)))
        words = (cells(word) for text in texts for word in text.split())
        least.append(min(max(words, default=1), _WIDEST_WORD))
    room = width - _GAP * (len(wanted) - 1)
    if sum(wanted) <= room:
        return wanted
    if sum(least) > room:
        return []
    for _ in range(room - sum(least)):  # the narrowest that wants more gets it
        short = (at for at, one in enumerate(least) if one < wanted[at])
        least[min(short, key=least.__getitem__)] += 1
    return least


def _row(row: Row, widths: list[int], aligns: str) -> list[Line]:
    columns = [
        [line for _, line in all_wrapped(cell, width)]
        for cell, width in zip(row, widths, strict=False)
    ]
    lines = []
    for parts in zip_longest(*columns, fillvalue=()):
        spans: list[Span] = []
        owed = 0
        for part, width, align in zip(parts, widths, aligns.ljust(len(widths)), strict=False):
            spare = width - width_of(part)
            before = {">": spare, "^": spare // 2}.get(align, 0)
            if part:
                spans += (Span(" " * (owed + before)), *part)
            owed = (spare - before if part else owed + width) + _GAP
        lines.append(tuple(spans))
    return lines


def _stacked(header: Row, rows: list[Row], width: int) -> list[tuple[int, Line]]:
    if not rows:
        header, rows = [], [header]
    lines: list[tuple[int, Line]] = []
    for at, row in enumerate(rows, _FIRST_ROW):
        if lines:
            lines.append((at, (Span("┄" * width, "border"),)))
        for heading, cell in zip_longest(header, row, fillvalue=list[Span]()):
            label = [*heading, Span(": ", "dim")] if heading else []
            lines += [(at, line) for _, line in all_wrapped([*label, *cell], width) if cell]
    return lines
