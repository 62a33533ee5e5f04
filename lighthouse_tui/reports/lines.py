"""Tells steps to one audience. Every log line, on any screen or in any report, comes from here."""

import re
from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from lighthouse_tui.game import events as ev
from lighthouse_tui.game.audience import GM, Audience
from lighthouse_tui.game.events import AnyEvent
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.ids import id_from_name
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.game.step import Step
from lighthouse_tui.game.visibility import LogFilter
from lighthouse_tui.reports.wording.line import WORDINGS, LogLine
from lighthouse_tui.words import capital, dotted, listed, named_together

_TOTAL = re.compile(r"(^| · )now [^·]*(· down)?$")


class Narrator:
    """Tells steps to one audience, with characters and clocks under today's names."""

    def __init__(
        self, campaign: Campaign, rules: Ruleset, audience: Audience = GM, of_present: bool = False
    ) -> None:
        self.rules, self._filter = rules, LogFilter(campaign, audience, of_present)
        self._is_for_gm = audience.role == "gm"
        self._today = {one.id: self._filter.name_of(one) for one in campaign.characters}
        self._today |= {one.id: one.name for one in campaign.progress}
        self._today[PARTY] = capital(rules.words.party)
        for alias in campaign.aliases:
            if name := self._today.get(id_from_name(alias.now)):
                self._today.setdefault(id_from_name(alias.was), name)
        self._friends = frozenset(o.id for o in campaign.characters if o.friend and not o.secret)
        self._stars = campaign.stars if self._is_for_gm else frozenset()
        self._step: Step | None = None

    @property
    def basis(self) -> object:
        """Two narrators with the same basis tell every step alike."""
        return self.rules, self._today, self._friends, self._filter.basis, self._stars

    def lines(self, step: Step) -> list[LogLine]:
        if step.what.status in ("correction", "marker"):
            return []
        if step.what.status == "gap":
            missing = LogLine("alert", "Some steps are missing from the log here")
            return [missing] if self._is_for_gm else []
        lines = self.tell(step, self.events(step))
        is_starred = lines and step.origin in self._stars
        return [replace(lines[0], starred=True), *lines[1:]] if is_starred else lines

    def events(self, step: Step) -> list[AnyEvent]:
        """A step's events that the audience may know. `name` then answers for this step."""
        self._step = step
        return self._filter.events(step)

    def is_secret(self, step: Step, event: AnyEvent) -> bool:
        return self._is_for_gm and self._filter.is_secret(step, event)

    def was_unseen(self, step: Step, who: int) -> bool:
        return self._filter.was_unseen(step, who)

    def tell(self, step: Step, events: Iterable[AnyEvent]) -> list[LogLine]:
        """The lines for these events of a step. The caller knows that the audience may see them."""
        self._step = step
        lines: list[LogLine] = []
        mark = step.what.status if step.what.status in ("corrected", "struck") else ""
        for event in events:
            if not (line := self.line(event)):
                continue
            if not self._is_for_gm:
                line = replace(line, roll=None)
            elif (is_secret := self._filter.is_secret(step, event)) or mark:
                is_first = line.kind != "turn" and not any(one.mark for one in lines)
                is_marked = mark == "struck" or is_first or len(step.what.events) == 1
                line = replace(line, secret=is_secret, mark=mark if is_marked else "")
            lines.append(line)
        return _folded(lines) if lines[1:] else lines

    def summary(self, step: Step, is_undone: bool = False) -> str:
        """A step in one sentence. An undone step leaves out "now 3/10", which is no longer true."""
        lines = self.tell(step, step.what.events)
        if is_undone:
            lines = [replace(one, detail=_TOTAL.sub("", one.detail)) for one in lines]
        if lines:
            said = next((line for line in lines if line.kind == "roll"), lines[0]).sentence
        elif any(isinstance(one, ev.story.Starred) for one in step.what.events):
            said = "a star"
        else:
            said = "a step that left no line"
        return f"the correction of: {said}" if step.what.status == "correction" else said

    def name(self, wanted: int, otherwise: str = "Someone") -> str:
        if wanted in self._today:
            return self._today[wanted]
        then = self._step.what.mentions if self._step else ()
        return next((one.name for one in then if one.id == wanted), otherwise)

    def is_foe(self, who: int) -> bool:
        then = self._step.what.mentions if self._step else ()
        return who not in self._friends and any(o.id == who and o.role == "npc" for o in then)

    def line(self, event: AnyEvent) -> LogLine | None:
        return WORDINGS[type(event)](event, self)


def _folded(lines: list[LogLine]) -> list[LogLine]:
    """Join the lines of several who did the same, and join a turn's number to whose turn it is."""
    folded: list[LogLine] = []
    for _, alike in groupby(lines, lambda one: (one.plural, one.detail, one.secret)):
        run = list(alike)
        if run[0].plural and run[1:]:
            names = [one.who for one in run]
            line = replace(run[0], who=listed(names, "and"), text=run[0].plural)
            run = [replace(line, brief=named_together(names))]
        folded += run
    turns = [at for at, one in enumerate(folded) if one.kind == "turn"]
    if turns[1:] and folded[turns[-1]].who and not folded[turns[-2]].who:
        count, actor = folded[turns[-2]], folded[turns[-1]]
        folded[turns[-1]] = replace(actor, who="", text=dotted(count.text, actor.headline))
        del folded[turns[-2]]
    return folded
