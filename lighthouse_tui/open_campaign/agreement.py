"""Whether a save and its log agree. In a synced folder they arrive one at a time, in any order."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.step import START, History, Position, Step
from lighthouse_tui.open_campaign import moves
from lighthouse_tui.storage.backups import list_backups
from lighthouse_tui.storage.folder import history_folder
from lighthouse_tui.storage.log import Log
from lighthouse_tui.storage.saves import Save, read_save
from lighthouse_tui.words import counted

Behind = Literal["", "log", "save"]

_BACKUPS_TRIED = 10


class Route(NamedTuple):
    """The steps to take back, and then those to play, to get from a save to an end of play."""

    end: Position
    back: list[Step]
    forward: list[Step]
    has_gap: bool


class Verdict(NamedTuple):
    behind: Behind = ""
    said: str = ""
    lacking: tuple[Route, ...] = ()  # a route to each run of play that the save lacks, newest first
    settled: tuple[Position, ...] = ()  # the loose ends of the log that playing on deals with


class Replayed(NamedTuple):
    save: Save
    steps: int
    lost: int  # those that could not be replayed
    dropped: int = 0  # the save's own steps that were taken back, if play had gone two ways

    @property
    def told(self) -> str:
        lost = f" {counted(self.lost, 'more command')} could not be replayed." if self.lost else ""
        instead = f", in place of {counted(self.dropped, 'other')}" if self.dropped else ""
        return f"{counted(self.steps, 'later command')} from the log{instead}.{lost}"


def compare(log: Log, path: Path, history: History) -> Verdict:
    head = history.head
    if head != START and not log.holds(head):
        return Verdict("log", _describe_missing(log, path, head))
    newest_known = max(at.id for at in (head, *history.redo))
    lacking, settled = [], []
    for end in log.loose_ends():
        route = find_route(log, head, end.after)
        is_other_play = bool(route.forward) and not route.has_gap and end.after not in history.redo
        if end.after != head and (end.id > newest_known or is_other_play):
            lacking.append(route)
        # An end beyond a gap stays loose, so that its play is offered once the gap is filled.
        if not route.has_gap:
            settled.append(end.after)
    if log.written_to in settled:
        settled.remove(log.written_to)  # the next step goes on from there in any case
    if not lacking:
        return Verdict(settled=tuple(settled))
    return Verdict("save", _describe_lack(path, lacking[0]), tuple(lacking), tuple(settled))


def _describe_lack(path: Path, route: Route) -> str:
    if route.back and route.forward:
        return (
            f"Play has gone two ways: {path.name} has {counted(len(route.back), 'step')} where "
            f"its log has {counted(len(route.forward), 'other')}. If it is being synced, wait. "
            "Play on to keep this way, or restore, with nothing after it, to take the other."
        )
    return (
        f"{path.name} is older than its log. If it is being synced, wait for it. "
        "Otherwise restore, with nothing after it, replays the later play."
    )


def _describe_missing(log: Log, path: Path, head: Position) -> str:
    if log.is_empty:
        return (
            f"The history is missing from {history_folder(path).name}, so the log and undo "
            "start from here. The campaign itself is whole."
        )
    return (
        f"The campaign is whole, but its latest steps are not in {log.name_of(head)}. "
        "If that is being synced, wait for it. Until then they cannot be undone."
    )


def _way_back(log: Log, later: History, earlier: History) -> Position:
    at = later.head
    while at.id > earlier.head.id and (step := log.exact(at)):
        at = step.before
    return at


def follows(log: Log, later: History, earlier: History) -> bool:
    """Whether `later` was played on from `earlier`, as far as the log can tell."""
    return earlier.head in (_way_back(log, later, earlier), *later.redo)


def gap_between(log: Log, later: History, earlier: History) -> str:
    """The warning to show while a gap in the log lies between these two heads, or else ""."""
    if (at := _way_back(log, later, earlier)).id <= earlier.head.id:
        return ""
    return (
        f"The campaign is whole, but some of its steps are not in {log.name_of(at)}. "
        "If that is being synced, wait for it."
    )


def find_route(log: Log, start: Position, end: Position) -> Route:
    back, forward, has_gap = list[Step](), list[Step](), False
    old, new = start, end
    while old.id != new.id:
        is_back = old.id > new.id
        at = old if is_back else new
        if step := log.exact(at):
            (back if is_back else forward).append(step)
            at = step.before
        else:
            older, has_gap = log.step(at), True
            at = older.position if older else START
        old, new = (at, new) if is_back else (old, at)
    return Route(end, back, forward[::-1], has_gap)


def replay(save: Save, route: Route) -> Replayed:
    """Play a route on a save, as far as the first gap or the first step that does not fit."""
    count = 0
    with suppress(Refusal):
        rewound = save
        for step in route.back:
            rewound = moves.replayed(rewound, step, History(step.before), backwards=True)
        for step in route.forward:
            save = rewound = moves.replayed(rewound, step, History(step.position))
            count += 1
        save = rewound if rewound.history.head == route.end else save
    return Replayed(save, count, len(route.forward) - count, len(route.back) if count else 0)


def replay_around_edits(save: Save, route: Route, log: Log, path: Path) -> Replayed:
    """Replay a route. If an edit by hand is in the way, try to reach its end from a backup."""
    direct = replay(save, route)
    if direct.save.history.head != route.end and not route.has_gap:
        for backup in list_backups(path)[:_BACKUPS_TRIED]:
            with suppress(Refusal):
                start = read_save(backup.path)
                reached = replay(start, find_route(log, start.history.head, route.end)).save
                if reached.history.head == route.end:
                    return Replayed(reached, len(route.forward), 0, len(route.back))
    return direct
