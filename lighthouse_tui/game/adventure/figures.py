"""Numbers written beside a foe's name, such as "HP 6, AC 12, knife d6", read into its sheet."""

import re

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.books import field_names
from lighthouse_tui.game.sheets.fields import filled
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import capital, fold, join_list, split_list

_USUAL = r"(?:hp|hd|ac|hit points|hit dice|health|armou?r(?: class)?)"
FIGURE = re.compile(rf"\b(?:{_USUAL}[ :=]*\d+|\d+ ?{_USUAL}\b)", re.I)  # marks a foe's numbers
_DICE = r"\d*d\d+(?: ?[+-] ?\d+\b)?"
_WEAPON = re.compile(
    rf"(?P<name>[^\W\d][^\d(:+]*?)[ :]*(?P<bonus>[+-]\d+)?[ (]+"
    rf"(?P<damage>{_DICE}|\d+(?= harm| damage))(?: damage| dmg| harm)?(?P<tags>[^\d]*)",
    re.I,
)
_TRAIT = re.compile(rf"\s*(?!{_USUAL} )([^\W\d]+) ([+-]?\d+)", re.I)
_NATURAL = re.compile(  # so that nobody loots it
    r"(?i)\b(?:attack|damage|bite|claw|fang|talon|touch|slam|fist|sting|tail|tentacle|breath|gaze"
    r"|spell|song|hymn|wail)s?$"
)
_OTHER_NAMES = {"to hit": "attack", "armour": "armor", "armour class": "ac", "dmg": "damage"}


def with_figures(who: Character, text: str, rules: Ruleset) -> tuple[Character, list[str]]:
    """The sheet, which keeps the whole text in its notes, and the numbers that had no place."""
    not_a_foes = {"items", "notes", *(one.name for one in rules.tracks if not one.npcs)}
    names = {name: one for name, one in field_names(rules).items() if one not in not_a_foes}
    names |= {other: names[name] for other, name in _OTHER_NAMES.items() if name in names}
    rolled = {rules.pool_field(one.name) for one in rules.pools}
    rolled |= (damage := {one.name for one in rules.numbers if one.dice})
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    # Brackets after a number only explain it, as in "HP 9 (2d8)".
    labelled = re.compile(
        rf"\s*(?:({either})[ :=]*({_DICE}|[+-]?\d+)|([+-]?\d+) ?({either}))(?![\w/])(?: ?\(.*?\))?",
        re.I,
    )
    weapons, unread, listing = [], [], rules.list_giving("weapon")
    for part in split_list(re.sub(r"[;|·\n]|\.(?= |$)", ",", text)):
        fields, rest = {}, part
        while found := labelled.match(rest):
            name, value = names[fold(found[1] or found[4])], found[2] or found[3]
            if name == listing or ("d" in value.lower() and name not in rolled):
                break
            fields[name], rest = value, rest[found.end() :]
        if listing and (found := _WEAPON.fullmatch(rest.strip())):
            dealt = dict.fromkeys(damage, found["damage"])
            words = ["" if dealt else found["damage"], found["tags"].strip(" ()")]
            words.append("natural" if _NATURAL.search(found["name"]) else "")
            details = " ".join(filter(None, words))
            weapons.append(capital(found["name"]) + (details and f" ({details})"))
            fields |= dealt | ({"attack": found["bonus"]} if found["bonus"] else {})
        elif (found := _TRAIT.fullmatch(rest)) and fold(found[1]) not in not_a_foes:
            fields[fold(found[1])] = found[2]  # a trait, in a game that names none
        elif re.search(r"\d", rest):
            unread.append(rest.strip())
        try:
            who = filled(who, fields, rules)
        except Refusal:
            unread.append(part)
    try:
        who = filled(who, {listing: join_list(weapons)}, rules) if weapons else who
    except Refusal:
        unread += weapons
    return replace(who, notes="\n\n".join(filter(None, [text, who.notes]))), unread
