"""LUMEN's classes, ongoing Powers, tags, Harm by range, and advances."""

import pytest

from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.examples import copy_example
from tests.referee import refusal, run, sheet


@pytest.fixture
def mission(new_campaign):
    squad = ("add Ax playbook=bulwark", "add Bo playbook=comet")
    return new_campaign(*squad, "spawn Ripper", "spawn Siege", "battle", rules="lumen")


def pool(opened, name, which="health"):
    return sheet(opened, name).pools[which].now


def test_every_class_and_enemy_is_within_the_srds_bounds(mission):
    for one in mission.rules.playbooks:
        assert 5 <= one.sheet["health"] <= 10 and 3 <= len(one.sheet["powers"]) <= 5
    assert all(o.sheet["health"] <= 10 and len(o.sheet["moves"]) == 3 for o in mission.rules.foes)


def test_a_power_takes_no_action(mission):
    run(mission, "power Ax Shoulder target=Ripper")
    assert (pool(mission, "Ripper"), pool(mission, "Ax", "resource")) == (1, 2)
    assert mission.campaign.battle.acted == ()


def running(opened):
    return [one.text for one in opened.campaign.outcomes]


@pytest.mark.parametrize("end", ["acted Ax", "roll Ax force", "gmturn", "battle off", "next scene"])
def test_an_ongoing_power_lasts_until_its_users_next_turn(mission, end):
    run(mission, "power Ax Hard target=Bo", "roll Ax force", "gmturn", "roll Bo flow")
    run(mission, "activate Siege target=Bo")
    assert pool(mission, "Bo") == 7 - 2
    run(mission, end)
    assert not running(mission)


def test_an_ongoing_power_does_nothing_for_the_turn_that_ends_it(mission):
    run(mission, "power Bo Afterburn", "power Bo Slip", "gmturn")
    run(mission, "attack Bo Siege flow weapon=Twin dice=5,1,1")
    assert pool(mission, "Siege walker") == 8


@pytest.mark.parametrize("start", ["fight", "fight first=Bo"])
def test_the_gms_turn_is_a_whole_round_for_everyone(mission, start):
    run(mission, "battle off", start, "attack Ax Siege force weapon=Breach dice=5,1,1")
    assert running(mission) == ["Weakened"]
    run(mission, "gmturn")
    order = mission.campaign.order
    assert not running(mission) and bool(order) == (start != "fight")
    assert not order or (order.acting, order.round) == (sheet(mission, "Bo").id, 2)


def test_an_attack_shows_its_weapons_range(play):
    gm = play("add Ax playbook=bulwark", "spawn Ripper", rules="lumen").press("1a")
    assert "Harm 3 close" in gm.screen


def test_an_area_power_says_its_harm_with_no_foe_there(play):
    assert "every foe loses 1" in play("add Ax playbook=bulwark", rules="lumen").press("W").screen


def test_an_enemys_harm_differs_by_range(mission):
    run(mission, "activate Ripper target=Ax range=near", "activate Ripper target=Bo range=close")
    assert (pool(mission, "Ax"), pool(mission, "Bo")) == (9, 5)
    assert "only at close or near" in refusal(mission, "activate Ripper target=Ax range=far")


@pytest.mark.parametrize(("dice", "left"), [("6,1,1", 7), ("5,1,1", 8), ("2,1,1", 10)])
def test_a_keen_weapon_harms_more_on_a_six(mission, dice, left):
    run(mission, f"attack Bo Siege flow weapon=Twin dice={dice}")
    assert pool(mission, "Siege walker") == left


def test_a_tag_pays_once_for_a_kill_even_one_that_another_tag_made(mission):
    run(mission, 'define Fed tag does="if target.down: heal @self 1 resource"')
    run(mission, 'weapon Bo Fang 2 tags="fed keen"', "spend Bo resource 3")
    run(mission, *["attack Bo Ripper flow weapon=Fang dice=6,1,1"] * 2)
    assert (pool(mission, "Ripper"), pool(mission, "Bo", "resource")) == (0, 2)


def test_the_gms_turn_counts_the_enemies_moves(play):
    gm = play("add Ax playbook=bulwark", "spawn Ripper", "battle", "acted Ax", rules="lumen")
    assert "Enemies make 3 Moves" in gm.screen
    gm.press("EDrag<enter><enter>")
    assert "Enemies make 2 Moves" in gm.screen and pool(gm.opened, "Ax") == 8


def test_a_power_is_picked_by_its_words_and_asks_for_its_target(play):
    gm = play("add Ax playbook=bulwark", "spawn Ripper", rules="lumen").press("W")
    assert "loses 2 Health" in gm.screen and "maul" not in gm.screen.partition("Ax uses")[2]
    gm.press("Shou<enter><enter>")
    assert pool(gm.opened, "Ripper") == 1


def test_a_kind_power_offers_an_ally_first(play):
    squad = ("add Bo playbook=ember", "add Ax playbook=bulwark", "spawn Ripper", "damage Ax 5")
    gm = play(*squad, rules="lumen").press("1WRek<enter><enter>")
    assert pool(gm.opened, "Ax") == 7


def test_the_screen_says_who_has_an_advance_and_its_form_takes_it(play):
    gm = play("add Ax playbook=bulwark", "next adventure", rules="lumen")
    assert "Advance: Ax" in gm.screen
    gm.press("<ctrl+p>Advance<enter>flow<enter>")
    assert sheet(gm.opened, "Ax").stats["flow"] == 2 and "Advance: Ax" not in gm.screen


def test_coming_back_can_cost_a_power_for_the_mission(mission):
    run(mission, "damage Ax 10", "revive Ax power=Ground", "next session")
    assert "cannot use Ground pound" in refusal(mission, "power Ax Ground")
    run(mission, "next adventure", "power Ax Ground")


def test_a_mission_earns_one_advance_each(mission):
    assert "when a mission ends" in refusal(mission, "advance Ax more=force")
    run(mission, "damage Bo 3", "next adventure")
    assert "one thing" in refusal(mission, "advance Ax more=force power=Shoulder")
    run(mission, "advance Ax power=Shoulder", "advance Bo more=health", "spawn Spotter")
    assert sheet(mission, "Bo").pools["health"].max == 8
    assert "loses 3 Health" in mission.run("power Ax Shoulder target=Spotter").text
    refusal(mission, "advance Bo weapon=Scatter")
    run(mission, "next adventure", "advance Bo weapon=Scatter")
    assert "Scatter gun" in [one.name for one in sheet(mission, "Bo").items]


def test_classes_follow_the_attributes_names(tmp_path):
    OpenCampaign.create(path := tmp_path / "own.toml", "lumen", "Raw grit,Élan,Wit")
    with OpenCampaign.open(path, "script") as opened:
        run(opened, "add Ax playbook=bulwark", "next adventure", 'advance Ax more="raw grit"')
        assert sheet(opened, "Ax").stats == {"raw grit": 4, "élan": 1, "wit": 2}


def test_the_gms_turn_leads_to_the_moves_that_are_left(play):
    gm = play("add Ax playbook=bulwark", "spawn Ripper", "battle", "acted Ax", rules="lumen")
    for left in ("3 Moves", "2 Moves", "1 Move"):
        assert f"Enemies have {left} yet to make" in gm.press("B").screen
        gm.press("<enter><enter><enter>")
    assert "Round 2" in gm.press("B<enter>").header


def test_each_extra_harm_names_its_cause(mission):
    run(mission, "condition Siege Exposed")
    told = mission.run("attack Bo Siege flow weapon=Twin dice=6,1,1").text
    assert "loses 3 Health: +1 Exposed" in told and "loses 1 Health: keen" in told
    run(mission, "condition Ripper Weakened")
    assert "-1 Weakened" in mission.run("activate Ripper target=Ax").text


def test_an_attack_shows_its_weapons_tags(play):
    gm = play("add Ax playbook=lens", "spawn Ripper", rules="lumen").press("1a")
    assert "Harm 3 far keen" in gm.screen


def test_the_penalty_for_coming_back_says_what_it_does(play):
    gm = play("add Ax playbook=bulwark", "damage Ax 10", rules="lumen")
    assert "-1 die on every roll" in gm.press("U").screen
    assert "-1 die on every roll" in gm.press("<enter>").screen


def test_a_search_finds_what_the_ranges_mean(play):
    assert "Close is within" in play("add Ax", rules="lumen").press("/range").screen


def test_each_power_in_the_example_has_words_and_does_more_than_cost(tmp_path):
    copy_example("cinder-run", path := tmp_path / "run.toml")
    with OpenCampaign.open(path, "script") as opened:
        known = {one.name: one for one in opened.campaign.things}
        for who in opened.campaign.party:
            for name in (one.partition(" (")[0] for one in who.lists["powers"]):
                aim = 'target="Scrapper 1"' * ("@target" in known[name].does)
                told = opened.run(f'power {who.name} "{name}" {aim}').text
                assert known[name].text and len(told.splitlines()) > 2


def test_the_last_rolls_activation_is_counted_among_the_moves_to_make(play):
    squad = ("add Ax playbook=bulwark", "spawn Ripper", "battle", "roll Ax flow dice=1")
    gm = play(*squad, rules="lumen").press("xB")
    assert "4 Moves yet to make" in gm.screen and "the last roll allows" in gm.screen
    assert "3 Moves yet to make" in gm.press("<enter><enter><enter>B").screen


def test_only_a_move_that_attacks_starts_with_a_target_and_the_fallen_are_none(play):
    squad = ("add Ax playbook=bulwark", "spawn Ripper", "spawn Tender", "damage Tender 9", "battle")
    gm = play(*squad, rules="lumen").press("2EVanish<enter>")
    assert "Tender" not in gm.chooser
    assert pool(gm.press("<enter>").opened, "Ax") == 10
    assert pool(gm.press("EDrag<enter><enter>").opened, "Ax") == 8
    assert "Tender" not in gm.press("1WShou<enter>").chooser


def test_enter_in_a_battle_asks_who_is_next_and_then_for_the_gms_turn(play):
    gm = play("add Ax", "add Bo", "spawn Ripper", "battle", "acted Ax", rules="lumen")
    assert "Next turn" in gm.dock and "Who goes next?" in gm.press("<enter>").screen
    assert "3 Moves yet to make" in gm.press("<enter>M<enter>").screen


def test_a_search_finds_the_drops(play):
    assert "Rules: Drops" in play("add Ax", rules="lumen").press("/drop").screen


def test_one_more_of_a_numbered_group_takes_the_next_number(mission):
    run(mission, "spawn Trooper count=2", "spawn Trooper")
    assert mission.campaign.characters[-1].name == "Trooper 3"


@pytest.mark.parametrize("playbook", ["bulwark", "comet", "lens", "ember"])
def test_every_power_does_more_once_it_is_improved(mission, playbook):
    run(mission, f"add Cy playbook={playbook}", "damage Cy 4", "damage Siege 4")
    run(mission, "spend Siege resource 3")
    for name in (one.partition(" (")[0] for one in sheet(mission, "Cy").lists["powers"]):
        plain = mission.run(f'power Cy "{name}" target=Siege').text
        run(mission, "undo", f'improve Cy "{name}"')
        assert mission.run(f'power Cy "{name}" target=Siege').text != plain, name
        run(mission, "undo")


def test_an_ongoing_power_before_the_first_attack_lasts_until_its_user_acts_again(mission):
    run(
        mission, "battle off", "add Cy playbook=ember", "damage Ax 1", "power Cy Rekindle target=Ax"
    )
    assert not mission.campaign.battle
    run(mission, "power Ax Hard target=Bo", "attack Ax Siege force dice=2,1,1", "gmturn")
    assert running(mission) == ["Shielded"]
    run(mission, "roll Ax force")
    assert not running(mission)


def test_a_secret_enemy_does_not_make_a_power_begin_a_battle(new_campaign):
    commands = "add Ax playbook=bulwark", "add Lurker npc secret", "power Ax Hard target=Ax"
    assert not new_campaign(*commands, rules="lumen").campaign.battle


@pytest.mark.parametrize(
    ("borne", "lost"),
    [((), 2), (("Shielded",), 1), (("Exposed",), 3), (("Shielded", "Exposed"), 2)],
)
def test_harm_as_a_cost_is_changed_as_an_attacks_is(mission, borne, lost):
    run(mission, *(f"condition Bo {one}" for one in borne), "roll Bo focus dice=3", "choose harm 2")
    assert pool(mission, "Bo") == 7 - lost


def test_a_drop_is_not_spent_on_a_full_pool(mission):
    run(mission, "damage Ripper 3", "gmturn dice=1")
    assert "full, so the drop is left" in mission.run("share Ax health").text
    run(mission, "damage Bo 1", "share Bo health")
    assert pool(mission, "Bo") == 7


def test_a_damaged_weapon_hinders_its_own_attacks_only(mission):
    run(
        mission,
        'give Ax "Scatter gun"',
        "roll Ax force dice=3,3,3",
        "choose item Breaching #breaking",
    )
    run(mission, "attack Ax Siege force weapon=Breach dice=1,1")
    run(mission, "attack Ax Siege force weapon=Scatter dice=1,1,1")
    assert "2 " in refusal(mission, "attack Ax Siege force weapon=Breach dice=1,1,1")


def test_the_scenes_end_shows_the_drops_and_powers_that_go_with_it(play):
    squad = ("add Ax playbook=bulwark", "spawn Ripper", "power Ax Hard target=Ax")
    gm = play(*squad, "damage Ripper 3", rules="lumen").press("n")
    assert "loses 1 drop; ends Shielded" in gm.screen


def test_a_lost_power_is_listed_last_with_the_reason(play):
    gm = play("add Ax playbook=bulwark", "damage Ax 10", "revive Ax power=Ground", rules="lumen")
    shown = gm.press("W").screen.partition("Ax uses")[2]
    assert shown.index("Shoulder") < shown.index("Has lost Ground pound")
    assert "The floor jumps" not in shown


@pytest.mark.parametrize(("harm", "killed"), [("damage Ripper 3", 1), ("deal Ripper Ax", 0)])
def test_harm_to_or_from_an_enemy_begins_the_battle(mission, harm, killed):
    run(mission, "battle off", harm, "battle", "fight")
    assert len(mission.campaign.battle.killed) == killed


def test_harm_to_a_secret_enemy_begins_none(mission):
    run(mission, "battle off", "add Lurker npc secret", "damage Lurker 1")
    assert not mission.campaign.battle


def test_the_reminder_faces_only_those_who_stand(mission):
    run(mission, "damage Ripper 3")
    assert "facing Siege walker" in mission.run("next session").text


def test_moves_count_before_all_have_acted_until_another_player_does(play):
    gm = play("add Ax", "add Bo", "spawn Ripper", "battle", "activate Ripper", rules="lumen")
    assert "2 Moves yet to make" in gm.press("B").screen
    assert "3 Moves yet to make" in gm.press("<escape>").type("acted Ax").press("B").screen
