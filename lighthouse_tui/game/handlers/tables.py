"""Random tables."""

from contextlib import suppress

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    DICE,
    ENCODING,
    MAYBE_TEXT,
    PATH,
    TEXT,
    field,
    flag,
    from_screen,
    named,
    optional,
    word,
)
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.drawing import Drawn, draw
from lighthouse_tui.game.events.preparation import (
    ComplicationsChosen,
    Drew,
    MovesWritten,
    Reshuffled,
    RowsTaken,
    TableRemoved,
    TablesImported,
)
from lighthouse_tui.game.host import Found
from lighthouse_tui.game.moves import suited
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ArgumentType, Given, topic
from lighthouse_tui.game.rolls.working import Roll
from lighthouse_tui.game.state.campaign import TableCard
from lighthouse_tui.game.state.value import to_plain
from lighthouse_tui.game.table_addresses import find_table
from lighthouse_tui.game.tables import RandomTable
from lighthouse_tui.words import cited, fold, fuzzy, listed, unaccented

command = topic("Tables")
_OUTLINED = 10


def all_tables(play: Play, given: Given | None = None) -> list[TableCard]:
    """The campaign's own tables, then the shipped ones that they do not replace."""
    own = {fold(card.name) for card in play.campaign.tables}
    shipped = [card for card in play.host.shipped_tables() if fold(card.name) not in own]
    return [*play.campaign.tables, *shipped]


def with_the_notes(play: Play) -> list[TableCard]:
    kept = all_tables(play)
    taken = {fold(card.name) for card in kept}
    return [*kept, *(one for one in play.host.notes.tables() if fold(one.name) not in taken)]


_KEPT = named("No table is called", all_tables, "name")


def _read_table(play: Play, text: str, given: Given) -> TableCard:
    """The table typed. A whole name beats the start of one, and an imported table a note's."""
    notes, wanted = play.host.notes, unaccented(text)
    is_imported = any(unaccented(one.name) == wanted for one in play.campaign.tables)
    if notes.exists and not is_imported:
        has_kept = any(unaccented(one.name).startswith(wanted) for one in all_tables(play))
        try:
            card = notes.table(text)
            if not has_kept or unaccented(card.name) == wanted:
                return card
        except Refusal:
            if not has_kept:
                raise
    found: TableCard = _KEPT.read(play, text, given)
    return found


TABLE = ArgumentType(
    str | TableCard,
    _read_table,
    lambda play, given: [card.name for card in with_the_notes(play)],
    is_closed=True,
    to_value=lambda card: card if card.is_in_a_note else card.name,
    to_text=lambda card: card.name,
    look_up=lambda play, one, given: (
        one if isinstance(one, TableCard) and one.is_in_a_note else _KEPT.find(play, one, given)
    ),
)
_TABLE, _KEPT_TABLE = word("table", TABLE), word("table", _KEPT)


def _drawn(play: Play, card: TableCard, dice: Faces = None, column: str | None = None) -> Drawn:
    def find_kept(name: str) -> RandomTable | None:
        linked = find_table(name, all_tables(play))
        return play.host.read_table(linked) if linked else None

    table, find = play.host.notes.drawable(card) or (play.host.read_table(card), find_kept)
    faces = play.cup.faces_for("draw", card.dice, dice)
    out = {} if card.is_in_a_note else play.campaign.drawn
    drawn = draw(table, find, play.cup.rng, faces, column, out)
    for name, rows in drawn.taken.items():
        play.record(RowsTaken(name, rows))
    play.cup.keep("draw", card.dice, drawn.rolled.dice)
    return drawn


def draw_complication(play: Play) -> str:
    """What players may see of a row of the GM's table of complications, if there is one."""
    name = play.campaign.complications
    card = next((one for one in all_tables(play) if one.name == name), None) if name else None
    if not card:
        return ""
    drawn = _drawn(play, card)
    if drawn.shown != drawn.text and play.asker.role == "gm":
        play.say(f"{card.name}: {drawn.text}")
    return drawn.shown


@command(
    "draw",
    [_TABLE, field("column", TEXT, "Column"), DICE, flag("public", "In the open"), flag("secret")],
    key="L",
    label="Tables",
    also="random oracle",
)
def draw_on(
    play: Play,
    table: TableCard,
    column: str | None = None,
    dice: Faces = None,
    public: bool = False,
    secret: bool = False,
) -> None:
    """Draw on a random table. Players see it only if it is public."""
    if public and secret:
        raise Refusal("A draw is either public or secret. To show a secret one, use reveal.")
    drawn = _drawn(play, table, dice, column)
    roll = Roll(drawn.rolled.dice, drawn.rolled.kept, drawn.rolled.total)
    shown = None if drawn.shown == drawn.text else drawn.shown
    play.record(Drew(table.name, drawn.text, roll, shown, secret=not public))
    play.data["roll"] = to_plain(roll)


@command("tables", [optional("search", MAYBE_TEXT)], is_step=False)
def list_tables(play: Play, search: str = "") -> None:
    """List the random tables, or those that match, with their first and last rows."""
    cards = {card.name: card for card in with_the_notes(play)}
    found = [cards[name] for name in fuzzy(search, cards)]
    lines = [f"{card.name} ({card.dice})" for card in found]
    for at, card in enumerate(found[:_OUTLINED] if search else ()):
        with suppress(Refusal):  # its rows may not have been synced yet
            lines[at] = play.host.read_table(card).outline
    play.say(*lines or [f"No table matches {cited(search)}."])
    play.data["tables"] = [{"name": card.name, "dice": card.dice} for card in found]


@command("reshuffle", [_TABLE], also="deck put back cards")
def reshuffle(play: Play, table: TableCard) -> None:
    """Put back the drawn rows of a table that is drawn without repeats."""
    if table.name not in play.campaign.drawn and play.host.read_table(table).repeats:
        raise Refusal(f"{table.name} is drawn with repeats, so nothing is ever out of it.")
    play.record(Reshuffled(table.name))


@command(
    "import",
    [
        word("file", PATH),
        field("dice", TEXT),
        ENCODING,
        flag("replace"),
        from_screen("found", Found),
    ],
    also="tables oracles load",
)
def import_tables(
    play: Play,
    file: str,
    dice: str = "",
    encoding: str = "",
    replace: bool = False,
    found: Found | None = None,
) -> None:
    """Bring in the tables of a file or a folder, and a Datasworn package's moves."""
    # The screen has read the file already, and shown its doubts.
    found, notes = (found, ()) if found else play.host.import_tables(file, dice, encoding, replace)
    cards = found.cards
    held = {fold(card.name) for card in all_tables(play)}
    if cards:
        play.record(TablesImported(cards))
    for name, rows in found.drawn.items():
        play.record(RowsTaken(name, rows))
    if moves := suited(found.moves, play.rules):
        limits.check(len(moves), limits.MOVES, "moves in a campaign")
        play.record(MovesWritten(moves))
    elif found.moves:
        unsuited = (
            f"Its moves are left out, since they roll no {play.rules.words.stat} of this game."
        )
        if not cards:
            raise Refusal(unsuited)
        play.say(unsuited)
    if replaced := [card.name for card in cards if fold(card.name) in held]:
        play.say(f"Replaced the earlier {listed(replaced, 'and')}; undo brings that back.")
    play.say(*notes)


@command("untable", [_KEPT_TABLE])
def remove_table(play: Play, table: TableCard) -> None:
    """Remove an imported table."""
    play.record(TableRemoved(table.name))


@command("complications", [_KEPT_TABLE])
def use_for_complications(play: Play, table: TableCard) -> None:
    """Let the chooser draw its complications from a table."""
    play.record(ComplicationsChosen(table.name))


@command("complications off")
def use_stock(play: Play) -> None:
    """Go back to the game's own complications."""
    play.record(ComplicationsChosen())
