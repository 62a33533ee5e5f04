"""Drives a program through a real pseudo-terminal, for the tests and the benchmark."""

import os
import select
import time
from collections.abc import Mapping, Sequence
from typing import Self

import pexpect
import pyte

PATIENCE_SECONDS = 30


class Terminal:
    def __init__(
        self,
        command: Sequence[object],
        size: tuple[int, int] = (120, 40),
        env: Mapping[str, str] = {},
    ) -> None:
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self.output = b""
        settings = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **env}
        program, *arguments = map(str, command)
        self._since = time.perf_counter()
        self.child = pexpect.spawn(program, arguments, env=settings, dimensions=size[::-1])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.child.close(force=True)

    @property
    def text(self) -> str:
        return "\n".join(self._screen.display)

    def send(self, keys: str | bytes) -> None:
        """All in one write, as a fast typist's or a slow link's keys arrive."""
        self._since = time.perf_counter()
        os.write(self.child.child_fd, keys.encode() if isinstance(keys, str) else keys)

    def wait_for(self, text: str, quiet: float = 0.05) -> float:
        """Read until `text` shows. Gives the seconds from the keys to the last byte painted."""
        deadline, last = time.perf_counter() + PATIENCE_SECONDS, None
        while time.perf_counter() < deadline:
            data = b""
            # Decoding waits until the output stops, so that it is no part of the time.
            while select.select([self.child.child_fd], [], [], quiet)[0]:
                try:
                    chunk = os.read(self.child.child_fd, 1 << 16)
                except OSError:
                    chunk = b""
                if not chunk:
                    deadline = 0
                    break
                data, last = data + chunk, time.perf_counter()
            self.output = self.output[-(1 << 20) :] + data
            self._stream.feed(data)
            if last and text in self.text:
                return last - self._since
        raise TimeoutError(f"{text!r} never showed. The screen was:\n{self.text}")

    def press(self, keys: str, shows: str) -> float:
        self.send(keys)
        return self.wait_for(shows)
