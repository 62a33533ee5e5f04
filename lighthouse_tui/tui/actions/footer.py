"""The keys that the footer offers, most useful first, and those for someone who is down."""

from collections.abc import Mapping, Sequence

from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.actions.records import Action
from lighthouse_tui.tui.parts import key_name
from lighthouse_tui.tui.selection import Focus
from lighthouse_tui.tui.text import Hint
from lighthouse_tui.tui.view import Footer

_FOOTERS: dict[str, tuple[str, ...]] = {
    "party": (
        "roll", "attack", "damage", "heal", "next", "undo", "menu", "find", "prepare", "going on",
        "pane", "add",
        "players", "outcome", "campaigns", "prompt", "power", "dice", "draw", "note", "order",
        "clock",
    ),
    "consequences": ("edit", "delete", "mark", "menu", "outcome", "clock", "next", "undo", "pane"),
    "log": ("edit", "delete", "menu", "find", "note", "undo", "redo", "pane"),
    "chooser": ("older", "newer", "roll", "next", "undo", "prompt", "pane"),
    "notes": ("edit", "prepare", "find", "roll", "next", "undo", "prompt", "pane"),
}  # fmt: skip
_NOBODY_YET = ("add", "prepare", "find", "campaigns", "dice", "draw", "undo", "prompt")
_LABELS = {
    "party": {"add": "Add someone", "pane": "Panes", "find": "Find, notes", "note": "Log a line"},
    "log": {"edit": "Correct", "delete": "Strike out", "note": "Log a line"},
    "notes": {"edit": "Open"},
}
_WAYS_OUT = ("palette", "help", "quit")


def footer_hints(
    actions: Mapping[str, Action], focus: Focus, is_empty: bool, has_order: bool, has_moves: bool
) -> Footer:
    labels, names = _LABELS.get(focus, {}), _FOOTERS[focus]
    if focus == "party" and has_moves:
        names = (names[0], "moves", "journal", *names[1:])
    if focus == "party" and has_order:
        labels, names = labels | {"edit": "Next turn"}, ("edit", *names)

    def hints(names: Sequence[str]) -> tuple[Hint, ...]:
        offered = [actions[name] for name in names if name in actions]
        return tuple((one.key, labels.get(one.name, one.label)) for one in offered if one.key)

    own = hints(_NOBODY_YET if is_empty and focus == "party" else names)
    arrows = {"log": "Pick a step", "notes": "Scroll"}.get(focus)
    return Footer((("↑↓", arrows), *own) if arrows else own, hints(_WAYS_OUT))


def what_down_means(gm: GmContext) -> str:
    """For the selected character, or else for any player's who is down."""
    selected = gm.campaign.character(gm.selection.character)
    people = [*([selected] if selected else []), *gm.campaign.party]
    if not (who := next((one for one in people if one.is_down(gm.rules.harm_pool)), None)):
        return ""
    menu, heal = key_name(gm.keys["menu"]), key_name(gm.keys.get("heal", ""))
    if who.npc:
        return f"{who.name} is out of the fight, and leaves when it ends. {heal} heals them."
    if who is not selected:
        return f"{who.name} is down, but not dead. Select them for what can be done."
    back = f"{key_name(gm.keys['revive'])} revives" if gm.keys.get("revive") else f"{heal} heals"
    return f"{who.name} is down, not dead, and keeps their turn. {back}; {menu} D lets them die."
