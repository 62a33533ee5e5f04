"""Everything that can be rolled in a Datasworn package, of version 0.0.10 or 0.1.0."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated

import msgspec
from msgspec import structs

from lighthouse_tui import limits
from lighthouse_tui.importers.formats.markup import from_markdown
from lighthouse_tui.importers.formats.records import Document, Holders, read_row, text_at
from lighthouse_tui.importers.grid import Grid, Line, WrittenLink, mark, tidy
from lighthouse_tui.importers.layout.dice import clean_dice
from lighthouse_tui.words import capital, listed

_TEXTS = ("text", "text2", "text3")
# Where rows are kept, and what that adds to their holder's name.
_ROWS = {
    "rows": "",
    "options": "",
    "features": " Features",
    "dangers": " Dangers",
    "denizens": " Denizens",
}
_MACRO = re.compile(r"\{\{(text[23]?|result|table)[:>]([^{}]+)\}\}")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]+)\]\(([^()\s]+)\)")


class _Range(msgspec.Struct):
    min: int | None = None
    max: int | None = None


class _FurtherRoll(msgspec.Struct):
    oracle: str | None = None
    dice: str | None = None
    duplicates: str | None = None
    number_of_rolls: Annotated[int, msgspec.Meta(ge=1, le=limits.DICE)] | None = None


class _Texts(msgspec.Struct):
    text: str | int | None = None
    text2: str | int | None = None
    text3: str | int | None = None


class _Row(_Texts):
    min: int | None = None
    max: int | None = None
    roll: _Range | str | int | None = None
    template: _Texts | None = None
    oracle_rolls: list[_FurtherRoll] | None = None
    # A truth's option.
    summary: str | None = None
    description: str | None = None
    quest_starter: str | None = None
    table: dict[str, object] | None = None
    # A site's denizen.
    name: str | None = None
    npc: str | None = None
    frequency: str | None = None


def oracle_address(written: str) -> str:
    """One form for 0.0.10's "classic/oracles/x" and 0.1.0's "oracle_rollable:classic/x"."""
    return "datasworn:" + tidy(written).rpartition(":")[2].replace("/oracles/", "/", 1)


def read_oracles(holder: Document, around: Holders, names: Mapping[str, str]) -> Iterator[Grid]:
    """The tables that a document keeps. `names` has the name of everything with an id."""
    for key, suffix in _ROWS.items():
        rows = holder.get(key)
        if not isinstance(rows, list) or not (key == "rows" or any(map(_has_range, rows))):
            continue
        name, own_id = text_at(holder, "name") or around[0], text_at(holder, "_id")
        if re.fullmatch(r"Table [A-Z]", name) and around[0]:
            name += f" ({around[0]})"
        grid = Grid(name + suffix, form="exact", unit="row", group=around[0], outer_group=around[1])
        grid.dice = text_at(holder, "dice") or ("" if key == "rows" else "1d100")
        grid.addresses = [oracle_address(f"{own_id}/{key}" if suffix else own_id)] if own_id else []
        grid.book = text_at(holder, "_source", "title")
        grid.header = ("Roll", *(text_at(holder, "column_labels", text) for text in _TEXTS))
        if key == "options":
            # A column called only "Truth" would be kept from the players.
            grid.group, grid.header = "Truths", ("Roll", "Truth of the world", "Quest starter")
            _name_inner_tables(rows, name, own_id)
        _fill(grid, rows, names)
        yield grid


def _has_range(row: object) -> bool:
    return isinstance(row, dict) and ("min" in row or isinstance(row.get("roll"), dict))


def _name_inner_tables(options: list[object], truth: str, truth_id: str) -> None:
    """Give each option's table a name and an id from its place, since 0.0.10 has neither."""
    for at, option in enumerate(options):
        if isinstance(option, dict) and isinstance(table := option.get("table"), dict):
            table.setdefault("name", f"{truth}, option {at + 1}")
            table.setdefault("_id", f"{truth_id or truth}/{at}")


def _fill(grid: Grid, written: list[object], names: Mapping[str, str]) -> None:
    for number, one in enumerate(written, 1):
        if (row := read_row(grid, number, one, _Row)) is None:
            continue
        for further in [*(row.oracle_rolls or [])]:
            if row.oracle_rolls and (choices := _tables_under(further.oracle or "", names)):
                row.oracle_rolls.remove(further)
                grid.doubt(number, f"{{}} leaves it to you to draw on {listed(choices)}.")
        if roll := _roll(row):
            grid.lines.append(Line(number, (roll, *_cells(row, grid, names))))
        else:
            grid.doubt(number, "{} was skipped: it cannot be rolled.")


def _tables_under(oracle: str, names: Mapping[str, str]) -> list[str]:
    """The choices, if a further roll names a collection of tables instead of a table."""
    if not oracle or oracle in names:
        return []
    return [name for key, name in names.items() if key.rpartition("/")[0] == oracle]


def _roll(row: _Row) -> str:
    if isinstance(row.roll, str | int):
        return str(row.roll)
    ends = row.roll or row
    return "" if ends.min is None or ends.max is None else f"{ends.min} to {ends.max}"


def _texts(row: _Row, names: Mapping[str, str]) -> list[str]:
    if row.frequency:
        npc = row.npc or ""
        from_id = capital(npc.rpartition("/")[2].replace("_", " "))
        who = row.name or names.get(npc) or from_id or "A denizen of your choice"
        return [f"{who} ({row.frequency.replace('_', ' ')})"]
    if row.text is None and (row.summary or row.description):
        return [f"{row.summary or ''} {row.description or ''}", row.quest_starter or ""]
    texts = (getattr(row.template, key, None) or getattr(row, key) for key in _TEXTS)
    return ["" if text is None else str(text) for text in texts]


def _cells(row: _Row, grid: Grid, names: Mapping[str, str]) -> list[str]:
    further = [_link(one, names) for one in row.oracle_rolls or []]
    if inner := text_at(row.table, "_id"):
        further.append(_link(_FurtherRoll(inner), names))

    def taken(address: str) -> WrittenLink | None:
        link = next((one for one in further if one.address == address), None)
        if link:
            further.remove(link)
        return link

    def from_macro(found: re.Match[str]) -> str:
        link = taken(oracle_address(found[2])) or _link(_FurtherRoll(found[2]), names)
        column = {"table": "", "text2": "2", "text3": "3"}.get(found[1], "1")
        return mark(grid.links, structs.replace(link, column=column, label=link.table))

    def from_link(found: re.Match[str]) -> str:
        # A link that is the row's whole text is a result in itself, such as a kind of faction.
        link = taken(oracle_address(found[2])) if found[0] != found.string else None
        if not link:
            return found[0]
        return mark(grid.links, structs.replace(link, label=from_markdown(found[1])))

    marked = (
        _MARKDOWN_LINK.sub(from_link, _MACRO.sub(from_macro, text)) for text in _texts(row, names)
    )
    cells = [from_markdown(text) for text in marked]
    cells[0] += "".join(mark(grid.links, link) for link in further)
    return cells


def _link(further: _FurtherRoll, names: Mapping[str, str]) -> WrittenLink:
    oracle = tidy(further.oracle or "")
    if oracle and oracle not in names:
        # Starforged's templates write "factions/legacy" for "factions/name/legacy".
        folder, _, last = oracle.rpartition("/")
        deeper = [one for one in names if one.startswith(f"{folder}/") and one.endswith(f"/{last}")]
        oracle = deeper[0] if len(deeper) == 1 else oracle
    return WrittenLink(
        table=names.get(oracle, oracle),
        times=further.number_of_rolls or 1,
        distinct=further.duplicates in (None, "reroll"),
        dice=clean_dice(further.dice or ""),
        address=oracle_address(oracle) if oracle else "",
    )
