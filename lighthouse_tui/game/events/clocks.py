"""The four clocks of play, and the GM's own progress clocks."""

from typing import ClassVar, Self

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game import time
from lighthouse_tui.game.events.base import Draft, Event, Gone
from lighthouse_tui.game.events.cast import send_off_the_fallen
from lighthouse_tui.game.events.characters import EdgeLapsed
from lighthouse_tui.game.events.outcomes import count_down
from lighthouse_tui.game.events.tracks import clear_tracks
from lighthouse_tui.game.events.turns import pass_turn, with_next
from lighthouse_tui.game.state.campaign import Clock
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.game.state.value import ClockName, Who


class Advanced(Event, frozen=True):
    clock: ClockName
    title: str = ""
    now: Clock = Clock()
    secret_title: bool = False
    sets_off: bool = True  # the ruleset's procedures, of which format 2 had none
    to: Who | None = None  # who has been picked to take the turn

    @property
    def ends_session(self) -> bool:
        return self.clock in ("session", "adventure")

    def apply(self, draft: Draft) -> Self:
        now = time.advanced(draft.campaign.clock, self.clock)
        highest = max(now.turn, now.scene, now.session, now.adventure)
        limits.check(highest, limits.NUMBER, "for a clock")
        _end(draft, self.clock)
        draft.change(clock=now)
        if self.clock != "turn":
            draft.change(scene_title=self.title, secret_title=self.secret_title)
        elif draft.campaign.order:
            pass_turn(draft, with_next(draft, self.to))
        if self.ends_session:
            draft.change(downtime=False, tally={}, costs_taken=())
        for progress, by in time.clocks_ticked(draft.campaign, self.clock):
            draft.record(ClockTicked(progress, by))
        return replace(self, now=now)


class DaysPassed(Event, frozen=True):
    days: int = 1
    day: int = 1  # the one that has come

    def apply(self, draft: Draft) -> Self:
        day = draft.campaign.day + self.days
        limits.check(day, limits.NUMBER, "for a clock")
        count_down(draft, time.tick_days(draft.campaign.outcomes, self.days))
        draft.change(day=day)
        for progress, by in time.clocks_ticked(draft.campaign, "day", self.days):
            draft.record(ClockTicked(progress, by))
        return replace(self, day=day)


class DowntimeBegan(Event, frozen=True):
    clock: ClassVar[ClockName] = "session"  # the one that it ends

    def apply(self, draft: Draft) -> None:
        if draft.campaign.downtime:
            raise Gone("It is downtime already. The next session ends it.")
        _end(draft, "session")
        draft.change(downtime=True, scene_title="", secret_title=False)


def _end(draft: Draft, clock: ClockName) -> None:
    """End all that stops with a turn, a scene, a session or an adventure."""
    count_down(draft, time.tick(draft.campaign, clock))
    clear_tracks(draft, clock)
    if clock == "turn":
        return
    for who in draft.campaign.characters:
        if who.edge:
            draft.record(EdgeLapsed(who.ref))
    draft.change(order=None)
    send_off_the_fallen(draft)


class TurnTitled(Event, frozen=True):
    """What the players know of a turn that has a title."""

    title: str


class SceneTitled(Event, frozen=True):
    title: str
    scene: int = 1

    def apply(self, draft: Draft) -> Self:
        draft.change(scene_title=self.title, secret_title=self.secret)
        return replace(self, scene=draft.campaign.clock.scene)


class ClockEvent(Event, frozen=True):
    clock: ProgressClock

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.clock.id,)


class ClockSet(ClockEvent, frozen=True):
    fields: tuple[str, ...] = ()  # those that were given, if the clock was there already

    def apply(self, draft: Draft) -> Self:
        taken = f"There is a clock called {self.clock.name} already."
        clock = draft.add_or_edit("progress", self.clock, self.fields, taken)
        clock = draft.edit("progress", clock.id, filled=min(clock.filled, clock.size))
        return replace(self, clock=clock)


class ClockTicked(ClockEvent, frozen=True):
    by: int

    def apply(self, draft: Draft) -> Self:
        clock = draft.find("progress", self.clock.id)
        by = self.by * clock.mark // self.clock.mark  # a correction may have changed its rank
        ticked = replace(clock, filled=max(0, min(clock.size, clock.filled + by)))
        draft.put("progress", ticked)
        return replace(self, clock=ticked, by=by)


class ClockRemoved(ClockEvent, frozen=True):
    def apply(self, draft: Draft) -> None:
        draft.swap("progress", draft.find("progress", self.clock.id), None)
