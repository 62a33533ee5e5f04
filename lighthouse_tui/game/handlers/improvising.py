"""On the spot: a yes or a no, somebody new, and the NPCs that a table's row names."""

import re

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.adventure.casting import how_many
from lighthouse_tui.game.arguments import (
    CHARACTER_NAME,
    DICE,
    SENTENCE,
    TEXT,
    flag,
    optional,
    word,
)
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.events.preparation import Drew
from lighthouse_tui.game.handlers.characters import add_characters
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import topic
from lighthouse_tui.game.roll.working import Roll
from lighthouse_tui.game.sheets.fields import blank_sheet, read_character_name
from lighthouse_tui.game.sheets.templates import TEMPLATE, named_in, template_names
from lighthouse_tui.game.state.value import called, to_plain
from lighthouse_tui.game.tables.cards import TABLE, drawn_on
from lighthouse_tui.game.tables.row_secrets import without_labelled_secrets
from lighthouse_tui.game.tables.table import LEAST_FOR_YES, is_twist
from lighthouse_tui.words import dotted, fold, listed

command = topic("Tables")

_TRIES_FOR_A_NAME = 20


@command(
    "ask",
    [
        optional("question", TEXT),
        *(flag(name, name.title()) for name in LEAST_FOR_YES),
        DICE,
        flag("public", "In the open"),
    ],
    title="Ask a yes-or-no question",
    also="yes no question oracle chance luck fate",
)
def ask(
    play: Play, question: str = "", dice: Faces = None, public: bool = False, **odds: bool
) -> None:
    """Let a d100 answer yes or no, at even odds unless you say. Equal digits are a twist."""
    chosen = [name for name, is_on in odds.items() if is_on] or ["even"]
    if chosen[1:]:
        raise Refusal(f"Give one likelihood: {listed(chosen)}.")
    [face] = play.cup.roll(1, 100, dice and [one or 100 for one in dice], "ask")  # 00 is 100
    answer = "yes" if face >= LEAST_FOR_YES[chosen[0]] else "no"
    text = f"{answer.title()}, with a twist" if is_twist(face) else answer.title()
    roll = Roll((face,), (face,), face)
    play.record(Drew(dotted(question or "Yes or no?", chosen[0]), text, roll, secret=not public))
    play.data |= {"answer": answer, "twist": is_twist(face), "roll": to_plain(roll)}


@command(
    "meet",
    [optional("name", CHARACTER_NAME)],
    title="Make up an NPC on the spot",
    also="random npc stranger somebody invent name want quirk generate",
)
def meet(play: Play, name: str = "") -> None:
    """Make up a friend, from the tables Names, NPC wants and NPC quirks, and keep them."""
    if known := called(name, play.campaign.characters):
        raise Refusal(f"{known.name} has been met already. The cast lists everyone.")
    name = name or _new_name(play)
    want, quirk = _drawn(play, "NPC wants"), _drawn(play, "NPC quirks")
    want = re.sub(r"^Wants?: ", "", want).replace(" · But: ", ", but ")
    notes = [f"Wants: {want.rstrip('.')}.", f"Quirk: {quirk.rstrip('.')}."]
    sheet = blank_sheet(name, play.rules, True)
    add_characters(play, replace(sheet, friend=True, notes="\n\n".join(notes)))
    play.say(" ".join([f"{name}.", *notes]))
    play.data["name"] = name


def _drawn(play: Play, table: str) -> str:
    """A draw on the GM's own table of that name, or else on the shipped one."""
    return drawn_on(play, TABLE.read(play, table, {})).text


def _new_name(play: Play) -> str:
    """A random name whose first word nobody has, if a few draws give one."""
    card = TABLE.read(play, "Names", {})
    headings = play.host.files.read_table(card).columns
    columns: list[str | None] = [one for one in headings if fold(one) in ("given", "family")]
    taken = {fold(one.name).split()[0] for one in play.campaign.characters}
    for _ in range(_TRIES_FOR_A_NAME):
        parts = [drawn_on(play, card, None, one).shown for one in columns or headings[:1] or [None]]
        name = read_character_name(" ".join(parts))
        if fold(name).split()[0] not in taken:
            break
    return name


def bring_named(play: Play, text: str) -> bool:
    """Bring on the NPCs that the text names, and say whether it names any.

    Those named only in its secret parts come on in secret.
    """
    in_the_open = {one.name for one in named_in(play, without_labelled_secrets(text))}
    roles = named_in(play, text)
    for role in roles:
        sheet = TEMPLATE.find(play, role.name, {})
        if count := how_many(play, role):
            is_secret = sheet.secret or role.name not in in_the_open
            add_characters(play, replace(sheet, secret=is_secret), count)
    return bool(roles)


@command(
    "bring",
    [word("text", SENTENCE, "Who")],
    title="Bring on foes by name",
    also="encounter foes spawn monsters enemies goblins",
)
def bring(play: Play, text: str) -> None:
    """Bring on the templates that some words name, as in: 2d4 goblins and a wolf."""
    if not bring_named(play, text):
        names = template_names(play)
        known = f"There are: {', '.join(names[:12])}{'…' if names[12:] else '.'} " if names else ""
        raise Refusal(f"That names no template. {known}“add NAME npc” makes a new foe.")
