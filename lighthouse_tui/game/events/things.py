"""Definitions, and abilities that are learnt, used and forgotten."""

from collections.abc import Sequence
from typing import ClassVar, Self

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game.events.base import CharacterEvent, Draft, Event, reacts_to
from lighthouse_tui.game.events.books import BookKept
from lighthouse_tui.game.events.characters import Joined, SheetEdited
from lighthouse_tui.game.events.clocks import Advanced, DaysPassed, DowntimeBegan
from lighthouse_tui.game.events.pools import Rested
from lighthouse_tui.game.sheets.things import abilities
from lighthouse_tui.game.sheets.tracks import all_tracks
from lighthouse_tui.game.sheets.weapons import read_gear
from lighthouse_tui.game.state.character import Character, Learned
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.game.state.value import PARTY, within
from lighthouse_tui.words import fold


class ThingsDefined(Event, frozen=True):
    things: tuple[Thing, ...]

    def apply(self, draft: Draft) -> None:
        things = {(one.sort, fold(one.name)): one for one in (*draft.campaign.things, *self.things)}
        draft.change(things=tuple(things.values()))


class ThingUndefined(Event, frozen=True):
    name: str

    def apply(self, draft: Draft) -> None:
        draft.change(things=tuple(one for one in draft.campaign.things if one.name != self.name))


def _set(draft: Draft, who: Character, name: str, state: Learned) -> None:
    """Store the state of someone's ability. A blank one is not kept."""
    learned = who.learned | {fold(name): state}
    draft.update(replace(who, learned={k: one for k, one in learned.items() if one != Learned()}))


class Learnt(CharacterEvent, frozen=True):
    name: str
    part: int = 0
    ready: bool | None = None  # a spell is prepared, or is so no longer

    def apply(self, draft: Draft) -> None:
        who, rules = draft.sheet(self.who), draft.rules
        state = who.state_of(self.name)
        state = state if self.ready is None else replace(state, ready=self.ready)
        if any(one.name == self.name for one in abilities(draft.campaign, rules, who)):
            parts = state.parts or (1,)
        else:
            place, parts = rules.ability_list, ()
            limits.check(len(who.lists.get(place, ())) + 1, limits.ITEMS, "entries in a list")
            who = replace(who, lists=who.lists | {place: (*who.lists.get(place, ()), self.name)})
        _set(
            draft, who, self.name, replace(state, parts=(*parts, self.part)) if self.part else state
        )


class Improved(CharacterEvent, frozen=True):
    name: str

    def apply(self, draft: Draft) -> None:
        who = draft.sheet(self.who)
        state = who.state_of(self.name)
        _set(draft, who, self.name, replace(state, improved=state.improved + 1))


class Forgot(CharacterEvent, frozen=True):
    name: str

    def apply(self, draft: Draft) -> None:
        who, name = draft.sheet(self.who), fold(self.name)
        lists = {
            place: kept
            for place, entries in who.lists.items()
            if (kept := tuple(o for o in entries if name not in (fold(o), fold(read_gear(o).name))))
        }
        _set(draft, replace(who, lists=lists), name, Learned())


class AbilityUsed(CharacterEvent, frozen=True):
    name: str
    left: int | None = None
    leads: ClassVar[bool] = True

    def apply(self, draft: Draft) -> Self:
        who = draft.sheet(self.who)
        own = (one for one in abilities(draft.campaign, draft.rules, who) if one.name == self.name)
        left = next((one.uses_left for one in own), None)
        if left is not None:
            state = who.state_of(self.name)
            _set(draft, who, self.name, replace(state, used=state.used + 1))
        return replace(self, left=left and left - 1)


@reacts_to(Advanced, DaysPassed, DowntimeBegan, Rested)
def _bring_uses_back(draft: Draft, event: Advanced | DaysPassed | DowntimeBegan | Rested) -> None:
    people: Sequence[Character] = draft.campaign.characters
    if isinstance(event, Rested):
        ended: Sequence[str] = ("rest",)
        people = draft.campaign.party if event.who == PARTY else [draft.sheet(event.who)]
    elif isinstance(event, DaysPassed):
        ended = ("day",)
    else:
        ended = within(event.clock)
    for who in (one for one in people if one.learned):
        for one in abilities(draft.campaign, draft.rules, who):
            if one.used and one.thing.per in ended:
                _set(draft, draft.sheet(who.id), one.name, replace(who.state_of(one.name), used=0))


@reacts_to(Joined, SheetEdited, Learnt, BookKept)
def _bring_meters_in(draft: Draft, event: Event) -> None:
    """Add a track for each meter on the abilities of players who are not secret."""
    now = draft.campaign
    people = [
        o for o in now.characters if not (o.npc or o.secret) and o.id in (event.subjects or (o.id,))
    ]
    held = (one.thing for who in people for one in abilities(now, draft.rules, who))
    new = {fold(one.name): replace(one, ability=card.name) for card in held for one in card.meters}
    for track in all_tracks(now, draft.rules) if new else ():
        new.pop(fold(track.name), None)
    if new:
        draft.change(tracks=(*now.tracks, *new.values()))
