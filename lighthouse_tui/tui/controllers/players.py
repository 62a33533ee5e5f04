"""The players' screen. It is given only the table's view, so no pane can show a secret."""

from msgspec.structs import replace

from lighthouse_tui.game.audience import TABLE
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.seats import is_paused
from lighthouse_tui.tui.actions.context import Program
from lighthouse_tui.tui.controllers.base import Controller
from lighthouse_tui.tui.log_view import LogView
from lighthouse_tui.tui.notes.shown_handout import ShownHandout
from lighthouse_tui.tui.view import Game


class PlayersController(Controller):
    def __init__(self, program: Program, opened: OpenCampaign) -> None:
        super().__init__(program)
        self._opened, self._view = opened, opened.view_for(TABLE)
        self._log_view = LogView(lambda: (opened.steps(), opened.narrator(TABLE)))
        self._handouts, self._is_paused = ShownHandout(), is_paused(opened.path)
        opened.subscribe(self._follow_campaign)

    def _follow_campaign(self) -> None:
        self._opened.take_notices()  # they are the GM's, and may quote the save
        self._view = self._opened.view_for(TABLE)
        self._log_view.restart()
        self.on_change()

    def act(self, key: str) -> None:
        if key == "q":
            self.quit()
        elif key == "ctrl+t":
            self.program.next_theme()
        else:
            self._handouts.press(key)

    def point(self, pane: str, key: str) -> None:
        if pane == "notes":
            self.press(key)

    def poll(self) -> None:
        with self.handling(is_input=False):
            self._opened.poll()
            self._is_paused = is_paused(self._opened.path)
            self._handouts.follow(self._view)

    def close(self) -> list[str]:
        self._opened.close()
        return []

    def game(self) -> Game:
        log, note = self._log_view, self._handouts.view
        game = Game(self._view, self._opened.rules, log, log.version, for_players=True)
        game = replace(game, is_paused=self._is_paused)
        return replace(game, note=note, note_version=note and (id(note), note.version))
