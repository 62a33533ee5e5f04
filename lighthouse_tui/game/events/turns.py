"""The turn order, and whose turn it is."""

from typing import Self

from msgspec.structs import replace

from lighthouse_tui.game import time
from lighthouse_tui.game.events.base import Draft, Event, Gone
from lighthouse_tui.game.events.outcomes import OutcomeEnded
from lighthouse_tui.game.state.campaign import Order
from lighthouse_tui.game.state.value import Who


def current_order(draft: Draft) -> Order:
    if not draft.campaign.order:
        raise Gone("There is no turn order.")
    return draft.campaign.order


class TurnBegan(Event, frozen=True):
    order: Order

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.order.acting,)

    def apply(self, draft: Draft) -> None:
        draft.change(order=self.order, outcomes=time.at_turn_start(draft.campaign.outcomes))


def _begin_turn(draft: Draft, order: Order) -> None:
    """For whoever is first of those yet to act. A fallen NPC's turn passes by itself."""
    fallen = {one.ref for one in draft.campaign.present if one.is_fallen_npc(draft.rules.harm_pool)}
    while True:
        if not (waiting := order.yet_to_act):
            order = Order(order.members, order.acting, order.round + 1, (), order.had_turns)
        elif waiting[0] in fallen and not fallen.issuperset(order.members):
            lasting, ended = time.tick_own_turn(draft.campaign.outcomes, waiting[0])
            for outcome in ended:
                draft.record(OutcomeEnded(outcome))
            draft.change(outcomes=lasting)
            order = replace(order, passed=(*order.passed, waiting[0]))
        else:
            draft.record(TurnBegan(replace(order, acting=waiting[0])))
            return


def pass_turn(draft: Draft, members: tuple[Who, ...]) -> None:
    """`members` is the order from now on."""
    order = current_order(draft)
    earlier = (*order.had_turns, order.acting)
    _begin_turn(draft, replace(order, members=members, earlier=earlier))


def leave_order(draft: Draft, who: Who) -> None:
    """If they were acting, the next in order acts and nothing ticks."""
    if (order := draft.campaign.order) and who in order.members:
        _rearrange(draft, tuple(one for one in order.members if one != who))


def _rearrange(draft: Draft, members: tuple[Who, ...]) -> None:
    order = current_order(draft)
    if not members:
        draft.change(order=None)
    elif order.acting in members:
        draft.change(order=replace(order, members=members, earlier=order.had_turns))
    else:
        pass_turn(draft, members)


def _is_present(draft: Draft, who: Who) -> bool:
    found = draft.campaign.character(who)
    return found is not None and not found.offstage


class OrderSet(Event, frozen=True):
    members: tuple[Who, ...]
    keep: bool = False  # the turn and the round
    initiative: dict[int, int] | None = None  # what each one rolled

    @property
    def mentions(self) -> tuple[int, ...]:
        return self.members

    def apply(self, draft: Draft) -> Self:
        members = tuple(who for who in self.members if _is_present(draft, who))
        if not members:
            raise Gone("Nobody in that order is there.")
        if self.keep and draft.campaign.order:
            _rearrange(draft, members)
        else:
            _begin_turn(draft, Order(members, members[0], earlier=()))
        return replace(self, members=members)


class OrderCleared(Event, frozen=True):
    def apply(self, draft: Draft) -> None:
        draft.change(order=None)


def _placed(order: Order, who: Who, beside: Who | None, is_after: bool) -> tuple[Who, ...]:
    members = [one for one in order.members if one != who]
    is_beside = beside is not None and beside in members
    members.insert(members.index(Who(beside or 0)) + is_after if is_beside else len(members), who)
    return tuple(members)


class JoinedOrder(Event, frozen=True):
    who: Who
    beside: Who | None = None  # or else last
    is_after: bool = False

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.who,)

    def apply(self, draft: Draft) -> None:
        if not _is_present(draft, self.who):
            raise Gone("They are not there.")
        _rearrange(draft, _placed(current_order(draft), self.who, self.beside, self.is_after))


class Waited(Event, frozen=True):
    who: Who
    after: Who | None = None  # or else to the end of the round

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.who,)

    @property
    def mentions(self) -> tuple[int, ...]:
        return (self.who,) if self.after is None else (self.who, self.after)

    def apply(self, draft: Draft) -> None:
        order = current_order(draft)
        if order.acting != self.who:
            raise Gone("It is not their turn.")
        members = _placed(order, self.who, self.after, True)
        waits = len(order.had_turns), self.who
        _begin_turn(draft, replace(order, members=members, earlier=order.had_turns, waited=waits))


class LeftOrder(Event, frozen=True):
    who: Who

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.who,)

    def apply(self, draft: Draft) -> None:
        if self.who not in current_order(draft).members:
            raise Gone(f"{draft.sheet(self.who).name} is not in the turn order.")
        leave_order(draft, self.who)
