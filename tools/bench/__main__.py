"""Runs the measures, and prints each beside its target as Markdown."""

import compileall
import os
import tempfile
from functools import cached_property
from pathlib import Path
from statistics import mean, median, quantiles

import click

import lighthouse_tui
from tools.bench import campaigns, measures, notes, phones, vaults, waits
from tools.bench.measures import BASELINE, Samples

USUAL, LONG, LARGE, NOTES = "usual", "150,000 entries", "large", "5,000 notes"
_LARGEST_POOLS = {
    "lighthouse": "body=3",
    "lumen": "force=6 flow=5 focus=4",
    "lightspress": "wit=5 grit=4 charm=3",
    "forged": "prowl=4 hunt=3 sway=2 study=1",
    "pbta": "str=3",
    "ironsworn": "edge=3 heart=2",
    "fate": "fight=4 notice=3",
    "duality": "wit=5 grit=2",
    "thorns": "wit=4 grit=3",
    "cuts": "wit=6 grit=4",
    "steps": "wit=12 grit=8",
    "pushes": "wit=10 grit=6",
}
Figure = tuple[float, float, float]  # what was measured, what it is set against, and the limit


def _row(measure: str, *figures: Figure, unit: str = "") -> None:
    results = "; ".join(f"{one:.0f} {unit}" if unit else _time(one) for one, _, _ in figures)
    ratios = "; ".join(
        f"{one / floor:.2f}" if one / floor <= limit else f"**{one / floor:.2f}, missed**"
        for one, floor, limit in figures
    )
    limits = "; ".join(f"{limit:g}" for _, _, limit in figures)
    print(f"| {measure} | {results} | {ratios} | {limits} |", flush=True)


def _time(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.{seconds < 0.02:d}f} ms"


def _all(samples: Samples) -> list[float]:
    """The keys that only open a dialog are quick, so they are kept from flattering the rest."""
    named = (some for action, some in samples.items() if not action.startswith("open"))
    return [seconds for some in named for seconds in some]


class Bench:
    def __init__(self, folder: Path, rounds: int) -> None:
        self._folder, self._rounds = folder, rounds
        self.asides: list[str] = []

    @cached_property
    def _campaigns(self) -> dict[str, Path]:
        folder = self._folder
        vault = vaults.make(folder / "vault", 5_000)
        return {
            USUAL: campaigns.make(folder / "usual.toml"),
            LONG: campaigns.make_old(folder / "long.toml", 1000),
            LARGE: campaigns.make(folder / "large.toml", 194, 500, 500),
            NOTES: campaigns.with_notes(campaigns.make(folder / "notes.toml"), vault),
        }

    @cached_property
    def _tables(self) -> Path:
        return campaigns.make_tables(self._folder / "tables.md")

    def keys(self) -> None:
        keys = measures.keys(self._campaigns, self._rounds)
        floor, usual = median(keys[BASELINE]["key"]), _all(keys[USUAL])
        _row(
            f"A key, painted and saved: median; 95th percentile (bare app {_time(floor)})",
            (median(usual), floor, 2.2),
            (quantiles(usual, n=20)[-1], floor, 3.5),
        )
        others = ((LONG, 1.2), (NOTES, 1.2), (LARGE, 2))
        _row(
            "A key with 150,000 entries; 5,000 notes; the large campaign, against the usual one",
            *((median(_all(keys[name])), median(usual), limit) for name, limit in others),
        )
        each = (f"{action} {_time(median(some))}" for action, some in keys[USUAL].items())
        self.asides.append(f"Each key: {', '.join(each)}.")

    def waits(self) -> None:
        path = campaigns.make_old(self._folder / "tenfold.toml", 1000, npcs=174, outcomes=200)
        vault = vaults.make(self._folder / "unindexed", 5_000)
        found = waits.longest_waits(campaigns.play_on(path, 1_000), self._tables, vault)
        floor, slowest = measures.bare_key(), max(found, key=found.__getitem__)
        _row(
            f"The longest wait of any key during long work ({slowest})", (found[slowest], floor, 12)
        )
        self.asides.append(f"Each wait: {', '.join(f'{k} {_time(v)}' for k, v in found.items())}.")

    def corrections(self) -> None:
        path = campaigns.play_on(campaigns.make(self._folder / "past.toml"))
        samples = measures.corrections(path, self._rounds)
        both = median(map(sum, zip(samples["shown"], samples["made"], strict=True)))
        _row(
            "Correcting a step 100 back, shown and then made", (both, median(samples[BASELINE]), 25)
        )

    def launch(self) -> None:
        # A shared machine flips between two speeds, and a median of launches flips with it.
        means = {
            k: mean(v) for k, v in measures.launches(self._campaigns, 2 * self._rounds).items()
        }
        _row(
            f"Launch (bare app {_time(means[BASELINE])}); with 150,000 entries; with 5,000 notes, "
            "each against the usual",
            (means[USUAL], means[BASELINE], 1.4),
            *((means[name], means[USUAL], 1.2) for name in (LONG, NOTES)),
        )

    def memory(self) -> None:
        sizes = measures.memory({USUAL: campaigns.make(self._folder / "evening.toml")}, 500)
        figure = sizes[USUAL] / 1024, sizes[BASELINE] / 1024, 1.6
        _row(f"Memory after an evening (bare app {figure[1]:.0f} MB)", figure, unit="MB")

    def things(self) -> None:
        path = campaigns.with_things(campaigns.make(self._folder / "things.toml"), 2_000)
        keys = measures.keys({"things": path}, self._rounds)
        figure = median(_all(keys["things"])), median(keys[BASELINE]["key"]), 2.5
        _row("A key with 2,000 things defined", figure)

    def adventure(self) -> None:
        full = campaigns.make_adventure(self._folder / "full.toml", 500, 200, 50)
        both = {USUAL: campaigns.make(self._folder / "plain.toml"), "full": full}
        keys = measures.keys(both, self._rounds)
        figure = median(_all(keys["full"])), median(_all(keys[USUAL])), 1.2
        _row("A key with 500 places, 200 clues and 50 factions, against the usual campaign", figure)
        each = (f"{k} {median(v) / median(keys[USUAL][k]):.2f}" for k, v in keys["full"].items())
        self.asides.append(f"Each key with those: {', '.join(each)}.")
        both[USUAL] = campaigns.make_adventure(self._folder / "small.toml", 8, 6, 2)
        keys = measures.keys(both, self._rounds, measures.ADVENTURE_ROUND)
        for action, times in keys["full"].items():
            figure = median(times), median(keys[USUAL][action]), 1.2
            _row(f"To {action} with those, against a dungeon of eight rooms", figure)

    def book(self) -> None:
        pack = campaigns.make_pack(self._folder / "pack")
        usual, full = (campaigns.make(self._folder / f"{one}.toml") for one in ("bare", "book"))
        keys = measures.keys({USUAL: usual, "book": campaigns.with_book(full, pack)}, self._rounds)
        figure = median(_all(keys["book"])), median(_all(keys[USUAL])), 1.2
        _row("A key with a whole pack imported, against the usual campaign", figure)
        each = (f"{k} {median(v) / median(keys[USUAL][k]):.2f}" for k, v in keys["book"].items())
        self.asides.append(f"Each key with the pack: {', '.join(each)}.")
        found = waits.book_waits(usual, pack)
        floor, slowest = measures.bare_key(), max(found, key=found.__getitem__)
        _row(f"The longest wait as a pack comes in ({slowest})", (found[slowest], floor, 12))
        self.asides.append(f"Its waits: {', '.join(f'{k} {_time(v)}' for k, v in found.items())}.")

    def odds(self) -> None:
        games = {
            rules: campaigns.with_one_hero(self._folder / f"odds-{rules}.toml", rules, sheet)
            for rules, sheet in _LARGEST_POOLS.items()
        }
        samples = measures.odds_keys(games)
        found = {name: median(samples[name]) for name in games}
        slowest = max(found, key=found.__getitem__)
        figure = found[slowest], median(samples[BASELINE]), 5
        _row(f"Fresh odds in the roll dialog, in the slowest game ({slowest})", figure)
        self.asides.append(f"Odds: {', '.join(f'{k} {_time(v)}' for k, v in found.items())}.")

    def log(self) -> None:
        _row(
            "Searching 150,000 entries of the log, against `grep -ri`",
            (*measures.log_search(self._campaigns[LONG]), 20),
        )

    def notes(self) -> None:
        # One short run would catch the machine at only one of its speeds.
        sizes = (5_000, 5_000, 50_000, 5_000, 5_000)
        folders = [vaults.make(self._folder / f"notes-{at}", n) for at, n in enumerate(sizes)]
        notes.index_and_search(vaults.make(self._folder / "imports", 50))  # so that neither pays
        runs = [*map(notes.index_and_search, folders)]
        large, small = runs.pop(2), runs[0]
        _row("Searching 5,000 notes; 50,000, against `grep -ri`", (*small[1:], 1), (*large[1:], 1))
        _row(
            "First indexing of 50,000 notes, against 5,000",
            (large[0], mean(o[0] for o in runs), 10),
        )

    def long_note(self) -> None:
        vault = notes.with_two_notes(self._folder)
        keys = notes.editing_keys(vault, self._rounds)
        _row(
            "A key while editing a 1 MB note, against a small one",
            (keys[notes.LONG], keys[notes.SMALL], 2),
        )
        found = notes.reading_waits(vault)
        floor, slowest = measures.bare_key(), max(found, key=found.__getitem__)
        _row(f"The longest wait of any key in a 1 MB note ({slowest})", (found[slowest], floor, 12))
        self.asides.append(
            f"In that note: {', '.join(f'{k} {_time(v)}' for k, v in found.items())}."
        )

    def phones(self) -> None:
        none, *hosted = phones.keys(self._folder, self._rounds)
        _row(
            "A key with 8 phones; with one chattering, against none",
            *((one, none, 1.2) for one in hosted),
        )
        none, hosted = phones.keys_while_drawing(self._folder, self._rounds)
        _row("A key that comes while 8 pages are drawn, against none", (hosted, none, 1.5))
        (few, size), (many, _) = (phones.delay(self._folder, self._rounds, n) for n in (20, 360))
        _row(
            "The last of 8 phones has a change, at worst, with 20 characters; 360, against 100 ms",
            (few, 0.1, 1),
            (many, 0.1, 1),
        )
        _row("A phone's first page, against 50 KB", (size, 50, 1), unit="KB")

    def growth(self) -> None:
        sizes = [(end / 1024, early / 1024, 1.05) for end, early in phones.growth(self._folder)]
        _row("Memory after 6,000 steps; with 8 phones, against after 1,500", *sizes, unit="MB")


_MEASURES = (
    "keys",
    "waits",
    "corrections",
    "launch",
    "memory",
    "things",
    "adventure",
    "book",
    "odds",
    "log",
    "notes",
    "long_note",
    "phones",
    "growth",
)


@click.command()
@click.option("--rounds", default=20, show_default=True, help="Launches get twice as many.")
@click.argument("only", nargs=-1, type=click.Choice(_MEASURES))
def main(rounds: int, only: tuple[str, ...]) -> None:
    # As installing does; the baseline's libraries are compiled already.
    compileall.compile_dir(Path(lighthouse_tui.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as name:
        os.environ["LIGHTHOUSE_TUI_HOME"] = str(Path(name, "home"))
        os.environ.pop("NO_COLOR", None)
        bench = Bench(Path(name), rounds)
        print("| Measure | Result | Ratio | At most |\n|---|---|---|---|")
        for measure in only or _MEASURES:
            getattr(bench, measure)()
        print("", *bench.asides, sep="\n")


main()
