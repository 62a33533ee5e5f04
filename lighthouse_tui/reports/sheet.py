"""The campaign as it stands, for `show`. Each function is given one audience's view."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import asdict

from lighthouse_tui.forms.sheet import sheet_of
from lighthouse_tui.game.results.rows import grade_of
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.fields import lists_of
from lighthouse_tui.game.sheets.things import abilities
from lighthouse_tui.game.sheets.tracks import count_on, tracks_of
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import PARTY_SHEET, Character, Item
from lighthouse_tui.game.state.handout_text import plain_text
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.time import time_left
from lighthouse_tui.words import capital, dotted, hashtags, inert, join_list, on_one_line

Data = dict[str, Any]


def _picked(value: object, *keys: str) -> Data:
    return {key: getattr(value, key) for key in keys}


def sheet_data(view: Campaign, rules: Ruleset) -> Data:
    """The JSON of `show`. Keys may be added here, but never renamed or removed."""
    name = view.name_of
    timing = ("lasts", "count", "until")
    return {
        "title": view.title,
        "rules": view.rules,
        "clock": asdict(view.clock) | {"day": view.day},
        "scene_title": view.scene_title,
        "acting": name(view.order.acting) if view.order else None,
        "order": list(map(name, view.order.members)) if view.order else [],
        "characters": [_character_data(one, view, rules) for one in view.characters],
        "outcomes": [
            {"who": name(one.who)}
            | _picked(one, "text", "rating", "tags", "boon", "secret", "uses", *timing)
            | {"bonus": one.adds, "toward": view.aimed_name(one.toward) or None}
            | {"place": one.place or None}
            for one in view.outcomes
        ],
        "pending": [
            {
                "who": name(one.who),
                "result": one.result,
                "band": one.result_name,
                "number": one.number,
            }
            | ({"offered": one.offered} if one.offered else {})
            for one in view.choices
            if one.stays_open
        ],
        "progress": [
            _picked(one, "name", "size", "filled", "every", "secret", "owner", "notes", "rank")
            for one in view.progress
        ],
        "stash": _items_data(view.stash),
        "party_tracks": _counts(PARTY_SHEET, view, rules),
        "threads": [_picked(one, "text", "secret") for one in view.threads],
        "place": view.place or None,
        "clues": [_picked(one, "text", "found") for one in view.clues],
        "factions": [_picked(one, "name", "standing", "secret") for one in view.factions],
        "handouts": [
            {
                "title": one.title,
                "text": plain_text(one.text.blocks),
                "to": one.to and [*map(name, one.to)],
            }
            for one in view.handouts
        ],
        "downtime": view.downtime,
        "calls": [{"who": name(one.who)} | _picked(one, "stat", "move") for one in view.calls],
        "whispers": [{"to": name(one.who), "text": one.text} for one in view.whispers],
        "players_roll": view.players_roll,
    }


def _counts(who: Character, view: Campaign, rules: Ruleset) -> dict[str, int]:
    return {one.name: count_on(view, who, one) for one in tracks_of(view, rules, who)}


def tracks_text(who: Character, view: Campaign, rules: Ruleset, briefly: bool = False) -> str:
    """A player's own tracks, or the party's, on one line."""
    own = [one for one in tracks_of(view, rules, who) if one.party == (who is PARTY_SHEET)]
    counts = [(one, count_on(view, who, one)) for one in own]
    counts = [(one, n) for one, n in counts if not one.aside or n != one.first]
    return ", ".join(
        f"{one.shown} {n if briefly and one.box == 1 else one.level(n)}" for one, n in counts
    )


def _items_data(items: Iterable[Item]) -> list[Data]:
    return [_picked(item, "name", "state", "count") for item in items]


def _character_data(who: Character, view: Campaign, rules: Ruleset) -> Data:
    return _picked(who, "name", "npc", "secret", "edge", "notes", "stats", "numbers", "dice") | {
        "pools": {name: asdict(pool) for name, pool in who.pools.items()},
        "lists": {name: entries for name, entries in lists_of(who, rules).items() if entries},
        "items": _items_data(one for one in who.items if one.weapon is None),
        "abilities": [
            _picked(one.thing, "name", "text")
            | ({} if one.uses_left is None else {"uses": one.uses_left})
            for one in abilities(view, rules, who)
        ],
        "present": not who.offstage,
        "friend": who.friend,
        "playbook": who.playbook,
        "dead": who.dead,
        "tracks": _counts(who, view, rules),
    }


def players_data(view: Campaign, rules: Ruleset, log: Iterable[str]) -> Data:
    """The same keys, less those that the players' view leaves blank."""
    data = sheet_data(view, rules)
    del data["clock"]["turn"]
    for choice in data["pending"]:
        del choice["number"]
    for who, sheet in zip(view.characters, data["characters"], strict=True):
        sheet["down"] = who.is_down(rules.harm_pool)
        if who.npc:
            sheet["pools"] = sheet["tracks"] = {}
    fight = view.fight
    return data | {"round": fight.round if fight else None, "log": list(log)}


def sheet_text(view: Campaign, rules: Ruleset, log: Iterable[str] | None = None) -> str:
    """The campaign as text. With `log`, it is the players' view."""
    clock, order, name = view.clock, view.order, view.name_of
    scene = f"Scene {clock.scene}" + (f": {view.scene_title}" if view.scene_title else "")
    turn = ", downtime" if view.downtime else f", Turn {clock.turn}" if log is None else ""
    lines = [
        f"{view.title} ({rules.title})".strip(),
        f"{capital(rules.words.adventure)} {clock.adventure}, Session {clock.session}, "
        + (f"Day {view.day}, " if view.day > 1 else "")
        + scene
        + turn,
    ]
    if order:
        members = ", ".join(map(name, order.members))
        lines.append(
            f"Round {(view.battle or order).round}: {members}. {name(order.acting)} is acting."
        )
    outcomes = sorted(view.outcomes, key=lambda outcome: outcome.soonest)
    sections: dict[str, Iterable[str]] = {
        "Characters": (
            line
            for one in view.characters
            for line in character_lines(one, view, rules, log is not None)
        ),
        capital(rules.words.consequences): (outcome_line(one, view, rules) for one in outcomes),
        capital(rules.words.party): filter(None, [tracks_text(PARTY_SHEET, view, rules)]),
        "Stash": (one.shown for one in view.stash),
        "Clocks": (
            dotted(
                f"{one.name}: {one.progress}{_marks(secret=one.secret)}",
                one.rank,
                one.owner,
                on_one_line(one.notes),
            )
            for one in view.progress
        ),
        "Open choices": (
            f"{name(one.who)}: {one.result_name}" for one in view.choices if one.stays_open
        ),
        "Asked to roll": (f"{name(one.who)}: {one.move or one.stat}" for one in view.calls),
        "Still open": (one.text + _marks(secret=one.secret) for one in view.threads),
        "Clues": (one.text + _marks(secret=one.secret) for one in view.clues),
        "Factions": (f"{o.name}: {o.facts}{_marks(secret=o.secret)}" for o in view.factions),
        "Handouts": (
            line
            for one in view.handouts
            for line in (
                one.title,
                *([] if log is None else plain_text(one.text.blocks).split("\n")),
            )
        ),
        "This session": log or (),
    }
    for title, section in sections.items():
        if body := [f"  {line}" for line in section]:
            lines += ["", title, *body]
    return "\n".join(map(inert, lines))


def character_lines(
    who: Character, view: Campaign, rules: Ruleset, is_public: bool = False
) -> Iterator[str]:
    marks = {rules.words.npc: who.is_foe, "friend": who.friend, "secret": who.secret}
    marks |= {"edge": who.edge, "offstage": who.offstage, "down": who.is_down(rules.harm_pool)}
    marks |= {"offstage": False, "down": False, "dead": True} if who.dead else {}
    yield dotted(who.name, who.playbook) + _marks(**marks)
    sheet = sheet_of(view, rules, who)
    stats = [f"{one.label} {one.value}" for group in sheet.stats.values() for one in group]
    details = [
        ", ".join(f"{one.label} {one.level}" for one in sheet.pools),
        ", ".join([*stats, *(f"{one.label} {one.value}" for one in sheet.numbers)]),
        ", ".join(
            f"{one.label} {one.level}" for one in sheet.tracks if not (who.npc and is_public)
        ),
        *(
            f"{label}: {join_list([one.label for one in entries])}"
            for label, entries in sheet.lists.items()
        ),
        *(f"{one.name}: {one.words}" for one in sheet.entries if one.words),
        *who.notes.splitlines(),
    ]
    yield from (f"  {on_one_line(detail)}" for detail in details if detail)


def outcome_line(outcome: Outcome, view: Campaign, rules: Ruleset) -> str:
    facts = ", ".join(
        filter(None, [grade_of(rules, outcome), outcome.effect, time_left(outcome, rules.words)])
    )
    secret = ", secret" if outcome.secret else ""
    subject = f"{outcome.place or view.name_of(outcome.who)}: {outcome.text}"
    subject += f", toward {view.aimed_name(outcome.toward)}" if outcome.toward else ""
    return f"{subject} ({facts}{secret}) {hashtags(outcome.tags)}".rstrip()


def _marks(**marks: bool) -> str:
    shown = ", ".join(name for name, holds in marks.items() if holds)
    return f" ({shown})" if shown else ""
