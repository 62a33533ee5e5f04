"""What the items and abilities that someone holds are, by their definitions."""

import re
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui.game.language.line import quote
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.weapons import gear_words, piercing_in, read_gear, weapon_entry
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character, Item, Learned
from lighthouse_tui.game.state.thing import Sort, Thing
from lighthouse_tui.game.state.value import called
from lighthouse_tui.words import fold

_Defined = dict[tuple[str, str], Thing]
_INDEXES: list[tuple[object, object, _Defined]] = []
_FORMULAS = re.compile(r"(?i)\bif\s[^:;\n]+:|\{[^{}]*\}")  # an effect's guards, and its braces


class Held(NamedTuple):
    thing: Thing
    item: Item | None = None  # or else it is an ability
    used: int = 0
    improved: int = 0

    @property
    def name(self) -> str:
        return self.item.name if self.item else self.thing.name

    @property
    def is_weapon(self) -> bool:
        return bool(self.item and (self.item.weapon is not None or self.thing.damage))

    @property
    def traits(self) -> str:
        """A weapon's ranges and tags."""
        own = self.item.weapon if self.item else None
        return self.thing.traits if own is None else own

    @property
    def is_broken(self) -> bool:
        return bool(self.item and self.item.state == "destroyed")

    @property
    def uses_left(self) -> int | None:
        return max(0, self.thing.uses - self.used) if self.thing.uses and not self.item else None


def defined(campaign: Campaign, rules: Ruleset) -> _Defined:
    """The defined things, by sort and folded name. The campaign's own replace the game's."""
    for own, games, index in _INDEXES:
        if own is campaign.things and games is rules.things:
            return index
    index = {(one.sort, fold(one.name)): one for one in (*rules.things, *campaign.things)}
    # There may be thousands, and the players' views must not push the campaign's own out.
    _INDEXES.append((campaign.things, rules.things, index))
    if len(_INDEXES) > 16:
        _INDEXES.remove(min(_INDEXES[:-8], key=lambda one: len(one[2])))
    return index


def of_sort(campaign: Campaign, rules: Ruleset, sort: Sort) -> list[Thing]:
    return [one for one in defined(campaign, rules).values() if one.sort == sort]


def held_item(campaign: Campaign, rules: Ruleset, item: Item) -> Held:
    """An item with its definition. A weapon's own damage and kind overrule the definition's."""
    thing = defined(campaign, rules).get(("item", fold(item.name))) or Thing(item.name)
    if item.weapon is not None:
        words = piercing_in(item.weapon)[1] if rules.armor else item.weapon
        own = read_gear(weapon_entry(replace(item, weapon=words)))
        kind = next((one for one in map(fold, own.words) if one in rules.attack_kinds), thing.kind)
        thing = replace(thing, damage=own.damage or thing.damage, kind=kind)
    return Held(thing, item)


def abilities(campaign: Campaign, rules: Ruleset, who: Character) -> list[Held]:
    """The entries of their lists of abilities, and any other entry that is defined as one."""
    known, found = defined(campaign, rules), []
    for rule in rules.lists:
        for entry in who.lists.get(rule.name, ()):
            power = read_gear(entry) if rule.gives == "power" else None
            name = power.name if power else entry
            thing = known.get(("ability", fold(name)))
            if thing and thing.playbooks and rule.gives == "move":
                continue  # a monster's move that is only named like a class's
            if not (thing or rule.gives in ("ability", "power")):
                continue
            state = who.state_of(name)
            if state.text or not thing:
                own = rule.adds and re.search(r"\+(\d)\b", f"{name} {state.text}")
                thing = Thing(name, "ability", state.text, adds=int(own[1]) if own else rule.adds)
            if power and (battle := rules.battle):
                cost = battle.power_cost if power.number is None else power.number
                price = f"spend @self {quote(battle.power_pool)} {cost}"
                thing = replace(thing, does="; ".join(filter(None, (price, thing.does))))
            found.append(Held(_as_learnt(thing, state), None, state.used, state.improved))
    return found


def _as_learnt(thing: Thing, state: Learned) -> Thing:
    """An ability with only the parts that its holder has, and improved as far as they have."""
    if thing.parts:
        parts = tuple(one for at, one in enumerate(thing.parts, 1) if at in (state.parts or (1,)))
        words = (one.text for one in (thing, *parts) if one.text)
        thing = replace(thing, parts=parts, text="\n".join(words))
    if state.improved:
        filled = partial(re.sub, r"(?i)\bimproved\b", str(state.improved))
        thing = replace(thing, does=_FORMULAS.sub(lambda found: filled(found[0]), thing.does))
    return thing


def barred_by(campaign: Campaign, who: Character, held: Held) -> str:
    """The words of a consequence that stops someone using an ability, if they bear one."""
    borne = (one for one in campaign.outcomes if one.who == who.id and one.bars)
    bar = None if held.item else called(held.name, borne, "bars")
    return bar.text if bar else ""


def holdings(campaign: Campaign, rules: Ruleset, who: Character) -> list[Held]:
    """Someone's items, soundest first, and then their abilities."""
    items = sorted(who.items, key=lambda one: one.wear)
    return [*(held_item(campaign, rules, one) for one in items), *abilities(campaign, rules, who)]


def weapon_tags(campaign: Campaign, rules: Ruleset, weapon: Held | None) -> list[Thing]:
    """The words of a weapon that are defined as tags."""
    words = f" {' '.join(gear_words(fold(weapon.traits)))} " if weapon else ""
    tags = of_sort(campaign, rules, "tag") if words.strip() else []
    return [one for one in tags if f" {fold(one.name)} " in words]


def carried_names(rules: Ruleset) -> list[str]:
    """The sheet's numbers, and whatever else the game's own items count towards."""
    own = (name for one in rules.things for name in one.carried)
    return [*dict.fromkeys([*(one.name for one in rules.numbers), *own])]


def unreplaced(things: list[Thing]) -> list[Thing]:
    """Those of some like abilities that count: a better one stands in for the one it needs."""
    replaced = {fold(one.needs) for one in things}
    return [one for one in things if fold(one.name) not in replaced]


def _as_carried(campaign: Campaign, rules: Ruleset, item: Item) -> Thing:
    """An item's definition, with any numbers in its brackets, as in "Scale (2 armor)"."""
    thing = defined(campaign, rules).get(("item", fold(item.name))) or Thing(item.name)
    words = fold(item.weapon or item.name.partition("(")[2])
    for rule in (one for one in rules.numbers if one.on_gear and words):
        word = rule.on_gear.removeprefix("+")
        if found := re.search(rf"(\+?)\b([0-9]{{1,6}}) {re.escape(word)}\b", words):
            sign = found[1] if word == rule.on_gear else "+"
            thing = replace(thing, carried=thing.carried | {rule.name: sign + found[2]})
    return thing


def carried_values(campaign: Campaign, rules: Ruleset, who: Character) -> dict[str, int]:
    """What a character's items and abilities come to in each number, for formulas."""
    best = dict.fromkeys(carried_names(rules), 0)
    added, to_hand = dict(best), map(Item, who.lists.get(rules.list_giving("gear"), ()))
    items = (one for one in (*who.items, *to_hand) if one.state != "destroyed")
    held = [(_as_carried(campaign, rules, one), one.count) for one in items]
    own = [o.thing for o in abilities(campaign, rules, who) if o.thing.carried] if best else []
    held += [(one, 1) for one in unreplaced(own)]
    for thing, count in held:
        for name, text in thing.carried.items():
            if name in added and text.startswith(("+", "-")):
                added[name] += int(text) * -(-count // (thing.uses or 1))
            elif name in best:
                best[name] = max(best[name], int(text))
    return {f"carried.{name}": best[name] + added[name] for name in best}


def item_tagged(campaign: Campaign, rules: Ruleset, who: Character, tag: str) -> Item | None:
    """Their soundest item with that tag, such as ration, or else with it as a word of its name."""
    held = [one for one in holdings(campaign, rules, who) if one.item]
    tagged = [one for one in held if tag in gear_words(fold(one.traits))]
    named = [one for one in held if {tag, f"{tag}s"} & {*gear_words(fold(one.name))}]
    return next((one.item for one in tagged or named), None)


def held_values(campaign: Campaign, rules: Ruleset, who: Character) -> dict[str, int]:
    """The counts that formulas have as `has.NAME`."""
    own = [one.thing for one in abilities(campaign, rules, who)] if rules.has else []
    found = {}
    for rule in rules.has:
        names, says = {*map(fold, rule.of)}, fold(rule.says)
        theirs = sum(fold(o.name) in names or bool(says and says in fold(o.text)) for o in own)
        shared = sum(one.count for one in campaign.stash if fold(one.name) in names)
        found[f"has.{rule.name}"] = theirs + shared
    return found


def weapons(campaign: Campaign, rules: Ruleset, who: Character) -> list[Held]:
    return [one for one in holdings(campaign, rules, who) if one.is_weapon and not one.is_broken]


def weapon_called(campaign: Campaign, rules: Ruleset, who: Character, name: str) -> Held | None:
    return next((one for one in weapons(campaign, rules, who) if one.name == name), None)


def unmarked_parts(campaign: Campaign, rules: Ruleset, who: Character) -> list[str]:
    """The parts of a character's abilities that are yet to be learnt, named as in "Hound 2"."""
    known = defined(campaign, rules)
    return [
        f"{one.name} {at}"
        for one in abilities(campaign, rules, who)
        if one.thing.parts
        for at, part in enumerate(known["ability", fold(one.name)].parts, 1)
        if part not in one.thing.parts
    ]


def part_called(campaign: Campaign, rules: Ruleset, text: str) -> tuple[Thing, int] | None:
    """The card and the number in "Hound 2", or in "Hound: Loyal"."""
    name = text.partition(": ")[0] if ": " in text else text.rpartition(" ")[0]
    card = defined(campaign, rules).get(("ability", fold(name)))
    for at, one in enumerate(by_part(card) if card else (), 1):
        if card and fold(text) in (fold(one.name), fold(f"{name} {at}")):
            return card, at
    return None


def by_part(card: Thing) -> list[Thing]:
    """The card with each of its parts alone, under a name that `part_called` reads."""
    return [
        replace(card, name=f"{card.name}: {one.name}", parts=(one,))
        if one.name != f"{card.name} {at}"
        else replace(card, name=one.name, parts=(one,))
        for at, one in enumerate(card.parts, 1)
    ]
