"""The files of the log: naming them, reading them from the end, and writing a new one.

No file is added to once its writer has closed it, and no two have the same name. So copies of a
campaign can be merged, synced or copied over one another, and each keeps all of its steps.
Formats 1 and 2 had one file for each session, which may have conflict copies or git's marks.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from lighthouse_tui.game.step import Position
from lighthouse_tui.storage import files
from lighthouse_tui.storage.log_text import OPEN

BLOCK = 16_384
_NAME = re.compile(r"session-(\d+)(?:\.(\d+)-([0-9a-f]+))?.*\.toml")
_CLOSED = ".closed.toml"
_AFTER = re.compile(rb"after = \[([\d, ]*)\]")


class LogFile(NamedTuple):
    first: int  # the id of its first step; 0 in formats 1 and 2
    token: str  # copies of one file share it
    session: int
    folder: Path
    name: str

    @property
    def path(self) -> Path:
        return self.folder / self.name

    def blocks(self, size: int = BLOCK) -> Iterator[bytes]:
        """The text in pieces that hold whole steps, last first. The file is never left open."""
        with suppress(OSError):
            with self._open() as file:
                start, rest = file.seek(0, os.SEEK_END), b""
            while start > 0:
                length = min(start, max(size, len(rest)))
                start -= length
                rest = self.read(start, length) + rest
                if (at := rest.find(OPEN)) >= 0:
                    yield rest[at:]
                    rest = rest[:at]

    def whole(self) -> bytes:
        with suppress(OSError):
            return self.read(0, -1)
        return b""

    def after(self) -> list[int]:
        """The ids of the steps at which play stood when this file was begun."""
        with suppress(OSError):
            if found := _AFTER.search(self.read(0, 1024)):
                return [int(one) for one in re.findall(rb"\d{1,18}", found[1])]
        return []

    def read(self, start: int, length: int) -> bytes:
        with self._open() as file:
            file.seek(start)
            return file.read(length)

    def _open(self) -> BinaryIO:
        try:
            return self.path.open("rb", buffering=0)
        except FileNotFoundError:  # its writer has closed it since the folder was listed
            return self.path.with_suffix(_CLOSED).open("rb", buffering=0)


class Listing:
    """The files of a log, the last begun first: the order in which the chain runs through them."""

    def __init__(self, folder: Path, names: Sequence[str] = ()) -> None:
        self._folder, self._names = folder, names
        listed = [
            LogFile(int(found[2] or 0), found[3] or "", int(found[1]), folder, name)
            for name in sorted(names)
            if (found := _NAME.fullmatch(name))
        ]
        listed.sort(key=lambda one: (-one.first, -one.session))
        self.new = [file for file in listed if file.first]
        self.old = listed[len(self.new) :]  # of formats 1 and 2
        self.by_session: dict[int, list[LogFile]] = {}
        for file in listed:
            self.by_session.setdefault(file.session, []).append(file)

    def again(self) -> "Listing":
        try:
            names = os.listdir(self._folder)  # noqa: PTH208 - a script may have left thousands
        except OSError:
            names = []
        return self if names == self._names else Listing(self._folder, names)


def size_and_time(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError:
        return 0, 0
    return status.st_size, status.st_mtime_ns


class OwnFile:
    """The file that this program is appending to. It remembers what it wrote, to restore it."""

    def __init__(self, folder: Path, first: Position, after: Sequence[int]) -> None:
        self.session = first.file
        self.path = folder / f"session-{first.file:04}.{first.id}-{os.urandom(3).hex()}.toml"
        self._opening = f"after = {list(after)}\n".encode()
        self.parts: list[bytes] = []
        self._size = 0

    def append(self, text: bytes) -> None:
        data = text if self.parts else self._opening + text
        files.append(self.path, data)
        self.parts.append(data)
        self._size += len(data)

    @property
    def is_cut(self) -> bool:
        """Whether the file has been deleted, or an earlier copy of it has been put in its place."""
        return size_and_time(self.path)[0] < self._size

    def close(self) -> None:
        """Rename the file, so that a copy taken while it grew cannot replace it. Mend it if cut."""
        closed = self.path.with_suffix(_CLOSED)
        if self.is_cut:
            files.replace(closed, b"".join(self.parts))
        elif len(self.parts) > 1:
            with suppress(OSError):  # it is whole under either name
                self.path.rename(closed)
