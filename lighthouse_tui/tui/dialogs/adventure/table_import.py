"""How each table of a file was read, for the GM to check and mend before it is imported."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.host import Found
from lighthouse_tui.game.results.moves import suited
from lighthouse_tui.game.rules.books import Book
from lighthouse_tui.game.state.campaign import TableCard
from lighthouse_tui.game.tables.table import TableRow
from lighthouse_tui.storage.files import typed_path
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.dialog import STEPS, Dialog, clicked_row, within
from lighthouse_tui.tui.dialogs.form import ask
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.dialogs.reader import Reader, plain_page
from lighthouse_tui.tui.job import Job, Progress
from lighthouse_tui.tui.parts import divider
from lighthouse_tui.tui.text import Line, Span, padded, wrap
from lighthouse_tui.words import capital, counted, dotted, fold

if TYPE_CHECKING:
    from lighthouse_tui.importers.tables import Imported, TableReading

_DETAIL_ROWS = 7


def import_tables(
    context: DialogContext,
    save: Path,
    rehearse: Callable[[Book, bool, tuple[TableCard, ...]], None],
    file: str,
    dice: str = "",
    encoding: str = "",
    replace: bool = False,
    public: bool = False,
) -> None:
    path, known = typed_path(file), context.campaign.tables

    def read(encoding: str, progress: Progress) -> "Imported":
        from lighthouse_tui.importers.tables import read_tables

        imported = read_tables(path, known, dice, progress, encoding, replace)
        if not imported.readings:
            rehearse(imported.book, replace, ())
        return imported

    def store(imported: "Imported", progress: Progress) -> tuple[TableCard, ...]:
        from lighthouse_tui.storage.table_store import store_tables

        cards = store_tables(save, imported.tables, progress)
        rehearse(imported.book, replace, cards)
        return cards

    def keep(found: Found) -> None:
        send(context, "import", file=str(path), found=found, replace=replace, public=public)

    def show(imported: "Imported") -> None:
        if imported.readings:
            context.open(ImportPreview(context, store, path, imported, read, keep))
        else:
            keep(Found(book=imported.book))
            if imported.skipped:
                context.open(Reader("Left out", plain_page(imported.skipped)))

    context.start(Job(f"Reading {path.name}…", partial(read, encoding), show))


class ImportPreview(Dialog):
    keys = KeyTable("Checking an import")
    place = "overlay"
    width = 96

    def __init__(
        self,
        context: DialogContext,
        store: Callable[["Imported", Progress], tuple[TableCard, ...]],
        file: Path,
        imported: "Imported",
        read: Callable[[str, Progress], "Imported"],
        keep: Callable[[Found], None],
    ) -> None:
        self.title = f"Import {file.name}"
        self._context, self._store, self._file, self._read = context, store, file, read
        self._keep = keep
        self._held = {fold(card.name) for card in context.campaign.tables}
        self._show(imported)

    def _show(self, imported: "Imported") -> None:
        if not (readings := imported.readings):
            raise Refusal(f"Read in that way, {self._file.name} has no table.")
        self._imported = imported
        # What is in doubt comes first, and a table keeps its place as it is mended.
        self._order = sorted(range(len(readings)), key=lambda at: not readings[at].doubts)
        self._at = 0

    @property
    def _place(self) -> int:
        return self._order[self._at]

    @property
    def _reading(self) -> "TableReading":
        return self._imported.readings[self._place]

    @keys.on("enter", "Import", "Imports the tables that are ticked.")
    def _import(self, key: str) -> None:
        if not self._imported.tables and not self._imported.book:
            raise Refusal("Every table is left out. Space puts one back.")

        def finish(cards: tuple[TableCard, ...]) -> None:
            self._keep(Found(cards, self._imported.book, self._imported.drawn))
            self.close()

        store = partial(self._store, self._imported)
        self._context.start(Job("Importing…", store, finish, opens_dialog=False))

    @keys.on("d", "Dice", "Changes the table's dice.")
    def _ask_dice(self, key: str) -> None:
        self._ask("Dice", self._reading.table.dice, partial(self._imported.with_dice, self._place))

    @keys.on(
        "n", "Name", "Changes its name. Under the name of one in the campaign, it replaces that."
    )
    def _ask_name(self, key: str) -> None:
        self._ask("Name", self._reading.table.name, partial(self._imported.with_name, self._place))

    @keys.on(
        "t",
        "First is a title",
        "Takes the first row of a list without ranges as its title.",
        when=lambda self: not self._reading.layout.ranges,
    )
    def _take_title(self, key: str) -> None:
        self._imported = self._imported.with_title(self._place)

    @keys.on("e", "Encoding", "Reads the file again in another encoding, such as windows-1251.")
    def _ask_encoding(self, key: str) -> None:
        form = ask(self._file.name, "Encoding", self._read_again, hint="Such as windows-1251.")
        self._context.open(form.floating())

    @keys.on(" ", "In or out", "Leaves it out, or puts it back.")
    def _switch(self, key: str) -> None:
        self._imported = self._imported.with_left_out(self._place, not self._reading.is_left_out)

    @keys.on(
        "?",
        "All doubts",
        "Lists every doubt, with its line.",
        when=lambda self: self._imported.notes,
    )
    def _list_doubts(self, key: str) -> None:
        self._context.open(Reader("Doubts", plain_page(self._imported.notes)))

    def press_other(self, key: str) -> None:
        if key in STEPS:
            self._at = within(self._at + STEPS[key], self._order)
        elif (clicked := clicked_row(key)) is not None:
            self._at = clicked

    def _ask(self, label: str, text: str, changed: Callable[[str], "Imported"]) -> None:
        def change(typed: str) -> None:
            self._imported = changed(typed)

        self._context.open(ask(self._reading.table.name, label, change, text).floating())

    def _read_again(self, encoding: str) -> None:
        read = partial(self._read, encoding.strip())
        self._context.start(Job("Reading it again…", read, self._show, opens_dialog=False))

    def height(self, width: int) -> int:
        return len(self._skipped(width)) + min(16, len(self._order)) + _DETAIL_ROWS

    def _skipped(self, width: int) -> list[Line]:
        book = wrap([Span(f"Also {self._book}", "accent")], width, 2) if self._book else []
        if not (skipped := self._imported.skipped):
            return book
        rest = f" And {len(skipped) - 1:,} more: press ?" if len(skipped) > 1 else ""
        return [*book, *wrap([Span(f"! {skipped[0]}{rest}", "mixed")], width, 2)][:3]

    def lines(self, width: int, height: int) -> list[Line]:
        def line(at: int) -> Line:
            return self._row(self._imported.readings[self._order[at]], width)

        above = self._skipped(width)
        room = max(1, height - len(above) - _DETAIL_ROWS)
        tables = self.listing(len(self._order), self._at, width, room, line)
        return [*above, *tables, *self._detail(self._reading, width)]

    def _row(self, one: "TableReading", width: int) -> Line:
        table, role = one.table, "dim strike" if one.is_left_out else "text"
        return (
            Span("[ ] " if one.is_left_out else "[x] "),
            Span(padded(table.name, max(8, width - 50)), role),
            Span(f" {padded(table.dice, 10)}{counted(len(table.rows), 'row'):>11}  ", "dim"),
            Span(f"! {counted(len(one.doubts), 'doubt')} " if one.doubts else "", "mixed"),
            Span("replaces" if fold(table.name) in self._held else "", "accent"),
        )

    def _detail(self, one: "TableReading", width: int) -> list[Line]:
        is_text = not one.file.endswith((".json", ".yml", ".yaml", ".db"))
        first, last = one.table.ends
        lines = [
            divider(dotted(one.file, f"from line {one.line:,}" if is_text else ""), width, "dim"),
            (Span("First ", "dim"), *_shown(first)),
            (Span("Last  ", "dim"), *_shown(last)),
        ]
        for doubt in one.doubts[:_DETAIL_ROWS]:
            lines += wrap([Span(f"! {capital(doubt)}", "mixed")], width, 2)
        if len(lines) > _DETAIL_ROWS:
            return [*lines[: _DETAIL_ROWS - 1], (Span("  ? lists the rest", "dim"),)]
        return lines

    @property
    def _book(self) -> str:
        book = self._imported.book
        parts = {
            "playbook": book.playbooks,
            "definition": book.things,
            "move": suited(book.moves, self._context.rules),
            "foe": book.foes,
        }
        return dotted(*(counted(len(some), noun) for noun, some in parts.items() if some))

    def summary(self, width: int) -> list[Line]:
        kept = self._imported.kept
        doubted = sum(bool(one.doubts) for one in kept)
        said = dotted(counted(len(kept), "table"), f"{doubted:,} in doubt" if doubted else "")
        return [(Span(said, "mixed" if doubted else "dim"),)]


def _shown(one: TableRow) -> Line:
    return (Span(f"{one.totals:<7} ", "bold"), Span(dotted(*one.cells)[:200]))
