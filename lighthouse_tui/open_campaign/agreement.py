"""Whether a save and its log agree. In a synced folder they arrive one at a time, in any order."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.step import START, History, Position, Step
from lighthouse_tui.open_campaign import moves
from lighthouse_tui.storage.folder import history_folder
from lighthouse_tui.storage.log import Log
from lighthouse_tui.storage.saves import Save
from lighthouse_tui.words import counted

Behind = Literal["", "log", "save"]


class Replayed(NamedTuple):
    save: Save
    steps: int
    lost: int  # those that could not be replayed
    dropped: int = 0  # the save's own, where play had gone two ways

    @property
    def told(self) -> str:
        lost = f" {counted(self.lost, 'more command')} could not be replayed." if self.lost else ""
        instead = f", in place of {counted(self.dropped, 'other')}" if self.dropped else ""
        return f"{counted(self.steps, 'later command')} from the log{instead}.{lost}"


def which_is_behind(log: Log, history: History) -> Behind:
    if history.head != START and not log.holds(history.head):
        return "log"
    known = max((history.head, *history.redo), key=lambda at: at.id)
    newest = log.newest(Position(history.head.file, known.id))
    if not newest or (newest.what.status == "marker" and newest.before == history.head):
        return ""
    return "save"


def describe(behind: Behind, log: Log, path: Path, history: History) -> str:
    back, forward = _route(log, history) if behind == "save" else ([], [])
    if back and forward:
        return (
            f"Play has gone two ways: {path.name} has {counted(len(back), 'step')} that the log's "
            f"latest play lacks, which has {len(forward):,} instead. If it is being synced, wait. "
            "Play on to keep this way, or restore, with nothing after it, to take the other."
        )
    if behind == "save":
        return (
            f"{path.name} is older than its log. If it is being synced, wait for it. "
            "Otherwise restore, with nothing after it, replays the later play."
        )
    if behind == "log" and not log.sizes():
        return (
            f"The history is missing from {history_folder(path).name}, so the log and undo "
            "start from here. The campaign itself is whole."
        )
    return behind and (
        f"The campaign is whole, but its latest steps are not in {log.name_of(history.head)}. "
        "If that is being synced, wait for it. Until then they cannot be undone."
    )


def _way_back(log: Log, later: History, earlier: History) -> Position:
    at = later.head
    while at.id > earlier.head.id and (step := log.exact(at)):
        at = step.before
    return at


def follows(log: Log, later: History, earlier: History) -> bool:
    """Whether the one was played on from the other, as far as the log can tell."""
    return earlier.head in (_way_back(log, later, earlier), *later.redo)


def gap_between(log: Log, later: History, earlier: History) -> str:
    """What to say if the log cannot tell yet."""
    if (at := _way_back(log, later, earlier)).id <= earlier.head.id:
        return ""
    return (
        f"The campaign is whole, but some of its steps are not in {log.name_of(at)}. "
        "If that is being synced, wait for it."
    )


def replayed_to_the_end(save: Save, log: Log) -> Replayed:
    """It stops at a gap, since what follows one was played on a campaign that we do not have."""
    back, forward = _route(log, save.history)
    count = 0
    with suppress(Refusal):
        rewound = save
        for step in back:
            rewound = moves.replayed(rewound, step, History(step.before), backwards=True)
        for step in forward:
            save = rewound = moves.replayed(rewound, step, History(step.position))
            count += 1
        save = rewound
    return Replayed(save, count, len(forward) - count, len(back) if count else 0)


def _route(log: Log, history: History) -> tuple[list[Step], list[Step]]:
    """The steps to take back, and then those to play, to get from a save to the end of play."""
    if not (new := log.newest(history.head)):
        return [], []
    back: list[Step] = []
    forward: list[Step] = []
    old = log.step(history.head)
    if new.what.status == "marker":
        new = log.step(new.before)
    while new and (not old or old.id != new.id):
        if old and old.id > new.id:
            back.append(old)
            old = log.step(old.before)
        else:
            forward.append(new)
            new = log.step(new.before)
    while old and not new:  # play was undone to the very start
        back.append(old)
        old = log.step(old.before)
    return back, forward[::-1]
