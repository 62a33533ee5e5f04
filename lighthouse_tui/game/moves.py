"""Moves: rolls that have words of their own for each result."""

from collections.abc import Iterable

from msgspec.structs import replace

from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign, Choice
from lighthouse_tui.words import fold


def all_moves(campaign: Campaign, rules: Ruleset) -> list[Move]:
    """The campaign's own replace the game's of the same name."""
    return list({fold(one.name): one for one in (*rules.moves, *campaign.moves)}.values())


def parts_of(campaign: Campaign, rules: Ruleset, choice: Choice | None) -> list[tuple[str, str]]:
    """Words and effect: what the choice's move says of its result, and then each thing to pick."""
    if not choice or not choice.move:
        return []
    move = next((one for one in all_moves(campaign, rules) if one.name == choice.move), None)
    rule = rules.roll_named(choice.roll)
    band = rule.band(choice.result_name)
    return move.parts_for(band, rule) if move and band else []


def words_of(campaign: Campaign, rules: Ruleset, choice: Choice | None) -> tuple[str, ...]:
    return tuple(words for words, _ in parts_of(campaign, rules, choice))


def suited(moves: Iterable[Move], rules: Ruleset) -> tuple[Move, ...]:
    """The moves with only this game's stats, or none if they are for another game."""
    known = {one.name for one in (*rules.stats, *rules.derived)}
    fitted = [
        replace(one, stats=tuple(name for name in one.stats if name in known)) for one in moves
    ]
    return tuple(fitted) if any(one.stats for one in fitted) else ()


def words_param(result: str) -> str:
    return f"words {result}"


PICKS_PARTED_BY, EFFECT_AFTER = "|", "->"  # in the words that the move command takes
