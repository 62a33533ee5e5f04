"""The list of random tables, from which the GM draws in secret or in the open."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.results.moves import is_solo
from lighthouse_tui.game.state.campaign import TableCard
from lighthouse_tui.game.tables.cards import with_the_notes
from lighthouse_tui.tui.dialogs.adventure.on_the_spot import yes_or_no
from lighthouse_tui.tui.dialogs.adventure.shelf import Shelf
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.keys import Act
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.text import Hint
from lighthouse_tui.words import dotted

_WHO_SEES_IT = "Type to narrow the list. Only you see a draw, unless it is in the open."


def open_tables(context: DialogContext) -> None:
    bring = Pick(
        "Import a file or a folder…",
        partial(open_form, context, "import"),
        "Foundry, Datasworn, Markdown, CSV",
    )
    cards = {card.name: card for card in with_the_notes(context.scratch())}
    recent = [one for one in context.campaign.recent_draws if one.table in cards]
    picks = [
        _pair_pick(context, cards[one.table], cards[one.partner], "drawn together")
        if one.partner
        else _table_pick(context, cards[one.table])
        for one in recent
        if not one.partner or one.partner in cards
    ]
    listed = {one.table for one in recent if not one.partner}
    picks += [_table_pick(context, card) for name, card in cards.items() if name not in listed]
    keys: dict[Hint, Act] = {
        ("?", "Yes or no"): partial(
            yes_or_no, context, public=is_solo(context.campaign, context.rules)
        ),
        ("+", "Someone new, with a want and a quirk"): partial(send, context, "meet"),
    }
    _open(context, Shelf("Tables", [*picks, bring], keys))


def _open(context: DialogContext, picker: Picker) -> None:
    is_alone = is_solo(context.campaign, context.rules)
    picker.prompt = "Type to narrow the list." if is_alone else _WHO_SEES_IT
    context.open(picker)


def _draw_pick(
    context: DialogContext, name: str, note: str, more: dict[Hint, Act], **given: Any
) -> Pick:
    draw = partial(send, context, "draw", **given)
    cards = [one for one in given.values() if isinstance(one, TableCard)]
    is_published = all(any(o.startswith("datasworn:") for o in one.addresses) for one in cards)
    if is_published and is_solo(context.campaign, context.rules):
        more = {("ctrl+o", "In secret"): draw, **more}
        return Pick(name, partial(draw, public=True), note, more, verb="Draw")
    openly: dict[Hint, Act] = {("ctrl+o", "In the open"): partial(draw, public=True)}
    return Pick(name, draw, note, openly | more, verb="Draw in secret")


def _table_pick(context: DialogContext, card: TableCard) -> Pick:
    sends, notes = partial(partial, send, context), [card.dice]
    more: dict[Hint, Act] = {("ctrl+l", "Draw one column"): partial(_open_columns, context, card)}
    more["tab", "Draw two tables"] = partial(_open_partners, context, card)
    if card.is_in_a_note:
        notes.append("in the notes")
    else:
        if card.name == context.campaign.complications:
            notes.append("complications")
            more["ctrl+u", "Stop using for complications"] = sends("complications off")
        else:
            more["ctrl+u", "Use for complications"] = sends("complications", table=card)
        more["delete", "Discard"] = sends("untable", table=card)
    if out := context.campaign.drawn.get(card.name):
        notes.append(f"{len(out):,} drawn")
        more["ctrl+r", "Reshuffle"] = sends("reshuffle", table=card)
    return _draw_pick(context, card.name, dotted(*notes), more, table=card)


def _pair_pick(context: DialogContext, card: TableCard, partner: TableCard, note: str) -> Pick:
    name = f"{card.name} + {partner.name}"
    return _draw_pick(context, name, note, {}, table=card, partner=partner)


def _open_partners(context: DialogContext, card: TableCard) -> None:
    picks = [
        replace(_pair_pick(context, card, one, one.dice), name=one.name)
        for one in with_the_notes(context.scratch())
    ]
    _open(context, Picker(f"{card.name}, together with", picks).floating())


def _open_columns(context: DialogContext, card: TableCard) -> None:
    columns = context.scratch().host.files.read_table(card).headings
    if not columns:
        raise Refusal(f"{card.name} has only one column.")
    picks = [_draw_pick(context, one, "", {}, table=card, column=one) for one in columns]
    _open(context, Picker(card.name, picks))
