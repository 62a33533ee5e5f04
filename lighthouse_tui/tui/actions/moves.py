"""Making a move: whatever comes before it, and then its roll or its list."""

from collections.abc import Callable
from functools import partial

from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.results.moves import all_moves
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.actions.shortcuts import clock_picks, other_roll
from lighthouse_tui.tui.dialogs.adventure.on_the_spot import yes_or_no
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import send
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.dialogs.rolling.moves import pick_move, read_move
from lighthouse_tui.words import on_one_line


def choose_move(gm: GmContext) -> None:
    """List the moves, and each kind of clock that no move starts."""
    opened = {name for one in all_moves(gm.campaign, gm.rules) for name in one.opens}
    kinds = zip(gm.rules.clocks, clock_picks(gm), strict=True)
    others = [pick for kind, pick in kinds if kind.key and kind.name not in opened]
    pick_move(gm, partial(begin_move, gm), others=others)


def begin_move(gm: GmContext, move: Move) -> None:
    """A move that marks a clock needs no new one while one of its kind is running."""
    now, commands = gm.campaign, commands_for(gm.rules)
    is_running = any(one.kind == move.kind != "" for one in now.progress)
    if move.opens == ("ask",):
        yes_or_no(gm, public=True)
        return
    if not move.opens:
        _make(gm, move)
        return
    then: Callable[[], None] | None = None if move.unrolled else partial(_make, gm, move)
    first = "First: " if then else ""
    picks = [
        Pick(f"{first}{_title(gm, name)}…", partial(open_form, gm, name, then=then))
        for name in move.opens
        if name in commands
    ]
    picks += [Pick("Only roll it", then)] if then else []
    form = gm.choice_form()
    is_paid = form and any(one.fixed.get("move") == move for one in form.of_move)
    at = len(picks) - 1 if then and (is_running or is_paid) else 0
    gm.open(Picker(move.name, picks, at, on_one_line(move.text.partition("\n")[0])).floating())


def _title(gm: GmContext, name: str) -> str:
    command = commands_for(gm.rules)[name]
    return command.menus[0].label if command.is_games_own and command.menus else command.shown


def _make(gm: GmContext, move: Move) -> None:
    if move.unrolled:
        send(gm, "make", who=gm.character(), move=move)
        return
    of_clock = (one.name for one in gm.rules.rolls if one.of == "clock" and move.of_clock)
    other_roll(next(of_clock, move.roll), gm, {"move": move})


def read_move_called(gm: GmContext, name: str) -> None:
    move = next(one for one in all_moves(gm.campaign, gm.rules) if one.name == name)
    read_move(gm, move, partial(begin_move, gm))


def begin_move_called(gm: GmContext, name: str) -> None:
    begin_move(gm, next(one for one in all_moves(gm.campaign, gm.rules) if one.name == name))
