"""Clues to be found, and factions with their standing."""

from typing import Self

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.events.base import Draft, Event
from lighthouse_tui.game.state.story import BEST_STANDING, Clue, Faction
from lighthouse_tui.words import fold


class ClueEvent(Event, frozen=True):
    clue: Clue

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.clue.id,)


class ClueSet(ClueEvent, frozen=True):
    fields: tuple[str, ...] = ()  # those that were given, if the clue was there already

    def apply(self, draft: Draft) -> Self:
        clue, clues = self.clue, draft.campaign.clues
        if self.fields:
            changes = {name: getattr(clue, name) for name in self.fields}
            clue = replace(draft.find("clues", clue.id), **changes)
        else:
            limits.check(len(clues) + 1, limits.CLUES, "clues")
            draft.count_ids(clue.id)
        if any(one.id != clue.id and fold(one.text) == fold(clue.text) for one in clues):
            raise Refusal("That clue is there already.")
        draft.put("clues", clue)
        return replace(self, clue=clue)


class ClueFound(ClueEvent, frozen=True):
    def apply(self, draft: Draft) -> Self:
        """Move the clue last, so that found clues are in the order of finding."""
        old = draft.find("clues", self.clue.id)
        draft.swap("clues", old, None)
        draft.swap("clues", None, found := replace(old, found=True))
        return replace(self, clue=found)


class ClueRemoved(ClueEvent, frozen=True):
    def apply(self, draft: Draft) -> None:
        draft.swap("clues", draft.find("clues", self.clue.id), None)


class FactionEvent(Event, frozen=True):
    faction: Faction

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.faction.id,)


class FactionSet(FactionEvent, frozen=True):
    fields: tuple[str, ...] = ()  # those that were given, if the faction was there already

    def apply(self, draft: Draft) -> Self:
        old = new = self.faction
        factions = draft.campaign.factions
        if self.fields:
            old = draft.find("factions", new.id)
            new = replace(old, **{name: getattr(new, name) for name in self.fields})
        else:
            limits.check(len(factions) + 1, limits.FACTIONS, "factions")
            draft.count_ids(new.id)
        if any(one.id != new.id and fold(one.name) == fold(new.name) for one in factions):
            raise Refusal(f"There is a faction called {new.name} already.")
        draft.put("factions", new)
        for clock in draft.campaign.progress:
            if old.owns(clock) and old.name != new.name:
                draft.put("progress", replace(clock, owner=new.name))
        return replace(self, faction=new)


class FactionRevealed(FactionEvent, frozen=True):
    def apply(self, draft: Draft) -> Self:
        shown = replace(draft.find("factions", self.faction.id), secret=False)
        draft.put("factions", shown)
        return replace(self, faction=shown)


class StandingMoved(FactionEvent, frozen=True):
    by: int

    def apply(self, draft: Draft) -> Self:
        old = draft.find("factions", self.faction.id)
        new = replace(old, standing=max(-BEST_STANDING, min(old.standing + self.by, BEST_STANDING)))
        draft.put("factions", new)
        return replace(self, faction=new)


class FactionRemoved(FactionEvent, frozen=True):
    def apply(self, draft: Draft) -> None:
        draft.swap("factions", draft.find("factions", self.faction.id), None)
        outcomes = draft.campaign.outcomes
        draft.change(outcomes=tuple(one for one in outcomes if one.toward != self.faction.id))
