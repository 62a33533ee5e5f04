"""The sections of a note, read as places: links are exits, and lines list NPCs and treasure."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.adventure.casting import roles_in, singular, spellings
from lighthouse_tui.game.adventure.figures import FIGURE
from lighthouse_tui.game.host import Adventure, Room
from lighthouse_tui.markdown.document import WHOLE, Section, plain_words
from lighthouse_tui.markdown.links import NoteLink, links_in
from lighthouse_tui.markdown.secrets.sieve import secret_lines_of
from lighthouse_tui.notebook.adventure.outline import KEY, NUMBERED, PERSON, clues_in, outline_of
from lighthouse_tui.notebook.names import name_of
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.notebook.notebook import Notebook
from lighthouse_tui.words import capital, fold, split_list, unaccented

# A label opens a line or a sentence, and its list ends with that sentence.
_LISTED = r"(?:^|[.!?] +)(?:{})\s*::?(.+?)(?=(?<=[a-z)]{{3}})\. |$)"
_FOES = re.compile(_LISTED.format("foes?|monsters?|enem(?:y|ies)|creatures?"), re.I)
_PEOPLE = re.compile(_LISTED.format("npcs?|people|friends?"), re.I)
_EXITS = re.compile(_LISTED.format("exits?|doors?|connections?"), re.I)
_TREASURE = re.compile(_LISTED.format("treasures?|loot"), re.I)
_BY_NUMBER = re.compile(rf"\b(?:room|area) ({KEY})\b", re.I)
_BARE_LABEL = re.compile(r"(?i)(?:foes?|monsters?|enemies|creatures|npcs?|treasure|loot|exits):")
_CLAUSE = re.compile(r"(?i)\s*exits?:|(?:\[[^\[\]]*\]|\([^()]*\)|\d\.|[^,;.])+")
_FLAG = re.compile(r"(?i)\((?:secret|hidden)\)")
_HIDDEN = re.compile(r"(?i)\b(?:secret|hidden|concealed)\b")
_BRACKETS = r"\(((?:[^()]|\([^()]*\))*)\)"
_NAME = r"(?!x\d)[^\W\d][\w'’-]*"
_COUNT = r"\d*d\d+|\d+|two|three|four|five|six|seven|eight|nine|ten"
# A name runs from a count or the start of a phrase, or else is the capitals before the bracket.
_DESCRIBED = re.compile(
    rf"(?:(?i:\b(?P<count>{_COUNT})x? |\b(?:an?|the|one|and) |^|(?<=[:,;.] ))"
    rf"(?P<name>(?:(?!(?i:an?|the|one|and|{_COUNT}) ){_NAME} ){{0,3}}{_NAME}))"
    rf"(?P<times> [x×] ?(?:{_COUNT}))? ?{_BRACKETS}"
)


def adventure_in(notebook: Notebook, note: Note, place: str) -> Adventure:
    """Every section, under the heading if one is given. With fewer than two, it is one room."""
    lines, outline = note.lines_at(place), outline_of(note)
    top = note.document.section(place) if place else None
    limits.check(sum(o.lines.start in lines for o in outline.above), 4 * limits.PLACES, "headings")
    sections = list(outline.sort(top, _linked(notebook, note)))
    rooms = [replace(_room(notebook, note, one), why_not=why) for one, why in sections]
    if sum(not why for _, why in sections) < 2:
        rooms = [_room(notebook, note, top), *(replace(o, why_not="part of it") for o in rooms)]
    clues = tuple(text for line, text in clues_in(note).items() if line in lines)
    factions = {} if place else outline.factions()
    factions = {name[: limits.NAME]: text for name, text in factions.items() if name}
    return Adventure(note.name, tuple(rooms), clues, factions)


@lru_cache(maxsize=4)
def _linked(notebook: Notebook, note: Note) -> frozenset[Section]:
    """The sections that link to another, or are linked to."""
    outline, found = outline_of(note), set()
    for one in outline.above:
        for link in _links(note, outline.own_lines(one)):
            if meant := _section_meant(notebook, note, link):
                found |= {one, meant}
    return frozenset(found)


def _lines_of(notebook: Notebook, note: Note, section: Section | None) -> range:
    """A place's lines. Those of a town stop at the first of the places in it."""
    if not section:
        return WHOLE
    outline = outline_of(note)
    if outline.under[section] and outline.is_a_group(section, _linked(notebook, note)):
        return outline.own_lines(section)
    return section.lines


def room_at(notebook: Notebook, address: str) -> Room | None:
    """The room at that address, or None if its note or its heading has gone."""
    with suppress(Refusal):
        return _kept_room(notebook, notebook.version, *notebook.find_part(address))
    return None


@lru_cache(maxsize=4)  # going to a place asks for it several times
def _kept_room(notebook: Notebook, version: int, note: Note, place: str) -> Room | None:
    section = note.document.section(place) if place else None
    return _room(notebook, note, section) if section or not place else None


def _room(notebook: Notebook, note: Note, section: Section | None) -> Room:
    lines = _lines_of(notebook, note, section)
    written, secret = _written(note, lines), _secret_lines(note)
    if section and section.lines.start in secret:  # a secret room is read as an open one
        secret = set()
    prose = [text for _, text in written]
    siblings = _siblings(note, section.level) if section else {}

    def ways(links: Iterable[NoteLink], texts: list[str]) -> tuple[tuple[str, ...], ...]:
        named = ((f"{note.path}#{place}",) for place in _named_in(texts, siblings))
        return (*(_meanings(notebook, note, link) for link in links), *named)

    blocks = [one for one in note.document.blocks_in(lines) if one.kind != "code"]
    hidden = [
        clause
        for block in blocks
        for number, line in zip(block.numbers, block.lines, strict=False)
        for clause in ([line] if number in secret else filter(_is_hidden, _CLAUSE.findall(line)))
    ]
    links = _links(note, lines)
    in_secret = Counter(one.target for text in hidden for one in links_in(text))
    open_links = [one for one, times in Counter(links).items() if times > in_secret[one]]
    open_prose = [
        _CLAUSE.sub(lambda clause: "" if _is_hidden(clause[0]) else clause[0], text)
        for number, text in written
        if number not in secret
    ]
    told = [text for number, text in written if number not in secret]
    untold = [text for number, text in written if number in secret]
    foes, people = _lists(_FOES, told), _lists(_PEOPLE, told)
    lurking = _lists(_FOES, untold) + _lists(_PEOPLE, untold)
    described = _described_in(note) | _described(prose)
    foes += tuple(_bare_lists(open_prose, described))
    listed = {one.name for one in roles_in("; ".join([*foes, *people, *lurking]), described)}
    mentioned = roles_in("; ".join(prose), described)
    nameless = (_DESCRIBED.sub("", _TREASURE.sub("", line)) for line in prose)
    return Room(
        " ".join((section.words if section else note.name).split())[: limits.NAME],
        f"{note.path}#{section.place}" if section else note.path,
        ways(open_links, open_prose),
        foes,
        people,
        lurking,
        ways(links, prose) if hidden else (),
        tuple((o.strip(), n in secret) for n, line in written for o in _TREASURE.findall(line)),
        described,
        tuple(one.entry for one in mentioned if one.name not in listed),
        tuple(one for one in nameless if any(o[0][0].isalpha() for o in FIGURE.finditer(one))),
    )


def _lists(label: re.Pattern[str], prose: list[str]) -> tuple[str, ...]:
    """What follows each such label, without what is said in brackets."""
    found = (one for line in prose for one in label.findall(line))
    return tuple(re.sub(rf" ?(?!\([x×] ?\d){_BRACKETS}", "", one).strip() for one in found)


def _bare_lists(prose: list[str], described: dict[str, str]) -> Iterator[str]:
    """The sentences that are nothing but described NPCs and their counts."""
    for line in prose if described else ():
        for sentence in re.sub(f" ?{_BRACKETS}", "", line).split(". "):
            if roles := roles_in(sentence, described):
                names = [re.escape(one) for role in roles for one in spellings(role.name)[::-1]]
                known = rf"\b(?:{'|'.join(names)}|x?(?:{_COUNT})|and|an?|one)\b|\W"
                if not re.sub(known, "", unaccented(sentence)):
                    yield ", ".join(one.entry for one in roles)


def _is_hidden(clause: str) -> bool:
    """Whether a clause speaks of a secret, other than in the title that it links to."""
    return bool(_HIDDEN.search(re.sub(r"\[\[[^|\]]*", "", clause)))


@lru_cache(maxsize=4)
def _secret_lines(note: Note) -> set[int]:
    """The lines that are wholly secret. A flag such as "(secret)" covers only its own clause."""
    lines = secret_lines_of(note.document, note.name)
    return {one for one in lines if not _FLAG.search(note.lines[one - 1])}


def _written(note: Note, lines: range) -> list[tuple[int, str]]:
    """Numbered lines of prose. A list takes the label above it, and numbers go in brackets."""
    written: list[tuple[int, str]] = []
    label, depth = "", 0
    for block in note.document.blocks_in(lines):
        label = label if len(block.containers) > depth else ""
        if block.kind not in ("paragraph", "title"):
            continue
        for number, line in zip(block.numbers, map(plain_words, block.lines), strict=False):
            if _BARE_LABEL.fullmatch(line):
                label, depth = f"{line} ", len(block.containers)
            elif FIGURE.match(line) and written and _FOES.search(written[-1][1]):
                above = written[-1][1].rstrip(".")
                is_open = above.endswith(")")
                joined = f"{above[:-1]}, {line})" if is_open else f"{above} ({line})"
                written[-1] = written[-1][0], joined
            else:
                written.append((number, _bracketed(label + line)))
    return written


def _bracketed(line: str) -> str:
    """Reads "Foes: 2 ghouls - HP 9, claw d6" as "Foes: 2 ghouls (HP 9, claw d6)"."""
    if not (_FOES.search(line) or _PEOPLE.search(line)):
        return line
    parted = rf"{_BRACKETS}|(?: [—–-]|[:,.]) ((?={FIGURE.pattern})[^;]+?)(?=;|\. [A-Z]|$)"
    return re.sub(parted, lambda one: f" ({one[2]})" if one[2] else one[0], line, flags=re.I)


def _described(prose: Iterable[str]) -> dict[str, str]:
    """The numbers in brackets after each name. Outside a list of NPCs, they must be a foe's."""
    found: dict[str, str] = {}
    for line in prose:
        lists = " ".join([*_FOES.findall(line), *_PEOPLE.findall(line)])
        for one in _DESCRIBED.finditer(_TREASURE.sub("", line)) if "(" in line else ():
            text, count = one[4], one["count"] or one["times"]
            has_numbers = re.search(r"\d", text) and not re.match(r"[x×] ?\d", text)
            if any(map(FIGURE.match, split_list(text))) or (has_numbers and text in lists):
                name = singular(one["name"]) if count and count != "1" else one["name"]
                found.setdefault(capital(name)[: limits.NAME], text)
    return found


@lru_cache(maxsize=4)
def _described_in(note: Note) -> dict[str, str]:
    """What a note says of its NPCs: in a section of their own, or where it first gives numbers."""
    outline = outline_of(note)
    found = {singular(o): text for o, text in outline.factions().items() if singular(o) != o}
    found |= _described(text for _, text in _written(note, WHOLE))
    for one in outline.above:
        if (aside := outline.aside(one)) == PERSON:
            name = re.sub(r" ?\(.*", "", one.words)
            found[name] = "\n".join(outline.prose(one.lines))
        elif aside == "people":
            for line in outline.prose(outline.own_lines(one)):
                if named := re.fullmatch(rf"((?:{_NAME} ){{0,3}}{_NAME})(?: [—–-]|:) (.+)", line):
                    found.setdefault(capital(named[1]), named[2])
    return {name[: limits.NAME]: text for name, text in found.items() if name}


@lru_cache(maxsize=4)
def _siblings(note: Note, level: int) -> dict[str, str]:
    """The sections of that level, by their numbers and by their names."""
    places: dict[str, str] = {}
    for one in reversed(note.document.sections):
        if one.level == level and one.place:
            numbered = NUMBERED.fullmatch(one.words)
            names = filter(None, numbered.groups() if numbered else [one.words])
            places |= {fold(name).removeprefix("the "): one.place for name in names}
    return places


def _named_in(lines: list[str], siblings: dict[str, str]) -> list[str]:
    """Exits that are not links: "area 4" anywhere, and names or numbers after "Exits:"."""
    names = []
    for line in lines:
        for listed in _EXITS.findall(re.sub("(?i)leads to ", "exits: ", line)):
            for entry in re.split(r"[,;()]|\b(?:and|or|to)\b", fold(listed)):
                name = entry.strip(" .").removeprefix("the ")
                numbered = NUMBERED.fullmatch(name)
                names.append(numbered[2] or numbered[1] if numbered else name)
        names += _BY_NUMBER.findall(fold(line))
    return [siblings[one] for one in names if one in siblings]


def _links(note: Note, lines: range) -> list[NoteLink]:
    found = (one.target for one in note.document.links(lines) if not one.is_embed)
    return [one for one in found if isinstance(one, NoteLink)]


def _section_meant(notebook: Notebook, note: Note, link: NoteLink) -> Section | None:
    """The section that a link means in its own note. `[[Crypt]]` may be a heading."""
    path = notebook.catalog.resolve(link.note, note.path)
    place = link.place if path == note.path else "" if path else link.note
    return note.document.section(place) if place else None


def _meanings(notebook: Notebook, note: Note, link: NoteLink) -> tuple[str, ...]:
    """The addresses of the section that a link leads to and of those around it, then a title."""
    path = notebook.catalog.resolve(link.note, note.path)
    home, section = note, _section_meant(notebook, note, link)
    if path and path != note.path and link.place:
        with suppress(Refusal):
            home = notebook.note(path)
            section = home.document.section(link.place)
    if section:
        sections, line = home.document.sections, section.lines.start
        above = sections[: bisect_right(sections, line, key=lambda one: one.lines.start)]
        around = [f"{home.path}#{one.place}" for one in above if line in one.lines]
        return (*around[::-1], home.path)
    if not link.note:
        return (link.place,)
    return (path, name_of(path)) if path else (link.note,)
