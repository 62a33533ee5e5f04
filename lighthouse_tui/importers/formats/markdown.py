"""Tables and lists in Markdown and Obsidian notes."""

import re
from collections import Counter
from collections.abc import Set
from pathlib import PurePosixPath

from lighthouse_tui.game.tables.addresses import note_address
from lighthouse_tui.importers.checks.words import LeftOut
from lighthouse_tui.importers.formats.markdown_passages import Passage, passages_in
from lighthouse_tui.importers.formats.markup import MARKDOWN, from_markdown
from lighthouse_tui.importers.formats.note_links import NoteLinks
from lighthouse_tui.importers.formats.web_page import fill_from_html
from lighthouse_tui.importers.grid import Grid, Line, is_rule, tidy
from lighthouse_tui.importers.layout.dice import dice_in_title
from lighthouse_tui.importers.layout.plain_lists import fill_from_items
from lighthouse_tui.importers.layout.ranged_lines import count_typed_joins, fill_if_ranged
from lighthouse_tui.importers.layout.ranges import bands_in, is_banded
from lighthouse_tui.importers.progress import paced
from lighthouse_tui.markdown.blocks import BLOCK_ID, cells_of
from lighthouse_tui.markdown.document import Document
from lighthouse_tui.markdown.secrets.sieve import secret_lines_of

# A lone "### Category: Travel" describes the heading above it, which is the real name.
_SUBTITLE = re.compile(r"(category|type|tags?|source|author|page):", re.IGNORECASE)
_OPENS_A_TABLE = re.compile(r".*\||\s*(?:[-*+]|1[.)]) ")
_NOT_A_PROGRAM = {"", "text", "txt", "plain", "plaintext", "md", "markdown"}
_CAPTION = re.compile(r"(?:\*\*|__)(.+?):?(?:\*\*|__):?|\[!\w+\][-+]? (.+)|(.{1,40}):")


def read_markdown(
    document: Document, links: NoteLinks, notes: list[str], secret_lines: Set[int] | None = None
) -> list[Grid]:
    """A note's tables and lists. Give `secret_lines` if they are known, or do not matter."""
    passages = passages_in(document)
    notes += _unread(document)
    if secret_lines is None:
        secret_lines = secret_lines_of(document, PurePosixPath(links.path).stem)
    levels = Counter(passage.level for passage in passages if passage.sort == "heading")
    name = tidy(PurePosixPath(links.path).stem) or "Table"
    headings: dict[int, str] = {}
    grids: list[Grid] = []
    addresses: set[str] = set()
    above = ""  # the line of prose just above
    last: Grid | None = None  # the table just above
    has_paragraphs = False  # whether its rows do
    left_out = LeftOut()
    for passage in passages:
        number, first = passage.lines[0].number, passage.lines[0].cells[0]
        if passage.sort == "heading":
            headings = {level: words for level, words in headings.items() if level < passage.level}
            heading = from_markdown(BLOCK_ID.sub("", first))
            *_, outer = ["", *headings.values()]
            left_out.add_heading(Line(number, (heading,)), outer)
            if not (headings and levels[passage.level] == 1 and _SUBTITLE.match(heading)):
                headings[passage.level] = heading
            above, last = "", None
        elif passage.sort == "prose":
            if last and BLOCK_ID.fullmatch(first):
                last.addresses.append(note_address(links.path, first))
            elif last and has_paragraphs:
                last.doubt(number, "the text from {} on was left out of the last row.")
            *_, title = ["", *headings.values()]
            left_out.add(passage.lines, above or title)
            above, last = passage.lines[-1].cells[0], None
        else:
            *_, outer, group, title = ["", "", name, *filter(None, headings.values())]
            grid = Grid(title, group=group, dice=dice_in_title(title), caption=_caption(above))
            grid.outer_group, grid.hints = outer, (above, title, group)
            # A link to a heading leads to the first table under it.
            address = note_address(links.path, title if headings else "")
            grid.addresses.append(note_address(links.path) if address in addresses else address)
            grid.is_secret = any(line.number in secret_lines for line in passage.lines)
            reported = len(notes)
            _fill(grid, passage, links, notes)
            if grid.lines:
                addresses.add(address)
                grids.append(grid)
            elif passage.sort == "code":
                left_out.add_code(passage.lines)
            elif len(notes) == reported:
                left_out.add(list(map(_as_typed, passage.lines)), above or title)
            if grid.lines or passage.sort != "code":
                above, last, has_paragraphs = "", grid, passage.has_paragraphs
    notes += left_out.notes()
    return grids


def _unread(document: Document) -> list[str]:
    """A sentence for each place where a slip may have made a table into code or a comment."""
    openers = {
        "a code block": document.parsed.unclosed_fence,
        "a comment": document.source.unclosed_comment,
    }
    return [
        f"Line {line} opens {what} that is never closed, so the rest was skipped."
        for what, line in openers.items()
        if line
    ] + [
        f"Line {block.line} was skipped: it is indented, which makes it code."
        for block in document.blocks
        if block.kind == "code" and block.info is None and len(block.lines) > 1
        if _OPENS_A_TABLE.match(block.lines[0])
    ]


def _as_typed(line: Line) -> Line:
    """An item's text, with its number back in front."""
    return Line(line.number, (". ".join(reversed(line.filled)),))


def _caption(prose: str) -> str:
    found = _CAPTION.fullmatch(prose)
    return from_markdown(found[found.lastindex or 0]) if found else ""


def _fill(grid: Grid, passage: Passage, links: NoteLinks, notes: list[str]) -> None:
    def plain(cell: str) -> str:
        return from_markdown(links.marked(cell, grid.links))

    if passage.sort == "code":
        _fill_from_code(grid, passage)
        return
    end = passage.lines[-1]
    if found := BLOCK_ID.search(end.cells[0]):
        grid.addresses.append(note_address(links.path, found[0].strip()))
        passage.lines[-1] = end.spliced(0, 1, end.cells[0][: found.start()].strip())
    if passage.sort == "html":
        html = "\n".join(line.cells[0] for line in passage.lines)
        fill_from_html(grid, html, passage.lines[0].number)
    elif passage.sort != "table":
        items = [
            one.spliced(0, 1, plain(one.cells[0].rstrip("\\"))) for one in paced(passage.lines)
        ]
        if passage.sort == "numbered text":
            texts = [one.cells[0] for one in items]
            if not fill_if_ranged(grid, items, least=2) and count_typed_joins(texts):
                notes.append(f"Line {items[0].number} was skipped: its numbers fit no dice.")
        elif len(items) > 1:
            fill_from_items(grid, items)
            crowded = [line for line, count in Counter(passage.parents).items() if count > 1]
            grid.doubt(crowded, "the lists under {} were joined into the rows above them.")
    elif passage.level or len(passage.lines) > 1:
        for line in paced(passage.lines):
            (text,) = line.cells
            has_markup = MARKDOWN.search(text)
            cells = tuple(map(plain, cells_of(text)) if has_markup else cells_of(tidy(text)))
            if any(cells):
                grid.lines.append(Line(line.number, cells))
        if passage.level and grid.lines:
            _follow_the_rule(grid, passage)
    else:
        notes.append(f"Line {end.number} was skipped: it is a row with no table around it.")


def _fill_from_code(grid: Grid, passage: Passage) -> None:
    """Fill the grid from a table typed in a code fence, unless it is a program or mere steps."""
    texts = [(line.number, tidy(line.cells[0])) for line in passage.lines]
    lines = [Line(number, (text,)) for number, text in texts if text and not is_rule(text)]
    if passage.language not in _NOT_A_PROGRAM or any("|" in text for _, text in texts):
        return
    if fill_if_ranged(grid, lines, least=2):
        words = (*grid.hints, *lines[0].cells)
        bands = bands_in(line.cells[0] for line in grid.lines)
        if not any(map(dice_in_title, words)) and not is_banded(bands):
            grid.lines = []


def _follow_the_rule(grid: Grid, passage: Passage) -> None:
    """Take the header's place and the rows' width from the table's |---| line."""
    top = next(line for line in passage.lines if line.number == grid.lines[0].number)
    # Under an empty header row, the real one is bold.
    is_bold = all(cell.startswith(("**", "__")) for cell in cells_of(top.cells[0]) if cell)
    grid.form = "headed" if top is passage.lines[0] or is_bold else "headless"
    width = max(passage.level, len(grid.lines[0].cells))
    for at, line in enumerate(grid.lines):
        if len(line.cells) > width and any(line.cells[width:]):
            rest = " | ".join(filter(None, line.cells[width - 1 :]))
            grid.lines[at] = line.spliced(width - 1, len(line.cells), rest)
            grid.doubt(
                line.number,
                "{} has more cells than the header, so the extra ones joined the last. "
                "Write \\| for a pipe in the text.",
            )
