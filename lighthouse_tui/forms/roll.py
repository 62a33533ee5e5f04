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
from lighthouse_tui.game.rules.rolls import Lender, Move, Option
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.strikes import attack_move, is_for_move
from lighthouse_tui.game.sheets.things import Held, defined, weapons
from lighthouse_tui.game.sheets.tracks import holds
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import counted, dotted, fold

_MOST = 6  # the highest number that a form's keys count up to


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
    strength: str = ""  # what the odds come from, in a few letters
    facts: str = ""
    dice: tuple[Handful, ...] = ()  # as its player knows them, with no secret counted
    outcomes: tuple[int, ...] = ()  # the ids of the outcomes that bear on the roll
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
    """With `is_opposed`, the odds and the opponent's numbers are left out, as for a player."""
    try:
        setup = set_up(play.campaign, play.rules, asked, who)
        check_costs(play, setup)
        has_secrets = not play.campaign.hidden <= {0}
        known = known_setup(play.campaign, play.rules, asked, who) if has_secrets else setup
    except Refusal as refusal:
        return Outlook(problem=str(refusal))
    thrown = [one for one in setup.throw.handfuls if one.count]
    own = " and ".join(one.in_words for one in thrown if not one.opposes)
    dice = " ".join([own, *(one.text for one in setup.working.added)])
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
    """The name of the `Way` that the roll is set to."""
    if kind := attack_kind(play.campaign, play.rules, asked, asked.who[0]):
        return kind.name
    if asked.clock:
        return asked.clock.name
    return str(asked.number) if play.rules.roll_named(asked.roll).of == "number" else asked.stat


def ways(play: Play, asked: Asked, also: str = "") -> list[Way]:
    """One for each stat, kind of attack or clock. `also` is a stat that no sheet need have."""
    rule = play.rules.roll_named(asked.roll)
    attack = play.rules.attack if asked.roll == "attack" else None
    if attack and attack.kinds:
        return [Way(o.name, o.shown, "", replace(asked, kind=o.name)) for o in attack.kinds]
    if attack and attack.moves:
        return _ways_by_move(play, asked, attack.moves)
    if rule.of == "clock":
        return _ways_by_clock(play, asked)
    if rule.of == "number":
        return [
            Way(str(n), _number_label(play, rule.lender, n), "", replace(asked, number=n))
            for n in range(_MOST + 1)
        ]
    return (
        _ways_by_stat(play, asked, also) if rule.of == "stat" else [Way("", rule.shown, "", asked)]
    )


def _ways_by_move(play: Play, asked: Asked, moves: tuple[str, ...]) -> list[Way]:
    """An attack's ways in a game where it is one of these moves, picked by its stat.

    Those that the weapon suits, or any weapon if none is picked, come first, best stat first.
    """
    now, rules, who, found = play.campaign, play.rules, asked.who[0], []
    armed = weapons(now, rules, who)
    weapon = next((one for one in armed if one.name == asked.weapon), None)
    for stat in dict.fromkeys(stat for o in rules.moves if o.name in moves for stat in o.stats):
        if move := attack_move(now, rules, weapon, stat):
            label = f"{rules.stat(stat).shown}, {move.name}"
            suits = any(is_for_move(rules, one, move) for one in ([weapon] if weapon else armed))
            rank = (0, -who.stats.get(stat, 0)) if suits else (1, 0)
            found.append((rank, Way(stat, label, "", replace(asked, stat=stat, move=move))))
    return [way for _, way in sorted(found, key=lambda pair: pair[0])]


def _ways_by_clock(play: Play, asked: Asked) -> list[Way]:
    """When the GM picks another clock, its owner makes the roll."""
    owners, found = {fold(one.name): (one,) for one in play.campaign.characters}, []
    kind = asked.move.kind if asked.move else ""
    for clock in play.campaign.progress:
        if clock == asked.clock:
            found.append(Way(clock.name, clock.name, "", asked))
        elif (clock.rank or not play.rules.clocks) and (not kind or clock.kind in ("", kind)):
            who = owners.get(fold(clock.owner), asked.who) if play.asker.role == "gm" else asked.who
            found.append(Way(clock.name, clock.name, "", replace(asked, clock=clock, who=who)))
    return found


def _ways_by_stat(play: Play, asked: Asked, also: str) -> list[Way]:
    rules, rule, move, found = play.rules, play.rules.roll_named(asked.roll), asked.move, []
    own = (stats_for(play.campaign, rules, move, asked.who[0]) if move else ()) or rule.stats
    if move and not own:
        label = f"+{move.needs}" if move.needs else f"No {rules.words.stat}"
        found.append(Way("", label, "", replace(asked, stat="")))
    names = own or [*stats_of(asked.who, rules), *filter(None, [also, asked.stat])]
    lacks = left_out(play.campaign, rules) - {asked.stat}
    means = {one.name: one.meaning for one in rules.derived if rule.stats}
    for name in dict.fromkeys([one for one in names if one not in lacks] or names):
        label = dotted(rules.stat(name).shown, means.get(name, ""))
        found.append(Way(name, label, rules.stat(name).group, replace(asked, stat=name)))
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
    """How many entries of a list, such as bonds, name that character."""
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
        note = bite(play.campaign, play.rules, outcome, asked.roll)
        note = "boon" if outcome.boon and not note else note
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
                # An aspect that is only invoked after the roll has nothing to switch.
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
    for option in rules.options_of(asked.roll):
        # A group has one switch, which shows the member that is chosen.
        group = [one.name for one in rules.groups.get(option.group, ())]
        shown = next((name for name in chosen if name in group), option.name)
        if option.name == shown and option.name not in idle:
            found.append(_option_switch(play, asked, option))
    return found


def _option_switch(play: Play, asked: Asked, option: Option) -> Switch:
    """Toggling it moves on to the next of its group, or else counts up and then back to none."""
    rules, count = play.rules, asked.options.get(option.name, 0)
    group = [o for o in rules.groups.get(option.group, ()) if not o.unlisted or o is option]
    displaced = {option.name, *option.excludes, *(one.name for one in group)}
    displaced |= {one.name for one in rules.options if option.name in one.excludes}
    options = {name: n for name, n in asked.options.items() if name not in displaced}
    if group:
        options[group[(group.index(option) + 1) % len(group)].name] = 1
    else:
        options[option.name] = (count + 1) % (min(_MOST, option.most) + 1)
    return Switch(
        option_param(option.group or option.name),
        "yes",
        f"{option.shown} {count}" if option.number else option.shown,
        dotted(option.effect, described(play, option.does, asked.who[0])),
        bool(count and not group),
        replace(asked, options={name: n for name, n in options.items() if n}),
        next((one.key for one in group or [option] if one.key), ""),
    )


def switches(play: Play, asked: Asked) -> list[Switch]:
    rules, rule, who = play.rules, play.rules.roll_named(asked.roll), asked.who[0]
    found = [*_bearings(play, asked), *_options(play, asked)]
    if rule.advantage:
        toggled = replace(asked, adv=not asked.adv)
        found.append(Switch("adv", "yes", "Advantage", "", asked.adv, toggled, "v"))
    if rule.advantage and any(stat.pool for stat in rules.stats):
        pool = who.pools.get(rules.stat(asked.stat).pool)
        note = f"for advantage; {pool.now} left" if pool else ""
        toggled = replace(asked, spend=not asked.spend)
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
