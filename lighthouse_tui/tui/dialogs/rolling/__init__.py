"""The dialogs of a roll, from setting it up to paying for it."""

from lighthouse_tui.tui.first_use import on_first_use

__getattr__ = on_first_use(__name__)
