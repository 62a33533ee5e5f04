"""The parts of a table's row that are the GM's alone, even when the draw is in the open."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lighthouse_tui.words import fold

# An importer puts these around what its format marks as secret. A GM may type them too.
SECRET_OPENS, SECRET_CLOSES = "[!secret]", "[/secret]"

_SECRET = re.compile(
    r"\[!(?:secret|[gd]m|spoiler)[^\[\]]*\][-+]?(.*?)(?:\[/secret\]|$)"
    r"|%%(.*?)(?:%%|$)|<!--(.*?)(?:-->|$)"
    r"|\([gd]m(?: only| notes?)?:((?:[^()]|\([^()]*\))*+.*?)(?:\)|$)",
    re.IGNORECASE | re.DOTALL,
)
_SECRET_HEADING = re.compile(
    r".*\b[gd]m\b.*|(?:\w+ )?(?:secrets?|spoilers?|truth|comments?)|(?:secret|hidden)(?: notes?)?"
    r"|in (?:fact|reality)|reality|veracity|true|true (?:or )?false|t f"
)


class DrawnWords(NamedTuple):
    """A draw's result, or a part of it."""

    whole: str  # for the GM, with each secret part labelled
    shown: str  # what may be shown to the players

    @classmethod
    def open(cls, text: str) -> "DrawnWords":
        return cls(text, text)

    def hidden(self) -> "DrawnWords":
        return DrawnWords(_labelled(self.whole), "") if self.shown else self

    def under(self, heading: str) -> "DrawnWords":
        return DrawnWords(*(f"{heading}: {text}" if heading and text else text for text in self))


def joined(separator: str, parts: Iterable[DrawnWords]) -> DrawnWords:
    """The parts as one. A part that is wholly secret leaves the players no separator."""
    kept = list(parts)
    return DrawnWords(
        separator.join(part.whole for part in kept if part.whole),
        separator.join(part.shown for part in kept if part.shown),
    )


def with_marks_read(marked: DrawnWords) -> DrawnWords:
    """The words of one cell, whose marks say which parts are secret."""
    if marked.whole == marked.shown and not _SECRET.search(marked.whole):
        return marked
    whole = _SECRET.sub(lambda found: f" {_labelled(found[found.lastindex or 0])} ", marked.whole)
    return DrawnWords(_closed_up(whole), _closed_up(_SECRET.sub(" ", marked.shown)).strip(" :;,"))


def without_labelled_secrets(whole: str) -> str:
    """The text less all from its first secret to its last, as brackets may nest."""
    return re.sub(r"\[GM only: .*\]", " ", whole, flags=re.DOTALL)


def ends_in_a_secret(text: str) -> bool:
    """Whether words that came next would be secret."""
    return not _SECRET.sub("", f"{text}\0").endswith("\0")


def is_secret_heading(heading: str) -> bool:
    words = " ".join(re.findall(r"\w+", fold(heading)))
    return bool(_SECRET_HEADING.fullmatch(words) or _SECRET.search(heading))


def _labelled(secret: str) -> str:
    return f"[GM only: {secret.strip()}]" if secret.strip() else ""


def _closed_up(text: str) -> str:
    return re.sub(r" (?=[.,;:!?](?: |$))", "", " ".join(text.split()))
