"""Which link belongs to which player character."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from lighthouse_tui.game.events.characters import SheetEdited
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.step import Step
from lighthouse_tui.game.visibility import has_seat
from lighthouse_tui.storage.seats import Seat, Seats, new_token, read_seats, write_seats

_STEPS_SEARCHED = 2_000


def seated(seats: Seats, campaign: Campaign) -> list[tuple[Character, str]]:
    """The player characters who have a link, each with its token."""
    players = filter(has_seat, campaign.characters)
    return [(who, seats.players[who.id].token) for who in players if who.id in seats.players]


def with_everyone(seats: Seats, campaign: Campaign, steps: Callable[[], Iterator[Step]]) -> Seats:
    """A seat for each player. A link follows a rename, but not an id that is given out again."""
    changed = {}
    for who in filter(has_seat, campaign.characters):
        seat = seats.players.get(who.id)
        if seat and who.name in seat.names:
            continue
        if seat and _was_called(who, seat.names, steps()):
            changed[who.id] = Seat(seat.token, (*seat.names, who.name))
        else:
            changed[who.id] = Seat(new_token(), (who.name,))
    return replace(seats, players=seats.players | changed) if changed else seats


def _was_called(who: Character, names: tuple[str, ...], steps: Iterator[Step]) -> bool:
    for step in islice(steps, _STEPS_SEARCHED):
        then = [one.name for one in step.what.mentions if one.id == who.id]
        then += [
            one.old_name
            for one in step.what.events
            if isinstance(one, SheetEdited) and one.sheet.id == who.id
        ]
        if step.stands and any(name in names for name in then):
            return True
    return False


def unseat(campaign: Path, who: Character) -> None:
    seats = read_seats(campaign)
    fresh = {who.id: Seat(new_token(), (who.name,))}
    write_seats(campaign, replace(seats, players=seats.players | fresh))
