"""Pictures: which files are taken, what is kept of them, and who may fetch one."""

from io import BytesIO

import pytest
from PIL import Image, PngImagePlugin

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.handout_text import plain_text
from lighthouse_tui.storage.pictures import read_picture


def draw(path, colour="red", size=(40, 20), mode="RGB", **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new(mode, size, colour).save(path, **options)
    return path


def given(opened):
    names = [one.picture for one in opened.campaign.handouts[-1].text.runs if one.picture]
    return [read_picture(opened.path, name) for name in names]


def looks(data):
    picture = Image.open(BytesIO(data))
    return picture.size, tuple(round(level / 64) for level in picture.getpixel((5, 5)))


def fetch(phone, address):
    connection = phone._send("GET", phone.path + address)
    response = connection.getresponse()
    answer = response.status, response.read()
    connection.close()
    return answer


@pytest.mark.parametrize("name", ["map.png", "map.JPG", "map.webp", "map.gif"])
def test_a_picture_keeps_its_looks_and_none_of_its_metadata(opened, tmp_path, name):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x010E], exif[0x0112] = "Zzsecret", 6  # a description, and a quarter turn
    text.add_text("Comment", "Zzsecret")
    path = draw(tmp_path / name, exif=exif, pnginfo=text, comment="Zzsecret")
    assert b"Zzsecret" in path.read_bytes()
    opened.run(f'handout "{path}"')
    [data] = given(opened)
    assert b"Zzsecret" not in data
    assert looks(data) == ((40, 20) if name.endswith("gif") else (20, 40), (4, 0, 0))


@pytest.mark.parametrize(
    ("mode", "colour", "size", "seen"),
    [
        ("RGBA", (255, 0, 0, 0), (40, 20), ((40, 20), (4, 4, 4))),  # what was erased stays so
        ("I;16", 32768, (40, 20), ((40, 20), (2, 2, 2))),
        ("1", 0, (6000, 20), ((3000, 10), (0, 0, 0))),
    ],
)
def test_other_kinds_of_png_come_out_as_they_look(opened, tmp_path, mode, colour, size, seen):
    opened.run(f'handout "{draw(tmp_path / "map.png", colour, size, mode)}"')
    assert looks(*given(opened)) == seen


def test_only_a_whole_picture_within_the_limits_is_taken(opened, tmp_path, monkeypatch):
    whole = draw(tmp_path / "whole.png", size=(1001, 1000))
    draw(tmp_path / "bitmap.png", format="BMP")
    (tmp_path / "page.svg").write_text("<svg><script/></svg>")
    (tmp_path / "cut.png").write_bytes(whole.read_bytes()[:200])
    for name in ("bitmap.png", "page.svg", "cut.png"):
        with pytest.raises(Refusal, match=f"{name} is not a whole PNG"):
            opened.run(f'handout "{tmp_path / name}"')
    monkeypatch.setattr(limits, "PICTURE_MEGAPIXELS", 1)
    with pytest.raises(Refusal, match="1 megapixels"):
        opened.run(f'handout "{whole}"')
    assert not opened.campaign.handouts


def test_a_note_gives_its_open_pictures_and_none_from_outside_its_folder(opened, tmp_path):
    notes = tmp_path / "vault"
    draw(notes / "Art" / "Zz cove.png", "blue")
    for name in ("vault/cryptGM.png", "vault/trap.png", "vault/plan.png", "outside.png"):
        draw(tmp_path / name)
    (notes / "Cove.md").write_text(
        "A cove.\n\n![[zz cove.png|300]]\n\n![[cryptGM.png]] ![For the DM](plan.png)\n\n"
        "![](../outside.png) ![](https://example.invalid/a.png)\n\n> [!secret]\n> ![[trap.png]]\n"
    )
    opened.run(f'notes "{notes}"')
    assert "outside the folder" in opened.run("handout Cove").text
    assert [looks(one)[1] for one in given(opened)] == [(0, 0, 4)]
    [handout] = opened.campaign.handouts
    assert "png" not in handout.blocks and "the phones" in plain_text(handout.text.blocks)


def test_a_picture_is_served_only_to_those_who_have_it(serve, tmp_path):
    path = draw(tmp_path / "Zztraitor.png")
    served = serve("add Ada", "add Bo", f'handout "{path}" to=Ada')
    ada, page = served.phone("Ada"), served.phone("Ada").page()
    address = page.find("img")["src"]
    assert "Zz" not in str(page)
    assert fetch(ada, address) == (200, *given(served.opened))
    assert [fetch(served.phone(name), address)[0] for name in ("Bo", None)] == [404, 404]
    assert fetch(ada, "?picture=../../campaign.toml")[0] == 404
    served.run("undo")
    assert fetch(ada, address)[0] == 404


def test_the_screen_previews_a_picture_and_says_where_it_shows(play, tmp_path):
    gm = play("add Ada").type(f'handout "{draw(tmp_path / "map.png")}" title=Crypt')
    assert "Pictures: " in gm.overlay and not gm.campaign.handouts
    assert "phones and the TV" in gm.press("<enter>").dock
    assert gm.campaign.handouts[0].title == "Crypt" and given(gm.opened)


def test_a_picture_outlasts_its_file_a_correction_and_a_copy(new_campaign, tmp_path):
    path = draw(tmp_path / "map.png")
    opened = new_campaign("note Slip", f'handout "{path}"')
    path.unlink()
    opened.run("strike 2")
    opened.run(f'saveas "{tmp_path / "copy.toml"}"')
    assert opened.path.name == "copy.toml" and looks(*given(opened))[1] == (4, 0, 0)
