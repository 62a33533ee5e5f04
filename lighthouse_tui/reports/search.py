"""Which lines of the log a search finds, and how they are listed."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from lighthouse_tui.game.state.campaign import Campaign, Clock
from lighthouse_tui.reports.wording.line import LogLine
from lighthouse_tui.words import inert, unaccented

LISTED = 200
_STORED_AS_TYPED = re.compile(r'[^\s"\\·→]+')
_TONES = "success mixed failure hit miss"


class Match(NamedTuple):
    clock: Clock
    lines: tuple[LogLine, ...]
    step: int  # its id


class Query:
    """A search. A line matches if it has every word; `who` is a name, or the start of one."""

    def __init__(self, words: str, who: str, result: str, campaign: Campaign) -> None:
        self._words = unaccented(words).split()
        self._who, self._result = unaccented(who), unaccented(result)
        self._is_whole_name = any(unaccented(one.name) == self._who for one in campaign.characters)
        names = {one.id: unaccented(one.name) for one in campaign.characters}
        names |= {one.id: unaccented(one.name) for one in campaign.progress}
        # The words that any matching step was stored with, each with the ids whose name has it.
        # A tone is not among them, since the game's own name for a result is stored instead.
        self.clues = {
            word: {number for number, name in names.items() if word in name}
            for word in _STORED_AS_TYPED.findall(unaccented(f"{words} {who} {result}"))
            if word.isprintable() and word not in _TONES
        }

    def matches(self, line: LogLine) -> bool:
        who = unaccented(line.who)
        if not (who == self._who if self._is_whole_name else who.startswith(self._who)):
            return False
        text = unaccented(
            f"{line.headline} {line.detail} {line.result} {line.band} {' '.join(line.words)}"
        )
        return self._result in ("", line.result, unaccented(line.band)) and all(
            word in text for word in self._words
        )


def describe_matches(matches: Iterable[Match]) -> str:
    """List the newest matches, and say if there are more."""
    found = (
        inert(f"Session {clock.session}, scene {clock.scene}: {line.sentence}")
        for clock, lines, _ in matches
        for line in reversed(lines)
    )
    lines = list(islice(found, LISTED + 1))
    if len(lines) > LISTED:
        lines[LISTED] = f"Those are the newest {LISTED}. More words will find older ones."
    return "\n".join(lines) or "Nothing in the log matches."
