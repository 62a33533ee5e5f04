"""Searching notes against grep, how the first indexing grows, and the keys in a long note."""

import subprocess
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from lighthouse_tui.notebook.notebook import Notebook
from tools.bench import campaigns, vaults
from tools.bench.measures import PROGRAM, READY
from tools.terminal import Terminal

_WORDS = ("harbour", "salt debt", "quayros", "zebra", "the")
SMALL, LONG = "Small", "Long"
_SIZES = {SMALL: 10_000, LONG: 1_000_000}  # either fills the screen
# The keys, and what they put on the screen. Each round undoes itself.
_TYPING = (
    ("Q", "line.Q"),
    ("Z", "line.QZ"),
    ("\r", "line.QZ"),
    ("X", "║ X"),
    ("\x7f", "line.QZ"),
    ("\x7f", "line.QZ"),
    ("\x7f", "line.Q "),
    ("\x7f", "line. "),
)


def with_two_notes(folder: Path) -> Path:
    (vault := folder / "two notes").mkdir()
    for name, size in _SIZES.items():
        (vault / f"{name}.md").write_text(vaults.long_note(size), encoding="utf-8")
    (vault / "Tiny.md").write_text(vaults.long_note(1), encoding="utf-8")
    return vault


def _screen(vault: Path, name: str) -> Terminal:
    """The program, with the notes indexed and the reader's and the editor's modules loaded."""
    path = campaigns.with_notes(campaigns.make(vault.with_name(f"{name}.toml")), vault)
    terminal = Terminal([PROGRAM, path])
    terminal.wait_for(READY)
    time.sleep(2)
    for keys, shows in ((":read Tiny\r", "The long note"), ("e", "✓ saved"), ("\x1b", "Hand out")):
        terminal.press(keys, shows)
    terminal.press("q", "r Roll")
    return terminal


def editing_keys(vault: Path, rounds: int) -> dict[str, float]:
    """The median key in each note. The two screens take turns."""
    samples = defaultdict(list)
    with ExitStack() as stack:
        terminals = {name: stack.enter_context(_screen(vault, name)) for name in _SIZES}
        for name, terminal in terminals.items():
            terminal.press(f":read {name}\r", "The long note")
            terminal.press("e", "The last line.")
        for keys, shows in _TYPING * rounds:
            for name, terminal in terminals.items():
                samples[name].append(terminal.press(keys, shows))
    return {name: median(some) for name, some in samples.items()}


def reading_waits(vault: Path) -> dict[str, float]:
    """How long each key waits in the long note, from opening it to saving an edit."""

    def timed(keys: str, *shows: str) -> float:
        terminal.send(keys)
        return terminal.wait_for(*shows, quiet=0.01, to_the_end=False)

    with _screen(vault, "reading") as terminal:
        terminal.press(f":\x1b[200~read {LONG}\x1b[201~", f"read {LONG}")
        waits = {"opening": timed("\r", "Reading…", "The long note")}
        parsing = [timed("q", "r Roll"), timed("2", "── Hero2"), timed("1", "── Hero1")]
        for _ in range(10):
            parsing += [timed("2", "── Hero2"), timed("1", "── Hero1")]
        waits["keys while it is parsed"] = max(parsing)
        terminal.press(f":read {LONG}\r", "The long note")
        waits["to the end"] = timed("\x1b[F", "The last line.")
        waits["to the top"] = timed("\x1b[H", "The long note")
        waits["the editor"] = timed("e", "✓ saved")
        waits["the first letter"] = timed("Q", "line.Q")
        waits["saving"] = timed("\x13", "✓ saved")
    return waits


def index_and_search(folder: Path) -> tuple[float, float, float]:
    """The CPU seconds to index it; and the slowest search, with the time that grep takes."""
    notebook, start = Notebook(folder), time.process_time()
    notebook.refresh()
    indexing, pairs = time.process_time() - start, []
    for words in _WORDS:
        ours, greps = [], []
        for _ in range(5):
            start = time.perf_counter()
            notebook.search(words)
            ours.append(time.perf_counter() - start)
            start = time.perf_counter()
            # Not to /dev/null, where grep would stop at its first match.
            subprocess.run(["grep", "-ri", words, folder], check=False, capture_output=True)
            greps.append(time.perf_counter() - start)
        pairs.append((median(ours), median(greps)))
    notebook.close()
    return indexing, *max(pairs, key=lambda pair: pair[0] / pair[1])
