"""Answering a result: with one of the ruleset's choices, or with what a move lists."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.activities.task import named_in
from lighthouse_tui.game.arguments import (
    CLOCK,
    DICE,
    DURATION,
    ON,
    RATING,
    TAGS,
    TARGET,
    TEXT,
    WHO,
    field,
    flag,
    number,
    optional,
    word,
)
from lighthouse_tui.game.asks import Scene, answers_to, for_players, options_for, params_for
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.effects import perform
from lighthouse_tui.game.events.base import Event
from lighthouse_tui.game.events.blows import BlowKept, latest_blow
from lighthouse_tui.game.events.clocks import ClockTicked
from lighthouse_tui.game.events.rolls import ACCEPTED, Accepted, Answered
from lighthouse_tui.game.events.tracks import TrackFilled, TrackMoved
from lighthouse_tui.game.handlers.gear import item_called, wear
from lighthouse_tui.game.handlers.outcomes import OUTCOME_OPTIONS, add_outcome
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import (
    ArgumentType,
    Command,
    ForPlayers,
    Given,
    Param,
    commands_for,
    register,
)
from lighthouse_tui.game.results import offers, suggest
from lighthouse_tui.game.results.costs import take_from_deck, worded
from lighthouse_tui.game.results.moves import move_after, parts_of, picks_left
from lighthouse_tui.game.results.offers import names_for, values_of
from lighthouse_tui.game.results.suggest import Phrase
from lighthouse_tui.game.rules.ruleset import Ask, ChoiceRule, Ruleset
from lighthouse_tui.game.state.blow import Blow
from lighthouse_tui.game.state.campaign import Choice, OwnCost
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.game.tables.cards import draw_complication
from lighthouse_tui.game.visibility import as_known, own_choices
from lighthouse_tui.words import counted, listed


def needs_choice(play: Play) -> str:
    return "" if play.campaign.choices else "There is no open choice to answer."


def open_choice(play: Play, on: int | None) -> Choice:
    for choice in reversed(play.campaign.choices):
        if on in (None, choice.number):
            return choice
    raise Refusal(
        f"Choice {on} is not open: it has been answered, or has lapsed."
        if on
        else needs_choice(play)
    )


def answered_choice(play: Play, on: int | None) -> Choice:
    choice = open_choice(play, on)
    play.pin(on=choice.number)
    return choice


def _has_helper(rule: ChoiceRule) -> bool:
    """Whether a choice's cost may fall on whoever helped with the roll."""
    is_anothers = any(ask.name == "who" for ask in rule.asks)
    return "threat" not in rule.on and not is_anothers and bool(rule.leaves or "@self" in rule.does)


def _scene(rule: ChoiceRule, play: Play, given: Given) -> tuple[Scene, dict[str, Any]]:
    choice = open_choice(play, given.get("on"))
    roller = play.sheet(choice.who)
    payer: Character = given.get("who", roller) if _has_helper(rule) else roller
    if payer.id not in (choice.who, choice.helper):
        raise Refusal(f"{payer.name} did not help with that roll, so its cost is {roller.name}'s.")
    known = as_known(play.campaign, play.asker)
    foe = {"foe.rank": offers.foe_rank(known, play.rules, choice)}
    return Scene(known, play.rules, payer, choice), values_of(play.rules, choice) | foe


def _choose(name: str, play: Play, /, dice: Faces = None, **given: Any) -> None:
    choice = answered_choice(play, given.get("on"))
    offered = offers.offered(play.campaign, play.rules, choice)
    if not (rule := next((one for one in offered if one.name == name), None)):
        others = listed([*(one.name for one in offered), "skip"])
        barred = (o.refusal for o in play.rules.choices if o.name == name and choice.result in o.on)
        problem = f"{name} is not offered on this {choice.result_name} result."
        raise Refusal(f"{next(barred, '') or problem} Try {others}.")
    if choice.secret or given.get("secret") or play.sheet(choice.who).secret:
        play.keep_secret()
        given["secret"] = True
    scene, numbers = _scene(rule, play, given)
    if offers.is_filled(scene.campaign, play.rules, rule, choice):
        raise Refusal(f"{scene.who.name} has a {rule.shown.lower().partition(' (')[0]} already.")
    names, numbers = answers_to(scene, rule, given, numbers)
    bearer = given.get("who", scene.who)
    about = next(
        (given[ask.name] for ask in rule.asks if ask.kind == "clock" and ask.name in given), bearer
    )
    is_sized = any(ask.kind == "number" and ask.gm and ask.name not in given for ask in rule.asks)
    answer = _answer(play, choice, rule, about.id, is_sized)
    own = {key: one for key, one in given.items() if key not in ("on", "who", *names)}
    if rule.leaves == "wear":
        _wear(play, answer, bearer, **own)
    elif rule.leaves:
        _leave_outcome(play, answer, rule, bearer, **own)
    else:
        why = own.get("why", "")
        play.record(replace(answer, words=why, mark=suggest.mark_of(why)))
    since = len(play.events)
    names = {**names_for(play.campaign, play.rules, choice), **names}
    with play.cup.offering(dice):
        perform(play, rule.does, scene.who, names, numbers)
    if play.rules.replies and choice.result != "success" and not scene.who.npc:
        _keep_blow(play, rule, scene, play.events[since:])


def _keep_blow(play: Play, rule: ChoiceRule, before: Scene, done: list[Event]) -> None:
    """Remember a cost that was no outcome, so that it can be lessened."""
    _, _, who, choice = before
    assert choice
    ticks = [one for one in done if isinstance(one, ClockTicked) and not one.follows]
    moves = [one for one in done if isinstance(one, TrackMoved) and not one.follows]
    blow, old = Blow(who.id, rule.shown), latest_blow(play.campaign, who.id)
    if rule.earned:  # a step down that came first is now a tick that the clock lacks
        if not (ticks and old and old.choice == choice.number):
            return
        blow = replace(old, by=-1, clock=ticks[0].clock.id, choice=0, answer="")
    elif ticks:
        was = next((o for o in before.campaign.progress if o.id == ticks[0].clock.id), None)
        room = was.size - was.filled if was and was.filled + ticks[0].by > was.size else 0
        blow = replace(blow, by=ticks[0].by, clock=ticks[0].clock.id, room=room)
    elif moves:
        blow = replace(blow, by=moves[0].moved, track=moves[0].track)
        spilled = Counter[str]()
        for one in (one for one in done if isinstance(one, TrackMoved)):
            spilled[one.track] += one.moved
        if spilled[blow.track] != blow.by > 0 and any(isinstance(o, TrackFilled) for o in done):
            spilled[blow.track] -= moves[0].by or 0
            blow = replace(blow, by=moves[0].by or 0, room=blow.by, spilled=(*spilled.items(),))
    elif rule.lowers and not rule.lasting:
        blow = replace(blow, choice=choice.number, answer=rule.name)
    else:
        return
    play.record(BlowKept(blow, secret=blow.clock in play.campaign.hidden))


def _skip(play: Play, on: int | None = None) -> None:
    choice = answered_choice(play, on)
    play.record(Answered(choice, secret=choice.secret))


def _answer(play: Play, choice: Choice, rule: ChoiceRule, about: int, is_sized: bool) -> Answered:
    # What the roll has earned, such as progress, can still be taken after its price.
    others = offers.usable(play.campaign, play.rules, choice)
    is_owed = choice.result == "mixed" and any(one.earned for one in others)
    if choice.result != "failure" and not choice.taken:
        is_owed |= any(effect for _, effect in parts_of(play.campaign, play.rules, choice))
    is_owed |= bool(choice.move and move_after(play.campaign, play.rules, rule.shown))
    settles = is_owed and not (rule.keeps_open or choice.offered)
    taken = rule.name if rule.keeps_open or settles else ""
    sized_by = rule.name if is_sized or rule.earned else ""
    return Answered(choice, rule.shown, rule.kind, "", about, taken, settles, rule.told, sized_by)


def _do(
    play: Play, effect: str, choice: Choice, target: Character | None, clock: ProgressClock | None
) -> None:
    choice = replace(choice, clock=clock.id) if clock else choice
    if offers.lacks_clock(play.campaign, play.rules, choice, effect):
        raise Refusal("That is done to a clock. Say which, with clock=.")
    names = names_for(play.campaign, play.rules, choice)
    if target:
        names = {**names, "target": target.name}
    perform(play, effect, play.sheet(choice.who), names, values_of(play.rules, choice))


def _accept(
    play: Play,
    on: int | None = None,
    target: Character | None = None,
    clock: ProgressClock | None = None,
    dice: Faces = None,
) -> None:
    choice = answered_choice(play, on)
    effect = offers.unaccepted(play.campaign, play.rules, choice)
    if not (effect or choice.owed):
        has = "has been done already" if ACCEPTED in choice.taken else "gives nothing by itself"
        raise Refusal(f"That result {has}.")
    if choice.secret:
        play.keep_secret()
    play.record(Accepted(choice))
    with play.cup.offering(dice):
        _do(play, effect, choice, target, clock)


def _pick(
    play: Play,
    n: int,
    on: int | None = None,
    target: Character | None = None,
    clock: ProgressClock | None = None,
    dice: Faces = None,
    extra: bool = False,
) -> None:
    choice = answered_choice(play, on)
    picks = parts_of(play.campaign, play.rules, choice)[1:]
    if n > len(picks):
        raise Refusal(f"That result has {counted(len(picks), 'thing')} to pick from.")
    if str(n) in choice.taken:
        raise Refusal("That has been picked already.")
    if picks_left(play.campaign, play.rules, choice, n) == 0 and not extra:
        advice = " If something allows another, add extra." if play.asker.role == "gm" else ""
        raise Refusal(f"That is more than {choice.move} lets you choose.{advice}")
    if choice.secret:
        play.keep_secret()
    with play.cup.offering(dice):
        if choice.owed or offers.unaccepted(play.campaign, play.rules, choice):
            _accept(play, choice.number, target, clock)
        play.record(Answered(choice, picks[n - 1][0], taken=str(n), settles=True))
        _do(play, picks[n - 1][1], choice, target, clock)


def _with_words(play: Play, rule: ChoiceRule, stock: list[Phrase], given: Given) -> Given:
    """The arguments, with the best words if none were given. A player's words bring their tags."""
    text, is_gm = given.get("text"), play.asker.role == "gm"
    if not text and rule.draws and not given["boon"]:
        # Why a table cannot be drawn on is the GM's affair.
        with suppress(*([] if is_gm else [Refusal])):
            if drawn := draw_complication(play):
                play.pin(text=drawn, once=True)
                return given | {"text": drawn, "once": True}
    phrase = next((one for one in stock if not text or one.text == text), None)
    if not phrase or (text and is_gm):
        return {"text": rule.shown} | given
    # A twist whose words were not picked is only logged, and leaves no setback.
    whole = worded(play, phrase, rule) if text or not phrase.setback else {"text": phrase.whole}
    added = {name: one for name, one in whole.items() if name not in given}
    play.pin(**commands_for(play.rules)[f"choose {rule.name}"].request(added).arguments)
    return added | given


def _leave_outcome(
    play: Play, answer: Answered, rule: ChoiceRule, who: Character, **options: Any
) -> None:
    choice, is_gm = answer.choice, play.asker.role == "gm"
    known = as_known(play.campaign, play.asker)
    # A choice's number counts secret rolls too, so it must not seed a player's words.
    seen = choice if is_gm else replace(choice, number=0)
    topic = suggest.topic_of(known, play.rules, seen)
    stock = suggest.suggestions(known, play.rules, rule, seen, topic)
    options["boon"] = options.get("boon") or suggest.makes_boon(rule, choice)
    if is_gm and rule.draws and options.get("once"):
        take_from_deck(play, choice, options.get("text", ""))
    options = _with_words(play, rule, stock, options)
    text, complication = options.pop("text"), options.pop("complication", "")
    is_boon, is_once = options.pop("boon"), options.pop("once", False)
    usual, tags = suggest.default_rating(play.rules, choice, rule), rule.tags or topic.tags
    phrase = next((one for one in stock if text in (one.text, one.whole)), None)
    if phrase or is_once:
        answer = replace(answer, mark=suggest.mark_of(phrase.text if phrase else text))
    elif is_gm and topic.activities and not (complication or named_in(play.campaign, text)):
        own = OwnCost(text, rule.name, topic.activities[0], options.get("tags", tags), is_boon)
        answer = replace(answer, own=own)
    has_own_clock = any(one.name in options for one in DURATION)
    if not (rule.lasting or has_own_clock or complication or "rating" in options):
        play.record(replace(answer, words=text))
        return
    play.record(answer)
    if complication:
        bears = options.get("tags", tags)
        add_outcome(play, who, usual, complication, bears, secret=options.get("secret", False))
    given: Given = {
        "bonus": rule.bonus,
        "uses": rule.uses,
        "free": offers.sized(play.campaign, play.rules, rule.free, choice),
        "lowers": rule.lowers,
    }
    given |= ({"until": rule.until} if rule.until and not has_own_clock else {}) | options
    tags = tuple(dict.fromkeys([*given.pop("tags", tags), *([rule.name] if rule.room else [])]))
    add_outcome(play, who, given.pop("rating", usual), text, tags, is_boon, **given)


def _wear(
    play: Play,
    answer: Answered,
    who: Character,
    name: str,
    destroy: bool = False,
    rating: int = 0,
    tags: tuple[str, ...] = (),
    secret: bool = False,
) -> None:
    name = item_called(play, who, name).name
    item = next((one for one in who.items if one.name == name and one.state != "destroyed"), None)
    if not item:
        raise Refusal(f"{name} is destroyed already.")
    play.record(answer)
    worn = wear(play, who, item, "destroyed" if destroy or item.state == "degraded" else "degraded")
    if rating or tags:
        rating = rating or suggest.default_rating(play.rules, answer.choice)
        tags = tags or suggest.topic_of(play.campaign, play.rules, answer.choice).tags
        text = f"Damaged {name}"
        add_outcome(play, who, rating, text, tags, secret=secret, item=worn, until="repair")


def _at_risk(play: Play, given: Given) -> list[str]:
    choice = open_choice(play, given.get("on"))
    return [play.campaign.name_of(who) for who in (choice.who, choice.helper) if who]


def _params(rule: ChoiceRule) -> list[Param]:
    def items(play: Play, given: Given) -> list[str]:
        return options_for(_scene(rule, play, given)[0], rule, Ask("name", kind="item")) or []

    def with_preset(param: Param) -> Param:
        usual = {"bonus": rule.bonus, "uses": rule.uses}.get(param.name)
        return replace(param, usual=lambda play, given: str(usual)) if usual else param

    params = params_for(rule, partial(_scene, rule))
    if rule.leaves == "wear":
        params += [word("name", ArgumentType(str, lambda play, text, given: text, items), "Item")]
        params += [flag("destroy", "Destroy"), field("rating", RATING, "Rating"), TAGS]
    elif rule.leaves:
        params += [optional("text", TEXT)]
        params += [field("complication", TEXT, "Complication")] if rule.told == "failure" else []
        params += [field("rating", RATING, "Rating"), *map(with_preset, OUTCOME_OPTIONS)]
        params += [replace(flag("once"), is_common_word=True)]  # its words are not offered again
    elif "threat" not in rule.on and all(ask.name != "why" for ask in rule.asks):
        params += [field("why", TEXT)]
    falls_on = field("who", WHO.offering(_at_risk), "Falls on")
    return [*params, *([replace(falls_on, needs_several=True)] if _has_helper(rule) else []), ON]


def own_choice(play: Play, values: Mapping[str, Any]) -> Choice | None:
    """The open result that a player's request names, if they may see it."""
    theirs = own_choices(play.campaign, play.asker)
    return next((one for one in theirs if one.number == values.get("on")), None)


def own_roller(play: Play, values: Mapping[str, Any]) -> object:
    return choice.who if (choice := own_choice(play, values)) else None


def _for_players(rule: ChoiceRule) -> ForPlayers:
    def owner(play: Play, values: Mapping[str, Any]) -> object:
        choice = own_choice(play, values)
        return choice.who if choice and offers.is_players_to_pick(rule, choice) else None

    # How grave it is, and how long it lasts, are the GM's.
    said, refers, counts = for_players(rule)
    words = {"": ("why",), "wear": ("name",)}.get(rule.leaves, ("text",))
    return ForPlayers(("on", *said, *words), owner, refers, counts)


@register
def _commands(rules: Ruleset) -> list[Command]:
    answers = [
        Command(
            f"choose {rule.name}",
            rule.summary or f"{rule.shown}, on a {listed(rule.on)} result.",
            partial(_choose, rule.name),
            tuple(_params(rule)),
            "Choices",
            players=_for_players(rule),
            why_not=needs_choice,
        )
        for rule in rules.choices
    ]
    own = ForPlayers(("n", "on", "target", "clock"), own_roller, ("target", "clock"))
    shared: dict[str, Any] = {"topic": "Choices", "why_not": needs_choice}
    aim, which = (ON, TARGET, field("clock", CLOCK), DICE), word("n", number("a pick", 1))
    return [
        *answers,
        Command("choose skip", "Close the choice with no effect.", _skip, (ON,), **shared),
        Command(
            "accept",
            "Do what the open result gives.",
            _accept,
            aim,
            title="Do what the result gives",
            players=own,
            **shared,
        ),
        Command(
            "pick",
            "Pick one of the things that a move lists.",
            _pick,
            (which, *aim, flag("extra")),
            title="Pick from a move's list",
            players=own,
            **shared,
        ),
    ]
