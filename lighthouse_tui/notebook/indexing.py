"""Bringing the index up to date with the folder."""

import re
import time
from collections.abc import Iterator

from lighthouse_tui.errors import Refusal
from lighthouse_tui.notebook.folder import Folder, Listing
from lighthouse_tui.notebook.index import Entry, Index
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.words import inert

_HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)  # near enough for ranking a search


def compare(folder: Folder, index: Index) -> Listing:
    """Mark each note that is new, changed or gone."""
    known = dict(index.rows("SELECT path, stamp FROM notes"))
    listing = folder.listing()
    due = [path for path in listing.notes if known.pop(path, None) != folder.stamp(path)]
    if due or known:
        index.mark(due, gone=known)
    index.set_skipped(listing.skipped)
    return listing


def read_due(folder: Folder, index: Index, seconds: float) -> Iterator[None]:
    """Read the marked notes, and stop for breath after about so many seconds of it."""
    while due := index.column("SELECT path FROM notes WHERE is_due LIMIT 500"):
        entries, until = [], time.monotonic() + seconds
        for path in due:
            entries.append(_entry(folder, path))
            if time.monotonic() > until:
                break
        index.store(entries)
        yield


def _entry(folder: Folder, path: str) -> Entry:
    stamp = folder.stamp(path)  # first, so that a change during the reading is seen later
    try:
        note = Note(folder.read(path).readable, path)
        tables = note.read_tables(secret_lines=set()) if note.may_offer_tables() else []
        return Entry(
            path,
            stamp,
            text=note.text,
            aliases=note.document.aliases,
            headings=_HEADING.findall(note.text),
            links=note.names_linked(),
            tables=[(one.name, one.table.dice, one.line) for one in tables if one.name],
        )
    except Refusal as refusal:
        return Entry(path, stamp, inert(str(refusal)))
    except Exception as error:  # one strange note must not keep the rest from being found
        return Entry(path, stamp, inert(f"{path} could not be indexed: {error!r}."))
