"""Preparing places, and going to them."""

from collections.abc import Sequence

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game import time
from lighthouse_tui.game.adventure.casting import how_many, read_role
from lighthouse_tui.game.adventure.places import (
    exits_of,
    listed_in,
    meant_by,
    room_of,
    taken_for_places,
    unknown_among,
)
from lighthouse_tui.game.adventure.treasure import counted_out, left_at
from lighthouse_tui.game.arguments import (
    MAYBE_TEXT,
    NEW_NAME,
    NOTE,
    TEXT,
    WHO,
    field,
    flag,
    from_screen,
    named,
    word,
)
from lighthouse_tui.game.events.cast import BroughtOn, SentOff
from lighthouse_tui.game.events.clocks import Advanced, SceneTitled
from lighthouse_tui.game.events.gear import ItemGained
from lighthouse_tui.game.events.places import (
    Arrived,
    CompanionSet,
    Departed,
    PlacesMade,
    PlacesNamed,
    ScenePrepared,
    SceneTaken,
    TreasureTaken,
    scene_titled,
)
from lighthouse_tui.game.events.plot import ClueSet, FactionSet
from lighthouse_tui.game.handlers.characters import add_characters
from lighthouse_tui.game.handlers.clocks import OFF
from lighthouse_tui.game.handlers.gear import GOES_TO
from lighthouse_tui.game.host import Adventure, Room
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Given, topic
from lighthouse_tui.game.sheets.books import all_templates
from lighthouse_tui.game.sheets.fields import blank_sheet
from lighthouse_tui.game.state.campaign import Campaign, Clock, PreparedScene
from lighthouse_tui.game.state.character import Character, Item
from lighthouse_tui.game.state.story import Clue, Faction
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.words import cited, fold, listed, match_name, nearest, split_list, unaccented

command = topic("Preparation")

_TITLED = named("No place is called", lambda play, given: play.campaign.scenes, "title", "title")
_SIDES = ("foes", "people", "lurking")
_PUBLIC = flag("public", "Players see the title")


def _read_place(play: Play, text: str, given: Given) -> PreparedScene:
    """Find a place by the start of its title, or else of a word in it, as in "3. The crypt"."""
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
    title="Places, foes and preparation",
    also="place room scene location go move travel another next exit",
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


@command(
    "places",
    [
        word("note", NOTE),
        _PUBLIC,
        field("extra", TEXT, typed_as="with", many="commas"),
        field("without", TEXT, many="commas"),
        from_screen("chosen", tuple[str, ...]),
    ],
    title="Make places from a note",
    also="rooms dungeon from note headings make",
)
def make_places(
    play: Play,
    note: str,
    public: bool = False,
    extra: tuple[str, ...] = (),
    without: tuple[str, ...] = (),
    chosen: tuple[str, ...] | None = None,
) -> None:
    """Make places of a note's sections, and keep its clues. with= and without= name sections."""
    adventure, play.has_read_files = play.host.notes.rooms(note), True
    name, sections = adventure.name, adventure.rooms
    if chosen is None:
        called = {one.title: one.address for one in sections}
        more, less = (
            {called[match_name(one, called, "No section is called")] for one in typed}
            for typed in (extra, without)
        )
        chosen = (*({*taken_for_places(play.campaign, sections), *more} - less),)
    if not (rooms := [one for one in sections if one.address in chosen]):
        raise Refusal(f"No section of {name} is taken for a place. with= names some.")
    limits.check(len(rooms), limits.PLACES, "places")
    others = {one.address: one for one in sections if one.address not in chosen}
    for old in (one for one in play.campaign.scenes if one.note in others):
        play.record(SceneTaken(old.title))
    _follow_headings(play, rooms)
    scenes = play.campaign.scenes
    titles = {one.note: one.title for one in scenes if one.note}
    taken, made = {*map(fold, titles.values())}, []
    for room in rooms:
        title = titles.get(room.address) or _free_title(room.title, name, taken)
        taken.add(fold(title))
        made.append(PreparedScene(title, note=room.address, secret=not public))
    _keep_plot(play, adventure)
    play.record(PlacesMade(name, tuple(made)))
    unknown: list[str] = []
    for room in rooms:
        foes = listed_in(play, room, "foes") + listed_in(play, room, "lurking")
        unknown += unknown_among(play, foes, room)
        # A friend needs no template, but the GM is warned of any numbers that cannot be read.
        unknown_among(play, room.mentioned + listed_in(play, room, "people"), room)
        _warn_of_unread(play, room)
    _warn_of_unknown(play, [*dict.fromkeys(unknown)])
    play.data["places"] = [one.title for one in made]
    left_out = [one.title for one in others.values() if not one.why_not.startswith(("part", "the"))]
    if left_out:
        play.say(f"Not places: {listed(left_out, 'and')}.")


def _warn_of_unread(play: Play, room: Room) -> None:
    for line in room.unread:
        play.say(f"Not understood in {room.title}, for want of a foe's name: {cited(line)}.")


def _keep_plot(play: Play, adventure: Adventure) -> None:
    """Keep a note's clues and factions as secrets, unless the campaign has them already."""
    known = {fold(one.text) for one in play.campaign.clues}
    for key, text in {fold(one): one for one in adventure.clues}.items():
        if key not in known:
            play.record(ClueSet(Clue(text, id=play.new_id("clue"))))
    for name, notes in adventure.factions.items():
        if not any(map(play.campaign.faction_called, (name, name.removeprefix("The ")))):
            play.record(FactionSet(Faction(name, notes=notes, id=play.new_id("faction"))))


def _follow_headings(play: Play, rooms: Sequence[Room]) -> None:
    """Move each place whose heading was reworded to the heading that now stands there."""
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
    title="Go to a prepared place",
    also="go to place room begin prepared scene travel move",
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
        written = {side: listed_in(play, room, side) for side in _SIDES}
        play.pin(written=written)
    foes, people, lurking = ((written or {}).get(one, ()) for one in _SIDES)
    roles = [read_role(one) for one in dict.fromkeys([*scene.npcs, *foes, *people, *lurking])]
    roles = [one for one in roles if fold(one.name) not in scene.appeared]
    _warn_of_unknown(play, unknown_among(play, [o for o in foes if read_role(o) in roles], room))
    if room and not scene.visited:
        _warn_of_unread(play, room)
    play.record(Arrived(scene.title, tuple(fold(one.name) for one in roles)))
    for role, meant in [(one, meant_by(play, one, room)) for one in roles]:
        if meant and meant.id:
            if play.sheet(meant.id).offstage:
                play.record(BroughtOn(meant.ref))
        elif count := how_many(play, role):
            sheet = meant or blank_sheet(role.name, play.rules, True)
            is_kept = any(o.name == sheet.name for o in all_templates(play.campaign, play.rules))
            is_new = not meant or (room and sheet.name in room.described and not is_kept)
            is_secret = sheet.secret or role in map(read_role, lurking)
            is_friend = sheet.friend or bool(is_new and role in map(read_role, people))
            add_characters(play, replace(sheet, friend=is_friend, secret=is_secret), count)
    exits = exits_of(play.campaign, scene, room)
    play.data |= {"exits": [one.title for one in exits], "notes": scene.notes}
    if is_in_view:
        return
    play.say(*scene.notes.splitlines())
    if room:
        text = play.host.notes.read(room.address)[0].partition("\n\nLinked from: ")[0]
        play.say(*text.splitlines()[1:] if "#" in room.address else text.splitlines())
    if exits:
        play.say(f"Exits: {listed([one.shown for one in exits], 'and')}")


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


@command("visited", also="share reveal titles places been recap")
def name_visited(play: Play) -> None:
    """Let the players know the titles of the places where they have been."""
    if not (titles := tuple(o.title for o in play.campaign.scenes if o.visited and o.secret)):
        raise Refusal("The players know the title of every place where they have been.")
    play.record(PlacesNamed(titles))


@command(
    "treasure",
    [GOES_TO, field("only", TEXT, many="commas"), from_screen("entries", tuple[str, ...])],
    label="Take the treasure",
    also="loot room hoard collect",
)
def take_treasure(
    play: Play,
    who: Character | None = None,
    only: tuple[str, ...] = (),
    entries: tuple[str, ...] = (),
) -> None:
    """Take the treasure that this place's note lists, rolling its dice. only= names some of it."""
    here, play.has_read_files = play.campaign.here, True
    room = here and room_of(play, here)
    if not (here and room and (left := left_at(play, here, room))):
        raise Refusal("No treasure is left here. A place's note lists it after Treasure:")
    names = [match_name(one, [o.name for o in left], "No treasure here is called") for one in only]
    picked = [one for one in left if one.entry in entries or one.name in names]
    if not (found := picked if only or entries else [one for one in left if not one.is_secret]):
        raise Refusal("Only secret treasure is left here. only= names it.")
    play.record(TreasureTaken(here.title, tuple(fold(one.entry) for one in found)))
    for one in found:
        if count := counted_out(play, one.name, one.count, one.times):
            item = Item(one.name, id=play.new_id(f"item {fold(one.name)}"), count=count)
            play.record(ItemGained(who.ref if who else PARTY, item))


@command("unprepare", [_PLACE], title="Discard a prepared place", also="discard delete place scene")
def unprepare(play: Play, scene: PreparedScene) -> None:
    """Throw a place away, with its consequences. Its people stay in the cast."""
    play.record(SceneTaken(scene.title))
