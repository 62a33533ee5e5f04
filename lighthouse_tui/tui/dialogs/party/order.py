"""Setting the turn order, and changing it in mid-fight."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from lighthouse_tui.game.events.turns import may_go_next
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.dialog import STEPS, Dialog, clicked_row, within
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.listing import seated
from lighthouse_tui.tui.text import Line, Span
from lighthouse_tui.words import mob_name


def pick_actor(
    context: DialogContext, title: str, people: Sequence[Character], then: Callable[..., None]
) -> None:
    """A mob is one row. With one to pick from, nothing is asked."""
    order, mobs = context.campaign.order, dict[object, list[Character]]()
    for one in people:
        mobs.setdefault(one.id if order and not order.groups else one.kind, []).append(one)
    picks = [Pick(mob_name([o.name for o in mob]), partial(then, mob[0])) for mob in mobs.values()]
    if picks[1:]:
        context.open(Picker(title, picks))
    else:
        then(None)


def next_turn(context: DialogContext, **given: Any) -> None:
    def pass_to(who: Character | None) -> None:
        send(context, "next", **given, **({"to": who} if who else {}))

    asks = context.rules.picks_turns and context.campaign.order
    pick_actor(context, "Who goes next?", may_go_next(context.scratch()) if asks else (), pass_to)


class OrderDialog(Dialog):
    keys = KeyTable("Setting a turn order")
    title = "Turn order"

    def __init__(self, context: DialogContext, given: Mapping[str, Any] = {}) -> None:
        context.character()  # refuses if nobody is here
        self._context, self._at = context, 0
        self._keeps_turn = given.get("keep", not given)
        now, everyone = context.campaign, seated(context.campaign)
        standing = [
            o.id
            for o in everyone
            if not (o.is_down(context.rules.harm_pool) or o.secret or (o.npc and o.friend))
        ]
        members = [one.id for one in given.get("who", ())] or (now.order and now.order.members)
        self._in: set[int] = set(members or standing)
        places = {who: at for at, who in enumerate(members or ())}
        people = sorted(everyone, key=lambda one: places.get(one.id, len(places)))
        self._groups = given.get("groups", not given and (not now.order or now.order.groups))
        self._people = self._as_rows(people)

    def _as_rows(self, people: list[Character]) -> list[list[Character]]:
        def turn_of(who: Character) -> object:
            return (
                (who.kind, who.friend, who.secret, who.id in self._in) if self._groups else who.id
            )

        return [[*mob] for _, mob in groupby(people, turn_of)]

    @keys.on("enter", "Done", "Sets it.")
    def _done(self, key: str) -> None:
        self._set_order([one for mob in self._taking_part() for one in mob])

    @keys.on("←→", "Earlier, later", "Moves the selected character.")
    def _shift(self, key: str) -> None:
        self._shift_to(self._at + (1 if key == "right" else -1))

    @keys.on("1-9", "To that place", "Moves them straight there.")
    def _shift_there(self, key: str) -> None:
        self._shift_to(int(key) - 1)

    @keys.on(" ", "In or out", "Leaves them out, or puts them back.")
    def _switch(self, key: str) -> None:
        self._in ^= {one.id for one in self._people[self._at]}

    @keys.on("m", "Mobs", "Gives each of a mob a turn of their own, or the mob one turn again.")
    def _regroup(self, key: str) -> None:
        self._groups, self._at = not self._groups, 0
        self._people = self._as_rows([one for mob in self._people for one in mob])

    @keys.on("delete", "No order", "Clears the turn order.")
    def _clear(self, key: str) -> None:
        self._set_order([])

    def press_other(self, key: str) -> None:
        if key in STEPS:
            self._at = within(self._at + STEPS[key], self._people)
        elif (place := clicked_row(key)) is not None:
            self._at = place
            self.press(" ")

    def _shift_to(self, place: int) -> None:
        place = within(place, self._people)
        self._people.insert(place, self._people.pop(self._at))
        self._at = place

    def _taking_part(self) -> list[list[Character]]:
        return [mob for mob in self._people if mob[0].id in self._in]

    def _set_order(self, people: list[Character]) -> None:
        if people:
            send(self._context, "order", who=people, keep=self._keeps_turn, groups=self._groups)
        else:
            send(self._context, "order off")
        self.close()

    def lines(self, width: int, height: int) -> list[Line]:
        places = {mob[0].id: at for at, mob in enumerate(self._taking_part(), 1)}

        def line(at: int) -> Line:
            mob = self._people[at]
            who, state = mob[0], ""
            if any(one.id == self._context.campaign.acting for one in mob):
                state = " ▶ acting"
            elif who.id not in places:
                state = " sits out"
            return (
                Span(f"{places.get(who.id, '–'):>2} ", "key"),
                Span(mob_name([one.name for one in mob]), "text" if who.id in places else "dim"),
                Span(state, "dim"),
            )

        return self.listing(len(self._people), self._at, width, height, line)
