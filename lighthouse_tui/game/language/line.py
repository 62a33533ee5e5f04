"""Splitting a command line into words, and quoting text so that it comes back the same."""

import re
from collections.abc import Sequence

import msgspec

from lighthouse_tui.errors import Refusal

_OPENERS = '"“”„'
# A quote closes with its own kind if it can, so that the other kind can stand inside it.
_QUOTED = re.compile(r'"((?:\\"|[^"])*+)"|[“”„]((?:\\"|[^“”])*+)[“”]|["“”„]((?:\\"|[^"“”])*+)["“”]')
_BARE = re.compile(f"[^\\s{_OPENERS}]+")


class Word(msgspec.Struct, frozen=True):
    """A run of pieces with no space between them. Each piece says whether it was in quotes."""

    pieces: tuple[tuple[str, bool], ...]
    start: int = 0

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.pieces)

    @property
    def is_bare(self) -> bool:
        return not any(quoted for _, quoted in self.pieces)

    def opens_with(self, marks: str) -> bool:
        text, quoted = self.pieces[0]
        return text.startswith(tuple(marks)) and not quoted

    def split(self, mark: str, once: bool = False) -> list["Word"]:
        """Cut at a mark where it stands outside quotes."""
        parts: list[list[tuple[str, bool]]] = [[]]
        for text, quoted in self.pieces:
            is_whole = quoted or (once and len(parts) > 1)
            first, *rest = [text] if is_whole else text.split(mark, 1 if once else -1)
            parts[-1].append((first, quoted))
            parts += [[(piece, False)] for piece in rest]
        return [Word(tuple(part)) for part in parts]

    @property
    def ends_in_comma(self) -> bool:
        text, quoted = self.pieces[-1]
        return text.endswith(",") and not quoted


def joined(words: Sequence[Word], gap: str = "") -> Word:
    pieces = [piece for word in words for piece in ((gap, False), *word.pieces)]
    return Word(tuple(pieces[1:]), words[0].start)


def split_line(line: str) -> list[Word]:
    words: list[Word] = []
    at = 0
    while at < len(line):
        start, pieces = at, []
        while at < len(line) and not line[at].isspace():
            if found := _BARE.match(line, at):
                pieces.append((found[0], False))
            elif found := _QUOTED.match(line, at):
                pieces.append((found[found.lastindex or 0].replace('\\"', '"'), True))
            else:
                raise Refusal(f"The quote at character {at + 1} is never closed.")
            at = found.end()
        if pieces:
            words.append(Word(tuple(pieces), start))
        at += 1
    return words


def quote(text: str) -> str:
    # A backslash before the closing quote would escape it, so a last one goes outside.
    body = text.rstrip("\\")
    return '"' + body.replace('"', '\\"') + '"' + text[len(body) :]


def quote_if_needed(text: str) -> str:
    return text if re.fullmatch(r"\w[\w.'-]*", text) else quote(text)
