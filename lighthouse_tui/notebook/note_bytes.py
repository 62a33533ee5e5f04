"""A note's bytes as text, and edited text as bytes in which only the edits differ."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from lighthouse_tui.errors import Refusal
from lighthouse_tui.words import with_line_feeds

# Python's stand-in for a byte that is not UTF-8. It is written back as that byte.
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_BYTES_TO_A_NUL = 40  # a file with more NULs than this allows is UTF-16, or is not text
_LINE_END = re.compile(r"\r\n|\r|\n")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Decoded(NamedTuple):
    written: str = ""  # with the file's own line ends
    encoding: str = "utf-8"
    has_mark: bool = False
    has_strays: bool = False

    @property
    def text(self) -> str:
        return with_line_feeds(self.written)

    @property
    def readable(self) -> str:
        """The text, without NULs, and with a replacement mark for each other stray byte."""
        if not self.has_strays:
            return self.text
        return _STRAY_BYTE.sub("\ufffd", self.text.replace("\0", ""))

    @property
    def caution(self) -> str:
        """What the GM is told of an encoding that no file states, and that was only assumed."""
        if self.encoding.startswith("utf-"):
            return ""
        return "Not UTF-8, so read as Windows-1252. If letters are wrong, save it as UTF-8."


def decode(data: bytes, name: str) -> Decoded:
    if (nuls := data.count(0)) * _BYTES_TO_A_NUL <= len(data):
        with suppress(UnicodeDecodeError):
            has_mark = data.startswith(codecs.BOM_UTF8)
            return Decoded(data.decode("utf-8-sig"), "utf-8", has_mark, bool(nuls))
    text, encoding = data.decode("utf-8-sig", "surrogateescape"), "utf-8"
    if b"\0" in data or not (data.startswith(codecs.BOM_UTF8) or _is_mostly_utf8(data, text)):
        from bs4 import UnicodeDammit

        read = UnicodeDammit(data, user_encodings=["windows-1252"])
        text, encoding = read.unicode_markup or "", read.original_encoding or ""
        # When that does not fit, the library guesses or puts in replacement marks.
        is_expected = encoding.startswith(("utf-16", "utf-32", "windows-1252"))
        if "\0" in text or read.contains_replacement_characters or not is_expected:
            raise Refusal(f"{name} is not readable text. Save it as UTF-8.")
    return Decoded(text, encoding, data.startswith(_MARKS), encoding == "utf-8")


def _is_mostly_utf8(data: bytes, text: str) -> bool:
    """Whether the letters beyond ASCII that are sound UTF-8 are as many as the stray bytes."""
    sound = data.decode(errors="ignore")
    return len(text) - len(sound) <= len(sound) - len(sound.encode("ascii", "ignore"))


def unstorable(text: str, like: Decoded) -> list[str]:
    """The characters that the file's encoding lacks."""
    if like.encoding.startswith("utf-"):
        return []
    return sorted(letter for letter in set(text) if not letter.encode(like.encoding, "ignore"))


def encode(text: str, like: Decoded) -> bytes:
    """The text with the line ends, encoding and byte-order mark of the file that it replaces.

    A character that the encoding lacks is written as Markdown's reference to it: `&#8594;`.
    """
    written = _with_line_ends(text, like)
    errors = "surrogateescape" if like.encoding == "utf-8" else "xmlcharrefreplace"
    return (f"\ufeff{written}" if like.has_mark else written).encode(like.encoding, errors)


def _with_line_ends(text: str, like: Decoded) -> str:
    if "\r" not in like.written:
        return text
    both = like.written.count("\r\n")
    counts = {"\r\n": both, **{end: like.written.count(end) - both for end in "\r\n"}}
    usual = max(counts, key=counts.__getitem__)
    if counts[usual] == sum(counts.values()):
        return text.replace("\n", usual)
    from difflib import SequenceMatcher

    old_ends = _LINE_END.findall(like.written)
    *lines, last = text.split("\n")
    ends = [usual] * len(lines)
    matcher = SequenceMatcher(None, like.text.split("\n")[:-1], lines)
    for _, old, old_stop, new, new_stop in matcher.get_opcodes():
        size = min(old_stop - old, new_stop - new)  # an edited line keeps its end too
        ends[new : new + size] = old_ends[old : old + size]
    return "".join(map(str.__add__, lines, ends)) + last
