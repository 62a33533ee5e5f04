"""Finding an NPC's template by name."""

from lighthouse_tui.game.arguments import named
from lighthouse_tui.game.books import all_templates
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import fold

TEMPLATE = named("No template is called", lambda p, g: all_templates(p.campaign, p.rules), "name")


def find_template(play: Play, name: str) -> Character | None:
    """The one of that whole name."""
    known = all_templates(play.campaign, play.rules)
    return next((one for one in known if fold(one.name) == fold(name)), None)
