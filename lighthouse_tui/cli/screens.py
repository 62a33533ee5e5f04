"""Opening the GM's screen or the players' from the command line."""

import gc
import sys
from pathlib import Path

from lighthouse_tui.cli.streams import is_terminal
from lighthouse_tui.errors import Refusal

NAME = "lighthouse-tui"


def open_gm_screen(path: Path | None) -> None:
    _require_terminal(f'To play without the screen: {NAME} run {_quoted(path)} "COMMAND"')
    gc.set_threshold(1_000_000)  # until a campaign is on the screen, as nothing before is garbage
    from lighthouse_tui.tui.launch import gm_screen

    gm_screen(path)


def open_players_screen(path: Path) -> None:
    _require_terminal(
        f"To print their view: {NAME} show {_quoted(path)} --players. To play commands, use run."
    )
    from lighthouse_tui.tui.launch import players_screen

    players_screen(path)


def _require_terminal(advice: str) -> None:
    """Refuse piped input, which a screen would play as keys and then wait on for ever."""
    if not is_terminal(sys.stdin):
        raise Refusal(f"The screen takes its keys from a terminal, not a pipe or a file. {advice}")


def _quoted(path: Path | None) -> str:
    return f'"{path}"' if path else "PATH"
