"""The words for each event. Importing these modules registers them."""

from lighthouse_tui.reports.wording import preparation, rolls, sheets, story, time  # noqa: F401
