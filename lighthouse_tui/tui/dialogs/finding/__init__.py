"""The dialogs that find things, and help."""

from lighthouse_tui.tui.first_use import on_first_use

__getattr__ = on_first_use(__name__)
