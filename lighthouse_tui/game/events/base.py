"""What every event is, and the draft of the campaign that events are applied to."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import PARTY_SHEET, Character
from lighthouse_tui.game.state.ids import FIRST_FROM_A_NAME
from lighthouse_tui.game.state.value import PARTY, Value, Who, called


class Gone(Refusal):
    """What an event needs is not there. After a correction, the event goes too."""


class Event(Value, frozen=True, kw_only=True, tag_field="event", tag=True):
    """Something that happened. Its class's name is its name in the log, and never changes."""

    secret: bool = False
    # It was worked out from the event before it, and a correction works it out afresh.
    follows: bool = False
    # The rest of its step, up to the next such event, cannot stand without it.
    leads: ClassVar[bool] = False

    def apply(self, draft: "Draft") -> Self | None:
        """Change the draft, unless the event is only a line of the log.

        An event that has facts to add, such as a pool's new level, gives a copy that has them.
        """
        return None

    @property
    def subjects(self) -> tuple[int, ...]:
        """The ids of what it is about. It is as secret as any of them."""
        return ()

    @property
    def only_for(self) -> tuple[Who, ...] | None:
        """The characters whose players may know of it, if not all of them may."""
        return None

    @property
    def mentions(self) -> tuple[int, ...]:
        """The ids of the event's subjects, and of whatever else its words may name."""
        return self.subjects


class CharacterEvent(Event, frozen=True):
    who: Who

    @property
    def subjects(self) -> tuple[int, ...]:
        return (self.who,)


Reaction = Callable[[Any, Any], None]  # it gets the draft, which is a Play, and the event
_REACTIONS: dict[tuple[type[Event], bool], list[Reaction]] = {}


def reacts_to(*kinds: type[Event], before: bool = False) -> Callable[[Reaction], Reaction]:
    """Register a reaction to an event, so that the event need not know of the part."""

    def register(reaction: Reaction) -> Reaction:
        for kind in kinds:
            _REACTIONS.setdefault((kind, before), []).append(reaction)
        return reaction

    return register


class Draft:
    """A campaign being changed, and the events that have changed it."""

    def __init__(self, campaign: Campaign, rules: Ruleset) -> None:
        self.campaign, self.rules = campaign, rules
        self.events: list[Event] = []
        self._cause: Event | None = None

    def record(self, event: Event) -> None:
        """The only way that a campaign changes. What an event sets off is as secret as it is."""
        cause, before, place = self._cause, self.campaign, len(self.events)
        if cause:
            event = replace(event, follows=True, secret=event.secret or cause.secret)
        self.events.append(event)
        self._cause = event
        try:
            for react in _REACTIONS.get((type(event), True), ()):
                react(self, event)
            self.events[place] = event.apply(self) or event
            for react in _REACTIONS.get((type(event), False), ()):
                react(self, self.events[place])
        except Refusal:
            self.campaign, self.events = before, self.events[:place]
            raise
        finally:
            self._cause = cause

    def change(self, **parts: Any) -> None:
        assert self._cause, "only an event may change the campaign"
        self.campaign = replace(self.campaign, **parts)

    def find(self, part: str, wanted: int) -> Any:
        """The member of one of the campaign's lists that has that id."""
        for member in getattr(self.campaign, part):
            if member.id == wanted:
                return member
        raise Gone("That is no longer there.")

    def sheet(self, who: int) -> Character:
        if who == PARTY:
            return PARTY_SHEET
        found: Character = self.find("characters", who)
        return found

    def put(self, part: str, new: Any) -> None:
        """Put a member in place of the one with its id, or else at the end of the list."""
        members = getattr(self.campaign, part)
        at = next((at for at, one in enumerate(members) if one.id == new.id), len(members))
        self.change(**{part: (*members[:at], new, *members[at + 1 :])})

    def edit(self, part: str, wanted: int, **changes: Any) -> Any:
        """Change fields of the member that has that id, and give it as it now is."""
        self.put(part, new := replace(self.find(part, wanted), **changes))
        return new

    def add_or_edit(self, part: str, new: Any, fields: Sequence[str], taken: str) -> Any:
        """Add a member or, with `fields`, copy only those to the one that has its id.

        `taken` is the refusal if another member has its name.
        """
        if fields:
            new = replace(self.find(part, new.id), **{one: getattr(new, one) for one in fields})
        else:
            self.count_ids(new.id)
        if called(new.name, (one for one in getattr(self.campaign, part) if one.id != new.id)):
            raise Refusal(taken)
        self.put(part, new)
        return new

    def discard(self, part: str, name: str, missing: str) -> Any:
        """Remove the member of that name, and give it. `missing` is the refusal if it is gone."""
        if not (old := called(name, getattr(self.campaign, part))):
            raise Gone(missing)
        self.swap(part, old, None)
        return old

    def update(self, character: Character) -> None:
        self.put("characters", character)

    def swap(self, part: str, old: object | None, new: object | None) -> None:
        """Replace a member of a campaign's list. With no `old` add, and with no `new` remove."""
        members = getattr(self.campaign, part)
        at = next((at for at, one in enumerate(members) if one is old), len(members))
        self.change(**{part: (*members[:at], *([] if new is None else [new]), *members[at + 1 :])})

    def count_ids(self, *used: int) -> None:
        counted = [one for one in used if one < FIRST_FROM_A_NAME]
        self.change(last_id=max([self.campaign.last_id, *counted]))
