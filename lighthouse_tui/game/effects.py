"""Effects: short lists of the game's own commands, such as `heal @self 1d8; take @self Flask`.

A command may open with `if FORMULA:`, and have a {formula} or an @name among its words. What those
stand for is put in as a word that is already in quotes, so it is never read as a command.
One that opens with `try:` is passed over if it names something that is not there, or is a
procedure whose condition does not hold.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.audience import GM
from lighthouse_tui.game.language.line import Word, split_line
from lighthouse_tui.game.language.parser import Arguments
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, Param, commands_for
from lighthouse_tui.game.rules.formula import check_formula, worked_out
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.tracks import sheet_values
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import PARTY_SHEET, Character
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.words import cited, counted, dotted, fold, hint, listed, nearest

# Text for a name that is in quotes; a number, or a flag's own word, for one that is not.
Names = Mapping[str, str | int | tuple[str, ...] | None]
_NONE: Mapping[str, Any] = {}
EACH = ("players", "others", "foes")  # a command that has one of these is done for each of them
_PLACE = re.compile(r"@(\w+)|\{(\d+)\}")
_QUOTES = r'"(?:\\"|[^"])*"|[“„][^“”]*[“”]'


class EffectStep(NamedTuple):
    guard: str
    words: tuple[Word, ...]  # in which {0} stands for the first of the formulas
    formulas: tuple[str, ...]
    may_fail: bool = False

    @property
    def names(self) -> set[str]:
        bare = (text for word in self.words for text, is_quoted in word.pieces if not is_quoted)
        return {fold(name) for text in bare for name, _ in _PLACE.findall(text) if name}


def commands_in_effect(effect: str) -> list[str]:
    return [one.strip() for one in re.findall(rf"(?:{_QUOTES}|[^;\n])+", effect) if one.strip()]


@lru_cache(maxsize=1024)
def actions_in(effect: str) -> tuple[EffectStep, ...]:
    limits.check(len(effect), limits.EFFECT, "characters in an effect")
    texts = commands_in_effect(effect)
    limits.check(len(texts), limits.EFFECT_COMMANDS, "commands in an effect")
    return tuple(map(_action, texts))


def _action(text: str) -> EffectStep:
    formulas: list[str] = []

    def numbered(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        formulas.append(found[1])
        return f"{{{len(formulas) - 1}}}"

    if tried := re.match(r"(?i)try:\s*", text):
        return _action(text[tried.end() :])._replace(may_fail=True)
    guard = re.match(r"(?i)if\s+([^:]+):", text)
    words = split_line(
        re.sub(rf"{_QUOTES}|\{{([^{{}}]*)\}}", numbered, text[guard.end() if guard else 0 :])
    )
    if not words:
        raise Refusal(f"{cited(text)} has no command after its colon.")
    return EffectStep(guard[1] if guard else "", tuple(words), tuple(formulas))


def names_used(effect: str) -> set[str]:
    return {name for action in actions_in(effect) for name in action.names}


def _filled(action: EffectStep, names: Names, values: Mapping[str, Any]) -> list[Word]:
    """The words after the command's name. One whose @name has no value is left out."""

    def pieces(text: str) -> Iterator[tuple[str, bool] | None]:
        """The text in pieces that say whether they are quoted, with None for a missing value."""
        for at, part in enumerate(_PLACE.split(text)):
            if not part:
                continue
            if at % 3 == 0:
                yield part, False
            elif at % 3 == 2:
                yield str(worked_out(action.formulas[int(part)], values)), False
            elif (value := names.get(fold(part))) is True:
                yield part, False
            elif value is False or value in (None, "", ()):
                yield None
            elif isinstance(value, tuple):
                yield from [piece for one in value for piece in ((",", False), (one, True))][1:]
            else:
                yield str(value), isinstance(value, str)

    words = []
    for word in action.words[1:]:
        parts = [
            one
            for text, quoted in word.pieces
            for one in ([(text, True)] if quoted else pieces(text))
        ]
        if None not in parts:
            words.append(Word(tuple(filter(None, parts))))
    return words


def _command(play: Play, action: EffectStep) -> Command:
    """The command that an effect's step names. A filled-in name can never be a command."""
    commands, name = commands_for(play.rules), fold(action.words[0].text)
    if name in commands and commands[name].says and action.words[0].is_bare:
        return commands[name]
    allowed = sorted(one.name for one in commands.values() if one.says)
    close = nearest(name, allowed) if name not in commands else None
    advice = f"Did you mean {close}?" if close else f"It may: {', '.join(allowed)}."
    raise Refusal(f"An effect cannot {cited(name)}. {advice}")


def _casts(play: Play, who: Character, action: EffectStep, names: Names) -> list[Names]:
    """The values of the @names for each run of a command: one run, or one per group member."""
    names = {"self": who.name, **names}
    if "target" in action.names and not names.get("target"):
        raise Refusal("That needs a target. Say who, with target=.")
    if any(name in action.names and not names.get(name) for name in ("helper", "clock")):
        return []
    for name in action.names.intersection(EACH).difference(names):
        standing = [one for one in play.campaign.present if not one.is_down(play.rules.harm_pool)]
        people = {
            "players": play.campaign.party,
            "others": [one for one in standing if one.is_foe == who.is_foe and one.id != who.id],
            "foes": [one for one in standing if one.is_foe != who.is_foe and not one.secret],
        }[name]
        return [{**names, name: one.name} for one in people]
    return [names]


def values_for(
    now: Campaign, rules: Ruleset, who: Character, numbers: Mapping[str, Any], target: object = ""
) -> dict[str, Any]:
    """An effect's formula values: the sheet, the target's as `target.NAME`, and `numbers`."""
    values = defaultdict[str, Any](int, sheet_values(now, rules, now.character(who.id) or who))
    if target and (aimed := next((one for one in now.characters if one.name == target), None)):
        values |= {f"target.{name}": n for name, n in sheet_values(now, rules, aimed).items()}
    values |= numbers
    return values


def _due(
    play: Play, effect: str, who: Character, names: Names, numbers: Mapping[str, Any]
) -> Iterator[tuple[Command, list[Word], bool]]:
    """The commands whose guards hold. Each guard is tried after the commands before it."""
    for action in actions_in(effect):
        values: dict[str, Any] = {}
        if action.guard or action.formulas:
            values = values_for(play.campaign, play.rules, who, numbers, names.get("target"))
            for clock in (one for one in play.campaign.progress if one.name == names.get("clock")):
                values |= {"clock.rank": play.rules.rank_of(clock), "clock.boxes": clock.boxes}
        if not action.guard or worked_out(action.guard, values):
            command = _command(play, action)
            for cast in _casts(play, who, action, names):
                yield command, _filled(action, cast, values), action.may_fail


def perform(
    play: Play,
    effect: str,
    who: Character,
    names: Names = _NONE,
    numbers: Mapping[str, Any] = _NONE,
) -> None:
    """Play an effect, with `who` as @self. If any command is refused, so is the whole request."""
    asker, play.asker = play.asker, GM  # the GM wrote it, whoever sets it off
    play.effect_depth += 1
    try:
        limits.check(play.effect_depth, limits.EFFECT_DEPTH, "effects that set one another off")
        for command, words, may_fail in _due(play, effect, who, names, numbers):
            play.effect_commands += 1
            limits.check(play.effect_commands, limits.EFFECT_TOTAL, "commands from effects at once")
            if play.skips_draws and command.name == "draw":
                continue
            try:
                given = Arguments(play, command).read(words)
            except Refusal as refusal:
                if may_fail:
                    continue
                if asker.role == "gm":
                    raise
                # It may list secret names as suggestions.
                raise Refusal("That cannot be done as things stand. Ask the GM.") from refusal
            if reason := command.why_not(play):
                raise Refusal(reason)
            before = len(play.events)
            try:
                command.handler(play, **given)
            except Refusal:
                if not (may_fail and command.is_games_own and len(play.events) == before):
                    raise
    finally:
        play.asker = asker
        play.effect_depth -= 1


def telling(play: Play, tells: str, who: Character, names: Names, numbers: Names) -> str:
    """A procedure's words for the story: the first wording in `tells` whose guard holds."""
    values = values_for(play.campaign, play.rules, who, numbers)
    for action in actions_in(tells):
        if not action.guard or worked_out(action.guard, values):
            whole = action._replace(words=(action.words[0], *action.words))
            return " ".join(word.text for word in _filled(whole, names, values))
    return ""


class _AsWritten(Arguments):
    """Keeps each argument's text, and reads only those that cannot change before it is used."""

    def __init__(self, play: Play, command: Command) -> None:
        super().__init__(play, command)
        self.texts: dict[str, str] = {}

    def store(self, param: Param, text: str) -> None:
        self.texts[param.name] = text
        if _UNKNOWN not in text and (not param.type.look_up or param.type.is_lasting):
            with suppress(KeyError):  # it depends on whom it is for
                param.type.read(self.play, text, {})

    def store_many(self, param: Param, words: Sequence[Word]) -> None:
        for word in words:
            self.store(param, word.text)
        self.texts[param.name] = listed([word.text for word in words], "and")


_UNKNOWN = "…"


def check_effect(
    play: Play,
    effect: str,
    names: Collection[str] = (),
    values: Iterable[str] = (),
    flags: Collection[str] = (),
) -> list[tuple[Command, dict[str, str]]]:
    """Check an effect, and give each of its commands with the arguments as they are written."""
    if not effect:
        return []
    found, sheet = [], sheet_values(play.campaign, play.rules, PARTY_SHEET)
    known = [*sheet, *(f"target.{name}" for name in sheet), *values]
    for action in actions_in(effect):
        allowed = ["self", "target", *EACH, *names]
        for name in sorted(action.names.difference(allowed)):
            raise Refusal(f"@{name} stands for nothing here.{hint(name, allowed)}")
        for text in filter(None, (action.guard, *action.formulas)):
            check_formula(text, known)
        command = _command(play, action)
        stand_ins = {name: name in flags or _UNKNOWN for name in action.names}
        ones = action._replace(formulas=("1",) * len(action.formulas))
        arguments = _AsWritten(play, command)
        arguments.read(_filled(ones, stand_ins, {}))
        found.append((command, arguments.texts))
    return found


def described(
    play: Play,
    effect: str,
    who: Character,
    names: Names = _NONE,
    numbers: Mapping[str, Any] = _NONE,
) -> str:
    """What an effect would do, in plain words."""
    unnamed = {"target": "the target", "foes": "every foe"}
    said, names = [], {**unnamed, **{k: v for k, v in names.items() if v not in (None, "")}}
    for command, words, _ in _due(play, effect, who, names, numbers):
        arguments = _AsWritten(play, command)
        with suppress(Refusal):
            arguments.take(words)
        clock, n = arguments.texts.get("clock"), arguments.texts.get("n") or "1"
        is_plain = any(one.name == clock and not one.rank for one in play.campaign.progress)
        if command.name == "tick" and play.rules.clocks and clock and not is_plain:
            marks = "1 mark" if n.lstrip("+-") == "1" else f"{n.lstrip('+-')} marks"
            said.append(f"{clock} {'loses' if n.startswith('-') else 'takes'} {marks}")
            continue
        if any(o.hidden and o.name == arguments.texts.get("track") for o in play.rules.tracks):
            continue
        harm_pool = play.rules.pool(play.rules.usual_pool).brief
        labels = {one.name: one.label for one in play.rules.tracks if one.label}
        texts = {
            key: labels.get(text, text) if key in ("pool", "track") else text
            for key, text in arguments.texts.items()
        }
        said.append(sentence(command, texts).replace("harm_pool", harm_pool))
    return "; ".join(said)


def sentence(command: Command, texts: Mapping[str, str]) -> str:
    """A command's `says`, with {name} as an argument and {name|words} as words for its absence."""
    said = re.sub(
        r"\{(\w+)\|?([^}]*)\}", lambda found: texts.get(found[1]) or found[2], command.says
    )
    return " ".join(said.split()).replace("gains -", "loses ").replace("gains +", "gains ")


def thing_facts(play: Play, thing: Thing, who: Character) -> str:
    """What an item, an ability or a condition does, in plain words."""
    is_anyones = who.id == PARTY
    does = described(play, thing.does, replace(who, name="its user") if is_anyones else who)
    rolls = []
    for part in (one for one in (thing, *thing.parts) if one.effect):
        about = listed(
            [*part.moves] or ["all rolls" if one == "all" else one for one in part.tags], "and"
        )
        when = "to its attacks" if thing.damage else f"on {about}" if about else "when switched on"
        rolls.append(f"{part.effect} {when}")
    uses = damage = ""
    if thing.sort == "item" and thing.uses > 1:
        uses = f"{thing.uses} to a pack"
    elif thing.sort != "item" and thing.uses:
        uses = counted(thing.uses, "use") + (f" a {thing.per}" if thing.per else "")
    if thing.damage not in ("", "+0"):
        damage = f"{thing.damage} {play.rules.words.damage} {thing.kind}".strip()
    return dotted(
        damage, thing.traits, does, *rolls, uses, f"until {thing.until}" if thing.until else ""
    )
