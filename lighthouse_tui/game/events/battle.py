"""Battles in which the players act in any order, and then the GM takes a turn."""

from typing import ClassVar

from msgspec.structs import replace

from lighthouse_tui.game.events.base import CharacterEvent, Draft, Event, Gone, reacts_to
from lighthouse_tui.game.events.clocks import Advanced, DowntimeBegan
from lighthouse_tui.game.events.outcomes import end_outcomes
from lighthouse_tui.game.events.pools import PoolChanged
from lighthouse_tui.game.events.rolls import ChoiceEvent, Regraded, Rescored, Rolled, Ruled
from lighthouse_tui.game.events.turns import OrderSet
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Battle, Campaign
from lighthouse_tui.game.state.value import PARTY, Who

NO_BATTLE = "No battle is being fought. An attack starts one, and so does: battle"


def current_battle(draft: Draft) -> Battle:
    if not draft.campaign.battle:
        raise Gone(NO_BATTLE)
    return draft.campaign.battle


def yet_to_act(campaign: Campaign, rules: Ruleset) -> list[str]:
    acted = campaign.battle.acted if campaign.battle else ()
    standing = (one for one in campaign.party if not one.is_down(rules.harm_pool))
    return [one.name for one in standing if one.id not in acted]


def moves_left(campaign: Campaign, rules: Ruleset) -> int:
    """The Moves that enemies have yet to make on the GM's turn, and for the round's last roll."""
    foes = any(one.is_foe and not one.is_down(rules.harm_pool) for one in campaign.present)
    if not (campaign.battle and rules.battle and foes):
        return 0
    is_owed = campaign.battle.opening and not yet_to_act(campaign, rules)
    return max(0, rules.battle.moves - campaign.battle.moved) + is_owed


def begin_own_turn(draft: Draft, who: Who) -> None:
    """End what someone's Powers left running in the last round."""
    sheet = draft.sheet(who)
    end_outcomes(draft, lambda one: one.ends_as_acts(sheet))


def _mark_acted(draft: Draft, who: Who | None, *result: str | None) -> None:
    """Mark a player as having acted, and note whether their result lets an enemy act."""
    if (battle := draft.campaign.battle) and (rule := draft.rules.battle):
        is_new = who is not None and not draft.sheet(who).npc and who not in battle.acted
        acted = (*battle.acted, who) if who and is_new else battle.acted
        opening = any(name in rule.openings for name in result)
        moved = 0 if is_new else battle.moved  # Moves before a player's action were no GM's turn
        draft.change(battle=replace(battle, acted=acted, opening=opening, moved=moved))
        if who:
            begin_own_turn(draft, who)


def join_battle(draft: Draft) -> None:
    """In a game that has battles, an attack or a fight begins one."""
    if draft.rules.battle and not draft.campaign.battle:
        draft.record(BattleBegan())


@reacts_to(PoolChanged, before=True)
def _with_the_first_harm(draft: Draft, event: PoolChanged) -> None:
    """Harm to or from an enemy whom the players see begins a battle, so that a kill has a drop."""
    if draft.rules.battle and event.reason == "damage" and event.pool == draft.rules.harm_pool:
        people = (draft.campaign.character(who) for who in (event.who, event.dealer) if who)
        if any(one and one.is_foe and not (one.secret or one.offstage) for one in people):
            join_battle(draft)


@reacts_to(Rolled, before=True)
def _after_a_struck_beginning(draft: Draft, event: Rolled) -> None:
    if event.attack and event.choice:
        join_battle(draft)


@reacts_to(Rolled)
def _after_a_roll(draft: Draft, event: Rolled) -> None:
    who = None if event.secret or event.who == PARTY else event.who
    _mark_acted(draft, who, event.roll.result, event.roll.band)


@reacts_to(Ruled, Regraded, Rescored)
def _after_a_result(draft: Draft, event: ChoiceEvent) -> None:
    """Note a ruling or a changed result. Only a ruling uses up an action."""
    who = event.choice.who if isinstance(event, Ruled) and not event.secret else None
    _mark_acted(draft, who, event.choice.result, event.choice.band)


@reacts_to(PoolChanged)
def _count_kill(draft: Draft, event: PoolChanged) -> None:
    """Count a fallen enemy as owing a drop, and stop counting one that gets up."""
    if (battle := draft.campaign.battle) and event.is_harm and draft.sheet(event.who).is_foe:
        killed = list(battle.killed)
        if event.fell:
            killed.append(event.who)
        elif event.level and event.level.now == event.moved > 0 and event.who in killed:
            killed.remove(event.who)
        draft.change(battle=replace(battle, killed=tuple(killed)))


@reacts_to(Advanced, DowntimeBegan)
def _end_with_the_scene(draft: Draft, event: Advanced | DowntimeBegan) -> None:

    if (battle := draft.campaign.battle) and event.clock != "turn":
        if battle.drops or battle.killed:
            draft.record(DropsLost(len(battle.drops), battle.killed))
        end_outcomes(draft, lambda one: one.is_ongoing)
        draft.change(battle=None)


class DropsLost(Event, frozen=True):
    rolled: int
    killed: tuple[int, ...]  # those whose drops were still to be rolled

    @property
    def mentions(self) -> tuple[int, ...]:
        return self.killed


class BattleBegan(Event, frozen=True):
    def apply(self, draft: Draft) -> None:
        if draft.campaign.battle:
            raise Gone("A battle is being fought already.")
        draft.change(battle=Battle())


class BattleEnded(Event, frozen=True):
    def apply(self, draft: Draft) -> None:
        current_battle(draft)
        end_outcomes(draft, lambda one: one.is_ongoing)
        draft.change(battle=None)


class ActedMarked(CharacterEvent, frozen=True):
    has_acted: bool

    def apply(self, draft: Draft) -> None:
        battle, who = current_battle(draft), draft.sheet(self.who).ref
        others = tuple(one for one in battle.acted if one != who)
        acted = (*others, who) if self.has_acted else others
        draft.change(battle=replace(battle, acted=acted, moved=0))
        if self.has_acted:
            begin_own_turn(draft, who)


class Activated(CharacterEvent, frozen=True):
    move: str = ""
    leads: ClassVar[bool] = True

    def apply(self, draft: Draft) -> None:
        draft.sheet(self.who)
        if battle := draft.campaign.battle:
            moved = battle.moved + (not battle.opening)
            draft.change(battle=replace(battle, opening=False, moved=moved))


class Dropped(CharacterEvent, frozen=True):
    face: int
    pool: str

    def apply(self, draft: Draft) -> None:
        battle = current_battle(draft)
        if self.who not in battle.killed:
            raise Gone("They have not fallen.")
        killed = list(battle.killed)
        killed.remove(self.who)
        draft.change(battle=replace(battle, killed=tuple(killed), drops=(*battle.drops, self.pool)))


class GmTurnBegan(Event, frozen=True):
    change: str = ""

    def apply(self, draft: Draft) -> None:
        current_battle(draft)


class RoundBegan(Event, frozen=True):
    def apply(self, draft: Draft) -> None:
        battle = current_battle(draft)
        draft.change(
            battle=replace(battle, round=battle.round + 1, acted=(), opening=False, moved=0)
        )
        end_outcomes(draft, lambda one: one.is_ongoing and not one.fresh)
        # A round is everyone's turn, so any turn order begins again from its top.
        order = draft.campaign.order
        draft.change(order=None)
        draft.record(Advanced("turn", f"Round {battle.round + 1}"))
        if order:
            draft.record(OrderSet(order.members, groups=order.groups, round=battle.round + 1))


class DropShared(CharacterEvent, frozen=True):
    pool: str
    worth: int
    leads: ClassVar[bool] = True

    def apply(self, draft: Draft) -> None:
        battle = current_battle(draft)
        if self.pool not in battle.drops:
            raise Gone("No such drop is left.")
        left = list(battle.drops)
        left.remove(self.pool)
        draft.change(battle=replace(battle, drops=tuple(left)))
        draft.record(PoolChanged(self.who, self.pool, self.worth, "drop"))
