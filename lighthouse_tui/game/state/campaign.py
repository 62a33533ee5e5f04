"""The whole present of a campaign. Its parts refer to characters by id."""

from typing import Annotated, Literal

from msgspec import Meta, field

from lighthouse_tui.game.roll.working import Dues, Score
from lighthouse_tui.game.rules.books import Playbook
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.blow import Blow
from lighthouse_tui.game.state.call import Call, Whisper
from lighthouse_tui.game.state.character import Character, Item, Track
from lighthouse_tui.game.state.outcome import Outcome, ProgressClock
from lighthouse_tui.game.state.story import Clue, Faction, Handout, NotesLink, Thread
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.game.state.value import (
    PARTY,
    PARTY_NAME,
    Amount,
    Count,
    Id,
    Name,
    Number,
    Occasion,
    Rating,
    Value,
    Who,
    called,
)


class Clock(Value, frozen=True, omit_defaults=False):
    adventure: Count = 1
    session: Count = 1
    scene: Count = 1
    turn: Count = 1


class Choice(Value, frozen=True):
    """A result or a threat that the GM has yet to answer."""

    number: int
    who: Who
    result: Occasion
    stat: str = ""
    tags: tuple[str, ...] = ()
    attempt: str = ""
    pool: str = ""  # what paid for advantage, or what may pay for a threat
    damage: Amount = 0  # a threat's, or the margin by which a target was beaten
    rating: Rating | None = None  # suggested by the margin of an opposed roll
    secret: bool = False
    helper: Who | None = None  # who shares the risk
    band: str = ""  # the result's own name, if that is not its tone
    roll: str = ""  # the roll's, unless it was the main one
    move: str = ""
    options: tuple[str, ...] = ()  # those that were on
    versus: Who | None = None
    toward: Who | None = None  # whom it was aimed at by that option, or as an attack
    weapon: str = ""  # of an attack whose move deals the damage
    score: Score | None = None  # where an option after the roll, or an effect, may need it
    seen: Score | None = None  # the same, as the players know it, if a secret bore on it
    is_final: bool = False  # its roller has rolled since, so no option can change it
    owed: Dues | None = None  # by a secret roll, until the GM accepts it
    clock: Id = 0  # the one that was rolled, or that what it earned was put on
    room: Amount = 0  # the ticks that were empty on it then
    unrolled: bool = False  # it is a move that was only made
    on_hit: str = ""  # the effect of what bore on the roll, unless that fails
    used: tuple[str, ...] = ()  # those options
    taken: tuple[str, ...] = ()  # the answers that have left it open
    settled: bool = False
    offered: tuple[str, ...] = ()  # the choices that its player may pick among
    by_player: bool = False  # a player's request opened it

    @property
    def result_name(self) -> str:
        return self.band or self.result

    @property
    def is_threat(self) -> bool:
        return self.result == "threat"

    @property
    def can_be_rescored(self) -> bool:
        """Whether an option after the roll could still change it."""
        return bool(self.score) and not (self.taken or self.is_final)

    @property
    def stays_open(self) -> bool:
        is_waited_for = self.result in ("mixed", "threat") and not self.settled
        return is_waited_for or bool(self.offered or self.owed)


class OwnCost(Value, frozen=True):
    """Words that the GM typed for a choice, which are offered again for the same activity."""

    text: Annotated[str, Meta(min_length=1)]
    choice: str
    activity: str
    tags: tuple[str, ...] = ()
    boon: bool = False


class Latest(Value, frozen=True):
    """The latest roll, kept for `regrade`."""

    state: Literal["open", "answered", "attack"]
    choice: Choice | None = None


class Order(Value, frozen=True):
    members: tuple[Who, ...] = field(name="names")
    acting: Who
    round: Count = 1
    earlier: tuple[Who, ...] | None = None  # see `had_turns`
    last_round: tuple[Who, ...] = ()  # the turns that were taken in it
    passed: tuple[Who, ...] = ()  # the fallen whose turns have gone by in this round
    waited: tuple[int, Who] | None = None  # who last did in this round, and after how many turns
    groups: bool = False  # neighbours of one kind take one turn

    @property
    def had_turns(self) -> tuple[Who, ...]:
        """Who has had a turn in this round: `earlier`, or else those ahead of the actor."""
        if self.earlier is None:
            return self.members[: self.members.index(self.acting)]
        return self.earlier

    @property
    def yet_to_act(self) -> list[Who]:
        """Who has yet to act in this round, whatever the order now is, with whoever is acting."""
        done = {*self.had_turns, *self.passed}
        return [who for who in self.members if who not in done]


class Battle(Value, frozen=True):
    round: Count = 1
    acted: tuple[Who, ...] = ()
    killed: tuple[Who, ...] = ()  # their drops are rolled on the GM's turn, even once removed
    drops: tuple[str, ...] = ()  # the pool that each one refills
    moved: Amount = 0  # enemies' Moves since the last player acted
    opening: bool = False  # the latest roll lets the GM activate an enemy


class PreparedScene(Value, frozen=True):
    """A place, which lasts however often it is played."""

    title: Name
    notes: str = ""
    npcs: tuple[str, ...] = ()  # "Ghoul x3", from the template of that name if there is one
    secret: bool = False  # its title is kept from the players
    exits: tuple[str, ...] = ()  # titles, besides those that its note links to
    note: str = ""  # the path of the note that is its text, with any heading after a #
    visited: bool = False
    appeared: tuple[str, ...] = ()  # the folded names of its NPCs who have come on
    taken: tuple[str, ...] = ()  # the folded entries of its note's treasure that are gone


class RecentDraw(Value, frozen=True):
    table: str
    partner: str = ""  # the table that was drawn together with it


IN_A_NOTE = "note:"  # opens the `file` of a table that lies in the notes


class TableCard(Value, frozen=True):
    """An imported table. Its rows stay in the history folder until it is drawn on."""

    name: Name
    dice: str
    file: str
    addresses: tuple[str, ...] = ()  # what links call it, such as "peoples#^main"

    @property
    def is_in_a_note(self) -> bool:
        return self.file.startswith(IN_A_NOTE)


Hideable = Character | Outcome | ProgressClock | Clue | Faction


class Alias(Value, frozen=True):
    """An earlier name in a format-1 log, which has no ids. Play no longer makes these."""

    was: str
    now: str = ""  # blank once it has left the story as a secret


class Campaign(Value, frozen=True):
    title: str = ""
    rules: str = "lighthouse"
    rules_file: str = ""  # where `ruleset` came from, to update it
    difficulty_bites: bool = True
    players_roll: bool = True  # of their own accord, on their phones
    scene_title: str = ""
    secret_title: bool = False  # the scene's title is kept from the players
    scene_notes: str = ""
    place: str = ""  # the title of the one where the party is
    came_from: str = ""
    pinned: str = ""  # a note's path, with any heading after a #
    complications: str = ""  # the table that the chooser draws on
    choices_opened: int = 0
    downtime: bool = False  # the session has ended, and the next has not begun
    last_id: Id = 0
    # What is secret, and what was when it left the story, so that its lines stay hidden.
    hidden: frozenset[int] = frozenset()
    stars: frozenset[int] = frozenset()  # the origins of steps
    # Folded names of items that have run out, which must not be taken for the start of another.
    former_items: frozenset[str] = frozenset()
    clock: Clock = Clock()
    day: Count = 1
    notes: NotesLink | None = None
    # The kinds of mixed result picked this session.
    tally: dict[str, Amount] = field(default_factory=dict)
    costs_taken: tuple[int, ...] = ()  # this session, each by its `mark_of`
    own_costs: tuple[OwnCost, ...] = ()
    order: Order | None = None
    battle: Battle | None = None
    latest: Latest | None = None
    characters: tuple[Character, ...] = ()
    stash: tuple[Item, ...] = ()
    tracks: tuple[Track, ...] = ()
    party_tracks: dict[str, Number] = field(default_factory=dict)
    outcomes: tuple[Outcome, ...] = ()
    choices: tuple[Choice, ...] = ()
    blows: tuple[Blow, ...] = ()
    # By a choice's label, the id of the clock that it was last put on.
    last_clocks: dict[str, Id] = field(default_factory=dict)
    calls: tuple[Call, ...] = ()
    whispers: tuple[Whisper, ...] = ()
    progress: tuple[ProgressClock, ...] = ()
    scenes: tuple[PreparedScene, ...] = ()
    threads: tuple[Thread, ...] = ()
    clues: tuple[Clue, ...] = ()
    factions: tuple[Faction, ...] = ()
    handouts: tuple[Handout, ...] = ()
    templates: tuple[Character, ...] = ()
    playbooks: tuple[Playbook, ...] = ()
    moves: tuple[Move, ...] = ()
    things: tuple[Thing, ...] = ()
    tables: tuple[TableCard, ...] = ()
    recent_draws: tuple[RecentDraw, ...] = ()  # the latest first
    # By name, the rows that are out of each table that is drawn without repeats, from 0.
    drawn: dict[str, tuple[int, ...]] = field(default_factory=dict)
    ruleset: Ruleset | None = None  # a GM's own, in place of the shipped one that `rules` names
    aliases: tuple[Alias, ...] = ()

    def character(self, who: int | None) -> Character | None:
        return next((one for one in self.characters if one.id == who), None)

    @property
    def aimables(self) -> tuple[Character, ...]:
        """The characters and factions that a roll or an outcome can be aimed at."""
        return (*self.characters, *self.faction_stand_ins)

    @property
    def faction_stand_ins(self) -> list[Character]:
        """Factions as sheets, for the commands that take one in place of a character."""
        return [Character(one.name, True, one.secret, id=one.id) for one in self.factions]

    def faction_called(self, name: str) -> Faction | None:
        return called(name, self.factions)

    def place_titled(self, title: str) -> PreparedScene | None:
        return next((one for one in self.scenes if one.title == title), None) if title else None

    @property
    def here(self) -> PreparedScene | None:
        return self.place_titled(self.place)

    def aimed_name(self, who: int | None) -> str:
        """The name of whoever is aimed at. The players' view has none for someone offstage."""
        names = (one.name for one in self.aimables if one.id == who)
        return "" if who is None else next(names, "someone who is not here")

    def call_for(self, who: int | None) -> Call | None:
        return next((one for one in self.calls if one.who == who), None)

    def name_of(self, who: Who) -> str:
        found = self.character(who)
        return found.name if found else PARTY_NAME if who == PARTY else ""

    def bearer_name(self, who: Who) -> str:
        """The name of an outcome's bearer, as a line or a row begins with it."""
        return "Party" if who == PARTY else self.name_of(who)

    @property
    def all_items(self) -> tuple[Item, ...]:
        return (*self.stash, *(one for who in self.characters for one in who.items))

    def twins_of(self, outcome: Outcome) -> list[Outcome]:
        """The outcomes with the same bearer and text as this one, oldest first."""
        return [one for one in self.outcomes if (one.who, one.text) == (outcome.who, outcome.text)]

    def is_damaged(self, item: int) -> bool:
        return any(one.id == item and one.state != "sound" for one in self.all_items)

    @property
    def present(self) -> list[Character]:
        return [one for one in self.characters if not one.offstage]

    @property
    def party(self) -> list[Character]:
        return [one for one in self.characters if one.is_in_party]

    @property
    def fight(self) -> Battle | Order | None:
        return self.battle or self.order

    @property
    def acted(self) -> tuple[Who, ...]:
        """Who has acted in this round, where people may act in any order."""
        return self.battle.acted if self.battle else ()

    @property
    def acting(self) -> Who | None:
        return self.order.acting if self.order else None

    @property
    def turns(self) -> list[list[Character]]:
        """The turn order, with the members of a mob together."""
        if not self.order:
            return []
        people = {one.id: one for one in self.characters}
        turns: list[list[Character]] = []
        # Secret members are matched only with each other, so that they never split an open mob.
        latest: dict[bool, list[Character]] = {}
        for who in (people[one] for one in self.order.members if one in people):
            mob = latest.get(who.secret) if self.order.groups else None
            if mob and (mob[0].kind, mob[0].friend) == (who.kind, who.friend):
                mob.append(who)
            else:
                turns.append([who])
                latest[who.secret] = turns[-1]
        return turns

    def mob_of(self, who: Who) -> list[Character]:
        """The characters who share a place in the turn order with `who`, including `who`."""
        return next((mob for mob in self.turns if any(one.id == who for one in mob)), [])

    @property
    def actors(self) -> list[Character]:
        """All whose turn it is: one character, or a mob with its fallen."""
        if not self.order:
            return []
        waiting = {self.order.acting, *self.order.yet_to_act}
        return [one for one in self.mob_of(self.order.acting) if one.id in waiting]

    @property
    def hideables(self) -> tuple[Hideable, ...]:
        return (*self.characters, *self.outcomes, *self.progress, *self.clues, *self.factions)
