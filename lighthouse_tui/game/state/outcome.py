"""What play leaves running: rated outcomes and progress clocks."""

from typing import Annotated, Literal

from msgspec import Meta, field

from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.thing import Modifier
from lighthouse_tui.game.state.value import (
    PARTY,
    Amount,
    Count,
    Duration,
    Id,
    Name,
    Number,
    Rating,
    Value,
    Who,
)
from lighthouse_tui.words import counted

NEXT_TURN = "'s next turn"  # after its user's name, in what an ongoing Power waits for
_SOONEST = ("turn", "scene", "session", "day", "adventure", None, "ever")


class _Bonus(Modifier, frozen=True, kw_only=True):
    """A modifier whose `adds` is `bonus` in a save. An outcome with a bonus sets no difficulty."""

    adds: Number | None = field(default=None, name="bonus")


class Outcome(_Bonus, frozen=True):
    who: Who
    text: Annotated[str, Meta(min_length=1)]
    rating: Rating
    boon: bool = False
    secret: bool = False
    lasts: Duration | None = None  # None: it waits for `until`
    count: Count = 1
    until: str = ""
    # Made during the turn in progress, which therefore is not a turn that it lasts through.
    fresh: bool = False
    id: Id = 0
    item: Id = 0  # the damaged thing that it comes from
    uses: Amount = 0  # it ends after so many related rolls
    bars: str = ""  # an ability, which its bearer cannot use
    free: Amount = 0  # the times that an option may name it at no cost; with `uses`, it then ends
    scene: bool = False  # the party's, shown as a part of where they are
    toward: Who | None = None  # it bears only on rolls that are aimed at them
    place: str = ""  # a party's outcome that belongs to this place, and bears on whoever is there
    away: bool = False  # the party is at some other place

    def is_borne_by(self, character: Character) -> bool:
        if self.place:
            return not (self.away or character.offstage)
        return self.who == character.id or (self.who == PARTY and character.is_in_party)

    @property
    def is_ongoing(self) -> bool:
        return self.until.endswith(NEXT_TURN)

    def ends_as_acts(self, who: Character) -> bool:
        """Whether this outcome was waiting for `who` to act again."""
        return self.until == who.name + NEXT_TURN and not self.fresh

    @property
    def name(self) -> str:
        return self.text

    @property
    def is_boost(self) -> bool:
        """Whether it can be invoked only for free, and ends when it is."""
        return bool(self.uses and self.free)

    def is_free_to_foes(self, bearer: Character | None) -> bool:
        """Whether foes get the free uses: those of a foe's boon, or of anyone else's setback."""
        return bool(bearer and bearer.is_foe) == self.boon

    @property
    def grade(self) -> str:
        return f"{'boon' if self.boon else 'rating'} {self.rating}"

    @property
    def effect(self) -> str:
        """What it does to related rolls, besides setting a difficulty."""
        parts = [
            super().effect,
            counted(self.uses, "use") if self.uses and not self.free else "",
            f"{self.free} free" if self.free else "",
        ]
        return ", ".join(filter(None, parts))

    @property
    def soonest(self) -> tuple[int, int]:
        """A sort key: the clocks from the smallest, then conditions, then what never ends."""
        return _SOONEST.index(self.lasts), self.count


class ProgressClock(Value, frozen=True):
    name: Name
    size: Count
    filled: Amount = 0
    every: Literal["turn", "scene", "day", "session"] | None = None
    secret: bool = False
    id: Id = 0
    owner: str = ""  # a faction or a character
    notes: str = ""
    rank: str = ""
    mark: Count = 1  # the ticks that one mark fills
    box: Count = 1  # the ticks in a box
    kind: str = ""  # the command that made it, if it has a rank
    danger: bool = False  # it counts trouble, and so is not offered for progress

    @property
    def boxes(self) -> int:
        return self.filled // self.box

    @property
    def progress(self) -> str:
        part = f", and {self.filled % self.box}/{self.box}" if self.filled % self.box else ""
        return f"{self.boxes} of {self.size // self.box}{part}"

    @property
    def is_full(self) -> bool:
        return self.filled >= self.size
