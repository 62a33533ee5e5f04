"""One line of typing.

Textual's Input takes focus and text through messages, so keys typed in a burst can overtake it,
and each letter costs a layout pass. This is changed in place, in the order of the keys.
"""

import re

from lighthouse_tui.tui.text import CARET, Line, Span, cells

_LONGEST_GRAPHEME = 64


def graphemes(text: str) -> list[str]:
    """What a reader takes for one character each: a flag, a family, a letter with its accents."""
    if text.isascii():
        return list(text)
    import regex

    return regex.findall(r"\X", text)


class Editor:
    def __init__(self, text: str = "", keeps_lines: bool = False) -> None:
        self._keeps_lines = keeps_lines  # whether pasted line breaks stay
        self.offer(text)

    def offer(self, text: str) -> None:
        """Fill it with an offer: text that typing replaces."""
        self.text, self.cursor, self.is_offered = text, len(text), bool(text)

    def set(self, text: str) -> None:
        self.text, self.cursor, self.is_offered = text, len(text), False

    def insert(self, text: str) -> None:
        if self.is_offered:
            self.set("")
        text = re.sub(r"\r\n?", "\n", text.strip("\r\n"))
        text = text if self._keeps_lines else re.sub(r"\n+", " ", text)
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    @property
    def shown(self) -> str:
        return self.text.replace("\n", "¶")

    @property
    def _under(self) -> str:
        return "".join(graphemes(self.shown[self.cursor : self.cursor + _LONGEST_GRAPHEME])[:1])

    def press(self, key: str) -> None:
        if len(key) == 1:
            self.is_offered = self.is_offered and key not in " ,"  # those two add to an offer
            self.insert(key)
            return
        at, end = self.cursor, len(self.text)
        left, right = at - len("".join(graphemes(self.text[:at])[-1:])), at + len(self._under)
        word = self.text[:at].rstrip().rfind(" ") + 1
        next_space = self.text.find(" ", at + 1)
        moves = {
            "left": left, "right": right, "home": 0, "end": end,
            "ctrl+a": 0, "ctrl+e": end, "ctrl+left": word,
            "ctrl+right": next_space if next_space >= 0 else end,
        }  # fmt: skip
        cuts = {
            "backspace": (left, at), "delete": (at, right),
            "ctrl+w": (word, at), "ctrl+u": (0, at), "ctrl+k": (at, end),
        }  # fmt: skip
        if key in moves:
            self.cursor, self.is_offered = moves[key], False
        elif key in cuts:
            start, stop = cuts[key]
            self.set(self.text[:start] + self.text[stop:])
            self.cursor = start

    def line(self, width: int) -> Line:
        """The part around the cursor."""
        if self.is_offered:
            return (Span(self.shown[: width + 1], CARET),)
        before = graphemes(self.shown[: self.cursor])[-max(1, width) :]
        while before and cells("".join(before)) > width - 2:
            del before[0]
        after = self.shown[self.cursor + len(self._under) :]
        return (Span("".join(before)), Span(self._under or " ", CARET), Span(after[:width]))
