"""The log as drawn lines with a cursor, made only as far back as the GM has looked."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui.game.step import Step
from lighthouse_tui.reports.lines import Narrator
from lighthouse_tui.reports.wording.line import LogLine
from lighthouse_tui.tui.parts import divider
from lighthouse_tui.tui.text import Line, Span, cells, spread, wrap

RESULT_ROLES = {"hit": "success", "miss": "failure", "threat": "failure"}
_HEAD_ROLES = {"ended": "dim", "note": "italic", "choice": "accent", "alert": "accent bold"}


def result_role(result: str) -> str:
    return RESULT_ROLES.get(result, result)


@lru_cache(maxsize=512)
def drawn_lines(line: LogLine, width: int) -> tuple[Line, ...]:
    if line.mark == "struck":
        return tuple(wrap([Span("✗ ", "dim"), Span(line.sentence, "dim strike")], width, 2))
    if (
        line.kind in ("heading", "turn")
        and cells(line.headline) < width - 4
        and not (line.mark or line.starred)
    ):
        return (divider(line.headline, width, "accent bold" if line.kind == "heading" else "dim"),)
    if "\n" in line.text.strip():
        opening, *later = filter(None, line.text.splitlines())
        parts = (replace(line, text=opening), *(LogLine(line.kind, one) for one in later))
        return tuple(row for part in parts for row in drawn_lines(part, width))
    is_effect = line.kind in ("change", "gear", "outcome", "choice", "ended")
    head = [
        Span("  " if is_effect else ""),
        Span("★ " if line.starred else "", "key"),
        Span(f"{line.brief or line.who} " if line.who else "", "text" if is_effect else "bold"),
        Span(line.text, _HEAD_ROLES.get(line.kind, "text")),
    ]
    marks = [
        Span(
            " (secret)" if line.secret and line.kind not in ("change", "turn") else "", "dim italic"
        ),
        Span(" (corrected)" if line.mark else "", "key"),
    ]
    if line.kind != "roll":
        role = "dim" if line.kind in ("change", "gear", "outcome") else "text"
        spans = [*head, Span(f" · {line.detail}" if line.detail else "", role), *marks]
        return tuple(wrap(spans, width, 4 if is_effect else 0))
    result = Span(line.verdict.upper(), f"{line.tone} bold")
    first, *rest = wrap([*head, *marks], width - len(line.verdict) - 1, 2)
    # What stands out is not broken, so that a total never parts from its sign.
    arithmetic = [
        Span(text.replace("= ", "=\N{NO-BREAK SPACE}"), "bold") if stands_out else Span(text, "dim")
        for text, stands_out in line.pieces or [(line.detail, False)]
    ]
    below = wrap([Span("  "), *arithmetic], width, 2) if line.detail else []
    for at, words in enumerate(line.words):
        below += wrap([Span(f"  {'· ' if at else ''}{words}", "italic")], width, 4 if at else 2)
    return (spread(first, [result], width), *rest, *below)


class Block(NamedTuple):
    """A step as the log shows it."""

    number: int  # as `history` counts; 0 if it has been struck
    step: Step
    lines: list[LogLine]


def _blocks(
    steps: Iterator[Step], narrator: Narrator, told: dict[int, list[LogLine]]
) -> Iterator[Block]:
    number = 0
    for step in steps:
        number += step.stands
        if lines := told.get(step.id) or narrator.lines(step):
            yield Block(number if step.stands else 0, step, lines)


class LogView:
    """Blocks and rows are both counted back from the newest."""

    def __init__(self, source: Callable[[], tuple[Iterator[Step], Narrator]]) -> None:
        self._source, self._size = source, (0, 0)
        self.version = 0  # changes whenever what is drawn would
        self._blocks: list[Block] = []
        self._basis: object = None
        self.restart()

    def restart(self) -> None:
        """The log has changed: go back to its newest line."""
        steps, narrator = self._source()
        known = self._blocks if narrator.basis == self._basis else []
        told = {one.step.id: one.lines for one in known if one.step.what.status != "gap"}
        self._unread, self._blocks, self._basis = _blocks(steps, narrator, told), [], narrator.basis
        self._rows: list[tuple[int, Line]] = []  # each with the place of its block
        self._drawn = self.scrolled = 0
        self._cursor = 1  # a step's number
        self._follows_cursor = False
        self.version += 1

    def take_in_step(self) -> None:
        """Someone else has added a step. The cursor stays on the one that it was on."""
        cursor, scrolled, follows = self._cursor, self.scrolled, self._follows_cursor
        self.restart()
        self._cursor, self._follows_cursor = cursor + 1, follows
        if scrolled and (block := self._block(0)):
            added = sum(len(drawn_lines(line, self._size[0])) for line in block.lines)
            self.scrolled = scrolled + added

    def _block(self, place: int) -> Block | None:
        while len(self._blocks) <= place and (block := next(self._unread, None)):
            self._blocks.append(block)
        return self._blocks[place] if place < len(self._blocks) else None

    def _cursor_place(self) -> int | None:
        """The block with the cursor's number, or else the nearest that stands."""
        place, found = 0, None
        while block := self._block(place):
            found = place if block.number else found
            if block.number >= self._cursor:
                break
            place += 1
        return found

    @property
    def selected(self) -> Block | None:
        place = self._cursor_place()
        return None if place is None else self._blocks[place]

    def move_to(self, number: int) -> None:
        self._cursor, self._follows_cursor = max(1, number), True
        self.version += 1

    def move(self, steps_back: int) -> None:
        """A step that is taller than the pane is scrolled through before the cursor leaves it."""
        if (place := self._cursor_place()) is None:
            return
        rows, top = self._rows_of(place), self.scrolled + self._size[1]
        is_cut = rows and (rows[-1] >= top if steps_back > 0 else rows[0] < self.scrolled)
        if is_cut and abs(steps_back) == 1 and len(rows) > self._size[1]:
            self.scroll(steps_back)
            return
        wanted = self._blocks[place].number + steps_back
        # Going towards the present, steps that have no line are passed over too.
        newer = [one.number for one in self._blocks[:place] if 0 < one.number <= wanted]
        self.move_to(wanted if steps_back > 0 else max(newer, default=1))

    def scroll(self, rows_back: int) -> None:
        self.scrolled, self._follows_cursor = max(0, self.scrolled + rows_back), False
        self.version += 1

    def _rows_of(self, place: int) -> list[int]:
        return [at for at, (owner, _) in enumerate(self._rows) if owner == place]

    def _draw_more(self, width: int) -> bool:
        if block := self._block(self._drawn):
            drawn = [row for line in block.lines for row in drawn_lines(line, width)]
            self._rows += [(self._drawn, row) for row in reversed(drawn)]
            self._drawn += 1
        return block is not None

    def window(self, width: int, height: int) -> list[tuple[Block, Line]]:
        if width != self._size[0]:
            self._rows, self._drawn = [], 0
        self._size = width, height
        if self._follows_cursor and (place := self._cursor_place()) is not None:
            while self._drawn <= place and self._draw_more(width):
                pass
            rows = self._rows_of(place)
            is_latest = not any(block.number for block in self._blocks[:place])
            self.scrolled = min(
                max(self.scrolled, rows[-1] + 1 - height), 0 if is_latest else rows[0]
            )
            self.scrolled = max(self.scrolled, rows[0] + 1 - height)
        while len(self._rows) < self.scrolled + height and self._draw_more(width):
            pass
        self.scrolled = max(0, min(self.scrolled, len(self._rows) - height))
        shown = self._rows[self.scrolled : self.scrolled + height][::-1]
        return [(self._blocks[place], row) for place, row in shown]
