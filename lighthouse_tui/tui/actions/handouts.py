"""Handing out a note, a section or a picture, always after a preview."""

from collections.abc import Callable
from functools import partial

from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.handout_text import HandoutText
from lighthouse_tui.markdown.links import PICTURE, OutsideLink
from lighthouse_tui.notebook.handouts import Sifted, make_handout
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.context import send
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.job import Job
from lighthouse_tui.tui.notes.handout_preview import HandoutPreview
from lighthouse_tui.tui.notes.note_view import NoteView
from lighthouse_tui.tui.parts import key_name


def pick_section(gm: GmContext, note: Note, view: NoteView) -> None:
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
    view = NoteView(gm.opened.host.notes.notebook)
    view.open(note := view.notebook.note(path), name=alias)
    pick_section(gm, note, view)


def hand_out(gm: GmContext, note: str, to: tuple[int, ...] = (), title: str = "") -> None:
    notes = gm.opened.host.notes
    if notes.is_picture(note):
        _preview_picture(gm, note, None, to, title)
    else:
        found, place = notes.find_part(note)
        _preview(gm, found, notes.notebook.name_asked(note, found), place, to, title)


def _preview(
    gm: GmContext, note: Note, name: str, place: str, to: tuple[int, ...] = (), title: str = ""
) -> None:
    notebook = gm.opened.host.notes.notebook
    _open_preview(gm, partial(make_handout, notebook, note, place, name), to, title)


def _preview_picture(
    gm: GmContext, address: str, origin: str | None, to: tuple[int, ...] = (), title: str = ""
) -> None:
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
    gm: GmContext, sift: Callable[..., Sifted], to: tuple[int, ...], title: str
) -> None:
    players = [one for one in gm.campaign.characters if not one.npc]
    readers = [one for one in players if one.id in to]
    view = NoteView(gm.opened.host.notes.notebook)
    gm.open(HandoutPreview(view, sift, players, readers, partial(_give, gm), gm.open, title))
