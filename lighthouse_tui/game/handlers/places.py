"""Preparing places, and going to them."""

from collections.abc import Sequence

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game import time
from lighthouse_tui.game.arguments import (
    MAYBE_TEXT,
    NEW_NAME,
    NOTE,
    WHO,
    field,
    flag,
    from_screen,
    named,
    word,
)
from lighthouse_tui.game.books import all_templates
from lighthouse_tui.game.casting import how_many, read_role
from lighthouse_tui.game.events.cast import BroughtOn, SentOff
from lighthouse_tui.game.events.clocks import Advanced, SceneTitled
from lighthouse_tui.game.events.places import (
    Arrived,
    CompanionSet,
    Departed,
    PlacesMade,
    ScenePrepared,
    SceneTaken,
    scene_titled,
)
from lighthouse_tui.game.handlers.characters import add_characters
from lighthouse_tui.game.handlers.clocks import OFF
from lighthouse_tui.game.host import Room
from lighthouse_tui.game.places import exits_of, listed_in, meant_by, room_of, unknown_among
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Given, topic
from lighthouse_tui.game.sheet_fields import blank_sheet
from lighthouse_tui.game.state.campaign import Campaign, Clock, PreparedScene
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import fold, listed, nearest, split_list, unaccented

command = topic("Preparation")

_TITLED = named("No place is called", lambda play, given: play.campaign.scenes, "title", "title")
_PUBLIC = flag("public", "Players see the title")


def _read_place(play: Play, text: str, given: Given) -> PreparedScene:
    """The place whose title starts so or, as in "3. The crypt", alone has such a word."""
    try:
        found: PreparedScene = _TITLED.read(play, text, given)
    except Refusal:
        wanted = f" {unaccented(text)}"
        fitting = [one for one in play.campaign.scenes if wanted in f" {unaccented(one.title)}"]
        if len(fitting) != 1:
            raise
        [found] = fitting
    return found


_PLACE = word("scene", replace(_TITLED, read=_read_place), "Place")


def _warn_of_unknown(play: Play, names: Sequence[str]) -> None:
    if names:
        templates = [one.name for one in all_templates(play.campaign, play.rules)]
        close = [*filter(None, (nearest(name, templates, 0.7) for name in names))]
        advice = f" Did you mean {listed(close, 'and')}?" if close else ""
        play.say(f"No template is called {listed(names)}, so the sheet is blank.{advice}")
    play.data["unknown"] = list(names)


@command(
    "prepare",
    [
        word("title", NEW_NAME),
        field("notes", MAYBE_TEXT, "Notes"),
        field("npcs", MAYBE_TEXT, "NPCs"),
        field("exits", MAYBE_TEXT, "Exits"),
        field("rename", NEW_NAME),
        _PUBLIC,
        flag("secret"),
    ],
    key="P",
    label="Places",
    also="place room scene location",
)
def prepare(
    play: Play,
    title: str,
    notes: str | None = None,
    npcs: str | None = None,
    exits: str | None = None,
    rename: str = "",
    public: bool = False,
    secret: bool = False,
) -> None:
    """Prepare a place, or change the one of that title. List its NPCs as: Ghoul x3, Keeper."""
    old = scene_titled(play, title) or PreparedScene(title, secret=True)
    scene = replace(
        old,
        title=rename or old.title,
        notes=old.notes if notes is None else notes,
        npcs=old.npcs if npcs is None else split_list(npcs),
        exits=old.exits if exits is None else split_list(exits),
        secret=secret or (old.secret and not public),
    )
    awaited = [one for one in scene.npcs if fold(read_role(one).name) not in old.appeared]
    lacking = unknown_among(play, awaited)
    play.record(ScenePrepared(scene, title, lacking))
    _warn_of_unknown(play, lacking)


@command("places", [word("note", NOTE), _PUBLIC], also="rooms dungeon from note headings make")
def make_places(play: Play, note: str, public: bool = False) -> None:
    """Make a place of each section of a note. Its links to other sections are its exits."""
    name, rooms = play.host.notes.rooms(note)
    limits.check(len(rooms), limits.PLACES, "places")
    _follow_headings(play, rooms)
    scenes = play.campaign.scenes
    titles = {one.note: one.title for one in scenes if one.note}
    taken, made = {*map(fold, titles.values())}, []
    for room in rooms:
        title = titles.get(room.address) or _free_title(room.title, name, taken)
        taken.add(fold(title))
        made.append(PreparedScene(title, note=room.address, secret=not public))
    play.record(PlacesMade(name, tuple(made)))
    unknown = unknown_among(play, [entry for room in rooms for entry in listed_in(play, room.foes)])
    _warn_of_unknown(play, unknown)
    play.data["places"] = [one.title for one in made]


def _follow_headings(play: Play, rooms: Sequence[Room]) -> None:
    """A place whose heading has been reworded where it stood follows it, and keeps its people."""
    path = rooms[0].address.partition("#")[0]
    olds = [one for one in play.campaign.scenes if one.note.partition("#")[0] == path]
    known = {one.note for one in olds}
    for at, old in enumerate(olds):
        if room_of(play, old):
            continue
        room = rooms[at] if len(rooms) == len(olds) else None
        if room and room.address not in known and not scene_titled(play, room.title):
            new = replace(old, title=room.title, note=room.address)
            play.record(ScenePrepared(new, old.title))
        else:
            play.say(f"{old.title} has lost its heading. It is kept, until you discard it.")


def _free_title(title: str, note: str, taken: set[str]) -> str:
    short = title[: limits.NAME // 2]
    numbered = (f"{short} ({number})" for number in range(2, len(taken) + 3))
    titles = (title, f"{short} ({note[: limits.NAME // 3]})")
    return next(one for some in (titles, numbered) for one in some if fold(one) not in taken)


def _is_unplayed(now: Campaign) -> bool:
    has_run = now.latest or now.choices or now.fight or time.tick(now, "scene")[1]
    return now.clock == Clock() and not (now.scene_title or now.downtime or has_run)


@command(
    "start",
    [
        _PLACE,
        field("companions", WHO, typed_as="with", many="commas"),
        OFF,
        from_screen("written", dict[str, tuple[str, ...]]),
        from_screen("is_in_view", bool),
    ],
    also="go to place room begin prepared scene travel",
)
def start(
    play: Play,
    scene: PreparedScene,
    companions: tuple[Character, ...] = (),
    off: tuple[Character, ...] = (),
    written: dict[str, tuple[str, ...]] | None = None,
    is_in_view: bool = False,
) -> None:
    """Go to a place. NPCs stay behind, unless with= makes them companions; off= ends that."""
    _leave_for(play, scene, companions, off)
    if _is_unplayed(play.campaign):
        play.record(SceneTitled(scene.title, secret=scene.secret))
    else:
        play.record(Advanced("scene", scene.title, secret_title=scene.secret))
    # A correction brings on those whom the note listed at the time, whatever it says now.
    room = None if play.is_replay else room_of(play, scene)
    if room:
        written = {"foes": listed_in(play, room.foes), "people": listed_in(play, room.people)}
        play.pin(written=written)
    foes, people = ((written or {}).get(one, ()) for one in ("foes", "people"))
    roles = [read_role(one) for one in dict.fromkeys([*scene.npcs, *foes, *people])]
    roles = [one for one in roles if fold(one.name) not in scene.appeared]
    _warn_of_unknown(play, unknown_among(play, [o for o in foes if read_role(o) in roles]))
    play.record(Arrived(scene.title, tuple(fold(one.name) for one in roles)))
    for role, meant in [(one, meant_by(play, one)) for one in roles]:
        if meant and meant.id:
            if play.sheet(meant.id).offstage:
                play.record(BroughtOn(meant.ref))
        elif count := how_many(play, role):
            blank = blank_sheet(role.name, play.rules, True)
            blank = replace(blank, friend=role in map(read_role, people))
            add_characters(play, meant or blank, count)
    exits = [one.title for one in exits_of(play.campaign, scene, room)]
    play.data |= {"exits": exits, "notes": scene.notes}
    if is_in_view:
        return
    play.say(*scene.notes.splitlines())
    if room:
        text = play.host.notes.read(room.address)[0].partition("\n\nLinked from: ")[0]
        play.say(*text.splitlines()[1:] if "#" in room.address else text.splitlines())
    if exits:
        play.say(f"Exits: {listed(exits, 'and')}")


def _leave_for(
    play: Play, scene: PreparedScene, companions: Sequence[Character], off: Sequence[Character]
) -> None:
    if both := [one.name for one in companions if one in off]:
        raise Refusal(f"{both[0]} cannot both come along and stay behind.")
    for who in companions:
        if not who.npc:
            raise Refusal(f"{who.name} is a player character, and goes wherever the party does.")
        if who.offstage:
            play.record(BroughtOn(who.ref))
        if not who.companion:
            play.record(CompanionSet(who.ref, True))
    for who in off:
        if who.companion:
            play.record(CompanionSet(who.ref, False))
    is_moving, named_ids = play.campaign.place != scene.title, {one.id for one in off}
    if is_moving and play.campaign.place:
        play.record(Departed())
    for who in play.campaign.present:
        if who.id in named_ids or (is_moving and who.npc and not who.companion):
            play.record(SentOff(who.ref, is_quiet=who.id not in named_ids))


@command("unprepare", [_PLACE], also="discard delete place")
def unprepare(play: Play, scene: PreparedScene) -> None:
    """Throw a place away, with its consequences. Its people stay in the cast."""
    play.record(SceneTaken(scene.title))
