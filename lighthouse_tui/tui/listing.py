"""What the panes list, and in which order. The keys pick from the same lists."""

from collections.abc import Mapping
from operator import attrgetter

from lighthouse_tui.game.results.moves import all_moves
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign, Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import Outcome, ProgressClock

SKIP_KEY = "x"
TREASURE_KEY, BRING_KEY = "&", "!"  # at a place whose note has some
EXIT_KEYS = ("f3", "f4", "f5", "f6", "f7", "f8", "f9")


def exit_keys(keys: Mapping[str, str]) -> list[str]:
    """Those that the user has not given to an action. `keys` are by action."""
    return [one for one in EXIT_KEYS if one not in keys.values()]


def seated(campaign: Campaign) -> list[Character]:
    """Those here, players first and foes last. Nobody's place changes with the turn order."""
    return sorted(campaign.present, key=attrgetter("npc", "is_foe"))


def running(campaign: Campaign) -> list[ProgressClock | Outcome]:
    here = [one for one in campaign.outcomes if not one.away]
    return [*campaign.progress, *sorted(here, key=attrgetter("soonest"))]


def shown_choice(campaign: Campaign, number: int) -> Choice | None:
    """The choice of that number, or else the newest."""
    picked = [one for one in campaign.choices if one.number == number] or campaign.choices
    return picked[-1] if picked else None


def fallen_and_called(campaign: Campaign, rules: Ruleset) -> list[tuple[str, Move]]:
    """The players who are down and have a move to roll, such as Last Breath."""
    down = fallen_players(campaign, rules) if campaign.calls else ()
    called = {campaign.name_of(one.who): one.move for one in campaign.calls}
    moves = {one.name: one for one in all_moves(campaign, rules)} if down else {}
    return [(name, moves[called[name]]) for name in down if called.get(name) in moves]


def fallen_players(campaign: Campaign, rules: Ruleset) -> list[str]:
    return [one.name for one in campaign.party if one.is_down(rules.harm_pool)]
