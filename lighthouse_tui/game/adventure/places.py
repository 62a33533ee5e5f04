"""What a place leads to, and who is waiting there."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.adventure.casting import Role, entries_in, read_role, spellings
from lighthouse_tui.game.host import Room
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.sheets.books import all_templates
from lighthouse_tui.game.sheets.templates import find_template, template_names
from lighthouse_tui.game.state.campaign import Campaign, PreparedScene
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import cited, fold, listed, unaccented


class Exit(NamedTuple):
    title: str
    place: PreparedScene | None  # None if it has yet to be prepared
    is_way_back: bool = False
    is_secret: bool = False

    @property
    def shown(self) -> str:
        return f"{self.title} (secret)" if self.is_secret else self.title


def room_of(play: Play, place: PreparedScene) -> Room | None:
    """The section of a note that describes a place, as it is now."""
    return play.host.notes.room(place.note) if place.note else None


def taken_for_places(campaign: Campaign, sections: Iterable[Room]) -> list[str]:
    """The addresses of the sections that are places already, or seem to be."""
    made = {one.note for one in campaign.scenes}
    return [one.address for one in sections if one.address in made or not one.why_not]


def exits_of(campaign: Campaign, place: PreparedScene, room: Room | None) -> list[Exit]:
    """A place's own exits, and then those that its note links to, with secret ones last."""
    if not (place.exits or (room and (room.links or room.secret_links))):
        return []
    by_title = {fold(one.title): one for one in campaign.scenes}
    by_note = {one.note: one for one in campaign.scenes if one.note}
    found: list[Exit] = []
    for typed in place.exits:
        wanted = fold(typed)
        begun = [one for title, one in by_title.items() if title.startswith(wanted)]
        meant = by_title.get(wanted) or (begun[0] if len(begun) == 1 else None)
        found.append(Exit(meant.title if meant else typed, meant))
    for meanings in (*room.links, *room.secret_links) if room else ():
        places = (by_note.get(one) or by_title.get(fold(one)) for one in meanings)
        meant = next(filter(None, places), None)
        if room and meant and all(one.place is not meant for one in found):
            found.append(Exit(meant.title, meant, is_secret=meanings not in room.links))
    return [one for one in dict.fromkeys(found) if one.place is not place]


def ways_out(play: Play) -> list[Exit]:
    """The exits of the place where the party is, and the way that they came."""
    now = play.campaign
    exits = exits_of(now, now.here, room_of(play, now.here)) if now.here else []
    back = now.place_titled(now.came_from)
    if back and back is not now.here and all(one.place is not back for one in exits):
        exits.append(Exit(back.title, back, is_way_back=True))
    return exits


def listed_in(play: Play, room: Room, side: str) -> tuple[str, ...]:
    """The NPCs that a room's text lists, as its `foes`, `people` or `lurking`."""
    if not (lines := getattr(room, side)):
        return ()
    people = [one for one in play.campaign.characters if one.npc and one.kind == one.name]
    names = [*template_names(play, room), *(one.name for one in people)]
    entries = []
    for entry in (one for line in lines for one in entries_in(line, names)):
        try:
            read_role(entry)
            entries.append(entry)
        except Refusal as refusal:  # a thousand bats must not bar the way to a cave
            play.say(f"{cited(entry)} is left out. {refusal}")
    return tuple(entries)


def unknown_among(play: Play, entries: Iterable[str], room: Room | None = None) -> tuple[str, ...]:
    """The names that mean neither a template nor someone met."""
    roles = (one for one in map(read_role, entries) if not meant_by(play, one, room))
    return tuple(dict.fromkeys(one.name for one in roles))


def only_mentioned(campaign: Campaign, room: Room) -> list[str]:
    """The NPCs named only in a room's prose, less known characters and kinds that are here."""
    met = {fold(one.name) for one in campaign.characters}
    met |= {fold(one.kind) for one in campaign.present}
    return [one for one in room.mentioned if fold(re.sub(r" x[\dd +-]+$", "", one)) not in met]


def meant_by(play: Play, role: Role, room: Room | None = None) -> Character | None:
    """A template or a known character: by their whole name, or by a start that fits only one."""
    now, wanted, harm_pool = play.campaign, unaccented(role.name), play.rules.harm_pool
    written = (one for one in template_names(play, room) if wanted in spellings(one))
    found = (find_template(play, name, room) for name in written)
    templates = [*filter(None, found)] or all_templates(play.campaign, play.rules)
    known = [one for one in now.characters if not (one.is_in_party or one.is_fallen_npc(harm_pool))]
    known = known if role.count == "1" else []
    whole = [one for one in (*templates, *known) if unaccented(one.name) == wanted]
    if whole:
        # A friend is one person. A foe who is at another place is only one of their kind.
        free = (o for o in whole if o.id and (o.friend or (o.offstage and not o.place)))
        return next(free, whole[0])
    if several := [one for one in templates if wanted in spellings(one.name)]:
        return several[0]
    singles = [one for one in known if one.npc and one.kind == one.name]
    begun = {o.name: o for o in (*templates, *singles) if unaccented(o.name).startswith(wanted)}
    fallen = (one.name for one in now.characters if one.is_fallen_npc(harm_pool))
    if not begun and (gone := [one for one in fallen if unaccented(one).startswith(wanted)]):
        play.say(f"{gone[0]} has fallen, so {cited(role.name)} is taken for someone new.")
    if len(begun) > 1:
        play.say(f"{cited(role.name)} could be {listed(begun)}, so it is taken for someone new.")
    return next(iter(begun.values())) if len(begun) == 1 else None
