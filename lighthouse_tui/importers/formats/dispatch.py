"""Handing each file to the reader of its format."""

import re
from itertools import chain
from pathlib import PurePosixPath
from textwrap import dedent

from lighthouse_tui.game.rules.books import Book
from lighthouse_tui.game.tables.addresses import note_address
from lighthouse_tui.importers.books.book import read_book
from lighthouse_tui.importers.formats.datasworn import read_oracles
from lighthouse_tui.importers.formats.delimited import read_delimited
from lighthouse_tui.importers.formats.files import Files, list_files
from lighthouse_tui.importers.formats.foundry import FoundryPack, is_foundry_table
from lighthouse_tui.importers.formats.markdown import read_markdown
from lighthouse_tui.importers.formats.note_links import NoteLinks
from lighthouse_tui.importers.formats.records import (
    RECORDS,
    documents_within,
    read_records,
    text_at,
)
from lighthouse_tui.importers.formats.web_page import (
    forum_post_as_html,
    is_forum_post,
    read_web_page,
)
from lighthouse_tui.importers.formats.weighted_lists import (
    is_hex_describe,
    is_roll20_export,
    read_hex_describe,
    read_roll20,
)
from lighthouse_tui.importers.grid import Grid, tidy
from lighthouse_tui.importers.progress import paced, pulse, staged
from lighthouse_tui.markdown.document import Document
from lighthouse_tui.words import counted

_NOTES = {".md", ".markdown"}
_PAGES = {".html", ".htm"}
_SHEETS = {".csv", ".tsv", ".psv", ".tab"}
TABLE_FILES = _NOTES | _PAGES | _SHEETS | RECORDS | {".txt", ".text"}
_MARKDOWN_RULE = re.compile(r"^[ |:]*-{3,}[ :]*\|[-|: ]*$", re.MULTILINE)
_SNIFFED = 100_000


def read_grids(files: Files) -> tuple[list[Grid], Book]:
    """The grids of all the files, in order, and the book in their records."""
    grids: dict[str, list[Grid]] = {name: [] for name in files.texts}
    records = read_records(files)
    book, in_book = read_book(records, files.notes)
    for name, text in staged(files.texts.items(), lambda pair: len(pair[1]), 0.5):
        with files.reading(name) as notes:
            grids[name] = _in_text(text, name, notes)
    # A Foundry table's results and folders may be in other files.
    pack = FoundryPack(records)
    for name in staged(records, lambda name: 1, 0.2):
        grids[name] = _in_records(records[name], name, pack)
    if strays := pack.unclaimed_files():
        files.notes.append(
            f"No table was found for the Foundry results in {list_files(strays)}. "
            "Import the folder that holds them and their table."
        )
    read = [name for name in grids if name in records or name in files.texts]
    bare = [name for name in read if not (grids[name] or name in in_book or name in pack.files)]
    if files.is_folder and bare:
        what = "Nothing" if book else "No table"
        files.notes.append(f"{what} was found in {counted(len(bare), 'file')}: {list_files(bare)}.")
    for name in read:
        for grid in grids[name]:
            grid.file = name
    return [*chain(*grids.values())], book


def _in_text(text: str, name: str, notes: list[str]) -> list[Grid]:
    path = PurePosixPath(name)
    suffix, stem, opening = path.suffix.lower(), _stem(name), text[:_SNIFFED]
    if suffix in (".toml", ".xml"):
        return []
    if suffix not in _NOTES | _PAGES | _SHEETS and is_hex_describe(opening):
        return read_hex_describe(text, name, notes)
    if is_roll20_export(opening):
        return read_roll20(text, notes)
    if suffix in _NOTES or (suffix not in _PAGES and _MARKDOWN_RULE.search(opening)):
        # Pasting can indent a whole file, which would make it all code.
        text = dedent(text) if opening.lstrip("\n")[:1].isspace() else text
        return read_markdown(Document(text, pulse=pulse), NoteLinks(name), notes)
    address = note_address(name.removesuffix(path.suffix))
    empty = Grid(stem, hints=(stem.replace("_", " "),), addresses=[address])
    if suffix in _PAGES or re.match(r"(?i)\s*<(!doctype html|html|table)\b", opening):
        return read_web_page(text, empty, notes)
    if is_forum_post(opening):
        return read_web_page(forum_post_as_html(text), empty, notes)
    return read_delimited(text, empty, suffix in _SHEETS)


def _in_records(values: list[object], file: str, pack: FoundryPack) -> list[Grid]:
    """The tables of one file, however its packages and lists nest around them."""
    found = list(documents_within(values, _stem(file)))
    names = {text_at(one, "_id"): name for one, _ in found if (name := text_at(one, "name"))}
    names.pop("", None)
    grids: list[Grid] = []
    for document, holders in paced(found):
        if is_foundry_table(document):
            grids.append(pack.read_table(document, file, holders[0]))
        else:
            grids += read_oracles(document, holders, names)
    return grids


def _stem(name: str) -> str:
    return tidy(PurePosixPath(name).stem) or "Table"
