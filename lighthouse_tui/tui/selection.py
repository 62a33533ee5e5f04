"""What is selected, and where the selection goes when the campaign changes under it."""

from typing import Literal

import msgspec

from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.tui.listing import running, seated

Focus = Literal["party", "log", "consequences", "chooser", "notes", ""]
PANES: tuple[Focus, ...] = ("party", "log", "consequences", "chooser", "notes")


class Selection(msgspec.Struct, frozen=True):
    focus: Focus = ""
    character: int = 0
    marked: tuple[int, ...] = ()
    consequence: int = 0  # a place in the list
    choice: int = 0  # an older choice's number; 0 is the newest
    card: int = 0  # how far the rules card is scrolled, in notes


def followed(selection: Selection, before: Campaign, now: Campaign) -> Selection:
    """The selection after a change: on what exists, a new choice or whoever is to act."""
    here = {one.id for one in now.present}
    return Selection(
        focus=selection.focus,
        character=_who_to_select(before, now, selection.character),
        marked=tuple(who for who in selection.marked if who in here),
        consequence=_same_consequence(before, now, selection),
        card=selection.card,
        choice=selection.choice if now.choices_opened == before.choices_opened else 0,
    )


def _same_consequence(before: Campaign, now: Campaign, selection: Selection) -> int:
    """The list is sorted, so a new outcome may push the selected one along."""
    place = selection.consequence
    if selection.focus == "consequences" and (was := running(before)[place : place + 1]):
        place = next((at for at, one in enumerate(running(now)) if one.id == was[0].id), place)
    return max(0, min(place, len(running(now)) - 1))


def _who_to_select(before: Campaign, now: Campaign, who: int) -> int:
    if now.acting and now.acting != before.acting:
        return now.acting
    if not now.present:
        return 0
    if any(one.id == who for one in now.present):
        newest = now.characters[-1]
        is_one_more = len(now.characters) == len(before.characters) + 1
        has_just_joined = is_one_more and not before.character(newest.id)
        return newest.id if has_just_joined and newest.is_in_party else who
    # They have gone: stay at the same place in the list.
    was, everyone = [one.id for one in seated(before)], seated(now)
    place = was.index(who) if who in was else 0
    return everyone[min(place, len(everyone) - 1)].id
