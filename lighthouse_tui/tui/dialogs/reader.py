"""Pages of text to read and close."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from lighthouse_tui.tui.dialogs.dialog import CLOSE, STEPS, Dialog, clicked_row
from lighthouse_tui.tui.dialogs.keys import Act, Acts, KeyTable
from lighthouse_tui.tui.text import Hint, Line, Span, flow, wrap

Page = Callable[[int], list[Line]]  # given a width
_PAGED_ROWS = 24


class Reader(Dialog):
    keys = KeyTable("Reading")
    place, width, way_out = "overlay", 96, CLOSE

    def __init__(
        self,
        title: str,
        pages: Page | Mapping[str, Page],
        pass_on: Callable[[str], None] | None = None,
        acts: Mapping[Hint, Act] = {},
    ) -> None:
        """A key that is not for reading closes it and is passed on, so it never holds up play."""
        self.title, self._pass_on, self._acts = title, pass_on, acts
        self._pages = {"": pages} if callable(pages) else pages
        self._page, self._top = 0, 0
        self.banner: Line = ()  # above every page
        self._made: tuple[tuple[int, int], list[Line]] = ((0, 0), [])

    @property
    def page(self) -> str:
        """The name of the one in view."""
        return list(self._pages)[self._page]

    def acts(self) -> Acts:
        return self._acts

    @keys.on("↑↓", "Scroll", "Scrolls. So do PgUp and PgDn.")
    def _scroll(self, key: str) -> None:
        self._top = max(0, self._top + STEPS[key])

    @keys.on(
        "←→",
        lambda self: "Page" if len(self._pages) > 1 else "",
        "Turns to another page, if there is one. So does Tab.",
        also=("tab", "shift+tab"),
    )
    def _turn(self, key: str) -> None:
        self._turn_to(self._page + (1 if key in ("right", "tab") else -1))

    def press_other(self, key: str) -> None:
        if (page := clicked_row(key)) is not None:
            self._turn_to(page)
            return
        self.close()
        if self._pass_on and key not in ("enter", " ", "q", self.opened_by):
            self._pass_on(key)

    def _turn_to(self, page: int) -> None:
        self._page, self._top = page % len(self._pages), 0

    def _body(self, width: int) -> list[Line]:
        if self._made[0] != (self._page, width):
            self._made = (self._page, width), self._pages[self.page](width)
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
