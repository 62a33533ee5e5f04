"""Exactly what the players will get, who is to get it, and what was left out."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.handout_text import HandoutText
from lighthouse_tui.notebook.handouts import LeftOutKey, Sifted
from lighthouse_tui.tui.dialogs.dialog import Dialog, clicked_row, within
from lighthouse_tui.tui.dialogs.form import ask
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.notes.note_reader import scroll
from lighthouse_tui.tui.notes.note_view import NoteView
from lighthouse_tui.tui.parts import divider, row, window
from lighthouse_tui.tui.text import Line, Span, blank_lines, padded, wrap
from lighthouse_tui.words import counted, inert, listed, read_name

_WHY_WIDTH = 12


class HandoutPreview(Dialog):
    keys = KeyTable("Previewing a handout")
    place = "overlay"
    width = 96

    def __init__(
        self,
        view: NoteView,
        sift: Callable[[Collection[LeftOutKey]], Sifted],
        players: list[Character],
        readers: list[Character],
        give: Callable[[HandoutText, list[Character]], None],
        open_dialog: Callable[[Dialog], None],
        title: str = "",
    ) -> None:
        """`sift` makes the handout with some parts put back."""
        self._view, self._sift, self._give, self._open = view, sift, give, open_dialog
        others = [[one] for one in players if [one] != readers]
        self._choices = [readers, *others, *([[]] if readers else [])]
        self._put_back: frozenset[LeftOutKey] = frozenset()
        self._text, self._parts = sift(self._put_back)
        self._at, self._own_title = 0, title
        if not (self._text.blocks or self._parts):
            raise Refusal(f"{self._text.title} is empty.")
        view.open_handout(self._text)

    @property
    def _handout(self) -> HandoutText:
        return replace(self._text, title=self._own_title or self._text.title)

    @keys.on("enter", "Hand it out", "Gives the players exactly what is shown above the line.")
    def _hand_out(self, key: str) -> None:
        if not self._text.blocks:
            raise Refusal("All of it was left out. Space puts a part back.")
        self._give(self._handout, self._choices[0])
        self.close()

    @keys.on("tab", "To whom", "Gives it to one player, or to everyone again.")
    def _next_readers(self, key: str) -> None:
        self._choices.append(self._choices.pop(0))

    @keys.on(
        " ",
        "Put back, or leave out",
        "Puts back the part that is picked, or leaves it out again.",
        when=lambda self: self._parts,
    )
    def _switch_part(self, key: str) -> None:
        picked, old = self._parts[self._at].key, self._text.blocks
        self._text, self._parts = self._sift(self._put_back ^ {picked})
        self._put_back ^= {picked}
        self._at = next((at for at, part in enumerate(self._parts) if part.key == picked), 0)
        pairs = zip(old, self._text.blocks, strict=False)
        changed = next((at for at, (a, b) in enumerate(pairs) if a != b), len(old))
        self._view.open_handout(self._text, within(changed, self._text.blocks))

    @keys.on(
        "←→",
        "Next part",
        "Moves among the parts that were left out.",
        when=lambda self: self._parts[1:],
    )
    def _next_part(self, key: str) -> None:
        self._at = (self._at + (1 if key == "right" else -1)) % len(self._parts)

    @keys.on("n", "Title", "Changes the title that the players see.")
    def _ask_title(self, key: str) -> None:
        form = ask("The players see it as", "Title", self._name, self._handout.title)
        self._open(form.floating())

    @keys.on("↑↓", "Scroll", "So do PgUp, PgDn, Home and End.", also=("home", "end"))
    def _scroll(self, key: str) -> None:
        scroll(self._view, key)

    def press_other(self, key: str) -> None:
        if (clicked := clicked_row(key)) is not None:
            self._at = within(clicked, self._parts)
        else:
            scroll(self._view, key)

    def _name(self, title: str) -> None:
        self._own_title = read_name(title)

    def height(self, width: int) -> int:
        return 100

    def lines(self, width: int, height: int) -> list[Line]:
        below = self._part_lines(width, max(2, height // 3))
        if files := [inert(address) for _, address in self._text.wanted_pictures]:
            below = [*wrap([Span("Pictures: ", "accent"), Span(", ".join(files))], width), *below]
        room = max(1, height - len(below))
        lines = self._view.lines(width, room) or [(Span("All of it was left out.", "dim"),)]
        self.title = f"Hand out: {self._handout.title}"
        self.footnote = "↓ more" if self._view.has_more else ""
        return [*lines, *blank_lines(room - len(lines)), *below]

    def _part_lines(self, width: int, height: int) -> list[Line]:
        if not self._parts:
            return []
        out = sum(part.key not in self._put_back for part in self._parts)
        lines = [divider(f"Left out: {counted(out, 'part')}", width, "dim")]
        for at in window(len(self._parts), self._at, height - 1):
            part = self._parts[at]
            if part.key in self._put_back:
                spans = [Span(padded("✓ Put back", _WHY_WIDTH), "mixed bold"), Span(part.words)]
            else:
                spans = [Span(padded(part.why, _WHY_WIDTH), "failure"), Span(part.words, "dim")]
            lines.append(row(spans, width, at == self._at, f"select:{at}"))
        return lines

    def summary(self, width: int) -> list[Line]:
        names = listed([one.name for one in self._choices[0]], "and")
        where = f"Only {names}, on their phone," if names else "Everyone, on the players' screen,"
        if self._text.wanted_pictures and not names:
            where = "Everyone, on the phones and the TV,"
        what = "what is above the line." if self._parts else "this and nothing more."
        return [(Span(where, "accent bold"), Span(f" will get {what}"))]
