"""Which notes there are, what they are called, and their text as it is now."""

import time
from collections import defaultdict
from typing import Any

from lighthouse_tui.errors import Refusal
from lighthouse_tui.notebook.folder import Folder, is_note_path
from lighthouse_tui.notebook.index.kept_index import KeptIndex
from lighthouse_tui.notebook.names import key_of, meant, name_key, name_of, shown_path
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.words import cited, closeness, hint, inert, listed

NO_FOLDER = "No folder of notes is linked."
LAST_LETTER = "\U0010ffff"
_BY_WORDS = 2  # the furthest `closeness` at which a name is meant
_WALK_SECONDS = 20
_NOTES_KEPT = 64
_NAMES_TRIED_FOR_A_HINT = 2_000


class Catalog:
    def __init__(self, folder: Folder | None, is_live: bool) -> None:
        self.folder, self._is_live = folder, is_live
        self.index = KeptIndex(folder, is_live) if folder else None
        self._notes: dict[str, Note] = {}
        self._written: set[str] = set()
        self._walked: dict[str, list[str]] | None = None
        self._walk_due = 0.0

    def rows(self, query: str, *values: object) -> list[Any]:
        if not (self.folder and self.index) or self.folder.problem():
            return []
        return self.index.rows(query, *values)

    @property
    def is_listed(self) -> bool:
        """Whether a name that the index lacks is surely no note's."""
        if not self.index:
            return True
        return self.index.progress.is_listed if self._is_live else not self.index.problem

    def present_folder(self) -> Folder:
        if not self.folder or self.folder.problem():
            raise Refusal(self.folder.problem() if self.folder else NO_FOLDER)
        return self.folder

    def note(self, path: str) -> Note:
        folder = self.present_folder()
        if not is_note_path(path):
            raise Refusal(f"{cited(inert(path))} is not the path of a note.")
        stamp, note = folder.stamp(path), self._notes.pop(path, None)
        if not note or note.stamp != stamp:
            decoded = folder.read(path)
            note = Note(decoded.readable, path, stamp)
            note.caution = decoded.caution
        self._notes[path] = note
        if len(self._notes) > _NOTES_KEPT:
            del self._notes[next(iter(self._notes))]
        return note

    def drop_changed(self) -> bool:
        """Forget the notes that have changed since they were read, and say if there were any."""
        changed = [path for path, note in self._notes.items() if note.stamp != self._stamp(path)]
        for path in changed:
            del self._notes[path]
        return bool(changed)

    def add_written(self, path: str) -> None:
        """Remember a note that was just saved here, so that it is found before it is indexed."""
        self._written.add(path)
        self._notes.pop(path, None)

    def written(self) -> list[str]:
        return sorted(filter(self._stamp, self._written))

    def named(self, key: str) -> tuple[list[str], list[str]]:
        """The paths of the notes with that name, and of those with that alias."""
        rows = self.rows(
            "SELECT path, alias FROM names JOIN notes ON id = note WHERE key = ? ORDER BY path", key
        )
        own = [path for path, alias in rows if not alias]
        own += [path for path in self._written if name_key(path) == key and self._stamp(path)]
        return list(dict.fromkeys(own)), [path for path, alias in rows if alias]

    def resolve(self, written: str, origin: str, looks_on_disk: bool = True) -> str | None:
        """The path of the note that a link means."""
        if not written:
            return origin or None
        return next(iter(self.matches(written, origin, looks_on_disk)), None)

    def matches(self, written: str, origin: str | None, looks_on_disk: bool = True) -> list[str]:
        key = name_key(written)
        own, aliased = self.named(key)
        if "/" in written:
            aliased = self.named(key_of(written))[1]
        found = meant(written, origin, own) or list(dict.fromkeys(aliased))
        if found or self.is_listed or not looks_on_disk:
            return found
        return meant(written, origin, self._on_disk().get(key, []))

    def find(self, typed: str) -> str:
        """The path of the note with that name, alias or path, whole or as a unique start."""
        self.present_folder()
        key = key_of(typed)
        found = (self.matches(typed, None) or self._starting(typed)) if key else []
        if len(found) > 1:
            names = [name_of(path) for path in found]
            if len(set(map(key_of, names))) < len(names):
                names = [shown_path(path) for path in found]
            raise Refusal(f"{cited(inert(typed))} could be {listed(names)}.")
        if not found:
            raise Refusal(f"No note is called {cited(inert(typed))}.{self._hint(typed)}")
        return found[0]

    def alias_meant(self, typed: str, path: str) -> str:
        """The note's alias that fits what was typed, unless its own name fits as well."""
        rows = self.rows("SELECT alias FROM names JOIN notes ON id = note WHERE path = ?", path)
        fits = {alias: closeness(typed, alias or name_of(path)) for (alias,) in sorted(rows)}
        near = {alias: fit for alias, fit in fits.items() if fit is not None and fit <= _BY_WORDS}
        return min(near, key=near.__getitem__, default="")

    def _starting(self, typed: str) -> list[str]:
        key = name_key(typed)
        rows = self.rows(
            "SELECT path FROM names JOIN notes ON id = note WHERE key BETWEEN ? AND ? ORDER BY key",
            *(key, key + LAST_LETTER),
        )
        paths = [path for (path,) in rows]
        if not self.is_listed:
            on_disk = self._on_disk().items()
            paths += [path for name, some in on_disk if name.startswith(key) for path in some]
        if "/" in typed:
            paths = [path for path in paths if f"/{key_of(typed)}" in f"/{key_of(path)}"]
        return list(dict.fromkeys(paths))

    def _hint(self, typed: str) -> str:
        if self.index and self.index.progress.read < self.index.progress.total:
            return " The notes are still being indexed, so an alias may not be known yet."
        # A slip is seldom in the first letter, so the names from there on are tried first.
        rows = self.rows(
            "SELECT path, alias FROM names JOIN notes ON id = note ORDER BY key < ?, key LIMIT ?",
            *(key_of(typed)[:1], _NAMES_TRIED_FOR_A_HINT),
        )
        return hint(typed, dict.fromkeys(alias or name_of(path) for path, alias in rows))

    def _stamp(self, path: str) -> str:
        return self.folder.stamp(path) if self.folder else ""

    def _on_disk(self) -> dict[str, list[str]]:
        """The notes' paths by name, from the disk, for when the index has not listed them."""
        if self._walked is None or time.monotonic() > self._walk_due:
            self._walked, self._walk_due = defaultdict(list), time.monotonic() + _WALK_SECONDS
            for path in self.folder.listing().notes if self.folder else ():
                self._walked[name_key(path)].append(path)
        return self._walked
