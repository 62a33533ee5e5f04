"""From dice to a band. `Grader.judge` serves the roll and its odds alike.

Each largest part of a formula that depends only on dice is a *reading*. The odds of the readings
are kept, so that another modifier needs only the rest of the arithmetic done again.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from operator import itemgetter
from typing import Any, NamedTuple

from lighthouse_tui import limits
from lighthouse_tui.dice.source import FATE_FACES
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.roll import dice as groups
from lighthouse_tui.game.roll.dice import Fact, Fell, Handful
from lighthouse_tui.game.roll.working import Opposition, Roll, Score
from lighthouse_tui.game.rules import formula
from lighthouse_tui.game.rules.formula import Evaluate, Formula, names_in, tree, worked_out
from lighthouse_tui.game.rules.rolls import Band, DiceRule, RollRule

GIVEN = ("stat", "modifier", "bonus", "advantage", "difficulty", "helper", "versus", "defence")
LATE = ("total", "against", "grade")  # known only once the dice have fallen
_TOO_SLOW = 30_000_000  # in steps of working out odds, each about a microsecond
_MOST_SIDES = 100
Numbers = Mapping[str, int]
_NONE: Numbers = {}
Wanted = tuple[tuple[Handful, tuple[Fact, ...]], ...]  # each group, and the facts read from it


class Grader:
    """A roll's rule, with its formulas made ready."""

    def __init__(self, rule: RollRule) -> None:
        self.rule, self._dice = rule, {one.name: one for one in rule.dice}
        self._readings: dict[str, Evaluate] = {}
        self._facts: dict[str, dict[str, ast.expr | str]] = {name: {} for name in self._dice}
        self._total, self._against = self._build(rule.total), self._build(rule.against or 0)
        self._grade = self._build(rule.grade or ("total - against" if rule.against else "total"))
        self._shift = self._build(rule.shift or 0)
        self._special = [(one, self._build(one.when)) for one in rule.bands[::-1] if one.when]
        # From the highest down. The outermost ranges take in whatever lies beyond them.
        plain = [one for one in rule.bands if not one.when] or [rule.bands[0]]
        self._plain = sorted(plain, key=lambda one: limits.NUMBER if one.low is None else -one.low)
        self.in_total = names_in(tree(rule.total))
        self.in_count = _names(*(one.count for one in rule.dice if not one.opposes))
        self.in_sides = _names(*(one.sides for one in rule.dice))
        self.in_grading = self.in_total | _names(
            rule.against, rule.grade, rule.shift, *(one.when for one in rule.bands)
        )
        sizing = [part for one in rule.dice for part in (one.count, one.cut, one.keep, one.void)]
        every = self.in_grading | self.in_sides | _names(rule.match, *sizing)
        self.needs = sorted(o for o in every if o.split(".")[0] not in (*self._dice, *LATE))
        self.has_target = "difficulty" in self.in_grading  # which may be any number
        self.has_steps = "difficulty" not in self.needs

    def _build(self, text: Formula) -> Evaluate:
        return formula.build(tree(text), self._reading)

    def _is_steady(self, node: ast.expr) -> bool:
        return not any(name.split(".")[0] in (*self._dice, *LATE) for name in names_in(node))

    def _has_only_dice(self, node: ast.expr) -> bool:
        if counted := formula.counted_dice(node):
            return self._is_steady(counted[2])
        if name := formula.name_of(node):
            return name.split(".")[0] in self._dice and not self._void(name)
        parts = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
        return all(self._has_only_dice(one) for one in parts if isinstance(one, ast.expr))

    def _void(self, name: str) -> str:
        return self._dice[name].void if name in self._dice else ""

    def _reading(self, node: ast.expr) -> Evaluate | None:
        if void := self._void(formula.name_of(node)):
            key = ast.unparse(node)
            self._readings[key] = formula.build(node, self._fact)
            is_void = formula.build(tree(void))
            return lambda values: 0 if is_void(values) else values[key]
        if self._has_only_dice(node) and not self._is_steady(node):
            self._readings[ast.unparse(node)] = formula.build(node, self._fact)
            return itemgetter(ast.unparse(node))
        if counted := formula.counted_dice(node):  # against a total, so it needs every face
            self._facts[counted[0]][key := f"{counted[0]}.throws"] = "throws"
            self._readings[key] = itemgetter(key)
        return None

    def _fact(self, node: ast.expr) -> Evaluate | None:
        key, counted = ast.unparse(node), formula.counted_dice(node)
        name, _, part = (counted[0] if counted else formula.name_of(node)).partition(".")
        if name not in self._dice:
            return None
        self._facts[name][key] = node if counted else part or "sum"
        return itemgetter(key)

    def wanted(self, numbers: Numbers) -> Wanted:
        found = []
        for rule in self.rule.dice:
            dice = _handful(rule, numbers)
            facts = tuple(_fact_of(one, dice, numbers) for one in self._facts[rule.name].values())
            is_whole = not (dice.cut or dice.keep < dice.count or dice.explodes or self.rule.match)
            found.append((dice._replace(is_summed=is_whole and facts == (Fact("sum"),)), facts))
        return tuple(found)

    def readings(self, facts: Sequence[Sequence[Any]]) -> tuple[Any, ...]:
        keys = (key for own in self._facts.values() for key in own)
        values = dict(zip(keys, (one for own in facts for one in own), strict=True))
        return tuple([read(values) for read in self._readings.values()])

    def judge(self, readings: Sequence[Any], values: dict[str, Any], fixed: Numbers) -> Band:
        """Find the band, leaving the total, `against` and the grade in `values` unless `fixed`."""
        rule = self.rule
        values.update(zip(self._readings, readings, strict=True))
        total = fixed["total"] if "total" in fixed else self._total(values) + fixed.get("added", 0)
        values["total"] = int(total if rule.cap is None else min(total, rule.cap))
        values["against"] = int(fixed["against"] if "against" in fixed else self._against(values))
        grade = values["grade"] = self._grade(values)
        for band, holds in self._special:
            if band.holds(grade) and holds(values):
                break
        else:
            reached = (one for one in self._plain if one.low is None or one.low <= grade)
            band = next(reached, self._plain[-1])
        if shift := self._shift(values):
            return rule.bands[max(0, min(len(rule.bands) - 1, rule.bands.index(band) + shift))]
        return band


def _names(*formulas: Formula | None) -> set[str]:
    return {name for one in formulas if one for name in names_in(tree(one))}


def _handful(rule: DiceRule, numbers: Numbers) -> Handful:
    count, cut = (max(0, worked_out(one, numbers)) for one in (rule.count, rule.cut))
    sides = max(2, worked_out(rule.sides, numbers))
    limits.check(count, limits.POOL_DICE, "dice in a pool")
    limits.check(sides, _MOST_SIDES, "sides on a die of a game's roll")
    keep = limits.POOL_DICE if rule.keep is None else max(0, worked_out(rule.keep, numbers))
    faces = FATE_FACES if rule.fate else range(1, sides + 1)
    return Handful(rule.name, count, faces, cut, keep, rule.explodes, rule.opposes)


def _fact_of(wanted: ast.expr | str, dice: Handful, numbers: Numbers) -> Fact:
    if isinstance(wanted, str) or not (counted := formula.counted_dice(wanted)):
        return Fact(str(wanted))
    _, test, other = counted
    compared = formula.compared(other)(numbers)
    return Fact("count", frozenset(face for face in dice.faces if test(face, compared)))


grader_for = lru_cache(maxsize=128)(Grader)


class Graded(NamedTuple):
    roll: Roll
    band: Band
    score: Score
    against: Opposition | None
    groups: tuple[tuple[str, int, int], ...]
    remarks: list[str]


class Throw(NamedTuple):
    """A roll before any die is thrown: its rule, and the numbers that its formulas need."""

    rule: RollRule
    given: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, rule: RollRule, given: Iterable[tuple[str, int]]) -> "Throw":
        numbers = dict(given)
        return cls(rule, tuple((name, numbers.get(name, 0)) for name in grader_for(rule).needs))

    @property
    def numbers(self) -> dict[str, int]:
        return dict(self.given)

    @property
    def handfuls(self) -> list[Handful]:
        return [dice for dice, _ in _wanted(self)]

    def opposition(self, faces: Sequence[Fell]) -> int:
        """What the total is up against with those dice, before anything is added to it."""
        return self.graded(faces).score.against or 0

    def graded(self, faces: Sequence[Fell], fixed: Numbers = _NONE) -> Graded:
        rule, grader = self.rule, grader_for(self.rule)
        fell = list(zip(_wanted(self), (*faces, *[()] * len(rule.dice)), strict=False))
        readings = grader.readings([groups.read(*wanted, faces) for wanted, faces in fell])
        values: dict[str, Any] = self.numbers
        band = grader.judge(readings, values, fixed)
        values = defaultdict(int, values | facts_of(self, faces))
        own, theirs, remarks = [], list[int](), []
        for group, ((dice, facts), thrown) in zip(rule.dice, fell, strict=True):
            kept = [thrown[at] for at in groups.places_read(dice, facts, thrown)]
            if thrown and group.void and worked_out(group.void, values):
                causes = sorted(
                    name.lstrip("'") for name in names_in(tree(group.void)) - {dice.name}
                )
                kept = []
                remarks.append(f"{' and '.join(causes) or 'the rule'} cancels the {sum(thrown)}")
            if dice.opposes:
                theirs += thrown
            elif thrown:
                own.append((dice.name, thrown, kept))
        against = values["against"] if rule.against else None
        ratings = [one.rating for one in rule.margins if one.low <= abs(values["grade"])]
        roll = Roll(
            tuple(face for _, thrown, _ in own for face in thrown),
            tuple(face for _, _, kept in own for face in kept),
            values["total"], band.result, against=against, rating=ratings[-1] if ratings else None,
            band=band.key, match=bool(worked_out(rule.match, values)) if rule.match else None,
        )  # fmt: skip
        numbers = tuple((name, number) for name, number in self.given if number)
        score = Score(numbers, tuple(faces), roll.total, against, fixed.get("added", 0))
        is_opposed = theirs or against is not None
        opposition = Opposition(against or 0, "", tuple(theirs), against is None)
        sizes = tuple((name, len(thrown), len(kept)) for name, thrown, kept in own)
        return Graded(
            roll, band, score, opposition if is_opposed else None, sizes if own[1:] else (), remarks
        )


@lru_cache(maxsize=512)
def _wanted(throw: Throw) -> Wanted:
    return grader_for(throw.rule).wanted(throw.numbers)


def facts_of(throw: Throw, faces: Sequence[Fell]) -> dict[str, Any]:
    """Every plain fact of dice that have fallen, by its name in a formula."""
    kinds, found = ("sum", "throws", *groups.FACTS), dict[str, Any]()
    for dice, fell in zip(throw.handfuls, faces, strict=False):
        names = [dice.name, *(f"{dice.name}.{kind}" for kind in kinds[1:])]
        found.update(zip(names, groups.read(dice, [*map(Fact, kinds)], fell), strict=True))
    return found


def effort(throw: Throw) -> int:
    """About how many steps a roll's odds take, unless they are cached."""
    sizes = [groups.size(*one) for one in _wanted(throw)]
    return 5 * prod(states for states, _ in sizes) + sum(steps for _, steps in sizes)


@lru_cache(maxsize=128)
def _reading_odds(rule: RollRule, wanted: Wanted, settled: Any) -> Counter[tuple[Any, ...]]:
    grader, found = grader_for(rule), Counter[tuple[Any, ...]]()
    each = [
        groups.distribution(dice, facts).items()
        if fell is None
        else [(groups.read(dice, facts, fell), 1)]
        for (dice, facts), fell in zip(wanted, settled or [None] * len(wanted), strict=True)
    ]
    for ways in product(*each):
        found[grader.readings([facts for facts, _ in ways])] += prod([n for _, n in ways])
    return found


@lru_cache(maxsize=512)
def chances(throw: Throw) -> dict[str, Fraction]:
    """The exact chance of each band, by its name, worst first."""
    return _chances(throw, _wanted(throw), None, {})


def _chances(throw: Throw, wanted: Wanted, settled: Any, fixed: Numbers) -> dict[str, Fraction]:
    if effort(throw) > _TOO_SLOW:
        raise Refusal("That is too many dice for exact odds. It can still be rolled.")
    grader, values = grader_for(throw.rule), throw.numbers
    ways = {band.key: 0 for band in throw.rule.ranked}
    for readings, count in _reading_odds(throw.rule, wanted, settled).items():
        ways[grader.judge(readings, values, fixed).key] += count
    return {name: Fraction(count, sum(ways.values())) for name, count in ways.items()}


def reroll_chances(throw: Throw, score: Score, opposes: bool = False) -> dict[str, Fraction]:
    """Each result's chance if all of one side's dice were thrown again."""
    sides = zip(throw.handfuls, (*score.faces, *[()] * len(throw.rule.dice)), strict=False)
    settled = tuple(None if dice.opposes == opposes else fell for dice, fell in sides)
    fixed = standing(score)
    if opposes:  # what they have added to their side counts as taken from the total
        fixed = {"total": score.total - fixed["against"] + throw.opposition(score.faces)}
    return _chances(throw, _wanted(throw), settled, fixed)


def margin_of(rule: RollRule, roll: Roll) -> int:
    """By how much a roll beat its target, in a game where it has one."""
    return max(0, roll.total - (roll.against or 0)) if grader_for(rule).has_target else 0


def standing(score: Score) -> dict[str, int]:
    """The parts of a score that a reroll leaves as they are."""
    return {"added": score.added} | ({} if score.against is None else {"against": score.against})
