"""A small HTTP server: h11 reads and writes the protocol, and an ASGI app answers the requests.

It runs on the loop that takes the GM's keys. The ready-made servers take over signals, or cannot
pace a caller who dawdles or floods.
"""

import asyncio
import socket
from contextlib import suppress
from urllib.parse import unquote

import h11
from starlette.types import ASGIApp, Message

from lighthouse_tui.web import limits
from lighthouse_tui.web.limits import Allowance

_READ_BYTES = 2_000
_SEND_BYTES = 16_000


class Connection:
    def __init__(self, client: socket.socket, app: ASGIApp) -> None:
        self._socket, self._app, self._loop = client, app, asyncio.get_running_loop()
        self._http = h11.Connection(h11.SERVER, max_incomplete_event_size=limits.HEAD_BYTES)
        self._bytes = Allowance(limits.BYTES_OF_A_CONNECTION)
        self.idle_since: float | None = self._loop.time()  # None while it is being answered
        # A read is always under way, so that a caller who hangs up is noticed at once.
        self._reading = self._loop.create_task(self._read())
        self.task = self._loop.create_task(self._serve())
        self.task.add_done_callback(self._close)

    def _close(self, _: object) -> None:
        self._reading.cancel()
        self._reading.add_done_callback(lambda _: self._socket.close())

    async def _read(self) -> bytes:
        """The next bytes, no faster than the rate. A hang-up ends the connection's task."""
        try:
            data = await self._loop.sock_recv(self._socket, _READ_BYTES)
        except OSError:
            data = b""
        if not data:
            self.task.cancel()
        while not self._bytes.take(len(data)):
            await asyncio.sleep(len(data) / limits.BYTES_OF_A_CONNECTION.each_second)
        return data

    async def _serve(self) -> None:
        with suppress(OSError, TimeoutError):
            while await self._serve_one():
                self._http.start_next_cycle()
                await asyncio.sleep(0)  # a key may come between two requests that came together
            if self._http.their_state is not h11.MUST_CLOSE:
                # Closing on bytes that are unread could cost the caller the reply.
                await asyncio.sleep(limits.REFUSAL_SECONDS)

    async def _serve_one(self) -> bool:
        """Answer one request, and say whether the connection can take another."""
        try:
            async with asyncio.timeout(limits.REQUEST_SECONDS):
                request, body = await self._request()
        except h11.RemoteProtocolError as error:
            headers = [("connection", "close"), ("content-length", "0")]
            await self._send(h11.Response(status_code=error.error_status_hint, headers=headers))
            self._socket.shutdown(socket.SHUT_WR)
            return False
        self.idle_since = None
        head, content = await self._answer(request, body)
        self.idle_since = self._loop.time()
        await self._send(head, b"" if request.method == b"HEAD" else content)
        return self._http.our_state is self._http.their_state is h11.DONE

    async def _request(self) -> tuple[h11.Request, bytes]:
        """The next request. A body that is too long is cut short, for the app to refuse."""
        request, body = await self._event(), b""
        assert isinstance(request, h11.Request)
        while len(body) <= limits.BODY_BYTES and isinstance(event := await self._event(), h11.Data):
            body += event.data
        return request, body

    async def _event(self) -> object:
        while (event := self._http.next_event()) is h11.NEED_DATA:
            self._http.receive_data(await self._reading)
            self._reading = self._loop.create_task(self._read())
        return event

    async def _answer(self, request: h11.Request, body: bytes) -> tuple[h11.Response, bytes]:
        path, _, query = request.target.partition(b"?")
        scope = {
            "type": "http",
            "asgi": {"version": "3.0"},
            "http_version": request.http_version.decode(),
            "method": request.method.decode(),
            "path": unquote(path.decode("latin-1")),
            "query_string": query,
            "headers": list(request.headers),
        }
        sent: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            sent.append(message)

        await self._app(scope, receive, send)
        start, *pieces = sent
        head = h11.Response(status_code=start["status"], headers=start["headers"])
        return head, b"".join(one.get("body", b"") for one in pieces)

    async def _send(self, head: h11.Response, content: bytes = b"") -> None:
        events = head, h11.Data(content), h11.EndOfMessage()
        data = memoryview(b"".join(self._http.send(one) or b"" for one in events))
        for start in range(0, len(data), _SEND_BYTES):
            async with asyncio.timeout(limits.STALL_SECONDS):
                await self._loop.sock_sendall(self._socket, data[start : start + _SEND_BYTES])


class Listener:
    """The listening socket. It lets connections in at a pace that leaves the GM's keys alone."""

    def __init__(self, listening: socket.socket, app: ASGIApp) -> None:
        self._socket, self._app = listening, app
        self._connections: set[Connection] = set()
        listening.setblocking(False)
        self._loop = asyncio.get_running_loop()
        self._accepting = self._loop.create_task(self._accept())

    async def _accept(self) -> None:
        allowance = Allowance(limits.NEW_CONNECTIONS)
        while True:
            while not allowance.take():
                await asyncio.sleep(1 / limits.NEW_CONNECTIONS.each_second)
            # A caller may hang up at any point, and the allowance paces a lasting error.
            with suppress(OSError):
                client, _ = await self._loop.sock_accept(self._socket)
                self._let_in(client)
            await asyncio.sleep(0)

    def _let_in(self, client: socket.socket) -> None:
        if not self._make_room():
            client.close()
            return
        connection = Connection(client, self._app)
        self._connections.add(connection)
        connection.task.add_done_callback(lambda _: self._connections.discard(connection))
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def _make_room(self) -> bool:
        """At the limit, cut the longest idle connection. Gives whether there is room."""
        if len(self._connections) < limits.CONNECTIONS:
            return True
        idle = [one for one in self._connections if one.idle_since is not None]
        if idle:
            longest = min(idle, key=lambda one: one.idle_since or 0)
            self._connections.remove(longest)
            longest.task.cancel()
        return bool(idle)

    def stop(self) -> None:
        if not self._loop.is_closed():
            self._accepting.cancel()
            with suppress(NotImplementedError):  # Windows has no readers
                self._loop.remove_reader(self._socket)  # now, before its number is used again
            for connection in self._connections:
                connection.task.cancel()
        self._socket.close()
