"""The append-only log. Steps that were undone, or never saved, stay in it, off the chain."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, takewhile
from pathlib import Path
from typing import NamedTuple

from lighthouse_tui.game.step import START, Happening, Position, Step
from lighthouse_tui.storage import log_text
from lighthouse_tui.storage.folder import history_folder, subfolder
from lighthouse_tui.storage.log_files import BLOCK, Listing, LogFile, OwnFile, size_and_time
from lighthouse_tui.storage.log_text import StoredStep
from lighthouse_tui.storage.older import git_marks

_STEPS_KEPT = 120
_WRITES_IN_A_FILE = 500  # they are held in memory until it is closed
_RECENT_FILES = 30  # opening a campaign looks at no more than these for play that the save lacks
_BULK_BLOCK = 131_072  # a search can parse and tell all of its steps between two keys


class Stretch(NamedTuple):
    """Steps that follow one another on the chain, newest first, as text."""

    session: int
    texts: list[bytes]
    follows_gap: bool = False

    def stored(self) -> Iterator[StoredStep]:
        return filter(None, (log_text.from_text(text, self.session) for text in self.texts))

    def of_session(self, session: int) -> Iterator[StoredStep]:
        """The steps that were played in that session, whichever file they are in."""
        is_here = b"".join(self.texts).rfind(b" session = %d," % session) >= 0
        return (one for one in (self.stored() if is_here else ()) if one.clock.session == session)


class Log:
    def __init__(self, save: Path) -> None:
        self._save = save
        self._folder = history_folder(save) / "log"
        self.unwritten: list[tuple[Step, bytes]] = []
        self.written_to = START  # where play stood after the last step that is in the files
        self.has_met_gap = False
        self._steps: dict[Position, Step | None] = {}
        self._listing = Listing(self._folder)
        self._is_listed = False
        self._own: OwnFile | None = None
        self._reading: tuple[Position, Iterator[StoredStep]] = START, iter(())

    def add(self, step: Step, text: bytes) -> None:
        self.unwritten.append((step, text))
        self._steps[step.position] = step

    def write(self, settled: Sequence[Position] = ()) -> None:
        """Append the unwritten steps, and record the `settled` loose ends as dealt with."""
        for session, group in groupby(self.unwritten, lambda one: one[0].position.file):
            steps, texts = zip(*group, strict=True)
            self._file_for(Position(session, steps[0].id), settled).append(b"".join(texts))
            self.unwritten, settled = self.unwritten[len(steps) :], ()
            self.written_to = next(
                (step.after for step in reversed(steps) if not step.what.origin), self.written_to
            )
        if len(self._steps) > 2 * _STEPS_KEPT:  # or else memory would grow all evening
            older = list(self._steps.items())[:-_STEPS_KEPT]
            for position in (at for at, step in older if step and step.id == at.id):
                del self._steps[position]

    def _file_for(self, first: Position, settled: Sequence[Position]) -> OwnFile:
        own = self._own
        is_done = own and own.parts and (settled or len(own.parts) >= _WRITES_IN_A_FILE)
        if not own or is_done or own.session != first.file or own.is_cut:
            self._close_own()
            after = [at.id for at in (self.written_to, *settled)]
            self._own = own = OwnFile(self._folder, first, after)
        if not own.parts:
            subfolder(self._save, "log")
            self._is_listed = False
        return own

    def _close_own(self) -> None:
        if self._own:
            subfolder(self._save, "log")
            self._own.close()
            self._own, self._is_listed = None, False

    def close(self) -> None:
        with suppress(OSError):
            self._close_own()

    def go_on_from(self, head: Position) -> None:
        """Note that the next steps follow `head`, which is that of a save read from the disk."""
        if head != self.written_to and not self.unwritten:
            self.close()
            self.written_to, self._own = head, None

    def step(self, wanted: Position) -> Step | None:
        """That step or, if it is torn or missing, the next older one."""
        if wanted not in self._steps:
            expected, rest = self._reading
            stored = next(rest := rest if wanted == expected else self._stored(wanted), None)
            self._reading = stored.previous if stored else START, rest
            self._steps[wanted] = stored.parse() if stored else None
        return self._steps[wanted] if wanted.id else None

    def exact(self, wanted: Position) -> Step | None:
        step = self.step(wanted)
        return step if step and step.id == wanted.id else None

    def holds(self, wanted: Position) -> bool:
        """Whether the files hold that step now, whatever was read from them before."""
        stored = next(self._stored(wanted), None)
        return bool(stored and stored.position.id == wanted.id)

    def steps(self, head: Position) -> Iterator[Step]:
        """The chain, newest first. What has been read once is not read again."""
        while step := self.step(head):
            if step.id != head.id:
                self.has_met_gap = True
                yield Step(head.id, step.position, step.clock, Happening(status="gap"))
            yield step
            head = step.previous

    def standing(self, head: Position) -> Iterator[Step]:
        """The steps that are part of the story, which are the ones that have numbers."""
        return (step for step in self.steps(head) if step.stands)

    def stretches(self, head: Position) -> Iterator[Stretch]:
        """The whole chain, newest first, with nothing parsed and nothing kept."""
        for stretch in self._chain(head, _BULK_BLOCK):
            self.has_met_gap |= stretch.follows_gap
            yield stretch

    def _stored(self, head: Position) -> Iterator[StoredStep]:
        return (stored for stretch in self._chain(head, BLOCK) for stored in stretch.stored())

    def _chain(self, head: Position, size: int) -> Iterator[Stretch]:
        while head.id > 0:
            session = head.file
            for block in self._blocks(head, size):
                if git_marks.has_marks(block):
                    break
                texts, head = log_text.follow_chain(block, head)
                yield Stretch(session, texts)
                if head.file != session or not head.id:
                    break
            if head.file == session and head.id:
                head = yield from self._chain_out_of_order(head)

    def _blocks(self, head: Position, size: int) -> Iterator[bytes]:
        if self.unwritten:
            yield b"".join(self._waiting(head.file))
        for file in self._files().by_session.get(head.file, ()):
            if file.first <= head.id:
                yield from file.blocks(size)

    def _waiting(self, session: int) -> list[bytes]:
        return [text for step, text in self.unwritten if step.position.file == session]

    def _chain_out_of_order(self, head: Position) -> Generator[Stretch, None, Position]:
        """Follow the chain through a torn, merged or incomplete session. Gives where it leaves."""
        session, sessions = head.file, self._files().by_session
        texts = [one for file in sessions.get(session, ()) for one in _read(file)]
        found = [one for text in texts + self._waiting(session) for one in _steps_in(text, session)]
        # Of two copies of a step, one may have been cut short on its way.
        by_id = {one.position.id: one for one in sorted(found, key=lambda one: len(one.text))}
        ids = sorted(by_id)
        while head.file == session and (place := bisect_right(ids, head.id)):
            stored = by_id[ids[place - 1]]
            yield Stretch(session, [stored.text], stored.position != head)
            head = stored.previous
        if head.file != session or not head.id:
            return head
        earlier = [number for number in sessions if number < session]
        return Position(max(earlier), head.id) if earlier else START

    def loose_ends(self) -> list[Step]:
        """The last step of each run of play that no later run went on from, newest first.

        Each file says where play stood when it was begun. So while play goes one way, the only
        loose end is where the save stands.
        """
        listing = self._files()
        oldest = min((file.first for file in listing.new[:_RECENT_FILES]), default=0)
        copies = list(takewhile(lambda file: file.first >= oldest, listing.new))
        recent = {(file.first, file.token): file for file in sorted(copies, key=_size)}.values()
        is_upgrade_recent = len(copies) < _RECENT_FILES
        ends = _ends_of_old_files(listing.old[:_RECENT_FILES]) if is_upgrade_recent else []
        # The oldest file goes on from an end that is not among these, unless an old file has it.
        opens_run = not ends and sum(file.first == oldest for file in recent) == 1
        starts = Counter[int]()
        for file in recent:
            last, after = _last_step(file), file.after()
            ends += [last] if last else []
            starts.update(after[1:] if not last or (opens_run and file.first == oldest) else after)
        loose = []
        for step in sorted(ends, key=lambda step: step.id):
            starts[step.after.id] -= 1
            if starts[step.after.id] < 0:
                loose.append(step)
        return loose[::-1]

    def twin(self) -> "Log":
        """A log that another thread may read while this one is written."""
        twin = Log(self._save)
        twin.unwritten = list(self.unwritten)
        return twin

    def take_gap_warning(self) -> list[str]:
        has_met_gap, self.has_met_gap = self.has_met_gap, False
        warning = (
            f"Some steps are missing from {self._folder.parent.name}, so this leaves them out. "
            "If that is being synced, wait for it. If git has left its marks there, they have "
            "cut those steps up. The campaign itself is whole."
        )
        return [warning] if has_met_gap else []

    def reread(self) -> bool:
        """Take in what others have done to the files. Gives whether any step had been missing."""
        if self._own and self._own.is_cut:
            self.close()
        known, self.has_met_gap = self._steps, False
        self._steps = {at: step for at, step in known.items() if step and step.id == at.id}
        self._reading, self._is_listed = (START, iter(())), False
        return bool(known.keys() - self._steps.keys() - {START})

    def name_of(self, position: Position) -> str:
        return f"{self._folder.parent.name}/log/session-{position.file:04}*.toml"

    @property
    def is_empty(self) -> bool:
        return not any(map(_size, self._files().new + self._files().old))

    def stamp(self) -> object:
        """A value that changes when another program changes the log."""
        self._is_listed, own = False, self._own and self._own.path.name
        others = [file for file in self._files().new if file.name != own]
        recent = others[:_RECENT_FILES] + self._files().old[:_RECENT_FILES]
        is_cut = bool(self._own and self._own.is_cut)
        count = len(others) + len(self._files().old)
        return count, {file.name: size_and_time(file.path) for file in recent}, is_cut

    def _files(self) -> Listing:
        if not self._is_listed:
            self._listing, self._is_listed = self._listing.again(), True
        return self._listing


def _size(file: LogFile) -> int:
    return size_and_time(file.path)[0]


def _read(file: LogFile) -> list[bytes]:
    return git_marks.versions(file.whole())


def _steps_in(text: bytes, session: int) -> Iterator[StoredStep]:
    return Stretch(session, log_text.split_steps(text)).stored()


def _first_that_counts(steps: Iterable[StoredStep]) -> Step | None:
    """The first step that a correction did not write again: those count once it is closed."""
    return next((step for step in map(StoredStep.parse, steps) if not step.what.origin), None)


def _backwards(file: LogFile) -> Iterator[StoredStep]:
    return (one for block in file.blocks() for one in _steps_in(block, file.session))


def _last_step(file: LogFile) -> Step | None:
    return _first_that_counts(_backwards(file))


def _ends_of_old_files(old: list[LogFile]) -> list[Step]:
    """The ends of a log of format 1 or 2: its newest step, and each conflicting side's last."""
    sessions, ends, newest = Counter(file.session for file in old), [], []
    for file in old:
        tail = next(file.blocks(), b"")
        is_merged = sessions[file.session] > 1 or git_marks.has_marks(tail)
        if is_merged and file.session >= old[0].session - 1:  # an older one was settled long ago
            ends += [_first_that_counts(_steps_in(one, file.session)) for one in _read(file)]
        elif last := next(_steps_in(tail, file.session), None):
            newest.append((last.position.id, file))
    ends += [_last_step(max(newest)[1])] if newest else []
    return list({step.after: step for step in ends if step}.values())
