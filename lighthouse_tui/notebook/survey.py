"""What the reader must know about the whole of a note before it shows any of it."""

from concurrent.futures import Future, wait
from threading import Thread
from typing import NamedTuple
from weakref import WeakKeyDictionary

from lighthouse_tui.markdown.secrets.sieve import Sieve
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.notebook.note_tables import may_offer_tables, tables_in

_SURVEYED_AT_ONCE = 4_000  # characters
_PATIENCE_SECONDS = 0.01


class Survey(NamedTuple):
    tables: dict[int, str]  # the dice of each that is offered, by the line of its first row
    secret_lines: set[int]


_surveys: WeakKeyDictionary[Note, Future[Survey]] = WeakKeyDictionary()


def survey_of(note: Note, may_wait: bool) -> Survey | None:
    """A long note is parsed on another thread, so that no key waits. Until then this is None."""
    if note not in _surveys:
        outcome = _surveys[note] = Future[Survey]()
        if may_wait or len(note.text) <= _SURVEYED_AT_ONCE:
            _survey(note, outcome)
        else:
            Thread(target=_survey, args=(note, outcome), daemon=True).start()
            wait_for_survey(note)
    return _surveys[note].result() if may_wait or is_surveyed(note) else None


def is_surveyed(note: Note) -> bool:
    return _surveys[note].done()


def wait_for_survey(note: Note) -> None:
    """For a moment at most."""
    wait([_surveys[note]], _PATIENCE_SECONDS)


def _survey(note: Note, outcome: Future[Survey]) -> None:
    try:
        secret_lines = Sieve(note.document, note.name).secret_lines()
        note.document.sections  # noqa: B018 - worked out here, and not when a key asks for them
        tables = tables_in(note.text, note.path) if may_offer_tables(note.text) else []
        outcome.set_result(
            Survey({one.line: one.table.dice for one in tables if one.name}, secret_lines)
        )
    except Exception as error:  # raised again where it is asked for
        outcome.set_exception(error)
