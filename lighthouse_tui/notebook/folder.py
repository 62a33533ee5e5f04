"""The only code that finds and reads files in the folder of notes. It never leaves it.

A note's path is from the top of the folder, with slashes, spelled as the disk spells it.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.notebook.note_bytes import Decoded, decode
from lighthouse_tui.storage import files
from lighthouse_tui.words import fold, inert, listed


class FolderListing(NamedTuple):
    notes: list[str]
    folders: list[str]  # each ends with a slash, but the top one is blank
    skipped: list[str]  # sentences


def is_note_path(path: str) -> bool:
    return path[-3:].lower() == ".md" and not any(part[:1] in "." for part in path.split("/"))


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = files.typed_path(root)
        self._prefix = f"{str(self.root).rstrip(os.sep)}{os.sep}"

    def problem(self) -> str:
        if os.path.isdir(self.root):  # noqa: PTH112 - unlike Path's, it never raises
            return ""
        what = "is not a folder" if os.path.lexists(self.root) else "is missing"
        return inert(f"The folder of notes {self.root} {what}.")

    def file(self, path: str) -> Path:
        """Where the note really is, which need not exist."""
        try:
            real = os.path.realpath(f"{self.root}/{path}")
        except ValueError as error:
            raise Refusal(inert(f"{path} is not a usable path: {error}.")) from error
        if not f"{real}{os.sep}".startswith(self._prefix):
            raise Refusal(inert(f"{path} leads outside the folder of notes."))
        return Path(real)

    def attachment(self, address: str, origin: str) -> Path:
        """The file that a note names: from the note, from the top, or else by its name alone."""
        for path in (f"{origin.rpartition('/')[0]}/{address}", address):
            if os.path.isfile(f"{self.root}/{path}"):  # noqa: PTH113 - it never raises
                return self.file(path)
        ending, found = fold(f"/{address.removeprefix('./')}"), list[str]()
        for folder, folders, names in os.walk(self.root):
            folders[:] = [one for one in folders if one[0] != "."]
            paths = (Path(folder, name).relative_to(self.root).as_posix() for name in names)
            found += [one for one in paths if fold(f"/{one}").endswith(ending)]
        if found[1:]:
            raise Refusal(inert(f"{address} could be {listed(sorted(found))}. Give its folder."))
        if not found:
            raise Refusal(inert(f"There is no file {address} in the folder of notes."))
        return self.file(found[0])

    def stamp(self, path: str) -> str:
        """A mark that changes when the file does, or blank if there is no file."""
        try:
            found = os.stat(f"{self.root}/{path}")  # noqa: PTH116 - a Path triples a scan's time
        except (OSError, ValueError):
            return ""
        return f"{found.st_mtime_ns} {found.st_ctime_ns} {found.st_size}"

    def read(self, path: str) -> Decoded:
        file = self.file(path)
        if int(self.stamp(path).rpartition(" ")[2] or 0) > limits.NOTE_BYTES:
            raise Refusal(inert(f"{path} is over the limit of {limits.NOTE_MEGABYTES} MB."))
        return decode(files.read_bytes(file), inert(path))

    def listing(self) -> FolderListing:
        found = FolderListing([], [""], [])
        for folder in found.folders:  # it grows as more are met
            try:
                for path in self._notes_in(folder, found):
                    if len(found.notes) == limits.NOTES:
                        found.skipped.append(
                            f"The limit is {limits.NOTES:,} notes, so the rest were skipped."
                        )
                        return found
                    found.notes.append(path)
            except OSError as error:
                where = folder or self.root
                found.skipped.append(inert(f"Cannot read {where}: {files.reason(error)}."))
        return found

    def _notes_in(self, folder: str, found: FolderListing) -> Iterator[str]:
        with os.scandir(self.root / folder) as entries:
            for entry in entries:
                path, is_note = folder + entry.name, entry.name[-3:].lower() == ".md"
                if entry.name[0] == ".":
                    continue
                is_folder = entry.is_dir(follow_symlinks=False)
                try:
                    if is_folder or is_note:
                        path.encode()
                    if entry.is_symlink():
                        # A link to a folder inside would list its notes twice, or for ever.
                        is_note = not self.file(path).is_dir() and is_note
                except UnicodeEncodeError:
                    found.skipped.append(inert(f"The name of {path} is not UTF-8 text."))
                except Refusal as refusal:
                    found.skipped.append(inert(str(refusal)))
                else:
                    if is_folder:
                        found.folders.append(f"{path}/")
                    elif is_note:
                        yield path
