"""What the GM gets ready before play. None of it is ever shown to the players."""

from collections.abc import Mapping

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    CHARACTER_NAME,
    COUNT,
    ENCODING,
    PATH,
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
from lighthouse_tui.game.events.tracks import TrackSet, track_named
from lighthouse_tui.game.handlers.characters import add_characters
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import topic
from lighthouse_tui.game.sheet_fields import blank_sheet, filled, sheet_labels
from lighthouse_tui.game.state.character import Character, Pool
from lighthouse_tui.game.state.conform import fit_sheet
from lighthouse_tui.game.templates import TEMPLATE, find_template
from lighthouse_tui.words import fold

command = topic("Preparation")

_OWN_TEMPLATE = word(
    "template", named("You have no template called", lambda p, given: p.campaign.templates, "name")
)


@command(
    "template", [word("name", CHARACTER_NAME), field("like", WHO), flag("friend"), SECRET, SHEET]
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
    base = replace(base, name=name, npc=True, edge=False, pools=pools, items=items, id=0)
    base = replace(
        base, offstage=False, dead=False, last_seen=None, tracks={}, friend=friend or base.friend
    )
    base = replace(base, place="", companion=False)
    kept = filled(replace(base, secret=secret or base.secret), sheet, play.rules)
    play.record(TemplateKept(kept, name))


@command("spawn", [word("template", TEMPLATE), COUNT, SECRET], says="{template} appears")
def spawn(play: Play, template: Character, count: int = 1, secret: bool = False) -> None:
    """Bring on NPCs from a template."""
    add_characters(play, replace(template, secret=secret or template.secret), count)


@command("untemplate", [_OWN_TEMPLATE])
def untemplate(play: Play, template: Character) -> None:
    """Throw a template away."""
    play.record(TemplateDiscarded(template.name))


@command("recruit", [word("file", PATH), ENCODING])
def recruit(play: Play, file: str, encoding: str = "") -> None:
    """Bring in a party from a spreadsheet's CSV, or from another campaign."""
    if file.lower().endswith(".toml"):
        other = play.host.read_campaign(file)
        players = [one for one in other.characters if not (one.npc or one.dead)]
        if not players:
            raise Refusal(f"{file} has no player characters.")
        for one in players:
            sheet = replace(one, edge=False, offstage=False, last_seen=None)
            for track in other.tracks:
                if track.name in one.tracks and not track_named(play, track.name):
                    play.record(TrackSet(track, track.name))
            add_characters(play, fit_sheet(sheet, play.rules, one.name))
    else:
        _recruit_from_sheet(play, file, encoding)


def _recruit_from_sheet(play: Play, file: str, encoding: str) -> None:
    rules, labels = play.rules, sheet_labels(play.rules)
    headings = {name: name for name in ("name", "npc", "secret", *labels)}
    headings |= {label: name for name, label in labels.items()}
    headings |= {one.short: one.name for one in rules.numbers if one.short}
    rows, notes = play.host.read_party(file, headings, rules.free_stats is not None, encoding)
    for line, cells in rows:
        try:
            fields = {fold(name): text for name, text in cells.items()}
            add_characters(play, filled(blank_sheet(cells["name"], rules), fields, rules))
        except Refusal as error:
            raise Refusal(f"{file}, line {line}: {error}") from error
    play.say(*notes)
