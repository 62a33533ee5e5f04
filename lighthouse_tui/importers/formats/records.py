"""The records in JSON, in JSON with a document to a line, and in YAML, as lists and dictionaries.

`read_records(Files(path, RECORDS))` gives those of a file or a folder, whatever they describe.
"""

import io
import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import PurePosixPath
from typing import Any, TypeVar

import msgspec

from lighthouse_tui.errors import Refusal
from lighthouse_tui.importers.formats.files import JSON, YAML, Files, is_json
from lighthouse_tui.importers.grid import Grid, tidy
from lighthouse_tui.importers.progress import STRIDE, pulse, staged

T = TypeVar("T")
RECORDS = JSON | YAML
Document = dict[str, Any]
Holders = tuple[str, str]  # the nearest name around a document, and the next
_SPACE = re.compile(r"\s*")


def read_records(files: Files) -> dict[str, list[object]]:
    """The top-level values of each JSON or YAML file, whose text is taken out of `files`."""
    texts = {
        name: text
        for name, text in files.texts.items()
        if PurePosixPath(name).suffix.lower() in YAML or is_json(name, text)
    }
    records = {}
    share = sum(map(len, texts.values())) / (2 * sum(map(len, files.texts.values())) or 1)
    for name, text in staged(texts.items(), lambda pair: len(pair[1]), share):
        del files.texts[name]
        with files.reading(name):
            is_yaml = not is_json(name, text)
            records[name] = _read_yaml(text, name) if is_yaml else _latest(_read_json(text, name))
    return records


def _read_json(text: str, file: str) -> list[object]:
    """Every value in the file. A Foundry .db has many, one after another."""
    seen = count()

    def counted(document: Document) -> Document:
        # A call into Python also lets other threads run during a long parse.
        if next(seen) % STRIDE == 0:
            pulse()
        return document

    decoder, values, place = json.JSONDecoder(object_hook=counted, strict=False), [], 0
    try:
        while (space := _SPACE.match(text, place)) and space.end() < len(text):
            value, place = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"{file} is not valid JSON at {where}: {error.msg}.") from error
    except (RecursionError, ValueError) as error:
        raise Refusal(f"{file} nests too deeply, or has too long a number.") from error
    return values


def _latest(values: list[object]) -> list[object]:
    """The values that still stand. In a .db, a later line replaces or deletes one with its id."""
    latest = {text_at(value, "_id") or at: value for at, value in enumerate(values)}
    return [value for value in latest.values() if not text_at(value, "$$deleted")]


def _read_yaml(text: str, file: str) -> list[object]:
    import yaml

    try:
        return list(yaml.load_all(_Stream(text), _loader()))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        problem = tidy(getattr(error, "problem", None) or str(error).partition("\n")[0])
        raise Refusal(f"{file} is not valid YAML{where}: {problem}.") from error
    except RecursionError as error:
        raise Refusal(f"{file} nests too deeply.") from error
    except (ValueError, KeyError, AttributeError) as error:
        raise Refusal(f"{file} has a value that does not suit its YAML tag.") from error


def documents_within(values: list[object], file: str) -> Iterator[tuple[Document, Holders]]:
    """Every dictionary in order, with the names of those around it."""
    waiting = [(value, (file, "")) for value in reversed(values)]
    seen: set[int] = set()  # in YAML a value can be used many times, or hold itself
    while waiting:
        value, holders = waiting.pop()
        if not isinstance(value, list | dict) or id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, dict):
            yield value, holders
            if name := text_at(value, "name"):
                holders = name, holders[0]
            value = [inner for key, inner in value.items() if not _is_rows(key, inner)]
        waiting += [(inner, holders) for inner in reversed(value) if isinstance(inner, list | dict)]


def _is_rows(key: str, value: object) -> bool:
    """Whether this is a table's rows, which hold no tables and are most of a big file."""
    return key in ("rows", "results") and isinstance(value, list)


def text_at(document: object, *keys: str) -> str:
    """The text or number under those keys, or else blank. An oracle may be keyed "name"."""
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return tidy(str(document)) if isinstance(document, str | int | float) else ""


def read_row(grid: Grid, number: int, written: object, shape: type[T]) -> T | None:
    """A record in that shape, or else a doubt that names it."""
    try:
        return msgspec.convert(written, shape, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        grid.doubt(number, f"{{}} was skipped: it is malformed ({error}).")
        return None


class _Stream(io.StringIO):
    """Text that pulses as the YAML parser takes it."""

    def read(self, size: int | None = -1, /) -> str:
        pulse()
        return super().read(size)


@cache
def _loader() -> Any:
    from yaml import SafeLoader

    class TextLoader(SafeLoader):
        """Leaves No, 1:30 and 007 as they were typed. The C loader crashes on deep nesting."""

    TextLoader.yaml_implicit_resolvers = {
        start: [(tag, form) for tag, form in resolvers if tag.endswith((":null", ":merge"))]
        for start, resolvers in SafeLoader.yaml_implicit_resolvers.items()
    }
    return TextLoader
