"""The `:` prompt, with completion, history and a usage hint."""

import msgspec

from lighthouse_tui import limits
from lighthouse_tui.game.language.completion import Completion, complete
from lighthouse_tui.game.language.parser import read_request
from lighthouse_tui.tui.dialogs.context import DialogContext
from lighthouse_tui.tui.dialogs.dialog import STEPS, Dialog
from lighthouse_tui.tui.dialogs.editor import Editor
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.text import Line, Span


class _Cycle(msgspec.Struct, frozen=True):
    """Where repeated presses of Tab have got to."""

    completion: Completion
    place: int
    after: str  # the text after the cursor


class Prompt(Dialog):
    keys = KeyTable("The prompt")
    place = "dock"

    def __init__(self, context: DialogContext, text: str = "") -> None:
        self._context, self._editor = context, Editor()
        self._editor.set(text)
        self._recalled, self._draft = len(context.habits.typed), ""
        self._cycle: _Cycle | None = None

    def _completion(self) -> Completion:
        typed = self._editor.text[: min(self._editor.cursor, limits.COMMAND)]
        return self._cycle.completion if self._cycle else complete(self._context.scratch(), typed)

    @keys.on("enter", "Run", "Runs the command.")
    def _run(self, key: str) -> None:
        self._cycle = None
        if text := self._editor.text.strip():
            self._context.submit(read_request(self._context.scratch(), text))
            if self._context.habits.typed[-1:] != [text]:
                self._context.habits.typed.append(text)
        self.close()

    @keys.on("tab", "Complete", "Completes a word; again offers the next.", also=("shift+tab",))
    def _tab(self, key: str) -> None:
        self._complete(1 if key == "tab" else -1)

    @keys.on("↑↓", "History", "Brings back what was typed before.")
    def _browse(self, key: str) -> None:
        self._cycle = None
        self._recall(STEPS[key])

    def press_other(self, key: str) -> None:
        self._cycle = None
        if key == "backspace" and not self._editor.text:
            self.close()
        else:
            self._editor.press(key)

    def takes(self, letter: str) -> bool:
        return True

    def paste(self, text: str) -> None:
        self._cycle = None
        self._editor.insert(text)

    def _recall(self, step: int) -> None:
        history = self._context.habits.typed
        if self._recalled == len(history):
            self._draft = self._editor.text
        self._recalled = max(0, min(len(history), self._recalled + step))
        self._editor.set([*history, self._draft][self._recalled])

    def _complete(self, step: int) -> None:
        found, editor = self._completion(), self._editor
        if not found.options:
            return
        if self._cycle:
            place, after = self._cycle.place + step, self._cycle.after
        else:
            place, after = min(0, step), editor.text[editor.cursor :]
        place %= len(found.options)
        word, is_only = found.options[place], len(found.options) == 1
        before = editor.text[: found.start] + word
        if is_only and not word.endswith("="):
            before += " "
        editor.set(before + after)
        editor.cursor = len(before)
        self._cycle = None if is_only else _Cycle(found, place, after)

    def lines(self, width: int, height: int) -> list[Line]:
        found, place = self._completion(), self._cycle.place if self._cycle else -1
        first = max(0, place - 3)
        options = tuple(
            Span(f"{word}  ", "accent bold" if at == place else "key")
            for at, word in enumerate(found.options[first : first + 20], first)
        )
        lines: list[Line] = [(Span(": ", "accent bold"), *self._editor.line(width - 2))]
        if found.command:
            lines.append(
                (Span(found.command.usage, "dim"), Span(f"  {found.command.summary}", "dim"))
            )
        return [*lines, options] if options else lines
