"""A campaign's chores on the screen. Keys are counted as the screen asks for them."""

import pytest

from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.settings import campaigns_folder
from tests.referee import order, sheet, story

PARTY = ("add Ada", "add Bo", "add Cy", "add Di")
CAST = (*PARTY, "add Hob npc friend", "add Rat npc count=2 hp=2")


def test_a_fight_starts_in_two_keys_and_ends_in_two(play):
    gm = play(*CAST).use("Actions").use("Start a fight")
    assert (len(order(gm)), gm.keys_needed) == (6, 2)
    gm.use("Actions").use("End the fight")
    assert (order(gm), gm.keys_needed) == ([], 4)


def test_the_item_that_is_typed_is_the_one_used_up(play):
    gm = play("add Ada items=Chain,Chalk", "give Ada Torch 3")
    gm.use("Actions").use("Use an item").press("Torch<enter>")
    assert [one.shown for one in sheet(gm, "Ada").items] == ["Chain", "Chalk", "Torch ×2"]
    assert "Ada uses up Torch" in gm.log


def test_four_roll_together_in_three_keys_with_the_odds_for_each(play):
    gm = play(*CAST, "set Bo body=3").use("Roll").use("Everyone")
    assert all(name in gm.chooser for name in ("Ada", "Bo", "Cy", "Di"))
    assert "Rat" not in gm.chooser
    gm.use("Body")
    assert (len(gm.campaign.choices), gm.keys_needed) == (4, 3)


def test_marked_characters_face_a_threat_together(play):
    gm = play(*CAST).press("2 3 T4<enter>")
    assert [gm.campaign.name_of(one.who) for one in gm.campaign.choices] == ["Bo", "Cy"]


def test_the_default_target_is_a_standing_foe(play):
    gm = play(*CAST, 'damage "Rat 1" 2', "weapon Ada Axe 1d6")
    assert "Ada attacks Rat 2" in gm.press("1a").chooser
    assert "Rat 2 attacks Ada" in gm.press("<escape>7a").chooser


def test_the_actor_and_the_foes_stay_in_view_on_a_small_screen(play):
    gm = play(*CAST, "add Eel npc count=3", "fight", size=(80, 24))
    for _ in range(9):
        assert f"▶ {gm.campaign.name_of(gm.campaign.acting)}" in gm.party
        assert all(name in gm.party for name in ("Rat 1", "Rat 2", "Eel 1", "Eel 3"))
        gm.press("nt")


def test_someone_goes_offstage_and_comes_back_from_the_cast(play):
    gm = play(*CAST).press("5").use("Actions").use("Send offstage")
    assert "Hob" not in gm.party
    gm.use("Actions").use("The group").use("The cast").press("hob")
    assert "last seen in session 1" in gm.screen
    assert "Hob" in gm.press("<enter><escape>").party


def test_ending_a_scene_shows_who_stays(play):
    gm = play(*CAST, 'damage "Rat 1" 2').press("n")
    assert "Stays: Hob and Rat 2" in gm.chooser
    gm.use("Stays").press(" <enter>s")
    assert [one.name for one in gm.campaign.present if one.npc] == ["Rat 2"]


def test_a_drop_is_offered_to_a_player_though_an_enemy_is_selected(play):
    fight = ("add Amp", "add Husk npc health=1", "damage Amp 2", "attack Amp Husk force dice=6")
    gm = play(*fight, "gmturn dice=1", rules="lumen").press("2H<enter>")
    assert "Amp" in story(gm.opened)[-1] and sheet(gm, "Husk").pools["health"].now == 0


def test_own_words_do_not_keep_a_suggestions_tags(play):
    gm = play("add Ada", 'roll Ada body "climb" dice=4,4').press("i<enter>")
    assert len(gm.campaign.outcomes[0].tags) > 1
    assert "Shaken this scene · #climbing #nerve" in gm.press("uiShaken").chooser
    assert gm.press("<enter>").campaign.outcomes[0].tags == ("climbing", "nerve")


def test_real_dice_take_a_total_and_say_that_they_are_on(play):
    gm = play("add Ada").press("r=b9<enter>")
    assert "= 9" in gm.log and "real dice" in gm.header


def test_every_field_of_a_long_sheet_can_be_seen(play):
    traits = " ".join(f"trait{letter}=2" for letter in "abcdefghijklmnopqrstuvwxyz")
    gm = play(f"add Ines {traits} notes=Last", rules="lightspress", size=(80, 24))
    gm.use("Actions").use("See the whole sheet")
    assert "Traitz 2" in gm.overlay and "Last" in gm.overlay


def test_many_campaigns_are_listed_renamed_copied_deleted_and_brought_back(open_screen):
    campaigns_folder().mkdir(parents=True)
    for number in range(8):
        OpenCampaign.create(campaigns_folder() / f"c{number}.toml", title=f"Saga {number}")
    gm = open_screen(campaigns_folder() / "c3.toml").type("add Ada").press("<ctrl+o>")
    assert "▸ Saga 3 open now · played today" in gm.overlay
    assert gm.overlay.count("played today") == 8

    gm.use("Duplicate").press("Twin<enter>")
    assert "Twin" in gm.overlay and "Saga 3" in gm.overlay
    gm.use("Rename").press("Other<enter>").use("Delete").use("Delete it")
    assert "Other" not in gm.overlay and "Twin" not in gm.overlay
    gm.press("deleted<enter><enter>other<enter>")
    assert "Other" in gm.header and "Ada joins" in gm.log
    assert "Other" in gm.press("<ctrl+o>").use("Back to the game").header


@pytest.mark.parametrize("rats", range(1, 12))
def test_the_players_screen_draws_any_crowd_with_a_stash(new_campaign, open_screen, rats):
    path = new_campaign(*PARTY[:2], f"add Rat npc count={rats}", "give party Silver").path
    players = open_screen(size=(80, 24), watched=OpenCampaign.open(path, "watch"))
    assert "Ada" in players.party


def test_correcting_an_attack_keeps_the_damage_that_was_typed(play):
    gm = play(*CAST, "weapon Ada Axe 1d6", "attack Ada Bo melee weapon=Axe damage=9 dice=15")
    gm.press("<tab><enter>+<enter><enter>")
    assert "(corrected)" in gm.log and sheet(gm, "Bo").pools["hp"].now == 1


def test_a_sheets_form_takes_counts_of_items(play):
    gm = play("add Ada").press("<enter>" + "<shift+tab>" * 3 + "Torch x3, 10 foot pole<enter>")
    assert [one.counted for one in sheet(gm, "Ada").items] == ["Torch ×3", "10 foot pole"]


def test_marked_characters_rest_and_real_dice_outlast_the_list_of_campaigns(play):
    gm = play(*PARTY, "damage party 2").press("2 3 R")
    assert [one.pools["hp"].now for one in gm.campaign.party] == [8, 10, 10, 8]
    assert "real dice" in gm.press("r=<escape><ctrl+o>").use("Back to the game").header
    gm.press(".i3<enter>20<enter>1<enter>9<enter>")
    assert order(gm) == ["Bo", "Di", "Ada", "Cy"]
