"""A character's numbers as columns, with as much detail as the pane has room for."""

from collections.abc import Callable, Sequence

import msgspec

from lighthouse_tui.model.character import Character, Pool
from lighthouse_tui.model.ruleset import PoolRule, Ruleset, SheetNumber, Stat
from lighthouse_tui.ui.text import Line, Span, bar, cells, fit, flow, padded, wrap

_SHORTEST_NAME = 9


class Column(msgspec.Struct, frozen=True):
    heading: str
    width: int
    cell: Callable[[Character], Line]


class Columns:
    def __init__(
        self, rules: Ruleset, people: Sequence[Character], name_width: int, width: int
    ) -> None:
        self._rules, self._people = rules, people
        for richness in (4, 3, 2, 1, 0):
            self._columns = self._choose(richness)
            spare = width - sum(column.width + self._gap for column in self._columns)
            if spare >= (
                name_width if richness > 2 else min(name_width, _SHORTEST_NAME + richness)
            ):
                break
        self.name_width = max(min(name_width, _SHORTEST_NAME), min(name_width + 1, spare))

    def headings(self) -> Line:
        gap = " " * self._gap
        shown = [one.heading[: one.width] for one in self._columns]
        widths = [one.width for one in self._columns]
        return (
            Span("".join(gap + padded(*pair) for pair in zip(shown, widths, strict=True)), "dim"),
        )

    def cells(self, who: Character) -> Line:
        gap = Span(" " * self._gap)
        *first, last = self._columns
        spans = [span for one in first for span in (gap, *fit(one.cell(who), one.width))]
        return (*spans, gap, *last.cell(who))

    def _choose(self, richness: int) -> list[Column]:
        rules = self._rules
        self._gap = 2 if richness > 1 else 1
        paying = {stat.pool for stat in rules.stats} - {rules.harm_pool}
        pools = [pool for pool in rules.pools if pool.name not in paying]
        numbers = rules.numbers if richness > 2 else rules.numbers[: richness > 0 or len(pools) < 2]
        bar_width = (3, 4, 5, 6, 10)[richness]
        return [
            *(
                self._pool(pool, bar_width if richness or pool.name == rules.harm_pool else 0)
                for pool in pools
            ),
            *map(self._number, numbers),
            *(self._stat(stat, richness) for stat in rules.stats),
            *(
                [Column(f"{rules.words.stat.title()}s", 8, self._traits)]
                if rules.free_stats
                else []
            ),
        ]

    def _never_rolls(self, who: Character) -> bool:
        return who.npc and self._rules.battle is not None

    def _digits(self, pool: str) -> int:
        return len(str(max((who.pools[pool].max for who in self._people), default=0)))

    def _pool(self, rule: PoolRule, bar_width: int) -> Column:
        digits = self._digits(rule.name)

        def cell(who: Character) -> Line:
            pool = who.pools[rule.name]
            level = Span(f"{pool.now:>{digits}}/{pool.max}")
            if rule.name == self._rules.harm_pool and not pool.now:
                return (Span("down", "failure"),)
            if rule.name != self._rules.harm_pool and self._never_rolls(who):
                return ()
            return (
                (*bar(pool.now, pool.max, bar_width), Span(" "), level) if bar_width else (level,)
            )

        return Column(rule.short or rule.shown, bar_width + bool(bar_width) + 2 * digits + 1, cell)

    def _number(self, rule: SheetNumber) -> Column:
        def text(who: Character) -> str:
            return f"{who.numbers[rule.name]:{'+' if rule.signed else ''}}"

        heading = rule.short or rule.shown
        width = max([cells(heading), *(len(text(who)) for who in self._people)])
        return Column(heading, width, lambda who: (Span(f"{text(who):^{width}}"),))

    def _stat(self, stat: Stat, richness: int) -> Column:
        def value(who: Character) -> str:
            return "" if self._never_rolls(who) else stat_text(who.stats[stat.name], self._rules)

        width = max((len(value(who)) for who in self._people), default=1)
        if not stat.pool or richness < 2:
            room = max(width, 3 if richness < 1 or stat.pool else min(8, len(stat.shown)))
            return Column(stat.shown, room, lambda who: (Span(f"{value(who):^{room}}"),))
        digits, bar_width = self._digits(stat.pool), 5 if richness > 3 else 0

        def cell(who: Character) -> Line:
            pool = who.pools[stat.pool]
            gauge = (Span(" "), *bar(pool.now, pool.max, bar_width)) if bar_width else ()
            return (Span(f"{value(who):>{width}}"), *gauge, Span(f" {pool.now:>{digits}}", "dim"))

        return Column(stat.shown, max(5, width + bar_width + bool(bar_width) + digits + 1), cell)

    def _traits(self, who: Character) -> Line:
        best_first = sorted(who.stats.items(), key=lambda pair: -pair[1])
        return tuple(
            span
            for name, value in best_first
            for span in (Span(f"{self._rules.stat(name).shown} ", "dim"), Span(f"{value}  "))
        )


def stat_text(value: int, rules: Ruleset) -> str:
    """A modifier has a sign; a number of dice has none."""
    return f"{value:+}" if rules.roll.mechanic == "total" else str(value)


def details(who: Character, rules: Ruleset, width: int, height: int) -> list[Line]:
    """A line for each thing if they all fit, and otherwise run together."""
    pools = {one.shown: who.pools[one.pool] for one in rules.stats if one.pool and not who.npc}
    traits = [f"{rules.stat(name).shown} {n}" for name, n in who.stats.items() if rules.free_stats]
    items = [one.name + f" ({one.state})" * (one.state != "sound") for one in who.items]
    listed = [
        (f"{rules.words.stat.title()}s", traits),
        *((rule.shown, who.lists.get(rule.name, ())) for rule in rules.lists),
        ("Items", items),
        ("Notes", [who.notes] if who.notes else []),
    ]
    parts = [(Span(f"{label} ", "dim"), Span(", ".join(texts))) for label, texts in listed if texts]
    gauges = _gauges(pools, width)
    lines = [*gauges, *(line for part in parts for line in wrap(part, width, 2))]
    if len(lines) > height and parts:
        together = [span for _, texts in parts for span in (Span(" · ", "dim"), texts)][1:]
        lines = [*gauges, *wrap(together, width)]
    if len(lines) > height > 0:
        lines[height - 1] = (*fit(lines[height - 1], width - 1), Span("…", "dim"))
    return lines


def _gauges(pools: dict[str, Pool], width: int) -> list[Line]:
    """On one line, in the fullest form that fits."""
    for letters, bar_width, shows_max in (
        (12, 6, True),
        (5, 4, True),
        (5, 3, False),
        (3, 3, False),
    ):
        chips = [
            (
                Span(f"{label[:letters]} ", "dim"),
                *bar(pool.now, pool.max, bar_width),
                Span(f" {pool.now}/{pool.max}".ljust(6) if shows_max else f" {pool.now:<2}"),
            )
            for label, pool in pools.items()
        ]
        if len(lines := flow(chips, width, 1)) <= 1:
            break
    return lines
