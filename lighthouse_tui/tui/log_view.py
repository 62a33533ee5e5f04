"""The log as drawn lines with a cursor, made only as far back as the GM has looked."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui.game.events.clocks import Advanced
from lighthouse_tui.game.step import Step
from lighthouse_tui.reports.lines import Narrator
from lighthouse_tui.reports.wording.line import LogLine
from lighthouse_tui.tui.dice_tray import tray
from lighthouse_tui.tui.parts import divider
from lighthouse_tui.tui.text import Line, Span, cells, spread, wrap

RESULT_ROLES = {"hit": "success", "miss": "failure", "threat": "failure"}
_ROWS_FOR_DICE = 7  # the least height of a log that draws the latest roll large
_LONGEST_FOLD = 100
_HEAD_ROLES = {"ended": "dim", "note": "italic", "choice": "accent", "alert": "accent bold"}


def result_role(result: str) -> str:
    return RESULT_ROLES.get(result, result)


@lru_cache(maxsize=512)
def drawn_lines(line: LogLine, width: int, is_large: bool = False) -> tuple[Line, ...]:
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
    if line.fell:
        return _fall(line, width)
    is_effect = line.kind in ("change", "gear", "outcome", "choice", "ended")
    head = [
        Span("  " if is_effect else ""),
        Span("★ " if line.starred else "", "key"),
        Span(f"{line.brief or line.who} " if line.who else "", "text" if is_effect else "bold"),
        Span(line.text, "dim" if line.is_aside else _HEAD_ROLES.get(line.kind, "text")),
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
    if line.is_critical:
        result = Span(f" {result.text} ", f"{result.role} cursor")
    first, *rest = wrap([*head, *marks], width - cells(result.text) - 1, 2)
    # What stands out is not broken, so that a total never parts from its sign.
    arithmetic = [
        Span(text.replace("= ", "=\N{NO-BREAK SPACE}"), "bold") if stands_out else Span(text, "dim")
        for text, stands_out in line.pieces or [(line.detail, False)]
    ]
    below = wrap([Span("  "), *arithmetic], width, 2) if line.detail else []
    for at, words in enumerate(line.words):
        below += wrap([Span(f"  {'· ' if at else ''}{words}", "italic")], width, 4 if at else 2)
    dice = tray(line, width) if is_large else []
    return (spread(first, [result], width), *rest, *dice, *below)


def _fall(line: LogLine, width: int) -> tuple[Line, ...]:
    """Whoever goes down or dies has a mark at the edge, as a roll has its result."""
    said = replace(line, fell=False, detail=line.detail.removesuffix("down").removesuffix(" · "))
    role = "accent" if line.by_foe else "failure"
    mark = Span(" DOWN " if line.kind == "change" else " DEAD ", f"{role} bold cursor")
    *earlier, last = drawn_lines(said, width - cells(mark.text) - 1)
    return (*earlier, spread(last, [mark], width))


class Block(NamedTuple):
    """A step as the log shows it."""

    number: int  # as `history` counts; 0 if it has been struck
    step: Step
    lines: list[LogLine]

    @property
    def folds(self) -> str:
        """Of several in a row that have the same answer here, the story needs only the last."""
        if all(line.is_aside for line in self.lines):
            return "aside"
        events = self.step.what.events
        is_bare = len(self.lines) == 1 and any(isinstance(one, Advanced) for one in events)
        return "turn" if is_bare and self.lines[0].kind == "turn" else ""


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
        self._source, self._size, self._is_folded = source, (0, 0), True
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
        self._has_drawn_dice = False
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
            large, folded = self._large_roll(block), self._folded_into(block)
            drawn = [row for one in block.lines for row in drawn_lines(one, width, one is large)]
            if folded and block.folds == "aside":
                drawn = [spread(drawn[0], [Span(f"and {folded} more", "dim italic")], width)]
            self._rows += [(self._drawn, row) for row in reversed(drawn)]
            self._drawn += 1 + folded
        return block is not None

    def _large_roll(self, block: Block) -> LogLine | None:
        """The latest roll of this scene, unless several were made at once."""
        rolls = [one for one in block.lines if one.kind == "roll" and one.result != "threat"]
        is_latest = not self._has_drawn_dice and self._size[1] >= _ROWS_FOR_DICE
        self._has_drawn_dice |= any(one.kind in ("roll", "heading") for one in block.lines)
        return rolls[0] if is_latest and len(rolls) == 1 else None

    def _folded_into(self, block: Block) -> int:
        """How many of the blocks before it need no line of their own."""
        count = 0
        while self._is_folded and block.folds and count < _LONGEST_FOLD:
            earlier = self._block(self._drawn + count + 1)
            if not earlier or earlier.folds != block.folds:
                break
            count += 1
        return count

    def window(self, width: int, height: int, is_folded: bool = True) -> list[tuple[Block, Line]]:
        """While a step is being picked, every step has its own lines."""
        if (width, height, is_folded) != (*self._size, self._is_folded):
            self._rows, self._drawn, self._has_drawn_dice = [], 0, False
        self._size, self._is_folded = (width, height), is_folded
        if self._follows_cursor and not is_folded and (place := self._cursor_place()) is not None:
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
