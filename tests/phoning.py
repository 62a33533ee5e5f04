"""A hosted campaign on loopback, and phones that speak HTTP to it, for tests."""

import asyncio
import atexit
import json
import socket
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPConnection
from itertools import count
from threading import Thread
from typing import NamedTuple
from urllib.parse import urlsplit

from bs4 import BeautifulSoup

from lighthouse_tui.web.hosting import Hosting

LOOPBACK = "127.0.0.1"
PATIENCE_SECONDS = 20
_IDS, _PORTS_GIVEN = count(), count()
_BLOCK = 100


@cache
def _own_block():
    """Ports of this process alone, claimed by listening on the first of them.

    A test may close a port and open it again, so no other test process may take it meanwhile.
    The blocks lie below the ports that the system gives to outgoing connections.
    """
    for first in range(20_000, 32_000, _BLOCK):
        with suppress(OSError):
            claim = socket.create_server((LOOPBACK, first))
            atexit.register(claim.close)
            return range(first + 1, first + _BLOCK)
    raise OSError("Every block of test ports is taken.")


def usual_ports():
    """Stands in for the ports that the program tries when it is given none."""
    return _own_block()[:20]


def free_port():
    ports = _own_block()[20:]
    return ports[next(_PORTS_GIVEN) % len(ports)]


class Served:
    """The GM's side. Its loop has a thread of its own, and only that touches the campaign."""

    def __init__(self, opened, **options):
        self.opened, self.changes, self.hosting = opened, 0, None
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._phones = []
        try:
            self.start(**{"port": free_port(), **options})
        except BaseException:
            self.close()
            raise

    def do(self, job):
        done = Future()

        def run():
            try:
                done.set_result(job())
            except BaseException as error:
                done.set_exception(error)

        self._loop.call_soon_threadsafe(run)
        return done.result(PATIENCE_SECONDS)

    def start(self, **options):
        def changed():
            self.changes += 1

        options = {"address": LOOPBACK, **options}
        self.hosting = self.do(lambda: Hosting(self.opened, self.opened.submit, changed, **options))

    def stop(self):
        if self.hosting:
            self.do(self.hosting.stop)

    def run(self, *commands):
        return [self.do(lambda line=line: self.opened.run(line)) for line in commands][-1]

    def until(self, is_so):
        async def wait():
            while not is_so():
                await asyncio.sleep(0.005)

        asyncio.run_coroutine_threadsafe(wait(), self._loop).result(PATIENCE_SECONDS)

    def link(self, name=None):
        if not name:
            return self.hosting.table_link
        [who] = [one for one in self.opened.campaign.characters if one.name == name]
        return self.hosting.seat_links[who.id]

    def phone(self, name=None):
        self._phones.append(Phone(self.link(name)))
        return self._phones[-1]

    def close(self):
        async def finish():
            await asyncio.gather(
                *asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True
            )

        self.stop()
        for phone in self._phones:
            phone.hang_up()
        asyncio.run_coroutine_threadsafe(finish(), self._loop).result(PATIENCE_SECONDS)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class Answer(NamedTuple):
    status: int
    headers: dict
    body: str

    @property
    def text(self):
        return json.loads(self.body)["text"]


class Events:
    """Follows a page as its script does, always with one request waiting."""

    def __init__(self, phone):
        self._phone = phone
        self._ask({})

    def _ask(self, had):
        self._connection = self._phone._send("POST", f"{self._phone.path}/changes", json.dumps(had))

    def next(self):
        """The next reply's kind, and what it says."""
        with closing(self._connection):
            response = self._connection.getresponse()
            said = json.loads(response.read())
        if response.status != 200:
            return {404: "shut", 409: "crowded", 503: "full"}[response.status], said
        self._ask({"run": said["run"], "version": said["version"]})
        return "parts" if said["parts"] else "beat", said

    def until(self, words):
        """The parts that were sent, up to the event that has those words."""
        sent = []
        while words not in "".join(sent[-1].values() if sent else ()):
            name, data = self.next()
            assert name in ("parts", "beat"), f"the stream ended with {name!r}"
            sent += [data["parts"]] if data["parts"] else []
        return sent

    def close(self):
        self._connection.close()


class Phone:
    def __init__(self, link, port=None):
        parts = urlsplit(link)
        self.path, self.port = parts.path, port or parts.port
        self.headers = {"Host": parts.netloc, "Origin": f"{parts.scheme}://{parts.netloc}"}
        self._streams, self._run = [], None

    def _send(self, method, path, body=None, **headers):
        connection = HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE_SECONDS)
        sent = {name: value for name, value in (self.headers | headers).items() if value}
        connection.request(method, path, body, sent)
        return connection

    def ask(self, method, path, body=None, **headers):
        connection = self._send(method, path, body, **headers)
        try:
            response = connection.getresponse()
            return Answer(response.status, dict(response.getheaders()), response.read().decode())
        finally:
            connection.close()

    def get(self, more="", **headers):
        return self.ask("GET", self.path + more, **headers)

    def page(self):
        answer = self.get()
        assert answer.status == 200, answer.body
        page = BeautifulSoup(answer.body, "html.parser")
        self._run = page.body["data-run"]
        return page

    def words(self, part=None):
        page = self.page()
        return " ".join((page.find(attrs={"data-part": part}) if part else page).text.split())

    def listen(self):
        self._streams.append(Events(self))
        return self._streams[-1]

    def hang_up(self):
        for stream in self._streams:
            stream.close()

    def post(self, path, headers={}, **body):  # noqa: B006
        return self.ask("POST", self.path + path, json.dumps(body), **headers)

    def act(self, command, on="", id=None, headers={}, **fields):  # noqa: B006
        if not self._run:
            self.page()
        stamp = {"id": id or str(next(_IDS)), "run": self._run}
        return self.post("/act", headers, command=command, on=on, fields=fields, **stamp)

    def odds(self, command="roll", **fields):
        reply = json.loads(self.post("/odds", command=command, fields=fields).body)
        return " ".join(
            BeautifulSoup(reply.get("html") or reply["text"], "html.parser").text.split()
        )

    def buttons(self, part=None):
        page = self.page()
        found = (page.find(attrs={"data-part": part}) if part else page.main).find_all("button")
        return {one.get("aria-label") or one.text: one for one in reversed(found)}

    def tap(self, name, button=None, **typed):
        """Send what the script would for the button of that name, with some fields typed in."""
        button = button or self.buttons()[name]
        if button.get("data-opens"):
            data = {key[5:]: one for key, one in button.attrs.items() if key.startswith("data-")}
            return self.act(data.pop("opens"), **data | typed)
        form = button.find_parent("form")
        fields = {
            one["name"]: (one.option if one.name == "select" else one).get("value", "")
            for one in form.find_all(["input", "select"])
        }
        return self.act(form["data-command"], form.get("data-on", ""), **fields | typed)
