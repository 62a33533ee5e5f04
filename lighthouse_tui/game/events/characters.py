"""Characters who come, change and go."""

from itertools import count
from typing import Self

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.events.base import CharacterEvent, Draft, Event
from lighthouse_tui.game.events.gear import remember_items, settle_wear
from lighthouse_tui.game.events.turns import leave_order, reinforce
from lighthouse_tui.game.sheets.fields import copy_field
from lighthouse_tui.game.sheets.weapons import weapon_item
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.ids import with_item_ids, with_weapons_as_items
from lighthouse_tui.game.state.value import called
from lighthouse_tui.words import fold


def _refuse_namesake(draft: Draft, sheet: Character) -> None:
    if other := called(sheet.name, (o for o in draft.campaign.characters if o.id != sheet.id)):
        raise Refusal(f"There is a character called {other.name} already.")


class Joined(Event, frozen=True):
    sheet: Character

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.sheet.id,)

    def apply(self, draft: Draft) -> None:
        present, sheet = draft.campaign.characters, self.sheet
        limits.check(len(present) + 1, limits.CHARACTERS, "characters in a campaign")
        taken = {fold(one.name) for one in present}
        if sheet.npc and fold(sheet.name) in taken:  # a correction has brought a namesake back
            names = (f"{sheet.name} {number}" for number in count(2))
            sheet = replace(sheet, name=next(one for one in names if fold(one) not in taken))
        _refuse_namesake(draft, sheet)
        draft.swap("characters", None, sheet)
        draft.count_ids(sheet.id, *(item.id for item in sheet.items))
        reinforce(draft, sheet)


class SheetEdited(Event, frozen=True):
    sheet: Character
    fields: tuple[str, ...]  # those that were given
    old_name: str = ""
    by_rule: bool = False  # an effect did it, and not the GM's hand

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.sheet.id,)

    def apply(self, draft: Draft) -> Self:
        old = new = draft.sheet(self.sheet.id)
        source = with_weapons_as_items(self.sheet, draft.rules)
        for name in self.fields:
            new = copy_field(name, source, new, draft.rules)
        _refuse_namesake(draft, new)
        if new.npc and (seen := new.last_seen) and new.name != old.name and not seen.name:
            new = replace(new, last_seen=replace(seen, name=old.name))
        draft.update(new)
        remember_items(draft, old.items, new.items)
        draft.count_ids(*(item.id for item in new.items))
        for clock in draft.campaign.progress:
            if clock.owner == old.name != new.name:
                draft.put("progress", replace(clock, owner=new.name))
        if new.npc and new.name != old.name:
            _rename_in_scenes(draft, old.name, new.name)
        settle_wear(draft)
        return replace(self, old_name=old.name)


def _rename_in_scenes(draft: Draft, old: str, new: str) -> None:
    """Rename an NPC in places' lists, unless a template has the old name."""
    if not called(old, draft.campaign.templates):
        for scene in draft.campaign.scenes:
            npcs = tuple(new if fold(one) == fold(old) else one for one in scene.npcs)
            if npcs != scene.npcs:
                draft.swap("scenes", scene, replace(scene, npcs=npcs))


class Removed(CharacterEvent, frozen=True):
    def apply(self, draft: Draft) -> None:
        leaver = draft.sheet(self.who)
        leave_order(draft, self.who)
        draft.swap("characters", leaver, None)
        remember_items(draft, leaver.items)
        now = draft.campaign
        draft.change(
            outcomes=tuple(one for one in now.outcomes if self.who not in (one.who, one.toward)),
            choices=tuple(one for one in now.choices if one.who != self.who),
        )
        settle_wear(draft)


class CharacterRevealed(CharacterEvent, frozen=True):
    def apply(self, draft: Draft) -> None:
        draft.update(replace(draft.sheet(self.who), secret=False))


class EdgeGranted(CharacterEvent, frozen=True):
    def apply(self, draft: Draft) -> None:
        draft.update(replace(draft.sheet(self.who), edge=True))


class EdgeLapsed(CharacterEvent, frozen=True):
    def apply(self, draft: Draft) -> None:
        draft.update(replace(draft.sheet(self.who), edge=False))


class Armed(CharacterEvent, frozen=True):
    weapon: str  # as the sheet lists it
    id: int = 0

    def apply(self, draft: Draft) -> None:
        who, new = draft.sheet(self.who), weapon_item(self.weapon)
        old = called(new.name, who.items)
        new = replace(old, name=new.name, weapon=new.weapon) if old else replace(new, id=self.id)
        others = tuple(one for one in who.items if one is not old)
        draft.update(with_item_ids(replace(who, items=(*others, new))))
        draft.count_ids(self.id)
