"""The example campaigns. They are copied to be played, and never changed in place."""

from pathlib import Path
from typing import NamedTuple

from lighthouse_tui.storage import files, saves


class Example(NamedTuple):
    name: str  # of its file in saves/
    blurb: str
    opening: str  # to read out


EXAMPLES = {
    "lighthouse": Example(
        "saltmere",
        "Saltmere: the lamp has gone out",
        "The Saltmere light has been dark for two nights, and the fleet is due home. The tide is "
        "already over the causeway, and the tower door is barred from inside. How do you get in?",
    ),
    "lumen": Example(
        "cinder-run",
        "Cinder Run: hold the last train",
        "The last train out of the burning city will not stop, and the bridge ahead is down. You "
        "land on the rear carriage. Something is tearing up the roof. Who moves first?",
    ),
    "lightspress": Example(
        "the-glass-inquest",
        "The Glass Inquest: who lied?",
        "The master glassblower lies dead beside a cold furnace, and the town has already blamed "
        "his apprentice. The hearing is at dusk. Where do you look first?",
    ),
}


def copy_example(name: str, path: Path) -> None:
    saves.write_new(path, saves.read_save(files.shipped("saves") / f"{name}.toml").campaign)
