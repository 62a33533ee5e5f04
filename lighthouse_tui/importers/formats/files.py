"""The text of a file or of a folder's files, however they were saved."""

import logging
import os
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path, PurePosixPath

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.importers.progress import pulse
from lighthouse_tui.storage.files import read_bytes, reason
from lighthouse_tui.words import cited, fold, inert, with_line_feeds

JSON = {".json", ".db", ".jsonl"}
YAML = {".yaml", ".yml"}
_PACKED = (
    "is a Foundry pack in LevelDB form, which only Foundry's own tools read. "
    'Unpack it with "fvtt package unpack", or export its tables as JSON.'
)
# What the GM must do first, by the file's ending.
_UNREADABLE = (
    dict.fromkeys(
        (".xlsx", ".xlsm", ".xls", ".ods", ".numbers"),
        "is a workbook. Save the sheet as CSV, and import that.",
    )
    | dict.fromkeys(
        (".pdf", ".rtf", ".doc", ".docx", ".odt"),
        "cannot be read as it is. Copy its tables into a text file.",
    )
    | {".ldb": _PACKED}
)
_PASTED_FENCE = re.compile(r"(\s*)```(?:markdown|md|[ct]sv|jsonl?|ya?ml|te?xt|html)? *(?=\n)")
_LETTERS_AT_A_TIME = 200_000
_ENCODINGS = "windows-1251, windows-1250, mac-roman, shift_jis or gbk"
_NAME_IT = "give its encoding, as in encoding=windows-1251."
_MOST_FILES = 20_000
_FILES_NAMED = 100
_FOLDER_MEGABYTES = 100

# The library would print its warning over the screen. `_read_text` says the same in its refusal.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


class Files:
    """A file, or those of a folder that have one of `suffixes`. Too many rows are refused here."""

    def __init__(self, path: Path, suffixes: Collection[str], encoding: str = "") -> None:
        self.is_folder = os.path.isdir(path)  # noqa: PTH112  (Path.is_dir raises on a long name)
        self.texts: dict[str, str] = {}  # by the path within the folder
        self.notes: list[str] = []  # what was passed over, and what was not UTF-8
        rows = 0
        for file in self._walk(path, {*suffixes, *_UNREADABLE}) if self.is_folder else [path]:
            name = inert(file.relative_to(path).as_posix() if self.is_folder else file.name)
            with self.reading(name) as notes:
                text = _read_text(file, notes, encoding, self.is_folder)
                rows += checked_row_count(text, is_json(name, text))
                self.texts[name] = text
            limits.check(rows, limits.ROWS, "rows in one import")

    @contextmanager
    def reading(self, name: str) -> Iterator[list[str]]:
        """Takes one file's notes. In a folder its refusal is a note too, and the rest are read."""
        pulse()
        notes: list[str] = []
        try:
            yield notes
        except Refusal as refusal:
            if not self.is_folder:
                raise
            notes.append(str(refusal))
        for note in notes:
            is_named = not self.is_folder or note.startswith(name)
            self.notes.append(note if is_named else f"{name}: {note}")

    def _walk(self, folder: Path, suffixes: set[str]) -> list[Path]:
        def unreadable(error: OSError) -> None:
            self.notes.append(inert(f"Cannot read {error.filename}: {reason(error)}."))

        wanted: list[Path] = []
        others: list[Path] = []
        for place, folders, names in os.walk(folder, onerror=unreadable):
            pulse()
            inner = [Path(place, name) for name in sorted(folders) if name[0] != "."]
            others += [one for one in inner if one.name == "node_modules" or one.is_symlink()]
            folders[:] = [one.name for one in inner if one.name != "node_modules"]
            if "CURRENT" in names and any(name.startswith("MANIFEST-") for name in names):
                self.notes.append(inert(f"{Path(place).name} {_PACKED}"))
                continue
            # "~$" starts the name of the lock that Office keeps beside an open file.
            shown = (Path(place, one) for one in sorted(names) if not one.startswith((".", "~$")))
            for path in shown:
                (wanted if path.suffix.lower() in suffixes else others).append(path)
            limits.check(len(wanted), _MOST_FILES, "files in a folder")
        read = (one for one in wanted if one.suffix.lower() not in _UNREADABLE)
        limits.check(sum(map(_size, read)) // 1_000_000, _FOLDER_MEGABYTES, "MB in a folder")
        if others:
            named = list_files([inert(one.relative_to(folder).as_posix()) for one in others])
            self.notes.append(f"Passed over: {named}. To try one, import it by itself.")
        return wanted


def _size(path: Path) -> int:
    try:
        return min(path.stat().st_size, limits.FILE_BYTES)
    except OSError:
        return 0  # reading it will name the cause


def list_files(files: list[str]) -> str:
    more = len(files) - _FILES_NAMED
    return ", ".join(files[:_FILES_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def is_json(name: str, text: str) -> bool:
    suffix = PurePosixPath(name).suffix.lower()
    return suffix in JSON or (suffix not in YAML and bool(re.match(r'\s*(\[\s*)?\{\s*"', text)))


def _read_text(path: Path, notes: list[str], encoding: str, in_folder: bool) -> str:
    """The text, with every line ending as a line feed. A note says how, unless it was UTF-8.

    Files in a folder may differ, so there `encoding` is only for those that are not UTF-8.
    """
    if advice := _UNREADABLE.get(path.suffix.lower()):
        raise Refusal(f"{path.name} {advice}")
    data = read_bytes(path)
    text, used = _decoded(data)
    if encoding and not (in_folder and used.startswith("utf-")):
        text, used = _decoded_as(data, encoding, path.name), encoding
    if "\0" in text or (data and not used):
        raise Refusal(f"{path.name} is not readable text. Save it as UTF-8, or {_NAME_IT}")
    if data and fold(used).replace("-", "") != "utf8":
        advice = "" if encoding or used != "windows-1252" else f" If letters are wrong, {_NAME_IT}"
        notes.append(f"{path.name} was read as {used}.{advice}")
    # Old Windows tools end a file with Ctrl+Z, and joining files leaves byte-order marks inside.
    text = _unfenced(with_line_feeds(text).replace("\ufeff", "").rstrip("\x1a"))
    if not text or text.isspace():
        raise Refusal(f"{path.name} is empty.")
    return text


def _decoded(data: bytes) -> tuple[str, str]:
    """The text and its encoding, which is blank if none of the usual ones fits."""
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, used = decoded.unicode_markup or "", decoded.original_encoding or ""
    # When neither fits, the library guesses or puts in replacement marks.
    is_usual = used.startswith(("utf-", "windows-1252")) and "\0" not in text
    return text, used if is_usual and not decoded.contains_replacement_characters else ""


def _decoded_as(data: bytes, encoding: str, name: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise Refusal(f"{name} cannot be read as {encoding}.") from error
    except (LookupError, ValueError) as error:
        raise Refusal(f"{cited(encoding)} is not an encoding. Try {_ENCODINGS}.") from error


def checked_row_count(text: str, is_json: bool = False) -> int:
    """About how many rows a file holds. Too many are refused here, before any is parsed."""
    marked = max(text.count(mark) for mark in ("{", "<li", "<LI", "<tr", "<TR", "<br", "[*]"))
    rows = marked if is_json else max(marked, _count_lines(text))
    limits.check(rows, limits.FILE_ROWS, "rows in one file")
    return rows


def _count_lines(text: str) -> int:
    """The lines that hold anything, as far as one past the limit."""
    if text.count("\n") < 3:  # a list or a table that runs along the line
        return max(text.count(delimiter) for delimiter in ",;\t|")
    return sum(1 for _ in islice(re.finditer(r"\S.*", text), limits.FILE_ROWS + 1))


def lines_of(text: str) -> list[str]:
    """The text's lines, split a piece at a time so that other threads are not kept waiting."""
    lines, start = [], 0
    while (stop := text.find("\n", start + _LETTERS_AT_A_TIME)) != -1:
        lines += text[start:stop].split("\n")
        start = stop + 1
    lines += text[start:].split("\n")
    return lines


def _unfenced(text: str) -> str:
    """The text without the code fence that a chat or a web page put around the whole file."""
    opening = _PASTED_FENCE.match(text)
    if opening and text.count("```") == 2 and text.rstrip().endswith("\n```"):
        return opening[1] + text[opening.end() :].rstrip().removesuffix("```")
    return text
