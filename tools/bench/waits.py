"""The longest that a key waits during each kind of long work."""

import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from tools.bench.measures import PROGRAM, READY
from tools.terminal import PATIENCE_SECONDS, Terminal

_QUIET = 0.03  # progress may keep the screen from falling quiet for longer


def _timed(terminal: Terminal, keys: str, *shows: str) -> float:
    terminal.send(keys)
    return terminal.wait_for(*shows, quiet=_QUIET, to_the_end=False)


def _command(terminal: Terminal, line: str, *shows: str, then: str = "") -> float:
    terminal.press(f":\x1b[200~{line}\x1b[201~", line[-20:])
    return _timed(terminal, f"\r{then}", *shows)


def _probes(terminal: Terminal, until: str) -> Iterator[float]:
    """Move the selection to and fro until that shows."""
    deadline = time.perf_counter() + 4 * PATIENCE_SECONDS
    for key, shows in cycle([("2", "── Hero2"), ("1", "── Hero1")]):
        if key == "2" and until in terminal.text:
            return
        if time.perf_counter() > deadline:
            raise TimeoutError(f"The work never ended. The screen was:\n{terminal.text}")
        yield _timed(terminal, key, shows)


def book_waits(path: Path, pack: Path) -> dict[str, float]:
    """By the stage of an import. It leaves the book in the campaign."""
    with Terminal([PROGRAM, path]) as terminal:
        terminal.wait_for(READY)
        time.sleep(1)
        started = _command(terminal, f'import "{pack}"', "Esc stops it", "shows it", then="1")
        waits = {"reading": max([started, *_probes(terminal, "shows it")])}
        waits["keeping"] = _timed(terminal, "\x07", "Kept")
        terminal.press("/", "The story so far")
        words = ["marsh"[:end] for end in range(1, 6)]
        waits["find"] = max(_timed(terminal, word[-1], f"▏{word}") for word in words)
    return waits


def longest_waits(path: Path, tables: Path, unindexed: Path) -> dict[str, float]:
    """By the kind of work. It leaves the campaign changed."""
    with Terminal([PROGRAM, path]) as terminal:
        terminal.wait_for(READY)
        time.sleep(1)

        def job(line: str, done: str) -> float:
            """A key goes with Enter: work that ends before any key opens its result by itself."""
            started = _command(terminal, line, "Esc stops it", done, then="1")
            return max([started, *_probes(terminal, done)])

        def writing(command: str, file: Path) -> float:
            """The next key clears the word that it is done, so the file has to tell."""
            terminal.send("1")
            started = _command(terminal, f'{command} "{file}"', "Esc stops it")
            probes = _probes(terminal, "never")
            return max(started, *iter(lambda: file.exists() or next(probes), True), next(probes))

        waits = {"import": job(f'import "{tables}"', "shows it")}
        stages = [_timed(terminal, "\x07", "200 tables"), _timed(terminal, "\r", "Importing")]
        for key, shows in cycle([("\x1b[B", "▸ [x] Table 1 "), ("\x1b[A", "▸ [x] Table 0 ")]):
            stages.append(_timed(terminal, key, shows, "Imported 200"))
            if "Imported 200" in terminal.text:
                break
        waits["storing tables"] = max(stages)
        for line in ("recap 1", "recap story 1"):
            waits[line] = max(job(line, "shows it"), _timed(terminal, "\x07", "session 1"))
            terminal.press("\x03", "r Roll")
        waits["export"] = writing("export", path.with_suffix(".csv"))
        terminal.press("/", "The story so far")
        words = ["zebra"[:end] for end in range(1, 6)]
        waits["find"] = max(_timed(terminal, word[-1], f"▏{word}") for word in words)
        terminal.press("\x03", "r Roll")
        shown = _command(terminal, "strike 10", "On the sheet")
        waits["correction"] = max(shown, _timed(terminal, "\r", "takes it back"))
        terminal.press("u", "Undid")
        worked_out = job("strike 1000", "shows it"), _timed(terminal, "\x07", "On the sheet")
        waits["far correction"] = max(*worked_out, _timed(terminal, "\r", "takes it back"))
        waits["saveas"] = writing("saveas", path.with_stem("copy"))
        ended = job("next session", "shows it"), _timed(terminal, "\x07", "Previously")
        waits["next session"] = max(ended)
        terminal.press("u", "Undid")
        waits["hosting"] = job("host address=127.0.0.1", "hosting  saved")
        terminal.send("\x031")
        waits["indexing"] = _command(terminal, f'notes "{unindexed}"', "Linked the notes")
        probes = _probes(terminal, "never")
        waits["indexing"] = max(waits["indexing"], *(next(probes) for _ in range(200)))
    return waits
