"""Bringing the index up to date with the folder.

For the screen this runs as a process of its own, since a thread would hold up the keys. That
process ends when its standard input does, which happens however its parent ends.
"""

import os
import re
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from lighthouse_tui.errors import Refusal
from lighthouse_tui.notebook.adventure.stat_blocks import stat_blocks
from lighthouse_tui.notebook.folder import Folder, is_note_path
from lighthouse_tui.notebook.index.database import Index, IndexEntry
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.words import inert

_HEADING = re.compile(r"\n#+ (.*)")  # near enough for ranking a search
_LEAST_BATCH_SECONDS, _MOST_BATCH_SECONDS = 0.25, 3
_LEAST_SECONDS_BETWEEN_SCANS, _MOST_SECONDS_BETWEEN_SCANS = 20, 600
_REST_FOR_EACH_SECOND_OF_SCANNING = 500


class Indexer:
    def __init__(self, folder: Folder, index: Index) -> None:
        self._folder, self._index = folder, index
        self._folders: list[str] = []
        self._next_scan = 0.0

    def scan(self, is_first: bool = True) -> None:
        """Compare the whole folder with the index, and read each note that is new or changed."""
        folder, index = self._folder, self._index
        started, spent = time.time(), time.process_time()
        known = dict(index.rows("SELECT path, stamp FROM notes"))
        listing = folder.listing()
        due = [
            path
            for path in listing.notes
            if not (old := known.pop(path, "")) or old != folder.stamp(path)
        ]
        if due or known:
            index.mark(due, gone=known)
        index.set_skipped(listing.skipped)
        if is_first:
            index.mark_listed(started)
        self._folders = sorted(listing.folders)
        # Network drives tell of no changes, so there is a scan now and then all the same.
        rest = (time.process_time() - spent) * _REST_FOR_EACH_SECOND_OF_SCANNING
        self._read_due()
        rest = max(_LEAST_SECONDS_BETWEEN_SCANS, min(rest, _MOST_SECONDS_BETWEEN_SCANS))
        self._next_scan = time.monotonic() + rest

    def _read_due(self) -> None:
        """Batches start small, to be found soon, and grow, since each one costs a commit."""
        seconds = _LEAST_BATCH_SECONDS
        while due := self._index.column("SELECT path FROM notes WHERE is_due LIMIT 10000"):
            entries, until = [], time.monotonic() + seconds
            for path in due:
                entries.append(_entry(self._folder, path))
                if time.monotonic() > until:
                    break
            self._index.store(entries)
            seconds = min(1.5 * seconds, _MOST_BATCH_SECONDS)

    def watch(self) -> None:
        """Keep the index fresh, for as long as the process runs."""
        while True:
            if not self._folder.problem():
                self.scan()
                try:
                    self._follow()
                    continue
                except (OSError, RuntimeError):  # the system is out of watches, or a folder went
                    time.sleep(max(0, self._next_scan - time.monotonic()) / 10)
            time.sleep(1)

    def _follow(self) -> None:
        """Index each change as it is reported. Returns when the set of folders has changed."""
        from watchfiles import watch

        root, watched = self._folder.root, self._folders
        identity = root.stat().st_ino
        # Each folder is named, because a recursive watch would follow links and enter ".git".
        batches = watch(
            *(root / folder for folder in watched),
            watch_filter=None,
            debounce=600,
            step=150,
            rust_timeout=600,
            yield_on_timeout=True,
            recursive=False,
            ignore_permission_denied=True,
        )
        for count, changes in enumerate(batches):
            if self._folder.problem() or root.stat().st_ino != identity:
                return
            paths = {Path(os.path.relpath(path, root)).as_posix() for _, path in changes}
            if any(f"{path}/" in watched for path in paths):
                return
            # The first scan finds what changed before the watch began.
            if not count or time.monotonic() > self._next_scan or any(map(self._needs_scan, paths)):
                self.scan(is_first=False)
            elif notes := set(filter(is_note_path, paths)):
                gone = {path for path in notes if not self._folder.stamp(path)}
                self._index.mark(notes - gone, gone)
                self._read_due()
            if self._folders != watched:
                return

    def _needs_scan(self, path: str) -> bool:
        """Only a change to a plain note that is known can be indexed without a scan."""
        file = self._folder.root / path
        if file.name.startswith("."):
            return False
        if not path.isprintable() or file.is_dir() or file.is_symlink():
            return True
        # A disk that ignores case still answers to the old name of a note that was renamed.
        is_known = self._index.value("SELECT 1 FROM notes WHERE path = ?", path)
        return is_note_path(path) and not is_known and file.exists()


def _entry(folder: Folder, path: str) -> IndexEntry:
    stamp = folder.stamp(path)  # first, so that a change during the reading is seen later
    try:
        note = Note(folder.read(path).readable, path)
        tables = note.read_tables(secret_lines=set()) if note.may_offer_tables() else []
        return IndexEntry(
            path,
            stamp,
            text=note.text,
            aliases=note.document.aliases,
            headings=_HEADING.findall(f"\n{note.text}"),
            links=note.names_linked(),
            tables=[(one.name, one.table.dice, one.line) for one in tables if one.name],
            foes=[*stat_blocks(note)],
        )
    except Refusal as refusal:
        return IndexEntry(path, stamp, inert(str(refusal)))
    except Exception as error:  # one strange note must not keep the rest from being found
        return IndexEntry(path, stamp, inert(f"{path} could not be indexed: {error!r}."))


def _end_with_parent() -> None:
    with suppress(OSError):
        os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    Indexer(Folder(Path(sys.argv[1])), Index(Path(sys.argv[2]), patience=60)).watch()
