"""The table of odds in the dialog for a roll."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from lighthouse_tui.forms.odds import Chance, by_tone
from lighthouse_tui.forms.roll import Outlook
from lighthouse_tui.tui.log_view import result_role
from lighthouse_tui.tui.parts import chip
from lighthouse_tui.tui.text import Line, Span, cells, fit, flow, padded, spread, width_of

_NARROW = 44
_COLUMN, _ROOMY_COLUMN = 5, 8
_ROOM_FOR_A_LABEL = 16
_SHORT_RESULTS = {"failure": "fail", "mixed": "mix", "success": "succ", "critical": "crit"}
_HINDERED = " hindered"

WayCell = tuple[str, str, Outlook, str]  # its key, its label, its outlook and its role


def _columns(odds: Sequence[Chance], width: int) -> list[tuple[Chance, str, int]]:
    """Each result's chance, or each tone's if those do not fit, with its heading and its width."""
    room = width - _ROOM_FOR_A_LABEL
    if _COLUMN * len(odds) > room and len(odds) > 3:
        odds = by_tone(odds)
        odds = odds if odds[1:] else ()  # one tone would read 100% on every row
    labels, least = [one.label for one in odds], _COLUMN if width <= _NARROW else _ROOMY_COLUMN
    first_words = [one.partition(" ")[0] for one in labels]
    for headings in (labels, first_words, [one.replace("failure", "fail") for one in first_words]):
        widths = [max(least, len(one) + 1) for one in headings]
        if sum(widths) <= room and len({*headings}) == len(headings):
            return list(zip(odds, headings, widths, strict=True))
    column = max(_COLUMN, room // max(1, len(odds)))
    return [(one, _shortened(one.label, column - 1), column) for one in odds]


def _shortened(name: str, room: int) -> str:
    return name if len(name) <= room else _SHORT_RESULTS.get(name, name[:room].strip())


def odds_heading(outlooks: Iterable[Outlook], width: int) -> Line:
    columns = _columns(next((one.odds for one in outlooks if one.odds), ()), width)
    heading = "".join(name.rjust(room) for _, name, room in columns)
    return spread((), [Span(heading, "dim")], width)


def odds_line(key: str, label: str, ahead: Outlook, width: int) -> Line:
    """A stat and its odds, with room for the selection's mark. `key` may be empty."""
    columns = _columns(ahead.odds or (), width)
    odds = tuple(Span(one.percent.rjust(room), result_role(one.tone)) for one, _, room in columns)
    without = "not possible" if ahead.problem else "…" if ahead.odds is None else "too many dice"
    odds = odds if ahead.odds else (Span(without, "dim"),)
    # The name gives way before its rating does.
    excess = width_of((*way_label(key, label, ahead), *odds)) + 3 - width
    label = padded(label, max(3, cells(label) - excess)) if excess > 0 else label
    named = way_label(key, label, ahead)
    if ahead.is_hindered and excess + len(_HINDERED) <= len(named[-1].text):
        named = (*named[:-1], Span(_HINDERED, "failure"))
    return spread(named, odds, width - 2)


def way_label(key: str, label: str, ahead: Outlook, role: str = "text") -> Line:
    text = f"{label} {ahead.strength}"
    spans = chip(key, text, role) if key else (Span(text, role),)
    return (*spans, Span(" ↓", "failure")) if ahead.is_hindered else spans


def _short_label(key: str, label: str, ahead: Outlook, role: str) -> Line:
    role = "failure" if ahead.is_hindered and role == "text" else role
    return chip(key, f"{label} {ahead.strength.removesuffix('d')}", role)


def way_columns(groups: Mapping[str, Sequence[WayCell]], width: int) -> list[Line]:
    """A column for each group. A pool's "d" gives way before a name does."""
    columns = [[way_label(*one) for one in group] for group in groups.values()]
    if sum(max(map(width_of, column)) + 1 for column in columns) > width + 1:
        columns = [[_short_label(*one) for one in group] for group in groups.values()]
    needs = [max(map(width_of, column)) + 1 for column in columns]
    rooms = [need + (width + 1 - sum(needs)) // len(needs) for need in needs]
    rows = zip_longest(*columns, fillvalue=())
    heading = [(Span(name.title(), "dim"),) for name in groups]
    return [
        _spaced(fit(one, room - 1) for one, room in zip(row, rooms, strict=True))
        for row in (heading, *rows)
    ]


def _spaced(pieces: Iterable[Line]) -> Line:
    return tuple(span for piece in pieces for span in (Span(" "), *piece))[1:]


def odds_in_full(odds: Sequence[Chance], width: int) -> list[Line]:
    """Each result's chance, for when the table has room only for tones or for cut names."""
    headings = [name for _, name, _ in _columns(odds, width)]
    are_whole = (
        name in (*o.label.split(), o.label, "fail") for o, name in zip(odds, headings, strict=True)
    )
    if len(headings) == len(odds) and all(are_whole):
        return []
    return flow([(Span(f"{o.label} ", "dim"), Span(o.percent, o.tone)) for o in odds], width, 1)


def odds_in_words(odds: Sequence[Chance], width: int) -> Line:
    """The odds on one line, which needs no heading."""
    names = [one.label for one in odds]
    room = width + 1 - sum(len(one.percent) + 2 for one in odds)
    for letters in range(max(map(len, names), default=0), 2, -1):
        names = [_shortened(one.label, letters) for one in odds]
        if sum(map(len, names)) <= room:
            break
    return _spaced(
        (Span(f"{name} ", "dim"), Span(one.percent, one.tone))
        for name, one in zip(names, odds, strict=True)
    )
