"""The example campaigns. They are copied to be played, and never changed in place."""

from pathlib import Path
from typing import NamedTuple

from lighthouse_tui.storage import files, saves
from lighthouse_tui.storage.folder import copy_notes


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
    "forged": Example(
        "the-tallow-job",
        "Blades in the Dark: The Tallow Job",
        "The chandlers' guild keeps its real accounts under the melting room, and tonight the "
        "vats are cold. You are on the roof, and the skylight is painted shut. Who goes first?",
    ),
    "pbta": Example(
        "the-drowned-road",
        "Dungeon World: The Drowned Road",
        "The road runs on under brown water, marked by poles that someone has been moving. The "
        "medicine has to reach the far side by morning. What do you do?",
    ),
    "ironsworn": Example(
        "the-last-beacon",
        "Starforged too: The Last Beacon",
        "Six beacons are burning behind you. The seventh, above the pass, is dark, and you swore "
        "that the valley would be warned. It has begun to snow. How do you go on?",
    ),
    "fate": Example(
        "the-midnight-mail",
        "Condensed: The Midnight Mail",
        "Somewhere in forty sacks is a letter that would start a war. The airship docks at dawn, "
        "and an inspector has just climbed down into the hold. What do you tell her?",
    ),
}


def copy_example(name: str, path: Path) -> None:
    example = files.shipped("saves") / f"{name}.toml"
    saves.write_new(path, saves.read_save(example).campaign)
    copy_notes(example, path)
