"""A foe's or a thing's own words, to read, with keys that bring it into play."""

from collections.abc import Sequence

from lighthouse_tui.forms.sheet import sheet_of, what_it_would_do
from lighthouse_tui.game.sheets.templates import TEMPLATE
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.keys import Acts
from lighthouse_tui.tui.dialogs.party import sheets, things
from lighthouse_tui.tui.dialogs.reader import Reader, plain_page
from lighthouse_tui.words import capital, dotted, listed

_EDIT = ("ctrl+e", "Edit")
# By a thing's sort: the command that gives it to someone, that command's field, and its words.
_GIVING = {
    "item": ("give", "item", "Give it"),
    "ability": ("learn", "ability", "Teach it"),
    "condition": ("condition", "condition", "Put it on"),
    "tag": ("weapon", "tags", "Give a weapon with it"),
}


def _read(gm: GmContext, title: str, texts: Sequence[str], acts: Acts) -> None:
    lines = [line for text in texts if text for line in text.split("\n")]
    gm.open(Reader(title, plain_page(lines), gm.act, acts))


def read_thing(gm: GmContext, thing: Thing) -> None:
    facts = dotted(
        thing.group or thing.sort,
        listed(thing.playbooks, "and"),
        f"from level {thing.level}" if thing.level > 1 else "",
        f"after {thing.needs}" if thing.needs else "",
        what_it_would_do(gm.scratch(), thing),
    )
    parts = [f"{number}. {one.text}" for number, one in enumerate(thing.parts, 1)]
    command, field, verb = _GIVING[thing.sort]
    acts: Acts = {
        ("enter", verb): lambda: open_form(gm, command, {field: thing.name}),
        _EDIT: lambda: things.define(gm, thing),
    }
    _read(gm, thing.name, [facts, thing.text, *parts], acts)


def read_template(gm: GmContext, name: str) -> None:
    who = TEMPLATE.read(gm.scratch(), name, {})
    sheet = sheet_of(gm.campaign, gm.rules, who)
    pools = [f"{one.label} {one.most}" for one in sheet.pools]
    numbers = [f"{one.label} {one.value}" for one in sheet.numbers if one.value != "0"]
    if rank := gm.rules.foe_rank(who):
        pools = [capital(rank), *(f"{one.label} {one.now}" for one in sheet.tracks)]
    entries = [f"- {dotted(one.label, one.words)}" for one in sheet.entries]
    acts: Acts = {
        ("enter", "Bring on"): lambda: open_form(gm, "spawn", {"count": "1"}, {"template": who}),
        _EDIT: lambda: sheets.edit_template(gm, who),
    }
    _read(gm, who.name, [dotted(*pools, *numbers), *entries, who.notes], acts)
