"""Reading the random tables in a file, a folder or a note, and letting the GM mend the reading."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from msgspec import structs

from lighthouse_tui import limits
from lighthouse_tui.dice.notation import parse
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.rules.books import Book
from lighthouse_tui.game.state.campaign import TableCard
from lighthouse_tui.game.tables.addresses import Addressed, file_address
from lighthouse_tui.game.tables.table import RandomTable
from lighthouse_tui.importers.checks.dice import Checked, check
from lighthouse_tui.importers.checks.links import Linker
from lighthouse_tui.importers.checks.names import (
    beside_held,
    unique_names,
    with_labels,
    with_places,
)
from lighthouse_tui.importers.checks.words import doubt_results
from lighthouse_tui.importers.formats.dispatch import TABLE_FILES, read_grids
from lighthouse_tui.importers.formats.files import Files, checked_row_count
from lighthouse_tui.importers.formats.markdown import read_markdown
from lighthouse_tui.importers.formats.note_links import NoteLinks
from lighthouse_tui.importers.grid import tidy
from lighthouse_tui.importers.layout.dice import clean_dice
from lighthouse_tui.importers.layout.rows import Layout, lay_out
from lighthouse_tui.importers.layout.shapes import telling
from lighthouse_tui.importers.progress import reporting, staged
from lighthouse_tui.markdown.document import Document
from lighthouse_tui.storage.files import shipped
from lighthouse_tui.words import cited, counted, fold, listed

_NOTES_FOR_A_TABLE = 10
_IN_A_REPLY = 50
_FILE_ENDING = re.compile(r"(_[A-Za-z0-9]{16})?\.[^./]*$")  # Foundry's tools add the id
_FORMATS = (
    "Tables come from Foundry VTT, Datasworn, Markdown, web pages, CSV, "
    "or text with one entry a line. Playbooks and foes come from Foundry and Datasworn."
)


@dataclass(frozen=True)
class TableReading:
    """How one table was read."""

    layout: Layout
    checked: Checked
    table: RandomTable  # as it will be stored: under its own name, with its links followed
    result_doubts: Sequence[str] = ()
    link_doubts: Sequence[str] = ()
    is_left_out: bool = False

    @property
    def doubts(self) -> tuple[str, ...]:
        return (*self.checked.doubts, *self.result_doubts, *self.link_doubts)

    @property
    def file(self) -> str:
        """The file's path within the folder that was imported."""
        return self.layout.grid.file

    @property
    def line(self) -> int:
        """The line of the first row."""
        return self.layout.numbers[0]

    def named(self, name: str) -> "TableReading":
        return replace(self, table=structs.replace(self.table, name=name))


@dataclass(frozen=True)
class Imported:
    """What was read. Each change gives a new one, or a Refusal; `at` is a place in `readings`."""

    readings: tuple[TableReading, ...]
    skipped: tuple[str, ...]  # sentences on the tables, lines and files that could not be used
    known: tuple[Addressed, ...] = ()  # the campaign's tables
    book: Book = field(default_factory=Book)

    @property
    def kept(self) -> list[TableReading]:
        return [one for one in self.readings if not one.is_left_out]

    @property
    def tables(self) -> tuple[RandomTable, ...]:
        return tuple(one.table for one in self.kept)

    @property
    def drawn(self) -> dict[str, tuple[int, ...]]:
        """By table, the places of the rows that are out until a reshuffle."""
        return {
            one.table.name: tuple(at for at, line in enumerate(one.checked.numbers) if line in out)
            for one in self.kept
            if (out := set(one.layout.grid.drawn))
        }

    @property
    def reply(self) -> tuple[str, ...]:
        """Each table's outline, and then the notes. Of very many tables, those in doubt."""
        readings, notes = self.kept, self.notes[: len(self.skipped) + _IN_A_REPLY]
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
        for one in self.kept:
            texts = [*one.doubts[:_NOTES_FOR_A_TABLE]]
            if more := len(one.doubts) - len(texts):
                texts.append(f"{counted(more, 'more problem')} not listed.")
            for text in texts:
                holders[text].append(one.table.name + (f" in {one.file}" if is_folder else ""))
        doubts = (f"{listed(names, 'and')}: {text}" for text, names in holders.items())
        return (*self.skipped, *doubts)

    def with_dice(self, at: int, dice: str) -> "Imported":
        """Give a table other dice. Blank ones go back to those that were read."""
        one = self.readings[at]
        return self._with(at, replace(one, checked=check(one.layout, _chosen(dice))))

    def with_title(self, at: int) -> "Imported":
        """Take the first row of a list without ranges as its title, and so as no row."""
        one, layout = self.readings[at], self.readings[at].layout
        if layout.ranges or len(layout.rows) < 2:
            raise Refusal("Only a list without ranges can start with a title.")
        rows = [structs.replace(row, low=n, high=n) for n, row in enumerate(layout.rows[1:], 1)]
        grid = replace(layout.grid, hints=(*layout.rows[0].cells, *layout.grid.hints))
        layout = replace(layout, grid=grid, rows=rows, numbers=layout.numbers[1:])
        return self._with(at, _doubted(replace(one, layout=layout, checked=check(layout))))

    def with_name(self, at: int, name: str) -> "Imported":
        if not (name := tidy(name)):
            raise Refusal("A table needs a name.")
        limits.check(len(name), limits.NAME, "characters in a name")
        return self._with(at, self.readings[at].named(name))

    def with_left_out(self, at: int, is_left_out: bool = True) -> "Imported":
        return self._with(at, replace(self.readings[at], is_left_out=is_left_out))

    def _with(self, at: int, changed: TableReading) -> "Imported":
        others = (one.table.name for one in self.kept if one is not self.readings[at])
        if not changed.is_left_out and fold(changed.table.name) in map(fold, others):
            raise Refusal(f"Another of these tables is called {cited(changed.table.name)}.")
        readings = [*self.readings[:at], changed, *self.readings[at + 1 :]]
        return replace(self, readings=_linked(readings, self.known))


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
    with reporting(progress):
        files = Files(path, TABLE_FILES, encoding)
        grids, book = read_grids(files)
        layouts = lay_out(staged(grids, lambda grid: len(grid.lines), 0.7))
        if chosen and (many := sum(bool(layout.rows) for layout in layouts)) > 1:
            raise Refusal(f"Dice can be given only for a file of one table, and this has {many:,}.")
        whole = path.resolve()
        for layout in layouts:
            source = whole / layout.grid.file if files.is_folder else whole
            layout.grid.addresses = [*layout.grid.addresses, file_address(str(source))]
        readings = [*map(_doubted, _checked(layouts, chosen, files.notes))]
        if not readings and not book:
            raise Refusal(
                f"{path.name} has no usable table. {' '.join(files.notes[:2]) or _FORMATS}"
            )
        if not replaces:
            readings = _beside_other_books(readings, whole, known, files.notes)
        return Imported(_linked(readings, known), tuple(files.notes), known, book)


def read_note(
    document: Document,
    path: str,
    find_note: Callable[[str], str | None] | None = None,
    secret_lines: Set[int] | None = None,
) -> tuple[TableReading, ...]:
    """The tables of a note, if it has any. `path` is from the top of its vault, with slashes.

    `find_note` gives the path of the note that a link names. Links to other notes are left for
    `draw` to follow by their addresses.
    """
    checked_row_count(document.source.body)
    links = NoteLinks(f"/{path.lstrip('/')}", find_note)
    grids = read_markdown(document, links, [], secret_lines)
    for grid in grids:
        grid.file = path
    return _linked([*_checked(lay_out(grids), "", [])], ())


@cache
def shipped_tables() -> dict[str, RandomTable]:
    """The tables that come with the program, by the name of the file."""
    paths = sorted((shipped("rules") / "tables").rglob("*.md"))
    documents = {path.name: Document(path.read_text("utf-8")) for path in paths}
    return {name: read_note(document, name)[0].table for name, document in documents.items()}


@cache
def shipped_cards(wanted: tuple[str, ...] = ()) -> tuple[TableCard, ...]:
    """Those for every game, and of those in the folder for single games, the `wanted`."""
    common = {path.name for path in (shipped("rules") / "tables").glob("*.md")}
    cards = (TableCard(one.name, one.dice, name) for name, one in shipped_tables().items())
    return tuple(one for one in cards if one.file in common or one.name in wanted)


def _chosen(dice: str) -> str:
    if not dice.strip():
        return ""
    parse(dice)  # for its refusal, which says what is wrong
    if not clean_dice(dice):
        raise Refusal(f"{cited(dice)} cannot be a table's dice. They look like 1d20, 2d6 or d66.")
    return clean_dice(dice)


def _checked(layouts: list[Layout], dice: str, skipped: list[str]) -> Iterator[TableReading]:
    pairs = list(zip(layouts, _names(layouts), strict=True))
    for layout, name in staged(pairs, lambda pair: len(pair[0].rows), 0.9):
        try:
            checked = check(layout, dice)
            yield TableReading(layout, checked, structs.replace(checked.table, name=name))
        except Refusal as refusal:
            skipped.append(f"{cited(name)} was skipped: {refusal}")
            skipped += (f"{name}: {one}" for one in layout.grid.doubts[:_NOTES_FOR_A_TABLE])


def _doubted(reading: TableReading) -> TableReading:
    return replace(reading, result_doubts=doubt_results(reading.layout))


def _beside_other_books(
    readings: list[TableReading], path: Path, known: Iterable[Addressed], notes: list[str]
) -> list[TableReading]:
    """Each table under a name that no other book's table has in the campaign."""
    held = {fold(card.name): card for card in known}
    names = []
    for one in readings:
        place = path.parent.name if fold(path.stem) == fold(one.table.name) else path.stem
        names.append(beside_held(one.table, one.layout.grid.book or tidy(place), held))
    pairs = list(zip(readings, unique_names(names), strict=True))
    if new := [name for one, name in pairs if name != one.table.name and fold(name) not in held]:
        notes.append(
            f"Named apart from the campaign's tables from elsewhere: {listed(new, 'and')}."
        )
    return [one.named(name) for one, name in pairs]


def _names(layouts: list[Layout]) -> list[str]:
    """Each table's name. Those that share one are told apart by their places or contents."""
    grids = [layout.grid for layout in layouts]
    places = [(grid.group, grid.outer_group, _FILE_ENDING.sub("", grid.file)) for grid in grids]
    names = with_places([grid.name for grid in grids], places)
    names = with_labels(names, [_labels(layout) for layout in layouts])
    for grid, name in zip(grids, names, strict=True):
        if len(name) > limits.NAME:
            grid.doubts.append(f"its name was cut to the limit of {limits.NAME} characters.")
    return unique_names(names)


def _labels(layout: Layout) -> list[str]:
    blocks = (address.partition("#^")[2] for address in layout.grid.addresses)
    # Obsidian makes up ids such as "a1b2c3", which tell a reader nothing.
    ids = [one for one in blocks if re.fullmatch(r"\D+", one) and one != "main"]
    return [layout.grid.caption, *map(telling, layout.results), *ids]


def _linked(readings: list[TableReading], known: Iterable[Addressed]) -> tuple[TableReading, ...]:
    kept = [(one.checked.table, one.table.name) for one in readings if not one.is_left_out]
    linker, linked = Linker(kept, known), []
    for one in readings:
        table, doubts = linker.linked(one.checked, one.table.name, one.layout.grid)
        linked.append(replace(one, table=table, link_doubts=doubts))
    return tuple(linked)
