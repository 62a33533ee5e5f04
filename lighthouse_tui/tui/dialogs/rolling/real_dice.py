"""Asking for the faces, or the total, of dice that were rolled at the table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from lighthouse_tui.dice.source import FATE_FACES, parse_faces
from lighthouse_tui.forms.roll import RealDice
from lighthouse_tui.game.registry import Given, commands_for
from lighthouse_tui.game.roll.dice import Handful
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.form import Field, Form, Values, ask
from lighthouse_tui.tui.dialogs.menu import Entry, Menu
from lighthouse_tui.words import dotted, listed

Readings = list[tuple[int, ...]]


def ask_for_real_dice(
    context: DialogContext,
    who: str,
    dice: Sequence[RealDice],
    more: list[Field],
    then: Callable[[Given, Values], None],
    typed: str = "",
) -> None:
    """`then` gets the faces as arguments of the request, and all that was typed."""

    def settle(values: Values, faces: Given) -> None:
        for option, handfuls in dice:
            if option in faces or not values[option]:
                continue
            first, *others = _readings(values[option], handfuls)
            if others:  # 11 on 2d6 may be two ones, or a total of eleven
                answers = [("f", f"The faces {listed(map(str, first), 'and')}", first)]
                answers.append(("t", f"A total of {others[0][0]}", others[0]))
                entries = [
                    Entry(key, label, partial(settle, values, faces | {option: reading}))
                    for key, label, reading in answers
                ]
                context.open(Menu(f"What is {values[option]}?", entries))
                return
            faces = faces | {option: first}
        then(faces, values)

    fields = [
        Field(
            one.option,
            f"their {one.label}" if one.option == "against" else one.label,
            hint=_hint(one.handfuls),
        )
        for one in dice
    ]
    fields[0].editor.set(typed)
    context.open(Form(dotted("Real dice", who), fields + more, lambda values: settle(values, {})))


def send_with_dice(context: DialogContext, command: str, **given: Any) -> None:
    """With real dice, it first asks for any that the command's effect would throw."""
    trial = context.scratch().trial()
    if context.habits.uses_real_dice:
        commands_for(context.rules)[command].handler(trial, **given)
    if not (dice := [one.dice for one in trial.cup.thrown if one.purpose == "amount"]):
        send(context, command, **given)
        return

    def with_faces(text: str) -> None:
        send(context, command, **given, **({"dice": parse_faces(text)} if text else {}))

    hint = "Type each face in order, with spaces between. Empty rolls them here."
    context.open(ask("Real dice", ", then ".join(dice), with_faces, hint=hint))


def _hint(handfuls: Sequence[Handful]) -> str:
    totals = ", or their total" if all(one.is_summed and one.count > 1 for one in handfuls) else ""
    order = " For several, go in order, with spaces between." if len(handfuls) > 1 else ""
    example = "+ 0 - +" if handfuls[0].faces == FATE_FACES else "4 2"
    like = f" (as {example})" if handfuls[0].count > 1 and not order else ""
    return f"Type the faces{like}{totals}.{order} Empty rolls them here."


def _readings(text: str, handfuls: Sequence[Handful]) -> Readings:
    """One-digit faces need no spaces between them: 45 is a four and a five."""
    dice, count = handfuls[0], sum(one.count for one in handfuls)
    words = text.replace(",", " ").split()
    if dice.faces == FATE_FACES:
        marks = "".join(words)  # ++-0 is four dice
        are_marks = len(marks) == count and {*marks} <= {*"+-0"}
        return [parse_faces(" ".join(marks) if are_marks else text)]
    may_be_long = any(len(one.faces) >= 10 or one.explodes for one in handfuls)
    if may_be_long or not all(map(str.isdecimal, words)):
        return [parse_faces(text)]
    digits, numbers = parse_faces(" ".join("".join(words))), parse_faces(text)
    are_totals = len(numbers) == len(handfuls) and all(
        one.is_summed and one.count <= total <= one.count * len(one.faces)
        for one, total in zip(handfuls, numbers, strict=True)
    )
    if not are_totals or digits == numbers:
        return [digits]
    are_faces = len(digits) == count and all(face in dice.faces for face in digits)
    return [digits, numbers] if are_faces else [numbers]
