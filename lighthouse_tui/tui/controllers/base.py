"""What every screen has behind it: open dialogs, one message, and keys taken strictly in order.

A key is finished with before the next is looked at, so nothing typed in a burst can land in the
wrong place.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from lighthouse_tui.errors import Refusal
from lighthouse_tui.tui.actions.context import Program
from lighthouse_tui.tui.dialogs.dialog import Dialog
from lighthouse_tui.tui.dialogs.finding.help import Help, dialog_keys
from lighthouse_tui.tui.dialogs.keys import HELP_KEY, PALETTE_KEY
from lighthouse_tui.tui.dialogs.reader import Page
from lighthouse_tui.tui.job import SHOW_KEY, Job
from lighthouse_tui.tui.keyboard import in_qwerty
from lighthouse_tui.tui.text import Hint, Span
from lighthouse_tui.tui.view import Footer, Game, View


class Controller:
    has_palette = False

    def __init__(self, program: Program) -> None:
        self.program = program
        self.on_change: Callable[[], None] = lambda: None
        self._dialogs: list[Dialog] = []
        self._message: Span | None = None
        self._version = self._depth = 0
        self.job: Job | None = None

    @property
    def _open_dialogs(self) -> list[Dialog]:
        """The frontmost first."""
        return [one for one in reversed(self._dialogs) if not one.is_closed]

    @property
    def dialog(self) -> Dialog | None:
        return next(iter(self._open_dialogs), None)

    def open(self, dialog: Dialog) -> None:
        self._dialogs = [*reversed(self._open_dialogs), dialog]

    def say(self, text: str, role: str = "text") -> None:
        self._message = Span(text, role)

    def start(self, job: Job) -> None:
        if self.job and self.job.is_running:
            raise Refusal(f"Still at work: {self.job.title} Esc stops it.")
        self.job = job
        job.begin(self._open_dialogs)
        self._finish_job()

    def _finish_job(self) -> None:
        if (job := self.job) and not job.is_running and not job.waits_to_be_asked:
            self.job = None
            job.finish()

    def report(self, error: Exception) -> str:
        from lighthouse_tui.storage.bug_reports import write_report

        return write_report(None, error)

    @contextmanager
    def handling(self, is_input: bool = True) -> Iterator[None]:
        """The one place where errors are shown, and where the view is published."""
        if is_input:
            self._message = None
            self._version += 1
            if self.job:
                self.job.has_been_left = True
        self._depth += 1
        try:
            yield
        except Refusal as refusal:
            self.say(str(refusal), "failure")
        except Exception as error:  # a bug must not end the evening
            self.say(self.report(error), "failure")
        finally:
            self._depth -= 1
        if not self._depth:
            self._publish()

    def _publish(self) -> None:
        try:
            self.on_change()
        except Exception as error:  # nor must a dialog that cannot be drawn
            if not self.dialog:
                raise
            self.dialog.close()
            self.say(self.report(error), "failure")
            self.on_change()

    def press(self, key: str) -> None:
        with self.handling():
            dialog = self.dialog
            key = key if (dialog or self).takes(key) else in_qwerty(key)
            job = self.job
            if key == "ctrl+q":
                self.quit()
            elif job and key == SHOW_KEY:
                job.has_been_left = False
                self._finish_job()
            elif job and key == "escape" and job.can_stop and dialog in (None, *job.dialogs):
                self.stop_job()
                self.say(job.stopped)
            elif not dialog:
                self.act(key)
            elif key in dict(self._ways_on(dialog)):
                self._open_help(dialog) if key == HELP_KEY else self.open_palette()
            elif key == "escape" or (key == "ctrl+c" and not dialog.copies):
                self.cancel(dialog)
            else:
                dialog.press(key)

    def _ways_on(self, dialog: Dialog) -> tuple[Hint, ...]:
        """What any dialog leads to, unless that is open already."""
        opened = {one.opened_by for one in self._open_dialogs}
        ways = [(PALETTE_KEY, "Commands")] if self.has_palette else []
        ways += [(HELP_KEY, "Help")] if dialog.keys.title or self.has_palette else []
        return tuple(way for way in ways if way[0] not in opened)

    def _open_help(self, dialog: Dialog) -> None:
        own = {"Here": partial(dialog_keys, dialog)} if dialog.keys.title else {}
        self.open(Help(own | self.help_pages()))

    def cancel_dialogs(self, but: Dialog) -> None:
        for dialog in self._open_dialogs:
            while dialog is not but and not dialog.is_closed:
                dialog.cancel()

    def paste(self, text: str) -> None:
        with self.handling():
            if self.dialog:
                self.dialog.paste(text)

    def point(self, pane: str, key: str) -> None:
        """A click or a turn of the wheel. While a dialog is open, only its own clicks count."""
        is_on_dialog = pane == "chooser" and self.dialog and self.dialog.place == "pane"
        # The dock and the overlay have no name.
        if key and (is_on_dialog or not pane):
            self.press(key)

    def work(self) -> None:
        with self.handling(is_input=False):
            if self.dialog and self.dialog.is_busy:
                self._version += 1
                self.dialog.work()
            self._finish_job()

    def stop_job(self) -> None:
        if self.job:
            self.job.stop()
            self.job = None

    @property
    def rest_seconds(self) -> float | None:
        """The seconds until `work` is next due, if it is."""
        if self.dialog and self.dialog.is_busy:
            return 0.002
        return 0.02 if self.job and not self.job.waits_to_be_asked else None

    def redraw(self) -> None:
        with self.handling(is_input=False):
            self._version += 1

    def tick_dialog(self) -> None:
        if self.dialog and self.dialog.tick():
            self._version += 1

    def leave_dialogs(self) -> list[str]:
        return [sentence for one in self._open_dialogs for sentence in one.leave()]

    def cancel(self, dialog: Dialog) -> None:
        dialog.cancel()

    def takes(self, letter: str) -> bool:
        return False

    def act(self, key: str) -> None:
        """A key with no dialog open."""

    def poll(self) -> None:
        """Look for changes from outside."""

    def quit(self) -> None:
        self.program.leave()

    def close(self) -> list[str]:
        """Stop work, and give anything that must still be said once the screen has gone."""
        self.stop_job()
        return []

    def help_pages(self) -> dict[str, Page]:
        return {}

    def open_palette(self) -> None:
        raise NotImplementedError

    def game(self) -> Game | None:
        return None

    def hints(self) -> Footer:
        return Footer()

    def standing_message(self) -> Span | None:
        return None

    def view(self) -> View:
        dialog, message = self.dialog, self._message
        if self.job and not message and dialog in (None, *self.job.dialogs):
            message = self.job.status()
        if dialog:
            footer = Footer(dialog.hints(), (*self._ways_on(dialog), dialog.way_out))
            return View(self.game(), dialog, self._version, message, footer)
        return View(self.game(), None, 0, message or self.standing_message(), self.hints())
