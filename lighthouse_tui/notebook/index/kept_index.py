"""The index's file in the cache, kept fresh, and made anew if it is damaged or deleted."""

import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from lighthouse_tui.notebook.folder import Folder
from lighthouse_tui.notebook.index.database import FORMAT, Index
from lighthouse_tui.notebook.index.indexer import Indexer
from lighthouse_tui.storage.drafts import digest
from lighthouse_tui.storage.files import reason
from lighthouse_tui.storage.settings import cache_folder
from lighthouse_tui.words import inert

T = TypeVar("T")

_FAILURES_BORNE = 3  # in a row
_SECONDS_BETWEEN_TRIES = 20
_SECONDS_AN_OLD_INDEX_IS_KEPT = 24 * 60 * 60  # another version of the program may be using it


class IndexProgress(NamedTuple):
    is_listed: bool = False  # the names of all the notes are known
    read: int = 0
    total: int = 0


class KeptIndex:
    """A live index is filled by another process. A script's is brought up to date as it opens."""

    def __init__(self, folder: Folder, is_live: bool) -> None:
        self._folder, self._is_live = folder, is_live
        self._name = f"notes-{digest(str(folder.root))}"
        self._file = cache_folder() / f"{self._name}-{FORMAT}.sqlite"
        self._index: Index | None = None
        self._identity: int | None = None
        self._indexer: subprocess.Popen[bytes] | None = None
        self._started, self._failures, self._failed_at = time.time(), 0, 0.0
        self._seen: object = None
        self.progress = IndexProgress()
        self.problem = ""  # why there is no index

    def rows(self, query: str, *values: object) -> list[Any]:
        return self._ask(lambda index: index.rows(query, *values)) or []

    def refresh(self) -> None:
        opening_catches_up = not (self._index or self._is_live)
        self._ask((lambda _: None) if opening_catches_up else self._catch_up)

    def poll(self) -> bool:
        """Whether the index has changed since the last call."""
        if self._index and _identity(self._file) != self._identity:  # the cache was emptied
            self.close()
        had_problem = self.problem
        return bool(self._ask(self._poll)) or self.problem != had_problem

    def close(self) -> None:
        if self._indexer:
            self._indexer.kill()
            self._indexer.communicate()
        if self._index:
            self._index.close()
        self._index = self._indexer = self._seen = None
        self.progress = IndexProgress()

    def _ask(self, question: Callable[[Index], T]) -> T | None:
        if time.monotonic() > self._failed_at + _SECONDS_BETWEEN_TRIES:
            self._failures = 0
        while self._failures < _FAILURES_BORNE:
            try:
                answer = question(self._index or self._open())
            except (sqlite3.Error, OSError) as error:
                self._fail(error)
            else:
                self.problem = ""
                return answer
        return None

    def _fail(self, error: sqlite3.Error | OSError) -> None:
        self.close()
        self._failures, self._failed_at = self._failures + 1, time.monotonic()
        why = reason(error) if isinstance(error, OSError) else error
        self.problem = inert(
            f"The notes cannot be indexed in {self._file.parent}: {why}. "
            "They can be read by name, but not searched."
        )
        # An index that another program is busy with is sound, and is left to it.
        if not getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            for ending in ("-wal", "-shm", ""):
                with suppress(OSError):
                    Path(f"{self._file}{ending}").unlink()

    def _open(self) -> Index:
        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds secrets
        if not self._file.exists():
            self._remove_old_indexes()
        index = self._index = Index(self._file, patience=1 if self._is_live else 10)
        self._identity = _identity(self._file)
        if not self._is_live:
            self._catch_up(index)
        return index

    def _remove_old_indexes(self) -> None:
        for file in self._file.parent.glob(f"{self._name}*"):
            with suppress(OSError):
                if file.stat().st_mtime < time.time() - _SECONDS_AN_OLD_INDEX_IS_KEPT:
                    file.unlink()

    def _catch_up(self, index: Index) -> None:
        # A drive that is unplugged will be back, so what is known of it is kept.
        if not self._folder.problem():
            Indexer(self._folder, index).scan()
        self._count(index)

    def _poll(self, index: Index) -> bool:
        self._indexer = self._indexer or _start_indexer(self._folder.root, self._file)
        if self._indexer.poll() is not None:
            raise OSError("the indexer stopped")
        was, self._seen = self._seen, index.value("PRAGMA data_version")
        if was == self._seen:
            return False
        self._count(index)
        return True

    def _count(self, index: Index) -> None:
        total = index.value("SELECT count(*) FROM notes")
        due = index.value("SELECT count(*) FROM notes WHERE is_due")
        listed_at = index.value("SELECT at FROM listings") or 0
        self.progress = IndexProgress(listed_at >= self._started, total - due, total)


def _identity(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except OSError:
        return None


def _start_indexer(folder: Path, file: Path) -> subprocess.Popen[bytes]:
    indexer = subprocess.Popen(
        # -P keeps the working folder, which may be the notes', out of the path for imports.
        [sys.executable, "-P", "-m", Indexer.__module__, str(folder), str(file)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        process_group=0,  # Ctrl+C in $EDITOR is not meant for it
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, indexer.pid, 19)
    return indexer
