"""Styled text as the players get it. It holds no link, path or Markdown."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal

from lighthouse_tui.game.state.value import Value

Style = Literal["bold", "italic", "underline", "strike", "highlight", "code", "faint"]

# The path of the note that names a picture, or None if the GM has typed it; and its address.
WantedPicture = tuple[str | None, str]


class TextRun(Value, frozen=True):
    text: str  # a line feed is a line break
    styles: tuple[Style, ...] = ()
    picture: str = ""  # the kept copy, which a page shows in place of the text
    wants: WantedPicture | None = None  # until it is handed out


Runs = tuple[TextRun, ...]


class Margin(Value, frozen=True):
    """Something that blocks are inside. A handout has no "embed"."""

    kind: Literal["item", "quote", "callout", "embed"]
    mark: str = ""  # an item's bullet, number or box, or a callout's kind


class TextBlock(Value, frozen=True):
    """Blocks do not nest. Each lists its margins, from the outermost inwards."""

    kind: Literal["paragraph", "heading", "title", "code", "table", "rule"] = "paragraph"
    runs: Runs = ()  # a "title" is a callout's
    level: int = 0  # of a heading, from 1 to 6
    header: tuple[Runs, ...] = ()
    rows: tuple[tuple[Runs, ...], ...] = ()
    aligns: str = ""  # for each column, "<", "^" or ">"
    margins: tuple[Margin, ...] = ()
    continued: int = 0  # how many of the margins go on from the block before; the rest open here
    is_spaced: bool = False  # a blank line comes before it


class HandoutText(Value, frozen=True):
    title: str
    blocks: tuple[TextBlock, ...] = ()
    source: str = ""  # the note's path and the place in it, which only the GM may know

    @property
    def runs(self) -> Iterator[TextRun]:
        for block in self.blocks:
            yield from chain(block.runs, *block.header, *chain(*block.rows))

    @property
    def wanted_pictures(self) -> list[WantedPicture]:
        return [*dict.fromkeys(run.wants for run in self.runs if run.wants)]


def words_of(runs: Iterable[TextRun]) -> str:
    return "".join([run.text for run in runs])


def margin_text(margin: Margin, is_opening: bool) -> str:
    if margin.kind != "item":
        return "│ "
    return f"{margin.mark} " if is_opening else " " * (len(margin.mark) + 1)


def plain_text(blocks: Iterable[TextBlock]) -> str:
    lines: list[str] = []
    for block in blocks:
        later = [margin_text(margin, False) for margin in block.margins]
        opening = [margin_text(margin, True) for margin in block.margins[block.continued :]]
        shared = "".join(later[: block.continued])
        if block.is_spaced and lines:
            lines.append(shared)
        first, *rest = _plain_lines(block) or [""]
        lines += [shared + "".join(opening) + first, *("".join(later) + line for line in rest)]
    return "\n".join(line.rstrip() for line in lines)


def _plain_lines(block: TextBlock) -> list[str]:
    if block.kind == "rule":
        return ["───"]
    if block.kind != "table":
        return words_of(block.runs).split("\n")
    rows = filter(None, (block.header, *block.rows))
    return [" | ".join(words_of(cell).replace("\n", " ") for cell in row) for row in rows]
