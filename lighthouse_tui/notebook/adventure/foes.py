"""The foes of all the notes, read where their stat blocks lie."""

import re

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.rules.books import FieldValue, ReadySheet
from lighthouse_tui.notebook.adventure.stat_blocks import (
    BASES,
    FOR_THE_PLUGIN,
    Block,
    plain_value,
    stat_blocks,
)
from lighthouse_tui.notebook.catalog import Catalog
from lighthouse_tui.notebook.names import key_of, name_of
from lighthouse_tui.words import cited, fold, listed

_EXPLAINED = re.compile(r"([+-]?\d+) ?\(.*\)")  # as in "18 (4d8)" and "16 (mail)"


class NoteFoes:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def names(self) -> list[str]:
        return [name for (name,) in self._catalog.rows("SELECT name FROM foes GROUP BY key")]

    def search(self, typed: str, limit: int) -> list[tuple[str, str]]:
        """The foes whose names have the typed words in them, each with its note's name."""
        query = "SELECT name, path FROM foes JOIN notes ON id = note WHERE instr(key, ?) LIMIT ?"
        rows = self._catalog.rows(query, key_of(typed), limit) if key_of(typed) else []
        return [(name, name_of(path)) for name, path in rows]

    def foe(self, name: str) -> ReadySheet:
        """The foe of that name, as its note is now."""
        sheet: dict[str, FieldValue] = {}
        abilities, lines = {}, []
        for key, value in self._block(name, limits.EMBED_DEPTH).items():
            members = value if isinstance(value, list) else [value]
            tables = [one for one in members if isinstance(one, dict)]
            texts = tuple(filter(None, map(plain_value, members)))
            if key in FOR_THE_PLUGIN:
                continue
            for table in ({fold(str(k)): one for k, one in each.items()} for each in tables):
                if called := plain_value(table.get("name"))[: limits.NAME]:
                    abilities[called] = plain_value(table.get("desc"))
                else:
                    pairs = (f"{plain_value(k)} {plain_value(one)}" for k, one in table.items())
                    lines.append(f"{plain_value(key).title()}: {', '.join(pairs)}")
            if len(texts) == 1 and (explained := _EXPLAINED.fullmatch(texts[0])):
                sheet[plain_value(key)] = explained[1]
                lines.append(f"{plain_value(key).title()}: {texts[0]}")
            elif texts:
                sheet[plain_value(key)] = texts if isinstance(value, list) else texts[0]
        limits.check(len(abilities), limits.ITEMS, "abilities in a stat block")
        return ReadySheet(name, "\n".join(lines), sheet, abilities)

    def _block(self, name: str, depth: int) -> Block:
        query = "SELECT DISTINCT path FROM foes JOIN notes ON id = note WHERE key = ? ORDER BY path"
        found = {
            path: block
            for (path,) in self._catalog.rows(query, key_of(name))
            for called, block in stat_blocks(self._catalog.note(path)).items()
            if key_of(called) == key_of(name)
        }
        if not found:
            raise Refusal(f"No note has a stat block called {cited(name)}.")
        block, *others = found.values()
        if any(one != block for one in others):
            raise Refusal(f"{name} has different stat blocks in {listed(found, 'and')}.")
        base = next(filter(None, (plain_value(block.get(key)) for key in BASES)), name)
        is_based = depth and key_of(base) != key_of(name)
        return (self._block(base, depth - 1) if is_based else {}) | block
