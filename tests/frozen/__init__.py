"""Campaigns as released versions wrote them. They are never written again: mend the program.

Each `games.tar.xz` has a folder for each campaign, with `game.toml`, its history, and `seen.json`:
what that version showed of it, and replied to further play. `recording/` made them.
"""

import tarfile
from functools import cache
from pathlib import Path

FROZEN = Path(__file__).parent


@cache
def _files(number):
    with tarfile.open(FROZEN / f"format-{number}" / "games.tar.xz") as archive:
        return {one.name: archive.extractfile(one).read() for one in archive if one.isfile()}


def unpack(number, name, folder):
    """Gives the path of the save."""
    for path, data in _files(number).items():
        if path.startswith(f"{name}/"):
            target = folder / path.removeprefix(f"{name}/")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
    return folder / "game.toml"


def differences(today, released, place=""):
    """Between two values of JSON, where today's may have gained keys."""
    if isinstance(released, dict) and isinstance(today, dict):
        pairs = [(key, today.get(key, "no such key"), one) for key, one in released.items()]
    elif isinstance(released, list) and isinstance(today, list) and len(today) == len(released):
        pairs = zip(range(len(today)), today, released, strict=True)
    else:
        return [] if today == released else [f"{place} is {today!r}, and was {released!r}"]
    return [one for key, new, old in pairs for one in differences(new, old, f"{place}.{key}")]
