"""The menu of whatever is selected, made from the commands' records."""

from collections.abc import Callable
from functools import partial
from string import ascii_lowercase

from msgspec.structs import replace

from lighthouse_tui.game.arguments import the_party
from lighthouse_tui.game.events.rolls import Answered
from lighthouse_tui.game.registry import Command, Given, MenuEntry, Subject, commands_for
from lighthouse_tui.game.replay import why_not_amend
from lighthouse_tui.game.results.moves import left_out
from lighthouse_tui.game.sheets.tracks import tracks_of
from lighthouse_tui.game.state.character import PARTY_SHEET, Character, Item
from lighthouse_tui.game.state.outcome import Outcome, ProgressClock
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.tui.actions import correcting, fights, notes, shortcuts
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import send
from lighthouse_tui.tui.dialogs.dialog import DIGITS
from lighthouse_tui.tui.dialogs.menu import Entry, Menu
from lighthouse_tui.tui.dialogs.party import things
from lighthouse_tui.tui.dialogs.rolling.amend import which_outcome
from lighthouse_tui.words import dotted

# The commands that are on the first page of a character's menu. The rest are under "More".
_EVERYDAY = ("set", "use", "condition", "gain", "reveal")
_LETTERS = [*DIGITS, *ascii_lowercase]


def _give(gm: GmContext, fixed: Given) -> None:
    named = {"item": fixed["item"].name} if "item" in fixed else {}
    open_form(gm, "give", {"n": "1"}, fixed | named, f"Give {_holder(fixed['who'])}")


def _with_count(name: str, gm: GmContext, fixed: Given) -> None:
    """Act on an item, asking how many only where there are several."""
    is_one, others = fixed["item"].count == 1, [*gm.campaign.party, the_party(gm.scratch())]
    offered = {"n": "1"}
    if len(others) > 1:
        offered["to"] = next(one.name for one in others if one.id != fixed["who"].id)
    title = dotted(_holder(fixed["who"]), fixed["item"].shown)
    open_form(gm, name, offered, fixed | ({"n": 1} if is_one else {}), title)


def _wear(gm: GmContext, fixed: Given) -> None:
    state = "degraded" if fixed["item"].state == "sound" else "sound"
    open_form(gm, "item", {"state": state}, fixed, fixed["item"].shown)


# Entries that do what their command's key does, since that acts on the selection too.
_AS_THEIR_KEYS = (
    "set", "correct", "strike", "cast", "gain", "offstage", "rest", "moves", "journal", "condition",
)  # fmt: skip
# Entries that need more than their command's form, with the selection filled in.
_OWN_ACTS: dict[str, Callable[[GmContext, Given], None]] = {
    "amend": lambda gm, fixed: shortcuts.edit(gm),
    "clock": lambda gm, fixed: shortcuts.edit(gm),
    "remove": lambda gm, fixed: shortcuts.delete(gm),
    "regrade": lambda gm, fixed: correcting.regrade(gm),
    "star": lambda gm, fixed: send(gm, "star", step=correcting.selected_step(gm)[0]),
    "fight": lambda gm, fixed: fights.fight(gm, fixed.get("roll", False)),
    "use": lambda gm, fixed: things.use(gm, fixed["who"], fixed.get("item")),
    "give": _give,
    "take": partial(_with_count, "take"),
    "pass": partial(_with_count, "pass"),
    "item": _wear,
}


def _submenu(gm: GmContext, key: str, title: str, entries: list[Entry]) -> list[Entry]:
    """One row that leads to the entries, unless there is only one to lead to."""
    if sum(not one.why_not for one in entries) <= 1:
        return entries
    return [Entry(key, f"{title}…", lambda: gm.open(Menu(title, entries)), inner=entries)]


def _games_own(gm: GmContext, entries: list[Entry]) -> list[Entry]:
    """The row for the game's own entries. Those that share a `page` get a menu of their own."""
    records = (one for command in commands_for(gm.rules).values() for one in command.menus)
    page_of = {one.label: one.page for one in records if one.page}
    rows = [one for one in entries if one.label not in page_of]
    for key, page in zip(DIGITS, dict.fromkeys(page_of.values()), strict=False):
        rows += _submenu(gm, key, page, [o for o in entries if page_of.get(o.label) == page])
    return [replace(one, inner=entries) for one in _submenu(gm, "3", "This game", rows)]


def show(gm: GmContext) -> None:
    if gm.selection.focus == "log":
        _show_for_step(gm)
    elif gm.selection.focus == "consequences":
        thing = gm.consequence()
        if isinstance(thing, Outcome):
            gm.open(Menu(thing.text, _entries(gm, "outcome", thing, which_outcome(gm, thing))))
        else:
            entries = _entries(gm, "clock", thing, {"clock": thing})
            gm.open(Menu(thing.name, [*entries[:-1], _notes(gm, thing), entries[-1]]))
    else:
        _show_for_character(gm)


def _notes(gm: GmContext, thing: Character | ProgressClock) -> Entry:
    return Entry("n", "Notes", partial(notes.read_own, gm, thing))


def _entries(
    gm: GmContext,
    on: Subject,
    thing: object,
    fixed: Given,
    wanted: Callable[[Command], bool] = lambda command: True,
) -> list[Entry]:
    play = gm.scratch()

    def entry(command: Command, record: MenuEntry) -> Entry:
        given = ({"secret": thing} if command.name == "reveal" else fixed) | dict(record.given)
        act: Callable[[], None] = partial(open_form, gm, command.name, fixed=given)
        if command.name in _AS_THEIR_KEYS:
            act = partial(gm.perform, command.name)
        elif command.name in _OWN_ACTS:
            act = partial(_OWN_ACTS[command.name], gm, given)
        elif any(one.name == command.name for one in gm.rules.rolls):
            act = partial(shortcuts.other_roll, command.name, gm, given)
        return Entry(
            record.letter, record.label, act, command.why_not(play) or record.why_not(play, thing)
        )

    lacks = left_out(gm.campaign, gm.rules)
    commands = [o for o in commands_for(gm.rules).values() if wanted(o) and o.name not in lacks]
    records = [(c, one) for c in commands for one in c.menus if one.on == on and one.shown(play)]
    # Editing is always the first row, and throwing away the last.
    records.sort(key=lambda pair: (pair[1].letter not in ("e", "c"), pair[1].letter == "x"))
    return [entry(*pair) for pair in records]


def _show_for_character(gm: GmContext) -> None:
    """What is not about them, or is seldom wanted, is a row that leads to another menu."""
    rolls = {one.name for one in gm.rules.rolls}

    def page(command: Command) -> str:
        if command.is_games_own or command.name in rolls:
            return "game"
        return "first" if command.name in _EVERYDAY else "more"

    table = _entries(gm, "table", None, {}, lambda one: page(one) != "game")
    table.sort(key=lambda one: one.letter not in ("f", "i"))  # a fight is what is most often wanted
    table.append(Entry("p", "The party's stash", partial(gear, gm, the_party(gm.scratch()))))
    names = ", ".join(one.shown for one in tracks_of(gm.campaign, gm.rules, PARTY_SHEET))
    tracks = [Entry("$", f"Shared: {names}", partial(gm.perform, "shared tracks"))] if names else []
    table += tracks
    shared = _entries(gm, "table", None, {}, lambda one: page(one) == "game")
    who = gm.campaign.character(gm.selection.character)
    if not who or gm.selection.focus != "party":
        gm.open(Menu("The group", [*table, *_games_own(gm, shared)]))
        return

    def own(name: str) -> list[Entry]:
        return _entries(gm, "character", who, {"who": who}, lambda one: page(one) == name)

    (edit, *everyday), more = own("first"), own("more")
    views = [
        Entry("s", "See the whole sheet", partial(shortcuts.show_sheet, gm)),
        Entry("g", "Gear: add, hand over, lose", partial(gear, gm, who)),
    ]
    if who.npc and not who.secret:
        views.append(Entry("-", "Hide from the players", partial(shortcuts.hide, gm)))
    if who.is_foe and not gm.rules.can_harm:
        views.insert(0, Entry("v", "Wear them down, on a clock", partial(_wear_down, gm, who)))
    others = [
        *_submenu(gm, "1", "More", [*more[:-1], _notes(gm, who), *more[-1:]]),
        *_submenu(gm, "2", "The group", table),
        *_games_own(gm, [*shared, *own("game")]),
    ]
    gm.open(Menu(who.name, [edit, *views, *everyday, *tracks, *others]))


def _wear_down(gm: GmContext, who: Character) -> None:
    """The first time starts a clock of their name, and each later time ticks it."""
    if clock := next((one for one in gm.campaign.progress if one.name == who.name), None):
        open_form(gm, "tick", {"n": "1"}, {"clock": clock}, f"Wear down {who.name}")
    else:
        open_form(gm, "clock", {"size": "4"}, {"name": who.name, "secret": who.secret}, who.name)


def _holder(who: Character) -> str:
    return "the stash" if who.id == PARTY else who.name


def _item_entries(who: Character, act: Callable[[Item], None]) -> list[Entry]:
    letters = [*_LETTERS, *[""] * len(who.items)]
    return [
        Entry(key, one.shown, partial(act, one))
        for key, one in zip(letters, who.items, strict=False)
    ]


def gear(gm: GmContext, who: Character) -> None:
    def show_for(item: Item) -> None:
        entries = _entries(gm, "item", item, {"who": who, "item": item})
        if who.id == PARTY:
            entries = _entries(gm, "stashed", item, {"item": item}) + entries
        gm.open(Menu(dotted(_holder(who), item.shown), entries))

    new = Entry("+", "Something new", partial(_give, gm, {"who": who}))
    gm.open(Menu(f"Gear · {_holder(who)}", [new, *_item_entries(who, show_for)]))


def _show_for_step(gm: GmContext) -> None:
    number, step = correcting.selected_step(gm)
    *changes, strike = _entries(gm, "step", step, {"step": number})
    reason = why_not_amend(step)
    if any(isinstance(event, Answered) for event in step.what.events):
        changes.append(Entry("a", "Choose again", partial(correcting.choose_again, gm), reason))
    others = [
        Entry("t", "Type another command for it", partial(correcting.replace_command, gm), reason),
        Entry("y", "Copy", partial(correcting.copy, gm)),
    ]
    gm.open(Menu(f"Step {number}", [*changes, *others, strike]))
