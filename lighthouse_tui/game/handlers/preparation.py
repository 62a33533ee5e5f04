"""What the GM gets ready before play. None of it is ever shown to the players."""

from collections.abc import Mapping

from msgspec.structs import replace

from lighthouse_tui.game.arguments import (
    CHARACTER_NAME,
    COUNT,
    SECRET,
    SHEET,
    WHO,
    field,
    flag,
    named,
    word,
)
from lighthouse_tui.game.events.preparation import (
    TemplateDiscarded,
    TemplateKept,
)
from lighthouse_tui.game.handlers.characters import add_characters
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import topic
from lighthouse_tui.game.sheets.fields import blank_sheet, filled
from lighthouse_tui.game.sheets.templates import TEMPLATE, find_template
from lighthouse_tui.game.state.character import Character, Pool

command = topic("Preparation")

_OWN_TEMPLATE = word(
    "template", named("You have no template called", lambda p, given: p.campaign.templates, "name")
)


@command(
    "template",
    [word("name", CHARACTER_NAME), field("like", WHO), flag("friend"), SECRET, SHEET],
    title="Keep a foe's sheet to use again",
    also="monster npc stat block prepare",
)
def keep_template(
    play: Play,
    name: str,
    like: Character | None = None,
    friend: bool = False,
    secret: bool = False,
    sheet: Mapping[str, str] = {},
) -> None:
    """Keep an NPC's sheet to use again, or change the one of that name."""
    base = like or find_template(play, name) or blank_sheet(name, play.rules)
    pools = {key: Pool(pool.max, pool.max) for key, pool in base.pools.items()}
    items = tuple(replace(item, id=0) for item in base.items)

    ranks = {o.foes: base.tracks[o.foes] for o in play.rules.clocks if o.foes in base.tracks}
    kept = replace(
        base, name=name, npc=True, friend=friend or base.friend, secret=secret or base.secret,
        pools=pools, items=items, tracks=ranks, id=0, edge=False, offstage=False, dead=False,
        last_seen=None, place="", companion=False,
    )  # fmt: skip
    play.record(TemplateKept(filled(kept, sheet, play.rules), name))


@command(
    "spawn",
    [word("template", TEMPLATE), COUNT, SECRET],
    title="Bring on foes",
    also="monsters enemies npcs mob group add bestiary",
    says="{template} appears",
)
def spawn(play: Play, template: Character, count: int = 1, secret: bool = False) -> None:
    """Bring on NPCs from a template."""
    add_characters(play, replace(template, secret=secret or template.secret), count)


@command("untemplate", [_OWN_TEMPLATE], title="Discard a foe's kept sheet")
def untemplate(play: Play, template: Character) -> None:
    """Throw a template away."""
    play.record(TemplateDiscarded(template.name))
