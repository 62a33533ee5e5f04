"""A game as data. These classes are the format of a ruleset file."""

from typing import Annotated, Literal

from msgspec import Meta, field

from lighthouse_tui.game.rules.books import Playbook, ReadySheet, Start
from lighthouse_tui.game.rules.formula import Formula
from lighthouse_tui.game.rules.rolls import TONES, Move, Option, RollRule
from lighthouse_tui.game.state.character import Character, Track
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.game.state.value import (
    Amount,
    ClockName,
    Count,
    Duration,
    Name,
    Named,
    Number,
    Rating,
    Result,
    Value,
)
from lighthouse_tui.words import fold

UNTRAINED = "untrained"  # the stat that anyone may roll, where characters name their own
# The other lower-case letters are commands, which keep working while a choice is open.
CHOICE_KEYS = "bcefgijklmpqstvwz"
FIVE = Meta(min_length=5, max_length=5)


class Stat(Named, frozen=True):
    default: Number = 0
    min: Number = -99
    max: Number = 99
    tags: tuple[str, ...] = ()
    pool: str = ""  # pays for advantage
    meaning: str = ""
    group: str = ""


class Derived(Named, frozen=True, kw_only=True):
    """A stat that is worked out from others, or from numbers, pools and tracks."""

    of: Annotated[tuple[str, ...], Meta(min_length=1)]
    by: Literal["sum", "count", "best", "worst"] = "sum"
    meaning: str = ""

    def worked_out(self, values: list[int]) -> int:
        count = sum(value > 0 for value in values)
        return {"sum": sum(values), "count": count, "best": max(values), "worst": min(values)}[
            self.by
        ]


class FreeStats(Value, frozen=True):
    """The range of stats in a game where each character names their own."""

    min: Number = 1
    max: Number = 5
    untrained: Number = 1
    names: tuple[str, ...] = ()  # that anyone may roll, trained or not


class SheetNumber(Named, frozen=True):
    default: Number = 0
    short: str = ""
    signed: bool = False
    dice: bool = False  # it may be dice, which are thrown each time that it is used
    aside: bool = False  # it has no column, and is shown only when it is not 0
    on_gear: str = ""  # its word in an item's brackets, as in "(2 armor)"; after a +, all add up


class PoolRule(Named, frozen=True):
    default: Amount = 10
    short: str = ""
    fixed: bool = False  # all have the same maximum, so one number on a sheet is where it stands
    when_empty: str = ""  # an effect on whoever damage leaves at 0
    held_by: str = ""  # a condition, during which it cannot be regained

    @property
    def brief(self) -> str:
        return self.short or self.shown

    def unit(self, is_one: bool) -> str:
        """The pool's word after an amount: 1 Body point, but 2 Body points."""
        is_plural = self.brief.endswith(" points")
        return self.brief.removesuffix("s") if is_one and is_plural else self.brief


class ListRule(Named, frozen=True):
    gives: Literal[
        "nothing", "roll-advantage", "attack-advantage", "ability", "power", "weapon", "move",
        "option", "gear",
    ] = "nothing"  # fmt: skip
    adds: Number | None = None  # an undefined ability is a switch worth this, or its own "+1"
    marks: str = ""  # a track, which is at least the number of its entries


class AttackKind(Named, frozen=True):
    stat: str = ""


class AttackRule(Value, frozen=True):
    roll: RollRule | None = None  # its own; without one, the game's roll is made with any stat
    defence: str = ""  # the target's number, which its formulas get as `defence`
    kinds: tuple[AttackKind, ...] = ()
    harm: str = ""
    hits: tuple[str, ...] = ("mixed", "success")
    ranges: tuple[str, ...] = ()
    adds: Formula = ""  # to all the harm that anyone deals
    together: Amount | None = None  # several deal only the best damage, and this for each other
    moves: tuple[str, ...] = ()  # an attack is one of these, whose results deal any damage


class Drop(Value, frozen=True):
    high: Annotated[int, Meta(ge=1, le=100)] = field(name="to")
    pool: str


class BattleRule(Value, frozen=True):
    drops: Annotated[tuple[Drop, ...], Meta(min_length=1)]
    drop_worth: Amount = 1
    openings: tuple[str, ...] = ("failure", "mixed")
    moves: Amount = 3  # that enemies make on the GM's turn
    attacks: tuple[str, ...] = ()  # how the Moves that deal Harm begin; with none, all do
    power_pool: str = ""
    power_cost: Amount = 1
    penalty: Name = "Back from the brink"
    penalty_rating: Rating = 2


class RatingRule(Value, frozen=True):
    severity: str
    lasts: Duration


class Row(Value, frozen=True):
    """A level of setback, as of harm. Rows that share an `until` are for ratings 1, 2 and so on."""

    until: Name
    label: Name
    room: Amount = 0  # with so many in it, the next goes to the row above
    tags: tuple[str, ...] = ("all",)
    adds: Number = 0
    lowers: str = ""
    needs: str = ""  # a reminder, on each roll that it bears on
    unless: tuple[str, ...] = ()  # such a roll is refused without "help" or one of these options
    clears: str = ""  # a track, when one is added
    alert: str = ""  # words for the GM when one is added; its bearer is marked, and has no step due


class OpposedRule(Value, frozen=True):
    """What the other side rolls, when the GM names nothing."""

    stats: tuple[str, ...]  # against a roll of one of these
    best_of: Annotated[tuple[str, ...], Meta(min_length=1)]
    option: str = ""  # only while this is on


class ThreatKind(Named, frozen=True):
    stats: tuple[str, ...] = ()  # a threat that comes of rolling one of them is of this kind


class OutcomeRules(Value, frozen=True):
    ratings: Annotated[tuple[RatingRule, ...], FIVE] = (
        RatingRule("fleeting", "turn"),
        RatingRule("minor", "scene"),
        RatingRule("serious", "session"),
        RatingRule("major", "adventure"),
        RatingRule("life-changing", "ever"),
    )
    steps: Annotated[tuple[Amount, ...], FIVE] = (0, 1, 1, 2, 3)
    rating: Rating = 2
    failure_rating: Rating = 3
    difficulty: bool = True  # whether a new campaign has it on
    rows: tuple[Row, ...] = ()


class Ask(Named, frozen=True):
    """Something that a procedure or a choice asks for. Its effect has it as @name."""

    kind: Literal[
        "number", "amount", "text", "flag", "word", "who", "foe", "ally", "item", "outcome",
        "clock", "pool", "stat", "ability", "known", "phrase", "part", "thing",
    ] = "number"  # fmt: skip
    style: Literal["word", "optional", "field"] = "word"
    of: tuple[str, ...] = ()  # the words or the stats that it may be, or an ability's groups
    default: Formula = ""
    min: Number = 0
    max: Formula = ""
    gm: bool = False  # a player may not say it
    hint: str = ""  # under its field in a form
    shows: str = ""  # a list on the sheet, whose entries follow the hint
    into: str = ""  # a list on the sheet, which takes the answer
    playbooks: tuple[str, ...] = ()  # a form does not ask it of those who have another


class Procedure(Named, frozen=True, kw_only=True):
    """A step of the game that has a command of its own."""

    does: str = ""
    asks: tuple[Ask, ...] = ()
    when: str = ""  # a condition, without which it cannot be done
    due: str = ""  # a condition, during which the screen says whom it waits for
    refusal: str = ""  # the words for that
    key: str = ""
    summary: str = ""
    menu: str = ""  # the title of a menu that it is in, under the game's
    also: str = ""  # everyday words that find it
    reply: str = ""  # its letter in the chooser: while it is due, or else just after a cost
    says: str = ""  # what it does, where an effect has it: "{who} marks {ticks}"
    tells: str = ""  # what the log and the story say that they did: "if refuse: refused; gave in"
    by_party: bool = False  # it is nobody's in particular
    each: ClockName | None = None  # it is no command, and is done whenever that clock advances
    players: bool = False  # a player may ask for it


class ChoiceRule(Procedure, frozen=True, kw_only=True):
    """A procedure that answers a result."""

    on: tuple[str, ...]  # results, tones, or "threat"
    rolls: tuple[str, ...] = ()  # the further rolls that it is for, which then offer no others
    kind: str = ""  # choices of one kind are listed and counted together
    rare: bool = False
    optional: bool = False  # the steps that are due are offered beside it, and pass it over
    keeps_open: bool = False  # another choice may follow it
    earned: bool = False  # it can still be taken once the price has been paid
    told: Literal["", "price", "part", "failure"] = ""  # how the story tells the attempt
    leaves: Literal["", "setback", "boon", "either", "wear"] = ""
    # What its outcome is like.
    lasting: bool = True  # or else it is only logged, unless it is given a rating
    draws: bool = False  # from the campaign's table of complications, if it has one
    room: Formula = 0  # someone can bear only so many
    rating: Rating | None = None
    tags: tuple[str, ...] = ()
    until: str = ""
    bonus: Number | None = None
    uses: Amount = 0
    free: Formula = 0
    lowers: str = ""  # on later rolls; or on this one, if it is not lasting


class Rank(Named, frozen=True):
    mark: Count = 1  # the ticks in one


class ClockKind(Named, frozen=True, kw_only=True):
    """Progress clocks that have a command of their own, and fill as fast as their rank says."""

    ranks: Annotated[tuple[Rank, ...], Meta(min_length=1)]
    boxes: Annotated[int, Meta(ge=1, le=20)] = 10
    ticks: Annotated[int, Meta(ge=1, le=5)] = 1  # in a box
    key: str = ""  # in the menu
    foes: str = ""  # a foe that is brought on gets one, of the rank that this track of theirs says


class Activity(Value, frozen=True):
    """The words for something that people try. Each list has commas between its terms."""

    name: Name
    words: str = ""  # that mean it
    likely: str = ""  # that mean it unless surer words say otherwise
    hints: str = ""  # that only tip the balance
    hurts: str = ""  # in a consequence that hampers it
    afresh: bool = False  # it takes the place of the shipped one of its name


class Suggestion(Value, frozen=True):
    text: Annotated[str, Meta(min_length=1)]
    rating: Rating = 2
    tags: tuple[str, ...] = ()
    boon: bool = False


class Stock(Value, frozen=True):
    choices: tuple[str, ...]
    lines: tuple[Suggestion, ...]
    stat: str = ""


class StatSet(Value, frozen=True):
    name: Name
    stats: tuple[Name, ...]


class Possession(Value, frozen=True):
    """What `has.NAME` counts, among someone's abilities and in the party's stash."""

    name: Name
    of: tuple[str, ...] = ()  # their names
    says: str = ""  # or words in an ability's text


class Words(Value, frozen=True):
    stat: Name = "stat"
    npc: Name = "NPC"
    adventure: Name = "adventure"
    mixed: Name = "mixed result"
    consequences: Name = "consequences"
    party: Name = "party"
    stash: Name = "stash"
    damage: Name = "damage"
    match: str = ""  # what a roll's match means

    def amount(self, count: int) -> str:
        """An amount of damage in the game's word, which may be a plural."""
        return f"{count:,} {self.damage.removesuffix('s') if count == 1 else self.damage}"

    def clock(self, name: ClockName | Duration) -> str:
        return self.adventure if name == "adventure" else name


class Aftermath(Value, frozen=True):
    """What any move's result also does, unless its own words speak of that."""

    on: tuple[Result, ...]
    when: Formula
    does: str
    unless: tuple[str, ...] = ()


class Edition(Value, frozen=True):
    has: Name  # a move, by which an imported book is known
    lacks: tuple[str, ...]  # tracks, commands and formula names that the screen then leaves out
    after: tuple[Aftermath, ...] = ()


class Ruleset(Value, frozen=True):
    title: Name
    roll: RollRule
    credit: str = ""
    harm_pool: str = ""
    armor: str = ""  # the number that comes off damage
    threats: bool = False
    goes_with_stats: tuple[str, ...] = ()  # keys and entries left out if the stats are renamed
    threat_pool: str = ""  # what the form for a threat suggests
    threat_kinds: tuple[ThreatKind, ...] = ()
    opposed: tuple[OpposedRule, ...] = ()  # the first that fits; with none, the same stat
    initiative: str = ""  # the stat that `fight roll` adds
    picks_turns: bool = False  # whoever has acted says who is next
    experience: bool = True  # the end of a session asks for it
    solo: bool = False  # a party of one is played with no GM, so its oracles are drawn in the open
    no_moves: str = ""  # for the rules card, until the campaign has some
    editions: tuple[Edition, ...] = ()
    reference: tuple[str, ...] = ()
    judging: tuple[str, ...] = ()
    words: Words = Words()
    stats: tuple[Stat, ...] = ()
    has: tuple[Possession, ...] = ()
    derived: tuple[Derived, ...] = ()
    stat_sets: tuple[StatSet, ...] = ()
    free_stats: FreeStats | None = None
    numbers: tuple[SheetNumber, ...] = ()
    pools: tuple[PoolRule, ...] = ()
    lists: tuple[ListRule, ...] = ()
    tracks: tuple[Track, ...] = ()
    options: tuple[Option, ...] = ()
    rolls: tuple[RollRule, ...] = ()
    procedures: tuple[Procedure, ...] = ()
    things: tuple[Thing, ...] = ()
    moves: tuple[Move, ...] = ()
    playbooks: tuple[Playbook, ...] = ()
    start: Start = Start()
    foes: tuple[ReadySheet, ...] = ()
    clocks: tuple[ClockKind, ...] = ()
    attack: AttackRule | None = None
    battle: BattleRule | None = None
    outcomes: OutcomeRules = OutcomeRules()
    choices: tuple[ChoiceRule, ...] = ()
    suggestions: tuple[Stock, ...] = ()
    activities: tuple[Activity, ...] = ()
    tables: tuple[str, ...] = ()  # shipped ones, which only the games that name them list

    @property
    def can_harm(self) -> bool:
        """Whether a foe has anything to lose."""
        return bool(self.harm_pool or self.threats)

    @property
    def ranges(self) -> tuple[str, ...]:
        return self.attack.ranges if self.attack else ()

    @property
    def attack_kinds(self) -> list[str]:
        return [one.name for one in self.attack.kinds] if self.attack else []

    @property
    def invoked(self) -> str:
        """The game's word for what an option names after a roll, such as "aspect"."""
        return next((one.names for one in self.options if one.names), "")

    @property
    def replies(self) -> list[RollRule | Procedure]:
        """The rolls and procedures that the chooser offers just after a cost."""
        steps: list[RollRule | Procedure] = [*self.rolls, *self.procedures]
        return [one for one in steps if one.reply and not one.due]

    @property
    def usual_pool(self) -> str:
        """The pool that damage comes from. Only a `harm_pool` puts anyone down."""
        return self.harm_pool or next((one.name for one in self.pools), "")

    def kind_of(self, clock: ProgressClock) -> ClockKind | None:
        kinds = (one for one in self.clocks if any(o.name == clock.rank for o in one.ranks))
        return next((one for one in kinds if clock.kind in ("", one.name)), None)

    def rank_of(self, clock: ProgressClock) -> int:
        """The place of a clock's rank, from 1, or 0 if it has none."""
        kind = self.kind_of(clock)
        return [one.name for one in kind.ranks].index(clock.rank) + 1 if kind else 0

    def foe_rank(self, who: Character) -> str:
        """The name of a foe's rank. It is blank for anyone who has none."""
        for kind in (one for one in self.clocks if one.foes and who.is_foe):
            if (place := who.tracks.get(kind.foes, 0)) > 0:
                return kind.ranks[:place][-1].name
        return ""

    def stat(self, name: str) -> Stat:
        """The stat of that name. A free-form stat has no entry, so one is made for it."""
        for stat in self.stats:
            if stat.name == name:
                return stat
        free = self.free_stats or FreeStats()
        label = next((one.label for one in self.derived if one.name == name), "")
        return Stat(name, label, default=free.untrained, min=free.min, max=free.max)

    def pool(self, name: str) -> PoolRule:
        """The pool of that name, or a blank one, since the log may name one that is gone."""
        return next((pool for pool in self.pools if pool.name == name), None) or PoolRule(name)

    def pool_field(self, pool: str) -> str:
        """The field that sets a pool's maximum; a stat of the same name has the plain one."""
        return f"{pool}.points" if any(stat.name == pool for stat in self.stats) else pool

    def list_giving(self, what: str) -> str:
        return next((one.name for one in self.lists if one.gives == what), "")

    @property
    def ability_list(self) -> str:
        """The list that takes what is learnt."""
        return self.list_giving("ability") or self.list_giving("power")

    @property
    def all_rolls(self) -> dict[str, RollRule]:
        """Every kind of roll, by its key in the file."""
        rolls = {"roll": self.roll} | {f"rolls[{at}]": one for at, one in enumerate(self.rolls, 1)}
        if self.attack and self.attack.roll:
            rolls["attack.roll"] = self.attack.roll
        return rolls

    def roll_named(self, name: str) -> RollRule:
        """The roll of that name, or else the main one. The log may name one that is gone."""
        if name == "attack" and self.attack:
            return self.attack.roll or self.roll
        return next((one for one in self.rolls if one.name == name), self.roll)

    def options_of(self, roll: str) -> list[Option]:
        """The options that are set before the roll of that name. An attack has the main roll's."""
        name = "roll" if roll in ("", "attack") else roll
        return [one for one in self.options if name in one.rolls and not one.after]

    @property
    def groups(self) -> dict[str, list[Option]]:
        groups: dict[str, list[Option]] = {}
        for option in self.options:
            if option.group:
                groups.setdefault(option.group, []).append(option)
        return groups

    @property
    def npcs_roll(self) -> bool:
        return self.battle is None


def searchable_results(rules: Ruleset) -> list[str]:
    """The results by which the log can be searched."""
    own = (fold(band.shown) for band in rules.roll.ranked)
    return [*dict.fromkeys([*own, *TONES, "hit", "miss", "threat"])]
