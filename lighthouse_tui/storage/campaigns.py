"""All of a GM's campaigns: listing them, copying one, and deleting one so that it can come back."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import tomli

from lighthouse_tui.errors import Refusal
from lighthouse_tui.storage import files
from lighthouse_tui.storage.backups import list_backups
from lighthouse_tui.storage.folder import (
    HistoryCopy,
    Lock,
    copy_history,
    copy_notes,
    history_folder,
    notes_folder,
    own_notes_folder,
    relinked,
)
from lighthouse_tui.storage.save_text import SaveText
from lighthouse_tui.storage.saves import parse_save
from lighthouse_tui.storage.settings import campaigns_folder, recall
from lighthouse_tui.words import fold

DELETED = "Deleted campaigns"
_HEAD_BYTES = 4096


class Listed(NamedTuple):
    path: Path
    title: str
    played: float  # seconds since 1970


def _listed(paths: list[Path]) -> list[Listed]:
    """The campaigns at these paths, the last played first. A damaged one is listed too."""
    found = []
    for path in dict.fromkeys(paths):
        with suppress(OSError), path.open("rb") as file:
            head, title = file.read(_HEAD_BYTES).partition(b"\n[")[0], ""
            with suppress(ValueError):
                title = str(tomli.loads(head.decode("utf-8-sig")).get("title", ""))
            found.append(Listed(path, title or path.stem, path.stat().st_mtime))
    return sorted(found, key=lambda one: -one.played)


def _remembered() -> list[Path]:
    return [Path(one) for one in recall().recent]


def all_campaigns() -> list[Listed]:
    """The campaigns in the campaigns folder, and those elsewhere that have been opened."""
    return _listed([*_remembered(), *campaigns_folder().glob("*.toml")])


def deleted_campaigns() -> list[Listed]:
    folders = dict.fromkeys([campaigns_folder(), *(path.parent for path in _remembered())])
    return _listed([path for folder in folders for path in (folder / DELETED).glob("*/*.toml")])


def free_path(title: str, folder: Path | None = None) -> Path:
    stem = "-".join(re.findall(r"\w+", fold(title)))[:40] or "campaign"
    names = (f"{stem}.toml" if number == 1 else f"{stem}-{number}.toml" for number in count(1))
    paths = ((folder or campaigns_folder()) / name for name in names)
    return next(path for path in paths if _is_free(path))


def _is_free(path: Path) -> bool:
    return not (path.exists() or list_backups(path) or own_notes_folder(path).exists())


@contextmanager
def _closed(path: Path, action: str) -> Iterator[None]:
    """Refuse if the campaign is open elsewhere, and turn an OSError into a refusal."""
    lock = Lock(path)
    try:
        lock.require()
        lock.release()  # Windows cannot move a folder while a file in it is open
        yield
    except OSError as error:
        raise Refusal(f"Cannot {action} {path.name}: {files.reason(error)}.") from error


def duplicate(
    path: Path, title: str, progress: Callable[[float], None] = lambda share: None
) -> Path:
    copy = free_path(title, path.parent)
    with _closed(path, "copy"):
        data = files.read_bytes(path)  # first, so that the log has every step that it points at
        HistoryCopy(path, copy, progress).put_in_place()
        if missed := copy_history(path, copy):
            raise missed[0]
        copy_notes(path, copy)
        files.create(copy, _relinked_text(data, path, copy))
    return copy


def _relinked_text(data: bytes, source: Path, target: Path) -> bytes:
    with suppress(Refusal):  # a damaged save goes as it is, to be mended
        campaign, _, history = parse_save(data, source)
        if (copy := relinked(campaign, source, target)) is not campaign:
            return SaveText().render(copy, history)
    return data


def linker_of_notes(path: Path) -> Path | None:
    """Another campaign that links this one's own notes: one in the list, or in the same folder."""
    own = own_notes_folder(path)
    others = {*(one.path for one in all_campaigns()), *path.parent.glob("*.toml")} - {path}
    return next((one for one in sorted(others) if _links(one, own)), None) if own.exists() else None


def _links(save: Path, folder: Path) -> bool:
    data = b""
    try:
        # Parsing hundreds of saves would be slow, and a link to such a folder has this in it.
        link = b".notes" in (data := files.read_bytes(save)) and parse_save(data, save)[0].notes
        return bool(link and notes_folder(save, link).is_relative_to(folder))
    except Refusal:
        return os.fsencode(folder.name) in data


def delete(path: Path) -> Path:
    """Move a campaign into a folder beside it, and give that. Notes that another links stay."""
    with _closed(path, "delete"):
        folders = (path.parent / DELETED / f"{path.stem}-{number}" for number in count(1))
        folder = next(one for one in folders if not one.exists())
        folder.mkdir(parents=True)
        _move(path, folder / path.name)
    return folder


def undelete(path: Path) -> Path:
    home = was = path.parents[2] / path.name
    taken = [new for old, new in _pairs(path, home) if old.exists() and new.exists()]
    if taken or history_folder(home).exists():
        home = free_path(f"{path.stem} restored", home.parent)
    with _closed(path, "bring back"):
        data = files.read_bytes(path)
        if linker_of_notes(path):
            copy_notes(path, home)
        _move(path, home)
        if home != was and (text := _relinked_text(data, was, home)) != data:
            files.replace(home, text)
    with suppress(OSError):  # anything else that has been put there stays
        path.parent.rmdir()
    return home


def _pairs(source: Path, target: Path) -> list[tuple[Path, Path]]:
    parts = (history_folder, own_notes_folder, Path)
    return [(part(source), part(target)) for part in parts]


def _move(source: Path, target: Path) -> None:
    """Move the save and its folders, or else none of them."""
    stays = own_notes_folder(source) if linker_of_notes(source) else None
    with ExitStack() as way_back:
        for old, new in _pairs(source, target):
            if old == source or (old.exists() and old != stays):
                old.rename(new)
                way_back.callback(new.rename, old)
        way_back.pop_all()
