"""Random tables."""

from contextlib import suppress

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
    optional,
    word,
)
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.events.preparation import (
    ComplicationsChosen,
    Drew,
    Reshuffled,
    RowsTaken,
    TableRemoved,
    TablesImported,
    TablesUsed,
)
from lighthouse_tui.game.handlers.books import keep_book
from lighthouse_tui.game.handlers.improvising import bring_named
from lighthouse_tui.game.host import Found
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import topic
from lighthouse_tui.game.roll.working import Roll
from lighthouse_tui.game.state.campaign import RecentDraw, TableCard
from lighthouse_tui.game.state.value import to_plain
from lighthouse_tui.game.tables.cards import KEPT_TABLE, TABLE, all_tables, drawn_on, with_the_notes
from lighthouse_tui.game.tables.row_secrets import DrawnWords, joined
from lighthouse_tui.game.tables.table import is_twist
from lighthouse_tui.words import cited, fold, fuzzy, listed

command = topic("Tables")
_OUTLINED = 10


_TABLE, _KEPT_TABLE = word("table", TABLE), word("table", KEPT_TABLE)


@command(
    "draw",
    [
        _TABLE,
        field("partner", TABLE, typed_as="with"),
        field("column", TEXT, "Column"),
        DICE,
        flag("bring"),
        flag("public", "In the open"),
        flag("secret"),
    ],
    key="L",
    label="Tables",
    title="Draw on a random table",
    also="random oracle roll generate name weather encounter",
    says="a draw on {table}",
)
def draw_on(
    play: Play,
    table: TableCard,
    partner: TableCard | None = None,
    column: str | None = None,
    dice: Faces = None,
    bring: bool = False,
    public: bool = False,
    secret: bool = False,
) -> None:
    """Draw on a table, or on two together. The players see only a public draw."""
    if public and secret:
        raise Refusal("A draw is either public or secret. To show a secret one, use reveal.")
    cards = [table, partner] if partner else [table]
    if partner and dice is not None and len(dice) != len(cards):
        raise Refusal("Give a number for each of the two tables, as in: dice=12,87")
    faces = [[one] for one in dice] if partner and dice else [dice] * len(cards)
    draws = [drawn_on(play, *one) for one in zip(cards, faces, (column, None), strict=False)]
    roll, *second = [Roll(o.rolled.dice, o.rolled.kept, o.rolled.total) for o in draws]
    text, shown = joined(" + ", (DrawnWords(one.text, one.shown) for one in draws))
    if not partner and is_twist(roll.total) and any("ask_the_oracle" in o for o in table.addresses):
        text, shown = f"{text}, with a twist", f"{shown}, with a twist"
    name, less = " + ".join(one.name for one in cards), None if shown == text else shown
    play.record(Drew(name, text, roll, less, *second, secret=not public))
    recent = RecentDraw(table.name, partner.name if partner else "")
    if recent not in play.campaign.recent_draws[:1] and not play.effect_depth:
        play.record(TablesUsed(recent))
    if bring and not bring_named(play, text):
        play.say("That row names no template, so nobody comes on.")
    play.data["roll"] = to_plain(roll)


@command("tables", [optional("search", MAYBE_TEXT)], is_step=False)
def list_tables(play: Play, search: str = "") -> None:
    """List the random tables, or those that match, with their first and last rows."""
    cards = {card.name: card for card in with_the_notes(play)}
    found = [cards[name] for name in fuzzy(search, cards)]
    lines = [f"{card.name} ({card.dice})" for card in found]
    for at, card in enumerate(found[:_OUTLINED] if search else ()):
        with suppress(Refusal):  # its rows may not have been synced yet
            lines[at] = play.host.files.read_table(card).outline
    play.say(*lines or [f"No table matches {cited(search)}."])
    play.data["tables"] = [{"name": card.name, "dice": card.dice} for card in found]


@command("reshuffle", [_TABLE], title="Reshuffle a table", also="deck put back cards")
def reshuffle(play: Play, table: TableCard) -> None:
    """Put back the drawn rows of a table that is drawn without repeats."""
    if table.name not in play.campaign.drawn and play.host.files.read_table(table).repeats:
        raise Refusal(f"{table.name} is drawn with repeats, so nothing is ever out of it.")
    play.record(Reshuffled(table.name))


@command(
    "import",
    [
        word("file", PATH),
        field("dice", TEXT),
        ENCODING,
        flag("replace"),
        flag("public", "Phones get its moves"),
        from_screen("found", Found),
    ],
    title="Import a Foundry pack, a book or tables",
    also="tables oracles load book pack bestiary csv json file folder",
)
def import_tables(
    play: Play,
    file: str,
    dice: str = "",
    encoding: str = "",
    replace: bool = False,
    public: bool = False,
    found: Found | None = None,
) -> None:
    """Bring in a file's or a folder's tables, playbooks, abilities, moves, items and foes."""
    # The screen has read the file already, and shown its doubts.
    found, notes = (
        (found, ()) if found else play.host.files.import_tables(file, dice, encoding, replace)
    )
    cards = found.cards
    held = {fold(card.name) for card in all_tables(play)}
    if cards:
        play.record(TablesImported(cards))
    for name, rows in found.drawn.items():
        play.record(RowsTaken(name, rows))
    if found.book:
        keep_book(play, found.book, replace, public)
    if replaced := [card.name for card in cards if fold(card.name) in held]:
        play.say(f"Replaced the earlier {listed(replaced, 'and')}; undo brings that back.")
    play.say(*notes)


@command("untable", [_KEPT_TABLE], title="Remove a table", also="delete")
def remove_table(play: Play, table: TableCard) -> None:
    """Remove an imported table."""
    play.record(TableRemoved(table.name))


@command("complications", [_KEPT_TABLE], title="Draw complications from a table")
def use_for_complications(play: Play, table: TableCard) -> None:
    """Let the chooser draw its complications from a table."""
    play.record(ComplicationsChosen(table.name))


@command("complications off", title="Use the game's own complications")
def use_stock(play: Play) -> None:
    """Go back to the game's own complications."""
    play.record(ComplicationsChosen())
