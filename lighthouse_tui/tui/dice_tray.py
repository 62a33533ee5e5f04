"""The latest roll, drawn as dice with its total and its result large."""

import re
from collections.abc import Iterator, Sequence

from lighthouse_tui.reports.wording.line import LogLine, ShownDice, ShownDie
from lighthouse_tui.tui.large_type import ROWS, large
from lighthouse_tui.tui.text import Line, Span, cells, width_of

Figure = tuple[Span, ...]  # a span for each row, all of one width

# A six-sided die's three rows of three places.
_PIPS = {
    1: "... .●. ...", 2: "..● ... ●..", 3: "..● .●. ●..",
    4: "●.● ... ●.●", 5: "●.● .●. ●.●", 6: "●.● ●.● ●.●",
}  # fmt: skip
_FATE = {-1: "−", 0: "", 1: "+"}
_DIE_WIDTHS = (7, 5, 3)
_MOST_DICE = 16


def tray(line: LogLine, width: int) -> list[Line]:
    """The fullest drawing that fits, or nothing."""
    for figures in _drawings(line):
        if figures and sum(cells(one[0].text) + 1 for one in figures) <= width:
            gap = Span(" ", "tray")
            rows = [tuple(span for one in figures for span in (gap, one[at])) for at in range(ROWS)]
            margin = Span(" " * min(1, width - width_of(rows[0])))
            return [(margin, *row) for row in rows]
    return []


def _drawings(line: LogLine) -> Iterator[list[Figure]]:
    tone, verdict, thrown = line.tone or "accent", line.verdict.upper(), line.thrown
    plate = [_plate(f"★ {verdict} ★" if line.is_critical else verdict, tone)] if verdict else []
    word = [_large(verdict, tone)] if large(verdict) else plate
    if thrown and len(thrown.dice) <= _MOST_DICE:
        face = tone if line.is_critical else "text"
        sums = [_sum(thrown, width, face, tone) for width in _DIE_WIDTHS]
        yield [*_sum(thrown, _DIE_WIDTHS[0], face, "text" if verdict else tone), _words(""), *word]
        yield from ([*one, *plate] for one in sums[:2])
        yield from sums
    total = [_large(str(thrown.total), "text"), _words("")] if thrown else []
    yield from ([*total, *word], [*total, *plate], total)


def _sum(thrown: ShownDice, width: int, face: str, tone: str) -> list[Figure]:
    added = sum(int(one) for one in re.findall(r"(?:^| )([+-]\d+)\b", thrown.added))
    is_sum = thrown.total == added + sum(one.face for one in thrown.dice if one.counts)
    sign = f"{added:+} =" if added and is_sum else "=" if is_sum else "→"
    figures = [*_dice(thrown.dice, width, face), *([_words(sign)] if thrown.dice else [])]
    figures.append(_large(str(thrown.total), tone))
    if thrown.against is not None:
        figures.append(_words(f"vs {thrown.against}"))
    elif thrown.opposing:
        figures += [_words("vs"), *_dice(thrown.opposing, min(width, 5), "key")]
    return figures


def _dice(dice: Sequence[ShownDie], width: int, role: str) -> list[Figure]:
    return [_die(one, width, f"{role} cursor" if one.counts else "dim selected") for one in dice]


def _die(die: ShownDie, width: int, role: str) -> Figure:
    if not die.counts and width > 3:
        rows = ["", _face(die), "dropped" if width >= len("dropped") else "drop"]
        width = max(width, len(rows[1]))
    elif die.sides == 6 and die.face in _PIPS and width > 3 and not die.is_fate:
        between = " " * (width == _DIE_WIDTHS[0])
        rows = [between.join(row).replace(".", " ") for row in _PIPS[die.face].split()]
    else:
        face = _face(die)
        rows, width, role = ["", face, ""], max(width, len(face) + 2), f"{role} bold"
    return tuple(Span(row.center(width), role) for row in rows)


def _face(die: ShownDie) -> str:
    return _FATE.get(die.face, "") if die.is_fate else str(die.face)


def _large(text: str, role: str) -> Figure:
    return tuple(Span(row, role) for row in large(text))


def _words(text: str) -> Figure:
    blank = Span(" " * cells(text))
    return blank, Span(text, "bold"), blank


def _plate(text: str, role: str) -> Figure:
    blank = Span(" " * (cells(text) + 2), f"{role} cursor")
    return blank, Span(f" {text} ", f"{role} bold cursor"), blank
