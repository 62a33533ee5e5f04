"""The campaign's link to its notes, what the players have been handed, and what is going on."""

from typing import Annotated

import msgspec
from msgspec import Meta

from lighthouse_tui.game.state.handout_text import HandoutText, TextBlock
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.game.state.value import Count, Id, Name, Value, Who
from lighthouse_tui.words import dotted, fold

BEST_STANDING = 3
HIGHEST_TIER = 10
_REGARDS = ("at war", "hostile", "wary", "neutral", "warm", "friendly", "allied")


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

    def has_picture(self, name: str) -> bool:
        return bool(name) and name in self.blocks and any(o.picture == name for o in self.text.runs)

    @property
    def text(self) -> HandoutText:
        return HandoutText(self.title, msgspec.json.decode(self.blocks, type=tuple[TextBlock, ...]))


class Thread(Value, frozen=True):
    text: Annotated[str, Meta(min_length=1)]
    secret: bool = False
    session: Count = 1  # in which it was opened


class Clue(Value, frozen=True):
    text: Annotated[str, Meta(min_length=1)]
    found: bool = False
    id: Id = 0

    @property
    def name(self) -> str:
        return self.text

    @property
    def secret(self) -> bool:
        return not self.found


class Faction(Value, frozen=True):
    name: Name
    standing: Annotated[int, Meta(ge=-BEST_STANDING, le=BEST_STANDING)] = 0
    tier: Annotated[int, Meta(ge=0, le=HIGHEST_TIER)] = 0
    notes: str = ""
    secret: bool = True
    id: Id = 0

    @property
    def regard(self) -> str:
        number = f" ({self.standing:+})" if self.standing else ""
        return _REGARDS[self.standing + BEST_STANDING] + number

    @property
    def facts(self) -> str:
        return dotted(self.regard, f"tier {self.tier}" if self.tier else "")

    def owns(self, clock: ProgressClock) -> bool:
        return fold(clock.owner) == fold(self.name)
