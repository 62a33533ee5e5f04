"""Reading the random tables in a file, a folder or a note, and letting the GM mend the reading."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace as replace_parts

from lighthouse_tui import limits
from lighthouse_tui.dice.notation import parse
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.roll_rules import Move
from lighthouse_tui.game.table_addresses import Addressed, file_address
from lighthouse_tui.game.tables import RandomTable
from lighthouse_tui.importers.cells import tidy
from lighthouse_tui.importers.checks import Checked, check
from lighthouse_tui.importers.formats import read_grids
from lighthouse_tui.importers.grid import Doubt, Grid
from lighthouse_tui.importers.layout import Layout, lay_out
from lighthouse_tui.importers.linking import Linker
from lighthouse_tui.importers.markdown import read_markdown
from lighthouse_tui.importers.names import beside_held, unique_names, with_labels, with_places
from lighthouse_tui.importers.note_links import NoteLinks
from lighthouse_tui.importers.progress import Progress, reporting
from lighthouse_tui.importers.shapes import telling
from lighthouse_tui.importers.table_dice import clean_dice
from lighthouse_tui.importers.text import count_rows, with_line_feeds
from lighthouse_tui.words import cited, counted, fold, listed

__all__ = ["Doubt", "Imported", "Reading", "read_note", "read_tables"]

_NOTES_FOR_A_TABLE = 10
_IN_A_REPLY = 50
_FILE_ENDING = re.compile(r"(_[A-Za-z0-9]{16})?\.[^./]*$")  # Foundry's tools add the id
_FORMATS = (
    "Tables come from Foundry VTT, Datasworn, Markdown, web pages, CSV, "
    "or text with one entry a line."
)


@dataclass(frozen=True)
class Reading:
    """How one table was read."""

    table: RandomTable  # as it will be stored
    file: str  # within the folder that was imported
    line: int  # of its first row
    doubts: tuple[Doubt, ...]
    is_left_out: bool
    drawn: tuple[int, ...]  # the places of the rows that are out until a reshuffle


@dataclass(frozen=True)
class _Found:
    layout: Layout
    checked: Checked
    name: str
    is_left_out: bool = False


@dataclass(frozen=True)
class Imported:
    """What was read. Each change gives a new one, or a Refusal; `at` is a place in `readings`."""

    readings: tuple[Reading, ...]
    skipped: tuple[str, ...]  # sentences on the tables, lines and files that could not be used
    _found: tuple[_Found, ...] = field(repr=False)
    _known: tuple[Addressed, ...] = field(repr=False)
    moves: tuple[Move, ...] = ()

    @property
    def tables(self) -> tuple[RandomTable, ...]:
        return tuple(one.table for one in self.readings if not one.is_left_out)

    @property
    def drawn(self) -> dict[str, tuple[int, ...]]:
        kept = (one for one in self.readings if not one.is_left_out)
        return {one.table.name: one.drawn for one in kept if one.drawn}

    @property
    def reply(self) -> tuple[str, ...]:
        """Each table's outline, and then the notes. Of very many tables, those in doubt."""
        readings, notes = list(self.readings), self.notes[: len(self.skipped) + _IN_A_REPLY]
        if len(readings) > _IN_A_REPLY:
            readings.sort(key=lambda one: not one.doubts)
        said = [one.table.outline for one in readings[:_IN_A_REPLY]]
        if more := len(readings[_IN_A_REPLY:]):
            said.append(f"And {more:,} more. To see the same of any, type tables and its name.")
        said += notes
        if more := len(self.notes) - len(notes):
            said.append(f"And {counted(more, 'more doubt')}, which an import on the screen lists.")
        return tuple(said)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Everything that the GM should be told. Tables with the same doubt share a sentence."""
        is_folder = len({one.file for one in self.readings}) > 1
        holders = defaultdict(list)
        for one in (one for one in self.readings if not one.is_left_out):
            texts = [doubt.text for doubt in one.doubts[:_NOTES_FOR_A_TABLE]]
            if (more := len(one.doubts) - _NOTES_FOR_A_TABLE) > 0:
                texts.append(f"{counted(more, 'more problem')} not listed.")
            for text in texts:
                holders[text].append(
                    f"{one.table.name} in {one.file}" if is_folder else one.table.name
                )
        return (
            *self.skipped,
            *(f"{listed(names, 'and')}: {text}" for text, names in holders.items()),
        )

    def with_dice(self, at: int, dice: str) -> "Imported":
        """Blank goes back to the dice that were read."""
        one = self._found[at]
        return self._with(at, replace(one, checked=check(one.layout, _chosen(dice))))

    def with_name(self, at: int, name: str) -> "Imported":
        if not (name := tidy(name)):
            raise Refusal("A table needs a name.")
        limits.check(len(name), limits.NAME, "characters in a name")
        return self._with(at, replace(self._found[at], name=name))

    def with_left_out(self, at: int, is_left_out: bool = True) -> "Imported":
        return self._with(at, replace(self._found[at], is_left_out=is_left_out))

    def _with(self, at: int, changed: _Found) -> "Imported":
        found = list(self._found)
        found[at] = changed
        kept = (one for one in found if one is not changed and not one.is_left_out)
        if not changed.is_left_out and any(fold(one.name) == fold(changed.name) for one in kept):
            raise Refusal(f"Another of these tables is called {cited(changed.name)}.")
        return replace(_linked(found, self.skipped, self._known), moves=self.moves)


def read_tables(
    path: Path,
    known: Iterable[Addressed] = (),
    dice: str = "",
    progress: Callable[[float], None] | None = None,
    encoding: str = "",
    replaces: bool = False,
) -> Imported:
    """Read a file or a folder, and write nothing.

    `known` is the cards of the campaign's tables, which links may lead to. `dice` overrules those
    of a file's only table. `progress` is told the share that is done, and may raise to cancel.
    A table takes the name of another book's only if it `replaces`.
    """
    chosen, known = _chosen(dice), tuple(known)
    skipped: list[str] = []
    moves: list[Move] = []
    with reporting(progress) as whole:
        grids = read_grids(path, encoding, skipped, moves, whole.stage(0, 0.5))
        found = _worked_out(grids, chosen, skipped, whole.stage(0.5, 1))
        if not found and not moves:
            raise Refusal(f"{path.name} has no usable table. {' '.join(skipped[:2]) or _FORMATS}")
        found = _placed(found, path, () if replaces else known, skipped)
        imported = _linked(found, tuple(skipped), known)
        whole.reach(1)
    return replace(imported, moves=tuple(moves))


def read_note(
    text: str, path: str, find_note: Callable[[str], str | None] | None = None
) -> Imported:
    """The tables of a note, if it has any. `path` is from the top of its vault, with slashes.

    `find_note` gives the path of the note that a link names. Links to other notes are left for
    `draw` to follow by their addresses, so they are no cause for doubt here.
    """
    skipped: list[str] = []
    limits.check(count_rows(text), limits.ROWS, "rows in one note")
    text = with_line_feeds(text).removeprefix("\ufeff")
    grids = read_markdown(text, NoteLinks(f"/{path.lstrip('/')}", find_note), skipped, Progress())
    for grid in grids:
        grid.file = path
    found = _worked_out(grids, "", skipped, Progress())
    imported = _linked(found, tuple(skipped), ())
    pairs = zip(imported.readings, found, strict=True)
    readings = tuple(replace(reading, doubts=tuple(one.checked.doubts)) for reading, one in pairs)
    return replace(imported, readings=readings)


def _chosen(dice: str) -> str:
    if not dice.strip():
        return ""
    parse(dice)  # for its refusal, which says what is wrong
    if not clean_dice(dice):
        raise Refusal(f"{cited(dice)} cannot be a table's dice. They look like 1d20, 2d6 or d66.")
    return clean_dice(dice)


def _worked_out(
    grids: list[Grid], dice: str, skipped: list[str], progress: Progress
) -> list[_Found]:
    layouts = lay_out(grids, progress.stage(0, 0.7))
    if dice and (count := sum(bool(layout.rows) for layout in layouts)) > 1:
        raise Refusal(f"Dice can be given only for a file of one table, and this has {count:,}.")
    found = []
    stages = progress.stage(0.7, 1).stages([len(layout.rows) for layout in layouts])
    for layout, name, _ in zip(layouts, _names(layouts), stages, strict=True):
        try:
            found.append(_Found(layout, check(layout, dice), name))
        except Refusal as refusal:
            skipped.append(f"{cited(name)} was skipped: {refusal}")
            skipped += (f"{name}: {one.text}" for one in layout.grid.doubts[:_NOTES_FOR_A_TABLE])
    return found


def _placed(
    found: list[_Found], path: Path, known: Iterable[Addressed], notes: list[str]
) -> list[_Found]:
    """Each table with its file's address, and a name that no other book's table has."""
    held = {fold(card.name): card for card in known}
    whole, is_folder = path.resolve(), path.is_dir()
    names = []
    for one in found:
        grid = one.layout.grid
        grid.addresses = [
            *grid.addresses,
            file_address(str(whole / grid.file if is_folder else whole)),
        ]
        place = whole.parent.name if fold(whole.stem) == fold(one.name) else whole.stem
        names.append(beside_held(one.name, grid.addresses, grid.book or tidy(place), held))
    pairs = list(zip(found, unique_names(names), strict=True))
    if new := [name for one, name in pairs if name != one.name and fold(name) not in held]:
        notes.append(
            f"Named apart from the campaign's tables from elsewhere: {listed(new, 'and')}."
        )
    return [replace(one, name=name) for one, name in pairs]


def _names(layouts: list[Layout]) -> list[str]:
    """Tables that share a name are told apart by where they are or what they hold."""
    grids = [layout.grid for layout in layouts]
    places = [(grid.group, grid.outer_group, _FILE_ENDING.sub("", grid.file)) for grid in grids]
    names = with_places([grid.name for grid in grids], places)
    names = with_labels(names, [_labels(layout) for layout in layouts])
    for grid, name in zip(grids, names, strict=True):
        if len(name) > limits.NAME:
            grid.doubts.append(Doubt(f"its name was cut to the limit of {limits.NAME} characters."))
    return unique_names(names)


def _labels(layout: Layout) -> list[str]:
    blocks = (address.partition("#^")[2] for address in layout.grid.addresses)
    # Obsidian makes up ids such as "a1b2c3", which tell a reader nothing.
    ids = [one for one in blocks if re.fullmatch(r"\D+", one) and one != "main"]
    return [layout.grid.caption, *map(telling, layout.results), *ids]


def _linked(
    found: list[_Found], skipped: tuple[str, ...], known: tuple[Addressed, ...]
) -> Imported:
    linker = Linker([(one.checked.table, one.name) for one in found if not one.is_left_out], known)
    readings = []
    for one in found:
        grid = one.layout.grid
        table, doubts = linker.linked(one.checked, one.name, grid)
        table = replace_parts(table, addresses=tuple(dict.fromkeys(grid.addresses)))
        every, out = (*one.checked.doubts, *doubts), set(grid.drawn)
        drawn = tuple(
            at for at, line in enumerate(one.checked.numbers if out else ()) if line in out
        )
        line = one.layout.numbers[0]
        readings.append(Reading(table, grid.file, line, every, one.is_left_out, drawn))
    return Imported(tuple(readings), skipped, tuple(found), known)
