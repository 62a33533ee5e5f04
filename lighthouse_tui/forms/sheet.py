"""A character's sheet, for the screen, a phone and the printed page."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui.game.cup import Cup
from lighthouse_tui.game.effects import (
    actions_in,
    check_effect,
    commands_in_effect,
    described,
    names_used,
    thing_facts,
)
from lighthouse_tui.game.host import NO_HOST
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.results.moves import left_out
from lighthouse_tui.game.results.rows import alert_for, grade_of
from lighthouse_tui.game.roll.grading import grader_for
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.spells import is_prepared
from lighthouse_tui.game.sheets.things import Held, abilities, barred_by, defined, held_item
from lighthouse_tui.game.sheets.tracks import count_on, tracks_of, value_of
from lighthouse_tui.game.sheets.weapons import read_gear, weapon_entry
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import PARTY_SHEET, Character
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.game.state.value import PARTY, remembering
from lighthouse_tui.words import dotted, fold

Change = tuple[str, dict[str, str]]  # a command, and its arguments


class Figure(NamedTuple):
    label: str
    value: str


class Gauge(NamedTuple):
    label: str
    now: int
    least: int
    most: int | None
    is_alarming: bool
    less: Change | None = None  # how its owner moves it by one
    more: Change | None = None
    is_aside: bool = False  # seldom looked at, and so left out where room is short
    in_boxes: str = ""  # its level, if it is counted in ticks

    @property
    def level(self) -> str:
        has_top = self.most and not self.least
        return self.in_boxes or (f"{self.now:,}/{self.most:,}" if has_top else f"{self.now:,}")


class Holding(NamedTuple):
    """An item, an ability, or any other entry of a list."""

    name: str
    label: str  # with its count, its wear or its uses
    does: str = ""
    text: str = ""
    held: Held | None = None
    needs_target: bool = False
    barred_by: str = ""  # the consequence that stops its use

    @property
    def words(self) -> str:
        return self.barred_by or dotted(self.does, self.text)

    @property
    def is_usable(self) -> bool:
        """Whether `use` would change anything."""
        held = None if self.barred_by else self.held
        return bool(
            held and (held.item or held.thing.does or held.thing.uses) and held.uses_left != 0
        )


class Sheet(NamedTuple):
    name: str
    stats: dict[str, list[Figure]]  # by group
    numbers: list[Figure]
    pools: list[Gauge]
    tracks: list[Gauge]
    lists: dict[str, list[Holding]]  # by label; the items are last

    @property
    def entries(self) -> list[Holding]:
        return [one for entries in self.lists.values() for one in entries]


def stat_figure(rules: Ruleset, value: int, roll: str = "") -> str:
    grader = grader_for(rules.roll_named(roll))
    if "stat" in grader.in_total:
        return f"{value:+}"
    return f"d{value}" if "stat" in grader.in_sides else str(value)


def entry_label(who: Character, held: Held | str) -> str:
    """An entry's name, with its count, its wear or its uses."""
    if isinstance(held, str):
        return held
    label, left = held.name, held.uses_left
    if item := held.item:
        label = item.shown if item.weapon is None else replace(item, name=weapon_entry(item)).shown
    elif left is not None:
        label = f"{label} {left}/{held.thing.uses}"
    label += " (prepared)" if is_prepared(who, held.thing) else ""
    return label + (f" +{held.improved}" if held.improved else "")


def _holding(play: Play, who: Character, held: Held | str) -> Holding:
    if isinstance(held, str):
        return Holding(held, held)
    label, item = entry_label(who, held), held.item
    thing = (
        replace(held.thing, damage="")
        if item and item.weapon and not held.thing.effect
        else held.thing
    )
    does = thing_facts(play, thing, who) if thing != Thing(thing.name, thing.sort) else ""
    is_aimed, bar = "target" in names_used(held.thing.does), barred_by(play.campaign, who, held)
    return Holding(held.name, label, does, held.thing.text, held, is_aimed and not bar, bar)


def entries_of(view: Campaign, rules: Ruleset, who: Character) -> dict[str, Sequence[Held | str]]:
    """A character's lists by label, with the items last. An entry that does nothing is text."""
    known = {fold(one.name): one for one in abilities(view, rules, who)}
    items = [held_item(view, rules, one) for one in who.items]
    has_weapons, lists = bool(rules.list_giving("weapon")), dict[str, Sequence[Held | str]]()
    for rule in rules.lists:
        entries = who.lists.get(rule.name, ())
        lists[rule.shown] = [
            known.get(fold(o)) or known.get(fold(read_gear(o).name)) or o for o in entries
        ]
        if rule.gives == "weapon":
            lists[rule.shown] = [one for one in items if one.is_weapon]
    lists["Items"] = [one for one in items if not (has_weapons and one.is_weapon)]
    return {label: entries for label, entries in lists.items() if entries}


def gauges_of(view: Campaign, rules: Ruleset, who: Character) -> tuple[list[Gauge], list[Gauge]]:
    """A sheet's pools, and its tracks. The party's tracks are shared, so no player moves them."""
    pools, tracks = [], []
    for rule in rules.pools:
        if (pool := who.pools.get(rule.name)) and pool.max:
            one = {"pool": rule.name, "amount": "1"}
            less = "spend", {"pool": rule.name, "n": "1"}
            if rule.name == rules.harm_pool:  # a point marked off is past any armor
                less = "damage", one | ({"piercing": "yes"} if rules.armor else {})
            is_low = pool.now * 4 <= pool.max
            pools.append(Gauge(rule.shown, pool.now, 0, pool.max, is_low, less, ("heal", one)))
    for track in (one for one in tracks_of(view, rules, who) if one.party == (who.id == PARTY)):
        if not (now := count_on(view, who, track)) and track.name in left_out(view, rules):
            continue
        is_near = track.bad and track.end is not None and abs(track.end - now) <= 1
        down, up = (
            None if track.party else ("gain", {"track": track.name, "n": n}) for n in ("-1", "1")
        )
        in_boxes = track.level(now) if track.box > 1 else ""
        tracks.append(
            Gauge(track.shown, now, track.min, track.most, is_near, down, up, track.aside, in_boxes)
        )
    return pools, tracks


def sheet_of(view: Campaign, rules: Ruleset, who: Character) -> Sheet:
    stats: dict[str, list[Figure]] = {}
    derived = [one.name for one in rules.derived if len(one.of) > 1 and who.stats]
    groups = {one.group for one in rules.stats}
    for name in (*derived, *who.stats):
        stat, value = rules.stat(name), value_of(view, rules, who, name)
        group = name if name in derived and name in groups else stat.group
        stats.setdefault(group.title(), []).append(Figure(stat.shown, stat_figure(rules, value)))
    numbers = [
        Figure(one.shown, who.figure(one.name, one.signed))
        for one in rules.numbers
        if one.name in who.numbers and (not one.aside or (who.numbers[one.name] and not who.npc))
    ]
    play = Play(view, rules, Cup(Random(0)), NO_HOST)
    lists = {
        label: [_holding(play, who, one) for one in entries]
        for label, entries in entries_of(view, rules, who).items()
    }
    return Sheet(who.name, stats, numbers, *gauges_of(view, rules, who), lists)


def is_for_allies(view: Campaign, rules: Ruleset, effect: str) -> bool:
    """Whether the first thing that an effect does to its target helps them."""
    aimed = next((one for one in actions_in(effect) if "target" in one.names), None)
    command, *words = [fold(one.text) for one in aimed.words] if aimed else [""]
    conditions = (defined(view, rules).get(("condition", one)) for one in words)
    return (
        command in ("heal", "give", "advantage", "rest")
        or "boon" in words
        or any(one and one.boon for one in conditions)
    )


def conditions_on(view: Campaign, rules: Ruleset, who: Character) -> list[str]:
    own = (one for one in borne_conditions(view, rules) if one.who == who.id)
    borne = sorted(own, key=lambda one: not alert_for(rules, one))
    return [grade_of(rules, one) if alert_for(rules, one) else one.text for one in borne]


@remembering(1)  # every key asks, and so does each row of the party
def borne_conditions(view: Campaign, rules: Ruleset) -> list[Outcome]:
    """Everyone's outcomes that are conditions, or raise an alert."""
    known = defined(view, rules)
    return [o for o in view.outcomes if ("condition", fold(o.text)) in known or alert_for(rules, o)]


def definitions(play: Play) -> list[tuple[Thing, str]]:
    """The things that are defined, each with its sort and words."""
    return [
        (one, dotted(one.sort, one.text)) for one in defined(play.campaign, play.rules).values()
    ]


def what_it_would_do(play: Play, thing: Thing, who: Character = PARTY_SHEET) -> str:
    return thing_facts(play, thing, who)


def steps_of_effect(play: Play, effect: str) -> list[tuple[str, str]]:
    """An effect's commands, each as it is written and in plain words."""
    user = replace(PARTY_SHEET, name="its user")
    return [(text, described(play, text, user) or text) for text in commands_in_effect(effect)]


def check_step(play: Play, step: str) -> None:
    """Refuse a mistake in one command of an effect that is being built."""
    check_effect(play, step)
