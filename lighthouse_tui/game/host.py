"""What a handler may ask of the open campaign. Handlers never touch the disk themselves.

Each method raises Refusal when it cannot be done. One that returns text says what it did.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, Literal, NamedTuple, NoReturn, Protocol, cast

import msgspec

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.events.base import Event
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.rules.books import Book, ReadySheet
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign, TableCard
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.handout_text import HandoutText
from lighthouse_tui.game.state.story import NotesLink
from lighthouse_tui.game.state.value import Value, Who
from lighthouse_tui.game.tables.table import RandomTable
from lighthouse_tui.words import dotted

Notes = tuple[str, ...]


class Amendment(msgspec.Struct, frozen=True):
    """A change to an earlier step. With neither a request nor a result, it is struck."""

    step: int  # counted back from the latest, which is 1
    request: Request | None = None
    result: str = ""
    who: Who | None = None  # whose result, in a step with several


class Recruit(Value, frozen=True):
    """A character that was read from a file."""

    sheet: Character
    conditions: tuple[str, ...] = ()
    counts: dict[str, int] = {}  # on the party's tracks, and on their cards' meters
    lines: Notes = ()  # how they were read


class Found(Value, frozen=True):
    """What an import has read, with its tables' rows already stored."""

    cards: tuple[TableCard, ...] = ()
    book: Book = Book()
    drawn: dict[str, tuple[int, ...]] = {}  # by table, the rows that its file has as drawn


class SecretLine(msgspec.Struct, frozen=True):
    name: str  # the line's words
    id: str
    telling: Event  # what reveals it


class Room(msgspec.Struct, frozen=True):
    """A section of a note, read as a place."""

    title: str
    address: str
    links: tuple[tuple[str, ...], ...]  # for each, the addresses and titles that it may mean
    foes: tuple[str, ...]  # the lines that list them
    people: tuple[str, ...]  # those of NPCs who are friends, unless a template says otherwise
    lurking: tuple[str, ...] = ()  # those that are marked as secret
    secret_links: tuple[tuple[str, ...], ...] = ()
    treasure: tuple[tuple[str, bool], ...] = ()  # the lines that list it, and whether in secret
    described: dict[str, str] = {}  # what the note says of each NPC, by name: numbers or words
    mentioned: tuple[str, ...] = ()  # entries for those of them whom only its prose names
    unread: tuple[str, ...] = ()  # lines with a foe's numbers, but no name
    why_not: str = ""  # what it seems to be, if not a place


class Adventure(msgspec.Struct, frozen=True):
    """A note, or a part of one, that places are made from."""

    name: str
    rooms: tuple[Room, ...]  # every section
    clues: tuple[str, ...]
    factions: dict[str, str]  # their notes, by name


Kind = Literal[
    "note", "character", "item", "scene", "template", "clock", "outcome", "table", "thread", "move",
    "handout", "log", "playbook", "ability", "gear", "condition", "tag", "clue", "faction",
]  # fmt: skip


class Find(NamedTuple):
    """One thing that a search has found."""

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


class NotesHost(Protocol):
    """The campaign's folder of notes. A name may be an alias or a path, with a heading after #."""

    @property
    def exists(self) -> bool: ...

    def link_to(self, folder: str) -> NotesLink: ...

    def describe(self, link: NotesLink | None) -> list[str]: ...

    def names(self) -> list[str]: ...

    def read(self, name: str) -> tuple[str, dict[str, Any]]:
        """A note's text, and the facts about it that scripts get."""

    def address_of(self, name: str) -> str: ...

    def rooms(self, name: str) -> Adventure: ...

    def room(self, address: str) -> Room | None:
        """The room at that address, or None if its note or its heading has gone."""

    def handout(self, name: str) -> HandoutText: ...

    def keep_pictures(self, text: HandoutText) -> tuple[HandoutText, list[str]]:
        """The handout with copies of its pictures, and why any was left out."""

    def write_new(self, name: str, text: str) -> str: ...

    def foes(self) -> list[str]:
        """The names of the notes' stat blocks."""

    def foe(self, name: str) -> ReadySheet: ...

    def complications(self, campaign: Campaign) -> list[str]:
        """The complications that the scene's note lists."""

    def tables(self) -> list[TableCard]: ...

    def table(self, name: str) -> TableCard: ...

    def drawable(
        self, card: TableCard
    ) -> tuple[RandomTable, Callable[[str], RandomTable | None]] | None: ...


class PhonesHost(Protocol):
    """The server for the players' phones. An empty address or URL, or port 0, is the usual one."""

    def start(self, address: str, port: int, url: str) -> str: ...

    def stop(self) -> str: ...


class NoPhones:
    """The phones' host where there is no screen to keep a server running."""

    def start(self, address: str, port: int, url: str) -> str:
        return self.stop()

    def stop(self) -> str:
        raise Refusal("Phones are hosted only on the GM's screen.")


class SaveHost(Protocol):
    """The save, its place in the log, and its backups."""

    def undo(self) -> str: ...

    def redo(self) -> str: ...

    def replay_log(self) -> str: ...

    def list_backups(self) -> str: ...

    def read_backup(self, which: str) -> tuple[Campaign, str]:
        """A backup by its number in the list or its name, and a description of it."""

    def save_as(self, path: str) -> str: ...


class LogReports(Protocol):
    def recap(self, session: int | None, players: bool) -> str: ...

    def story(self, session: int | None, players: bool, shared: Sequence[str] = ()) -> str: ...

    def export_rolls(self, path: str) -> str: ...


class LogHost(Protocol):
    """The steps so far. A step's number is counted back from the latest, which is 1."""

    def history(self, steps: int) -> list[str]: ...

    def before_step(self, step: int) -> tuple[Campaign, Ruleset]:
        """The campaign as that step found it, under today's names."""

    def moment(self, step: int) -> tuple[int, str]:
        """The origin and the words of that step or, for 0, of the latest one that has a line."""

    def secret_lines(self) -> list[SecretLine]:
        """This session's notes and rolls that could be revealed, newest first."""

    def search(self, words: str, who: str, result: str) -> str: ...

    def reading(self) -> AbstractContextManager[LogReports]:
        """Reports on the whole log. The GM is told afterwards if steps were missing from it."""


class FilesHost(Protocol):
    """Files that the GM names, and the tables that are kept beside the save."""

    def read_ruleset(self, name_or_path: str) -> tuple[Ruleset, str]:
        """A ruleset, and the full path of its file, or "" for a shipped one."""

    def read_campaign(self, path: str) -> Campaign: ...

    def read_party(self, path: str, encoding: str) -> tuple[tuple[Recruit, ...], Notes]: ...

    def import_tables(
        self, path: str, dice: str, encoding: str, replaces: bool
    ) -> tuple[Found, Notes]:
        """Copy a file's tables into the campaign's folder."""

    def shipped_tables(self) -> tuple[TableCard, ...]: ...

    def read_table(self, card: TableCard) -> RandomTable: ...


class Host(Protocol):
    @property
    def save(self) -> SaveHost: ...

    @property
    def log(self) -> LogHost: ...

    @property
    def files(self) -> FilesHost: ...

    @property
    def notes(self) -> NotesHost: ...

    @property
    def phones(self) -> PhonesHost: ...

    def finds(self, words: str) -> Iterator[tuple[list[Find], str]]:
        """All that a search of everything has found so far, best first, and a remark on it."""


class NeedsFiles(Exception):
    """A request reads files or the log, which may have changed since it was first played."""


class _NoHost:
    def __getattr__(self, name: str) -> NoReturn:
        raise NeedsFiles


NO_HOST = cast(Host, _NoHost())  # for a play that may read nothing but its campaign
