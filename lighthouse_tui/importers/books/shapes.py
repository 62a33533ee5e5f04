"""How a source's records become playbooks, foes, things and moves. The shapes are in rules/books.

A shape's `record` is written out as it should be read, with a `{path|filter}` for each value that
comes from the source. Whatever has no value there is left out.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

from lighthouse_tui.game.state.value import Value
from lighthouse_tui.game.tables.row_secrets import DrawnWords, with_marks_read
from lighthouse_tui.importers.formats.markup import from_html, from_markdown
from lighthouse_tui.importers.formats.records import Document
from lighthouse_tui.storage import files, toml
from lighthouse_tui.words import capital, fold, on_one_line

_PLACE = re.compile(r"\{([^{}]+)\}")
_BREAK = re.compile(r"(?i)</(?:p|h[1-6]|[uo]l|div)>|<br\b[^<>]*>|(?=<li\b)")
_ITEM = re.compile(r"(?is)<li\b[^<>]*>(.*?)(?=</?li\b|</[uo]l|\Z)")
_LINE = "\ue010"  # keeps the lines apart while their tags are taken out


class Shape(Value, frozen=True):
    makes: Literal["playbooks", "foes", "things", "moves"]
    record: dict[str, Any]
    when: dict[str, str] = {}  # by path, a pattern that its whole value matches
    expects: dict[str, str] = {}  # by a field's name, a path whose lack the GM is told of
    each: str = ""  # the path of the records inside, which have the outer one as `parent`


class _Source(Value, frozen=True):
    shapes: tuple[Shape, ...]


@cache
def all_shapes() -> tuple[Shape, ...]:
    paths = sorted((files.shipped("rules") / "books").glob("*.toml"))
    return tuple(one for path in paths for one in toml.read_typed(path, _Source).shapes)


def values_at(value: object, path: str) -> list[Any]:
    """The values at a dotted path, in which `*` is every member. A list is its members."""
    found = [value]
    for key in filter(None, path.split(".")):
        members = (one for outer in found for one in _members(outer))
        holders = [one for one in members if isinstance(one, dict)]
        if key == "*":
            found = [inner for one in holders for inner in one.values()]
        else:
            found = [one.get(key) for one in holders]
    return [one for outer in found for one in _members(outer) if one not in (None, "")]


def _members(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _html(html: str) -> DrawnWords:
    """The paragraphs and list entries of some HTML, each on a line."""
    marked = _BREAK.sub(_LINE, re.sub(r"(?i)<li\b[^<>]*>", r"\g<0>- ", html))
    words = from_html(marked.replace("\n", " " if "<" in html else _LINE))
    return with_marks_read(DrawnWords.open(re.sub(r"\[\[(.*?)\]\]", r"\1", words)))


def _lines(text: str) -> str:
    return "\n".join(filter(None, map(str.strip, text.split(_LINE))))


# Each takes one value as text and what follows the filter's colon, and gives any number of values.
FILTERS: dict[str, Callable[[str, str], list[str]]] = {
    "html": lambda text, _: [_lines(_html(text).shown)],
    "gm-html": lambda text, _: [_lines(_html(text).whole)],
    "entries": lambda text, _: [_lines(_html(one).shown) for one in _ITEM.findall(text)],
    "markdown": lambda text, _: ["\n".join(filter(None, map(from_markdown, text.split("\n"))))],
    "find": lambda text, pattern: re.findall(pattern, text),
    "without": lambda text, pattern: [re.sub(pattern, "", text)],
    "line": lambda text, _: [on_one_line(text)],
    "lower": lambda text, _: [fold(text)],
    "capital": lambda text, _: [capital(text)],
}


class Filling(NamedTuple):
    """One record of the source, to be read by shapes."""

    document: Document
    names: Mapping[str, str]  # of all the source's records by their ids, for the filter `named`

    def fits(self, when: Mapping[str, str]) -> bool:
        """Whether each path's value matches its pattern. Of paths joined by " or ", any will do."""
        return all(
            any(re.fullmatch(pattern, self._text(one), re.DOTALL) for one in paths.split(" or "))
            for paths, pattern in when.items()
        )

    def inner(self, path: str) -> Iterator["Filling"]:
        for one in values_at(self.document, path):
            if isinstance(one, dict):
                yield Filling({**one, "parent": self.document}, self.names) if path else self

    def filled(self, form: Any) -> Any:
        if isinstance(form, str):
            return self._sentence(form)
        if isinstance(form, list):
            return [one for member in form for one in self._several(member) if _is_there(one)]
        if not isinstance(form, dict):
            return form
        if "lines" in form:
            return "\n".join(self.filled(form["lines"]))
        if "first" in form:
            return next(iter(self.filled(form["first"])), None)
        table: Document = {}
        for key, member in form.items():
            if key == "*":
                table |= self._spread(member)
            else:
                table[self._sentence(key)] = self.filled(member)
        return {key: one for key, one in table.items() if key and _is_there(one)}

    def _spread(self, form: Any) -> Document:
        """The source's own table at a path, or the tables that a form makes, as one."""
        if not isinstance(form, str):
            return {key: one for table in self._several(form) for key, one in table.items()}
        tables = [one for one in values_at(self.document, form) if isinstance(one, dict)]
        texts = {str(key): _texts(_members(one)) for table in tables for key, one in table.items()}
        return {key: one[0] if len(one) == 1 else one for key, one in texts.items()}

    def _several(self, form: Any) -> list[Any]:
        """The members that one form gives a list."""
        if isinstance(form, str) and (alone := _PLACE.fullmatch(form)):
            return self._values(alone[1])
        if isinstance(form, dict):
            rest = {key: one for key, one in form.items() if key not in ("each", "when")}
            records = self.inner(form.get("each", ""))
            made = [one.filled(rest) for one in records if one.fits(form.get("when", {}))]
            if "all" in rest:
                return [one for table in made for one in table.get("all", ())]
            return made
        return [self.filled(form)]

    def _sentence(self, form: str) -> str:
        """The form with each `{path}` filled in, or blank if any of them has no value."""
        texts = {place: self._text(place) for place in _PLACE.findall(form)}
        return _PLACE.sub(lambda found: texts[found[1]], form) if all(texts.values()) else ""

    def _text(self, place: str) -> str:
        return ", ".join(self._values(place))

    def _values(self, place: str) -> list[str]:
        path, *steps = re.split(rf"\|(?=(?:named|{'|'.join(FILTERS)})\b)", place)
        texts = _texts(values_at(self.document, path))
        for step in steps:
            name, _, argument = step.partition(":")
            if name == "named":
                texts = [self.names.get(one, "") for one in texts]
            else:
                texts = [result for one in texts for result in FILTERS[name](one, argument)]
        return [one.strip() for one in texts if one.strip()]


def _texts(values: list[Any]) -> list[str]:
    """The plain values as text, with True as "true" and 9.0 as "9"."""
    scalars = [one for one in values if isinstance(one, str | int | float) and one != ""]
    return [one if isinstance(one, str) else str(one).lower().removesuffix(".0") for one in scalars]


def _is_there(value: object) -> bool:
    return value not in (None, "", [], {})
