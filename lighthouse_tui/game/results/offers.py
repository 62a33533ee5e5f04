"""What may be done about an open result, and what its formulas and effects may refer to."""

from typing import Any

from msgspec.structs import replace

from lighthouse_tui.game.asks import Scene, options_for, usual_for
from lighthouse_tui.game.effects import Names, names_used, values_for
from lighthouse_tui.game.events.rolls import ACCEPTED, ANSWERED
from lighthouse_tui.game.results.moves import clock_meant, left_out, parts_of
from lighthouse_tui.game.roll.dice import FACTS
from lighthouse_tui.game.roll.grading import GIVEN, Throw, facts_of
from lighthouse_tui.game.roll.setup import option_values, shifted
from lighthouse_tui.game.roll.working import Score
from lighthouse_tui.game.rules.formula import Formula, worked_out
from lighthouse_tui.game.rules.rolls import TONES, Band, Option, RollRule
from lighthouse_tui.game.rules.ruleset import ChoiceRule, Ruleset
from lighthouse_tui.game.state.campaign import Campaign, Choice
from lighthouse_tui.game.state.character import PARTY_SHEET, Character

# The @names that an effect has after a roll, besides those of any effect.
RESULT_NAMES = ("roller", "helper", "stat", "group", "pool", "clock", "weapon", "kind")


def tone_of(rules: Ruleset, rule: RollRule, band: Band) -> str:
    """What scripts get as a roll's result. An attack with a roll of its own hits or misses."""
    return band.key if rules.attack and rule is rules.attack.roll else band.result


def with_result(choice: Choice, name: str, rules: Ruleset) -> Choice:
    """The choice with another result, which is named by its band or its tone."""
    band = rules.roll_named(choice.roll).band(name)
    assert band
    return replace(choice, result=band.result, band="" if band.key == band.result else band.key)


def _kind_of(rules: Ruleset, choice: Choice) -> str:
    """The kind of a threat, or of the threat that a roll of that stat would lead to."""
    tagged = [one.name for one in rules.threat_kinds if one.name in choice.tags]
    by_stat = [one.name for one in rules.threat_kinds if choice.stat in one.stats]
    return next(iter(tagged or by_stat), "")


def names_for(campaign: Campaign, rules: Ruleset, choice: Choice) -> Names:
    return {
        "roller": campaign.name_of(choice.who),
        "helper": campaign.name_of(choice.helper) if choice.helper else None,
        "target": campaign.name_of(aim) if (aim := choice.versus or choice.toward) else None,
        "weapon": choice.weapon,
        "stat": choice.stat,
        "group": rules.stat(choice.stat).group,
        "pool": choice.pool,
        "kind": _kind_of(rules, choice),
        "clock": clock.name if (clock := clock_meant(campaign, rules, choice)) else None,
    }


def options_on(rules: Ruleset, choice: Choice) -> list[Option]:
    """A result's options as its band and its cost leave them. A ruling has the usual ones."""
    band = rules.roll_named(choice.roll).band(choice.result_name)
    on = [one for one in rules.options if one.name in choice.options]
    on += [one for one in rules.options if one.usual and all(o.group != one.group for o in on)]
    on = [shifted(rules, one, 1) if band and band.raises == one.group != "" else one for one in on]
    costs = {one.lowers for one in rules.choices if not one.lasting and one.name in choice.taken}
    return [shifted(rules, one, -1) if one.group and one.group in costs else one for one in on]


def values_of(rules: Ruleset, choice: Choice, score: Score | None = None) -> dict[str, Any]:
    """The formula values of an open result: its dice, options, band and what has been taken."""
    rule, score = rules.roll_named(choice.roll), score or choice.score
    values: dict[str, Any] = {f"{one.name}.throws": () for one in rule.dice}
    values |= option_values(rules, options_on(rules, choice))
    if not choice.options:  # a ruling, which might have been made with any option of a group
        grouped = [one.name for one in rules.options if one.group]
        values |= {name: 1 for name in values if name.lstrip("'") in grouped}
    if score:
        throw = Throw.of(rule, score.numbers)
        values |= {key: n for key, n in throw.given if key in GIVEN or key in values}
        values |= facts_of(throw, score.faces)
        values |= {"total": score.total, "against": score.against or 0}
    values |= {name: name in (choice.result, choice.band) for name in (*TONES, *rule.names)}
    values |= {f"taken.{one.name}": one.name in choice.taken for one in rules.choices}
    kind = _kind_of(rules, choice)
    values |= {f"kind.{one.name}": one.name == kind for one in rules.threat_kinds}
    return values | {
        "room": choice.room,
        "damage": choice.damage,
        "spent": bool(choice.pool),
        "rating": choice.rating or 0,
    }


def result_names(rules: Ruleset, *rolls: RollRule) -> list[str]:
    """The names that `values_of` may give for those rolls."""
    dice = [
        one.name + part
        for rule in rolls
        for one in rule.dice
        for part in ("", *(f".{fact}" for fact in FACTS))
    ]
    bands = [name for rule in rolls for name in rule.names]
    fixed = ["total", "against", "damage", "spent", "rating", "room", *TONES, *GIVEN]
    fixed += ["clock.rank", "clock.boxes", "foe.rank"]
    fixed += [f"taken.{one.name}" for one in rules.choices]
    fixed += [f"kind.{one.name}" for one in rules.threat_kinds]
    return [*dice, *bands, *fixed, *option_values(rules, ())]


def foe_rank(campaign: Campaign, rules: Ruleset, choice: Choice) -> int:
    """The rank of the foe whose clock a result is about, or else of the worst open foe."""
    kinds, meant = [o.name for o in rules.clocks if o.foes], clock_meant(campaign, rules, choice)
    foes = [one for one in campaign.progress if one.kind in kinds and not one.secret]
    if "foe.rank" in left_out(campaign, rules):
        return 0
    return max(map(rules.rank_of, [one for one in foes if one == meant] or foes), default=0)


def offered(campaign: Campaign, rules: Ruleset, choice: Choice) -> list[ChoiceRule]:
    if (
        ANSWERED in choice.taken
        or choice.unrolled
        or not rules.roll_named(choice.roll).opens_choice
    ):
        return []
    own = [one for one in rules.choices if choice.roll in one.rolls]
    listed = [
        o
        for o in own or [one for one in rules.choices if not one.rolls]
        if {choice.result, choice.band} & {*o.on} and o.name not in choice.taken
    ]
    if not any(one.when for one in listed):
        return listed
    values = values_for(campaign, rules, roller_of(campaign, choice), values_of(rules, choice))
    return [one for one in listed if not one.when or worked_out(one.when, values)]


def roller_of(campaign: Campaign, choice: Choice) -> Character:
    return campaign.character(choice.who) or PARTY_SHEET


def usable(campaign: Campaign, rules: Ruleset, choice: Choice) -> list[ChoiceRule]:
    """The choices that have something to act on."""
    at_risk = [*filter(None, map(campaign.character, (choice.who, choice.helper)))]
    has_gear = any(item.state != "destroyed" for who in at_risk for item in who.items)
    scene = Scene(campaign, rules, roller_of(campaign, choice), choice)
    return [
        rule
        for rule in offered(campaign, rules, choice)
        if (rule.leaves != "wear" or has_gear)
        and not is_filled(campaign, rules, rule, choice)
        and all(
            options_for(scene, rule, ask) != []
            for ask in rule.asks
            # A further roll is made for its clock, which its form can start.
            if ask.style == "word" and not (ask.kind == "clock" and rule.rolls)
        )
    ]


def needs_the_gm(campaign: Campaign, rules: Ruleset, rule: ChoiceRule, choice: Choice) -> bool:
    """Whether a choice asks for something that only the GM may say, with no usual value."""
    scene = Scene(campaign, rules, roller_of(campaign, choice), choice)
    return any(
        ask.gm
        and ask.kind != "flag"
        and usual_for(scene, rule, ask, values_of(rules, choice)) is None
        for ask in rule.asks
    )


def is_players_to_pick(rule: ChoiceRule, choice: Choice) -> bool:
    """Whether a player may take a choice: one on offer, or else any for a threat."""
    return rule.name in choice.offered if choice.offered else choice.is_threat


def is_filled(campaign: Campaign, rules: Ruleset, rule: ChoiceRule, choice: Choice) -> bool:
    borne = (one for one in campaign.outcomes if one.who == choice.who and rule.name in one.tags)
    return bool(rule.room) and sum(1 for _ in borne) >= sized(campaign, rules, rule.room, choice)


def sized(campaign: Campaign, rules: Ruleset, formula: Formula, choice: Choice) -> int:
    if isinstance(formula, int):
        return formula
    values = values_for(campaign, rules, roller_of(campaign, choice), values_of(rules, choice))
    return max(0, worked_out(formula, values))


def options_after(rules: Ruleset, choice: Choice) -> list[Option]:
    if not choice.can_be_rescored:
        return []
    return [one for one in rules.options if one.after and (choice.roll or "roll") in one.rolls]


def unaccepted(campaign: Campaign, rules: Ruleset, choice: Choice) -> str:
    """The effect of a move's result, until it has been accepted."""
    parts = parts_of(campaign, rules, choice)
    return parts[0][1] if parts and ACCEPTED not in choice.taken else ""


def lacks_clock(campaign: Campaign, rules: Ruleset, choice: Choice, effect: str) -> bool:
    return "clock" in names_used(effect) and not clock_meant(campaign, rules, choice)
