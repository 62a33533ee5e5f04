"""Playbooks and foes: which ones a campaign has, and the sheets that they make."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.rules.books import STARTING, FieldValue, Playbook, ReadySheet
from lighthouse_tui.game.rules.formula import worked_out
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.fields import blank_sheet, filled, sheet_labels
from lighthouse_tui.game.sheets.things import abilities, by_part, defined, part_called
from lighthouse_tui.game.sheets.tracks import sheet_values
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character, Item, Learned
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.game.state.value import PARTY, merged, remembering
from lighthouse_tui.words import capital, fold, join_list, match_name


def all_playbooks(campaign: Campaign, rules: Ruleset) -> list[Playbook]:
    """The game's playbooks and the campaign's, which replace any of the same name."""
    return list(merged(*rules.playbooks, *campaign.playbooks))


def playbook_called(campaign: Campaign, rules: Ruleset, typed: str) -> Playbook:
    """The playbook of that name, which may be shortened or typed without its "The"."""
    known = all_playbooks(campaign, rules)
    names = {one.name.removeprefix("The "): one for one in known}
    if fold(typed).startswith("the "):
        names = {one.name: one for one in known}
    return names[match_name(typed, names, "No playbook is called")]


def all_templates(campaign: Campaign, rules: Ruleset) -> list[Character]:
    """The campaign's templates, and then the game's foes that they do not replace."""
    own = {fold(one.name) for one in campaign.templates}
    return [*campaign.templates, *(o for o in _games_foes(rules) if fold(o.name) not in own)]


@remembering(1)  # a search asks at every letter
def _games_foes(rules: Ruleset) -> list[Character]:
    return [foe_template(one, rules) for one in rules.foes]


def field_text(value: FieldValue) -> str:
    return join_list(value) if isinstance(value, tuple) else str(value)


def _with_ready_sheet(who: Character, ready: ReadySheet, rules: Ruleset) -> Character:
    who = filled(who, {name: field_text(one) for name, one in ready.sheet.items()}, rules)
    own = {fold(name): Learned(text=text) for name, text in ready.abilities.items() if text}
    return replace(with_entries(who, rules.ability_list, ready.abilities), learned=own)


def with_entries(who: Character, place: str, entries: Collection[str]) -> Character:
    """The sheet with entries added to the end of one of its lists, or to its items."""
    if not entries:
        return who
    if place == "items":
        return replace(who, items=(*who.items, *map(Item, entries)))
    merged = tuple(dict.fromkeys([*who.lists.get(place, ()), *entries]))
    return replace(who, lists=who.lists | {place: merged})


def foe_template(foe: ReadySheet, rules: Ruleset) -> Character:
    who = replace(blank_sheet(foe.name, rules, npc=True), notes=foe.text)
    return _with_ready_sheet(who, foe, rules)


def _playbooks_of(campaign: Campaign, who: Character) -> set[str]:
    """Someone's playbook, folded. The party's is named in its stash, as in "Type: Shadows"."""
    if who.id == PARTY:
        return {fold(one.name.rpartition(": ")[2]) for one in campaign.stash}
    return {fold(who.playbook)}


def things_for(
    campaign: Campaign, rules: Ruleset, who: Character, groups: Collection[str], level: int = 0
) -> list[Thing]:
    """The things that a character's playbook offers at that level, and that they lack."""
    has = {fold(one.name) for one in abilities(campaign, rules, who)}
    values, books = sheet_values(campaign, rules, who), _playbooks_of(campaign, who)
    offered = [
        one
        for one in defined(campaign, rules).values()
        if one.group in groups
        and (not one.playbooks or not books.isdisjoint(map(fold, one.playbooks)))
        and fold(one.name) not in has
        and (not one.needs or fold(one.needs) in has)
        and (level or values.get("level", one.level)) >= one.level
    ]
    return [each for one in offered for each in (by_part(one) if one.any_first else [one])]


def playbook_sheet(
    campaign: Campaign, rules: Ruleset, who: Character, playbook: Playbook
) -> Character:
    """A sheet with the playbook's fields and its starting things, before anything is chosen."""
    who = _with_ready_sheet(replace(who, playbook=playbook.name), playbook, rules)
    starting = things_for(campaign, rules, who, [STARTING])
    for sort, place in (("ability", rules.ability_list), ("item", "items")):
        who = with_entries(who, place, [one.name for one in starting if one.sort == sort])
    return in_packs(campaign, rules, who)


def in_packs(campaign: Campaign, rules: Ruleset, who: Character) -> Character:
    """The sheet with its starting gear counted by the pack, such as five rations, and stacked."""
    known, stacks = defined(campaign, rules), dict[str, Item]()
    for item in who.items:
        thing, old = known.get(("item", fold(item.name))), stacks.get(item.name)
        count = item.count if item.count > 1 or not thing else thing.uses or 1
        stacks[item.name] = replace(item, count=count + (old.count if old else 0))
    return replace(who, items=tuple(stacks.values()))


def with_starting_counts(campaign: Campaign, rules: Ruleset, who: Character) -> Character:
    """A new player's sheet, with the tracks that are worked out from its other fields."""
    for track in () if who.npc else rules.tracks:
        if (formula := rules.start.worked_out.get(track.name)) and track.name not in who.tracks:
            count = track.held_to(worked_out(formula, sheet_values(campaign, rules, who)))
            if count != track.first:
                who = replace(who, tracks=who.tracks | {track.name: count})
    return who


def new_character(
    campaign: Campaign, rules: Ruleset, who: Character, fields: Mapping[str, str]
) -> Character:
    """A blank sheet, filled in. If the fields name a playbook, they overrule what it gives."""
    as_typed = filled(who, fields, rules)
    if not (as_typed.playbook and all_playbooks(campaign, rules)):
        return _with_parts_read(campaign, rules, as_typed)
    playbook = playbook_called(campaign, rules, fields["playbook"])
    given = {name: text for name, text in fields.items() if name != "playbook"}
    who = filled(playbook_sheet(campaign, rules, who, playbook), given, rules)
    for name, formula in rules.start.worked_out.items():
        if name not in given:
            value = worked_out(formula, sheet_values(campaign, rules, who))
            who = filled(who, {name: str(value)}, rules)
    return _with_parts_read(campaign, rules, who)


def _with_parts_read(campaign: Campaign, rules: Ruleset, who: Character) -> Character:
    """The sheet with each entry such as "Hound 2" as that card, which starts with that part."""
    names, learned = [], dict(who.learned)
    for entry in who.lists.get(rules.ability_list, ()):
        if found := part_called(campaign, rules, entry):
            entry = found[0].name
            parts = learned.get(fold(entry), Learned()).parts
            learned[fold(entry)] = Learned(parts=tuple(sorted({*parts, found[1]})))
        names.append(entry)
    if learned == who.learned:
        return who
    lists = who.lists | {rules.ability_list: tuple(dict.fromkeys(names))}
    return replace(who, lists=lists, learned=learned)


def field_names(rules: Ruleset) -> dict[str, str]:
    """The game's fields, by every name that another program's sheet may have for them."""
    labels = sheet_labels(rules)
    harm = rules.pool_field(rules.harm_pool) if rules.harm_pool else ""
    return {
        **dict.fromkeys(("hp", "health", "hit points") if harm else (), harm),
        **{fold(one.short): rules.pool_field(one.name) for one in rules.pools if one.short},
        **{fold(one.short): one.name for one in rules.numbers if one.short},
        **{fold(label): name for name, label in labels.items()},
        **{name: name for name in labels},
        **{one.name: one.name for one in rules.tracks if not one.party},
    }


def fitted_fields(ready: ReadySheet, rules: Ruleset) -> tuple[dict[str, FieldValue], list[str]]:
    """The fields that this game's sheet can take, and a line of words for each of the others."""
    names, blank = field_names(rules), blank_sheet(ready.name, rules)
    sheet: dict[str, FieldValue] = {}
    rest = []
    for key, value in ready.sheet.items():
        name = _field_meant(key, names)
        if name and name != "notes" and name not in sheet and _takes(blank, name, value, rules):
            sheet[name] = value
        else:
            rest.append(f"{capital(key.replace('_', ' '))}: {field_text(value)}")
    return sheet, rest


def misread_fields(ready: ReadySheet, rules: Ruleset) -> dict[str, str]:
    """The fields that this game's sheet has, but whose values it cannot take."""
    names, blank = field_names(rules), blank_sheet(ready.name, rules)
    return {
        key: field_text(value)
        for key, value in ready.sheet.items()
        if (name := _field_meant(key, names)) and not _takes(blank, name, value, rules)
    }


def _field_meant(key: str, names: Mapping[str, str]) -> str | None:
    return names.get(fold(key).replace("_", " "), names.get(fold(key)))


def _takes(blank: Character, name: str, value: FieldValue, rules: Ruleset) -> bool:
    try:
        filled(blank, {name: field_text(value)}, rules)
    except Refusal:
        return False
    return True


def fitted_foe(foe: ReadySheet, rules: Ruleset) -> Character:
    """A foe from elsewhere. What the sheet has no place for goes into its notes."""
    sheet, rest = fitted_fields(foe, rules)
    text = "\n".join(filter(None, [*rest, foe.text]))
    return foe_template(replace(foe, sheet=sheet, text=text), rules)


def fitted_playbook(playbook: Playbook, rules: Ruleset) -> Playbook:
    sheet, rest = fitted_fields(playbook, rules)
    return replace(playbook, sheet=sheet, text="\n".join(filter(None, [playbook.text, *rest])))
