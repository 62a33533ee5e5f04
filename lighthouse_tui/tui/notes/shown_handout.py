"""The handout on the players' screen: the latest, until its scene ends. Arrows find the others."""

from typing import TYPE_CHECKING

from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.story import Handout

if TYPE_CHECKING:
    from lighthouse_tui.tui.notes.note_view import NoteView


class ShownHandout:
    def __init__(self) -> None:
        self.view: NoteView | None = None
        self._all: tuple[Handout, ...] = ()
        self._scene, self._at = (0, 0), 0

    def follow(self, table: Campaign) -> None:
        scene = table.clock.session, table.clock.scene
        if (table.handouts, scene) != (self._all, self._scene):
            self._all, self._scene = table.handouts, scene
            is_fresh = self._all and (self._all[-1].session, self._all[-1].scene) == scene
            self._show(len(self._all) - 1 if is_fresh else len(self._all))

    def _show(self, at: int) -> None:
        """Show the handout at that place. The place after the last shows none."""
        self._at, self.view = at % (len(self._all) + 1), None
        if self._at < len(self._all):
            from lighthouse_tui.notebook.notebook import Notebook
            from lighthouse_tui.tui.notes.note_view import NoteView

            self.view = NoteView(Notebook(None))
            self.view.open_handout(self._all[self._at].text)

    def press(self, key: str) -> None:
        if key in ("left", "right"):
            self._show(self._at + (1 if key == "right" else -1))
        elif key == "escape":
            self._show(len(self._all))
        elif self.view:
            from lighthouse_tui.tui.notes.note_reader import scroll

            scroll(self.view, key)
