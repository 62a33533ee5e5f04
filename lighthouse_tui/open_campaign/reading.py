"""Reading the whole log back: searches, recaps and the rolls."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from time import perf_counter

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.audience import GM, TABLE
from lighthouse_tui.game.step import Step
from lighthouse_tui.game.visibility import for_recap, shareable, with_titles_known
from lighthouse_tui.reports.lines import Narrator
from lighthouse_tui.reports.recap import recap
from lighthouse_tui.reports.search import Match, Query
from lighthouse_tui.reports.story import story
from lighthouse_tui.storage import files
from lighthouse_tui.storage.log import Log, Stretch
from lighthouse_tui.storage.log_text import StoredStep, with_words
from lighthouse_tui.storage.saves import Save
from lighthouse_tui.words import counted, inert, match_name

_SLICE_SECONDS = 0.008


class LogReader:
    def __init__(self, now: Save, log: Log) -> None:
        self._now, self.log = now, log
        # Called with the share that has been read. It may raise to stop the reading.
        self.progress: Callable[[float], None] = lambda share: None

    def _share(self, stretch: Stretch) -> float:
        return 1 - stretch.session / max(1, self._now.history.head.file)

    def _stretches(self) -> Iterator[Stretch]:
        for stretch in self.log.stretches(self._now.history.head):
            self.progress(self._share(stretch))
            yield stretch

    def search(
        self, words: str = "", who: str = "", result: str = ""
    ) -> Iterator[tuple[float, list[Match]]]:
        """The share done and the new matches, newest first, a few milliseconds at a time."""
        campaign, rules, _ = self._now
        query, narrator = Query(words, who, result, campaign), Narrator(campaign, rules)
        found, deadline = list[Match](), perf_counter() + _SLICE_SECONDS
        for stretch in self._stretches():
            likely = stretch._replace(texts=with_words(stretch.texts, query.clues))
            for step in map(StoredStep.parse, likely.stored()):
                if step.stands and (lines := tuple(filter(query.matches, narrator.lines(step)))):
                    found.append(Match(step.clock, lines, step.id))
            if perf_counter() > deadline:
                yield self._share(stretch), found
                found, deadline = [], perf_counter() + _SLICE_SECONDS
        yield 1.0, found

    def recap(self, session: int | None, players: bool) -> str:
        return self._told(recap, session, players)

    def story(self, session: int | None, players: bool, shared: Sequence[str] = ()) -> str:
        return self._told(story, session, players, shared)

    def shareable(self, session: int | None) -> list[str]:
        return shareable(self._now.campaign, self._session(session)[1])

    def _told(
        self,
        tell: Callable[..., str],
        session: int | None,
        players: bool,
        shared: Sequence[str] = (),
    ) -> str:
        (campaign, rules, _), (number, steps) = self._now, self._session(session)
        if players:
            own = shareable(campaign, steps)
            shared = [
                match_name(one, own, "No title, thread or draw of yours begins") for one in shared
            ]
            campaign, steps = for_recap(campaign, steps, shared)
        return tell(campaign, rules, number, steps, TABLE if players else GM)

    def _session(self, session: int | None) -> tuple[int, list[Step]]:
        """A session's number, and its steps from the oldest."""
        campaign = self._now.campaign
        wanted = campaign.clock.session if session is None else session
        # A session's steps are in its own files or later ones.
        near = takewhile(lambda stretch: stretch.session >= wanted, self._stretches())
        steps = [stored.parse() for stretch in near for stored in stretch.of_session(wanted)]
        if not steps and not 1 <= wanted <= campaign.clock.session:
            raise Refusal(
                f"There is no session {wanted}: this is session {campaign.clock.session}."
            )
        return wanted, with_titles_known(campaign, steps[::-1])

    def rolls_csv(self) -> tuple[str, int]:
        """Every roll, oldest first, and how many there are."""
        from lighthouse_tui.reports.rolls import roll_rows, to_csv

        narrator = Narrator(self._now.campaign, self._now.rules)
        steps = (one.parse() for part in self._stretches() for one in part.stored() if one.has_roll)
        rows = [row for step in steps for row in reversed(roll_rows(step, narrator))]
        return to_csv(reversed(rows)), len(rows)

    def export_rolls(self, path: str) -> str:
        target = files.typed_path(path)
        text, count = self.rolls_csv()
        self.progress(1)
        files.create(target, text.encode("utf-8-sig"))  # Excel needs the mark to read UTF-8
        return inert(f"Wrote {counted(count, 'roll')} to {target}.")
