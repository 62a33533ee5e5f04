"""What keys do. One record for each feeds the keys, the footer, help and the command palette.

Every command in the registry is an action, which opens the form made from its parameters unless
it has a dialog of its own here. The rest of the actions only move about the screen.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace
from textual.keys import Keys

from lighthouse_tui.commands.line import quote
from lighthouse_tui.commands.registry import commands_for
from lighthouse_tui.errors import Refusal
from lighthouse_tui.model.outcome import Outcome
from lighthouse_tui.model.ruleset import Ruleset
from lighthouse_tui.model.ruleset_checks import CHOICE_KEYS
from lighthouse_tui.storage.rulesets import SHIPPED, read_ruleset
from lighthouse_tui.ui.dialogs import sheets, shelves
from lighthouse_tui.ui.dialogs.advance import Advance
from lighthouse_tui.ui.dialogs.attack import AttackDialog
from lighthouse_tui.ui.dialogs.command_form import open_form
from lighthouse_tui.ui.dialogs.consequence import answer
from lighthouse_tui.ui.dialogs.dialog import STEPS
from lighthouse_tui.ui.dialogs.help import show_help
from lighthouse_tui.ui.dialogs.order import OrderDialog
from lighthouse_tui.ui.dialogs.prompt import Prompt
from lighthouse_tui.ui.dialogs.roll import RollDialog
from lighthouse_tui.ui.dialogs.search import Search
from lighthouse_tui.ui.listing import (
    SKIP_KEY,
    fallen_players,
    running,
    shown_choice,
    usable_answers,
)
from lighthouse_tui.ui.text import Hint, key_name
from lighthouse_tui.words import capital, cited, hint

if TYPE_CHECKING:
    from lighthouse_tui.ui.desk import Desk

Perform = Callable[["Desk"], None]
_FIXED_KEYS = (
    *CHOICE_KEYS,
    SKIP_KEY,
    *"123456789",
    *STEPS,
    "escape",
    "shift+tab",
    "ctrl+c",
    "ctrl+q",
)


class Action(msgspec.Struct, frozen=True):
    name: str
    key: str
    label: str
    summary: str
    perform: Perform


def _edit(desk: "Desk") -> None:
    if desk.selection.focus == "consequences":
        sheets.edit_consequence(desk, desk.consequence())
    else:
        sheets.edit_character(desk)


def _delete(desk: "Desk") -> None:
    if desk.selection.focus == "party":
        desk.run("remove " + ",".join(map(quote, desk.selection.marked or [desk.character().name])))
    elif desk.selection.focus != "consequences":
        return
    elif isinstance(thing := desk.consequence(), Outcome):
        open_form(desk, "clear", fixed=sheets.which_outcome(desk, thing))
    else:
        desk.run(f"unclock {quote(thing.name)}")
    desk.say(f"Gone. {key_name(desk.keys['undo'])} brings it back.")


def _mark(desk: "Desk") -> None:
    if desk.selection.focus == "consequences":
        if not isinstance(thing := desk.consequence(), Outcome):
            desk.run(f"tick {quote(thing.name)}")
        return
    name, marked = desk.character().name, desk.selection.marked
    desk.select(marked=tuple(one for one in marked if one != name) + (name,) * (name not in marked))


def _for_marked(name: str, desk: "Desk") -> None:
    marked = desk.selection.marked
    fixed = {"who": "\n".join(marked)} if marked else {}
    title = " · ".join(filter(None, [capital(name), ", ".join(marked)]))
    open_form(desk, name, {"pool": desk.rules.harm_pool}, fixed, title)


def _answer(name: str, desk: "Desk") -> None:
    choice = shown_choice(desk.campaign, desk.selection.choice)
    answers = usable_answers(desk.campaign, desk.rules, choice) if choice else []
    rule = next((one for one in answers if f"choose {one.name}" == name), None)
    if not choice or not rule:
        raise Refusal("That choice is not on offer now.")
    answer(desk, choice, rule)


def _skip(desk: "Desk") -> None:
    choice = shown_choice(desk.campaign, desk.selection.choice)
    desk.run(f"choose skip on={choice.number}" if choice else "choose skip")


def _amend(desk: "Desk") -> None:
    """The selected outcome, or the first one if the selection is on a clock."""
    things = [desk.consequence(), *running(desk.campaign)]
    outcomes = [one for one in things if isinstance(one, Outcome)]
    if not outcomes:
        raise Refusal("There is no outcome to amend.")
    sheets.edit_consequence(desk, outcomes[0])


def _first_paying_pool(rules: Ruleset) -> str:
    return next((pool.name for pool in rules.pools if pool.name != rules.harm_pool), "")


def _revive(desk: "Desk") -> None:
    down = fallen_players(desk.campaign, desk.rules)
    penalty = desk.rules.battle.penalty if desk.rules.battle else ""
    open_form(desk, "revive", {"penalty": penalty} | ({"who": down[0]} if down else {}))


def _tell_of_players(desk: "Desk") -> None:
    desk.say(f'In a second terminal, run: lighthouse-tui players "{desk.table.path}"', "accent")


def _other_campaign(desk: "Desk") -> None:
    desk.check_saved()
    desk.shell.show_start()


_OWN_DIALOGS: dict[str, Perform] = {
    "roll": lambda desk: desk.open(RollDialog(desk)),
    "attack": lambda desk: desk.open(AttackDialog(desk)),
    "odds roll": lambda desk: desk.open(RollDialog(desk)),
    "odds attack": lambda desk: desk.open(AttackDialog(desk)),
    "next": lambda desk: desk.open(Advance(desk)),
    "order": lambda desk: desk.open(OrderDialog(desk)),
    "search": lambda desk: desk.open(Search(desk)),
    "outcome": lambda desk: open_form(desk, "outcome", {"rating": str(desk.rules.outcomes.rating)}),
    "clock": lambda desk: open_form(desk, "clock", {"size": "6", "every": "never"}),
    "spend": lambda desk: open_form(desk, "spend", {"n": "1", "pool": desk.rules.pools[-1].name}),
    "acted": lambda desk: desk.run(f"acted {quote(desk.character().name)}"),
    "damage": partial(_for_marked, "damage"),
    "heal": partial(_for_marked, "heal"),
    "amend": _amend,
    "choose skip": _skip,
    "threat": lambda desk: open_form(desk, "threat", {"pool": _first_paying_pool(desk.rules)}),
    "activate": shelves.enemy_moves,
    "revive": _revive,
    "add": sheets.add_character,
    "set": sheets.edit_character,
    "template": sheets.edit_template,
    "prepare": shelves.preparation,
    "draw": shelves.tables,
    "tables": shelves.tables,
    "reveal": shelves.secrets,
    "backups": shelves.backups,
    "restore": shelves.backups,
    "help": show_help,
}

_SCREEN_ACTIONS = (
    Action("edit", "enter", "Edit", "Edit whatever is selected.", _edit),
    Action("delete", "delete", "Remove", "Remove whatever is selected.", _delete),
    Action("mark", " ", "Mark, or tick", "Mark several for damage, or tick a clock.", _mark),
    Action("pane", "tab", "Next pane", "Move to the next pane.", lambda desk: desk.turn_focus(1)),
    Action("older", "[", "Older choice", "Show an older open choice.", lambda d: d.turn_choice(-1)),
    Action("newer", "]", "Newer choice", "Show a newer open choice.", lambda d: d.turn_choice(1)),
    Action("prompt", ":", "Command", "Type a command.", lambda desk: desk.open(Prompt(desk))),
    Action(
        "palette", "ctrl+p", "All commands", "Find any command.",
        lambda desk: desk.shell.action_command_palette(),
    ),
    Action(
        "theme", "ctrl+t", "Theme", "Change to the next theme.",
        lambda desk: desk.say(desk.shell.next_theme()),
    ),
    Action("players", "f2", "Players' screen", "Says how to open it.", _tell_of_players),
    Action("campaigns", "ctrl+o", "Campaigns", "Open or start another campaign.", _other_campaign),
    Action("quit", "ctrl+q", "Quit", "Leave. Play is saved already.", lambda desk: desk.quit()),
)  # fmt: skip


def actions_for(rules: Ruleset) -> dict[str, Action]:
    answers = {f"choose {rule.name}" for rule in rules.choices}
    actions = {}
    for name, command in commands_for(rules).items():
        perform: Perform
        if name in _OWN_DIALOGS:
            perform = _OWN_DIALOGS[name]
        elif name in answers:
            perform = partial(_answer, name)
        else:
            perform = partial(open_form, name=name)
        label = command.label or capital(name)
        actions[name] = Action(name, command.key, label, command.summary, perform)
    return actions | {action.name: action for action in _SCREEN_ACTIONS}


def rebound(actions: dict[str, Action], keys: Mapping[str, str]) -> dict[str, Action]:
    """The actions with the user's own keys. An action whose key is taken is left with none."""
    changed: dict[str, str] = {}
    for name, typed in keys.items():
        key = typed if len(typed) == 1 else {"space": " "}.get(typed.lower(), typed.lower())
        where = f"settings.toml, keys.{name}:"
        # One settings file serves every game, so another game's action is no mistake.
        if name not in actions and not any(
            name in actions_for(read_ruleset(g)[0]) for g in SHIPPED
        ):
            raise Refusal(f"{where} there is no such action.{hint(name, actions)}")
        if len(key) != 1 and key not in {one.value for one in Keys}:
            raise Refusal(f"{where} {cited(typed)} is not a key. Try Z, f2 or ctrl+r.")
        if key in _FIXED_KEYS or name == "quit":
            raise Refusal(f"{where} {cited(typed)} is kept for the chooser, moving and quitting.")
        if name in actions and key in changed.values():
            raise Refusal(f"{where} {cited(typed)} is given to two actions.")
        changed |= {name: key} if name in actions else {}
    return {
        name: replace(one, key=changed.get(name, "" if one.key in changed.values() else one.key))
        for name, one in actions.items()
    }


_FOOTERS = {
    "party": (
        "roll", "attack", "damage", "heal", "outcome", "next", "undo", "prompt", "pane", "edit",
        "add", "power", "order", "dice", "draw", "note", "clock", "prepare", "search", "palette",
    ),
    "consequences": ("edit", "delete", "mark", "outcome", "clock", "next", "undo", "pane"),
    "log": ("search", "note", "roll", "undo", "redo", "prompt", "pane"),
    "chooser": ("older", "newer", "roll", "next", "undo", "prompt", "pane"),
}  # fmt: skip


def footer_hints(desk: "Desk") -> tuple[Hint, ...]:
    """The keys that work now, most useful first."""
    names = _FOOTERS[desk.selection.focus]
    if not desk.campaign.characters and desk.selection.focus == "party":
        names = ("add", "prepare", "dice", "draw", "undo", "prompt", "palette", "quit")
    actions = [desk.actions[name] for name in (*names, "help") if desk.keys.get(name)]
    scroll = [("↑↓", "Scroll")] * (desk.selection.focus == "log")
    return (*scroll, *((action.key, action.label) for action in actions))
