"""The tables that a campaign can draw on, as an argument and as a source of complications."""

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import named
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.events.preparation import RowsTaken
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ArgumentType, Given
from lighthouse_tui.game.state.campaign import TableCard
from lighthouse_tui.game.tables.addresses import find_table
from lighthouse_tui.game.tables.drawing import Drawn, draw
from lighthouse_tui.game.tables.table import RandomTable
from lighthouse_tui.words import fold, unaccented


def all_tables(play: Play, given: Given | None = None) -> list[TableCard]:
    """The campaign's tables, then the shipped ones that they do not replace."""
    own = {fold(card.name) for card in play.campaign.tables}
    shipped = [card for card in play.host.files.shipped_tables() if fold(card.name) not in own]
    return [*play.campaign.tables, *shipped]


def with_the_notes(play: Play) -> list[TableCard]:
    kept = all_tables(play)
    taken = {fold(card.name) for card in kept}
    return [*kept, *(one for one in play.host.notes.tables() if fold(one.name) not in taken)]


KEPT_TABLE = named("No table is called", all_tables, "name")


def _read_table(play: Play, text: str, given: Given) -> TableCard:
    """Find a table. A whole name beats a prefix, and an imported table beats one in a note."""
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
    found: TableCard = KEPT_TABLE.read(play, text, given)
    return found


TABLE = ArgumentType(
    str | TableCard,
    _read_table,
    lambda play, given: [card.name for card in with_the_notes(play)],
    is_closed=True,
    to_value=lambda card: card if card.is_in_a_note else card.name,
    to_text=lambda card: card.name,
    look_up=lambda play, one, given: (
        one
        if isinstance(one, TableCard) and one.is_in_a_note
        else KEPT_TABLE.find(play, one, given)
    ),
)


def drawn_on(play: Play, card: TableCard, dice: Faces = None, column: str | None = None) -> Drawn:
    def find_kept(name: str) -> RandomTable | None:
        linked = find_table(name, all_tables(play))
        return play.host.files.read_table(linked) if linked else None

    table, find = play.host.notes.drawable(card) or (play.host.files.read_table(card), find_kept)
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
    drawn = drawn_on(play, card)
    if drawn.shown != drawn.text and play.asker.role == "gm":
        play.say(f"{card.name}: {drawn.text}")
    return drawn.shown
