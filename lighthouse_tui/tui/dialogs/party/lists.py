"""Lists to pick from: the cast, enemies' Moves, and secrets."""

from functools import partial

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.adventure.secrets import all_secrets
from lighthouse_tui.game.adventure.sides import whereabouts
from lighthouse_tui.game.sheets.strikes import ranges_of
from lighthouse_tui.game.sheets.things import weapons
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.party.sheets import edit_character
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.words import dotted, fold


def cast(context: DialogContext) -> None:
    """Everyone met. Picking someone brings them on, or sends them off."""
    play, everyone = context.scratch(), context.campaign.characters
    if not everyone:
        raise Refusal("Nobody has been met yet.")
    fallen = [one for one in everyone if one.is_fallen_npc(context.rules.harm_pool)]
    ids = {one.id for one in fallen}
    picks = [
        Pick(
            one.name,
            partial(send, context, "onstage" if one.offstage else "offstage", who=[one]),
            dotted(whereabouts(play, one), one.notes),
            {
                ("ctrl+e", "Edit"): partial(edit_character, context, {"who": one}),
                ("delete", "Forget"): partial(send, context, "remove", who=[one]),
            },
            verb="Bring on" if one.offstage else "Send off",
        )
        for one in sorted(everyone, key=lambda one: (one.id in ids, not one.offstage))
    ]
    if gone := [one for one in fallen if one.offstage]:
        forget = partial(send, context, "remove", who=gone)
        picks.append(Pick("Forget the fallen", forget, f"all {len(gone)}"))
    picker = Picker("The cast", picks).floating()
    picker.width = 96
    context.open(picker)


def enemy_moves(context: DialogContext) -> None:
    """Every Move of every enemy still standing, and then who takes its Harm."""
    rules, chosen = context.rules, context.character()
    standing = [one.name for one in context.campaign.party if not one.is_down(rules.harm_pool)]
    target = chosen.name if chosen.name in standing else next(iter(standing), "")
    attacks = tuple(f"{fold(one)} " for one in rules.battle.attacks) if rules.battle else ()
    picks = []
    for enemy in context.campaign.present:
        if not enemy.is_foe or enemy.is_down(rules.harm_pool):
            continue
        harm = ", ".join(
            f"{one.thing.damage} {'/'.join(ranges_of(rules, one))}".strip()
            for one in weapons(context.campaign, rules, enemy)
        )
        for move in enemy.lists.get(rules.list_giving("move"), ("",)):
            title = f"{enemy.name}: {move}" if move else enemy.name
            fixed = {"enemy": enemy} | ({"move": move} if move else {})
            harms = not (move and attacks) or f"{fold(move)} ".startswith(attacks)
            offered = {"target": target if harms else ""}
            ask = partial(open_form, context, "activate", offered, fixed, title)
            picks.append(Pick(title, ask, harm if harms else ""))
    if not picks:
        raise Refusal("No enemy is standing.")
    context.open(Picker("Activate an enemy", picks).floating())


def secrets(context: DialogContext) -> None:
    if not (found := all_secrets(context.scratch(), {})):
        # The key that reveals, V, is also a kind of clock's letter in some games' menus.
        if kind := next((one for one in context.rules.clocks if one.key == "V"), None):
            open_form(context, kind.name)
            return
        raise Refusal("Nothing is secret.")
    picks = [Pick(one.name, partial(send, context, "reveal", secret=one)) for one in found]
    context.open(Picker("Reveal to the players", picks).floating())
