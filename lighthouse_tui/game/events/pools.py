"""Points lost, spent and regained."""

from typing import Literal, Self

from msgspec.structs import replace

from lighthouse_tui.game.events.base import CharacterEvent, Draft, Gone
from lighthouse_tui.game.events.outcomes import end_outcomes
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character, Pool
from lighthouse_tui.game.state.value import PARTY, Who

Reason = Literal["damage", "spending", "healing", "drop", "revival"]


class PoolChanged(CharacterEvent, frozen=True):
    pool: str
    by: int  # as it was stated, whatever the pool had room for
    reason: Reason
    arithmetic: str = ""
    dealer: Who | None = None  # whose dice those are
    level: Pool | None = None
    moved: int = 0
    is_harm: bool = False  # it is the pool that someone goes down without
    fell: bool = False
    piercing: bool = False
    pierces: int = 0  # so much armor is ignored, where `piercing` ignores it all
    soaked: int = 0  # by armor

    @property
    def mentions(self) -> tuple[int, ...]:
        return (self.who,) if self.dealer is None else (self.who, self.dealer)

    def apply(self, draft: Draft) -> Self:
        before, harm_pool = draft.sheet(self.who), draft.rules.harm_pool
        if self.pool not in before.pools:
            raise Gone(f"{before.name} has no {self.pool}.")
        is_harm = self.pool == harm_pool
        is_armored = is_harm and self.reason == "damage" and not self.piercing
        armor = max(0, before.numbers.get(draft.rules.armor, 0) - self.pierces) if is_armored else 0
        soaked = min(armor, max(0, -self.by))
        after = before.with_pool_changed(self.pool, self.by + soaked)
        draft.update(after)
        level = after.pools[self.pool]
        moved = level.now - before.pools[self.pool].now
        fell = after.is_down(harm_pool) and not before.is_down(harm_pool)
        return replace(self, level=level, moved=moved, is_harm=is_harm, fell=fell, soaked=soaked)


def harm(
    draft: Draft,
    who: Who,
    amount: int,
    arithmetic: str = "",
    dealer: Who | None = None,
    pierces: int = 0,
) -> PoolChanged:
    return PoolChanged(
        who, draft.rules.harm_pool, -amount, "damage", arithmetic, dealer, pierces=pierces
    )


def is_held(now: Campaign, rules: Ruleset, who: Character, pool: str) -> bool:
    """Whether a condition stops a pool being regained. A secret one would show, so cannot."""
    held = who.id, rules.pool(pool).held_by, False
    return any((one.who, one.text, one.secret) == held for one in now.outcomes)


class Rested(CharacterEvent, frozen=True):
    def apply(self, draft: Draft) -> None:
        resting = draft.campaign.party if self.who == PARTY else [draft.sheet(self.who)]
        for one in resting:
            pools = {
                name: pool
                if is_held(draft.campaign, draft.rules, one, name)
                else Pool(pool.max, pool.max)
                for name, pool in one.pools.items()
            }
            draft.update(replace(one, pools=pools))
        bearers = {self.who, *(one.id for one in resting)}
        end_outcomes(draft, lambda outcome: outcome.until == "rest" and outcome.who in bearers)
