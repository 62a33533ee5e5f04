"""Draws in the logs of formats 1 and 2, which did not label their secret parts."""

import re

from lighthouse_tui.game.tables.row_secrets import DrawnWords, is_secret_heading, with_marks_read

_HEADING = re.compile(r"(?:^| · | → |; |(?<=: ))((?:(?! · | → |; )[^:]){1,100}): ")


def shown_of_unlabelled(text: str) -> str:
    """The players' part of a draw that was stored before secret parts were labelled.

    A secret cell may hold another table's row, so its end is unknown and all after it is left out.
    """
    shown = with_marks_read(DrawnWords.open(text)).shown
    headings = (one for one in _HEADING.finditer(shown) if is_secret_heading(one[1]))
    return shown[: next((one.start() for one in headings), None)]
