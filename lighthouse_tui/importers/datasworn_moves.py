"""The moves of a Datasworn package, of version 0.0.10 or 0.1.0."""

import re

from lighthouse_tui import limits
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.importers.formats.markup import from_markdown
from lighthouse_tui.importers.formats.records import Document, documents_within, text_at
from lighthouse_tui.words import fold, listed

# By tone, so that they suit any game that has the three.
_TONES = {"miss": "failure", "weak_hit": "mixed", "strong_hit": "success"}
_LIST_ITEM = re.compile(r"^ *[*+-] +", re.MULTILINE)
_MACRO = re.compile(r"\{\{[^{}]*\}\}")


def read_move(document: Document) -> Move | None:
    """None unless it is a move that is rolled."""
    outcomes, name = document.get("outcomes"), text_at(document, "name")
    if document.get("type") != "move" or not isinstance(outcomes, dict) or not name:
        return None
    texts = {tone: outcomes.get(key) for key, tone in _TONES.items()}
    results = {
        tone: _words(one["text"])
        for tone, one in texts.items()
        if isinstance(one, dict) and isinstance(one.get("text"), str)
    }
    options = [one for one, _ in documents_within([document.get("trigger")], "")]
    stats = (text_at(one, "stat") or text_at(one, "condition_meter") for one in options)
    of_clock = document.get("roll_type") == "progress_roll"
    others = (text_at(one, "control") or text_at(one, "using") for one in options)
    needs = [one.replace("_", " ") for one in others if one not in ("", "stat", "condition_meter")]
    return Move(
        name[: limits.NAME],
        tuple(dict.fromkeys(map(fold, filter(None, stats)))),
        results,
        of_clock=of_clock,
        needs="" if of_clock else listed(dict.fromkeys(needs)).replace("custom", "a number"),
    )


def _words(markdown: str) -> str | tuple[str, ...]:
    """Its first list has the things to pick. All else is its words."""
    said: list[str] = []
    picks: list[str] = []
    for block in re.split(r"\n\s*\n", _MACRO.sub("", markdown)):
        lead, *items = _LIST_ITEM.split(block)
        said += [lead, *(items if picks else [])]
        picks = picks or items
    words = " ".join(filter(None, (from_markdown(part.strip()) for part in said)))
    return (words, *(from_markdown(pick.strip()) for pick in picks)) if picks else words
