"""A character's numbers as columns, with as much detail as the pane has room for."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import msgspec

from lighthouse_tui.forms.sheet import entries_of, entry_label, stat_figure
from lighthouse_tui.game.rules.ruleset import Derived, PoolRule, Ruleset, SheetNumber, Stat
from lighthouse_tui.game.sheets.tracks import count_on, tracks_of, value_of
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character, Pool, Track
from lighthouse_tui.tui.parts import bar
from lighthouse_tui.tui.text import Line, Span, cells, fit, flow, padded, width_of, wrap
from lighthouse_tui.words import dotted, join_list, on_one_line

_SHORTEST_NAME = 9
_ROOMY = 56  # the width from which a sheet's labels have a column of their own
_BAR_WIDTHS = (3, 4, 5, 6, 10)  # by richness


class Column(msgspec.Struct, frozen=True):
    heading: str
    width: int
    cell: Callable[[Character], Line]
    short: str = ""  # for a heading that does not fit


class Columns:
    def __init__(
        self,
        campaign: Campaign,
        rules: Ruleset,
        people: Sequence[Character],
        name_width: int,
        width: int,
        above: "Columns | None" = None,
    ) -> None:
        """The first columns line up with those `above`."""
        self._campaign, self._rules, self._people = campaign, rules, people
        self._are_npcs = all(who.npc for who in people)
        self._measured: list[Character] = [*people, *(above._measured if above else ())]
        self._richness: int = above._richness if above else 4
        for richness in range(self._richness, -1, -1):
            self._richness = richness
            self._columns = self._choose(richness)
            spare = width - sum(column.width + self._gap for column in self._columns)
            # Names are cut short before the last few details go.
            needed = name_width if richness > 2 else min(name_width, _SHORTEST_NAME + richness)
            if spare >= needed:
                break
        # However many a game has, what does not fit is shown with the selected character.
        while spare < min(name_width, _SHORTEST_NAME) and len(self._columns) > 1:
            spare += self._columns.pop().width + self._gap
        self.name_width = max(min(name_width, _SHORTEST_NAME), min(name_width + 1, spare))

    @property
    def left_out(self) -> list[Column]:
        rules, shown = self._rules, {one.heading for one in self._columns}
        paying = {stat.pool for stat in rules.stats}
        return [
            *(
                self._pool(one, 0)
                for one in rules.pools
                if one.name not in paying and one.brief not in shown
            ),
            *(self._number(one) for one in rules.numbers if (one.short or one.shown) not in shown),
            *(
                self._stat(one, 0)
                for one in rules.stats
                if one.shown not in shown and not (one.group or self._is_blank(one))
            ),
            *(
                self._track(one, 0)
                for one in rules.tracks
                if one.shown not in shown and not one.party
            ),
        ]

    def headings(self) -> Line:
        gap = " " * self._gap
        headings = [
            padded((o.short if o.heading[o.width :] and o.short else o.heading)[: o.width], o.width)
            for o in self._columns
        ]
        return (Span("".join(gap + heading for heading in headings), "dim"),)

    def cells(self, who: Character) -> Line:
        if not self._columns:
            return ()
        gap = Span(" " * self._gap)
        *first, last = self._columns
        spans = [span for one in first for span in (gap, *fit(one.cell(who), one.width))]
        return (*spans, gap, *last.cell(who))

    def _choose(self, richness: int) -> list[Column]:
        """`richness` runs from 0, the barest, to 4."""
        rules = self._rules
        self._gap = 2 if richness > 1 else 1
        paying = {stat.pool for stat in rules.stats} - {rules.harm_pool}
        pools = [pool for pool in rules.pools if pool.name not in paying]
        if richness > 2 or (richness and self._are_npcs):
            numbers = tuple(one for one in rules.numbers if not one.aside)
        elif richness > 0 or len(pools) < 2:
            numbers = rules.numbers[:1]
        else:
            numbers = ()
        if ranks := [one.foes for one in rules.clocks if one.foes and self._are_npcs]:
            return [self._track(one, 0) for one in rules.tracks if one.name in ranks]
        if self._are_npcs and not rules.npcs_roll:
            pools = [pool for pool in pools if pool.name == rules.harm_pool]
        columns = []
        for pool in pools:
            has_bar = richness > 0 or pool.name == rules.harm_pool
            columns.append(self._pool(pool, _BAR_WIDTHS[richness] if has_bar else 0))
        columns += [self._number(number) for number in numbers]
        own = (one for one in rules.tracks if not (one.party or one.aside or one.hidden))
        tracks = [one for one in own if one.npcs or not self._are_npcs]
        # The first track is the one that is watched. The rest give way to the stats.
        columns += [self._track(one, _BAR_WIDTHS[richness]) for one in tracks[:1]]
        stats = [stat for stat in rules.stats if not (stat.group or self._is_blank(stat))]
        columns += [self._stat(stat, richness) for stat in stats]
        columns += [self._track(one, 0) for one in tracks[1:]]
        groups = {stat.group for stat in rules.stats if not self._is_blank(stat)}
        columns += [self._derived(one, richness) for one in rules.derived if one.name in groups]
        if rules.free_stats:
            columns.append(Column(f"{rules.words.stat.title()}s", 8, self._traits))
        return columns

    def _is_blank(self, stat: Stat) -> bool:
        """Whether these are NPCs for whom the stat says nothing."""
        return self._are_npcs and all(
            self._never_rolls(who) or not who.stats[stat.name] for who in self._people
        )

    def _never_rolls(self, who: Character) -> bool:
        return who.npc and not self._rules.npcs_roll

    def _digits(self, pool: str) -> int:
        return len(str(max((who.pools[pool].max for who in self._measured), default=0)))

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

        return Column(rule.short or rule.shown, _with_space(bar_width) + 2 * digits + 1, cell)

    def _track(self, rule: Track, bar_width: int) -> Column:
        def parts(who: Character) -> tuple[Line, str]:
            tracks = tracks_of(self._campaign, self._rules, who)
            if not (track := next((one for one in tracks if one.name == rule.name), None)):
                return (), ""
            count = count_on(self._campaign, who, track)
            is_unmoved = count == track.first and track.name not in who.maxima
            is_rank = who.npc and any(one.foes == track.name for one in self._rules.clocks)
            if track.aside and is_unmoved and not is_rank:
                return (), ""
            if is_rank:
                return (), dotted(str(count), self._rules.foe_rank(who))
            if not (bar_width and track.most and not track.min):
                return (), track.level(count)
            filled, empty = bar(count, track.most, bar_width)
            # A bar is red when it is low, and a track may be at its worst when it is high.
            left = track.most - count if track.bad == (track.direction == "up") else count
            role = bar(left, track.most, bar_width)[0].role if track.bad else "accent"
            return (Span(filled.text, role), empty, Span(" ")), track.level(count)

        def cell(who: Character) -> Line:
            gauge, level = parts(who)
            return (*gauge, Span(level))

        widest = max((width_of(cell(who)) for who in self._people), default=0)
        return Column(rule.shown, max(widest, min(cells(rule.shown), 9)), cell)

    def _derived(self, rule: Derived, richness: int) -> Column:
        room = min(8, cells(rule.shown)) if richness > 1 else 3

        def cell(who: Character) -> Line:
            value = value_of(self._campaign, self._rules, who, rule.name)
            return () if who.npc and not value else (Span(f"{value:^{room}}"),)

        return Column(rule.shown, room, cell)

    def _number(self, rule: SheetNumber) -> Column:
        def text(who: Character) -> str:
            is_blank = rule.aside and (who.npc or not who.numbers[rule.name])
            return "" if is_blank else who.figure(rule.name, rule.signed)

        heading = rule.short or rule.shown
        width = max([cells(heading), *(len(text(who)) for who in self._people)])
        return Column(heading, width, lambda who: (Span(f"{text(who):^{width}}"),))

    def _stat(self, stat: Stat, richness: int) -> Column:
        def value(who: Character) -> str:
            return "" if self._never_rolls(who) else stat_figure(self._rules, who.stats[stat.name])

        width = max((len(value(who)) for who in self._people), default=1)
        if not stat.pool or richness < 2 or self._are_npcs:
            room = max(width, 3 if richness < 1 else min(9, len(stat.shown)))
            return Column(stat.shown, room, lambda who: (Span(f"{value(who):^{room}}"),))
        digits, bar_width = self._digits(stat.pool), 5 if richness > 3 else 0

        def cell(who: Character) -> Line:
            pool = who.pools[stat.pool]
            gauge = (Span(" "), *bar(pool.now, pool.max, bar_width)) if bar_width else ()
            return (Span(f"{value(who):>{width}}"), *gauge, Span(f" {pool.now:>{digits}}pt", "dim"))

        heading = min(9, cells(stat.shown)) if richness > 2 else 5
        return Column(
            stat.shown,
            max(heading, width + _with_space(bar_width) + digits + 3),
            cell,
            stat.shown[:5],
        )

    def _traits(self, who: Character) -> Line:
        best_first = sorted(who.stats.items(), key=lambda pair: -pair[1])
        return tuple(
            span
            for name, value in best_first
            for span in (Span(f"{self._rules.stat(name).shown} ", "dim"), Span(f"{value}  "))
        )


def _with_space(bar_width: int) -> int:
    return bar_width + 1 if bar_width else 0


def belongings(who: Character, campaign: Campaign, rules: Ruleset) -> dict[str, str]:
    """A character's tracks, lists and items, by label."""
    own = [one for one in tracks_of(campaign, rules, who) if one in campaign.tracks]
    tracks = [
        f"{one.shown} {one.level(count_on(campaign, who, one))}" for one in own if not one.party
    ]
    listed = {"Tracks": tracks} | {
        label: [entry_label(who, one) for one in entries]
        for label, entries in entries_of(campaign, rules, who).items()
    }
    return {label: join_list(texts).removesuffix(";") for label, texts in listed.items() if texts}


def details(
    who: Character,
    campaign: Campaign,
    rules: Ruleset,
    left_out: Sequence[Column],
    width: int,
    height: int,
) -> list[Line]:
    """The rest of a sheet, which the columns leave out."""
    pools = {one.shown: who.pools[one.pool] for one in rules.stats if one.pool and not who.npc}
    traits = [f"{rules.stat(name).shown} {n}" for name, n in who.stats.items() if rules.free_stats]
    others = [
        (one.heading, "".join(span.text for span in one.cell(who)).strip())
        for one in left_out
        if not rules.foe_rank(who)  # such a foe never rolls, and has only its clock to lose
    ]
    aside = {one.short or one.shown for one in rules.numbers if one.aside}
    groups: dict[str, list[str]] = {}
    for stat in (one for one in rules.stats if one.group and who.stats[one.name]):
        groups.setdefault(stat.group.title(), []).append(f"{stat.shown} {who.stats[stat.name]}")
    listed = {
        f"{rules.words.stat.title()}s": ", ".join(traits),
        **{group: ", ".join(stats) for group, stats in groups.items()},
        "Also": ", ".join(f"{head} {text}" for head, text in others if text and head not in aside),
        **belongings(who, campaign, rules),
        "Numbers": ", ".join(f"{head} {text}" for head, text in others if text and head in aside),
        "Notes": on_one_line(who.notes),
    }
    said = tuple((label, text) for label, text in listed.items() if text)
    return _laid_out(tuple(pools.items()), said, width, height)


@lru_cache(maxsize=32)
def _laid_out(
    pools: tuple[tuple[str, Pool], ...], said: tuple[tuple[str, str], ...], width: int, height: int
) -> list[Line]:
    """A line for each label if they all fit, and otherwise run together."""
    margin = max((cells(label) for label, _ in said), default=0) if width >= _ROOMY else 0
    parts = [(Span(f"{label:<{margin}} ", "dim"), Span(text)) for label, text in said]
    gauges = _gauges(dict(pools), width)
    lines = [*gauges, *(line for part in parts for line in wrap(part, width, max(2, margin + 1)))]
    labelled = [(Span(f"{label.text.strip()} ", "dim"), text) for label, text in parts]
    for run in (labelled, [one[1:] for one in parts]):
        if len(lines) > height and parts:
            together = [span for part in run for span in (Span(" · ", "dim"), *part)][1:]
            lines = [*gauges, *wrap(together, width)]
    if len(lines) > height > 0:
        lines[height - 1] = fit((*lines[height - 1], Span("…", "dim")), width)
    return lines


def _gauges(pools: dict[str, Pool], width: int) -> list[Line]:
    """A sheet's gauges on one line, in the fullest form that fits."""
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
