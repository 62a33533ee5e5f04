"""Weapons and Powers as a sheet's list writes them: `Rail gun (2 near far piercing)`."""

import re

import msgspec

from lighthouse_tui import limits
from lighthouse_tui.dice.notation import looks_like_dice
from lighthouse_tui.game.state.character import Character, Item
from lighthouse_tui.words import fold, read_name

_PIERCING = re.compile(r"(?i)\b(?:([0-9]{1,6}) )?piercing\b|\bignores armou?r\b")


class Gear(msgspec.Struct, frozen=True):
    name: str
    number: int | None  # a weapon's Harm, or a Power's cost
    words: tuple[str, ...]  # ranges and tags

    @property
    def damage(self) -> str:
        """The weapon's damage as dice or a number, in a game where a hit rolls for it."""
        dice = (word for word in self.words if looks_like_dice(word))
        return next(dice, "" if self.number is None else str(self.number))


def gear_words(text: str) -> list[str]:
    return re.findall(r"[^\s()/,#]+", text)


def read_gear(text: str) -> Gear:
    name, _, details = text.partition("(")
    if not details and (dice := re.search(r"\s(\d*d\d+(?: ?[+-] ?\d+)?)$", text, re.IGNORECASE)):
        details = dice[1]  # "Sword 1d8", with the brackets forgotten
    words = gear_words(re.sub(r"(?<=\d)\s*([+*-])\s*(?=\d)", r"\1", details))
    number = next((word for word in words if re.fullmatch(r"[0-9]{1,6}", word)), None)
    rest = tuple(word for word in words if word != number and word.lower() not in ("harm", "cost"))
    return Gear(name.strip() or text, None if number is None else int(number), rest)


def piercing_in(traits: str) -> tuple[int, str]:
    """The armor that a weapon ignores (all, unless it says how much), and its other words."""
    found = _PIERCING.search(traits)
    return int(found[1] or limits.NUMBER) if found else 0, _PIERCING.sub("", traits)


def weapon_item(entry: str) -> Item:
    name, _, details = entry.partition("(")
    return Item(read_name(name.strip() or entry), weapon=details.strip().removesuffix(")"))


def weapon_entry(item: Item) -> str:
    return f"{item.name} ({item.weapon})" if item.weapon else item.name


def loose_items(who: Character) -> list[Item]:
    """The items that could be taken from someone: all but natural weapons, such as a bite."""
    return [one for one in who.items if "natural" not in gear_words(fold(one.weapon or ""))]
