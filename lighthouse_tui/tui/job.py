"""Long work on another thread. Its progress is on the screen, and the keys go on working."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from threading import Timer
from typing import Any, TypeVar

from lighthouse_tui.errors import Refusal
from lighthouse_tui.tui.parts import key_name
from lighthouse_tui.tui.text import Span

Result = TypeVar("Result")
Progress = Callable[[float], None]

SHOW_KEY = "ctrl+g"
_QUICK_SECONDS = 0.003  # work that is done by then never shows as work
_PAINT_SECONDS = 0.02  # for a step to be drawn, which work beside it would slow by half


class Job:
    def __init__(
        self,
        title: str,
        work: Callable[[Progress], Result],
        then: Callable[[Result], None],
        opens_dialog: bool = True,
        stopped: str = "Stopped. Nothing was changed.",
        follows_a_step: bool = False,
    ) -> None:
        """`work` must not change the campaign. `then` is called in the order of the keys."""
        self._delay = _PAINT_SECONDS if follows_a_step else 0
        self.title, self._work, self._opens_dialog = title, work, opens_dialog
        self.stopped = stopped  # what is said if it is
        self._then: Callable[[Any], None] = then
        self._outcome: Future[Any] = Future()
        self._share, self._is_stopped = 0.0, False
        self.dialogs: Sequence[object] = ()  # those that were open when it began
        self.has_been_left = False  # the GM has gone on to other keys

    def begin(self, dialogs: Sequence[object]) -> None:
        self.dialogs = dialogs
        Timer(self._delay, self._run).start()  # a daemon could be ended with a file half written
        wait([self._outcome], 0 if self._delay else _QUICK_SECONDS)

    def _run(self) -> None:
        try:
            self._outcome.set_result(self._work(self._reach))
        except Exception as error:  # raised again by `finish`, where errors are shown
            self._outcome.set_exception(error)

    def _reach(self, share: float) -> None:
        if self._is_stopped:
            raise Refusal("Stopped.")
        self._share = share

    @property
    def is_running(self) -> bool:
        return not self._outcome.done()

    @property
    def waits_to_be_asked(self) -> bool:
        """A dialog that opened by itself would take keys that were meant for something else."""
        is_good = not self.is_running and not self._outcome.exception()
        return is_good and self._opens_dialog and self.has_been_left

    @property
    def can_stop(self) -> bool:
        return self.is_running or self.waits_to_be_asked

    def stop(self) -> None:
        self._is_stopped = True

    def finish(self) -> None:
        self._then(self._outcome.result())

    def status(self) -> Span:
        if self.waits_to_be_asked:
            return Span(f"{self.title} Done: {key_name(SHOW_KEY)} shows it.", "accent", SHOW_KEY)
        done = round(20 * self._share)
        gauge = "━" * done + "┄" * (20 - done)
        return Span(f"{gauge} {self._share:4.0%}  {self.title}  Esc stops it.", "accent")
