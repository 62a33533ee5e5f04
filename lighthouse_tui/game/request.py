"""What a key, a form, the prompt or a script asks of the game."""

from typing import Any

from msgspec import field

from lighthouse_tui.game.audience import GM, Audience
from lighthouse_tui.game.state.value import Value


class Request(Value, frozen=True):
    """A command's name and arguments. `Command.resolve` checks them against its record."""

    name: str
    arguments: dict[str, Any] = field(default_factory=dict)
    asker: Audience = GM
    keeps_results: bool = False  # a player's roll lapses none, because the GM is answering one
    ticket: str = ""  # a phone's id for the tap, by which it finds the step in the log
