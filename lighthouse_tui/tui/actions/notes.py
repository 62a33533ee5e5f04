"""Reading, writing and handing out notes. The notebook's modules load on first use."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.registry import Given, commands_for
from lighthouse_tui.game.state.campaign import PreparedScene
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.handout_text import HandoutText
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.adventure.on_the_spot import offer_foes
from lighthouse_tui.tui.dialogs.context import send
from lighthouse_tui.tui.dialogs.form import ask
from lighthouse_tui.tui.dialogs.menu import Entry, Menu
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.job import Job
from lighthouse_tui.tui.notes.in_view import show_own
from lighthouse_tui.tui.parts import key_name
from lighthouse_tui.words import dotted, fold

if TYPE_CHECKING:
    from lighthouse_tui.notebook.editing.saving import Editing
    from lighthouse_tui.notebook.handouts import Sifted
    from lighthouse_tui.notebook.note import Note
    from lighthouse_tui.notebook.reading.blocks import Target
    from lighthouse_tui.tui.notes.note_view import NoteView

Annotated = Character | ProgressClock | PreparedScene | None  # None is the scene being played


def _new_view(gm: GmContext) -> "NoteView":
    from lighthouse_tui.tui.notes.note_view import NoteView

    return NoteView(gm.opened.host.notes.notebook)


def _show(gm: GmContext, view: "NoteView", own: Callable[[], "Editing"] | None = None) -> None:
    """`own` edits the text that is shown, where that is not a file."""
    from lighthouse_tui.tui.notes.note_reader import NoteReader

    def edit() -> None:
        if view.note and view.note.path:
            write(gm, view.note.path)
        elif own:
            _edit(gm, own())

    def pin() -> None:
        path = _filed(view).path
        is_pinned = gm.campaign.pinned.partition("#")[0] == path
        send(gm, "pin off") if is_pinned else send(gm, "pin", note=path)

    acts = {"e": edit, "p": pin, "h": lambda: _pick_section(gm, view)}
    acts["m"] = lambda: send(gm, "places", note=_filed(view).path)
    gm.open(NoteReader(view, partial(use_target, gm, view, own=own), acts, gm.open, gm.act))


def _filed(view: "NoteView") -> "Note":
    if not view.note or not view.note.path:
        raise Refusal("That is done with a note from the folder.")
    return view.note


def read(gm: GmContext, name: str, line: int = 0, alias: str = "") -> None:
    view, (note, place) = _new_view(gm), gm.opened.host.notes.find_part(name)
    view.open(note, place, line, alias or view.notebook.name_asked(name, note))
    _show(gm, view)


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


def _own_editing(gm: GmContext, thing: Annotated, then: Callable[[str], None]) -> "Editing":
    from lighthouse_tui.notebook.editing.saving import TextEditing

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
    _show(gm, view, partial(_own_editing, gm, thing, show))


def _edit(gm: GmContext, editing: "Editing") -> None:
    from lighthouse_tui.tui.notes.note_editor import NoteEditor

    notebook, program = gm.opened.host.notes.notebook, gm.program
    gm.open(NoteEditor(editing, notebook, gm.say, program.copy_to_clipboard, program.suspend))


def write(gm: GmContext, name: str = "") -> None:
    """Edit the note of that name, which need not be there yet."""
    from lighthouse_tui.notebook.editing.saving import edit_note

    notes = gm.opened.host.notes
    if not name:
        gm.open(ask("A new note", "Name", lambda typed: write(gm, typed or "Untitled")).floating())
    else:
        editing = edit_note(notes.notebook, name, notes.is_own)
        editing.make(name)
        _edit(gm, editing)


def use_target(
    gm: GmContext,
    view: "NoteView",
    target: "Target",
    key: str = "",
    own: Callable[[], "Editing"] | None = None,
) -> None:
    """Follow a link, roll dice or draw on a table. Ctrl+S hides dice, and Ctrl+O shows a draw."""
    from lighthouse_tui.markdown.links import NoteLink
    from lighthouse_tui.notebook.reading.blocks import Checkbox, DiceRoll, TableDraw

    if isinstance(target, NoteLink):
        if target.note and not view.notebook.catalog.resolve(target.note, target.origin):
            entry = Entry("w", "Write it", partial(write, gm, target.note))
            gm.open(Menu(f"{target.note} is not written yet", [entry]).floating())
        else:
            view.follow(target)
    elif isinstance(target, Checkbox) and target.clue:
        _tick_clue(gm, target.clue)
    elif isinstance(target, Checkbox):
        from lighthouse_tui.notebook.editing.saving import NoteEditing
        from lighthouse_tui.notebook.editing.ticking import tick

        if not (target.origin or own):
            read_in_view(gm)
        elif told := tick(
            own() if own and not target.origin else NoteEditing(view.notebook, target.origin),
            target,
        ):
            gm.say(told, "mixed")
    elif isinstance(target, DiceRoll):
        from lighthouse_tui.dice.notation import parse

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


def click_in_view(gm: GmContext, view: "NoteView", key: str) -> None:
    """A link opens in the reader, so that the note in view stays."""
    from lighthouse_tui.markdown.links import NoteLink

    target = view.target(key)
    if isinstance(target, NoteLink) and view.note:
        own = _new_view(gm)
        own.open(view.note)
        _show(gm, own)
        use_target(gm, own, target)
    elif target:
        use_target(gm, view, target)


def _pick_section(gm: GmContext, view: "NoteView") -> None:
    from lighthouse_tui.markdown.links import PICTURE, OutsideLink

    note = _filed(view)
    preview = partial(_preview, gm, note, view.name_asked)
    picks = [Pick("The whole note", partial(preview, ""))]
    above: dict[int, str] = {}
    for one in view.sections():
        above = {level: words for level, words in above.items() if level < one.level}
        if one.place:
            picks.append(Pick(one.words, partial(preview, one.place), " › ".join(above.values())))
        above[one.level] = one.words
    links = (one.target for one in note.document.links())
    for address in dict.fromkeys(one.address for one in links if isinstance(one, OutsideLink)):
        if PICTURE.search(address) and ":" not in address:
            show = partial(_preview_picture, gm, address, note.path)
            picks.append(Pick(address, show, "only this picture"))
    gm.open(Picker("Hand out", picks).floating()) if picks[1:] else picks[0].act()


def pick_handout(gm: GmContext, path: str, alias: str = "") -> None:
    view = _new_view(gm)
    view.open(view.notebook.note(path), name=alias)
    _pick_section(gm, view)


def hand_out(gm: GmContext, note: str, to: tuple[int, ...] = (), title: str = "") -> None:
    notes = gm.opened.host.notes
    if notes.is_picture(note):
        _preview_picture(gm, note, None, to, title)
    else:
        found, place = notes.find_part(note)
        _preview(gm, found, notes.notebook.name_asked(note, found), place, to, title)


def _preview(
    gm: GmContext, note: "Note", name: str, place: str, to: tuple[int, ...] = (), title: str = ""
) -> None:
    from lighthouse_tui.notebook.handouts import make_handout

    notebook = gm.opened.host.notes.notebook
    _open_preview(gm, partial(make_handout, notebook, note, place, name), to, title)


def _preview_picture(
    gm: GmContext, address: str, origin: str | None, to: tuple[int, ...] = (), title: str = ""
) -> None:
    from lighthouse_tui.notebook.handouts import Sifted

    text = gm.opened.host.notes.picture(address, origin)
    _open_preview(gm, lambda put_back: Sifted(text, []), to, title)


def _give(gm: GmContext, text: HandoutText, readers: list[Character]) -> None:
    def give(kept: tuple[HandoutText, list[str]]) -> None:
        send(gm, "handout", note=text.source, text=kept[0], **({"to": readers} if readers else {}))
        if kept[1]:
            gm.say(" ".join(kept[1]), "mixed")
        elif text.wanted_pictures and gm.phones.connected is None:
            key = key_name(gm.keys["players"])
            gm.say(f"A picture shows only on the phones and the TV. {key} hosts them.", "accent")

    if text.wanted_pictures:
        keep = gm.opened.host.notes.keep_pictures
        gm.start(Job("Getting the picture ready…", lambda _: keep(text), give, opens_dialog=False))
    else:
        give((text, []))


def _open_preview(
    gm: GmContext, sift: Callable[..., "Sifted"], to: tuple[int, ...], title: str
) -> None:
    from lighthouse_tui.tui.notes.handout_preview import HandoutPreview

    players = [one for one in gm.campaign.characters if not one.npc]
    readers = [one for one in players if one.id in to]
    gm.open(
        HandoutPreview(_new_view(gm), sift, players, readers, partial(_give, gm), gm.open, title)
    )


def read_handout(gm: GmContext, number: int) -> None:
    from lighthouse_tui.tui.notes.note_reader import NoteReader

    handout, view = gm.scratch().find("handouts", number), _new_view(gm)
    view.open_handout(handout.text)
    reader = NoteReader(view, lambda target, key: None, {}, gm.open, gm.act)
    reader.offer(("t", "Take it back"), lambda: send(gm, "unhand", handout=handout))
    gm.open(reader)
