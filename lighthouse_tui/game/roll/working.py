"""A roll as it fell, and what went into it."""

from typing import Literal

from lighthouse_tui.game.state.value import Value, Who
from lighthouse_tui.words import counted


class Roll(Value, frozen=True):
    """Scripts get this as JSON."""

    dice: tuple[int, ...]
    kept: tuple[int, ...]
    total: int
    result: str | None = None
    difficulty: int | None = None
    against: int | None = None
    rating: int | None = None
    band: str | None = None
    match: bool | None = None


class Term(Value, frozen=True, array_like=True):
    """One thing that bears on a roll."""

    kind: Literal["base", "amount", "advantage", "help", "difficulty", "boon", "setback", "option"]
    amount: int = 0
    cause: str = ""
    source: int = 0  # the id of the outcome or the character that is its cause
    bearer: int = 0  # of that outcome, if it is on the other side

    @property
    def text(self) -> str:
        match self.kind:
            case "base":
                return f"{self.cause} {self.amount}"
            case "amount":
                return f"{self.amount:+} {self.cause}".strip()
            case "advantage":
                return f"advantage ({self.cause})"
            case "help":
                return f"helped by {self.cause}"
            case "difficulty":
                return f"difficulty {self.amount}" + (f" ({self.cause})" if self.cause else "")
            case "boon" | "setback":
                return f"{self.kind}: {self.cause}"
            case "option":
                return self.cause


class Opposition(Value, frozen=True):
    """What a roll was up against: a defence, or other dice."""

    total: int
    defence: str = ""
    dice: tuple[int, ...] = ()
    each: bool = False  # of the dice is to be beaten by itself


class Score(Value, frozen=True):
    """All that is needed to grade a roll again, once an option has changed it."""

    numbers: tuple[tuple[str, int], ...]  # what its formulas were given
    faces: tuple[tuple[int, ...], ...]  # of each group of dice
    total: int
    against: int | None = None
    added: int = 0  # to the total, since the dice fell


class Cost(Value, frozen=True, array_like=True):
    who: Who
    effect: str


class Attack(Value, frozen=True):
    target: Who | None  # None for a bare defence
    means: str
    damage: int | None = None  # dealt on a hit
    arithmetic: str = ""
    weapon: str = ""
    pierces: int = 0


class Dues(Value, frozen=True):
    """What making a roll does to the sheets, besides its band's effect."""

    spends: str = ""  # the pool that pays for advantage
    costs: tuple[Cost, ...] = ()
    uses: tuple[int, ...] = ()  # of outcomes, by id
    abilities: tuple[str, ...] = ()  # of each of which it is a use
    attack: Attack | None = None


class Working(Value, frozen=True):
    added: tuple[Term, ...] = ()  # to the total
    pool: tuple[Term, ...] = ()  # what made the number of dice, where that needs saying
    remarks: tuple[Term, ...] = ()
    against: Opposition | None = None
    count: int = 0  # the dice in `pool`
    groups: tuple[tuple[str, int, int], ...] = ()  # if several: each one's name, dice and kept dice

    @property
    def asides(self) -> list[str]:
        """What is said after the arithmetic."""
        said = [term.text for term in self.remarks]
        if self.pool:
            sources = " ".join(term.text for term in self.pool)
            has_advantage = any(term.kind == "advantage" for term in self.remarks)
            said.insert(has_advantage, f"{counted(self.count, 'die', 'dice')}: {sources}")
        return said

    @property
    def facts(self) -> list[str]:
        return [*(term.text for term in self.added), *self.asides]

    @property
    def sources(self) -> tuple[int, ...]:
        terms = (*self.added, *self.pool, *self.remarks)
        return tuple([cause for one in terms for cause in (one.source, one.bearer) if cause])


class Shown(Value, frozen=True):
    """A roll as it would have read without the secrets that bore on it."""

    roll: Roll
    working: Working
