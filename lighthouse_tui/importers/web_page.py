"""Tables and lists in a saved web page."""

from typing import TYPE_CHECKING

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.row_secrets import SECRET_OPENS
from lighthouse_tui.importers.cells import Line, tidy
from lighthouse_tui.importers.grid import Grid
from lighthouse_tui.importers.html_secrets import SECRET_ATTRIBUTE, with_secrets_marked
from lighthouse_tui.importers.left_out import LeftOut
from lighthouse_tui.importers.markup import with_raised_digits, with_rolls
from lighthouse_tui.importers.page_text import HEADINGS, Paragraphs, parts_of
from lighthouse_tui.importers.progress import Progress
from lighthouse_tui.importers.ranged_lines import fill_if_ranged, split_numbered
from lighthouse_tui.importers.ranges import is_roll
from lighthouse_tui.importers.table_dice import dice_in_title
from lighthouse_tui.importers.typed_list import fill_from_items

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

_BREAKS = {"br", "p", "div", "li", "td", "th", "hr", *HEADINGS}
_AROUND_THE_CONTENT = ["script", "style", "template", "nav", "footer", "menu"]
_WIDEST_CELL = 100


def read_web_page(text: str, page: Grid, notes: list[str], progress: Progress) -> list[Grid]:
    """`page` is empty, and named after the file."""
    headings: dict[str, str] = {}
    grids: list[Grid] = []
    bulleted: list[Grid] = []
    left_out = LeftOut()
    parts = list(parts_of(_parsed(text), _is_heading_or_results))
    stages = progress.stages([1] * len(parts))
    for (paragraphs, element), stage in zip(parts, stages, strict=True):
        *_, group, title = ["", page.name, *filter(None, headings.values())]
        section = page.sibling(name=title, group=group, hints=(title, group))
        section.dice = dice_in_title(title)
        grids += _typed_tables(section, paragraphs, left_out)
        if element is None:
            continue
        if element.name in HEADINGS:
            headings = {level: words for level, words in headings.items() if level < element.name}
            *_, outer = ["", *headings.values()]
            headings[element.name] = _words(element)
            left_out.add_heading(Line(element.sourceline or 1, (headings[element.name],)), outer)
            continue
        above = paragraphs[-1][-1].cells[0] if paragraphs else ""
        grid = section.sibling(lines=[], hints=(title, group, above))
        if element.name == "table":
            if (caption := element.find("caption")) and _words(caption):
                grid.name, grid.group = _words(caption), title
            grid.dice = dice_in_title(grid.name)
            _fill_from_table(grid, element, 1, stage)
        else:
            fill_from_items(grid, _items(element))
        grid.is_secret = _is_in_a_secret(element)
        if grid.lines:
            grids.append(grid)
            if element.name == "ul" and not _is_rolled(grid):
                bulleted.append(grid)
    for grid in bulleted if any(map(_is_rolled, grids)) else ():
        grid.doubt(grid.lines[0].number, "the list on {} names no dice, and may be no table.")
    notes += left_out.notes()
    return grids


def _is_rolled(grid: Grid) -> bool:
    """Beside tables with dice or ranges, a list with neither may be the site's tags or credits."""
    return grid.form == "typed" or any(map(dice_in_title, (grid.name, *grid.hints)))


def _typed_tables(section: Grid, paragraphs: Paragraphs, left_out: LeftOut) -> list[Grid]:
    """Rows that are only lines of text: one table across the paragraphs, or one in each."""
    numbered = [
        at
        for at, lines in enumerate(paragraphs)
        if any(split_numbered(line.cells[0])[0] for line in lines)
    ]
    left_out.add_section([lines[0] for lines in paragraphs if not numbered], section.name)
    grids: list[Grid] = []
    at, above = 0, ""
    while at < len(paragraphs):
        stops = [numbered[-1] + 1, at + 1] if numbered[:1] == [at] else [at + 1]
        for stop in stops:
            grid = section.sibling(lines=[], hints=(above, *section.hints))
            lines = [line for paragraph in paragraphs[at:stop] for line in paragraph]
            if len(lines) > 1 and fill_if_ranged(grid, lines, Progress(), least=2):
                grids.append(grid)
                break
        else:
            left_out.add(paragraphs[at], above or section.name)
        at, above = stop, paragraphs[stop - 1][-1].cells[0]
    return grids


def _is_heading_or_results(element: "Tag") -> bool:
    if element.name == "table":
        return not _is_page_layout(element)
    if element.name in ("ol", "ul"):
        return _is_list_of_results(element)
    return element.name in HEADINGS


def fill_from_html(grid: Grid, html: str, first_line: int) -> None:
    """A table that a note gives as HTML."""
    if table := _parsed(html).find("table"):
        _fill_from_table(grid, table, first_line, Progress())
        grid.is_secret |= _is_in_a_secret(table)


def _is_in_a_secret(element: "Tag") -> bool:
    return any(one.has_attr(SECRET_ATTRIBUTE) for one in (element, *element.parents))


def _parsed(html: str) -> "BeautifulSoup":
    from bs4 import BeautifulSoup, ParserRejectedMarkup

    marked = with_secrets_marked(with_raised_digits(html), in_page=True)
    try:
        # With a tag in front, the library never warns that the text looks like a path or XML.
        soup = BeautifulSoup(f"<html>{marked}", "html.parser")
    except ParserRejectedMarkup as error:
        raise Refusal("Its HTML is too damaged to read. Save the page again.") from error
    for element in soup.find_all(_AROUND_THE_CONTENT):
        element.extract()
    return soup


def _is_page_layout(table: "Tag") -> bool:
    return table.find("table") is not None or len(table.find_all(["td", "th"], limit=2)) < 2


def _is_list_of_results(element: "Tag") -> bool:
    """Not a part of a row, and not a menu of links."""
    holder = element.find_parent(["li", "table"])
    if holder and (holder.name == "li" or not _is_page_layout(holder)):
        return False
    items = _own(element, "li")
    links = [link for item in items if (link := item.find("a")) and _words(link) == _words(item)]
    return len(items) > 1 and (element.name == "ol" or len(links) < len(items))


def _own(holder: "Tag", name: str) -> "list[Tag]":
    return [item for item in holder.find_all(name) if item.find_parent(["ol", "ul"]) is holder]


def _items(element: "Tag") -> list[Line]:
    items, number = [], _number(element, "start", 1) - 1
    for item in _own(element, "li"):
        number = _number(item, "value", number + 1)
        items.append(
            Line(item.sourceline or 0, (_words(item), str(number) * (element.name == "ol")))
        )
    return items


def _fill_from_table(grid: Grid, table: "Tag", first_line: int, progress: Progress) -> None:
    """A cell that spans rows is repeated in each, and one that spans columns fills the first."""
    carried: dict[int, tuple[str, int]] = {}
    rows: list[tuple[Tag, list[Tag]]] = []
    for element in table.find_all(["tr", "td", "th"]):
        if element.name == "tr":
            rows.append((element, []))
        elif rows:
            rows[-1][1].append(element)
    for row, elements in progress.through(rows):
        cells = {place: words for place, (words, _) in carried.items()}
        carried = {place: (words, left - 1) for place, (words, left) in carried.items() if left > 1}
        place = 0
        for element in elements:
            while place in cells:
                place += 1
            cells[place] = _words(element)
            if row.has_attr(SECRET_ATTRIBUTE) and not is_roll(cells[place]):
                cells[place] = f"{SECRET_OPENS} {cells[place]}"
            if (left := _number(element, "rowspan", 1) - 1) > 0:
                carried[place] = (cells[place], left)
            place += min(max(_number(element, "colspan", 1), 1), _WIDEST_CELL)
        if any(cells.values()):
            if not grid.lines and all(element.name == "th" for element in elements):
                grid.form = "headed" if len(cells) > 1 or place == 1 else "cells"
            texts = tuple(cells.get(at, "") for at in range(max(cells) + 1))
            grid.lines.append(Line(first_line - 1 + (row.sourceline or 1), texts))


def _number(element: "Tag", attribute: str, usual: int) -> int:
    value = str(element.get(attribute, "")).strip()
    return int(value) if value.isdecimal() and len(value) < 7 else usual


def _words(element: "Tag") -> str:
    from bs4.element import NavigableString, Tag

    pieces = []
    for part in element.descendants:
        if type(part) is NavigableString:
            follows_break = (
                isinstance(part.previous_sibling, Tag) and part.previous_sibling.name in _BREAKS
            )
            pieces.append(f" {part}" if follows_break else str(part))
        elif isinstance(part, Tag):
            # HTML lets a cell or an item go unclosed, and the parser then puts the next inside it.
            if part.name in ("td", "th", "tr") or (part.name == "li" and part.parent is element):
                break
            pieces.append(" " * (part.name in _BREAKS))
    return with_rolls(tidy("".join(pieces)))
