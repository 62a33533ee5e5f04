"""The log has words for whatever can happen."""

from typing import get_args

from lighthouse_tui.game.events import AnyEvent
from lighthouse_tui.reports.wording.line import WORDINGS


def test_every_event_has_its_words():
    assert set(WORDINGS) == set(get_args(AnyEvent))
