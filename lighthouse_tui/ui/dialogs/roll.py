"""Setting up a roll, with its odds in view. A stat's letter rolls it."""

from string import ascii_lowercase
from typing import TYPE_CHECKING

from lighthouse_tui.commands import read
from lighthouse_tui.commands.attempts import set_up, stats_of
from lighthouse_tui.commands.line import quote, quote_if_needed
from lighthouse_tui.dice.source import parse_faces
from lighthouse_tui.errors import Refusal
from lighthouse_tui.mechanics.attack import AttackThrow
from lighthouse_tui.mechanics.opposed import OpposedThrow
from lighthouse_tui.mechanics.setup import Setup
from lighthouse_tui.mechanics.total import TotalThrow
from lighthouse_tui.ui.backlog import result_role
from lighthouse_tui.ui.dialogs.dialog import CANCEL, STEPS, Dialog, clicked_row
from lighthouse_tui.ui.dialogs.form import Field, Form, Values, ask
from lighthouse_tui.ui.text import Hint, Line, Span, chip, flow, row, spread, window
from lighthouse_tui.words import counted, tag_of

if TYPE_CHECKING:
    from lighthouse_tui.ui.desk import Desk

_SWITCHES = {"v": "adv", "p": "spend", "x": "ignore", "z": "secret"}


class RollDialog(Dialog):
    talents = "roll-advantage"

    def __init__(self, desk: "Desk") -> None:
        self.desk, self.rules, self.who = desk, desk.rules, desk.character()
        self.title = f"Roll · {self.who.name}"
        self._switches = {
            k: word for k, word in _SWITCHES.items() if k in "xz" or self.rules.roll.advantage
        }
        self._keys = _letters(self.ways(), self.reserved())
        self._tags = self._offered_tags()
        self._on: list[str] = []  # switches, and tags with their #
        self._modifier, self._difficulty = 0, self.rules.roll.difficulty
        self._attempt, self._at = "", 0
        self.preview()

    def ways(self) -> dict[str, str]:
        """What a letter can roll, with its label."""
        return {name: self.rules.stat(name).shown for name in stats_of(self.who, self.rules)}

    def reserved(self) -> str:
        is_rolled_attack = self.rules.attack and self.rules.attack.mechanic == "roll"
        return "".join(self._switches) + ("tw" if is_rolled_attack else "")

    def opening(self, way: str) -> str:
        return f"roll {quote(self.who.name)} {quote_if_needed(way)}"

    def _offered_tags(self) -> dict[str, str]:
        """Talents, then the tags of what they bear, less those that a roll carries anyway."""
        tags = dict.fromkeys(
            map(tag_of, self.who.lists.get(self.rules.list_giving(self.talents), ())), "▲"
        )
        carried = {"all", *map(tag_of, [*self.ways(), *stats_of(self.who, self.rules)])}
        carried.update(tag for stat in self.rules.stats for tag in stat.tags)
        for outcome in self.desk.campaign.outcomes:
            for tag in outcome.tags if outcome.is_borne_by(self.who) else ():
                if tag not in carried and (outcome.boon or "●" not in tags.get(tag, "")):
                    tags[tag] = tags.get(tag, "") + ("" if outcome.boon else "●")
        return tags

    def command(self, way: str) -> str:
        words = [self.opening(way), quote(self._attempt) if self._attempt else ""]
        words += [f"#{quote_if_needed(one[1:])}" if one[0] == "#" else one for one in self._on]
        words += [f"{self._modifier:+}"] * bool(self._modifier)
        words += [f"difficulty={self._difficulty}"] * (
            self._difficulty != self.rules.roll.difficulty
        )
        return " ".join(filter(None, words))

    def preview(self) -> None:
        """Read each command as it would be run, so that the odds cannot differ from the roll."""
        play = self.desk.play()
        self._setups: dict[str, Setup | Refusal] = {}
        for way in self._keys:
            try:
                self._setups[way] = set_up(play, read(play, self.command(way))[1])
            except Refusal as refusal:
                self._setups[way] = refusal
        setup = self._setups[self._way]
        self.marks = (
            {id(one): "bears" for one in setup.outcomes} if isinstance(setup, Setup) else {}
        )

    @property
    def _way(self) -> str:
        return list(self._keys)[self._at]

    def press(self, key: str) -> None:
        by_key = {letter: way for way, letter in self._keys.items()}
        if key in by_key or key == "enter":
            self.roll(by_key.get(key, self._way))
            return
        if (place := clicked_row(key)) is not None:
            self.roll(list(self._keys)[place])
            return
        tags = dict(zip("123456789", self._tags, strict=False))
        if toggled := self._switches.get(key) or (key in tags and f"#{tags[key]}"):
            self._on = [one for one in self._on if one != toggled] + [toggled] * (
                toggled not in self._on
            )
        elif key in STEPS:
            self._at = (self._at + STEPS[key]) % len(self._keys)
        elif key in ("+", "-"):
            self._modifier += int(f"{key}1")
        elif key in ("<", ">"):
            self._difficulty = max(1, min(5, self._difficulty + (1 if key == ">" else -1)))
        elif key == "=":
            self.desk.uses_real_dice = not self.desk.uses_real_dice
        elif key == "#":
            self.desk.open(ask(self.title, "Tags", self._add_tags, hint="What the task is about."))
        elif key == '"':
            self.desk.open(ask(self.title, "They try to", self._describe, self._attempt))
        self.preview()

    def _add_tags(self, text: str) -> None:
        for tag in filter(None, map(tag_of, text.replace(",", " ").split())):
            self._tags.setdefault(tag, "")
            self._on += [f"#{tag}"] * (f"#{tag}" not in self._on)
        self.preview()

    def _describe(self, text: str) -> None:
        self._attempt = text

    def roll(self, way: str) -> None:
        setup = self._setups[way]
        if isinstance(setup, Refusal):
            raise setup
        if not self.desk.uses_real_dice:
            self.desk.run(" ".join([self.command(way), *self.aftermath({})]))
            self.close()
            return
        throw = setup.throw
        counts = {"dice": throw.count} | (
            {"against": throw.gm_count} if isinstance(throw, OpposedThrow) else {}
        )

        def submit(values: Values) -> None:
            faces = [
                f"{name}={_faces(values[name], throw.sides)}" for name in counts if values[name]
            ]
            self.desk.run(" ".join([self.command(way), *faces, *self.aftermath(values)]))
            self.close()

        hint = "Type the faces that were rolled. Empty rolls them here."
        fields = [
            Field(name, "GM's " * (name == "against") + f"{count}d{throw.sides}", hint=hint)
            for name, count in counts.items()
        ]
        self.desk.open(Form(f"Real dice · {self.who.name}", fields + self.more_real_dice(), submit))

    def more_real_dice(self) -> list[Field]:
        return []

    def aftermath(self, real: Values) -> list[str]:
        """Options that bear on what follows the roll, and not on its odds."""
        return []

    def chips(self) -> list[Line]:
        named = [("v", "Advantage"), ("p", "Spend a point")] * self.rules.roll.advantage
        tags = zip("123456789", self._tags.items(), strict=False)
        return [
            *(_switch(key, tag + marks, f"#{tag}" in self._on) for key, (tag, marks) in tags),
            *(_switch(key, label, _SWITCHES[key] in self._on) for key, label in named),
            _switch("=", "Real dice", self.desk.uses_real_dice),
        ]

    def lines(self, width: int, height: int) -> list[Line]:
        chips, labels = flow(self.chips(), width), self.ways()
        setups = [one for one in self._setups.values() if isinstance(one, Setup)]
        results = setups[0].throw.results if setups else ()
        column = 8 if width > 44 else 5
        names = [
            name
            if column > 5
            else {"failure": "fail", "mixed": "mix", "success": "succ"}.get(name, name)
            for name in results
        ]
        lines = [spread((), [Span("".join(f"{name:>{column}}" for name in names), "dim")], width)]
        ways = list(self._keys)
        for at in window(len(ways), self._at, max(3, height - 1 - len(chips))):
            setup, key = self._setups[ways[at]], self._keys[ways[at]]
            is_dragged = isinstance(setup, Setup) and any(not one.boon for one in setup.outcomes)
            text = f"{labels[ways[at]]} {_strength(setup)}"
            label = list(chip(key, text)) if key else [Span(f"   {text}")]
            if is_dragged:
                label.append(Span(" ●", "failure"))
            line = spread(label, _odds(setup, column), width - 2)
            lines.append(row(line, width, at == self._at, f"select:{at}"))
        return [*lines, *[()] * (len(lines) + len(chips) < height), *chips]

    def summary(self, width: int) -> list[Line]:
        setup = self._setups[self._way]
        if isinstance(setup, Refusal):
            return [(Span(str(setup), "failure"),)]
        terms = [
            " ".join(term.text for term in setup.added),
            *(term.text for term in setup.remarks),
        ]
        switched: list[str] = [word for word in ("ignore", "secret") if word in self._on]
        switched += ["real dice, until = again"] * self.desk.uses_real_dice
        dice = f"{setup.throw.count}d{setup.throw.sides} {terms[0]}".strip()
        if isinstance(setup.throw, OpposedThrow):
            dice += f" against {counted(setup.throw.gm_count, 'die', 'dice')}"
        said = " · ".join(filter(None, [dice, *terms[1:], *switched, self._attempt]))
        return [(Span(f"{self.who.name}  ", "bold"), Span(said))]

    def hints(self) -> tuple[Hint, ...]:
        return (
            (" ".join(filter(None, self._keys.values())) + " ↵", "Roll"),
            ("+ -", "Modifier"),
            ("< >", "Difficulty"),
            ("#", "Tag"),
            ('"', "What they try"),
            ("x", "Ignore outcomes"),
            ("z", "Secret"),
            CANCEL,
        )


def _letters(ways: dict[str, str], reserved: str) -> dict[str, str]:
    """A letter for each, from its own name if one is free."""
    keys: dict[str, str] = {}
    for way in ways:
        free = (one for one in way + ascii_lowercase if one in ascii_lowercase)
        keys[way] = next((one for one in free if one not in (*reserved, *keys.values())), "")
    return keys


def _strength(setup: Setup | Refusal) -> str:
    """What the odds beside it come from, with every bonus and penalty counted."""
    throw = setup.throw if isinstance(setup, Setup) else None
    if isinstance(throw, TotalThrow | AttackThrow):
        return f"{throw.modifier:+}"
    return f"{throw.count}d" if throw else ""


def _switch(key: str, label: str, is_on: bool) -> Line:
    return chip(key, f"✓{label}" if is_on else label, "accent bold" if is_on else "text")


def _odds(setup: Setup | Refusal, column: int) -> Line:
    from lighthouse_tui.dice.odds import percent
    from lighthouse_tui.mechanics.odds import chances

    if isinstance(setup, Refusal):
        return (Span("not possible", "dim"),)
    found = chances(setup.throw).items()
    return tuple(
        Span(f"{percent(chance):>{column}}", result_role(result)) for result, chance in found
    )


def _faces(text: str, sides: int) -> str:
    """One-digit faces need no spaces between them: 45 is a four and a five."""
    is_run_together = sides < 10 and text.isdecimal()
    return ",".join(map(str, parse_faces(" ".join(text) if is_run_together else text)))
