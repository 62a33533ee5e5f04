"""One request as the log keeps it, and the save's place in that log."""

from typing import Literal, NamedTuple

from lighthouse_tui.game.cup import Thrown
from lighthouse_tui.game.events import AnyEvent
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.state.campaign import Clock
from lighthouse_tui.game.state.value import Value

FORMAT = 3  # of the saves and the steps that this version writes


class Position(NamedTuple):
    file: int  # the session in the name of its log file
    id: int


START = Position(0, 0)

Status = Literal[
    "played",
    "corrected",
    "struck",  # still shown to the GM, but no longer part of the story
    "correction",  # closes a correction: undoing it goes back to the story as it was
    "marker",  # off the chain; tells recovery where undo or redo left the head
    "gap",  # never stored; stands for steps that the log lacks
]


class Mention(Value, frozen=True, array_like=True):
    """A character, outcome or clock as it was when a step named it."""

    id: int
    name: str
    role: Literal["player", "npc", "thing"]
    secret: bool


class Happening(Value, frozen=True):
    """What was asked, and what came of it."""

    request: Request | None = None  # None for an edit by hand, and in a format-1 log
    events: tuple[AnyEvent, ...] = ()
    mentions: tuple[Mention, ...] = ()
    # A correction of the step throws the same dice, and gives out the same ids.
    thrown: tuple[Thrown, ...] = ()
    made: tuple[tuple[str, int], ...] = ()
    status: Status = "played"
    origin: int = 0  # in a step that a correction wrote again, the id that it first had
    replays: bool = False  # a correction plays its request again, and not only its events


class Step(Value, frozen=True):
    id: int  # microseconds since 1970, and always above the previous step's
    previous: Position  # in the story
    clock: Clock  # after the step
    what: Happening = Happening()
    patch: str = ""  # as JSON, which only undo, redo and corrections need to decode
    undo_to: Position | None = None  # where that is not `previous`
    format: int = FORMAT  # the one that it was stored in

    @property
    def position(self) -> Position:
        # Files never run backwards along the chain, even when the session clock does.
        return Position(max(self.previous.file, self.clock.session), self.id)

    @property
    def before(self) -> Position:
        """Where the head was when this step was taken."""
        return self.undo_to or self.previous

    @property
    def after(self) -> Position:
        """Where the head was once this step had been taken."""
        return self.previous if self.what.status == "marker" else self.position

    @property
    def origin(self) -> int:
        return self.what.origin or self.id

    @property
    def stands(self) -> bool:
        """Whether it is part of the story."""
        return self.what.status in ("played", "corrected")


class History(Value, frozen=True):
    """The visible log is the chain of steps back from `head`."""

    head: Position = START
    redo: tuple[Position, ...] = ()  # the next to be redone comes first
