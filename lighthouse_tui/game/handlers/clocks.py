"""The four clocks of play, and the GM's own progress clocks."""

from typing import Any

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    CLOCK,
    MAYBE_TEXT,
    NEW_NAME,
    SECRET,
    TEXT,
    WHO,
    field,
    flag,
    number,
    one_of,
    optional,
    word,
)
from lighthouse_tui.game.events.cast import SentOff
from lighthouse_tui.game.events.clocks import (
    Advanced,
    ClockRemoved,
    ClockSet,
    ClockTicked,
    DaysPassed,
    DowntimeBegan,
    SceneTitled,
)
from lighthouse_tui.game.events.turns import may_go_next
from lighthouse_tui.game.handlers.cast import gain, set_track
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ArgumentType, Given, MenuEntry, topic
from lighthouse_tui.game.sheets.tracks import experience_track
from lighthouse_tui.game.state.character import PARTY_SHEET, Character
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.game.state.value import CLOCKS, SpanName, called
from lighthouse_tui.words import match_word

command = topic("Clocks")


def _clock_names(play: Play) -> dict[str, SpanName]:
    """The clocks, by the game's word for each and by the usual one."""
    names: tuple[SpanName, ...] = (*CLOCKS, "day")
    return {word: name for name in names for word in (play.rules.words.clock(name), name)}


def _read_clock_name(play: Play, text: str, given: Given) -> SpanName:
    names = _clock_names(play)
    return names[match_word(text, names, "a clock")]


def owners(play: Play, given: Given) -> list[str]:
    now = play.campaign
    owners = [*(one.name for one in now.factions), *(one.owner for one in now.progress)]
    return [*dict.fromkeys(["", *owners, *WHO.options(play, given)])]


def send_off(play: Play, people: tuple[Character, ...]) -> None:
    for who in people:
        if not who.offstage:
            play.record(SentOff(who.ref))


OFF = field("off", WHO, many="commas")  # who does not stay for what comes next
_CLOCK_OF_PLAY = ArgumentType(str, _read_clock_name, lambda play, given: list(_clock_names(play)))


@command(
    "next",
    [
        word("clock", _CLOCK_OF_PLAY),
        optional("title", TEXT),
        field("days", number("days", 1), "Days"),
        field("to", WHO),
        OFF,
    ],
    key="n",
    label="Next…",
    title="Move time on: turn, scene, session",
    also="end new turn scene day session adventure move on travel journey round skip begin start",
)
def advance(
    play: Play,
    clock: SpanName,
    title: str = "",
    days: int = 0,
    to: Character | None = None,
    off: tuple[Character, ...] = (),
) -> None:
    """Advance the turn, scene, day, session or adventure, and end what is timed on it."""
    if days and clock != "day":
        raise Refusal("days= goes with: next day")
    if to and clock != "turn":
        raise Refusal("to= goes with: next turn")
    if to and to not in may_go_next(play):
        raise Refusal(f"{to.name} has no turn still to come in this round.")
    send_off(play, off)
    if clock == "day":
        play.record(DaysPassed(days or 1))
        clock = "scene"
    play.record(Advanced(clock, title, to=to.ref if to else None))


@command(
    "downtime",
    [field("xp", number("experience", 1), "Experience"), OFF],
    label="End tonight's session",
    also="end session between break stop finish tonight experience",
)
def downtime(play: Play, xp: int = 0, off: tuple[Character, ...] = ()) -> None:
    """End the session and what is timed on it, without starting the next, and give each xp=."""
    if xp:
        if not (track := experience_track(play.campaign, play.rules)):
            set_track(play, "XP")
        gain(play, (PARTY_SHEET,), track or play.campaign.tracks[-1], xp)
    send_off(play, off)
    play.record(DowntimeBegan())


@command("title", [word("title", TEXT)], title="Name this scene", also="rename scene")
def name_scene(play: Play, title: str) -> None:
    """Name the scene that is being played."""
    play.record(SceneTitled(title))


@command(
    "clock",
    [
        word("name", NEW_NAME),
        word("size", number("the number of segments", 1, 100), "Segments"),
        field("filled", number("filled", 0, 100), "Filled"),
        field(
            "every", one_of("a clock", ("never", "turn", "scene", "day", "session")), "Ticks every"
        ),
        field("owner", MAYBE_TEXT.offering(owners), "Whose"),
        field("notes", MAYBE_TEXT, "Notes"),
        field("rename", NEW_NAME),
        SECRET,
        flag("danger", "A danger"),
    ],
    key="C",
    label="Clock",
    title="Start a clock",
    also="countdown progress faction new add create timer make",
    says="the clock {name} starts",
    menus=(MenuEntry("clock", "e", "Edit or rename"),),
)
def set_clock(play: Play, name: str, rename: str = "", **given: Any) -> None:
    """Start a progress clock, or change the one of that name."""
    old = called(name, play.campaign.progress)
    if given.get("every") == "never":
        given["every"] = None
    if rename:
        given["name"] = rename
    clock = replace(old or ProgressClock(name, 1, id=play.new_id("clock")), **given)
    if clock.filled > clock.size:
        raise Refusal(f"A clock of {clock.size} segments cannot have {clock.filled} filled.")
    play.record(ClockSet(clock, tuple(given) if old else ()))


def _why_not_tick(play: Play, clock: ProgressClock) -> str:
    return "it is full" if clock.is_full else ""


@command(
    "tick",
    [word("clock", CLOCK), optional("n", number("ticks", -100, 100), "Ticks")],
    key="K",
    label="Tick",
    title="Tick a clock",
    also="advance fill mark progress segment countdown",
    says="{clock} ticks {n|1}",
    menus=(MenuEntry("clock", "t", "Tick", _why_not_tick),),
)
def tick(play: Play, clock: ProgressClock, n: int = 1) -> None:
    """Fill a segment of a progress clock, or a mark if it has a rank. Below 0, it empties some."""
    n *= clock.mark
    if max(0, min(clock.size, clock.filled + n)) == clock.filled:
        if play.effect_depth and not n:
            return
        raise Refusal(f"{clock.name} is {'full' if n > 0 else f'at {clock.filled}'} already.")
    play.record(ClockTicked(clock, n))


@command(
    "unclock",
    [word("clock", CLOCK)],
    title="Remove a clock",
    also="delete finish",
    menus=(MenuEntry("clock", "x", "Put it away"),),
    says="{clock} is put away",
)
def remove_clock(play: Play, clock: ProgressClock) -> None:
    """Put a progress clock away."""
    play.record(ClockRemoved(clock))
