"""Progress clocks that have a rank, such as vows, and the foes that are such a clock."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from lighthouse_tui.dice.expression import Expression
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    AMOUNT,
    CLOCK,
    DICE,
    MAYBE_TEXT,
    NEW_NAME,
    SECRET,
    field,
    number,
    one_of,
    word,
)
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.events.base import reacts_to
from lighthouse_tui.game.events.cast import BroughtOn
from lighthouse_tui.game.events.clocks import ClockRemoved, ClockSet
from lighthouse_tui.game.handlers.clocks import owners, send_off, set_clock
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, MenuEntry, register, topic
from lighthouse_tui.game.rules.ruleset import ClockKind, Ruleset
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.game.state.value import called


def _set_ranked(kind: ClockKind, play: Play, name: str, rank: str, **given: Any) -> None:
    mark = next(one.mark for one in kind.ranks if one.name == rank)
    given |= {"size": kind.boxes * kind.ticks, "box": kind.ticks, "kind": kind.name}
    set_clock(play, name, rank=rank, mark=mark, **given)


@register
def _ranked_clocks(rules: Ruleset) -> list[Command]:
    return [
        Command(
            kind.name,
            f"Start a {kind.shown.lower()}, or change the rank of the one of that name.",
            partial(_set_ranked, kind),
            (
                word("name", NEW_NAME),
                word("rank", one_of("a rank", [one.name for one in kind.ranks])),
                field("owner", MAYBE_TEXT.offering(owners), "Whose"),
                SECRET,
            ),
            "Clocks",
            title=(title := f"A new {kind.shown.lower()}"),
            menus=(MenuEntry("table", kind.key, title),),
            also="fight foe enemy rank" if kind.foes else "",
            says="{name} begins, as {rank}",
            is_games_own=True,
        )
        for kind in rules.clocks
    ]


@topic("Clocks")(
    "escalate",
    [
        word("clock", CLOCK),
        field("clear", AMOUNT, "Boxes to clear"),
        field("keep", number("keep"), "Or boxes to keep"),
        DICE,
    ],
    title="Raise a clock's rank",
    also="recommit raise rank",
    says="{clock} loses progress, and rises a rank",
    when=lambda rules: bool(rules.clocks),
)
def escalate(
    play: Play,
    clock: ProgressClock,
    clear: Expression | None = None,
    keep: int | None = None,
    dice: Faces = None,
) -> None:
    """Raise a clock's rank by one, and clear some of its boxes."""
    if not (kind := play.rules.kind_of(clock)):
        raise Refusal(f"{clock.name} has no rank.")
    filled = clock.filled if keep is None else min(clock.boxes, keep) * clock.box
    if clear:
        boxes, arithmetic = play.cup.amount(clear, dice)
        filled = max(0, filled - boxes * clock.box)
        play.say(f"Boxes to clear: {boxes} {arithmetic}".strip())
    rank = kind.ranks[min(play.rules.rank_of(clock), len(kind.ranks) - 1)]
    raised = replace(clock, filled=filled, rank=rank.name, mark=rank.mark)
    play.record(ClockSet(raised, ("filled", "rank", "mark")))


def start_clock_of(play: Play, foe: Character) -> None:
    """Start a clock in the name of a foe who has a rank. Damage to them ticks it."""
    kind = next((one for one in play.rules.clocks if one.foes), None)
    is_taken = called(foe.name, play.campaign.progress)
    if kind and (rank := play.rules.foe_rank(foe)) and not (is_taken or foe.offstage):
        _set_ranked(kind, play, foe.name, rank, secret=foe.secret)


@reacts_to(BroughtOn)
def _foe_returns(play: Play, event: BroughtOn) -> None:
    start_clock_of(play, play.sheet(event.who))


def clock_of(play: Play, foe: Character) -> ProgressClock | None:
    kinds = [one.name for one in play.rules.clocks if one.foes and foe.is_foe]
    return next((o for o in play.campaign.progress if o.kind in kinds and o.name == foe.name), None)


@reacts_to(ClockRemoved)
def _foe_leaves(play: Play, event: ClockRemoved) -> None:
    if any(one.foes and one.name == event.clock.kind for one in play.rules.clocks):
        send_off(
            play, tuple(o for o in play.campaign.present if o.is_foe and o.name == event.clock.name)
        )
