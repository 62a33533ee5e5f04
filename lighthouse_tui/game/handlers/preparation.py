"""What the GM gets ready before play. None of it is ever shown to the players."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game import time
from lighthouse_tui.game.arguments import (
    CHARACTER_NAME,
    COUNT,
    ENCODING,
    MAYBE_TEXT,
    NEW_NAME,
    PATH,
    SECRET,
    SHEET,
    WHO,
    field,
    flag,
    named,
    word,
)
from lighthouse_tui.game.books import all_templates
from lighthouse_tui.game.events.cast import BroughtOn
from lighthouse_tui.game.events.clocks import Advanced, SceneTitled
from lighthouse_tui.game.events.preparation import (
    ScenePrepared,
    SceneTaken,
    TemplateDiscarded,
    TemplateKept,
    scene_titled,
)
from lighthouse_tui.game.events.story import SceneNotesSet
from lighthouse_tui.game.events.tracks import TrackSet, track_named
from lighthouse_tui.game.handlers.characters import add_characters
from lighthouse_tui.game.handlers.clocks import OFF, send_off
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import topic
from lighthouse_tui.game.sheet_fields import blank_sheet, filled, read_character_name, sheet_labels
from lighthouse_tui.game.sides import group_of
from lighthouse_tui.game.state.campaign import Campaign, Clock, PreparedScene
from lighthouse_tui.game.state.character import Character, Pool
from lighthouse_tui.game.state.conform import fit_sheet
from lighthouse_tui.game.templates import TEMPLATE, find_template
from lighthouse_tui.words import cited, fold, listed, split_list, unaccented, whole_number

command = topic("Preparation")

_SCENE = word(
    "scene",
    named("No prepared scene is called", lambda p, given: p.campaign.scenes, "title", "title"),
)
_OWN_TEMPLATE = word(
    "template", named("You have no template called", lambda p, given: p.campaign.templates, "name")
)


def _cast(text: str) -> tuple[str, int]:
    """Reads "Ghoul x3", "3 Ghoul" and "3x Ghoul"."""
    forms = (r"(?P<name>.*\S)\s[x×] ?(?P<count>[0-9]+)", r"(?P<count>[0-9]+) ?[x×]?\s+(?P<name>.+)")
    found = next(filter(None, (re.fullmatch(form, text, re.I | re.S) for form in forms)), None)
    name, count = (
        (found["name"], whole_number(found["count"], "a count", 1)) if found else (text, 1)
    )
    limits.check(count, limits.CHARACTERS, "characters in a campaign")
    return read_character_name(name), count


@command(
    "prepare",
    [
        word("title", NEW_NAME),
        field("notes", MAYBE_TEXT, "Notes"),
        field("npcs", MAYBE_TEXT, "NPCs"),
        field("rename", NEW_NAME),
        flag("public", "Players see the title"),
        flag("secret"),
    ],
    key="P",
    label="Prep",
)
def prepare(
    play: Play,
    title: str,
    notes: str | None = None,
    npcs: str | None = None,
    rename: str = "",
    public: bool = False,
    secret: bool = False,
) -> None:
    """Prepare a scene, or change the one of that title. List its NPCs as: Ghoul x3, Keeper."""
    old = scene_titled(play, title)
    scene = old or PreparedScene(title, secret=True)
    scene = PreparedScene(
        rename or scene.title,
        scene.notes if notes is None else notes,
        scene.npcs if npcs is None else split_list(npcs),
        secret or (scene.secret and not public),
    )
    lacking = tuple(name for name, count in map(_cast, scene.npcs) if not _meant(play, name, count))
    play.record(ScenePrepared(scene, title, lacking))


def _meant(play: Play, name: str, count: int) -> Character | None:
    """A template or a known character: by their whole name, or by a start that fits only one."""
    now, wanted = play.campaign, unaccented(name)
    known = [
        one for one in now.characters if count == 1 and not one.is_fallen_npc(play.rules.harm_pool)
    ]
    known = [one for one in known if not one.is_in_party]  # the list is of NPCs
    templates = all_templates(now, play.rules)
    whole = [one for one in (*templates, *known) if unaccented(one.name) == wanted]
    if whole:
        # Someone who was made from the template, and has since left, comes back as they were.
        return next((one for one in whole if one.offstage), whole[0])
    singles = [one for one in known if one.npc and group_of(one) == one.name]
    begun = {
        one.name: one for one in (*templates, *singles) if unaccented(one.name).startswith(wanted)
    }
    fallen = (one.name for one in now.characters if one.is_fallen_npc(play.rules.harm_pool))
    if not begun and (gone := [one for one in fallen if unaccented(one).startswith(wanted)]):
        play.say(f"{gone[0]} has fallen, so {cited(name)} is taken for someone new.")
    if len(begun) > 1:
        play.say(f"{cited(name)} could be {listed(begun)}, so it is taken for someone new.")
    return next(iter(begun.values())) if len(begun) == 1 else None


def _is_unplayed(now: Campaign) -> bool:
    has_run = now.choices_opened or now.fight or time.tick(now, "scene")[1]
    return now.clock == Clock() and not (now.scene_title or now.downtime or has_run)


@command("start", [_SCENE, OFF], also="begin prepared scene")
def start(play: Play, scene: PreparedScene, off: tuple[Character, ...] = ()) -> None:
    """Start a prepared scene, and bring on its NPCs."""
    send_off(play, off)
    play.record(SceneTaken(scene.title, is_played=True))
    if _is_unplayed(play.campaign):
        play.record(SceneTitled(scene.title, secret=scene.secret))
    else:
        play.record(Advanced("scene", scene.title, secret_title=scene.secret))
    cast = [(name, count, _meant(play, name, count)) for name, count in map(_cast, scene.npcs)]
    for name, count, meant in cast:
        if not meant or not meant.id:
            add_characters(play, meant or blank_sheet(name, play.rules, True), count)
        elif play.sheet(meant.id).offstage:
            play.record(BroughtOn(meant.ref))
    if scene.notes:
        play.record(SceneNotesSet(scene.notes))


@command("unprepare", [_SCENE])
def unprepare(play: Play, scene: PreparedScene) -> None:
    """Throw a prepared scene away."""
    play.record(SceneTaken(scene.title))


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
