"""Write docs/reference.md from the registry, the actions and the limits: `make docs`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from lighthouse_tui import limits
from lighthouse_tui.game.registry import TOPICS, commands_for
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.storage.rulesets import SHIPPED, read_ruleset
from lighthouse_tui.tui.actions.records import actions_for
from lighthouse_tui.tui.dialogs.keys import TABLES
from lighthouse_tui.tui.listing import SKIP_KEY

PAGE = Path(__file__).resolve().parent.parent / "docs" / "reference.md"

Row = tuple[str, ...]

_OPENING = """\
<!-- Written by tools/reference.py. Change the source, then run: make docs -->

# Keys and commands

[The command language](language.md) explains the notation and the options. On the screen, `?` shows
the same lists for the game being played, and `Ctrl+P` finds any command and opens its form.
"""
_KEYS = """\
## Keys

A capital letter is typed with Shift. The Action column has the names that
[`settings.toml`](settings.md#your-own-keys) uses. `↑` and `↓` move within a pane, `1` to `9` select
a character, `Shift+Tab` goes back a pane, and `Esc` closes a dialog or returns to the party.
"""
_LIMITS = (
    ("Dice in one roll, with explosions and rerolls", f"{limits.DICE:,}"),
    ("Sides of a die, and any number typed", f"{limits.NUMBER:,}"),
    ("Dice in a pool", f"{limits.POOL_DICE:,}"),
    ("Depth of brackets, and of tables that draw on tables", f"{limits.DEPTH:,}"),
    ("Length of a name", f"{limits.NAME:,}"),
    ("Length of a command, or of a character's or a scene's notes", f"{limits.COMMAND:,}"),
    ("Characters in a campaign", f"{limits.CHARACTERS:,}"),
    ("Active outcomes", f"{limits.OUTCOMES:,}"),
    ("Kinds of thing in a list of gear", f"{limits.ITEMS:,}"),
    ("Moves", f"{limits.MOVES:,}"),
    ("Tracks", f"{limits.TRACKS:,}"),
    ("Handouts; open threads", f"{limits.HANDOUTS:,}; {limits.THREADS:,}"),
    ("Steps that a correction reaches, beyond two sessions", f"{limits.CORRECTED_STEPS:,}"),
    ("Rows in one import", f"{limits.ROWS:,}"),
    ("A campaign, ruleset or imported file", f"{limits.FILE_MEGABYTES} MB"),
)


def _table(headings: Row, rows: Iterable[Row]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:], ""])


def _key(key: str) -> str:
    return f"`{'Space' if key == ' ' else key.title() if key[1:] and key[:2].isalnum() else key}`"


def _merged(rows_by_game: dict[str, list[Row]]) -> list[Row]:
    """Each row once, followed by the games that have it."""
    games: dict[Row, list[str]] = {}
    for game, rows in rows_by_game.items():
        for row in rows:
            games.setdefault(row, []).append(game)
    return [
        (*row, "all" if len(names) == len(rows_by_game) else ", ".join(names))
        for row, names in games.items()
    ]


def _name(row: Row) -> list[str]:
    """The words of a usage that come before its arguments."""
    return list(takewhile(str.islower, re.findall(r"\[|[^\s`\[]+", row[0])))


def _key_rows(rules: Ruleset) -> list[Row]:
    actions = actions_for(rules).values()
    return [(_key(one.key), f"`{one.name}`", one.summary) for one in actions if one.key]


def _command_rows(rules: Ruleset, topic: str) -> list[Row]:
    commands = commands_for(rules).values()
    return [(f"`{one.usage}`", one.summary) for one in commands if one.topic == topic]


def _choice_rows(rules: Ruleset) -> list[Row]:
    commands = commands_for(rules)
    rows = [
        (_key(one.key), one.shown, ", ".join(one.on), f"`{commands[f'choose {one.name}'].usage}`")
        for one in rules.choices
    ]
    return [*rows, (_key(SKIP_KEY), "No effect", "any", f"`{commands['choose skip'].usage}`")]


def _sections(games: Sequence[Ruleset]) -> Iterator[str]:
    yield _OPENING
    yield _KEYS
    keys = _merged({rules.title: _key_rows(rules) for rules in games})
    yield _table(("Key", "Action", "What it does", "Games"), keys)
    yield "## Keys in dialogs\n\n`F1` in a dialog lists its own.\n"
    for table in TABLES:
        yield f"### {table.title}\n"
        yield _table(("Key", "What it does"), [(_key(one.key), one.summary) for one in table.keys])
    yield "## Commands\n"
    for topic in TOPICS:
        if topic == "Choices":
            for rules in games:
                yield f"### Choices in {rules.title}\n"
                yield _table(("Key", "Choice", "Offered on", "Command"), _choice_rows(rules))
        else:
            rows = _merged({rules.title: _command_rows(rules, topic) for rules in games})
            yield f"### {topic}\n"
            yield _table(("Command", "What it does", "Games"), sorted(rows, key=_name))
    yield "## Limits\n\nInput past a limit is refused, and the refusal names the limit."
    yield "[Notes](notebook.md#limits) have their own.\n"
    yield _table(("What", "At most"), _LIMITS)


def page() -> str:
    return "\n".join(_sections([read_ruleset(name)[0] for name in SHIPPED]))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
