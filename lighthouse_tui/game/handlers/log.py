"""Notes, secrets, reading the log back, and correcting it."""

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.adventure.secrets import all_secrets
from lighthouse_tui.game.arguments import (
    MAYBE_TEXT,
    PATH,
    SECRET,
    SENTENCE,
    TEXT,
    field,
    flag,
    named,
    number,
    one_of,
    optional,
    word,
)
from lighthouse_tui.game.events.characters import CharacterRevealed
from lighthouse_tui.game.events.clocks import ClockSet
from lighthouse_tui.game.events.notes import Noted
from lighthouse_tui.game.events.outcomes import OutcomeRevealed
from lighthouse_tui.game.events.plot import ClueFound, FactionRevealed
from lighthouse_tui.game.host import Amendment, SecretLine
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ArgumentType, Given, MenuEntry, topic
from lighthouse_tui.game.replay import why_not_amend, why_not_correct
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.rules.ruleset import searchable_results
from lighthouse_tui.game.state.campaign import Hideable
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import Outcome, ProgressClock
from lighthouse_tui.game.state.story import Clue, Faction

command = topic("The log")

STEP = number("a step", 1)


def _no_text(play: Play, text: str, given: Given) -> None:
    raise Refusal("Give the command that is to take the step's place.")


# The parser reads it, since it is the whole of the rest of the line.
_COMMAND = ArgumentType(Request, _no_text, shape="command", look_up=lambda play, one, given: one)


@command(
    "note",
    [word("text", SENTENCE), SECRET],
    key="N",
    label="Note",
    title="Write a line in the log",
    also="take note down record jot remember event happened",
    says="{text}",
)
def note(play: Play, text: str, secret: bool = False) -> None:
    """Write a line in the log."""
    play.record(Noted(text, secret=secret))


@command(
    "journal",
    [word("text", SENTENCE)],
    key="I",
    label="Journal",
    also="write diary solo story prose",
)
def journal(play: Play, text: str) -> None:
    """Write a paragraph of the session's story, among its rolls. Players see it."""
    play.record(Noted(text, is_prose=True))


def _why_not_reveal(play: Play, thing: Hideable) -> str:
    return "" if thing.secret else "it is no secret"


@command(
    "reveal",
    [word("secret", named("No secret begins", all_secrets))],
    key="V",
    label="Reveal",
    title="Reveal a secret",
    also="show hidden unhide",
    menus=tuple(
        MenuEntry(on, "v", "Reveal", _why_not_reveal) for on in ("character", "outcome", "clock")
    ),
)
def reveal(play: Play, secret: Hideable | SecretLine) -> None:
    """Show the players a clue, or anything secret: a character, a faction, a title, a roll."""
    match secret:
        case Character():
            play.record(CharacterRevealed(secret.ref))
        case Outcome():
            play.record(OutcomeRevealed(secret))
        case ProgressClock():
            play.record(ClockSet(replace(secret, secret=False), ("secret",)))
        case Clue():
            play.record(ClueFound(secret))
        case Faction():
            play.record(FactionRevealed(secret))
        case SecretLine():
            play.record(secret.telling)


@command(
    "history",
    [optional("steps", number("the number of steps", 1))],
    title="List the last steps",
    is_step=False,
)
def history(play: Play, steps: int = 10) -> None:
    """List the last steps, with the numbers that strike, correct and regrade take."""
    play.say(*play.host.log.history(steps) or ["Nothing has happened yet."])


@command(
    "correct",
    [word("step", STEP), word("command", _COMMAND)],
    title="Correct an earlier step",
    also="fix edit wrong mistake change earlier old roll undo ago",
    menus=(MenuEntry("step", "c", "Correct", why_not_correct),),
    amends=True,
    is_step=False,
)
def correct(play: Play, step: int, command: Request) -> None:
    """Put another command in the place of an earlier step. A roll keeps its dice."""
    play.amendment = Amendment(step, command)


@command(
    "strike",
    [word("step", STEP)],
    title="Strike out an earlier step",
    also="delete remove mistake earlier log entry line",
    menus=(MenuEntry("step", "x", "Strike it out", lambda play, step: why_not_amend(step)),),
    amends=True,
    is_step=False,
)
def strike(play: Play, step: int) -> None:
    """Take an earlier step out, and keep what followed."""
    play.amendment = Amendment(step)


@command(
    "search",
    [
        optional("words", MAYBE_TEXT),
        field("who", TEXT, "Character"),
        field(
            "result",
            one_of("a result", lambda play, given: searchable_results(play.rules)),
            "Result",
        ),
    ],
    title="Search the log",
    also="log history find past earlier roll",
    is_step=False,
)
def search(play: Play, words: str = "", who: str = "", result: str = "") -> None:
    """Search the whole log by words, character and result."""
    play.say(*play.host.log.search(words, who, result).split("\n"))


@command(
    "recap",
    [optional("session", number("the session", 1)), flag("players", "For players")],
    title="Read a session back, with its rolls",
    also="summary",
    is_step=False,
)
def recap(play: Play, session: int | None = None, players: bool = False) -> None:
    """Read a session back."""
    with play.host.log.reading() as reports:
        play.say(*reports.recap(session, players).split("\n"))


@command(
    "export", [word("file", PATH)], title="Export the rolls", also="spreadsheet", is_step=False
)
def export(play: Play, file: str) -> None:
    """Write every roll to a CSV file."""
    with play.host.log.reading() as reports:
        play.say(reports.export_rolls(file))
