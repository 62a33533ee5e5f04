"""Text in which each row has a weight: Roll20's TableExport, and Hex Describe's lists."""

import re
from collections import defaultdict

from lighthouse_tui.importers.formats.files import lines_of
from lighthouse_tui.importers.formats.markup import from_html, from_markdown
from lighthouse_tui.importers.grid import Grid, Line, WrittenLink, mark, tidy
from lighthouse_tui.importers.layout.dice import clean_dice

# TableExport hides "[" and "--" from the chat, as in "<%%91%%>".
_HIDDEN = re.compile(r"<%%([0-9]{2,3})%%>")
_HEX_TABLE = re.compile(r"^;[^;#\n].*+(?:\s*+#.*+)*+\s*+\d+,", re.MULTILINE)
_HEX_ROW = re.compile(r"(\d{1,6}),(.*)")
_CHOICE = re.compile(r"\[((?:[^\[\]|\ufdd0]+\|)+[^\[\]|\ufdd0]*)\]")
_BRACKETED = re.compile(r"\[([^\[\]]+)\](?!\()")
# Words around a table's name that remember its result for a map, or give it capitals.
_ONE_DRAW = re.compile(r"^(?:here|with|and|capitalize|titlecase) | as .+")


def is_roll20_export(opening: str) -> bool:
    return opening.lstrip().startswith("!import-table")


def read_roll20(text: str, notes: list[str]) -> list[Grid]:
    """The tables in lines such as "!import-table-item --table --words --weight --"."""
    tables: dict[str, dict[Line, int]] = defaultdict(dict)
    for number, line in enumerate(lines_of(text), 1):
        command, *parts = (part.strip() for part in re.split(r"\s--", tidy(line)))
        if command == "!import-table-item" and len(parts) > 1:
            name, words, weight = [*parts, ""][:3]
            if re.fullmatch("([1-9][0-9]{0,5})?", weight):
                tables[name][Line(number, (_unhidden(words),))] = int(weight or 1)
            else:
                notes.append(f"Line {number} was skipped: its weight is no whole number above 0.")
        elif command and command != "!import-table":
            notes.append(f"Line {number} was skipped: it is neither a table nor an item.")
    grids = [Grid(_unhidden(name) or "Table") for name in tables]
    for grid, rows in zip(grids, tables.values(), strict=True):
        grid.fill_by_weight([*rows], [*rows.values()])
    return grids


def _unhidden(text: str) -> str:
    return from_html(_HIDDEN.sub(lambda found: chr(int(found[1])), text.replace("<%%-%%>", "--")))


def is_hex_describe(opening: str) -> bool:
    return bool(_HEX_TABLE.search(opening))


def read_hex_describe(text: str, file: str, notes: list[str]) -> list[Grid]:
    """The tables that each begin with ";name", and have rows of "weight,text"."""
    tables: dict[str, dict[Line, int]] = {}
    rows: dict[Line, int] = {}
    for number, line in enumerate(map(tidy, lines_of(text)), 1):
        if line.startswith(";") and (name := line[1:].partition("#")[0].strip()):
            rows = tables[name] = {}  # Hex Describe keeps the last table of a name
        elif found := _HEX_ROW.fullmatch(line):
            rows[Line(number, (found[2],))] = int(found[1]) or 1
        elif line and not line.startswith("#"):
            notes.append(f"Line {number} was skipped: it is neither a name nor a weight and a row.")
    addresses = {name: f"hex:{file}:{name}".replace("#", "") for name in tables}
    return [_hex_grid(name, rows, addresses) for name, rows in tables.items()]


def _hex_grid(name: str, rows: dict[Line, int], addresses: dict[str, str]) -> Grid:
    grid = Grid(name, addresses=[addresses[name]], keeps_blanks=True)

    def read(found: re.Match[str]) -> str:
        table = found[1] if found[1] in addresses else _ONE_DRAW.sub("", found[1])
        if table in addresses:
            return mark(grid.links, WrittenLink(table, address=addresses[table], label=table))
        dice = clean_dice(table.replace("x", "*"))
        return f"[[{dice}]]" if dice else found[0]

    def words(text: str) -> str:
        return _CHOICE.sub(r"[[one of \1]]", from_markdown(_BRACKETED.sub(read, text)))

    lines = [Line(one.number, (words(one.cells[0]),)) for one in rows]
    grid.fill_by_weight(lines, [*rows.values()])
    unread = [one.number for one in lines if re.search(r"(?<!\[)\[(?!\[)", one.cells[0])]
    grid.doubt(unread, "the brackets on {} name no table or dice, so they stay as they are.")
    return grid
