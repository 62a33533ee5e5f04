"""The part of a ruleset that says how dice are rolled and read, and what may bear on them."""

from itertools import zip_longest
from typing import Annotated, get_args

from msgspec import Meta, field

from lighthouse_tui.game.rules.formula import Formula
from lighthouse_tui.game.state.thing import Modifier
from lighthouse_tui.game.state.value import Amount, Name, Number, Rating, Result, Value

TONES: tuple[Result, ...] = get_args(Result)


class DiceRule(Value, frozen=True):
    """One named group of a roll's dice."""

    name: Name = "dice"
    count: Formula = 1
    sides: Formula = 6
    fate: bool = False  # the faces are -1, 0 and 1
    cut: Formula = 0  # so many of the highest are taken away
    keep: Formula | None = None  # and then only so many of the highest count
    explodes: bool = False
    opposes: bool = False  # they are the other side's
    void: str = ""  # a condition under which they add up to 0


class Band(Value, frozen=True):
    result: Result  # its tone
    low: Number | None = field(default=None, name="from")
    high: Number | None = field(default=None, name="to")
    meaning: str = ""
    name: str = ""
    label: str = ""
    when: str = ""  # a band that has a condition is tried ahead of those that have only a range
    reads: str = ""  # that condition, for the rules card
    does: str = ""
    raises: str = ""  # a group of options, by one step

    @property
    def key(self) -> str:
        return self.name or self.result

    @property
    def shown(self) -> str:
        return self.label or self.key

    def holds(self, grade: int) -> bool:
        above = self.low is None or self.low <= grade
        return above and (self.high is None or grade <= self.high)

    @property
    def span(self) -> str:
        if self.low is None:
            return "any" if self.high is None else f"{self.high} or less"
        if self.high is None:
            return f"{self.low} or more"
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"


class MarginRating(Value, frozen=True):
    low: Amount = field(name="from")
    rating: Rating


class Lender(Value, frozen=True):
    """An ability whose holder's stat may be the number that a roll asks for."""

    ability: Name
    stat: Name
    otherwise: str = ""  # what any other number stands for


class RollRule(Value, frozen=True, kw_only=True):
    dice: Annotated[tuple[DiceRule, ...], Meta(min_length=1, max_length=6)]
    total: str
    bands: Annotated[tuple[Band, ...], Meta(min_length=1, max_length=20)]
    against: Formula = ""  # the number that the total is up against
    grade: str = ""  # what the ranges are of; or else the total, less any `against`
    shift: str = ""  # moves the result along the bands
    match: str = ""
    cap: Number | None = None  # the highest total
    summary: str = ""
    advantage: bool = False  # it offers `adv` and `spend`
    difficulty: Number = 1
    step: Amount = 1
    lender: Lender | None = None
    margins: tuple[MarginRating, ...] = ()
    help: Formula = 1  # what a helper adds
    helping: str = ""  # an effect on the helper
    leading: str = ""  # an effect on a group's leader, for each one's roll; the best is for all
    does: str = ""  # an effect on the roller, each time that the dice are thrown
    # The rest are for a roll that has a command of its own.
    name: str = ""
    label: str = ""
    key: str = ""  # in the menu
    menu: str = ""  # the title of a menu that it is in, under the game's
    also: str = ""  # everyday words that find it
    reply: str = ""  # its letter in the chooser: while it is due, or else just after a cost
    due: str = ""  # a condition, during which the screen offers it
    of: str = "stat"  # what `stat` is: that, "clock", "number", or a formula
    by_party: bool = False  # nobody in particular rolls it
    stats: tuple[str, ...] = ()  # those that it can be made with
    opens_choice: bool = True
    ignores_outcomes: bool = False
    gm: bool = False  # a player may not make it

    def __hash__(self) -> int:
        # Odds are kept by rule at every key, which must not hash all its bands.
        return hash((self.name, self.total))

    @property
    def shown(self) -> str:
        return self.label or self.name.title()

    @property
    def results(self) -> tuple[Result, ...]:
        """The tones that this roll has, worst first."""
        used = {band.result for band in self.bands}
        return tuple(result for result in TONES if result in used)

    @property
    def ranked(self) -> list[Band]:
        """The bands, worst first."""
        return sorted(self.bands, key=lambda band: TONES.index(band.result))

    @property
    def names(self) -> list[str]:
        """The names of the roll's results, and then any tone that is not among them."""
        return [*dict.fromkeys([*(band.key for band in self.ranked), *self.results])]

    def band(self, name: str) -> Band | None:
        """The band of that name, or else the plainest band of that tone."""
        named = [band for band in self.bands if band.key == name]
        toned = [band for band in self.bands if band.result == name]
        return next(iter(named or sorted(toned, key=lambda band: bool(band.when))), None)


class Option(Modifier, frozen=True):
    """Something that may be done to a roll, before it or after it."""

    name: Name
    label: str = ""
    key: str = ""
    does: str = ""  # its price, and whatever else follows from it
    rolls: tuple[str, ...] = ("roll",)  # the commands that offer it
    number: bool | Amount = False  # it is given as NAME=N, which may have this limit
    group: str = ""  # exactly one of a group is on
    usual: bool = False
    unlisted: bool = False  # one of a group that is reached only by a step along it
    worth: Amount = 1  # what formulas get for its group's name
    excludes: tuple[str, ...] = ()
    gm: bool = False  # a player may not switch it on
    opens: str = ""  # the procedure that asks its price, when it is switched on
    after: bool = False
    score: str = ""  # a formula that takes the total's place
    reroll: bool | str = False  # all the roller's dice, or each `face` that meets this condition
    repeats: bool = False  # it may be used more than once on a roll
    names: str = ""  # what the GM must name to use it, such as "aspect"
    hostile: str = ""  # an effect on a foe whose own it is, when it is paid for

    @property
    def shown(self) -> str:
        return self.label or self.name.title()

    @property
    def most(self) -> int:
        return 100 if self.number is True else self.number or 1


class Move(Value, frozen=True):
    name: Name
    stats: tuple[str, ...] = ()  # any of them will do
    # By result or tone: its words, and then any things to pick from.
    results: dict[str, str | tuple[str, ...]] = {}
    does: dict[str, str | tuple[str, ...]] = {}  # the effect of each of those
    of_clock: bool = False  # it is made with the roll of a clock, and with no other
    needs: str = ""  # what it adds that no sheet has, and so has to be given as +N
    secret: bool = False  # the players have yet to hear of it
    learnt: bool = False  # it is for those who have the ability of its name
    ability: str = ""  # or for those who have this one, which is a card
    text: str = ""  # all its words
    values: dict[str, str] = {}  # a formula for any of its stats that the sheet does not have
    reasons: dict[str, str] = {}  # by stat, when it is the one to roll
    whole: bool = False  # its results say all that follows, and wait until they are accepted
    in_part: tuple[str, ...] = ()  # the tones whose words say more than their effects do
    unrolled: bool = False  # it is only made, and has its words and picks under "success"
    roll: str = ""  # the one that it is made with, if that is neither the main one nor a clock's
    kind: str = ""  # of the clock that it rolls or marks
    opens: tuple[str, ...] = ()  # the commands that may come before it
    # By tone: how many may be picked, and of how many at the head of its list.
    limits: dict[str, tuple[Amount, Amount]] = {}

    def parts_for(self, band: Band, rule: RollRule) -> list[tuple[str, str]]:
        """The words and the effect of a result, and then those of each thing to pick.

        A result that has none takes those of its tone, as a critical does a success's.
        """
        alike = (one.key for one in rule.bands if one.result == band.result)
        name = next((one for one in (band.key, band.result, *alike) if one in self.results), "")
        words, effects = (
            (found,) if isinstance(found, str) else found
            for found in (self.results.get(name, ()), self.does.get(name, ()))
        )
        return list(zip_longest(words, effects[: len(words)], fillvalue=""))
