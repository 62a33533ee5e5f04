"""Things that are gained, used up, handed over and worn. The party's are its stash."""

import re
from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game.events.base import CharacterEvent, Draft, Gone
from lighthouse_tui.game.events.outcomes import end_outcomes
from lighthouse_tui.game.sheets.weapons import loose_items
from lighthouse_tui.game.state.character import Item
from lighthouse_tui.game.state.value import PARTY, Who
from lighthouse_tui.words import fold, unaccented

COUNTED = re.compile(r"(.*\S) [x×] ?([1-9][0-9]{0,5})", re.IGNORECASE)


def with_count_read(item: Item) -> Item:
    """An item named "Torch x3" as three torches."""
    found = COUNTED.fullmatch(item.name) if item.count == 1 else None
    return replace(item, name=found[1], count=int(found[2])) if found else item


def _held(draft: Draft, who: Who) -> tuple[Item, ...]:
    return draft.campaign.stash if who == PARTY else draft.sheet(who).items


def _hold(draft: Draft, who: Who, items: list[Item]) -> None:
    kept = tuple(item for item in items if item.count)
    remember_items(draft, _held(draft, who), kept)
    if who == PARTY:
        draft.change(stash=kept)
    else:
        draft.update(replace(draft.sheet(who), items=kept))
    draft.count_ids(*(item.id for item in kept))


def remember_items(draft: Draft, before: Iterable[Item], after: Iterable[Item] = ()) -> None:
    gone = {unaccented(one.name) for one in before} - {unaccented(one.name) for one in after}
    if not gone <= draft.campaign.former_items:
        draft.change(former_items=draft.campaign.former_items | gone)


def _is_like(one: Item, other: Item) -> bool:
    """Whether two items stack. Worn ones do not, since each may have a setback of its own."""
    is_same = (fold(one.name), one.weapon) == (fold(other.name), other.weapon)
    return is_same and one.state == other.state == "sound"


def count_of(items: tuple[Item, ...], name: str) -> int:
    return sum(one.count for one in items if fold(one.name) == fold(name))


def _add(draft: Draft, who: Who, item: Item) -> None:
    items = list(_held(draft, who))
    place = next((at for at, one in enumerate(items) if _is_like(one, item)), None)
    if place is None:
        items.append(item)
    else:
        limits.check(items[place].count + item.count, limits.NUMBER, "of one thing")
        items[place] = replace(items[place], count=items[place].count + item.count)
    limits.check(len(items), limits.ITEMS, "kinds of thing in one list")
    _hold(draft, who, items)


def _take(draft: Draft, who: Who, item: Item) -> list[Item]:
    """Take as many as `item` counts, from that stack and then from others of its name.

    What is split from a larger number has no id yet.
    """
    items, wanted, taken = list(_held(draft, who)), item.count, []
    for at in sorted(range(len(items)), key=lambda at: (items[at].id != item.id, items[at].wear)):
        one = items[at]
        if wanted and (one.id == item.id or fold(one.name) == fold(item.name)):
            count = min(wanted, one.count)
            taken.append(one if count == one.count else replace(one, count=count, id=0))
            items[at], wanted = replace(one, count=one.count - count), wanted - count
    if not taken:
        raise Gone(f"There is no {item.name} there.")
    _hold(draft, who, items)
    return taken


def settle_wear(draft: Draft) -> None:
    """Move each damaged item's setback to its holder, or end it if the item is sound or gone."""
    now = draft.campaign
    if not any(outcome.item for outcome in now.outcomes):
        return
    lists = [(PARTY, now.stash), *((one.ref, one.items) for one in now.characters)]
    holders = {item.id: who for who, items in lists for item in items if item.state != "sound"}
    end_outcomes(draft, lambda outcome: bool(outcome.item) and outcome.item not in holders)
    for outcome in draft.campaign.outcomes:
        if holders.get(outcome.item, PARTY) not in (PARTY, outcome.who):
            draft.put("outcomes", replace(outcome, who=holders[outcome.item]))


class ItemEvent(CharacterEvent, frozen=True):
    item: Item


class ItemGained(ItemEvent, frozen=True):
    held: int = 0  # afterwards

    def apply(self, draft: Draft) -> Self:
        _add(draft, self.who, self.item)
        return replace(self, held=count_of(_held(draft, self.who), self.item.name))


class ItemTaken(ItemEvent, frozen=True, kw_only=True):
    short: int = 0  # of the stated count, where a correction has left fewer

    @property
    def moved(self) -> Item:
        return replace(self.item, count=self.item.count - self.short)

    def _having_taken(self, taken: list[Item]) -> Self:
        return replace(self, short=self.item.count - sum(one.count for one in taken))


class ItemLost(ItemTaken, frozen=True):
    is_used: bool = False
    held: int = 0

    def apply(self, draft: Draft) -> Self:
        event = self._having_taken(_take(draft, self.who, self.item))
        settle_wear(draft)
        return replace(event, held=count_of(_held(draft, self.who), self.item.name))


class ItemPassed(ItemTaken, frozen=True):
    to: Who
    split_id: int

    @property
    def subjects(self) -> tuple[int, ...]:
        return self.who, self.to

    def apply(self, draft: Draft) -> Self:
        taken = _take(draft, self.who, self.item)
        for one in taken:
            _add(draft, self.to, replace(one, id=one.id or self.split_id))
        settle_wear(draft)
        return self._having_taken(taken)


class Looted(CharacterEvent, frozen=True):
    """`who` takes all that the fallen carry, which is secret if the players have not met one."""

    fallen: tuple[Who, ...]
    items: tuple[Item, ...] = ()  # added up by name

    @property
    def mentions(self) -> tuple[int, ...]:
        return (self.who, *self.fallen)

    def apply(self, draft: Draft) -> Self:
        haul: dict[str, Item] = {}
        bodies = [draft.sheet(one) for one in self.fallen]
        for body in bodies:
            loose = loose_items(body)
            _hold(draft, body.ref, [one for one in body.items if one not in loose])
            for item in map(with_count_read, loose):
                _add(draft, self.who, item)
                earlier = haul.get(fold(item.name), Item(item.name, count=0)).count
                haul[fold(item.name)] = Item(item.name, count=earlier + item.count)
        if not haul:
            raise Gone("They carry nothing.")
        settle_wear(draft)
        is_unmet = any(one.secret or (one.offstage and not one.last_seen) for one in bodies)
        return replace(self, items=tuple(haul.values()), secret=self.secret or is_unmet)


class ItemWorn(ItemEvent, frozen=True):
    """`item` is in its new state. Of several, only one changes, and it gets `split_id`."""

    split_id: int = 0

    def apply(self, draft: Draft) -> None:
        items = list(_held(draft, self.who))
        at = next((at for at, one in enumerate(items) if one.id == self.item.id), None)
        if at is None:
            raise Gone(f"There is no {self.item.name} there.")
        old = items[at]
        new = replace(old, state=self.item.state)
        pile = next((one for one in items if one.count > 1 and _is_like(one, new)), None)
        if self.split_id:
            items[at : at + 1] = (
                replace(old, count=old.count - 1),
                replace(new, count=1, id=self.split_id),
            )
        elif pile and pile is not old:
            items[items.index(pile)] = replace(pile, count=pile.count + old.count)
            del items[at]
        else:
            items[at] = new
        _hold(draft, self.who, items)
        settle_wear(draft)
