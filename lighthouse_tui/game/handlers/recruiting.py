"""Bringing in characters from a file."""

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal, blaming
from lighthouse_tui.game.arguments import ENCODING, PATH, flag, from_screen, word
from lighthouse_tui.game.events.tracks import TrackMoved, TrackSet, held_track
from lighthouse_tui.game.handlers.characters import add_characters
from lighthouse_tui.game.handlers.things import put_on
from lighthouse_tui.game.host import Recruit
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import topic
from lighthouse_tui.game.sheets.things import defined
from lighthouse_tui.game.sheets.tracks import count_on
from lighthouse_tui.game.state.conform import fit_sheet
from lighthouse_tui.game.state.value import PARTY, called
from lighthouse_tui.words import fold

command = topic("Preparation")


@command(
    "recruit",
    [word("file", PATH), ENCODING, flag("preview"), from_screen("found", tuple[Recruit, ...])],
    title="Import a party from a file",
    also="import party characters spreadsheet csv foundry actor fari sheet bring in",
)
def recruit(
    play: Play,
    file: str,
    encoding: str = "",
    preview: bool = False,
    found: tuple[Recruit, ...] = (),
) -> None:
    """Bring in characters from a spreadsheet, a note, Foundry, Fari or another campaign."""
    if file.lower().endswith(".toml"):
        _from_campaign(play, file, preview)
        return
    # The screen has shown how they were read already.
    recruits, notes = (found, ()) if found else play.host.files.read_party(file, encoding)
    for one in () if preview else recruits:
        with blaming(file):
            _take(play, one)
    play.say(*(f"{one.sheet.name}: {line}" for one in recruits if not found for line in one.lines))
    play.say(*notes)


def _take(play: Play, one: Recruit) -> None:
    add_characters(play, one.sheet)
    who, known = play.campaign.characters[-1], defined(play.campaign, play.rules)
    for name in one.conditions:
        if condition := known.get(("condition", fold(name))):
            put_on(play, (who,), condition)
    for name, count in one.counts.items():
        track = held_track(play, who.ref, name)
        if track and (by := count - count_on(play.campaign, play.sheet(who.ref), track)):
            play.record(TrackMoved(PARTY if track.party else who.ref, name, by))


def _from_campaign(play: Play, file: str, preview: bool) -> None:
    other = play.host.files.read_campaign(file)
    players = [one for one in other.characters if not (one.npc or one.dead)]
    if not players:
        raise Refusal(f"{file} has no player characters.")
    if preview:
        play.say(*(one.name for one in players))
        return
    for one in players:
        sheet = replace(one, edge=False, offstage=False, last_seen=None)
        for track in other.tracks:
            if track.name in one.tracks and not called(track.name, play.campaign.tracks):
                play.record(TrackSet(track, track.name))
        add_characters(play, fit_sheet(sheet, play.rules, one.name))
