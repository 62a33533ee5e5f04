"""Play the example campaigns, and photograph the screen into docs/images: `make docs`."""

import asyncio
import os
import re
import tempfile
from pathlib import Path
from random import Random
from typing import NamedTuple

from textual.pilot import Pilot

from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.examples import EXAMPLES, copy_example
from lighthouse_tui.tui.app import LighthouseApp

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SEED = 1
FONTS = '"DejaVu Sans Mono", Menlo, Consolas, monospace'


class Shot(NamedTuple):
    name: str
    game: str
    commands: tuple[str, ...]
    keys: str = ""
    for_players: bool = False
    size: tuple[int, int] = (110, 32)


_FLOODED_STAIR = (
    'start "The flooded stair"',
    'clock "The fleet comes home" 8 filled=3 secret',
    'roll Mira awareness "find the loose step" dice=1,2',
    'choose injury "Sore ankle" #climbing',
    "damage Mira 2",
    'roll Odile ego "lay a line of salt" dice=5,4',
    'attack Bram "Drowned 1" melee damage=4 dice=14',
    'roll Mira body "climb the lantern shaft" with=climbing dice=1,4,4',
)
_TRAIN_ROOF = (
    'attack Anvil "Scrapper 1" force weapon=Pile dice=2,6,3',
    "power Wisp Blink",
    'gmturn "The train enters a cutting" dice=5',
    "spawn Lancer count=2",
    'activate "Lancer 1" target=Anvil',
    'attack Sextant "Lancer 1" focus weapon=Sidearm dice=4,1',
)
_COLD_FURNACE = (
    'roll Tobias observation "sift the ashes" dice=5,3,6,2 against=4,1,5',
    'choose outcome "A shard that is not glass"',
    'roll Wren charm "talk past the foreman" dice=2,1,4 against=3,4,2',
    'choose outcome "Recognised at the gate"',
    'roll Ines law "demand the ledgers" difficulty=2 dice=6,4,5 against=2,5,4',
)
_SKYLIGHT = (
    'roll Marl finesse "lift the skylight" push help=Dunnock dice=2,5,1,4',
    'choose progress "The strongroom"',
    'choose harm "Gashed forearm"',
    "resist Marl prowess dice=2,4,1",
)
_MARSH = (
    "roll Osric Remember dice=6,3",
    'choose forward "Knows the old line of the road"',
    "roll Tamsin Trade dice=1,2",
    "choose harm 5",
    'roll Pell dex move="Pick a Way" dice=2,4',
)
_PASS = (
    "roll Garrow Ask dice=5,2,6",
    "choose momentum",
    "gain Sefa momentum 6",
    'roll Sefa edge move="Press On" dice=1,5,7',
)
_HOLD = (
    'roll Abel crafts "jam the hatch" difficulty=3 dice=1,0,0,-1',
    'choose aspect "The hatch will not budge"',
    "roll Juno rapport versus=The:will dice=1,0,-1,-1 against=0,0,1,-1",
)
SHOTS = (
    Shot("lighthouse", "lighthouse", _FLOODED_STAIR, keys="1", size=(124, 38)),
    Shot("roll", "lighthouse", _FLOODED_STAIR[:-1], keys='1r"climb the shaft'),
    Shot("notes", "lighthouse", (), keys="1r", size=(160, 32)),
    Shot("players", "lighthouse", _FLOODED_STAIR, for_players=True),
    Shot("lumen", "lumen", _TRAIN_ROOF, keys="3"),
    Shot("forged", "forged", _SKYLIGHT, keys="2rP"),
    Shot("pbta", "pbta", _MARSH, keys="2"),
    Shot("ironsworn", "ironsworn", _PASS, keys="1"),
    Shot("fate", "fate", _HOLD, keys="1i"),
    Shot("lightspress", "lightspress", _COLD_FURNACE, keys="1"),
)


async def until_indexed(pilot: Pilot[None]) -> None:
    controller = pilot.app.screen.controller
    notes = controller.opened.host.notes
    await pilot.pause()
    while notes.exists and notes.notebook.status():
        await pilot.pause(0.02)
        controller.poll()


async def photograph(shot: Shot, folder: Path) -> str:
    path = folder / f"{shot.name}.toml"
    copy_example(EXAMPLES[shot.game].name, path)
    with OpenCampaign.open(path, "script", Random(SEED)) as opened:
        for command in shot.commands:
            opened.run(command)
    watched = OpenCampaign.open(path, "watch") if shot.for_players else None
    app = LighthouseApp(path, watched=watched, rng=Random(SEED))
    async with app.run_test(size=shot.size) as pilot:
        if not watched:
            await until_indexed(pilot)
        await pilot.press(*shot.keys)
        await pilot.pause()
        title = "lighthouse-tui players" if shot.for_players else "lighthouse-tui"
        return app.export_screenshot(title=title, simplify=True)


def self_contained(svg: str) -> str:
    """Rich's SVG fetches a web font. This one uses the reader's own fonts."""
    svg = re.sub(r"\s*(@font-face \{.*?\}|<!--.*?-->)", "", svg, flags=re.DOTALL)
    svg = re.sub(r"font-family: Fira Code[^;]*", f"font-family: {FONTS}", svg)
    # At this size their letters fill Rich's cells, so borders meet where textLength is ignored.
    svg = svg.replace("font-size: 20px", "font-size: 20.26px")
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return re.sub(r" +\n", "\n", svg)


def main() -> None:
    os.environ.pop("NO_COLOR", None)
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LIGHTHOUSE_TUI_HOME"] = folder
        for shot in SHOTS:
            svg = self_contained(asyncio.run(photograph(shot, Path(folder))))
            if Path(folder).name in svg:
                raise SystemExit(f"{shot.name}.svg would show a path of this computer.")
            (IMAGES / f"{shot.name}.svg").write_text(svg, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
