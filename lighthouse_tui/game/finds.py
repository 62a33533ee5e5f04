"""One thing that a search has found."""

from typing import Literal, NamedTuple

from lighthouse_tui.words import dotted

Kind = Literal[
    "note", "character", "item", "scene", "template", "clock", "outcome", "table", "thread", "move",
    "handout", "log", "playbook", "ability", "gear", "condition", "tag", "clue", "faction",
]  # fmt: skip


class Find(NamedTuple):
    kind: Kind
    name: str
    rank: int  # 0 is the whole name, 1 its start, 2 words of it, 3 the text, and 4 the log
    text: str = ""  # the line that matches, or where the thing is
    key: str | int = ""  # a path or an id, where the name is not enough to find it again
    line: int = 0
    alias: str = ""  # of a note, if that is what was typed

    @property
    def sentence(self) -> str:
        return dotted(f"{self.name} ({self.kind})", self.text)
