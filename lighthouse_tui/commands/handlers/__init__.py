"""The handlers, a module for each topic. Importing a module registers its commands."""

from lighthouse_tui.commands.handlers import (  # noqa: F401
    battle,
    campaign,
    characters,
    choices,
    clocks,
    odds,
    outcomes,
    pools,
    preparation,
    record,
    rolls,
    tables,
    turns,
)
