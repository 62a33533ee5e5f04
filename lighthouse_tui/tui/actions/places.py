"""The lists of what is prepared: places, foes, and the rest. Tab leads from each to the next."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from operator import attrgetter

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.adventure.places import (
    Exit,
    only_mentioned,
    room_of,
    taken_for_places,
    ways_out,
)
from lighthouse_tui.game.adventure.treasure import Valuable, left_at
from lighthouse_tui.game.host import Room
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.sheets.books import all_templates
from lighthouse_tui.game.sheets.templates import named_in, template_names
from lighthouse_tui.game.state.campaign import PreparedScene
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.tui.actions import notes
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.adventure.shelf import Shelf
from lighthouse_tui.tui.dialogs.checklist import Checklist
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import send
from lighthouse_tui.tui.dialogs.form import ask
from lighthouse_tui.tui.dialogs.keys import Act
from lighthouse_tui.tui.dialogs.party import lists
from lighthouse_tui.tui.dialogs.party.sheets import add_character, edit_template
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.listing import BRING_KEY, exit_keys
from lighthouse_tui.tui.parts import key_name
from lighthouse_tui.tui.text import Hint
from lighthouse_tui.words import capital, counted, dotted, listed, on_one_line

_READ, _EDIT, _DISCARD = ("ctrl+r", "Read"), ("ctrl+e", "Edit"), ("delete", "Discard")
_OPENLY = ("ctrl+o", "With titles that players see")
_NOTES_LISTED = 100
_HERE = "the party is here"
_TAKING = ("ctrl+g", "Go, taking…")


def show_places(gm: GmContext, intro: str = "") -> None:
    """List the places, with the exits first."""
    now, exits = gm.campaign, ways_out(gm.scratch())
    near = {one.title: "the way back" if one.is_way_back else "an exit" for one in exits}
    near |= {one.title: "a secret exit" for one in exits if one.is_secret}
    near |= {now.place: _HERE}
    ordered = [*filter(None, (one.place for one in exits)), *filter(None, [now.here])]
    ordered += [one for one in now.scenes if one.title not in near]
    waiting = defaultdict(list)
    for who in now.characters:
        if who.place and who.offstage and not who.is_down(gm.rules.harm_pool):
            waiting[who.place].append(who.name)
    keys_for = partial(_PlaceKeys, gm, any(one.npc for one in now.present))
    picks = [
        Pick(
            one.title,
            partial(send, gm, "start", scene=one),
            _about(one, near.get(one.title, ""), waiting.get(one.title, ())),
            keys_for(one),
            verb="Go there",
        )
        for one in ordered
    ]
    new, from_note = partial(_edit, gm), partial(pick_note, gm)
    picks += [
        Pick("Make places of a note…", from_note, "one for each of its headings"),
        Pick("Prepare a place…", new, "with its text, people and exits"),
    ]
    keys: dict[Hint, Act] = {
        ("+", "New place"): new,
        ("#", "Places from a note"): from_note,
        ("tab", "Foes, and setting up"): partial(show_foes, gm),
    }
    gm.open(Shelf("Places", picks, keys, intro))


def _about(place: PreparedScene, nearness: str, waiting: Sequence[str]) -> str:
    text = place.notes[:200] or place.note.partition("#")[0].removesuffix(".md")
    if not (nearness or place.visited or place.npcs):
        return text
    been = "been there" if place.visited and nearness != _HERE else ""
    return dotted(nearness, been, ", ".join(waiting if place.visited else place.npcs), text)


class _PlaceKeys(Mapping[Hint, Act]):
    """A place's keys, made only when its row is selected, since there may be hundreds of rows."""

    def __init__(self, gm: GmContext, has_company: bool, place: PreparedScene) -> None:
        self._gm, self._has_company, self._place = gm, has_company, place

    def __getitem__(self, hint: Hint) -> Act:
        return partial(_ACTS[hint], self._gm, self._place)

    def __iter__(self) -> Iterator[Hint]:
        return (one for one in _ACTS if self._has_company or one != _TAKING)

    def __len__(self) -> int:
        return len(_ACTS) - (not self._has_company)


def _discard(gm: GmContext, place: PreparedScene) -> None:
    send(gm, "unprepare", scene=place)
    gm.say(f"{place.title} is gone. {key_name(gm.keys['undo'])} brings it back.")


def _edit(gm: GmContext, place: PreparedScene | None = None) -> None:
    if not place:
        open_form(gm, "prepare", title="Prepare a place")
        return
    offered = {"notes": place.notes, "npcs": ", ".join(place.npcs), "exits": ", ".join(place.exits)}
    open_form(gm, "prepare", offered, {"title": place.title}, place.title)


def _go_taking(gm: GmContext, place: PreparedScene) -> None:
    npcs = [one for one in gm.campaign.present if one.npc]

    def go(coming: list[Character]) -> None:
        staying = [one for one in npcs if one.companion and one not in coming]
        send(gm, "start", scene=place, companions=coming, off=staying)

    title = "Who comes along, from now on?"
    gm.open(Checklist(title, npcs, attrgetter("name"), attrgetter("companion"), go))


_ACTS: dict[Hint, Callable[[GmContext, PreparedScene], None]] = {
    _TAKING: _go_taking,
    _READ: notes.read_own,
    _EDIT: _edit,
    _DISCARD: _discard,
}


def take_exit(gm: GmContext, exits: Sequence[Exit], key: str) -> None:
    way = dict(zip(exit_keys(gm.keys), exits, strict=False)).get(key)
    if way and way.place:
        send(gm, "start", scene=way.place)
    elif way:
        open_form(gm, "prepare", {"title": way.title}, title=f"{way.title} is not prepared yet")


def take_offer(gm: GmContext, key: str) -> None:
    play, here = gm.scratch(), gm.campaign.here
    if not (here and (room := room_of(play, here))):
        return
    if key == BRING_KEY:
        send(gm, "bring", text=", ".join(only_mentioned(gm.campaign, room)))
        return
    left = left_at(play, here, room)

    def take(ticked: list[Valuable]) -> None:
        if ticked:
            send(gm, "treasure", entries=tuple(one.entry for one in ticked))
            gm.say(f"It is in the stash, which {key_name(gm.keys['menu'])} p shares out.")

    def label(one: Valuable) -> str:
        return f"{one.shown} (secret)" if one.is_secret else one.shown

    title, verb = f"Treasure · {here.title}", "Take it, into the stash"
    gm.open(Checklist(title, left, label, lambda one: not one.is_secret, take, verb).floating())


def start(gm: GmContext, request: Request) -> None:
    before = gm.campaign.present
    gm.commit(replace(request, arguments=request.arguments | {"is_in_view": True}))
    here = {one.id for one in gm.campaign.present}
    if friends := [one.name for one in before if one.friend and one.id not in here]:
        undo, places = key_name(gm.keys["undo"]), key_name(gm.keys["prepare"])
        how = f"To take someone along: {undo}, {places}, {key_name(_TAKING[0])}."
        gm.say(f"Left behind: {listed(friends, 'and')}. {how}")


class _NotePicker(Picker):
    """Its list grows while a folder that was just linked is read."""

    def __init__(self, gm: GmContext) -> None:
        self._gm, self._names = gm, gm.opened.host.notes.names()
        super().__init__("Make places of a note", self._picks())

    def tick(self) -> bool:
        was, self._names = self._names, self._gm.opened.host.notes.names()
        if was != self._names:
            self._all = self._picks()
            self._narrow()
        return was != self._names

    def _picks(self) -> list[Pick]:
        gm, make = self._gm, partial(partial, send, self._gm, "places")
        picks = [
            Pick(o, make(note=o), more={_OPENLY: make(note=o, public=True)}, verb="Make places")
            for o in self._names
        ]
        if gm.opened.host.notes.exists:
            picks.append(Pick("Another note…", partial(open_form, gm, "places"), "by its name"))
        link = partial(open_form, gm, "notes", then=partial(pick_note, gm))
        return [
            *picks,
            Pick("Link a folder of notes…", link, "such as a vault"),
            Pick("Write a note…", partial(notes.write, gm), "with a ## heading for each place"),
        ]


def pick_note(gm: GmContext) -> None:
    if len(gm.opened.host.notes.names()) > _NOTES_LISTED:
        open_form(gm, "places", title="Make places of a note")
        return
    picker = _NotePicker(gm).floating()
    picker.intro = (
        "Its headings become places, and links such as [[#Crypt]] their exits. Lines such as "
        "“Foes: 2 goblins (HP 4, club d6)”, “Treasure: 2d6 gp” and “- [ ] Clue: …” are read too."
    )
    gm.open(picker)


def make_places(gm: GmContext, request: Request) -> None:
    """Ask which sections are places if any is in doubt. Then list the places, with any warning."""

    def make(chosen: Mapping[str, object]) -> None:
        before = gm.campaign
        reply = gm.opened.submit(replace(request, arguments={**request.arguments, **chosen}))
        made, now = [f"{one.text}." for one in reply.lines[-1:]], gm.campaign
        new = {
            "clue": now.clues[len(before.clues) :],
            "faction": now.factions[len(before.factions) :],
        }
        if kept := [counted(len(some), kind) for kind, some in new.items() if some]:
            made.append(f"{key_name(gm.keys['going on'])} has its {listed(kept, 'and')}.")
        show_places(gm, " ".join([*made, *reply.aside]))

    rooms = gm.opened.host.notes.rooms(request.arguments["note"]).rooms
    if request.arguments.keys() & {"extra", "without"} or not any(one.why_not for one in rooms):
        make({})
        return
    taken = {*taken_for_places(gm.campaign, rooms)}

    def choose(ticked: list[Room]) -> None:
        if not ticked:
            raise Refusal("Tick at least one, with Space.")
        make({"chosen": [one.address for one in ticked]})

    def label(one: Room) -> str:
        return dotted(one.title, one.why_not)

    def is_taken(one: Room) -> bool:
        return one.address in taken

    title = "Which sections are places?"
    gm.open(Checklist(title, rooms, label, is_taken, choose, "Make places").floating())


def add_someone(gm: GmContext) -> None:
    ways: dict[Hint, Act] = {
        ("ctrl+f", "Foes and monsters"): partial(show_foes, gm),
        ("ctrl+r", "Make someone up"): partial(send, gm, "meet"),
    }
    add_character(gm, ways=ways)


def bring_by_name(gm: GmContext) -> None:
    def bring(text: str) -> None:
        if named_in(gm.scratch(), text):
            send(gm, "bring", text=text)
        else:
            show_foes(gm, text)

    names = template_names(gm.scratch())
    hint = f"Any number of: {', '.join(names[:30])}." if names else "A new name makes a new foe."
    gm.open(ask("Bring on foes", "Who", bring, hint=hint))


def show_foes(gm: GmContext, unknown: str = "") -> None:
    """`unknown` is what was asked for and not found, such as "3 yetis"."""

    def toughness(foe: Character) -> str:
        pools = (o for o in gm.rules.pools if o.name == gm.rules.harm_pool and o.name in foe.pools)
        return next((f"{foe.pools[one.name].max} {one.brief}" for one in pools), "")

    picks = [
        Pick(
            one.name,
            partial(open_form, gm, "spawn", {"count": "1"}, {"template": one}, one.name),
            dotted(toughness(one), on_one_line(one.notes)),
            {
                _EDIT: partial(edit_template, gm, one),
                _DISCARD: partial(send, gm, "untemplate", template=one),
            },
            verb="Bring on",
        )
        for one in all_templates(gm.campaign, gm.rules)
    ]
    if unknown:
        count, _, rest = unknown.partition(" ")
        count, name = (count, rest) if rest and count.isdecimal() else ("1", unknown)
        make = partial(add_character, gm, {"name": capital(name), "npc": True, "count": count})
        picks.insert(0, Pick(f"Make {capital(name)}…", make, "no foe has that name yet"))
    new = partial(edit_template, gm)
    picks.append(Pick("Make a template…", new, "a foe's sheet, to bring on again and again"))
    keys: dict[Hint, Act] = {
        ("+", "New template"): new,
        ("tab", "Setting up"): partial(_show_setting_up, gm),
    }
    gm.open(Shelf("Foes", picks, keys))


def _show_setting_up(gm: GmContext) -> None:
    picks = [
        Pick("Bring in a party…", partial(open_form, gm, "recruit"), "from a CSV or a campaign"),
        Pick("Link a folder of notes…", partial(open_form, gm, "notes"), "such as a vault"),
        Pick("Write a note…", partial(notes.write, gm), "on a place, a person or a plan"),
        Pick("The cast…", partial(lists.cast, gm), "everyone met"),
        Pick("Add a track…", partial(open_form, gm, "track"), "such as experience"),
    ]
    gm.open(Shelf("Setting up", picks, {("tab", "Places"): partial(show_places, gm)}))
