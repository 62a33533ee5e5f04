"""The arithmetic that a ruleset may write: whole numbers, comparisons, and names for values.

It is read by Python's parser and never run by it: only the forms in `build` have a meaning.
"""

import ast
import operator
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from threading import Lock
from typing import Any

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.words import cited, fold, hint

Formula = str | int
Evaluate = Callable[[Mapping[str, Any]], Any]
Special = Callable[[ast.expr], Evaluate | None]

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.USub: operator.neg, ast.UAdd: operator.pos,
    ast.Mult: lambda a, b: max(-limits.NUMBER, min(limits.NUMBER, a * b)),
    ast.Div: lambda a, b: a // b if b else 0, ast.Not: operator.not_,
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.In: lambda one, some: one in some, ast.NotIn: lambda one, some: one not in some,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[[list[int]], int]] = {"min": min, "max": max}
_PARSING = Lock()  # Python 3.11's parser can fail if two threads are in it
_FORMS = (
    "A formula has whole numbers, names, + - * /, == != < <= > >=, in (1, 6), and, or, not, "
    "A if TEST else B, min(), max() and count(DICE >= N)."
)


@lru_cache(maxsize=1024)
def tree(formula: Formula) -> ast.expr:
    text = fold(str(formula))
    limits.check(len(text), limits.FORMULA, "characters in a formula")
    try:
        with _PARSING:
            return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise Refusal(f"{cited(text)} cannot be read. {_FORMS}") from error


def name_of(node: ast.expr) -> str:
    """The name that a node is, if any. A quoted name keeps one quote, to mark it as the sheet's."""
    match node:
        case ast.Name(name):
            return name
        case ast.Constant(str(name)):
            return f"'{name}"
        case ast.Attribute(owner, part) if name_of(owner):
            return f"{name_of(owner)}.{part}"
    return ""


def counted_dice(node: ast.expr) -> tuple[str, Callable[[int, Any], bool], ast.expr] | None:
    """The parts of `count(pool >= 8)`: the dice, the test, and what faces are compared with."""
    match node:
        case ast.Call(ast.Name("count"), [ast.Compare(ast.Name(dice), [test], [other])], []):
            return (dice, _OPERATORS[type(test)], other) if _compares(test, other) else None
    return None


def _compares(test: ast.cmpop, other: ast.expr) -> bool:
    is_list = isinstance(other, ast.Tuple | ast.List)
    return type(test) in _OPERATORS and is_list == isinstance(test, ast.In | ast.NotIn)


def names_in(node: ast.expr) -> set[str]:
    if name := name_of(node):
        return {name}
    parts = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
    return {name for part in parts if isinstance(part, ast.expr) for name in names_in(part)}


def build(node: ast.expr, special: Special = lambda node: None) -> Evaluate:
    """Compile a formula. `special` may give a meaning of its own to any part."""
    if found := special(node):
        return found
    if name := name_of(node):
        return operator.itemgetter(name)
    if counted := counted_dice(node):
        key, test, other = f"{counted[0]}.throws", counted[1], compared(counted[2], special)
        return lambda values: sum(test(face, other(values)) for face in values[key])
    match node:
        case ast.Constant(int(number)) if abs(number) <= limits.NUMBER:
            return lambda values: number
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            apply, one = _OPERATORS[type(sign)], build(operand, special)
            return lambda values: apply(one(values))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            apply, one, other = _OPERATORS[type(sign)], build(left, special), build(right, special)
            return lambda values: apply(one(values), other(values))
        case ast.Compare(left, tests, others) if all(map(_compares, tests, others)):
            sides = pairwise([build(left, special), *(compared(one, special) for one in others)])
            links = [(_OPERATORS[type(one)], *pair) for one, pair in zip(tests, sides, strict=True)]
            return lambda values: all(test(a(values), b(values)) for test, a, b in links)
        case ast.BoolOp(joiner, operands):
            joined = all if isinstance(joiner, ast.And) else any
            parts = [build(one, special) for one in operands]
            return lambda values: joined([part(values) for part in parts])
        case ast.IfExp(condition, body, otherwise):
            holds, one, other = (build(part, special) for part in (condition, body, otherwise))
            return lambda values: one(values) if holds(values) else other(values)
        case ast.Call(ast.Name(name), operands, []) if name in _FUNCTIONS and operands:
            pick, parts = _FUNCTIONS[name], [build(one, special) for one in operands]
            return lambda values: pick([part(values) for part in parts])
    raise Refusal(f"{cited(ast.unparse(node))} has no meaning here. {_FORMS}")


def compared(node: ast.expr, special: Special = lambda node: None) -> Evaluate:
    """Compile the right side of a comparison, which alone may be a list."""
    if not isinstance(node, ast.Tuple | ast.List):
        return build(node, special)
    members = [build(one, special) for one in node.elts]
    return lambda values: [member(values) for member in members]


@lru_cache(maxsize=1024)
def _built(formula: Formula) -> Evaluate:
    return build(tree(formula))


def worked_out(formula: Formula, values: Mapping[str, Any]) -> int:
    return int(formula if isinstance(formula, int) else _built(formula)(values))


def check_formula(formula: Formula, known: Iterable[str]) -> None:
    _built(formula)
    names = {*known}
    for node in ast.walk(tree(formula)):
        if (counted := isinstance(node, ast.expr) and counted_dice(node)) and (
            f"{counted[0]}.highest" not in names
        ):
            raise Refusal(f"count() needs the name of some dice, and {counted[0]} is not one.")
    for name in sorted(names_in(tree(formula)) - names):
        usual = sorted(one for one in names if not one.startswith("'"))
        raise Refusal(f"{cited(name.lstrip(chr(39)))} has no value here.{hint(name, usual)}")
