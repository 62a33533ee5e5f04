"""Keeping an imported book, and writing playbooks."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import asdict, replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import MAYBE_TEXT, NEW_NAME, SHEET, field, named, word
from lighthouse_tui.game.effects import check_effect
from lighthouse_tui.game.events.books import BookKept, PlaybookRemoved, identity
from lighthouse_tui.game.events.preparation import MovesWritten
from lighthouse_tui.game.handlers.things import check_thing
from lighthouse_tui.game.language.line import quote
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import commands_for, topic
from lighthouse_tui.game.results.moves import suited
from lighthouse_tui.game.results.offers import RESULT_NAMES, result_names
from lighthouse_tui.game.rules.books import Book, Playbook
from lighthouse_tui.game.rules.rolls import Move, RollRule
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.books import (
    all_playbooks,
    fitted_foe,
    fitted_playbook,
    misread_fields,
)
from lighthouse_tui.game.sheets.fields import blank_sheet, filled
from lighthouse_tui.game.sheets.things import carried_names
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.game.state.value import called
from lighthouse_tui.words import cited, dotted, fold, listed

command = topic("Preparation")
_ADDRESS = re.compile(r'"(datasworn:[^"]*)"')
_Entry = TypeVar("_Entry", Playbook, Character, Thing)
_LATEST: list[tuple[Book, Ruleset, BookKept, list[str]]] = []
_CHECKED: list[tuple[object, dict[str, str]]] = []


def keep_book(play: Play, book: Book, replaces: bool, public: bool) -> None:
    """Fit a book to the game. The campaign's own entries stay, unless it `replaces` them."""
    now, rules = play.campaign, play.rules
    spared: list[str] = []

    def new_among(entries: Sequence[_Entry], held: Sequence[_Entry]) -> tuple[_Entry, ...]:
        own = {} if replaces else {identity(one): one for one in held}
        spared.extend(one.name for one in entries if own.get(identity(one), one) != one)
        return tuple(one for one in entries if identity(one) not in own)

    fitted = _fitted_book(play, book)
    kept = BookKept(
        new_among(fitted.playbooks, now.playbooks),
        new_among(fitted.templates, now.templates),
        new_among(fitted.things, now.things),
    )
    if kept != BookKept():
        play.record(kept)
    if moves := suited(book.moves, rules):
        shown = {fold(one.name) for one in (*rules.moves, *now.moves) if not one.secret}
        own = {fold(one.name): one for one in rules.moves}
        moves = tuple(_fitted_move(one, own.get(fold(one.name)), rules.roll) for one in moves)
        secret = [replace(o, secret=not public and fold(o.name) not in shown) for o in moves]
        sound = partial(_sound_effect, play, _checked_effects(play, book))
        play.record(MovesWritten(tuple(_with_effects(play, one, sound) for one in secret)))
        limits.check(len(play.campaign.moves), limits.MOVES, "moves in a campaign")
    elif book.moves:
        play.say(f"Its moves are left out, since they roll no {rules.words.stat} of this game.")
    if spared:
        play.say(
            f"The campaign keeps its own {listed(spared, 'and')}. To change that, add replace."
        )
    if not play.events:
        raise Refusal(" ".join(play.said) or "The campaign has all of that already.")


def _fitted_book(play: Play, book: Book) -> BookKept:
    """A book fitted to the rules. It is cached, since the screen rehearses an import first."""
    rules = play.rules
    latest = next((one for one in _LATEST if one[0] is book and one[1] is rules), None)
    if not latest:
        trial, games = play.trial(), {identity(one): one for one in rules.things}
        fitted = BookKept(
            tuple(fitted_playbook(one, rules) for one in book.playbooks),
            tuple(fitted_foe(one, rules) for one in book.foes),
            tuple(_fitted_thing(trial, one, games.get(identity(one))) for one in book.things),
        )
        for one in book.playbooks:
            if lost := [f"{key} {cited(text)}" for key, text in misread_fields(one, rules).items()]:
                trial.say(
                    f"Not understood in {cited(one.name)}: {listed(lost, 'and')}. "
                    "The game's default stands in."
                )
        _LATEST[:] = [latest := (book, rules, fitted, trial.said)]
    play.say(*latest[3])
    return latest[2]


def _fitted_move(move: Move, games: Move | None, roll: RollRule) -> Move:
    """A book's move. The game's own of that name keeps its effects, with the book's words."""
    if not games:
        return move
    results, does = {}, {}
    for band in roll.bands:
        own, books = games.parts_for(band, roll), move.parts_for(band, roll)
        lead = (books[0][0] if books else "") or (own[0][0] if own else "")
        effect = own[0][1] if own else ""  # beside which a book's list would seem to act too
        parts = [(lead, effect), *(own[1:] if own[1:] or effect else books[1:])]
        results[band.key], does[band.key] = zip(*parts, strict=True)
    return replace(games, text=move.text or games.text, results=results, does=does)


def _checked_effects(play: Play, book: Book) -> dict[str, str]:
    """The effects that a rehearsal checked, if it had this book, rules, tables and tracks."""
    basis = book, play.rules, play.campaign.tables, play.campaign.tracks
    found = next((checked for known, checked in _CHECKED if known == basis), {})
    _CHECKED[:] = [(basis, found)]
    return found


def _sound_effect(play: Play, checked: dict[str, str], effect: str) -> str:
    if effect not in checked:
        checked[effect] = _fitted_effect(play, effect)
    return checked[effect]


def _fitted_effect(play: Play, effect: str) -> str:
    """The effect with its table named, or blank if this game cannot do it."""
    if found := _ADDRESS.search(effect):
        names = (one.name for one in play.campaign.tables if found[1] in one.addresses)
        effect = effect.replace(found[0], quote(next(names, found[1])))
    try:
        check_effect(play, effect, RESULT_NAMES, result_names(play.rules, play.rules.roll))
    except Refusal:
        return ""
    return effect.strip()


def _with_effects(play: Play, move: Move, sound: Callable[[str], str]) -> Move:
    rules = play.rules
    does = {
        result: sound(effects) if isinstance(effects, str) else tuple(map(sound, effects))
        for result, effects in move.does.items()
    }
    return replace(move, does=does, opens=tuple(o for o in move.opens if o in commands_for(rules)))


def _fitted_thing(play: Play, thing: Thing, games: Thing | None) -> Thing:
    """A book's thing. The game's own of that name keeps its effects, with the book's words."""
    if games:
        blank = asdict(Thing(thing.name, thing.sort))
        own = {key: one for key, one in asdict(games).items() if one != blank[key]}
        thing = replace(thing, **own | {"text": thing.text or games.text})
    numbers = carried_names(play.rules)
    thing = replace(thing, carried={k: one for k, one in thing.carried.items() if k in numbers})
    try:
        check_thing(play, thing)
    except Refusal as refusal:
        play.say(f"{thing.name} has only its words. {refusal}")
        return Thing(thing.name, thing.sort, thing.text)
    return thing


@command(
    "playbook",
    [word("name", NEW_NAME), field("text", MAYBE_TEXT, "Words"), SHEET],
    title="Write a playbook",
    also="write class ready-made sheet",
)
def write_playbook(
    play: Play, name: str, text: str | None = None, sheet: Mapping[str, str] = {}
) -> None:
    """Write a ready-made sheet for new characters, or change the one of that name."""
    known = all_playbooks(play.campaign, play.rules)
    old = called(name, known) or Playbook(name)
    filled(blank_sheet(name, play.rules), sheet, play.rules)  # for its refusals
    new = replace(old, text=old.text if text is None else text, sheet={**old.sheet, **sheet})
    play.record(BookKept(playbooks=(new,)))


@command(
    "playbooks",
    title="Make a character from a playbook",
    also="classes new character guided make create",
    is_step=False,
)
def list_playbooks(play: Play) -> None:
    """List the playbooks that a character can start from."""
    known = all_playbooks(play.campaign, play.rules)
    lines = [dotted(one.name, one.text.partition("\n")[0]) for one in known]
    play.say(*lines or ["There are no playbooks yet. Write one with playbook, or import a book."])


_OWN = named("You have no playbook called", lambda play, given: play.campaign.playbooks, "name")


@command("unplaybook", [word("playbook", _OWN)], title="Remove a playbook")
def remove_playbook(play: Play, playbook: Playbook) -> None:
    """Remove a playbook that was written or imported. Its characters keep their sheets."""
    play.record(PlaybookRemoved(playbook.name))
