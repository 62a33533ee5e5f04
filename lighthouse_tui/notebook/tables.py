"""The random tables of all the notes, drawn on where they lie."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.tables.addresses import note_address, note_of, tables_at
from lighthouse_tui.game.tables.table import RandomTable
from lighthouse_tui.importers.checks.names import unique_names, with_places
from lighthouse_tui.notebook.catalog import Catalog
from lighthouse_tui.notebook.names import key_of, name_key, name_of, shown_path
from lighthouse_tui.notebook.note import Note, NoteTable
from lighthouse_tui.notebook.reading.blocks import TableDraw
from lighthouse_tui.words import cited, hint, inert, listed

_LISTED = "SELECT key, name, dice, path, line FROM tables JOIN notes ON id = note"
_NAMES_TRIED_FOR_A_HINT = 2_000


class TableEntry(NamedTuple):
    name: str  # no other table in the notes has it
    dice: str
    note: str
    path: str
    line: int


class Drawable(NamedTuple):
    """A table, and how `draw` finds the tables that it links to."""

    table: RandomTable
    find: Callable[[str], RandomTable | None]


class Tables:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def all(self) -> list[TableEntry]:
        return _entries(self._catalog.rows(_LISTED))

    def search(self, typed: str, limit: int = 20) -> list[TableEntry]:
        """The tables whose names have a word that starts with each typed one, best first."""
        if not (words := key_of(typed).split()[:20]):
            return []
        tests = " AND ".join(["instr(' ' || key, ' ' || ?)"] * len(words))
        keys = self._catalog.rows(
            f"SELECT DISTINCT key FROM tables WHERE {tests} ORDER BY length(key), key LIMIT ?",
            *(*words, limit),
        )
        return [entry for (key,) in keys for entry in self._called(key)][:limit]

    def find(self, typed: str) -> TableEntry:
        """The table with that name, or in the note of that name, or whose name starts so."""
        key = key_of(typed)
        found = self._called(key)
        # A page that gathers many tables gives way to the note that is named after this one.
        found = [one for one in found if name_key(one.path) == key] or found
        if len(found) == 1:
            return found[0]
        every = self.all()
        paths = [] if found else self._catalog.matches(typed, None)
        if len(paths) == 1 and (own := [one for one in every if one.path in paths]):
            return min(own, key=lambda one: one.line)
        starting = [one for one in found or every if key and key_of(one.name).startswith(key)]
        starting = [one for one in starting if key_of(one.name) == key] or starting
        if len(starting) == 1:
            return starting[0]
        if starting:
            raise Refusal(f"{cited(inert(typed))} could be {listed(one.name for one in starting)}.")
        close = hint(typed, [one.name for one in every[:_NAMES_TRIED_FOR_A_HINT]])
        raise Refusal(f"No table in the notes is called {cited(inert(typed))}.{close}")

    def load(self, entry: TableEntry) -> Drawable:
        tables = self._read(self._catalog.note(entry.path))
        # The note may have changed since it was listed, so the name counts for more than the line.
        named = [one for one in tables if one.name and entry.name.startswith(one.name)]
        if not named:
            raise Refusal(f"{entry.note} no longer has the table {entry.name}.")
        found = max(named, key=lambda one: (one.line == entry.line, len(one.name)))
        return Drawable(replace(found.table, name=entry.name), self._finder(tables))

    def drawn_on(self, target: TableDraw) -> Drawable:
        note = self._catalog.note(target.origin) if target.origin else Note(target.text)
        if not target.address:
            tables = self._read(note)
            there = (one for one in tables if one.line == target.line)
            if found := next((one for one in there if target.name in ("", one.name)), None):
                named = replace(found.table, name=found.name or found.table.name)
                return Drawable(named, self._finder(tables))
            raise Refusal("The note has changed, and that table is no longer there.")
        tables, table = self._at(target.address, note)
        if not table:
            raise Refusal(f"There is no table at {cited(inert(target.address.strip('/#')))}.")
        return Drawable(table, self._finder(tables))

    def _called(self, key: str) -> list[TableEntry]:
        return _entries(self._catalog.rows(f"{_LISTED} WHERE key = ?", key))

    def _read(self, note: Note) -> list[NoteTable]:
        def find_note(written: str) -> str | None:
            return self._catalog.resolve(written, note.path)

        # The survey's tables will do, unless their links have to be looked up.
        tables = note.survey().tables
        if tables and not any(row.links for one in tables for row in one.table.rows):
            return tables
        return note.read_tables(find_note)

    def _at(self, address: str, home: Note | None) -> tuple[list[NoteTable], RandomTable | None]:
        """The tables of the note that an address names, and the one that it means."""
        written, origin = note_of(address), home.path if home else ""
        if home and written == note_of(note_address(origin)):
            note = home
        elif path := self._catalog.resolve(written, "" if address[0] == "/" else origin):
            note = self._catalog.note(path)
        else:
            return [], None
        tables = self._read(note)
        wanted = f"{note_address(f'/{note.path}')}{address.partition('#')[2]}"
        # A link to a whole note means its first real table.
        by_worth = sorted(tables, key=lambda one: not one.name)
        return tables, next(iter(tables_at(wanted, [one.table for one in by_worth])), None)

    def _finder(self, home: list[NoteTable]) -> Callable[[str], RandomTable | None]:
        """Finds a linked table: by name in the same note, and by address in any other."""
        by_name = {one.table.name: one.table for one in home}
        by_address: dict[str, RandomTable | None] = {}

        def find(wanted: str) -> RandomTable | None:
            if wanted in by_name or not wanted.startswith("/"):
                return by_name.get(wanted)
            if wanted not in by_address:
                by_address[wanted] = None
                with suppress(Refusal):
                    tables, by_address[wanted] = self._at(wanted, None)
                    for one in tables:
                        by_name.setdefault(one.table.name, one.table)
            return by_address[wanted]

        return lambda wanted: find(wanted) or _own(wanted, home)


def _own(address: str, tables: list[NoteTable]) -> RandomTable | None:
    return next((one.table for one in tables if address in one.table.addresses), None)


def _entries(rows: list[Any]) -> list[TableEntry]:
    """The rows as entries. Namesakes are told apart by their notes' names, then by their paths."""
    rows = sorted(rows)
    places = [(name_of(path), shown_path(path).rpartition("/")[0]) for *_, path, _ in rows]
    names = unique_names(with_places([row[1] for row in rows], places))
    return [
        TableEntry(name, dice, note, path, line)
        for name, (note, _), (_, _, dice, path, line) in zip(names, places, rows, strict=True)
    ]
