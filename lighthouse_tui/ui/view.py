"""Everything that the panes draw from, published as one value."""

import msgspec

from lighthouse_tui.model.campaign import Campaign
from lighthouse_tui.model.ruleset import Ruleset
from lighthouse_tui.ui.backlog import Backlog
from lighthouse_tui.ui.dialogs.dialog import Dialog
from lighthouse_tui.ui.selection import Selection
from lighthouse_tui.ui.text import Hint, Span


class Game(msgspec.Struct, frozen=True):
    campaign: Campaign
    rules: Ruleset
    backlog: Backlog
    log_position: object  # changes whenever the log pane would
    selection: Selection = Selection()
    keys: dict[str, str] = {}  # by action
    save_state: str = ""
    for_players: bool = False


class View(msgspec.Struct, frozen=True):
    game: Game | None = None
    dialog: Dialog | None = None
    dialog_version: int = 0  # a dialog changes in place
    message: Span | None = None
    hints: tuple[Hint, ...] = ()
