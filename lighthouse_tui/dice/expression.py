"""The tree that dice notation is read into. `str()` of any part gives its notation back."""

import operator
from collections.abc import Callable, Iterator

import msgspec

from lighthouse_tui import limits
from lighthouse_tui.dice.source import FATE_FACES
from lighthouse_tui.errors import Refusal

# Every total stays exact in any JSON reader, and a long chain of products stays quick.
TOTAL_LIMIT = 10**15
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Number(msgspec.Struct, frozen=True):
    value: int

    def __str__(self) -> str:
        return str(self.value)


class KeepRule(msgspec.Struct, frozen=True):
    rule: str  # kh, kl, dh or dl
    count: int

    def apply(self, ascending: range) -> range:
        """Which of these places, in a row of dice sorted from low to high, still count."""
        return {
            "kh": ascending[-self.count :],
            "kl": ascending[: self.count],
            "dh": ascending[: -self.count],
            "dl": ascending[self.count :],
        }[self.rule]


class Dice(msgspec.Struct, frozen=True):
    """Dice of one kind. Rerolls come first, then explosions, then keeping and dropping."""

    count: int
    faces: range
    rerolls: range = range(0)
    reroll_once: bool = False
    explodes: range = range(0)
    selections: tuple[KeepRule, ...] = ()

    def counting(self, size: int) -> range:
        """The places that count among that many dice, sorted from low to high."""
        places = range(size)
        for selection in self.selections:
            places = selection.apply(places)
        return places

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.faces == FATE_FACES else len(self.faces)}"
        if self.rerolls:
            text += ("ro" if self.reroll_once else "rr") + self._condition(self.rerolls)
        if self.explodes:
            text += (
                "!" if self.explodes == self.faces[-1:] else f"!{self._condition(self.explodes)}"
            )
        return text + "".join(f"{chosen.rule}{chosen.count}" for chosen in self.selections)

    def _condition(self, faces: range) -> str:
        if len(faces) == 1:
            return str(faces[0]) if faces[0] >= 0 else "<0"
        return f"<={faces[-1]}" if faces[0] == self.faces[0] else f">={faces[0]}"


class D66(msgspec.Struct, frozen=True):
    """Two six-sided dice, read as the tens and the units."""

    def __str__(self) -> str:
        return "d66"


class Brackets(msgspec.Struct, frozen=True):
    inner: "Expression"

    def __str__(self) -> str:
        return f"({self.inner})"


class Negative(msgspec.Struct, frozen=True):
    inner: "Expression"

    def __str__(self) -> str:
        return f"-{self.inner}"


class Chain(msgspec.Struct, frozen=True):
    """Steps of equal precedence, left to right. Flat, so that only brackets make a tree deep."""

    first: "Expression"
    steps: tuple[tuple[str, "Expression"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(f"{sign}{part}" for sign, part in self.steps)


Expression = Number | Dice | D66 | Brackets | Negative | Chain

_D6 = Dice(1, range(1, 7))
D66_AS_A_SUM = Chain(Chain(_D6, (("*", Number(10)),)), (("+", _D6),))


def dice_in(expression: Expression) -> Iterator[Dice]:
    match expression:
        case Dice():
            yield expression
        case D66():
            yield from dice_in(D66_AS_A_SUM)
        case Brackets(inner) | Negative(inner):
            yield from dice_in(inner)
        case Chain(first, steps):
            yield from dice_in(first)
            for _, part in steps:
                yield from dice_in(part)


def calculate(left: int, sign: str, right: int) -> int:
    if sign == "/" and right == 0:
        raise Refusal("That divides by zero.")
    total = OPERATIONS[sign](left, right)
    limits.check(abs(total), TOTAL_LIMIT, "for a total")
    return total


def extremes(expression: Expression) -> tuple[int, int]:
    """The lowest and highest totals. Exploding dice are taken to reach the largest number."""
    match expression:
        case Number(value):
            return value, value
        case Dice(count, faces):
            kept = len(expression.counting(count))
            return kept * faces[0], limits.NUMBER if expression.explodes else kept * faces[-1]
        case D66():
            return extremes(D66_AS_A_SUM)
        case Brackets(inner):
            return extremes(inner)
        case Negative(inner):
            low, high = extremes(inner)
            return -high, -low
        case Chain(first, steps):
            ends = extremes(first)
            for sign, part in steps:
                corners = [calculate(a, sign, b) for b in extremes(part) for a in ends]
                ends = min(corners), max(corners)
            return ends
