"""Which lines of the log a search finds, and how they are listed."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple
from unicodedata import is_normalized

from lighthouse_tui.game.state.campaign import Campaign, Clock
from lighthouse_tui.reports.wording.line import LogLine
from lighthouse_tui.words import inert, unaccented

LISTED = 200
_ASCII = bytes(range(128))
_BETWEEN = b"\n[[step]]"  # no step has this inside it


class Match(NamedTuple):
    clock: Clock
    lines: tuple[LogLine, ...]
    step: int  # its id


class Query:
    """A search. A line matches if it has every word; `who` is a name, or the start of one."""

    def __init__(
        self, words: str, who: str, result: str, campaign: Campaign, is_written: bool = True
    ) -> None:
        """`is_written`: whether the log spells out tones, and not the game's names for results."""
        self._words, self._who, self._result = (
            unaccented(words).split(),
            unaccented(who),
            unaccented(result),
        )
        self._is_whole_name = any(unaccented(one.name) == self._who for one in campaign.characters)
        needed = [*self._words, *self._who.split(), *(self._result.split() if is_written else ())]
        named = [(one.id, unaccented(one.name)) for one in campaign.characters]
        named += [(one.id, unaccented(one.name)) for one in campaign.progress]
        # The log escapes quotes, backslashes and control codes, so those cannot be looked for.
        clues = [
            (word, {number for number, name in named if word in name})
            for word in needed
            if word.isprintable() and not {*word} & {*'"\\'}
        ]
        self._clues = sorted(clues, key=lambda clue: len(clue[1]))  # the quickest first

    def sift(
        self,
        steps: list[bytes],
        words_of: Callable[[list[bytes]], list[bytes]],
        might_mention: Callable[[bytes, set[int]], bool],
    ) -> list[bytes]:
        """The unparsed steps that might match. One that does match is never dropped."""
        sought = "".join(word for word, _ in self._clues)
        words = _unaccented_join(words_of(steps), sought)
        places: Iterable[int] = range(len(steps))
        for word, bearers in self._clues:
            clue = word.encode(errors="replace")
            # Whoever bears that word in their name may have gone by another then.
            parts = words.split(_BETWEEN) if places and (bearers or clue in words) else []
            places = [
                at
                for at in (places if parts else ())
                if clue in parts[at] or (bearers and might_mention(steps[at], bearers))
            ]
        return [steps[at] for at in places]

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


def _unaccented_join(texts: list[bytes], sought: str) -> bytes:
    """Join texts and strip their accents in bulk, for the letters of `sought` at least."""
    joined = _BETWEEN.join(texts).lower()
    odd = joined.translate(None, _ASCII).decode(errors="replace")
    # Letters are made plain one at a time, which is not right for those that come in parts.
    if not (sought.isascii() or is_normalized("NFKC", odd)):
        return _BETWEEN.join(unaccented(one.decode(errors="replace")).encode() for one in texts)
    for letter in {*odd}:
        if (plain := unaccented(letter)) != letter and (not plain or {*sought} & {*plain}):
            joined = joined.replace(letter.encode(), plain.encode())
    return joined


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
