"""Matching, listing and showing the words that people type."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal

# Control codes, line separators, text-direction overrides and halves of surrogate pairs.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode does not take apart.
_UNACCENTED = str.maketrans(
    {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe"}
)
_LISTED = 8
_YES, _NO = ("yes", "true", "on", "y", "x", "1"), ("no", "false", "off", "n", "0")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def unaccented(text: str) -> str:
    """The form in which a name is found by someone who types no accents."""
    if text.isascii():
        return " ".join(text.lower().split())
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", fold.__wrapped__(text)))
    return unicodedata.normalize("NFC", bare).translate(_UNACCENTED)


def inert(text: str) -> str:
    """One line of text that a terminal shows and cannot act on, of the same length."""
    return text if text.isprintable() else _ACTIVE.sub(_visible, text)


def _visible(found: re.Match[str]) -> str:
    code = ord(found[0])
    if found[0] in "\t\n\r":
        return " "
    return chr(0x2400 + code) if code < 0x20 else "\ufffd"


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def on_one_line(text: str) -> str:
    return re.sub(r"\s*[\r\n]\s*", " ", text) if "\n" in text else text


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], joiner: str = "or") -> str:
    items = list(words)
    if len(items) > _LISTED:
        items[_LISTED - 1 :] = [f"{len(items) - _LISTED + 1} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def unnumbered(name: str) -> str:
    """Ghoul, for Ghoul 2."""
    return re.sub(r" \d+$", "", name)


def named_together(names: Iterable[str]) -> str:
    """Such as "Mira, Ghoul 1, 2 and 3"."""
    parts = []
    for kind, alike in groupby(names, unnumbered):
        first, *others = alike
        parts += [first, *(one.removeprefix(f"{kind} ") for one in others)]
    return listed(parts, "and")


def mob_name(names: Sequence[str]) -> str:
    """Such as "Ghoul ×4". One alone keeps their own name."""
    return f"{unnumbered(names[0])} ×{len(names)}" if names[1:] else names[0]


def dotted(*parts: str | None) -> str:
    """The parts that are not empty, on one line."""
    return " · ".join(filter(None, parts))


def cited(text: str) -> str:
    """Typed text in quotes, short enough for a message."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def nearest(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches  # only a slip pays for this import

    wanted = fold(typed[: limits.NAME])
    by_fold = {fold(word[: limits.NAME]): word for word in known}
    close = get_close_matches(wanted, by_fold, n=1, cutoff=cutoff)
    close = close or [word for word in by_fold if wanted in word.split()]
    return by_fold[close[0]] if close else None


def hint(typed: str, known: Iterable[str]) -> str:
    """The end of a refusal: the nearest known word, or else all of them."""
    words = list(known)
    if close := nearest(typed, words):
        return f" Did you mean {close}?"
    return f" Try {listed(words)}." if words else ""


def match_word(typed: str, known: Iterable[str], what: str) -> str:
    """The known word that was typed, whole, in any letter case."""
    words = list(known)
    for form in (fold, unaccented):
        for word in words:
            if form(word) == form(typed):
                return word
    raise Refusal(f"{cited(typed)} is not {what}.{hint(typed, words)}")


def match_name(typed: str, known: Iterable[str], missing: str, also: Iterable[str] = ()) -> str:
    """The name that was typed, whole or as a unique prefix.

    `missing` opens the refusal, which may suggest a name or one of `also`.
    """
    names = list(dict.fromkeys(known))
    if typed in names:
        return typed
    found: list[str] = []
    for form in (fold, unaccented):
        wanted = form(typed)
        found = found or [name for name in names if form(name) == wanted]
        found = found or [name for name in names if wanted and form(name).startswith(wanted)]
    if len({*map(fold, found)}) > 1:
        raise Refusal(f"{cited(typed)} could be {listed(found)}.")
    if not found:
        raise Refusal(f"{missing} {cited(typed)}.{hint(typed, [*names, *also])}")
    return found[0]


def closeness(query: str, name: str, also: str = "", note: str = "") -> int | None:
    """How well a query finds something: 0 is best, and None is not at all."""
    wanted, text = unaccented(query), unaccented(name)
    words, letters = wanted.split(), iter(text)

    def begins_words_of(more: str) -> bool:
        return all(f" {word}" in f" {text} {unaccented(more)}" for word in words)

    tests = (
        text == wanted,
        text.startswith(wanted),
        all(word in text for word in words),
        begins_words_of(also),
        begins_words_of(f"{also} {note}"),
        all(letter in letters for letter in wanted.replace(" ", "")),
    )
    return tests.index(True) if any(tests) else None


def fuzzy(query: str, names: Iterable[str]) -> list[str]:
    """The names that hold the query's letters in order, best match first."""
    ranked = [(place, name) for name in names if (place := closeness(query, name)) is not None]
    return [name for _, name in sorted(ranked, key=lambda pair: pair[0])]


def whole_number(text: str, what: str, low: int = 0, high: int = limits.NUMBER) -> int:
    found = re.fullmatch(r"([+-]?)([0-9]+)", fold(text).replace("−", "-"))
    if not found:
        raise Refusal(f"{capital(what)} must be a whole number, not {cited(text)}.")
    size = int(found[2].lstrip("0")[:10] or "0")  # int() refuses thousands of digits
    limits.check(size, limits.NUMBER, "for a number")
    number = -size if found[1] == "-" else size
    if not low <= number <= high:
        span = f"at least {low:,}" if high == limits.NUMBER else f"from {low:,} to {high:,}"
        raise Refusal(f"{capital(what)} must be {span}, not {number:,}.")
    return number


def read_yes_or_no(text: str) -> bool:
    if fold(text) not in _YES + _NO:
        raise Refusal(f"{cited(text)} is neither yes nor no.")
    return fold(text) in _YES


def read_name(text: str) -> str:
    if not fold(text):
        raise Refusal("A name cannot be empty.")
    limits.check(len(text.strip()), limits.NAME, "characters in a name")
    return text.strip()


def storable(text: str) -> str:
    limits.check(len(text), limits.COMMAND, "characters in a command")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise Refusal("The command holds bytes that are not UTF-8 text.") from error
    return text


def split_list(text: str) -> tuple[str, ...]:
    """Split a list at its semicolons, if any, and else at its commas, never inside brackets."""
    mark = ";" if ";" in re.sub(r"\([^()]*\)", "", text) else ","
    parts = re.findall(rf"(?:\([^()]*\)|[^{mark}])+", text)
    return tuple(part.strip() for part in parts if part.strip())


def join_list(entries: Sequence[str]) -> str:
    """The reverse of `split_list`."""
    with_commas = ", ".join(entries)
    if split_list(with_commas) == tuple(entries):
        return with_commas
    return "; ".join(entries) + ("" if entries[1:] else ";")


def tag_of(text: str) -> str:
    """A tag in its one spelling, so that `#Sleight-of-hand` finds the skill "sleight of hand"."""
    return fold(text).lstrip("#").replace(" ", "-")


def tags_in_words(tags: Sequence[str]) -> str:
    """A consequence's tags for reading. `#all` is for typing, and tells a new GM nothing."""
    return "on all rolls" if "all" in tags else hashtags(tags)


def hashtags(tags: Iterable[str]) -> str:
    return " ".join(f"#{tag}" for tag in tags)
