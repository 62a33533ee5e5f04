"""A bounded set of earlier copies of a save. Each one's name says all that is known about it."""

import os
import re
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from lighthouse_tui.errors import Refusal
from lighthouse_tui.storage import files
from lighthouse_tui.storage.folder import history_folder, subfolder
from lighthouse_tui.words import cited, fold

BackupKind = Literal[
    "start", "daily", "edited", "merged", "unsaved", "replaced", "damaged", "displaced", "later"
]

KEPT_OF_A_KIND = 10
_MEANINGS = {
    "start": "as it began",
    "daily": "before that day's play",
    "edited": "as edited by hand",
    "merged": "first saved after an edit",
    "unsaved": "as it was on the screen, unsaved",
    "replaced": "before a restore",
    "damaged": "damaged",
    "displaced": "before a copy from elsewhere replaced it",
    "later": "with play that only the log had",
}
_NAME = re.compile(
    r"(\d+)-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)(?:-([0-9a-f]{4})[0-9a-f]{4})?"
    rf"-session-(\d+)-({'|'.join(_MEANINGS)})\.toml"
)


class Backup(NamedTuple):
    number: int  # rises with each one, whatever the computer's clock says
    path: Path
    day: str
    time: str
    session: int
    kind: str
    maker: str = ""  # a hash of the machine and the path that it was made at

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def description(self) -> str:
        if self.kind == "conflict":
            return f"{self.day} {self.time}, a sync service's conflict copy"
        return f"{self.day} {self.time}, session {self.session} {_MEANINGS[self.kind]}"


def today() -> str:
    return time.strftime("%Y-%m-%d")


def list_backups(save: Path) -> list[Backup]:
    """The backups that can be restored, newest first."""
    return [backup for backup in _copies(save) if backup.kind != "damaged"]


def conflict_copies(save: Path) -> list[Backup]:
    """What a sync service leaves beside a save that was changed in two places."""
    # Dropbox and Nextcloud say "conflict", in the user's language, as does Syncthing. Google Drive
    # and iCloud add a number. OneDrive adds the machine's name, which Windows gives in capitals.
    endings = r"[ ._(].*[ck]onfli.*| \(\d+\)| \d+|(?-i:-[A-Z][A-Z\d-]{3,}|-.*(MacBook|iMac).*)"
    name = re.compile(rf"{re.escape(save.stem)}({endings})\.toml", re.IGNORECASE)
    found = []
    with suppress(OSError):
        for path in sorted(one for one in save.parent.iterdir() if name.fullmatch(one.name)):
            if "onfli" in path.name or not history_folder(path).exists():
                when = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
                found.append(Backup(0, path, when[:10], when[11:], 0, "conflict"))
    return found


def restorable(save: Path) -> list[Backup]:
    return [*list_backups(save), *conflict_copies(save)]


def describe_backups(save: Path) -> str:
    backups = enumerate(restorable(save), 1)
    lines = [f"{place:>2}  {backup.description}  ({backup.name})" for place, backup in backups]
    return "\n".join(lines) or "There are no backups yet."


def find_backup(save: Path, which: str) -> Backup:
    """The backup with that place in the list, or that name."""
    backups = restorable(save)
    for place, backup in enumerate(backups, 1):
        if fold(which) in (str(place), fold(backup.name), fold(backup.path.stem)):
            return backup
    known = f"The list runs from 1 to {len(backups)}." if backups else "There are none yet."
    raise Refusal(f"There is no backup {cited(which)}. {known}")


def keep_backup(save: Path, data: bytes, session: int, kind: BackupKind) -> Path:
    older = _copies(save)
    number = older[0].number + 1 if older else 1
    maker = f"{zlib.crc32(os.fsencode(f'{_machine_name()} {save}')) & 0xFFFF:04x}"
    when = f"{today()}-{time.strftime('%H%M')}"
    name = f"{number:04}-{when}-{maker}{os.urandom(2).hex()}-session-{session}-{kind}.toml"
    path = subfolder(save, "backups") / name
    files.replace(path, data)
    # Each copy prunes only its own. Were two to prune the same one, git would take that for a
    # rename on both sides, and report a conflict.
    rivals = [backup for backup in older if (backup.kind, backup.maker) == (kind, maker)]
    # Beginning one session again and again must not push out the starts of the others.
    others = [backup for backup in rivals if kind != "start" or backup.session != session]
    for backup in set(rivals) - set(others[: KEPT_OF_A_KIND - 1]):
        with suppress(OSError):
            backup.path.unlink()
    return path


def _machine_name() -> str:
    import platform  # only the first change of a day pays for it

    return platform.node()


def _copies(save: Path) -> list[Backup]:
    copies = []
    with suppress(OSError):
        for path in (history_folder(save) / "backups").iterdir():
            if found := _NAME.fullmatch(path.name):
                number, day, hour, minute, maker, session, kind = found.groups("")
                copies.append(
                    Backup(int(number), path, day, f"{hour}:{minute}", int(session), kind, maker)
                )
    return sorted(copies, reverse=True)
