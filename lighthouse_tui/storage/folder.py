"""A save's folders of history and of notes: where they are, who may write, and copies of them."""

import errno
import os
import shutil
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.story import NotesLink
from lighthouse_tui.storage import files

if TYPE_CHECKING:
    from filelock import BaseFileLock

_KEPT = ("log", "backups", "tables", "pictures")
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)


def history_folder(save: Path) -> Path:
    return save.with_name(f"{save.name.removesuffix('.toml')}.history")


def own_notes_folder(save: Path) -> Path:
    """Where notes go while no folder is linked."""
    return history_folder(save).with_suffix(".notes")


def notes_folder(save: Path, link: NotesLink | None) -> Path:
    """The folder that the notes are in, wherever the campaign has been moved or copied to."""
    if not link:
        return own_notes_folder(save)
    if link.is_own:
        return own_notes_folder(save).joinpath(*PurePosixPath(link.folder).parts[1:])
    places = [files.typed_path(save.parent / link.folder)]
    places += [Path(link.was_at)] if link.was_at else []
    return next(filter(os.path.isdir, places), places[0])


def make_link(save: Path, folder: Path) -> NotesLink:
    try:
        relative = Path(os.path.relpath(folder, save.parent)).as_posix()
    except ValueError:  # on Windows, it is on another drive
        return NotesLink(str(folder))
    if folder.is_relative_to(own_notes_folder(save)):
        return NotesLink(relative, is_own=True)
    return NotesLink(relative, str(folder))


def relinked(campaign: Campaign, source: Path, target: Path) -> Campaign:
    """The campaign for a copy at `target`, linked to its own notes or to the same folder."""
    if not campaign.notes or campaign.notes.is_own:
        return campaign
    folder = notes_folder(source, campaign.notes)
    if (link := make_link(source, folder)).is_own:  # as format 2 or an edit by hand linked it
        return replace(campaign, notes=link)
    if notes_folder(target, campaign.notes) == folder:
        return campaign
    return replace(campaign, notes=make_link(target, folder))


def copy_notes(source: Path, target: Path) -> None:
    if own_notes_folder(source).is_dir():
        shutil.copytree(own_notes_folder(source), own_notes_folder(target), symlinks=True)


def subfolder(save: Path, name: str) -> Path:
    """A folder of the history, ready to be written in."""
    return files.make_folder(files.make_folder(history_folder(save)) / name)


def set_aside_history(save: Path) -> None:
    """Rename the history that a deleted save has left, so that a new one does not inherit it."""
    folder = history_folder(save)
    if not save.exists() and any((folder / name).exists() for name in _KEPT):
        names = (folder.with_suffix(f".old-{number}.history") for number in count(1))
        folder.rename(next(name for name in names if not name.exists()))


def copy_history(
    source: Path, target: Path, progress: Callable[[float], None] = lambda share: None
) -> list[OSError]:
    """Copy as much as can be copied, and give the reason for each file left behind."""
    # These files only ever grow, so one of the same size has been copied already.
    wanted, missed = sorted(_history_files(source) - _history_files(target)), []
    for place, (folder, name, _) in enumerate(wanted):
        progress(place / len(wanted))
        try:
            data = (history_folder(source) / folder / name).read_bytes()
            files.replace(subfolder(target, folder) / name, data)
        except OSError as error:
            missed.append(error)
    return missed


def _history_files(save: Path) -> set[tuple[str, str, int]]:
    """The folder, name and size of each. A draft, whose name starts with a dot, is left out."""
    found = set()
    for folder in _KEPT:
        with suppress(OSError), os.scandir(history_folder(save) / folder) as entries:
            for entry in (one for one in entries if not one.name.startswith(".")):
                size = -1  # so that copying it is tried, and says what is wrong
                with suppress(OSError):
                    size = entry.stat().st_size
                found.add((folder, entry.name, size))
    return found


def copy_aside(save: Path, data: bytes, old_format: int) -> None:
    """Keep a campaign's files as the version that wrote them can still open them.

    The folder is named after the save's contents, so two copies that are upgraded apart do not
    clash. The save is copied last: a folder that has it is whole, and one without it is completed.
    """
    name = f"format-{old_format}.{zlib.crc32(data):08x}"
    copy = history_folder(save) / name / save.name
    if not copy.exists():
        subfolder(save, name)
        if missed := copy_history(save, copy):
            raise missed[0]
        files.replace(copy, data)


class HistoryCopy:
    """A copy of a history, made in a hidden folder beside the target and then renamed."""

    def __init__(self, source: Path, target: Path, progress: Callable[[float], None]) -> None:
        from tempfile import TemporaryDirectory

        self.source, self.target = source, target
        # It removes itself, so a copy that is stopped or never wanted leaves nothing.
        self._hidden = TemporaryDirectory(prefix=f".{target.stem}-", dir=target.parent)
        self._draft = Path(self._hidden.name, target.name)
        with ExitStack() as undo:
            undo.callback(self.discard)
            copy_history(source, self._draft, progress)
            undo.pop_all()

    def put_in_place(self) -> None:
        """Rename the copy into place. Call `copy_history` next, for what was played meanwhile."""
        for name in _KEPT:
            with suppress(OSError):
                folder = files.make_folder(history_folder(self.target))
                (history_folder(self._draft) / name).rename(folder / name)
        self.discard()

    def discard(self) -> None:
        with suppress(OSError):
            self._hidden.cleanup()


class Lock:
    """The right to write a campaign. The system holds it, so it ends when its process does."""

    def __init__(self, save: Path) -> None:
        self._name, self._folder = save.name, history_folder(save)
        self._held: BaseFileLock | None = None
        self.is_unsupported = False  # the drive has no locks, so whoever asks may write

    @property
    def is_held(self) -> bool:
        return self._held is not None

    def take(self) -> bool:
        """Take the lock: False if another program has it, OSError if it cannot be written."""
        if self._held is None:
            from filelock import FileLock, Timeout  # a reader does not pay for this import

            # A lock that was only a file would outlive a crash, and be synced to other machines.
            path = files.make_folder(self._folder) / "lock"
            lock = FileLock(path, thread_local=False, fallback_to_soft=False)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                return False
            except OSError as error:
                if error.errno not in _NO_LOCKS:
                    raise
                self.is_unsupported = True
            self._held = lock
        return True

    def require(self) -> None:
        if not self.take():
            raise Refusal(f"{self._name} is open in another window. Close it there first.")

    def release(self) -> None:
        if self._held is not None:
            self._held.release()
            self._held = None
