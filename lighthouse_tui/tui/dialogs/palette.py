"""Every command in one list, found by whatever words the GM would use for it."""

import re
from collections.abc import Mapping
from functools import lru_cache

from lighthouse_tui.tui.dialogs.keys import PALETTE_KEY
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.words import nearest, unaccented

_FILLERS = {"a", "an", "the", "to", "of", "for", "my", "i", "in", "on", "some", "and", "is", "do"}
_ENDING = re.compile(r"(?<=\w{3})(ing|ies|ed|es|s|e|y)$")
_WEIGHTS = (4, 3, 1)  # of a word in the title, among the everyday words, and in the summary


@lru_cache(maxsize=1024)
def _spaced(text: str) -> str:
    """The text's words, with a space on either side of each."""
    return f" {' '.join(re.findall(r'[^ ,.:;/…-]+', unaccented(text)))} "


def _worth(word: str, texts: tuple[str, ...]) -> float:
    """A whole word counts for more than the start of one, or than another form of it."""
    stem = _ENDING.sub("", word)
    return max(
        weight * (1 if f" {word} " in text else 0.8 if f" {stem}" in text else 0)
        for weight, text in zip(_WEIGHTS, texts, strict=True)
    )


class Palette(Picker):
    opened_by = PALETTE_KEY
    placeholder = "What do you want to do? Such as: give gold"
    place, width, lists_notes = "overlay", 56, False

    def __init__(self, picks: Mapping[str, Pick]) -> None:
        """`picks` are by the name that would be typed at the prompt."""
        super().__init__("All commands", [one for one in picks.values() if not one.why_not])
        self._by_name = picks

    @property
    def words(self) -> list[str]:
        """The words that have been typed."""
        return _spaced(self._query.text).split()

    def matching(self, query: str) -> list[Pick]:
        """A word that finds nothing, such as someone's name, is passed over."""
        if not (typed := _spaced(query)).strip():
            return list(self._all)
        words = [one for one in typed.split() if one not in _FILLERS] or typed.split()
        ranked = []
        for name, pick in self._by_name.items():
            texts = _spaced(pick.name), _spaced(f"{name} {pick.also}"), _spaced(pick.note)
            worths = [_worth(word, texts) for word in words]
            if any(worths):
                is_named = typed in (_spaced(name), texts[0])
                score = sum(worths) + 2 * sum(map(bool, worths)) - 2 * bool(pick.why_not)
                leads = texts[0].startswith(f" {words[0]}")
                ranked.append(((not is_named, -score, not leads, not pick.key), pick))
        found = [pick for _, pick in sorted(ranked, key=lambda pair: pair[0])]
        return found or self._if_mistyped(words[-1])

    def _if_mistyped(self, word: str) -> list[Pick]:
        known = {one for pick in self._all for one in _spaced(f"{pick.name} {pick.also}").split()}
        meant = nearest(word, known, 0.8)
        return self.matching(meant) if meant and meant != word else []
