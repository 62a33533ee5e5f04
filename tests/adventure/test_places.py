"""Places that last, with their people, outcomes and exits, and places made from a note."""

import pytest

from lighthouse_tui.game.adventure.casting import entries_in, roles_in
from lighthouse_tui.game.audience import TABLE
from lighthouse_tui.game.visibility import view_for
from tests.referee import cast, left, refusal, roll, run, seen_by_players

CHAPEL = """# Chapel

## 1. Porch

Beyond the door is the [[#2. Nave]].

## 2. Nave

Steps go down to the [crypt](#3-crypt), or back to the [[#1. Porch|porch]].

**Foes:** two eels

### Complications

- The bell tolls

## 3. Crypt

Zzsomething sleeps here.

Foes: Wigth
NPCs: Old Tam
"""


def present(opened):
    return [one.name for one in opened.campaign.present]


@pytest.fixture
def note(opened, tmp_path):
    (tmp_path / "vault").mkdir()
    path = tmp_path / "vault" / "Chapel.md"
    path.write_text(CHAPEL)
    run(opened, "add Mira", "template Eel hp=3", "template Wight", f'notes "{path.parent}"')
    return path


def test_a_place_is_as_it_was_left(opened):
    run(opened, "add Mira", "template Eel hp=7", 'prepare Weir npcs="Eel x2d1"', "prepare Loft")
    run(opened, "start Weir", 'damage "Eel 1" 3', 'damage "Eel 2" 7', "start Loft")
    assert present(opened) == ["Mira"]
    run(opened, "next session", "start Weir")
    assert (present(opened), left(opened, "Eel 1", "hp")) == (["Mira", "Eel 1"], 4)
    assert cast(opened) == ["Mira", "Eel 1", "Eel 2"]


def test_someone_who_was_sent_off_is_not_waiting_there(opened):
    run(opened, "prepare Inn npcs=Hob", "prepare Yard", "start Inn", "start Yard", "start Inn")
    run(opened, "offstage Hob", "start Yard", "start Inn")
    assert present(opened) == []


def test_a_companion_comes_along_until_left_behind(opened):
    run(opened, 'prepare Inn npcs="Hob, Pip"', "prepare Marsh", "prepare Ford", "start Inn")
    run(opened, "start Marsh with=Pip", "start Ford")
    assert present(opened) == ["Pip"]
    run(opened, "start Inn off=Pip")
    assert present(opened) == ["Hob"]
    run(opened, "start Ford")
    assert present(opened) == ["Pip"]


def test_the_party_stays_at_a_place_until_a_scene_has_another_title(opened):
    run(opened, "prepare Inn", "start Inn", "next scene", "downtime", "next session")
    assert opened.campaign.place == "Inn"
    assert view_for(opened.campaign, opened.rules, TABLE).place == ""
    run(opened, "start Inn", "reveal Inn", "next scene")
    assert view_for(opened.campaign, opened.rules, TABLE).place == "Inn"
    run(opened, 'next scene "On the road"')
    assert opened.campaign.place == ""


def test_an_outcome_of_a_place_bears_only_there_and_follows_its_new_title(opened):
    def difficulty(who):
        return roll(opened, f"roll {who} awareness #stealth dice=4,4")["difficulty"]

    run(opened, "add Mira", "prepare Zzgate npcs=Hob", "prepare Yard")
    assert "at no place" in refusal(opened, "outcome here 3 Alert")
    run(opened, "start Zzgate", "outcome here 3 Alert #stealth")
    assert (difficulty("Mira"), difficulty("Hob")) == (3, 3)
    assert "Zz" not in repr(view_for(opened.campaign, opened.rules, TABLE))
    run(opened, "start Yard", "prepare Zzgate rename=Zzdoor")
    assert difficulty("Mira") == 1
    assert view_for(opened.campaign, opened.rules, TABLE).outcomes == ()
    run(opened, "start Zzdoor")
    assert difficulty("Mira") == 3
    run(opened, "clear here Alert")
    assert opened.campaign.outcomes == ()
    assert "Zz" not in seen_by_players(opened)


def test_a_character_called_here_keeps_their_name(opened):
    run(opened, "add Hereward", "prepare Gate", "start Gate", "outcome here 3 Lame")
    assert opened.campaign.name_of(opened.campaign.outcomes[0].who) == "Hereward"


def test_the_sections_of_a_note_become_places_with_exits_and_foes(opened, note):
    made = opened.run("places Chapel")
    assert made.data["places"] == ["1. Porch", "2. Nave", "3. Crypt"]
    assert "Did you mean Wight?" in made.text
    assert opened.run("start Nave").data["exits"] == ["3. Crypt", "1. Porch"]
    assert present(opened) == ["Mira", "Eel 1", "Eel 2"]
    assert "Nave" not in seen_by_players(opened)
    assert "Wigth" in opened.run("start Crypt").text and "Tam" not in made.text
    assert [one.name for one in opened.campaign.present if one.friend] == ["Old Tam"]


def test_exits_and_foes_may_be_written_without_links(opened, note):
    note.write_text(
        "## 1. Hall\nUrns. **Monsters:** 2 eels. They fear the wight.\nA crack opens on area 3.\n"
        "## 2. The well\nIt is 3 feet wide.\n- **Exits:** north to the Hall, 2 ladders\n"
        "## 3. Throne\nExits: Well (locked), 1\n"
    )
    run(opened, "places Chapel")
    exits = [opened.run(f"start {n}").data["exits"] for n in (3, 2, 1)]
    assert exits == [["2. The well", "1. Hall"], ["1. Hall"], ["3. Throne"]]
    assert present(opened) == ["Mira", "Eel 1", "Eel 2"]


def test_a_list_of_foes_that_cannot_come_on_is_named_and_bars_no_way(opened, note):
    note.write_text("## Cave\nCreatures: 1000 bats, an eel\n## Pit\n")
    assert '"1000 bats" is left out' in opened.run("places Chapel").text
    run(opened, "start Cave")
    assert present(opened) == ["Mira", "Eel"]


def test_striking_a_move_leaves_the_party_and_its_company_where_they_were(opened):
    run(opened, "prepare Inn npcs=Hob", "prepare Ford", "start Inn", "start Ford", "note Dusk")
    run(opened, "strike 2")
    assert (opened.campaign.place, present(opened)) == ("Inn", ["Hob"])


def test_an_edit_to_the_note_shows_in_its_places(opened, note):
    run(opened, "places Chapel", "start Nave", "start Porch")
    note.write_text(CHAPEL.replace("2. Nave", "2. Aisle").replace("Beyond", "[[#3. Crypt]]. Past"))
    run(opened, "places Chapel")
    assert opened.run("start Porch").data["exits"] == ["3. Crypt", "2. Aisle"]
    run(opened, "start Aisle")
    assert present(opened) == ["Mira", "Eel 1", "Eel 2"]


def test_a_correction_brings_on_those_whom_the_note_listed_at_the_time(opened, note):
    run(opened, "places Chapel", "note Dusk", "start Nave", 'damage "Eel 2" 1')
    note.unlink()
    run(opened, "correct 3 note Dawn")
    assert (opened.campaign.place, left(opened, "Eel 2", "hp")) == ("2. Nave", 2)


@pytest.mark.parametrize(
    ("prose", "entries"),
    [
        ("2d4 hungry wolves and a Bog hag", ["Wolf x2d4", "Bog hag"]),
        ("Three of the wolf's cubs", []),
        ("Wolf ×3, werewolf", ["Wolf x3"]),
    ],
)
def test_prose_names_templates_and_counts_them(prose, entries):
    assert [one.entry for one in roles_in(prose, ["Wolf", "Hag", "Bog hag"])] == entries


def test_a_line_of_npcs_keeps_names_and_drops_asides():
    line = "Old Tam (asleep), two rats; none if it is daytime"
    assert entries_in(line, ["Rat"]) == ["Old Tam", "Rat x2"]
