"""What the screen asks the GM. Each dialog ends by sending a request; none imports Textual."""

from lighthouse_tui.tui.first_use import on_first_use

__getattr__ = on_first_use(__name__)
