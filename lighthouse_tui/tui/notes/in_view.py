"""The note that stays in view during play: the pinned one, or else the scene's own."""

from typing import TYPE_CHECKING

from lighthouse_tui.errors import Refusal
from lighthouse_tui.open_campaign import OpenCampaign

if TYPE_CHECKING:
    from lighthouse_tui.notebook.notebook import Notebook
    from lighthouse_tui.tui.notes.note_view import NoteView


def with_its_note(text: str, path: str | None) -> str:
    """Something's own notes, and below them the note that has its name."""
    return f"{text}\n\n![[{path.removesuffix('.md')}]]" if path else text


class InView:
    """Nothing is in view until the first `poll`, so that no note can hold up the first paint."""

    def __init__(self, opened: OpenCampaign) -> None:
        self._opened, self._notes = opened, opened.host.notes
        self._notes.is_live = True
        self.view: NoteView | None = None
        self._shown: object = None
        self._is_started = False
        self._problem = ""

    @property
    def version(self) -> object:
        return self.view and (id(self.view), self.view.version)

    def poll(self) -> str:
        """Gives anything new that the GM should know about the notes."""
        from lighthouse_tui.storage.drafts import draft_keys

        is_first, self._is_started = not self._is_started, True
        was, self._problem = self._problem, ""
        if self._notes.exists:
            self._notes.notebook.poll()
            self._problem = self._notes.notebook.problem()
        self.follow()
        has_drafts = is_first and not self._problem and draft_keys(str(self._opened.path))
        if has_drafts and (paths := self._notes.unsaved()):
            return f"{paths[0]} has typing that was never saved. / lists it first."
        return self._problem if self._problem != was else ""

    def follow(self) -> None:
        now = self._opened.campaign
        if not self._is_started:
            return
        if not (now.pinned or now.scene_notes or (now.scene_title and self._notes.exists)):
            self.view = self._shown = None
            return
        notebook = self._notes.notebook
        named = notebook.path_named(now.scene_title) if now.scene_title else None
        wanted = notebook, now.pinned, now.scene_title, now.scene_notes, named
        # A pinned note that was not there may have come back.
        if wanted != self._shown or (now.pinned and not self.view):
            self._shown, self.view = wanted, self._made(notebook, named)

    def _made(self, notebook: "Notebook", named: str | None) -> "NoteView | None":
        from lighthouse_tui.tui.notes.note_view import NoteView

        now, view = self._opened.campaign, NoteView(notebook)
        try:
            if now.pinned:
                view.open(*notebook.find_part(now.pinned))
            elif now.scene_notes:
                view.open_text(
                    now.scene_title or "This scene", with_its_note(now.scene_notes, named)
                )
            elif named:
                view.open(notebook.note(named))
        except Refusal:
            return None
        return view if view.title else None
