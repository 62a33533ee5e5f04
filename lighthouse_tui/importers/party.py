"""A party from a spreadsheet's CSV: a row of headings, then a row for each character."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path

import msgspec

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.importers.formats.delimited import choose_delimiter, split_lines
from lighthouse_tui.importers.formats.files import count_rows, lines_of, read_text
from lighthouse_tui.importers.grid import Line, heading_key, plain_number, tidy, used_columns
from lighthouse_tui.importers.layout.line_parts import without_bullet
from lighthouse_tui.words import cited, listed, nearest

_NAME_HEADINGS = {"name": "name", "character": "name", "charactername": "name"}
_SUMS = {"total", "totals", "grandtotal", "subtotal", "sum", "average"}
_WORDS = {"name", "notes", "items"}
# A stat block explains its numbers: "18 (4d8)" or "16 (mail)".
_EXPLAINED = re.compile(r"([+−–-]?[0-9]+) ?(\([^()]*\))")
_THOUSANDS = re.compile(r"(?<![\d+])\d{1,3}(?:,\d{3})+\b")
_BETWEEN_ENTRIES = re.compile(r"[,;]?\n|; ?(?![^(]*\))")


class PartySheet(msgspec.Struct, frozen=True):
    rows: tuple[tuple[int, dict[str, str]], ...]
    notes: tuple[str, ...]


def read_party_sheet(
    path: Path,
    fields: Mapping[str, str],
    free_fields: bool,
    lists: Collection[str] = (),
    encoding: str = "",
) -> PartySheet:
    """Each character's cells, by the `fields` of the headings. `free_fields` keeps any others.

    The fields in `lists` come back with commas between their entries, and nowhere else.
    """
    known = {heading_key(heading): field for heading, field in fields.items()} | _NAME_HEADINGS
    notes: list[str] = []
    text = read_text(path, notes, encoding)
    limits.check(count_rows(text), limits.ROWS, "rows in one import")
    typed = lines_of(text)
    delimiter = choose_delimiter(typed, lambda lines: _header(lines, known)[0])
    lines = split_lines(typed, delimiter)
    unjoined = {one.number: one for one in split_lines(typed, delimiter, _tidy_lines)}
    matches, header = _header(lines, known)
    if not matches:
        raise Refusal(f'{path.name} needs a row of headings with "Name" or "Character" in it.')
    body = [line for line in lines if line.number > header.number and line.cells != header.cells]
    if matches == 1 and any(heading_key(line.filled[0]) in known for line in body):
        raise Refusal(f"{path.name} has a column for each character. Give each a row instead.")
    columns = _columns(header, body, known, free_fields, notes)
    numeric = {
        field
        for field, place in columns.items()
        if field not in _WORDS
        and 2 * sum(_is_number(line.cell(place)) for line in body)
        >= sum(bool(line.cell(place)) for line in body)
    }
    rows: list[tuple[int, dict[str, str]]] = []
    previous = header.number
    for line in body:
        if any(line.cells[len(header.cells) :]):
            raise Refusal(
                f"Line {line.number} of {path.name} has more cells than there are headings. "
                f"Put double quotes around any cell with {cited(delimiter)} in it."
            )
        values = {
            field: _number(cell, field, line, notes) if field in numeric else cell
            for field, place in columns.items()
            if (cell := line.cell(place))
        }
        for field in (one for one in lists if one in values):
            values[field] = _as_list(unjoined[line.number].cell(columns[field]), line, notes)
        name = values.get("name", "")
        # A lone cell below a blank line, under fuller rows, is a footnote.
        is_footnote = rows and len(rows[-1][1]) > 1 == len(line.filled) < line.number - previous
        if not name:
            notes.append(f"Line {line.number} was skipped: it has no name.")
        elif is_footnote or heading_key(name) in _SUMS or name.startswith(("#", "```")):
            notes.append(f"Line {line.number} was skipped: {cited(name)} is not a character.")
        else:
            rows.append((line.number, values))
            previous = line.number
    if not rows:
        raise Refusal(f"{path.name} has no characters under its headings.")
    return PartySheet(tuple(rows), tuple(notes))


def _tidy_lines(cell: str) -> str:
    return "\n".join(filter(None, map(tidy, cell.splitlines())))


def _as_list(cell: str, line: Line, notes: list[str]) -> str:
    for number in _THOUSANDS.findall(cell):
        notes.append(f"Line {line.number}: {number} was read as one number.")
    cell = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), cell)
    return ", ".join(map(without_bullet, _BETWEEN_ENTRIES.split(cell)))


def _is_number(cell: str) -> bool:
    return bool(_EXPLAINED.fullmatch(cell) or re.fullmatch(r"[+−-]?[0-9]+", plain_number(cell)))


def _number(cell: str, field: str, line: Line, notes: list[str]) -> str:
    if found := _EXPLAINED.fullmatch(cell):
        notes.append(f"Line {line.number}: {field} is {found[1]}, and {found[2]} was left out.")
    return plain_number(found[1] if found else cell)


def _header(lines: list[Line], known: Mapping[str, str]) -> tuple[int, Line]:
    """The first line with the most known headings, a name among them, and how many it has."""

    def matches(line: Line) -> int:
        found = [known[key] for key in map(heading_key, line.filled) if key in known]
        return len(found) if "name" in found else 0

    best = max(lines[:100], key=matches, default=Line(0, ()))
    return matches(best), best


def _columns(
    header: Line, body: list[Line], known: Mapping[str, str], free_fields: bool, notes: list[str]
) -> dict[str, int]:
    places: dict[str, int] = {}
    used = set(used_columns(body))
    for place, heading in enumerate(header.cells):
        key = heading_key(heading)
        field = known.get(key) or (heading if free_fields and key else None)
        if field in places:
            both = listed(map(cited, (header.cells[places[field]], heading)), "and")
            raise Refusal(f"The columns {both} both give {field}. Remove or rename one.")
        if field:
            places[field] = place
        elif heading:
            close = nearest(key, known, cutoff=0.75)
            advice = f" Did you mean {known[close]}?" if close else ""
            notes.append(f"The column {cited(heading)} was ignored.{advice}")
        elif place in used:
            notes.append(f"Column {place + 1} was ignored: it has no heading.")
    return places
