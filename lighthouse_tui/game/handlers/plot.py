"""What is going on: threads, clues and factions."""

from typing import Any

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    MAYBE_TEXT,
    NEW_NAME,
    PUBLIC,
    SENTENCE,
    TEXT,
    field,
    flag,
    from_screen,
    named,
    number,
    word,
)
from lighthouse_tui.game.events.plot import (
    ClueFound,
    ClueRemoved,
    ClueSet,
    FactionRemoved,
    FactionRevealed,
    FactionSet,
    StandingMoved,
)
from lighthouse_tui.game.events.story import ThreadClosed, ThreadOpened
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import topic
from lighthouse_tui.game.state.story import BEST_STANDING, HIGHEST_TIER, Clue, Faction, Thread
from lighthouse_tui.game.state.value import called
from lighthouse_tui.words import dotted, on_one_line

command = topic("What is going on")

_THREAD = named("No thread begins", lambda play, given: play.campaign.threads, "text", "text")
_CLUE = named("No clue begins", lambda play, given: play.campaign.clues, name="text")
_FACTION = named("No faction is called", lambda play, given: play.campaign.factions)


@command(
    "thread",
    [word("text", SENTENCE, "Question"), PUBLIC, flag("secret")],
    title="Note an open question",
    also="open question mystery loose end hook goal quest plot remember todo",
)
def open_thread(play: Play, text: str, public: bool = False, secret: bool = False) -> None:
    """Note a question that the story has left open. It is yours alone, unless public."""
    secret = secret or not public
    if called(text, play.campaign.threads, "text"):
        raise Refusal("That thread is open already.")
    play.record(ThreadOpened(Thread(text, secret), secret=secret))


@command(
    "unthread",
    [word("thread", _THREAD)],
    title="Close an open question",
    also="close answer resolve question thread",
)
def close_thread(play: Play, thread: Thread) -> None:
    """Close a thread."""
    play.record(ThreadClosed(thread.text, secret=thread.secret))


@command(
    "clue",
    [
        word("text", SENTENCE, "Clue"),
        field("rename", TEXT),
        replace(flag("secret"), is_common_word=True),
        from_screen("is_found", bool),
    ],
    title="Add a clue",
    also="secret fact discover find out",
)
def set_clue(
    play: Play, text: str, rename: str = "", secret: bool = False, is_found: bool = False
) -> None:
    """Keep something to be found, which is yours until you reveal it. secret hides it again."""
    old = called(text, play.campaign.clues)
    changes: dict[str, Any] = {"text": rename} if rename else {}
    changes |= {"found": False} if secret else {}
    if old and changes:
        play.record(ClueSet(replace(old, **changes), tuple(changes)))
    elif rename:
        set_clue(play, _CLUE.read(play, text, {}).text, rename, secret)
    else:
        play.record(ClueSet(new := Clue(text, id=play.new_id("clue"))))
        if is_found:
            play.record(ClueFound(new))


@command("unclue", [word("clue", _CLUE)], title="Discard a clue", also="discard delete clue")
def remove_clue(play: Play, clue: Clue) -> None:
    """Throw a clue away."""
    play.record(ClueRemoved(clue))


@command(
    "faction",
    [
        word("name", NEW_NAME),
        field("standing", number("standing", -BEST_STANDING, BEST_STANDING), "Standing"),
        field("tier", number("the tier", 0, HIGHEST_TIER), "Tier"),
        field("notes", MAYBE_TEXT, "Notes"),
        field("rename", NEW_NAME),
        flag("public", "Players know of it"),
        flag("secret"),
    ],
    title="Add or change a faction",
    also="guild gang cult organisation reputation status",
)
def set_faction(
    play: Play,
    name: str,
    rename: str = "",
    public: bool = False,
    secret: bool = False,
    **given: Any,
) -> None:
    """Keep a faction, or change the one of that name. It is yours alone, unless public."""
    if public and secret:
        raise Refusal("A faction is either public or secret.")
    given |= {"name": rename} if rename else {}
    if not (old := play.campaign.faction_called(name)):
        new = Faction(name, secret=not public, id=play.new_id("faction"))
        play.record(FactionSet(replace(new, **given)))
        return
    moved = given.pop("standing", old.standing) - old.standing
    given |= {"secret": True} if secret else {}
    if not (given or moved or (public and old.secret)):
        raise Refusal(f"{old.name} is there already. Say what to change, as in: standing=1")
    if given:
        play.record(FactionSet(replace(old, **given), tuple(given)))
    if moved:
        play.record(StandingMoved(old, moved))
    if public and old.secret:
        play.record(FactionRevealed(old))


@command("factions", title="List the factions", also="list standing", is_step=False)
def list_factions(play: Play) -> None:
    """List the factions, with their standing and their clocks."""
    now = play.campaign
    for one in now.factions:
        play.say(
            dotted(one.name, one.facts, "secret" if one.secret else "", on_one_line(one.notes))
        )
        play.say(*(f"  {o.name}: {o.progress}" for o in now.progress if one.owns(o)))
    if not now.factions:
        play.say('There are no factions yet. Make one: faction "NAME"')
    play.data["factions"] = [{"name": one.name, "standing": one.standing} for one in now.factions]


@command(
    "unfaction",
    [word("faction", _FACTION)],
    title="Discard a faction",
    also="discard delete faction",
)
def remove_faction(play: Play, faction: Faction) -> None:
    """Throw a faction away. Its clocks run on."""
    play.record(FactionRemoved(faction))
