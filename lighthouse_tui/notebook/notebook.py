"""A campaign's folder of notes."""

from pathlib import Path

from lighthouse_tui.errors import Refusal
from lighthouse_tui.markdown.links import NoteLink
from lighthouse_tui.markdown.source import COMMENT_MARK
from lighthouse_tui.notebook import search
from lighthouse_tui.notebook.adventure.foes import NoteFoes
from lighthouse_tui.notebook.catalog import Catalog
from lighthouse_tui.notebook.folder import Folder
from lighthouse_tui.notebook.names import meant, name_key, name_of
from lighthouse_tui.notebook.note import Note, Survey
from lighthouse_tui.notebook.search import Hit
from lighthouse_tui.notebook.tables import Tables
from lighthouse_tui.words import inert

_LINKS_TO = """
SELECT path, names.key, written FROM links
JOIN notes ON id = links.note JOIN names ON id = names.note AND alias = '' WHERE links.key = ?
"""


class Notebook:
    """A folder's notes, read as they are asked for. With no folder, it shows other Markdown.

    A script's notebook brings its index up to date on first use, and at each `refresh`. The
    screen's is live: it never waits, and its first `poll` starts a process that keeps the index.
    """

    def __init__(self, folder: Path | None, is_live: bool = False, campaign: str = "") -> None:
        self.campaign = campaign  # the path of the save, whose drafts are its own
        self.catalog = Catalog(Folder(folder) if folder else None, is_live)
        self.tables, self.foes = Tables(self.catalog), NoteFoes(self.catalog)
        self.version = 0  # goes up whenever a note or the index changes
        self.is_live, self._problem = is_live, ""
        self.found_clues: frozenset[str] = frozenset()  # folded; their checkboxes are drawn ticked

    @property
    def folder(self) -> Path | None:
        return self.catalog.folder.root if self.catalog.folder else None

    def problem(self) -> str:
        """Why the linked folder cannot be read, if it cannot."""
        return self.catalog.folder.problem() if self.catalog.folder else ""

    def status(self) -> str:
        """Why not every note can be searched, or blank."""
        if (problem := self.problem()) or not self.catalog.index:
            return problem
        if self.catalog.index.problem:
            return self.catalog.index.problem
        is_listed, read, total = self.catalog.index.progress
        if read < total:
            return f"Still indexing the notes, {read:,} of {total:,}."
        return "Still indexing the notes." if self.is_live and not is_listed else ""

    def count(self) -> int:
        return sum(count for (count,) in self.catalog.rows("SELECT count(*) FROM notes"))

    def skipped(self) -> list[str]:
        """A sentence for each file or folder that could not be read."""
        rows = self.catalog.rows(
            "SELECT problem FROM notes WHERE problem != '' UNION SELECT sentence FROM skipped"
        )
        return [sentence for (sentence,) in rows]

    def refresh(self) -> None:
        """Wait until the index is up to date."""
        if self.catalog.index:
            self.catalog.index.refresh()
        self.version += 1

    def poll(self) -> bool:
        """Whether any note or the index has changed. It never waits."""
        if not self.catalog.index:
            return False
        was, self._problem = self._problem, self.problem()
        changes = [was != self._problem, self.catalog.drop_changed()]
        changes.append(not self._problem and self.catalog.index.poll())
        if any(changes):
            self.version += 1
        return any(changes)

    def wrote(self, path: str) -> None:
        """Take in a note that this program has just saved."""
        self.catalog.add_written(path)
        if self.is_live:
            self.version += 1
        else:
            self.refresh()

    def close(self) -> None:
        if self.catalog.index:
            self.catalog.index.close()

    def note(self, path: str) -> Note:
        return self.catalog.note(path)

    def survey_of(self, note: Note) -> Survey | None:
        """A note's survey. A live notebook gives None while a long note is being parsed."""
        return note.survey_if_ready() if self.is_live else note.survey()

    def find(self, typed: str) -> Note:
        """The note with that name, alias or path, whole or as a unique start."""
        return self.note(self.catalog.find(typed))

    def find_part(self, typed: str) -> tuple[Note, str]:
        """A note, and the heading or block after its "#"."""
        name, mark, place = typed.partition("#")
        if not mark or self.catalog.matches(typed, None):  # a file's name may have that mark
            return self.find(typed), ""
        return self.find(name), place.strip()

    def name_asked(self, typed: str, note: Note) -> str:
        """The note's name or alias that was typed, whole or in part."""
        name = typed if self.catalog.matches(typed, None) else typed.partition("#")[0]
        return self.catalog.alias_meant(name, note.path) or note.name

    def name_linked(self, link: NoteLink, note: Note) -> str:
        """What a link calls the note that it leads to."""
        words = inert(COMMENT_MARK.sub("", link.words)).strip()
        return words or self.name_asked(link.note.rpartition("/")[2], note)

    def path_named(self, name: str) -> str | None:
        """The path of the note with that whole name or alias. It does not wait for the index."""
        return self.catalog.resolve(name, "", looks_on_disk=False)

    def links(self, note: Note) -> list[str]:
        """The names of the other notes that it links to, written yet or not, in order."""
        found = ((one, self.catalog.resolve(one, note.path)) for one in note.names_linked())
        names = (name_of(path or written) for written, path in found if path != note.path)
        return list(dict.fromkeys(names))

    def backlinks(self, note: Note) -> list[str]:
        """The names of the notes that link to it."""
        return [name_of(path) for path in self.backlink_paths(note)]

    def backlink_paths(self, note: Note) -> list[str]:
        found: dict[str, str] = {}  # the key of each one's name, by its path
        keys = self.catalog.rows(
            "SELECT DISTINCT key FROM names JOIN notes ON id = note WHERE path = ?", note.path
        )
        for key in {name_key(note.path), *(key for (key,) in keys)}:
            own, aliased = self.catalog.named(key)
            for path, name, written in self.catalog.rows(_LINKS_TO, key):
                targets = meant(written, path, own) or ([] if "/" in written else aliased)
                if targets[:1] == [note.path]:
                    found[path] = name
        return sorted(found.keys() - {note.path}, key=lambda path: (found[path], path))

    def search(self, typed: str, limit: int = 20) -> list[Hit]:
        """The notes with words that start with all of these, best first."""
        return search.search(self.catalog, typed, limit)

    def complete(self, typed: str, origin: str = "", limit: int = 8) -> list[str]:
        """What may follow `[[`, given what has been typed there in the note at `origin`."""
        return search.complete(self.catalog, typed, origin, limit)

    def linked_note(self, written: str, origin: str) -> Note:
        self.catalog.present_folder()
        if not (path := self.catalog.resolve(written, origin)):
            raise Refusal(f"{name_of(written)} is not written yet.")
        return self.note(path)
