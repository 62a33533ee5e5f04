"""What an action may use, beyond what a dialog may."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Protocol

from lighthouse_tui.forms.choice import ChoiceForm
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.outcome import Outcome, ProgressClock
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.tui.dialogs.context import DialogContext
from lighthouse_tui.tui.dialogs.dialog import Dialog
from lighthouse_tui.tui.dialogs.picker import Pick
from lighthouse_tui.tui.log_view import LogView
from lighthouse_tui.tui.phones import Phones
from lighthouse_tui.tui.selection import Selection


class Program(Protocol):
    """What a screen may ask of the program around it."""

    def open_campaign(self, path: Path, greeting: str = "") -> None: ...

    def remember_campaign(self, path: Path) -> None: ...

    def show_start(self, last: Path | None = None) -> None: ...

    def next_theme(self) -> str: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def suspend(self) -> AbstractContextManager[object]:
        """Let another program have the terminal."""

    def leave(self) -> None: ...


class GmContext(DialogContext, Protocol):
    program: Program
    opened: OpenCampaign
    phones: Phones
    selection: Selection
    log_view: LogView
    keys: dict[str, str]  # by action
    has_notes_column: bool

    @property
    def is_on_the_note(self) -> bool:
        """Whether the pane with the focus is the place of the note in view."""

    def select(self, **changes: Any) -> None: ...

    def consequence(self) -> Outcome | ProgressClock:
        """The selected one. Refuses if nothing is running."""

    def choice(self) -> Choice | None: ...

    def choice_form(self) -> ChoiceForm | None: ...

    def commit(self, request: Request) -> None:
        """Submit it without first showing what it will do."""

    def act(self, key: str) -> None: ...

    def perform(self, action: str) -> None: ...

    def picks(self) -> dict[str, Pick]:
        """Every action, track and rule, by name."""

    def cancel_dialogs(self, but: Dialog) -> None: ...

    def check_saved(self) -> None: ...

    def quit(self) -> None: ...


def copy_text(gm: GmContext, text: str, said: str = "Copied") -> None:
    gm.program.copy_to_clipboard(text)
    gm.say(f"{said}, if your terminal lets programs use the clipboard.")
