"""Notes on the screen: finding, reading, keeping in view, writing and handing out."""

import shutil

import pytest

from lighthouse_tui.open_campaign import OpenCampaign
from tests.notebook.test_notebook_commands import make_vault
from tests.referee import seen_by_players


@pytest.fixture
def vault(tmp_path):
    return make_vault(tmp_path / "vault")


@pytest.fixture
def with_notes(play, vault):
    return lambda *commands, **options: play(
        "add Mira", f'notes "{vault}"', *commands, **options
    ).poll()


def test_a_note_is_two_keys_and_a_few_letters_away_and_its_links_go_both_ways(with_notes):
    gm = with_notes(size=(80, 24)).press("/inn<enter>")
    assert "Low beams" in gm.overlay
    assert "a ferret" in gm.press("<tab><enter>").overlay
    assert "Low beams" in gm.press("<left>").overlay
    assert "a ferret" in gm.press("<right>").overlay
    assert "Low beams" in gm.click("overlay", "Inn").overlay


def test_dice_and_tables_in_a_note_are_rolled_into_the_log(with_notes):
    gm = with_notes().type("read Inn").click("overlay", "1d4")
    assert "1d4" in gm.dock and "1d4" in gm.log
    assert "Guests (" in gm.press("<tab><enter>").log


def test_a_pinned_note_stays_in_view_through_a_roll_and_follows_its_file(with_notes, vault):
    gm = with_notes().press("/odo<ctrl+l>")
    assert "Pinned · Odo" in gm.chooser and "ferret" in gm.chooser
    assert "Mixed result" in gm.press("r=b34<enter>").chooser
    assert "ferret" in gm.press("x").chooser
    (vault / "Odo.md").write_text("Has sold the stoat.")
    assert "stoat" in gm.poll().chooser
    assert "stoat" not in gm.press("ns").chooser


def test_a_wide_screen_keeps_the_note_beside_an_open_choice(with_notes):
    gm = with_notes("pin Odo", size=(170, 40)).press("r=b34<enter>")
    assert "ferret" in gm.notes and "Mixed result" in gm.chooser
    assert "ferret" in gm.press("<shift+tab><enter>").overlay


def test_reading_a_prepared_scene_does_not_start_it(with_notes):
    gm = with_notes('prepare Odo notes="He lies"').press("P<ctrl+r>")
    assert "He lies" in gm.overlay and "ferret" in gm.overlay
    assert gm.campaign.scenes and not gm.campaign.scene_title
    gm.press("<escape>").type("start Odo")
    assert "He lies" in gm.chooser and "ferret" in gm.chooser


def test_the_first_note_makes_a_folder_beside_the_save(play, tmp_path):
    gm = play().press("/Harbour<enter>One.<enter><enter>").paste("Two.\r\n\r\nThree.")
    gm.press("<escape>")
    assert (tmp_path / "campaign.notes" / "Harbour.md").read_text() == "One.\n\nTwo.\n\nThree."
    assert "Three." in gm.press("/harb<enter>").overlay


def test_quitting_in_the_editor_saves_and_ctrl_c_only_copies(with_notes, vault):
    gm = with_notes().press("/odo<ctrl+e>More<shift+left><ctrl+c><end><ctrl+v><ctrl+q>")
    gm.quit()
    assert (vault / "Odo.md").read_text().endswith("\nMoree")


def test_typing_that_was_never_saved_is_offered_on_the_next_launch(with_notes, open_screen):
    gm = with_notes().press("/odo<ctrl+e>Lost words").poll()
    again = open_screen(gm.opened.path).poll()  # as after a kill: the first never left
    assert "Odo.md has typing that was never saved" in again.dock
    assert "Lost words" in again.press("/<enter>").overlay


def test_another_campaign_on_the_vault_is_not_given_that_typing(with_notes):
    with_notes().press("/odo<ctrl+e>Lost words").poll()
    other = with_notes()
    assert "never saved" not in other.dock
    assert "ferret" in other.press("/odo<ctrl+e>").overlay and "Lost" not in other.overlay


def test_a_characters_notes_keep_their_paragraphs_in_the_editor_and_in_the_form(play):
    gm = play("add Mira").press(".nOne<enter><enter>Two<escape>")
    assert gm.campaign.characters[0].notes == "One\n\nTwo"
    gm.press("<enter><up><up>").paste("!\n\nThree").press("<enter>")
    assert gm.campaign.characters[0].notes == "One\n\nTwo!\n\nThree"


def test_a_handout_is_previewed_and_then_reaches_the_players_screen(with_notes, open_screen):
    gm = with_notes().press("/inn<enter>h<enter>")
    shown, left_out = gm.overlay.split("Left out: 2 parts")
    assert "Low beams" in shown and "Zz" not in shown and not gm.campaign.handouts
    assert "Zzfront" in left_out and "Secret Zzcellar" in left_out
    players = open_screen(watched=OpenCampaign.open(gm.opened.path, "watch"))
    gm.press("<enter>")
    assert "Low beams" in players.poll().notes and "Zz" not in players.screen
    assert "Handout: Inn" in players.log
    gm.press("<escape>ns")
    assert not players.poll().shows("notes")
    assert "Low beams" in players.press("<left>").notes


def test_a_key_puts_back_a_part_and_another_changes_the_title(with_notes):
    gm = with_notes(size=(80, 24)).type("handout Inn").press("<right> ")
    assert "Zzcellar" in gm.overlay.split("Left out: 1 part")[0]
    assert "Zzcellar" not in gm.press(" ").overlay.split("Left out: 2 parts")[0]
    gm.press(" n<ctrl+u>A tavern<enter><enter>")
    (handout,) = gm.campaign.handouts
    assert handout.title == "A tavern"
    assert "Zzcellar" in handout.blocks and "Zzfront" not in handout.blocks


@pytest.mark.parametrize(
    ("keys", "title"),
    [
        ("/eel<enter>h<enter>", "The Eel"),
        (":read the eel<enter>h<enter>", "The Eel"),
        ("/inn<enter><tab><enter>h", "the landlord"),
    ],
)
def test_a_note_is_handed_out_under_the_name_that_led_to_it(with_notes, keys, title):
    gm = with_notes().press(f"{keys}<enter>")
    assert [one.title for one in gm.campaign.handouts] == [title]


def test_the_second_section_of_one_name_is_the_one_that_is_picked(with_notes, vault):
    (vault / "Keep.md").write_text("# Hall\n## Read aloud\nZzdust\n# Yard\n## Read aloud\nHens")
    gm = with_notes().type("read Keep").press("h" + "<down>" * 4 + "<enter><enter>")
    (handout,) = gm.campaign.handouts
    assert "Hens" in handout.blocks and "Zz" not in handout.blocks


def test_a_folder_that_goes_missing_is_said_once(with_notes, vault):
    gm = with_notes("pin Odo")
    shutil.rmtree(vault)
    assert "vault" in gm.poll().dock
    assert "rolls Body" in gm.press("rb").log and "vault" not in gm.poll().dock


def test_a_line_is_starred_and_the_story_is_saved_for_the_players(play, tmp_path):
    gm = play("note Ansel has the key", "note Zzplan secret").press("<tab><up>.s")
    assert "★ Ansel has the key" in gm.log
    assert "Zzplan" in gm.pick("recap story").overlay
    gm.press("<right>s")
    saved = (tmp_path / "campaign.notes" / "Session 1 for the players.md").read_text()
    assert "Ansel" in saved and "Zzplan" not in saved


def test_the_search_fills_in_as_the_notes_are_indexed(with_notes, monkeypatch):
    gm = with_notes()
    notes = gm.opened.host.notes
    with monkeypatch.context() as indexing:
        indexing.setattr(notes, "search", lambda words: ([], "Still reading the notes."))
        assert "Odo" not in gm.press("/odo").poll().overlay
    assert "note Odo" in gm.poll().overlay


def test_the_palette_saves_a_note_that_it_takes_the_gm_away_from(with_notes, vault):
    gm = with_notes().press("/odo<ctrl+e> Limps.<ctrl+p>roll<enter>")
    assert "Roll · Mira" in gm.chooser and not gm.shows("overlay")
    assert (vault / "Odo.md").read_text().endswith(" Limps.")


def test_what_lies_in_a_secret_callout_is_rolled_in_secret(with_notes, vault):
    table = "> | d2 | Zz |\n> |-|-|\n> | 1 | Zzrat |\n> | 2 | Zzbat |\n"
    (vault / "Crypt.md").write_text(f"> [!secret]\n> 7d13 of them\n>\n{table}\n3d4 steps", "utf-8")
    gm = with_notes().type("read Crypt").press("<tab><enter>" * 3)
    seen = seen_by_players(gm.opened)
    assert all(words in gm.log for words in ("7d13", "Zz", "3d4"))
    assert "3d4" in seen and "7d13" not in seen and "Zz" not in seen
