"""The index of one folder, in SQLite. It holds nothing that cannot be read again from the notes."""

import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lighthouse_tui import __version__
from lighthouse_tui.notebook.names import key_of, name_key, name_of, shown_path
from lighthouse_tui.words import unaccented

# Merging the pieces of `words` as they come would make a first indexing grow faster than the notes.
_SCHEMA = """
CREATE TABLE notes (id INTEGER PRIMARY KEY, path TEXT UNIQUE, stamp TEXT, is_due, problem TEXT);
CREATE INDEX due_notes ON notes (id) WHERE is_due;
CREATE INDEX bad_notes ON notes (id) WHERE problem != '';
CREATE TABLE names (note INTEGER, key TEXT, alias TEXT);
CREATE INDEX names_by_note ON names (note);
CREATE INDEX names_by_key ON names (key);
CREATE TABLE links (note INTEGER, key TEXT, written TEXT, PRIMARY KEY (note, written))
    WITHOUT ROWID;
CREATE INDEX links_by_key ON links (key);
CREATE TABLE tables (note INTEGER, key TEXT, name TEXT, dice TEXT, line INTEGER);
CREATE INDEX tables_by_note ON tables (note);
CREATE INDEX tables_by_key ON tables (key);
CREATE TABLE foes (note INTEGER, key TEXT, name TEXT);
CREATE INDEX foes_by_note ON foes (note);
CREATE INDEX foes_by_key ON foes (key, name);
CREATE VIRTUAL TABLE titles USING fts5 (names, prefix = '1 2');
CREATE VIRTUAL TABLE words USING fts5 (names, headings, body, text UNINDEXED, prefix = '1 2 3');
INSERT INTO words (words, rank) VALUES ('automerge', 0);
INSERT INTO words (words, rank) VALUES ('crisismerge', 500);
CREATE TABLE skipped (sentence TEXT);
CREATE TABLE listings (at REAL)
"""
FORMAT = f"{zlib.crc32(f'{__version__}{_SCHEMA}'.encode()):x}"  # part of the file's name
_WRITING_CACHE_KILOBYTES = 32_000
_BEYOND_ASCII = re.compile(r"([^\0-\x7f](?: ?[^\0-\x7f])*)")
# Chinese, Japanese and Thai have no spaces, so each letter is indexed as a word.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")


def searchable(text: str) -> str:
    """Text as the index compares it, with no case or accents, and with the same line breaks."""
    if text.isascii():
        return text.lower()
    pieces = _BEYOND_ASCII.split(text.lower())
    pieces[1::2] = map(_folded, pieces[1::2])
    return "".join(pieces)


@lru_cache(maxsize=1024)
def _folded(letters: str) -> str:
    # The dots keep a wide space at either end from being stripped.
    return _UNSPACED.sub(r" \g<0> ", unaccented(f".{letters}.")[1:-1])


class IndexEntry(NamedTuple):
    """What was read from one note."""

    path: str
    stamp: str
    problem: str = ""
    text: str = ""
    aliases: Sequence[str] = ()
    headings: Sequence[str] = ()
    links: Sequence[str] = ()
    tables: Sequence[tuple[str, str, int]] = ()  # name, dice and line
    foes: Sequence[str] = ()


class Index:
    def __init__(self, file: Path, patience: float) -> None:
        """`patience` is the seconds to wait for another writer."""
        self._db = sqlite3.connect(file, patience, isolation_level=None)
        try:
            if not self.value("PRAGMA user_version"):
                self._create()
            self._db.execute("PRAGMA synchronous = NORMAL")
        except sqlite3.Error:
            self.close()
            raise

    def _create(self) -> None:
        self._db.execute("PRAGMA synchronous = OFF")
        self._db.execute("PRAGMA page_size = 16384")  # a commit writes a page at a time
        self._db.execute("PRAGMA journal_mode = WAL")  # so that reading never waits for writing
        with self._writing():
            if not self.value("PRAGMA user_version"):
                for statement in _SCHEMA.split(";"):
                    self._db.execute(statement)
                self._db.execute("PRAGMA user_version = 1")

    def close(self) -> None:
        self._db.close()

    def rows(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, values).fetchall()

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *values)]

    def value(self, query: str, *values: object) -> Any:
        return next(iter(self.column(query, *values)), None)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    def mark(self, due: Iterable[str], gone: Iterable[str]) -> None:
        """Mark notes as due to be read, and drop those that are gone. A due note has its name."""
        with self._writing():
            for path in gone:
                if note := self._id(path):
                    self._forget(note)
                    self.rows("DELETE FROM notes WHERE id = ?", note)
            for path in due:
                if note := self._id(path):
                    self.rows("UPDATE notes SET is_due = 1 WHERE id = ?", note)
                else:
                    self.rows("INSERT INTO notes VALUES (NULL, ?, '', 1, '')", path)
                    self._name(self.value("SELECT last_insert_rowid()"), path, ())

    def mark_listed(self, at: float) -> None:
        with self._writing():
            self.rows("DELETE FROM listings")
            self.rows("INSERT INTO listings VALUES (?)", at)

    def set_skipped(self, sentences: list[str]) -> None:
        if sentences != self.column("SELECT sentence FROM skipped ORDER BY rowid"):
            with self._writing():
                self.rows("DELETE FROM skipped")
                self._db.executemany("INSERT INTO skipped VALUES (?)", zip(sentences))

    def store(self, entries: Iterable[IndexEntry]) -> None:
        self._db.execute(f"PRAGMA cache_size = -{_WRITING_CACHE_KILOBYTES}")
        links: list[tuple[int, str, str]] = []
        with self._writing():
            for entry in entries:
                known = self.rows("SELECT id, stamp FROM notes WHERE path = ?", entry.path)
                for note, stamp in known:
                    self._store(note, entry, is_new=not stamp)
                    links += [(note, name_key(written), written) for written in entry.links]
            self._db.executemany("INSERT INTO links VALUES (?, ?, ?)", links)

    def _id(self, path: str) -> int | None:
        note: int | None = self.value("SELECT id FROM notes WHERE path = ?", path)
        return note

    def _forget(self, note: int) -> None:
        for table in ("names", "links", "tables", "foes"):
            self.rows(f"DELETE FROM {table} WHERE note = ?", note)
        for table in ("titles", "words"):
            self.rows(f"DELETE FROM {table} WHERE rowid = ?", note)

    def _name(self, note: int, path: str, aliases: Sequence[str]) -> None:
        names = [(note, name_key(path), ""), *((note, key_of(one), one) for one in aliases)]
        self._db.executemany("INSERT INTO names VALUES (?, ?, ?)", names)
        title = searchable("\n".join([name_of(path), *aliases]))
        self.rows("INSERT INTO titles (rowid, names) VALUES (?, ?)", note, title)

    def _store(self, note: int, entry: IndexEntry, is_new: bool) -> None:
        self.rows(
            "UPDATE notes SET stamp = ?, is_due = 0, problem = ? WHERE id = ?",
            *(entry.stamp or "gone", entry.problem, note),
        )
        if entry.aliases or not is_new:  # a new note has had only its name since it was marked
            self._forget(note)
            self._name(note, entry.path, entry.aliases)
        tables = [(note, key_of(table[0]), *table) for table in entry.tables]
        self._db.executemany("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", tables)
        foes = [(note, key_of(name), name) for name in entry.foes]
        self._db.executemany("INSERT INTO foes VALUES (?, ?, ?)", foes)
        names = "\n".join([shown_path(entry.path), *entry.aliases])
        self.rows(
            "INSERT INTO words (rowid, names, headings, body, text) VALUES (?, ?, ?, ?, ?)",
            *(note, *map(searchable, (names, "\n".join(entry.headings), entry.text)), entry.text),
        )
