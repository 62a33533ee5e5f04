"""What each section of an adventure's note is: a place, a person, or something else."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from functools import lru_cache

from lighthouse_tui.game.adventure.figures import FIGURE
from lighthouse_tui.markdown.blocks import MarkdownBlock
from lighthouse_tui.markdown.document import Section, plain_words
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.words import capital, fold

KEY = r"[a-z]?\d+[a-z]?"
NUMBERED = re.compile(rf"(?:(?:room|area) )?({KEY})\b[.:)\s—–-]*(.*)", re.I)
PERSON = "a person"
_PEOPLE = re.compile(
    r"(?:\w+ )?(?:npcs?|people|characters|cast|villains?|bestiary|stat ?blocks)"
    r"|(?:new )?(?:monsters|foes|enemies|creatures)|dramatis personae"
)
_FACTIONS = re.compile(r"(?:\w+ )?factions?")
_CLUES = re.compile(r"(?:\w+ (?:and |& )?)?clues")
_ASIDE = re.compile(
    r"(?:\w+ )?(?:background|introduction|overview|summary|synopsis|hooks?|rumou?rs|notes"
    r"|encounters|tables|complications|handouts|rewards|aftermath|credits|timeline|description)"
    r"|wandering .*|running .*|appendix.*|treasure|loot|exits|read aloud|secrets|history"
)
_LABELLED = re.compile(r"(?im)^(?:exits?|foes?|monsters?|treasure)\s*:")
_CLUE = re.compile(r"(?i)clue\b(?: \d+)?\s*[:.—–-]\s*")

_BOLD_NAME = re.compile(r"\*\*(.+?):?\*\*[\s:—–-]*(.*)")
_NAME = re.compile(r"((?:[^\s:,]+ ){0,5}?[^\s:,.]+)(?:(?:[:,]| [—–-]) (.*))?")  # "The Guild: ..."


class Outline:
    def __init__(self, note: Note) -> None:
        self._document = note.document
        self.under: dict[Section | None, list[Section]] = defaultdict(list)
        self.above: dict[Section, Section | None] = {}
        opened: list[Section] = []
        for one in (one for one in note.document.sections if one.place):
            opened = [each for each in opened if each.level < one.level]
            self.above[one] = opened[-1] if opened else None
            self.under[self.above[one]].append(one)
            opened.append(one)

    def own_lines(self, section: Section) -> range:
        """A section's lines, as far as the first heading under it."""
        under = self.under[section]
        return range(section.lines.start + 1, under[0].lines.start if under else section.lines.stop)

    def prose(self, lines: range) -> list[str]:
        blocks = (one for one in self._document.blocks_in(lines) if one.kind == "paragraph")
        return [plain_words(line) for block in blocks for line in block.lines]

    def aside(self, section: Section) -> str:
        """Why a section is no place, such as "people", or blank if it may be one."""
        words, above = _heading(section), self.above[section]
        if NUMBERED.fullmatch(words):
            return ""
        if _FACTIONS.fullmatch(words):
            return "factions"
        if _PEOPLE.fullmatch(words):
            return "people"
        if _CLUES.fullmatch(words) or _ASIDE.fullmatch(words):
            return "not a place, by its heading"
        text = self.prose(self.own_lines(section))
        is_a_sheet = any(map(FIGURE.match, text[:2])) and not any(map(_LABELLED.match, text))
        return PERSON if is_a_sheet or (above and _PEOPLE.fullmatch(_heading(above))) else ""

    def sort(self, top: Section | None, linked: Set[Section]) -> Iterator[tuple[Section, str]]:
        """Every section under `top`, with why it is no place, or with a blank.

        `linked` holds the sections that link to another or are linked to.
        """
        under = self.under[top]
        groups = {one for one in under if self.is_a_group(one, linked)}
        for one in under:
            if why := self.aside(one):
                yield one, why
                yield from ((each, self.aside(each) or why) for each in self._inside(one))
            elif one in groups:
                is_a_place = one in linked and self.above[one] and self.prose(self.own_lines(one))
                yield one, "" if is_a_place else "the heading of the places under it"
                yield from self.sort(one, linked)
            else:
                is_loose = groups and not self._looks_like_a_place(one, linked)
                yield one, "no link leads to it or from it" if is_loose else ""
                yield from ((each, f"part of {one.words}") for each in self._inside(one))

    def _inside(self, section: Section) -> Iterator[Section]:
        for one in self.under[section]:
            yield one
            yield from self._inside(one)

    def _looks_like_a_place(self, section: Section, linked: Set[Section]) -> bool:
        if section in linked or NUMBERED.fullmatch(section.words):
            return True
        return any(map(_LABELLED.match, self.prose(self.own_lines(section))))

    def is_a_group(self, section: Section, linked: Set[Section]) -> bool:
        """Whether the sections under it are places, as a town's or a dungeon level's are."""
        under = [one for one in self._inside(section) if not self.aside(one)]
        if not under[1:]:
            return False
        if self.under[None] == [section]:  # the note's title
            return True
        if sum(self._looks_like_a_place(one, linked) for one in under) > 1:
            return True
        is_bare = not self.prose(self.own_lines(section))
        return is_bare and not self._looks_like_a_place(section, linked)

    def factions(self) -> dict[str, str]:
        """The factions that the note lists, by name, with what it says of each."""
        found = {}
        for section in (one for one in self.above if self.aside(one) == "factions"):
            for one in self.under[section]:
                found[one.words] = " ".join(self.prose(one.lines))
            for block in self._document.blocks_in(self.own_lines(section)):
                text, is_item = block.text.replace("\n", " "), _opens_outer_item(block)
                named = _BOLD_NAME.match(text) or (is_item and _NAME.fullmatch(plain_words(text)))
                if named:
                    found[plain_words(named[1])] = plain_words(named[2] or "")
        return found

    def clues(self) -> dict[int, str]:
        """By line, what is labelled Clue, and the items of a list under a heading Clues."""
        lists = [one.lines for one in self.above if _CLUES.fullmatch(_heading(one))]
        found: dict[int, str] = {}
        for block in (one for one in self._document.blocks if one.kind == "paragraph"):
            box = next((one for one in block.containers[-1:] if one.box), None)
            is_listed = (box or _opens_outer_item(block)) and any(block.line in o for o in lists)
            for line, words in _labelled_parts(block).items():
                text = re.split(r"(?i)\W*\b(?:[gd]m|secret)(?: \w+)?:", _CLUE.sub("", words, 1))[0]
                is_first = line == block.line
                if text and (_CLUE.match(words) or (is_listed and is_first)):
                    found.setdefault(box.line if box and is_first else line, capital(text))
        return found


def _labelled_parts(block: MarkdownBlock) -> dict[int, str]:
    """A paragraph's plain words by line, split where a line opens with a label."""
    parts: dict[int, list[str]] = {}
    for number, line in zip(block.numbers, block.lines, strict=True):
        words = plain_words(line)
        is_new = not parts or _CLUE.match(words) or _LABELLED.match(words)
        parts.setdefault(number if is_new else max(parts), []).append(line)
    return {number: " ".join(plain_words(" ".join(o)).split()) for number, o in parts.items()}


def _opens_outer_item(block: MarkdownBlock) -> bool:
    return [(one.kind, one.line) for one in block.containers] == [("item", block.line)]


def _heading(section: Section) -> str:
    return fold(re.sub(r"\(.*\)", "", section.words)).strip(" :").removeprefix("the ")


@lru_cache(maxsize=4)
def outline_of(note: Note) -> Outline:
    return Outline(note)


@lru_cache(maxsize=4)
def clues_in(note: Note) -> dict[int, str]:
    return outline_of(note).clues() if note.path and "clue" in note.text.lower() else {}
