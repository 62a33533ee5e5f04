"""A roll or an attack as it is asked for, and the command's arguments that say it."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.dice.expression import Expression
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    AMOUNT,
    CLOCK,
    DICE,
    FACES,
    MODIFIER,
    ROLLERS,
    SECRET,
    TAGS,
    TEXT,
    TOWARD,
    WHO,
    everyone_in,
    field,
    flag,
    named,
    number,
    one_of,
    optional,
    word,
)
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.language.line import quote
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ArgumentType, Given, Param, commands_for
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.results.moves import ANY_METER, all_moves, stats_for
from lighthouse_tui.game.roll.grading import grader_for
from lighthouse_tui.game.rules.rolls import Move, Option, RollRule
from lighthouse_tui.game.rules.ruleset import UNTRAINED, Ruleset
from lighthouse_tui.game.sheets.spells import has_spells, prepared
from lighthouse_tui.game.sheets.strikes import attack_move
from lighthouse_tui.game.sheets.things import holdings, weapon_called, weapons
from lighthouse_tui.game.sheets.tracks import holds
from lighthouse_tui.game.state.character import PARTY_SHEET, Character
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.game.state.value import Value, Who, called
from lighthouse_tui.game.visibility import as_known
from lighthouse_tui.words import fold, listed, match_name, match_word, unaccented, whole_number

TARGETS = (-99, 99)  # where the difficulty is a number to reach


class Defence(Value, frozen=True):
    """The target of an attack on something that has no sheet."""

    field: str
    number: int

    @property
    def name(self) -> str:
        return f"{self.field}={self.number}"


class Versus(msgspec.Struct, frozen=True):
    who: Character
    stat: str = ""  # or else the one that the ruleset opposes to the roll


class Asked(msgspec.Struct, frozen=True):
    roll: str  # "" for the main roll, "attack", or another roll's name
    who: tuple[Character, ...]
    stat: str = ""
    move: Move | None = None
    clock: ProgressClock | None = None  # which is rolled in place of a stat
    number: int = 0  # and so is this
    attempt: str = ""
    tags: tuple[str, ...] = ()
    modifier: int | None = None
    adv: bool = False
    spend: bool = False
    ignore: bool = False
    secret: bool = False
    difficulty: int | None = None
    helper: Character | None = None
    lead: Character | None = None
    versus: Versus | None = None
    toward: Character | None = None
    options: dict[str, int] = {}  # the ruleset's own that are on, each with 1 or its number
    using: tuple[str, ...] = ()  # what is switched on, by name
    without: tuple[str, ...] = ()  # what would bear on it, and is switched off
    target: Character | Defence | None = None
    kind: str = ""
    weapon: str = ""
    spell: Thing | None = None
    damage: Expression | None = None
    harm_dealt: int | None = None
    dice: Faces = None
    against: Faces = None

    @property
    def aimed_at(self) -> Who | None:
        """Whom an argument aims the roll at. A name in the attempt's words does not count."""
        aims = self.toward, self.target, self.versus.who if self.versus else None
        return next((Who(o.id) for o in aims if o and not isinstance(o, Defence)), None)

    @property
    def command(self) -> str:
        return self.roll or "roll"


def option_param(name: str) -> str:
    """The parameter for a ruleset's option. Its space keeps it apart from the built-in ones."""
    return f"option {name}"


def option_arguments(options: Iterable[Option], amounts: Mapping[str, int]) -> Given:
    """The arguments of a roll that switch on the options which have an amount."""
    given: Given = {}
    for one in options:
        if amount := amounts.get(one.name):
            value = one.name if one.group else amount if one.number else True
            given[option_param(one.group or one.name)] = value
    return given


def asked_in(play: Play, roll: str, given: Given) -> Asked:
    """The roll that a command's arguments ask for."""
    known = {name: given[name] for name in Asked.__struct_fields__ if name in given}
    options = {}
    for one in play.rules.options_of(roll):
        value = given.get(option_param(one.group or one.name))
        if value == one.name or (value and not one.group):
            options[one.name] = int(value) if one.number else 1
    known |= {"roll": roll, "who": _rollers(play, roll, given), "options": options}
    asked = Asked(**known)
    if roll == "attack":
        weapon = weapon_called(play.campaign, play.rules, asked.who[0], asked.weapon)
        return replace(asked, move=attack_move(play.campaign, play.rules, weapon, asked.stat))
    if asked.stat and asked.stat not in _stats(play, given):  # a move, which brings its own
        if asked.move:
            raise Refusal(f"{asked.stat} is a move. Give a {play.rules.words.stat} with move=.")
        move = MOVE.find(play, asked.stat, given)
        stats = stats_for(play.campaign, play.rules, move, asked.who[0])
        stats = stats[:1] if len(move.stats) == 1 and stats[:1] == [*move.stats] else stats
        if len(stats) > 1:
            example = f'{quote(stats[0])} move="{move.name}"'
            raise Refusal(f"Say which, {listed(stats)}, as in: {example}")
        if move.stats and not stats and asked.modifier is None:
            lacking = f"{move.name} adds {listed(move.stats)}, which {asked.who[0].name} lacks"
            raise Refusal(f"{lacking}. Give it, as in: +3")
        asked = replace(asked, stat="".join(stats), move=move)
    elif asked.stat and not asked.move and _is_a_moves_own(play, asked.stat):
        raise Refusal(f"{asked.stat} is rolled only with its move=.")
    if asked.clock and not asked.move and (kind := asked.clock.kind):
        moves = all_moves(as_known(play.campaign, play.asker), play.rules)
        own = (one for one in moves if one.of_clock and one.kind == kind and not one.ability)
        asked = replace(asked, move=next(own, None))
    return asked


def request_for(asked: Asked, rules: Ruleset, command: str = "") -> Request:
    """The reverse of `asked_in`. `command` is for one that takes the same arguments."""
    blank, rule = Asked("", ()), rules.roll_named(asked.roll)
    given: Given = {
        name: value
        for name in Asked.__struct_fields__
        if (value := getattr(asked, name)) != getattr(blank, name) or name == "number"
    }
    given |= option_arguments(rules.options_of(asked.roll), asked.options)
    if asked.move and not asked.stat and not asked.roll:
        given["stat"] = given.pop("move").name
    if rule.of == "clock":
        given["who"] = asked.who[0]
    return commands_for(rules)[command or asked.command].request(given)


def _rollers(play: Play, roll: str, given: Given) -> tuple[Character, ...]:
    """Who rolls. For a clock that is whoever is named, or its owner, or else the first player."""
    if play.rules.roll_named(roll).by_party:
        return (PARTY_SHEET,)
    if "clock" not in given:
        return tuple(everyone_in(play, given["who"]))
    owners = [o for o in play.campaign.characters if fold(o.name) == fold(given["clock"].owner)]
    if not (people := [given["who"]] if "who" in given else owners or play.campaign.party):
        raise Refusal("No player character is here.")
    return (people[0],)


def stats_of(people: Sequence[Character], rules: Ruleset) -> list[str]:
    """The stats for the main roll. In a group, whoever lacks one is untrained in it."""
    fixed, own = [stat.name for stat in rules.stats], [name for one in people for name in one.stats]
    elsewhere = {name for roll in rules.rolls for name in roll.stats}
    derived = [one.name for one in rules.derived if one.name not in elsewhere]
    return [*dict.fromkeys([*fixed, *own, *derived, *([UNTRAINED] if rules.free_stats else [])])]


def _all_stats(people: Sequence[Character], rules: Ruleset) -> list[str]:
    """Every stat, even those that are rolled too seldom to be listed on the screen."""
    seldom = rules.free_stats.names if rules.free_stats else ()
    return [*dict.fromkeys([*stats_of(people, rules), *(o.name for o in rules.derived), *seldom])]


def _stats(play: Play, given: Given) -> list[str]:
    people, now = everyone_in(play, given.get("who", ())), play.campaign
    meters = (
        fold(o.name) for o in now.tracks if o.ability and any(holds(w, o.ability) for w in people)
    )
    own = (name for move in (*play.rules.moves, *now.moves) for name in move.values)
    worked_out = (one for one in own if not one.startswith(ANY_METER))
    return [*dict.fromkeys([*_all_stats(people, play.rules), *meters, *worked_out])]


def _is_a_moves_own(play: Play, stat: str) -> bool:
    return any(stat in move.values for move in (*play.rules.moves, *play.campaign.moves))


def _stat(play: Play, text: str, given: Given) -> str:
    people = given.get("who", ())
    whose = f"{people[0].name}'s" if len(people) == 1 else "anyone's"
    return match_word(text, _stats(play, given), f"{whose} {play.rules.words.stat}")


def _stat_or_move(play: Play, text: str, given: Given) -> str:
    is_stat = fold(text) in _stats(play, given)
    moves = [] if is_stat else MOVE.options(play, given)
    if begun := [name for name in moves if unaccented(name).startswith(unaccented(text))]:
        own = [name for name in begun if any(holds(one, name) for one in given.get("who", ()))]
        if len(own) == 1 and all(name.endswith(")") for name in begun):  # one for each playbook
            return own[0]
        return str(MOVE.read(play, text, given).name)
    return _stat(play, text, given)


def _read_target(play: Play, text: str, given: Given) -> Character | Defence:
    name, sign, value = text.partition("=")
    is_number = sign and play.rules.attack and fold(name) == play.rules.attack.defence
    if is_number and not called(text, play.campaign.characters):
        return Defence(fold(name), whole_number(value, name, -limits.NUMBER))
    target: Character = WHO.read(play, text, given)
    return target


def _read_versus(play: Play, text: str, given: Given) -> Versus:
    name, _, stat = text.rpartition(":")
    if called(text, play.campaign.characters) or not name:
        return Versus(WHO.read(play, text, given))
    who = WHO.read(play, name, given)
    what = f"{who.name}'s {play.rules.words.stat}"
    return Versus(who, match_word(stat, _all_stats([who], play.rules), what))


def _own_name(missing: str, names: Callable[[Play, Character], list[str]]) -> ArgumentType:
    """An argument that names something that the rollers have."""

    def options(play: Play, given: Given) -> list[str]:
        who = given.get("who", ())
        people = everyone_in(play, [who] if isinstance(who, Character) else who)
        return [name for one in people or play.campaign.party for name in names(play, one)]

    return ArgumentType(
        str, lambda play, text, given: match_name(text, options(play, given), missing), options
    )


def _switchable(play: Play, who: Character) -> list[str]:
    known = as_known(play.campaign, play.asker)
    sound = [one for one in holdings(known, play.rules, who) if not one.is_broken]
    parts = (one.name for card in sound for one in card.thing.parts[1:] if one.effect)
    held = [*(one.name for one in sound), *parts]
    lists = (one.name for one in play.rules.lists if one.gives.endswith("advantage"))
    talents = [one for name in lists for one in who.lists.get(name, ())]
    return [*talents, *held, *(one.text for one in known.outcomes if one.is_borne_by(who))]


MOVE = named(
    "No move is called",
    lambda play, given: all_moves(as_known(play.campaign, play.asker), play.rules),
    "name",
)
_STAT = ArgumentType(str, _stat, _stats)
_STAT_OR_MOVE = ArgumentType(
    str, _stat_or_move, lambda play, given: [*_stats(play, given), *MOVE.options(play, given)]
)
_TARGET = ArgumentType(
    int | Defence,
    _read_target,
    WHO.options,
    to_value=lambda target: target if isinstance(target, Defence) else target.id,
    to_text=lambda target: target.name,
    look_up=lambda play, value, given: value if isinstance(value, Defence) else play.sheet(value),
)
_VERSUS = ArgumentType(
    tuple[int, str],
    _read_versus,
    WHO.options,
    to_value=lambda versus: (versus.who.id, versus.stat),
    to_text=lambda versus: versus.who.name + (f":{versus.stat}" if versus.stat else ""),
    look_up=lambda play, value, given: Versus(play.sheet(value[0]), value[1]),
)
_WEAPON = _own_name(
    "They have no weapon called", lambda p, who: [o.name for o in weapons(p.campaign, p.rules, who)]
)
_SPELL = named(
    "They have no spell prepared called",
    lambda play, given: [
        one for who in given.get("who", ())[:1] for one in prepared(play.campaign, play.rules, who)
    ],
    "name",
)
_HAD = _own_name("They have nothing called", _switchable)
# What a correction has taken away from them no longer bears, and the roll is made without it.
_SWITCHABLE = replace(
    _HAD, look_up=lambda play, name, given: name if play.is_replay else _HAD.read(play, name, given)
)
_ATTEMPT = optional("attempt", replace(TEXT, shape="quoted"), "What they try")


def can_oppose(rule: RollRule) -> bool:
    """Whether a roll can be made `versus=` someone."""
    return any(one.opposes for one in rule.dice) and not grader_for(rule).has_steps


def _options(rules: Ruleset, roll: str) -> list[Param]:
    rule, own = rules.roll_named(roll), {}
    for one in rules.options_of(roll):
        name = one.group or one.name
        kind = one_of(f"a {name}", [o.name for o in rules.groups.get(name, ())])
        param = field(name, number(name, 0, one.most) if one.number else kind)
        param = param if one.group or one.number else flag(name)
        own[name] = replace(param, name=option_param(name), typed_as=name)
    span = TARGETS if grader_for(rule).has_target else (1, 5)
    is_typed_apart = rule.against and any(one.opposes for one in rule.dice)
    return [
        _ATTEMPT,
        *([flag("adv"), flag("spend")] if rule.advantage else []),
        TAGS,
        MODIFIER,
        field("difficulty", number("difficulty", *span)),
        field("helper", WHO, typed_as="help"),
        *([] if "toward" in own else [replace(TOWARD, label="")]),
        *([field("lead", WHO)] if rule.leading else []),
        flag("ignore"),
        *(
            field(name, _SWITCHABLE, typed_as=typed, many="commas")
            for name, typed in (("using", "with"), ("without", "without"))
            if typed not in own
        ),
        DICE,
        SECRET,
        *([field("against", FACES)] if is_typed_apart else []),
        *([field("versus", _VERSUS)] if can_oppose(rule) else []),
        *own.values(),
    ]


def roll_params(rules: Ruleset, roll: str = "") -> list[Param]:
    rule, attack = rules.roll_named(roll), rules.attack
    if not roll:
        made = [field("move", MOVE), *([field("spell", _SPELL)] if has_spells(rules) else [])]
        return [ROLLERS, word("stat", _STAT_OR_MOVE), *_options(rules, roll), *made]
    if roll == "attack" and attack:
        weapon, kinds = field("weapon", _WEAPON), rules.attack_kinds
        if attack.roll:
            aim = [word("target", _TARGET), optional("kind", one_of("a kind of attack", kinds))]
            return [ROLLERS, *aim, *_options(rules, roll), field("damage", AMOUNT), weapon]
        harm = field("harm_dealt", number("harm"), typed_as="harm")
        aim = [word("target", WHO), word("stat", _STAT)]
        return [ROLLERS, *aim, *_options(rules, roll), *([] if attack.moves else [harm]), weapon]
    if rule.of == "clock":
        shared = [one for one in _options(rules, roll) if one.name in _OF_A_CLOCK]
        return [word("clock", CLOCK), *shared, field("who", WHO), field("move", MOVE)]
    stat = word("stat", one_of(f"for {rule.name}", rule.stats) if rule.stats else _STAT)
    rolled = {"stat": [stat], "number": [word("number", number("the number", 0, 100), "Dice")]}
    move = [field("move", MOVE)] if rule.opens_choice else []  # which holds its words
    rollers = [] if rule.by_party else [ROLLERS]
    return [*rollers, *rolled.get(rule.of, []), *_options(rules, roll), *move]


_OF_A_CLOCK = ("attempt", "dice", "secret", "modifier", "using")
