"""The sections of a note, read as places: their links are exits, and a line may list their NPCs."""

import re
from bisect import bisect_right
from collections import Counter
from contextlib import suppress
from functools import lru_cache

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.host import Room
from lighthouse_tui.markdown.document import WHOLE, Section, plain_words
from lighthouse_tui.markdown.links import NoteLink
from lighthouse_tui.notebook.names import name_of
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.notebook.notebook import Notebook
from lighthouse_tui.words import fold

# A label opens a line or a sentence, and its list ends with that sentence.
_LISTED = r"(?:^|[.!?] +)(?:{})\s*::?(.+?)(?=(?<=[a-z)]{{3}})\. |$)"
_FOES = re.compile(_LISTED.format("foes?|monsters?|enem(?:y|ies)|creatures?"), re.I)
_PEOPLE = re.compile(_LISTED.format("npcs?|people|friends?"), re.I)
_EXITS = re.compile(_LISTED.format("exits?|doors?|connections?"), re.I)
_KEY = r"[a-z]?\d+[a-z]?"
_NUMBERED = re.compile(rf"(?:(?:room|area) )?({_KEY})\b[.:)\s—–-]*(.*)", re.I)
_BY_NUMBER = re.compile(rf"\b(?:room|area) ({_KEY})\b", re.I)


def rooms_in(notebook: Notebook, note: Note, place: str) -> list[Room]:
    """The sections of one level, under the heading if one is given. With none, it is one room."""
    lines = note.lines_at(place)
    under = lines[1:] if place else lines
    sections = [one for one in note.document.sections if one.lines.start in under and one.place]
    levels = Counter(one.level for one in sections)
    if not (several := sorted(level for level, count in levels.items() if count > 1)):
        own = note.document.section(place) if place else None
        return [_room(notebook, note, own)]
    limits.check(levels[several[0]], limits.PLACES, "places")
    # Rooms lead to one another, so under "Background" and "Rooms" they are the level linked to.
    targets = {_section_meant(notebook, note, link) for link in _links(note, lines)}
    linked = Counter(one.level for one in targets.intersection(sections) if one)
    level = max(several, key=lambda one: linked[one] if linked[one] > 1 else 0)
    return [_room(notebook, note, one) for one in sections if one.level == level]


def room_at(notebook: Notebook, address: str) -> Room | None:
    """The room at that address, or None if its note or its heading has gone."""
    with suppress(Refusal):
        note, place = notebook.find_part(address)
        section = note.document.section(place) if place else None
        if section or not place:
            return _room(notebook, note, section)
    return None


def _room(notebook: Notebook, note: Note, section: Section | None) -> Room:
    lines = section.lines if section else WHOLE
    prose = (one for one in note.document.blocks_in(lines) if one.kind == "paragraph")
    written = [plain_words(line) for block in prose for line in block.lines]
    links = [_meanings(notebook, note, link) for link in _links(note, lines)]
    named = _named_in(written, _siblings(note, section.level)) if section else []
    return Room(
        " ".join((section.words if section else note.name).split())[: limits.NAME],
        f"{note.path}#{section.place}" if section else note.path,
        (*links, *((f"{note.path}#{place}",) for place in named)),
        tuple(found.strip() for line in written for found in _FOES.findall(line)),
        tuple(found.strip() for line in written for found in _PEOPLE.findall(line)),
    )


@lru_cache(maxsize=4)
def _siblings(note: Note, level: int) -> dict[str, str]:
    """The sections of that level, by their numbers and by their names."""
    places: dict[str, str] = {}
    for one in reversed(note.document.sections):
        if one.level == level and one.place:
            numbered = _NUMBERED.fullmatch(one.words)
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
                numbered = _NUMBERED.fullmatch(name)
                names.append(numbered[2] or numbered[1] if numbered else name)
        names += _BY_NUMBER.findall(fold(line))
    return [siblings[one] for one in names if one in siblings]


def _links(note: Note, lines: range) -> list[NoteLink]:
    found = (one.target for one in note.document.links(lines) if not one.is_embed)
    return [one for one in found if isinstance(one, NoteLink)]


def _path_meant(notebook: Notebook, note: Note, link: NoteLink) -> str | None:
    return notebook.catalog.resolve(link.note, note.path)


def _section_meant(notebook: Notebook, note: Note, link: NoteLink) -> Section | None:
    """The section that a link means in its own note. `[[Crypt]]` may be a heading."""
    path = _path_meant(notebook, note, link)
    place = link.place if path == note.path else "" if path else link.note
    return note.document.section(place) if place else None


def _meanings(notebook: Notebook, note: Note, link: NoteLink) -> tuple[str, ...]:
    """The addresses of the section that a link leads to and of those around it, then a title."""
    path = _path_meant(notebook, note, link)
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
