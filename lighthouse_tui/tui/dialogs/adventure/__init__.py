"""The dialogs of an evening: time, places, tables and what is going on."""

from lighthouse_tui.tui.first_use import on_first_use

__getattr__ = on_first_use(__name__)
