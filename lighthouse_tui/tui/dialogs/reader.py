"""Pages of text to read and close."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from lighthouse_tui.tui.dialogs.dialog import STEPS, Dialog, clicked_row
from lighthouse_tui.tui.text import Hint, Line, Span, flow, wrap

Page = Callable[[int], list[Line]]  # given a width
_PAGED_ROWS = 24


class Reader(Dialog):
    place = "overlay"
    width = 96

    def __init__(
        self, title: str, pages: Mapping[str, Page], pass_on: Callable[[str], None]
    ) -> None:
        """A key that is not for reading closes it and is passed on, so it never holds up play."""
        self.title, self._pages, self._pass_on = title, pages, pass_on
        self._page, self._top = 0, 0
        self.acts: Mapping[Hint, Callable[[str], None]] = {}  # each is given the page's name
        self.banner: Line = ()  # above every page
        self._made: tuple[tuple[int, int], list[Line]] = ((0, 0), [])

    def press(self, key: str) -> None:
        turns = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
        if key in STEPS:
            self._top = max(0, self._top + STEPS[key])
        elif key in turns:
            self._turn_to(self._page + turns[key])
        elif act := next((act for hint, act in self.acts.items() if hint[0] == key), None):
            act(list(self._pages)[self._page])
        elif (page := clicked_row(key)) is not None:
            self._turn_to(page)
        else:
            self.close()
            if key not in ("enter", " ", "q", self.opened_by):
                self._pass_on(key)

    def _turn_to(self, page: int) -> None:
        self._page, self._top = page % len(self._pages), 0

    def _body(self, width: int) -> list[Line]:
        if self._made[0] != (self._page, width):
            self._made = (self._page, width), list(self._pages.values())[self._page](width)
        return self._made[1]

    def height(self, width: int) -> int:
        return len(self._body(width)) if len(self._pages) == 1 else _PAGED_ROWS

    def lines(self, width: int, height: int) -> list[Line]:
        tabs = [
            (Span(f" {name} ", "accent cursor" if at == self._page else "dim", f"select:{at}"),)
            for at, name in enumerate(self._pages)
        ]
        heading: list[Line] = [*flow(tabs, width, 0), ()] if len(tabs) > 1 else []
        heading = [*wrap(self.banner, width, 2)[:3], (), *heading] if self.banner else heading
        body, room = self._body(width), height - len(heading)
        self._top = max(0, min(self._top, len(body) - room))
        below = len(body) - self._top - room
        self.footnote = f"↓ {below:,} more" if below > 0 else ""
        return [*heading, *body[self._top : self._top + room]]

    def hints(self) -> tuple[Hint, ...]:
        hints = [("↑↓", "Scroll")]
        if len(self._pages) > 1:
            hints.append(("←→", "Page"))
        return (*hints, *self.acts, ("escape", "Close"))


def plain_page(texts: Sequence[str]) -> Page:
    return lambda width: [line for text in texts for line in wrap([Span(text)], width, 4)]


def markdown_page(text: str) -> Page:
    """Our own Markdown, in which users' text is escaped, as it is meant to be read."""
    from markdown_it import MarkdownIt

    paragraphs: list[Line] = []
    tokens = MarkdownIt().parse(text)
    for opener, token in pairwise(tokens):
        if token.type == "inline":
            is_heading = opener.type == "heading_open"
            words = "".join(
                " " if child.type.endswith("break") else child.content
                for child in token.children or ()
            )
            indent = "  " * (token.level // 2 - 1) + "· " * (token.level > 1)
            if is_heading and paragraphs:
                paragraphs.append(())
            paragraphs.append((Span(indent + words, "accent bold" if is_heading else "text"),))
    return lambda width: [line for one in paragraphs for line in wrap(one, width, 2)]
