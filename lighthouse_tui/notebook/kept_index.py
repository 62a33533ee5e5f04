"""Keeping an index usable and fresh, whatever happens to its file.

When one fails, the next of these takes over: the file in the cache, that file made anew, a
temporary file, and memory.
"""

import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from lighthouse_tui.errors import Refusal
from lighthouse_tui.notebook.folder import Folder
from lighthouse_tui.notebook.index import Index
from lighthouse_tui.notebook.indexing import compare, read_due
from lighthouse_tui.storage.drafts import digest
from lighthouse_tui.storage.settings import cache_folder

T = TypeVar("T")

_CACHE, _CACHE_ANEW, _TEMPORARY, _MEMORY = range(4)
_LOSSES_BORNE = 3
_SECONDS_IN_A_POLL = 0.01
_POLLS_BETWEEN_SCANS = 20


class Progress(NamedTuple):
    is_listed: bool = False  # the names of all the notes are known
    read: int = 0
    total: int = 0


class KeptIndex:
    def __init__(self, folder: Folder, is_live: bool) -> None:
        self._folder, self._is_live = folder, is_live
        self._home, self._losses = _CACHE, 0
        self._index: Index | None = None
        self._file: Path | None = None
        self._identity: int | None = None
        self._held = ExitStack()
        self._watcher: subprocess.Popen[bytes] | None = None
        self._own_work: Iterator[None] | None = None
        self._started = time.time()
        self._seen: object = None
        self.progress = Progress()

    def ask(self, question: Callable[[Index], T]) -> T:
        while True:
            try:
                return question(self._index or self._open())
            except (sqlite3.Error, OSError) as error:
                if self._home == _MEMORY:
                    raise Refusal(f"The notes cannot be indexed: {error}.") from error
                # An index that another program is busy with is sound, and is left to it.
                is_busy = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                self._give_up(max(self._home + 1, _TEMPORARY * is_busy))

    def refresh(self) -> None:
        if self._index or self._is_live:
            self.ask(self._catch_up)
        else:
            self.ask(lambda _: None)  # opening it does the same

    def poll(self) -> bool:
        """Whether the index has changed since the last call."""
        if self._index and self._file and _identity(self._file) != self._identity:
            # The cache was emptied, or another program made the file anew. Two versions of this
            # one would take turns at that for ever.
            self._losses += 1
            self._give_up(_CACHE if self._losses <= _LOSSES_BORNE else _TEMPORARY)
        elif self._watcher and self._watcher.poll() is not None:
            self._give_up(self._home + 1)
        return self.ask(self._poll)

    def close(self) -> None:
        self._held.close()
        self._index = self._watcher = self._own_work = self._seen = None
        self.progress = Progress()

    def _give_up(self, next_home: int) -> None:
        self.close()
        self._home = next_home

    def _open(self) -> Index:
        self._file = self._place()
        index = self._index = Index(self._file, patience=1 if self._is_live else 10)
        self._held.callback(index.close)
        self._identity = _identity(self._file) if self._file else None
        if not self._is_live:
            self._catch_up(index)
        return index

    def _place(self) -> Path | None:
        if self._home == _MEMORY:
            return None
        if self._home == _TEMPORARY:
            made = TemporaryDirectory(prefix="lighthouse-tui-", ignore_cleanup_errors=True)
            return Path(self._held.enter_context(made)) / "notes.sqlite"
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        file = cache_folder() / f"notes-{digest(str(self._folder.root))}.sqlite"
        if self._home == _CACHE_ANEW:
            for ending in ("-wal", "-shm", ""):
                Path(f"{file}{ending}").unlink(missing_ok=True)
        return file

    def _catch_up(self, index: Index) -> None:
        for _ in self._work(index, seconds=1):
            pass
        self._count(index)

    def _work(self, index: Index, seconds: float) -> Iterator[None]:
        # A drive that is unplugged will be back, so what is known of it is kept.
        if not self._folder.problem():
            compare(self._folder, index)
            if not self.progress.is_listed:
                index.mark_listed(time.time())
            yield from read_due(self._folder, index, seconds)

    def _work_in_polls(self, index: Index) -> Iterator[None]:
        while True:
            yield from self._work(index, _SECONDS_IN_A_POLL)
            yield from [None] * _POLLS_BETWEEN_SCANS

    def _poll(self, index: Index) -> bool:
        if not self._file:
            self._own_work = self._own_work or self._work_in_polls(index)
            next(self._own_work)
        elif not self._watcher:
            self._watcher = _start_watcher(self._folder.root, self._file, self._home == _TEMPORARY)
            self._held.callback(_stop, self._watcher)
        # The first counts what other connections have written, and the second this one's own.
        seen = index.value("PRAGMA data_version"), index.value("SELECT total_changes()")
        if seen == self._seen:
            return False
        self._seen = seen
        self._count(index)
        return True

    def _count(self, index: Index) -> None:
        total = index.value("SELECT count(*) FROM notes")
        due = index.value("SELECT count(*) FROM notes WHERE is_due")
        listed_at = index.value("SELECT at FROM listings") or 0
        self.progress = Progress(listed_at >= self._started, total - due, total)


def _identity(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except OSError:
        return None


def _start_watcher(folder: Path, file: Path, is_temporary: bool) -> subprocess.Popen[bytes]:
    # -P keeps the working folder, which may be the notes', out of the path for imports.
    command = [sys.executable, "-P", "-m", "lighthouse_tui.notebook.watcher", folder, file]
    watcher = subprocess.Popen(
        [*map(str, command), "temporary" if is_temporary else "kept"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        process_group=0,  # Ctrl+C in $EDITOR is not meant for it
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, watcher.pid, 19)
    return watcher


def _stop(watcher: subprocess.Popen[bytes]) -> None:
    watcher.kill()
    watcher.communicate()
