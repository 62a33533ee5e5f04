"""The list of moves, to roll or to write."""

from collections.abc import Callable
from functools import partial

from lighthouse_tui.game.moves import EFFECT_AFTER, PICKS_PARTED_BY, all_moves, words_param
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.tui.dialogs.command_form import CommandForm
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.form import Form
from lighthouse_tui.tui.dialogs.picker import Act, Pick, Picker
from lighthouse_tui.tui.text import Hint


def write_move(context: DialogContext, move: Move | None = None) -> None:
    rule, offered = context.rules.roll, {"stat": ", ".join(move.stats) if move else ""}
    for band in rule.bands if move else ():
        parts = move.parts_for(band, rule) if move else ()
        words = (f"{text} {EFFECT_AFTER} {effect}" if effect else text for text, effect in parts)
        offered[words_param(band.key)] = f" {PICKS_PARTED_BY} ".join(words)
    form = CommandForm(context, "move", {"name": move.name} if move else {})
    fields = form.fields(offered)
    for field in fields:
        if field.name.startswith(words_param("")):
            field.hint = f"What happens. Begin each thing to pick from with {PICKS_PARTED_BY}"
    context.open(Form(move.name if move else "A new move", fields, form.submit).floating())


def pick_move(
    context: DialogContext, then: Callable[[Move], None], of_clock: bool | None = None
) -> None:
    """Pick a move. With `of_clock`, only those made with that kind of roll are listed."""

    def pick(move: Move) -> Pick:
        more: dict[Hint, Act] = {("ctrl+e", "Edit"): partial(write_move, context, move)}
        if move in context.campaign.moves:
            more["delete", "Remove"] = partial(send, context, "unmove", move=move)
        return Pick(move.name, partial(then, move), ", ".join(move.stats), more, verb="Set it up")

    known = all_moves(context.campaign, context.rules)
    moves = [o for o in known if of_clock in (None, o.of_clock) or (of_clock and not o.stats)]
    context.open(
        Picker("Moves", [*map(pick, moves), Pick("Write a move…", partial(write_move, context))])
    )
