"""All that a dialog may know and do. The GM's controller is one such; a correction is another."""

from random import Random
from typing import Any, Protocol

from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.tui.dialogs.dialog import Dialog
from lighthouse_tui.tui.job import Job


class Habits:
    """What the screen remembers of how the GM plays. None of it is part of the campaign."""

    def __init__(self) -> None:
        self.typed: list[str] = []
        self.uses_real_dice = False
        self.journal = ""  # a paragraph that is not finished
        self.last_damage: dict[int, str] = {}
        self.last_weapon: dict[int, str] = {}
        self.last_target: dict[int, int] = {}


class DialogContext(Protocol):
    habits: Habits

    @property
    def campaign(self) -> Campaign: ...

    @property
    def rules(self) -> Ruleset: ...

    def scratch(self, rng: Random | None = None) -> Play:
        """Something to try a request on."""

    def character(self) -> Character:
        """The selected one. Refuses if nobody is there."""

    def submit(self, request: Request) -> None: ...

    def open(self, dialog: Dialog) -> None: ...

    def start(self, job: Job) -> None: ...

    def say(self, text: str, role: str = "text") -> None: ...


def send(context: DialogContext, command: str, /, **given: Any) -> None:
    """Submit a request, made from the things that its handler is to get."""
    context.submit(commands_for(context.rules)[command].request(given))
