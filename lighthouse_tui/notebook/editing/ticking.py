"""Ticking a checkbox in a text, or clearing it."""

import re

from lighthouse_tui.errors import Refusal
from lighthouse_tui.notebook.editing.saving import Editing
from lighthouse_tui.notebook.reading.blocks import Checkbox

_BOX = re.compile(r"(?:[\s>]|[-*+]\s|\d+[.)]\s)*\[(\D)\]")


def tick(editing: Editing, box: Checkbox) -> str:
    """Tick or clear the box and save. Gives anything that the GM must be told."""
    if not editing.is_saved:
        raise Refusal(f"{editing.title} has typing that was never saved. Edit it first.")
    lines = editing.text.split("\n")
    if lines[box.line - 1 : box.line] != [box.written] or not (found := _BOX.match(box.written)):
        raise Refusal(f"{editing.title} has changed. Look at it again.")
    mark = "x" if found[1] == " " else " "
    lines[box.line - 1] = box.written[: found.start(1)] + mark + box.written[found.end(1) :]
    editing.text = "\n".join(lines)
    return editing.save()
