"""What a procedure or a choice asks for: its options, its usual value, and what its effect gets."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.adventure.sides import rivals
from lighthouse_tui.game.arguments import (
    AMOUNT,
    CLOCK,
    DICE,
    POOL,
    TEXT,
    WHO,
    flag,
    number,
    one_of,
    read_text,
)
from lighthouse_tui.game.effects import thing_facts, values_for
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ArgumentType, Given, Param
from lighthouse_tui.game.rules.formula import worked_out
from lighthouse_tui.game.rules.ruleset import Ask, ChoiceRule, Procedure, Ruleset
from lighthouse_tui.game.sheets.books import things_for
from lighthouse_tui.game.sheets.things import abilities, defined, part_called, unmarked_parts
from lighthouse_tui.game.state.campaign import Campaign, Choice
from lighthouse_tui.game.state.character import PARTY_SHEET, Character
from lighthouse_tui.game.state.outcome import Outcome, ProgressClock
from lighthouse_tui.words import cited, fold, match_name, read_name, unaccented, whole_number


class Scene(NamedTuple):
    """The situation in which a procedure or a choice asks for its arguments."""

    campaign: Campaign
    rules: Ruleset
    who: Character  # @self
    choice: Choice | None = None


def options_for(scene: Scene, rule: Procedure, ask: Ask) -> list[str] | None:
    """An ask's possible answers, likeliest first, or None where anything may be typed."""
    now, rules, who, choice = scene
    match ask.kind:
        case "who":
            return [one.name for one in now.present]
        case "foe" | "ally":
            people = rivals(now, rules, who, ask.kind == "foe")
            opponent = choice.versus if choice and ask.kind == "foe" else None
            return [one.name for one in sorted(people, key=lambda one: one.id != opponent)]
        case "item":
            return [one.name for one in who.items if one.state != "destroyed"]
        case "outcome":
            return [*_borne(scene, ask)]
        case "phrase":
            own = who.lists.get(rules.list_giving("option"), ())
            gone = {one.id for one in now.characters if one.offstage or one.secret}
            here = (o for o in now.outcomes[::-1] if not (o.secret or o.away or o.who in gone))
            near = (who.id, PARTY_SHEET.id)
            texts = [o.text for o in here if not o.is_boost and (choice or o.who in near)]
            return [*dict.fromkeys([*texts, *own] if choice else [*own, *texts])]
        case "stat":
            return _raisable(scene, ask)
        case "ability":
            level = worked_out(ask.max or 0, values_for(now, rules, who, {}))
            return [one.name for one in things_for(now, rules, who, ask.of, level)]
        case "thing":
            held = {fold(one) for one in who.lists.get(ask.into, ())}
            offered = things_for(now, rules, who, ask.of)
            offered.sort(key=lambda one: who.id == PARTY_SHEET.id and len(one.playbooks) != 1)
            return [one.name for one in offered if fold(one.name) not in held]
        case "part":
            return [*unmarked_parts(now, rules, who)]
        case "known":
            return [one.name for one in abilities(now, rules, who)]
        case "clock":
            clocks = [one for one in now.progress if not one.is_full]
            # Progress is mostly on the newest or a ranked clock, and trouble on the oldest.
            if isinstance(rule, ChoiceRule) and (rule.keeps_open or rule.rolls):
                clocks = sorted(clocks, key=lambda one: bool(one.rank))[::-1]
            # But its own last clock comes first, and another choice's comes last.
            last, others = now.last_clocks.get(rule.shown), now.last_clocks.values()
            clocks.sort(key=lambda one: (one.id != last, one.id in others))
            if isinstance(rule, ChoiceRule):
                clocks.sort(key=lambda one: one.danger == ("success" in rule.on))
            return [one.name for one in clocks]
        case "pool":
            stat = rules.stat(choice.stat).pool if choice else ""
            usual = ask.default or (choice and choice.is_threat and choice.pool) or stat
            return sorted((o.name for o in rules.pools), key=(usual or rules.harm_pool).__ne__)
    return [*ask.of] if ask.kind == "word" else None


def is_trouble(campaign: Campaign, rules: Ruleset, clock: ProgressClock) -> bool:
    """Whether a clock is marked as a danger, or has been ticked only by costs."""
    ticked = (o for o in rules.choices if campaign.last_clocks.get(o.shown) == clock.id)
    return clock.danger or {"success" in one.on for one in ticked} == {False}


def _borne(scene: Scene, ask: Ask) -> dict[str, Outcome]:
    """The outcomes that an ask may name, by their words and newest first.

    An ask that lists words in `of` takes only outcomes that wait for one. In a choice, the GM may
    name anyone's outcome, after its bearer's name.
    """
    now, found, people = scene.campaign, dict[str, Outcome](), {scene.who.id: ""}
    if scene.choice and ask.gm:
        people = {one.id: f"{one.name}: " for one in now.present}
    for one in now.outcomes[::-1]:
        if one.who in people and (not ask.of or one.until in ask.of):
            found.setdefault(people[one.who] + one.text, one)
    return found


def _raisable(scene: Scene, ask: Ask) -> list[str]:
    """The stats, or the fields that an ask lists, that are below the ask's `max`."""
    rules, values = scene.rules, values_for(*scene[:3], {})
    free = rules.free_stats.names if rules.free_stats else ()
    names = ask.of or dict.fromkeys([*scene.who.stats, *free])
    most = limits.NUMBER if ask.max == "" else worked_out(ask.max, values)
    below = [name for name in names if _rating(scene, values, name) < most]

    def likelihood(name: str) -> int:
        own = values.copy()
        own[f"group.{rules.stat(name).group}"] = 1
        return worked_out(ask.default or 0, own)

    return sorted(below, key=likelihood, reverse=True)


def _rating(scene: Scene, values: Mapping[str, Any], name: str) -> int:
    """The number that raising a field changes: a pool's maximum, or any other's value."""
    is_pool = name in scene.who.pools and name not in scene.who.stats
    return scene.who.pools[name].max if is_pool else int(values[f"'{name}"])


def in_full(text: str, known: Sequence[str]) -> str:
    """Complete `text` to the known text that it equals or uniquely begins, if there is one."""
    begun = [one for one in known if unaccented(one).startswith(unaccented(text))]
    same = [one for one in begun if unaccented(one) == unaccented(text)]
    return (same or begun)[0] if text and (same or len(begun) == 1) else text


def _thing_in_full(text: str, known: Sequence[str]) -> str:
    """As `in_full`, and a name's "A" or "An" may be left off."""
    bare = {re.sub(r"(?i)^an? ", "", one): one for one in known}
    return bare.get(in_full(text, [*bare]), in_full(text, known))


def owner_of(play: Play, phrase: str) -> str:
    """Who has that phrase on their sheet, or bears it."""
    now, own = play.campaign, play.rules.list_giving("option")
    bearers = {one.who for one in now.outcomes if one.text == phrase and not one.secret}
    owners = (o for o in now.present if o.id in bearers or phrase in o.lists.get(own, ()))
    return next((f"{one.name}'s" for one in owners if not one.secret), "")


def _ability_words(play: Play, name: str) -> str:
    known = defined(play.campaign, play.rules)
    thing = known.get(("ability", fold(name))) or known.get(("item", fold(name)))
    if thing and thing.parts:
        return f"{thing.text}. {thing.parts[0].text}"
    if not thing and (found := part_called(play.campaign, play.rules, name)):
        return found[0].parts[found[1] - 1].text
    return (thing.text or thing_facts(play, thing, PARTY_SHEET)) if thing else ""


def usual_for(
    scene: Scene, rule: Procedure, ask: Ask, numbers: Mapping[str, Any]
) -> str | int | None:
    """An ask's answer when none is given."""
    is_formula = ask.kind == "amount" and "(" in str(ask.default)  # or else it is dice
    if is_formula or (ask.kind == "number" and ask.default != ""):
        usual = worked_out(ask.default, values_for(*scene[:3], numbers))
        return usual if usual >= ask.min or "damage" not in str(ask.default) else None
    if ask.kind in ("pool", "phrase"):
        return next(iter(options_for(scene, rule, ask) or ()), None)
    return None if ask.kind == "stat" else ask.default or None


def answers_to(
    scene: Scene, rule: Procedure, given: Given, numbers: Mapping[str, Any] = {}
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The @names and the formula values that a procedure's answers give its effect."""
    names, values = dict[str, Any](), dict(numbers)
    for ask in sorted(rule.asks, key=lambda one: one.kind == "number"):
        value = given[ask.name] if ask.name in given else usual_for(scene, rule, ask, values)
        if ask.kind == "number" and value is None and ask.default != "":
            raise Refusal(f"Say {ask.shown.lower()}.")
        if ask.kind == "number" and value and ask.max != "":
            most = worked_out(ask.max, values_for(*scene[:3], values))
            whole_number(str(value), ask.shown.lower(), ask.min, most)
        is_own = isinstance(value, Character) and value.id == scene.who.id
        if is_own and ask.kind in ("foe", "ally"):
            raise Refusal(f"{rule.name} is for someone other than {scene.who.name}.")
        names[ask.name] = (
            value if isinstance(value, int | None) else getattr(value, "name", str(value))
        )
        if isinstance(value, tuple):
            names[ask.name] = tuple(one.name for one in value)
        values[ask.name] = value if isinstance(value, int) else bool(value)
        if ask.kind == "pool":
            values[ask.name] = scene.who.pools[str(value)].now if value in scene.who.pools else 0
        if ask.kind == "stat":
            values[ask.name] = _rating(scene, values_for(*scene[:3], {}), str(value))
            values |= {f"{ask.name}.{name}": name == value for name in ask.of}
            names["group"] = scene.rules.stat(str(value)).group
        if ask.kind == "outcome":
            borne = _borne(scene, ask).get(str(value))
            values[ask.name] = borne.rating if borne else 0
            if borne and scene.choice:
                names |= {ask.name: borne.text, "bearer": scene.campaign.name_of(borne.who)}
        if ask.kind == "thing":
            thing = defined(scene.campaign, scene.rules).get(("item", fold(str(value))))
            carried = thing.carried if thing else {}
            values |= {f"{ask.name}.{name}": int(n) for name, n in carried.items()}
            values |= {ask.name: bool(carried), f"{ask.name}.given": bool(value)}
        if ask.kind == "word":
            values |= {word: word == value for word in ask.of}
    return names, values


SceneOf = Callable[[Play, Given], tuple[Scene, Mapping[str, Any]]]
# For the kinds that must be one of their options, the refusal of anything else.
_MISSING = {
    "ability": "They cannot take",
    "known": "They have no ability called",
    "outcome": "They have nothing of that kind called",
    "part": "They have no unmarked ability called",
}


def _read(ask: Ask, scene: Scene, text: str, options: list[str]) -> str:
    """What typed text means, for the kinds of ask whose answer is words."""
    match ask.kind:
        case "item":
            return text
        case "ability" if not options:  # any name will do where there is no book to pick from
            return read_name(text)
        case "thing":
            return _thing_in_full(read_name(text), [*options, *scene.who.lists.get(ask.into, ())])
        case "phrase":
            boosts = [
                o.text for o in scene.campaign.outcomes if o.is_boost and o.text not in options
            ]
            if (meant := in_full(read_text(text), [*options, *boosts])) in boosts:
                raise Refusal(f"{cited(meant)} is good for one free use, and for nothing else.")
            return meant
    return match_name(text, options, _MISSING[ask.kind])


def _argument_type(rule: Procedure, ask: Ask, scene_of: SceneOf) -> ArgumentType:
    def options(play: Play, given: Given) -> list[str]:
        return options_for(scene_of(play, given)[0], rule, ask) or []

    def read(play: Play, text: str, given: Given) -> str:
        return _read(ask, scene_of(play, given)[0], text, options(play, given))

    match ask.kind:
        case "number":
            return number(ask.shown.lower(), ask.min)
        case "amount" | "text":
            return AMOUNT if ask.kind == "amount" else TEXT
        case "stat":
            return one_of("one that can be raised", options)
        case "word":
            return one_of(f"a {ask.name}", ask.of)
        case "who" | "foe" | "ally" | "clock" | "pool":
            return {"clock": CLOCK, "pool": POOL}.get(ask.kind, WHO).offering(options)
        case "ability" | "known" | "part" | "thing":
            is_closed = ask.kind == "part"
            return ArgumentType(str, read, options, is_closed=is_closed, about=_ability_words)
        case "phrase":
            return ArgumentType(str, read, options, "text", about=owner_of)
    return ArgumentType(str, read, options, is_closed=ask.kind == "outcome")


def _param(rule: Procedure, ask: Ask, scene_of: SceneOf) -> Param:
    def usual(play: Play, given: Given) -> str:
        if any(o.kind == "thing" and f"{o.name}." in str(ask.default) for o in rule.asks):
            return ""  # it follows from the thing, which is yet to be picked
        scene, numbers = scene_of(play, given)
        pools = replace(rule, asks=tuple(one for one in rule.asks if one.kind == "pool"))
        value = usual_for(scene, rule, ask, answers_to(scene, pools, given, numbers)[1])
        if ask.kind in ("number", "amount"):
            return str(max(1, ask.min) if value is None else value)
        return str(value or "")

    if ask.kind == "flag":
        return replace(flag(ask.name, ask.shown), hint=ask.hint)
    if ask.kind == "who" and ask.of == ("players",):
        players = WHO.offering(lambda play, given: [one.name for one in play.campaign.party])
        return Param(ask.name, ask.style, players, ask.shown, many="commas", hint=ask.hint)
    param = Param(ask.name, ask.style, _argument_type(rule, ask, scene_of), ask.shown)
    return replace(param, usual=usual, hint=ask.hint, shows=ask.shows, playbooks=ask.playbooks)


def params_for(rule: Procedure, scene_of: SceneOf) -> list[Param]:
    """The parameters of a procedure's or a choice's command."""
    throws = any(ask.kind == "amount" for ask in rule.asks) or re.search(r"\dd\d", rule.does)
    return [*(_param(rule, ask, scene_of) for ask in rule.asks), *([DICE] if throws else [])]


def for_players(rule: Procedure) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
    """The names of the asks that a player may answer, of those that are ids, and of counts."""
    own = [ask for ask in rule.asks if not ask.gm]
    return (
        tuple(ask.name for ask in own),
        tuple(ask.name for ask in own if ask.kind in ("who", "foe", "ally", "clock")),
        tuple(
            ask.name
            for ask in own
            if ask.kind == "amount" or (ask.kind == "number" and ask.style == "word")
        ),
    )
