"""Themes, and turning a line of roles into what Textual paints."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta, convert
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.value import Value
from lighthouse_tui.storage import toml
from lighthouse_tui.storage.files import read_bytes, shipped
from lighthouse_tui.storage.settings import config_folder
from lighthouse_tui.tui.text import Line
from lighthouse_tui.words import inert

Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]

_PLAIN_ROLES = {
    "bold": "bold",
    "cursor": "reverse",
    "italic": "italic",
    "underline": "underline",
    "strike": "strike",
}
_WITHOUT_COLOUR = {"key": "bold", "selected": "bold", "accent": "bold", "input": "underline"}
_TO_ASCII = str.maketrans(
    "\xa0═║╔╗╚╝↵–╭╮╰╯┏┓┗┛─━┄│┃█▸▶●○▲△■□✓✗…·›‹→←↑↓“”’×♥◪★¶•☐☑◆▀▄╸▏−┍┑",
    ' =|++++<-++++++++-=.||#>>*o^.#.+x~-><><^v""\'x&/*P*_x*##=|-++',
)


class Colours(Value, frozen=True):
    """The format of a theme file."""

    dark: bool
    background: Colour
    selection: Colour
    text: Colour
    dim: Colour
    border: Colour
    accent: Colour
    key: Colour
    failure: Colour
    mixed: Colour
    success: Colour


def theme_files() -> dict[str, Path]:
    """The themes' files by name: the shipped ones, then the user's, which may replace them."""
    folders = (shipped("themes"), config_folder() / "themes")
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}


def read_theme(name: str, file: Path | None = None) -> Colours:
    if not (file := file or theme_files().get(name)):
        raise Refusal(f'There is no theme called "{name}" any more.')
    if file.is_relative_to(shipped("themes")):  # the tests check these, so that no launch has to
        return convert(toml.parse(read_bytes(file)), Colours)
    return toml.read_typed(file, Colours)


class _PaintedRow(Strip):
    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """An uncut Strip would cache itself, a cycle that only a slow full collection frees."""
        cuts = [*cuts]
        return (self,) if cuts == [self.cell_length] else super().divide(cuts)


class Painter:
    def __init__(self, colours: Colours | None, only_ascii: bool = False) -> None:
        """With no colours, the painter uses the terminal's own."""
        self._colours, self._only_ascii = colours, only_ascii
        self._style = lru_cache(maxsize=None)(self._make_style)
        self.strip = lru_cache(maxsize=256)(self._make_strip)

    def _make_style(self, roles: str) -> Style:
        colours, words = self._colours, roles.split()
        marks = [_PLAIN_ROLES[word] for word in words if word in _PLAIN_ROLES]
        if not colours:
            marks += [_WITHOUT_COLOUR[word] for word in words if word in _WITHOUT_COLOUR]
            return Style.parse(" ".join(marks))
        if "qr" in words:  # a camera needs the same black and white in any theme
            return Style.parse("#ffffff on #000000")
        ink = next((word for word in words if word in Colours.__struct_fields__), "text")
        is_raised = "selected" in words or "input" in words
        paper = colours.selection if is_raised else colours.background
        if ink == "key":
            marks.append("bold")
        return Style.parse(" ".join([*marks, getattr(colours, ink), "on", paper]))

    def _make_strip(self, line: Line, width: int) -> Strip:
        segments = [
            Segment(self._safe(span.text), self._style(span.role)) for span in line if span.text
        ]
        return _PaintedRow(Segment.adjust_line_length(segments, width, self._style("text")), width)

    def _safe(self, text: str) -> str:
        text = inert(text)
        if self._only_ascii:
            letters = text.translate(_TO_ASCII)
            return "".join(one if one.isascii() else "?" * cell_len(one) for one in letters)
        return text
