"""The command line. Each subcommand imports what it needs, and only the screens need Textual."""

import atexit
import gc
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from lighthouse_tui.cli import streams
from lighthouse_tui.cli.screens import NAME, open_gm_screen
from lighthouse_tui.errors import Refusal

REFUSED = 1
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> None:
    # Searching freshly imported modules for garbage, on the way in or out, is a fifth of a short
    # run. With a higher threshold, a start is over before the first collection is due.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    streams.prepare()
    try:
        status = _start(list(sys.argv[1:] if arguments is None else arguments))
    except Refusal as refusal:
        streams.warn(str(refusal))
        status = REFUSED
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:
        streams.warn(f"{error.filename or NAME}: {error.strerror or error}.")
        status = REFUSED
    except Exception as error:
        from lighthouse_tui.storage.bug_reports import write_report

        streams.warn(write_report(None, error))
        status = REFUSED
    sys.exit(status)


def _start(arguments: list[str]) -> int:
    """A file in place of a subcommand means `open FILE`. That alone needs no parser to load."""
    is_file = bool(arguments and re.match(r"(?!-).*[./\\]", arguments[0]))
    if not arguments or (is_file and len(arguments) == 1):
        open_gm_screen(Path(arguments[0]) if arguments else None)
        return 0
    from lighthouse_tui.cli.program import run_subcommand

    return run_subcommand(["open", *arguments] if is_file else arguments)
