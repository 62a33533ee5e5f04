"""A place's treasure as its note lists it, such as "2d6 gp each, a silver censer (25 gp)"."""

import re

from msgspec import Struct

from lighthouse_tui import limits
from lighthouse_tui.dice.notation import parse
from lighthouse_tui.game.adventure.casting import read_role
from lighthouse_tui.game.adventure.places import listed_in
from lighthouse_tui.game.host import Room
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.state.campaign import PreparedScene
from lighthouse_tui.words import capital, fold, split_list

_DICE = r"\d*d\d+(?: ?[-+*x×] ?\d+)?"
_MEASURE = r"(?:ft|foot|feet|inch|lbs?|pounds?|m|kg)\b"
_COUNTED = re.compile(rf"({_DICE}|\d+)(?: ?[x×])?(?: |(?=[cesgp]p\b))(?!{_MEASURE})(\D.*)", re.I)
_EACH = re.compile(r"(?i) (?:each|apiece)$")
# What is said of a thing, such as that it is cursed, is the GM's. Its price is not.
_REMARK = re.compile(r" ?\((?!(?:worth )?\d+ ?\w+\)).*?\)|(?: [—–-] |: |, ).*")


class Valuable(Struct, frozen=True):
    entry: str  # as the note has it
    name: str
    count: str  # a number, or dice
    times: int  # that the count is rolled
    is_secret: bool

    @property
    def shown(self) -> str:
        words = self.name if self.count == "1" else f"{self.count} {self.name}"
        return f"{words}, {self.times} times" if self.times > 1 else words


def with_dice_read(play: Play, item: str) -> tuple[str, int]:
    """The name and rolled count of an item such as "6d6 gp". Without dice, the count is 1."""
    found = _COUNTED.fullmatch(item)
    if not found or not re.match(r"(?i)\d+d", found[1]):
        return item, 1
    return found[2], max(1, counted_out(play, found[2], found[1]))


def counted_out(play: Play, name: str, count: str, times: int = 1) -> int:
    dice = parse(re.sub("[xX×]", "*", count))
    rolls = (play.cup.evaluate(dice, None, f"item {fold(name)} {n}") for n in range(times))
    return sum(max(0, one.total) for one in rolls)


def left_at(play: Play, place: PreparedScene, room: Room) -> list[Valuable]:
    """The treasure of a place that has not been taken."""
    found = []
    for line, is_secret in room.treasure:
        line = re.split(r"\.(?: |$)", re.sub(r"(?<=\d),(?=\d{3}\b)", "", line))[0]
        for entry in split_list(re.sub(r",? and (?=an? |\d)|;", ", ", line)):
            words = _REMARK.sub("", entry).strip()
            if fold(entry) in place.taken or fold(words) in ("", "none", "nothing"):
                continue
            counted = _COUNTED.fullmatch(one := _EACH.sub("", words))
            name = counted[2] if counted else capital(re.sub(r"(?i)^(?:an?|one) ", "", one))
            times = 1 if one == words else _owners(play, room)
            count = counted[1] if counted else "1"
            found.append(Valuable(entry, name[: limits.NAME], count, times, is_secret))
    return found


def _owners(play: Play, room: Room) -> int:
    """How many "each" means: the place's foes or, if it has none, the players."""
    now, counts = play.campaign, [read_role(o).count for o in listed_in(play.trial(), room, "foes")]
    if all(one.isdecimal() for one in counts):
        return sum(map(int, counts)) or len(now.party) or 1
    foes = [one for one in now.characters if one.is_foe]
    seen = [o for o in foes if not o.offstage or (o.last_seen and o.last_seen.title == now.place)]
    return len(seen) or 1
