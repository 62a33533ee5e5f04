"""An open campaign: it runs commands, saves them and tells its subscribers. The only writer."""

from lighthouse_tui.table.table import Table

__all__ = ["Table"]
