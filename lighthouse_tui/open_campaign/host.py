"""What commands may ask of the open campaign. Most of it is imported only when it is asked for."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice, takewhile
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.audience import GM, Audience
from lighthouse_tui.game.events.notes import Retold, Tellable
from lighthouse_tui.game.events.outcomes import OutcomeEnded
from lighthouse_tui.game.host import Amendment, Find, Found, NoPhones, PhonesHost, SecretLine
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign, TableCard
from lighthouse_tui.game.step import Step
from lighthouse_tui.game.visibility import LogFilter
from lighthouse_tui.open_campaign import moves
from lighthouse_tui.open_campaign.disk_sync import DiskSync
from lighthouse_tui.open_campaign.notes import CampaignNotes
from lighthouse_tui.reports.lines import Narrator
from lighthouse_tui.reports.wording.line import LogLine
from lighthouse_tui.storage import backups, files, rulesets
from lighthouse_tui.storage.log import Log
from lighthouse_tui.storage.saves import Save, read_save
from lighthouse_tui.words import inert

if TYPE_CHECKING:
    from lighthouse_tui.game.host import Notes, Recruit
    from lighthouse_tui.game.tables.table import RandomTable
    from lighthouse_tui.open_campaign.corrections import Rework, Rewound
    from lighthouse_tui.open_campaign.reading import LogReader


_LOG_FINDS = 20


def _latest_steps(save: Save, log: Log) -> Iterator[Step]:
    """The steps of the session that `save` is in, newest first."""
    session, steps = save.campaign.clock.session, log.steps(save.history.head)
    in_session = takewhile(lambda step: step.clock.session == session, steps)
    return (step for step in in_session if step.stands)


def _narrator(disk: DiskSync) -> Narrator:
    return Narrator(disk.now.campaign, disk.now.rules)


class CampaignSave:
    def __init__(self, disk: DiskSync) -> None:
        self._disk, self.replay_log = disk, disk.replay_log

    def undo(self) -> str:
        self._disk.require_writer()
        move, step = moves.undone(self._disk.now, self._disk.log)
        summary = _narrator(self._disk).summary(step, is_undone=True)
        self._disk.move(move)
        return inert(f"Undid: {summary}")

    def redo(self) -> str:
        self._disk.require_writer()
        move, step = moves.redone(self._disk.now, self._disk.log)
        self._disk.move(move)
        return inert(f"Redid: {_narrator(self._disk).summary(step)}")

    def list_backups(self) -> str:
        return backups.describe_backups(self._disk.path)

    def read_backup(self, which: str) -> tuple[Campaign, str]:
        backup = backups.find_backup(self._disk.path, which)
        return read_save(backup.path).campaign, backup.description

    def save_as(self, path: str) -> str:
        return inert(self._disk.save_as(files.typed_path(path)))


class CampaignLog:
    def __init__(self, disk: DiskSync) -> None:
        self._disk = disk
        self._rewound: tuple[Save, int, Rewound] | None = None

    @contextmanager
    def reading(self) -> "Iterator[LogReader]":
        from lighthouse_tui.open_campaign.reading import LogReader

        yield LogReader(self._disk.now, self._disk.log)
        self._warn_of_gap()

    def _warn_of_gap(self) -> None:
        self._disk.notices += self._disk.log.take_gap_warning()

    def history(self, steps: int) -> list[str]:
        """The latest steps with their numbers, oldest first."""
        now, narrator = self._disk.now, _narrator(self._disk)
        story = islice(self._disk.log.standing(now.history.head), steps)
        lines = [
            f"{number:>3}  {narrator.summary(step)}"
            + (" (corrected)" if step.what.status == "corrected" else "")
            for number, step in enumerate(story, 1)
        ]
        self._warn_of_gap()
        return lines[::-1]

    def rewind(self, step: int) -> "Rewound":
        from lighthouse_tui.open_campaign.corrections import rewind

        # Reading a correction, showing what it will do and making it all ask for the same.
        now = self._disk.now
        if not self._rewound or self._rewound[0] is not now or self._rewound[1] != step:
            self._rewound = now, step, rewind(now, self._disk.log, step)
        return self._rewound[2]

    def before_step(self, step: int) -> tuple[Campaign, Ruleset]:
        from lighthouse_tui.open_campaign.corrections import under_todays_names

        past = self.rewind(step).save
        return under_todays_names(past.campaign, self._disk.now.campaign), past.rules

    def moment(self, step: int) -> tuple[int, str]:
        narrator, head = _narrator(self._disk), self._disk.now.history.head
        standing = self._disk.log.standing(head)
        for found in islice(standing, step - 1, step) if step else standing:
            if narrator.lines(found):
                return found.origin, narrator.summary(found)
        raise Refusal(
            f"Step {step:,} has no line to star." if step else "Nothing has happened yet."
        )

    def session_lines(self, audience: Audience) -> list[LogLine]:
        """This session's lines, with nothing about whoever has left the stage."""
        now = self._disk.now
        narrator = Narrator(now.campaign, now.rules, audience, of_present=True)
        steps = list(_latest_steps(now, self._disk.log))
        return [line for step in reversed(steps) for line in narrator.lines(step)]

    def secret_lines(self) -> list[SecretLine]:
        narrator, allowed = _narrator(self._disk), LogFilter(self._disk.now.campaign, GM)
        told, secret = set(), []
        for step in _latest_steps(self._disk.now, self._disk.log):
            for place, event in reversed(list(enumerate(step.what.events))):
                for line in narrator.tell(step, [event]):
                    if not line.secret:
                        told.add(line.sentence)
                    elif line.kind in ("note", "roll") and isinstance(event, Tellable):
                        retold = Retold(replace(event, secret=False), step.origin)
                        if allowed.could_tell(event):
                            key = f"{step.origin}.{place}"
                            secret.append(SecretLine(line.sentence, key, retold))
        return [one for one in secret if one.name not in told]

    def reminder(self, before: Save, events: Iterable[object]) -> Callable[[], list[str]]:
        """`events` are those that have just ended the session that `before` was in."""
        (campaign, rules, _), log = self._disk.now, self._disk.log.twin()
        ended = [one.outcome for one in events if isinstance(one, OutcomeEnded)]

        def look_back() -> list[str]:
            from lighthouse_tui.game.visibility import with_titles_known
            from lighthouse_tui.reports.story import previously

            steps = with_titles_known(campaign, [*_latest_steps(before, log)][::-1])
            return previously(campaign, rules, steps, ended)

        return look_back

    def search(self, words: str, who: str, result: str) -> str:
        from lighthouse_tui.reports.search import describe_matches

        with self.reading() as reader:
            slices = reader.search(words, who, result)
            return describe_matches(one for _, matches in slices for one in matches)


class CampaignFiles:
    read_ruleset = staticmethod(rulesets.read_ruleset)

    def __init__(self, disk: DiskSync, notes: CampaignNotes) -> None:
        self._disk, self._notes = disk, notes
        self._tables: dict[str, RandomTable] = {}

    def read_campaign(self, path: str) -> Campaign:
        return read_save(files.typed_path(path)).campaign

    def read_party(self, path: str, encoding: str) -> "tuple[tuple[Recruit, ...], Notes]":
        from lighthouse_tui.importers.sheets.characters import read_characters

        now = self._disk.now
        return read_characters(files.typed_path(path), now.campaign, now.rules, encoding)

    def import_tables(
        self, path: str, dice: str, encoding: str, replaces: bool
    ) -> "tuple[Found, Notes]":
        from lighthouse_tui.importers.tables import read_tables
        from lighthouse_tui.storage.table_store import store_tables

        self._disk.require_writer()
        known = self._disk.now.campaign.tables
        imported = read_tables(files.typed_path(path), known, dice, None, encoding, replaces)
        cards = store_tables(self._disk.path, imported.tables)
        self._tables.update(zip((card.file for card in cards), imported.tables, strict=True))
        return Found(cards, imported.book, imported.drawn), imported.reply

    def shipped_tables(self) -> tuple[TableCard, ...]:
        from lighthouse_tui.importers.tables import shipped_cards

        return shipped_cards(self._disk.now.rules.tables)

    def read_table(self, card: TableCard) -> "RandomTable":
        from lighthouse_tui.storage.table_store import read_table

        if in_a_note := self._notes.drawable(card):
            return in_a_note[0]
        if card.file.endswith(".md"):
            from lighthouse_tui.importers.tables import shipped_tables

            self._tables |= shipped_tables()
        if card.file not in self._tables:
            self._tables[card.file] = read_table(self._disk.path, card)
        return self._tables[card.file]


class CampaignHost:
    def __init__(self, disk: DiskSync) -> None:
        self._disk, self.notes = disk, CampaignNotes(disk)
        self.save, self.log = CampaignSave(disk), CampaignLog(disk)
        self.files = CampaignFiles(disk, self.notes)
        self.phones: PhonesHost = NoPhones()
        self._reworked: tuple[object, Rework, Any] | None = None

    def rework(self, amendment: Amendment, rng: Random) -> "Rework":
        from lighthouse_tui.open_campaign.corrections import NEAR_STEPS, Rework, rewind

        self._disk.require_writer()
        # What the GM has just been shown need not be worked out again in order to be made.
        now = self._disk.now
        asked = now, amendment, rng.getstate()
        if not self._reworked or self._reworked[0] != asked:
            past = partial(self.log.rewind, amendment.step)
            if amendment.step > NEAR_STEPS and not amendment.request:  # for another thread
                past = partial(rewind, now, self._disk.log.twin(), amendment.step)
            rework = Rework(now, past, amendment, rng, self)
            self._reworked = asked, rework, rng.getstate()
        rng.setstate(self._reworked[2])
        return self._reworked[1]

    def drop_rework(self) -> None:
        """It holds a campaign for each step that it played again."""
        self._reworked = None

    def finds(self, words: str) -> Iterator[tuple[list[Find], str]]:
        """All that is found so far, a few milliseconds at a time, and any remark on the notes."""
        from lighthouse_tui.open_campaign.reading import LogReader
        from lighthouse_tui.reports.finding import find_in_campaign, log_finds

        campaign, rules, _ = self._disk.now
        notes, remark = self.notes.search(words)
        own = find_in_campaign(
            campaign, rules, (*campaign.tables, *self.files.shipped_tables()), words
        )
        # Among equals a note comes first, since any note must be a few letters away.
        found, logged = sorted([*notes, *own], key=lambda one: one.rank), list[Find]()
        yield found, remark
        for _, matches in LogReader(self._disk.now, self._disk.log).search(words):
            logged += log_finds(matches)
            yield [*found, *logged[:_LOG_FINDS]], remark
            if len(logged) >= _LOG_FINDS:
                return
