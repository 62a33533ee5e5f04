"""The exact chance of every total. icepool is slow to import, so that waits for the first use."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, cast

import msgspec

from lighthouse_tui.dice.expression import (
    D66,
    D66_AS_A_SUM,
    OPERATIONS,
    Brackets,
    Chain,
    Dice,
    Expression,
    Negative,
    Number,
    calculate,
    dice_in,
)
from lighthouse_tui.errors import Refusal
from lighthouse_tui.words import cited

if TYPE_CHECKING:
    from icepool import Die  # type: ignore[import-untyped, unused-ignore]

# Costs are roughly microseconds, fitted to icepool 2.1. Counting them, not timing them,
# gives the same answer on every machine.
_BUDGET = 300_000
_PER_TOTAL = 6
_PER_PAIR = 0.6
# The list of an exploding roll's totals ends once less than this is left.
_TAIL = Fraction(1, 1000)


class Distribution(msgspec.Struct, frozen=True):
    chances: dict[int, Fraction]
    beyond: Fraction  # the chance of exploding past the last total listed


def distribution(expression: Expression) -> Distribution:
    work = _Calculation(expression)
    while True:
        die, horizon = work.part(expression)
        work.charge(len(die) * _PER_TOTAL * _heaviness(die))
        chances: dict[int, Fraction] = {}
        whole = left = die.denominator()
        for total, ways in die.items():
            if total >= horizon:
                break
            chances[total] = Fraction(ways, whole)
            left -= ways
            if not left or (horizon < math.inf and Fraction(left, whole) < _TAIL):
                return Distribution(chances, Fraction(left, whole))
        work.reach *= 2


def percent(chance: Fraction) -> str:
    """A chance to the nearest percent, but never "0%" for the possible or "100%" for the unsure."""
    rounded = math.floor(chance * 100 + Fraction(1, 2))
    if rounded == 0 and chance > 0:
        return "<1%"
    return ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


class _Part(NamedTuple):
    """Totals below the horizon have their exact chance; the rest stand for "this or more"."""

    die: Die[int]
    horizon: float = math.inf


def _heaviness(die: Die[int]) -> float:
    """Exact counts of many dice are long numbers, and slower to multiply."""
    return 1 + int(die.denominator()).bit_length() / 500


class _Calculation:
    """Works through an expression, paying for each step before taking it."""

    def __init__(self, expression: Expression) -> None:
        self.named = cited(str(expression))
        self.spent = 0.0
        # How high each exploding die is followed.
        self.reach = 2 * max((len(d.faces) for d in dice_in(expression) if d.explodes), default=0)

    def charge(self, cost: float) -> None:
        self.spent += cost
        if self.spent > _BUDGET:
            raise self.too_large()

    def too_large(self, why: str = "") -> Refusal:
        return Refusal(f"{self.named} is too large for exact odds{why}. It can still be rolled.")

    def part(self, expression: Expression) -> _Part:
        from icepool import Die

        match expression:
            case Number(value):
                self.charge(10 * _PER_TOTAL)
                return _Part(Die([value]))
            case Dice():
                return self.dice(expression)
            case D66():
                return self.part(D66_AS_A_SUM)
            case Brackets(inner):
                return self.part(inner)
            case Negative(inner):
                return self.combined(self.part(Number(0)), "-", self.part(inner))
            case Chain(first, steps):
                result = self.part(first)
                for sign, step in steps:
                    result = self.combined(result, sign, self.part(step))
                return result

    def dice(self, dice: Dice) -> _Part:
        one = self.single(dice)
        places = dice.counting(dice.count)
        if dice.explodes and dice.selections:
            raise self.too_large(": it keeps or drops among endlessly exploding dice")
        if len(places) < dice.count:
            return _Part(self.selected(one, dice.count, places))
        total = each = self.exploded(one, dice.explodes) if dice.explodes else _Part(one)
        for _ in range(dice.count - 1):
            total = self.combined(total, "+", each)
        return total

    def single(self, dice: Dice) -> Die[int]:
        from icepool import Die

        self.charge((len(dice.faces) + 10) * _PER_TOTAL)
        # Rerolling once, a face comes up either at first, or after any rerolled face.
        second = len(dice.rerolls) if dice.reroll_once else 0
        first = len(dice.faces) if dice.reroll_once else 1
        ways = {face: second + first * (face not in dice.rerolls) for face in dice.faces}
        return Die({face: count for face, count in ways.items() if count})

    def selected(self, die: Die[int], count: int, places: range) -> Die[int]:
        depth = min(places.stop, count - places.start)  # from the nearer end of the sorted dice
        if depth == 1:
            self.charge(len(die) * _PER_TOTAL * (2 + count / 10))
            return die.lowest(count) if places.start == 0 else die.highest(count)
        states = len(die) * depth
        self.charge(2.5 * states**2 + 20 * states * count * (1 + count / 500))
        return cast("Die[int]", die.pool(count)[places.start : places.stop].sum())

    def exploded(self, die: Die[int], faces: range) -> _Part:
        depth = self.reach // faces[0]
        self.charge(depth**2 * len(faces) * len(die) * _PER_TOTAL)
        # A chain that was cut short has shown an exploding face depth + 1 times.
        horizon = (depth + 1) * faces[0]
        return _Part(die.explode(set(faces), depth=depth), horizon)

    def combined(self, left: _Part, sign: str, right: _Part) -> _Part:
        if sign == "/" and right.die.quantity(0):
            raise Refusal(f"{self.named} can divide by zero.")
        horizon = self.horizon(left, sign, right)
        corners = [
            calculate(one, sign, other)
            for one in (left.die.min_outcome(), left.die.max_outcome())
            for other in (right.die.min_outcome(), right.die.max_outcome())
        ]
        pairs = len(left.die) * len(right.die)
        totals = min(pairs, min(max(corners), horizon) - min(corners) + 1)
        self.charge(pairs * _PER_PAIR * _heaviness(left.die) + (totals + 10) * _PER_TOTAL)
        operation = OPERATIONS[sign]
        if horizon == math.inf:
            return _Part(left.die.binary_operator(right.die, operation))
        cap = int(horizon)
        capped = left.die.binary_operator(right.die, lambda a, b: min(operation(a, b), cap))
        return _Part(capped, horizon)

    def horizon(self, left: _Part, sign: str, right: _Part) -> float:
        """The lowest total that a cut-short explosion on either side could lead to."""
        if left.horizon == right.horizon == math.inf:
            return math.inf
        least_left: int = left.die.min_outcome()
        least_right: int = right.die.min_outcome()
        most_right: int = right.die.max_outcome()
        if sign == "+":
            return min(left.horizon + least_right, right.horizon + least_left)
        if sign == "*" and least_left > 0 and least_right > 0:
            return min(left.horizon * least_right, right.horizon * least_left)
        if right.horizon == math.inf:
            if sign == "-":
                return left.horizon - most_right
            if sign == "/" and least_right > 0:
                return min(left.horizon // least_right, left.horizon // most_right)
        raise self.too_large(": here an explosion does not always raise the total")
