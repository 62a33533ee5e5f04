"""Adding, editing and removing characters."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    CHARACTER_NAME,
    COUNT,
    SECRET,
    SHEET,
    WHO,
    flag,
    word,
)
from lighthouse_tui.game.events.characters import Joined, Removed, SheetEdited
from lighthouse_tui.game.events.tracks import TrackMoved
from lighthouse_tui.game.handlers.ranked_clocks import start_clock_of
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import MenuEntry, topic
from lighthouse_tui.game.sheets.books import new_character, with_starting_counts
from lighthouse_tui.game.sheets.fields import blank_sheet, filled, rolled_up
from lighthouse_tui.game.state.character import Character, Item
from lighthouse_tui.words import fold, read_name, unnumbered

command = topic("Characters")


def _with_ids(play: Play, items: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(replace(one, id=one.id or play.new_id(f"item {fold(one.name)}")) for one in items)


def _numbered(name: str, taken: set[str], count: int) -> list[str]:
    names = (f"{name} {n}" for n in range(2, len(taken) + count + 2))
    return [one for one in names if fold(one) not in taken][:count]


def _displace_secrets(play: Play, group: str, names: list[str]) -> None:
    """Renumber secret NPCs whose names open ones need, since a gap would betray them."""
    wanted = {*map(fold, names)}
    for who in play.campaign.characters:
        if who.secret and who.npc and fold(who.name) in wanted:
            [name] = _numbered(group, wanted | {fold(o.name) for o in play.campaign.characters}, 1)
            play.record(SheetEdited(replace(who, name=read_name(name)), ("name",)))


def _count_entries(play: Play, who: Character, lists: Collection[str]) -> None:
    """Raise each track that a list `marks` to the number of that list's entries."""
    for rule in (one for one in play.rules.lists if one.marks and one.name in lists):
        short = len(who.lists.get(rule.name, ())) - who.tracks.get(rule.marks, 0)
        if short > 0 and not who.npc:
            play.record(TrackMoved(who.ref, rule.marks, short))


def add_characters(play: Play, sheet: Character, count: int = 1) -> None:
    """Add characters. A group is numbered from 1, and an NPC who joins one from 2."""
    present = play.campaign.characters
    limits.check(len(present) + count, limits.CHARACTERS, "characters in a campaign")
    taken = {fold(one.name) for one in present if sheet.secret or not (one.secret and one.npc)}
    names = [sheet.name] if count == 1 else [f"{sheet.name} {n + 1}" for n in range(count)]
    groups = {unnumbered(name) for name in taken if not name.endswith(" 1")}
    if sheet.npc and any(fold(name) in taken | groups for name in names):
        names = _numbered(sheet.name, taken, count)
    if sheet.npc:
        _displace_secrets(play, sheet.name, names)
    for name in map(read_name, names):
        number = play.new_id("character")
        own = rolled_up(sheet, play.rules, play.cup)
        own = with_starting_counts(play.campaign, play.rules, own)
        items = _with_ids(play, tuple(replace(item, id=0) for item in own.items))
        play.record(Joined(replace(own, name=name, id=number, items=items)))
        start_clock_of(play, play.sheet(number))
        _count_entries(play, play.sheet(number), own.lists)
    order = play.campaign.order
    if order and number not in order.members and not (sheet.friend or sheet.offstage):
        play.say(f"{sheet.name} has no turn yet: join puts someone in the turn order.")


@command(
    "add",
    [
        word("name", CHARACTER_NAME),
        flag("npc", "NPC"),
        flag("friend", "Friend"),
        COUNT,
        SECRET,
        flag("offstage"),
        SHEET,
    ],
    key="A",
    label="Add character",
    title="Add a character or an NPC",
    also="new create player npc monster enemy foe villain make pc member hero",
)
def add(
    play: Play,
    name: str,
    npc: bool = False,
    friend: bool = False,
    count: int = 1,
    secret: bool = False,
    offstage: bool = False,
    sheet: Mapping[str, str] = {},
) -> None:
    """Add a character, perhaps from a playbook=, or a group of NPCs. offstage tells no player."""
    blank = blank_sheet(name, play.rules, npc or friend, secret)
    blank = replace(blank, friend=friend, offstage=offstage)
    add_characters(play, new_character(play.campaign, play.rules, blank, sheet), count)


@command(
    "set",
    [word("who", WHO), flag("friend"), flag("foe"), SHEET],
    title="Edit a character",
    also="edit rename fix typo sheet character change add name stat skill maximum max armor armour "
    "ac hide secret",
    says="{who}'s sheet changes",
    menus=(MenuEntry("character", "e", "Edit or rename"),),
)
def edit(
    play: Play,
    who: Character,
    friend: bool = False,
    foe: bool = False,
    sheet: Mapping[str, str] = {},
) -> None:
    """Edit a character's sheet, name or notes."""
    if friend and foe:
        raise Refusal("Give friend or foe, not both.")
    if not (sheet or friend or foe):
        raise Refusal("Say what to change, as in: set WHO FIELD=VALUE")
    edited = rolled_up(filled(who, sheet, play.rules), play.rules, play.cup)
    if friend or foe:
        if not edited.npc:
            raise Refusal(f"{who.name} is a player character, and neither friend nor foe.")
        edited, sheet = replace(edited, friend=friend), {**sheet, "friend": ""}
    edited = replace(edited, items=_with_ids(play, edited.items))
    play.record(SheetEdited(edited, tuple(sheet), by_rule=play.effect_depth > 0))
    _count_entries(play, play.sheet(who.id), sheet)


@command(
    "remove",
    [word("who", WHO, many="commas")],
    title="Remove a character",
    also="delete character npc foe monster",
    menus=(MenuEntry("character", "x", "Remove for good"),),
)
def remove(play: Play, who: tuple[Character, ...]) -> None:
    """Remove a character, with their consequences and open choices."""
    for leaver in who:
        play.record(Removed(leaver.ref))
