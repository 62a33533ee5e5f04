"""Characters in a spreadsheet, which has a row or else a column for each."""

from collections.abc import Callable
from itertools import zip_longest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.importers.formats.delimited import choose_delimiter, split_lines
from lighthouse_tui.importers.formats.files import lines_of
from lighthouse_tui.importers.grid import Line, heading_key, tidy, used_columns
from lighthouse_tui.importers.sheets.fitting import WrittenSheet
from lighthouse_tui.words import cited

FieldOf = Callable[[str], str]  # the field that a heading gives, if any
_SUMS = {"total", "totals", "grandtotal", "subtotal", "sum", "average"}


def has_headings(text: str, field_of: FieldOf) -> bool:
    typed = lines_of(text)[:100]
    return any(_header(_lines(typed, mark), field_of)[0] > 1 for mark in "|\t,;")


def _lines(typed: list[str], mark: str) -> list[Line]:
    return [Line(at, tuple(map(tidy, one.split(mark)))) for at, one in enumerate(typed)]


def read_spreadsheet(
    text: str, file: str, field_of: FieldOf, notes: list[str]
) -> list[WrittenSheet]:
    typed = lines_of(text)
    delimiter = choose_delimiter(typed, lambda lines: _header(lines, field_of)[0])
    lines, unit = split_lines(typed, delimiter, _tidy_lines), "Line"
    matches, header = _header(lines, field_of)
    if not matches:
        raise Refusal(f'{file} needs a row of headings with "Name" or "Character" in it.')
    body = [one for one in lines if one.number > header.number and one.cells != header.cells]
    if matches == 1 and any(field_of(one.filled[0]) for one in body):
        columns = zip_longest(*(one.cells for one in (header, *body)), fillvalue="")
        header, *body = (Line(at, cells) for at, cells in enumerate(columns, 1) if any(cells))
        unit = "Column"
    place = next((at for at, one in enumerate(header.cells) if field_of(one) == "name"), 0)
    for column in (at for at in used_columns(body) if not header.cell(at)):
        notes.append(f"Column {column + 1} was ignored: it has no heading.")
    sheets: list[WrittenSheet] = []
    previous = header.number
    for line in body:
        if any(line.cells[len(header.cells) :]):
            raise Refusal(
                f"Line {line.number} of {file} has more cells than there are headings. "
                f"Put double quotes around any cell with {cited(delimiter)} in it."
            )
        name, where = line.cell(place), f"{unit} {line.number}"
        # A lone cell below a blank line, under fuller rows, is a footnote.
        is_lone = len(line.filled) == 1 < line.number - previous
        is_footnote = is_lone and sheets and len(sheets[-1].cells) > 1
        if not name:
            notes.append(f"{where} was skipped: it has no name.")
        elif is_footnote or heading_key(name) in _SUMS or name.startswith(("#", "```")):
            notes.append(f"{where} was skipped: {cited(name)} is not a character.")
        else:
            cells = [pair for pair in zip(header.cells, line.cells, strict=False) if all(pair)]
            sheets.append(WrittenSheet(f"{file}, {where.lower()}", [*cells]))
            previous = line.number
    if not sheets:
        raise Refusal(f"{file} has no characters under its headings.")
    return sheets


def _tidy_lines(cell: str) -> str:
    return "\n".join(filter(None, map(tidy, cell.splitlines())))


def _header(lines: list[Line], field_of: FieldOf) -> tuple[int, Line]:
    """The first line with the most known headings, a name among them, and how many it has."""

    def matches(line: Line) -> int:
        found = [*filter(None, map(field_of, line.filled[:200]))]
        return len(found) if "name" in found else 0

    best = max(lines[:100], key=matches, default=Line(0, ()))
    return matches(best), best
