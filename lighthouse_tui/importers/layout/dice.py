"""The dice that a heading names, the totals that they give, and the dice that fit some ranges."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from lighthouse_tui import limits
from lighthouse_tui.dice.expression import (
    D66,
    D66_AS_A_SUM,
    Brackets,
    Chain,
    Expression,
    calculate,
    dice_in,
    extremes,
)
from lighthouse_tui.dice.notation import parse
from lighthouse_tui.errors import Refusal
from lighthouse_tui.importers.grid import heading_key
from lighthouse_tui.words import fold

_DICE = re.compile(
    r"(?<!\w)\d*(?:[dw](?:\d+|%)|df)(?:[kd][hl]\d*|[kd]\d+|!| ?[-+−–] ?\d*[dw]?\d+)*(?!\w)"
)
# "1d6;1d6", "d6/d6" or "d6 × d8": a die for each digit.
_DIE_FOR_EACH_DIGIT = re.compile(r"(?<!\w)1?d\d{1,3}(?: ?[;/\\,x×] ?1?d\d{1,3})+(?!\w)")
_RANGE_HEADINGS = {"roll", "rolls", "range", "dice", "die", "diceroll", "dieroll", "d", "no"}
_USUAL_SIDES = (4, 6, 8, 10, 12)
_DICE_BY_EXTREMES = {
    (count, count * sides): f"{count}d{sides}" for count in (2, 3, 4) for sides in _USUAL_SIDES
}
_TOTALS_LISTED = 10_000


@lru_cache(maxsize=1024)
def clean_dice(text: str) -> str:
    """Tidy notation for dice that can be rolled, or else blank."""
    if len(text) > limits.NAME:
        return ""
    try:
        expression = parse(text)
        extremes(expression)
    except Refusal:
        return ""
    if isinstance(expression, D66):
        return str(D66_AS_A_SUM)
    return str(expression) if any(dice_in(expression)) else ""


def dice_named_in(heading: str) -> str:
    """The dice in "d20", "dice: 1d300" or "Roll (2d6)", or else blank."""
    text = fold(heading[: limits.NAME]).removeprefix("dice:")
    found = _DICE.search(text)
    return clean_dice(text) or clean_dice(found[0]) if found else ""


def fewest_totals(text: str) -> int:
    """How many totals the smallest dice in a text have, or 0 if it names none."""
    named = filter(None, map(clean_dice, _DICE.findall(fold(text))))
    return min((len(totals(dice)) for dice in named), default=0)


def dice_in_title(title: str) -> str:
    """The dice that a title names. There "W12" is as likely to be a room as a German die."""
    return dice_named_in(re.sub(r"\b[wW](?=\d)", "_", title))


def digit_sides(heading: str) -> list[int]:
    """The sides of each die in "1d6;1d6"; none if the heading does not name dice so."""
    found = _DIE_FOR_EACH_DIGIT.search(fold(heading[: limits.NAME]))
    sides = [int(size) for size in re.findall(r"d(\d+)", found[0])] if found else []
    return sides if all(sides) else []


def heads_ranges(heading: str) -> bool:
    names_dice = dice_named_in(heading) or digit_sides(heading)
    return bool(names_dice) or heading == "#" or heading_key(heading) in _RANGE_HEADINGS


def place_values(sides: Sequence[int]) -> list[int]:
    """What each die is multiplied by when the dice are read as digits."""
    return [10 ** sum(len(str(later)) for later in sides[at + 1 :]) for at in range(len(sides))]


def digit_dice(sides: Sequence[int]) -> str:
    pairs = zip(sides, place_values(sides), strict=True)
    return "+".join(f"1d{size}*{value}" if value > 1 else f"1d{size}" for size, value in pairs)


@lru_cache(maxsize=64)
def totals(dice: str) -> Sequence[int]:
    """Every total, lowest first. Too many to list are taken to have no holes."""
    return _totals(parse(dice))


def _totals(expression: Expression) -> Sequence[int]:
    least, most = extremes(expression)
    match expression:
        case D66():
            return _totals(D66_AS_A_SUM)
        case Brackets(inner):
            return _totals(inner)
        case Chain(first, steps):
            found = _totals(first)
            for sign, part in steps:
                others = _totals(part)
                if len(found) * len(others) > _TOTALS_LISTED:
                    return range(least, most + 1)
                found = sorted({calculate(one, sign, other) for one in found for other in others})
            return found
    return range(least, most + 1)


def as_digits(dice: str, ends: Iterable[int]) -> str:
    """The dice as a die for each digit, if they are like d66 or d888 and the ranges agree."""
    name = "1d66" if dice == str(D66_AS_A_SUM) else dice
    if not (found := re.fullmatch("1d([3468]{2,3})", name)):
        return dice
    digits = digit_dice([int(size) for size in found[1]])
    return digits if set(totals(digits)).issuperset(ends) else name


def fitting_dice(lowest: int, highest: int, ends: Collection[int]) -> str:
    """The usual dice for ranges that run from `lowest` to `highest`."""
    one_die = f"1d{highest}"
    if str(lowest) == "1" * len(str(highest)) and (digits := as_digits(one_die, ends)) != one_die:
        return digits
    if lowest == 0 and highest in (9, 99, 999):
        return f"1d{highest + 1}"
    if lowest < 1:
        return f"1d{highest - lowest + 1}{lowest - 1}"
    return _DICE_BY_EXTREMES.get((lowest, highest), one_die)


def starts_like_dice(lowest: int, highest: int) -> bool:
    """Whether ranges with these ends begin at the lowest roll of some usual dice."""
    return lowest <= 1 or (lowest, highest) in _DICE_BY_EXTREMES or lowest in (11, 111)
