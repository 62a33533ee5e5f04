"""The words for each event, in a module for each topic of `game/events/`."""

from lighthouse_tui.reports.wording import (  # noqa: F401
    battle,
    campaign,
    cast,
    characters,
    clocks,
    gear,
    notes,
    outcomes,
    phones,
    places,
    plot,
    pools,
    preparation,
    rolls,
    story,
    things,
    tracks,
    turns,
)
