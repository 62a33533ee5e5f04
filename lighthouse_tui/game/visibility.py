"""What each audience may know. Nothing else decides that.

Both the campaign and the events are built up from what may be seen, so that anything new is
hidden until it is listed here.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, assert_never

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game import events as ev
from lighthouse_tui.game.audience import TABLE, Audience
from lighthouse_tui.game.events import AnyEvent
from lighthouse_tui.game.events.blows import latest_blow
from lighthouse_tui.game.events.notes import Tellable
from lighthouse_tui.game.roll.working import Opposition, Roll, Term
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.things import abilities, defined
from lighthouse_tui.game.state.blow import Blow
from lighthouse_tui.game.state.call import Call
from lighthouse_tui.game.state.campaign import Battle, Campaign, Choice, Order
from lighthouse_tui.game.state.character import Character, Item, Pool
from lighthouse_tui.game.state.ids import id_from_name
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.story import Clue, Faction
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.game.state.value import PARTY, Who
from lighthouse_tui.game.step import Step
from lighthouse_tui.words import fold

# What counts as something happening in front of the players.
_PLAY = (
    ev.rolls.Rolled, ev.rolls.ChoiceEvent, ev.pools.PoolChanged, ev.notes.Noted,
    ev.clocks.Advanced, ev.turns.OrderSet, ev.gear.ItemPassed, ev.story.HandedOut,
)  # fmt: skip


_AWAY = Who(-2)  # in the players' view, anyone who is offstage


def has_seat(who: Character) -> bool:
    """Whether a character is a player's, and may have a phone."""
    return not (who.npc or who.secret)


def _seen(campaign: Campaign, audience: Audience) -> list[Character]:
    return [
        one
        for one in campaign.characters
        if not one.secret and (not one.offstage or one.id == audience.who)
    ]


def may_name(campaign: Campaign, audience: Audience, wanted: object) -> bool:
    """Whether `wanted` is the id of a character or a clock that the audience can see."""
    clocks = [one for one in campaign.progress if not one.secret]
    return wanted in [one.id for one in _seen(campaign, audience)] + [one.id for one in clocks]


def _is_known(outcome: Outcome, campaign: Campaign, bearers: Collection[int]) -> bool:
    is_hidden = outcome.secret or outcome.away or outcome.toward in campaign.hidden
    return outcome.who in bearers and not is_hidden


def as_known(campaign: Campaign, audience: Audience) -> Campaign:
    """The campaign without secrets that could bear on a roll. It has ids, so is never sent."""
    if audience.role == "gm":
        return campaign
    bearers = {PARTY, *(one.id for one in _seen(campaign, audience))}
    call, who = campaign.call_for(audience.who), campaign.character(audience.who)
    learnt = {fold(one) for entries in who.lists.values() for one in entries} if who else set()

    def is_known(move: Move) -> bool:
        own = move.ability or (move.learnt and move.name)
        is_theirs = fold(own) in learnt if own else not move.secret
        return is_theirs or bool(call and call.move == move.name)

    known: dict[str, tuple[Any, ...]] = {
        "outcomes": tuple([o for o in campaign.outcomes if _is_known(o, campaign, bearers)]),
        "moves": tuple(filter(is_known, campaign.moves)),
        "things": tuple([one for one in campaign.things if not one.secret]),
        "own_costs": (),
    }
    less = {part: kept for part, kept in known.items() if len(kept) < len(getattr(campaign, part))}
    return replace(campaign, **less) if less else campaign


def looks_alike(one: Campaign, other: Campaign, rules: Ruleset) -> bool:
    """Whether the table could tell no difference."""
    return view_for(one, rules, TABLE) == view_for(other, rules, TABLE)


def own_choices(campaign: Campaign, audience: Audience) -> list[Choice]:
    """The stored results that a player has a say in, in the order that their view has them."""
    who = campaign.character(audience.who)
    return [
        one
        for one in (campaign.choices if who and not who.secret else ())
        if not one.secret
        and (_is_to_answer(one, audience) or _is_to_defend(one, campaign, audience))
    ]


def _is_to_answer(choice: Choice, audience: Audience) -> bool:
    is_theirs = choice.result == "threat" or choice.offered or choice.by_player
    return choice.who == audience.who and bool(is_theirs)


def _is_to_defend(choice: Choice, campaign: Campaign, audience: Audience) -> bool:
    """Whether a roll was made against this player, who can still add to their defence."""

    is_against = choice.versus == audience.who and choice.score and choice.score.against is not None
    return bool(choice.can_be_rescored and is_against) and may_name(campaign, audience, choice.who)


def view_for(campaign: Campaign, rules: Ruleset, audience: Audience) -> Campaign:
    """The campaign as an audience may know it. No secret moves an id or a count in it."""
    if audience.role == "gm":
        return campaign
    seen = _seen(campaign, audience)
    ids: dict[int, Who] = {PARTY: PARTY} | {one.id: Who(at) for at, one in enumerate(seen, 1)}
    outcomes = [one for one in campaign.outcomes if _is_known(one, campaign, ids)]
    own = audience.who if audience.who in ids else None
    battle, here, known = campaign.battle, campaign.here, as_known(campaign, audience)
    factions = [one for one in campaign.factions if not one.secret]
    aims = ids | {one.id: Who(at) for at, one in enumerate(factions, len(ids))}
    blow = latest_blow(known, own) if own else None
    blow = None if blow and blow.secret else blow
    return Campaign(
        title=campaign.title,
        rules=campaign.rules,
        difficulty_bites=campaign.difficulty_bites,
        players_roll=campaign.players_roll,
        scene_title="" if campaign.secret_title else campaign.scene_title,
        place="" if not here or here.secret else here.title,
        clues=tuple(Clue(one.text, True) for one in campaign.clues if one.found),
        factions=tuple(
            Faction(one.name, one.standing, secret=False, id=int(aims[one.id])) for one in factions
        ),
        downtime=campaign.downtime,
        costs_taken=campaign.costs_taken,
        day=campaign.day,
        stash=_items(campaign.stash),
        tracks=campaign.tracks,
        party_tracks=campaign.party_tracks,
        clock=replace(campaign.clock, turn=1),  # a hidden foe's turns are counted in it
        order=campaign.order and _order(campaign.order, ids),
        battle=battle and Battle(battle.round, _known(battle.acted, ids), drops=battle.drops),
        characters=tuple(_sheet(one, ids[one.id], rules) for one in seen),
        outcomes=tuple(
            replace(
                one,
                who=ids[one.who],
                toward=one.toward and aims.get(one.toward, _AWAY),
                place="",
                fresh=False,
                id=0,
                item=0,
            )
            for one in outcomes
        ),
        choices=tuple(
            _choice(one, rules, ids) if one.who == own else _defence(one, ids)
            for one in own_choices(campaign, audience)
        ),
        blows=(Blow(ids[own], blow.label, used=blow.used),) if own and blow else (),
        things=_things(known, rules, seen, outcomes),
        calls=tuple(_call(one, campaign, ids) for one in campaign.calls if one.who == own),
        whispers=tuple(
            replace(one, who=ids[one.who]) for one in campaign.whispers if one.who == own
        ),
        moves=known.moves if own else (),
        threads=tuple(one for one in campaign.threads if not one.secret),
        handouts=tuple(
            replace(one, to=one.to and _known((audience.who or PARTY,), ids), id=0, source="")
            for one in campaign.handouts
            if one.to is None or audience.who in one.to
        ),
        progress=tuple(
            replace(one, id=0, owner="", notes="") for one in campaign.progress if not one.secret
        ),
    )


def _known(people: tuple[Who, ...], ids: dict[int, Who]) -> tuple[Who, ...]:
    return tuple(ids[who] for who in people if who in ids)


def _things(
    known: Campaign, rules: Ruleset, seen: list[Character], outcomes: list[Outcome]
) -> tuple[Thing, ...]:
    """The definitions of what the players hold or bear."""
    if not known.things:
        return ()
    players, index = [one for one in seen if not one.npc], defined(known, rules)
    keys = [("item", one.name) for who in players for one in who.items]
    keys += [("item", one.name) for one in known.stash]
    keys += [("ability", one.name) for who in players for one in abilities(known, rules, who)]
    keys += [("condition", one.text) for one in outcomes]
    return tuple(
        filter(None, {(sort, fold(n)): index.get((sort, fold(n))) for sort, n in keys}.values())
    )


def _choice(choice: Choice, rules: Ruleset, ids: dict[int, Who]) -> Choice:
    """An open result for players: it has no number, and only the other side's total."""
    score, damage, rating = choice.seen or choice.score, choice.damage, choice.rating
    if choice.seen:
        damage = damage and max(0, choice.seen.total - (choice.seen.against or 0))
        rating = None
    used = choice.used
    if choice.versus and choice.versus not in ids:
        score, damage, rating, used = None, 0, None, ()
    if score and score.against is not None:
        groups = zip(rules.roll_named(choice.roll).dice, score.faces, strict=False)
        faces = tuple(() if dice.opposes else fell for dice, fell in groups)
        numbers = tuple(one for one in score.numbers if one[0] != "difficulty")
        score = replace(score, numbers=numbers, faces=faces)
    return Choice(
        0, ids[choice.who], choice.result, choice.stat, choice.tags, choice.attempt, choice.pool,
        damage, rating, band=choice.band, roll=choice.roll, move=choice.move,
        options=choice.options, versus=ids.get(choice.versus or 0), score=score, used=used,
        is_final=choice.is_final, taken=choice.taken, settled=choice.settled,
        offered=choice.offered, by_player=choice.by_player, toward=ids.get(choice.toward or 0),
    )  # fmt: skip


def _defence(choice: Choice, ids: dict[int, Who]) -> Choice:
    """Someone's roll against the viewer, with no more of it than the log has told."""
    return Choice(
        0, ids[choice.who], choice.result, choice.stat, band=choice.band, roll=choice.roll,
        versus=ids.get(choice.versus or 0), settled=True,
    )  # fmt: skip


def _call(call: Call, campaign: Campaign, ids: dict[int, Who]) -> Call:
    versus = campaign.character(call.versus)
    secrets = [o.text for o in campaign.outcomes if o.secret or o.toward in campaign.hidden]
    return replace(
        call,
        who=ids[call.who],
        helper=ids.get(call.helper or 0),
        versus=ids.get(call.versus or 0),
        versus_stat=call.versus_stat if versus and versus.id in ids and not versus.npc else "",
        toward=ids.get(call.toward or 0),
        against=(),
        is_opposed=bool(versus and (versus.npc or versus.id not in ids)),
        using=tuple(name for name in call.using if name not in secrets),
        without=tuple(name for name in call.without if name not in secrets),
    )


def _order(order: Order, ids: dict[int, Who]) -> Order | None:
    """The players' turn order. While a hidden foe acts, it stays on the last turn they saw."""
    if not (members := _known(order.members, ids)):
        return None
    begun = [*order.had_turns, order.acting]
    since, waiter = order.waited or (0, None)
    if waiter in ids and not _known(tuple(begun[since:]), ids):
        # The table has heard them wait, so the turn cannot seem to stay with them.
        begun += [who for who in order.yet_to_act if who in ids][:1]
    for turns, number in (
        (tuple(begun), order.round),
        (order.last_round or order.members, order.round - 1),
    ):
        if number and (taken := [who for who in _known(turns, ids) if who in members]):
            return Order(members, taken[-1], number, groups=order.groups)
    return Order(members, members[0], groups=order.groups)


def _items(items: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(replace(one, id=0) for one in items)


@lru_cache(maxsize=2 * limits.CHARACTERS)  # every phone's view has the same ones
def _npc(name: str, friend: bool, edge: bool, empty_pool: str, number: int) -> Character:
    fallen = {empty_pool: Pool(0, 0)} if empty_pool else {}
    return Character(name, npc=True, friend=friend, edge=edge, pools=fallen, id=number)


def _sheet(who: Character, number: Who, rules: Ruleset) -> Character:
    if who.npc:
        empty_pool = rules.harm_pool if who.is_down(rules.harm_pool) else ""
        return _npc(who.name, who.friend, who.edge, empty_pool, int(number))
    return Character(
        who.name,
        edge=who.edge,
        stats=who.stats,
        numbers=who.numbers,
        dice=who.dice,
        pools=who.pools,
        lists=who.lists,
        items=_items(who.items),
        tracks=who.tracks,
        maxima=who.maxima,
        learned=who.learned,
        playbook=who.playbook,
        offstage=who.offstage,
        dead=who.dead,
        id=int(number),
    )


class LogFilter:
    """The events of the log, as one audience may know them today."""

    def __init__(self, campaign: Campaign, audience: Audience, of_present: bool = False) -> None:
        """With `of_present`, it also leaves out what was seen of those who are now offstage."""
        self.audience = audience
        self._npcs = frozenset([one.id for one in campaign.characters if one.npc])
        self._hidden = campaign.hidden.union(
            id_from_name(alias.was)
            for alias in campaign.aliases
            if not alias.now or id_from_name(alias.now) in campaign.hidden
        ).union(one.id for one in campaign.outcomes if one.toward in campaign.hidden)
        if of_present:
            away = (one.id for one in campaign.characters if one.offstage and not one.dead)
            self._hidden |= {*away} - {audience.who}

    @property
    def basis(self) -> object:
        """All that the filter's answers depend on."""
        return self.audience, self._npcs, self._hidden

    def name_of(self, who: Character) -> str:
        """A character's name, or for players the old one if they were renamed offstage."""
        old = who.last_seen and who.last_seen.name
        return old if old and who.offstage and self.audience.role != "gm" else who.name

    def events(self, step: Step) -> list[AnyEvent]:
        if self.audience.role == "gm":
            return list(step.what.events)
        events = step.what.events if step.stands else ()
        return [seen for event in events if (seen := self._for_players(step, event))]

    def is_secret(self, step: Step, event: AnyEvent) -> bool:
        """Whether the GM is to be reminded that the players have not seen it."""
        return event.only_for is not None or self._for_players(step, event) is None

    def was_unseen(self, step: Step, who: int) -> bool:
        return who in self._hidden or any(o.id == who and o.secret for o in step.what.mentions)

    def _for_players(self, step: Step, event: AnyEvent) -> AnyEvent | None:
        """An event as players may know it. What was secret then or is now stays hidden."""
        if event.secret or (event.only_for is not None and self.audience.who not in event.only_for):
            return None
        then, named = step.what.mentions, event.mentions
        hidden = {one.id for one in then if one.secret} | self._hidden.intersection(named)
        npcs = {one.id for one in then if one.role == "npc"} | self._npcs.intersection(named)
        return _public(event, hidden, npcs) if hidden.isdisjoint(event.subjects) else None

    def could_tell(self, event: Tellable) -> bool:
        """Whether a secret event could be revealed, as nothing that it is about is secret."""
        return self._hidden.isdisjoint(event.subjects)


def _public(event: AnyEvent, hidden: set[int], npcs: set[int]) -> AnyEvent | None:
    match event:
        case ev.rolls.Rolled():
            return _roll(event, hidden, npcs)
        case ev.pools.PoolChanged():
            seen = _pool_change(event, hidden | npcs)
            return replace(seen, dealer=None) if seen and event.dealer in hidden else seen
        case ev.rolls.DamageDealt():
            return replace(event, arithmetic="") if event.who in npcs else event
        case (
            ev.characters.Armed()
            | ev.gear.ItemWorn()
            | ev.gear.ItemGained()
            | ev.gear.ItemLost()
            | ev.tracks.TrackMoved()
            | ev.tracks.TrackFilled()
            | ev.things.Learnt()
            | ev.things.Improved()
            | ev.things.Forgot()
        ):
            return None if event.who in npcs else event
        case ev.story.HandedOut(handout):  # who else was given it is their own affair
            return ev.story.HandedOut(replace(handout, to=handout.to and (), source=""))
        case ev.phones.RollCalled(call):  # the rest of it is for that player's view to give
            return ev.phones.RollCalled(Call(call.who, call.stat, call.move, call.attempt))
        case ev.rolls.Rescored():
            return _rescored(event.seen or event, hidden, npcs)
        case ev.characters.Joined(sheet):
            return replace(event, sheet=Character(sheet.name, sheet.npc, id=sheet.id))
        case ev.turns.Waited(who, after):
            return ev.turns.Waited(who) if after in hidden else event
        case ev.turns.OrderSet():
            members = tuple(who for who in event.members if who not in hidden)
            return ev.turns.OrderSet(members, groups=event.groups) if members else None
        case ev.gear.Looted():  # the fallen may have left the stage, and are then not named
            return replace(event, fallen=tuple(who for who in event.fallen if who not in hidden))
        case ev.battle.DropsLost():
            killed = tuple(who for who in event.killed if who not in hidden)
            return replace(event, killed=killed) if killed or event.rolled else None
        case ev.clocks.Advanced(clock="turn"):
            # Turns are not counted out for the players: a gap would be a hidden foe.
            return ev.clocks.TurnTitled(event.title) if event.title else None
        case ev.clocks.Advanced(secret_title=True):
            return replace(event, title="", secret_title=False)
        case ev.campaign.CampaignEdited():
            counts = {name: count for name, count in event.counts.items() if name != "turn"}
            return replace(event, counts=counts) if counts or event.title else None
        case ev.notes.OldLine():
            return None if event.kind == "turn" else replace(event, private="", roll=None)
        case ev.preparation.Drew():
            return event if event.shown is None else replace(event, text=event.shown, shown=None)
        case ev.notes.Retold():
            told = _public(event.told, hidden, npcs)
            return replace(event, told=told) if told else None
        case (
            ev.battle.Activated()
            | ev.battle.ActedMarked()
            | ev.battle.BattleBegan()
            | ev.battle.BattleEnded()
            | ev.battle.Dropped()
            | ev.battle.DropShared()
            | ev.battle.GmTurnBegan()
            | ev.things.AbilityUsed()
            | ev.notes.Began()
            | ev.battle.RoundBegan()
            | ev.cast.BroughtOn()
            | ev.cast.Died()
            | ev.cast.FightEnded()
            | ev.cast.Raised()
            | ev.cast.SentOff()
            | ev.clocks.DowntimeBegan()
            | ev.gear.ItemPassed()
            | ev.tracks.TrackRemoved()
            | ev.tracks.TrackSet()
            | ev.campaign.DifficultySwitched()
            | ev.campaign.RulesChanged()
            | ev.characters.CharacterRevealed()
            | ev.characters.EdgeGranted()
            | ev.characters.EdgeLapsed()
            | ev.characters.Removed()
            | ev.clocks.Advanced()
            | ev.clocks.ClockRemoved()
            | ev.clocks.ClockSet()
            | ev.clocks.ClockTicked()
            | ev.clocks.DaysPassed()
            | ev.clocks.SceneTitled()
            | ev.clocks.TurnTitled()
            | ev.notes.Noted()
            | ev.outcomes.OutcomeBegan()
            | ev.outcomes.OutcomeChanged()
            | ev.outcomes.OutcomeEnded()
            | ev.outcomes.OutcomeRevealed()
            | ev.outcomes.Triggered()
            | ev.phones.CallWithdrawn()
            | ev.phones.Offered()
            | ev.phones.PlayersRollSwitched()
            | ev.phones.Whispered()
            | ev.places.CompanionSet()
            | ev.plot.ClueFound()
            | ev.plot.FactionRevealed()
            | ev.plot.StandingMoved()
            | ev.pools.Rested()
            | ev.rolls.Answered()
            | ev.rolls.DiceRolled()
            | ev.rolls.Regraded()
            | ev.rolls.Ruled()
            | ev.rolls.Threatened()
            | ev.story.ThreadClosed()
            | ev.story.ThreadOpened()
            | ev.story.ThreadRevealed()
            | ev.turns.JoinedOrder()
            | ev.turns.LeftOrder()
            | ev.turns.OrderCleared()
        ):
            return event
        case (
            ev.campaign.SaveEdited()
            | ev.blows.AnswerWithdrawn()
            | ev.blows.BlowKept()
            | ev.books.BookKept()
            | ev.books.PlaybookRemoved()
            | ev.characters.SheetEdited()  # it can hold notes, an NPC's numbers or a true name
            | ev.preparation.ComplicationsChosen()
            | ev.preparation.MoveRemoved()
            | ev.preparation.MovesWritten()
            | ev.preparation.Reshuffled()
            | ev.preparation.RowsTaken()
            | ev.places.Arrived()
            | ev.places.Departed()
            | ev.places.PlacesMade()
            | ev.places.PlacesNamed()
            | ev.places.TreasureTaken()
            | ev.places.ScenePrepared()
            | ev.places.SceneTaken()
            | ev.plot.ClueRemoved()
            | ev.plot.ClueSet()
            | ev.plot.FactionRemoved()
            | ev.plot.FactionSet()
            | ev.preparation.TablesUsed()
            | ev.preparation.TableRemoved()
            | ev.preparation.TablesImported()
            | ev.preparation.TemplateDiscarded()
            | ev.preparation.TemplateKept()
            | ev.rolls.Accepted()
            | ev.things.ThingsDefined()
            | ev.things.ThingUndefined()
            | ev.story.HandoutTaken()
            | ev.story.NotesLinked()
            | ev.story.Pinned()
            | ev.story.SceneNotesSet()
            | ev.story.Starred()
            | ev.turns.TurnBegan()  # the party pane says whose turn it is
        ):
            return None
        case _:
            assert_never(event)


def _own_words(event: AnyEvent) -> str:
    """The words of a title or a draw that only the GM has seen."""
    match event:
        case ev.clocks.Advanced(secret_title=True) | ev.clocks.SceneTitled(secret=True):
            return event.title
        case ev.preparation.Drew(secret=True):
            return f"{event.table}: {event.text}"
        case ev.story.ThreadClosed(secret=True):
            return event.text
    return ""


def shareable(campaign: Campaign, steps: Iterable[Step]) -> list[str]:
    """The GM's own titles, draws and threads, which they may put into the players' recap."""
    told = [_own_words(event) for step in steps if step.stands for event in step.what.events]
    told += [one.text for one in campaign.threads if one.secret]
    known = _titles_known(campaign)
    return [one for one in dict.fromkeys(told) if one and one not in known]


def _titles_known(campaign: Campaign) -> set[str]:
    return {one.title for one in campaign.scenes if one.visited and not one.secret}


def with_titles_known(campaign: Campaign, steps: Sequence[Step]) -> list[Step]:
    """A session, which opens at the party's place, with the titles that players know by now."""
    known, events = _titles_known(campaign), [o for s in steps if s.stands for o in s.what.events]
    moves = (one for one in events if isinstance(one, ev.places.Departed | ev.places.Arrived))
    is_current = steps and steps[-1].clock.session == campaign.clock.session
    first = next(moves, ev.places.Departed(campaign.place if is_current else ""))
    place = first.title if isinstance(first, ev.places.Departed) else ""

    def opened(event: AnyEvent) -> AnyEvent:
        if isinstance(event, ev.clocks.Advanced) and event.ends_session and not event.title:
            event = replace(event, title=place, secret_title=bool(place))
        is_title = isinstance(event, ev.clocks.Advanced | ev.clocks.SceneTitled)
        return _opened(event, known) if is_title else event

    return [_with_events(one, [opened(o) for o in one.what.events]) for one in steps]


def _opened(event: AnyEvent, shared: Collection[str]) -> AnyEvent:
    if _own_words(event) not in shared:
        return event
    is_title = isinstance(event, ev.clocks.Advanced)
    return replace(event, secret_title=False) if is_title else replace(event, secret=False)


def _with_events(step: Step, events: Iterable[AnyEvent]) -> Step:
    return replace(step, what=replace(step.what, events=tuple(events)))


def for_recap(
    campaign: Campaign, steps: Sequence[Step], shared: Collection[str] = ()
) -> tuple[Campaign, list[Step]]:
    """A session, oldest step first, with what the GM has shared and without NPCs never met."""
    unmet = _unmet(steps)
    threads = tuple(replace(o, secret=o.secret and o.text not in shared) for o in campaign.threads)
    told = []
    for at, step in enumerate(steps):
        unseen = {who for who, left in unmet.items() if at <= left}
        events = [_opened(o, shared) for o in step.what.events if unseen.isdisjoint(o.subjects)]
        told.append(_with_events(step, events))
    return replace(campaign, threads=threads), told


def _unmet(steps: Sequence[Step]) -> dict[int, int]:
    """The NPCs who left before anything happened, each with the place of their leaving."""
    new, unmet = set[int](), {}
    for at, step in enumerate(steps):
        for event in step.what.events if step.stands else ():
            if isinstance(event, ev.characters.Joined) and event.sheet.npc:
                new.add(event.sheet.id)
            elif isinstance(event, ev.cast.SentOff | ev.characters.Removed) and event.who in new:
                unmet[int(event.who)] = at
            elif isinstance(event, _PLAY) and not event.secret:
                new.clear()
    return unmet


def _pool_change(event: ev.pools.PoolChanged, unseen: set[int]) -> ev.pools.PoolChanged | None:
    """A change of pool for players: damage to an NPC, but not what it has left or regains."""
    if event.who not in unseen:
        return replace(event, arithmetic="") if event.dealer in unseen else event
    if event.reason != "damage" or not event.is_harm:
        return None
    lost = event.by + event.soaked
    return replace(event, arithmetic="", level=None, moved=lost, by=lost, soaked=0)


def _rescored(event: ev.rolls.Rescored, hidden: set[int], npcs: set[int]) -> AnyEvent:
    if event.choice.who in npcs:
        bare = Roll((), (), 0, event.roll.result, band=event.roll.band)
        return replace(event, roll=bare, was=None, against=None)
    if event.against and event.choice.versus:  # its dice would give away their skill
        is_hidden = event.choice.versus in hidden
        return replace(event, against=None if is_hidden else Opposition(event.against.total))
    return event


def _roll(event: ev.rolls.Rolled, hidden: set[int], npcs: set[int]) -> AnyEvent:
    """A roll as seen, less whatever has been hidden since it was rolled."""
    roll, working = (
        (event.seen.roll, event.seen.working) if event.seen else (event.roll, event.working)
    )
    if event.who in npcs or not working:
        return replace(
            event, roll=Roll((), (), 0, roll.result, band=roll.band), working=None, seen=None
        )

    def is_telling(term: Term) -> bool:
        """Whether it would give away a secret setback's rating, or an NPC's trait."""
        return term.kind == "difficulty" and (term.source in hidden or term.source in npcs)

    def told(terms: tuple[Term, ...]) -> tuple[Term, ...]:
        return tuple(
            o for o in terms if not is_telling(o) and hidden.isdisjoint((o.source, o.bearer))
        )

    against, target = working.against, event.attack.target if event.attack else None
    sources = {one.source for one in working.remarks if is_telling(one)}
    if against and (
        (against.defence and (target is None or target in npcs)) or sources & hidden & npcs
    ):
        against = None
    elif against and not against.each and sources:  # so would the number of dice
        against = Opposition(against.total, against.defence)
    added, pool = told(working.added), told(working.pool)
    total = roll.total - sum(one.amount for one in working.added if one not in added)
    public = replace(
        working,
        added=added,
        pool=pool if pool[1:] else (),
        remarks=told(working.remarks),
        against=against,
    )
    return replace(
        event, roll=replace(roll, total=total, difficulty=None), working=public, seen=None
    )
