"""A file's text, however it was saved."""

import logging
import re
from itertools import islice
from pathlib import Path

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.storage.files import read_bytes
from lighthouse_tui.words import cited, fold

WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods", ".numbers"}
_PASTED_FENCE = re.compile(r"(\s*)```(?:markdown|md|[ct]sv|jsonl?|ya?ml|te?xt|html)? *(?=\n)")
_LETTERS_AT_A_TIME = 200_000
_ENCODINGS = "windows-1251, windows-1250, mac-roman, shift_jis or gbk"
_NAME_IT = "give its encoding, as in encoding=windows-1251."

# The library would print its warning over the screen. The refusal below says the same.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_text(path: Path, notes: list[str], encoding: str = "", in_folder: bool = False) -> str:
    """The text, with every line ending as a line feed. A note says how, unless it was UTF-8.

    Files in a folder may differ, so there `encoding` is only for those that are not UTF-8.
    """
    data = read_bytes(path)
    if path.suffix.lower() in WORKBOOKS:
        raise Refusal(f"{path.name} is a workbook. Save the sheet as CSV, and import that.")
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


def count_rows(text: str, is_json: bool = False) -> int:
    """About how many rows the text holds, found without parsing it. It stops past the limit."""
    marked = max(text.count(mark) for mark in ("{", "<li", "<LI", "<tr", "<TR", "<br", "[*]"))
    lines = text.count("\n") + 1
    if is_json:
        return marked
    if lines > limits.ROWS:
        lines = sum(1 for _ in islice(re.finditer(r"\S.*", text), limits.ROWS + 1))
    elif lines <= 3:  # a list or a table that runs along the line
        lines = max(text.count(delimiter) for delimiter in ",;\t|")
    return max(marked, lines)


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def lines_of(text: str) -> list[str]:
    """Split a piece at a time, so that other threads are not kept waiting."""
    lines, start = [], 0
    while (stop := text.find("\n", start + _LETTERS_AT_A_TIME)) != -1:
        lines += text[start:stop].split("\n")
        start = stop + 1
    lines += text[start:].split("\n")
    return lines


def _unfenced(text: str) -> str:
    """Without the code fence that a chat or a web page put around the whole file."""
    opening = _PASTED_FENCE.match(text)
    if opening and text.count("```") == 2 and text.rstrip().endswith("\n```"):
        return opening[1] + text[opening.end() :].rstrip().removesuffix("```")
    return text
