"""Editing in the GM's own editor."""

import os
import shlex
import signal
import subprocess
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from shutil import which

from lighthouse_tui.errors import Refusal
from lighthouse_tui.notebook.editing.saving import Editing
from lighthouse_tui.storage.files import reason
from lighthouse_tui.words import cited, inert

Suspend = Callable[[], AbstractContextManager[object]]


def editor_command() -> list[str]:
    """The editor in $VISUAL or $EDITOR. No shell sees it, or the name of the file."""
    written = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not written:
        raise Refusal("Set VISUAL or EDITOR to your editor's command, and start again.")
    try:
        words = [written] if which(written) else shlex.split(written, posix=os.name != "nt")
    except ValueError as error:
        raise Refusal(f"Cannot read the editor {cited(inert(written))}: {error}.") from error
    name = os.path.expanduser(words[0].strip('"'))  # noqa: PTH111 - a Path would drop "./"
    if not (program := which(name)):
        raise Refusal(f"The editor {cited(inert(name))} was not found.")
    return [program, *words[1:]]


def edit_outside(editing: Editing, suspend: Suspend = nullcontext) -> str:
    """Run the editor inside `suspend`, save what it leaves, and give what the GM must be told."""
    command = [*editor_command(), str(editing.hand_over())]
    with suspend():  # Textual would not come back from an error in here
        problem = _run(command)
    return " ".join(filter(None, [problem, editing.take_back()]))


def _run(command: list[str]) -> str:
    # The terminal sends Ctrl+C to this program too, but it is meant for the editor.
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        status = subprocess.call(command)
    except OSError as error:
        return f"The editor could not be started: {reason(error)}."
    finally:
        signal.signal(signal.SIGINT, before)
    return f"The editor ended with status {status}." if status else ""
