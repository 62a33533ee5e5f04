"""Help: the keys, the game's rules and the commands, all drawn from the registry."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby, zip_longest
from math import ceil

from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.tui.card import rules_reference
from lighthouse_tui.tui.dialogs.keys import HELP_KEY, TABLES, KeyTable
from lighthouse_tui.tui.dialogs.reader import Page, Reader
from lighthouse_tui.tui.parts import divider, key_name
from lighthouse_tui.tui.text import Hint, Line, Span, fit, padded, wrap

_MARKS = (
    "▶ acting   ✓ has acted   ■ marked   ▲ advantage or a boon   ● a setback   ? secret"
    "   ♥ a friend   ◆ on a phone"
)
_LOOP = (
    "Pick someone with ↑ ↓ or 1-9, then {roll} and a letter to roll. The chooser shows what the "
    "result can cost: press its letter, then Enter. {next} moves time on; {undo} undoes. "
    "{menu} lists what can be done to whatever is selected, a line of the log included."
)


class Help(Reader):
    opened_by = HELP_KEY

    def __init__(self, pages: Mapping[str, Page], pass_on: Callable[[str], None]) -> None:
        super().__init__("Help", pages, pass_on)


def help_pages(rules: Ruleset, keys: Mapping[str, str], keyed: Sequence[Hint]) -> dict[str, Page]:
    """`keys` are by action, and `keyed` has each key with its label."""
    return {
        "Keys": partial(_keys, keys, keyed),
        "Rules": partial(rules_reference, rules),
        "Commands": partial(_commands, rules),
        "Keys in dialogs": partial(dialog_keys, TABLES),
    }


def _keys(keys: Mapping[str, str], keyed: Sequence[Hint], width: int) -> list[Line]:
    loop = _LOOP.format_map({name: key_name(key) for name, key in keys.items()})
    chips = [(Span(padded(key_name(key), 6), "key"), Span(label)) for key, label in keyed]
    columns = max(1, width // 24)
    rows = ceil(len(chips) / columns)
    grid = zip_longest(*(chips[at : at + rows] for at in range(0, len(chips), rows)), fillvalue=())
    table = [tuple(span for cell in cells for span in fit(cell, 24)) for cells in grid]
    return [*wrap([Span(loop)], width), (), *table, (), *wrap([Span(_MARKS, "dim")], width)]


def dialog_keys(tables: Sequence[KeyTable], width: int) -> list[Line]:
    lines: list[Line] = []
    for table in tables:
        lines += [(), divider(table.title, width)]
        for one in table.keys:
            lines += wrap(
                [Span(padded(key_name(one.key), 11), "key"), Span(one.summary)], width, 11
            )
    return lines[1:]


def _commands(rules: Ruleset, width: int) -> list[Line]:
    lines: list[Line] = []
    for topic, commands in groupby(commands_for(rules).values(), lambda command: command.topic):
        if lines:
            lines.append(())
        lines.append(divider(topic, width))
        for one in commands:
            usage = [Span(one.name, "key"), Span(one.usage.removeprefix(one.name))]
            lines += [*wrap(usage, width, 6), *wrap([Span(f"    {one.summary}", "dim")], width, 4)]
    return lines
