"""Writing and listing moves."""

from typing import Any

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    MAYBE_TEXT,
    NEW_NAME,
    SECRET,
    WHO,
    field,
    flag,
    named,
    word,
)
from lighthouse_tui.game.effects import check_effect
from lighthouse_tui.game.events.base import reacts_to
from lighthouse_tui.game.events.phones import RollCalled
from lighthouse_tui.game.events.preparation import MoveRemoved, MovesWritten
from lighthouse_tui.game.events.rolls import Rolled, Ruled
from lighthouse_tui.game.language.line import quote
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, Given, MenuEntry, Param, register, topic
from lighthouse_tui.game.results.moves import EFFECT_AFTER, PICKS_PARTED_BY, all_moves, words_param
from lighthouse_tui.game.results.offers import RESULT_NAMES, result_names
from lighthouse_tui.game.roll.asked import MOVE
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.value import called
from lighthouse_tui.words import capital, dotted, fold, match_word, split_list

command = topic("Preparation")


def _stat_names(play: Play, given: Given) -> list[str]:
    return ["", *(one.name for one in (*play.rules.stats, *play.rules.derived))]


def _move_params(rules: Ruleset) -> list[Param]:
    labels = {band.key: capital(band.shown) for band in rules.roll.bands}
    return [
        word("name", NEW_NAME),
        field("stat", MAYBE_TEXT.offering(_stat_names), capital(rules.words.stat)),
        *(
            field(words_param(one), MAYBE_TEXT, labels.get(one, ""), one)
            for one in rules.roll.names
        ),
        flag("public", "On the phones now"),
    ]


@command("move", _move_params, title="Write a move", also="write new playbook")
def write_move(
    play: Play, name: str, stat: str | None = None, public: bool = False, **words: str
) -> None:
    """Write or change a move. In its words, | begins each thing to pick, and -> an effect."""
    rules, known = play.rules, all_moves(play.campaign, play.rules)
    move = called(name, known) or Move(name, secret=True)
    if stat is not None:
        stats, what = split_list(fold(stat)), f"a {rules.words.stat}"
        if not rules.free_stats:
            stats = tuple(match_word(one, _stat_names(play, {})[1:], what) for one in stats)
        move = replace(move, stats=stats)
    results, does = dict(move.results), dict(move.does)
    for result in rules.roll.names:
        if (text := words.get(words_param(result))) is not None:
            first, *picks = (part.partition(EFFECT_AFTER) for part in text.split(PICKS_PARTED_BY))
            parts = [first, *(one for one in picks if one[0].strip())]
            said, effects = (tuple(part[at].strip() for part in parts) for at in (0, 2))
            for effect in effects:
                check_effect(play, effect, RESULT_NAMES, result_names(rules, rules.roll))
            alike = [one.key for one in rules.roll.bands if one.result == result]
            for other in alike if len(alike) == 1 else ():  # the same result, by its own name
                results[other], does[other] = "", ""
            results[result] = said if said[1:] or any(effects) else said[0]
            does[result] = effects if any(effects) else ""
    if not (results := {result: said for result, said in results.items() if said}):
        raise Refusal(f'Give it words for a result, as in: {rules.roll.names[0]}="…"')

    does = {result: effects for result, effects in does.items() if effects}
    is_secret = move.secret and not public
    play.record(MovesWritten((replace(move, results=results, does=does, secret=is_secret),)))
    limits.check(len(play.campaign.moves), limits.MOVES, "moves in a campaign")


@reacts_to(Rolled, Ruled, RollCalled)
def _make_known(play: Play, event: Rolled | Ruled | RollCalled) -> None:
    """The players know a secret move once it has been made or called for in the open."""
    about = event.call if isinstance(event, RollCalled) else event.choice
    if not (about and about.move) or event.secret or about.who in play.campaign.hidden:
        return
    for move in play.campaign.moves:
        if move.secret and move.name == about.move:
            play.swap("moves", move, replace(move, secret=False))


def list_moves(play: Play) -> None:
    lines = [dotted(one.name, ", ".join(one.stats)) for one in all_moves(play.campaign, play.rules)]
    play.say(*lines or ["There are no moves yet. Write one with move, or import a package."])


@register
def _list_command(rules: Ruleset) -> list[Command]:
    entry = MenuEntry("table", "m", "Moves", shown=lambda p: bool(all_moves(p.campaign, p.rules)))
    key = "" if rules.battle else "M"  # which a battle has for marking who has acted
    record: dict[str, Any] = {
        "key": key,
        "label": "Moves",
        "title": "Roll a move",
        "also": "playbook list",
        "is_step": False,
    }
    return [
        Command("moves", "List the moves.", list_moves, (), "Preparation", menus=(entry,), **record)
    ]


_OWN = named("You have written no move called", lambda play, given: play.campaign.moves, "name")


@command("unmove", [word("move", _OWN)], title="Remove a move")
def remove_move(play: Play, move: Move) -> None:
    """Remove a move that was written or imported."""
    play.record(MoveRemoved(move.name))


@topic("Rolls")(
    "make",
    [word("who", WHO), word("move", MOVE), SECRET],
    title="Make a move with no roll",
    also="move unrolled milestone oracle",
    says="{who} makes {move}",
)
def make_move(play: Play, who: Character, move: Move, secret: bool = False) -> None:
    """Make a move that is not rolled, and be offered what it lists."""
    if not move.unrolled:
        raise Refusal(f'{move.name} is rolled: roll {quote(who.name)} "{move.name}"')
    number = play.new_choice_number(who.id, True)
    choice = Choice(number, who.ref, "success", secret=secret, move=move.name, unrolled=True)
    play.record(Ruled(choice, secret=secret))
