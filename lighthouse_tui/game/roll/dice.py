"""One group of a roll's dice: throwing it, the facts that are read from it, and their odds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import comb, prod
from typing import Any, NamedTuple

from lighthouse_tui import limits
from lighthouse_tui.dice.source import FATE_FACES
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.cup import Cup, Faces
from lighthouse_tui.words import counted

FACTS = ("highest", "lowest", "alike")  # besides their sum, and counts
Fell = tuple[int, ...]


class Handful(NamedTuple):
    name: str
    count: int  # type: ignore[assignment]
    faces: range
    cut: int = 0
    keep: int = limits.POOL_DICE
    explodes: bool = False
    opposes: bool = False
    is_summed: bool = False  # only its sum is read, so that will do in place of its faces

    def __str__(self) -> str:
        sides = "F" if self.faces == FATE_FACES else len(self.faces)
        return f"{self.count}d{sides}{'!' if self.explodes else ''}"

    @property
    def in_words(self) -> str:
        """With any cut said, so that the lowest of 2d6 is not taken for a pool of two."""
        if not self.cut:
            return str(self)
        if self.count - self.cut == 1:
            return f"lowest of {self}"
        return f"{self} less the highest{f' {self.cut}' if self.cut > 1 else ''}"

    def places_kept(self, fell: Sequence[int]) -> list[int]:
        """The places of the dice that count: highest first, and of two alike the later."""
        places = sorted(range(len(fell)), key=lambda at: (fell[at], at), reverse=True)
        return places[self.cut :][: self.keep]

    def throws_of(self, value: int) -> Fell:
        """The faces that one die showed, on its way to that value."""
        top = self.faces[-1]
        again = min((value - 1) // top, limits.EXPLOSIONS) if self.explodes else 0
        return (*[top] * again, value - top * again)

    @property
    def one_die(self) -> dict[int, int]:
        """The ways that a die can come to each value."""
        if not self.explodes:
            return dict.fromkeys(self.faces, 1)
        top, most = self.faces[-1], limits.EXPLOSIONS
        ways = {
            top * n + face: top ** (most - n) for n in range(most + 1) for face in range(1, top)
        }
        return ways | {top * (most + 1): 1}


class Fact(NamedTuple):
    kind: str  # "sum", "count", "throws", or one of FACTS
    faces: frozenset[int] = frozenset()  # those that it counts


def _with(fact: Fact, so_far: Any, dice: Handful, value: int, times: int) -> Any:
    """A fact's value after more dice of one value. Every fact starts as None."""
    match fact.kind:
        case "sum":
            return (so_far or 0) + value * times
        case "count":
            return (so_far or 0) + times * sum(face in fact.faces for face in dice.throws_of(value))
        case "highest":
            return value if so_far is None else max(so_far, value)
        case "lowest":
            return value if so_far is None else min(so_far, value)
        case "alike":
            return max(so_far or 0, times)
    return tuple(sorted([*(so_far or ()), *dice.throws_of(value) * times]))


def _step(facts: Sequence[Fact], state: Sequence[Any], *dice: Any) -> tuple[Any, ...]:
    return tuple([_with(fact, so_far, *dice) for fact, so_far in zip(facts, state, strict=True)])


def _finished(facts: Sequence[Fact], state: Sequence[Any]) -> tuple[Any, ...]:
    """A group's facts once all its dice are counted. With no dice, every number is 0."""
    empty = [() if fact.kind == "throws" else 0 for fact in facts]
    return tuple([one or nothing for one, nothing in zip(state, empty, strict=True)])


def read(dice: Handful, facts: Sequence[Fact], fell: Sequence[int]) -> tuple[Any, ...]:
    state: Sequence[Any] = [None] * len(facts)
    for value, times in Counter(fell[at] for at in dice.places_kept(fell)).items():
        state = _step(facts, state, dice, value, times)
    return _finished(facts, state)


def places_read(dice: Handful, facts: Sequence[Fact], fell: Sequence[int]) -> list[int]:
    """The dice that those facts come from."""
    kept, found = dice.places_kept(fell), set[int]()
    for fact in facts:
        counting = [at for at in kept if fact.faces.intersection(dice.throws_of(fell[at]))]
        places = {"highest": kept[:1], "lowest": kept[-1:], "count": counting, "alike": []}
        found.update(places.get(fact.kind, kept))
    return sorted(found)


def _needs_order(dice: Handful, facts: Sequence[Fact]) -> bool:
    return bool(dice.cut) or dice.keep < dice.count or Fact("alike") in facts


def size(dice: Handful, facts: Sequence[Fact]) -> tuple[int, int]:
    """The cost of `distribution`: a bound on its outcomes, and an estimate of its steps."""
    values, kept = len(dice.one_die), max(0, min(dice.count - dice.cut, dice.keep))
    every = comb(kept + values - 1, kept)
    most = {"sum": kept * values + 1, "highest": values, "lowest": values, "throws": every}
    states = min(every, prod(most.get(fact.kind, kept + 1) for fact in facts))
    return states, states * values * dice.count * (dice.count if _needs_order(dice, facts) else 1)


@lru_cache(maxsize=256)
def distribution(dice: Handful, facts: tuple[Fact, ...]) -> Counter[tuple[Any, ...]]:
    """For each combination of values of the facts, the number of throws that give it."""
    states: dict[Any, int] = {(None,) * len(facts): 1}
    if _needs_order(dice, facts):
        states = _in_order(dice, facts) if dice.count > dice.cut and dice.keep else states
    else:
        die = dice.one_die.items()
        for _ in range(dice.count):
            before, states = states, Counter()
            for state, ways in before.items():
                for value, more in die:
                    states[_step(facts, state, dice, value, 1)] += ways * more
    found: Counter[tuple[Any, ...]] = Counter()
    for state, ways in states.items():
        found[_finished(facts, state)] += ways
    return found


def _in_order(dice: Handful, facts: tuple[Fact, ...]) -> dict[Any, int]:
    import icepool

    # icepool sorts its outcomes and takes tuples apart, so it is given each state's number.
    numbers: dict[Any, int] = {(None,) * len(facts): 0}
    states = [*numbers]

    class Reader(icepool.MultisetEvaluator[int, int]):
        def next_state(self, number: Any, order: Any, value: int, /, *counts: Any) -> int:
            state = states[number or 0]
            state = _step(facts, state, dice, value, counts[0]) if counts[0] else state
            if numbers.setdefault(state, len(states)) == len(states):
                states.append(state)
            return numbers[state]

    top = dice.count - dice.cut
    pool: Any = icepool.Die(dice.one_die).pool(dice.count)[max(0, top - dice.keep) : top]
    found: Any = Reader().evaluate(pool)
    return {states[number]: ways for number, ways in found.items()}


def throw(cup: Cup, dice: Handful, typed: Faces, purpose: str) -> Fell:
    """Throw a group, and give each die's value. One that explodes is thrown again, and added to."""
    if not dice.explodes:
        return cup.throw(dice.count, dice.faces, typed, purpose, dice.is_summed)
    top = dice.faces[-1]
    values = list(cup.earlier(purpose, dice.count, f"d{top}!") if typed is None else typed)
    while len(values) < dice.count:
        value = cup.rng.choice(dice.faces)
        while value not in dice.one_die:
            value += cup.rng.choice(dice.faces)
        values.append(value)
    cup.keep(purpose, str(dice), tuple(values))
    return tuple(values)


def dealt(typed: Sequence[int], handfuls: Iterable[Handful]) -> list[Fell]:
    """Share real dice among groups: every face, or one total each where only the sums matter."""
    groups, left = list(handfuls), list(typed)[::-1]
    thrown = [one for one in groups if one.count]
    if len(typed) == len(thrown) and all(one.is_summed for one in thrown):
        return [(left.pop(),) if one.count else () for one in groups]
    shares = [tuple(_next_die(left, one) for _ in range(one.count) if left) for one in groups]
    if left or [*map(len, shares)] != [one.count for one in groups]:
        needed = counted(sum(one.count for one in groups), "die", "dice")
        each = f" ({', '.join(map(str, thrown))})" if len(thrown) > 1 else ""
        if any(o.explodes and n % o.faces[-1] == 0 for o in thrown for n in typed):
            raise Refusal(f"This roll takes {needed}{each}, with another face after each top one.")
        raise Refusal(f"This roll takes {needed}{each}, not {len(typed):,}.")
    return shares


def _next_die(left: list[int], dice: Handful) -> int:
    """Take one die's value. One that explodes may be typed face by face, or as its total."""
    value, top = left.pop(), dice.faces[-1]
    while dice.explodes and value not in dice.one_die:
        if value < 1 or value % top or value > max(dice.one_die):
            raise Refusal(f"A d{top} that explodes cannot come to {value}.")
        if not left or left[-1] not in dice.faces:
            raise Refusal(f"A {top} on a d{top} is thrown again: give that face next.")
        value += left.pop()
    return value
