"""Who is on stage, and the tracks on the players' sheets."""

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.adventure.sides import whereabouts
from lighthouse_tui.game.arguments import (
    NEW_NAME,
    PEOPLE,
    WHO,
    everyone_in,
    field,
    flag,
    named,
    number,
    optional,
    word,
)
from lighthouse_tui.game.events.cast import BroughtOn, Died, Raised, SentOff
from lighthouse_tui.game.events.characters import EdgeGranted
from lighthouse_tui.game.events.plot import StandingMoved
from lighthouse_tui.game.events.pools import PoolChanged
from lighthouse_tui.game.events.tracks import TrackMoved, TrackRemoved, TrackSet
from lighthouse_tui.game.events.turns import JoinedOrder
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ForPlayers, Given, MenuEntry, topic
from lighthouse_tui.game.sheets.tracks import all_tracks, as_held, count_on, tracks_of
from lighthouse_tui.game.state.character import Character, Track
from lighthouse_tui.game.state.value import PARTY, called
from lighthouse_tui.words import fold, match_name

command = topic("Characters")

_TRACK = word("track", named("No track is called", lambda p, given: p.campaign.tracks, "name"))


_STANDING = Track("standing")


def _read_gainer(play: Play, text: str, given: Given) -> Character:
    """Read a character's whole name, or else a faction's, or else the start of either."""
    now = play.campaign
    factions = {one.name: one for one in now.faction_stand_ins}
    faction = now.faction_called(text)
    if faction and not called(text, now.characters):
        return factions[faction.name]
    try:
        found: Character = PEOPLE.read(play, text, given)
    except Refusal:
        if not any(fold(name).startswith(fold(text)) for name in factions):
            raise
        found = factions[match_name(text, factions, "No faction is called")]
    return found


def _find_gainer(play: Play, who: int, given: Given) -> Character:
    factions = (one for one in play.campaign.faction_stand_ins if one.id == who)
    found: Character = next(factions, None) or PEOPLE.find(play, who, given)
    return found


_GAINER = replace(PEOPLE, read=_read_gainer, look_up=_find_gainer)


def _gainable(play: Play, given: Given) -> list[Track]:
    """The tracks that can be moved, with those that suit whoever is named first."""
    if any(play.campaign.faction_called(one.name) for one in given.get("who", ())):
        people = [one for one in given["who"] if play.campaign.character(one.id)]
        return [*(all_tracks(play.campaign, play.rules) if people else ()), _STANDING]
    tracks = all_tracks(play.campaign, play.rules)
    is_party = any(one.id == PARTY for one in given.get("who", ()))
    return sorted(tracks, key=lambda one: one.party != is_party)


TRACK = replace(named("No track is called", _gainable, "name"), is_lasting=True).offering(
    lambda play, given: [one.name for one in _gainable(play, given) if not one.hidden]
)


@command(
    "offstage",
    [word("who", PEOPLE, many="commas")],
    title="Send offstage, or mark absent",
    also="send off away absent leave exit missing flee npc player",
    says="{who} goes offstage",
    menus=(MenuEntry("character", "o", "Send offstage, or mark absent"),),
)
def offstage(play: Play, who: tuple[Character, ...]) -> None:
    """Send someone offstage, or mark a player absent. They keep everything."""
    for one in everyone_in(play, who):
        if one.offstage and not play.effect_depth:
            raise Refusal(f"{one.name} is offstage already.")
        play.record(SentOff(one.ref))


_OFFSTAGE = WHO.offering(
    lambda p, given: [o.name for o in p.campaign.characters if o.offstage and not o.dead]
)


@command(
    "onstage",
    [word("who", _OFFSTAGE, many="commas")],
    title="Bring someone back on",
    also="bring back return enter",
    says="{who} comes on",
)
def onstage(play: Play, who: tuple[Character, ...]) -> None:
    """Bring back someone who is offstage or absent. Unless a friend, they join a turn order."""
    for one in who:
        if not one.offstage:
            raise Refusal(f"{one.name} is here already.")
        play.record(BroughtOn(one.ref))
        if play.campaign.order and not one.friend:
            play.record(JoinedOrder(one.ref))


def _is_death_near(play: Play) -> bool:
    pool = play.rules.harm_pool
    return not pool or any(one.is_down(pool) for one in play.campaign.party)


@command(
    "die",
    [word("who", WHO, many="commas")],
    title="Someone dies",
    also="kill dead death slain",
    says="{who} dies",
    menus=(MenuEntry("character", "D", "They die", shown=_is_death_near),),
)
def die(play: Play, who: tuple[Character, ...]) -> None:
    """Someone dies. They leave the party and every roll, and stay in the cast and the story."""
    for one in who:
        if not one.dead:
            play.record(Died(one.ref))
        elif not play.effect_depth:
            raise Refusal(f"{one.name} is dead already.")


_DEAD = named(
    "Nobody dead is called", lambda p, given: [o for o in p.campaign.characters if o.dead]
)


@command(
    "raise",
    [word("who", _DEAD)],
    title="Bring back from the dead",
    also="resurrect alive life revive",
    says="{who} lives again",
)
def raise_dead(play: Play, who: Character) -> None:
    """Bring someone back from the dead, with at least a point left."""
    play.record(Raised(who.ref))
    if play.sheet(who.id).is_down(play.rules.harm_pool):
        play.record(PoolChanged(who.ref, play.rules.harm_pool, 1, "healing"))


@command(
    "cast",
    title="The cast: everyone met",
    also="npcs people everyone met",
    menus=(MenuEntry("table", "c", "The cast: everyone met"),),
    is_step=False,
)
def list_cast(play: Play) -> None:
    """List everyone met, and where they were last seen."""
    lines = [f"{one.name} · {whereabouts(play, one)}" for one in play.campaign.characters]
    play.say(*lines or ["Nobody has been met yet."])


@command(
    "track",
    [
        word("name", NEW_NAME),
        field("max", number("max", 1), "At most"),
        field("rename", NEW_NAME),
        flag("party", "One for the party"),
    ],
    title="Add a track to every sheet",
    also="experience xp counter new",
)
def set_track(
    play: Play, name: str, max: int | None = None, rename: str = "", party: bool = False
) -> None:
    """Put a count, such as experience, on every player's sheet, or change the one of that name."""
    if any(one.name in (fold(name), fold(rename)) for one in play.rules.tracks):
        raise Refusal(f"That track is part of {play.rules.title}, and is changed in its ruleset.")
    old = called(name, play.campaign.tracks)
    if rename and called(rename, play.campaign.tracks) not in (None, old):
        raise Refusal(f"There is a track called {rename} already.")
    limits.check(len(play.campaign.tracks) + (not old), limits.TRACKS, "tracks in a campaign")
    track = replace(old or Track(name, party=party), **({"max": max} if max else {}))
    play.record(TrackSet(replace(track, name=rename or track.name), name))


@command("untrack", [_TRACK], title="Remove a track", also="delete")
def remove_track(play: Play, track: Track) -> None:
    """Take a track off every sheet."""
    play.record(TrackRemoved(track.name))


def _why_not_gain(play: Play, who: Character) -> str:
    has_none = who.npc and not tracks_of(play.campaign, play.rules, who)
    return "only players have tracks" if has_none else ""


@command(
    "gain",
    [
        word("who", _GAINER, many="commas"),
        word("track", TRACK),
        optional("n", number("the amount", -limits.NUMBER), "How many"),
    ],
    title="Gain or lose on a track",
    also="experience xp award mark stress momentum give add take points",
    menus=(MenuEntry("character", "t", "Gain or lose on a track", _why_not_gain),),
    says="{who} gains {n|1} {track}",
    players=ForPlayers(("who", "track", "n")),
)
def gain(play: Play, who: tuple[Character, ...], track: Track, n: int | None = 1) -> None:
    """Move a track, or a faction's standing, by 1 or by any number. It stops at its ends."""
    if track is _STANDING:
        for one in who:
            if play.asker.role != "gm" and not play.effect_depth:
                raise Refusal("Only the GM can do that.")
            if not (faction := play.campaign.faction_called(one.name)):
                raise Refusal(f"Only a faction has a standing, and {one.name} is not one.")
            play.record(StandingMoved(faction, n or 0))
        return
    if track.party and play.asker.role != "gm":
        raise Refusal(f"{track.shown} is shared, so only the GM can move it.")
    for one in who[:1] if track.party else everyone_in(play, who):
        has_it = track.npcs or not one.npc
        if play.effect_depth and (n == 0 or not has_it):
            continue  # an effect may fall on an NPC, who pays nothing on a track that they lack
        if not (has_it or track.party):
            raise Refusal(f"Only players have {track.shown}, and {one.name} is not one.")
        held = as_held(play.campaign, play.rules, one, track)
        if play.effect_depth and n is None and count_on(play.campaign, one, held) == held.first:
            continue
        at = len(play.events)
        play.record(TrackMoved(PARTY if track.party else one.ref, track.name, n))
        done = play.events[at]
        lost = abs(n - done.moved) if n and isinstance(done, TrackMoved) else 0
        if lost and not (play.effect_depth or held.when_full):
            play.say(f"{track.shown} had no room for {lost:,} of that.")


@command(
    "reset",
    [word("who", PEOPLE, many="commas"), word("track", TRACK)],
    title="Reset a track",
    also="clear track",
    says="{who}'s {track} goes back to its start",
)
def reset(play: Play, who: tuple[Character, ...], track: Track) -> None:
    """Put a track back to its start."""
    gain(play, who, track, None)


@command(
    "advantage",
    [word("who", WHO)],
    title="Give advantage on the next roll",
    also="edge set up inspiration help",
    says="{who} has advantage next",
)
def grant_advantage(play: Play, who: Character) -> None:
    """Give someone advantage on their next roll."""
    play.record(EdgeGranted(who.ref))
