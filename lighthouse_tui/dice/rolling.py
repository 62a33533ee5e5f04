"""Rolling an expression, keeping every die so that the arithmetic can be shown."""

import random
from collections import deque
from collections.abc import Callable, Sequence

import msgspec

from lighthouse_tui.dice.expression import (
    D66,
    D66_AS_A_SUM,
    Brackets,
    Chain,
    Dice,
    Expression,
    Negative,
    Number,
    calculate,
    dice_in,
)
from lighthouse_tui.dice.source import Source, check_total


class DiceResult(msgspec.Struct, frozen=True):
    total: int
    dice: tuple[int, ...]
    kept: tuple[int, ...]
    shown: str


def roll(
    expression: Expression, rng: random.Random, faces: Sequence[int] | None = None
) -> DiceResult:
    """`faces` are real dice: for each group from the left, its first throw, then the extra ones."""
    groups = list(dice_in(expression))
    if faces and len(faces) == len(groups) == 1 and _is_summed(groups[0]):
        check_total(groups[0].count, groups[0].faces, faces[0])
        total, shown = _evaluate(expression, lambda dice: ([*faces], f"[{faces[0]}]"), [])
        return DiceResult(total, tuple(faces), tuple(faces), shown)
    source = Source(rng, faces)
    if not any(dice.rerolls or dice.explodes for dice in groups):
        source.expect(sum(dice.count for dice in groups))
    kept: list[int] = []
    total, shown = _evaluate(expression, lambda dice: _throw(dice, source), kept)
    source.expect(len(source.thrown))
    return DiceResult(total, tuple(source.thrown), tuple(kept), shown)


def _is_summed(dice: Dice) -> bool:
    """Whether their total may stand for their faces."""
    return dice.count > 1 and dice == Dice(dice.count, dice.faces)


def _evaluate(
    expression: Expression, throw: Callable[[Dice], tuple[list[int], str]], kept: list[int]
) -> tuple[int, str]:
    match expression:
        case Number(value):
            return value, str(value)
        case Dice():
            counting, shown = throw(expression)
            kept += counting
            return sum(counting), shown
        case D66():
            total, _ = _evaluate(D66_AS_A_SUM, throw, kept)
            return total, f"[{kept[-2]}][{kept[-1]}]"
        case Brackets(inner):
            total, shown = _evaluate(inner, throw, kept)
            return total, f"({shown})"
        case Negative(inner):
            total, shown = _evaluate(inner, throw, kept)
            return -total, f"-{shown}"
        case Chain(first, steps):
            total, shown = _evaluate(first, throw, kept)
            for sign, part in steps:
                value, part_shown = _evaluate(part, throw, kept)
                total = calculate(total, sign, value)
                shown += f" {sign} {part_shown}"
            return total, shown


def _throw(dice: Dice, source: Source) -> tuple[list[int], str]:
    """The faces that count, and all of them written out."""
    faces: list[int] = []
    standing: list[int] = []
    # As at a real table, the whole handful lands before any die is thrown again.
    may_reroll = deque([True] * dice.count)
    while may_reroll:
        face = source.throw(dice.faces)
        if may_reroll.popleft() and face in dice.rerolls:
            may_reroll.append(not dice.reroll_once)
        else:
            standing.append(len(faces))
            if face in dice.explodes:
                may_reroll.append(True)
        faces.append(face)
    standing.sort(key=faces.__getitem__)
    counting = {standing[place] for place in dice.counting(len(standing))}
    shown = (str(face) if at in counting else f"({face})" for at, face in enumerate(faces))
    return [faces[at] for at in sorted(counting)], f"[{' '.join(shown)}]"
