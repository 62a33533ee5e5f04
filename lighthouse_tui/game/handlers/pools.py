"""Losing, spending and regaining points."""

from lighthouse_tui.dice.expression import Expression
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    AMOUNT,
    BEARERS,
    DICE,
    PEOPLE,
    POOL,
    WHO,
    everyone_in,
    field,
    flag,
    number,
    one_of,
    optional,
    word,
)
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.events.pools import PoolChanged, Rested, is_held
from lighthouse_tui.game.events.tracks import held_track
from lighthouse_tui.game.handlers.cast import TRACK, gain
from lighthouse_tui.game.handlers.clocks import tick
from lighthouse_tui.game.handlers.ranked_clocks import clock_of
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ForPlayers, MenuEntry, Param, topic
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.tracks import all_tracks, count_on
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import dotted

command = topic("Characters")

_CHANGE = [
    word("who", PEOPLE, many="commas"),
    word("amount", AMOUNT),
    optional("pool", POOL, "Which points"),
    DICE,
]
_OWN = ForPlayers(("who", "amount", "pool", "piercing"), counts=("amount",))


_SPENDABLE = one_of(
    "a pool or a track",
    lambda play, given: [
        *(o.name for o in play.rules.pools),
        *(o.name for o in all_tracks(play.campaign, play.rules) if not o.hidden),
    ],
)


def _has_pools(rules: Ruleset) -> bool:
    return bool(rules.pools)


def piercing(rules: Ruleset) -> list[Param]:
    some = field("pierces", number("piercing"), "Piercing", typed_as="piercing")
    return [some, flag("piercing", "Ignores armor")] if rules.armor else []


@command(
    "damage",
    lambda rules: [*_CHANGE, *piercing(rules)],
    key="d",
    label="Damage",
    title="Damage someone",
    also="hurt wound hp hit points health harm lose take deal",
    says="{who} loses {amount} {pool|harm_pool}",
    players=_OWN,
    when=_has_pools,
)
def damage(
    play: Play,
    who: tuple[Character, ...],
    amount: Expression,
    pool: str = "",
    dice: Faces = None,
    piercing: bool = False,
    pierces: int = 0,
) -> None:
    """Take a number, or dice rolled once, from one character or several."""
    total, shown = play.cup.amount(amount, dice)
    shown = dotted(play.cause, shown)
    for one in everyone_in(play, who):
        if clock := clock_of(play, one):
            tick(play, clock, total)
            continue
        hurt = pool or play.rules.usual_pool
        play.record(
            PoolChanged(one.ref, hurt, -total, "damage", shown, piercing=piercing, pierces=pierces)
        )


@command(
    "heal",
    _CHANGE,
    key="h",
    label="Heal",
    title="Heal someone",
    also="cure hp hit points health restore regain recover",
    says="{who} regains {amount} {pool|harm_pool}",
    players=_OWN,
    when=_has_pools,
)
def heal(
    play: Play, who: tuple[Character, ...], amount: Expression, pool: str = "", dice: Faces = None
) -> None:
    """Give points back, up to the maximum."""
    total, shown = play.cup.amount(amount, dice)
    rule = play.rules.pool(pool or play.rules.usual_pool)
    for one in everyone_in(play, who):
        if is_held(play.campaign, play.rules, one, rule.name) and not play.effect_depth:
            raise Refusal(
                f"{one.name} regains no {rule.shown} while {rule.held_by}. End that first."
            )
        play.record(PoolChanged(one.ref, rule.name, total, "healing", shown))


@command(
    "spend",
    [
        word("who", WHO),
        word("pool", _SPENDABLE, "From"),
        word("n", number("the amount"), "How many"),
    ],
    key="S",
    label="Spend",
    title="Spend points",
    also="pay",
    says="{who} spends {n} {pool}",
    players=ForPlayers(("who", "pool", "n"), counts=("n",)),
)
def spend(play: Play, who: Character, pool: str, n: int) -> None:
    """Spend some of a character's points, or of a track's."""
    if pool not in who.pools:
        track = held_track(play, who.ref, pool)
        if not track and play.effect_depth:
            raise Refusal(f"{who.name} has no {pool} to spend.")
        if track and (held := count_on(play.campaign, who, track)) - n < track.min:
            raise Refusal(f"{who.name} has only {held} {track.shown}.")
        gain(play, (who,), TRACK.read(play, pool, {}), -n)
        return
    if (held := who.pools[pool].now) < n:
        raise Refusal(f"{who.name} has only {held} {play.rules.pool(pool).shown}, not {n}.")
    play.record(PoolChanged(who.ref, pool, -n, "spending"))


@command(
    "rest",
    [BEARERS],
    key="R",
    label="Rest",
    also="sleep camp long short night recover refill party",
    says="{who} rests",
    menus=(MenuEntry("character", "z", "Rest"),),
)
def rest(play: Play, who: tuple[Character, ...]) -> None:
    """Refill all their points, and end the consequences that wait for a rest."""
    for one in who:
        play.record(Rested(one.ref))
