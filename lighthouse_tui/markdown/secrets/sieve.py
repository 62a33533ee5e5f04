"""Parting a note into the players' prose and the GM's parts.

The blocks are laid end to end as one text, so that a part is some stretches of it. Parts are cut
out before any words are parsed, so nothing inside one can change how the rest is read.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from itertools import accumulate, chain
from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui.markdown.blocks import Container, MarkdownBlock, cell_edges
from lighthouse_tui.markdown.document import Document, plain_words
from lighthouse_tui.markdown.secrets import allowed, markup
from lighthouse_tui.markdown.secrets.markup import SECRET, Markup, Stretch
from lighthouse_tui.markdown.source import COMMENT_MARK
from lighthouse_tui.words import unaccented

PartKey = tuple[str, int]  # why it is out, and where it starts

_GONE = "\ufdd3"  # stands for each character that is out
_KEPT, _CUT = re.compile(b"\0+"), re.compile(b"\1+")
_CALLOUT_HEAD = re.compile(r"(?<![\\\[])\[!(?!\[)[^\]\n]*\][-+]?")
_FLAG = re.compile(r"(?<!\[)[(\[](?!!)([^()\[\]\n:]{2,30})[)\]](?![(\]])")
_OPENING = re.compile(r"^|(?<=[.!?;—–] )|(?=\()", re.MULTILINE)
_LABEL = re.compile(
    rf"[\s(\[{_GONE}]*+(?:[*_=]++(?P<stressed>[^*_=\n]++)[*_=]+[:.]?"
    r"|(?P<plain>[^\n:.!?\])]{1,200}?)(?::|\s[-–—]\s|(?P<whole_line>$)))",
    re.MULTILINE,
)
_MOST_WORDS_IN_A_LABEL = 4
_STRESSING_TAG = re.compile(r"b|strong|i|em|h[1-6]|summary", re.IGNORECASE)
_PREPARED = "Prepared"  # a place's foes, clues, treasure and exits
_PREPARATION = (
    r"(?:complications?|clues?(?: \d+)?|foes?|monsters?|enem(?:y|ies)|creatures?|npcs?"
    r"|treasures?|loot|traps?|exits?)"
)
_PREPARED_HEADING = re.compile(rf"(?i)(?:\w+ )?complications|{_PREPARATION}")
_PREPARED_LABEL = re.compile(
    rf"(?im)(?:^|(?<=[.!?] ))(?:[*_=]*{_PREPARATION}[*_=]*\s*:|[*_]*complications[*_]*$)"
    r"|(?P<flag>\*\*clue\.?\*\*|^clue [—–-])"
)
_HIDES_DICE = (SECRET, markup.HTML, "Callout", "Folded")


class Part(NamedTuple):
    why: str
    stretches: tuple[Stretch, ...]

    @property
    def key(self) -> PartKey:
        return self.why, self.stretches[0][0]


class Sieve:
    def __init__(
        self,
        document: Document,
        name: str,
        put_back: Collection[PartKey] = (),
        shows_name: bool = True,
    ) -> None:
        """Unless it `shows_name`, a heading that has the note's `name` is left out too."""
        self._name, self._shows_name = _spaced_words(name), shows_name
        self._document, self._blocks, self._put_back = document, document.blocks, put_back
        self._text = "".join([f"{block.text}\n" for block in self._blocks])
        self._starts = [0, *accumulate(len(block.text) + 1 for block in self._blocks)]
        self._is_cut = bytearray(len(self._text))
        self._parts: list[Part] = []
        self._regions: list[Stretch] = []
        self._last_inside = {
            container: at for at, block in enumerate(self._blocks) for container in block.containers
        }
        self._find_regions()
        # A heading in a region neither starts a secret section nor ends one.
        self._headings = [
            at
            for at, block in enumerate(self._blocks)
            if block.kind in ("heading", "rule") and not self._is_cut[self._starts[at]]
        ]
        found = [(at, self._visible(at)) for at in range(len(self._blocks))]
        for at, text in found:
            self._sift(at, text)

    def _visible(self, at: int) -> str:
        """A block's text, of the same length, with what is out so far blanked."""
        start, stop = self._starts[at], self._starts[at + 1] - 1
        cuts = (found.span() for found in _CUT.finditer(self._is_cut, start, stop))
        return _blanked(self._text[start:stop], ((a - start, b - start) for a, b in cuts))

    def _leave_out(self, why: str, *stretches: Stretch, marks: Iterable[Stretch] = ()) -> bool:
        """Cut a part, or only its marks if it was put back. Gives whether it stays out."""
        part = Part(why, stretches)
        is_out = not why or part.key not in self._put_back
        if why:
            self._parts.append(part)
        for start, stop in stretches if is_out else marks:
            self._is_cut[start:stop] = b"\1" * (stop - start)
        return is_out

    def _take(self, found: Markup, shift: int = 0) -> bool:
        marks = [(start + shift, stop + shift) for start, stop in found.marks]
        return self._leave_out(found.why, (found.start + shift, found.stop + shift), marks=marks)

    def _find_regions(self) -> None:
        code = (
            (self._starts[at], self._starts[at + 1] - 1)
            for at, block in enumerate(self._blocks)
            if block.kind == "code"
        )
        prose = _blanked(self._text, code)
        for region in markup.regions_in(prose, self._document.source.comments):
            if self._take(region):
                self._regions.append((region.start, region.stop))

    def _sift(self, at: int, text: str) -> None:
        block, start = self._blocks[at], self._starts[at]
        if block.kind == "code":
            if not allowed.is_plain_code(block):
                self._leave_out("Code", (start, self._starts[at + 1]))
            return
        text, flags = self._without_markup(block, text, start)
        heads = [(start + one.start(), start + one.end()) for one in _CALLOUT_HEAD.finditer(text)]
        if block.kind == "table":
            self._sift_table(text, start, flags)
        elif block.kind == "title":
            self._sift_callout(at, text.replace(_GONE, ""), bool(flags or heads))
        elif block.kind == "heading":
            self._sift_heading(at, text.replace(_GONE, ""), bool(flags or heads), heads)
        else:
            self._sift_paragraph(at, text, flags, heads)
            self._sift_preparation(at, text)

    def _sift_heading(self, at: int, words: str, is_flagged: bool, heads: list[Stretch]) -> None:
        start, own, name = self._starts[at], _spaced_words(plain_words(words)), self._name
        # A note called "Secret letter" is one that the GM has asked for.
        if is_flagged or (allowed.is_secret_label(words) and own != name):
            stop = self._end_of_section(at, self._blocks[at].level)
            self._leave_out(SECRET, (start, stop), marks=heads)
        elif _PREPARED_HEADING.fullmatch(own.strip()) and own != name:
            self._leave_out(_PREPARED, (start, self._end_of_section(at, self._blocks[at].level)))
        elif name in own and not self._shows_name:
            self._leave_out("Name", (start, self._starts[at + 1]))

    def _without_markup(self, block: MarkdownBlock, text: str, start: int) -> tuple[str, list[int]]:
        """Cut a block's markup. Gives the rest, and where any tag says the block is the GM's."""
        flags = []
        comments = list(markup.comments_in(text))
        for comment in comments:
            self._take(comment, start)
            words = self._document.source.comments[int(text[comment.start + 1 : comment.stop - 1])]
            if block.kind == "heading" and markup.is_secret_marker(words):
                flags.append(comment.start)
        text = _blanked(text, ((one.start, one.stop) for one in comments))
        found = list(markup.markup_in(text, block.kind == "table"))
        for one in found:
            self._take(one, start)
        flags += [one.start for one in found if one.flags_block]
        text = _blanked(text, ((one.start, one.stop) for one in found))
        if allowed.may_be_labelled(text):
            bracketed = _FLAG.finditer(text)
            flags += [one.start() for one in bracketed if markup.is_secret_marker(one[1])]
        return markup.TAG.sub(_as_emphasis, text) if "<" in text else text, flags

    def _sift_callout(self, at: int, title: str, is_flagged: bool) -> None:
        callout = self._blocks[at].containers[-1]
        if is_flagged or allowed.is_secret_label(title) or allowed.secret_word_in(callout.label):
            why = SECRET
        elif allowed.is_open_callout(callout):
            return
        else:
            why = "Folded" if callout.label.endswith("-") else "Callout"
        self._leave_out(why, (self._starts[at], self._end_of(callout)))

    def _sift_paragraph(self, at: int, text: str, flags: list[int], heads: list[Stretch]) -> None:
        block, start = self._blocks[at], self._starts[at]
        inner = block.containers[-1] if block.containers else None
        is_spoiler = inner and inner.kind == "quote" and re.match(r"!(?!\[)", text)
        marks = _secret_marks(text)
        if not (flags or is_spoiler or marks):
            return
        first = 0 if flags or is_spoiler else marks[0][0]
        if inner:
            stop = self._end_of(inner)
        elif marks and not re.search(r"\w", text[max(mark[1] for mark in marks) :]):
            stop = self._end_of_section(at, 0)  # a label with nothing after it is a heading
        else:
            stop = self._end_of_list_under(at, is_introduced=text.rstrip("*_ ").endswith(":"))
        self._leave_out(SECRET, (start + first, stop), marks=heads)

    def _sift_preparation(self, at: int, text: str) -> None:
        """Cut from a label such as "Foes:" on, or all of a paragraph that is flagged as a clue."""
        if not (label := _PREPARED_LABEL.search(text)):
            return
        start = self._starts[at] + (0 if label["flag"] else label.start())
        if containers := self._blocks[at].containers:
            stop = self._end_of(containers[-1])
        else:
            is_bare = text.rstrip("*_ ").lower().endswith((":", "complications"))
            stop = self._end_of_list_under(at, is_introduced=is_bare)
        if not self._is_cut[start]:
            self._leave_out(_PREPARED, (start, stop))

    def _sift_table(self, text: str, start: int, flags: list[int]) -> None:
        rows = re.finditer(".+", text)
        if not (header := next(rows, None)):
            return
        titles = _cells_of(header)
        for place, (first, stop) in enumerate(titles):
            if allowed.is_secret_label(text[first:stop].replace(_GONE, "")):
                cells = (_cells_of(row)[place : place + 1] for row in re.finditer(".+", text))
                stretches = chain.from_iterable(cells) if place else [(0, len(text))]
                self._leave_out(SECRET, *((start + a, start + b) for a, b in stretches))
        may_be_marked = flags or "[!" in text or allowed.may_be_labelled(text)
        for row in chain([header], rows):
            first, stop = row.span()
            if any(first <= flag < stop for flag in flags):
                self._leave_out(SECRET, (start + first, start + stop))
            elif may_be_marked and row is not header and (marked := _marked_from(row)) is not None:
                self._leave_out(SECRET, (start + marked, start + stop))
            # Obsidian shows no more cells than the header has.
            is_crowded = row[0].strip("|").count("|") >= len(titles) or "||" in row[0]
            if is_crowded and (unseen := _cells_of(row)[len(titles) :]):
                self._leave_out(markup.OTHER, (start + unseen[0][0], start + stop))

    def _end_of(self, container: Container) -> int:
        return self._starts[self._last_inside[container] + 1]

    def _end_of_section(self, at: int, level: int) -> int:
        """Where a section ends. Level 0 is a label's, which any heading or rule ends."""
        containers = self._blocks[at].containers
        end = self._end_of(containers[-1]) if containers else len(self._text)
        for place in range(bisect_right(self._headings, at), len(self._headings)):
            block = self._blocks[later := self._headings[place]]
            if block.containers == containers and (not level or 0 < block.level <= level):
                return min(end, self._starts[later])
        return end

    def _end_of_list_under(self, at: int, is_introduced: bool) -> int:
        """The end of a paragraph, or of the list, quote or table that belongs to it."""
        below = self._blocks[at + 1] if at + 1 < len(self._blocks) else None
        if not below or below.kind == "heading" or (below.is_spaced and not is_introduced):
            return self._starts[at + 1]
        at += 1
        while below.containers and at + 1 < len(self._blocks):
            following = self._blocks[at + 1].containers
            if not following or _whole_of(following[0]) != _whole_of(below.containers[0]):
                break
            at += 1
        return self._starts[at + 1]

    def blocks_with_secrets(self) -> set[int]:
        """The first lines of the blocks whose dice the players must not see rolled."""
        parts = (part for part in self._parts if part.why in _HIDES_DICE)
        return {
            self._blocks[at].line
            for start, stop in chain.from_iterable(part.stretches for part in parts)
            for at in range(self._block_at(start), self._block_at(stop - 1) + 1)
        }

    def secret_lines(self) -> set[int]:
        """The lines that start inside a secret."""
        lines: set[int] = set()
        for start, stop in (part.stretches[0] for part in self._parts if part.why == SECRET):
            for at in range(self._block_at(start), self._block_at(stop - 1) + 1):
                numbers, first = self._blocks[at].numbers, self._starts[at]
                above = self._text.count("\n", first, start - 1) + 1 if start > first else 0
                lines.update(numbers[above : self._text.count("\n", first, stop - 1) + 1])
        return lines

    def _block_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _stretch_of(self, lines: range) -> Stretch:
        return self._offset_of(lines.start), self._offset_of(lines.stop)

    def _offset_of(self, line: int) -> int:
        at = bisect_left(self._blocks, line, key=lambda block: block.numbers[-1])
        above = self._blocks[at].within(range(line)).lines if at < len(self._blocks) else ()
        return self._starts[at] + sum(len(one) + 1 for one in above)

    def parts_in(self, lines: range) -> Iterator[tuple[PartKey, str]]:
        """The parts on those lines, with their words. One inside a part that is out is omitted."""
        start, stop = self._stretch_of(lines)
        reached = 0
        for part in sorted(self._parts, key=lambda one: (one.key[1], -one.stretches[-1][1])):
            first, last = part.stretches[0][0], part.stretches[-1][1]
            if last <= reached or first >= stop or last <= start:
                continue
            if len(part.stretches) == 1 and part.key not in self._put_back:
                reached = last
            texts = (self._text[max(a, start) : min(b, stop)] for a, b in part.stretches)
            yield part.key, self._with_comments(" ".join(texts))

    def _with_comments(self, text: str) -> str:
        comments = self._document.source.comments
        return COMMENT_MARK.sub(lambda found: markup.comment_words(comments[int(found[1])]), text)

    def kept(self, lines: range) -> list[MarkdownBlock]:
        """What is left of the blocks on those lines."""
        start, stop = self._stretch_of(lines)
        reaches = {self._block_at(b - 1): self._block_at(a) for a, b in sorted(self._regions)[::-1]}
        texts: dict[int, str] = {}
        homes: dict[int, int] = {}
        for at in range(self._block_at(start), self._block_at(stop - 1) + 1):
            block = self._blocks[at]
            first, last = max(start, self._starts[at]), min(stop, self._starts[at + 1])
            found = _KEPT.finditer(self._is_cut, first, last)
            text = reduce(_joined, (self._text[one.start() : one.end()] for one in found), "")
            # Words just after a region would belong to the last list or table in it.
            home = homes.get(opener := reaches.get(at, at), opener)
            runs_on = block.kind == "paragraph" or (block.kind == "table" and "|" not in text)
            if not (runs_on and self._blocks[home].kind == "paragraph"):
                home = at
            homes[at], texts[home] = home, _joined(texts.get(home, ""), text)
        return list(self._rebuilt(texts))

    def _rebuilt(self, texts: dict[int, str]) -> Iterator[MarkdownBlock]:
        is_spaced = None  # whether a gap came before the blocks that were just dropped
        for at, text in sorted(texts.items()):
            block = self._blocks[at]
            if not (text.strip() or (text and block.kind == "rule")):
                is_spaced = block.is_spaced if is_spaced is None else is_spaced
                continue
            lines = tuple(self._with_comments(text).rstrip("\n").split("\n"))
            numbers = range(block.line, block.line + len(lines))
            spaced = block.is_spaced or bool(is_spaced)
            yield replace(block, lines=lines, numbers=numbers, is_spaced=spaced)
            is_spaced = None


def secret_lines_of(document: Document, name: str) -> set[int]:
    """`Sieve.secret_lines`, without the work for a long file of tables that marks no secret."""
    texts = chain((block.text for block in document.blocks), document.source.comments)
    has_sign = any(sign in document.source.body for sign in ("[!", ">!", "> !", "||"))
    is_marked = has_sign or any(allowed.may_be_labelled(text) for text in texts)
    return Sieve(document, name).secret_lines() if is_marked else set()


def _blanked(text: str, stretches: Iterable[Stretch]) -> str:
    pieces, done = [], 0
    for start, stop in sorted(stretches):
        if stop > done:
            pieces += [text[done:start], _GONE * (stop - max(start, done))]
            done = stop
    return "".join([*pieces, text[done:]])


def _spaced_words(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", unaccented(text)), ""])


def _joined(before: str, after: str) -> str:
    """The text on both sides of a cut, joined without a doubled space."""
    return (before.rstrip(" ") if after.startswith((" ", ".", ",", ";", "?")) else before) + after


def _as_emphasis(tag: re.Match[str]) -> str:
    """A tag of HTML as Markdown's marks, of the same length, so that a label in it is found."""
    return ("*" if _STRESSING_TAG.fullmatch(tag["tag"]) else _GONE) * len(tag[0])


def _whole_of(container: Container) -> int:
    """The first line of an item's list, or of any other container."""
    return container.list_line or container.line


def _secret_marks(text: str, may_stand_alone: bool = True) -> list[Stretch]:
    """Each `[!secret]`, and each label such as "GM note:" that opens a line or a sentence."""
    marks = [found.span() for found in _CALLOUT_HEAD.finditer(text)]
    for opening in _OPENING.finditer(text) if allowed.may_be_labelled(text) else ():
        if label := _LABEL.match(text, opening.start()):
            words = (label["stressed"] or label["plain"]).replace(_GONE, "")
            is_alone = label["whole_line"] is not None
            is_prose = is_alone and (words[:1].islower() or not may_stand_alone)
            is_short = len(words.split()) <= _MOST_WORDS_IN_A_LABEL
            if is_short and not is_prose and allowed.is_secret_label(words):
                marks.append(label.span())
    return sorted(marks)


def _cells_of(row: re.Match[str]) -> list[Stretch]:
    return [(row.start() + start, row.start() + stop) for start, stop in cell_edges(row[0])]


def _marked_from(row: re.Match[str]) -> int | None:
    """Where a row becomes secret. A label in its first cell, or a cell "GM only", takes it all."""
    if not ("[!" in row[0] or allowed.may_be_labelled(row[0])):
        return None
    for place, (start, stop) in enumerate(_cells_of(row)):
        words = row.string[start:stop].replace(_GONE, "")
        is_short = len(words.split()) <= _MOST_WORDS_IN_A_LABEL
        if is_short and (markup.is_secret_marker if place else allowed.is_secret_label)(words):
            return row.start()
        if marks := _secret_marks(row.string[start:stop], may_stand_alone=False):
            return start + marks[0][0]
    return None
