"""What phones cost the GM, how soon they have a change, and a soak of many connections.

`python -m tools.bench phones growth` prints the figures, and this module by itself runs the soak.
"""

import json
import os
import re
import selectors
import socket
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from threading import Event, Thread
from typing import Self
from urllib.parse import urlsplit

import click

from lighthouse_tui.open_campaign import OpenCampaign
from tools import phone
from tools.bench import campaigns
from tools.bench.measures import PROGRAM, READY
from tools.terminal import PATIENCE_SECONDS, Terminal

PHONES, SOAKED, CHATTERERS = 8, 50, 8
_OMEN = re.compile(rb"Omen (\d+)\.")
# Keys that each change what every phone shows, and what they put on the screen.
_ROUND = (
    ("", "r", "Roll · Hero1"),
    ("timed", "b", "Hero1 rolls Body"),
    ("timed", "u", "Undid: Hero1 rolls"),
    ("", "n", "The next scene ends"),
    ("timed", "s", "Scene 2 › Turn"),
    ("timed", "u", "Scene 1 › Turn"),
)


class Followers:
    """Open pages that one thread keeps, noting when each numbered omen first reaches each."""

    def __init__(self, links: list[str]) -> None:
        self._links, self._selector = [*map(urlsplit, links)], selectors.DefaultSelector()
        self._connections: dict[int, HTTPConnection] = {}
        self._sockets: dict[int, socket.socket] = {}
        self._is_over, self._thread = Event(), Thread(target=self._read)
        self.heard: list[dict[int, float]] = [{} for _ in links]
        self.dropped = 0
        self.to_reconnect: list[int] = []

    def __enter__(self) -> Self:
        for place in range(len(self._links)):
            self._connect(place)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_over.set()
        self._thread.join()
        for one in self._connections.values():
            one.close()

    def _connect(self, place: int) -> None:
        if old := self._connections.get(place):
            self._selector.unregister(self._sockets[place])
            old.close()
        self._connections[place] = new = HTTPConnection(phone.LOOPBACK, self._links[place].port)
        self._ask(place, {})
        self._sockets[place] = new.sock  # a connection forgets its own when it breaks
        self._selector.register(new.sock, selectors.EVENT_READ, place)

    def _ask(self, place: int, had: dict[str, object]) -> None:
        link = self._links[place]
        origin = {"Origin": f"http://{link.netloc}"}
        self._connections[place].request("POST", f"{link.path}/changes", json.dumps(had), origin)

    def _read(self) -> None:
        while not self._is_over.is_set():
            while self.to_reconnect:
                self._connect(self.to_reconnect.pop())
            for key, _ in self._selector.select(0.1):
                self._hear(key.data)

    def _hear(self, place: int) -> None:
        try:
            data, now = self._connections[place].getresponse().read(), time.perf_counter()
            said = json.loads(data)
            self._ask(place, {"run": said["run"], "version": said["version"]})
        except (OSError, HTTPException, KeyError):
            self.dropped += 1
            self._connect(place)
            return
        for number in _OMEN.findall(data):
            self.heard[place].setdefault(int(number), now)

    def last_to_hear(self, number: int) -> float:
        deadline = time.time() + PATIENCE_SECONDS
        while not all(number in one for one in self.heard):
            if time.time() > deadline:
                raise TimeoutError(f"Omen {number} did not reach every phone.")
            time.sleep(0.01)
        return max(one[number] for one in self.heard)


def _campaign(path: Path, characters: int = 20) -> Path:
    with OpenCampaign.open(
        campaigns.make(path, characters - PHONES), "script", Random(1)
    ) as opened:
        for number in range(len(opened.campaign.party) + 1, PHONES + 1):
            opened.run(f"add Hero{number} body=1 awareness=2 skills=climbing items=Rope,Lantern")
        for command in campaigns.EVENING[:-1] * 4:  # so that the log on a phone is full
            opened.run(command)
    return path


@contextmanager
def _screen(path: Path, is_hosted: bool = True) -> Iterator[tuple[Terminal, list[str]]]:
    """A running screen, with the players' links and then the table's."""
    with Terminal([PROGRAM, path]) as screen:
        screen.wait_for(READY)
        time.sleep(1)
        links = phone.host(screen, PROGRAM, path) if is_hosted else None
        yield screen, [*links["seats"].values(), links["table"]] if links else []


@contextmanager
def _chatter(link: str) -> Iterator[None]:
    """One phone that asks for its page and its odds as fast as it is answered."""
    is_over = Event()

    def chatter() -> None:
        while not is_over.is_set():
            with suppress(OSError):
                phone.fetch(link)
                phone.fetch(f"{link}/odds", {"command": "roll", "fields": {"stat": "body"}})

    threads = [Thread(target=chatter) for _ in range(CHATTERERS)]
    for one in threads:
        one.start()
    try:
        yield
    finally:
        is_over.set()
        for one in threads:
            one.join()


def keys(folder: Path, rounds: int) -> list[float]:
    """The median with no phones, with 8, and with one of those chattering."""
    none, quiet, noisy = "none", f"{PHONES} phones", f"{PHONES} phones, one chattering,"
    screens, samples, order = {}, defaultdict(list), Random(1)
    with ExitStack() as stack:
        for place, name in enumerate((none, quiet, noisy)):
            path = _campaign(folder / f"keys-{place}.toml")
            screens[name], links = stack.enter_context(_screen(path, name != none))
            stack.enter_context(Followers(links[:PHONES]))
        stack.enter_context(_chatter(links[0]))
        for _ in range(rounds):
            for is_timed, key, shows in _ROUND:
                for name in order.sample([*screens], len(screens)):
                    samples[name] += [screens[name].press(key, shows)] * bool(is_timed)
    return [median(samples[name]) for name in (none, quiet, noisy)]


def keys_while_drawing(folder: Path, rounds: int) -> list[float]:
    """The median of a key that comes just as the pages are drawn, with no phones and with 8."""
    samples, gaps = ([], []), Random(1)
    with (
        _screen(_campaign(folder / "drawing-0.toml"), False) as (alone, _),
        _screen(_campaign(folder / "drawing-1.toml")) as (hosted, links),
        Followers(links[:PHONES]),
    ):
        for _ in range(2 * rounds):
            gap = gaps.uniform(0.022, 0.034)
            for screen, some in zip((alone, hosted), samples, strict=True):
                screen.press("r", "Roll · Hero1")
                screen.send("b")
                time.sleep(gap)
                some.append(screen.press("u", "Undid: Hero1 rolls"))
    return [median(some) for some in samples]


def delay(folder: Path, rounds: int, characters: int) -> tuple[float, float]:
    """The longest from the GM's Enter until the last phone has it; and the first page's KB."""
    path, delays = _campaign(folder / f"delay-{characters}.toml", characters), []
    with _screen(path) as (screen, links), Followers(links[:PHONES]) as phones:
        size = phone.first_page_bytes(links[0]) / 1000
        for number in range(rounds):
            # The party's outcome changes every player's odds, so it is the most to draw.
            screen.press(f':outcome party 2 "Omen {number}." #all', f"Omen {number}.")
            start = time.perf_counter()
            screen.press("\r", "")
            delays.append(phones.last_to_hear(number) - start)
    return max(delays), size


def growth(folder: Path, steps: int = 6_000) -> list[tuple[int, int]]:
    """Resident kilobytes after all the steps and after a quarter, with no phones and with 8."""
    with (
        _screen(_campaign(folder / "growth-0.toml"), False) as (alone, _),
        _screen(_campaign(folder / "growth-1.toml")) as (hosted, links),
        Followers(links[:PHONES]),
    ):
        screens, early = (alone, hosted), []
        for number in range(steps // 2):
            for screen in screens:
                screen.send(f":ruling Hero{number % PHONES + 1} success\r:note Omen {number}.\r")
            for screen in screens:
                screen.wait_for(f"Omen {number}.", quiet=0.01)
            if number == steps // 8:
                early = [one.resident_kilobytes for one in screens]
        return [(one.resident_kilobytes, was) for one, was in zip(screens, early, strict=True)]


def soak(folder: Path, seconds: int) -> bool:
    """Each second a note; now and then a phone rolls, and another reconnects.

    The screen's own caches fill as it plays, so one that is not hosted plays the same beside it.
    """
    with (
        _screen(_campaign(folder / "hosted.toml")) as (hosted, links),
        _screen(_campaign(folder / "alone.toml"), False) as (alone, _),
        Followers([*islice(cycle(links), SOAKED)]) as phones,
    ):
        start, sizes, rolls = time.time(), [], 0
        for number in range(seconds):
            for screen in (hosted, alone):
                screen.press(f":note Omen {number}.\r", f"Omen {number}.")
            if number % 5 == 0:
                rolls += "rolls Body" in phone.roll(links[number % PHONES], "body")
                alone.press(f":roll Hero{number % PHONES + 1} body\r", "")
                phones.to_reconnect.append(number // 5 % SOAKED)
            if number % (seconds // 10) == 0 or number == seconds - 1:
                sizes.append((hosted.resident_kilobytes, alone.resident_kilobytes))
                print(
                    f"{number:>5} s: {sizes[-1][0]:,} KB hosted, {sizes[-1][1]:,} KB not",
                    flush=True,
                )
            time.sleep(max(0, start + number + 1 - time.time()))
        phones.last_to_hear(seconds - 1)
    lost = sum(seconds - len(one) for one in phones.heard) + len(range(0, seconds, 5)) - rolls
    grown, grown_alone = (last - first for first, last in zip(sizes[2], sizes[-1], strict=True))
    print(
        f"{SOAKED} connections for {seconds} s: {lost} lost of {seconds * SOAKED:,} notes and "
        f"{rolls} rolls; {phones.dropped} dropped. After the first fifth, memory grew by "
        f"{grown:,} KB, and by {grown_alone:,} KB with nothing hosted."
    )
    return not lost and not phones.dropped and grown - grown_alone < 1024


@click.command()
@click.option("--seconds", default=600, type=click.IntRange(10), show_default=True)
def main(seconds: int) -> None:
    """Keep 50 phones connected."""
    with tempfile.TemporaryDirectory() as name:
        os.environ["LIGHTHOUSE_TUI_HOME"] = str(Path(name, "home"))
        os.environ.pop("NO_COLOR", None)
        raise SystemExit(not soak(Path(name), seconds))


if __name__ == "__main__":
    main()
