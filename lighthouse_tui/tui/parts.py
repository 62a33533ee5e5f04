"""The parts that panes and dialogs are drawn from: frames, rows, chips and gauges."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from lighthouse_tui.tui.text import Line, Span, blank_lines, cells, fit, padded, width_of

# The focus lights only a pane's top edge, so that a key which moves it repaints two rows.
_TOPS = {"focus": "┍┑━", "dialog": "╔╗═"}
_THINNER = str.maketrans("┍┑━", "╭╮─")
_KEY_NAMES = {
    " ": "Space",
    "escape": "Esc",
    "delete": "Del",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "shift+tab": "Shift+Tab",
}


def row(line: Sequence[Span], width: int, is_selected: bool, click: str = "") -> Line:
    """A member of a list, with the mark and the highlight of the selection."""
    marked = fit((Span("▸ " if is_selected else "  ", "accent"), *line), width)
    suffix = " selected" if is_selected else ""
    return tuple([Span(span.text, span.role + suffix, span.click or click) for span in marked])


def key_name(key: str) -> str:
    if key.startswith("ctrl+"):
        return "^" + key.removeprefix("ctrl+").upper()
    if key in _KEY_NAMES:
        return _KEY_NAMES[key]
    return key.title() if len(key) > 1 and key.isalnum() else key


def chip(key: str, label: str, role: str = "text") -> Line:
    """A key and what it does. Clicking it presses the key."""
    return (Span(key_name(key), "key", key), Span(f" {label}", role, key))


def input_box(line: Sequence[Span], width: int, is_here: bool = True) -> Line:
    """A place to type. Its edge is lit while the keys go to it."""
    typed = fit(line, min(width - 1, width_of(line)))
    inside = [Span(one.text, f"{one.role} input", one.click) for one in typed]
    # The underline parts it from the box below.
    rest = Span(" " * (width - 1 - width_of(typed)), "background underline input")
    return (Span("▏", "accent input" if is_here else "dim input"), *inside, rest)


def key_reminder(keys: Mapping[str, str], **words: str) -> str:
    """A pane's footnote, with the keys of those actions that the footer seldom has room for."""
    said = [f"{key_name(keys[name])} {words[name]}" for name in words if keys.get(name)]
    return " · ".join(said)


def divider(title: str, width: int, role: str = "accent bold") -> Line:
    lead = (Span("── ", "border"), Span(f"{title} ", role)) if title else ()
    return fit((*lead, Span("─" * max(0, width - width_of(lead)), "border")), width)


def bar(now: int, most: int, width: int) -> Line:
    """Never empty while anything is left, and never full while anything is missing."""
    full = round(width * now / most) if most else 0
    fewest = 1 if now > 0 else 0
    fullest = width - 1 if now < most else width
    full = max(fewest, min(full, fullest))
    if now * 4 <= most:
        role = "failure"
    elif now * 2 <= most:
        role = "mixed"
    else:
        role = "success"
    return (Span("━" * full, role), Span("┄" * (width - full), "dim"))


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
    """A pane. `look` is "focus" or "dialog", which show without colour, or its title's role."""
    width, height = size
    top_left, top_right, above = list(_TOPS.get(look, "╭╮─"))
    bottom_left, bottom_right, across, down = list("╚╝═║" if look == "dialog" else "╰╯─│")
    role, lit = "accent" if look == "dialog" else "border", "accent" if look in _TOPS else "border"
    room = max(0, width - 6)
    name = f" {padded(title, min(room - 1, cells(title)))} " if title else ""
    while cells(footnote) >= room and footnote:
        footnote = footnote.rpartition(" · ")[0]
    foot = f" {footnote} " if footnote else ""
    top = (
        Span(top_left + above, lit),
        Span(name, "accent bold cursor" if look in _TOPS else f"{look or 'text'} bold"),
        Span(above * (width - 3 - cells(name)) + top_right, lit),
    )
    bottom = (
        Span(bottom_left + across * (width - 3 - cells(foot)), role),
        Span(foot, "dim"),
        Span(across + bottom_right, role),
    )
    rows = [*body[: max(0, height - 2)], *blank_lines(height - 2 - len(body))]
    return [top, *[_between_edges(line, width, down, role) for line in rows], bottom]


@lru_cache(maxsize=256)
def _between_edges(line: Line, width: int, edge: str, role: str) -> Line:
    return (Span(edge + " ", role), *fit(line, max(0, width - 4)), Span(" " + edge, role))


def unlit(pane: list[Line]) -> list[Line]:
    """A pane as it is while a dialog has the focus instead."""
    if not (pane and pane[0] and pane[0][0].text.startswith("┍")):
        return pane
    corner, name, rest = (span.text.translate(_THINNER) for span in pane[0])
    return [(Span(corner, "border"), Span(name, "text bold"), Span(rest, "border")), *pane[1:]]


def pause_notice(keys: dict[str, str]) -> Span:
    if "players" not in keys:  # on the players' own screen
        return Span(" Someone asks the table to pause. ", "key cursor")
    text = f" Someone asks the table to pause. {key_name(keys['players'])} p carries on. "
    return Span(text, "key cursor", keys["players"])
