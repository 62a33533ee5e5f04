"""A session's events as the moments of a story: what was tried, what it cost, and who fell."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from lighthouse_tui.game import events as ev
from lighthouse_tui.game.events import AnyEvent
from lighthouse_tui.game.state.campaign import Campaign, Choice
from lighthouse_tui.game.state.character import Item
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.game.step import Step
from lighthouse_tui.reports.lines import Narrator
from lighthouse_tui.words import capital, dotted, listed, named_together

# A "detail" is told only if it is starred, or has led to something.
Kind = Literal["detail", "event", "scene"]
Alike = TypeVar("Alike", bound=AnyEvent)
# Each list of wordings is gone through in turn, so that a story does not drone.
_ENDINGS = {
    "failure": ("and failed", "but it went wrong", "to no avail"),
    "mixed": ("and managed it, after a fashion", "and scraped through", "with mixed luck"),
    "success": ("and succeeded", "and it worked", "and pulled it off"),
    "price": ("and managed it, at a price", "and paid for it", "and got there the hard way"),
    "part": ("and managed part of it", "and got halfway"),
}
_TRIED = ("had a go at", "tried", "attempted")
_SUFFERED = ("suffered", "was left with", "came away with")
_GAINED = ("gained", "won")
_FELLED = ("brought down", "got the better of", "overcame")
_LASTING = 3  # the least rating of an outcome whose end is worth telling


@dataclass
class Moment:
    text: str
    kind: Kind = "event"
    secret: bool = False
    starred: bool = False
    is_bare: bool = False  # a scene that has only a number
    is_worth_naming: bool = False  # a place or a day, even if nothing else is told of it
    is_prose: bool = False  # a paragraph of the journal
    result: str = ""  # of an attempt, whose `text` leads up to it
    then: list[str] = field(default_factory=list)  # what came of it
    met: list[str] = field(default_factory=list)  # of whom a fight would say enough
    has_price: bool = False  # among those things
    weight: int = 0  # of the gravest thing in it
    wording: int = 0  # which of the endings it has

    @property
    def is_told(self) -> bool:
        return self.kind != "detail" or self.starred or bool(self.then)

    @property
    def sentence(self) -> str:
        result = "price" if self.result == "mixed" and self.has_price else self.result
        endings = _ENDINGS.get(result)
        opening = f"{self.text}, {endings[self.wording % len(endings)]}" if endings else self.text
        if self.kind == "detail" and self.then and not self.starred:
            opening = ""  # a roll with no words of its own says nothing that its cost does not
        parts = [one for one in (opening, *self.then) if one]
        return " ".join(
            one if one[-1] in '.!?…"”' or self.kind == "scene" else f"{one}." for one in parts
        )


@dataclass
class _Fight:
    """Who fought and who fell in one fight, which is told in a sentence."""

    moment: Moment
    verb: str
    foes: list[str] = field(default_factory=list)
    victors: list[str] = field(default_factory=list)
    beaten: list[str] = field(default_factory=list)
    down: list[str] = field(default_factory=list)  # on the party's side
    downed_by: list[str] = field(default_factory=list)

    def retell(self) -> None:
        foes, beaten = self._named(self.foes), self._named(self.beaten)
        down, hitters = self._named(self.down), self._named(self.downed_by)
        victors = listed([*dict.fromkeys(self.victors)], "and")
        parts = [
            f"The party fought {foes}" if {*self.foes} - {*self.beaten} else "",
            f"{victors} {self.verb} {beaten}" if victors else beaten and f"{beaten} fell",
            f"{hitters} brought down {down}" if hitters else down and f"{down} went down",
        ]
        *first, last = filter(None, parts)
        joint = "but" if self.down and self.beaten else "and"
        self.moment.text = f"{'; '.join(first)}, {joint} {last}" if first else last
        self.moment.weight = 6 if self.down else 4

    @staticmethod
    def _named(names: list[str]) -> str:
        return named_together([*dict.fromkeys(names)]) if names else ""


class Storyteller:
    def __init__(self, campaign: Campaign, narrator: Narrator) -> None:
        self._stars, self._narrator, self._name = campaign.stars, narrator, narrator.name
        self._places = {one.title for one in campaign.scenes if one.visited}
        self._attempts: dict[int, Moment] = {}  # by the number of their choice
        self._reworded: dict[int, str] = {}  # outcomes are told in their latest words
        self._moments: list[Moment] = []
        self._fights: dict[bool, _Fight] = {}  # the one under way, and its secret part
        self._fought: set[str] = set()
        self._times = Counter[tuple[str, ...]]()
        self.played: set[int] = set()  # all who rolled, suffered or died

    def _varied(self, wordings: tuple[str, ...]) -> str:
        self._times[wordings] += 1
        return wordings[(self._times[wordings] - 1) % len(wordings)]

    def _fight(self, is_secret: bool) -> _Fight:
        if is_secret not in self._fights:
            self._fights[is_secret] = _Fight(Moment("", secret=is_secret), self._varied(_FELLED))
            self._moments.append(self._fights[is_secret].moment)
        return self._fights[is_secret]

    def _follow_fight(self, step: Step, event: AnyEvent, is_secret: bool) -> None:
        name, is_foe = self._name, self._narrator.is_foe
        match event:
            case ev.turns.OrderSet():
                seen = (one for one in event.members if not self._narrator.was_unseen(step, one))
                if foes := [name(one) for one in seen if is_foe(one)]:
                    fight = self._fight(False)
                    fight.foes += foes
                    self._fought |= {*foes}
                    fight.retell()
            case ev.pools.PoolChanged(fell=True):
                fight = self._fight(is_secret)
                self._fought.add(name(event.who))
                (fight.beaten if is_foe(event.who) else fight.down).append(name(event.who))
                if event.dealer:
                    dealers = fight.victors if is_foe(event.who) else fight.downed_by
                    dealers.append(name(event.dealer))
                fight.retell()
            case ev.clocks.Advanced(clock="turn"):
                pass
            case ev.cast.FightEnded() | ev.clocks.Advanced() | ev.clocks.DowntimeBegan():
                self._fights = {}

    def tell(self, steps: Iterable[Step]) -> list[Moment]:
        """`steps` are oldest first."""
        standing = [step for step in steps if step.stands]
        renamed = set[int]()  # by a rule, which is a later event and corrects nothing
        for events in map(self._narrator.events, standing):
            is_play = any(isinstance(o, ev.notes.Began | ev.rolls.Answered) for o in events)
            for event in (one for one in events if isinstance(one, ev.outcomes.OutcomeChanged)):
                if is_play and "text" in event.fields:
                    renamed.add(event.outcome.id)
                if event.outcome.id not in renamed:
                    self._reworded[event.outcome.id] = event.outcome.text
        for step in standing:
            self._step(step)
        return [one for one in self._moments if one.is_told and self._fought.isdisjoint(one.met)]

    def _step(self, step: Step) -> None:
        events, first = self._narrator.events(step), len(self._moments)
        cause: Moment | None = None
        for event in events:
            is_secret = self._is_secret(step, event)
            event = event.told if isinstance(event, ev.notes.Retold) else event
            if isinstance(event, ev.rolls.ChoiceEvent) and event.choice.number in self._attempts:
                cause = self._attempts[event.choice.number]
                if isinstance(event, ev.rolls.Answered):
                    cause.result = cause.result and (event.told or cause.result)
                else:
                    cause.result = cause.result and event.choice.result
            if isinstance(event, ev.rolls.Rolled | ev.cast.Died | ev.pools.PoolChanged):
                self.played.add(event.who)
            words = self._effect(event, events)
            if not (cause and words):
                self._follow_fight(step, event, is_secret)
                if isinstance(event, ev.pools.PoolChanged) and event.fell:
                    continue
            if words and cause and cause.secret == is_secret:
                cause.then.append(words)
                cause.has_price |= not any(map(_is_a_gain, events))
                cause.weight = max(cause.weight, _weight(event))
            elif moment := Moment(words) if words else self._moment(step, event, events):
                moment.secret, moment.weight = is_secret, _weight(event)
                self._moments.append(moment)
        if step.origin in self._stars:
            self._star(step, events, [*filter(None, [cause]), *self._moments[first:]])

    def _is_secret(self, step: Step, event: AnyEvent) -> bool:
        """The story of a fall names who brought it about, which the log's line does not."""
        dealer = event.dealer if isinstance(event, ev.pools.PoolChanged) and event.fell else None
        is_unseen = dealer is not None and self._narrator.was_unseen(step, dealer)
        return is_unseen or self._narrator.is_secret(step, event)

    def _star(self, step: Step, events: list[AnyEvent], moments: list[Moment]) -> None:
        if not moments and (lines := self._narrator.tell(step, events)):
            words = lines[0].sentence if lines[0].kind == "note" else lines[0].headline
            moments = [Moment(words, secret=lines[0].secret)]
            self._moments += moments
        for moment in moments[:1]:
            moment.starred = True

    def _effect(self, event: AnyEvent, step: list[AnyEvent]) -> str:
        """Something that befell someone, which may be what a roll led to."""
        name = self._name
        is_chosen = any(isinstance(one, ev.rolls.Answered) for one in step)
        is_earned = any(isinstance(one, ev.rolls.Accepted) for one in step)
        match event:
            case ev.outcomes.OutcomeBegan(outcome) | ev.outcomes.OutcomeRevealed(outcome):
                return self._outcome(outcome, step)
            case ev.pools.PoolChanged() if event.fell:
                by = f"{name(event.dealer)} brought down " if event.dealer else ""
                return f"{by}{name(event.who)}" if by else f"{name(event.who)} went down"
            case ev.pools.PoolChanged() if is_chosen and event.reason == "damage":
                return f"{name(event.who)} was {'hurt' if event.is_harm else 'worn down'}"
            case ev.gear.ItemWorn(who, item) if item.state != "sound":
                state = "damaged" if item.state == "degraded" else "ruined"
                return f"{name(who)}'s {item.name} was {state}"
            case ev.rolls.Answered() if event.words or event.taken.isdecimal():  # a move's pick
                is_echoed = event.choice.unrolled and any(
                    isinstance(one, ev.clocks.ClockTicked | ev.preparation.Drew) for one in step
                )
                attack = self._narrator.rules.attack  # its picks are orders, as "Deal damage" is
                is_blow = attack and event.choice.move in attack.moves and not event.words
                return "" if is_echoed or is_blow else event.words or event.label
            case ev.rolls.Rescored() if not event.named and event.label.startswith("Burn"):
                return f"{name(event.user)} had to {event.label.lower()}"
            case ev.clocks.ClockTicked(clock, by) if is_chosen and clock.rank and by > 0:
                return f"{name(clock.id, clock.name)} came to {clock.progress}"
            case ev.tracks.TrackMoved(who, track="xp", moved=moved) if moved > 0 and is_earned:
                return f"{name(who)} earned {moved} {event.label}"
            case ev.tracks.TrackFilled(who, label, words):
                return f"For {name(who)}, {words or f'{label} reached its end'}"
            case ev.clocks.ClockTicked(clock) if clock.is_full:
                return f"It came to a head: {name(clock.id, clock.name)}"
            case ev.clocks.ClockTicked(clock, by) if is_chosen and by > 0:
                is_progress = clock.rank or any(map(_is_a_gain, step))
                opening = "Progress" if is_progress else "It drew nearer"
                return f"{opening}: {name(clock.id, clock.name)}"
            case ev.tracks.TrackMoved(who, moved=moved, follows=False) if is_chosen and moved:
                if not any(
                    (o.aside or o.hidden) and o.name == event.track
                    for o in self._narrator.rules.tracks
                ):
                    return f"{name(who)}'s {event.label} {'rose' if moved > 0 else 'fell'}"
        return ""

    def _outcome(self, outcome: Outcome, step: list[AnyEvent]) -> str:
        who, text = self._name(outcome.who), self._reworded.get(outcome.id, outcome.text)
        if outcome.scene or outcome.place:
            return f"The scene changed: {text}"
        labels = [one.label for one in step if isinstance(one, ev.rolls.Answered)]
        for rule in self._narrator.rules.choices:
            if rule.tells and rule.shown in labels:
                return f"{who} {rule.tells}" + ("" if text == rule.shown else f": {text}")
        return f"{who} {self._varied(_GAINED if outcome.boon else _SUFFERED)}: {text}"

    def _moment(self, step: Step, event: AnyEvent, events: list[AnyEvent]) -> Moment | None:
        name = self._name
        match event:
            case ev.rolls.Rolled() if event.choice and not event.attack:
                return self._attempt(event.choice, event.label, bool(event.clock))
            case ev.rolls.Rolled() if event.name and not event.attack:  # with nothing to choose
                tried = f"{name(event.who)} tried to {event.name}"
                return Moment(f"{tried}: “{event.attempt}”" if event.attempt else tried)
            case ev.rolls.Ruled(choice) if choice.unrolled:
                return Moment(f"{self._name(choice.who)}: {choice.move}", "detail")
            case ev.rolls.Ruled(choice):
                return self._attempt(choice, "", False)
            case ev.clocks.ClockSet(clock, fields=()) if clock.rank and len(events) == 1:
                title = name(clock.id, clock.name)
                return Moment(f"A new {clock.kind or 'track'}, {clock.rank}: {title}")
            case ev.notes.Noted(text, is_prose):
                return Moment(text, is_prose=is_prose)
            case ev.notes.Began(who, told=deed) if deed:
                return Moment(f"{name(who)} {deed}")
            case ev.plot.ClueFound(clue):
                return Moment(f"Found out: {clue.text}")
            case ev.plot.StandingMoved(faction):
                return Moment(f"Standing with {faction.name}: {faction.regard}")
            case ev.preparation.Drew(table, text):
                return Moment(f"{table}: {text}", "detail" if event.secret else "event")
            case ev.clocks.Advanced(clock="turn"):
                return None
            case ev.clocks.Advanced(_, title, now):
                days = [f"Day {o.day}" for o in events if isinstance(o, ev.clocks.DaysPassed)]
                heading = dotted(*days, title) or f"Scene {now.scene}"
                is_named = bool(days) or title in self._places
                return Moment(heading, "scene", is_bare=not title, is_worth_naming=is_named)
            case ev.clocks.SceneTitled(title):
                return Moment(title, "scene", is_worth_naming=title in self._places)
            case ev.characters.Joined(sheet) if sheet.npc:
                met = [o for o in events if isinstance(o, ev.characters.Joined) and o.sheet.npc]
                strangers = [name(one.sheet.id) for one in self._alike(step, event, met)]
                if strangers and not self._is_secret(step, event):
                    return Moment(f"The party met {named_together(strangers)}", met=strangers)
            case ev.pools.Rested(who):
                return Moment(f"{'The party' if who == PARTY else name(who)} rested")
            case ev.gear.Looted(who, fallen, items):
                taker = "The party" if who == PARTY else name(who)
                haul = listed([_some(one) for one in items], "and")
                bodies = named_together(map(name, fallen)) or "the fallen"
                return Moment(f"{taker} took {haul} from {bodies}")
            case ev.tracks.TrackMoved() if _is_award(event, events):
                awards = self._alike(step, event, [o for o in events if _is_award(o, events)])
                names = listed([name(one.subjects[0]) for one in awards], "and") if awards else ""
                return Moment(f"{names} earned {event.by} {event.label}") if names else None
            case ev.clocks.DowntimeBegan():
                return Moment("Downtime", "scene", is_bare=True)
            case ev.characters.CharacterRevealed(who):
                return Moment(f"{name(who)} was revealed")
            case ev.cast.Died(who):
                return Moment(f"{name(who)} died")
            case ev.cast.Raised(who):
                return Moment(f"{name(who)} came back to life")
            case ev.outcomes.OutcomeEnded(outcome) if outcome.rating >= _LASTING:
                whose = "" if outcome.scene or outcome.place else f", for {name(outcome.who)}"
                return Moment(f"Over{whose}: {outcome.text}")
            case ev.gear.ItemGained(who):
                gains = [o for o in events if isinstance(o, ev.gear.ItemGained) and o.who == who]
                things = [_some(one.item) for one in self._alike(step, event, gains)]
                taker = "The party" if who == PARTY else name(who)
                return Moment(f"{taker} got {listed(things, 'and')}") if things else None
            case ev.gear.ItemLost(who, is_used=False):
                return Moment(f"{name(who)} lost {event.moved.counted}")
            case ev.story.HandedOut(handout):
                readers = listed(map(name, handout.to), "and") if handout.to else ""
                return Moment(f"{f'{readers} read' if readers else 'Handed out'}: {handout.title}")
            case ev.story.ThreadClosed(text):
                return Moment(f"Settled: {text}")
            case ev.notes.OldLine(kind) if kind in ("heading", "note", "alert", "outcome"):
                [line] = self._narrator.tell(step, [event])
                told = line.sentence if kind == "note" else line.headline  # a draw has its result
                return Moment(told, "scene" if kind == "heading" else "event")
        return None

    def _alike(self, step: Step, event: AnyEvent, events: list[Alike]) -> list[Alike]:
        """Those of a step that are told in one sentence, if this event is the first of them."""
        is_secret = self._is_secret(step, event)
        alike = [one for one in events if self._is_secret(step, one) == is_secret]
        return alike if alike and alike[0] is event else []

    def _attempt(self, choice: Choice, label: str, is_of_clock: bool) -> Moment:
        who = self._name(choice.who)
        moment = Moment(f"{who} tried their {capital(label or 'luck')}", "detail")
        if choice.attempt:
            # The GM may have typed a verb or a whole sentence.
            moment = Moment(f"{who} {self._varied(_TRIED)} “{choice.attempt.rstrip('.')}”")
        elif is_of_clock:
            moment = Moment(f"{who} tried to see it through: {label}")
        elif choice.move:
            moment = Moment(f"{who} tried {choice.move}")
        moment.result, alike = choice.result, _ENDINGS.get(choice.result, ())
        moment.wording = self._times[alike]
        self._times[alike] += moment.kind != "detail"
        self._attempts[choice.number] = moment
        return moment


def _some(item: Item) -> str:
    """Coins go after their number."""
    return f"{item.count:,} {item.name}" if item.count > 1 and item.name.islower() else item.counted


def _is_award(event: AnyEvent, step: list[AnyEvent]) -> bool:
    """The experience that a session ends with."""
    is_end = any(isinstance(one, ev.clocks.DowntimeBegan) for one in step)
    is_gain = isinstance(event, ev.tracks.TrackMoved) and (event.by or 0) > 0
    return is_end and is_gain and getattr(event, "track", "").lower() in ("xp", "experience")


def _is_a_gain(event: AnyEvent) -> bool:
    """A boon, or something that is taken besides a price."""
    if isinstance(event, ev.rolls.Answered):
        return bool(event.taken) and not event.settles
    return isinstance(event, ev.outcomes.OutcomeBegan) and event.outcome.boon


def _weight(event: AnyEvent) -> int:
    """How much it is worth a reminder, from 0 to 6."""
    match event:
        case ev.pools.PoolChanged(fell=True) | ev.tracks.TrackFilled() | ev.cast.Died():
            return 6
        case ev.clocks.ClockTicked(clock):
            return 6 if clock.is_full else 1
        case ev.outcomes.OutcomeBegan(outcome) | ev.outcomes.OutcomeRevealed(outcome):
            return outcome.rating + 1
        case ev.notes.Noted() | ev.characters.CharacterRevealed() | ev.story.ThreadClosed():
            return 5
        case ev.plot.ClueFound() | ev.gear.Looted() | ev.gear.ItemGained():
            return 3
        case ev.clocks.Advanced() | ev.clocks.SceneTitled() | ev.clocks.DowntimeBegan():
            return 2
        case ev.pools.PoolChanged() | ev.gear.ItemWorn() | ev.rolls.Answered() | ev.notes.Began():
            return 3
        case ev.tracks.TrackMoved() | ev.notes.OldLine():
            return 1
    return 0
