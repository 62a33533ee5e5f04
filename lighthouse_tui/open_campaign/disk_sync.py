"""Keeping the campaign in memory and the one on the disk the same, whoever changes either."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.events.campaign import SaveEdited
from lighthouse_tui.game.state import patch
from lighthouse_tui.game.step import History
from lighthouse_tui.open_campaign import agreement, moves
from lighthouse_tui.open_campaign.moves import Transition
from lighthouse_tui.storage import backups, files
from lighthouse_tui.storage.folder import (
    HistoryCopy,
    Lock,
    copy_history,
    copy_notes,
    own_notes_folder,
    relinked,
)
from lighthouse_tui.storage.log import Log
from lighthouse_tui.storage.save_file import SaveFile
from lighthouse_tui.storage.saves import Damaged, Save, make_way
from lighthouse_tui.words import counted

Mode = Literal["screen", "script", "watch"]
SaveState = Literal["saved", "not saved", "read-only"]


class DiskSync:
    def __init__(self, path: Path, mode: Mode) -> None:
        self.mode = mode
        self.file = SaveFile(path)
        self.log = Log(path)
        self.now = self.file.save
        self.notices: list[str] = []
        self.trouble = ""
        self.is_read_only = mode == "watch"
        self._is_unsaved = False
        self._lock = Lock(path)
        self._is_closed = False
        self.verdict = agreement.Verdict()
        self.disagreement = ""  # between the save and the log
        self.arrivals = 0  # how often steps that were missing may have come
        self._displaced: tuple[History, Path] | None = None
        self._log_stamp: object = ()
        self._conflicts: set[str] = set()
        self._ahead: HistoryCopy | None = None
        self.catch_up()  # which takes the lock, and sees any write from just before that
        if self.is_read_only and mode == "script":
            raise Refusal(self.trouble)
        if self._lock.is_unsupported:
            self.notices.append(
                f"This drive has no locks, so open {path.name} only once at a time."
            )
        self._look_around()

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def state(self) -> SaveState:
        return "read-only" if self.is_read_only else "not saved" if self.trouble else "saved"

    def require_writer(self) -> None:
        if self.is_read_only:
            raise Refusal(self.trouble or "This view of the campaign is read-only.")

    def move(self, *made: Transition) -> None:
        """Take these steps as one. If saving fails, a script is refused and a screen plays on."""
        self.require_writer()
        before = self.now
        self._adopt(*made)
        self._is_unsaved = True
        try:
            self.catch_up()
        except Exception:  # a bug must leave the campaign as it was
            self.now = before
            raise
        if self._is_unsaved and self.mode == "script":
            self.now, self._is_unsaved, self.log.unwritten = self.file.save, False, []
            raise Refusal(f"{self.trouble} Nothing was changed.")

    def catch_up_if_behind(self) -> None:
        """This trusts the file's size and time. A write compares its bytes first."""
        waits_for_lock = self.mode == "screen" and not self._lock.is_held
        if self._is_unsaved or waits_for_lock or self.file.looks_changed():
            self.catch_up()

    def poll(self) -> None:
        self.catch_up_if_behind()
        if not self._is_closed:
            self._look_around()

    def replay_log(self) -> str:
        """Take the newest play that the log has and the save lacks."""
        self.require_writer()
        self._compare_with_log()
        if not self.verdict.lacking:
            raise Refusal("The save has all that is in the log. To go back, name a backup.")
        route = self.verdict.lacking[0]
        replayed = agreement.replay_around_edits(self.now, route, self.log, self.path)
        if replayed.save is self.now:
            cause = "the log has a gap before it" if route.has_gap else "it clashes with an edit"
            raise Refusal(f"The later play cannot be replayed: {cause}. Play on to leave it.")
        copy = self.keep_present("displaced" if replayed.dropped else "replaced")
        self.verdict = self.verdict._replace(lacking=self.verdict.lacking[1:])
        self.move(moves.marked(replayed.save))
        return f"Replayed {replayed.told} What it replaces is kept as the backup {copy.name}."

    def keep_present(self, kind: backups.BackupKind) -> Path:
        try:
            self.file.keep_old_format()
            return self.file.keep_copy(self.now, kind)
        except OSError as error:
            raise Refusal(f"No backup could be made first: {files.reason(error)}.") from error

    def _look_around(self) -> None:
        """Notice changes to the log, and new conflict copies of the save."""
        if self.log.stamp() != self._log_stamp:
            self._compare_with_log()
        for copy in backups.conflict_copies(self.path):
            if copy.name not in self._conflicts:
                self._conflicts.add(copy.name)
                self.notices.append(
                    f"A sync service has left a conflict copy, {copy.name}. It is listed among "
                    "the backups. Restore it if it is the one you want, and then delete it."
                )

    def _compare_with_log(self) -> None:
        self.arrivals += self.log.reread()
        history, was = self.now.history, self.verdict.behind
        if not self._is_unsaved:
            self.log.go_on_from(history.head)
        self._log_stamp = self.log.stamp()
        if self._is_unsaved:
            return
        self.verdict = agreement.compare(self.log, self.path, history)
        if self.verdict.behind == "save" and self.file.looks_changed():
            self.verdict, self._log_stamp = agreement.Verdict(), ()  # the save has just come too
        gap = (
            agreement.gap_between(self.log, history, self._displaced[0]) if self._displaced else ""
        )
        said = self.verdict.said or gap
        if said != self.disagreement:
            self.notices += [said] if said else ["The log has arrived."] if was == "log" else []
        self.disagreement = said
        if self._displaced and not gap and self.verdict.behind != "log":
            (earlier, copy), self._displaced = self._displaced, None
            if not agreement.follows(self.log, history, earlier):
                self.notices.append(
                    f"{self.path.name} now lacks some of the play that was on this screen, which "
                    f"is kept as the backup {copy.name}."
                )

    def catch_up(self) -> None:
        """Take in what others have written, then write what we have not. Sets `trouble`."""
        if self._is_closed:
            return
        was_behind = self.state == "not saved"
        try:
            self._exchange()
        except OSError as error:
            self.trouble = f"Cannot save {self.path.name}: {files.reason(error)}."
        except Refusal as refusal:
            problem = f"{self.path.name} is cut off." if isinstance(refusal, Damaged) else refusal
            advice = " Mend the file, or delete it to keep what is on the screen."
            self.trouble = (
                f"{problem}{advice if self._lock.is_held and self.mode == 'screen' else ''}"
            )
        if was_behind and self.state == "saved" and self.mode == "screen":
            self.notices.append(f"{self.path.name} is saved again, with nothing lost.")

    def copy_ahead(self, path: Path, progress: Callable[[float], None]) -> None:
        with suppress(OSError):  # `save_as` will say what is wrong
            self._ahead = HistoryCopy(self.path, path, progress)

    def save_as(self, path: Path) -> str:
        """Carry on in a new file, and leave the old one as it is."""
        if self.mode == "watch":
            self.require_writer()
        make_way(path)
        now = self.now._replace(campaign=relinked(self.now.campaign, self.path, path))
        files.create(path, self.file.render(now))
        self.now = now
        old_path, old_log = self.path, self.log
        self.file, self.log = SaveFile(path, now), Log(path)
        self._lock.release()
        self._lock, self.is_read_only, self.trouble = Lock(path), False, ""
        with suppress(OSError):  # `catch_up` tries again, and says why not
            self._lock.take()
        ahead, self._ahead = self._ahead, None
        if ahead and (ahead.source, ahead.target) == (old_path, path):
            ahead.put_in_place()
        missed = len(copy_history(old_path, path))
        notes_loss = ""
        try:
            copy_notes(old_path, path)
        except OSError:
            notes_loss = f" Its notes could not all be copied from {own_notes_folder(old_path)}."
        old_log.close()
        self.log.unwritten, self.log.written_to = old_log.unwritten, old_log.written_to
        self._is_unsaved = bool(old_log.unwritten)
        self.catch_up()
        loss = f" {counted(missed, 'file')} of its history could not be copied." if missed else ""
        return f"Saved as {path}, where play now goes on.{loss}{notes_loss}"

    def close(self) -> None:
        if self._is_closed:
            return
        # An edit that was picked up is in the file already, but undo needs its step too.
        self._is_unsaved = self._is_unsaved or bool(self.log.unwritten)
        try:
            if self._is_unsaved:
                self.catch_up()
            if self._is_unsaved and self.now.campaign != self.file.save.campaign:
                self.notices.append(f"{self.trouble} {self._rescue()}")
        finally:
            self._is_closed = self.is_read_only = True
            self.log.close()
            self._lock.release()

    def _exchange(self) -> None:
        was_follower, obstacle = not self._lock.is_held, None
        try:
            is_shut_out = self.mode == "watch" or not self._lock.take()
        except OSError as error:
            is_shut_out, obstacle = False, error
        if self.is_read_only and not is_shut_out:
            self.notices.append("The other program has closed the campaign; you can play here now.")
        # Someone with play to lose waits for the lock as "not saved", and may still save elsewhere.
        self.is_read_only = is_shut_out and not self._is_unsaved
        before = self.file.save
        if self.file.reread():
            self.arrivals += self.log.reread()
            if was_follower and not self._is_unsaved:
                self.now = self.file.save
            else:
                self._take_in(before, self.file.save)
            self._compare_with_log()
        if obstacle:
            raise obstacle
        if is_shut_out:
            in_use = f"{self.path.name} is open in another window, and only one may change it."
            self.trouble = "" if self.mode == "watch" else in_use
            return
        if self._is_unsaved or self.file.is_missing:
            self._is_unsaved = True
            self.file.keep_old_format()
            self._keep_other_play()
            # The log comes first, so that the save never points at a step that is not there.
            self.log.write(self.verdict.settled)
            self.verdict = agreement.Verdict()
            self.file.write(self.now)
            self._is_unsaved, self.disagreement = False, ""
        self.trouble = ""

    def _keep_other_play(self) -> None:
        """Before playing on, make a backup of any play that only the log has."""
        for route in self.verdict.lacking:
            other = agreement.replay_around_edits(self.file.save, route, self.log, self.path)
            is_ours = agreement.follows(self.log, self.now.history, other.save.history)
            if other.steps and not is_ours:
                copy = self.file.keep_copy(other.save, "later")
                self.notices.append(f"The other play is kept as the backup {copy.name}.")
        self.verdict = self.verdict._replace(lacking=())

    def _take_in(self, before: Save, edited: Save) -> None:
        if not self._is_unsaved and not self.file.is_edited:  # a program wrote it, not a person
            was, self.now = self.now, edited
            if agreement.follows(self.log, edited.history, was.history):
                self.notices.append(f"{self.path.name} was played on elsewhere, and is up to date.")
            else:
                self._displaced = was.history, self.file.keep_copy(was, "displaced")
            return
        if edited.campaign == before.campaign:
            return
        notice = f"Picked up an edit to {self.path.name}. Undo takes it back."
        try:
            merged = moves.merged(self.now, before.campaign, edited.campaign)
        except Refusal:
            merged = edited.campaign
            notice = f"An edit to {self.path.name} clashed with unsaved play, and replaced it. "
            notice += f"Undo takes the edit back. {self._rescue()}"
        # The file is left as its author has it until there is something of ours to write.
        self._adopt(moves.told(self.now, SaveEdited(patch.diff(self.now.campaign, merged))))
        self.notices.append(notice)

    def _adopt(self, *made: Transition) -> None:
        save = made[-1].save
        self.file.render(save)  # refuses what could never be saved, while nothing has changed
        for move in made:
            self.log.add(move.step, move.text)
        self.now = save

    def _rescue(self) -> str:
        try:
            return f"What was on the screen is kept in {self.file.keep_copy(self.now, 'unsaved')}."
        except OSError as error:
            return f"No copy of the unsaved play could be kept: {files.reason(error)}."
