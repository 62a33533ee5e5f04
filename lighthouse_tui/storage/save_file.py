"""A save on the disk, as last read or written: noticing changes to it, and replacing it safely."""

from contextlib import suppress
from pathlib import Path
from threading import Lock

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.conform import conform
from lighthouse_tui.game.state.patch import reuse_unchanged
from lighthouse_tui.game.step import FORMAT
from lighthouse_tui.storage import backups, files
from lighthouse_tui.storage.folder import copy_aside
from lighthouse_tui.storage.save_text import SaveText, is_untouched
from lighthouse_tui.storage.saves import Save, parse_with_format, read_save_bytes

_ROUTINE = ("start", "daily")


class SaveFile:
    def __init__(self, path: Path, written: Save | None = None) -> None:
        """Read the save. Give `written` if it has just been written, to skip parsing it."""
        self.path = path
        self._stamp = self._stat()  # before reading, so that no change can fall between the two
        self._data = read_save_bytes(path)
        self.is_edited = not is_untouched(self._data)
        known = (written, FORMAT) if written and not self.is_edited else None
        self.save, self._format = known or parse_with_format(self._data, path)
        self._text = SaveText()
        if not self.is_edited and self._format == FORMAT:
            self._text.learn(self.save.campaign, self._data)
        self._rendered: tuple[Save, bytes] | None = None
        self._copied = b""
        self._copying = Lock()  # the screen starts on it in the background
        self._backed_up: tuple[int, str] | None = None
        self._rejected: tuple[bytes, Refusal] | None = None

    @property
    def is_missing(self) -> bool:
        return self._stamp is None

    def looks_changed(self) -> bool:
        return self._stat() != self._stamp

    def reread(self) -> bool:
        """Whether someone else has changed the file. Refuses if they have broken it."""
        self._stamp = self._stat()
        if self.is_missing:
            return False
        data = files.read_bytes(self.path)
        if data == self._data:
            return False
        if self._rejected and self._rejected[0] == data:
            raise self._rejected[1].with_traceback(None)
        try:
            found, self._format = parse_with_format(data, self.path)
        except Refusal as refusal:
            self._rejected = data, refusal
            raise
        old, campaign = self.save.campaign, found.campaign
        if not is_untouched(data):
            # Whoever edits the file will not have kept count of its ids and its secrets.
            last_id, hidden = max(old.last_id, campaign.last_id), old.hidden | campaign.hidden
            campaign = conform(replace(campaign, last_id=last_id, hidden=hidden), found.rules)
        campaign = reuse_unchanged(old, campaign)
        self.save = Save(campaign, campaign.ruleset or found.rules, found.history)
        self._data, self.is_edited, self._rejected = data, not is_untouched(data), None
        return True

    def write_ahead(self, campaign: Campaign) -> None:
        self._text.write_ahead(campaign)

    def render(self, save: Save) -> bytes:
        if not self._rendered or self._rendered[0] is not save:
            self._rendered = save, self._text.render(save.campaign, save.history)
        return self._rendered[1]

    def warm_up(self, save: Save) -> None:
        self._text.render(save.campaign, save.history)

    def keep_old_format(self) -> None:
        """Copy a campaign of an older format aside. Call this before any write to it."""
        if self._format < FORMAT:
            with self._copying:
                if self._format < FORMAT:
                    copy_aside(self.path, self._data, self._format)

    def write(self, save: Save) -> None:
        data, session = self.render(save), self.save.campaign.clock.session
        self._back_up(session)
        files.replace(self.path, data)
        was_edited = self.is_edited
        self.save, self._data, self.is_edited, self._format = save, data, False, FORMAT
        # An edit in the instant since the rename escapes the stamp, but not the next `reread`.
        self._stamp = self._stat()
        with suppress(OSError):
            if save.campaign.clock.session > session:
                self.keep_copy(save, "start")
            elif was_edited:  # recovery needs a backup that has the edit, and fits the log
                self.keep_copy(save, "merged")

    def keep_copy(self, save: Save, kind: backups.BackupKind) -> Path:
        return backups.keep_backup(self.path, self.render(save), save.campaign.clock.session, kind)

    def _back_up(self, session: int) -> None:
        if self.is_edited and self._copied is not self._data:
            # Its comments are about to be lost, so this copy has to succeed.
            backups.keep_backup(self.path, self._data, session, "edited")
            self._copied = self._data
        occasion = session, backups.today()
        if occasion != self._backed_up:
            routine = [one for one in backups.list_backups(self.path) if one.kind in _ROUTINE]
            with suppress(OSError):  # no reason to leave the command itself unsaved
                if not any((one.session, one.day) == occasion for one in routine):
                    backups.keep_backup(self.path, self._data, session, "daily")
                self._backed_up = occasion

    def _stat(self) -> tuple[int, ...] | None:
        try:
            status = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            return ()  # it may well be there; reading it will say what is wrong
        return status.st_mtime_ns, status.st_size, status.st_ino
