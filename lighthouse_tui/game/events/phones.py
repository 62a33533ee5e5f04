"""What the GM asks of the players, or tells one of them."""

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game.events.base import CharacterEvent, Draft, Event, Gone, reacts_to
from lighthouse_tui.game.events.cast import SentOff
from lighthouse_tui.game.events.characters import Removed
from lighthouse_tui.game.events.clocks import Advanced, DowntimeBegan
from lighthouse_tui.game.events.rolls import ChoiceEvent, Rolled, lapse
from lighthouse_tui.game.state.call import Call, Whisper
from lighthouse_tui.game.state.value import Who


class RollCalled(Event, frozen=True):
    call: Call

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.call.who,)

    @property
    def mentions(self) -> tuple[int, ...]:
        return tuple(filter(None, (self.call.who, self.call.helper, self.call.versus)))

    def apply(self, draft: Draft) -> None:
        draft.sheet(self.call.who)
        draft.swap("calls", draft.campaign.call_for(self.call.who), self.call)


class CallWithdrawn(CharacterEvent, frozen=True):
    def apply(self, draft: Draft) -> None:
        if not (call := draft.campaign.call_for(self.who)):
            raise Gone("No roll has been called for.")
        draft.swap("calls", call, None)


@reacts_to(Rolled)
def _answer_a_call(draft: Draft, event: Rolled) -> None:
    """Close a call once its roll is made. A secret roll does not answer an open call."""
    call, choice = draft.campaign.call_for(event.who), event.choice
    if not call or not choice or event.attack or event.name or event.secret > call.secret:
        return
    if (choice.stat, choice.move) == (call.stat, call.move):
        draft.swap("calls", call, None)


class Offered(ChoiceEvent, frozen=True):
    names: tuple[str, ...] = ()  # none takes the offer back
    labels: tuple[str, ...] = ()

    def apply(self, draft: Draft) -> None:
        same = (self.choice.number, self.choice.who, self.choice.result_name)
        for choice in draft.campaign.choices:
            if (choice.number, choice.who, choice.result_name) == same:
                draft.swap("choices", choice, replace(choice, offered=self.names))
                return
        raise Gone("That choice is not open.")


class Whispered(Event, frozen=True):
    to: Who
    text: str

    @property
    def only_for(self) -> tuple[Who, ...]:
        return (self.to,)

    @property
    def mentions(self) -> tuple[int, ...]:
        return (self.to,)

    def apply(self, draft: Draft) -> None:
        draft.sheet(self.to)
        now = draft.campaign
        theirs = [one for one in now.whispers if one.who == self.to]
        if len(theirs) >= limits.WHISPERS:  # the log still has it
            draft.swap("whispers", theirs[0], None)
        draft.swap(
            "whispers", None, Whisper(self.to, self.text, now.clock.session, now.clock.scene)
        )


class PlayersRollSwitched(Event, frozen=True):
    is_on: bool

    def apply(self, draft: Draft) -> None:
        draft.change(players_roll=self.is_on)


@reacts_to(Advanced, DowntimeBegan)
def _end_with_the_scene(draft: Draft, event: Advanced | DowntimeBegan) -> None:
    if event.clock != "turn":
        lapse(draft, lambda choice: choice.by_player)
        draft.change(calls=())


@reacts_to(Removed, SentOff)
def _leave_with_them(draft: Draft, event: Removed | SentOff) -> None:
    now = draft.campaign
    if call := now.call_for(event.who):
        draft.swap("calls", call, None)
    if isinstance(event, Removed) and now.whispers:
        draft.change(whispers=tuple(one for one in now.whispers if one.who != event.who))
