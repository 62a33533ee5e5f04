"""Rolls, rulings and threats, and the choices that they open."""

from collections.abc import Callable
from typing import ClassVar, Self

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game.events.base import CharacterEvent, Draft, Event, Gone
from lighthouse_tui.game.events.outcomes import use_outcome
from lighthouse_tui.game.results.moves import move_of, parts_of, words_of
from lighthouse_tui.game.roll.working import (
    Attack,
    Cost,
    Dues,
    Opposition,
    Roll,
    Score,
    Shown,
    Working,
)
from lighthouse_tui.game.state.campaign import Choice, Latest, OwnCost
from lighthouse_tui.game.state.value import Who

# Among what has been `taken` of a choice. No choice's name has a space.
ACCEPTED, ANSWERED = "its effect", "its answer"
_MOST_KEPT = 200  # of the costs that have been taken, and of those typed


def _whole_parts(draft: Draft, choice: Choice) -> list[tuple[str, str]]:
    move = move_of(draft.campaign, draft.rules, choice)
    return parts_of(draft.campaign, draft.rules, choice) if move and move.whole else []


def lapse(draft: Draft, is_over: Callable[[Choice], bool]) -> None:
    """Close the results that `is_over` picks, unless they must stay open or owe an effect."""

    def is_owed(choice: Choice) -> bool:
        parts = _whole_parts(draft, choice)
        return bool(parts and parts[0][1]) and not choice.taken

    kept = tuple(o for o in draft.campaign.choices if o.stays_open or not is_over(o) or is_owed(o))
    if len(kept) < len(draft.campaign.choices):
        draft.change(choices=kept)


def _is_unseen(draft: Draft, event: Event) -> bool:
    now = draft.campaign
    return event.secret or any(
        one in now.hidden or ((who := now.character(one)) and who.offstage)
        for one in event.subjects
    )


def _lapse_offers(draft: Draft, event: Event) -> None:
    """Close old offers after a GM's roll, without showing players that a hidden one was made."""
    is_unseen = _is_unseen(draft, event)
    lapse(draft, lambda choice: not (choice.by_player and is_unseen))


def _end_second_chances(draft: Draft, who: Who) -> None:
    """Make someone's earlier rolls final, so that only their latest can be changed."""
    for choice in draft.campaign.choices:
        if choice.who == who and choice.score and not choice.is_final:
            draft.swap("choices", choice, replace(choice, is_final=True))


def _lapse_own(draft: Draft, who: Who) -> None:
    """Close a player's own offers after their roll. A failure stays for the GM to answer."""
    lapse(draft, lambda one: one.by_player and one.who == who and one.result != "failure")
    waiting = [
        one
        for one in draft.campaign.choices
        if one.by_player and one.who == who and one.result != "threat" and not one.offered
    ]
    if len(waiting) >= limits.WAITING_RESULTS:
        draft.swap("choices", waiting[0], None)


def _open(draft: Draft, event: Event, choice: Choice, together: bool = False) -> None:
    draft.sheet(choice.who)
    if not (together or choice.by_player):
        _lapse_offers(draft, event)
    elif not together and choice.result != "threat":
        _lapse_own(draft, choice.who)
    draft.change(choices_opened=max(draft.campaign.choices_opened, choice.number))
    draft.swap("choices", None, choice)


def _change_result(draft: Draft, old: Choice, new: Choice) -> None:
    others = [one for one in draft.campaign.choices if one.number != new.number]
    still = next((one for one in draft.campaign.choices if one.number == new.number), old)
    # An offer was made for one result, and does not carry over to another.
    new = replace(new, offered=still.offered if old.result_name == new.result_name else ())
    draft.change(choices=tuple(sorted([*others, new], key=lambda choice: choice.number)))


def _is_latest(draft: Draft, choice: Choice) -> bool:
    latest = draft.campaign.latest
    return bool(latest and latest.choice and latest.choice.number == choice.number)


class Rolled(CharacterEvent, frozen=True):
    label: str  # the stat's
    roll: Roll
    working: Working | None  # None where it may not be seen
    attempt: str = ""
    choice: Choice | None = None
    dues: Dues = Dues()
    score: Score | None = None  # where an effect may need it
    seen: Shown | None = None
    together: bool = False  # with the roll before it, whose offer therefore stays open
    name: str = ""  # of the roll, unless it is the game's main one
    words: tuple[str, ...] = ()  # its move's, for this result
    clock: int = 0  # the id of the one that was rolled
    dice_say: str = ""  # their own result, where the table heard another
    # For its effects, where it has no choice to hold them.
    stat: str = ""
    options: tuple[str, ...] = ()

    @property
    def attack(self) -> Attack | None:
        return self.dues.attack

    @property
    def result(self) -> str:
        return self.roll.band or self.roll.result or ""

    @property
    def subjects(self) -> tuple[int, ...]:
        target = self.attack.target if self.attack else self.clock or None
        return (self.who,) if target is None else (self.who, target)

    @property
    def mentions(self) -> tuple[int, ...]:
        workings = filter(None, (self.working, self.seen.working if self.seen else None))
        return (*self.subjects, *(source for one in workings for source in one.sources))

    def apply(self, draft: Draft) -> Self:
        draft.sheet(self.who)
        for other in self.subjects[1:]:
            draft.find("progress" if self.clock else "characters", other)
        if not _is_unseen(draft, self):
            _end_second_chances(draft, self.who)
        if self.choice:
            _open(draft, self, self.choice, self.together)
        elif self.attack:
            _lapse_offers(draft, self)
        if self.choice or self.attack:
            draft.change(latest=Latest("attack") if self.attack else Latest("open", self.choice))
        return replace(self, words=words_of(draft.campaign, draft.rules, self.choice))


class DamageDealt(CharacterEvent, frozen=True):
    amount: int
    arithmetic: str = ""


class ChoiceEvent(Event, frozen=True):
    choice: Choice

    @property
    def result(self) -> str:
        return self.choice.result_name

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.choice.who,)


class Ruled(ChoiceEvent, frozen=True):
    leads_group: bool = False  # it is the best of the rolls before it

    def apply(self, draft: Draft) -> None:
        _open(draft, self, self.choice)
        draft.change(latest=Latest("open", self.choice))


class Threatened(ChoiceEvent, frozen=True):
    arithmetic: str = ""

    def apply(self, draft: Draft) -> None:
        _open(draft, self, self.choice)


class Regraded(ChoiceEvent, frozen=True):
    was: str

    def apply(self, draft: Draft) -> None:
        old = draft.campaign.latest and draft.campaign.latest.choice
        if not old or not _is_latest(draft, self.choice):
            raise Gone("There is no roll to regrade.")
        if (old.who, old.result_name) != (self.choice.who, self.was):
            raise Gone("That roll has changed.")
        new = replace(old, result=self.choice.result, band=self.choice.band)
        _change_result(draft, old, new)
        draft.change(latest=Latest("open", new))


class Rescored(ChoiceEvent, frozen=True):
    """An option has been used on a roll that had been made. `choice` is as it now stands."""

    user: Who
    label: str
    named: str
    was: int | None  # the total; None where it may not be seen
    roll: Roll
    against: Opposition | None
    is_rerolled: bool = False
    costs: tuple[Cost, ...] = ()
    free: int = 0  # the id of the outcome that paid for it
    seen: "Rescored | None" = None  # as it would have read without the secrets that bore on it
    words: tuple[str, ...] = ()

    @property
    def subjects(self) -> tuple[int, ...]:
        return self.choice.who, self.user, *([self.free] if self.free else [])

    @property
    def mentions(self) -> tuple[int, ...]:
        return (*self.subjects, *filter(None, [self.choice.versus]))

    def apply(self, draft: Draft) -> Self:
        same = self.choice.number, self.choice.who, self.was
        rolls = (one for one in draft.campaign.choices if one.score and not one.is_final)
        old = next((o for o in rolls if o.score and (o.number, o.who, o.score.total) == same), None)
        if not old:
            raise Gone("That roll has changed.")
        if self.free:
            outcome = draft.find("outcomes", self.free)
            draft.put("outcomes", replace(outcome, free=max(0, outcome.free - 1)))
            use_outcome(draft, outcome.id)
        _change_result(draft, old, self.choice)
        if _is_latest(draft, old):
            draft.change(latest=Latest("open", self.choice))
        return replace(self, words=words_of(draft.campaign, draft.rules, self.choice))


class Answered(ChoiceEvent, frozen=True):
    label: str = ""  # empty for no effect
    kind: str = ""  # what it is counted under
    words: str = ""
    about: int = 0  # the id of another character, or a clock, that it falls on
    taken: str = ""  # what is used up, if the choice stays open for more
    settles: bool = False  # and it need no longer be waited for
    told: str = ""  # how the story is to tell the attempt
    sized_by: str = ""  # the choice's name, if its amount came from the roll and was not stated
    mark: int = 0  # of its words, if they were suggested, so that they are not again this session
    own: OwnCost | None = None  # its words, if the GM typed them
    leads: ClassVar[bool] = True

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.choice.who, self.about) if self.about else (self.choice.who,)

    def apply(self, draft: Draft) -> None:
        def facts(choice: Choice) -> object:
            helper = choice.helper if self.about and self.about == self.choice.helper else None
            threat = choice.damage if choice.result == "threat" else 0
            size = (choice.options, choice.damage) if self.sized_by else None
            return choice.number, choice.who, choice.result_name, choice.pool, threat, helper, size

        now = draft.campaign
        choice = next((one for one in now.choices if facts(one) == facts(self.choice)), None)
        if not choice:
            raise Gone("That choice is not open.")
        is_settled = choice.settled or self.settles
        offered = tuple(name for name in choice.offered if name != self.taken)
        taken = (*choice.taken, self.taken)
        still = replace(choice, taken=taken, settled=is_settled, offered=offered)
        if clock := next((one for one in now.progress if one.id == self.about), None):
            draft.change(last_clocks=now.last_clocks | {self.label: clock.id})
            if not (choice.clock or self.settles):
                still = replace(still, clock=clock.id, room=clock.size - clock.filled)
        # With its price paid first, what the roll has earned is the last thing to take.
        is_done = not self.taken or (choice.settled and not choice.move and self.sized_by)
        if is_done and choice.owed and self.label:  # what a secret roll owes must not be lost
            still, is_done = replace(still, taken=(*choice.taken, ANSWERED), settled=True), False
        draft.swap("choices", choice, None if is_done else still)
        if _is_latest(draft, choice):
            draft.change(latest=Latest("answered"))
        if self.kind and choice.result == "mixed":
            draft.change(tally={**now.tally, self.kind: now.tally.get(self.kind, 0) + 1})
        if self.mark and not _is_unseen(draft, self):
            draft.change(costs_taken=(*now.costs_taken, self.mark)[-_MOST_KEPT:])
        if self.own and not _is_unseen(draft, self):
            draft.change(own_costs=(*now.own_costs, self.own)[-_MOST_KEPT:])


class Accepted(ChoiceEvent, frozen=True):
    """The GM accepts a result. The events after this one are its effect."""

    leads: ClassVar[bool] = True

    def apply(self, draft: Draft) -> None:
        same = self.choice.number, self.choice.result_name
        old = next((o for o in draft.campaign.choices if (o.number, o.result_name) == same), None)
        if not old:
            raise Gone("That choice is not open.")
        new = replace(old, owed=None, taken=(*old.taken, ACCEPTED))
        new = replace(new, settled=old.settled or len(_whole_parts(draft, old)) == 1)
        draft.swap("choices", old, None if ANSWERED in old.taken else new)
        if _is_latest(draft, old):
            draft.change(latest=Latest("answered"))


class DiceRolled(Event, frozen=True):
    expression: str
    arithmetic: str
    roll: Roll
