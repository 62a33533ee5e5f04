"""One request being played. If it is refused, all of this is thrown away."""

from collections.abc import Sequence
from random import Random
from typing import Any, cast

from msgspec.structs import replace

from lighthouse_tui.game.audience import GM
from lighthouse_tui.game.cup import Cup
from lighthouse_tui.game.events import AnyEvent
from lighthouse_tui.game.events.base import Draft, Event
from lighthouse_tui.game.host import Amendment, Host
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.step import Happening

_TRIAL_DICE = Random()


class Play(Draft):
    def __init__(
        self,
        campaign: Campaign,
        rules: Ruleset,
        cup: Cup,
        host: Host,
        made_before: Sequence[tuple[str, int]] = (),
    ) -> None:
        """`made_before` has a corrected step's ids, so that later steps still fit."""
        super().__init__(campaign, rules)
        self.cup, self.host, self.asker = cup, host, GM
        self.data: dict[str, Any] = {}  # for scripts
        self.said: list[str] = []  # for the asker, and not for the log
        self.made: list[tuple[str, int]] = []
        self.amendment: Amendment | None = None
        self.unseated: Character | None = None  # whose link is to be replaced
        self.by_player = False  # as a player's step still is when the GM corrects it
        self.keeps_results = False
        self.heard: dict[int, str] = {}  # by roller, the results that a correction must keep
        self.is_replay = False
        self.skips_draws = False  # a correction keeps the draws that effects made the first time
        self.has_read_files = False  # so a correction keeps its events, and does not play it again
        self.stands_for: Request | None = None  # what the log keeps in place of the one asked
        self.ongoing = ""  # what a Power's one-turn outcomes wait for, while it is being used
        self.cause = ""  # the weapon's tag that is acting, which the log names beside its harm
        self.effect_depth = self.effect_commands = 0
        self._pinned: dict[str, Any] = {}
        self._made_before = list(made_before)
        self._last_id, self._last_choice = campaign.last_id, campaign.choices_opened
        self.is_secret = False

    def record(self, event: Event) -> None:
        super().record(replace(event, secret=True) if self.is_secret else event)

    def keep_secret(self) -> None:
        """Hide from the players everything that this request does from here on."""
        self.is_secret = True

    def trial(self, campaign: Campaign | None = None) -> "Play":
        """A copy to try something on, with dice of its own."""
        play = Play(campaign or self.campaign, self.rules, Cup(_TRIAL_DICE), self.host)
        play.asker = self.asker
        return play

    def say(self, *lines: str) -> None:
        self.said += lines

    def pin(self, **arguments: Any) -> None:
        """Store what was decided with the request, so that a correction decides the same."""
        self._pinned |= arguments

    def happening(self, request: Request) -> Happening:
        request = self.stands_for or request
        request = replace(request, arguments=request.arguments | self._pinned)
        events = cast(tuple[AnyEvent, ...], tuple(self.events))
        thrown, made = tuple(self.cup.thrown), tuple(self.made)
        return Happening(request, events, (), thrown, made, replays=not self.has_read_files)

    def new_id(self, purpose: str) -> int:
        self._last_id += 1
        return self._give(purpose, self._last_id)

    def new_choice_number(self, who: int, is_alone: bool = False) -> int:
        """A number for an open result. A roll corrected to someone else keeps its number."""
        earlier = [one for one in self._made_before if one[0].startswith("choice ")]
        if is_alone and len(earlier) == 1:
            self._made_before.append((f"choice {who}", earlier[0][1]))
            self._made_before.remove(earlier[0])
        self._last_choice += 1
        return self._give(f"choice {who}", self._last_choice)

    def _give(self, purpose: str, fresh: int) -> int:
        given = next((one for one in self._made_before if one[0] == purpose), (purpose, fresh))
        if given in self._made_before:
            self._made_before.remove(given)
        self.made.append(given)
        return given[1]
