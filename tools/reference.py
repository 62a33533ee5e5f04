"""Write docs/reference.md from the registry, the actions and the limits: `make docs`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from lighthouse_tui import limits
from lighthouse_tui.game.registry import TOPICS, Command, commands_for
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.storage.rulesets import SHIPPED, read_ruleset
from lighthouse_tui.tui.actions.records import actions_for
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
A dialog shows its own keys in the footer, and `F1` there explains them.
"""
_CHOICES = f"""\
`choose` answers the newest open result, or an older one with `on=`. `choose skip`, or `{SKIP_KEY}`,
takes nothing. `who=` puts a cost on a helper, and `…` stands for the options of `outcome`.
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
    ("Rows in one file; in one import", f"{limits.FILE_ROWS:,}; {limits.ROWS:,}"),
    ("A campaign, ruleset or imported file", f"{limits.FILE_MEGABYTES} MB"),
)


def _table(headings: Row, rows: Iterable[Row]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:], ""])


def _key(key: str) -> str:
    return f"`{'Space' if key == ' ' else key.title() if key[1:] and key[:2].isalnum() else key}`"


def _games(having: Sequence[Ruleset], games: Sequence[Ruleset]) -> str:
    lacking = [one.title for one in games if one not in having]
    if len(lacking) < min(3, len(having)):
        return f"all but {', '.join(lacking)}" if lacking else "all"
    return ", ".join(one.title for one in having)


def _key_rows(games: Sequence[Ruleset]) -> list[Row]:
    found: dict[tuple[str, str], dict[str, list[Ruleset]]] = {}
    for rules in games:
        for one in actions_for(rules).values():
            if one.key:
                found.setdefault((one.key, one.name), {}).setdefault(one.summary, []).append(rules)
    return [
        (_key(key), f"`{name}`", next(iter(said)), _games([*chain(*said.values())], games))
        for (key, name), said in found.items()
    ]


def _usage(commands: Sequence[Command]) -> str:
    """What the command takes in every game that has it, and then what only some add."""
    usages = [re.findall(r"\[[^]]*]|\S+", one.usage) for one in commands]
    shared = [part for part in usages[0] if all(part in usage for usage in usages)]
    others = dict.fromkeys(part for usage in usages for part in usage if part not in shared)
    return f"`{' '.join(shared)}`" + (f", and by game `{' '.join(others)}`" if others else "")


def _command_rows(games: Sequence[Ruleset], topic: str) -> list[Row]:
    """Each command once. One that a ruleset defines is the same only where its summary is."""
    found: dict[tuple[str, str], list[tuple[Ruleset, Command]]] = {}
    for rules in games:
        for one in commands_for(rules).values():
            repeats_a_roll = one.name.startswith("odds ") and one.name != "odds dice"
            if one.topic == topic and not repeats_a_roll:
                kind = one.name, one.summary if one.is_games_own else ""
                found.setdefault(kind, []).append((rules, one))
    return [
        (_usage([one for _, one in all_]), all_[0][1].summary, _games([r for r, _ in all_], games))
        for _, all_ in sorted(found.items())
    ]


def _choice_rows(games: Sequence[Ruleset]) -> list[Row]:
    def listed(rules: Ruleset) -> str:
        commands = commands_for(rules)
        usages = (commands[f"choose {one.name}"].usage for one in rules.choices)
        short = (re.sub(r"\[rating=].*\[uses=]", "…", usage) for usage in usages)
        return ", ".join(f"`{re.sub(r'^choose | .on=.| .who=.', '', usage)}`" for usage in short)

    return [(rules.title, listed(rules)) for rules in games]


def _sections(games: Sequence[Ruleset]) -> Iterator[str]:
    yield _OPENING
    yield _KEYS
    yield _table(("Key", "Action", "What it does", "Games"), _key_rows(games))
    yield "## Commands\n\n`odds` before any roll gives the exact chance of each result.\n"
    for topic in TOPICS:
        yield f"### {topic}\n"
        if topic == "Choices":
            yield _CHOICES
            yield _table(("Game", "`choose ...`"), _choice_rows(games))
        else:
            yield _table(("Command", "What it does", "Games"), _command_rows(games, topic))
    yield "## Limits\n\nInput past a limit is refused, and the refusal names the limit."
    yield "[Notes](notebook.md#limits) have their own.\n"
    yield _table(("What", "At most"), _LIMITS)


def page() -> str:
    return "\n".join(_sections([read_ruleset(name)[0] for name in SHIPPED]))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
