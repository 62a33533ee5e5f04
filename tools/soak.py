"""Kill a playing process at random moments, and check what it leaves: `python -m tools.soak`.

Each round starts a player on the campaign, kills it, and reopens the campaign. That must be at
the last command which the player reported or the one after it, and undoing every step
must lead through the same sheets and logs that a rehearsal, which was never killed, went through.
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.open_campaign import OpenCampaign

# Real dice throughout, so that the rehearsal and the player agree without sharing a seed.
OPENING = ("add Mira hp=1000", "add Bram")
LOOP = (
    "roll Mira body dice=4,4",
    'choose injury "Winded"',
    "damage Mira 1",
    "undo",
    "redo",
    'note "Taken back"',
    "undo",
    "next scene",
    "damage Mira,Bram 2",
    "correct 2 next scene Redone",
    "strike 1",
    "undo",
    "next session",
    "regrade success step=6",
)
ROUNDS_PER_CAMPAIGN = 10
LONGEST_LIFE = 0.04  # seconds of play before the kill
SCRIPT = (*OPENING, *LOOP * 300)

UNDO, REDO = "undo", "redo"
State = tuple[Campaign, list[str]]


def state_of(opened: OpenCampaign) -> State:
    narrator = opened.narrator()
    return opened.campaign, [narrator.summary(step) + step.what.status for step in opened.steps()]


class Rehearsal:
    """The state after each number of commands, with nothing going wrong."""

    def __init__(self, path: Path) -> None:
        OpenCampaign.create(path, title="Soak")
        self._opened = OpenCampaign.open(path, "script")
        self._states = [state_of(self._opened)]

    def after(self, commands: int) -> State:
        while len(self._states) <= commands:
            self._opened.run(SCRIPT[len(self._states) - 1])
            self._states.append(state_of(self._opened))
        return self._states[commands]

    def undo_trail(self, commands: int) -> list[State]:
        """What each undo leads to, after that many commands."""
        done: list[int] = []
        undone: list[int] = []
        for count, command in enumerate(SCRIPT[:commands]):
            if command == UNDO:
                undone.append(done.pop())
            else:
                done.append(undone.pop() if command == REDO else count)
        return [self.after(count) for count in reversed(done)]

    def close(self) -> None:
        self._opened.close()


def play_until_killed(path: Path, done: int, life: float) -> int:
    """Play in another process, and kill it. Gives how many commands it reported as done."""
    command = [sys.executable, "-m", "lighthouse_tui", "run", str(path), "--json"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as player:
        assert player.stdin and player.stdout and player.stderr
        player.stdin.write("\n".join(["backups", *SCRIPT[done : done + 300], ""]).encode())
        player.stdin.flush()
        player.stdout.readline()  # the reply to `backups`: it is up, and has changed nothing
        time.sleep(life)
        if player.poll() is not None:
            said = player.stderr.read().decode()
            raise click.ClickException(f"The player stopped before it was killed. {said}")
        player.kill()
        return done + player.stdout.read().count(b"\n")


def check(path: Path, reported: int, rehearsal: Rehearsal, scratch: Path) -> int:
    """Compare a campaign, and each undo of it, with the rehearsal. Gives its count of commands."""
    with OpenCampaign.open(path, "script") as opened:  # which a stale lock would refuse
        found = state_of(opened)
    counts = [count for count in (reported, reported + 1) if rehearsal.after(count) == found]
    if not counts:
        raise click.ClickException(f"{path} is at neither command {reported} nor the next.")
    shutil.rmtree(scratch, ignore_errors=True)
    with OpenCampaign.open(shutil.copytree(path.parent, scratch) / path.name, "script") as copy:
        for place, expected in enumerate(rehearsal.undo_trail(counts[0]), 1):
            copy.run(UNDO)
            if state_of(copy) != expected:
                raise click.ClickException(f"In {path}, undo {place} disagrees with the log.")
    return counts[0]


@click.command(help=__doc__)
@click.option("--kills", default=1_000, show_default=True)
@click.option("--seed", default=1, show_default=True)
def soak(kills: int, seed: int) -> None:
    rng, tally = random.Random(seed), Counter[str]()
    folder = Path(tempfile.mkdtemp(prefix="soak-"))  # left in place if a check fails
    rehearsal = Rehearsal(folder / "rehearsal.toml")
    path, done = folder / "game" / "soak.toml", 0
    for kill in range(kills):
        if kill % ROUNDS_PER_CAMPAIGN == 0:
            shutil.rmtree(path.parent, ignore_errors=True)
            OpenCampaign.create(path, title="Soak")
            done = 0
        reported = play_until_killed(path, done, rng.uniform(0, LONGEST_LIFE))
        tally["with a temporary file lying there"] += any(path.parent.rglob("*.tmp"))
        found = check(path, reported, rehearsal, folder / "scratch")
        tally["at the last command shown" if found == reported else "at the one after it"] += 1
        tally["commands played"] += found - done
        done = found
    rehearsal.close()
    shutil.rmtree(folder)
    click.echo(f"{kills:,} kills, nothing lost.")
    for what, number in sorted(tally.items()):
        click.echo(f"{number:>8,} {what}")


if __name__ == "__main__":
    soak()
