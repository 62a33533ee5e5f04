"""Setting up a roll or an attack: the ways to make it, their odds, and what can be switched on."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.odds import Chance, odds_of
from lighthouse_tui.game.activities.task import activities_in, activities_of
from lighthouse_tui.game.activities.vocabulary import mentions
from lighthouse_tui.game.adventure.sides import rivals
from lighthouse_tui.game.effects import described
from lighthouse_tui.game.handlers.dues import check_costs
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.results.bite import bite
from lighthouse_tui.game.results.moves import all_moves, left_out, stats_for
from lighthouse_tui.game.results.rows import row_of
from lighthouse_tui.game.roll.asked import TARGETS, Asked, Defence, option_param, stats_of
from lighthouse_tui.game.roll.dice import Handful
from lighthouse_tui.game.roll.grading import grader_for
from lighthouse_tui.game.roll.setup import HELP, Bearing, attack_kind, set_up
from lighthouse_tui.game.roll.throwing import known_setup, typed_by
from lighthouse_tui.game.rules.rolls import Lender, Move
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.strikes import attack_move
from lighthouse_tui.game.sheets.things import Held, defined, weapons
from lighthouse_tui.game.sheets.tracks import holds
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import counted, dotted, fold


class RealDice(NamedTuple):
    """Groups of dice whose faces are typed together."""

    option: str
    handfuls: tuple[Handful, ...]

    @property
    def label(self) -> str:
        named = len({one.name for one in self.handfuls if not one.opposes}) > 1
        each = [
            f"{one.name} {one}" if named and not one.opposes else str(one) for one in self.handfuls
        ]
        return f"{each[0]} ×{len(each)}" if each[1:] and len({*each}) == 1 else ", then ".join(each)


class Outlook(NamedTuple):
    """One character's roll, before it is made."""

    odds: tuple[Chance, ...] | None = ()  # None while they are being worked out
    strength: str = ""  # in a few letters, what they come from
    facts: str = ""
    dice: tuple[Handful, ...] = ()  # those that its player expects to throw
    outcomes: tuple[int, ...] = ()  # the ids of those that bear on it
    is_hindered: bool = False
    problem: str = ""


class Way(NamedTuple):
    name: str
    label: str
    group: str
    asked: Asked


class Switch(NamedTuple):
    field: str  # of the roll's command
    value: str
    label: str
    note: str
    is_on: bool
    toggled: Asked
    key: str = ""  # the ruleset's own, if it has one
    hinders: bool = False
    cause: str = ""  # "tags" or "words", if the roll brings it in by itself
    fits: bool = False  # it is off, but the attempt's words suggest it


def outlook(play: Play, asked: Asked, who: Character, is_opposed: bool = False) -> Outlook:
    """`is_opposed` is for a player whose opponent's numbers are not theirs to know."""
    try:
        setup = set_up(play.campaign, play.rules, asked, who)
        check_costs(play, setup)
        known = (
            setup
            if play.campaign.hidden <= {0}
            else known_setup(play.campaign, play.rules, asked, who)
        )
    except Refusal as refusal:
        return Outlook(problem=str(refusal))
    thrown = [one for one in setup.throw.handfuls if one.count]
    dice = " ".join(
        [
            " and ".join(str(one) for one in thrown if not one.opposes),
            *(o.text for o in setup.working.added),
        ]
    )
    theirs = " and ".join(str(one) for one in thrown if one.opposes)
    if is_opposed:
        other = asked.versus.who if asked.versus else asked.target
        theirs = other.name if other else "someone"
    elif grader_for(setup.throw.rule).has_target and not asked.versus:
        theirs = str(setup.difficulty)
    asides = [
        one for one in setup.working.asides if not (is_opposed and one.startswith("difficulty"))
    ]
    return Outlook(
        () if is_opposed else odds_of(setup.throw),
        setup.strength,
        dotted(f"{dice} against {theirs}".strip() if theirs else dice, *asides),
        tuple(one for one in known.throw.handfuls if one.count),
        tuple(one.id for one in setup.outcomes),
        any(not one.boon for one in setup.outcomes),
    )


def real_dice(rules: Ruleset, asked: Asked, outlooks: Iterable[Outlook]) -> list[RealDice]:
    found: dict[str, list[Handful]] = {}
    for dice in (dice for one in outlooks for dice in one.dice):
        found.setdefault(typed_by(rules.roll_named(asked.roll), dice), []).append(dice)
    return [RealDice(option, tuple(handfuls)) for option, handfuls in found.items()]


def title_of(rules: Ruleset, asked: Asked) -> str:
    return asked.move.name if asked.move else rules.roll_named(asked.roll).shown or "Roll"


def way_taken(play: Play, asked: Asked) -> str:
    """The name of the way that it is asked for now."""
    kind = attack_kind(play.campaign, play.rules, asked, asked.who[0])
    is_number = play.rules.roll_named(asked.roll).of == "number"
    return (
        kind.name
        if kind
        else asked.clock.name
        if asked.clock
        else str(asked.number)
        if is_number
        else asked.stat
    )


def ways(play: Play, asked: Asked, also: str = "") -> list[Way]:
    """One for each stat, kind of attack or clock. `also` is a stat that no sheet need have."""
    rules, rule, move = play.rules, play.rules.roll_named(asked.roll), asked.move
    if asked.roll == "attack" and rules.attack and rules.attack.kinds:
        return [
            Way(one.name, one.shown, "", replace(asked, kind=one.name))
            for one in rules.attack.kinds
        ]
    if asked.roll == "attack" and rules.attack and rules.attack.moves:
        armed = weapons(play.campaign, rules, asked.who[0])
        weapon = next((one for one in armed if one.name == asked.weapon), None)
        stats = [
            stat for one in rules.moves if one.name in rules.attack.moves for stat in one.stats
        ]
        made = {stat: attack_move(play.campaign, rules, weapon, stat) for stat in stats}
        return [
            Way(
                stat,
                f"{rules.stat(stat).shown}, {one.name}",
                "",
                replace(asked, stat=stat, move=one),
            )
            for stat, one in made.items()
            if one
        ]
    if rule.of == "clock":
        clocks = [
            o for o in play.campaign.progress if o.rank or not rules.clocks or o == asked.clock
        ]
        kinds = ("", move.kind) if move and move.kind else ()
        clocks = [one for one in clocks if not kinds or one.kind in kinds or one == asked.clock]
        owners = {fold(one.name): (one,) for one in play.campaign.characters}
        return [
            Way(
                o.name,
                o.name,
                "",
                replace(
                    asked,
                    clock=o,
                    who=asked.who
                    if o == asked.clock or play.asker.role != "gm"
                    else owners.get(fold(o.owner), asked.who),
                ),
            )
            for o in clocks
        ]
    if rule.of == "number":
        return [
            Way(str(n), _number_label(play, rule.lender, n), "", replace(asked, number=n))
            for n in range(7)
        ]
    if rule.of != "stat":
        return [Way("", rule.shown, "", asked)]
    own = (stats_for(play.campaign, rules, move, asked.who[0]) if move else ()) or rule.stats
    names = [
        *dict.fromkeys(own or [*stats_of(asked.who, rules), *filter(None, [also, asked.stat])])
    ]
    lacks = left_out(play.campaign, rules) - {asked.stat}
    names = [one for one in names if one not in lacks] or names
    means = {one.name: one.meaning for one in rules.derived if rule.stats}
    found = [
        Way(
            o,
            dotted(rules.stat(o).shown, means.get(o, "")),
            rules.stat(o).group,
            replace(asked, stat=o),
        )
        for o in names
    ]
    if move and not own:
        label = f"+{move.needs}" if move.needs else f"No {rules.words.stat}"
        found.insert(0, Way("", label, "", replace(asked, stat="")))
    return found


def _number_label(play: Play, lender: Lender | None, n: int) -> str:
    if not lender:
        return counted(n, "die", "dice")
    able = (one for one in play.campaign.party if holds(one, lender.ability) and not one.secret)
    names = ", ".join(one.name for one in able if one.stats.get(lender.stat, 0) == n)
    return names or f"{lender.otherwise} {n}".strip()


def helping_move(play: Play) -> Move | None:
    """The move that a helper rolls, in a game where help is not simply given."""
    names = [name for one in play.rules.options if HELP in one.tags for name in one.moves]
    return next((one for one in all_moves(play.campaign, play.rules) if one.name in names), None)


def entries_naming(entries: tuple[str, ...], who: Character) -> int:
    name = re.compile(rf"\b{re.escape(fold(who.name))}\b")
    return sum(bool(name.search(fold(one))) for one in entries)


def _flipped(values: tuple[str, ...], value: str) -> tuple[str, ...]:
    return tuple(one for one in values if one != value) if value in values else (*values, value)


def _bearing_switch(play: Play, asked: Asked, one: Bearing, about: set[str]) -> Switch:
    name, outcome = one.name, one.outcome
    using, without = ([o for o in part if o != name] for part in (asked.using, asked.without))
    if one.is_on == bool(one.cause):
        (without if one.is_on else using).append(name)
    toggled = replace(asked, using=tuple(using), without=tuple(without))
    note = one.modifier.effect
    if outcome:
        note = bite(play.campaign, play.rules, outcome, asked.roll) or "boon" * outcome.boon
    is_spoken_of = about.intersection(activities_of(play.rules, one.modifier.tags)) or (
        asked.attempt and mentions(asked.attempt, name)
    )
    hinders, fits = bool(outcome and not outcome.boon), bool(is_spoken_of and not one.is_on)
    return Switch(
        "using", name, name, note, one.is_on, toggled, "", hinders, one.cause, fits and not outcome
    )


def _is_a_plain_condition(play: Play, bearing: Bearing) -> bool:
    """Where ratings set no difficulty, a condition with no modifier cannot change a roll."""
    is_defined = ("condition", fold(bearing.name)) in defined(play.campaign, play.rules)
    has_weight = play.campaign.difficulty_bites or play.rules.outcomes.difficulty
    return bool(bearing.outcome) and is_defined and not (bearing.modifier.effect or has_weight)


def _bearings(play: Play, asked: Asked) -> list[Switch]:
    """Switches for each skill, consequence, item and ability that could change the roll."""
    found, about = dict[str, Switch](), {*activities_in(play.rules, asked.attempt)}
    for who in asked.who:
        with suppress(Refusal):
            for one in set_up(play.campaign, play.rules, asked, who).bearings:
                switch = _bearing_switch(play, asked, one, about)
                # One that is only there to be named after the roll has nothing to switch.
                is_idle = one.modifier.adds == 0 and not (one.modifier.lowers or one.modifier.adv)
                is_idle = is_idle or _is_a_plain_condition(play, one)
                if switch.note and one.name != asked.weapon and not is_idle:
                    found[one.name] = switch if one.is_on else found.get(one.name, switch)
    tags = [
        Switch("tags", tag, f"#{tag}", "", True, replace(asked, tags=_flipped(asked.tags, tag)))
        for tag in asked.tags
    ]
    return [*found.values(), *tags]


def _options(play: Play, asked: Asked) -> list[Switch]:
    rules, who, found = play.rules, asked.who[0], list[Switch]()
    if not rules.options_of(asked.roll):
        return found
    chosen = [*asked.options, *(one.name for one in rules.options if one.usual)]
    with suppress(Refusal):
        chosen = [one.name for one in set_up(play.campaign, rules, asked, who).chosen]
    borne = (
        o for o in play.campaign.outcomes if not o.secret and any(map(o.is_borne_by, asked.who))
    )
    rows = [row_of(rules, one) for one in borne]
    idle = {name for row in rules.outcomes.rows for name in row.unless}
    idle -= {*asked.options, *(name for row in rows if row for name in row.unless)}
    for one in (one for one in rules.options_of(asked.roll) if one.name not in idle):
        group = [o for o in rules.groups.get(one.group, ()) if not o.unlisted or o is one]
        count, others = asked.options.get(one.name, 0), dict(asked.options)
        if group and one.name != next(
            name for name in chosen if name in [o.name for o in rules.groups[one.group]]
        ):
            continue
        for rival in (
            o
            for o in rules.options
            if o in (one, *group) or o.name in one.excludes or one.name in o.excludes
        ):
            others.pop(rival.name, None)
        if group:
            others[group[(group.index(one) + 1) % len(group)].name] = 1
        else:
            others[one.name] = (count + 1) % (min(_MOST, one.most) + 1)
        key = next((o.key for o in group or [one] if o.key), "")
        label = f"{one.shown} {count}" if one.number else one.shown
        toggled = replace(asked, options={name: n for name, n in others.items() if n})
        note = dotted(one.effect, described(play, one.does, who))
        found.append(
            Switch(
                option_param(one.group or one.name),
                "yes",
                label,
                note,
                bool(count and not group),
                toggled,
                key,
            )
        )
    return found


_MOST = 6  # of an option that is a number, by its key


def switches(play: Play, asked: Asked) -> list[Switch]:
    rules, rule, who = play.rules, play.rules.roll_named(asked.roll), asked.who[0]
    found = [*_bearings(play, asked), *_options(play, asked)]
    if rule.advantage:
        found.append(
            Switch("adv", "yes", "Advantage", "", asked.adv, replace(asked, adv=not asked.adv), "v")
        )
    if rule.advantage and any(stat.pool for stat in rules.stats):
        pool = who.pools.get(rules.stat(asked.stat).pool)
        note, toggled = (
            f"for advantage; {pool.now} left" if pool else "",
            replace(asked, spend=not asked.spend),
        )
        found.append(Switch("spend", "yes", "Spend a point", note, asked.spend, toggled, "p"))
    if asked.who[1:]:
        ring = [None, *asked.who]
        after = ring[(ring.index(asked.lead) + 1) % len(ring)] if asked.lead in ring else None
        label = f"{asked.lead.name} leads" if asked.lead else "Lead a group action"
        found.append(
            Switch("lead", "yes", label, "", bool(asked.lead), replace(asked, lead=after), "L")
        )
    taken = {one.name for one in commands_for(rules)[asked.command].params}
    return [one for one in found if one.field in taken]


def difficulties(rules: Ruleset, asked: Asked) -> range:
    least, most = TARGETS if grader_for(rules.roll_named(asked.roll)).has_target else (1, 5)
    return range(least, most + 1)


def step_unit(rules: Ruleset) -> str:
    """What a step of difficulty takes away, or "" if difficulty works without steps."""
    grader = grader_for(rules.roll)
    return "" if not grader.has_steps else "dice" if "stat" in grader.in_count else "from the roll"


def _standing_others(play: Play, asked: Asked, foes: bool) -> list[Character]:
    others = rivals(play.campaign, play.rules, asked.who[0], foes)
    return [one for one in others if one not in asked.who and not one.is_down(play.rules.harm_pool)]


def helpers(play: Play, asked: Asked) -> list[Character]:
    return [
        one for one in _standing_others(play, asked, False) if one.is_foe == asked.who[0].is_foe
    ]


def opponents(play: Play, asked: Asked) -> list[Character]:
    return _standing_others(play, asked, True)


def whole_side(play: Play, who: Character) -> tuple[Character, ...]:
    """The party, or an NPC's own group."""
    here = [one for one in play.campaign.present if not one.is_down(play.rules.harm_pool)]
    return tuple(o for o in here if (o.kind == who.kind if who.npc else not o.npc)) or (who,)


def targets(play: Play, asked: Asked, last: int | None = None) -> list[Character | Defence]:
    """Targets, likeliest first: the `last` one attacked, foes, a bare defence, then friends."""
    rules, who, attack = play.rules, asked.who[0], play.rules.attack
    people = [one for one in rivals(play.campaign, rules, who, True) if one not in asked.who]
    standing = [
        o
        for o in people
        if not o.is_down(rules.harm_pool) and (o.is_foe != who.is_foe or o.id == last)
    ]
    standing.sort(key=lambda one: one.id != last)
    bare = [Defence(attack.defence, 10)] if attack and attack.roll else []
    rest = [one for one in people if one not in standing]
    return ([*standing, *rest, *bare] if standing else [*bare, *rest]) or [who]


def shared_weapons(play: Play, asked: Asked) -> list[Held]:
    first, *others = (weapons(play.campaign, play.rules, who) for who in asked.who)
    shared = [one for one in first if all(any(o.name == one.name for o in own) for own in others)]
    return [*{one.name: one for one in shared}.values()]
