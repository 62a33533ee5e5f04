"""Tables and lists in Markdown and Obsidian notes."""

import re
from collections import Counter
from pathlib import PurePosixPath

from lighthouse_tui.game.table_addresses import note_address
from lighthouse_tui.importers.checks.words import LeftOut
from lighthouse_tui.importers.formats.files import lines_of
from lighthouse_tui.importers.formats.web_page import fill_from_html
from lighthouse_tui.importers.grid import Grid, Line, is_rule, tidy
from lighthouse_tui.importers.layout.plain_lists import fill_from_items
from lighthouse_tui.importers.layout.ranged_lines import count_typed_joins, fill_if_ranged
from lighthouse_tui.importers.markdown_blocks import BLOCK_ID, Block, blocks_in
from lighthouse_tui.importers.markup import MARKDOWN, from_markdown
from lighthouse_tui.importers.note_links import NoteLinks
from lighthouse_tui.importers.progress import paced
from lighthouse_tui.importers.ranges import bands_in
from lighthouse_tui.importers.table_dice import dice_in_title

# A lone "### Category: Travel" describes the heading above it, which is the real name.
_SUBTITLE = re.compile(r"(category|type|tags?|source|author|page):", re.IGNORECASE)
# The pipe in [[note|alias]] or in `dice: 1d6|nodice` does not part cells.
_HOLDS_PIPES = re.compile(r"`dice[^`]*`|\[\[[^\[\]]*\]\]")
_BARE_PIPE = re.compile(r"(?<!\\)\|")
_SECRET_CALLOUT = re.compile(r"\[!(?:secret|[gd]m|spoiler)", re.IGNORECASE)
_NOT_A_PROGRAM = {"", "text", "txt", "plain", "plaintext", "md", "markdown"}
_CAPTION = re.compile(r"(?:\*\*|__)(.+?):?(?:\*\*|__):?|\[!\w+\][-+]? (.+)|(.{1,40}):")


def read_markdown(text: str, links: NoteLinks, notes: list[str]) -> list[Grid]:
    source = lines_of(text)
    blocks = blocks_in(source, notes)
    secret_lines = _secret_lines(source) if "[!" in text else set()
    levels = Counter(block.level for block in blocks if block.sort == "heading")
    name = tidy(PurePosixPath(links.path).stem) or "Table"
    headings: dict[int, str] = {}
    grids: list[Grid] = []
    addresses: set[str] = set()
    above = ""  # the line of prose just above
    last: Grid | None = None  # the table just above
    has_paragraphs = False  # whether its rows do
    left_out = LeftOut()
    for block in blocks:
        first = block.lines[0].cells[0]
        if block.sort == "heading":
            headings = {level: words for level, words in headings.items() if level < block.level}
            heading = from_markdown(BLOCK_ID.sub("", first))
            *_, outer = ["", *headings.values()]
            left_out.add_heading(Line(block.lines[0].number, (heading,)), outer)
            if not (headings and levels[block.level] == 1 and _SUBTITLE.match(heading)):
                headings[block.level] = heading
            above, last = "", None
        elif block.sort == "prose":
            if last and BLOCK_ID.fullmatch(first):
                last.addresses.append(note_address(links.path, first))
            elif last and has_paragraphs:
                last.doubt(
                    block.lines[0].number, "the text from {} on was left out of the last row."
                )
            *_, title = ["", *headings.values()]
            left_out.add(block.lines, above or title)
            above, last = block.lines[-1].cells[0], None
        else:
            *_, outer, group, title = ["", "", name, *filter(None, headings.values())]
            grid = Grid(title, group=group, dice=dice_in_title(title), caption=_caption(above))
            grid.outer_group, grid.hints = outer, (above, title, group)
            # A link to a heading leads to the first table under it.
            address = note_address(links.path, title if headings else "")
            grid.addresses.append(note_address(links.path) if address in addresses else address)
            grid.is_secret = block.lines[0].number in secret_lines
            reported = len(notes)
            _fill(grid, block, links, notes)
            if grid.lines:
                addresses.add(address)
                grids.append(grid)
            elif block.sort == "code":
                left_out.add_code(block.lines)
            elif len(notes) == reported:
                left_out.add(list(map(_as_typed, block.lines)), above or title)
            if grid.lines or block.sort != "code":
                above, last, has_paragraphs = "", grid, block.has_paragraphs
    notes += left_out.notes()
    return grids


def _secret_lines(source: list[str]) -> set[int]:
    """The numbers of the lines in secret callouts."""
    found, depth = set(), 0
    for number, line in enumerate(source, 1):
        quotes = len(line) - len(line.lstrip("> \t"))
        if line.count(">", 0, quotes) < depth:
            depth = 0
        if not depth and _SECRET_CALLOUT.match(line, quotes):
            depth = line.count(">", 0, quotes)
        if depth:
            found.add(number)
    return found


def _as_typed(line: Line) -> Line:
    """With an item's number back in front."""
    return Line(line.number, (". ".join(reversed(line.filled)),))


def _caption(prose: str) -> str:
    found = _CAPTION.fullmatch(prose)
    return from_markdown(found[found.lastindex or 0]) if found else ""


def _fill(grid: Grid, block: Block, links: NoteLinks, notes: list[str]) -> None:
    def plain(cell: str) -> str:
        return from_markdown(links.marked(cell, grid.links))

    if block.sort == "code":
        _fill_from_code(grid, block)
        return
    end = block.lines[-1]
    if found := BLOCK_ID.search(end.cells[0]):
        grid.addresses.append(note_address(links.path, found[1]))
        block.lines[-1] = Line(end.number, (end.cells[0][: found.start()].strip(), *end.cells[1:]))
    if block.sort == "html":
        html = "\n".join(line.cells[0] for line in block.lines)
        fill_from_html(grid, html, block.lines[0].number)
    elif block.sort != "table":
        lines = paced(block.lines)
        items = [
            Line(one.number, (plain(one.cells[0].rstrip("\\")), *one.cells[1:])) for one in lines
        ]
        if block.sort == "numbered text":
            if not fill_if_ranged(grid, items, least=2) and count_typed_joins(
                [one.cells[0] for one in items]
            ):
                notes.append(f"Line {items[0].number} was skipped: its numbers fit no dice.")
        elif len(items) > 1:
            fill_from_items(grid, items)
            crowded = [line for line, count in Counter(block.parents).items() if count > 1]
            grid.doubt(crowded, "the lists under {} were joined into the rows above them.")
    elif block.level or len(block.lines) > 1:
        for line in paced(block.lines):
            (text,) = line.cells
            if MARKDOWN.search(text):
                cells = tuple(map(plain, _cells(text)))
            else:
                inside = tidy(text).removeprefix("|").removesuffix("|")
                cells = tuple(map(str.strip, inside.split("|")))
            if any(cells):
                grid.lines.append(Line(line.number, cells))
        if block.level and grid.lines:
            _follow_the_rule(grid, block)
    else:
        notes.append(f"Line {end.number} was skipped: it is a row with no table around it.")


def _fill_from_code(grid: Grid, block: Block) -> None:
    """A fence keeps a typed table in line, but it also holds programs and numbered steps."""
    texts = [(line.number, tidy(line.cells[0])) for line in block.lines]
    lines = [Line(number, (text,)) for number, text in texts if text and not is_rule(text)]
    if block.language not in _NOT_A_PROGRAM or any("|" in text for _, text in texts):
        return
    if fill_if_ranged(grid, lines, least=2):
        words = (*grid.hints, *lines[0].cells)
        bands = bands_in(line.cells[0] for line in grid.lines)
        if not any(map(dice_in_title, words)) and all(low == high for low, high in bands):
            grid.lines = []


def _cells(text: str) -> list[str]:
    if "`" in text or "[[" in text:
        text = _HOLDS_PIPES.sub(lambda found: _BARE_PIPE.sub(r"\\|", found[0]), text)
    text = text.removeprefix("|")
    cells = _BARE_PIPE.split(text) if "\\" in text else text.split("|")
    return [cell.strip().replace("\\|", "|") for cell in (cells if cells[-1] else cells[:-1])]


def _follow_the_rule(grid: Grid, block: Block) -> None:
    """The |---| line shows where the header is, and how many cells a row has."""
    top = next(line for line in block.lines if line.number == grid.lines[0].number)
    # Under an empty header row, the real one is bold.
    is_bold = all(cell.startswith(("**", "__")) for cell in _cells(top.cells[0]) if cell)
    grid.form = "headed" if top is block.lines[0] or is_bold else "headless"
    width = max(block.level, len(grid.lines[0].cells))
    for at, line in enumerate(grid.lines):
        if len(line.cells) > width and any(line.cells[width:]):
            rest = " | ".join(filter(None, line.cells[width - 1 :]))
            grid.lines[at] = Line(line.number, (*line.cells[: width - 1], rest))
            grid.doubt(
                line.number,
                "{} has more cells than the header, so the extra ones joined the last. "
                "Write \\| for a pipe in the text.",
            )
