"""A stat block in a linked note is a foe where it lies."""

import pytest

from lighthouse_tui.game.audience import TABLE
from lighthouse_tui.notebook.adventure.stat_blocks import stat_blocks
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.notebook.note_bytes import decode, encode
from tests.referee import refusal, run, sheet

EEL = """It waits.

```statblock
layout: Basic
name: Weir eel
HP: 18 (4d8)
ac: 13
speed: swim 40
traits:
  - name: Slick
    desc: No grip **holds** it.
```
"""


@pytest.fixture
def vault(tmp_path):
    (folder := tmp_path / "vault").mkdir()
    (folder / "Weir.md").write_text(EEL)
    return folder


@pytest.fixture
def linked(new_campaign, vault):
    return lambda *commands: new_campaign(f'notes "{vault}"', *commands)


def test_a_stray_nul_leaves_a_stat_block_readable():
    data = b"Marsh\0 notes\n\n```statblock\nname: Eel\nhp: 4\n```\n"
    read = decode(data, "Eel.md")
    assert [*stat_blocks(Note(read.readable, "Eel.md"))] == ["Eel"]
    assert encode(read.text, read) == data


def test_it_is_fitted_to_the_sheet_and_the_rest_is_noted(linked):
    opened = linked("spawn Weir")
    eel = sheet(opened, "Weir eel")
    assert (eel.pools["hp"].max, eel.numbers["ac"]) == (18, 13)
    assert eel.learned["slick"].text == "No grip holds it."
    assert "Speed: swim 40" in eel.notes and "Basic" not in eel.notes
    assert not opened.campaign.templates and "grip" not in repr(opened.view_for(TABLE))


def test_front_matter_and_a_block_that_extends_another(linked, vault):
    (vault / "Goblin.md").write_text("---\nstatblock: true\nhp: 31\n---\nOurs.")
    (vault / "Old.md").write_text("```statblock\nmonster: Weir eel\nname: Old eel\nhp: 40\n```")
    (vault / "Pool.md").write_text("```statblock\ncreature: Weir eel\n```")
    opened = linked("spawn Goblin", 'prepare Weir npcs="2 Old eels"', "start Weir")
    assert sheet(opened, "Goblin").pools["hp"].max == 31
    old = sheet(opened, "Old eel 2")
    assert (old.pools["hp"].max, old.numbers["ac"]) == (40, 13)
    assert "No template" in refusal(opened, "spawn Pool")


def test_a_correction_keeps_the_foe_as_it_was_brought_on(linked, vault):
    (vault / "Goblin.md").write_text("```statblock\nhp: 31\n```")
    opened = linked("note Rain", "spawn Goblin")
    (vault / "Goblin.md").unlink()
    run(opened, "strike 2")
    assert sheet(opened, "Goblin").pools["hp"].max == 31


def test_a_property_that_is_not_yaml_is_kept_in_the_notes(linked, vault):
    (vault / "Weir.md").write_text(EEL.replace("No grip", "Bite: +4, and no grip"))
    eel = sheet(linked("spawn Weir"), "Weir eel")
    assert eel.numbers["ac"] == 13 and "Bite: +4" in eel.notes and "not valid YAML" in eel.notes


def test_two_that_differ_are_not_guessed_between(linked, vault):
    (vault / "Mill.md").write_text(EEL.replace("13", "15"))
    assert "Mill.md and Weir.md" in refusal(linked(), "spawn Weir")
