"""Starting either screen in a real terminal."""

import asyncio
import codecs
import gc
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from threading import Timer

from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.tui.app import LighthouseApp
from lighthouse_tui.words import inert

_FIRST_PAINTS_SECONDS = 0.04  # a new screen takes two frames, which loading would slow
# These modules are imported on first use, which would make that key wait.
FOR_NOTES = (
    "bs4",
    "yaml",
    "lighthouse_tui.markdown.parser",
    "lighthouse_tui.tui.actions.notes",
)
FOR_PLAY = (
    "lighthouse_tui.tui.actions.shortcuts",
    "lighthouse_tui.tui.actions.shown_requests",
    "lighthouse_tui.tui.actions.afterthoughts",
    "icepool",
    "lighthouse_tui.dice.odds",
    "lighthouse_tui.open_campaign.corrections",
    "lighthouse_tui.reports.story",
)


def gm_screen(path: Path | None) -> None:
    _run(LighthouseApp(path, only_ascii=_lacks_unicode(), warm_up=_warm_up))


def players_screen(path: Path) -> None:
    _run(LighthouseApp(watched=OpenCampaign.open(path, "watch"), only_ascii=_lacks_unicode()))


def _run(app: LighthouseApp) -> None:
    loop = asyncio.new_event_loop()
    if sys.platform != "win32":
        from lighthouse_tui.tui.driver import ForgivingDriver

        app.driver_class = ForgivingDriver
        # A signal leaves between two keys, in the usual way, which saves and restores the terminal.
        for number in (signal.SIGTERM, signal.SIGHUP):
            loop.add_signal_handler(number, partial(app.exit, return_code=128 + number))
    app.run(loop=loop)
    with suppress(OSError):  # the terminal may have closed
        for sentence in app.last_words:
            print(inert(sentence), file=sys.stderr)
    if app.return_code:
        sys.exit(app.return_code)


def _lacks_unicode() -> bool:
    return not codecs.lookup(sys.stderr.encoding).name.startswith("utf")


def _warm_up(opened: OpenCampaign, then: Callable[[], object]) -> None:
    """Load what notes and the first roll need, while the GM is still looking at the screen."""

    def load() -> None:
        if opened.host.notes.exists:
            for name in FOR_NOTES:
                import_module(name)
        then()
        for name in FOR_PLAY:
            import_module(name)
        opened.warm_up()
        gc.freeze()  # what has been loaded stays, so no key need wait while it is searched
        # A full collection holds the keys for as long as ten of them take, so it is made rare.
        gc.set_threshold(2_000, 2, 500)

    # A key changes threads a dozen times, and each time waits this long for any other to let go.
    sys.setswitchinterval(0.0002)
    loading = Timer(_FIRST_PAINTS_SECONDS, load)
    loading.daemon = True
    loading.start()
