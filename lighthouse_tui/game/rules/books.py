"""What a game's book holds besides its rules: playbooks, foes, and how a character starts."""

from msgspec import field

from lighthouse_tui.game.rules.formula import Formula
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.game.state.value import Amount, Count, Name, Number, Value

STARTING = "starting"  # the group of the things that a playbook's characters begin with

FieldValue = str | int | tuple[str, ...]


class ReadySheet(Value, frozen=True):
    """A foe or a playbook, with its fields as `add` takes them."""

    name: Name
    text: str = ""
    sheet: dict[str, FieldValue] = field(default_factory=dict)
    abilities: dict[Name, str] = field(default_factory=dict)  # its own, each with its words


class StartingPick(Value, frozen=True):
    """Something that a new character chooses: `of` a list, or among the things of a `group`."""

    label: Name
    of: tuple[str, ...] = ()
    group: str = ""
    count: Count = 1
    into: str = ""  # the list that takes it, in which case anything may be typed
    hint: str = ""


class Playbook(ReadySheet, frozen=True):
    picks: tuple[StartingPick, ...] = ()


class Start(Value, frozen=True):
    """What every playbook's characters decide, and the numbers that any new one should have."""

    text: str = ""  # advice, for the form that adds a character
    source: str = ""  # where to get playbooks, for a campaign that has none
    numbers: tuple[Number, ...] = ()  # each goes to a different field
    points: Amount = 0  # each raises a field by 1, as far as `most`
    most: Number | None = None
    playbook_points: Amount = 0  # those that a playbook places, for whoever has none at hand
    among: tuple[str, ...] = ()  # those fields, if they are not the stats
    picks: tuple[StartingPick, ...] = ()
    scores: Formula = ""  # the stat for a `score`, where a sheet that is brought in has those
    worked_out: dict[str, Formula] = field(default_factory=dict)  # fields that follow from the rest


class Book(Value, frozen=True):
    """What an import has read, before it is fitted to a game."""

    playbooks: tuple[Playbook, ...] = ()
    foes: tuple[ReadySheet, ...] = ()
    things: tuple[Thing, ...] = ()
    moves: tuple[Move, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.playbooks or self.foes or self.things or self.moves)
