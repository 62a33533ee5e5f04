"""Moves: rolls that have words of their own for each result."""

from collections.abc import Iterable

from msgspec.structs import replace

from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign, Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.game.things import abilities
from lighthouse_tui.game.tracks import holds, tracks_of
from lighthouse_tui.words import fold

ANY_METER = "* "  # as in the stat "* health", which is that meter on any card of theirs


def all_moves(campaign: Campaign, rules: Ruleset) -> list[Move]:
    """The campaign's own replace the game's of the same name."""
    return list({fold(one.name): one for one in (*rules.moves, *campaign.moves)}.values())


def move_of(campaign: Campaign, rules: Ruleset, choice: Choice) -> Move | None:
    known = (*campaign.moves, *rules.moves) if choice.move else ()
    return next((one for one in known if one.name == choice.move), None)


def is_open_to(move: Move, who: Character) -> bool:
    return holds(who, move.ability or move.name) if move.ability or move.learnt else True


def stats_for(campaign: Campaign, rules: Ruleset, move: Move, who: Character) -> list[str]:
    """Its own, and any that their abilities allow. A meter that they lack is left out."""
    parts = (o for held in abilities(campaign, rules, who) for o in (held.thing, *held.thing.parts))
    allowed = (
        name for one in parts if fold(move.name) in map(fold, one.moves) for name in one.stats
    )
    meters = [fold(one.name) for one in tracks_of(campaign, rules, who) if one.ability]
    found = []
    for name in (*move.stats, *allowed):
        is_meter = name.startswith(ANY_METER)
        found += [one for one in meters if one.endswith(name[1:])] if is_meter else [name]
    return [*dict.fromkeys(found)]


def formula_for(move: Move, stat: str) -> str:
    of_meters = (
        f
        for name, f in move.values.items()
        if name.startswith(ANY_METER) and stat.endswith(name[1:])
    )
    return move.values.get(stat) or next(of_meters, "")


def clocks_for(campaign: Campaign, move: Move | None) -> list[ProgressClock]:
    """Those of its kind come first, and the newest of them before the rest."""
    kind = move.kind if move else ""
    return sorted(
        campaign.progress, key=lambda one: (one.kind != kind != "", not one.rank, -one.id)
    )


def clock_meant(campaign: Campaign, rules: Ruleset, choice: Choice) -> ProgressClock | None:
    """The one that was rolled, or else the only one of the move's kind that is no secret."""
    if choice.clock:
        return next((one for one in campaign.progress if one.id == choice.clock), None)
    move = move_of(campaign, rules, choice)
    alike = [o for o in campaign.progress if move and o.kind == move.kind != "" and not o.secret]
    return alike[0] if len(alike) == 1 else None


def parts_of(campaign: Campaign, rules: Ruleset, choice: Choice | None) -> list[tuple[str, str]]:
    """Words and effect: what the choice's move says of its result, and then each thing to pick."""
    if not choice or not (choice.move or choice.on_hit):
        return []
    move, rule = move_of(campaign, rules, choice), rules.roll_named(choice.roll)
    band = rule.band(choice.result_name)
    parts = move.parts_for(band, rule) if move and band else []
    if choice.on_hit and choice.result != "failure":
        (words, effect), *picks = parts or [("", "")]
        return [(words, "; ".join(filter(None, (effect, choice.on_hit)))), *picks]
    return parts


def words_of(campaign: Campaign, rules: Ruleset, choice: Choice | None) -> tuple[str, ...]:
    return tuple(words for words, _ in parts_of(campaign, rules, choice))


def suited(moves: Iterable[Move], rules: Ruleset) -> tuple[Move, ...]:
    """The moves with only this game's stats, or none if they are for another game."""
    known = {one.name for one in (*rules.stats, *rules.derived)}
    rolls = {one.name: one.stats for one in rules.rolls}

    def fits(move: Move, name: str) -> bool:
        if move.roll:
            return name in rolls.get(move.roll, ())
        return name in known or name in move.values or name.startswith(ANY_METER)

    fitted = [replace(o, stats=tuple(name for name in o.stats if fits(o, name))) for o in moves]
    if not any(known.intersection(one.stats) for one in fitted):
        return ()
    return tuple(replace(one, roll=one.roll if one.stats else "") for one in fitted)


def words_param(result: str) -> str:
    return f"words {result}"


PICKS_PARTED_BY, EFFECT_AFTER = "|", "->"  # in the words that the move command takes
