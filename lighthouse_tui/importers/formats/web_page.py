"""Tables and lists in a saved web page, or in a forum post's BBCode."""

import html
import re
from collections.abc import Iterator
from itertools import dropwhile, groupby
from typing import TYPE_CHECKING

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.tables.row_secrets import SECRET_OPENS
from lighthouse_tui.importers.checks.words import LeftOut
from lighthouse_tui.importers.formats.html_secrets import SECRET_ATTRIBUTE, with_secrets_marked
from lighthouse_tui.importers.formats.markup import with_raised_digits, with_rolls
from lighthouse_tui.importers.grid import Grid, Line, tidy
from lighthouse_tui.importers.layout.dice import dice_in_title
from lighthouse_tui.importers.layout.plain_lists import fill_from_items
from lighthouse_tui.importers.layout.ranged_lines import fill_if_ranged, split_numbered
from lighthouse_tui.importers.layout.ranges import is_roll

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag
    from bs4.element import PageElement

Paragraphs = list[list[Line]]
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_BLOCKS = {
    *("p", "div", "pre", "blockquote", "section", "article", "aside", "header", "title", "hr"),
    *("table", "tr", "td", "th", "ol", "ul", "li", "dl", "dt", "details", "summary"),
    *_HEADINGS,
}
_BREAKS = {"br", *_BLOCKS}
_AROUND_THE_CONTENT = ["script", "style", "template", "nav", "footer", "menu"]
_WIDEST_CELL = 100
_TABLE_OR_LIST = re.compile(
    r"\[tr\b[^\[\]]*\]\s*\[t[dh]\b|\[(?:list|[ou]l)\b[^\[\]]*\]\s*\[(?:\*|li)\]", re.I
)
_TAG = re.compile(
    r"\[(/?)(table|t[rdh]|list|[ou]l|li|\*|h[1-6]"
    r"|[bius]|size|colou?r|font|url|center|left|right|quote|spoiler|code)([= ][^\[\]\n]*)?\]",
    re.IGNORECASE,
)
_AS_IN_HTML = re.compile(r"table|t[rdh]|[ou]l|li|h[1-6]")


def is_forum_post(opening: str) -> bool:
    return bool(_TABLE_OR_LIST.search(opening))


def forum_post_as_html(post: str) -> str:
    """HTML with the same line numbers as the post."""
    lists: list[str] = []

    def tag(found: re.Match[str]) -> str:
        slash, name = found[1], found[2].lower()
        if name == "list" and not slash:
            lists.append(name := "ol" if found[3] else "ul")
        elif name == "list" and lists:
            name = lists.pop()
        elif name == "spoiler":
            return "</span>" if slash else '<span class="spoiler">'
        elif name == "*":
            name = "li"
        return f"<{slash}{name}>" if _AS_IN_HTML.fullmatch(name) else ""

    return _TAG.sub(tag, html.escape(post, quote=False)).replace("\n", "<br>\n")


def read_web_page(text: str, page: Grid, notes: list[str]) -> list[Grid]:
    """The page's tables. One under no heading takes the name of `page`, which is the file's."""
    headings: dict[str, str] = {}
    grids: list[Grid] = []
    left_out = LeftOut()
    for paragraphs, element in _parts(_parsed(text)):
        *_, group, title = ["", page.name, *filter(None, headings.values())]
        section = page.sibling(name=title, group=group, hints=(title, group))
        section.dice = dice_in_title(title)
        grids += _typed_tables(section, paragraphs, left_out)
        if element.name in _HEADINGS:
            headings = {level: words for level, words in headings.items() if level < element.name}
            *_, outer = ["", *headings.values()]
            headings[element.name] = _words(element)
            left_out.add_heading(Line(element.sourceline or 1, (headings[element.name],)), outer)
            continue
        above = paragraphs[-1][-1].cells[0] if paragraphs else ""
        grid = section.sibling(lines=[], hints=(title, group, above))
        grid.is_secret = _is_in_a_secret(element)
        if element.name == "table":
            if (caption := element.find("caption")) and _words(caption):
                grid.name, grid.group = _words(caption), title
            grid.dice = dice_in_title(grid.name)
            _fill_from_table(grid, element, 1)
        elif element.name in ("ol", "ul"):
            fill_from_items(grid, _items(element))
        if grid.lines:
            grids.append(grid)
    notes += left_out.notes()
    return grids


def fill_from_html(grid: Grid, html: str, first_line: int) -> None:
    """Fill the grid from a table that a note gives as HTML."""
    if table := _parsed(html).find("table"):
        _fill_from_table(grid, table, first_line)
        grid.is_secret |= _is_in_a_secret(table)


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


def _parts(page: "Tag") -> "Iterator[tuple[Paragraphs, Tag]]":
    """Each heading, table and list with the text above it. The page itself ends the last text."""
    from bs4.element import NavigableString, Tag

    above: list[tuple[int, str]] = []  # each piece of text with its line; a block's edge has none
    number = 1
    # Not by recursion, because tags that are never closed nest without end. None ends a block.
    waiting: list[tuple[PageElement | None, bool]] = [(page, False)]
    while waiting:
        part, keeps_lines = waiting.pop()
        if type(part) is NavigableString:
            for text in re.split("(\n)", part):
                above.append((number, text if keeps_lines else text.replace("\n", " ")))
                number += text == "\n"
        elif isinstance(part, Tag) and _is_heading_or_results(part):
            yield _paragraphs(above), part
            above = []
            # An item may hold a table, and a heading that is never closed holds the rest.
            inside = part.find_all(["table", "ol", "ul", *_HEADINGS])
            yield from (([], inner) for inner in inside if _is_heading_or_results(inner))
        elif isinstance(part, Tag):
            number = part.sourceline or number
            if part.name in _BLOCKS:
                above.append((0, ""))
                waiting.append((None, False))
            # A term and its description are one row.
            above.append((number, {"br": "\n", "dd": " "}.get(part.name, "")))
            waiting += [(one, keeps_lines or part.name == "pre") for one in reversed(part.contents)]
        elif part is None:
            above.append((0, ""))
    yield _paragraphs(above), page


def _paragraphs(pieces: list[tuple[int, str]]) -> Paragraphs:
    paragraphs: Paragraphs = []
    for _, block in groupby(pieces, lambda piece: not piece[0]):
        paragraphs.append([])
        for _, line in groupby(block, lambda piece: piece[1] == "\n"):
            run = [*dropwhile(lambda piece: not tidy(piece[1]), line)]
            if words := with_rolls(tidy("".join(text for _, text in run))):
                paragraphs[-1].append(Line(run[0][0], (words,)))
    return [*filter(None, paragraphs)]


def _typed_tables(section: Grid, paragraphs: Paragraphs, left_out: LeftOut) -> list[Grid]:
    """Rows that are only lines of text: one table across the paragraphs, or one in each."""
    numbered = [
        at
        for at, lines in enumerate(paragraphs)
        if any(split_numbered(line.cells[0])[0] for line in lines)
    ]
    if not numbered:  # each paragraph may be a row
        left_out.add_if_counted([lines[0] for lines in paragraphs], section.name)
    grids: list[Grid] = []
    at, above = 0, ""
    while at < len(paragraphs):
        stops = [numbered[-1] + 1, at + 1] if numbered[:1] == [at] else [at + 1]
        for stop in stops:
            grid = section.sibling(lines=[], hints=(above, *section.hints))
            lines = [line for paragraph in paragraphs[at:stop] for line in paragraph]
            if len(lines) > 1 and fill_if_ranged(grid, lines, least=2):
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
    return element.name in _HEADINGS


def _is_page_layout(table: "Tag") -> bool:
    return table.find("table") is not None or len(table.find_all(["td", "th"], limit=2)) < 2


def _is_list_of_results(element: "Tag") -> bool:
    """Whether a list is neither a part of a row nor a menu of links."""
    holder = element.find_parent(["li", "table"])
    if holder and (holder.name == "li" or not _is_page_layout(holder)):
        return False
    items = _own(element, "li")
    links = [link for item in items if (link := item.find("a")) and _words(link) == _words(item)]
    return len(items) > 1 and (element.name == "ol" or len(links) < len(items))


def _is_in_a_secret(element: "Tag") -> bool:
    return any(one.has_attr(SECRET_ATTRIBUTE) for one in (element, *element.parents))


def _own(holder: "Tag", name: str) -> "list[Tag]":
    return [item for item in holder.find_all(name) if item.find_parent(["ol", "ul"]) is holder]


def _items(element: "Tag") -> list[Line]:
    items, number = [], _number(element, "start", 1) - 1
    for item in _own(element, "li"):
        number = _number(item, "value", number + 1)
        label = str(number) if element.name == "ol" else ""
        items.append(Line(item.sourceline or 0, (_words(item), label)))
    return items


def _fill_from_table(grid: Grid, table: "Tag", first_line: int) -> None:
    """Fill the grid. A cell that spans rows is in each, and one that spans columns in the first."""
    carried: dict[int, tuple[str, int]] = {}
    rows: list[tuple[Tag, list[Tag]]] = []
    for element in table.find_all(["tr", "td", "th"]):
        if element.name == "tr":
            rows.append((element, []))
        elif rows:
            rows[-1][1].append(element)
    for row, elements in rows:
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
            pieces.append(" " if part.name in _BREAKS else "")
    return with_rolls(tidy("".join(pieces)))
