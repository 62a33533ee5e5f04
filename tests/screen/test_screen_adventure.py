"""Running an adventure from the screen, with the keys that it shows."""

import pytest

from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.examples import copy_example

ROOMS = ["Porch", "Nave", "Crypt", "Vestry", "Belfry", "Well", "Ossuary", "Altar"]
CHAPEL = "\r\n".join(
    f"## {room}\r\n\r\nThe {room.lower()} drips. On to [[#{ROOMS[(at + 1) % 8]}]].\r\n\r\n"
    f"- [ ] Search the {room.lower()}\r\n"
    for at, room in enumerate(ROOMS)
)


@pytest.fixture
def note(tmp_path):
    (tmp_path / "vault").mkdir()
    path = tmp_path / "vault" / "Chapel.md"
    path.write_bytes(CHAPEL.encode())
    return path


@pytest.fixture
def gm(play, note):
    """At the porch."""
    return play("add Mira", f'notes "{note.parent}"', "places Chapel", "start Porch").poll()


def test_a_note_becomes_places_in_three_keys_and_each_exit_is_one_key(play, note):
    gm = play("add Mira", f'notes "{note.parent}"').poll()
    gm.opened.host.notes.notebook.refresh()
    gm.use("Places").use("Places from a note").use("Make places")
    assert ([one.title for one in gm.campaign.scenes], gm.keys_needed) == (ROOMS, 3)
    gm.use("Go there").use("Nave")
    assert (gm.campaign.place, gm.keys_needed) == ("Nave", 5)
    assert "The nave drips" in gm.chooser and "porch drips" not in gm.chooser
    assert gm.use("Back to Porch").campaign.place == "Porch"


def test_an_edit_to_the_note_shows_in_the_text_and_the_exits(gm, note):
    note.write_text(CHAPEL.replace("porch drips.", "porch is dry. A [[#Well]]."))
    assert "porch is dry" in gm.poll().chooser
    assert "F3 Well F4 Nave" in gm.chooser


def test_a_success_gives_way_to_the_text_once_play_moves_on(gm):
    assert "Success" in gm.type("ruling Mira success").chooser
    assert "Success" not in gm.type("note Quiet").chooser
    assert "Success" in gm.press("[").chooser
    assert "The nave drips" in gm.press("<f3>").chooser
    assert "Mixed" in gm.type("ruling Mira mixed").press("<f3>").chooser


def test_a_checkbox_is_ticked_while_reading_and_nothing_else_changes(gm, note):
    gm.press("<shift+tab><enter><tab><tab>").use("Tick")
    assert note.read_bytes() == CHAPEL.replace("[ ]", "[x]", 1).encode()
    assert "✓ Search the porch" in gm.overlay
    gm.use("Tick")
    assert note.read_bytes() == CHAPEL.encode()


def test_the_right_box_is_ticked_below_properties_and_comments(play, note):
    text = "---\na: 1\n---\n%%\n- [ ] no\n%%\n- [ ] one %%x\ny%%\n\t- [ ] two\n\n> 1. [X] three\n"
    note.write_text(text, "utf-16")
    gm = play(f'notes "{note.parent}"').poll().type("read Chapel")
    gm.press("<tab><tab><enter><tab><enter>")
    assert note.read_text("utf-16") == text.replace("[ ] two", "[x] two").replace("[X]", "[ ]")


def test_a_checkbox_in_a_characters_own_notes_is_ticked_as_a_step(play):
    gm = play('add Mira notes="- [ ] Pay Hob"').press(".n<tab><enter>")
    assert gm.campaign.characters[0].notes == "- [x] Pay Hob"


def test_places_can_be_made_with_titles_that_the_players_see(gm):
    gm.opened.host.notes.notebook.refresh()
    assert all(one.secret for one in gm.campaign.scenes)
    assert not any(one.secret for one in gm.press("P#").use("With titles").campaign.scenes)


MILL = """## Yard
Foes: 2 Mill Rats (HP 1, AC 2)
Treasure: 3d1 gp each, a lamp (Zzcursed)
- [ ] Clue: the wheel was jammed

The dog fears the [[#Miller]]. A ladder leads to the [[#Loft]].
> [!secret] A hatch opens on the [[#Race]].
## Loft
## Race
## Miller
HP 9, flail d8
"""


@pytest.fixture
def mill(play, note):
    note.write_text(MILL)
    return play("add Mira", f'notes "{note.parent}"', "places Chapel", "start Yard").poll()


def test_the_gm_sees_which_sections_are_places_and_changes_that(mill):
    assert "[ ] Miller · a person" in mill.type("places Chapel").overlay
    mill.press("34").use("Make places")
    assert [one.title for one in mill.campaign.scenes] == ["Yard", "Loft", "Miller"]


def test_a_room_offers_its_secret_exit_last_and_its_treasure_and_boss_once(mill):
    assert "F3 Loft F4 Race (secret)" in mill.chooser
    mill.use("Take the treasure").use("Take it").use("Bring on Miller")
    assert [one.counted for one in mill.campaign.stash] == ["gp ×6", "Lamp"]
    assert mill.campaign.present[-1].pools["hp"].max == 9
    assert "Take the treasure" not in mill.chooser and "Bring on" not in mill.chooser
    assert "Take the treasure" in mill.press("uu").chooser


def test_a_clues_checkbox_is_the_clue_in_the_list(mill, note):
    mill.press("<shift+tab><enter>")
    while "Tick" not in mill.screen:
        mill.press("<tab>")
    assert "✓ Clue" in mill.use("Tick").overlay and "Found out: The wheel" in mill.press("q").log
    assert "□ Clue" in mill.press("u").chooser
    assert "✓ Clue" in mill.press("J<enter>").chooser
    assert note.read_text() == MILL and len(mill.campaign.clues) == 1


def test_looting_is_offered_only_if_the_fallen_carry_something(mill):
    mill.type("fight").type('damage "Mill Rat 1","Mill Rat 2" 5')
    assert "every foe is down" in mill.chooser and "loots" not in mill.chooser
    assert "l loots" in mill.type('give "Mill Rat 1" Cheese').chooser


def test_one_key_names_the_places_visited_when_the_session_ends(mill):
    mill.press("<f3>nd<enter>")
    assert "Yard → Loft" not in mill.overlay
    assert "Yard → Loft" in mill.use("Name places").overlay
    assert [one.title for one in mill.campaign.scenes if one.secret] == ["Race"]


def test_a_friend_is_left_behind_or_taken_along(gm):
    gm.type("add Hob npc friend").press("<f3>")
    assert "Left behind: Hob" in gm.dock
    gm.press("uP").use("Go, taking").press(" <enter><f3>")
    assert (gm.campaign.place, gm.campaign.present[-1].name) == ("Crypt", "Hob")


def test_a_clue_a_thread_and_a_faction_each_take_three_keys(play):
    gm = play("add Mira", 'thread "Who?"', "faction Guild", "clue Salt", "clue Wick")
    gm.use("Clues").press("d").use("Found")
    assert [one.text for one in gm.campaign.clues if one.found] == ["Wick"]
    gm.use("Clues").press("b").use("Worse").use("Close")
    assert gm.campaign.factions[0].standing == -1
    gm.use("Clues").press("a").use("Settled")
    assert gm.campaign.threads == ()


def test_what_is_added_to_the_list_is_selected_and_can_be_shown(play):
    gm = play("clue Salt").press("JFGuild<enter>").use("Show the players")
    assert not gm.campaign.factions[0].secret
    gm.use("New clock").press("Buyout<enter>").use("Tick")
    assert "Buyout 1 of 6" in gm.overlay


def test_answers_on_the_spot(play):
    gm = play("add Mira").press("L").use("Yes or no").use("Likely")
    assert "Yes or no? · likely" in gm.log
    gm.press("L").use("Someone new")
    assert gm.campaign.characters[-1].friend and "Quirk:" in gm.screen


def test_a_drawn_encounter_comes_on_with_one_key_and_never_holds_up_play(play, tmp_path):
    (tmp_path / "marsh.md").write_text("# Marsh\n|d1|Meet|\n|-|-|\n|1|Two eels|\n")
    gm = play("add Mira", "template Eel", f'import "{tmp_path / "marsh.md"}"')
    assert "Roll · Mira" in gm.press("Lmarsh<enter>r").screen
    gm.press("<escape>L<enter>").use("Bring on Eel x2")
    assert [one.name for one in gm.campaign.present] == ["Mira", "Eel 1", "Eel 2"]


def test_two_tables_that_were_drawn_together_come_first(play):
    gm = play("add Mira").press("Lrum<tab>quirk<enter>L<enter>")
    assert gm.log.count("Rumours + NPC quirks") == 2


def test_every_place_of_the_example_can_be_reached_and_its_foes_are_known(tmp_path):
    copy_example("saltmere", tmp_path / "game.toml")
    with OpenCampaign.open(tmp_path / "game.toml", "script") as opened:
        titles = [one.title for one in opened.campaign.scenes]
        assert opened.run('places "The dark lamp"').data == {"places": titles, "unknown": []}
        reached = [opened.campaign.place]
        for title in reached:
            exits = opened.run(f'start "{title}"').data["exits"]
            reached += [one for one in exits if one not in reached]
        assert sorted(reached) == sorted(titles)
