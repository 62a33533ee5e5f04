"""The listening socket, which lets connections in at a pace that leaves the GM's keys alone."""

import asyncio
import socket
from contextlib import suppress

from starlette.types import ASGIApp

from lighthouse_tui.web import limits
from lighthouse_tui.web.allowance import Allowance
from lighthouse_tui.web.connection import Connection


class Listener:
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
