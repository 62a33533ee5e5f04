"""Standard input and output, in any locale, with nothing in them that a terminal would act on."""

import io
import sys
from collections.abc import Iterator
from typing import TextIO

from lighthouse_tui import limits
from lighthouse_tui.words import inert


def prepare() -> None:
    """Set the output's encoding: a terminal's own, or UTF-8 for a file or a pipe."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def is_terminal(stream: TextIO | None) -> bool:
    return bool(stream and stream.isatty())


def say(text: str) -> None:
    print(*map(inert, text.split("\n")), sep="\n", flush=True)


def say_json(value: object) -> None:
    import json

    print(json.dumps(value), flush=True)  # all in ASCII, with control codes escaped


def warn(sentence: str) -> None:
    print(inert(sentence), file=sys.stderr, flush=True)


def as_typed(argument: str) -> str:
    """The argument, with any bytes that the locale could not decode read as UTF-8."""
    return argument.encode(errors="surrogateescape").decode(errors="surrogateescape")


def read_commands() -> Iterator[str]:
    """The lines of standard input as they arrive, without blank ones and comments."""
    source = sys.stdin
    if isinstance(source, io.TextIOWrapper):
        encoding = None if source.isatty() else "utf-8-sig"
        source.reconfigure(encoding=encoding, errors="surrogateescape", newline=None)
    # An endless line is refused without being read to its end.
    while source and (line := source.readline(limits.COMMAND + 2)):
        limits.check(len(line.rstrip("\n")), limits.COMMAND, "characters in a command")
        if (command := line.strip()) and not command.startswith("#"):
            yield command
