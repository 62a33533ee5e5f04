"""The list of complications in a scene's note."""

import re

from lighthouse_tui.markdown.blocks import cells_of
from lighthouse_tui.markdown.document import plain_words
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.words import on_one_line

_LABEL = re.compile(r"(?i)(?:\w+ )?complications?\b.{0,12}")
_MOST = 40


def complications_in(note: Note, place: str) -> list[str]:
    """The items or rows under a heading, a label or a callout's title that says "Complications"."""
    if "complication" not in note.text.lower():
        return []
    found, depth, level = [], None, 0
    for block in note.document.blocks_in(note.lines_at(place)):
        items = [one for one in block.containers if one.kind == "item"]
        words = on_one_line(plain_words(block.text))
        if depth is not None and len(items) == depth + 1 and block.kind == "paragraph":
            is_first_line = items[-1].line == block.line
            found += [words] if is_first_line and not items[-1].box.strip() else []
        elif depth is not None and block.kind == "table":
            found += (plain_words("".join(cells_of(row)[-1:])) for row in block.lines[1:])
        elif _LABEL.fullmatch(words):
            depth, level = len(items), block.level
        elif block.kind == "heading":
            depth = depth if block.level > level > 0 else None
        elif not level and depth is not None and len(items) <= depth:
            depth = None
    return [" ".join(one.split()) for one in found if one][:_MOST]
