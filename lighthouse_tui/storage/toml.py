"""TOML files as typed values. A mistake is named by its file, and its line or key."""

import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomli
import tomli_w

from lighthouse_tui.errors import Refusal, blaming
from lighthouse_tui.storage import files
from lighthouse_tui.words import cited

T = TypeVar("T")
Hook = Callable[[Any], Any] | None  # for a value that TOML has no type for

# What word processors and web pages put in a line, and its author cannot easily see.
_SLIPS = {
    "[“”‘’]": 'Text goes in straight quotes: "like this".',
    r"[^\S \t]": "It has a no-break space; type a plain one.",
    "^```": "Remove the ``` lines that came with the pasted text.",
}


class Unfinished(Refusal):
    """The text stops in the middle of something."""


def read_typed(path: Path, kind: type[T]) -> T:
    from lighthouse_tui.storage.spelling import convert_typed  # only people's files need it

    data = files.read_bytes(path)
    with blaming(path.name):
        return convert_typed(parse(data), kind)


def parse(data: bytes) -> dict[str, Any]:
    try:
        text = io.StringIO(data.decode("utf-8-sig"), newline=None).read()
        return tomli.loads(text)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        kind = Unfinished if error.end == len(error.object) else Refusal
        raise kind(f"line {line} is not UTF-8 text. Save the file as UTF-8.") from error
    except tomli.TOMLDecodeError as error:
        raise _syntax_error(str(error), text) from error
    except (RecursionError, ValueError) as error:
        raise Refusal("it nests too deeply, or has too long a number.") from error


def _syntax_error(message: str, text: str) -> Refusal:
    problem, _, place = message.removesuffix(")").rpartition(" (at ")
    problem = problem[:1].lower() + problem[1:]
    lines = text.split("\n")
    found = re.match(r"line (\d+)", place)
    if not found:
        return Unfinished(f"line {len(lines)}, the last: {problem}.")
    line = lines[int(found[1]) - 1]
    advice = next((f" {text}" for slip, text in _SLIPS.items() if re.search(slip, line)), "")
    return Refusal(f"{place}: {problem} in {cited(line.strip())}.{advice}")


def dumps(value: object, hook: Hook = None) -> bytes:
    return tomli_w.dumps(msgspec.to_builtins(value, enc_hook=hook)).encode()


def dumps_member(name: str, value: msgspec.Struct, hook: Hook = None) -> bytes:
    """One `[[name]]` table. tomli-w would put a short one inline, where none can be appended."""
    nested: object = value
    for key in reversed(name.split(".")):
        nested = {key: nested}
    return f"[[{name}]]\n".encode() + dumps(nested, hook).partition(b"\n")[2]
