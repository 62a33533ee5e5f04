"""Lines of text or a list's items as a grid, with the titles taken off."""

import re
from itertools import pairwise

from lighthouse_tui.importers.grid import SAMPLE, Grid, Line, heading_key, is_rule
from lighthouse_tui.importers.layout.dice import clean_dice, dice_in_title, totals
from lighthouse_tui.importers.layout.line_parts import (
    MOST_TITLES,
    has_bullet,
    has_mark,
    letters_as_bullets,
    without_bullet,
)
from lighthouse_tui.importers.layout.ranged_lines import fill_if_ranged
from lighthouse_tui.words import cited

_LIST_HEADINGS = {"result", "results", "entry", "entries", "name", "names", "text", "item", "items"}


def read_typed(grid: Grid, typed: list[Line]) -> list[Grid]:
    """The tables in a file of plain lines, each of them one cell."""
    entries = [line for line in typed if not is_rule(line.cells[0])]
    if fill_if_ranged(grid, entries):
        return [grid]
    if len(entries) == 1 and len(words := re.split(r"[;,](?!\d{3})", entries[0].cells[0])) > 2:
        _fill_plainly(grid, [Line(entries[0].number, (one.strip(),)) for one in words])
        return [grid]
    underlined = {line.number - 1 for line in typed if is_rule(line.cells[0])}
    starts = [
        at
        for at in range(2, len(entries) - 1)
        if entries[at].number > entries[at - 1].number + 1
        and _is_marked_title(entries[at], underlined)
    ]
    ends = pairwise([0, *starts, len(entries)])
    grids = [grid, *(grid.sibling(lines=[]) for _ in starts)]
    for one, (start, stop) in zip(grids, ends, strict=True):
        part = entries[start:stop]
        while len(part) > 1 and _is_title(part, grid.name, underlined):
            number, (title,) = part[0].number, part.pop(0).cells
            one.dice = dice_in_title(title) or one.dice
            one.doubt(number, f"{{}}, {cited(title)}, was taken as a title.")
            if starts and not clean_dice(title):
                one.name, one.group = title.strip("#: ") or one.name, one.group or one.name
        _fill_plainly(one, _unwrapped(one, part))
    return grids


def fill_from_items(grid: Grid, items: list[Line]) -> None:
    """Fill the grid from a format's own list. Each item is its text, then its number or nothing."""
    numbers = [int(item.cells[1]) for item in items if item.cells[1]]
    is_rising = all(before < after for before, after in pairwise(numbers))
    is_counted = numbers == list(range(1, len(numbers) + 1))
    entries = [item.only([0]) for item in items if item.cells[0]]
    if len(numbers) == len(items) and is_rising and not is_counted:
        grid.form = "exact"
        grid.lines = [Line(item.number, (item.cells[1], item.cells[0])) for item in items]
    elif not fill_if_ranged(grid, entries, may_wrap=False):
        _fill_plainly(grid, entries)


def _is_marked_title(line: Line, underlined: set[int]) -> bool:
    (text,) = line.cells
    return text.startswith("# ") or text.endswith(":") or line.number in underlined


def _is_title(entries: list[Line], name: str, underlined: set[int]) -> bool:
    (text,) = entries[0].cells
    steps = [after.number - before.number for before, after in pairwise(entries[:4])]
    stands_apart = len(steps) == 3 and steps[0] > 1 and steps[1:] == [1, 1]
    is_dice = clean_dice(text) and not clean_dice(entries[1].cells[0])
    dice = dice_in_title(text)
    counts_the_rest = dice and len(totals(dice)) == len(entries) - 1
    is_label = heading_key(text) in {*_LIST_HEADINGS, heading_key(name)} - {""}
    is_marked = _is_marked_title(entries[0], underlined) or _is_above_marks(entries)
    return bool(stands_apart or is_dice or counts_the_rest or is_label or is_marked)


def _is_above_marks(entries: list[Line]) -> bool:
    """Whether the list proper, with a mark on its entries, begins just below."""
    texts = [line.cells[0] for line in entries[:SAMPLE]]
    marks = list(map(has_mark, texts))
    if marks[0] or not any(marks[: MOST_TITLES + 1]) or sum(marks) < 2:
        return False
    start = marks.index(True)
    # Only under a bullet or a letter can a line be wrapped.
    is_initial = re.match(r"[B-HJ-Z]\. ", texts[start])  # as in "J. Tern"
    return (all(marks[start:]) and not is_initial) or has_bullet(letters_as_bullets(texts)[start])


def _unwrapped(grid: Grid, entries: list[Line]) -> list[Line]:
    """Entries without their bullets. Under a bullet, a line that has none runs on."""
    texts = letters_as_bullets([line.cells[0] for line in entries])
    bullets = list(map(has_bullet, texts))
    is_bulleted = sum(bullets) > 1 and bullets[0]
    lines: list[Line] = []
    for line, text, is_entry in zip(entries, texts, bullets, strict=True):
        if is_bulleted and not is_entry:
            if not line.cells[0][0].islower():
                grid.doubt(line.number, "{} has no bullet, so it joined the entry above.")
            lines[-1] = lines[-1].run_on(0, line.cells[0])
        else:
            bare = without_bullet(text) if is_entry else re.sub(r"^\d+[.)] ", "", text)
            lines.append(Line(line.number, (bare,)))
    if not is_bulleted:
        lower = [line.number for line in lines[1:] if line.cells[0][0].islower()]
        if lines and lines[0].cells[0][0].isupper() and 3 * len(lower) <= 2 * len(lines):
            grid.doubt(lower, "the text on {} may run on from above; it was taken as an entry.")
        apart = [two.number for one, two in pairwise(lines) if two.number > one.number + 1]
        if len(apart) < len(lines) - 1:
            grid.doubt(apart, "a blank line above {} may start another table.")
    return lines


def _fill_plainly(grid: Grid, entries: list[Line]) -> None:
    grid.form, grid.lines = "headless", [line for line in entries if line.cells[0]]
