"""Help: a short page for each subject, drawn from the records of the actions."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.tui.card import rules_reference
from lighthouse_tui.tui.dialogs.dialog import Dialog
from lighthouse_tui.tui.dialogs.keys import HELP_KEY
from lighthouse_tui.tui.dialogs.reader import Page, Reader
from lighthouse_tui.tui.parts import divider, key_name
from lighthouse_tui.tui.text import Line, Span, fit, flow, padded, wrap

_COLUMN = 36
_BASICS = (
    ("↑↓ 1-9", "Pick someone. The keys act on them."),
    ("{roll}", "Roll: then the letter of a stat."),
    ("a letter", "Pick what the result costs, from the lower right pane."),
    ("{next}", "Move time on. Consequences end by themselves."),
    ("{menu}", "List what can be done to whatever is selected."),
    ("{pane}", "Go to the log, to correct it, or to the consequences."),
    ("{undo} {redo}", "Undo and redo. Everything is saved as you go."),
    ("{find}", "Find a rule, a note, a person, a table or a roll."),
    ("{palette}", "Anything else: type what you want to do."),
    ("{prompt}", "Type a command, if you prefer. help lists them."),
)
_MARKS = {
    "▶": "acting", "✓": "has acted", "■": "marked", "▲": "has advantage", "✗": "down",
    "◆": "on a phone", "━━┄┄": "time left", "····": "no set end",
    "#melee": "the rolls that it changes", "boon": "it helps", "rating": "how much, 1 to 5",
    "(2)": "a die that was dropped",
}  # fmt: skip
# Each page's topics. A topic that is not named here goes with the last.
_SUBJECTS = {
    "Rolls": ("Rolls", "Choices", "The game's own"),
    "Time": ("Outcomes", "Clocks"),
    "People": ("Characters", "Gear"),
    "Fights": ("Turn order", "Battles"),
    "Prep": ("Tables", "Preparation"),
    "Notes": ("The notebook", "What is going on"),
    "Phones": ("Phones",),
    "Other": (),
}


class HelpListing(NamedTuple):
    topic: str
    key: str
    title: str


class Help(Reader):
    opened_by = HELP_KEY

    def __init__(
        self, pages: Mapping[str, Page], pass_on: Callable[[str], None] | None = None
    ) -> None:
        super().__init__("Help", pages, pass_on)


def help_pages(
    rules: Ruleset, keys: Mapping[str, str], actions: Sequence[HelpListing]
) -> dict[str, Page]:
    """`keys` are by action."""
    names = {name: key_name(key) for name, key in keys.items()}
    pages = {topic: page for page, topics in _SUBJECTS.items() for topic in topics}
    subjects: dict[str, list[HelpListing]] = {page: [] for page in _SUBJECTS}
    for one in sorted(actions, key=lambda one: not one.key):
        subjects[pages.get(one.topic, "Other")].append(one)
    return {
        "Basics": partial(_basics, names),
        "Rules": partial(rules_reference, rules),
        **{page: partial(_subject, names, some) for page, some in subjects.items() if some},
    }


def _explained(key: str, words: str, width: int, works: bool = True) -> list[Line]:
    spans = (
        Span(padded(key, 11), "key" if works else "dim"),
        Span(words, "text" if works else "dim"),
    )
    return wrap(spans, width, 11)


def _basics(keys: Mapping[str, str], width: int) -> list[Line]:
    rows = [_explained(key.format_map(keys), words, width) for key, words in _BASICS]
    marks = [(Span(mark), Span(f" {words}", "dim")) for mark, words in _MARKS.items()]
    return [*(line for row in rows for line in row), (), *flow(marks, width, 3)]


def _subject(keys: Mapping[str, str], actions: Sequence[HelpListing], width: int) -> list[Line]:
    chips = [(Span(padded(key_name(one.key), 6), "key"), Span(one.title)) for one in actions]
    columns = max(1, min(2, width // _COLUMN))
    rows = ceil(len(chips) / columns)
    grid = zip_longest(*(chips[at : at + rows] for at in range(0, len(chips), rows)), fillvalue=())
    table = [tuple(span for one in row for span in fit(one, width // columns)) for row in grid]
    way = f"{keys['palette']} and a word or two finds any of these."
    return [*table, (), *wrap([Span(way, "dim")], width)]


def dialog_keys(dialog: Dialog, width: int) -> list[Line]:
    """A key that does nothing just now is dimmed."""
    lines = [divider(dialog.keys.title, width)]
    for one, works in dialog.keys.explained(dialog):
        lines += _explained(key_name(one.key), one.summary, width, works)
    for key, label in dialog.acts():
        lines += _explained(key_name(key), f"{label}.", width)
    return lines
