"""A list of fields. Enter sends it from any of them, so that defaults cost no keys."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from lighthouse_tui.errors import Refusal
from lighthouse_tui.tui.dialogs.dialog import Dialog, clicked_row
from lighthouse_tui.tui.dialogs.editor import Editor
from lighthouse_tui.tui.dialogs.keys import Acts, KeyTable, act_for
from lighthouse_tui.tui.parts import chip, input_box, more, window
from lighthouse_tui.tui.text import Line, Span, cells, fit, flow, padded, spread, wrap
from lighthouse_tui.words import cited, fold, on_one_line

Values = dict[str, str]
YES = "yes"
_HINT_ROWS, _ABOUT_ROWS, _OPTION_ROWS = 2, 5, 12
_LONG_LIST = 12  # with more options than this, the next few are named under the one in view
_LONGEST_INPUT = 56


def switch_text(is_on: bool) -> str:
    return YES if is_on else ""


@lru_cache(maxsize=16)
def _rows_of_longest(hints: tuple[str, ...], width: int) -> int:
    return min(_ABOUT_ROWS, len(wrap([Span(max(hints, key=len, default=""))], width)))


class Field:
    def __init__(
        self,
        name: str,
        label: str,
        text: str = "",
        *,
        options: Callable[[Values], Sequence[str]] = lambda values: (),
        hint: str = "",
        is_switch: bool = False,
        is_required: bool = False,
        completes: bool = False,
        is_prose: bool = False,
    ) -> None:
        """With `completes`, the start of an option stands for all of it."""
        self.name, self.label, self.editor = name, label, Editor(text, is_prose or name == "notes")
        if name == "notes" or "\n" in text:  # typing must not replace the GM's prose
            self.editor.set(text)
        self.options, self.hint, self.completes = options, hint, completes
        self.is_switch, self.is_required = is_switch, is_required
        self.about: Callable[[str], str | None] = lambda option: None  # an option's own words
        self.applies: Callable[[], bool] = lambda: True  # or else it is hidden, and keeps its text


class Form(Dialog):
    keys = KeyTable("A form")
    stands_aside = True
    usual = 0  # if set, only so many fields are drawn until Tab goes past them
    leads_on = False  # it is a step on the way to something else, such as a roll
    ways: Acts = {}  # keys that leave it for something like it, shown above the fields

    def __init__(
        self, title: str, fields: list[Field], submit: Callable[[Values], None], start: str = ""
    ) -> None:
        self.title, self._fields, self._submit = title, fields, submit
        self.at = next((at for at, one in enumerate(fields) if one.name == start), 0)

    @property
    def fields(self) -> list[Field]:
        return [one for one in self._fields if one.applies()]

    @property
    def here(self) -> Field:
        """The field that has the keys."""
        return self.fields[self.at]

    def field(self, name: str) -> Field:
        return next(one for one in self._fields if one.name == name)

    def values(self) -> Values:
        values: Values = {}
        for one in self._fields:
            text = one.editor.text.strip()
            if one.completes and text:
                begun = [name for name in one.options(values) if fold(name).startswith(fold(text))]
                if len(begun) == 1:
                    text = begun[0]
            values[one.name] = text
        return values

    @keys.on("enter", "Done", "Sends it, from any field.")
    def _send(self, key: str) -> None:
        values = self.values()
        for at, one in enumerate(self.fields):
            if one.is_required and not values[one.name]:
                was_here, self.at = at == self.at, at
                if was_here:
                    raise Refusal(f"{one.label} cannot be left empty.")
                return
        try:
            self._submit(values)
        except Refusal as refusal:
            self._go_to_refused(str(refusal))
            raise
        self.close()

    @keys.on(
        "tab",
        "Next field",
        "Goes to the next field. Shift+Tab goes back.",
        also=("shift+tab", "up", "down"),
        when=lambda self: self.fields[1:],
    )
    def _next_field(self, key: str) -> None:
        self.at = (self.at + (-1 if key in ("up", "shift+tab") else 1)) % len(self.fields)

    @keys.on(
        " ",
        "Switch",
        "Ticks a box, or clears it.",
        also=("left", "right", "y", "n"),
        when=lambda self: self.here.is_switch,
    )
    def _switch(self, key: str) -> None:
        editor = self.here.editor
        editor.set(switch_text(key == "y" if key in ("y", "n") else editor.text != YES))

    @keys.on(
        "←→",
        "Change",
        "Goes through what the field offers.",
        when=lambda self: self._cycled(self.here),
    )
    def _cycle(self, key: str) -> None:
        field = self.here
        options, text, step = self._cycled(field), field.editor.text, 1 if key == "right" else -1
        place = options.index(text) + step if text in options else min(0, step)
        field.editor.offer(options[place % len(options)])
        self._follow()

    @keys.on(
        "ctrl+w",
        "",
        "Deletes a word. Ctrl+U and Ctrl+K delete to either end.",
        when=lambda self: not self.here.is_switch,
    )
    def _type(self, key: str) -> None:
        self.here.editor.press(key)
        self._follow()

    def press_other(self, key: str) -> None:
        if way := act_for(self.ways, key):
            self.do(way)
        elif (row := clicked_row(key)) is not None:
            self.at = row
            if self.fields[row].is_switch:
                self.press(" ")
        elif not self.here.is_switch:
            self._type(key)

    def _cycled(self, field: Field) -> list[str]:
        """The arrows go through the options, unless they are needed to move about in typing."""
        options = list(field.options(self.values()))
        is_typed = field.editor.text and not field.editor.is_offered
        return [] if is_typed and field.editor.text not in options else options

    def _follow(self) -> None:
        """A later field's offer may no longer be one of its options, as with another's items."""
        for one in self.fields[self.at + 1 :]:
            if one.completes and one.is_required and (one.editor.is_offered or not one.editor.text):
                options = one.options(self.values())
                if options and one.editor.text not in options:
                    one.editor.offer(options[0])

    def _go_to_refused(self, reason: str) -> None:
        """Typing then replaces what was refused. Words that were not at fault are left alone."""
        typed = [(at, one.editor) for at, one in enumerate(self.fields) if not one.is_switch]
        named = [(at, o) for at, o in typed if o.text and cited(o.text.strip()) in reason]
        here = [(at, o) for at, o in typed if at == self.at and o.text.lstrip("+-").isdigit()]
        if refused := named or here:
            self.at, editor = refused[0]
            editor.offer(editor.text)

    def takes(self, letter: str) -> bool:
        return not self.here.is_switch

    def paste(self, text: str) -> None:
        if not self.here.is_switch:
            self.here.editor.insert(text)

    def lines(self, width: int, height: int) -> list[Line]:
        margin = min(width // 2, max(cells(one.label) for one in self.fields) + 1)
        hint, ways = self._hint_lines(width), self._way_lines(width)
        height -= len(ways)
        room = max(1, height - max(_HINT_ROWS, len(hint))) if height > 3 else height
        shown, lines = window(self._drawn, self.at, room), ways
        self.footnote = more(len(self.fields) - len(shown))
        if self._drawn < len(self.fields):
            self.footnote = f"Tab goes on to {self.footnote}"
        for at in shown:
            lines += [self._line(at, margin, width), *(hint if at == self.at else ())]
        return lines

    def height(self, width: int) -> int:
        """It allows for the longest hint, so that the form stays put as Tab goes through it."""
        longest = _rows_of_longest(tuple(one.hint for one in self.fields), width - 4)
        hint = max(_HINT_ROWS, longest, len(self._hint_lines(width)))
        return len(self._way_lines(width)) + self._drawn + hint

    def _way_lines(self, width: int) -> list[Line]:
        return [*flow([chip(*hint) for hint in self.ways], width)] if self.ways else []

    @property
    def _drawn(self) -> int:
        return self.usual if self.at < self.usual else len(self.fields)

    def _line(self, at: int, margin: int, width: int) -> Line:
        one, is_here = self.fields[at], at == self.at
        room = min(_LONGEST_INPUT, width - margin - 2)
        if one.is_switch:
            box = "[x]" if one.editor.text else "[ ]"
            value: Line = (Span(box, "cursor" if is_here else "text"),)
        elif not is_here:
            value = input_box([Span(one.editor.shown)], room, False)
        elif len(self._cycled(one)) > 1:
            arrows = [Span("‹ › ", "key")]
            value = input_box(spread(one.editor.line(room - 6), arrows, room - 1), room)
        else:
            value = input_box(one.editor.line(room - 1), room)
        pointer, role = ("▸ ", "accent") if is_here else ("  ", "dim")
        line = fit((Span(pointer + padded(one.label, margin), role), *value), width)
        return tuple(Span(span.text, span.role, f"select:{at}") for span in line)

    def _hint_lines(self, width: int) -> list[Line]:
        return [(Span("    ", "hint"), *one) for one in self._hint(width - 4)]

    def _hint(self, width: int) -> list[Line]:
        """What stands under the field that has the keys."""
        field = self.here
        text = self.values()[field.name]
        if words := field.about(text):
            lines = wrap([Span(on_one_line(words))], width)[:_OPTION_ROWS]
            options = [*field.options(self.values())]
            if len(options) > _LONG_LIST and text in options[:-1]:
                following = ", ".join(options[options.index(text) + 1 :][:30])
                lines.append(fit([Span(f"→ {following}", "dim")], width))
            return lines
        if field.hint:
            return wrap([Span(field.hint, "dim italic")], width)[:_ABOUT_ROWS]
        options = [one for one in field.options(self.values()) if one]
        if text not in options:
            options = [one for one in options if fold(text) in fold(one)] or options
        spans = [
            Span(f"{one}  ", "accent" if one == field.editor.text else "dim")
            for one in options[:30]
        ]
        return wrap(spans, width)[:_ABOUT_ROWS] if spans else []

    def summary(self, width: int) -> list[Line]:
        field = self.here
        if field.is_switch or not field.editor.is_offered:
            return []
        return [(Span("Type to replace it, or press End to add to it.", "dim"),)]


def ask(
    title: str, label: str, then: Callable[[str], None], text: str = "", hint: str = ""
) -> Form:
    """A form of one field."""
    return Form(title, [Field("it", label, text, hint=hint)], lambda values: then(values["it"]))
