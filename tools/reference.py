"""Write docs/reference.md from the registry, the actions and the limits: `make docs`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lighthouse_tui import limits
from lighthouse_tui.game.registry import TOPICS, Command, commands_for
from lighthouse_tui.storage.rulesets import SHIPPED, STARTERS, read_ruleset
from lighthouse_tui.tui.actions.records import actions_for
from lighthouse_tui.tui.listing import SKIP_KEY

PAGE = Path(__file__).resolve().parent.parent / "docs" / "reference.md"

Row = tuple[str, ...]
Versions = dict[str, Command]  # one command, by the games that have it

# Runs of options that many commands share. The page spells each out once.
_SHARED = {
    "ROLL": '["ATTEMPT"] [#tag] [+N] [difficulty=] [help=] [toward=] [ignore] [with=] [without=]'
    " [dice=] [secret]",
    "TIME": "[turns=] [scenes=] [days=] [sessions=] [until=]",
}
_OPENING = """\
<!-- Written by tools/reference.py. Change the source, then run: make docs -->

# Keys and commands

On the screen, `?` shows help for the game being played, and `Ctrl+P` finds any command and opens
its form. Where only some games have a command, they are in brackets.
"""
_KEYS = """\
## Keys

`↑` and `↓` move within a pane, `1` to `9` select a character, `Shift+Tab` goes back a pane, and
`Esc` closes a dialog or returns to the party. A dialog shows its own keys in the footer.
These keys open [commands](#commands), in the games that have them:
"""
_COMMANDS = f"""\
## Commands

[The command language](language.md) explains the notation and the options. `odds` before any roll
gives the exact chance of each result.

- `<ROLL>` stands for `{_SHARED["ROLL"]}`.
- `<TIME>` stands for `{_SHARED["TIME"]}`.
"""
_CHOICES = f"""\
`choose` answers the newest open result, or an older one with `on=`. `choose skip`, or `{SKIP_KEY}`,
takes nothing. A choice with `…` takes `"TEXT"`, `rating=` and the options of `outcome`, and
with `once` its words are not suggested again. Most others take `why=`. `who=` puts a cost on a
helper, and `help choose` gives each whole usage.
"""
_LIMITS = {
    "Dice in one roll, with explosions and rerolls": limits.DICE,
    "Sides of a die, and any number typed": limits.NUMBER,
    "Dice in a pool": limits.POOL_DICE,
    "Depth of brackets, and of tables that draw on tables": limits.DEPTH,
    "Length of a name": limits.NAME,
    "Length of a command, or of a character's or a scene's notes": limits.COMMAND,
    "Characters": limits.CHARACTERS,
    "Active outcomes": limits.OUTCOMES,
    "Entries in a list on a sheet": limits.ITEMS,
    "Things defined": limits.THINGS,
    "Moves": limits.MOVES,
    "Tracks": limits.TRACKS,
    "Places": limits.PLACES,
    "Clues": limits.CLUES,
    "Factions": limits.FACTIONS,
    "Open threads": limits.THREADS,
    "Handouts": limits.HANDOUTS,
    "Rows in one imported file": limits.FILE_ROWS,
    "Rows in one import": limits.ROWS,
    "Megabytes in a campaign, a ruleset or an imported file": limits.FILE_MEGABYTES,
}


def _table(headings: Row, rows: Iterable[Row]) -> str:
    cells = ([cell.replace("|", r"\|") for cell in row] for row in (headings, *rows))
    first, *rest = (f"| {' | '.join(row)} |" for row in cells)
    return "\n".join([first, "|---" * len(headings) + "|", *rest, ""])


def _key(key: str) -> str:
    return f"`{'Space' if key == ' ' else key.title() if key[1:] and key[:2].isalnum() else key}`"


def _only_in(games: Iterable[str]) -> str:
    having = list(games)
    lacking = [game for game in SHIPPED if game not in having]
    if not lacking:
        return ""
    return f" (not {lacking[0]})" if len(lacking) == 1 else f" ({', '.join(having)})"


def _commands(game: str) -> dict[str, Command]:
    return commands_for(read_ruleset(game)[0])


def _keys() -> Iterator[str]:
    """A key that opens a command is only named, since the command has its own row."""
    games, summaries = defaultdict[tuple[str, str], list[str]](list), {}
    for game in SHIPPED:
        for one in (one for one in actions_for(read_ruleset(game)[0]).values() if one.key):
            games[one.key, one.name].append(game)
            if one.name not in _commands(game):
                summaries[one.name] = one.summary
    yield _KEYS
    named = (f"{_key(key)} {name}" for key, name in games if name not in summaries)
    yield f"{', '.join(named)}.\n"
    rows = (
        (_key(key), f"`{name}`", summaries[name] + _only_in(having))
        for (key, name), having in games.items()
        if name in summaries
    )
    yield _table(("Key", "Action", "What it does"), rows)


def _usage(commands: Iterable[Command]) -> str:
    """What the command takes in every game that has it, and then what only some add."""
    usages = [re.findall(r"\[[^]]*]|\S+", one.usage) for one in commands]
    shared = [part for part in usages[0] if all(part in usage for usage in usages)]
    others = dict.fromkeys(part for usage in usages for part in usage if part not in shared)
    whole = " ".join(shared)
    for name, options in _SHARED.items():
        whole = whole.replace(options, f"<{name}>")
    return f"`{whole}`" + (f", and by game `{' '.join(others)}`" if others else "")


def _command_table(commands: Iterable[Versions], names_games: bool = True) -> str:
    rows = (
        (
            _usage(one.values()),
            next(iter(one.values())).summary + (_only_in(one) if names_games else ""),
        )
        for one in commands
    )
    return _table(("Command", "What it does"), sorted(rows))


def _listed(game: str) -> list[Command]:
    """The game's commands, less the forms of `odds` and `choose`, which the page gives once."""
    return [
        one
        for one in _commands(game).values()
        if one.name == "odds dice" or one.name.split()[0] not in ("odds", "choose")
    ]


def _is_its_own(game: str, command: Command) -> bool:
    """Whether the game's ruleset names it, as a procedure, a roll, a kind of clock or an option."""
    rules = read_ruleset(game)[0]
    parts: Sequence[str] = [one.name for one in (*rules.rolls, *rules.clocks, *rules.options)]
    return command.is_games_own or (command.name in parts and command.topic in ("Rolls", "Clocks"))


def _topics() -> Iterator[str]:
    for topic in TOPICS:
        found = defaultdict[str, Versions](dict)
        for game in SHIPPED:
            for one in _listed(game):
                if one.topic == topic and not _is_its_own(game, one):
                    found[one.name][game] = one
        if found:
            yield f"### {topic}\n"
            if topic == "Choices":
                yield _CHOICES
            yield _command_table(found.values())


def _choices(game: str) -> str:
    """The game's choices, with only the arguments that `_CHOICES` does not cover."""
    names = dict.fromkeys(one.name for one in read_ruleset(game)[0].choices)
    usages = (_commands(game)[f"choose {name}"].usage.removeprefix("choose ") for name in names)
    short = (re.sub(r' \["TEXT"]| \[(on|who|why)=]', "", usage) for usage in usages)
    return ", ".join(f"`{re.sub(r'.rating=.*once.', '…', usage)}`" for usage in short)


def _games() -> Iterator[str]:
    yield "## Each game's own\n"
    for game in (game for game in SHIPPED if game not in STARTERS):
        yield f"### {read_ruleset(game)[0].title}\n"
        yield f"`choose` {_choices(game)}\n"
        if own := [{game: one} for one in _listed(game) if _is_its_own(game, one)]:
            yield _command_table(own, names_games=False)


def _limits() -> Iterator[str]:
    yield "## Limits\n\nInput past a limit is refused, and the refusal names the limit."
    yield "[Notes](notebook.md#limits) and [phones](phones.md#limits) have their own.\n"
    yield _table(("What", "At most"), ((what, f"{most:,}") for what, most in _LIMITS.items()))


def page() -> str:
    return "\n".join([_OPENING, *_keys(), _COMMANDS, *_topics(), *_games(), *_limits()])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
