"""What the GM has sent to one player: a roll to make, or words for them alone."""

from typing import Annotated

from msgspec import Meta

from lighthouse_tui.game.state.value import Count, Number, Value, Who


class Call(Value, frozen=True):
    """A roll that the GM has called for, with the options of `roll`. A player has one at most."""

    who: Who
    stat: str = ""  # empty for a move that has none
    move: str = ""
    attempt: str = ""
    tags: tuple[str, ...] = ()
    modifier: Number = 0
    difficulty: Number | None = None
    adv: bool = False
    spend: bool = False
    ignore: bool = False
    secret: bool = False  # the player throws, and only the GM sees how it fell
    helper: Who | None = None
    versus: Who | None = None
    versus_stat: str = ""
    toward: Who | None = None
    against: tuple[int, ...] = ()
    options: tuple[str, ...] = ()  # the ruleset's own, and NAME=N for one that is a number
    using: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    is_opposed: bool = False  # only in a player's view: by someone whom they may not know of


class Whisper(Value, frozen=True):
    who: Who
    text: Annotated[str, Meta(min_length=1)]
    session: Count = 1
    scene: Count = 1
