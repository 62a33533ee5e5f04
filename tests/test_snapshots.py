"""How the screen looks. Look at the picture before accepting one with --snapshot-update."""

from random import Random

import pytest

from lighthouse_tui.storage.examples import copy_example
from lighthouse_tui.storage.settings import remember
from lighthouse_tui.tui.app import LighthouseApp
from tests.playing import send
from tools.screenshots import until_indexed

SCENES = {
    "lighthouse": (
        "saltmere",
        (120, 36),
        ':start "The flooded"<enter>r1=b234<enter>i<enter>2am9<enter>3re33<enter>',
    ),
    "lighthouse-80x24": ("saltmere", (80, 24), "r=b34<enter>i<enter>rb44<enter>"),
    "roll-80x24": ("saltmere", (80, 24), "2r3"),
    "light-theme": ("saltmere", (100, 30), ':start "The flooded"<enter>O<enter>ntn'),
    "lumen": ("cinder-run", (120, 36), "a=f413<enter>"),
    "lightspress": ("the-glass-inquest", (120, 36), "r=d6543<tab>554<enter>c"),
    "correction-80x24": (
        "saltmere",
        (80, 24),
        "r=b34<enter>i<enter>d2<enter><tab><up><up><enter>e",
    ),
    "log-menu": ("saltmere", (100, 30), "r=b34<enter>i<enter>d2<enter><tab><delete><enter>."),
    "notes-wide": ("saltmere", (170, 40), "r=b34<enter>"),
    "note-80x24": ("saltmere", (80, 24), ":read Saltmere<enter><tab>"),
    "palette-80x24": ("saltmere", (80, 24), "<ctrl+p>ren"),
    "start": ("", (80, 24), ""),
}


@pytest.mark.parametrize("scene", SCENES)
def test_looks(scene, snap_compare, tmp_path):
    example, size, keys = SCENES[scene]
    if example:
        copy_example(example, tmp_path / "example.toml")
    if scene == "light-theme":
        remember(theme="light")

    async def play(pilot):
        # The index is made by another process, and links are drawn by what it knows.
        if example:
            await until_indexed(pilot)
        send(pilot.app, keys)
        await pilot.pause()

    app = LighthouseApp(tmp_path / "example.toml" if example else None, rng=Random(5))
    assert snap_compare(app, terminal_size=size, run_before=play)
