"""The player characters' sheets, as one page that needs nothing else."""

from markupsafe import Markup

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.sheet import Sheet, gauges_of, sheet_of
from lighthouse_tui.game.audience import TABLE, player
from lighthouse_tui.game.state.character import PARTY_SHEET
from lighthouse_tui.game.visibility import has_seat
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.web import rendering, sheet_facts
from lighthouse_tui.web.seen import Seen
from lighthouse_tui.words import capital


def _sheet(seen: Seen) -> tuple[Sheet, list[sheet_facts.Borne]]:
    """Everyone gets the page, so it has nothing that was for one player alone."""
    view, rules, me = seen
    assert me
    return sheet_of(view, rules, me), sheet_facts.borne(
        seen, (o for o in view.outcomes if o.is_borne_by(me))
    )


def sheets_page(opened: OpenCampaign) -> str:
    seats = [player(one.ref) for one in opened.campaign.characters if has_seat(one)]
    if not seats:
        raise Refusal("There is no player character yet.")
    table = Seen.by(opened, TABLE)
    return rendering.page(
        "sheets",
        title=table.view.title or table.rules.title,
        when=sheet_facts.whereabouts(table),
        sheets=[_sheet(Seen.by(opened, seat)) for seat in seats],
        consequences=capital(table.rules.words.consequences),
        party=gauges_of(table.view, table.rules, PARTY_SHEET)[1],
        stash=table.view.stash,
        style=Markup(rendering.asset("phone.css")),
    )
