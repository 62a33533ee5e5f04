"""Everything that bears on one character's roll, gathered into the numbers that its rule needs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.activities.task import Task, named_in, stat_tags
from lighthouse_tui.game.language.line import quote
from lighthouse_tui.game.results.moves import formula_for
from lighthouse_tui.game.results.rows import is_only_invoked, repeats, row_of
from lighthouse_tui.game.roll.asked import Asked, Defence
from lighthouse_tui.game.roll.grading import Throw, grader_for
from lighthouse_tui.game.roll.working import Cost, Dues, Term, Working
from lighthouse_tui.game.rules.formula import worked_out
from lighthouse_tui.game.rules.rolls import Option
from lighthouse_tui.game.rules.ruleset import AttackKind, Ruleset
from lighthouse_tui.game.sheets.spells import CASTING, casts
from lighthouse_tui.game.sheets.things import holdings, weapon_called
from lighthouse_tui.game.sheets.tracks import count_on, sheet_values, tracks_of, value_of
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.thing import Modifier, Thing
from lighthouse_tui.game.state.value import called
from lighthouse_tui.words import capital, fold, tag_of

Cause = Literal["", "tags", "words"]
HELP = "help"  # the tag of the outcomes and options that stand for a helper, who counts once


class Bearing(NamedTuple):
    """A modifier that a roller has, whether or not it is on for this roll."""

    name: str
    modifier: Modifier
    is_on: bool
    sort: Literal["outcome", "talent", "item", "ability"]
    has_uses: bool = False
    cause: Cause = ""  # what brings it in, if it is not switched

    @property
    def outcome(self) -> Outcome | None:
        return self.modifier if isinstance(self.modifier, Outcome) else None

    @property
    def source(self) -> int:
        return self.outcome.id if self.outcome else 0


class Setup(NamedTuple):
    throw: Throw
    difficulty: int
    working: Working
    dues: Dues
    bearings: list[Bearing]
    outcomes: list[Outcome]  # those that the working names
    stat: str
    label: str  # of what is rolled
    chosen: list[Option]  # before anything steps them along their groups
    options: tuple[str, ...]
    tags: tuple[str, ...]  # those given, and those of the talents that are switched on
    barred: str = ""  # why it cannot be made as it stands

    @property
    def on_hit(self) -> str:
        things = (one.modifier for one in self.bearings if one.is_on)
        return "; ".join(one.on_hit for one in things if isinstance(one, Thing) and one.on_hit)

    @property
    def strength(self) -> str:
        """The roll's dice and bonus, in a few letters."""
        grader, dice = grader_for(self.throw.rule), self.throw.handfuls[0]
        if "stat" in grader.in_count:
            return f"{self.working.count}d"
        if "stat" in grader.in_sides:
            return f"d{len(dice.faces)}"
        if "stat" in grader.in_total:
            return format(sum(one.amount for one in self.working.added), "+" if dice.count else "")
        return str(self.throw.numbers.get("stat", ""))


def shifted(rules: Ruleset, option: Option, by: int) -> Option:
    """The option so many steps along its group, stopping at the ends."""
    group = rules.groups[option.group]
    return group[max(0, min(len(group) - 1, group.index(option) + by))]


def _chosen(rules: Ruleset, asked: Asked, on: Iterable[Bearing] = ()) -> list[Option]:
    """The options in force: those named, and for each other group a modifier's or the default."""
    offered = rules.options_of(asked.roll)
    named = [one for one in offered if asked.options.get(one.name)]
    for one in named:
        if clashing := [other for other in named if other.name in one.excludes]:
            raise Refusal(f"Give {one.name} or {clashing[0].name}, not both.")
    # What an option costs is in plain sight, so no secret may set one.
    sets = [one.modifier.sets for one in on if not (one.outcome and one.outcome.secret)]
    found = {o.group: o for name in sets for o in offered if o.name == name and o.group}
    named += [one for group, one in found.items() if all(o.group != group for o in named)]
    groups = {one.group for one in named}
    return [one for one in offered if one in named or (one.usual and one.group not in groups)]


def _talents(rules: Ruleset, asked: Asked, who: Character) -> list[Bearing]:
    """The roller's talents. Only a tag or a switch turns one on, never the attempt's words."""
    has_own_roll = asked.roll == "attack" and rules.attack and rules.attack.roll
    talents = rules.list_giving("attack-advantage" if has_own_roll else "roll-advantage")
    found = []
    for name in who.lists.get(talents, ()):
        cause: Cause = "tags" if tag_of(name) in asked.tags else ""
        modifier = Modifier(tags=(tag_of(name),), adv=True)
        found.append(Bearing(name, modifier, _is_on(asked, name, cause), "talent", cause=cause))
    return found


def _is_on(asked: Asked, name: str, cause: Cause) -> bool:
    return name in asked.using or (bool(cause) and name not in asked.without)


def _task(campaign: Campaign, rules: Ruleset, asked: Asked, stat: str, *tags: str) -> Task:
    words = "" if asked.tags else asked.attempt
    is_own_stat = stat and all(one.name != stat for one in (*rules.stats, *rules.derived))
    topics = (*tags, tag_of(stat)) if is_own_stat and not asked.attempt else tags
    aimed = (asked.aimed_at,) if asked.aimed_at else named_in(campaign, asked.attempt)
    return Task(rules, stat_tags(rules, stat).union(tags), topics, words, aimed)


def _bearings(campaign: Campaign, asked: Asked, who: Character, task: Task) -> list[Bearing]:
    """Outcomes and things that could bear on the roll. A weapon bears only on its own attacks."""
    rules, move = task.rules, fold(asked.move.name) if asked.move else ""
    ignores = asked.ignore or rules.roll_named(asked.roll).ignores_outcomes

    def fits(modifier: Modifier) -> bool:
        return not modifier.moves or move in map(fold, modifier.moves)

    def cause_of(tags: tuple[str, ...]) -> Cause:
        return "tags" if task.carries(tags) else "words" if task.speaks_of(tags) else ""

    found, wielded = [], {one.id for one in who.items if one.name == asked.weapon and not ignores}
    for outcome in (one for one in campaign.outcomes if one.is_borne_by(who) and fits(one)):
        if is_only_invoked(rules, outcome) or outcome.ends_as_acts(who):
            continue
        cause = "" if ignores else cause_of(outcome.tags or (("all",) if outcome.toward else ()))
        if outcome.item and outcome.item in wielded:
            cause = "tags"
        elif outcome.toward and outcome.toward not in task.aimed:
            cause = ""
        elif outcome.toward and cause and not asked.aimed_at:
            cause = "words"
        is_on = _is_on(asked, outcome.text, cause)
        found.append(Bearing(outcome.text, outcome, is_on, "outcome", cause=cause))
    held = {one.name: one for one in reversed(holdings(campaign, rules, who))}
    for name, one in reversed(held.items()):
        if one.is_broken or (one.is_weapon and name != asked.weapon):
            continue
        if one.uses_left == 0 and name in asked.using:
            raise Refusal(f"{who.name} has no use of {name} left.")
        parts = (one.thing, *one.thing.parts) if one.uses_left != 0 else ()
        for part in (part for part in parts if part.effect and fits(part)):
            cause = "tags" if one.is_weapon else "" if ignores else cause_of(part.tags)
            if one.item and not (cause or ignores or part.tags) and task.speaks_of((tag_of(name),)):
                cause = "words"
            if cause == "words" and one.uses_left:
                cause = ""  # a guess must not spend one of its uses
            sort: Literal["item", "ability"] = "item" if one.item else "ability"
            # Each ability on a card has its own occasion, and so its own switch.
            is_further = part in one.thing.parts and any(o.name == name for o in found)
            title = part.name if is_further else name
            found.append(
                Bearing(title, part, _is_on(asked, title, cause), sort, bool(one.uses_left), cause)
            )
    return found


def _check(rules: Ruleset, asked: Asked, who: Character) -> None:
    helper, versus, move = asked.helper, asked.versus, asked.move
    if move and who.is_foe and rules.attack and move.name in rules.attack.moves:
        raise Refusal(f"{who.name} never rolls, and only deals damage: deal {quote(who.name)} WHO")
    if helper and helper.id == who.id:
        raise Refusal(f"{who.name} is rolling, and so cannot be the helper.")
    if helper and helper.is_down(rules.harm_pool):
        raise Refusal(f"{helper.name} is down, and cannot help.")
    if asked.lead and asked.lead.id not in [one.id for one in asked.who]:
        raise Refusal(f"{asked.lead.name} must roll too, to lead.")
    if asked.lead and (asked.secret or any(one.secret for one in asked.who)):
        raise Refusal("A led roll has one result for all, and so no part of it can be secret.")
    if versus and versus.who.id == who.id:
        raise Refusal(f"{who.name} cannot roll against themself.")
    if versus and asked.difficulty is not None:
        raise Refusal("Give versus= or difficulty=, not both.")
    if asked.against and "versus" in grader_for(rules.roll_named(asked.roll)).needs and not versus:
        raise Refusal("against= has the dice of whoever versus= names.")
    if move and move.unrolled:
        raise Refusal(f'{move.name} is not rolled: make {quote(who.name)} "{move.name}"')
    if move and move.roll and move.roll != asked.roll:
        way = f'{move.roll} {quote(who.name)} {move.stats[0]} move="{move.name}"'
        raise Refusal(f"{move.name} has a roll of its own: {way}")
    if move and move.of_clock and not asked.clock:
        way = next(
            (f'{o.name} CLOCK move="{move.name}"' for o in rules.rolls if o.of == "clock"), ""
        )
        raise Refusal(f"{move.name} rolls a clock's progress" + (f": {way}" if way else "."))
    if move and move.needs and not asked.stat and not asked.clock and asked.modifier is None:
        raise Refusal(f"{move.name} adds {move.needs}, which no sheet has. Give it, as in: +3")


def _as_follower(rules: Ruleset, asked: Asked) -> Asked:
    """A led roll for anyone but the leader, who alone gets help and whatever is bought."""
    shared = {one.name for one in rules.options if one.group}
    options = {name: n for name, n in asked.options.items() if name in shared}
    return replace(asked, helper=None, options=options)


def attack_kind(
    campaign: Campaign, rules: Ruleset, asked: Asked, who: Character
) -> AttackKind | None:
    """The kind of attack that was asked for, or the weapon's, or else the game's first."""
    kinds = rules.attack.kinds if asked.roll == "attack" and rules.attack else ()
    if not kinds:
        return None
    weapon = weapon_called(campaign, rules, who, asked.weapon)
    return called(asked.kind or (weapon.thing.kind if weapon else ""), kinds) or kinds[0]


def _amounts(*causes: tuple[int, str]) -> list[Term]:
    return [Term("amount", amount, cause) for amount, cause in causes if amount]


def _advantage(
    rules: Ruleset, asked: Asked, who: Character, stat: str, on: list[Bearing]
) -> tuple[Term | None, str]:
    """The source of advantage, if any, and the pool that pays for it if no source is free."""
    free = [Term("advantage", 0, one.name, one.source) for one in on if one.modifier.adv]
    others = {"granted": who.edge, "the situation": asked.adv}
    others |= {one.shown.lower(): one.adv for one in _chosen(rules, asked)}
    free += [Term("advantage", cause=cause) for cause, is_so in others.items() if is_so]
    if asked.helper and rules.roll_named(asked.roll).advantage:
        free.append(Term("advantage", 0, "help", asked.helper.id))
    if free or not asked.spend:
        return next(iter(free), None), ""
    if not (pool := rules.stat(stat).pool):
        raise Refusal(f"{rules.stat(stat).shown} has no points to spend.")
    if not who.pools[pool].now:
        raise Refusal(f"{who.name} has no {rules.pool(pool).shown} left to spend.")
    return Term("advantage", cause="a point spent"), pool


def _stepped(rules: Ruleset, options: list[Option], modifiers: Iterable[Modifier]) -> list[Option]:
    """The options, shifted along their groups. Raises add up, but lowerings count once."""
    steps = Counter(one.raises for one in (*modifiers, *options))
    steps.subtract({one.lowers for one in (*modifiers, *options)})
    return [shifted(rules, one, steps[one.group]) if one.group else one for one in options]


def _each_row_once(rules: Ruleset, on: list[Bearing]) -> list[Bearing]:
    repeated = repeats(rules, [one.outcome for one in on if one.outcome])
    return [
        one._replace(modifier=replace(one.modifier, adds=0)) if one.source in repeated else one
        for one in on
    ]


def _reminded(rules: Ruleset, outcome: Outcome) -> str:
    row = row_of(rules, outcome)
    return f"{outcome.text} (needs {row.needs})" if row and row.needs else outcome.text


def _rolled(
    campaign: Campaign, rules: Ruleset, asked: Asked, who: Character, stat: str
) -> tuple[str, int]:
    """The label and the value of what the formulas call `stat`."""
    of = rules.roll_named(asked.roll).of
    if asked.clock:
        return "progress", asked.clock.boxes
    if of == "number":
        return "", asked.number
    if of != "stat":
        return "", worked_out(of, sheet_values(campaign, rules, who))
    meters = (
        one for one in tracks_of(campaign, rules, who) if one.ability and fold(one.name) == stat
    )
    if meter := None if stat in who.stats else next(meters, None):
        label, value = meter.name, count_on(campaign, who, meter)
    else:
        label, value = (
            (rules.stat(stat).shown, value_of(campaign, rules, who, stat)) if stat else ("", 0)
        )
    if asked.move and (formula := formula_for(asked.move, stat)):
        values = defaultdict(int, sheet_values(campaign, rules, who), stat=value)
        return label if meter else capital(stat), worked_out(formula, values)
    return label, value


def set_up(campaign: Campaign, rules: Ruleset, asked: Asked, who: Character) -> Setup:
    _check(rules, asked, who)
    if asked.lead and asked.lead.id != who.id:
        asked = _as_follower(rules, asked)
    rule, kind = rules.roll_named(asked.roll), attack_kind(campaign, rules, asked, who)
    grader, stat = grader_for(rule), kind.stat if kind else asked.stat
    label, value = _rolled(campaign, rules, asked, who, stat)
    talents = _talents(rules, asked, who)
    tags = tuple(dict.fromkeys([*asked.tags, *(tag_of(one.name) for one in talents if one.is_on)]))
    sorts = [tag_of(kind.name)] if kind else [CASTING] if casts(campaign, rules, asked.move) else []
    if asked.spell and (CASTING not in sorts or asked.who[1:]):
        raise Refusal(f"{asked.spell.name} is cast by one character, with their move for casting.")
    task = _task(campaign, rules, asked, stat, *tags, *sorts)
    bearings = [*talents, *_bearings(campaign, asked, who, task)]
    on = _each_row_once(rules, [one for one in bearings if one.is_on])
    chosen = _chosen(rules, asked, on)
    options = _stepped(rules, chosen, [one.modifier for one in on])
    advantage, spends = _advantage(rules, asked, who, stat, on)
    hard = _difficulty(campaign, rules, asked, stat, [one.outcome for one in on if one.outcome])

    numbers = {"difficulty": hard.level, "advantage": int(bool(advantage))}
    numbers |= _others_values(campaign, rules, asked, stat)
    numbers |= option_values(rules, options, asked.options)

    bonus = []
    is_aided = any(HELP in one.modifier.tags for one in on)
    if asked.helper and not (rule.advantage or is_aided) and "helper" not in grader.needs:
        bonus.append(Term("amount", worked_out(rule.help, numbers), "help", asked.helper.id))
    bonus += _amounts(*((one.adds or 0, one.shown.lower()) for one in chosen))
    bonus += [Term("amount", o.modifier.adds, o.name, o.source) for o in on if o.modifier.adds]
    bonus += _amounts((int(bool(advantage) and "advantage" not in grader.needs), "advantage"))
    bonus += hard.penalty
    parts = {"stat": _amounts((value, label)), "bonus": [], "modifier": []}
    # Whatever the formulas do not name by itself goes along with the stat.
    with_bonus = "bonus" if "bonus" in grader.needs else "stat"
    parts["modifier" if "modifier" in grader.needs else with_bonus] += _amounts(
        (asked.modifier or 0, "")
    )
    parts[with_bonus] += bonus
    numbers |= {name: sum(one.amount for one in terms) for name, terms in parts.items()}
    if not numbers.keys() >= {*grader.needs}:
        numbers = sheet_values(campaign, rules, who) | numbers
    throw = Throw.of(rule, numbers.items())

    remarks = [*filter(None, [advantage]), *_remarks(rules, asked, options, on, hard)]

    costs = [Cost(who.ref, does) for does in (*(one.does for one in chosen), rule.does) if does]
    costs += [Cost(asked.helper.ref, rule.helping)] if asked.helper and rule.helping else []
    outcomes = [one.outcome for one in on if one.outcome]
    uses = tuple(one.id for one in (*outcomes, *hard.theirs) if one.uses and not one.free)
    abilities = tuple(dict.fromkeys(one.name for one in on if one.has_uses))
    options += [one for one in rules.options if (asked.helper or is_aided) and HELP in one.tags]
    return Setup(
        throw,
        hard.level,
        _working(rules, throw, Term("base", value, label or "base"), parts, remarks),
        Dues(spends, tuple(costs), uses, abilities),
        bearings,
        [one for one in outcomes if one not in hard.setbacks or one is hard.floor],
        stat,
        asked.clock.name if asked.clock else label,
        chosen,
        tuple(one.name for one in options),
        tags,
        _barred(rules, asked, who, outcomes),
    )


def _others_values(campaign: Campaign, rules: Ruleset, asked: Asked, stat: str) -> dict[str, int]:
    """The formula values that come from the helper, the opponent, the target and the clock."""
    helper = value_of(campaign, rules, asked.helper, stat) if asked.helper and stat else 0
    values = {"versus": int(bool(asked.versus)), "helper": helper}
    if asked.clock:
        values |= {f"clock.{one.name}": int(asked.clock.kind == one.name) for one in rules.clocks}
    if isinstance(asked.target, Defence):
        values["defence"] = asked.target.number
    elif asked.target and rules.attack:
        values["defence"] = asked.target.numbers.get(rules.attack.defence, 0)
    return values


def _remarks(
    rules: Ruleset, asked: Asked, options: list[Option], on: list[Bearing], hard: "_Difficulty"
) -> list[Term]:
    """What bears on a roll without adding to it."""
    plain = [o.shown.lower() for o in options if not (o.adds or o.adv or o.number)]
    numbered = [f"{one.name} {asked.options[one.name]}" for one in options if one.number]
    remarks = [Term("option", cause=one) for one in (*plain, *numbered)]
    if asked.helper:
        remarks.append(Term("help", 0, asked.helper.name, asked.helper.id))
    remarks += hard.remarks
    for one in filter(None, (o.outcome for o in on)):
        if not (one.adds or one.adv or one in hard.setbacks):
            remarks.append(
                Term("boon" if one.boon else "setback", 0, _reminded(rules, one), one.id)
            )
    steps = [o.name for o in on if not o.outcome and (o.modifier.raises or o.modifier.lowers)]
    return remarks + [Term("option", cause=name) for name in steps]


def _barred(rules: Ruleset, asked: Asked, who: Character, on: list[Outcome]) -> str:
    """Why a setback bars the roll. Being led counts as help, and a secret one bars nothing."""
    has = {name for name, n in asked.options.items() if n}
    has |= {"help"} if asked.helper or (asked.lead and asked.lead.id != who.id) else set()
    for one in on:
        row = row_of(rules, one)
        if row and row.unless and has.isdisjoint(row.unless) and not one.secret:
            names = {o.name: f"{o.shown} ({o.name})" for o in rules.options}
            ways = ", or ".join(names.get(name, name) for name in row.unless)
            return f"With {one.text}, {who.name} needs {row.needs}: {ways}."
    return ""


def option_values(
    rules: Ruleset, on: Iterable[Option], amounts: Mapping[str, int] = {}
) -> dict[str, int]:
    """Options as formula values: 1 while on, and for a group the worth of the one that is."""
    values = {one.name: 0 for one in rules.options} | dict.fromkeys(rules.groups, 0)
    for one in on:
        values[one.name] = amounts.get(one.name, 1)
        if one.group:
            values[one.group] = one.worth
    return values | {f"'{name}": n for name, n in values.items() if not name.isidentifier()}


class _Difficulty(NamedTuple):
    level: int
    floor: Outcome | None  # the setback that sets it
    setbacks: list[Outcome]  # all that might have
    theirs: list[Outcome]  # what bears on the other side
    penalty: list[Term]
    remarks: list[Term]


def _opposing(campaign: Campaign, rules: Ruleset, asked: Asked, stat: str, who: Character) -> str:
    """The stat that `who` answers a roll with."""
    fitting = (o for o in rules.opposed if stat in o.stats and o.option in ("", *asked.options))
    names = next((one.best_of for one in fitting), (stat,))
    return max(names, key=lambda name: value_of(campaign, rules, who, name))


def _difficulty(
    campaign: Campaign, rules: Ruleset, asked: Asked, stat: str, related: list[Outcome]
) -> _Difficulty:
    rule, bites = rules.roll_named(asked.roll), campaign.difficulty_bites
    grader, theirs, remarks = grader_for(rule), [], []
    # In a game that has no difficulties of its own, a rating sets none until the GM says so.
    sets_floor = bites or rules.outcomes.difficulty
    setbacks = [o for o in related if not o.boon and o.adds is None and sets_floor]
    # Among equals, the one that the players may be told about.
    worst = max(setbacks, key=lambda one: (one.rating, not one.secret), default=None)
    level = rule.difficulty if asked.difficulty is None else asked.difficulty
    if versus := asked.versus:
        name = versus.stat or _opposing(campaign, rules, asked, stat, versus.who)
        borne = (o for o in campaign.outcomes if o not in related)
        task = Task(rules, stat_tags(rules, name), aimed=tuple(one.ref for one in asked.who))
        theirs = [
            one
            for one in (() if asked.ignore else borne)
            if one.adds and one.is_borne_by(versus.who) and one.toward in (None, *task.aimed)
            if task.carries(one.tags) or (one.toward and not one.tags)
        ]
        level = value_of(campaign, rules, versus.who, name) + sum(o.adds or 0 for o in theirs)
        level = level if grader.has_target else max(1, level)
        cause = f"{versus.who.name}'s {rules.stat(name).shown}"
        remarks = [Term("difficulty", level, cause, versus.who.id)]
    floor = worst if worst and worst.rating > level else None
    level, cause, source = (floor.rating, floor.text, floor.id) if floor else (level, "", 0)
    steps = rules.outcomes.steps[min(5, level) - 1] * rule.step if bites and grader.has_steps else 0
    penalty = [Term("amount", -steps, cause or f"difficulty {level}", source)] if steps else []
    if not steps and (floor or (level > 1 and not remarks and not grader.has_target)):
        remarks = [Term("difficulty", level, cause, source)]
    remarks += [
        Term("boon" if o.boon else "setback", 0, f"their {o.text} {o.adds:+}", o.id, o.who)
        for o in theirs
    ]
    return _Difficulty(level, floor, setbacks, theirs, penalty, remarks)


def _working(
    rules: Ruleset, throw: Throw, base: Term, parts: dict[str, list[Term]], remarks: list[Term]
) -> Working:
    """A roll's terms, each where its formula puts it: on the total, in the pool, or aside."""
    grader, numbers = grader_for(throw.rule), throw.numbers
    changes = {**parts, "stat": parts["stat"][bool(base.amount) :]}
    keys = {key: one.name for one in rules.numbers for key in (one.name, f"'{one.name}")}
    added = _amounts(
        *((numbers.get(k, 0), name) for k, name in keys.items() if k in grader.in_total)
    )
    added += [term for name, terms in parts.items() if name in grader.in_total for term in terms]
    pool = [term for name, terms in changes.items() if name in grader.in_count for term in terms]
    placed = grader.in_total | grader.in_count
    aside = [term for name, terms in changes.items() if name not in placed for term in terms]
    dice = throw.handfuls[0]
    due = base.amount + sum(one.amount for one in pool) + numbers.get("advantage", 0)
    count = 0 if dice.cut and due < 1 else dice.count  # a pool of none throws some, and cuts one
    return Working(
        tuple(added),
        (base, *pool) if pool else (),
        (*([base, *aside] if aside else []), *remarks),
        count=count if "stat" in grader.in_count else 0,
    )
