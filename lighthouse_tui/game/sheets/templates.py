"""Finding an NPC's template by name: the campaign's own, a stat block in a note, or the game's."""

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.adventure.casting import Role, roles_in
from lighthouse_tui.game.adventure.figures import with_figures
from lighthouse_tui.game.arguments import named
from lighthouse_tui.game.host import NO_HOST, Room
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Given
from lighthouse_tui.game.sheets.books import all_templates, fitted_foe
from lighthouse_tui.game.sheets.fields import blank_sheet
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.value import called
from lighthouse_tui.words import cited, fold, listed, match_name


def _in_notes(play: Play) -> list[str]:
    return [] if play.host is NO_HOST else play.host.notes.foes()


def _room_here(play: Play) -> Room | None:
    here = None if play.host is NO_HOST or play.is_replay else play.campaign.here
    return play.host.notes.room(here.note) if here and here.note else None


def template_names(play: Play, room: Room | None = None) -> list[str]:
    """Every template's name, and the NPCs described in `room`, or else in the party's room."""
    kept = {fold(one.name): one.name for one in all_templates(play.campaign, play.rules)}
    room = room or _room_here(play)
    for name in (*_in_notes(play), *(room.described if room else ())):
        kept.setdefault(fold(name), name)
    return [*kept.values()]


def named_in(play: Play, prose: str) -> list[Role]:
    """The templates that some prose mentions."""
    return roles_in(prose, template_names(play))


def find_template(play: Play, name: str, room: Room | None = None) -> Character | None:
    """The template of that whole name. Numbers in the room's note overrule its own."""
    found, room = _kept_template(play, name), room or _room_here(play)
    described = room.described.items() if room else ()
    if not (own := next((one for one in described if fold(one[0]) == fold(name)), None)):
        return found
    play.has_read_files = True
    sheet, unread = with_figures(found or blank_sheet(own[0], play.rules, True), own[1], play.rules)
    parts = listed(map(cited, unread), "and") if unread else ""
    warning = f"Not understood, so only in {sheet.name}'s notes: {parts}."
    own_words = [*(o.short for o in play.rules.pools[:1]), *(o.short for o in play.rules.numbers)]
    if play.rules.attack and any(own_words):
        warning += f" This game's foes have {listed(filter(None, own_words), 'and')}."
    if unread and warning not in play.said:
        play.say(warning)
    return sheet


def _kept_template(play: Play, name: str) -> Character | None:
    found = called(name, all_templates(play.campaign, play.rules))
    if found and any(one is found for one in play.campaign.templates):
        return found
    if not (written := next((one for one in _in_notes(play) if fold(one) == fold(name)), "")):
        return found
    play.has_read_files = True
    return fitted_foe(play.host.notes.foe(written), play.rules)


def _look_up(play: Play, name: object, given: Given) -> Character:
    if not (found := find_template(play, str(name))):
        raise Refusal("That is no longer there.")
    return found


def _read(play: Play, text: str, given: Given) -> Character:
    return _look_up(play, match_name(text, template_names(play), "No template is called"), given)


TEMPLATE = replace(
    named("", lambda play, given: (), "name"),
    read=_read,
    options=lambda play, given: template_names(play),
    look_up=_look_up,
)
