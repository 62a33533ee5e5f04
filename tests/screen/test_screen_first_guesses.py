"""The key or the word that someone new would try first leads to the job."""

from lighthouse_tui.game.activities.task import activities_in
from lighthouse_tui.storage.rulesets import read_ruleset

SMALL = {"size": (80, 24)}


def test_a_new_clock_is_selected_and_plus_and_minus_tick_it(play):
    gm = play("add Ada", "clock Dawn 4", rules="forged", **SMALL).press("CAlarm<enter>")
    assert "+ - tick" in gm.consequences
    assert "1/6" in gm.press("++-").consequences and "0/4" in gm.consequences


def test_a_vow_is_sworn_from_the_moves_or_from_a_clock(play):
    gm = play("add Ada", rules="ironsworn", **SMALL)
    gm.press("Mvow<enter>Home<tab>epic<enter>").press("C<ctrl+r><enter>Kin<tab>epic<enter>")
    assert "Home · epic" in gm.consequences and "Kin · epic" in gm.consequences


def test_adding_someone_leads_to_the_foes(play):
    gm = play("add Ada", rules="pbta", **SMALL).press("A<ctrl+f>goblin<enter><enter>")
    assert "Goblin" in gm.party


def test_a_foe_of_an_unknown_name_can_be_made(play):
    gm = play("add Ada", rules="pbta", **SMALL)
    assert "Yeti" in gm.press("<ctrl+p>foes by name<enter>2 yeti<enter><enter><enter>").party


def test_someone_made_up_is_selected(play):
    gm = play("add Ada", **SMALL).press("A<ctrl+r>").press("<escape>d1<enter>")
    assert "loses 1" in gm.log and "Ada loses" not in gm.log


def test_an_ampersand_is_read_as_and():
    rules = read_ruleset("pbta")[0]
    assert "hacking" not in activities_in(rules, "Hack & Slash")


def test_an_undo_gives_no_total(new_campaign):
    with new_campaign("add Ada", "damage Ada 2") as opened:
        assert opened.run("undo").text == "Undid: Ada loses 2 HP"


def test_aid_is_offered_only_where_it_would_change_the_result(play):
    gm = play("add Ada", rules="pbta")
    assert "Aid roll" in gm.press(":roll Ada str dice=4,5<enter>").chooser
    assert "Aid roll" not in gm.press(":roll Ada str dice=5,5<enter>").chooser


def test_a_known_foes_name_is_not_taken_for_a_players(play):
    gm = play("add Ada", rules="pbta", **SMALL).press("Agoblin<enter>").use("Bring on")
    assert [one.name for one in gm.campaign.present if one.is_foe] == ["Goblin"]


def test_the_palette_finds_a_foe(play):
    gm = play("add Ada", rules="pbta", **SMALL).press("<ctrl+p>troll<enter><enter><enter>")
    assert [one.name for one in gm.campaign.present if one.is_foe] == ["Troll"]
