"""The table of odds in the dialog for a roll."""

from collections.abc import Iterable, Sequence

from lighthouse_tui.forms.odds import Chance, by_tone
from lighthouse_tui.forms.roll import Outlook
from lighthouse_tui.tui.log_view import result_role
from lighthouse_tui.tui.parts import chip
from lighthouse_tui.tui.text import Line, Span, cells, flow, padded, spread, width_of

_NARROW = 44
_ROOM_FOR_A_LABEL = 16
_SHORT_RESULTS = {"failure": "fail", "mixed": "mix", "success": "succ"}

_HINDERED = " hindered"


def _columns(odds: Sequence[Chance], width: int) -> tuple[Sequence[Chance], int]:
    """Each result's chance, or each tone's if those do not fit; and the width of one."""
    room = width - _ROOM_FOR_A_LABEL
    if 5 * len(odds) > room and len(odds) > 3:
        odds = by_tone(odds)
        odds = odds if odds[1:] else ()  # one tone would read 100% on every row
    usual = 5 if width <= _NARROW else max([8, *(len(one.label) + 1 for one in odds)])
    return odds, max(5, min(usual, room // max(1, len(odds))))


def _shortened(name: str, room: int) -> str:
    return name if len(name) <= room else _SHORT_RESULTS.get(name, name[:room].strip())


def odds_heading(outlooks: Iterable[Outlook], width: int) -> Line:
    found, column = _columns(next((one.odds for one in outlooks if one.odds), ()), width)
    heading = "".join(_shortened(one.label, column - 1).rjust(column) for one in found)
    return spread((), [Span(heading, "dim")], width)


def odds_line(key: str, label: str, ahead: Outlook, width: int) -> Line:
    """A stat and its odds, with room for the selection's mark. `key` may be empty."""
    found, column = _columns(ahead.odds or (), width)
    odds = tuple(Span(f"{one.percent:>{column}}", result_role(one.tone)) for one in found)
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


def odds_in_full(odds: Sequence[Chance], width: int) -> list[Line]:
    """Each result's chance, for when the table has room only for tones or for cut names."""
    found, column = _columns(odds, width)
    is_cut = any(len(one.label) > column + 1 for one in found)
    if len(found) == len(odds) and not is_cut:
        return []
    return flow([(Span(f"{o.label} ", "dim"), Span(o.percent, o.tone)) for o in odds], width, 1)


def odds_in_words(odds: Sequence[Chance], width: int) -> Line:
    """The odds on one line, which needs no heading."""
    in_full = sum(len(f"{one.label} {one.percent} ") for one in odds)
    letters = width if in_full <= width + 1 else max(3, (width + 1) // len(odds) - 5)
    return tuple(
        span
        for one in odds
        for span in (
            Span(f"{_shortened(one.label, letters)} ", "dim"),
            Span(f"{one.percent} ", one.tone),
        )
    )
