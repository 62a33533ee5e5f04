"""The one object that every front end drives."""

import random
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import msgspec

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.activities import material
from lighthouse_tui.game.activities.vocabulary import vocabulary
from lighthouse_tui.game.audience import GM, Audience
from lighthouse_tui.game.commands import execute
from lighthouse_tui.game.cup import Cup
from lighthouse_tui.game.events.clocks import Advanced
from lighthouse_tui.game.events.preparation import TablesImported
from lighthouse_tui.game.handlers.books import keep_book
from lighthouse_tui.game.language.parser import read_request
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.rules.books import Book
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state import patch
from lighthouse_tui.game.state.campaign import Campaign, TableCard
from lighthouse_tui.game.step import Step
from lighthouse_tui.game.visibility import view_for
from lighthouse_tui.open_campaign import moves
from lighthouse_tui.open_campaign.disk_sync import DiskSync, Mode, SaveState
from lighthouse_tui.open_campaign.host import CampaignHost
from lighthouse_tui.reports.lines import Narrator
from lighthouse_tui.reports.wording.line import LogLine
from lighthouse_tui.storage import files
from lighthouse_tui.words import inert

if TYPE_CHECKING:
    from lighthouse_tui.open_campaign.corrections import Rework
    from lighthouse_tui.open_campaign.reading import LogReader


class Reply(msgspec.Struct, frozen=True):
    """What a request did, for whoever asked."""

    lines: tuple[LogLine, ...]  # those that it added to the log
    aside: tuple[str, ...]  # what is said besides
    data: dict[str, Any]
    is_step: bool = False
    warning: str = ""
    # "Previously", after a session has ended. It reads the log, and another thread may call it.
    reminder: Callable[[], list[str]] | None = None

    @property
    def text(self) -> str:
        said = [*(line.sentence for line in self.lines), *self.aside]
        said += self.reminder() if self.reminder else ()
        said += [self.warning] if self.warning else ()
        return "\n".join(map(inert, said))


class OpenCampaign:
    def __init__(self, disk: DiskSync, rng: random.Random) -> None:
        self._disk = disk
        self._rng = rng
        self._subscribers: list[Callable[[], object]] = []
        self.host = CampaignHost(disk)
        self.unseatings = 0  # so that whoever is hosting knows to read the links again

    @staticmethod
    def create(
        path: Path | str, rules: str = "lighthouse", stats: str = "", title: str = ""
    ) -> None:
        """Start an empty campaign. Never overwrites."""
        from lighthouse_tui.open_campaign.creation import create

        create(files.typed_path(path), rules, stats, title)

    @classmethod
    def open(cls, path: Path | str, mode: Mode, rng: random.Random | None = None) -> Self:
        """A "screen" plays on when it cannot save, a "script" refuses, and a "watch" only reads."""
        return cls(DiskSync(files.typed_path(path), mode), rng or random.Random())

    def close(self) -> None:
        """Close the files. If play is left unsaved, a last notice says where its copy went."""
        self.host.notes.close()
        self._disk.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self._disk.path

    @property
    def campaign(self) -> Campaign:
        return self._disk.now.campaign

    @property
    def rules(self) -> Ruleset:
        return self._disk.now.rules

    @property
    def head(self) -> Hashable:
        """Changes whenever the visible log does."""
        return self._disk.now.history.head, self._disk.arrivals

    @property
    def save_state(self) -> SaveState:
        return self._disk.state

    @property
    def trouble(self) -> str:
        """Why the state is not "saved"."""
        return self._disk.trouble

    @property
    def disagreement(self) -> str:
        """How the save and the log differ, and what to do about it."""
        return self._disk.disagreement

    @property
    def is_behind_its_log(self) -> bool:
        return self._disk.verdict.behind == "save"

    @property
    def has_gone_two_ways(self) -> bool:
        return any(route.back and route.forward for route in self._disk.verdict.lacking[:1])

    def take_notices(self) -> list[str]:
        notices, self._disk.notices = self._disk.notices, []
        return notices

    def notify(self, notice: str) -> None:
        """Tell the GM of something that none of their own requests brought about."""
        with self._publishing():
            self._disk.notices.append(notice)

    def subscribe(self, callback: Callable[[], object]) -> None:
        """Call back after any change of campaign, log or save state, and for a new notice."""
        self._subscribers.append(callback)

    def unsubscribe(self, callback: Callable[[], object]) -> None:
        self._subscribers.remove(callback)

    def view_for(self, audience: Audience) -> Campaign:
        return view_for(self.campaign, self.rules, audience)

    def narrator(self, audience: Audience = GM) -> Narrator:
        return Narrator(self.campaign, self.rules, audience)

    def scratch(self, rng: random.Random | None = None) -> Play:
        """Something to try a request on. It never uses the campaign's own dice."""
        return Play(self.campaign, self.rules, Cup(rng or _SCRATCH_DICE), self.host)

    def rehearse_import(self, book: Book, replaces: bool, cards: tuple[TableCard, ...]) -> None:
        """Do the slow parts of keeping a book ahead of time. Another thread may call this."""
        play = self.scratch()
        self.host.files.shipped_tables()  # which the import looks through for namesakes
        with suppress(Refusal):  # the import itself will say so
            play.record(TablesImported(cards))
            keep_book(play, book, replaces, False)
            self._disk.file.write_ahead(play.campaign)

    def run(self, text: str) -> Reply:
        """A line of the command language, as the GM."""
        with self._playing(text):
            return self._play(read_request(self.scratch(), text))

    def submit(self, request: Request) -> Reply:
        with self._playing(request):
            return self._play(request)

    def preview(self, request: Request) -> "Rework | None":
        """What a request would do to the past, if anything, with the dice that it would throw."""
        command, play = commands_for(self.rules).get(request.name), self.scratch()
        if not command or not command.amends:
            return None
        execute(request, play)
        dice = random.Random()
        dice.setstate(self._rng.getstate())
        return self.host.rework(play.amendment, dice) if play.amendment else None

    def _play(self, request: Request) -> Reply:
        disk, before = self._disk, self._disk.now
        play = Play(self.campaign, self.rules, Cup(self._rng), self.host)
        execute(request, play)
        lines: tuple[LogLine, ...] = ()
        if play.unseated:
            from lighthouse_tui.open_campaign.seating import unseat

            disk.require_writer()
            unseat(self.path, play.unseated)
            self.unseatings += 1
        if play.amendment:
            correction = self.host.rework(play.amendment, self._rng).finish()
            disk.move(*correction.moves)
            self.host.drop_rework()
            play.say(*correction.sentences)
            play.data |= correction.data
        elif play.events:
            move = moves.advanced(before, play.campaign, play.happening(request))
            disk.move(move)
            if request.asker.role != "gm" and (let_go := len(before.history.redo)) > 1:
                disk.notices.append(
                    f"A player has played on, so {let_go:,} undone steps are let go."
                )
            if request.asker.role != "gm":  # the rest of a reply is the GM's
                return Reply(tuple(self.narrator(request.asker).lines(move.step)), (), {}, True)
            lines = move.lines
        else:
            return Reply((), tuple(play.said), play.data)
        ends_session = any(isinstance(one, Advanced) and one.ends_session for one in play.events)
        reminder = self.host.log.reminder(before, play.events) if ends_session else None
        let_go = len(before.history.redo)
        warning = f"{let_go:,} undone steps are let go, and cannot be redone." if let_go > 1 else ""
        return Reply(lines, tuple(play.said), play.data, True, warning, reminder)

    def poll(self) -> None:
        """Pick up outside edits, retry a failed save, and take over a lock that has come free."""
        with self._publishing():
            self._disk.poll()

    def warm_up(self) -> None:
        """Do now what would slow the first command. It may be called from another thread."""
        with suppress(Refusal):
            self._disk.file.warm_up(self._disk.now)
        patch.warm_up()
        vocabulary(self.rules.activities)
        material.warm_up()
        if not self._disk.is_read_only:
            with suppress(OSError):  # the first write tries again, and says why not
                self._disk.file.keep_old_format()

    def copy_ahead(self, path: str, progress: Callable[[float], None]) -> None:
        """The slow part of `saveas`. It may be called from another thread."""
        self._disk.copy_ahead(files.typed_path(path), progress)

    def steps(self) -> Iterator[Step]:
        """The visible log, newest first, read only as far as it is iterated."""
        steps = self._disk.log.steps(self._disk.now.history.head)
        return (step for step in steps if step.what.status != "correction")

    def standing_steps(self) -> Iterator[Step]:
        return self._disk.log.standing(self._disk.now.history.head)

    def reader(self) -> "LogReader":
        """A reader of the log as it is now. Another thread may use it while play goes on."""
        from lighthouse_tui.open_campaign.reading import LogReader

        return LogReader(self._disk.now, self._disk.log.twin())

    def report(self, error: BaseException, command: str = "") -> str:
        """Write a bug report, and give a sentence that names it."""
        from lighthouse_tui.storage.bug_reports import write_report

        return write_report(None if self._disk.mode == "watch" else self.path, error, command)

    @contextmanager
    def _playing(self, asked: object) -> Iterator[None]:
        with self._publishing():
            try:
                self._disk.catch_up_if_behind()
                yield
            except Refusal:
                raise
            except Exception as error:
                said = self.report(error, str(asked))
                if isinstance(asked, Request) and asked.asker.role != "gm":
                    self._disk.notices.append(said)  # it names the GM's files
                    said = "Something went wrong, and nothing was changed. The GM has been told."
                raise Refusal(said) from error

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
        disk = self._disk
        said = disk.trouble, disk.disagreement, len(disk.notices)
        return disk.now, disk.state, disk.path, disk.arrivals, said, self.unseatings


_SCRATCH_DICE = random.Random()
