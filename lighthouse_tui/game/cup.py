"""The dice of one request. It keeps what was thrown, so that a correction can use the same dice."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from random import Random

from lighthouse_tui.dice import rolling
from lighthouse_tui.dice.expression import Dice, Expression, dice_in
from lighthouse_tui.dice.source import Source, check_count, check_sides, check_total
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.value import Value
from lighthouse_tui.words import counted

Faces = Sequence[int] | None  # real dice, if any were typed in


class Thrown(Value, frozen=True, array_like=True):
    purpose: str
    dice: str
    faces: tuple[int, ...]
    who: int = 0  # in a roll that several can make


class Cup:
    def __init__(self, rng: Random, earlier: Sequence[Thrown] = ()) -> None:
        self.rng, self._earlier = rng, list(earlier)
        self.thrown: list[Thrown] = []
        self._holder, self._others = 0, set[int]()
        self._offered: list[int] | None = None

    @contextmanager
    def offering(self, typed: Faces) -> Iterator[None]:
        """Offer real dice to whatever is thrown within, in order. All of them must be used."""
        if typed is None:
            yield
            return
        self._offered = left = list(typed)
        yield
        self._offered = None
        if left:
            taken = counted(len(typed) - len(left), "die", "dice")
            raise Refusal(f"That throws {taken}, not {len(typed):,}.")

    def offered(self, count: int, typed: Faces) -> Faces:
        if typed is not None or self._offered is None or not count:
            return typed
        taken, self._offered[:count] = self._offered[:count], []
        return taken

    def earlier(self, purpose: str, count: int, die: str) -> tuple[int, ...]:
        """The dice of that kind that the step being corrected threw, up to a count."""
        for thrown in self._own(purpose):
            if thrown.dice.lstrip("0123456789") == die:
                self._earlier.remove(thrown)
                return thrown.faces[:count]
        return ()

    def hand_to(self, who: int, everyone: Iterable[int]) -> None:
        """Deal a corrected step's dice: rollers keep theirs, and a newcomer takes a leaver's."""
        has_own = any(one.who == who for one in self._earlier)
        others = [one.who for one in self._earlier] if has_own else everyone
        self._holder, self._others = who, {*others} - {who}

    def roll(self, count: int, sides: int, typed: Faces, purpose: str = "roll") -> tuple[int, ...]:
        check_sides(sides)
        return self.throw(count, range(1, sides + 1), typed, purpose)

    def throw(
        self, count: int, faces: range, typed: Faces, purpose: str = "roll", is_summed: bool = False
    ) -> tuple[int, ...]:
        """Throw dice. Where only the sum matters, one real number may stand for all the faces."""
        check_count(count)
        dice = Dice(count, faces)
        given = self.faces_for(purpose, str(dice), typed)
        if typed is None:
            given = self._refitted(purpose, dice, given, is_summed)
        if is_summed and given is not None and len(given) == 1 < count:
            check_total(count, faces, given[0])
            thrown = tuple(given)
        else:
            source = Source(self.rng, given)
            source.expect(count)
            thrown = tuple(source.throw(faces) for _ in range(count))
        self.keep(purpose, str(dice), thrown)
        return thrown

    def evaluate(self, expression: Expression, typed: Faces, purpose: str) -> rolling.DiceResult:
        groups = list(dice_in(expression))
        dice = " ".join(map(str, groups))
        typed = self.offered(sum(one.count for one in groups), typed)
        given = self.faces_for(purpose, dice, typed)
        if given is None and len(groups) == 1 and not (groups[0].explodes or groups[0].rerolls):
            given = self._refitted(purpose, groups[0], None, False)
        rolled = rolling.roll(expression, self.rng, given)
        self.keep(purpose, dice, rolled.dice)
        return rolled

    def amount(self, expression: Expression, typed: Faces = None) -> tuple[int, str]:
        """Roll an amount, which is never below 0, and give its arithmetic if it had dice."""
        rolled = self.evaluate(expression, typed, "amount")
        return max(0, rolled.total), f"{expression}: {rolled.shown}" if rolled.dice else ""

    def faces_for(self, purpose: str, dice: str, typed: Faces) -> Faces:
        """Real dice, or else those that the step being corrected threw for the same purpose."""
        for thrown in self._own(purpose):
            if thrown.dice == dice:
                self._earlier.remove(thrown)
                return thrown.faces if typed is None else typed
        return typed

    def _own(self, purpose: str) -> list[Thrown]:
        return [o for o in self._earlier if o.purpose == purpose and o.who not in self._others]

    def _refitted(self, purpose: str, dice: Dice, same: Faces, is_summed: bool) -> Faces:
        """A corrected step's earlier faces, with new ones added or spare ones dropped to fit."""
        count, fell = dice.count, same
        for thrown in self._own(purpose) if same is None else ():
            plain = re.fullmatch(r"(\d+)(d\w+?)(?:k[hl]?\d+)?", thrown.dice)
            if plain and f"1{plain[2]}" == str(Dice(1, dice.faces)):
                self._earlier.remove(thrown)
                count, fell = int(plain[1]), thrown.faces
                break
        if fell is None or (same is not None and is_summed):
            return fell
        if len(fell) < count:  # only their total was typed
            fell = [(fell[0] + at) // count for at in range(count)]
        more = [self.rng.choice(dice.faces) for _ in range(dice.count - len(fell))]
        return [*fell[: dice.count], *more]

    def keep(self, purpose: str, dice: str, faces: tuple[int, ...]) -> None:
        if faces:
            self.thrown.append(Thrown(purpose, dice, faces, self._holder))
