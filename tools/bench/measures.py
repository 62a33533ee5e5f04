"""Each measure. The programs take turns, so that a busy moment falls on all of them alike."""

import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median

from tools.bench.campaigns import EVENING
from tools.terminal import Terminal

PROGRAM = Path(sys.executable).with_name("lighthouse-tui")
BASELINE = "baseline"
READY = "Roll log"
Campaigns = Mapping[str, Path]
Samples = dict[str, list[float]]
Round = tuple[tuple[str, str, str], ...]

# What is measured, the keys, and what they put on the screen. Each round undoes itself.
_ROUND = (
    ("move the selection", "\x1b[B", "── Hero2"),
    ("open a roll", "r", "Roll · Hero2"),
    ("roll", "b", "Hero2 rolls Body"),
    ("undo", "u", "Undid: Hero2 rolls"),
    ("", ":ruling Hero2 mixed\r", "Mixed result · Hero2"),
    ("open a choice", "i", "Injury · Hero2"),
    ("choice", "\r", "Hero2 suffers"),
    ("", "u", "Mixed result · Hero2"),
    ("ready cost", "g", "Hero2 · "),
    ("", "uu", "Undid: Hero2 gets"),
    ("", 'r"clim', "tries to"),
    ("letter of an attempt", "b", "climb"),
    ("", "\rb", "Hero2 rolls Body"),
    ("", "u", "Undid: Hero2 rolls"),
    ("open the clocks", "n", "The next scene ends"),
    ("next scene", "s", "› Scene 2"),
    ("", "u", "› Scene 1"),
    ("", ":", "Tab Complete"),
    ("letter at the prompt", "r", ": r"),
    ("", "\x03\x1b[A", "── Hero1"),
)
ADVENTURE_ROUND = (
    ("open the places", "P", "Places from a note"),
    ("", "\x03", "F3 Room 1"),
    ("open what is going on", "J", "New clue"),
    ("", "\x03", "F3 Room 1"),
    ("take an exit", "\x1bOR", "F3 Room 2"),
    ("", "u", "F3 Room 1"),
)


def _start(name: str, campaigns: Campaigns) -> tuple[Terminal, float]:
    if name == BASELINE:
        terminal = Terminal([sys.executable, Path(__file__).with_name("baseline.py")])
        return terminal, terminal.wait_for("Pressed 0")
    terminal = Terminal([PROGRAM, campaigns[name]])
    return terminal, terminal.wait_for(READY)


def launches(campaigns: Campaigns, rounds: int) -> Samples:
    """To a painted screen."""
    screens: Samples = defaultdict(list)
    order = Random(1)  # shuffled, so that none always follows the same one's exit
    for _ in range(rounds):
        for name in order.sample([BASELINE, *campaigns], len(campaigns) + 1):
            terminal, seconds = _start(name, campaigns)
            with terminal:
                screens[name].append(seconds)
    return screens


def keys(campaigns: Campaigns, rounds: int, actions: Round = _ROUND) -> dict[str, Samples]:
    """By campaign and action. The first sample of each is its first use since launch."""
    samples: dict[str, Samples] = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        terminals = {
            name: stack.enter_context(_start(name, campaigns)[0]) for name in (BASELINE, *campaigns)
        }
        time.sleep(1)  # a GM looks at the screen before touching it
        bare, presses = terminals.pop(BASELINE), 0
        for terminal in terminals.values():
            if "Where we left off" in terminal.text:
                terminal.press("\x03", "r Roll")
        for _ in range(rounds):
            for action, sent, shows in actions:
                presses += 1
                samples[BASELINE]["key"].append(bare.press("x", f"Pressed {presses} "))
                for name, terminal in terminals.items():
                    seconds = terminal.press(sent, shows)
                    if action:
                        samples[name][action].append(seconds)
    return samples


def odds_keys(campaigns: Campaigns) -> Samples:
    """Keys in the roll dialog that each ask for odds that were not worked out before."""
    samples: Samples = defaultdict(list)
    with _start(BASELINE, {})[0] as bare:
        for name in campaigns:
            with _start(name, campaigns)[0] as terminal:
                time.sleep(1)
                samples[name].append(terminal.press("r", "%"))
                for bonus in (1, 2, 3):
                    samples[name].append(terminal.press("+", f"+{bonus}"))
                    presses = len(samples[BASELINE]) + 1
                    samples[BASELINE].append(bare.press("x", f"Pressed {presses} "))
    return samples


def log_search(path: Path) -> tuple[float, float]:
    """For a word that is nowhere: on the screen, and by grep."""
    with _start("log", {"log": path})[0] as terminal:
        time.sleep(1)
        terminal.press("/\t", "Search the log")
        ours = terminal.press("\x1b[200~zebra\x1b[201~", "0 matches, newest first")
    start = time.perf_counter()
    subprocess.run(["grep", "-ri", "zebra", path.with_suffix(".history")], check=False)
    return ours, time.perf_counter() - start


def bare_key() -> float:
    with _start(BASELINE, {})[0] as bare:
        return median(bare.press("x", f"Pressed {n} ") for n in range(1, 101))


def corrections(path: Path, rounds: int) -> Samples:
    """Correcting the step 100 back, on a screen that has not read those steps before."""
    samples: Samples = defaultdict(list)
    for _ in range(rounds):
        with _start(BASELINE, {})[0] as bare, Terminal([PROGRAM, path]) as terminal:
            terminal.wait_for(READY)
            time.sleep(1)
            samples[BASELINE] += [bare.press("x", f"Pressed {n} ") for n in range(1, 6)]
            # Pasted, so that completion does not read the steps ahead of the timed key.
            terminal.press(":\x1b[200~strike 100\x1b[201~", "strike 100")
            samples["shown"].append(terminal.press("\r", "On the sheet"))
            samples["made"].append(terminal.press("\r", "takes it back"))
            terminal.press("u", "Undid")
    return samples


def memory(campaigns: Campaigns, commands: int) -> dict[str, int]:
    """Resident kilobytes after an evening. It leaves the campaigns changed."""
    sizes = {}
    for name in (BASELINE, *campaigns):
        with _start(name, campaigns)[0] as terminal:
            for n in range(commands):
                line = EVENING[n % len(EVENING)]
                by_key = "rb" if line.startswith("roll") else f":{line}\r"
                terminal.send("x" if name == BASELINE else by_key)
                terminal.wait_for("", quiet=0.02)
            if name != BASELINE:
                terminal.press(":note The evening is over\r", "The evening is over")
            sizes[name] = terminal.resident_kilobytes
    return sizes
