"""A page as rows of one width. Only the blocks that are reached are drawn."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui.game.state.handout_text import TextBlock
from lighthouse_tui.markdown.links import NoteLink, OutsideLink
from lighthouse_tui.notebook.notebook import Notebook
from lighthouse_tui.notebook.reading.blocks import DiceRoll, NoteBlock, Target
from lighthouse_tui.notebook.reading.page import Branch, Place
from lighthouse_tui.tui.notes.block_lines import block_lines
from lighthouse_tui.tui.text import Line

CLICK = "note:"

Position = tuple[Place, int]  # a block, and a row of it


class PageRow(NamedTuple):
    position: Position
    line: Line
    source: int  # about which line of its file it shows; 0 for none, as in a gap


def order_of(key: str) -> tuple[int, ...]:
    """Sorts targets' keys, each of which is its block's place and then its number there."""
    return tuple(map(int, key.removeprefix(CLICK).split(".")))


class PageRows:
    def __init__(self, notebook: Notebook, root: Branch, width: int) -> None:
        self._notebook, self._root, self.width = notebook, root, width
        self._drawn: dict[Place, list[PageRow]] = {}
        self.targets: dict[str, Target] = {}  # of what has been drawn, by key

    def rows(self, start: Position = ((), 0), step: int = 1) -> Iterator[PageRow]:
        """The rows from `start`, forwards or backwards. With no place, they start at that end."""
        for place, block in self._root.walk(start[0], step):
            if place not in self._drawn:
                self._drawn[place] = self._draw(place, block)
            rows = self._drawn[place]
            if place == start[0]:
                at = min(start[1], len(rows) - 1)
                rows = rows[at:] if step > 0 else rows[: at + 1]
            yield from rows[::step]

    def _draw(self, place: Place, block: TextBlock) -> list[PageRow]:
        keys: list[str] = []
        line, is_secret = (
            (block.line, block.is_secret) if isinstance(block, NoteBlock) else (0, False)
        )

        def mark(target: Target, is_continued: bool) -> tuple[str, str]:
            if not is_continued:
                keys.append(CLICK + ".".join(map(str, (*place, len(keys)))))
                if is_secret and isinstance(target, DiceRoll):
                    target = replace(target, is_secret=True)
                self.targets[keys[-1]] = target
            return f"{self._role(target)} underline", keys[-1]

        return [
            PageRow((place, row), drawn, line + at if line and at >= 0 else 0)
            for row, (at, drawn) in enumerate(block_lines(block, self.width, mark))
        ]

    def _role(self, target: Target) -> str:
        if isinstance(target, OutsideLink):
            return "text"
        if not isinstance(target, NoteLink):
            return "accent"
        catalog = self._notebook.catalog
        if not target.note or not catalog.is_listed or catalog.resolve(target.note, target.origin):
            return "key"
        return "dim italic"
