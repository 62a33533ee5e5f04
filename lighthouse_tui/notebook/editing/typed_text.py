"""The lines of a text that is being edited, with undo. No key looks at more than its own lines."""

import time
from collections.abc import Callable
from typing import NamedTuple

from lighthouse_tui.storage.drafts import Location, Replacement, apply_replacement

Selection = tuple[Location, Location]  # where it was begun, and the cursor

_KEYS_IN_A_STEP = 40
_PAUSE_SECONDS = 2


class _UndoStep(NamedTuple):
    back: list[Replacement]  # in the order in which the edits were made
    selection: Selection  # as it was before them


class TypedText:
    def __init__(self, text: str, on_change: Callable[[Replacement], None]) -> None:
        self.lines = text.split("\n")
        self.changes = 0
        self.last_end: Location = (0, 0)  # of the latest change
        self._on_change = on_change
        self._done: list[_UndoStep] = []
        self._undone: list[_UndoStep] = []
        self._run = ""  # "typing" or "deleting", while more of it would join the last step
        self._run_ends_at = 0.0

    @property
    def end(self) -> Location:
        return len(self.lines) - 1, len(self.lines[-1])

    def between(self, start: Location, end: Location) -> str:
        lines = self.lines[start[0] : end[0] + 1]
        lines[-1] = lines[-1][: end[1]]
        lines[0] = lines[0][start[1] :]
        return "\n".join(lines)

    def replace(self, start: Location, end: Location, text: str, selection: Selection) -> Location:
        """Replace a stretch, as one step to undo or part of one. Gives where the new text ends."""
        back = self._apply((start, end, text))
        is_one_key = len(text) + len(back[2]) == 1 and text != "\n"
        run = ("typing" if text else "deleting") if is_one_key else ""
        is_running = run and run == self._run and time.monotonic() < self._run_ends_at
        if not is_running or len(self._done[-1].back) == _KEYS_IN_A_STEP:
            self._done.append(_UndoStep([], selection))
        self._done[-1].back.append(back)
        self._undone.clear()
        self._run, self._run_ends_at = run, time.monotonic() + _PAUSE_SECONDS
        return self.last_end

    def replace_all(self, text: str) -> None:
        """Replace the lines from the first that differs to the last, as one step to undo."""
        old, new = self.lines, text.split("\n")
        if old == new:
            return
        shared = min(len(old), len(new)) - 1
        first = next((at for at in range(shared) if old[at] != new[at]), shared)
        after = next((n for n in range(shared - first) if old[~n] != new[~n]), shared - first)
        start, last = (first, 0), len(old) - after - 1
        self.end_step()
        changed = "\n".join(new[first : len(new) - after])
        self.replace(start, (last, len(old[last])), changed, (start, start))

    def end_step(self) -> None:
        self._run = ""

    def undo(self, selection: Selection) -> Selection:
        """Take back a step, and give the selection as it was before it."""
        step = self._travel(self._done, self._undone)
        return step.selection if step else selection

    def redo(self, selection: Selection) -> Selection:
        is_redone = self._travel(self._undone, self._done)
        return (self.last_end, self.last_end) if is_redone else selection

    def _travel(self, source: list[_UndoStep], other: list[_UndoStep]) -> _UndoStep | None:
        self.end_step()
        if not source:
            return None
        step = source.pop()
        other.append(step._replace(back=[self._apply(one) for one in reversed(step.back)]))
        return step

    def _apply(self, replacement: Replacement) -> Replacement:
        """Make a replacement, and give the one that takes it back."""
        start, end, _ = replacement
        old = self.between(start, end)
        self.last_end = apply_replacement(self.lines, replacement)
        self.changes += 1
        self._on_change(replacement)
        return start, self.last_end, old
