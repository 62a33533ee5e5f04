"""Hex Describe's lists: ";name" begins a table, and each row is "weight,text"."""

import re

from lighthouse_tui.importers.cells import Line, tidy
from lighthouse_tui.importers.grid import Grid, WrittenLink
from lighthouse_tui.importers.link_marks import mark
from lighthouse_tui.importers.markup import from_markdown
from lighthouse_tui.importers.progress import Progress
from lighthouse_tui.importers.table_dice import clean_dice
from lighthouse_tui.importers.text import lines_of
from lighthouse_tui.importers.weights import fill_by_weight

_OPENING = re.compile(r"(?:\s*+#.*+)*+\s*+;[^;#\n]++.*+(?:\s*+#.*+|\s*+;[^;\n]++$)*+\s*+\d+,", re.M)
_ROW = re.compile(r"(\d{1,6}),(.*)")
_CHOICE = re.compile(r"\[((?:[^\[\]|\ufdd0]+\|)+[^\[\]|\ufdd0]*)\]")
_BRACKETED = re.compile(r"\[([^\[\]]+)\](?!\()")
# Words around a table's name that remember its result for a map, or give it capitals.
_ONE_DRAW = re.compile(r"^(?:here|with|and|capitalize|titlecase) | as .+")


def is_hex_describe(opening: str) -> bool:
    return bool(_OPENING.match(opening))


def read_hex_describe(text: str, file: str, notes: list[str], progress: Progress) -> list[Grid]:
    tables: dict[str, list[tuple[int, Line]]] = {}
    rows: list[tuple[int, Line]] = []
    for number, line in enumerate(map(tidy, progress.through(lines_of(text))), 1):
        if line.startswith(";") and (name := line[1:].partition("#")[0].strip()):
            rows = tables[name] = []  # Hex Describe keeps the last table of a name
        elif found := _ROW.fullmatch(line):
            rows.append((int(found[1]) or 1, Line(number, (found[2],))))
        elif line and not line.startswith("#"):
            notes.append(f"Line {number} was skipped: it is neither a name nor a weight and a row.")
    addresses = {name: f"hex:{file}:{name}".replace("#", "") for name in tables}
    return [_grid(name, rows, addresses) for name, rows in tables.items()]


def _grid(name: str, rows: list[tuple[int, Line]], addresses: dict[str, str]) -> Grid:
    grid = Grid(name, addresses=[addresses[name]], keeps_blanks=True)

    def read(found: re.Match[str]) -> str:
        table = found[1] if found[1] in addresses else _ONE_DRAW.sub("", found[1])
        if table in addresses:
            return mark(grid.links, WrittenLink(table, address=addresses[table], label=table))
        dice = clean_dice(table.replace("x", "*"))
        return f"[[{dice}]]" if dice else found[0]

    def words(text: str) -> str:
        return _CHOICE.sub(r"[[one of \1]]", from_markdown(_BRACKETED.sub(read, text)))

    lines = [Line(one.number, (words(one.cells[0]),)) for _, one in rows]
    fill_by_weight(grid, lines, [weight for weight, _ in rows])
    unread = [one.number for one in lines if re.search(r"(?<!\[)\[(?!\[)", one.cells[0])]
    grid.doubt(unread, "the brackets on {} name no table or dice, so they stay as they are.")
    return grid
