"""Marks that hold a link's place in a cell while the cell is cleaned, split and joined."""

import re

from msgspec.structs import replace

from lighthouse_tui.game.row_secrets import ends_in_a_secret
from lighthouse_tui.game.tables import Link, Stretch
from lighthouse_tui.importers.grid import WrittenLink

# Unicode sets these two characters aside for a program's own use.
_MARK = re.compile("\ufdd0([0-9]{1,9})\ufdd1")


def mark(links: list[WrittenLink], link: WrittenLink) -> str:
    links.append(link)
    return f"\ufdd0{len(links) - 1}\ufdd1"


def unmarked(
    cells: tuple[str, ...], links: list[WrittenLink]
) -> tuple[tuple[str, ...], tuple[Link, ...]]:
    """The cells with labels in place of the marks, and the links with their places."""
    texts, own = [], []
    for place, cell in enumerate(cells):
        text, *rest = _MARK.split(cell)
        for number, after in zip(rest[::2], rest[1::2], strict=True):
            for link in links[int(number) : int(number) + 1]:
                stretch = Stretch(place, len(text), len(text) + len(link.label))
                if link.label:
                    own.append(replace(link, replaces=stretch))
                else:
                    own.append(replace(link, is_secret=ends_in_a_secret(text)))
                text += link.label
            text += after
        texts.append(text)
    return tuple(texts), tuple(own)
