"""An adventure written as one note: its sections, its foes' numbers, its treasure and its story."""

import pytest

from lighthouse_tui.game.audience import TABLE
from tests.referee import refusal, run, seen_by_players, sheet

MINE = """# The Salt Mine
## Factions
- **Diggers** - want the shaft back.
- Salt Guild: wants it
  - Zzspies: many
- [[Crown]]
- They all hate one another.
## Brinemouth
The road climbs to the [[#1. Adit]].
## The mine
### 1. Adit
**Monsters:** 3 Salt Wights (HP 6, morale 8, pick d6)
**Treasure:** 2d1 gp each, 1,200 cp, 50 ft rope and a ring (Zzcursed)
- [ ] Clue: the props were sawn through %%Zzforeman%%
- [ ] Zzbuy snacks

> [!secret] Treasure: a Zzpearl

Exits: a hidden crawl to [[#3. Sump]], [[#2. Gallery]]
#### Complications
- Zzroof falls
### 2. Gallery
[[#Old Gorse]] and 2 Salt Wights. Exits: Adit, Sump (secret)
### 3. Sump
Something swims here, with HP 30.
## NPCs
### Old Gorse
HP 16, AC 14, maul +3 (1d10). Zzbrother of the foreman.
## Wandering monsters
|d1|Meet|
|-|-|
|1|2 Diggers|
"""


@pytest.fixture
def note(opened, tmp_path):
    (tmp_path / "vault").mkdir()
    path = tmp_path / "vault" / "Mine.md"
    path.write_text(MINE)
    run(opened, "add Mira", f'notes "{path.parent}"')
    return path


def numbers(who):
    return who.name, who.pools["hp"].max, who.numbers["ac"], [o.weapon for o in who.items]


def test_every_section_is_a_place_or_is_named_as_none(opened, note):
    made = opened.run("places Mine")
    assert made.data["places"] == ["Brinemouth", "1. Adit", "2. Gallery", "3. Sump"]
    assert "Not places: Factions, NPCs, Old Gorse and Wandering monsters." in made.text
    assert '"morale 8"' in made.text and "Something swims here, with HP 30" in made.text
    run(opened, "places Mine with=Old without=Brine")
    assert [one.title for one in opened.campaign.scenes][-2:] == ["3. Sump", "Old Gorse"]
    assert len(opened.campaign.scenes) == 4
    assert [one.text for one in opened.campaign.clues] == ["The props were sawn through"]
    assert [one.name for one in opened.campaign.factions] == ["Diggers", "Salt Guild", "Crown"]
    assert "sawn" not in seen_by_players(opened) and "Diggers" not in seen_by_players(opened)


def test_a_clue_needs_no_checkbox(opened, note):
    note.write_text(
        "## Hall\nBoot prints.\n**Clue:** she walked in\nalone %%Zz\nFoes: Zz%%\nExits: Crypt\n"
        "## Crypt\n- Clue: a pay chit\n- a bucket\n\nNo clue: here\n## Clues\nAny.\n- A seal\n"
    )
    run(opened, "places Mine")
    clues = [one.text for one in opened.campaign.clues]
    assert clues == ["She walked in alone", "A pay chit", "A seal"]


def test_a_foe_has_the_numbers_that_the_note_gives_it_anywhere(opened, note):
    run(opened, "places Mine", "start Gallery", "bring 2 Diggers")
    assert [numbers(one) for one in opened.campaign.present[1:3]] == [
        ("Old Gorse", 16, 14, ["1d10"]),
        ("Salt Wight 1", 6, 10, ["d6"]),
    ]
    assert sheet(opened, "Old Gorse").numbers["attack"] == 3
    assert opened.campaign.present[-1].name == "Digger 2"


@pytest.mark.parametrize(
    "written",
    [
        "Foes: 2 ghouls (HP 7, AC 13, axe d8)",
        "Foes: Ghoul x2 (7 hp; AC: 13; axe (d8))",
        "Monsters: two Ghouls — HP 7 (2d6), Armor Class 13, axe d8 damage",
        "**Foes:** 2 Ghouls\nHP 7 AC 13, axe d8",
        "Foes:\n- 2 Ghouls: HP 7, AC 13, axe d8",
        "2 Ghouls (HP 7, AC 13, axe d8)",
    ],
)
def test_numbers_are_read_however_they_are_written_and_overrule_a_template(opened, note, written):
    note.write_text(f"## Pit\n{written}\n## Well\n")
    run(opened, "template Ghoul hp=99")
    assert "Not understood" not in opened.run("places Mine").text
    run(opened, "start Pit")
    assert [numbers(one) for one in opened.campaign.present[1:]] == [
        (f"Ghoul {n}", 7, 13, ["d8"]) for n in (1, 2)
    ]


def test_a_foe_in_a_secret_part_of_a_room_comes_on_in_secret(opened, note):
    note.write_text("## Secret pit\nFoes: Bat\n## Well\n> [!secret]\n> Foes: Zzmimic (HP 4)\n")
    run(opened, "places Mine", "start Secret", "note Dusk", "start Well")
    assert sheet(opened, "Zzmimic").pools["hp"].max == 4
    assert "Bat" in seen_by_players(opened) and "Zz" not in seen_by_players(opened)


def test_a_secret_exit_is_marked_and_comes_last(opened, note):
    run(opened, "places Mine")
    assert opened.run("start Adit").text.endswith("Exits: 2. Gallery and 3. Sump (secret)")
    assert opened.run("start Gallery").text.endswith("Exits: 1. Adit and 3. Sump (secret)")


@pytest.mark.parametrize(
    "written",
    [
        "Exits: \x1b[1;31mWell\x1b[0m, Sump (secret)",
        "\x1b[1mExits:\x1b[m Well, Sump (secret)",
        "Exits: Well\0, Sump (secret)",
        "Exits: [[#\x1b[32mWell\x1b[0m]], a \x1b[31mhidden\x1b[0m crawl to [[#Sump]]",
    ],
)
def test_a_colour_code_or_a_nul_loses_no_exit(opened, note, written):
    note.write_text(f"## Pit\n{written}\n## Well\n## Sump\n{'Wet. ' * 50}")
    assert run(opened, "places Mine", "start Pit").text.endswith("Exits: Well and Sump (secret)")


def test_treasure_is_rolled_and_taken_once_without_the_gms_remarks(opened, note):
    run(opened, "places Mine", "start Adit", "treasure", 'prepare "1. Adit" notes=Wet')
    counts = {one.name: one.count for one in opened.campaign.stash}
    assert counts == {"gp": 6, "cp": 1200, "50 ft rope": 1, "Ring": 1}
    assert "secret treasure" in refusal(opened, "treasure")
    assert "Zz" not in seen_by_players(opened)
    run(opened, "treasure Mira only=Zzpearl", 'give Mira "4d1 gp"')
    assert [one.counted for one in sheet(opened, "Mira").items] == ["Zzpearl", "gp ×4"]


def test_a_handout_leaves_out_what_a_place_is_run_from(opened, note):
    note.write_text(MINE.replace("**Monsters", "Wet rock. **Monsters").replace("Zzbuy", "Buy"))
    run(opened, 'handout "Mine#1. Adit"')
    given = opened.campaign.handouts[0].blocks
    assert "Wet rock" in given
    assert not [one for one in ("Zz", "Wights", "gp", "props", "crawl") if one in given]


def test_the_players_story_tells_the_evening_and_names_places_once_they_are_shared(opened, note):
    run(opened, "places Mine", "start Brinemouth", "meet Hob", "note Hired", "start Adit")
    run(opened, 'damage "Salt Wight 1" 9', "loot", "treasure", "reveal The", "rest party")
    run(opened, "start Brinemouth", "next day", "gain Diggers standing 1", "downtime xp=2")
    story = opened.run("recap story players").text
    told = ["met Hob", "took Pick from Salt Wight 1", "got 6 gp", "sawn", "rested", "Day 2"]
    assert not [one for one in [*told, "Mira earned 2 XP"] if one not in story]
    assert "Adit" not in story
    run(opened, "visited")
    story = opened.run("recap story players").text
    assert "## 1. Adit" in story and "## Brinemouth → Day 2" in story
    assert not [one for one in ("Gallery", "Sump", "Diggers", "Zz") if one in story]
    reminder = opened.run("next session").text
    assert "Adit (secret)" not in reminder and "Diggers: warm (+1)" in reminder
    run(opened, "note Morning")
    assert "## Brinemouth\n\n- Morning" in opened.run("recap story players").text
    run(opened, "start Gallery")
    story = opened.run("recap story players").text
    assert "## Brinemouth\n\n- Morning" in story and "Gallery" not in story


def test_a_reminder_puts_nothing_under_the_wrong_place(opened, note):
    run(opened, "places Mine", "start Brinemouth", "start Adit", "note Fought", "start Sump")
    run(opened, "start Adit")
    lines = [one.strip() for one in opened.run("next session").text.splitlines()]
    assert lines[3:6] == ["1. Adit", "The party met Salt Wight 1, 2 and 3.", "Fought."]


def test_reading_the_note_again_does_not_name_the_partys_secret_place(opened, note):
    run(opened, "places Mine", "start Sump")
    note.write_text(MINE + "## Quay\nExits: Brinemouth\n")
    opened.run("places Mine")
    assert opened.campaign.scene_title == "3. Sump" and not opened.view_for(TABLE).scene_title
