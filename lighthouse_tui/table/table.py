"""The one object that the screen and the command line both drive."""

import random
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from lighthouse_tui.errors import Refusal
from lighthouse_tui.model import patch
from lighthouse_tui.model.campaign import Campaign
from lighthouse_tui.model.ruleset import Ruleset
from lighthouse_tui.model.step import Step
from lighthouse_tui.storage import files
from lighthouse_tui.table import moves
from lighthouse_tui.table.host import TableHost
from lighthouse_tui.table.keeper import Keeper, Mode, SaveState

if TYPE_CHECKING:
    from lighthouse_tui.commands.play import Done


class Table:
    def __init__(self, keeper: Keeper, rng: random.Random) -> None:
        self._keeper = keeper
        self._rng = rng
        self._subscribers: list[Callable[[], object]] = []
        self.host = TableHost(keeper)

    @staticmethod
    def create(
        path: Path | str, rules: str = "lighthouse", stats: str = "", title: str = ""
    ) -> None:
        """Start an empty campaign. Never overwrites."""
        from lighthouse_tui.table.creation import create

        create(files.typed_path(path), rules, stats, title)

    @classmethod
    def open(cls, path: Path | str, mode: Mode, rng: random.Random | None = None) -> Self:
        """A "screen" plays on when it cannot save, a "script" refuses, and a "watch" only reads."""
        return cls(Keeper(files.typed_path(path), mode), rng or random.Random())

    def close(self) -> None:
        """If play is left unsaved, a last notice says where a copy of it went."""
        self._keeper.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self._keeper.path

    @property
    def campaign(self) -> Campaign:
        return self._keeper.now.campaign

    @property
    def rules(self) -> Ruleset:
        return self._keeper.now.rules

    @property
    def head(self) -> Hashable:
        """Changes whenever the visible log does."""
        return self._keeper.now.history.head

    @property
    def save_state(self) -> SaveState:
        return self._keeper.state

    @property
    def trouble(self) -> str:
        """Why the state is not "saved"."""
        return self._keeper.trouble

    def take_notices(self) -> list[str]:
        notices, self._keeper.notices = self._keeper.notices, []
        return notices

    def subscribe(self, callback: Callable[[], object]) -> None:
        """It is called after any change of campaign, log or save state, and for a new notice."""
        self._subscribers.append(callback)

    def run(self, text: str) -> "Done":
        from lighthouse_tui.commands import execute  # `show` and `recap` do without

        keeper = self._keeper
        with self._publishing():
            try:
                keeper.catch_up()
                done = execute(text, self.campaign, self.rules, self._rng, self.host)
                if done.entries:
                    keeper.move(*moves.advanced(keeper.now, done.campaign, text, done.entries))
            except Refusal:
                raise
            except Exception as error:
                raise Refusal(self.report(error, text)) from error
        return done

    def poll(self) -> None:
        """Pick up outside edits, retry a failed save, and take over a lock that has come free."""
        with self._publishing():
            self._keeper.poll()

    def warm_up(self) -> None:
        """Do now what would slow the first command. It may be called from another thread."""
        with suppress(Refusal):
            self._keeper.file.warm_up(self._keeper.now)
        patch.warm_up()

    def steps(self) -> Iterator[Step]:
        """The visible log, newest first, read only as far as it is iterated."""
        return self._keeper.log.steps(self._keeper.now.history.head)

    def search(
        self, words: str = "", who: str = "", result: str = ""
    ) -> Iterator[tuple[float, list[Step]]]:
        """The fraction done and the new matches, newest first, a few milliseconds at a time."""
        from lighthouse_tui.table.searching import search

        return search(self._keeper.log, self._keeper.now, words, who, result)

    def report(self, error: BaseException, command: str = "") -> str:
        """Write a bug report, and give a sentence that names it."""
        from lighthouse_tui.storage.reports import write_report

        return write_report(None if self._keeper.mode == "watch" else self.path, error, command)

    @contextmanager
    def _publishing(self) -> Iterator[None]:
        before = self._visible()
        try:
            yield
        finally:
            if self._visible() != before:
                for callback in list(self._subscribers):
                    callback()

    def _visible(self) -> tuple[object, ...]:
        keeper = self._keeper
        return keeper.now, keeper.state, keeper.trouble, keeper.path, len(keeper.notices)
