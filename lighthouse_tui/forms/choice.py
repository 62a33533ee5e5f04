"""An open result, and everything that can be done about it."""

from itertools import chain, repeat
from typing import Any, NamedTuple

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.odds import Chance, as_chances, odds_of
from lighthouse_tui.forms.roll import RealDice
from lighthouse_tui.game import offers, suggest
from lighthouse_tui.game.asks import Scene, answers_to
from lighthouse_tui.game.effects import described, names_used
from lighthouse_tui.game.events.rolls import Rescored
from lighthouse_tui.game.handlers.phones import offerable
from lighthouse_tui.game.handlers.second_chances import is_free_for, nameable, rethrown
from lighthouse_tui.game.moves import parts_of
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.roll.grading import Throw, grader_for, reroll_chances
from lighthouse_tui.game.rules.rolls import Option
from lighthouse_tui.game.rules.ruleset import CHOICE_KEYS, ChoiceRule, Ruleset, Suggestion
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.table_cards import draw_complication
from lighthouse_tui.game.time import time_of_rating
from lighthouse_tui.words import capital, dotted

_ACCEPT = "accept"


class Answer(NamedTuple):
    key: str
    label: str
    command: str
    fixed: dict[str, Any] = {}  # its arguments that are not asked for
    note: str = ""
    rule: ChoiceRule | Option | None = None  # a move's own effect and its picks have none
    is_taken: bool = False
    needs_target: bool = False
    makes_it: str = ""  # the result, after an option that adds to the roll


class ChoiceForm(NamedTuple):
    choice: Choice
    result: str
    subject: str  # the stat or the move
    about: str
    words: str  # its move's
    of_move: list[Answer]
    choices: list[Answer]
    second_chances: list[Answer]

    @property
    def answers(self) -> list[Answer]:
        return [
            one for one in (*self.of_move, *self.choices, *self.second_chances) if not one.is_taken
        ]


def choice_form(play: Play, choice: Choice) -> ChoiceForm:
    """For whoever `play` asks as. A player has only what is theirs to pick."""
    now, rules = play.campaign, play.rules
    band = rules.roll_named(choice.roll).band(choice.result_name)
    result = band.shown if band else choice.result
    usable = offers.usable(now, rules, choice)
    if play.asker.role != "gm":
        usable = [one for one in usable if offers.is_players_to_pick(one, choice)]
    grouped = [one.name for one in offers.options_on(rules, choice) if one.group and choice.options]
    parts = parts_of(now, rules, choice)
    return ChoiceForm(
        choice,
        rules.words.mixed if result == "mixed" else result,
        choice.move or (rules.stat(choice.stat).shown if choice.stat else ""),
        dotted(*grouped, f"by {choice.damage}" if choice.damage else "", choice.attempt),
        parts[0][0] if parts else "",
        _of_move(play, choice, parts),
        [Answer(one.key, one.shown, f"choose {one.name}", rule=one) for one in usable],
        [
            each
            for one in offers.options_after(rules, choice)
            for each in _second_chance(play, choice, one)
        ],
    )


def _does(play: Play, choice: Choice, effect: str) -> str:
    names = offers.names_for(play.campaign, play.rules, choice)
    return described(
        play,
        effect,
        offers.roller_of(play.campaign, choice),
        names,
        offers.values_of(play.rules, choice),
    )


def _of_move(play: Play, choice: Choice, parts: list[tuple[str, str]]) -> list[Answer]:
    """Each pick keeps its letter as others go."""
    rules = play.rules
    taken = {o.key for o in rules.choices if {choice.result, choice.band} & {*o.on}} | {
        o.key for o in rules.options
    }
    free = [key for key in CHOICE_KEYS if key not in taken]
    own, found = offers.unaccepted(play.campaign, rules, choice), []

    def is_aimed(effect: str) -> bool:
        return "target" in names_used(f"{own};{effect}") and not choice.versus

    if own or choice.owed:
        label = _does(play, choice, own) or "Put it on the sheets"
        found.append(
            Answer(free.pop() if free else "", capital(label), _ACCEPT, needs_target=is_aimed(""))
        )
    for n, ((words, effect), key) in enumerate(
        zip(parts[1:], chain(free, repeat("")), strict=False), 1
    ):
        note, is_taken = _does(play, choice, effect), str(n) in choice.taken
        found.append(Answer(key, words, "pick", {"n": n}, note, None, is_taken, is_aimed(effect)))
    return found


def _second_chance(play: Play, choice: Choice, option: Option) -> list[Answer]:
    """One that would do no good, or cannot be paid for, is left out."""
    roller, may_add = offers.roller_of(play.campaign, choice), bool(option.adds or option.score)
    free = [text for text, is_free in things_to_name(play, roller) if is_free]
    trial, named = play.trial(), {"named": (*free, "…")[0]} if option.names else {}
    command = commands_for(play.rules)[option.name]
    try:
        command.handler(trial, who=roller, on=choice.number or None, **named)
    except Refusal:
        # Their opponent may still be able to.
        return (
            [Answer(option.key, option.shown, option.name, rule=option)]
            if option.names and choice.versus and play.asker.role == "gm"
            else []
        )
    price = _does(play, choice, option.does) + (
        ", unless it is free" if option.does and free else ""
    )
    found = []
    if may_add:
        result = next(one.result for one in trial.events if isinstance(one, Rescored))
        band = play.rules.roll_named(choice.roll).band(result)
        then = band.shown if band else result
        note = dotted(option.effect, price, f"makes it: {then}")
        found.append(Answer(option.key, option.shown, option.name, {}, note, option, makes_it=then))
    if option.reroll:
        label = f"{option.shown} to reroll" if may_add else option.shown
        odds = " ".join(f"{one.label} {one.percent}" for one in _reroll_odds(play, choice, option))
        note = dotted(odds, price if option.reroll is True else "")
        found.append(
            Answer(
                "" if may_add else option.key,
                label,
                option.name,
                {"reroll": True} if may_add else {},
                note,
                option,
            )
        )
    return found


def _reroll_odds(play: Play, choice: Choice, option: Option) -> tuple[Chance, ...]:
    rule, score = play.rules.roll_named(choice.roll), choice.score
    if (
        not score
        or option.reroll is not True
        or option.name in grader_for(rule).needs
        or not odds_of(throw := Throw.of(rule, score.numbers))
    ):
        return ()
    return as_chances(rule, reroll_chances(throw, score))


def reroll_dice(rules: Ruleset, choice: Choice, answer: Answer) -> list[RealDice]:
    """Those that the answer throws again, if it does."""
    option, score = answer.rule, choice.seen or choice.score
    if not (score and isinstance(option, Option) and option.reroll) or not (
        answer.fixed or not (option.adds or option.score)
    ):
        return []
    groups = rethrown(rules.roll_named(choice.roll), option, score)
    return [RealDice("dice", tuple(dice for dice, _ in groups if dice.count))]


def things_to_name(play: Play, who: Character) -> list[tuple[str, bool]]:
    """For an option that names something: each with whether it is free."""
    free = {one.text for one in play.campaign.outcomes if is_free_for(play, one, who)}
    return [(text, text in free) for text in nameable(play, {"who": who})]


def usual_arguments(play: Play, answer: Answer, on: int | None) -> dict[str, str]:
    """The texts that its form starts with."""
    given, found = {"on": on} if on else {}, {}
    for param in commands_for(play.rules)[answer.command].params:
        options = (
            param.type.options(play, given)
            if param.style == "word" and isinstance(answer.rule, ChoiceRule)
            else ()
        )
        is_name = options and param.type.value_type is not int
        found[param.name] = options[0] if is_name else param.usual(play, given)
    return found


def what_it_does(play: Play, choice: Choice, rule: ChoiceRule) -> str:
    """With whatever is usual for what it asks."""
    scene = Scene(play.campaign, play.rules, offers.roller_of(play.campaign, choice), choice)
    numbers, lasts = offers.values_of(play.rules, choice), ""
    if rule.leaves not in ("", "wear") and rule.lasting:
        rating = suggest.default_rating(play.rules, choice, rule)
        lasts = f"until {rule.until}" if rule.until else time_of_rating(rating, play.rules)
    if any(ask.style == "word" for ask in rule.asks):
        return lasts
    names, numbers = answers_to(scene, rule, {}, numbers)
    names |= {
        key: one
        for key, one in offers.names_for(play.campaign, play.rules, choice).items()
        if key not in names
    }
    return dotted(lasts, described(play, rule.does, scene.who, names, numbers))


class Wording(NamedTuple):
    """What is offered for the outcome that a choice leaves."""

    lines: list[Suggestion]  # best first, each with the tags that it would have
    own: Suggestion  # for the GM's own words
    is_boon: bool
    trouble: str = ""  # why the campaign's table of complications could not be drawn on


_DRAWS = 8


def wording(play: Play, choice: Choice, rule: ChoiceRule) -> Wording:
    is_boon, trouble = suggest.makes_boon(rule, choice), ""
    is_anothers = any(ask.name == "who" for ask in rule.asks)
    own, drawn = Suggestion("", suggest.default_rating(play.rules, choice, rule)), dict[str, None]()
    try:
        for _ in range(_DRAWS if rule.draws and not is_boon and play.asker.role == "gm" else 0):
            drawn[draw_complication(play)] = None
    except Refusal as error:
        trouble = "" if drawn else str(error)  # or else a deck has only run out
    stock = [replace(own, text=text) for text in drawn if text]

    def tagged(line: Suggestion) -> Suggestion:
        # What the roll was about says little of someone who only got in its way.
        of_roll = () if is_anothers and line.tags else suggest.default_tags(choice)
        return replace(line, tags=rule.tags or tuple(dict.fromkeys([*of_roll, *line.tags])))

    stock = stock or suggest.suggestions(play.campaign, play.rules, rule, choice)
    return Wording([*map(tagged, stock)], tagged(own), is_boon, trouble)


def for_a_player(play: Play, choice: Choice) -> list[ChoiceRule]:
    """The choices that the GM could leave to its player."""
    return offerable(play, choice)
