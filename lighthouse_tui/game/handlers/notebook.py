"""The GM's notes, handouts and stars."""

from contextlib import suppress

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    MAYBE_TEXT,
    NEW_NAME,
    NOTE,
    PATH,
    SENTENCE,
    TEXT,
    WHO,
    field,
    flag,
    from_screen,
    named,
    number,
    optional,
    word,
)
from lighthouse_tui.game.events.story import (
    HandedOut,
    HandoutTaken,
    NotesLinked,
    Pinned,
    SceneNotesSet,
    Starred,
)
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import MenuEntry, topic
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.handout_text import HandoutText
from lighthouse_tui.game.state.story import Handout
from lighthouse_tui.words import cited, match_name, match_word

command = topic("The notebook")

_LONG_NOTE = word("note", replace(NOTE, shape="rest"))


@command(
    "notes",
    [optional("folder", PATH)],
    title="Link a folder of notes",
    also="link obsidian vault folder markdown",
)
def link_notes(play: Play, folder: str = "") -> None:
    """Link a folder of Markdown notes, or say which is linked. Nothing is copied."""
    if folder:
        play.record(NotesLinked(play.host.notes.link_to(folder)))
    play.say(*play.host.notes.describe(play.campaign.notes))


@command("notes off", title="Unlink the folder of notes", also="unlink")
def unlink_notes(play: Play) -> None:
    """Let go of the linked folder, and leave it as it is."""
    if not play.campaign.notes:
        raise Refusal("No folder of notes is linked.")
    play.record(NotesLinked(None))


@command("read", [_LONG_NOTE], also="open note", is_step=False)
def read(play: Play, note: str) -> None:
    """Read a note, by its name, an alias or its path."""
    text, play.data["note"] = play.host.notes.read(note)
    play.say(*text.split("\n"))


@command(
    "find",
    [word("words", SENTENCE)],
    key="/",
    label="Find",
    title="Find anything",
    also="search everything notes new note write look up lookup",
    is_step=False,
)
def find(play: Play, words: str) -> None:
    """Search the notes, the cast, gear, scenes, tables, threads and the log."""
    *_, (found, remark) = play.host.finds(words)
    play.say(*[one.sentence for one in found] or [f"Nothing has {cited(words)}."])
    if remark:
        play.say(remark)
    play.data["found"] = [{"kind": one.kind, "name": one.name} for one in found]


@command("pin", [_LONG_NOTE], title="Pin a note", also="keep in view")
def pin(play: Play, note: str) -> None:
    """Keep a note in view for this scene."""
    play.record(Pinned(play.host.notes.address_of(note)))


@command(
    "pin off",
    title="Unpin the note",
    why_not=lambda play: "" if play.campaign.pinned else "No note is pinned.",
)
def unpin(play: Play) -> None:
    """Put the pinned note away."""
    play.record(Pinned(""))


@command(
    "jot",
    [word("text", replace(MAYBE_TEXT, shape="rest"))],
    title="Write this scene's notes",
    also="scene's notes edit",
)
def jot(play: Play, text: str) -> None:
    """Set the notes that are in view for this scene."""
    play.record(SceneNotesSet(text))


def _players(play: Play, given: object) -> list[str]:
    return ["", *(one.name for one in play.campaign.characters if not one.npc)]


@command(
    "handout",
    [
        word("note", NOTE),
        field("to", WHO.offering(_players), "To", many="commas"),
        field("title", NEW_NAME),
        from_screen("text", HandoutText),
    ],
    title="Hand out a note",
    also="show give players letter picture image map portrait photo share",
)
def hand_out(
    play: Play,
    note: str,
    to: tuple[Character, ...] = (),
    title: str = "",
    text: HandoutText | None = None,
) -> None:
    """Give the players, or some of them, a picture, a note or a section, less its secrets."""
    if npcs := [one.name for one in to if one.npc]:
        raise Refusal(f"{npcs[0]} is not a player character.")
    # The screen sends the very text that it has shown.
    text, readers = text or play.host.notes.handout(note), tuple(one.ref for one in to) or None
    if text.wanted_pictures:
        text, problems = play.host.notes.keep_pictures(text)
        play.say(*problems)
    text = replace(text, title=title or text.title)
    play.record(HandedOut(Handout.of(text, readers, play.new_id("handout"))))


def _read_handout(play: Play, text: str, given: object) -> Handout:
    """The latest handout of that title, or the one that came from that note."""
    handouts = play.campaign.handouts
    by_source = {one.source.replace(".md", ""): one for one in handouts if one.source}
    by_title = {one.title: one for one in handouts}
    with suppress(Refusal):
        return by_source[match_word(text, by_source.keys() - by_title.keys(), "a handout")]
    return by_title[match_name(text, by_title, "No handout is called")]


_HANDOUT = replace(
    named("No handout is called", lambda play, given: play.campaign.handouts, name="title"),
    read=_read_handout,
)


@command(
    "unhand", [word("handout", _HANDOUT)], title="Take back a handout", also="take back handout"
)
def take_handout(play: Play, handout: Handout) -> None:
    """Take a handout back. Of two with one title, give its note too: Inn#Cellar."""
    play.record(HandoutTaken(handout.id, handout.title))


@command(
    "star",
    [optional("step", number("a step", 1))],
    title="Star a moment for the recap",
    also="favourite mark moment highlight",
    menus=(MenuEntry("step", "s", "Star it for the recap, or unstar"),),
)
def star(play: Play, step: int = 0) -> None:
    """Mark the latest moment, or an earlier step, for the recap. Again takes the mark off."""
    origin, words = play.host.log.moment(step)
    is_on = origin not in play.campaign.stars
    play.record(Starred(origin, is_on))
    play.say(f"{'Starred' if is_on else 'No longer starred'}: {words}")


@command(
    "recap story",
    [
        optional("session", number("the session", 1)),
        flag("players", "For players"),
        flag("save"),
        field("shared", TEXT, typed_as="with", many="commas"),
    ],
    title="The story so far",
    also="summary send last time recap session happened",
    is_step=False,
)
def story(
    play: Play,
    session: int | None = None,
    players: bool = False,
    save: bool = False,
    shared: tuple[str, ...] = (),
) -> None:
    """Tell a session as something to send. Your own titles, threads and draws can go in too."""
    with play.host.log.reading() as reports:
        text = reports.story(session, players, shared)
    name = f"Session {session or play.campaign.clock.session}"
    name += " for the players" if players else ""
    play.say(*[play.host.notes.write_new(name, text)] if save else text.split("\n"))
