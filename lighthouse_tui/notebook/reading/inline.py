"""The words of one block or cell, as styled runs."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile
from typing import Any
from urllib.parse import unquote

from markdown_it.token import Token
from msgspec.structs import replace

from lighthouse_tui.dice.notation import parse
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.handout_text import Style
from lighthouse_tui.markdown.blocks import BLOCK_ID
from lighthouse_tui.markdown.links import PICTURE, NoteLink, OutsideLink, markdown_link, wiki_link
from lighthouse_tui.markdown.parser import parser
from lighthouse_tui.markdown.source import COMMENT_MARK
from lighthouse_tui.notebook.reading.blocks import DiceRoll, NoteRun, TableDraw, Target
from lighthouse_tui.words import inert

_MARKDOWN = re.compile(r"[*_`\[<\\&\n]|~~|==")
_STYLES: dict[str, Style] = {
    "strong": "bold", "b": "bold", "em": "italic", "i": "italic", "u": "underline",
    "s": "strike", "del": "strike", "mark": "highlight", "code": "code", "kbd": "code",
}  # fmt: skip
_TAG = re.compile(r"<(/?)([\w-]*)")
_BREAKING_TAGS = re.compile(r"br|hr|/(?:p|div|li|tr|h[1-6]|summary|center)")
# Any other bare tag is a blank for the GM to fill, such as "<name>".
_SILENT_TAGS = re.compile(
    r"a|p|div|span|font|center|small|big|su[bp]|[uod]l|li|d[dt]|h[1-6]|t[dhr]|table|thead|tbody"
    r"|details|summary|blockquote|section|pre|iframe|audio|video"
)
# "D3" alone is more often a room on a map than a die.
_DIE = r"(?:\d{1,3}[dD]|d|D(?=(?:6|8|1[02]|20|66|100)\b))(?:\d{1,4}|%|F)(?:[kd][hl]\d{1,2})?"
_DICE = re.compile(
    rf"(?<![\w#])(?<!\w[./]){_DIE}(?:(?: ?\+ ?|[-−])(?:{_DIE}|\d{{1,4}})| ?[x×*] ?\d{{1,4}})*(?!\w)"
)
_ROLLER = re.compile(r"dice(?:[+-]|-mod)?: ?([^|]*).*")
_STAR_FOR_TIMES = re.compile(r"(?<=d\d)\*(?=\d)|(?<=d\d\d)\*(?=\d)")
_ONE_TRAILING_SPACE = re.compile(r"(?<! ) (?=\n)")
# A long line that stops in the middle of a sentence was wrapped by an editor, not broken by hand.
_WRAPPED = re.compile(r"\n(?<=[^\n]{60}\n)(?:(?<! \n)(?=[a-z])|(?<=[\w,]\n)(?=[^\W\d]|\[\[))")


class InlineReader:
    def __init__(self, origin: str, comments: Sequence[str], references: dict[str, Any]) -> None:
        self._origin, self._comments, self._references = origin, comments, references
        self._runs: list[NoteRun] = []
        self._styles: list[Style] = []
        self._link: Target | None = None

    def read(self, written: str) -> tuple[NoteRun, ...]:
        self._runs, self._styles, self._link = [], [], None
        text = (BLOCK_ID.sub("", written) if "^" in written else written).strip()
        if not _MARKDOWN.search(text):
            self._words(text)
            return tuple(self._runs)
        text = _STAR_FOR_TIMES.sub("×", _WRAPPED.sub(" ", _ONE_TRAILING_SPACE.sub("", text)))
        tokens = parser().inline.parse(text, parser(), {"references": self._references}, [])
        for at, token in enumerate(tokens):
            if token.type == "link_open":
                self._open_link(str(token.attrs["href"]), islice(tokens, at + 1, None))
            else:
                self._take(token)
        while self._runs and self._runs[-1].text == "\n":
            self._runs.pop()
        return tuple(self._runs)

    def code(self, text: str) -> tuple[NoteRun, ...]:
        self._runs, self._styles, self._link = [], [], None
        self._add(text.expandtabs(4), "code")
        return tuple(self._runs)

    def _open_link(self, address: str, rest: Iterable[Token]) -> None:
        link = markdown_link(address, self._origin)
        inside = takewhile(lambda token: token.type != "link_close", rest)
        words = "".join(token.content for token in inside if token.type == "text")
        self._link = replace(link, words=words) if isinstance(link, NoteLink) else link

    def _take(self, token: Token) -> None:
        match token.type:
            case "softbreak" | "hardbreak":
                self._break()
            case "code_inline":
                self._code_span(token.content)
            case "link_close":
                self._link = None
            case "wiki_link":
                self._linked(*wiki_link(token.content, self._origin), token.markup == "!")
            case "loose_link":
                link = markdown_link(token.info, self._origin)
                self._linked(link, token.content, token.markup == "!")
            case "image":
                link = markdown_link(str(token.attrs["src"]), self._origin)
                self._linked(link, token.content, True)
            case "html_inline":
                self._tag(token.content)
            case "text" | "text_special":
                self._words(token.content)
            case paired:
                name, _, side = paired.rpartition("_")
                self._style(_STYLES[name], side == "open")

    def _style(self, style: Style, is_on: bool) -> None:
        if is_on:
            self._styles.append(style)
        elif style in self._styles:
            self._styles.remove(style)

    def _break(self) -> None:
        if self._runs and self._runs[-1].text != "\n":
            self._runs.append(NoteRun("\n"))

    def _tag(self, tag: str) -> None:
        found = _TAG.match(tag.lower())
        slash, name = found.groups() if found else ("", "")
        if name in _STYLES:
            self._style(_STYLES[name], not slash)
        elif name == "img":
            address = re.search(r"""src=["']?([^"'>]*)""", tag)
            self._attachment(unquote(address[1]) if address else "", "picture", tag)
        elif _BREAKING_TAGS.fullmatch(slash + name):
            self._break()
        elif slash and name in ("td", "th"):
            self._add("  ")
        elif not _SILENT_TAGS.fullmatch(name):
            self._add(tag, for_players="" if "=" in tag else None)

    def _linked(self, link: NoteLink | OutsideLink, words: str, is_embed: bool) -> None:
        if isinstance(link, NoteLink):
            name = inert(COMMENT_MARK.sub("", NoteLink(link.note).label or link.label))
            if is_embed:
                self._runs.append(NoteRun(name, target=link, for_players="", is_embed=True))
            elif words:
                self._add(words, target=replace(link, words=words))
            else:  # the players are not told which heading it leads to
                self._add(link.label, target=link, for_players="" if name[:1] == "^" else name)
        elif not is_embed:
            self._add(words or link.label, target=link, for_players=None if words else "[file]")
        else:
            is_picture = PICTURE.search(link.address) or ":" in link.address
            self._attachment(link.address, "picture" if is_picture else "file", words)

    def _attachment(self, address: str, what: str, caption: str) -> None:
        name = "" if address.startswith("data:") else address.partition("?")[0].rpartition("/")[2]
        self._add(f"[{what}: {name}]" if name else f"[{what}]", "faint", for_players=f"[{what}]")
        is_a_file = PICTURE.search(address) and not re.search(":|^//", address)
        if is_a_file and not COMMENT_MARK.search(address):
            self._runs[-1] = replace(self._runs[-1], wants=(self._origin, address), caption=caption)

    def _code_span(self, code: str) -> None:
        roller = _ROLLER.fullmatch(code)
        if roller and "[" in code and (draw := self._table_draw(code)):
            self._add(f"▶ {draw[1]}", target=draw[0], for_players="…")
        elif roll := _roll(roller[1].strip() if roller else code, is_sure=bool(roller)):
            self._add(roller[1].strip() if roller else code, target=roll)
        else:
            self._add(code, "code")

    def _table_draw(self, code: str) -> tuple[TableDraw, str] | None:
        from lighthouse_tui.importers.formats.note_links import NoteLinks
        from lighthouse_tui.importers.grid import WrittenLink

        links: list[WrittenLink] = []
        NoteLinks(f"/{self._origin}").marked(f"`{code}`", links)
        for link in links:
            draw = TableDraw(self._origin, link.address, column=link.column, times=link.times)
            return draw, link.label.rpartition("/")[2]
        return None

    def _words(self, text: str) -> None:
        done = 0
        for found in _DICE.finditer(text) if not self._link else ():
            if roll := _roll(found[0], is_sure=True):
                self._add(text[done : found.start()])
                self._add(found[0], target=roll)
                done = found.end()
        self._add(text[done:], target=self._link)

    def _add(
        self, text: str, *more: Style, target: Target | None = None, for_players: str | None = None
    ) -> None:
        styles = tuple(dict.fromkeys([*self._styles, *more]))
        for at, part in enumerate(COMMENT_MARK.split(text)):
            if at % 2:
                comment = _harmless(self._comments[int(part)])
                self._runs.append(NoteRun(comment, ("faint", "italic"), for_players=""))
            elif part:
                words = _harmless(part)
                self._runs.append(NoteRun(words, styles, target=target, for_players=for_players))


def _harmless(text: str) -> str:
    return text if text.isprintable() else "\n".join(map(inert, text.split("\n")))


def _roll(written: str, is_sure: bool) -> DiceRoll | None:
    if not (is_sure or _DICE.fullmatch(written)):
        return None
    dice = re.sub("[x×]", "*", written)
    try:
        parse(dice)
    except Refusal:
        return None
    return DiceRoll(dice)
