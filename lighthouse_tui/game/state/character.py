"""A player character or an NPC. The ruleset says which stats, numbers, pools and lists exist."""

from typing import Literal, get_args

from msgspec import field
from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game.state.value import (
    PARTY,
    PARTY_NAME,
    Amount,
    ClockName,
    Count,
    Id,
    Name,
    Number,
    Value,
    Who,
)
from lighthouse_tui.words import fold, unnumbered


class Pool(Value, frozen=True):
    now: Amount
    max: Amount

    @property
    def is_full(self) -> bool:
        return self.now == self.max

    def changed(self, by: int) -> "Pool":
        return Pool(max(0, min(self.max, self.now + by)), self.max)

    def resized(self, maximum: int) -> "Pool":
        """The pool with a new maximum. A full pool stays full."""
        return Pool(maximum if self.now == self.max else min(self.now, maximum), maximum)


ItemState = Literal["sound", "degraded", "destroyed"]


class Item(Value, frozen=True):
    name: Name
    state: ItemState = "sound"
    id: Id = 0
    count: Count = 1
    weapon: str | None = None  # its own damage and words, as in "1d6 ranged"

    @property
    def wear(self) -> int:
        return get_args(ItemState).index(self.state)

    @property
    def counted(self) -> str:
        return self.name if self.count == 1 else f"{self.name} ×{self.count:,}"

    @property
    def counted_plainly(self) -> str:
        """The item and its count, for a list in which a comma begins the next thing."""
        return self.name if self.count == 1 else f"{self.name} ×{self.count}"

    @property
    def shown(self) -> str:
        return self.counted if self.state == "sound" else f"{self.counted} ({self.state})"


class WhenFull(Value, frozen=True):
    say: str = ""
    does: str = ""


class Track(Value, frozen=True):
    """A count on every player's sheet, or one for the whole party.

    Its `max` and `start` may be formulas, which `tracks_of` works out for a sheet.
    """

    name: Name
    max: Count | str | None = None
    label: str = ""
    min: Number = 0
    start: Number | str = 0
    direction: Literal["up", "down"] = "up"  # towards the end at which it is full
    bad: bool = False  # to be near that end
    party: bool = False
    npcs: bool = False
    varies: bool = False  # a sheet may have its own maximum
    clears: ClockName | None = None
    unless: str = ""  # a condition under which a sheet does not have it
    hint: str = ""  # under the field for its maximum
    aside: bool = False  # it is shown only while it is off its start
    hidden: bool = False  # the rules keep their place with it, and nobody is shown it
    overflows: bool = False  # it is full at its maximum, and keeps what comes after
    when_full: WhenFull | None = None
    ability: str = ""  # it is a meter on this card, and only its holders have it
    box: Count = 1  # it is counted in ticks, and shown in boxes of so many

    @property
    def shown(self) -> str:
        return self.label or (self.name.title() if self.name.islower() else self.name)

    @property
    def has_formula(self) -> bool:
        return isinstance(self.max, str) or isinstance(self.start, str)

    @property
    def most(self) -> int | None:
        return None if isinstance(self.max, str) else self.max

    @property
    def first(self) -> int:
        return self.held_to(0 if isinstance(self.start, str) else self.start)

    @property
    def end(self) -> int | None:
        return self.most if self.direction == "up" else self.min

    def held_to(self, count: int) -> int:
        return max(self.min, min(count, (not self.overflows and self.most) or limits.NUMBER))

    def level(self, count: int) -> str:
        if self.box > 1:
            boxes, ticks = divmod(count, self.box)
            return f"{boxes:,}+{ticks}/{self.box}" if ticks else f"{boxes:,}"
        return f"{count:,}/{self.most:,}" if self.most and not self.min else f"{count:,}"


class Sighting(Value, frozen=True):
    session: Count
    scene: Count
    title: str = ""
    name: str = ""  # that they went by, if it has been changed since


class Learned(Value, frozen=True):
    """Someone's parts and uses of an ability that one of their lists names."""

    used: Amount = 0
    improved: Amount = 0
    parts: tuple[Count, ...] = ()  # of a card that has several; the first, if none is listed
    ready: bool | None = None  # whether a spell is prepared; unsaid, one of level 0 is
    text: str = ""  # words of their own for it, in place of any definition


class Character(Value, frozen=True):
    name: Name
    npc: bool = False
    secret: bool = False
    edge: bool = False  # granted advantage, used up by the next roll
    notes: str = ""
    stats: dict[str, Number] = field(default_factory=dict)
    numbers: dict[str, Number] = field(default_factory=dict)
    pools: dict[str, Pool] = field(default_factory=dict)
    lists: dict[str, tuple[str, ...]] = field(default_factory=dict)
    items: tuple[Item, ...] = ()
    id: Id = 0  # a template has none
    friend: bool = False  # an NPC who is on the party's side
    offstage: bool = False
    last_seen: Sighting | None = None
    tracks: dict[str, Number] = field(default_factory=dict)  # one not here is at its start
    maxima: dict[str, Count] = field(default_factory=dict)  # of tracks, where they are their own
    learned: dict[str, Learned] = field(default_factory=dict)  # by folded name
    playbook: str = ""
    dead: bool = False  # and so offstage too
    place: str = ""  # where an NPC was left, and is found again
    companion: bool = False  # an NPC who goes from place to place with the party
    # By field: a number that stays dice, or what a template rolls for each NPC made from it.
    dice: dict[str, str] = field(default_factory=dict)

    @property
    def ref(self) -> Who:
        return Who(self.id)

    def state_of(self, ability: str) -> Learned:
        return self.learned.get(fold(ability), Learned())

    def figure(self, number: str, signed: bool = False) -> str:
        return self.dice.get(number) or format(self.numbers.get(number, 0), "+" if signed else "")

    def with_pool_changed(self, pool: str, by: int) -> "Character":
        return replace(self, pools={**self.pools, pool: self.pools[pool].changed(by)})

    @property
    def is_foe(self) -> bool:
        return self.npc and not self.friend

    @property
    def kind(self) -> str:
        """The name without its number, which Ghoul 1 and Ghoul 2 share. A player's is unique."""
        return unnumbered(self.name) if self.npc else f"#{self.id}"

    @property
    def is_in_party(self) -> bool:
        return not (self.npc or self.offstage)

    def is_fallen_npc(self, harm_pool: str) -> bool:
        return self.npc and self.is_down(harm_pool)

    def is_down(self, harm_pool: str) -> bool:
        return self.dead or (harm_pool in self.pools and self.pools[harm_pool].now == 0)


PARTY_SHEET = Character(PARTY_NAME, id=PARTY)  # for what the whole party has
