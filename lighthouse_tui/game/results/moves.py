"""Moves: rolls that have words of their own for each result."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from lighthouse_tui.game.rules.formula import worked_out
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.rules.ruleset import Edition, Ruleset
from lighthouse_tui.game.sheets.things import abilities, unreplaced
from lighthouse_tui.game.sheets.tracks import holds, sheet_values, tracks_of
from lighthouse_tui.game.state.campaign import Campaign, Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.game.state.value import merged
from lighthouse_tui.words import fold

ANY_METER = "* "  # as in the stat "* health", which is that meter on any card of theirs


def all_moves(campaign: Campaign, rules: Ruleset) -> list[Move]:
    """The game's moves and the campaign's, which replace any of the same name."""
    return list(merged(*rules.moves, *campaign.moves))


def move_of(campaign: Campaign, rules: Ruleset, choice: Choice) -> Move | None:
    known = (*campaign.moves, *rules.moves) if choice.move else ()
    return next((one for one in known if one.name == choice.move), None)


def is_open_to(move: Move, who: Character) -> bool:
    return holds(who, move.ability or move.name) if move.ability or move.learnt else True


def stats_for(campaign: Campaign, rules: Ruleset, move: Move, who: Character) -> list[str]:
    """The stats that someone may roll a move with: its own, and any that their abilities allow."""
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
    """The clocks to offer for a move: those of its kind first, and then the newest."""
    kind = move.kind if move else ""
    return sorted(
        campaign.progress, key=lambda one: (one.kind != kind != "", not one.rank, -one.id)
    )


def clock_meant(campaign: Campaign, rules: Ruleset, choice: Choice) -> ProgressClock | None:
    """The clock that was rolled, or else the only open one of the move's kind."""
    if choice.clock:
        return next((one for one in campaign.progress if one.id == choice.clock), None)
    move = move_of(campaign, rules, choice)
    alike = [o for o in campaign.progress if move and o.kind == move.kind != "" and not o.secret]
    return alike[0] if len(alike) == 1 else None


def parts_of(campaign: Campaign, rules: Ruleset, choice: Choice | None) -> list[tuple[str, str]]:
    """A move's result as (text, effect) pairs: the result itself, and then each pick."""
    if not choice or not (choice.move or choice.on_hit):
        return []
    move, rule = move_of(campaign, rules, choice), rules.roll_named(choice.roll)
    band = rule.band(choice.result_name)
    parts = move.parts_for(band, rule) if move and band else []
    more = [choice.on_hit] if choice.on_hit and choice.result != "failure" else []
    more += _aftermath(campaign, rules, choice, parts[0][0]) if parts else []
    if not more:
        return parts
    (words, effect), *picks = parts or [("", "")]
    return [(words, "; ".join(filter(None, (effect, *more)))), *picks]


def _aftermath(campaign: Campaign, rules: Ruleset, choice: Choice, words: str) -> list[str]:
    """What the edition adds to a move that is made with the main roll."""
    who = None if choice.roll or choice.unrolled else campaign.character(choice.who)
    return [
        one.does
        for edition in _editions(campaign, rules)
        for one in edition.after
        if who
        and choice.result in one.on
        and not any(fold(said) in fold(words) for said in one.unless)
        and worked_out(one.when, sheet_values(campaign, rules, who))
    ]


def words_of(campaign: Campaign, rules: Ruleset, choice: Choice | None) -> tuple[str, ...]:
    words = [words for words, _ in parts_of(campaign, rules, choice)]
    if choice and words:
        own = card_words(campaign, rules, campaign.character(choice.who), choice.move)
        words[0] = " ".join([words[0], *own])
    return tuple(words)


def card_words(campaign: Campaign, rules: Ruleset, who: Character | None, move: str) -> list[str]:
    """Reminders of a player's abilities that bear on the move and are not applied automatically."""
    if not (who and move) or who.npc:
        return []
    named = re.compile(rf"\b{re.escape(move.partition(' (')[0])}\b")
    own = [one.thing for one in abilities(campaign, rules, who) if not one.thing.secret]
    found = [(card.name, part) for card in own for part in card.parts]
    bare = (o for o in own if fold(move) in map(fold, o.moves) and not (o.effect or o.damage))
    found += [(one.name, one) for one in unreplaced([*bare]) if one.text]
    return [
        f"{name} ({_left_to_do(part)}): {' '.join(part.text.split())}"
        for name, part in found
        if not part.is_plain and (fold(move) in map(fold, part.moves) or named.search(part.text))
    ]


def _left_to_do(ability: Thing) -> str:
    if not ability.effect:
        return "apply it yourself"
    switched = ability.effect + (" and what a hit earns" if ability.on_hit else "")
    return f"its switch gives {switched}; apply the rest yourself"


def picks_left(campaign: Campaign, rules: Ruleset, choice: Choice, n: int = 1) -> int | None:
    """How many more picks the move allows from the list that has the nth, if it sets a limit."""
    move = move_of(campaign, rules, choice)
    most, among = move.limits.get(choice.result, (0, 0)) if move else (0, 0)
    taken = sum(str(at) in choice.taken for at in range(1, among + 1))
    return max(0, most - taken) if n <= among else None


def move_after(campaign: Campaign, rules: Ruleset, cost: str) -> Move | None:
    """The move that a cost's words name, and that is rolled once the cost is paid."""
    words = fold(re.sub(r"\d+ ", "", cost))
    rolled = (one for one in all_moves(campaign, rules) if one.opens and not one.unrolled)
    return next((one for one in rolled if fold(one.name) in words), None)


def _editions(campaign: Campaign, rules: Ruleset) -> list[Edition]:
    known = {one.name for one in campaign.moves} if rules.editions else set()
    return [one for one in rules.editions if one.has in known]


def left_out(campaign: Campaign, rules: Ruleset) -> set[str]:
    """The names that every imported edition of the game lacks."""
    lacks = [{*one.lacks} for one in _editions(campaign, rules)]
    return set.intersection(*lacks) if lacks else set()


def is_solo(campaign: Campaign, rules: Ruleset) -> bool:
    return rules.solo and sum(not (one.npc or one.dead) for one in campaign.characters) <= 1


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
