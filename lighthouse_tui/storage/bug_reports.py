"""Bug reports, written beside the campaign."""

import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from lighthouse_tui import __version__
from lighthouse_tui.storage.folder import subfolder

_KEPT = 20


def write_report(save: Path | None, error: BaseException, command: str = "") -> str:
    """Write a report beside `save`, or else among temporary files. Gives a sentence naming it."""
    lines = [
        f"Lighthouse TUI {__version__}, Python {sys.version.split()[0]}, {sys.platform}\n",
        f"Command: {command!r}\n" if command else "",
        *traceback.format_exception(error),
    ]
    data = "".join(lines).encode(errors="backslashreplace")
    opening = f"That ran into a bug ({type(error).__name__})"
    prefix = time.strftime("lighthouse-bug-%Y-%m-%d-%H%M%S-")
    for beside in (save, None):
        with suppress(OSError):
            folder = _reports_folder(beside) if beside else None
            with tempfile.NamedTemporaryFile(
                dir=folder, prefix=prefix, suffix=".txt", delete=False
            ) as file:
                file.write(data)
            return f"{opening}; the campaign is as it was, and a report is in {file.name}."
    return f"{opening}; the campaign is as it was, and no report could be written: {error}."


def _reports_folder(save: Path) -> Path:
    folder = subfolder(save, "reports")
    for old in sorted(folder.glob("lighthouse-bug-*.txt"), reverse=True)[_KEPT - 1 :]:
        old.unlink()
    return folder
