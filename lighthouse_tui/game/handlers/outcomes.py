"""Making, editing and ending outcomes by hand."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    BEARER,
    CONDITION,
    DURATION,
    FOR_EVER,
    MAYBE_TEXT,
    RATING,
    SECRET,
    TAGS,
    TEXT,
    TOWARD,
    YES_OR_NO,
    conditions_awaited,
    field,
    flag,
    named,
    number,
    optional,
    word,
)
from lighthouse_tui.game.events.battle import join_battle
from lighthouse_tui.game.events.blows import BlowKept
from lighthouse_tui.game.events.outcomes import (
    OutcomeBegan,
    OutcomeChanged,
    OutcomeEnded,
    Triggered,
)
from lighthouse_tui.game.events.tracks import TrackMoved
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Given, MenuEntry, Param, topic
from lighthouse_tui.game.results.rows import in_its_row, is_only_invoked, row_of
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.blow import Blow
from lighthouse_tui.game.state.character import PARTY_SHEET, Character
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.value import PARTY, Who
from lighthouse_tui.words import cited, fold, hint, tag_of

command = topic("Outcomes")


_EFFECT = (field("bonus", number("bonus", -99, 99), "Bonus"), field("uses", number("uses"), "Uses"))
OUTCOME_OPTIONS = (TAGS, *DURATION, flag("boon", "Boon"), SECRET, *_EFFECT, TOWARD)


def _free(rules: Ruleset) -> list[Param]:
    return [field("free", number("free"), "Free uses")] if rules.invoked else []


_HERE = Character("here", id=-3)


def _read_holder(play: Play, text: str, given: Given) -> Character:
    """Read a bearer, or "here" for the place, unless somebody's name begins so."""
    names = (fold(one.name) for one in play.campaign.characters)
    if fold(text) == _HERE.name and not any(one.startswith(_HERE.name) for one in names):
        return _HERE
    found: Character = BEARER.read(play, text, given)
    return found


_HOLDER = replace(
    BEARER,
    read=_read_holder,
    options=lambda play, given: [
        *BEARER.options(play, given),
        *([_HERE.name] if play.campaign.place else ()),
    ],
    look_up=lambda play, who, given: _HERE if who == _HERE.id else BEARER.find(play, who, given),
)


def _held_by(play: Play, given: Given) -> list[Outcome]:
    who, outcomes = given["who"], [one for one in play.campaign.outcomes if not one.away]
    return [one for one in outcomes if (one.place if who is _HERE else one.who == who.id)]


_BORNE = named(
    lambda play, given: (
        f"{play.campaign.bearer_name(given['who'].ref) or 'This place'} has no consequence called"
    ),
    _held_by,
)
_ONE = [
    word("who", _HOLDER),
    word("which", _BORNE, "Which"),
    field("nth", number("nth", 1)),  # among those with the same words
]


def _twin(play: Play, which: Outcome, nth: int | None) -> Outcome:
    if nth is None:
        return which
    twins = [one for one in play.campaign.twins_of(which) if not one.away]
    if nth > len(twins):
        bearer = play.campaign.bearer_name(which.who)
        raise Refusal(f"{bearer} has only {len(twins)} called {cited(which.text)}.")
    return twins[nth - 1]


def _timing(play: Play, rating: int, given: dict[str, Any]) -> dict[str, Any]:
    """An outcome's clock: the rating's, unless one of the DURATION options replaces it."""
    if len(given) > 1:
        raise Refusal(
            "A consequence takes only one of turns=, scenes=, days=, sessions= and until=."
        )
    if ending := re.fullmatch(
        r"(?:the )?end of (?:the |this )?(turn|scene|day|session|adventure)", given.get("until", "")
    ):
        given = {f"{ending[1]}s": 1}
    if given.get("until") == FOR_EVER:
        return {"lasts": "ever", "count": 1, "until": ""}
    if "until" in given:
        return {"lasts": None, "count": 1, "until": given["until"]}
    if given:
        [(unit, count)] = given.items()
        return {"lasts": unit.removesuffix("s"), "count": count, "until": ""}
    return {"lasts": play.rules.outcomes.ratings[rating - 1].lasts, "count": 1, "until": ""}


@command(
    "outcome",
    lambda rules: [
        word("who", _HOLDER),
        word("rating", RATING),
        word("text", TEXT),
        *OUTCOME_OPTIONS,
        *_free(rules),
        *([replace(flag("scene"), is_common_word=True)] if rules.invoked else []),
    ],
    key="o",
    label="Consequence",
    title="Add a consequence",
    also="consequence injury setback boon new wound harm penalty bonus buff effect aspect "
    "temporary give",
    says="{who} gets {text}",
)
def add_outcome(
    play: Play,
    who: Character,
    rating: int,
    text: str,
    tags: tuple[str, ...] = (),
    boon: bool = False,
    secret: bool = False,
    item: int = 0,
    **given: Any,
) -> None:
    """Give a character, the party, or the place here a consequence, bad or good."""
    duration = {one.name: given.pop(one.name) for one in DURATION if one.name in given}
    facts = _timing(play, rating, duration) | _as_stored(given)
    facts |= {"tags": tags, "boon": boon, "secret": secret or play.is_secret, "item": item}
    if who is _HERE:
        if not play.campaign.here:
            raise Refusal("The party is at no place. Go to one first, with start.")
        who, facts = PARTY_SHEET, facts | {"place": play.campaign.place}
    if play.ongoing and (facts["lasts"], facts["count"]) == ("turn", 1):
        join_battle(play)
        facts |= {"lasts": None, "until": play.ongoing}
    outcome = Outcome(who.ref, text, rating, **facts)
    if more := _with_more_free(play, outcome):
        play.record(OutcomeChanged(more, ("free", "boon")))
        return
    outcome = begin(play, replace(outcome, id=play.new_id("outcome")))
    bears = outcome.tags or outcome.toward or outcome.moves or outcome.free or outcome.bars
    if not (bears or play.effect_depth):
        play.say(
            f"{text} changes no roll by itself. A tag, such as #climbing, says what it bears on."
        )


def _with_more_free(play: Play, new: Outcome) -> Outcome | None:
    """The outcome in play that has the same words, with the new one's free uses added.

    The other side's free uses stay apart, and so does whatever is used up or fills a slot.
    """
    if not new.free or new.uses or new.until or new.adds:
        return None
    now = play.campaign
    to_foes = new.is_free_to_foes(now.character(new.who))
    for old in now.outcomes:
        bearer = now.character(old.who)
        is_seen = not (bearer and (bearer.secret or bearer.offstage))
        is_there = (old.who, old.place) == (new.who, new.place) or (new.scene and is_seen)
        is_same = (fold(old.text), old.secret) == (fold(new.text), new.secret)
        if is_there and is_same and not (old.uses or old.away or old.adds):
            if old.is_free_to_foes(bearer) == to_foes:
                return replace(old, free=old.free + new.free)
            if not (old.free or old.until):
                return replace(old, free=new.free, boon=not old.boon)
    return None


def begin(play: Play, given: Outcome) -> Outcome:
    """Begin an outcome in its row, if it has one, and remember it as its bearer's latest cost."""
    outcome, who = in_its_row(play.campaign, play.rules, given), play.sheet(given.who)
    play.record(OutcomeBegan(outcome, is_only_invoked(play.rules, outcome)))
    row, cleared = row_of(play.rules, outcome), 0
    if row and not outcome.secret and (cleared := who.tracks.get(row.clears, 0)):
        play.record(TrackMoved(who.ref, row.clears, -cleared))
    is_players = who.id != PARTY and not who.npc
    is_for_ever = outcome.lasts == "ever" or given.rating == 5
    if play.rules.replies and is_players and not (outcome.boon or is_for_ever):
        blow = Blow(who.id, outcome.text, given.rating, outcome.id, cleared=cleared)
        play.record(BlowKept(blow, secret=outcome.secret))
    return outcome


def _as_stored(given: Mapping[str, Any]) -> dict[str, Any]:
    stored = {"adds" if name == "bonus" else name: value for name, value in given.items()}
    return stored | ({"toward": Who(given["toward"].id)} if "toward" in given else {})


@command(
    "amend",
    lambda rules: [
        *_ONE,
        field("text", TEXT, "Text"),
        field("rating", RATING, "Rating"),
        field("tags", MAYBE_TEXT, "Tags"),
        *DURATION,
        flag("usual"),  # back to the rating's clock
        field("boon", YES_OR_NO, "Boon"),
        field("secret", YES_OR_NO, "Secret"),
        *_EFFECT,
        TOWARD,
        flag("anyone"),  # it is toward nobody in particular again
        *_free(rules),
    ],
    title="Edit a consequence",
    also="edit fix typo rename outcome change extend longer shorter lasts duration",
    says="{who}'s {which} changes",
    menus=(MenuEntry("outcome", "e", "Edit"),),
)
def amend(
    play: Play, who: Character, which: Outcome, nth: int | None = None, **changes: Any
) -> None:
    """Edit a consequence. A new rating brings its time, unless it has a time of its own."""
    old = _twin(play, which, nth)
    if not changes:
        raise Refusal("Say what to change, as in: rating=3")
    duration = {one.name: changes.pop(one.name) for one in DURATION if one.name in changes}
    if "tags" in changes:
        typed = fold(changes["tags"]).replace(",", " ").replace("#", " ").split()
        changes["tags"] = tuple(dict.fromkeys(map(tag_of, typed)))
    follows_rating = old.count == 1 and old.lasts == _timing(play, old.rating, {})["lasts"]
    if changes.pop("usual", False) or duration or ("rating" in changes and follows_rating):
        changes |= {"item": 0} | _timing(play, changes.get("rating", old.rating), duration)
    anyone = {"toward": None} if changes.pop("anyone", False) else {}
    changes = _as_stored(changes) | anyone
    new = replace(old, **changes)
    if new.rating != old.rating and row_of(play.rules, new):
        is_own_bonus = changes.get("adds", old.adds) != old.adds
        new = in_its_row(play.campaign, play.rules, new if is_own_bonus else replace(new, adds=0))
        changes |= dict.fromkeys(("adds", "lowers"))
    play.record(OutcomeChanged(new, tuple(changes)))


@command(
    "clear",
    _ONE,
    title="End a consequence now",
    also="end remove outcome cure recover heal injury condition poison boon early",
    menus=(MenuEntry("outcome", "x", "End it now"),),
    says="{who} is rid of {which}",
)
def clear(play: Play, who: Character, which: Outcome, nth: int | None = None) -> None:
    """End a consequence now."""
    play.record(OutcomeEnded(_twin(play, which, nth)))


@command(
    "trigger",
    [word("condition", CONDITION), optional("who", BEARER)],
    title="End what waits for something",
    also="until consequences",
    says="what waits for {condition} ends",
)
def trigger(play: Play, condition: str, who: Character | None = None) -> None:
    """End the consequences that wait for a word, such as repair."""
    event, waited_for = Triggered(condition, who.ref if who else None), conditions_awaited(play, {})
    if any(event.ends(one, play.campaign) for one in play.campaign.outcomes):
        play.record(event)
    elif play.effect_depth:
        return
    elif who and condition in waited_for:
        bearer = play.campaign.bearer_name(who.ref)
        raise Refusal(f"Nothing of {bearer}'s waits for {cited(condition)}.")
    else:
        raise Refusal(f"Nothing waits for {cited(condition)}.{hint(condition, waited_for)}")
