"""The four clocks of play, and the GM's own progress clocks."""

from itertools import islice
from typing import Any

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.commands.effects import bearer, log_clock, log_ended, tick_clock
from lighthouse_tui.commands.params import (
    NEW_NAME,
    SECRET,
    TEXT,
    field,
    named,
    number,
    one_of,
    optional,
    word,
)
from lighthouse_tui.commands.play import Play
from lighthouse_tui.commands.registry import Given, Kind, topic
from lighthouse_tui.errors import Refusal
from lighthouse_tui.mechanics import time
from lighthouse_tui.model.outcome import ProgressClock
from lighthouse_tui.model.value import CLOCKS, ClockName
from lighthouse_tui.words import capital, fold, match_word

command = topic("Clocks")

CLOCK = named("No clock is called", lambda play, given: play.campaign.progress)
_STORY = ("heading", "note", "outcome", "alert")
_MOMENTS = 6
_SIZE = number("the number of segments", 1, 100)


def _clock_names(play: Play, given: Given) -> dict[str, ClockName]:
    return {word: name for name in CLOCKS for word in (play.rules.words.clock(name), name)}


_CLOCK_OF_PLAY = Kind(
    lambda play, text, given: (names := _clock_names(play, given))[
        match_word(text, names, "a clock")
    ],
    lambda play, given: list(_clock_names(play, given)),
)


@command("next", [word("clock", _CLOCK_OF_PLAY), optional("title", TEXT)], key="n", label="Next…")
def advance(play: Play, clock: ClockName, title: str = "") -> None:
    """Advance the turn, scene, session or adventure, and end what is timed on it."""
    lasting, ended = time.tick(play.campaign, clock)
    now = time.advanced(play.campaign.clock, clock)
    limits.check(max(now.turn, now.scene, now.session, now.adventure), limits.NUMBER, "for a clock")
    log_ended(play, ended)
    play.change(outcomes=lasting, clock=now)
    if clock == "turn":
        _next_turn(play, title)
    else:
        _next_scene(play, clock, title)
    for progress in play.campaign.progress:
        if progress.every == ("turn" if clock == "turn" else "scene") and not progress.is_full:
            tick_clock(play, progress, 1)
    if clock in ("session", "adventure"):
        _say_previously(play)


def _say_previously(play: Play) -> None:
    """The end of the session that has just closed, and what it leaves running."""
    story = (one for one in play.host.session_entries() if one.kind in _STORY)
    moments = [f"  {_marked(one.headline, one.secret)}" for one in islice(story, _MOMENTS)]
    running = [
        _marked(f"  {bearer(one.who)}: {one.text} ({one.rating}, {left})", one.secret)
        for one in sorted(play.campaign.outcomes, key=lambda outcome: outcome.soonest)
        for left in [time.time_left(one, play.rules.words)]
    ] + [
        _marked(f"  {one.name}: {one.filled} of {one.size}", one.secret)
        for one in play.campaign.progress
    ]
    for heading, lines in (("Previously", moments[::-1]), ("Still running", running)):
        if lines:
            play.say(heading, *lines)


def _marked(text: str, is_secret: bool) -> str:
    return f"{text} (secret)" if is_secret else text


def _next_turn(play: Play, title: str) -> None:
    heading = " · ".join(filter(None, [f"Turn {play.campaign.clock.turn}", title]))
    play.log("turn", heading)
    if order := play.campaign.order:
        place = (order.names.index(order.acting) + 1) % len(order.names)
        order = replace(order, acting=order.names[place], round=order.round + (place == 0))
        play.change(order=order)
        play.log("change", f"acts, in round {order.round}", order.acting)


def _next_scene(play: Play, clock: ClockName, title: str) -> None:
    for who in play.campaign.characters:
        if who.edge:
            play.update(replace(who, edge=False))
            play.log("ended", f"Ended for {who.name}: advantage", about=(who.name,))
    play.change(order=None, battle=None, scene_title=title)
    now = play.campaign.clock
    parts = [f"{capital(play.rules.words.clock(clock))} {getattr(now, clock)}"]
    if clock == "adventure":
        parts.append(f"Session {now.session}")
    if clock != "scene":
        play.change(tally={})
    play.log("heading", " · ".join(filter(None, [*parts, title])))


@command("title", [word("title", TEXT)])
def name_scene(play: Play, title: str) -> None:
    """Name the scene that is being played."""
    play.change(scene_title=title)
    play.log("heading", f"Scene {play.campaign.clock.scene} · {title}")


@command(
    "clock",
    [
        word("name", NEW_NAME),
        word("size", _SIZE, "Segments"),
        field("filled", number("filled", 0, 100), "Filled"),
        field("every", one_of("a clock", ("never", "turn", "scene")), "Ticks every"),
        field("rename", NEW_NAME),
        SECRET,
    ],
    key="C",
    label="Clock",
)
def set_clock(play: Play, name: str, size: int, rename: str = "", **given: Any) -> None:
    """Start a progress clock, or change the one of that name."""
    by_name = {fold(one.name): one for one in play.campaign.progress}
    old = by_name.get(fold(name))
    if rename and by_name.get(fold(rename), old) is not old:
        raise Refusal(f"There is a clock called {rename} already.")
    if given.get("every") == "never":
        given["every"] = None
    clock = replace(old or ProgressClock(name, size), size=size, **given)
    clock = replace(clock, name=rename or clock.name)
    if clock.filled > size:
        raise Refusal(f"A clock of {size} segments cannot have {clock.filled} filled.")
    if old:
        play.swap("progress", old, clock)
    else:
        play.append("progress", clock)
    log_clock(play, clock)


@command(
    "tick",
    [word("clock", CLOCK), optional("n", number("ticks", -100, 100), "Ticks")],
    key="K",
    label="Tick",
)
def tick(play: Play, clock: ProgressClock, n: int = 1) -> None:
    """Fill a segment of a progress clock; a negative number empties some."""
    tick_clock(play, clock, n)


@command("unclock", [word("clock", CLOCK)])
def remove_clock(play: Play, clock: ProgressClock) -> None:
    """Put a progress clock away."""
    play.swap("progress", clock, None)
    play.log("ended", f"Ended: {clock.name}", about=(clock.name,))
