"""Lines of styled text. They never meet a markup parser, so users' words stay as typed."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import msgspec
from rich.cells import cell_len, chop_cells, set_cell_size

from lighthouse_tui.words import inert


class Span(msgspec.Struct, frozen=True, gc=False):
    text: str
    role: str = "text"  # one or more of the palette's roles, with spaces between
    click: str = ""  # the key that a click on it presses


Line = tuple[Span, ...]
Hint = tuple[str, str]  # a key, and what it does

_FRAMES = {"focus": ("┏┓┗┛━┃", "accent"), "dialog": ("╔╗╚╝═║", "key")}
_KEY_NAMES = {
    " ": "Space",
    "escape": "Esc",
    "delete": "Del",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "shift+tab": "Shift+Tab",
}


@lru_cache(maxsize=4096)
def cells(text: str) -> int:
    return cell_len(inert(text))


def width_of(line: Iterable[Span]) -> int:
    return sum([cells(span.text) for span in line])


def padded(text: str, width: int) -> str:
    """Exactly this wide, with a mark where something is cut off."""
    spare = width - cells(text)
    if spare >= 0:
        return text + " " * spare
    return set_cell_size(inert(text), width - 1) + "…" if width > 0 else ""


def fit(line: Sequence[Span], width: int) -> Line:
    """Exactly this wide, with a mark where something is cut off."""
    spare = width - width_of(line)
    if spare >= 0:
        return (*line, Span(" " * spare)) if spare else tuple(line)
    kept = []
    for span in line:
        if cells(span.text) >= width:
            kept.append(Span(padded(span.text + " ", width), span.role, span.click))
            break
        kept.append(span)
        width -= cells(span.text)
    return tuple(kept)


def spread(left: Sequence[Span], right: Sequence[Span], width: int) -> Line:
    """One part against each edge. The left one gives way."""
    return fit((*fit(left, max(0, width - width_of(right) - 1)), Span(" "), *right), width)


def row(line: Sequence[Span], width: int, is_selected: bool, click: str = "") -> Line:
    """A member of a list, with the mark and the highlight of the selection."""
    marked = fit((Span("▸ " if is_selected else "  ", "accent"), *line), width)
    suffix = " selected" if is_selected else ""
    return tuple([Span(span.text, span.role + suffix, span.click or click) for span in marked])


def wrap(line: Sequence[Span], width: int, indent: int = 0) -> list[Line]:
    """Break at spaces. Lines after the first are indented."""
    if width_of(line) <= width:
        return [tuple(line)]
    indent = indent if width > indent + 4 else 0
    lines: list[list[Span]] = [[]]
    used = 0
    for span in line:
        for word in re.findall(r"[^ ]+ *| +", inert(span.text)):
            is_long = cell_len(word.rstrip()) > width - indent
            for piece in chop_cells(word, max(2, width - indent)) if is_long else [word]:
                if used + cell_len(piece.rstrip()) > width and piece.strip():
                    lines.append([Span(" " * indent)])
                    used = indent
                last = lines[-1][-1] if lines[-1] else None
                used += cell_len(piece)
                if last and (last.role, last.click) == (span.role, span.click):
                    piece = lines[-1].pop().text + piece
                lines[-1].append(Span(piece, span.role, span.click))
    return [(*one[:-1], _trimmed(one[-1])) if one else () for one in lines]


def _trimmed(span: Span) -> Span:
    return Span(span.text.rstrip(), span.role, span.click)


def flow(chips: Iterable[Line], width: int, gap: int = 2) -> list[Line]:
    """Set chips side by side, never breaking one."""
    lines: list[Line] = []
    for chip in chips:
        if lines and width_of(lines[-1]) + gap + width_of(chip) <= width:
            lines[-1] += (Span(" " * gap), *chip)
        else:
            lines.append(chip)
    return lines


def key_name(key: str) -> str:
    if key.startswith("ctrl+"):
        return "^" + key.removeprefix("ctrl+").upper()
    return _KEY_NAMES.get(key) or (key.title() if key.isalnum() and len(key) > 1 else key)


def chip(key: str, label: str, role: str = "text") -> Line:
    """A key and what it does. Clicking it presses the key."""
    return (Span(key_name(key), "key", key), Span(f" {label}", role, key))


def divider(title: str, width: int, role: str = "accent bold") -> Line:
    lead = (Span("── ", "border"), Span(f"{title} ", role)) if title else ()
    return fit((*lead, Span("─" * max(0, width - width_of(lead)), "border")), width)


def bar(now: int, most: int, width: int) -> Line:
    """Never empty while anything is left, and never full while anything is missing."""
    full = round(width * now / most) if most else 0
    full = max(now > 0, min(full, width - (now < most)))
    role = "failure" if now * 4 <= most else "mixed" if now * 2 <= most else "success"
    return (Span("━" * full, role), Span("┄" * (width - full), "dim"))


def pips(rating: int, is_boon: bool = False) -> Span:
    full, empty = "▲△" if is_boon else "●○"
    return Span(full * rating + empty * (5 - rating), "success" if is_boon else "failure")


def window(count: int, selected: int, height: int) -> range:
    """The part of a list to show: a page at a time, so that moving redraws only two rows."""
    if height <= 0:
        return range(0)
    top = max(0, min(selected // height * height, count - height))
    return range(top, min(count, top + height))


def more(hidden: int) -> str:
    return f"{hidden:,} more" if hidden else ""


def framed(
    title: str, body: Sequence[Line], size: tuple[int, int], look: str, footnote: str = ""
) -> list[Line]:
    """A pane. `look` is "focus", "dialog", "" or a role; the first two show without colour."""
    width, height = size
    marks, role = _FRAMES.get(look, ("╭╮╰╯─│", look or "border"))
    room = max(0, width - 6)
    name = f" {padded(title, min(room - 1, cells(title)))} " if title else ""
    foot = f" {footnote} " if footnote and cells(footnote) < room else ""
    top = (
        Span(marks[0] + marks[4], role),
        Span(name, f"{role} bold" if look else "bold"),
        Span(marks[4] * (width - 3 - cells(name)) + marks[1], role),
    )
    bottom = (
        Span(marks[2] + marks[4] * (width - 3 - cells(foot)), role),
        Span(foot, "dim"),
        Span(marks[4] + marks[3], role),
    )
    left, right = Span(marks[5] + " ", role), Span(" " + marks[5], role)
    rows = [*body[: max(0, height - 2)], *[()] * (height - 2 - len(body))]
    return [top, *[(left, *fit(line, max(0, width - 4)), right) for line in rows], bottom]
