"""Finding the files, and handing each to the reader of its format."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.roll_rules import Move
from lighthouse_tui.game.table_addresses import note_address
from lighthouse_tui.importers import foundry
from lighthouse_tui.importers.cells import tidy
from lighthouse_tui.importers.datasworn import read_oracles
from lighthouse_tui.importers.datasworn_moves import read_move
from lighthouse_tui.importers.delimited import read_delimited
from lighthouse_tui.importers.documents import documents_within, read_json, read_yaml, text_at
from lighthouse_tui.importers.forum import as_html, is_forum_post
from lighthouse_tui.importers.grid import Grid
from lighthouse_tui.importers.hex_describe import is_hex_describe, read_hex_describe
from lighthouse_tui.importers.markdown import read_markdown
from lighthouse_tui.importers.note_links import NoteLinks
from lighthouse_tui.importers.progress import Progress
from lighthouse_tui.importers.roll20 import is_roll20_export, read_roll20
from lighthouse_tui.importers.text import WORKBOOKS, count_rows, read_text
from lighthouse_tui.importers.web_page import read_web_page
from lighthouse_tui.storage.files import reason
from lighthouse_tui.words import counted, inert

_NOTES = {".md", ".markdown"}
_PAGES = {".html", ".htm"}
_SHEETS = {".csv", ".tsv", ".psv", ".tab"}
_YAML = {".yaml", ".yml"}
_JSON = {".json", ".db", ".jsonl"}
_PRINTED = {".pdf", ".rtf", ".doc", ".docx", ".odt"}
_IN_A_FOLDER = _NOTES | _PAGES | _SHEETS | _YAML | _JSON | _PRINTED | WORKBOOKS | {".txt", ".text"}
_MARKDOWN_RULE = re.compile(r"^[ |:]*-{3,}[ :]*\|[-|: ]*$", re.MULTILINE)
_SNIFFED = 100_000
_MOST_FILES = 20_000
_FILES_NAMED = 100
_FOLDER_MEGABYTES = 100
_PACKED = (
    "is a Foundry pack in LevelDB form, which only Foundry's own tools read. "
    'Unpack it with "fvtt package unpack", or export its tables as JSON.'
)


def read_grids(
    path: Path, encoding: str, notes: list[str], moves: list[Move], progress: Progress
) -> list[Grid]:
    """The grids in a file or a folder. It adds to `notes` what is passed over, and to `moves`."""
    is_folder = os.path.isdir(path)  # noqa: PTH112  (Path.is_dir raises on a name that is too long)

    @contextmanager
    def reading(name: str) -> Iterator[list[str]]:
        own: list[str] = []
        try:
            yield own
        except Refusal as refusal:
            if not is_folder:
                raise
            own.append(str(refusal))
        notes.extend(
            f"{name}: {note}" if is_folder and not note.startswith(name) else note for note in own
        )

    texts, rows = {}, 0
    for file in _files_in(path, notes, progress) if is_folder else [path]:
        name = inert(file.relative_to(path).as_posix() if is_folder else file.name)
        progress.reach(0)
        with reading(name) as own:
            _check_suffix(file.suffix.lower(), name)
            texts[name] = read_text(file, own, encoding, is_folder)
            rows += count_rows(texts[name], _is_json(name, texts[name]))
        limits.check(rows, limits.ROWS, "rows in one import")
    grids: dict[str, list[Grid]] = {}
    documents: dict[str, list[object]] = {}
    stages = progress.stage(0, 0.9).stages([*map(len, texts.values())])
    for (name, text), stage in zip(texts.items(), stages, strict=True):
        with reading(name) as own:
            grids[name], documents[name] = _read_file(text, name, own, stage)
    # Only now, because a Foundry table's results and folders may be in other files.
    pack = foundry.Pack()
    for name, values in documents.items():
        for value in values:
            pack.add(value, name)
    bare = []
    stages = progress.stage(0.9, 1).stages([len(values) for values in documents.values()])
    for (name, values), stage in zip(documents.items(), stages, strict=True):
        earlier = len(moves)
        grids[name] += _in_documents(values, name, pack, moves, stage)
        if not grids[name] and len(moves) == earlier and name not in pack.files:
            bare.append(name)
        for grid in grids[name]:
            grid.file = name
    if strays := pack.unclaimed_files():
        notes.append(
            f"No table was found for the Foundry results in {_named(strays)}. "
            "Import the folder that holds them and their table."
        )
    if is_folder and bare:
        notes.append(f"No table was found in {counted(len(bare), 'file')}: {_named(bare)}.")
    return [grid for found in grids.values() for grid in found]


def _named(files: list[str]) -> str:
    more = len(files) - _FILES_NAMED
    return ", ".join(files[:_FILES_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _files_in(folder: Path, notes: list[str], progress: Progress) -> list[Path]:
    def unreadable(error: OSError) -> None:
        notes.append(inert(f"Cannot read {error.filename}: {reason(error)}."))

    sizes: dict[Path, int] = {}
    others: list[Path] = []
    for place, folders, names in os.walk(folder, onerror=unreadable):
        progress.reach(0)
        inner = [Path(place, name) for name in sorted(folders) if name[0] != "."]
        others += [one for one in inner if one.name == "node_modules" or one.is_symlink()]
        folders[:] = [one.name for one in inner if one.name != "node_modules"]
        if "CURRENT" in names and any(name.startswith("MANIFEST-") for name in names):
            notes.append(inert(f"{Path(place).name} {_PACKED}"))
            continue
        # "~$" starts the name of the lock that Office keeps beside an open file.
        for path in (
            Path(place, name) for name in sorted(names) if not name.startswith((".", "~$"))
        ):
            if path.suffix.lower() not in _IN_A_FOLDER:
                others.append(path)
                continue
            try:
                sizes[path] = min(path.stat().st_size, limits.FILE_BYTES)
            except OSError as error:
                unreadable(error)
        limits.check(len(sizes), _MOST_FILES, "files in a folder of tables")
    read = (size for path, size in sizes.items() if path.suffix.lower() not in _PRINTED)
    limits.check(sum(read) // 1_000_000, _FOLDER_MEGABYTES, "MB in a folder of tables")
    if others:
        named = _named([inert(one.relative_to(folder).as_posix()) for one in others])
        notes.append(f"Passed over: {named}. If one holds tables, import it by itself.")
    return list(sizes)


def _check_suffix(suffix: str, name: str) -> None:
    if suffix == ".ldb":
        raise Refusal(f"{name} {_PACKED}")
    if suffix in _PRINTED:
        raise Refusal(f"{name} cannot be read as it is. Copy its tables into a text file.")


def _is_json(name: str, text: str) -> bool:
    suffix = PurePosixPath(name).suffix.lower()
    return suffix in _JSON or (suffix not in _YAML and bool(re.match(r'\s*(\[\s*)?\{\s*"', text)))


def _read_file(
    text: str, name: str, notes: list[str], progress: Progress
) -> tuple[list[Grid], list[object]]:
    """A file's grids, or else its JSON or YAML values."""
    path = PurePosixPath(name)
    suffix, stem, opening = path.suffix.lower(), _stem(name), text[:_SNIFFED]
    if suffix in (".toml", ".xml"):
        return [], []
    if suffix in _YAML:
        return [], read_yaml(text, name, progress)
    if _is_json(name, opening):
        return [], foundry.latest_versions(read_json(text, name, progress))
    if is_hex_describe(opening):
        return read_hex_describe(text, name, notes, progress), []
    if is_roll20_export(opening):
        return read_roll20(text, notes, progress), []
    if suffix in _NOTES or (suffix not in _PAGES and _MARKDOWN_RULE.search(opening)):
        return read_markdown(text, NoteLinks(name), notes, progress), []
    empty = Grid(
        stem,
        hints=(stem.replace("_", " "),),
        addresses=[note_address(name.removesuffix(path.suffix))],
    )
    if suffix in _PAGES or re.match(r"(?i)\s*<(!doctype html|html|table)\b", opening):
        return read_web_page(text, empty, notes, progress), []
    if is_forum_post(opening):
        return read_web_page(as_html(text), empty, notes, progress), []
    return read_delimited(text, empty, suffix in _SHEETS, progress), []


def _stem(name: str) -> str:
    return tidy(PurePosixPath(name).stem) or "Table"


def _in_documents(
    values: list[object],
    file: str,
    pack: foundry.Pack,
    moves: list[Move],
    progress: Progress,
) -> list[Grid]:
    """Packages, collections and lists may nest in any way around their tables."""
    found = list(documents_within(values, _stem(file)))
    names = {text_at(one, "_id"): name for one, _ in found if (name := text_at(one, "name"))}
    names.pop("", None)
    grids = []
    for (document, holders), stage in zip(found, progress.stages([1] * len(found)), strict=True):
        if foundry.is_foundry_table(document):
            grid = foundry.read_foundry_table(document, pack.of(document, file), holders[0], stage)
            grid.group, grid.outer_group = pack.folders_of(document)
            grids.append(grid)
        else:
            grids += read_oracles(document, holders, names, stage)
            moves += filter(None, [read_move(document)])
    return grids
