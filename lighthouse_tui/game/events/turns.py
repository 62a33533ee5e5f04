"""The turn order, and whose turn it is."""

from typing import Self

from msgspec.structs import replace

from lighthouse_tui.game import time
from lighthouse_tui.game.events.base import CharacterEvent, Draft, Event, Gone
from lighthouse_tui.game.events.outcomes import count_down
from lighthouse_tui.game.state.campaign import Order
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.value import Who


def current_order(draft: Draft) -> Order:
    if not draft.campaign.order:
        raise Gone("There is no turn order.")
    return draft.campaign.order


class TurnBegan(Event, frozen=True):
    order: Order
    mates: tuple[Who, ...] = ()  # the rest of a mob, who are still standing

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.order.acting, *self.mates)

    def apply(self, draft: Draft) -> Self:
        draft.change(order=self.order, outcomes=time.at_turn_start(draft.campaign.outcomes))
        others = [one for one in draft.campaign.actors if one.id != self.order.acting]
        standing = (one.ref for one in others if not one.is_down(draft.rules.harm_pool))
        return replace(self, mates=tuple(standing))


def _begin_turn(draft: Draft, order: Order) -> None:
    """Begin the turn of the first who has yet to act. A fallen NPC's turn passes by itself."""
    fallen = {one.ref for one in draft.campaign.present if one.is_fallen_npc(draft.rules.harm_pool)}
    while True:
        if not (waiting := order.yet_to_act):
            order = replace(order, round=order.round + 1, last_round=order.had_turns)
            order = replace(order, earlier=(), passed=(), waited=None)
        elif waiting[0] in fallen and not fallen.issuperset(order.members):
            count_down(draft, time.tick_own_turn(draft.campaign.outcomes, waiting[0]))
            order = replace(order, passed=(*order.passed, waiting[0]))
        else:
            draft.record(TurnBegan(replace(order, acting=waiting[0])))
            return


def pass_turn(draft: Draft, members: tuple[Who, ...]) -> None:
    """Pass the turn on, with `members` as the order. A mob plays on if only its first has left."""
    order = current_order(draft)
    actors = draft.campaign.actors if order.acting in members else ()
    # The leader comes last, since the players' view rests on the last turn that they saw.
    mates = [one.ref for one in actors if one.id != order.acting]
    earlier = (*order.had_turns, *mates, order.acting)
    _begin_turn(draft, replace(order, members=members, earlier=earlier))


def still_to_act(draft: Draft) -> list[Character]:
    order = current_order(draft)
    actors = {one.id for one in draft.campaign.actors}
    waiting = [draft.sheet(who) for who in order.yet_to_act if who not in actors]
    return [one for one in waiting if not one.is_fallen_npc(draft.rules.harm_pool)]


def may_go_next(draft: Draft) -> list[Character]:
    """Those who have yet to act or, when the round is at its end, everyone."""
    everyone = map(draft.sheet, current_order(draft).members)
    return still_to_act(draft) or [
        o for o in everyone if not o.is_fallen_npc(draft.rules.harm_pool)
    ]


def with_next(draft: Draft, who: Who | None) -> tuple[Who, ...]:
    """The order with someone and their mob moved ahead of all who have yet to act."""
    order, mob = current_order(draft), [o.ref for o in draft.campaign.mob_of(who)] if who else []
    acting = {one.id for one in draft.campaign.actors}
    waiting = [one for one in order.yet_to_act if one not in acting]
    ahead = waiting if who in waiting else order.members
    if not mob or ahead[0] in mob:
        return order.members
    return _placed(order, mob, ahead[0], False)


def reinforce(draft: Draft, who: Character) -> None:
    """Give a foe who arrives in a fight of mobs a place: with their kind, or else last."""
    order = draft.campaign.order
    if order and order.groups and who.is_foe and not who.offstage:
        kin = [one for one in order.members if draft.sheet(one).kind == who.kind]
        members = _placed(order, [who.ref], kin[-1] if kin else None, True)
        mob = [o for o in kin if draft.sheet(o).secret == who.secret]
        has_acted = not {*mob}.isdisjoint(order.had_turns)
        passed = (*order.passed, who.ref) if has_acted else order.passed
        draft.change(order=replace(order, members=members, earlier=order.had_turns, passed=passed))


def leave_order(draft: Draft, who: Who) -> None:
    """Take someone out of the order. If they were acting, the next acts and nothing ticks."""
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
    groups: bool = False
    round: int = 1

    @property
    def mentions(self) -> tuple[int, ...]:
        return self.members

    def apply(self, draft: Draft) -> Self:
        members = tuple(who for who in self.members if _is_present(draft, who))
        if not members:
            raise Gone("Nobody in that order is there.")
        if self.keep and draft.campaign.order:
            draft.change(order=replace(draft.campaign.order, groups=self.groups))
            _rearrange(draft, members)
        else:
            _begin_turn(draft, Order(members, members[0], self.round, (), groups=self.groups))
        return replace(self, members=members)


class OrderCleared(Event, frozen=True):
    def apply(self, draft: Draft) -> None:
        draft.change(order=None)


def _placed(order: Order, movers: list[Who], beside: Who | None, is_after: bool) -> tuple[Who, ...]:
    others = [one for one in order.members if one not in movers]
    at = others.index(beside) + is_after if beside and beside in others else len(others)
    return (*others[:at], *movers, *others[at:])


class JoinedOrder(CharacterEvent, frozen=True):
    beside: Who | None = None  # or else last
    is_after: bool = False

    def apply(self, draft: Draft) -> None:
        if not _is_present(draft, self.who):
            raise Gone("They are not there.")
        _rearrange(draft, _placed(current_order(draft), [self.who], self.beside, self.is_after))


class Waited(CharacterEvent, frozen=True):
    after: Who | None = None  # or else to the end of the round

    @property
    def mentions(self) -> tuple[int, ...]:
        return (self.who,) if self.after is None else (self.who, self.after)

    def apply(self, draft: Draft) -> None:
        order = current_order(draft)
        if order.acting != self.who:
            raise Gone("It is not their turn.")
        now = draft.campaign
        last = now.mob_of(self.after)[-1:] if self.after else []
        mob = [one.ref for one in now.mob_of(self.who)]
        members = _placed(order, mob, last[0].ref if last else None, True)
        waits = len(order.had_turns), self.who
        _begin_turn(draft, replace(order, members=members, earlier=order.had_turns, waited=waits))


class LeftOrder(CharacterEvent, frozen=True):
    def apply(self, draft: Draft) -> None:
        if self.who not in current_order(draft).members:
            raise Gone(f"{draft.sheet(self.who).name} is not in the turn order.")
        leave_order(draft, self.who)
