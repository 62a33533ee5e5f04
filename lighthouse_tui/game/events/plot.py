"""Clues to be found, and factions with their standing."""

from typing import Self

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game.events.base import Draft, Event
from lighthouse_tui.game.state.story import BEST_STANDING, Clue, Faction


class ClueEvent(Event, frozen=True):
    clue: Clue

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.clue.id,)


class ClueSet(ClueEvent, frozen=True):
    fields: tuple[str, ...] = ()  # those that were given, if the clue was there already

    def apply(self, draft: Draft) -> Self:
        if not self.fields:
            limits.check(len(draft.campaign.clues) + 1, limits.CLUES, "clues")
        clue = draft.add_or_edit("clues", self.clue, self.fields, "That clue is there already.")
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
        old = draft.find("factions", self.faction.id) if self.fields else self.faction
        if not self.fields:
            limits.check(len(draft.campaign.factions) + 1, limits.FACTIONS, "factions")
        taken = f"There is a faction called {self.faction.name} already."
        new = draft.add_or_edit("factions", self.faction, self.fields, taken)
        for clock in draft.campaign.progress:
            if old.owns(clock) and old.name != new.name:
                draft.edit("progress", clock.id, owner=new.name)
        return replace(self, faction=new)


class FactionRevealed(FactionEvent, frozen=True):
    def apply(self, draft: Draft) -> Self:
        return replace(self, faction=draft.edit("factions", self.faction.id, secret=False))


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
