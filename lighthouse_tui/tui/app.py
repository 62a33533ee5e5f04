"""The application: which screen is up, and in which colours."""

import os
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import ClassVar

from textual import events
from textual.app import App

from lighthouse_tui.errors import Refusal
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.files import shipped
from lighthouse_tui.storage.settings import recall, remember
from lighthouse_tui.tui.controllers.gm import GmController
from lighthouse_tui.tui.dialogs.context import Habits
from lighthouse_tui.tui.keyboard import keys_of
from lighthouse_tui.tui.screens.base import BaseScreen
from lighthouse_tui.tui.screens.gm import GMScreen
from lighthouse_tui.tui.theme import Painter, read_theme, theme_files

WarmUp = Callable[[OpenCampaign, Callable[[], object]], object]

_USUAL_THEME = "dark"
_RECENT = 500


class LighthouseApp(App[None], inherit_bindings=False):
    TITLE = "Lighthouse"
    CSS_PATH: ClassVar = sorted(shipped("screens").glob("*.tcss"))
    DEFAULT_MODE = "1"  # each screen is a mode, since one that lay under it would cause repaints
    ENABLE_COMMAND_PALETTE = False  # ours is a dialog, which takes its keys in order

    def __init__(
        self,
        path: Path | None = None,
        *,
        watched: OpenCampaign | None = None,
        rng: Random | None = None,
        only_ascii: bool = False,
        warm_up: WarmUp = lambda opened, then: then(),
    ) -> None:
        """With `watched`, the app is the players' screen of that table."""
        self._has_colour = not os.environ.get("NO_COLOR")
        super().__init__(ansi_color=not self._has_colour or None)
        self._path, self._watched, self._rng = path, watched, rng
        self._only_ascii, self._warm_up = only_ascii, warm_up
        self._base_screen: BaseScreen | None = None
        self._theme_trouble, self._is_leaving = "", False
        self._habits: dict[Path, Habits] = defaultdict(Habits)
        self.last_words: list[str] = []
        try:
            self._use_theme(recall().theme or _USUAL_THEME)
        except Refusal as refusal:
            self._theme_trouble = str(refusal)
            self._use_theme(_USUAL_THEME, Path(shipped("themes"), f"{_USUAL_THEME}.toml"))
        self.add_mode(self.DEFAULT_MODE, self._first_screen)

    def _first_screen(self) -> BaseScreen:
        path = self._path or next(
            (one for one in map(Path, recall().recent[:1]) if one.exists()), None
        )
        if self._watched:
            self._show_players(self._watched)
        elif not path:
            self.show_start()
        else:
            try:
                self.open_campaign(path)
            except Refusal as refusal:
                self.show_start(failed=(path, refusal))
        assert self._base_screen
        return self._base_screen

    async def on_event(self, event: events.Event) -> None:
        """Keys go straight to the controller: a screen still being mounted would lose them."""
        if isinstance(event, events.Key):
            for key in keys_of(event):
                if self._base_screen and not self._is_leaving:
                    self._base_screen.controller.press(key)
        elif isinstance(event, events.Paste) and self._base_screen:
            self._base_screen.controller.paste(event.text)
        else:
            await super().on_event(event)

    def on_unmount(self) -> None:
        if self._base_screen:
            self.last_words += self._base_screen.controller.close()

    def _show(self, screen: BaseScreen) -> None:
        old, self._base_screen = self._base_screen, screen
        if old:
            self.last_words += old.controller.close()
            old.retire()
            last = self.current_mode
            self.add_mode(mode := str(int(last) + 1), lambda: screen)
            self.switch_mode(mode)
            self.remove_mode(last)

    def open_campaign(self, path: Path, greeting: str = "") -> None:
        opened = OpenCampaign.open(path, "screen", self._rng)
        gm = GmController(self, opened, self._habits[opened.path], self._theme_trouble or greeting)
        screen, self._theme_trouble = GMScreen(gm, self._painter), ""
        self._show(screen)
        # The first poll draws the note in view, so it waits until that has been loaded.
        poll = partial(screen.call_later, lambda: screen.controller.poll())
        screen.call_after_refresh(self._warm_up, opened, poll)

    def remember_campaign(self, path: Path) -> None:
        remember(recent=tuple(dict.fromkeys([str(path), *recall().recent]))[:_RECENT])

    # Most launches go straight to the game, and need not import the other two screens.

    def show_start(
        self, last: Path | None = None, failed: tuple[Path, Refusal] | None = None
    ) -> None:
        from lighthouse_tui.tui.controllers.start import StartController
        from lighthouse_tui.tui.screens.start import StartScreen

        start = StartController(self, last)
        if failed:
            start.offer_way_on(*failed)
        self._show(StartScreen(start, self._painter))

    def _show_players(self, watched: OpenCampaign) -> None:
        from lighthouse_tui.tui.controllers.players import PlayersController
        from lighthouse_tui.tui.screens.players import PlayersScreen

        self._show(PlayersScreen(PlayersController(self, watched), self._painter))

    def _use_theme(self, name: str, file: Path | None = None) -> None:
        self._theme_name, self._colours = name, read_theme(name, file)
        self._painter = Painter(self._colours if self._has_colour else None, self._only_ascii)

    def next_theme(self) -> str:
        if not self._has_colour:
            raise Refusal("NO_COLOR is set, so no theme is in use.")
        names = list(theme_files())
        place = names.index(self._theme_name) + 1 if self._theme_name in names else 0
        self._theme_name = names[place % len(names)]  # so that a broken one is passed over next
        self._use_theme(self._theme_name)
        remember(theme=self._theme_name)
        if self._base_screen:
            self._base_screen.recolour(self._painter)
        return f"Theme: {self._theme_name}"

    def leave(self) -> None:
        self._is_leaving = True
        self.exit()
