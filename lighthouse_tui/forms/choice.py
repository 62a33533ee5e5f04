"""An open result, and everything that can be done about it."""

import re
from itertools import chain, repeat
from typing import Any, NamedTuple

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.odds import Chance, as_chances, odds_of
from lighthouse_tui.forms.roll import RealDice
from lighthouse_tui.game.asks import owner_of
from lighthouse_tui.game.effects import described, names_used
from lighthouse_tui.game.events.rolls import ACCEPTED, Rescored
from lighthouse_tui.game.handlers.phones import offerable
from lighthouse_tui.game.handlers.second_chances import is_free_for, nameable, rethrown
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.results import offers, suggest
from lighthouse_tui.game.results.costs import ready_costs, scene_phrases
from lighthouse_tui.game.results.moves import card_words, move_after, move_of, parts_of, picks_left
from lighthouse_tui.game.results.suggest import Phrase as Phrase
from lighthouse_tui.game.roll.grading import Throw, grader_for, reroll_chances
from lighthouse_tui.game.rules.formula import worked_out
from lighthouse_tui.game.rules.rolls import Option
from lighthouse_tui.game.rules.ruleset import CHOICE_KEYS, ChoiceRule, Ruleset
from lighthouse_tui.game.sheets.things import item_tagged
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import capital, dotted, fold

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
    needs_clock: bool = False
    makes_it: str = ""  # the result, after an option that adds to the roll
    is_extra: bool = False  # a pick beyond the number that its move allows


class ChoiceForm(NamedTuple):
    choice: Choice
    result: str
    subject: str  # the stat or the move
    about: str
    words: str  # the move's own, for this result
    of_move: list[Answer]
    choices: list[Answer]
    second_chances: list[Answer]
    costs: list[Answer]  # whole and ready, best first

    @property
    def answers(self) -> list[Answer]:
        every = (*self.of_move, *self.choices, *self.second_chances)
        return [one for one in every if not one.is_taken]

    @property
    def is_spent(self) -> bool:
        """Whether this is the result of a special roll, such as resisting, that needs no pick."""
        rules = (one.rule for one in (*self.answers, *self.costs))
        return bool(self.choice.roll) and all(
            isinstance(o, ChoiceRule) and o.optional for o in rules
        )

    def by_key(self, key: str) -> Answer | None:
        return next((one for one in (*self.answers, *self.costs) if one.key == key), None)


def choice_form(play: Play, choice: Choice) -> ChoiceForm:
    """The form for `play.asker`. A player's has only the answers that are theirs to pick."""
    now, rules = play.campaign, play.rules
    band = rules.roll_named(choice.roll).band(choice.result_name)
    result = "move" if choice.unrolled else band.shown if band else choice.result
    usable = offers.usable(now, rules, choice)
    if play.asker.role != "gm":
        usable = [one for one in usable if offers.is_players_to_pick(one, choice)]
    grouped = [one.name for one in offers.options_on(rules, choice) if one.group and choice.options]
    parts = parts_of(now, rules, choice)
    of_move = _of_move(play, choice, parts)
    of_move += _rolls_after(play, choice, parts, of_move) if play.asker.role == "gm" else []
    left, rule = picks_left(now, rules, choice), rules.roll_named(choice.roll)
    can_match = rule.match and rules.words.match and choice.score
    is_match = can_match and worked_out(rule.match, offers.values_of(rules, choice))
    match = f"A match: {rules.words.match}." if is_match else ""
    # The log has a move's own words too, so they come last, where they may be cut short.
    move = move_of(now, rules, choice)
    rest = (
        "Apply yourself what no key below does." if move and choice.result in move.in_part else ""
    )
    lead = [match, rest, *card_words(now, rules, now.character(choice.who), choice.move)]
    return ChoiceForm(
        choice,
        rules.words.mixed if result == "mixed" else result,
        dotted(
            choice.move or (rules.stat(choice.stat).shown if choice.stat else ""),
            f"choose {left}" if left else "",
        ),
        dotted(match, *grouped, f"by {choice.damage}" if choice.damage else "", choice.attempt),
        " ".join(filter(None, [*lead, parts[0][0]])) if parts else "",
        of_move,
        [Answer(one.key, one.shown, f"choose {one.name}", rule=one) for one in usable],
        [
            each
            for one in offers.options_after(rules, choice)
            for each in second_chances(play, choice, one)
        ],
        _costs(play, choice, [one.key for one in of_move]),
    )


def _rolls_after(
    play: Play, choice: Choice, parts: list[tuple[str, str]], of_move: list[Answer]
) -> list[Answer]:
    """The moves that its costs lead to, each under the letter that took the cost."""
    paid = [(one.key, one.shown) for one in play.rules.choices if one.name in choice.taken]
    paid += [
        (one.key, one.label)
        for one in of_move
        if one.is_taken and "damage @self" in parts[one.fixed["n"]][1]
    ]
    if parts and ACCEPTED in choice.taken and "damage @self" in parts[0][1]:
        paid.append((_free_keys(play.rules, choice)[-1], parts[0][0]))
    moves = ((key, move_after(play.campaign, play.rules, words)) for key, words in paid)
    return [
        Answer(key, f"Now roll {move.name}", "roll", {"move": move})
        for key, move in moves
        if move and not choice.is_final
    ]


def _withheld(play: Play, choice: Choice, effect: str) -> str:
    """Why an effect does nothing, if one of their conditions is the cause."""
    tags = set(re.findall(r"not borne\.(\w+)", effect))
    own = (o for o in play.campaign.outcomes if o.who == choice.who and not o.secret)
    return next((f"nothing while {one.text}" for one in own if tags & {*one.tags}), "")


def _costs(play: Play, choice: Choice, picks: list[str]) -> list[Answer]:
    """The ready costs. They take letters that no choice uses first, so the best keeps its key."""
    move = move_of(play.campaign, play.rules, choice)
    if move and move.whole and choice.result != "failure":
        return []  # the move has said what it costs
    rules, replies = play.rules, [one.reply for one in play.rules.replies]
    keys = [key for key in _free_keys(rules, choice) if key not in (*picks, *replies)]
    keys.sort(key=lambda key: any(one.key == key for one in rules.choices))
    return [
        Answer(key, one.text, f"choose {one.choice}", one.given, one.does)
        for one, key in zip(ready_costs(play, choice), keys, strict=False)
    ]


def _free_keys(rules: Ruleset, choice: Choice) -> list[str]:
    results = set() if choice.unrolled else {choice.result, choice.band}
    taken = [one.key for one in rules.choices if results & {*one.on}]
    return [key for key in CHOICE_KEYS if key not in (*taken, *(o.key for o in rules.options))]


def _does(play: Play, choice: Choice, effect: str, who: Character | None = None) -> str:
    names = dict(offers.names_for(play.campaign, play.rules, choice))
    names["clock"] = names["clock"] or (choice.move and "a track")
    return described(
        play,
        effect,
        who or offers.roller_of(play.campaign, choice),
        names,
        offers.values_of(play.rules, choice),
    )


def _of_move(play: Play, choice: Choice, parts: list[tuple[str, str]]) -> list[Answer]:
    """The answers that a move offers. Each pick keeps its letter as others go."""
    rules, free = play.rules, _free_keys(play.rules, choice)
    own, found = offers.unaccepted(play.campaign, rules, choice), []
    move = move_of(play.campaign, rules, choice)
    if is_whole := bool(move and move.whole):  # its first pick has one letter, whatever the result
        free[:-1] = sorted(free[:-1], key=lambda key: any(o.key == key for o in rules.choices))

    is_aimed = bool(offers.names_for(play.campaign, rules, choice)["target"])

    def needing(answer: Answer, effect: str) -> Answer:
        """The answer, marked with what its effect and the result's own still have to be given."""
        both = f"{own};{effect}"
        return answer._replace(
            needs_target="target" in names_used(both) and not is_aimed,
            needs_clock=offers.lacks_clock(play.campaign, rules, choice, both),
        )

    def can_pay(effect: str) -> bool:
        who = offers.roller_of(play.campaign, choice)
        tags = re.findall(r"(?:^|;)\s*take @self #(\w+)", effect)
        return all(item_tagged(play.campaign, rules, who, fold(tag)) for tag in tags)

    if own or choice.owed:
        label = _does(play, choice, own) or _withheld(play, choice, own)
        label = label or ("Put it on the sheets" if choice.owed else "Nothing changes")
        found.append(needing(Answer(free.pop() if free else "", capital(label), _ACCEPT), ""))
    keys = chain(free, repeat(""))
    for n, ((words, effect), key) in enumerate(zip(parts[1:], keys, strict=False), 1):
        is_plain, is_taken = is_whole and effect.startswith("draw "), str(n) in choice.taken
        if not (is_taken or can_pay(effect)):
            continue
        note = "" if is_plain else _does(play, choice, effect) or _withheld(play, choice, effect)
        is_extra = picks_left(play.campaign, rules, choice, n) == 0
        note = "(no choices left)" if is_extra else note
        pick = Answer(key, words, "pick", {"n": n}, note, is_taken=is_taken, is_extra=is_extra)
        found.append(needing(pick, effect))
    return found


def second_chances(
    play: Play, choice: Choice, option: Option, opponent: Character | None = None
) -> list[Answer]:
    """The ways to use an option after the roll, if it can be paid for and would do any good."""
    roller = opponent or offers.roller_of(play.campaign, choice)
    may_add = bool(option.adds or option.score)
    free = [text for text, is_free in things_to_name(play, roller) if is_free]
    trial, named = play.trial(), {"named": (*free, "…")[0]} if option.names else {}
    command = commands_for(play.rules)[option.name]
    try:
        command.handler(trial, who=roller, on=choice.number or None, **named)
    except Refusal:
        opponent_may = option.names and choice.versus and play.asker.role == "gm"
        return [Answer(option.key, option.shown, option.name, rule=option)] if opponent_may else []
    price = _does(play, choice, option.does, roller)
    price += ", unless it is free" if option.does and free else ""
    found = []
    if may_add:
        result = next(one.result for one in trial.events if isinstance(one, Rescored))
        band = play.rules.roll_named(choice.roll).band(result)
        then = band.shown if band else result
        note = dotted(option.effect, price, f"makes it: {then}")
        rule = play.rules.roll_named(choice.roll)
        # What is named can be added to again, and a margin counts within one result.
        if option.names or rule.margins or band != rule.band(choice.result_name):
            found.append(
                Answer(option.key, option.shown, option.name, {}, note, option, makes_it=then)
            )
    if option.reroll:
        chances = _reroll_odds(play, choice, option, bool(opponent))
        odds = " ".join(f"{one.label} {one.percent}" for one in chances)
        note = dotted(odds, price if option.reroll is True else "")
        if may_add:
            label = f"{option.shown} to reroll"
            found.append(Answer("", label, option.name, {"reroll": True}, note, option))
        else:
            found.append(Answer(option.key, option.shown, option.name, {}, note, option))
    return found


def _reroll_odds(play: Play, choice: Choice, option: Option, opposes: bool) -> tuple[Chance, ...]:
    rule, score = play.rules.roll_named(choice.roll), choice.score
    if (
        not score
        or option.reroll is not True
        or option.name in grader_for(rule).needs
        or not odds_of(throw := Throw.of(rule, score.numbers))
    ):
        return ()
    return as_chances(rule, reroll_chances(throw, score, opposes))


def reroll_dice(rules: Ruleset, choice: Choice, answer: Answer, who: int) -> list[RealDice]:
    """The dice that the answer throws again, if it does."""
    option, score = answer.rule, choice.seen or choice.score
    if not (score and isinstance(option, Option) and option.reroll):
        return []
    if (option.adds or option.score) and not answer.fixed:  # this answer adds instead
        return []
    groups = rethrown(rules.roll_named(choice.roll), option, score, who != choice.who)
    return [RealDice("dice", tuple(dice for dice, _ in groups if dice.count))]


def things_to_name(play: Play, who: Character) -> list[tuple[str, bool]]:
    """The things that an option can name, each with whether it is free."""
    free = {one.text for one in play.campaign.outcomes if is_free_for(play, one, who)}
    return [(text, text in free) for text in nameable(play, {"who": who})]


def other_owner(play: Play, thing: str, who: Character) -> str:
    """Whose that thing is, as "Mira's", unless it is their own."""
    return owner_of(play, thing).removeprefix(f"{who.name}'s")


def usual_arguments(play: Play, answer: Answer, on: int | None) -> dict[str, str]:
    """The texts that an answer's fields start with."""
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


class Wording(NamedTuple):
    """What is offered for the outcome that a choice leaves."""

    lines: list[Phrase]  # best first, each with the tags that it would have
    own: Phrase  # for the GM's own words
    is_boon: bool


def wording(play: Play, choice: Choice, rule: ChoiceRule) -> Wording:
    """If the campaign's table of complications cannot be drawn on, `play` is told why."""
    now, rules = play.campaign, play.rules
    topic, usual = suggest.topic_of(now, rules, choice), suggest.default_rating(rules, choice, rule)
    found = [
        *scene_phrases(play, choice, rule, topic),
        *suggest.suggestions(now, rules, rule, choice, topic),
    ]
    # Words are picked by their weight, but a choice or a margin may set the rating.
    lines = [one._replace(rating=usual) if rule.rating or choice.rating else one for one in found]
    lines.sort(key=lambda one: one.is_stale)
    return Wording(
        lines, Phrase("", usual, rule.tags or topic.tags), suggest.makes_boon(rule, choice)
    )


def tags_of_latest_roll(play: Play, name: str) -> tuple[str, ...]:
    """What the open result of the character with that name was about."""
    theirs = [one for one in play.campaign.choices if play.campaign.name_of(one.who) == name]
    return suggest.topic_of(play.campaign, play.rules, theirs[-1]).tags if theirs else ()


def for_a_player(play: Play, choice: Choice) -> list[ChoiceRule]:
    """The choices that the GM could leave to its player."""
    return offerable(play, choice)
