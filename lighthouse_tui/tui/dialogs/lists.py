"""Lists to pick from: the cast, preparation, tables, enemies' Moves, and secrets."""

from collections.abc import Callable
from functools import partial
from typing import Any

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.books import all_templates
from lighthouse_tui.game.revealing import all_secrets
from lighthouse_tui.game.sides import whereabouts
from lighthouse_tui.game.state.campaign import PreparedScene
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.picker import Act, Pick, Picker
from lighthouse_tui.tui.dialogs.sheets import edit_character, edit_template
from lighthouse_tui.words import dotted, on_one_line

_READ, _EDIT, _DISCARD = ("ctrl+r", "Read"), ("ctrl+e", "Edit"), ("delete", "Discard")


def _sends(context: DialogContext, command: str, /, **given: Any) -> Act:
    return partial(send, context, command, **given)


def _edit_scene(context: DialogContext, scene: PreparedScene | None = None) -> None:
    if scene:
        offered = {"notes": scene.notes, "npcs": ", ".join(scene.npcs)}
        open_form(context, "prepare", offered, {"title": scene.title}, scene.title)
    else:
        open_form(context, "prepare", title="Prepare a scene")


def preparation(context: DialogContext, read: Callable[[PreparedScene], None], write: Act) -> None:
    scenes = [
        Pick(
            f"Start: {one.title}",
            _sends(context, "start", scene=one),
            dotted(", ".join(one.npcs), one.notes),
            {
                _READ: partial(read, one),
                _EDIT: partial(_edit_scene, context, one),
                _DISCARD: _sends(context, "unprepare", scene=one),
            },
        )
        for one in context.campaign.scenes
    ]
    templates = [
        Pick(
            f"Bring on: {one.name}",
            partial(open_form, context, "spawn", {"count": "1"}, {"template": one}, one.name),
            on_one_line(one.notes),
            {
                _EDIT: partial(edit_template, context, one),
                _DISCARD: _sends(context, "untemplate", template=one),
            },
        )
        for one in all_templates(context.campaign, context.rules)
    ]
    new = [
        Pick("Prepare a scene…", partial(_edit_scene, context)),
        Pick(f"Make an {context.rules.words.npc} template…", partial(edit_template, context)),
        Pick(
            "Bring in a party…",
            partial(open_form, context, "recruit"),
            "from a CSV file or a campaign",
        ),
        Pick("Write a note…", write, "on a place, a person or a plan"),
        Pick("The cast…", partial(cast, context), "everyone met"),
        Pick("Add a track…", partial(open_form, context, "track"), "such as experience"),
    ]
    context.open(Picker("Preparation", [*new, *scenes, *templates]).floating())


def cast(context: DialogContext) -> None:
    """Everyone met. Picking someone brings them on, or sends them off."""
    play, everyone = context.scratch(), context.campaign.characters
    if not everyone:
        raise Refusal("Nobody has been met yet.")
    picks = [
        Pick(
            one.name,
            _sends(context, "onstage" if one.offstage else "offstage", who=[one]),
            dotted(whereabouts(play, one), one.notes),
            {
                _EDIT: partial(edit_character, context, {"who": one}),
                ("delete", "Forget"): _sends(context, "remove", who=[one]),
            },
            verb="Bring on" if one.offstage else "Send off",
        )
        for one in sorted(
            everyone, key=lambda o: (o.is_fallen_npc(context.rules.harm_pool), not o.offstage)
        )
    ]
    if dead := [
        one for one in everyone if one.offstage and one.is_fallen_npc(context.rules.harm_pool)
    ]:
        picks.append(
            Pick("Forget the fallen", _sends(context, "remove", who=dead), f"all {len(dead)}")
        )
    picker = Picker("The cast", picks).floating()
    picker.width = 96
    context.open(picker)


def enemy_moves(context: DialogContext) -> None:
    """Every Move of every enemy still standing, and then who takes its Harm."""
    rules, chosen = context.rules, context.character()
    offered = {"target": chosen.name if not chosen.npc else ""}
    picks = []
    for enemy in context.campaign.present:
        if not enemy.is_foe or enemy.is_down(rules.harm_pool):
            continue
        for move in enemy.lists.get(rules.list_giving("move"), ("",)):
            title = f"{enemy.name}: {move}" if move else enemy.name
            fixed = {"enemy": enemy} | ({"move": move} if move else {})
            picks.append(
                Pick(title, partial(open_form, context, "activate", offered, fixed, title))
            )
    if not picks:
        raise Refusal("No enemy is standing.")
    context.open(Picker("Activate an enemy", picks))


def secrets(context: DialogContext) -> None:
    if not (found := all_secrets(context.scratch(), {})):
        raise Refusal("Nothing is secret.")
    picks = [Pick(one.name, _sends(context, "reveal", secret=one)) for one in found]
    context.open(Picker("Reveal to the players", picks).floating())
