"""Coming on stage and going off it."""

from msgspec.structs import replace

from lighthouse_tui.game.events.base import CharacterEvent, Draft, Event, Gone
from lighthouse_tui.game.events.outcomes import end_outcomes
from lighthouse_tui.game.events.turns import leave_order
from lighthouse_tui.game.state.character import Sighting


class SentOff(CharacterEvent, frozen=True):
    is_quiet: bool = False  # they stay at a place that the party leaves

    def apply(self, draft: Draft) -> None:
        who, now = draft.sheet(self.who), draft.campaign
        if not who.offstage:
            leave_order(draft, self.who)
            seen = Sighting(now.clock.session, now.clock.scene, now.scene_title)
            draft.update(replace(who, offstage=True, edge=False, last_seen=seen))
            if who.npc:  # nobody is left to pay
                owed = [one for one in now.choices if one.who == who.id and one.result == "threat"]
                draft.change(choices=tuple(one for one in now.choices if one not in owed))


class Died(SentOff, frozen=True):
    def apply(self, draft: Draft) -> None:
        super().apply(draft)
        draft.update(replace(draft.sheet(self.who), dead=True))
        end_outcomes(draft, lambda outcome: outcome.who == self.who and not outcome.item)
        now = draft.campaign
        is_latest = now.latest and now.latest.choice and now.latest.choice.who == self.who
        draft.change(
            choices=tuple(one for one in now.choices if one.who != self.who),
            calls=tuple(one for one in now.calls if one.who != self.who),
            latest=None if is_latest else now.latest,
        )


class Raised(CharacterEvent, frozen=True):
    def apply(self, draft: Draft) -> None:
        draft.update(replace(draft.sheet(self.who), dead=False, offstage=False, last_seen=None))


class BroughtOn(CharacterEvent, frozen=True):
    is_quiet: bool = False  # they are at a place that the party comes back to

    def apply(self, draft: Draft) -> None:
        if (who := draft.sheet(self.who)).dead:
            raise Gone(f"{who.name} is dead. Undo takes that back, and raise brings them to life.")
        draft.update(replace(who, offstage=False, last_seen=None, place=""))


def send_off_the_fallen(draft: Draft) -> None:
    for who in draft.campaign.present:
        if who.is_fallen_npc(draft.rules.harm_pool):
            draft.record(SentOff(who.ref))


class FightEnded(Event, frozen=True):
    def apply(self, draft: Draft) -> None:
        draft.change(order=None)
        send_off_the_fallen(draft)
