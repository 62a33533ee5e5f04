"""Reading dice notation, such as `4d6kh3 + 2`."""

import re

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.dice.expression import (
    D66,
    Brackets,
    Chain,
    Dice,
    Expression,
    KeepRule,
    Negative,
    Number,
    dice_in,
)
from lighthouse_tui.dice.source import FATE_FACES, check_count, check_sides
from lighthouse_tui.errors import Refusal
from lighthouse_tui.words import cited, fold, whole_number

__all__ = ["Expression", "looks_like_dice", "parse"]

_TYPESET_SIGNS = str.maketrans("−–—×÷", "---*/")
_EXAMPLES = "Dice look like 2d6+1, 4d6kh3 or 1d6!."


def parse(text: str) -> Expression:
    limits.check(len(text), limits.COMMAND, "characters of dice")
    expression = _Reader(_plain(text)).whole()
    check_count(sum(dice.count for dice in dice_in(expression)))
    return expression


def looks_like_dice(text: str) -> bool:
    """Whether a line is meant as dice, well formed or not. No command starts this way."""
    return bool(re.match(r"[ (+-]*(\d|[dw][\d%]|[bw]\[|df(?![a-z])|df[kdr][hlor]\b)", _plain(text)))


def _plain(text: str) -> str:
    # Folding would turn "d6²" into a d62.
    return fold(re.sub("[²³¹⁰-⁹]", "^", text)).translate(_TYPESET_SIGNS)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.place = 0

    def whole(self) -> Expression:
        if not self.text:
            raise Refusal(f"Which dice? {_EXAMPLES}")
        expression = self.sum(0)
        if self.rest():
            raise self.confusion()
        return expression

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(f" ?(?:{pattern})").match(self.text, self.place)
        if found:
            self.place = found.end()
        return found

    def rest(self) -> str:
        return self.text[self.place :].strip()

    def confusion(self) -> Refusal:
        rest = self.rest()
        if not rest:
            return Refusal(f"{cited(self.text)} stops short: a number or dice must come next.")
        if self.text.count("(") < self.text.count(")"):
            return Refusal(f"{cited(self.text)} closes a bracket that it never opened.")
        advice = "Multiply with *, and explode with !." if rest[0] == "x" else _EXAMPLES
        if rest == self.text:
            return Refusal(f"{cited(rest)} is neither a number nor dice. {advice}")
        return Refusal(f"Cannot read {cited(rest)} in {cited(self.text)}. {advice}")

    def sum(self, depth: int) -> Expression:
        first, steps = self.product(depth), []
        while sign := self.take("([+-])"):
            steps.append((sign[1], self.product(depth)))
        return Chain(first, tuple(steps)) if steps else first

    def product(self, depth: int) -> Expression:
        first, steps = self.signed(depth), []
        while sign := self.take("([*/])"):
            steps.append((sign[1], self.signed(depth)))
        return Chain(first, tuple(steps)) if steps else first

    def signed(self, depth: int) -> Expression:
        signs = self.take("[ +-]+")
        part = self.single(depth)
        if not signs or signs[0].count("-") % 2 == 0:
            return part
        return Number(-part.value) if isinstance(part, Number) else Negative(part)

    def single(self, depth: int) -> Expression:
        if self.take(r"\("):
            limits.check(depth + 1, limits.DEPTH, "brackets inside one another")
            inner = self.sum(depth + 1)
            if self.take(r"\)"):
                return Brackets(inner)
            if self.rest():
                raise self.confusion()
            raise Refusal(f"{cited(self.text)} opens a bracket that it never closes.")
        if self.take("[dw]66(?![0-9])"):
            if self.take("[!kr]|d[hl0-9]"):
                raise Refusal(
                    "d66 is two dice read as digits, so it cannot keep, drop, reroll or explode. "
                    "Write 1d66 for a die of 66 sides."
                )
            return D66()
        if found := self.take(r"([bw]) ?\[ ?([0-9]*) ?d([0-9]+)"):
            return self.best_or_worst(found)
        # German books write W, for Würfel.
        if found := self.take("([0-9]*) ?(?:d|w(?!f))([0-9]+|%|f)"):
            return _checked(self.modified(_dice(found[1], found[2])))
        if found := self.take("([0-9]+)"):
            return Number(whole_number(found[1], "a number"))
        raise self.confusion()

    def best_or_worst(self, found: re.Match[str]) -> Expression:
        """Dungeon World's b[2d8] and w[2d8], which books also print as b[2d8+1]."""
        rule = KeepRule("kh" if found[1] == "b" else "kl", 1)
        dice = _checked(replace(_dice(found[2], found[3]), selections=(rule,)))
        added = self.take(r"([+-]) ?([0-9]+)")
        if not self.take(r"\]"):
            raise Refusal(f"{found[1]}[ ] takes plain dice, as in {found[1]}[2d8]+1.")
        if not added:
            return dice
        return Brackets(Chain(dice, ((added[1], Number(whole_number(added[2], "a number"))),)))

    def modified(self, dice: Dice) -> Dice:
        while True:
            # A bare d must touch its dice, or "4d6 d2" would silently drop two of them.
            if found := self.take("(k[hl]?|d[hl]|(?<! )d(?=[0-9]))([0-9]*)"):
                count = whole_number(found[2] or "1", "the number of dice to keep or drop", low=1)
                chosen = KeepRule({"k": "kh", "d": "dl"}.get(found[1], found[1]), count)
                if any(earlier.rule == chosen.rule for earlier in dice.selections):
                    raise Refusal(f"Give {chosen.rule} only once for the same dice.")
                dice = replace(dice, selections=(*dice.selections, chosen))
            elif found := self.take("r([or])"):
                if dice.rerolls:
                    raise Refusal("Give one reroll for the same dice: ro<3 rerolls 1 and 2.")
                faces = self.condition(dice, dice.faces[:1], "reroll")
                dice = replace(dice, rerolls=faces, reroll_once=found[1] == "o")
            elif self.take("r(?![a-z])"):
                raise Refusal(
                    'A bare "r" means different things in Roll20 and Foundry. '
                    "Write ro to reroll once, or rr to reroll until it stops."
                )
            elif self.take("!"):
                if dice.explodes:
                    raise Refusal("Give one ! for the same dice: each explosion adds a die.")
                dice = replace(dice, explodes=self.condition(dice, dice.faces[-1:], "explode"))
            else:
                return dice

    def condition(self, dice: Dice, default: range, verb: str) -> range:
        """The faces picked out by "1", "<3" or ">=5". `<` and `>` leave out the number itself."""
        # A bare number must touch its modifier, or "1d6! 2" would silently explode on 2.
        found = self.take("([<>]=?|=) ?([0-9]+)|(?<! )([0-9]+)")
        if not found:
            return default
        number = whole_number(found[2] or found[3], "a face")
        start, stop = dice.faces.start, dice.faces.stop
        low, past = {
            "<": (start, number),
            "<=": (start, number + 1),
            ">": (number + 1, stop),
            ">=": (number, stop),
            "=": (number, number + 1),
        }[found[1] or "="]
        faces = range(max(low, start), min(past, stop))
        if not faces:
            advice = f" Write {found[1]}= to include {number}." if number in dice.faces else ""
            raise Refusal(f"No face of {dice} is {found[0].strip()}, so none can {verb}.{advice}")
        return faces


def _dice(count: str, sides: str) -> Dice:
    size = _size(count or "1")
    check_count(size)
    if size == 0:
        raise Refusal("A roll needs at least 1 die.")
    if sides == "f":
        return Dice(size, FATE_FACES)
    highest = 100 if sides == "%" else _size(sides)
    check_sides(highest)
    return Dice(size, range(1, highest + 1))


def _size(digits: str) -> int:
    """Ten digits are past every limit, and int() refuses thousands of them."""
    return int(digits.lstrip("0")[:10] or "0")


def _checked(dice: Dice) -> Dice:
    if dice.explodes and dice.faces == FATE_FACES:
        raise Refusal("Fate dice cannot explode.")
    again, extra = range(0) if dice.reroll_once else dice.rerolls, dice.explodes
    both = range(max(again.start, extra.start), min(again.stop, extra.stop))
    if len(again) + len(extra) - len(both) == len(dice.faces):
        raise Refusal(
            f"{dice} would never stop, and the limit is {limits.DICE:,} dice in one roll."
        )
    if not dice.counting(dice.count):
        raise Refusal(f"{dice} drops every die.")
    keeps = [chosen.count for chosen in dice.selections if chosen.rule.startswith("k")]
    if not dice.explodes and max(keeps, default=0) > dice.count:
        raise Refusal(f"{dice} keeps more dice than it rolls.")
    return dice
