"""The list of moves, to roll or to write."""

from collections.abc import Callable, Sequence
from functools import partial

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.results.moves import (
    EFFECT_AFTER,
    PICKS_PARTED_BY,
    all_moves,
    clocks_for,
    is_open_to,
    move_of,
    words_of,
    words_param,
)
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.tui.dialogs.command_form import CommandForm, open_form
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.form import Form
from lighthouse_tui.tui.dialogs.keys import Act
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.dialogs.reader import Reader, plain_page
from lighthouse_tui.tui.text import Hint
from lighthouse_tui.words import capital, dotted, fold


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
            field.editor.is_offered = False
    context.open(Form(move.name if move else "A new move", fields, form.submit).floating())


def pick_move(
    context: DialogContext,
    then: Callable[[Move], None],
    of_clock: bool | None = None,
    who: Character | None = None,
    others: Sequence[Pick] = (),
) -> None:
    """Pick a move. With `of_clock`, only those made with that kind of roll are listed.

    The moves that the latest result names come first. An ability's own moves are listed only if
    someone here has it. `others` follow the moves.
    """
    now, rules = context.campaign, context.rules
    latest = fold(" ".join(words_of(now, rules, now.latest.choice if now.latest else None)))

    def pick(move: Move) -> Pick:
        more: dict[Hint, Act] = {("tab", "Read it"): partial(read_move, context, move, then)}
        more["ctrl+e", "Edit"] = partial(write_move, context, move)
        if move in now.moves:
            more["delete", "Remove"] = partial(send, context, "unmove", move=move)
        note = move.text.partition("\n")[0] or ", ".join(move.stats)
        return Pick(
            move.name,
            partial(then, move),
            note,
            more,
            verb="Make it" if move.unrolled else "Set it up",
        )

    def suits(move: Move) -> bool:
        if move.ability and not any(is_open_to(move, who) for who in now.present):
            return False
        if move.learnt and who and who.playbook and not is_open_to(move, who):
            return False  # it is another playbook's
        is_alike = move.of_clock == of_clock or bool(of_clock and not move.stats)
        return of_clock is None or (is_alike and not (move.unrolled or move.roll))

    moves = sorted(
        filter(suits, all_moves(now, rules)),
        key=lambda one: (
            fold(one.name) not in latest,
            one.learnt and not any(is_open_to(one, each) for each in now.party),
        ),
    )
    picks = [*map(pick, moves), *others, Pick("Write a move…", partial(write_move, context))]
    if not moves:
        picks.append(Pick("Import a book…", partial(open_form, context, "import"), "for its moves"))
    picker = Picker("Moves", picks)
    context.open(picker.floating() if any(one.text for one in moves) else picker)


def _words(move: Move, rules: Ruleset) -> list[str]:
    """Its text, and then each result that the text does not already give."""
    lines, rule = move.text.split("\n") if move.text else [], rules.roll_named(move.roll)
    said = fold(" ".join(move.text.split()))
    for band in rule.bands:
        parts = [words for words, _ in move.parts_for(band, rule)]
        if any(fold(" ".join(one.split())) not in said for one in parts):
            head = "" if move.unrolled else f"{band.shown} ({band.reads or band.span}): "
            lines += ["", head + parts[0], *(f"  · {one}" for one in parts[1:])]
    stats = ", ".join(map(capital, move.stats))
    return [*lines, *(["", f"Rolled with: {stats}"] if stats else [])]


def read_move(context: DialogContext, move: Move, then: Callable[[Move], None]) -> None:
    page, make = plain_page(_words(move, context.rules)), partial(then, move)
    context.open(Reader(move.name, page, acts={("enter", "Make it"): make}))


def pick_clock(
    context: DialogContext, choice: Choice, then: Callable[[ProgressClock], None]
) -> None:
    """Ask which clock a move's effect is for. It may be one that has yet to be started."""
    move = move_of(context.campaign, context.rules, choice)
    clocks = clocks_for(context.campaign, move)
    picks = [
        Pick(one.name, partial(then, one), dotted(one.kind, one.rank, one.progress))
        for one in clocks
    ]
    for kind in (one for one in context.rules.clocks if move and one.name == move.kind):
        start = partial(
            open_form, context, kind.name, then=lambda: then(context.campaign.progress[-1])
        )
        place = sum(one.kind == kind.name for one in clocks)
        picks.insert(place, Pick(f"A new {kind.shown.lower()}…", start))
    if not picks:
        raise Refusal("There is no clock for that yet.")
    context.open(Picker("On which track?", picks))
