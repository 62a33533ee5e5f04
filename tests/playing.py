"""Press this, see that: a GM at the screen, for tests."""

import asyncio
import contextvars
import re
from itertools import pairwise
from random import Random

from textual import events

from lighthouse_tui.tui.app import LighthouseApp
from lighthouse_tui.tui.panes.canvas import Canvas
from lighthouse_tui.tui.panes.chooser import ChooserPane
from lighthouse_tui.tui.panes.consequences import ConsequencesPane
from lighthouse_tui.tui.panes.dock import Dock
from lighthouse_tui.tui.panes.header import Header
from lighthouse_tui.tui.panes.log import LogPane
from lighthouse_tui.tui.panes.notes import NotesPane
from lighthouse_tui.tui.panes.overlay import Overlay
from lighthouse_tui.tui.panes.party import PartyPane

PANES = {
    "party": PartyPane,
    "log": LogPane,
    "consequences": ConsequencesPane,
    "chooser": ChooserPane,
    "notes": NotesPane,
    "dock": Dock,
    "header": Header,
    "overlay": Overlay,
}


def split_keys(keys):
    """Letters stand for themselves, and `<enter>` for a named key."""
    return [name or letter for name, letter in re.findall(r"<([a-z][a-z0-9+_]+)>|(.)", keys)]


def send(app, keys):
    """As a terminal does, without Pilot's pause after each."""
    for key in split_keys(keys):
        app.post_message(events.Key(key, key if len(key) == 1 else None))


class GM:
    """Drives the app under Pilot from an ordinary test. `gm.log` is the text of that pane."""

    def __init__(self, path, size=(120, 40), **options):
        self.app = LighthouseApp(path, rng=Random(1), **options)
        self.keys_needed = 0  # counted only by `use` and `until`, which ask the screen
        self.waits_for_jobs = True
        self._runner = asyncio.Runner()
        self._finished = asyncio.Event()
        self._runner.run(self._start(size))
        self.do(self.pilot.pause())

    async def _start(self, size):
        started = asyncio.Event()

        async def keep_running():
            async with self.app.run_test(size=size) as self.pilot:
                self._context = contextvars.copy_context()  # Textual keeps the app in it
                started.set()
                await self._finished.wait()

        self._task = asyncio.create_task(keep_running())
        waiting = asyncio.create_task(started.wait())
        await asyncio.wait([waiting, self._task], return_when=asyncio.FIRST_COMPLETED)

    def do(self, awaitable):
        async def finish():
            await awaitable
            await self.pilot.pause()
            while self.waits_for_jobs and self._is_at_work:
                await self.pilot.pause(0.01)

        self._runner.run(finish(), context=self._context)
        return self

    @property
    def _is_at_work(self):
        return self.app.is_running and self.app.screen.controller.rest_seconds

    def press(self, keys):
        send(self.app, keys)
        return self.do(self.pilot.pause(0))

    def use(self, label):
        """Press whichever key the screen shows for this, in the frontmost place that has one."""
        for pane in ("overlay", "chooser", "dock"):
            for line in self.widget(pane).lines if self.shows(pane) else ():
                for key, words in pairwise(line):
                    if key.role.startswith("key") and words.text.strip(" ▸").startswith(label):
                        self.keys_needed += 1
                        return self.press(key.click if len(key.click) == 1 else f"<{key.click}>")
        raise AssertionError(f"No key is shown for {label!r} in:\n{self.screen}")

    def until(self, key, is_done, most=12):
        """Press a key as many times as it takes."""
        for _ in range(most):
            if is_done():
                return self
            self.keys_needed += 1
            self.press(key)
        raise AssertionError(f"{key} did not get there:\n{self.screen}")

    def wheel(self, pane, turns):
        event = events.MouseScrollDown if turns > 0 else events.MouseScrollUp
        x, y = self.widget(pane).region.offset
        for _ in range(abs(turns)):
            self.app.post_message(event(None, x + 2, y + 2, 0, 0, 0, False, False, False))
        return self.do(self.pilot.pause(0))

    def type(self, *commands):
        return self.press("".join(f":{command}<enter>" for command in commands))

    def pick(self, name):
        """Do what the palette does with that entry, without waiting for the palette to open."""

        async def perform():
            controller = self.app.screen.controller
            with controller.handling():
                controller.perform(name)

        return self.do(perform())

    def paste(self, text):
        self.app.post_message(events.Paste(text))
        return self.do(self.pilot.pause(0))

    def click(self, pane, text):
        y, line = next(pair for pair in enumerate(self.lines(pane)) if text in pair[1])
        return self.do(self.pilot.click(PANES[pane], (line.index(text), y)))

    def poll(self):
        async def look():
            self.app.screen.controller.poll()

        return self.do(look())

    def wait_for(self, pane, text):
        for _ in range(200):
            if text in getattr(self, pane):
                return self
            self.do(self.pilot.pause(0.01))
        raise AssertionError(f"{text!r} never showed in:\n{getattr(self, pane)}")

    def quit(self):
        async def finish():
            self._finished.set()
            await self._task

        if not self._finished.is_set():
            self._runner.run(finish())
            self._runner.close()

    @property
    def opened(self):
        return self.app.screen.controller.opened

    @property
    def campaign(self):
        return self.opened.campaign

    def shows(self, pane):
        return any(one.display for one in self.app.screen.query(PANES[pane]))

    def widget(self, pane):
        return self.app.screen.query_one(PANES[pane])

    def lines(self, pane):
        return painted(self.widget(pane))

    @property
    def form(self):
        """The open dialog, less the hint under the field that has the keys."""
        return squeezed(self._without("overlay" if self.shows("overlay") else "chooser", "hint"))

    @property
    def log(self):
        """Its words, less the drawing of the latest roll."""
        return squeezed(self._without("log", "tray"))

    def _without(self, pane, role):
        rows = zip(self.lines(pane), self.widget(pane).lines, strict=False)
        return [text for text, row in rows if not any(role in span.role for span in row)]

    def __getattr__(self, pane):
        if pane not in PANES:
            raise AttributeError(pane)
        return squeezed(self.lines(pane))

    @property
    def screen(self):
        return squeezed(line for one in self.app.screen.query(Canvas) for line in painted(one))


def painted(widget):
    strips = widget.render_lines(widget.size.region) if widget.display else []
    return [strip.text for strip in strips]


def squeezed(lines):
    """Without frames and padding, so that a test does not depend on where a line breaks."""
    return " ".join(re.sub("[│┃║▏]|‹ ›", " ", " ".join(lines)).split())
