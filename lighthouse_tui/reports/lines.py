"""The words for each event. Every log line, on any screen or in any report, is made here."""

from collections.abc import Iterable
from typing import assert_never

import msgspec
from msgspec.structs import replace

from lighthouse_tui.game import events as ev
from lighthouse_tui.game.audience import GM, Audience
from lighthouse_tui.game.events import AnyEvent
from lighthouse_tui.game.events.notes import LineKind
from lighthouse_tui.game.roll.working import Roll, Working
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheet_fields import sheet_text
from lighthouse_tui.game.state.campaign import Campaign, Choice
from lighthouse_tui.game.state.ids import id_from_name
from lighthouse_tui.game.state.outcome import Outcome, ProgressClock
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.game.step import Step
from lighthouse_tui.game.time import time_left
from lighthouse_tui.game.visibility import LogFilter
from lighthouse_tui.words import capital, counted, dotted, hashtags, listed, on_one_line

Piece = tuple[str, bool]  # some words, and whether they stand out

_POOL_VERBS = {
    "damage": "loses",
    "spending": "spends",
    "healing": "regains",
    "drop": "picks up",
    "revival": "comes back with",
}


class LogLine(msgspec.Struct, frozen=True):
    kind: LineKind
    text: str
    who: str = ""
    detail: str = ""
    result: str = ""
    pieces: tuple[Piece, ...] = ()  # a roll's `detail`, with its dice and total picked out
    fell: bool = False
    band: str = ""  # the game's own name for its result
    words: tuple[str, ...] = ()  # a move's for that result, and then its things to pick
    # Only the GM's lines have these.
    roll: Roll | None = None
    secret: bool = False
    starred: bool = False
    mark: str = ""  # "corrected" or "struck"

    @property
    def headline(self) -> str:
        return f"{self.who} {self.text}" if self.who else self.text

    @property
    def sentence(self) -> str:
        """The whole of it on one line."""
        detail = f": {self.detail}" if self.detail else ""
        result = f" → {self.verdict}" if self.result else ""
        words = f". {' | '.join(self.words)}" if self.words else ""
        return on_one_line(self.headline + detail + result + words)

    @property
    def verdict(self) -> str:
        return self.band or self.result


def outcome_facts(outcome: Outcome, rules: Ruleset) -> str:
    return dotted(
        outcome.grade, outcome.effect, time_left(outcome, rules.words), hashtags(outcome.tags)
    )


class Narrator:
    """Tells steps to one audience, with characters and clocks under today's names."""

    def __init__(
        self, campaign: Campaign, rules: Ruleset, audience: Audience = GM, of_present: bool = False
    ) -> None:
        self._rules, self._filter = rules, LogFilter(campaign, audience, of_present)
        self._is_for_gm = audience.role == "gm"
        self._today = {one.id: self._filter.name_of(one) for one in campaign.characters}
        self._today |= {one.id: one.name for one in campaign.progress}
        self._today[PARTY] = capital(rules.words.party)
        for alias in campaign.aliases:
            if name := self._today.get(id_from_name(alias.now)):
                self._today.setdefault(id_from_name(alias.was), name)
        self._stars = campaign.stars if self._is_for_gm else frozenset()
        self._step: Step | None = None

    @property
    def basis(self) -> object:
        """Two narrators with the same basis tell every step alike."""
        return self._rules, self._today, self._filter.basis, self._stars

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
        """Those that the audience may know. Until the next step, `name` answers for this one."""
        self._step = step
        return self._filter.events(step)

    def is_secret(self, step: Step, event: AnyEvent) -> bool:
        return self._is_for_gm and self._filter.is_secret(step, event)

    def was_unseen(self, step: Step, who: int) -> bool:
        return self._filter.was_unseen(step, who)

    def tell(self, step: Step, events: Iterable[AnyEvent]) -> list[LogLine]:
        """Some events of a step, which the audience is known to be allowed."""
        self._step = step
        lines: list[LogLine] = []
        mark = step.what.status if step.what.status in ("corrected", "struck") else ""
        for event in events:
            if not (line := self._line(event)):
                continue
            if not self._is_for_gm:
                line = replace(line, roll=None)
            elif (is_secret := self._filter.is_secret(step, event)) or mark:
                is_first = line.kind != "turn" and not any(one.mark for one in lines)
                is_marked = mark == "struck" or is_first or len(step.what.events) == 1
                line = replace(line, secret=is_secret, mark=mark if is_marked else "")
            lines.append(line)
        return lines

    def summary(self, step: Step) -> str:
        lines = self.tell(step, step.what.events)
        rolls = [line for line in lines if line.kind == "roll"]
        stars = any(isinstance(one, ev.story.Starred) for one in step.what.events)
        said = (
            (rolls or lines)[0].sentence
            if lines
            else "a star"
            if stars
            else "a step that left no line"
        )
        return f"the correction of: {said}" if step.what.status == "correction" else said

    def name(self, wanted: int, otherwise: str = "Someone") -> str:
        if wanted in self._today:
            return self._today[wanted]
        then = self._step.what.mentions if self._step else ()
        return next((one.name for one in then if one.id == wanted), otherwise)

    def _line(self, event: AnyEvent) -> LogLine | None:
        name, rules = self.name, self._rules
        match event:
            case ev.rolls.Rolled():
                return self._roll(event)
            case ev.pools.PoolChanged():
                return self._pool_change(event)
            case ev.notes.Noted(text):
                return LogLine("note", text)
            case ev.rolls.Answered(choice, label, _, words):
                label = label or "Nothing more" * bool(choice.taken)
                text = f"· {label}" if label else "goes on with no effect"
                return LogLine("choice", text, name(choice.who), words)
            case ev.rolls.Ruled(choice):
                text = dotted("gets a ruling", choice.attempt)
                return self._graded(LogLine("roll", text, name(choice.who)), choice)
            case ev.rolls.Rescored():
                return self._rescored(event)
            case ev.rolls.Threatened(choice, arithmetic):
                text = f"faces {rules.words.amount(choice.damage)}"
                return LogLine("roll", text, name(choice.who), arithmetic, "threat")
            case ev.rolls.Regraded(choice, was):
                text = f"is regraded from {was}"
                return self._graded(LogLine("roll", text, name(choice.who)), choice)
            case ev.rolls.DamageDealt(who, amount, arithmetic):
                return LogLine("change", f"deals {amount:,} damage", name(who), arithmetic)
            case ev.rolls.DiceRolled(expression, arithmetic, roll):
                pieces = ((f"{arithmetic} ", False), (f"= {roll.total}", True))
                return _with_pieces(LogLine("roll", f"Dice {expression}", roll=roll), pieces)

            case ev.outcomes.OutcomeBegan(outcome):
                return self._outcome(outcome, "gains" if outcome.boon else "suffers")
            case ev.outcomes.OutcomeChanged(outcome):
                return self._outcome(outcome, "now has")
            case ev.outcomes.OutcomeRevealed(outcome):
                return self._outcome(outcome, "turns out to have")
            case ev.outcomes.OutcomeEnded(outcome):
                return LogLine("ended", f"Ended for {name(outcome.who)}: {outcome.text}")

            case ev.clocks.Advanced(clock, title, now):
                count = f"{capital(rules.words.clock(clock))} {getattr(now, clock)}"
                session = f"Session {now.session}" if clock == "adventure" else ""
                kind: LineKind = "turn" if clock == "turn" else "heading"
                return LogLine(kind, dotted(count, session, title))
            case ev.clocks.TurnTitled(title):
                return LogLine("turn", title)
            case ev.clocks.SceneTitled(title, scene):
                return LogLine("heading", f"Scene {scene} · {title}")
            case ev.clocks.ClockSet(progress) | ev.clocks.ClockTicked(progress):
                return self._progress(progress)
            case ev.clocks.ClockRemoved(progress):
                return LogLine("ended", f"Ended: {progress.name}")
            case ev.battle.DropsLost(rolled, killed):
                return LogLine("ended", f"Left behind: {counted(rolled + len(killed), 'drop')}")

            case ev.characters.Joined(sheet):
                text = "appears" if sheet.npc else "joins the party"
                return LogLine("change", text, name(sheet.id))
            case ev.characters.SheetEdited():
                return LogLine("change", "is edited", name(event.sheet.id), self._edits(event))
            case ev.characters.Removed(who):
                return LogLine("change", "leaves the story", name(who))
            case ev.characters.CharacterRevealed(who):
                return LogLine("note", "is revealed", name(who))
            case ev.characters.EdgeGranted(who):
                return LogLine("change", "has advantage on their next roll", name(who))
            case ev.characters.EdgeLapsed(who):
                return LogLine("ended", f"Ended for {name(who)}: advantage")
            case ev.gear.ItemWorn(who, item):
                state = "repaired" if item.state == "sound" else item.state
                return LogLine("change", f"· {item.name} is {state}", name(who))
            case ev.characters.Armed(who, weapon):
                return LogLine("change", f"carries {weapon}", name(who))
            case ev.pools.Rested(who):
                return LogLine("change", "rests", name(who))

            case ev.cast.SentOff(who):
                return LogLine("change", "goes offstage", name(who))
            case ev.cast.BroughtOn(who):
                return LogLine("change", "is back", name(who))
            case ev.cast.FightEnded():
                return LogLine("turn", "The fight is over")
            case ev.clocks.DowntimeBegan():
                return LogLine("heading", "Downtime")

            case ev.gear.ItemGained(who, item, held):
                detail = f"now {held:,}" if held > item.count else ""
                return LogLine("gear", f"gets {item.counted}", name(who), detail)
            case ev.gear.ItemLost(who, _, is_used, held):
                text = f"{'uses up' if is_used else 'loses'} {event.moved.counted}"
                return LogLine("gear", text, name(who), f"{held:,} left" if held else "none left")
            case ev.gear.ItemPassed(who, _, to):
                item = event.moved
                if who == PARTY:
                    return LogLine("gear", f"takes {item.counted} from the stash", name(to))
                receiver = "the stash" if to == PARTY else name(to)
                return LogLine("gear", f"hands {item.counted} to {receiver}", name(who))
            case ev.tracks.TrackSet(track):
                detail = f"up to {track.max:,}" if track.max else ""
                return LogLine(
                    "change",
                    f"{'The party' if track.party else 'Every player'} has {track.name}",
                    detail=detail,
                )
            case ev.tracks.TrackRemoved(title):
                return LogLine("change", f"{title} is no longer counted")
            case ev.tracks.TrackMoved(who, _, by, label, count, most, moved):
                if by is None:
                    return LogLine("gear", f"· {label} is back to {count:,}", name(who))
                text = f"{'loses' if by < 0 else 'gains'} {abs(moved):,} {label}"
                return LogLine(
                    "gear", text, name(who), f"now {count:,}" + (f"/{most:,}" if most else "")
                )
            case ev.tracks.TrackFilled(who, label, words):
                return LogLine("alert", f"{name(who)}: {words or f'{label} is at its end'}!")

            case ev.turns.OrderSet(members, _, rolled):
                places = [name(who) + (f" {rolled[who]}" if rolled else "") for who in members]
                return LogLine("change", "Turn order", detail=", ".join(places))
            case ev.turns.Waited(who, after):
                until = "" if after is None else f" until after {name(after)}"
                return LogLine("change", f"waits{until}", name(who))
            case ev.turns.TurnBegan(order):
                # Where there are battles, they count the rounds.
                text = "acts" if self._rules.battle else f"acts, in round {order.round}"
                return LogLine("change", text, name(order.acting))
            case ev.turns.OrderCleared():
                return LogLine("change", "The turn order is cleared")
            case ev.turns.JoinedOrder(who):
                return LogLine("change", "takes a place in the turn order", name(who))
            case ev.turns.LeftOrder(who):
                return LogLine("change", "leaves the turn order", name(who))

            case ev.battle.BattleBegan():
                return LogLine("turn", "Battle · Round 1")
            case ev.battle.BattleEnded():
                return LogLine("turn", "The battle is over")
            case ev.battle.ActedMarked(who, has_acted):
                return LogLine("change", "has acted" if has_acted else "has yet to act", name(who))
            case ev.things.AbilityUsed(who, ability, left):
                detail = "" if left is None else f"{counted(left, 'use')} left"
                return LogLine("choice", f"uses {ability}", name(who), detail)
            case ev.things.Learnt(who, ability, part):
                return LogLine(
                    "gear", f"learns {ability}", name(who), f"ability {part}" if part else ""
                )
            case ev.things.Forgot(who, ability):
                return LogLine("gear", f"no longer has {ability}", name(who))
            case ev.things.ThingsDefined(things):
                return LogLine("change", f"Defined {listed([one.name for one in things], 'and')}")
            case ev.things.ThingUndefined(thing):
                return LogLine("change", f"{thing} is no longer defined")
            case ev.notes.Began(who, label):
                return LogLine("choice", f"· {label}", name(who))
            case ev.battle.Activated(who, move):
                return LogLine("choice", "is activated", name(who), move)
            case ev.battle.GmTurnBegan(change):
                return LogLine("choice", "The GM's turn", detail=change)
            case ev.battle.Dropped(who, face, pool):
                text = f"drops {rules.pool(pool).shown}"
                return LogLine("change", text, name(who, "An enemy"), f"rolled {face}")

            case ev.preparation.Drew(table, text, roll):
                return LogLine("note", f"{table} ({roll.total})", detail=text, roll=roll)
            case ev.preparation.ScenePrepared(prepared, _, lacking):
                detail = f"no template yet for {listed(lacking, 'and')}" if lacking else ""
                return LogLine("change", f"Prepared {prepared.title}", detail=detail)
            case ev.preparation.SceneTaken(title, is_played):
                return None if is_played else LogLine("change", f"Discarded {title}")
            case ev.preparation.TemplateKept(sheet):
                return LogLine("change", f"Kept the template {sheet.name}")
            case ev.preparation.TemplateDiscarded(template):
                return LogLine("change", f"Discarded the template {template}")
            case ev.preparation.TablesImported(cards):
                names = listed([card.name for card in cards], "and")
                return LogLine("change", f"Imported {counted(len(cards), 'table')}", detail=names)
            case ev.preparation.MovesWritten(moves):
                names = listed([one.name for one in moves], "and")
                return LogLine("change", f"Kept {counted(len(moves), 'move')}", detail=names)
            case ev.preparation.MoveRemoved(title):
                return LogLine("change", f"Removed the move {title}")
            case ev.preparation.Reshuffled(table):
                return LogLine("change", f"Reshuffled {table}")
            case ev.preparation.RowsTaken():
                return None
            case ev.preparation.TableRemoved(table):
                return LogLine("change", f"Removed the table {table}")
            case ev.preparation.ComplicationsChosen(table):
                return LogLine("change", f"Complications come from {table or 'the ruleset'}")

            case ev.story.NotesLinked(link):
                return LogLine(
                    "change",
                    "Linked the notes" if link else "Let go of the notes",
                    detail=link.folder if link else "",
                )
            case ev.story.Pinned(note):
                return LogLine(
                    "change",
                    f"Pinned {note.replace('.md', '', 1)}" if note else "Unpinned the note",
                )
            case ev.story.SceneNotesSet(text):
                return (
                    LogLine("note", text)
                    if text
                    else LogLine("change", "The scene's notes are cleared")
                )
            case ev.story.HandedOut(handout):
                readers = f"for {listed(map(name, handout.to), 'and')}" if handout.to else ""
                return LogLine("note", f"Handout: {handout.title}", detail=readers)
            case ev.story.HandoutTaken(_, title):
                return LogLine("change", f"Took back {title}")
            case ev.story.ThreadOpened(thread):
                return LogLine("note", f"Left open: {thread.text}")
            case ev.story.ThreadRevealed(text):
                return LogLine("note", f"Left open: {text}")
            case ev.story.ThreadClosed(text):
                return LogLine("note", f"Settled: {text}")
            case ev.story.Starred():
                return None  # the starred line shows it

            case ev.phones.RollCalled(call):
                stat = rules.stat(call.stat).shown if call.stat else ""
                what = f"{call.move} ({stat})" if call.move and stat else call.move or stat
                return LogLine("change", f"is asked to roll {what}", name(call.who), call.attempt)
            case ev.phones.CallWithdrawn(who):
                return LogLine("change", "need not roll", name(who))
            case ev.phones.Offered(choice, _, labels):
                text = "may pick" if labels else "no longer has the pick"
                return LogLine("change", text, name(choice.who), listed(labels) if labels else "")
            case ev.phones.Whispered(to, text):
                return LogLine("note", f"Whisper to {name(to)}", detail=text)
            case ev.phones.PlayersRollSwitched(is_on):
                return LogLine("change", f"Players roll {'freely' if is_on else 'only when asked'}")

            case ev.campaign.CampaignEdited(title, counts):
                changes = [title, *(f"{clock} {count}" for clock, count in counts.items())]
                detail = ", ".join(filter(None, changes))
                return LogLine("change", "The campaign is edited", detail=detail)
            case ev.campaign.DifficultySwitched(bites):
                return LogLine(
                    "change", f"Difficulty {'costs steps' if bites else 'is only shown'}"
                )
            case ev.campaign.RulesChanged(ruleset):
                return LogLine("change", f"The rules are now {ruleset.title}")
            case ev.campaign.Restored():
                return LogLine("change", "Restored a backup", detail=event.backup)
            case ev.campaign.SaveEdited():
                return LogLine("change", "The save was edited outside the program")

            case ev.notes.Retold(told):
                again = self._line(told)
                return again and replace(again, roll=None)
            case ev.notes.OldLine():
                teller = event.who and name(event.subjects[0], event.who)
                detail = event.private or event.detail
                return LogLine(
                    event.kind, event.text, teller, detail, event.result, roll=event.roll
                )
            case (
                ev.outcomes.Triggered()
                | ev.battle.RoundBegan()
                | ev.battle.DropShared()
                | ev.rolls.Accepted()
            ):
                return None  # what follows from it says it all
            case _:
                assert_never(event)

    def _band(self, roll: str, name: str | None) -> str:
        band = self._rules.roll_named(roll).band(name) if name else None
        return band.shown if band and band.key == name else name or ""

    def _graded(self, line: LogLine, choice: Choice) -> LogLine:
        return replace(line, result=choice.result, band=self._band(choice.roll, choice.result_name))

    def _roll(self, event: ev.rolls.Rolled) -> LogLine:
        rule, action = self._rules.roll_named(event.name), f"rolls {event.label}"
        if rule.name:
            action = (
                f"{action} to {rule.shown.lower()}"
                if event.label
                else f"rolls {rule.shown.lower()}"
            )
        if attack := event.attack:
            target = "" if attack.target is None else f" {self.name(attack.target)}"
            action = f"attacks{target} ({attack.means})"
        line = LogLine(
            "roll", dotted(action, event.attempt), self.name(event.who), roll=event.roll,
            result=event.roll.result or "", band=self._band(event.name, event.roll.band),
            words=event.words,
        )  # fmt: skip
        return _with_pieces(line, _arithmetic(event.roll, event.working)) if event.working else line

    def _rescored(self, event: ev.rolls.Rescored) -> LogLine:
        roller = event.choice.who  # the result is theirs, whoever changed it
        whose = "" if event.user == roller else f"{self.name(event.user)}'s "
        text = f"· {whose}{event.label}" + (f": {event.named}" if event.named else "")
        line = LogLine("roll", text, self.name(roller), roll=event.roll, words=event.words)
        line = self._graded(line, event.choice)
        if event.was is None:
            return line
        roll = event.roll if event.is_rerolled else replace(event.roll, dice=(), kept=())
        pieces = _arithmetic(roll, Working(against=event.against))
        return _with_pieces(line, ((f"was {event.was}, now ", False), *pieces))

    def _pool_change(self, event: ev.pools.PoolChanged) -> LogLine:
        rule, amount = (
            self._rules.pool(event.pool),
            abs(event.moved if event.by > 0 else event.by + event.soaked),
        )
        unit = rule.brief
        if amount == 1 and unit.endswith(" points"):
            unit = unit.removesuffix("s")
        left = f"now {event.level.now}/{event.level.max}" if event.level else ""
        soaked = f"{-event.by:,} less {event.soaked:,} {self._rules.armor}" if event.soaked else ""
        detail = dotted(event.arithmetic, soaked, left, "down" if event.fell else "")
        text = f"{_POOL_VERBS[event.reason]} {amount:,} {unit}"
        return LogLine("change", text, self.name(event.who), detail, fell=event.fell)

    def _outcome(self, outcome: Outcome, verb: str) -> LogLine:
        facts = outcome_facts(outcome, self._rules)
        return LogLine("outcome", f"{verb} {outcome.text}", self.name(outcome.who), facts)

    def _progress(self, clock: ProgressClock) -> LogLine:
        name = self.name(clock.id, clock.name)
        if clock.is_full:
            return LogLine("alert", f"{name}: the clock is full!")
        return LogLine("outcome", f"{name}: {clock.progress}")

    def _edits(self, event: ev.characters.SheetEdited) -> str:
        sheet = event.sheet
        texts = sheet_text(sheet, self._rules) | {"name": f"was {event.old_name}"}
        texts |= {name: "yes" if getattr(sheet, name) else "no" for name in ("npc", "secret")}
        texts["notes"] = on_one_line(sheet.notes)[:200]
        texts.setdefault("friend", "yes" if sheet.friend else "no")
        return ", ".join(f"{name} {texts.get(name) or 'cleared'}" for name in event.fields)


def _with_pieces(line: LogLine, pieces: tuple[Piece, ...]) -> LogLine:
    return replace(line, detail="".join([text for text, _ in pieces]), pieces=pieces)


def _arithmetic(roll: Roll, working: Working) -> tuple[Piece, ...]:
    """Every die, with the dropped ones in brackets, and then how they came to the total."""
    thrown, kept, dice = list(roll.dice), list(roll.kept), []
    for group, count, counting in reversed(working.groups or [("", len(thrown), len(kept))]):
        for die in [thrown.pop() for _ in range(count)]:
            counts = counting > 0 and kept[-1] == die
            dice.append((f"{kept.pop()} " if counts else f"({die}) ", counts))
            counting -= counts
        dice += [(f"{group} ", False)] if group else []
    added = "".join([f"{term.text} " for term in working.added])
    after = "".join([f" · {aside}" for aside in working.asides])
    match = ", a match" if roll.match else ""
    if not (against := working.against):
        after = match + after
    elif against.each:
        faces = listed(map(str, against.dice), "and")
        after = f" against {faces}{match}{after}"
    else:
        extra = against.total - sum(against.dice)
        faces = "".join([f"{face} " for face in against.dice]) + (f"{extra:+} " if extra else "")
        faces = f"{faces}= " if len(against.dice) > 1 or (against.dice and extra) else ""
        defence = f"{against.defence} " if against.defence else ""
        after = f" against {defence}{faces}{against.total}{match}{after}"
    if not added and len(roll.dice) <= bool(against):
        return (str(roll.total), True), (after, False)
    return (*reversed(dice), (added, False), (f"= {roll.total}", True), (after, False))
