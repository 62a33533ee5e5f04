"""A line of the log, and the register of the function that words each event."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeVar

import msgspec

from lighthouse_tui.game.events import AnyEvent
from lighthouse_tui.game.events.notes import LineKind
from lighthouse_tui.game.roll.working import Roll
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.words import on_one_line

Piece = tuple[str, bool]  # some words, and whether they stand out


class ShownDie(NamedTuple):
    face: int
    counts: bool = True  # or else it was dropped
    sides: int = 0  # 0 where that is not known
    is_fate: bool = False
    group: str = ""  # its name, where a roll has several kinds


class ShownDice(NamedTuple):
    """A roll to be drawn as dice: `dice`, `added`, `total`, and what that was against."""

    dice: tuple[ShownDie, ...]
    total: int
    added: str = ""  # such as "+1 Body"
    against: int | None = None  # a number, or what the opposing dice came to
    opposing: tuple[ShownDie, ...] = ()  # with no `against`, each is to be beaten by itself
    asides: str = ""


class LogLine(msgspec.Struct, frozen=True, cache_hash=True):
    kind: LineKind
    text: str
    who: str = ""
    detail: str = ""
    result: str = ""
    pieces: tuple[Piece, ...] = ()  # a roll's `detail`, with its dice and total picked out
    fell: bool = False
    band: str = ""  # the game's own name for its result
    words: tuple[str, ...] = ()  # a move's for that result, and then its things to pick
    plural: str = ""  # the text for several, where a run of such lines is told as one
    brief: str = ""  # a shorter `who` for such a run, in a narrow pane
    by_foe: bool = False
    thrown: ShownDice | None = None  # None where the dice may not be seen
    is_critical: bool = False
    is_aside: bool = False  # preparation or bookkeeping, which the screen's log folds
    # Only the GM's lines have these.
    roll: Roll | None = None
    secret: bool = False
    starred: bool = False
    mark: str = ""  # "corrected" or "struck"

    @property
    def headline(self) -> str:
        return f"{self.who} {self.text}" if self.who else self.text

    @property
    def sentence(self) -> str:
        """The headline, the detail and the result, on one line."""
        detail = f": {self.detail}" if self.detail else ""
        result = f" → {self.verdict}" if self.result else ""
        words = f". {' | '.join(self.words)}" if self.words else ""
        return on_one_line(self.headline + detail + result + words)

    @property
    def verdict(self) -> str:
        return self.band or self.result

    @property
    def tone(self) -> str:
        """The colour of its result. A foe's is neither the party's success nor its failure."""
        tone = {"hit": "success", "miss": "failure", "threat": "failure"}.get(
            self.result, self.result
        )
        if self.by_foe and tone:
            return "dim" if tone == "failure" else "mixed"
        return tone


class Teller(Protocol):
    """What an event's words may ask of the narrator."""

    rules: Ruleset

    def name(self, wanted: int, otherwise: str = "Someone") -> str: ...

    def is_foe(self, who: int) -> bool: ...

    def line(self, event: AnyEvent) -> LogLine | None: ...


Wording = Callable[[Any, Teller], LogLine | None]
_Wording = TypeVar("_Wording", bound=Wording)

WORDINGS: dict[type, Wording] = {}


def words(wording: _Wording) -> _Wording:
    """Registers a function as the words for the type that its `event` is annotated with."""
    WORDINGS[wording.__annotations__["event"]] = wording
    return wording


def aside(wording: _Wording) -> _Wording:
    """As `words`, for an event that is no part of the table's story."""

    def marked(event: Any, teller: Teller) -> LogLine | None:
        line = wording(event, teller)
        return line and msgspec.structs.replace(line, is_aside=True)

    WORDINGS[wording.__annotations__["event"]] = marked
    return wording


def without_words(*event_types: type) -> None:
    """Registers events that need no line, because another line shows what they did."""
    WORDINGS.update(dict.fromkeys(event_types, lambda event, teller: None))
