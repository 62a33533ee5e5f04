"""Pointing each link at its table, among those being imported and those already there."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import structs

from lighthouse_tui.game.tables.addresses import Addressed, note_of, tables_at
from lighthouse_tui.game.tables.drawing import column_place
from lighthouse_tui.game.tables.table import RandomTable, TableLink
from lighthouse_tui.importers.checks.dice import Checked
from lighthouse_tui.importers.grid import Grid, WrittenLink
from lighthouse_tui.words import cited, fold, listed


class _Target(NamedTuple):
    name: str
    addresses: tuple[str, ...]
    table: RandomTable | None  # if it is one of those being imported


class Linker:
    def __init__(
        self, tables: Iterable[tuple[RandomTable, str]], known: Iterable[Addressed]
    ) -> None:
        """`tables` pairs each table, under the name in its file, with the name it is to have."""
        self._by_key: dict[str, list[_Target]] = defaultdict(list)
        self._by_name: dict[str, list[_Target]] = defaultdict(list)
        replaced = set()
        for table, name in tables:
            replaced.add(fold(name))
            self._add(_Target(name, table.addresses, table), table.name)
        for card in reversed(list(known)):
            if fold(card.name) not in replaced:
                self._add(_Target(card.name, card.addresses, None), card.name)

    def _add(self, target: _Target, written_name: str) -> None:
        self._by_name[fold(written_name)].append(target)
        for key in set(map(_key, target.addresses)):
            self._by_key[key].append(target)

    def linked(self, checked: Checked, name: str, grid: Grid) -> tuple[RandomTable, list[str]]:
        """The table as it will be stored, and the links that cannot be followed."""
        table = checked.table
        places = [at for at, row in enumerate(table.rows) if row.links] if grid.links else []
        if not places:
            return structs.replace(table, name=name), []
        rows = list(table.rows)
        problems: dict[str, list[int]] = defaultdict(list)
        for at in places:
            links = []
            for written in rows[at].links:
                assert isinstance(written, WrittenLink)
                link, problem = self._followed(written, table)
                links += [link] if link else []
                if problem:
                    problems[problem].append(checked.numbers[at])
            rows[at] = structs.replace(rows[at], links=tuple(links))
        report = Grid(name, unit=grid.unit)
        for problem, numbers in problems.items():
            report.doubt(numbers, f"a link on {{}} {problem}")
        return structs.replace(table, name=name, rows=tuple(rows)), report.doubts

    def _followed(self, written: WrittenLink, home: RandomTable) -> tuple[TableLink | None, str]:
        link = TableLink(
            **{field: getattr(written, field) for field in TableLink.__struct_fields__}
        )
        if not written.table:
            return link, ""
        found = self._at(written.address, home)
        if not found and written.by_name:
            link = structs.replace(link, address="")
            found = _newest(self._by_name.get(fold(written.table), []))
        if not found:
            missing = f"leads to {cited(written.table)}, which has not been imported."
            return (None, "") if written.optional else (link, missing)
        if len(found) > 1:
            return link, f"could lead to {listed(one.name for one in found)}. Make it say which."
        (target,) = found
        problem = ""
        table = target.table
        if link.column and table and table.columns and column_place(table, link.column) is None:
            problem = f"asks for {cited(link.column)}, which is no column of {target.name}."
        own, other = (note_of("".join(one.addresses[:1])) for one in (home, target))
        if own == other and len(note_of(link.address)) > len(own):
            problem = f"names {cited(written.table)}, which was taken to be in this note."
        if target.table is home:
            return structs.replace(link, table="", address=""), problem
        return structs.replace(link, table=target.name), problem

    def _at(self, address: str, home: RandomTable) -> list[_Target]:
        found = _newest(tables_at(address, self._by_key.get(_key(address), [])) if address else [])
        if len(found) > 1 and (notes := [*filter(None, map(note_of, home.addresses))]):
            # Of two notes with one name, Obsidian takes the one in the same folder.
            beside = posixpath.join(posixpath.dirname(notes[0]), note_of(address))
            found = [one for one in found if beside in map(note_of, one.addresses)] or found
        # A link to a block means one table, so two in the campaign are an old and a new import.
        is_one_table = all(one.table is None and address in one.addresses for one in found)
        return found[:1] if is_one_table and not address.endswith("#") else found


def _newest(targets: list[_Target]) -> list[_Target]:
    return [one for one in targets if one.table] or targets


def _key(address: str) -> str:
    return note_of(address).rpartition("/")[2] or address
