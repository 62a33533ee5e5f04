"""Reading and writing whole files safely. Every durable write goes through here."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal

_PACKAGE = Path(__file__).parent.parent
_RENAME_PAUSES = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)


def shipped(folder: str) -> Path:
    """A data folder: inside the package in a wheel, beside it in a checkout."""
    packed = _PACKAGE / "data" / folder
    return packed if packed.is_dir() else _PACKAGE.parent / folder


def typed_path(text: str | Path) -> Path:
    """A path as a person gave it, made absolute, with `~` and links followed."""
    try:
        return Path(text).expanduser().resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise Refusal(f"{text} is not a usable path: {error}.") from error


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            problem = "is not a file" if path.exists() else "does not exist"
            raise Refusal(f"{path} {problem}.")
        if path.stat().st_size > limits.FILE_BYTES:
            raise Refusal(f"{path.name} is over the limit of {limits.FILE_MEGABYTES} MB.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {reason(error)}.") from error


def replace(path: Path, data: bytes) -> None:
    """Swap in new contents: whatever happens, the file is wholly old or wholly new."""
    draft = path.with_name(f".{path.name}.tmp")
    try:
        with draft.open("wb", buffering=0) as file:
            with suppress(OSError):  # a new file has no mode to keep
                draft.chmod(path.stat().st_mode)
            _write_through(file.fileno(), data)
        _rename(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(path.parent)


def create(path: Path, data: bytes) -> None:
    """Write a new file, and never over an old one."""
    try:
        if path.exists():
            raise Refusal(f"{path} exists already, and is never overwritten. Pick another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("xb")
        try:
            with file:
                _write_through(file.fileno(), data)
        except OSError:
            path.unlink()
            raise
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {reason(error)}.") from error
    _sync_folder(path.parent)


def make_folder(folder: Path) -> Path:
    """Make a folder but not its parents, so that an unplugged drive is an error."""
    if not folder.is_dir():
        folder.mkdir(exist_ok=True)
        _sync_folder(folder.parent)
    return folder


def append(path: Path, data: bytes) -> None:
    with path.open("ab", buffering=0) as file:
        is_new = file.tell() == 0
        _write_through(file.fileno(), data)
    if is_new:
        _sync_folder(path.parent)


def _write_through(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]
    _sync(descriptor)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Some network drives refuse this.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _rename(draft: Path, path: Path) -> None:
    # Windows refuses while anything has the file open: the players' screen, or a virus scanner.
    for pause in _RENAME_PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def _sync_folder(folder: Path) -> None:
    # Windows and some network drives cannot sync a folder, and the rename has happened anyway.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
