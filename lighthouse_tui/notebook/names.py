"""What notes are called, and which of them a link means."""

import posixpath
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.markdown.links import without_suffix
from lighthouse_tui.words import cited, fold, inert, unaccented

# Windows forbids most of these in a file's name, and a link cannot hold the rest.
_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"\\|?*#^\[\]]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)
_NAME_BYTES = 200


def shown_path(path: str) -> str:
    return inert(unicodedata.normalize("NFC", without_suffix(path)))


def name_of(path: str) -> str:
    return shown_path(path.rpartition("/")[2])


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """The form in which names are compared."""
    return unaccented(inert(name).replace("_", " "))


def name_key(path: str) -> str:
    return key_of(without_suffix(path.rpartition("/")[2].strip()))


def meant(written: str, origin: str | None, paths: Sequence[str]) -> list[str]:
    """The notes that best fit a link, among those with the name that it ends in.

    `origin` is the path of the note that holds the link. What a person types has none.
    """
    if len(paths) < 2 and "/" not in written:
        return list(paths)
    written = without_suffix(written.strip())
    wanted = key_of(posixpath.normpath(written.lstrip("/")))
    beside = key_of(posixpath.normpath(posixpath.join(posixpath.dirname(origin or ""), written)))
    keys = {path: key_of(without_suffix(path)) for path in paths}
    is_placed = origin is not None or "/" in written
    found = [path for path in paths if is_placed and keys[path] == beside]
    found = found or [path for path in paths if is_placed and keys[path] == wanted]
    found = found or [path for path in paths if f"/{keys[path]}".endswith(f"/{wanted}")]
    name = written.rpartition("/")[2]
    found = [path for path in found if fold(name_of(path)) == fold(name)] or found
    found = [path for path in found if name_of(path) == name] or found
    return sorted(found, key=lambda path: (path.count("/"), path))


def new_path(typed: str) -> str:
    """A path that is safe on every system, for a note of this name."""
    parts = [_safe(part) for part in shown_path(typed.strip()).split("/")]
    if not parts[-1]:
        raise Refusal(f"{cited(inert(typed))} cannot be a note's name. Give it a letter or two.")
    for part in parts:
        limits.check(len(part), limits.NAME, "characters in a name")
        limits.check(len(part.encode()), _NAME_BYTES, "bytes in a file's name")
    return "/".join(filter(None, parts)) + ".md"


def _safe(part: str) -> str:
    name = " ".join(_UNSAFE.sub(" ", part).split()).strip(". ")
    device = _DEVICE.match(name)
    return f"{device[0]}_{name[device.end() :]}" if device else name
