"""Ticking the spells to prepare, and picking one to cast."""

from collections.abc import Callable
from functools import partial

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.sheets import spells
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.words import counted, on_one_line


def prepare_spells(
    context: DialogContext, who: Character, ticked: set[str] | None = None, at: int = 1
) -> None:
    if not (known := spells.preparable(context.campaign, context.rules, who)):
        raise Refusal(f"{who.name} has no spells. They come with an imported book.")
    names = {one.name for one in known if spells.is_prepared(who, one) or not one.level}
    names = names if ticked is None else ticked
    chosen = tuple(one for one in known if one.name in names)
    levels = counted(sum(one.level for one in chosen), "level")
    done = partial(send, context, "spells", who=who, chosen=chosen)
    picks = [Pick("Prepare those ticked", done, f"{levels}; level 0 is free")]
    picks += [
        Pick(
            f"{'✓' if one.name in names else '·'} {one.name}",
            partial(prepare_spells, context, who, names ^ {one.name}, place),
            on_one_line(one.text),
            verb="Tick, or untick",
        )
        for place, one in enumerate((one for one in known if one.level), 1)
    ]
    context.open(Picker(f"{who.name}'s spells", picks, min(at, len(picks) - 1)).floating())


def spell_picks(
    context: DialogContext, who: Character, then: Callable[[Move, Thing], None]
) -> list[Pick]:
    now, rules = context.campaign, context.rules
    return [
        Pick(f"Cast {one.name}", partial(then, move, one), on_one_line(one.text), verb="Cast it")
        for one in spells.prepared(now, rules, who)
        if (move := spells.casting_move(now, rules, who, one))
    ]


def pick_spell(context: DialogContext, who: Character, then: Callable[[Move, Thing], None]) -> None:
    prepare = Pick("Prepare spells…", partial(prepare_spells, context, who))
    context.open(
        Picker(f"{who.name} casts", [*spell_picks(context, who, then), prepare]).floating()
    )
