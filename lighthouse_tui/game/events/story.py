"""What the GM keeps for the story: notes in view, handouts, stars and open threads."""

from typing import Self

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game.events.base import Draft, Event, Gone, reacts_to
from lighthouse_tui.game.events.characters import Removed
from lighthouse_tui.game.events.clocks import Advanced, DowntimeBegan
from lighthouse_tui.game.state.story import Handout, NotesLink, Thread
from lighthouse_tui.game.state.value import Who


class NotesLinked(Event, frozen=True):
    link: NotesLink | None

    def apply(self, draft: Draft) -> None:
        draft.change(notes=self.link, pinned="")


class Pinned(Event, frozen=True):
    note: str  # empty for none

    def apply(self, draft: Draft) -> None:
        draft.change(pinned=self.note)


class SceneNotesSet(Event, frozen=True):
    text: str

    def apply(self, draft: Draft) -> None:
        draft.change(scene_notes=self.text)


@reacts_to(Advanced, DowntimeBegan)
def _put_notes_away(draft: Draft, event: Advanced | DowntimeBegan) -> None:

    if event.clock != "turn" and (draft.campaign.pinned or draft.campaign.scene_notes):
        draft.change(pinned="", scene_notes="")


class HandedOut(Event, frozen=True):
    handout: Handout

    @property
    def only_for(self) -> tuple[Who, ...] | None:
        return self.handout.to

    def apply(self, draft: Draft) -> Self:
        limits.check(len(draft.campaign.handouts) + 1, limits.HANDOUTS, "handouts")
        for who in self.handout.to or ():
            draft.sheet(who)
        clock = draft.campaign.clock
        handout = replace(self.handout, session=clock.session, scene=clock.scene)
        for older in filter(handout.replaces, draft.campaign.handouts):
            draft.swap("handouts", older, None)
        draft.swap("handouts", None, handout)
        draft.count_ids(handout.id)
        return replace(self, handout=handout)


class HandoutTaken(Event, frozen=True):
    id: int
    title: str

    def apply(self, draft: Draft) -> None:
        draft.swap("handouts", draft.find("handouts", self.id), None)


@reacts_to(Removed)
def _forget_a_reader(draft: Draft, event: Removed) -> None:
    for handout in draft.campaign.handouts:
        if handout.to and event.who in handout.to:
            others = tuple(one for one in handout.to if one != event.who)
            draft.swap("handouts", handout, replace(handout, to=others) if others else None)


class Starred(Event, frozen=True):
    step: int  # its origin, which no correction changes
    is_on: bool

    def apply(self, draft: Draft) -> None:
        stars = draft.campaign.stars
        draft.change(stars=stars | {self.step} if self.is_on else stars - {self.step})


class ThreadOpened(Event, frozen=True):
    thread: Thread

    def apply(self, draft: Draft) -> None:
        limits.check(len(draft.campaign.threads) + 1, limits.THREADS, "open threads")
        draft.swap("threads", None, replace(self.thread, session=draft.campaign.clock.session))


def _thread(draft: Draft, text: str) -> Thread:
    if not (found := next((one for one in draft.campaign.threads if one.text == text), None)):
        raise Gone("That thread is not open.")
    return found


class ThreadRevealed(Event, frozen=True):
    text: str

    def apply(self, draft: Draft) -> None:
        old = _thread(draft, self.text)
        draft.swap("threads", old, replace(old, secret=False))


class ThreadClosed(Event, frozen=True):
    text: str

    def apply(self, draft: Draft) -> Self:
        old = _thread(draft, self.text)
        draft.swap("threads", old, None)
        return replace(self, secret=old.secret)
