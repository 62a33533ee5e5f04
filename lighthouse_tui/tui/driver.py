"""Textual's POSIX driver, made to live through bad input and the loss of its terminal."""

import sys

from textual import events
from textual.drivers.linux_driver import LinuxDriver

_ENCODING = sys.stdin.encoding
_NAMED = {"\r": "enter", "\t": "tab", "\x7f": "backspace"}


class ForgivingDriver(LinuxDriver):
    def write(self, data: str) -> None:
        """Write nothing to a terminal that has closed: Textual would wait for ever on it."""
        if sys.stdin.isatty():
            super().write(data)

    def run_input_thread(self) -> None:
        """Read keys, in the locale's encoding where they are not UTF-8, on which Textual stops."""
        while not self.exit_event.is_set():
            try:
                super().run_input_thread()
                return
            except UnicodeDecodeError as error:
                typed = error.object.decode(_ENCODING, "replace")
                # What follows an Esc is a key's code, and must not be taken for letters.
                for letter in typed.partition("\x1b")[0]:
                    self.process_message(events.Key(_NAMED.get(letter, letter), letter))
