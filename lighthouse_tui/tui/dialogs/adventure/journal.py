"""Writing the journal, a paragraph at a time."""

from collections.abc import Callable

from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.dialog import CLOSE, Dialog
from lighthouse_tui.tui.dialogs.editor import Editor
from lighthouse_tui.tui.text import Hint, Line, Span, cells, wrap


class JournalPage(Dialog):
    """The words that are being typed outlast the dialog, so Esc loses none of them."""

    title, way_out = "Journal", CLOSE

    def __init__(self, context: DialogContext, read_back: Callable[[], None]) -> None:
        self._context, self._read_back = context, read_back
        self._editor = Editor(context.habits.journal)

    def press(self, key: str) -> None:
        if key == "enter" and not self._editor.text.strip():
            self.close()
        elif key == "enter":
            send(self._context, "journal", text=self._editor.text.strip())
            self._editor.set("")
        elif key == "tab":
            self.close()
            self._read_back()
        else:
            self._editor.press(key)
        self._context.habits.journal = self._editor.text

    def paste(self, text: str) -> None:
        self._editor.insert(text)
        self._context.habits.journal = self._editor.text

    def takes(self, letter: str) -> bool:
        return True

    def lines(self, width: int, height: int) -> list[Line]:
        text = self._editor.text
        typed = self._editor.line(min(cells(text) + 2, (width * 3 // 4) * max(1, height)))
        return wrap([*typed, Span("" if text else "What happens?", "dim")], width)[-height:]

    def hints(self) -> tuple[Hint, ...]:
        enter = "Keep this paragraph" if self._editor.text.strip() else "Back to play"
        return ("enter", enter), ("tab", "Read it back")
