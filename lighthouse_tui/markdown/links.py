"""Links and embeds as they are written."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from msgspec import Struct

_IN_BRACKETS = re.compile(r"\[\[((?:[^\[\]\n]{1,1000}+|\[[^\[\]\n]*\]){1,9}+)\]\]")
WIKI_LINK = re.compile(f"!?{_IN_BRACKETS.pattern}")
# Markdown allows no space in an address, but people type them.
LOOSE_LINK = re.compile(r"!?\[([^\[\]\n]{0,1000}+)\]\(((?:[^()\n]|\([^()\n]*\)){1,1000}+)\)")
PICTURE = re.compile(r"\.(?:png|jpe?g|jfif|gif|bmp|svg|webp|avif|heic|tiff?)$", re.IGNORECASE)

_ATTACHMENT = re.compile(
    r"\.(?:pdf|canvas|base|excalidraw|mp[34]|m4a|wav|og[gv]|flac|webm|mov|mkv|3gp)$", re.IGNORECASE
)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?! )|//", re.IGNORECASE)
_CODE = re.compile(r"(`+)(?!`|dice)[^\n]{1,2000}?\1|(?P<dice>`dice[^`\n]*`)")
_TITLE = re.compile(r"""\s+(?:"[^"]*"|'[^']*')$""")


class NoteLink(Struct, frozen=True):
    note: str  # as written; blank for the note that it is in
    place: str = ""  # a heading, or a block's id with its "^"
    origin: str = ""  # the path of the note that it is in
    words: str = ""  # its own, which may be all that the players know the note as

    @property
    def label(self) -> str:
        name = without_suffix(self.note.rpartition("/")[2])
        headings = [] if self.place.startswith("^") and name else self.place.split("#")
        return " › ".join(filter(None, [name, *headings]))


class OutsideLink(Struct, frozen=True):
    """A web address or a file that is no note. Nothing here opens it."""

    address: str

    @property
    def label(self) -> str:
        return self.address.rpartition("/")[2]


class FoundLink(NamedTuple):
    target: NoteLink | OutsideLink
    words: str  # its own, if it has any
    is_embed: bool


def without_suffix(path: str) -> str:
    return path[:-3] if path[-3:].lower() == ".md" else path


def wiki_link(inside: str, origin: str = "") -> tuple[NoteLink | OutsideLink, str]:
    """Where the text between the brackets leads, and the words after its bar."""
    written, _, words = inside.partition("|")
    return _link(written.removesuffix("\\"), origin), words.strip()


def markdown_link(address: str, origin: str = "") -> NoteLink | OutsideLink:
    address = _TITLE.sub("", address.strip()).removeprefix("<").removesuffix(">")
    return OutsideLink(address) if _SCHEME.match(address) else _link(unquote(address), origin)


def with_words_for_links(text: str) -> str:
    def words(found: re.Match[str]) -> str:
        target, own = wiki_link(found[1])
        return own or target.label

    return LOOSE_LINK.sub(lambda found: found[1], WIKI_LINK.sub(words, text))


def links_in(text: str) -> list[FoundLink]:
    """The links, embeds and pictures, in order. Code holds none, but a dice roller does."""
    if "`" in text:
        text = _CODE.sub(lambda code: code["dice"] or "", text)
    found = {
        one.start(): FoundLink(*wiki_link(one[1]), text[one.start() - 1 : one.start()] == "!")
        for one in _IN_BRACKETS.finditer(text)
    }
    for one in LOOSE_LINK.finditer(text) if "](" in text else ():
        found[one.start()] = FoundLink(markdown_link(one[2]), one[1], one[0][0] == "!")
    return [found[start] for start in sorted(found)]


def _link(written: str, origin: str) -> NoteLink | OutsideLink:
    note, _, place = written.partition("#")
    if not place and "^" in note:
        note, _, block = note.partition("^")
        place = f"^{block}"
    note = note.strip()
    if "." in note and (PICTURE.search(note) or _ATTACHMENT.search(note)):
        return OutsideLink(note)
    return NoteLink(note, place.strip(), origin)
