"""The foes that notes describe, as Obsidian's Fantasy Statblocks plugin writes them.

A stat block is YAML, in a `statblock` fence or in front matter that has `statblock: true`.
"""

import re
from collections.abc import Iterator
from typing import Any

from lighthouse_tui import limits
from lighthouse_tui.importers.formats.markup import from_markdown
from lighthouse_tui.markdown.front_matter import read_properties
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.words import fold, inert, on_one_line

BASES = ("monster", "creature", "extends")  # each names a stat block that this one starts from
FOR_THE_PLUGIN = {
    *BASES, "name", "statblock", "layout", "columns", "forcecolumns", "columnwidth",
    "columnheight", "image", "dice", "render", "bestiary", "source", "aliases", "cssclasses",
    "obsidianuimode", "tags",
}  # fmt: skip

Block = dict[str, Any]


def stat_blocks(note: Note) -> dict[str, Block]:
    """A note's stat blocks by name. One that only shows another is no foe of its own."""
    if "statblock" not in note.text.lower():
        return {}
    found = {}
    for written in _written(note):
        block = {fold(key): one for key, one in written.items() if isinstance(key, str)}
        if block.keys() - FOR_THE_PLUGIN or ("name" in block and block.keys() & {*BASES}):
            found[(plain_value(block.get("name")) or note.name)[: limits.NAME]] = block
    return found


def _written(note: Note) -> Iterator[Block]:
    properties = {fold(str(key)): one for key, one in note.document.properties.items()}
    if fold(str(properties.get("statblock"))) == "true":
        yield properties
    for block in note.document.blocks:
        if fold(block.info or "") == "statblock":
            yield _read("\n".join(map(inert, block.text.expandtabs(2).split("\n"))))


def _read(text: str) -> Block:
    """A property that is not sound YAML is kept as its words, so that nothing goes unseen."""
    block = read_properties(text := text.replace("\N{NO-BREAK SPACE}", " "))
    for key, words in re.findall(r"(?m)^(\w[\w ]*):(.*(?:\n(?![\w\"']).*)*)", text):
        block.setdefault(key.strip(), f"{words.strip()} (not valid YAML)")
    return block


def plain_value(value: object) -> str:
    return on_one_line(inert(from_markdown(value))).strip() if isinstance(value, str) else ""
