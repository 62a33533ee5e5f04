"""Setting up a roll, with its odds in view. A stat's letter rolls it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms import roll as forms
from lighthouse_tui.game.activities.task import activities_in
from lighthouse_tui.game.registry import Given, commands_for
from lighthouse_tui.game.results.moves import all_moves, card_words, clocks_for
from lighthouse_tui.game.roll.asked import Asked, Versus, asked_in, request_for
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.sheets.spells import casts
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import DialogContext
from lighthouse_tui.tui.dialogs.dialog import DIGITS, STEPS, Dialog, clicked_row
from lighthouse_tui.tui.dialogs.editor import Editor
from lighthouse_tui.tui.dialogs.form import Field, Values, ask
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.dialogs.rolling.moves import pick_move
from lighthouse_tui.tui.dialogs.rolling.real_dice import ask_for_real_dice
from lighthouse_tui.tui.dialogs.rolling.roll_odds import (
    WayCell,
    odds_heading,
    odds_in_full,
    odds_in_words,
    odds_line,
    way_columns,
)
from lighthouse_tui.tui.dialogs.rolling.spells import pick_spell, spell_picks
from lighthouse_tui.tui.listing import seated
from lighthouse_tui.tui.parts import chip, input_box, row, window
from lighthouse_tui.tui.text import (
    Hint,
    Line,
    Span,
    cells,
    flow,
    padded,
    spread,
    wrap,
)
from lighthouse_tui.words import capital, dotted, listed, tag_of

_KEPT_LETTERS = ("x", "z")  # no stat or option has them
_AMONG_EDGES = {"adv": "situation", "spend": "spend a point"}
_LONGEST_NAME = 26


class RollDialog(Dialog):
    keys = KeyTable("Setting up a roll")
    grows, verb = True, "Roll"
    _causes: Sequence[tuple[str, str]] = ()
    _typing: Editor | None = None  # the attempt, while it has the keys

    def __init__(
        self,
        context: DialogContext,
        given: Mapping[str, Any] = {},
        marked: Sequence[Character] = (),
        name: str = "",
    ) -> None:
        """`given` has the arguments of an earlier roll, to start from. `name` is the roll's."""
        self.context, self.rules, self.habits = context, context.rules, context.habits
        self.rule, self._first_face = self.rules.roll_named(name), ""
        given = dict(given)
        if self.rule.of == "clock":
            clocks = clocks_for(context.campaign, given.get("move"))
            if not clocks:
                raise Refusal("There is no clock to roll yet.")
            if not given.setdefault("clock", clocks[0]).owner and context.campaign.party:
                chosen = context.character()  # who gets what the roll earns
                given.setdefault("who", context.campaign.party[0] if chosen.npc else chosen)
        elif not self.rule.by_party:
            given["who"] = given.get("who") or tuple(marked) or (context.character(),)
        self.asked = asked_in(context.scratch(), name, given)
        self._first_stat = self.asked.stat
        self.roll_for(self.asked.who)

    def roll_for(self, people: tuple[Character, ...]) -> None:
        if any(one not in people for one in self.asked.who):
            self.asked = replace(self.asked, using=(), without=(), spell=None)
        helper, lead = self.asked.helper, self.asked.lead if people[1:] else None
        self.change(who=people, helper=None if helper in people else helper, lead=lead)

    def change(self, asked: Asked | None = None, **changes: Any) -> None:
        """The odds and the roll are both made from `asked`, so that they cannot differ."""
        play, self.asked = self.context.scratch(), replace(asked or self.asked, **changes)
        self._ways = {one.name: one for one in forms.ways(play, self.asked, self._first_stat)}
        self._stat_keys = _letters(self._ways, self.reserved(), ascii_lowercase)
        self._chosen = forms.way_taken(play, self.asked)
        if self._chosen not in self._ways:
            self._chosen = next(iter(self._ways))
            self.change(self._ways[self._chosen].asked)
            return
        switches = forms.switches(play, self.asked)
        self._least_heights: dict[int, int] = {}  # by width
        causes = [(one.value, one.cause) for one in switches]
        # Most letters of an attempt change nothing that bears on the odds.
        if changes.keys() != {"attempt"} or causes != self._causes:
            self._outlooks = {
                name: [forms.outlook(play, way.asked, who) for who in self.asked.who]
                for name, way in self._ways.items()
            }
        self._causes, self._switches = causes, self._by_key(switches)
        self.marks = {
            number: "applies" for one in self._outlooks[self._chosen] for number in one.outcomes
        }
        self.title = self.heading()

    def _by_key(self, switches: Sequence[forms.Switch]) -> dict[str, forms.Switch]:
        """An option with no key of its own gets a capital from its name. Others get the next."""
        options = [one for one in switches if one.field.startswith("option") and not one.key]
        names = {one.field: one.field.split()[1].upper() for one in options}
        own_keys = [one.key for one in switches]
        capitals = _letters(names.values(), own_keys, ascii_uppercase)
        unkeyed = [one for one in switches if not one.key and one not in options]
        spare = self.keys_for_switches([*capitals.values(), *own_keys])
        keyed = {o.key or capitals[names[o.field]]: o for o in switches if o not in unkeyed}
        return dict(zip(spare, unkeyed, strict=False)) | keyed

    def keys_for_switches(self, taken: Sequence[str]) -> Sequence[str]:
        return DIGITS

    def tick(self) -> bool:
        if is_waiting := any(one.odds is None for each in self._outlooks.values() for one in each):
            self.change()
        return is_waiting

    @property
    def who(self) -> Character:
        return self.asked.who[0]

    @property
    def names(self) -> str:
        return (
            ""
            if self.asked.clock or self.rule.by_party
            else listed([o.name for o in self.asked.who], "and")
        )

    def heading(self) -> str:
        spell = self.asked.spell
        return dotted(spell.name if spell else forms.title_of(self.rules, self.asked), self.names)

    def reserved(self) -> str:
        """The letters that no stat may have."""
        is_rolled_attack = self.rules.attack and not self.rules.attack.roll
        return (
            "".join(_KEPT_LETTERS)
            + ("vp" if self.rule.advantage else "")
            + ("tw" if is_rolled_attack else "")
        )

    def takes(self, letter: str) -> bool:
        return bool(self._typing) or letter in self._stat_keys.values()

    def _type(self, editor: Editor, key: str) -> None:
        if key in ("enter", "tab"):
            self._typing = None
        elif key in STEPS:
            self._step(key)
        else:
            editor.press(key)
            self.change(attempt=editor.text.strip())

    def paste(self, text: str) -> None:
        if self._typing:
            self._typing.insert(text)
            self.change(attempt=self._typing.text.strip())

    def cancel(self) -> None:
        if self._typing:
            self._typing = None
            self.change(attempt=self._attempt_before)
        else:
            self.close()

    def _has(self, argument: str) -> bool:
        return any(
            one.name == argument for one in commands_for(self.rules)[self.asked.command].params
        )

    def press(self, key: str) -> None:
        if self._typing and clicked_row(key) is None:
            self._type(self._typing, key)
        else:
            super().press(key)

    @keys.on(
        "its letter",
        "",
        "Rolls that stat. Enter rolls the one that is picked.",
        takes=lambda self, key: key == "enter" or key in self._stat_keys.values(),
    )
    def _roll_stat(self, key: str) -> None:
        self.roll(next((way for way, own in self._stat_keys.items() if own == key), self._chosen))

    @keys.on(
        "its key",
        "",
        "Switches advantage, a skill, a consequence or a piece of gear on or off.",
        takes=lambda self, key: key in self._switches and key not in _KEPT_LETTERS,
        when=lambda self: self._switches,
    )
    def _switch(self, key: str) -> None:
        were_on = self.asked.options.keys()
        self.change(self._switches[key].toggled)
        for one in self.rules.options:
            is_new = one.name in self.asked.options and one.name not in were_on
            if is_new and one.opens and not self.purpose:  # its price has a form
                open_form(self.context, one.opens, fixed={"who": self.asked.lead or self.who})

    @keys.on("↑↓", "", "Picks a stat without rolling it.")
    def _step(self, key: str) -> None:
        ways = list(self._ways)
        place = (ways.index(self._chosen) + STEPS.get(key, 1)) % len(ways)
        self.change(self._ways[ways[place]].asked)

    @keys.on("=", "", "Asks for real dice, until it is switched off.")
    def _switch_real_dice(self, key: str) -> None:
        self.habits.uses_real_dice = not self.habits.uses_real_dice

    @keys.on("+ -", "Modifier", "Adds to the roll, or takes away.")
    def _modify(self, key: str) -> None:
        self.change(modifier=(self.asked.modifier or 0) + (1 if key == "+" else -1))

    @keys.on(
        "*",
        "Everyone",
        "Rolls for everyone on that side, or for one alone again.",
        when=lambda self: self.names,
    )
    def _switch_everyone(self, key: str) -> None:
        if self.asked.who[1:]:
            self.roll_for((self.context.character(),))
        else:
            self.roll_for(forms.whole_side(self.context.scratch(), self.who))

    @keys.on("@", "Helper", "Names a helper, who shares the risk.", when=lambda self: self.names)
    def _next_helper(self, key: str) -> None:
        play, helper = self.context.scratch(), self.asked.helper
        if not (people := forms.helpers(play, self.asked)):
            raise Refusal("Nobody else is here to help.")
        if aid := forms.helping_move(play):
            picks = [Pick(one.name, partial(self._roll_aid, aid, one)) for one in people]
            self.context.open(Picker(f"Who rolls {aid.name} for {self.who.name}?", picks))
        else:
            ring = [None, *people, None]
            self.change(helper=ring[ring.index(helper) + 1] if helper in ring else None)

    @keys.on(
        "< >",
        "Difficulty",
        "Lowers or raises the difficulty.",
        when=lambda self: self._has("difficulty") and not self.asked.versus,
    )
    def _change_difficulty(self, key: str) -> None:
        usual, was = self.rule.difficulty, self.asked.difficulty
        level = (usual if was is None else was) + (1 if key == ">" else -1)
        if level in forms.difficulties(self.rules, self.asked):
            self.change(difficulty=None if level == usual else level)

    @keys.on(
        "#",
        "Tag",
        "Says what the roll is about, so that consequences with that tag apply.",
        when=lambda self: self._has("tags"),
    )
    def _ask_for_tags(self, key: str) -> None:
        def add(text: str) -> None:
            typed = filter(None, map(tag_of, text.replace(",", " ").split()))
            self.change(tags=tuple(dict.fromkeys([*self.asked.tags, *typed])))

        self.context.open(ask(self.title, "Tags", add, hint="What the task is about."))

    @keys.on('"', "What they try", "Says what they try. Its words switch on what bears on it.")
    def _begin_attempt(self, key: str) -> None:
        self._typing, self._attempt_before = Editor(self.asked.attempt), self.asked.attempt

    @keys.on(
        "z", "Secret", "Keeps the roll from the players.", when=lambda self: self._has("secret")
    )
    def _switch_secret(self, key: str) -> None:
        self.change(secret=not self.asked.secret)

    @keys.on(
        "tab",
        lambda self: "Someone else" if self.names else "",
        "Rolls for the next character.",
        also=("shift+tab",),
    )
    def _next_character(self, key: str) -> None:
        if not self.names:
            self._step(key)
            return
        everyone = seated(self.context.campaign)
        place = next((at for at, one in enumerate(everyone) if one.id == self.who.id), 0)
        self.roll_for((everyone[(place + (1 if key == "tab" else -1)) % len(everyone)],))

    @keys.on(
        "x",
        "Ignore consequences",
        "Leaves consequences out of this roll.",
        when=lambda self: self._has("ignore"),
    )
    def _switch_ignoring(self, key: str) -> None:
        self.change(ignore=not self.asked.ignore)

    @keys.on(" ", "", "Picks a move, in a game that has them.", when=lambda self: self.has_moves)
    def _pick_move(self, key: str) -> None:
        spells = spell_picks(self.context, self.who, self._take_move)
        pick_move(self.context, self._take_move, bool(self.asked.clock), self.who, spells)

    @keys.on(
        "/",
        "",
        "Picks someone to roll against, in a game that allows it.",
        when=lambda self: self._has("versus"),
    )
    def _pick_opponent(self, key: str) -> None:
        def oppose(versus: Versus | None) -> None:
            self.change(versus=versus, difficulty=None)

        picks, stat = [], self.rules.words.stat
        usual = f"the {stat} that opposes it" if self.rules.opposed else f"the same {stat}"
        for who in forms.opponents(self.context.scratch(), self.asked):
            picks.append(Pick(who.name, partial(oppose, Versus(who)), usual))
            picks += [
                Pick(f"{who.name}: {name}", partial(oppose, Versus(who, name)), str(value))
                for name, value in who.stats.items()
            ]
        picks.append(Pick("Nobody", partial(oppose, None), "a plain difficulty"))
        self.context.open(Picker("Against", picks))

    def press_other(self, key: str) -> None:
        if (place := clicked_row(key)) is not None:
            self.roll(list(self._ways)[place])
        elif key in DIGITS and self.habits.uses_real_dice:
            self._first_face = key  # they have begun to type the dice
            try:
                self.roll(self._chosen)
            finally:
                self._first_face = ""

    def _take_move(self, move: Move, spell: Thing | None = None) -> None:
        if casts(self.context.campaign, self.rules, move) and not spell and self._has("spell"):
            pick_spell(self.context, self.who, self._take_move)
        else:
            self.change(move=move, stat="", spell=spell)

    def _roll_aid(self, aid: Move, helper: Character) -> None:
        bonds = forms.entries_naming(helper.lists.get("bonds", ()), self.who)
        given = {"who": (helper,), "move": aid, "toward": self.who, "modifier": bonds}
        self.close()
        self.context.open(RollDialog(self.context, given))

    @property
    def has_moves(self) -> bool:
        return self._has("move") and bool(all_moves(self.context.campaign, self.rules))

    def roll(self, way: str) -> None:
        is_casting = casts(self.context.campaign, self.rules, self.asked.move)
        if is_casting and not (self.asked.spell or self.purpose) and self._has("spell"):
            pick_spell(self.context, self.who, self._take_move)
            return
        if problem := next(filter(None, (one.problem for one in self._outlooks[way])), ""):
            raise Refusal(problem)

        def run(faces: Given, typed: Values) -> None:
            self.submit(replace(self._ways[way].asked, **faces, **self.aftermath(typed)))
            self.close()

        if self.habits.uses_real_dice and self._has("dice"):
            dice = forms.real_dice(self.rules, self.asked, self._outlooks[way])
            ask_for_real_dice(
                self.context, self.names, dice, self.more_real_dice(), run, self._first_face
            )
        else:
            run({}, {})

    def submit(self, asked: Asked) -> None:
        self.context.submit(request_for(asked, self.rules))

    def more_real_dice(self) -> list[Field]:
        return []

    def aftermath(self, real: Values) -> Given:
        """What bears on what follows the roll, and not on its odds."""
        return {}

    def chips(self) -> list[Line]:
        asked, chips = self.asked, []
        named = {key: one for key, one in self._switches.items() if one.field == "using"}
        edges = [_named(key, one) for key, one in named.items() if one.note == "advantage"]
        if edges:  # under one word, so that each takes less room
            chips += [(Span("Advantage: ", "dim"), *edges[0]), *edges[1:]]
        for key, one in sorted(
            self._switches.items(), key=lambda o: o[1].field not in _AMONG_EDGES
        ):
            if key not in named:
                label = _AMONG_EDGES.get(one.field, one.label) if edges else one.label
                chips.append(_switch(key, label, one.is_on))
            elif one.note != "advantage":
                note = Span(f" {one.note}", "failure" if one.hinders else "success", key)
                chips.append((*_named(key, one), note))
        if self.has_moves:
            chips.append(chip(" ", "Move"))
        if asked.helper:
            chips.append(_switch("@", f"{asked.helper.name} helps", True))
        if self._has("versus"):
            name = asked.versus.who.name if asked.versus else "someone"
            chips.append(_switch("/", f"Against {name}", bool(asked.versus)))
        return [*chips, _switch("=", "Real dice", self.habits.uses_real_dice)]

    def least_height(self, width: int) -> int:
        if width not in self._least_heights:
            sizes = Counter(way.group for way in self._ways.values())
            rows = 1 + max(sizes.values()) if len(sizes) > 1 else min(3, len(self._ways))
            self._least_heights[width] = 1 + rows + len(flow(self.chips()[:-1], width))
        return self._least_heights[width]

    def lines(self, width: int, height: int) -> list[Line]:
        chips, ways = flow(self.chips(), width), list(self._ways.values())
        outlooks = self._outlooks[self._chosen]
        lines = [odds_heading(outlooks, width)]
        in_full = odds_in_full(outlooks[0].odds or (), width)
        if outlooks[1:]:  # the odds are each one's, for the way that is picked
            for who, ahead in zip(self.asked.who, outlooks, strict=True):
                lines.append((Span("  "), *odds_line("", who.name, ahead, width)))
            picks = [
                chip(self._stat_keys[way.name], f"▸{way.label}", "accent bold")
                if way.name == self._chosen
                else chip(self._stat_keys[way.name], way.label)
                for way in ways
            ]
            rows = flow(picks, width)
            at = next(
                at for at, line in enumerate(rows) if any(s.text.startswith(" ▸") for s in line)
            )
            lines = [*rows[at:][: max(1, min(2, height - len(lines) - len(chips)))], *lines]
        elif len(ways) + 1 + len(chips) > height and len({way.group for way in ways}) > 1:
            lines, in_full = self._in_groups(width), []
        else:
            for at in window(
                len(ways), [*self._ways].index(self._chosen), max(3, height - 1 - len(chips))
            ):
                name = ways[at].name
                line = odds_line(
                    self._stat_keys[name], ways[at].label, self._outlooks[name][0], width
                )
                lines.append(row(line, width, name == self._chosen, f"select:{at}"))
        lines += in_full[: max(0, height - len(lines) - len(chips))]
        if len(lines) + len(chips) < height:
            lines.append(())
        move = self.asked.move.name if self.asked.move else ""
        cards = " ".join(card_words(self.context.campaign, self.rules, self.who, move))
        said = wrap([Span(cards, "italic")], width) if cards else []
        return lines + chips + said[: max(0, height - len(lines) - len(chips))]

    def _in_groups(self, width: int) -> list[Line]:
        """A column for each, and the odds of the one that is picked."""
        groups: dict[str, list[WayCell]] = {way.group: [] for way in self._ways.values()}
        for name, way in self._ways.items():
            role = "cursor" if name == self._chosen else "text"
            groups[way.group].append(
                (self._stat_keys[name], way.label, self._outlooks[name][0], role)
            )
        odds = self._outlooks[self._chosen][0].odds or ()
        return [*way_columns(groups, width), odds_in_words(odds, width)]

    @property
    def _reason(self) -> str:
        return self.asked.move.reasons.get(self._chosen, "") if self.asked.move else ""

    def summary(self, width: int) -> list[Line]:
        ahead = self._outlooks[self._chosen][0]
        if self._typing:
            label = f"{self.who.name} tries to "
            room = max(10, min(60, width - cells(label) - 24))
            about = Span(f"  {', '.join(activities_in(self.rules, self.asked.attempt))}", "accent")
            return [(Span(label, "bold"), *input_box(self._typing.line(room - 1), room), about)]
        if ahead.problem:
            return [(Span(ahead.problem, "failure"),)]
        flags = [one for one in ("ignore", "secret") if getattr(self.asked, one)]
        line = (
            Span(f"{self.who.name}  ", "bold"),
            Span(dotted(ahead.facts, *flags, self.asked.attempt, self._reason)),
        )
        if self.habits.uses_real_dice:
            return [spread(line, [Span("Real dice: pick, then type them", "key")], width)]
        if self.purpose:
            return [spread(line, [Span("It keeps its dice; = gives others", "key")], width)]
        return [line]

    def hints(self) -> tuple[Hint, ...]:
        if self._typing:
            return (("enter", "Done"), ("↑↓", capital(self.rules.words.stat)))
        letters = (
            " ".join(filter(None, self._stat_keys.values()))
            if len(self._stat_keys) < 8
            else "a letter"
        )
        return ((f"{letters} or ↵", self.verb), *super().hints())


class CallDialog(RollDialog):
    """The same setting up, for a roll that the player makes."""

    verb = "Call for it"

    def heading(self) -> str:
        return dotted(
            "Call for a roll", self.asked.move.name if self.asked.move else "", self.names
        )

    def _has(self, argument: str) -> bool:
        return argument not in ("dice", "spell") and super()._has(argument)

    def submit(self, asked: Asked) -> None:
        self.context.submit(request_for(asked, self.rules, "call"))

    def chips(self) -> list[Line]:
        return super().chips()[:-1]  # less “Real dice”, which the player decides


def _letters(names: Iterable[str], reserved: Iterable[str], alphabet: str) -> dict[str, str]:
    """A letter for each, from its own name if one is free."""
    found: dict[str, str] = {}
    for name in names:
        free = (one for one in name + alphabet if one in alphabet)
        found[name] = next((one for one in free if one not in (*reserved, *found.values())), "")
    return found


def _named(key: str, switch: forms.Switch) -> Line:
    name = padded(switch.label, min(_LONGEST_NAME, cells(switch.label)))
    return chip(key, f"{name}?", "mixed bold") if switch.fits else _switch(key, name, switch.is_on)


def _switch(key: str, label: str, is_on: bool) -> Line:
    return chip(key, f"✓{label}" if is_on else label, "accent bold" if is_on else "text")
