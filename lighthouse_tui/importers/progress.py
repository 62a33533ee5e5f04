"""How far an import has come. Each report is also the caller's chance to cancel.

The report belongs to the thread that runs the import, so no reader has to pass it on.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
STRIDE = 500  # rows between one pulse and the next


class _Cancelled(Exception):
    """Carries what a report raised past the code that takes a Refusal for one file's fault."""


@dataclass
class _Gauge:
    report: Callable[[float], None]
    share: float = 0.0
    end: float = 0.0  # of the piece of work in hand

    def reach(self, share: float) -> None:
        self.share = share
        try:
            self.report(share)
        except Exception as error:
            raise _Cancelled(error) from error


_gauge = ContextVar[_Gauge | None]("gauge", default=None)


@contextmanager
def reporting(report: Callable[[float], None] | None) -> Iterator[None]:
    gauge = _Gauge(report or (lambda share: None))
    token = _gauge.set(gauge)
    try:
        yield
        gauge.reach(1)
    except _Cancelled as cancelled:
        raise cancelled.args[0] from None
    finally:
        _gauge.reset(token)


def staged(pieces: Collection[T], size: Callable[[T], int], share: float) -> Iterator[T]:
    """Pieces of work that take that share of what is left, each in proportion to its size."""
    gauge = _gauge.get() or _Gauge(lambda share: None)
    step = share * (1 - gauge.end) / (sum(map(size, pieces)) or 1)
    for piece in pieces:
        gauge.reach(gauge.end)
        gauge.end += step * size(piece)
        yield piece


def pulse() -> None:
    """Report a little more of the current piece of work as done."""
    if gauge := _gauge.get():
        gauge.reach(gauge.share + (gauge.end - gauge.share) / 100)


def paced(rows: Sequence[T]) -> Iterator[T]:
    for start in range(0, len(rows), STRIDE):
        pulse()
        yield from rows[start : start + STRIDE]
