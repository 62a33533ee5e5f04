"""The game's rules and tracks, as picks that both Find and the list of commands offer."""

from collections.abc import Sequence
from functools import partial

from lighthouse_tui.game.rules.rolls import RollRule
from lighthouse_tui.game.sheets.tracks import all_tracks
from lighthouse_tui.game.state.character import PARTY_SHEET, Track
from lighthouse_tui.tui.actions import shortcuts
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.card import card_notes, result_table
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.picker import Pick
from lighthouse_tui.tui.dialogs.reader import Reader, plain_page
from lighthouse_tui.tui.text import Line
from lighthouse_tui.words import dotted, fold

_TITLE_WORDS = 7


def rule_picks(gm: GmContext) -> dict[str, Pick]:
    """Each roll, option, stat and line of the card. Its page has every line that mentions it."""
    rules, notes = gm.rules, card_notes(gm.campaign, gm.rules)
    picks: dict[str, Pick] = {}

    def add(title: str, own: str, roll: RollRule | None = None, also: str = "") -> None:
        about = [one for one in notes if fold(title) in fold(one) and one != own]
        if texts := [*filter(None, [own]), *about]:
            read = partial(_read, gm, title, texts, roll)
            pick = Pick(f"Rules: {title}", read, texts[0], also=also, verb="Read")
            picks.setdefault(f"rules on {title}", pick)

    for roll in (rules.roll, *rules.rolls):
        title = "Results" if roll is rules.roll else roll.shown
        add(title, roll.summary or roll.total, roll, " ".join(one.shown for one in roll.bands))
    for note in notes:
        head = note.partition(": ")[0].split()
        add(" ".join(head[:_TITLE_WORDS]) + ("…" if head[_TITLE_WORDS:] else ""), note)
    for option in rules.options_of("roll"):
        when = "After a roll" if option.after else "While setting up a roll"
        add(option.shown, f"{when}, press {option.key} for it." if option.key else "")
    for stat in rules.stats:
        add(stat.shown, stat.meaning)
    return picks


def _read(gm: GmContext, title: str, texts: Sequence[str], roll: RollRule | None) -> None:
    def page(width: int) -> list[Line]:
        table = [*result_table(gm.rules, width, roll)[1:], ()] if roll else []
        return [*table, *(line for one in texts for line in (*plain_page([one])(width), ()))][:-1]

    gm.open(Reader(title, page, gm.act))


def track_picks(gm: GmContext) -> dict[str, Pick]:
    def move(track: Track) -> None:
        people = (PARTY_SHEET,) if track.party else shortcuts.marked(gm)
        title = dotted(track.shown, "" if track.party else ", ".join(o.name for o in people))
        fixed = {"track": track, "who": people} if people else {"track": track}
        open_form(gm, "gain", {"n": "1"}, fixed, title)

    return {
        f"gain {one.name}": Pick(
            f"{one.shown}: gain or lose",
            partial(move, one),
            "Shared by everyone." if one.party else "For whoever is selected.",
            also="add mark take spend",
        )
        for one in all_tracks(gm.campaign, gm.rules)
        if not (one.hidden or one.ability)
    }
