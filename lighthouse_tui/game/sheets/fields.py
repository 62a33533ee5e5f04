"""A character sheet as `FIELD=VALUE` text, in both directions."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.dice.expression import dice_in
from lighthouse_tui.dice.notation import parse
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.cup import Cup
from lighthouse_tui.game.roll.grading import grader_for
from lighthouse_tui.game.rules.ruleset import UNTRAINED, Ruleset
from lighthouse_tui.game.sheets.tracks import as_held
from lighthouse_tui.game.sheets.weapons import weapon_entry, weapon_item
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character, Item
from lighthouse_tui.game.state.conform import fit_sheet
from lighthouse_tui.game.state.value import PARTY_NAME, called
from lighthouse_tui.words import (
    cited,
    fold,
    hint,
    join_list,
    read_name,
    read_yes_or_no,
    split_list,
    whole_number,
)

_SHEET_DICE = re.compile(r"\dd\d", re.IGNORECASE)  # with a count, since "d8" may mean a die's size
_ITEM_DICE = re.compile(r"(.*\S) [x×] ?(\d+d\d+(?: ?[+*-] ?\d+)?)", re.IGNORECASE)


def sheet_labels(rules: Ruleset) -> dict[str, str]:
    """The game's own fields, in the order of a paper sheet."""
    return {
        **{stat.name: stat.shown for stat in rules.stats},
        **{rules.pool_field(pool.name): pool.shown for pool in rules.pools},
        **{f"{one.name}.max": f"Max {one.shown}" for one in rules.tracks if one.varies},
        **{one.name: one.shown for one in (*rules.numbers, *rules.lists)},
        "items": "Items",
        "notes": "Notes",
    }


def lists_of(who: Character, rules: Ruleset) -> dict[str, tuple[str, ...]]:
    """A character's lists. The list of weapons is made from their items that deal damage."""
    armed = tuple(weapon_entry(one) for one in who.items if one.weapon is not None)
    return {
        o.name: armed if o.gives == "weapon" else who.lists.get(o.name, ()) for o in rules.lists
    }


def sheet_text(character: Character, rules: Ruleset) -> dict[str, str]:
    return {
        **{name: str(value) for name, value in (character.stats | character.numbers).items()},
        **{rules.pool_field(name): str(pool.max) for name, pool in character.pools.items()},
        **{
            f"{one.name}.max": str(character.maxima.get(one.name, one.most or ""))
            for one in rules.tracks
            if one.varies
        },
        **{name: join_list(entries) for name, entries in lists_of(character, rules).items()},
        "items": join_list([one.counted_plainly for one in character.items if one.weapon is None]),
        "notes": character.notes,
        **character.dice,
    }


def read_character_name(text: str) -> str:
    if fold(text) == PARTY_NAME:
        raise Refusal('"party" stands for every player character, so it cannot be a name.')
    return read_name(text)


def blank_sheet(name: str, rules: Ruleset, npc: bool = False, secret: bool = False) -> Character:
    return fit_sheet(Character(name, npc, secret), rules)


def filled(character: Character, fields: Mapping[str, str], rules: Ruleset) -> Character:
    """The sheet with fields set. Tracks go last, since their maxima may follow from the others."""
    tracks = [one.name for one in rules.tracks]
    for name in sorted(fields, key=tracks.__contains__):
        text = fields[name]
        dice = {key: one for key, one in character.dice.items() if key != name}
        if any(one.dice and one.name == name for one in rules.numbers):
            character = _with_figure(replace(character, dice=dice), name, text)
        elif _SHEET_DICE.search(text) and _range_of(character, name, rules):
            character = replace(character, dice=dice | {name: str(parse(text))})
        else:
            character = _with_field(replace(character, dice=dice), name, text, rules)
    return character


def _with_figure(who: Character, name: str, text: str) -> Character:
    """The sheet with a number set, which may stay dice. To formulas, dice are 0."""
    if not any(dice_in(amount := parse(text))):
        return replace(who, numbers={**who.numbers, name: whole_number(text, name, -limits.NUMBER)})
    return replace(who, numbers={**who.numbers, name: 0}, dice={**who.dice, name: str(amount)})


def _range_of(who: Character, name: str, rules: Ruleset) -> tuple[int, int] | None:
    """The range of a field that may be given as dice. Nobody is rolled up already down."""
    if any(rules.pool_field(pool.name) == name for pool in rules.pools):
        return 1, limits.NUMBER
    if name in who.numbers:
        return -limits.NUMBER, limits.NUMBER
    is_trait = rules.free_stats and name not in (*sheet_labels(rules), "name", "npc", "secret")
    return (rules.stat(name).min, rules.stat(name).max) if name in who.stats or is_trait else None


def rolled_up(who: Character, rules: Ruleset, cup: Cup) -> Character:
    """The sheet with its dice rolled: each field's, and counts such as "Silver x2d6"."""
    kept = {o.name: who.dice[o.name] for o in rules.numbers if o.dice and o.name in who.dice}
    for name, dice in (one for one in who.dice.items() if one[0] not in kept):
        least, most = _range_of(who, name, rules) or (0, limits.NUMBER)
        total = cup.evaluate(parse(dice), None, f"sheet {name}").total
        who = _with_field(who, name, str(max(least, min(total, most))), rules)
    items = []
    for item in who.items:
        if found := _ITEM_DICE.fullmatch(item.name):
            total = cup.evaluate(parse(found[2]), None, f"item {fold(found[1])}").total
            item = replace(item, name=found[1], count=max(0, min(total, limits.NUMBER)))
        items.append(item)
    return replace(who, dice=kept, items=tuple(one for one in items if one.count))


def _with_field(who: Character, name: str, text: str, rules: Ruleset) -> Character:
    pools = {rules.pool_field(pool.name): pool.name for pool in rules.pools}
    if name == "name":
        return replace(who, name=read_character_name(text))
    if name == "notes":
        return replace(who, notes=text)
    if name in ("npc", "secret"):
        return replace(who, **{name: read_yes_or_no(text)})
    if name == "items":
        plain = _items(tuple(one for one in who.items if one.weapon is None), text)
        return replace(who, items=(*plain, *(one for one in who.items if one.weapon is not None)))
    if name == rules.list_giving("weapon"):
        old = {fold(one.name): one for one in who.items if one.weapon is not None}
        armed = [
            replace(old.pop(fold(one.name), one), name=one.name, weapon=one.weapon)
            for one in map(weapon_item, split_list(text))
        ]
        return replace(who, items=(*(one for one in who.items if one.weapon is None), *armed))
    if name in pools:
        pool = who.pools[pools[name]].resized(whole_number(text, name))
        return replace(who, pools={**who.pools, pools[name]: pool})
    if name in who.numbers:
        number = whole_number(text, name, -limits.NUMBER)
        return replace(who, numbers={**who.numbers, name: number})
    if any(rule.name == name for rule in rules.lists):
        lists = {**who.lists, name: split_list(text)}
        return replace(who, lists={key: value for key, value in lists.items() if value})
    for track in (one for one in rules.tracks if not one.party):
        if name == track.name:
            most = as_held(Campaign(), rules, who, track).held_to(limits.NUMBER)
            return replace(
                who, tracks={**who.tracks, name: whole_number(text, name, track.min, most)}
            )
        if name == f"{track.name}.max" and track.varies:
            own = whole_number(text, name, max(1, track.min)) if text or track.most else None
            return _with_maximum(who, track.name, own)
    is_trait = rules.free_stats and not text.strip().isalpha()
    if name == "friend" and not is_trait and name not in sheet_labels(rules):
        return replace(who, friend=read_yes_or_no(text))
    is_rating = rules.free_stats and text.strip().lstrip("+-").isdigit()
    if name == "playbook" and not is_rating and name not in sheet_labels(rules):
        return replace(who, playbook=text and read_name(text))
    return _with_stat(who, name, text, rules)


def _with_maximum(who: Character, track: str, most: int | None) -> Character:
    """The sheet with a track's maximum set. With no `most`, the ruleset's holds again."""
    if most is None:
        return replace(who, maxima={name: n for name, n in who.maxima.items() if name != track})
    counts = {name: min(n, most) if name == track else n for name, n in who.tracks.items()}
    return replace(who, tracks=counts, maxima={**who.maxima, track: most})


def _with_stat(who: Character, name: str, text: str, rules: Ruleset) -> Character:
    if not any(stat.name == name for stat in rules.stats):
        if any(one.name == name for one in rules.derived):
            raise Refusal(f"{name} is worked out from other fields, and cannot be set.")
        if any(one.name == name for one in rules.tracks):
            raise Refusal(f"{name} is the whole {rules.words.party}'s. Change it with gain.")
        if not rules.free_stats or name in (UNTRAINED, "count"):
            known = ["name", *sheet_labels(rules)]
            raise Refusal(f"{cited(name)} is not a field in {rules.title}.{hint(name, known)}")
        if not text and name in who.stats:
            return replace(who, stats={key: n for key, n in who.stats.items() if key != name})
    stat = rules.stat(read_name(name))
    if "stat" in grader_for(rules.roll).in_sides:  # the sheet shows it as d8
        text = text.lstrip("dD")
    return replace(who, stats={**who.stats, name: whole_number(text, name, stat.min, stat.max)})


def _items(held: tuple[Item, ...], text: str) -> tuple[Item, ...]:
    """Read a list of items. One that stays keeps its wear, and its count unless one is given."""
    left, items = list(held), []
    for entry in split_list(text):
        counted = re.fullmatch(r"(.+?) ?×(\d+)", entry)
        name = read_name(counted[1] if counted else entry)
        same = called(name, left)
        if same:
            left.remove(same)
        item = replace(same, name=name) if same else Item(name)
        count = whole_number(counted[2], "a count", 1) if counted else item.count
        items.append(replace(item, count=count))
    return tuple(items)


def copy_field(name: str, source: Character, who: Character, rules: Ruleset) -> Character:
    """`who`, with one field as `source` has it."""
    pools = {rules.pool_field(pool.name): pool.name for pool in rules.pools}
    if name in ("name", "notes", "npc", "secret"):
        return replace(who, **{name: getattr(source, name)})
    if name in ("friend", "playbook"):  # which a sheet may have a field of, too
        who = replace(who, **{name: getattr(source, name)})
    if name in ("items", rules.list_giving("weapon")):
        held, are_plain = {item.id: item for item in who.items}, name == "items"
        others = [one for one in who.items if (one.weapon is None) != are_plain]
        own = [
            replace(one, state=held.get(one.id, one).state)
            for one in source.items
            if (one.weapon is None) == are_plain
        ]
        return replace(who, items=(*own, *others) if are_plain else (*others, *own))
    if pools.get(name) in source.pools:
        pool = who.pools[pools[name]].resized(source.pools[pools[name]].max)
        return replace(who, pools={**who.pools, pools[name]: pool})
    if name.endswith(".max") and (track := name.removesuffix(".max")) in source.maxima | who.maxima:
        return _with_maximum(who, track, source.maxima.get(track))
    if name in who.dice | source.dice:
        dice = {key: one for key, one in who.dice.items() if key != name}
        who = replace(who, dice=dice | {k: one for k, one in source.dice.items() if k == name})
    for part in ("numbers", "lists", "stats", "tracks"):
        ours, theirs = getattr(who, part), getattr(source, part)
        if name in theirs:
            return replace(who, **{part: {**ours, name: theirs[name]}})
        if name in ours:
            return replace(who, **{part: {key: one for key, one in ours.items() if key != name}})
    return who
