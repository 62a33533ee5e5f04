"""The note in view during play: the pinned one, or else the scene's or the place's own."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.adventure.places import Exit, only_mentioned, room_of, ways_out
from lighthouse_tui.game.adventure.treasure import left_at
from lighthouse_tui.game.host import Room
from lighthouse_tui.game.state.campaign import PreparedScene
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.tui.listing import BRING_KEY, TREASURE_KEY
from lighthouse_tui.tui.text import Hint
from lighthouse_tui.words import fold, listed

if TYPE_CHECKING:
    from lighthouse_tui.notebook.notebook import Notebook
    from lighthouse_tui.tui.notes.note_view import NoteView


def show_own(view: "NoteView", title: str, text: str, address: str | None) -> None:
    """Show a character's or a scene's own text, with the note at `address` embedded below."""
    if address and not text:
        with suppress(Refusal):  # the embed below will say why it cannot be read
            return view.open_part(*view.notebook.find_part(address))
    embed = f"\n\n![[{re.sub(r'[.]md(?=#|$)', '', address, count=1)}]]" if address else ""
    return view.open_text(title, text + embed)


class InView:
    """Nothing is in view until the first `poll`, so that no note can hold up the first paint."""

    def __init__(self, opened: OpenCampaign) -> None:
        self._opened, self._notes = opened, opened.host.notes
        self._notes.is_live = True
        self.view: NoteView | None = None
        self.exits: tuple[Exit, ...] = ()
        self.offers: tuple[Hint, ...] = ()
        self._room: Room | None = None
        self._clues: object = None
        self._shown: object = None
        self._exits_from: object = None
        self._here: PreparedScene | None = None
        self._is_started = False
        self._problem = ""

    @property
    def version(self) -> object:
        return self.view and (id(self.view), self.view.version, self.exits, self.offers)

    def poll(self) -> str:
        """Look for changes, and give anything new that the GM should know about the notes."""
        is_first, self._is_started = not self._is_started, True
        was, self._problem = self._problem, ""
        if self._notes.exists:
            self._notes.notebook.poll()
            self._problem = self._notes.notebook.problem()
        self.follow()
        if is_first and not self._problem and (paths := self._notes.unsaved()):
            return f"{paths[0]} has typing that was never saved. / lists it first."
        return self._problem if self._problem != was else ""

    def follow(self) -> None:
        now = self._opened.campaign
        if not self._is_started:
            return
        if self._clues != (now.clues, now.notes) and self._notes.exists:
            found = frozenset(fold(one.text) for one in now.clues if one.found)
            self._clues, notebook = (now.clues, now.notes), self._notes.notebook
            if found != notebook.found_clues:
                notebook.found_clues = found
                notebook.version += 1
        has_title = now.scene_title and self._notes.exists
        if not (now.pinned or now.scene_notes or now.place or has_title):
            self.view = self._shown = self._exits_from = None
            self.exits = self.offers = ()
            return
        notebook, title = self._notes.notebook, now.place or now.scene_title
        if (basis := (now.scenes, now.place, now.came_from, notebook.version)) != self._exits_from:
            self._exits_from, self._here = basis, now.here
            self.exits = tuple(ways_out(play := self._opened.scratch()))
            self._room = room_of(play, self._here) if self._here else None
        here, self.offers = self._here, tuple(self._offers())
        named = notebook.path_named(title) if title and self._notes.exists else None
        named = here.note if here and here.note else named
        text = "\n\n".join(filter(None, [now.scene_notes, here.notes if here else ""]))
        wanted = notebook, now.pinned, title, text, named
        # A pinned note that was not there may have come back.
        if wanted != self._shown or (now.pinned and not self.view):
            self._shown, self.view = wanted, self._made(notebook, title, text, named)

    def _offers(self) -> Iterator[Hint]:
        here, room = self._here, self._room
        if here and room and room.treasure and left_at(self._opened.scratch(), here, room):
            yield TREASURE_KEY, "Take the treasure"
        if room and room.mentioned and (entries := only_mentioned(self._opened.campaign, room)):
            yield BRING_KEY, f"Bring on {listed(entries, 'and')}"

    def _made(
        self, notebook: "Notebook", title: str, text: str, named: str | None
    ) -> "NoteView | None":
        from lighthouse_tui.tui.notes.note_view import NoteView

        now, view = self._opened.campaign, NoteView(notebook)
        try:
            if now.pinned:
                view.open(*notebook.find_part(now.pinned))
            elif text or named or now.place:
                show_own(view, title or "This scene", text, named)
        except Refusal:
            return None
        return view if view.title else None
