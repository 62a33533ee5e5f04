"""The dialogs about characters, and what they hold."""

from lighthouse_tui.tui.first_use import on_first_use

__getattr__ = on_first_use(__name__)
