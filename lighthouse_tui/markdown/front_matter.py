"""The YAML at the top of a note."""

import re
from typing import Any

from lighthouse_tui.words import inert

_MOST_CHARACTERS = 50_000
_MOST_FOR_C = 500  # characters, which cannot nest deeply enough to crash the loader in C
_KEY = r"[^\s:#>|*-][^\n:]*:(?!\S)"
_OPENING = re.compile(rf"---[ \t]*(?=\n)|\s*---[ \t]*(?=\n{_KEY})")
_CLOSING = re.compile(r"\n(?:---+|\.\.\.)[ \t]*(?:\n|\Z)")
_UNCLOSED = re.compile(rf"\n{_KEY}.*(?:\n.+)*\n?")


def split_front_matter(text: str) -> tuple[str, int]:
    """The front matter, and where the rest of the note starts."""
    if not (opening := _OPENING.match(text)):
        return "", 0
    if closing := _CLOSING.search(text, opening.end()):
        return text[opening.end() + 1 : closing.start()], closing.end()
    # Properties that were never closed are still not for the players.
    unclosed = _UNCLOSED.match(text, opening.end())
    return (unclosed[0].strip("\n"), unclosed.end()) if unclosed else ("", 0)


def read_properties(front_matter: str) -> dict[str, Any]:
    """Every value is text, a list or a mapping. A property that does not parse is left out."""
    if len(front_matter) > _MOST_CHARACTERS:
        return {}
    if whole := _mapping(front_matter):
        return whole
    entries = re.split(r"\n(?=\w)", front_matter.replace("\t", "  "))
    return {key: value for entry in entries for key, value in _mapping(entry).items()}


def read_aliases(front_matter: str) -> tuple[str, ...]:
    """A note's aliases, from a list or one value with commas. YAML is slow, so no more is read."""
    entries = re.findall(r"""(?im)^["']?alias(?:es)?["']? *:.*(?:\n(?![\w"']).*)*""", front_matter)
    if not entries:
        return ()
    found: list[object] = []
    for value in read_properties("\n".join(entries)).values():
        found += value.split(",") if isinstance(value, str) else value
    texts = (inert(one).strip() for one in found if isinstance(one, str))
    return tuple(dict.fromkeys(text for text in texts if text not in ("", "null", "~")))


def _mapping(text: str) -> dict[str, Any]:
    import yaml

    try:
        # This loader builds no objects, and leaves an alias such as "No" or "007" as it is typed.
        # Its twin in C is ten times as quick.
        is_quick = len(text) < _MOST_FOR_C and yaml.__with_libyaml__
        read = yaml.load(text, yaml.CBaseLoader if is_quick else yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError):
        return {}
    return read if isinstance(read, dict) else {}
