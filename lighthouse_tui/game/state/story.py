"""The campaign's link to its notes, what the players have been handed, and open threads."""

from typing import Annotated

import msgspec
from msgspec import Meta

from lighthouse_tui.game.state.handout_text import HandoutText, TextBlock
from lighthouse_tui.game.state.value import Count, Id, Value, Who


class NotesLink(Value, frozen=True):
    folder: str  # from the save's own folder, so that the two can be moved together
    was_at: str = ""  # in full, for when the save is moved by itself
    is_own: bool = False  # it is in the campaign's own notes, whatever those are called now


class Handout(Value, frozen=True):
    title: str
    blocks: str  # as JSON, which keeps a long one to a single line of the save
    to: tuple[Who, ...] | None = None  # None for everyone
    session: Count = 1
    scene: Count = 1
    id: Id = 0
    source: str = ""  # as in HandoutText; blank for one that was given in format 2

    @classmethod
    def of(cls, text: HandoutText, to: tuple[Who, ...] | None, number: int) -> "Handout":
        blocks = msgspec.json.encode(text.blocks).decode()
        return cls(text.title, blocks, to, id=number, source=text.source)

    def replaces(self, older: "Handout") -> bool:
        """Whether it gives the same readers the same part of a note, or the very same words."""
        is_same_part = self.source == older.source and (self.source or self.title == older.title)
        is_same_text = (self.title, self.blocks) == (older.title, older.blocks)
        return self.to == older.to and bool(is_same_part or is_same_text)

    @property
    def text(self) -> HandoutText:
        return HandoutText(self.title, msgspec.json.decode(self.blocks, type=tuple[TextBlock, ...]))


class Thread(Value, frozen=True):
    text: Annotated[str, Meta(min_length=1)]
    secret: bool = False
    session: Count = 1  # in which it was opened
