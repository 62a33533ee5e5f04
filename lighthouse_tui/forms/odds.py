"""A throw's odds, for a form. Slow ones are worked out on another thread, so no key waits."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from lighthouse_tui.game.roll.grading import Throw, chances, effort
from lighthouse_tui.game.rules.rolls import RollRule

_WORKER = ThreadPoolExecutor(1, "odds")
_AT_ONCE, _LONGEST = 12_000, 1_000_000  # in the steps that `effort` counts


class Chance(NamedTuple):
    label: str
    tone: str
    chance: Fraction

    @property
    def percent(self) -> str:
        from lighthouse_tui.dice.odds import percent  # it loads icepool

        return percent(self.chance)

    @property
    def share(self) -> float:
        """The chance as a share of 100."""
        return round(float(self.chance) * 100, 1)


def as_chances(rule: RollRule, found: Mapping[str, Fraction]) -> tuple[Chance, ...]:
    return tuple(Chance(one.shown, one.result, found[one.key]) for one in rule.ranked)


def by_tone(odds: Iterable[Chance]) -> tuple[Chance, ...]:
    tones: dict[str, Fraction] = {}
    for one in odds:
        tones[one.tone] = tones.get(one.tone, Fraction()) + one.chance
    return tuple(Chance(tone, tone, chance) for tone, chance in tones.items())


@lru_cache(maxsize=512)
def _started(throw: Throw) -> Future[dict[str, Fraction]] | tuple[Chance, ...]:
    steps = effort(throw)
    if steps > _LONGEST:
        return ()
    return (
        _WORKER.submit(chances, throw)
        if steps > _AT_ONCE
        else as_chances(throw.rule, chances(throw))
    )


def odds_of(throw: Throw) -> tuple[Chance, ...] | None:
    """A throw's odds: None while they are worked out, and empty if that would take too long."""
    found = _started(throw)
    if isinstance(found, tuple):
        return found
    return as_chances(throw.rule, found.result()) if found.done() else None
