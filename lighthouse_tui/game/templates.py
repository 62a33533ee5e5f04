"""Finding an NPC's template by name: the campaign's own, a stat block in a note, or the game's."""

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import named
from lighthouse_tui.game.books import all_templates, fitted_foe
from lighthouse_tui.game.host import NO_HOST
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Given
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import fold, match_name


def _in_notes(play: Play) -> list[str]:
    return [] if play.host is NO_HOST else play.host.notes.foes()


def template_names(play: Play) -> list[str]:
    kept = [one.name for one in all_templates(play.campaign, play.rules)]
    taken = {*map(fold, kept)}
    return [*kept, *(name for name in _in_notes(play) if fold(name) not in taken)]


def find_template(play: Play, name: str) -> Character | None:
    """The template of that whole name."""
    known = all_templates(play.campaign, play.rules)
    found = next((one for one in known if fold(one.name) == fold(name)), None)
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
