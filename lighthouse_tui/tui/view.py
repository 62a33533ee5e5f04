"""Everything that the panes draw from, published as one value."""

from typing import TYPE_CHECKING, NamedTuple

import msgspec

from lighthouse_tui.forms.choice import ChoiceForm
from lighthouse_tui.game.adventure.places import Exit
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.tui.dialogs.dialog import Dialog
from lighthouse_tui.tui.log_view import LogView
from lighthouse_tui.tui.selection import Selection
from lighthouse_tui.tui.text import Hint, Span

if TYPE_CHECKING:
    from lighthouse_tui.tui.notes.note_view import NoteView


class Game(msgspec.Struct, frozen=True):
    campaign: Campaign
    rules: Ruleset
    log_view: LogView
    log_version: int  # changes whenever the log pane would
    selection: Selection = Selection()
    keys: dict[str, str] = {}  # by action
    save_state: str = ""
    choice: ChoiceForm | None = None  # the one in view
    uses_real_dice: bool = False
    for_players: bool = False
    note: "NoteView | None" = None  # the GM's note in view, or the players' handout
    note_version: object = None
    exits: tuple[Exit, ...] = ()
    offers: tuple[Hint, ...] = ()  # what else a key does at the party's place
    has_notes_column: bool = False
    connected: frozenset[int] | None = None  # by phone, while it is hosted
    is_paused: bool = False  # at a player's asking
    can_host_again: bool = False  # with one key, after a restart


class Footer(NamedTuple):
    keys: tuple[Hint, ...] = ()  # most useful first, since the last go where room is short
    ways_out: tuple[Hint, ...] = ()  # which always stay


class View(msgspec.Struct, frozen=True):
    game: Game | None = None
    dialog: Dialog | None = None
    dialog_version: int = 0  # a dialog changes in place
    message: Span | None = None
    hints: Footer = Footer()
