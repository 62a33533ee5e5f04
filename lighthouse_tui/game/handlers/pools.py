"""Losing, spending and regaining points."""

from lighthouse_tui.dice.expression import Expression
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    AMOUNT,
    BEARER,
    DICE,
    PEOPLE,
    POOL,
    WHO,
    everyone_in,
    flag,
    number,
    optional,
    word,
)
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.events.pools import PoolChanged, Rested
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ForPlayers, MenuEntry, Param, topic
from lighthouse_tui.game.ruleset import Ruleset
from lighthouse_tui.game.state.character import Character

command = topic("Characters")

_CHANGE = [word("who", PEOPLE, many="commas"), word("amount", AMOUNT), optional("pool", POOL), DICE]
_OWN = ForPlayers(("who", "amount", "pool", "piercing"), counts=("amount",))


def _has_pools(rules: Ruleset) -> bool:
    return bool(rules.pools)


def roll_amount(play: Play, amount: Expression, dice: Faces = None) -> tuple[int, str]:
    """A total that is never below 0, and its arithmetic if any dice were rolled."""
    rolled = play.cup.evaluate(amount, dice, "amount")
    return max(0, rolled.total), f"{amount}: {rolled.shown}" if rolled.dice else ""


def piercing(rules: Ruleset) -> list[Param]:
    return [flag("piercing", "Piercing")] if rules.armor else []


@command(
    "damage",
    lambda rules: [*_CHANGE, *piercing(rules)],
    key="d",
    label="Damage",
    also="hurt wound",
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
) -> None:
    """Take a number, or dice rolled once, from one character or several."""
    total, shown = roll_amount(play, amount, dice)
    for one in everyone_in(play, who):
        hurt = pool or play.rules.harm_pool
        play.record(PoolChanged(one.ref, hurt, -total, "damage", shown, piercing=piercing))


@command("heal", _CHANGE, key="h", label="Heal", also="cure", players=_OWN, when=_has_pools)
def heal(
    play: Play, who: tuple[Character, ...], amount: Expression, pool: str = "", dice: Faces = None
) -> None:
    """Give points back, up to the maximum."""
    total, shown = roll_amount(play, amount, dice)
    for one in everyone_in(play, who):
        play.record(PoolChanged(one.ref, pool or play.rules.harm_pool, total, "healing", shown))


@command(
    "spend",
    [word("who", WHO), word("pool", POOL), word("n", number("the amount"), "How many")],
    key="S",
    label="Spend",
    players=ForPlayers(("who", "pool", "n"), counts=("n",)),
    when=_has_pools,
)
def spend(play: Play, who: Character, pool: str, n: int) -> None:
    """Spend points from a pool."""
    if (held := who.pools[pool].now) < n:
        raise Refusal(f"{who.name} has only {held} {play.rules.pool(pool).shown}, not {n}.")
    play.record(PoolChanged(who.ref, pool, -n, "spending"))


@command(
    "rest",
    [Param("who", "word", BEARER, "Who", "commas", was_one=True)],
    key="R",
    label="Rest",
    also="sleep camp",
    menus=(MenuEntry("character", "z", "Rest"),),
)
def rest(play: Play, who: tuple[Character, ...]) -> None:
    """Refill every pool, and end the outcomes that wait for a rest."""
    for one in who:
        play.record(Rested(one.ref))
