"""A roll that a player asks for: which options are theirs, and what a call has fixed."""

from collections.abc import Mapping
from typing import Any

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ForPlayers, Given
from lighthouse_tui.game.roll.asked import Asked, option_arguments, option_param
from lighthouse_tui.game.roll.throwing import known_setup
from lighthouse_tui.game.rules.rolls import Option
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.call import Call
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.value import Who

_OWN = ("who", "stat", "number", "clock", "attempt", "tags", "spend", "dice", "move", "using")
_OF_AN_ATTACK = ("target", "kind", "weapon")
_PLAIN_TERMS = (
    "attempt", "tags", "adv", "spend", "ignore", "secret", "difficulty", "using", "without",
)  # fmt: skip


def call_from(asked: Asked, who: Character) -> Call:
    return Call(
        who.ref,
        asked.stat,
        asked.move.name if asked.move else "",
        modifier=asked.modifier or 0,
        helper=asked.helper.ref if asked.helper else None,
        versus=asked.versus.who.ref if asked.versus else None,
        versus_stat=asked.versus.stat if asked.versus else "",
        toward=Who(asked.toward.id) if asked.toward else None,
        against=tuple(asked.against or ()),
        options=tuple(name if n == 1 else f"{name}={n}" for name, n in asked.options.items()),
        **{name: getattr(asked, name) for name in _PLAIN_TERMS},
    )


def terms_of(call: Call, campaign: Campaign, rules: Ruleset) -> dict[str, Any]:
    """A call as arguments of `roll`, less a helper or an opponent who can no longer take part."""
    helper, versus = campaign.character(call.helper), campaign.character(call.versus)
    terms = {name: getattr(call, name) for name in _PLAIN_TERMS} | {
        "stat": call.stat or call.move,
        "move": call.stat and call.move,
        "modifier": call.modifier,
        "helper": helper and not helper.is_down(rules.harm_pool) and helper.id,
        "versus": versus and (versus.id, call.versus_stat),
        "toward": next((one.id for one in campaign.aimables if one.id == call.toward), None),
        "against": call.against if versus or not call.versus else (),
    }
    amounts = {name: int(n or 1) for name, _, n in (one.partition("=") for one in call.options)}
    terms |= option_arguments(rules.options, amounts)
    stated = {} if call.difficulty is None else {"difficulty": call.difficulty}
    return {name: value for name, value in terms.items() if value} | stated


def own_options(rules: Ruleset, roll: str) -> list[Option]:
    """The options that a player may set. Numbers and groups, such as position, are the GM's."""
    return [one for one in rules.options_of(roll) if not (one.group or one.number or one.gm)]


def rights(roll: str) -> ForPlayers:
    def arguments(play: Play, values: Mapping[str, Any]) -> list[str]:
        call = None if roll else play.campaign.call_for(play.asker.who)
        terms = terms_of(call, play.campaign, play.rules) if call else {}
        is_answer = all(values.get(name) == terms.get(name) for name in ("stat", "move"))
        repeated = [
            name for name, value in terms.items() if is_answer and values.get(name) == value
        ]
        return [
            *_OWN,
            "without",
            *(_OF_AN_ATTACK if roll == "attack" else ()),
            *(option_param(one.name) for one in own_options(play.rules, roll)),
            *repeated,
        ]

    return ForPlayers(arguments, refers=("clock", "target"))


def may_attack(rules: Ruleset, target: object) -> bool:
    """Whether a player may attack that target. An attack on another player is left to the GM."""
    return isinstance(target, Character) and target.npc and not target.is_down(rules.harm_pool)


def why_not_roll(campaign: Campaign, who: Character) -> str:
    """Why a player may not roll without being called on."""
    if who.dead:
        return f"{who.name} is dead."
    if who.offstage:
        return f"{who.name} is offstage. Ask the GM to bring them back."
    return "" if campaign.players_roll else "Rolls are off until the GM calls for one."


def _check_left_out(play: Play, asked: Asked, call: Call | None) -> None:
    """Refuse a player who switches off anything that their own words did not switch on."""
    names = {*asked.without}.difference(call.without if call else ())
    if not names:
        return
    fixed = ("tags", "words") if call and call.attempt else ("tags",)
    for one in known_setup(play.campaign, play.rules, asked, asked.who[0]).bearings:
        if one.name in names and one.cause in fixed:
            raise Refusal(f"{one.name} bears on that roll. Only the GM can leave it out.")


def check_own_roll(play: Play, asked: Asked, given: Given) -> None:
    who = asked.who[0]
    if asked.roll == "attack" and who.is_down(play.rules.harm_pool):
        raise Refusal(f"{who.name} is down.")
    if asked.target and not may_attack(play.rules, asked.target):
        raise Refusal(f"Ask the GM, if you mean to attack {asked.target.name}.")
    call, made = play.campaign.call_for(who.id), call_from(asked, who)
    if asked.roll or not call or (call.stat, call.move) != (made.stat, made.move):
        _check_left_out(play, asked, None)
        if reason := why_not_roll(play.campaign, who):
            raise Refusal(reason)
        return
    _check_left_out(play, asked, call)
    terms = terms_of(call, play.campaign, play.rules)
    has_terms = all(term in given and (given[term] or not terms[term]) for term in terms)
    if not (has_terms and {*call.tags} <= {*made.tags}):
        raise Refusal("The GM has called for that roll, so make it as it was called.")
