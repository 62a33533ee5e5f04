"""Ids for things that arrive without one: from a hand edit, an example or a format-1 file.

Play counts ids up from 1. These are worked out from the name, far above that count, so that the
same file always gives the same ids, and a format-1 log line, which has only a name, can be matched.
"""

import zlib
from typing import TypeVar

from msgspec.structs import replace

from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.weapons import weapon_item
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character, Item
from lighthouse_tui.game.state.outcome import Outcome, ProgressClock
from lighthouse_tui.game.state.story import Clue, Faction
from lighthouse_tui.game.state.value import PARTY_NAME
from lighthouse_tui.words import fold

FIRST_FROM_A_NAME = 10**9
Thing = TypeVar("Thing", Character, Item, Outcome, ProgressClock, Clue, Faction)


def id_from_name(name: str) -> int:
    return FIRST_FROM_A_NAME + zlib.crc32(fold(name).encode(errors="replace"))


class IdGiver:
    """Gives a new id to anything that has none, or that repeats an earlier one's."""

    def __init__(self, in_use: set[int]) -> None:
        self._in_use, self._seen = in_use, {0}

    def give(self, thing: Thing, name: str) -> Thing:
        number = thing.id
        if number in self._seen:
            number = id_from_name(name)
            while number in self._in_use:
                number += 1
            self._in_use.add(number)
        self._seen.add(number)
        return thing if number == thing.id else replace(thing, id=number)

    def characters(self, characters: tuple[Character, ...]) -> tuple[Character, ...]:
        return tuple(self.give(one, one.name) for one in characters)


def with_item_ids(who: Character, giver: IdGiver | None = None) -> Character:
    giver = giver or IdGiver({one.id for one in who.items})
    return replace(who, items=tuple(giver.give(o, f"{who.name} has {o.name}") for o in who.items))


def with_weapons_as_items(who: Character, rules: Ruleset) -> Character:
    """The sheet with its list of weapons turned into items."""
    if (name := rules.list_giving("weapon")) not in who.lists:
        return who
    items = (*who.items, *map(weapon_item, who.lists[name]))
    who = replace(
        who, items=items, lists={key: one for key, one in who.lists.items() if key != name}
    )
    return with_item_ids(who) if who.id else who


def with_ids(campaign: Campaign) -> Campaign:
    items = [item for one in campaign.characters for item in one.items] + [*campaign.stash]
    in_use = {one.id for one in campaign.hideables} | {item.id for item in items}
    counted = max([campaign.last_id, *(one for one in in_use if one < FIRST_FROM_A_NAME)])
    giver = IdGiver(in_use)
    characters = giver.characters(campaign.characters)
    names = {one.id: one.name for one in characters}
    # Of two with the same words, the secret one must be the one that the old lines are about.
    outcomes = {
        place: giver.give(one, f"{names.get(one.who, PARTY_NAME)}: {one.text}")
        for place, one in sorted(enumerate(campaign.outcomes), key=lambda pair: not pair[1].secret)
    }
    progress = tuple(giver.give(one, one.name) for one in campaign.progress)

    return replace(
        campaign,
        last_id=counted,
        characters=tuple(with_item_ids(one, giver) for one in characters),
        outcomes=tuple(outcomes[place] for place in range(len(outcomes))),
        progress=progress,
        clues=tuple(giver.give(one, f"clue {one.text}") for one in campaign.clues),
        factions=tuple(giver.give(one, f"faction {one.name}") for one in campaign.factions),
        stash=tuple(giver.give(item, f"{PARTY_NAME} has {item.name}") for item in campaign.stash),
    )
