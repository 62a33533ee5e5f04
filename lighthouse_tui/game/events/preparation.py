"""What the GM gets ready before play: templates, moves and random tables."""

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.events.base import Draft, Event
from lighthouse_tui.game.roll.working import Roll
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.state.campaign import RecentDraw, TableCard
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.value import called, merged
from lighthouse_tui.words import fold

_RECENT_DRAWS = 6


def template_named(draft: Draft, name: str) -> Character | None:
    return called(name, draft.campaign.templates)


class TemplateKept(Event, frozen=True):
    sheet: Character
    old_name: str

    def apply(self, draft: Draft) -> None:
        old = template_named(draft, self.old_name)
        if template_named(draft, self.sheet.name) not in (None, old):
            raise Refusal(f"There is a template called {self.sheet.name} already.")
        draft.swap("templates", old, self.sheet)


class TemplateDiscarded(Event, frozen=True):
    name: str

    def apply(self, draft: Draft) -> None:
        draft.discard("templates", self.name, "There is no such template.")


class MovesWritten(Event, frozen=True):
    moves: tuple[Move, ...]

    def apply(self, draft: Draft) -> None:
        draft.change(moves=merged(*draft.campaign.moves, *self.moves))


class MoveRemoved(Event, frozen=True):
    name: str

    def apply(self, draft: Draft) -> None:
        draft.discard("moves", self.name, "There is no such move.")


def _put_back(draft: Draft, *tables: str) -> None:
    names, drawn = {*map(fold, tables)}, draft.campaign.drawn
    draft.change(drawn={name: rows for name, rows in drawn.items() if fold(name) not in names})


class RowsTaken(Event, frozen=True):
    table: str
    rows: tuple[int, ...]

    def apply(self, draft: Draft) -> None:
        drawn = draft.campaign.drawn
        rows = dict.fromkeys([*drawn.get(self.table, ()), *self.rows])
        draft.change(drawn=drawn | {self.table: tuple(rows)})


class Reshuffled(Event, frozen=True):
    table: str

    def apply(self, draft: Draft) -> None:
        _put_back(draft, self.table)


class TablesImported(Event, frozen=True):
    cards: tuple[TableCard, ...]

    def apply(self, draft: Draft) -> None:
        draft.change(tables=merged(*draft.campaign.tables, *self.cards))
        _put_back(draft, *(card.name for card in self.cards))


class TableRemoved(Event, frozen=True):
    name: str

    def apply(self, draft: Draft) -> None:
        shipped = f"{self.name} comes with the program, so it cannot be removed."
        draft.discard("tables", self.name, shipped)
        _put_back(draft, self.name)
        if draft.campaign.complications == self.name:
            draft.change(complications="")


class ComplicationsChosen(Event, frozen=True):
    table: str = ""

    def apply(self, draft: Draft) -> None:
        draft.change(complications=self.table)


class TablesUsed(Event, frozen=True):
    draw: RecentDraw

    def apply(self, draft: Draft) -> None:
        others = [one for one in draft.campaign.recent_draws if one != self.draw]
        draft.change(recent_draws=(self.draw, *others)[:_RECENT_DRAWS])


class Drew(Event, frozen=True):
    table: str
    text: str
    roll: Roll
    shown: str | None = None  # the text without its secret parts, if it has any
    second: Roll | None = None  # where two tables were drawn together
