"""LUMEN: pools of d6, and battles in which only the players roll."""

import re

import pytest

from lighthouse_tui.game.sheets.fields import lists_of
from lighthouse_tui.storage.rulesets import shipped_text
from lighthouse_tui.storage.saves import read_save
from tests.referee import left, names, refusal, roll, run, running, sheet


@pytest.fixture
def opened(new_campaign):
    return new_campaign(
        'add Sable force=3 harm=2 powers="Flare,Eclipse (3)" weapons="Lance (4 close)"',
        "add Quill",
        "add Husk npc count=2 health=4 harm=3 moves=Lunge",
        rules="lumen",
    )


def test_the_highest_die_decides(opened):
    rolls = [roll(opened, f"roll Sable force dice=1,{face},1") for face in range(1, 7)]
    assert [one["total"] for one in rolls] == [1, 2, 3, 4, 5, 6]
    assert [one["result"] for one in rolls] == ["failure"] * 2 + ["mixed"] * 2 + ["success"] * 2


def test_dice_gained_and_lost_add_up_before_the_pool_is_raised_to_one(opened):
    assert len(roll(opened, "roll Sable force +2 difficulty=4")["dice"]) == 3
    assert len(roll(opened, "roll Quill flow +2 difficulty=5")["dice"]) == 1
    assert len(roll(opened, "roll Quill flow -4")["dice"]) == 1
    assert "not an option" in refusal(opened, "roll Quill flow adv")
    assert "from 1 to 100" in refusal(opened, "set Quill flow=0")


def test_a_mixed_result_always_succeeds(opened):
    opened.run("roll Quill focus dice=3")
    assert "cannot follow choose" in refusal(opened, "choose partial")
    opened.run("choose harm 2")
    assert left(opened, "Quill", "health") == 4


@pytest.mark.parametrize(
    ("how", "health"),
    [("dice=2", 4), ("dice=3", 2), ("dice=6 harm=1", 3), ("dice=5 weapon=Lance", 0)],
)
def test_an_attack_deals_its_full_harm_on_three_or_better(opened, how, health):
    opened.run(f'attack Sable "Husk 1" flow {how}')
    assert left(opened, "Husk 1", "health") == health


def test_a_power_is_paid_for_and_never_rolled(opened):
    assert "roll" not in opened.run("power Sable Flare").data
    assert "only 2 Resource, not 3" in refusal(opened, "power Sable Eclipse")


def test_a_round_of_battle_from_the_first_blow_to_the_drops(opened):
    opened.run('attack Sable "Husk 1" flow weapon=Lance dice=4')
    assert (names(opened, opened.campaign.battle.acted), opened.campaign.battle.opening) == (
        ["Sable"],
        True,
    )
    run(opened, 'activate "Husk 2" Lunge target=Quill', 'attack Quill "Husk 2" flow harm=9 dice=6')
    assert (left(opened, "Quill", "health"), opened.campaign.battle.opening) == (3, False)
    opened.run('gmturn "The roof sags" dice=3,4')
    battle = opened.campaign.battle
    assert (battle.round, battle.acted, battle.drops) == (2, (), ("health", "resource"))
    opened.run("share Quill health")
    assert left(opened, "Quill", "health") == 4
    assert "not a drop that is left" in refusal(opened, "share Quill health")
    opened.run("next scene")
    assert opened.campaign.battle is None


def test_each_kill_is_owed_a_drop_even_when_a_name_is_used_again(opened):
    run(opened, "battle", "add Drone npc", "damage Drone 9", "remove Drone", "add Drone npc")
    run(opened, "damage Drone 1", "damage Drone 9", 'damage "Husk 1" 9', 'heal "Husk 1" 1')
    assert read_save(opened.path).campaign == opened.campaign
    assert opened.run("gmturn dice=1,6").text.splitlines()[1:3] == [
        "An enemy drops Health: rolled 1",
        "Drone drops Resource: rolled 6",
    ]


def test_a_regrade_opens_the_way_for_an_enemy_but_uses_up_nobodys_action(opened):
    run(opened, "battle", "roll Quill flow dice=6", "gmturn", "regrade mixed")
    assert (opened.campaign.battle.acted, opened.campaign.battle.opening) == ((), True)


def test_a_character_who_is_down_comes_back_with_a_penalty(opened):
    assert "not down" in refusal(opened, "revive Quill")
    run(opened, "damage Quill 6", "revive Quill")
    assert (left(opened, "Quill", "health"), running(opened)) == (6, ["Back from the brink"])


def test_a_weapon_has_harm_ranges_and_tags(opened):
    opened.run("weapon Sable lance 2 range=near,FAR tags=piercing")
    assert lists_of(sheet(opened, "Sable"), opened.rules)["weapons"] == (
        "lance (2 near far piercing)",
    )
    assert "not a range" in refusal(opened, "weapon Sable Bow 1 range=orbit")


def test_a_game_uses_its_own_words(new_campaign):
    opened = new_campaign("add Sable pyre=2", rules="lumen", stats="LIGHT")
    assert "rolls Pyre" in opened.run("roll Sable pyre dice=1,1").text
    assert opened.run("next mission").text.startswith("Mission 2 · Session 2")


def test_a_drop_that_brings_someone_back_brings_the_penalty_and_spare_ones_are_logged(new_campaign):
    opened = new_campaign("add Amp", "add Husk npc count=2 health=1", rules="lumen")
    opened.run('attack Amp "Husk 1" force dice=6')
    assert opened.run("undo").text.startswith("Undid: Amp attacks Husk 1")
    for command in ("redo", 'damage Amp,"Husk 2" 9', "gmturn dice=1,6", "share Amp health"):
        opened.run(command)
    assert [one.text for one in opened.campaign.outcomes] == ["Back from the brink"]
    assert "Left behind: 1 drop" in opened.run("next scene").text


def test_an_enemy_cannot_be_aimed_at_someone_in_a_game_with_no_harm(new_campaign, tmp_path):
    rules = shipped_text("lumen").decode()
    (tmp_path / "calm.toml").write_text(
        re.sub(r"\[attack\].*?(?=\[battle\])", "", rules, flags=re.S)
    )
    opened = new_campaign("add Amp", "add Husk npc", "battle", rules=str(tmp_path / "calm.toml"))
    assert "no Harm" in refusal(opened, "activate Husk target=Amp")


def test_a_fallen_friend_drops_nothing_and_only_the_battle_counts_rounds(new_campaign):
    cast = ("add Ash", "add Bee", "add Pal npc friend health=1", "fight", "damage Pal 1")
    opened = new_campaign(*cast, rules="lumen")
    said = opened.run("gmturn").text
    assert "Round 2" in said and "round 1" not in said and opened.campaign.battle.drops == ()
