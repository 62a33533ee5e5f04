"""Changes to the campaign as a whole."""

from msgspec import field
from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.events.base import Draft, Event
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.tracks import all_tracks
from lighthouse_tui.game.state import patch
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.conform import conform, without_unset_numbers
from lighthouse_tui.game.state.patch import Patch


class CampaignEdited(Event, frozen=True):
    title: str = ""
    counts: dict[str, int] = field(default_factory=dict)

    def apply(self, draft: Draft) -> None:
        now = draft.campaign
        counts = dict(self.counts)
        day = counts.pop("day", now.day)
        draft.change(title=self.title or now.title, day=day, clock=replace(now.clock, **counts))


class DifficultySwitched(Event, frozen=True):
    bites: bool

    def apply(self, draft: Draft) -> None:
        draft.change(difficulty_bites=self.bites)


class RulesChanged(Event, frozen=True):
    rules: Ruleset
    name: str  # of a shipped ruleset, or else empty
    file: str
    drop: bool = False  # fields that these rules lack

    def apply(self, draft: Draft) -> None:
        now, rules = draft.campaign, self.rules
        own = rules if self.file else None
        draft.change(rules=self.name or now.rules, rules_file=self.file, ruleset=own)
        if self.drop:
            pools = {"", *(pool.name for pool in rules.pools)}
            draft.change(
                characters=tuple(self._without_lost_fields(one, now) for one in now.characters),
                templates=tuple(self._without_lost_fields(one, now) for one in now.templates),
                party_tracks={n: c for n, c in now.party_tracks.items() if n in self._tracks(now)},
                choices=tuple(one for one in now.choices if one.pool in pools),
                latest=None,
                battle=None,
            )
        try:
            lighter = without_unset_numbers(draft.campaign, draft.rules, rules)
            draft.campaign, draft.rules = conform(lighter, rules), rules
        except Refusal as error:
            advice = "" if self.drop else " Add drop to let go of fields that these rules lack."
            raise Refusal(f"The campaign does not fit {rules.title} at {error}{advice}") from error

    def _tracks(self, now: Campaign) -> set[str]:
        return {one.name for one in all_tracks(now, self.rules)}

    def _without_lost_fields(self, who: Character, now: Campaign) -> Character:
        parts = ("numbers", "pools", "lists", *([] if self.rules.free_stats else ["stats"]))
        known = {part: {one.name for one in getattr(self.rules, part)} for part in parts}
        known |= dict.fromkeys(("tracks", "maxima"), self._tracks(now))
        kept = {
            part: {name: one for name, one in getattr(who, part).items() if name in names}
            for part, names in known.items()
        }
        lost = who.numbers.keys() - kept["numbers"].keys()
        return replace(who, dice={k: one for k, one in who.dice.items() if k not in lost}, **kept)


class SaveEdited(Event, frozen=True):
    """The save was edited outside the program. A correction keeps what was typed."""

    changes: Patch

    def apply(self, draft: Draft) -> None:
        draft.campaign = patch.apply(self.changes, draft.campaign, force=True)


class Restored(SaveEdited, frozen=True):
    backup: str  # its description
