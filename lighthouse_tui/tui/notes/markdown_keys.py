"""What Enter, Tab and `[[` do in Markdown."""

import re

from lighthouse_tui.tui.notes.text_buffer import TextBuffer

_MARGIN = re.compile(
    r"(?P<outer>[ \t>]*)(?P<item>(?:(?P<bullet>[-*+])|(?P<number>\d{1,9})(?P<dot>[.)])) +"
    r"(?P<box>\[.\] +)?)?"
)
_OPEN_LINK = re.compile(r"\[\[([^\[\]|]{0,100})$")
_REST_OF_LINK = re.compile(r"[^\[\]]*\]\]")
_INDENT = re.compile(r"\t| {1,4}")


def new_line(buffer: TextBuffer) -> None:
    """Start a line that carries on a list or a quote. On an empty item, end the list instead."""
    row, column = min(buffer.selection)
    line = buffer.lines[row]
    margin = _MARGIN.match(line)
    if not margin or column < margin.end():
        buffer.insert("\n")
    elif line.strip() and margin.end() == len(line) and not buffer.has_selection:
        kept = margin["outer"] if margin["item"] and ">" in margin["outer"] else ""
        buffer.replace(kept, (row, 0), (row, len(line)))
    else:
        number = f"{int(margin['number']) + 1}{margin['dot']}" if margin["number"] else ""
        item = f"{margin['bullet'] or number} " if margin["item"] else ""
        buffer.insert(f"\n{margin['outer']}{item}{'[ ] ' if margin['box'] else ''}")


def indent(buffer: TextBuffer, step: int) -> None:
    """Indent or outdent a list's item, or the selected lines. Anywhere else, Tab is a tab."""
    (first, _), (last, end) = sorted(buffer.selection)
    margin = _MARGIN.match(buffer.line)
    if step > 0 and first == last and not (margin and margin["item"]):
        buffer.insert("\t")
        return
    last = last - 1 if last > first and not end else last
    old = buffer.lines[first : last + 1]
    new = [f"\t{line}" if step > 0 else _outdented(line) for line in old]
    if new != old:
        column = max(0, buffer.cursor[1] + len(new[0]) - len(old[0]))
        is_selection = buffer.has_selection
        buffer.replace("\n".join(new), (first, 0), (last, len(old[-1])))
        buffer.go((first, 0 if is_selection else column))
        if is_selection:
            buffer.go((last, len(new[-1])), selects=True)


def _outdented(line: str) -> str:
    found = _INDENT.match(line)
    return line[found.end() :] if found else line


def open_link(buffer: TextBuffer) -> str | None:
    """What has been typed after `[[`, if the cursor is there."""
    column = buffer.cursor[1]
    found = _OPEN_LINK.search(buffer.line, max(0, column - 102), column)
    return found[1] if found and not buffer.has_selection else None


def finish_link(buffer: TextBuffer, link: str) -> None:
    row, column = buffer.cursor
    rest = _REST_OF_LINK.match(buffer.line, column)
    if buffer.line.lstrip(" >").startswith("|"):
        link = link.replace("|", "\\|")
    start = column - len(open_link(buffer) or "")
    buffer.replace(f"{link}]]", (row, start), (row, rest.end() if rest else column))
