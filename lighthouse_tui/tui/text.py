"""Lines of styled text. They never meet a markup parser, so users' words stay as typed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

import msgspec
from rich.cells import cell_len, chop_cells, set_cell_size

from lighthouse_tui.words import inert


class Span(msgspec.Struct, frozen=True, gc=False, cache_hash=True):
    text: str
    role: str = "text"  # one or more of the palette's roles, with spaces between
    click: str = ""  # the key that a click on it presses


CARET = "cursor caret"  # the role of the place where typing goes

Line = tuple[Span, ...]
Hint = tuple[str, str]  # a key, and what it does
_text_of = attrgetter("text")


@lru_cache(maxsize=4096)
def cells(text: str) -> int:
    return cell_len(inert(text))


def width_of(line: Iterable[Span]) -> int:
    return sum(map(cells, map(_text_of, line)))


def padded(text: str, width: int) -> str:
    """Exactly this wide, with a mark where something is cut off."""
    spare = width - cells(text)
    if spare >= 0:
        return text + " " * spare
    return set_cell_size(inert(text), width - 1) + "…" if width > 0 else ""


def shortened_name(name: str, width: int) -> str:
    """As `padded`, but a name gives way in its middle, which keeps the number of a twin."""
    number = re.search(r" (\d{1,3})$", name)
    if not number or cells(name) <= width or width < len(number[1]) + 3:
        return padded(name, width)
    return padded(name, width - len(number[1])) + number[1]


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
    room = width - width_of(right) - 1
    if (spare := room - width_of(left)) >= 0:
        return (*left, Span(" " * (spare + 1)), *right)
    return fit((*fit(left, max(0, room)), Span(" "), *right), width)


def wrap(line: Sequence[Span], width: int, indent: int = 0) -> list[Line]:
    """Break at spaces. Lines after the first are indented."""
    return [tuple(line)] if width_of(line) <= width else [*_wrapped(tuple(line), width, indent)]


@lru_cache(maxsize=128)
def _wrapped(line: Line, width: int, indent: int) -> list[Line]:
    if width <= indent + 4:
        indent = 0
    lines: list[list[Span]] = [[]]
    used = 0
    for span in line:
        for word in _words(span.text, width - indent):
            if used + cell_len(word.rstrip()) > width and word.strip():
                lines.append([Span(" " * indent)])
                used = indent
            used += cell_len(word)
            current = lines[-1]
            if current and (current[-1].role, current[-1].click) == (span.role, span.click):
                word = current.pop().text + word
            current.append(Span(word, span.role, span.click))
    return [(*one[:-1], _trimmed(one[-1])) if one else () for one in lines]


def _words(text: str, width: int) -> Iterator[str]:
    """A line's words, each with the spaces after it. One too long for a line is in pieces."""
    for word in re.findall(r"[^ ]+ *| +", inert(text)):
        if cell_len(word.rstrip()) > width:
            yield from chop_cells(word, max(2, width))
        else:
            yield word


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


def blank_lines(count: int) -> list[Line]:
    return [()] * count
