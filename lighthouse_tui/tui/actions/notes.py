"""Reading and writing notes, and using the links, dice and tables in them."""

from collections.abc import Callable
from functools import partial

from lighthouse_tui.dice.notation import parse
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.registry import Given, commands_for
from lighthouse_tui.game.state.campaign import PreparedScene
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.markdown.links import NoteLink
from lighthouse_tui.notebook.editing.saving import Editing, NoteEditing, TextEditing, edit_note
from lighthouse_tui.notebook.editing.ticking import tick
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.notebook.reading.blocks import Checkbox, DiceRoll, TableDraw, Target
from lighthouse_tui.tui.actions import handouts
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.adventure.on_the_spot import offer_foes
from lighthouse_tui.tui.dialogs.context import send
from lighthouse_tui.tui.dialogs.form import ask
from lighthouse_tui.tui.dialogs.keys import Acts, KeyTable
from lighthouse_tui.tui.dialogs.menu import Entry, Menu
from lighthouse_tui.tui.listing import BRING_KEY, EXIT_KEYS, TREASURE_KEY
from lighthouse_tui.tui.notes.in_view import show_own
from lighthouse_tui.tui.notes.note_editor import NoteEditor
from lighthouse_tui.tui.notes.note_reader import NoteReader
from lighthouse_tui.tui.notes.note_view import NoteView
from lighthouse_tui.words import dotted, fold

Annotated = Character | ProgressClock | PreparedScene | None  # None is the scene being played


def _new_view(gm: GmContext) -> NoteView:
    return NoteView(gm.opened.host.notes.notebook)


def _game_keys(gm: GmContext) -> list[str]:
    """The keys that close a note, and then do their usual work."""
    own = [gm.keys[name] for name in ("roll", "find", "prompt")]
    return [*own, *EXIT_KEYS, TREASURE_KEY, BRING_KEY]


class _GmsReader(NoteReader):
    """One of the GM's own notes, which can be used and changed."""

    keys = KeyTable("Reading a note", first=NoteReader.keys)

    def __init__(
        self, gm: GmContext, view: NoteView, own: Callable[[], Editing] | None = None
    ) -> None:
        """`own` edits the text that is shown, where that is not a file."""
        super().__init__(view, gm.open, gm.act, _game_keys(gm))
        self._gm, self._own = gm, own

    def use(self, target: Target, key: str) -> None:
        _use_target(self._gm, self._view, target, key, self._own)

    @property
    def _filed(self) -> Note:
        if not self._view.note or not self._view.note.path:
            raise Refusal("That is done with a note from the folder.")
        return self._view.note

    @keys.on("e", "Edit", "Opens the editor.")
    def _open_editor(self, key: str) -> None:
        if self._view.note and self._view.note.path:
            write(self._gm, self._view.note.path)
        elif self._own:
            _edit(self._gm, self._own())

    @keys.on("p", "Pin", "Keeps it in view for this scene, or puts it away.")
    def _pin(self, key: str) -> None:
        if self._gm.campaign.pinned.partition("#")[0] == self._filed.path:
            send(self._gm, "pin off")
        else:
            send(self._gm, "pin", note=self._filed.path)
        self.close()

    @keys.on("h", "Hand out", "Gives it, or a section, to the players, after a preview.")
    def _hand_out(self, key: str) -> None:
        handouts.pick_section(self._gm, self._filed, self._view)

    @keys.on("m", "Make places", "Makes a place of each of its sections.")
    def _make_places(self, key: str) -> None:
        send(self._gm, "places", note=self._filed.path)
        self.close()


def read(gm: GmContext, name: str, line: int = 0, alias: str = "") -> None:
    view, (note, place) = _new_view(gm), gm.opened.host.notes.find_part(name)
    view.open(note, place, line, alias or view.notebook.name_asked(name, note))
    gm.open(_GmsReader(gm, view))


def read_in_view(gm: GmContext) -> None:
    if gm.campaign.pinned:
        read(gm, gm.campaign.pinned)
    else:
        read_own(gm, None if gm.campaign.scene_notes else gm.campaign.here)


def _own(
    gm: GmContext, thing: Annotated
) -> tuple[str, str, Callable[[], str], Callable[[str], None]]:
    """A thing's name, a key for its draft, and how its notes are read and written."""
    match thing:
        case Character(id=number):
            return (
                thing.name,
                f"character {number}",
                lambda: gm.scratch().sheet(number).notes,
                lambda text: send(gm, "set", who=thing, sheet={"notes": text}),
            )
        case ProgressClock(id=number):
            return (
                thing.name,
                f"clock {number}",
                lambda: gm.scratch().find("progress", number).notes,
                lambda text: send(gm, "clock", name=thing.name, size=thing.size, notes=text),
            )
        case PreparedScene(title):
            return (
                title,
                f"scene {title}",
                lambda: "".join(one.notes for one in gm.campaign.scenes if one.title == title),
                lambda text: send(gm, "prepare", title=title, notes=text),
            )
    title = gm.campaign.scene_title or "This scene"
    return title, "scene", lambda: gm.campaign.scene_notes, lambda text: send(gm, "jot", text=text)


def _own_editing(gm: GmContext, thing: Annotated, then: Callable[[str], None]) -> Editing:
    name, key, load, store = _own(gm, thing)

    def keep(text: str) -> None:
        store(text)
        then(text)

    return TextEditing(name, f"{gm.opened.path} {key}", load, keep)


def edit_own(gm: GmContext, thing: Annotated) -> None:
    _edit(gm, _own_editing(gm, thing, lambda text: None))


def read_own(gm: GmContext, thing: Annotated) -> None:
    """Read a character's, a clock's or a scene's notes, and the note of its name."""
    (name, _, load, _), view = _own(gm, thing), _new_view(gm)
    place = thing or gm.campaign.here
    address = view.notebook.path_named(name) if gm.opened.host.notes.exists else None
    address = place.note if isinstance(place, PreparedScene) and place.note else address
    if not (load() or address):
        edit_own(gm, thing)
        return
    show = partial(show_own, view, name, address=address)
    show(load())
    gm.open(_GmsReader(gm, view, partial(_own_editing, gm, thing, show)))


def _edit(gm: GmContext, editing: Editing) -> None:
    notebook, program = gm.opened.host.notes.notebook, gm.program
    gm.open(NoteEditor(editing, notebook, gm.say, program.copy_to_clipboard, program.suspend))


def write(gm: GmContext, name: str = "") -> None:
    """Edit the note of that name, which need not be there yet."""
    notes = gm.opened.host.notes
    if not name:
        gm.open(ask("A new note", "Name", lambda typed: write(gm, typed or "Untitled")).floating())
    else:
        editing = edit_note(notes.notebook, name, notes.is_own)
        editing.make(name)
        _edit(gm, editing)


def _use_target(
    gm: GmContext,
    view: NoteView,
    target: Target,
    key: str = "",
    own: Callable[[], Editing] | None = None,
) -> None:
    """Follow a link, roll dice or draw on a table. Ctrl+S hides dice, and Ctrl+O shows a draw."""
    if isinstance(target, NoteLink):
        if target.note and not view.notebook.catalog.resolve(target.note, target.origin):
            entry = Entry("w", "Write it", partial(write, gm, target.note))
            gm.open(Menu(f"{target.note} is not written yet", [entry]).floating())
        else:
            view.follow(target)
    elif isinstance(target, Checkbox) and target.clue:
        _tick_clue(gm, target.clue)
    elif isinstance(target, Checkbox):
        if not (target.origin or own):
            read_in_view(gm)
        elif told := tick(
            own() if own and not target.origin else NoteEditing(view.notebook, target.origin),
            target,
        ):
            gm.say(told, "mixed")
    elif isinstance(target, DiceRoll):
        secret = {"secret": True} if key == "ctrl+s" or target.is_secret else {}
        _say_result(gm, "dice", {"expression": parse(target.dice), **secret})
    elif isinstance(target, TableDraw):
        given = {"table": gm.opened.host.notes.card_for(target), "public": key == "ctrl+o"}
        _say_result(
            gm, "draw", given | ({"column": target.column} if target.column else {}), target.times
        )
    else:
        gm.program.copy_to_clipboard(target.address)
        gm.say(f"{target.address} is outside the notes, and is never opened. It is copied.")


def _tick_clue(gm: GmContext, text: str) -> None:
    clue = next((one for one in gm.campaign.clues if fold(one.text) == fold(text)), None)
    if not clue:
        send(gm, "clue", text=text, is_found=True)
    elif clue.found:
        send(gm, "clue", text=clue.text, secret=True)
    else:
        send(gm, "reveal", secret=clue)
    gm.say("Not found after all." if clue and clue.found else f"The players found out: {text}")


def _say_result(gm: GmContext, command: str, given: Given, times: int = 1) -> None:
    """Play a request and say its result, since the note covers the log."""
    request = commands_for(gm.rules)[command].request(given)
    replies = [gm.opened.submit(request) for _ in range(times)]
    seen = "(secret)" if all(line.secret for line in replies[0].lines) else "(in the open)"
    gm.say(f"{dotted(*(reply.text for reply in replies))} {seen}", "accent")
    lines = [line for reply in replies for line in reply.lines]
    if command == "draw" and (offer := offer_foes(gm, lines, lambda key: None)):
        offer.floating()


def click_in_view(gm: GmContext, view: NoteView, key: str) -> None:
    """A link opens in the reader, so that the note in view stays."""
    target = view.target(key)
    if isinstance(target, NoteLink) and view.note:
        own = _new_view(gm)
        own.open(view.note)
        gm.open(_GmsReader(gm, own))
        _use_target(gm, own, target)
    elif target:
        _use_target(gm, view, target)


def read_handout(gm: GmContext, number: int) -> None:
    handout, view = gm.scratch().find("handouts", number), _new_view(gm)
    view.open_handout(handout.text)
    acts: Acts = {("t", "Take it back"): partial(send, gm, "unhand", handout=handout)}
    gm.open(NoteReader(view, gm.open, gm.act, _game_keys(gm), acts))
