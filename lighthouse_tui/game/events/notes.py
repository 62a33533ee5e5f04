"""Events that only tell something, and change no sheet."""

from typing import ClassVar, Literal

from lighthouse_tui.game.events.base import CharacterEvent, Draft, Event
from lighthouse_tui.game.events.preparation import Drew
from lighthouse_tui.game.events.rolls import DiceRolled, Regraded, Rolled, Ruled, Threatened
from lighthouse_tui.game.roll.working import Roll
from lighthouse_tui.game.state.ids import id_from_name

LineKind = Literal[
    "roll", "choice", "outcome", "ended", "heading", "turn", "note", "alert", "change", "gear"
]


class Noted(Event, frozen=True):
    text: str
    is_prose: bool = False  # a paragraph of the journal


class Began(CharacterEvent, frozen=True):
    """One of the ruleset's procedures. The rest of the step is its effect."""

    label: str
    told: str = ""  # what they did, if it is a part of the story
    leads: ClassVar[bool] = True

    def apply(self, draft: Draft) -> None:
        draft.sheet(self.who)


class OldLine(Event, frozen=True):
    """A line of a format-1 log, which kept words in place of events."""

    kind: LineKind
    text: str
    who: str = ""
    detail: str = ""
    result: str = ""
    roll: Roll | None = None
    private: str = ""  # the GM's fuller `detail`
    about: tuple[str, ...] = ()  # other subjects than `who`

    @property
    def subjects(self) -> tuple[int, ...]:
        return tuple(id_from_name(name) for name in (self.who, *self.about) if name)


Tellable = Noted | Drew | DiceRolled | Rolled | Ruled | Threatened | Regraded | OldLine


class Retold(Event, frozen=True):
    """A secret note or roll, now shown to the players."""

    told: Tellable
    step: int  # the origin of the step that it comes from

    @property
    def subjects(self) -> tuple[int, ...]:
        return self.told.subjects

    @property
    def mentions(self) -> tuple[int, ...]:
        return self.told.mentions
