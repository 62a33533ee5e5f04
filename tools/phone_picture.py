"""Retakes docs/images/phone.png from the example campaign: `make docs-phone`."""

import os
import shutil
import tempfile
from base64 import b64encode
from contextlib import closing
from pathlib import Path
from random import Random

from playwright.sync_api import Browser, expect, sync_playwright

from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.files import shipped
from tests.phoning import Served

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "images" / "phone.png"
WIDTH, HEIGHT, GAP = 360, 700, 16


def _shots(browser: Browser, gm: Served) -> list[bytes]:
    def visit(name: str, scheme: str):
        page = browser.new_page(
            viewport={"width": WIDTH, "height": HEIGHT},
            color_scheme=scheme,
            reduced_motion="reduce",
        )
        page.goto(gm.link(name))
        return page

    gm.run("fight", 'outcome Mira 2 "Twisted ankle" #body', "roll Mira awareness dice=5,4")
    gm.run('whisper Mira "The keeper is lying about the lamp."')
    mira = visit("Mira", "dark")
    shots = [mira.screenshot()]
    mira.get_by_role("button", name="Body", exact=True).click()
    mira.get_by_label("Climbing").check()
    expect(mira.get_by_label("die 3")).to_be_visible()
    gm.run("threat Bram 4 body")
    return [*shots, mira.screenshot(), visit("Bram", "light").screenshot()]


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        os.environ["LIGHTHOUSE_TUI_HOME"] = str(Path(name, "home"))
        saves = shutil.copytree(shipped("saves"), Path(name, "saves"))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        opened = OpenCampaign.open(saves / "saltmere.toml", "screen", Random(1))
        with opened, closing(Served(opened)) as gm:
            shots = _shots(browser, gm)
        page = browser.new_page(viewport={"width": 3 * WIDTH + 2 * GAP, "height": HEIGHT})
        image = '<img style="border-radius: 18px" src="data:image/png;base64,{}">'
        images = "".join(image.format(b64encode(one).decode()) for one in shots)
        page.set_content(f'<body style="margin: 0; display: flex; gap: {GAP}px">{images}')
        page.screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    main()
