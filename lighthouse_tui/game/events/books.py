"""Playbooks, foes and definitions that come from a book."""

from lighthouse_tui.game.events.base import Draft, Event
from lighthouse_tui.game.rules.books import Playbook
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.words import fold


class BookKept(Event, frozen=True):
    """A book's entries are kept, each replacing the campaign's own of that name."""

    playbooks: tuple[Playbook, ...] = ()
    templates: tuple[Character, ...] = ()
    things: tuple[Thing, ...] = ()

    def apply(self, draft: Draft) -> None:
        for part in ("playbooks", "templates", "things"):
            if new := getattr(self, part):
                merged = {identity(one): one for one in (*getattr(draft.campaign, part), *new)}
                draft.change(**{part: tuple(merged.values())})


def identity(one: Playbook | Character | Thing) -> tuple[str, str]:
    """What makes two entries the same. An item and an ability may share a name."""
    return one.sort if isinstance(one, Thing) else "", fold(one.name)


class PlaybookRemoved(Event, frozen=True):
    name: str

    def apply(self, draft: Draft) -> None:
        draft.discard("playbooks", self.name, "There is no such playbook.")
