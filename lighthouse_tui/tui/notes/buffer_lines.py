"""Drawing the rows of a text that is being edited."""

import re
from itertools import pairwise

from lighthouse_tui.storage.drafts import Location
from lighthouse_tui.tui.notes.text_buffer import TAB, TextBuffer
from lighthouse_tui.tui.text import CARET, Line, Span, cells, width_of
from lighthouse_tui.words import inert

CLICK = "at:"

_TINTS = (
    (re.compile(r"^#{1,6} .*"), "accent bold"),
    (re.compile(r"^[ \t>]*(?:[-*+] (?:\[.\] )?|\d+[.)] |\[![^\]]*\])?|^---$"), "dim"),
    (re.compile(r"\[\[[^\[\]]*\]\]"), "key"),
    (re.compile(r"%%[^%]*%%"), "dim italic"),
)
_TINTED_AROUND = 1_000  # characters on either side of a row
_WORD_OR_TAB = re.compile(r"\t|[^\t ]+ *| +")


def row_line(buffer: TextBuffer, place: Location) -> Line:
    row, (start, stop) = place[0], buffer.row_span(place)
    line, (first, last) = buffer.lines[row], sorted(buffer.selection)
    near = max(0, start - _TINTED_AROUND), stop + _TINTED_AROUND
    tints = [
        (*found.span(), role)
        for mark, role in _TINTS
        for found in mark.finditer(line, *near)
        if found.start() < stop and found.end() > start
    ]
    cuts = {found.start() for found in _WORD_OR_TAB.finditer(line, start, stop)}
    cuts |= {edge for tint in tints for edge in tint[:2]} | {len(line)}
    cuts |= {column for at, column in (first, last) if at == row}
    if buffer.cursor[0] == row:
        cuts.add(buffer.cursor[1] + len(buffer.grapheme_at(buffer.cursor)))
    spans = []
    for left, right in pairwise([*sorted(cut for cut in cuts if start <= cut < stop), stop]):
        role = next((role for begin, end, role in tints if begin <= left < end), "text")
        # The cell after the line's end is where the cursor rests, and shows a selected line feed.
        words = inert(line[left:right].replace("\t", TAB)) or " "
        if (row, left) == buffer.cursor:
            role = CARET
            words = words if cells(words) else f" {words}"  # an accent with no letter under it
        elif first <= (row, left) < last:
            role = "cursor"
        spans.append(Span(words, role, f"{CLICK}{row}.{left}"))
    if stop > len(line):  # a click anywhere after the line goes to its end
        spare = max(0, buffer.width + 1 - width_of(spans))
        spans.append(Span(" " * spare, "text", spans[-1].click))
    return tuple(spans)
