"""Starting and stopping the server for phones, none of which is imported until the GM hosts."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.request import Request
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.open_campaign.campaign import Reply
from lighthouse_tui.storage.seats import is_paused, keep_pause
from lighthouse_tui.storage.settings import recall, remember

if TYPE_CHECKING:
    from lighthouse_tui.web.hosting import Hosting


def load_server() -> None:
    """Import the server and compile its templates, which another thread may do."""
    import segno  # noqa: F401

    from lighthouse_tui.web import hosting, rendering  # noqa: F401

    rendering.warm_up()


class Phones:
    def __init__(
        self,
        opened: OpenCampaign,
        submit: Callable[[Request], Reply],
        on_change: Callable[[], None],
    ) -> None:
        self._opened, self._submit, self._on_change = opened, submit, on_change
        self.hosting: Hosting | None = None
        self._cut_short: tuple[str, str] | None = None  # its address and URL
        self._was_paused = is_paused(opened.path)  # when the program last ended

    @property
    def connected(self) -> frozenset[int] | None:
        """The ids of the characters whose players are, or None if nothing is hosted."""
        return self.hosting.connected if self.hosting else None

    @property
    def is_paused(self) -> bool:
        """Whether a player has asked the table to pause."""
        return self.hosting.pause.is_on if self.hosting else self._was_paused

    @property
    def was_cut_short(self) -> bool:
        """Whether the program last ended while hosting, and has not tried to host since."""
        return self._cut_short is not None

    def carry_on(self) -> None:
        if self.hosting:
            self.hosting.pause.clear()
        elif self._was_paused:
            keep_pause(self._opened.path, False)
        self._was_paused = False

    def start(self, address: str, port: int, url: str) -> str:
        from lighthouse_tui.web.hosting import Hosting

        if self._opened.save_state == "read-only":
            raise Refusal(self._opened.trouble)
        if self.hosting and (address or port or url):
            raise Refusal("It is hosted already. Stop that first, with: host off")
        if not self.hosting:
            # Once only, so that an address which is gone is not tried for ever.
            earlier, self._cut_short = self._cut_short, None
            if earlier and not (address or url):
                address, url = earlier
            self.hosting = Hosting(self._opened, self._submit, self._on_change, address, port, url)
            remember(hosting=(str(self._opened.path), address, url))
            if earlier == (address, url) and not port:
                return "Hosting again. The phones come back by themselves."
        return "Hosting. Each player scans their own code."

    def stop(self) -> str:
        if not (self.hosting or self._cut_short):
            raise Refusal("Nothing is being hosted.")
        self._cut_short = None
        self.carry_on()
        self.close()
        remember(hosting=None)
        return "No longer hosting. The same links will work the next time."

    def close(self) -> None:
        if self.hosting:
            self.hosting.stop()
            self.hosting = None

    def take_reminder(self) -> bool:
        """Whether the program last ended while it was hosting this campaign."""
        path, address, url = recall().hosting or ("", "", "")
        if was_hosting := path == str(self._opened.path) and self._opened.save_state != "read-only":
            self._cut_short = address, url
            remember(hosting=None)
        return was_hosting
