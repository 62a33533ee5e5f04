"""Folders of notes like a GM's. The same count and seed always give the same files."""

from itertools import accumulate
from pathlib import Path
from random import Random

_KINDS = ("People", "Places", "Factions", "Items", "Sessions", "Lore", "Tables")
_SOUNDS = "an bel cor dun el fen gar hal is kel lor mar né or pell quay ros sal tor ul vey wick"
_COMMON = (
    "the of and a to in is that with for on by from has who their at under behind after harbour "
    "lamp tide salt rope bell debt oath ship tower road guild night iron letter stranger crane"
)
_NOTES_IN_A_FOLDER = 150
_RARE_WORDS = 20_000


class _Writer:
    def __init__(self, count: int, seed: int) -> None:
        self.rng = Random(seed)
        self.words = [*_COMMON.split(), *(self.word() for _ in range(_RARE_WORDS))]
        # As in real prose, a word is as common as it is high in the list.
        self.weights = list(accumulate(1 / rank for rank in range(1, len(self.words) + 1)))
        self.names = [f"{self.word()} {self.word()}".title() for _ in range(count)]

    def word(self) -> str:
        return "".join(self.rng.choices(_SOUNDS.split(), k=self.rng.randint(2, 3)))

    def phrase(self, least: int, most: int) -> str:
        count = self.rng.randint(least, most)
        return " ".join(self.rng.choices(self.words, cum_weights=self.weights, k=count))

    def name(self) -> str:
        """The first few notes are linked to most."""
        return self.names[int(len(self.names) * self.rng.random() ** 3)]

    def sentence(self) -> str:
        extras = [f"[[{self.name()}]]", f"**{self.word()}**", "2d6+1", f"%%{self.word()}%%", ""]
        (extra,) = self.rng.choices(extras, [25, 10, 3, 2, 60])
        return " ".join(f"{self.phrase(3, 9).capitalize()} {extra} {self.phrase(2, 9)}.".split())

    def block(self) -> str:
        kind = self.rng.random()
        if kind < 0.15:
            return "\n".join(f"- {self.sentence()}" for _ in range(self.rng.randint(2, 6)))
        if kind < 0.22:
            return f"> [!{self.rng.choice(('secret', 'note', 'quote'))}]\n> {self.sentence()}"
        if kind < 0.24:
            return f"![[{self.name()}]]"
        return " ".join(self.sentence() for _ in range(self.rng.randint(1, 6)))

    def note(self, name: str, kind: str) -> str:
        aliases = f"aliases: [{self.word().title()}]\n" * (self.rng.random() < 0.3)
        parts = [f"---\n{aliases}tags: [{kind.lower()}]\n---\n# {name}"]
        if kind == "Tables":
            sides = self.rng.choice((6, 12, 20, 100))
            rows = (f"| {roll} | {self.phrase(2, 8)} |" for roll in range(1, sides + 1))
            parts += ["\n".join([f"| d{sides} | Result |", "|---|---|", *rows]), "^main"]
        else:
            for _ in range(round(self.rng.lognormvariate(1, 0.8))):
                parts.append(f"## {self.phrase(1, 3).capitalize()}")
                parts += [self.block() for _ in range(self.rng.randint(1, 4))]
        return "\n\n".join(parts) + "\n"


def long_note(size: int, seed: int = 1) -> str:
    """One note of about that many characters, with every kind of block in it."""
    writer, sections = _Writer(100, seed), ["# The long note"]
    while size > 0:
        kind = _KINDS[len(sections) % len(_KINDS)]
        sections.append(writer.note(writer.phrase(1, 3), kind).partition("\n---\n")[2])
        size -= len(sections[-1])
    return "\n".join([*sections, "The last line."])


def make(folder: Path, count: int, seed: int = 1) -> Path:
    writer = _Writer(count, seed)
    for number, name in enumerate(writer.names):
        kind = _KINDS[number % len(_KINDS)]
        place = folder / kind / f"Region {number // (_NOTES_IN_A_FOLDER * len(_KINDS)) + 1}"
        place.mkdir(parents=True, exist_ok=True)
        file = place / f"{name}.md"
        if file.exists():
            file = place / f"{name} {number}.md"
        file.write_text(writer.note(name, kind), encoding="utf-8")
    return folder
