"""What bears on a roll, and the items, abilities and conditions that are defined by name."""

from typing import Annotated, Literal

from msgspec import Meta, field

from lighthouse_tui.game.state.character import Track
from lighthouse_tui.game.state.value import Amount, Name, Number, Rating, Value

Sort = Literal["item", "ability", "condition", "tag"]
Per = Literal["turn", "scene", "day", "session", "adventure", "rest"]


class Modifier(Value, frozen=True, kw_only=True):
    """How an outcome, a thing or an option bears on a roll."""

    tags: tuple[str, ...] = ()  # it bears by itself on a roll that has one of them
    moves: tuple[str, ...] = ()  # it bears on no other move
    adds: Number | None = None
    adv: bool = False
    lowers: str = ""  # a group of options, by a step
    raises: str = ""
    sets: str = ""  # an option, which becomes the usual one of its group

    @property
    def effect(self) -> str:
        """What it does to a roll, in a few words."""
        parts = [
            f"{self.adds:+}" if self.adds else "",
            "advantage" if self.adv else "",
            f"less {self.lowers}" if self.lowers else "",
            f"more {self.raises}" if self.raises else "",
            self.sets,
        ]
        return ", ".join(filter(None, parts))


class Thing(Modifier, frozen=True):
    name: Name
    sort: Sort = "item"
    text: str = ""
    does: str = ""  # an effect: when it is used, a condition is put on, or a tag's weapon hits
    # Of an ability, before it must come back; of a condition, in rolls; of an item, in a pack.
    uses: Amount = 0
    per: Per | None = None  # when an ability's uses come back, or a condition ends
    damage: str = ""  # which makes an item a weapon; an ability's is added to all that is dealt
    kind: str = ""  # of attack
    traits: str = ""  # an item's tags, and a weapon's ranges
    # What an item gives its carrier. Those with a sign add up, and of the rest the highest counts.
    carried: dict[str, Annotated[str, Meta(pattern=r"^[+-]?[0-9]{1,6}$")]] = field(
        default_factory=dict
    )
    rating: Rating | None = None  # a condition's
    until: str = ""
    boon: bool = False
    secret: bool = False  # the players know only its name
    parts: tuple["Thing", ...] = ()  # the abilities on a card that has several
    any_first: bool = False  # whoever takes the card picks which of those it starts with
    group: str = ""  # what it is chosen as, by a new character or in an advance
    playbooks: tuple[str, ...] = ()  # those that offer it, if not all do
    level: Amount = 0  # the least at which it is offered
    needs: str = ""  # an ability that comes first
    meters: tuple[Track, ...] = ()  # on its card
    stats: tuple[str, ...] = ()  # that it lets its moves be rolled with
    on_hit: str = ""  # an effect that a roll earns, if it bears on one that does not fail
    is_plain: bool = False  # those fields do all that its words say
