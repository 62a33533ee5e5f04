"""Forged in the Dark, Powered by the Apocalypse, Ironsworn and Fate."""

import json

import pytest

from lighthouse_tui.game.results.offers import usable
from lighthouse_tui.game.sheets.tracks import value_of
from lighthouse_tui.game.state.character import PARTY_SHEET
from tests.referee import left, refusal, roll, run, running, seen_by_players, sheet


def counts(opened, name, *tracks):
    who = sheet(opened, name) or PARTY_SHEET
    return [value_of(opened.campaign, opened.rules, who, track) for track in tracks]


def offers(opened):
    return {one.name for one in usable(opened.campaign, opened.rules, opened.campaign.choices[-1])}


@pytest.fixture
def forged(new_campaign):
    return new_campaign("add Ada prowl=2 wreck=1", "add Bo", "clock Vault 8", rules="forged")


def test_a_push_a_helper_and_a_desperate_roll_are_paid_for(forged):
    forged.run("roll Ada prowl push help=Bo position=desperate dice=1,1,1,1")
    assert counts(forged, "Ada", "stress", "prowess-xp") + counts(forged, "Bo", "stress") == [
        2,
        1,
        1,
    ]
    assert "not both" in refusal(forged, "roll Ada prowl push bargain")
    forged.run("correct 1 roll Ada prowl bargain help=Bo")
    assert counts(forged, "Ada", "stress", "prowess-xp") == [0, 0]


def test_the_position_decides_the_harm_and_the_ticks_of_trouble(forged):
    seen = []
    for position in ("controlled", "risky", "desperate"):
        forged.run(f"roll Ada prowl position={position} dice=1,1")
        seen.append(len(offers(forged) & {"lesser", "harm", "severe"}))
        forged.run("choose clock Vault")
    assert seen == [1, 2, 3] and forged.campaign.progress[0].filled == 6


@pytest.mark.parametrize(
    ("before", "asked", "ticks"),
    [
        ("note Nothing", "dice=1,6", 2),
        ("note Nothing", "effect=limited dice=6,6", 2),
        ("note Nothing", "effect=great dice=6,6", 5),
        ("choose lesser", "effect=great dice=1,4", 2),
    ],
)
def test_the_effect_is_the_ticks_of_progress(forged, before, asked, ticks):
    run(forged, "ruling Ada bad", before, f"roll Ada prowl {asked}", "choose progress Vault")
    assert forged.campaign.progress[0].filled == ticks
    assert "progress" not in offers(forged)


def test_harm_takes_a_die_from_actions_but_not_from_resisting(forged):
    run(forged, "ruling Ada partial", "choose harm", "next session")
    assert len(roll(forged, "roll Ada prowl dice=3")["dice"]) == 1
    assert roll(forged, "roll Ada wreck dice=6,2")["band"] == "bad"
    forged.run("resist Ada prowess dice=1,3")
    assert counts(forged, "Ada", "stress") == [3] and offers(forged)  # the bad result still stands


def test_a_full_track_gives_another_and_starts_again(forged):
    assert "a trauma" in run(forged, "gain Ada stress 8", "roll Ada prowl push").text
    assert counts(forged, "Ada", "stress", "trauma") == [0, 1]
    forged.run("strike 2")
    assert counts(forged, "Ada", "stress", "trauma") == [2, 0]
    run(forged, "set Bo stress.max=10", "gain Bo stress 9", "gain Ada,Bo heat 9")
    assert counts(forged, "Bo", "stress") + counts(forged, "crew", "heat", "wanted") == [9, 0, 1]


@pytest.fixture
def pbta(new_campaign):
    move = 'move Haggle stat=cha strong=Fair weak="Pick: | A favour | A debt"'
    return new_campaign("add Ada cha=1 armor=2", "add Rat npc armor=1", move, rules="pbta")


def test_a_miss_marks_experience_until_it_is_regraded(pbta):
    pbta.run("roll Ada str dice=1,1")
    assert counts(pbta, "Ada", "xp") == [1]
    run(pbta, "regrade weak", "ruling Ada miss", "regrade strong step=1", "roll Rat str dice=1,1")
    assert counts(pbta, "Ada", "xp") == [0]


def test_bonuses_add_up_and_are_used_up(pbta):
    run(pbta, "outcome Ada 5 Sure #all boon bonus=2 uses=2", "outcome Ada 5 Lame #str bonus=-1")
    asked = ["str", "dex ignore", "dex", "str"]
    assert [roll(pbta, f"roll Ada {one} dice=3,3")["total"] for one in asked] == [7, 6, 8, 5]
    assert running(pbta) == ["Lame"]


def test_a_bonus_sets_no_difficulty_and_is_dice_in_a_pool(new_campaign):
    for rules, stat in (("lumen", "force"), ("lightspress", "wit")):
        opened = new_campaign(f"add Ada {stat}=3", "outcome Ada 5 Lame #all bonus=-1", rules=rules)
        rolled = roll(opened, f"roll Ada {stat}")
        assert len(rolled["dice"]) == 2 and rolled["difficulty"] < 5


def test_armor_comes_off_damage_and_stays_hidden_on_an_npc(pbta):
    run(pbta, "damage Ada 5", "damage Ada 1", "damage Ada 2 piercing", "damage Rat 4")
    assert (left(pbta, "Ada", "hp"), left(pbta, "Rat", "hp")) == (11, 13)
    assert "Rat loses 3 HP\n" in seen_by_players(pbta) and "4 less" not in seen_by_players(pbta)


def test_a_move_tells_its_result_and_its_list_is_picked_from(pbta):
    assert "Pick: | A favour | A debt" in pbta.run("roll Ada hag dice=3,3").text
    assert "A debt" in pbta.run("pick 2").text
    assert "already" in refusal(pbta, "pick 2") and "2 things" in refusal(pbta, "pick 3")
    assert "Fair" in pbta.run("regrade strong step=2").text
    pbta.run("move Haggle stat=cha,int")
    assert "Say which" in refusal(pbta, "roll Ada Haggle")


def test_renamed_stats_keep_their_moves_and_groups(new_campaign):
    opened = new_campaign("add Ada a=1 b=1", rules="forged", stats=",".join("abcdefghijkl"))
    assert counts(opened, "Ada", "insight") == [2]


@pytest.fixture
def iron(new_campaign):
    return new_campaign("add Ada edge=2 momentum=7", "add Bo", rules="ironsworn")


def test_momentum_is_burnt_once_on_an_open_roll_that_it_would_raise(iron):
    assert "no roll" in refusal(iron, "burn Ada")
    iron.run("roll Ada edge dice=6,9,9")
    assert "would not better" in refusal(iron, "burn Ada")
    iron.run("roll Ada edge dice=1,6,6")
    burnt = roll(iron, "burn Ada")
    assert (burnt["total"], burnt["band"], burnt["match"]) == (7, "strong", True)
    assert counts(iron, "Ada", "momentum") == [2] and "boon" in offers(iron)
    iron.run("correct 2 roll Ada edge dice=2,6,6")
    assert counts(iron, "Ada", "momentum") == [2]
    assert "Goes with it" in iron.run("correct 2 roll Ada edge dice=6,6,6").text
    assert counts(iron, "Ada", "momentum") == [7]


def test_supply_is_shared_and_can_be_rolled(iron):
    run(iron, "ruling Bo miss", "choose supply")
    assert roll(iron, "roll Ada supply dice=1,1,1")["total"] == 5
    assert "out of supply" in iron.run("gain party supply -9").text


@pytest.mark.parametrize(("rank", "boxes"), [("troublesome", 9), ("extreme", 1), ("epic", 0)])
def test_a_vow_fills_by_its_rank_and_is_rolled_without_momentum(iron, rank, boxes):
    run(iron, f"vow Oath {rank} owner=Bo", "tick Oath 3")
    assert roll(iron, "fulfil Oath dice=10,10")["total"] == boxes
    assert "no roll" in refusal(iron, "burn Bo")


def test_the_moves_of_a_datasworn_package(iron, opened, tmp_path):
    weak = "It __works__. Choose one.\n\n  * [Tire](id:a/b) out.\n  * Lose time.\n\nThen go on."
    move = {
        "type": "move",
        "name": "Climb",
        "trigger": {"conditions": [{"roll_options": [{"stat": "edge"}, {"stat": "luck"}]}]},
        "outcomes": {"weak_hit": {"text": weak}, "miss": {"text": "Fall. {{table:a/b}}"}},
    }
    (file := tmp_path / "moves.json").write_text(json.dumps({"moves": {"a": {"contents": [move]}}}))
    iron.run(f'import "{file}"')
    assert iron.campaign.moves[0].stats == ("edge",)
    assert iron.campaign.moves[0].results == {
        "failure": ("Fall.", "Roll on its table"),
        "mixed": ("It works. Choose one. Then go on.", "Tire out.", "Lose time."),
    }
    assert "no ability of this game" in refusal(opened, f'import "{file}"')


@pytest.fixture
def fate(new_campaign):
    cast = ("add Ada fight=2 aspects=Stubborn", "add Rat npc fight=1")
    return new_campaign(*cast, "roll Ada fight versus=Rat dice=0 against=0", rules="fate")


def test_each_aspect_is_paid_for_once_and_fate_points_run_out(fate):
    assert roll(fate, "invoke Ada Stub")["band"] == "style"
    assert "already" in refusal(fate, "invoke Ada Stubborn")
    assert roll(fate, "invoke Ada Tall reroll dice=-1,-1,-1,0")["band"] == "tie"
    assert roll(fate, "invoke Rat Mean")["band"] == "fail"
    fate.run("invoke Ada Quick")
    assert "only 0 Fate" in refusal(fate, "invoke Ada Lucky")


def test_a_hit_is_paid_in_consequences_and_stress_and_the_foe_invokes_free(fate):
    run(fate, "choose hit Rat 7", 'choose mild "Split lip"')
    assert "already" in refusal(fate, "choose mild")
    fate.run("choose stress")
    assert (fate.campaign.choices[-1].damage, counts(fate, "Rat", "stress")) == (2, [3])
    assert "stress" not in offers(fate)
    run(fate, "choose moderate", "roll Ada shoot dice=0", "invoke Ada Split")
    assert counts(fate, "Ada", "fate") == [3] and fate.campaign.outcomes[0].free == 0
    fate.run("next scene")
    assert counts(fate, "Rat", "stress") == [0] and len(running(fate)) == 2


def test_the_players_do_not_learn_an_opponents_skill_or_stress(fate):
    run(fate, "invoke Ada Stub", "choose hit Rat", "choose stress")
    seen = seen_by_players(fate)
    assert "against 1" in seen and "+1" not in seen and "3/3" not in seen


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("+000", [1, 0, 0, 0]),
        ("++-0", [1, 1, -1, 0]),
        ("0000", [0] * 4),
        ("-1,0,1,+", [-1, 0, 1, 1]),
    ],
)
def test_fate_dice_are_typed_as_they_lie(new_campaign, typed, dice):
    opened = new_campaign("add Juno fight=2", rules="fate")
    assert opened.run(f"roll Juno fight dice={typed}").data["roll"]["dice"] == tuple(dice)


def test_only_someones_latest_roll_can_be_changed(new_campaign):
    rolls = ("roll Sefa edge dice=1,1,8", "vow Oath dangerous", "fulfil Oath dice=5,6")
    opened = new_campaign("add Sefa", "gain Sefa momentum 7", *rolls, rules="ironsworn")
    assert "no roll that is still open to change" in refusal(opened, "burn Sefa")
    assert opened.campaign.choices[0].result_name == "weak"


def test_a_d10_that_shows_0_is_a_ten(new_campaign):
    opened = new_campaign("add Sefa", rules="ironsworn")
    assert "against 8 and 10" in opened.run("roll Sefa edge dice=1,8,0").text
    assert "A d6 has no face 0" in refusal(opened, "roll Sefa edge dice=0,8,1")


def test_a_defenders_outcomes_bear_on_their_side_and_are_used_up(new_campaign):
    boost = "outcome Juno 2 Shielded #fight boon bonus=2 uses=1"
    opened = new_campaign("add Juno fight=2", "add Guard npc fight=2", boost, rules="fate")
    attack = "roll Guard fight versus=Juno dice=0000 against=0000"
    assert roll(opened, attack.replace("Juno", "Juno:will"))["against"] == 0
    assert [roll(opened, attack)["against"] for _ in range(2)] == [4, 2]


def test_an_npc_who_is_taken_out_leaves_the_scene_and_a_player_only_the_fight(new_campaign):
    opened = new_campaign("add Juno", "add Guard npc", "fight", rules="fate")
    run(opened, "threat Guard 9", "choose out", "threat Juno 9", "choose out")
    assert [one.name for one in opened.campaign.present] == ["Juno"]
    assert opened.campaign.order is None


def test_an_npc_who_is_taken_out_owes_nothing_more(new_campaign):
    opened = new_campaign("add Juno", "add Guard npc", rules="fate")
    run(opened, "threat Guard 3", "threat Juno 1", "threat Guard 9", "choose out")
    assert [opened.campaign.name_of(one.who) for one in opened.campaign.choices] == ["Juno"]


@pytest.mark.parametrize("answers", [("heat", "progress Vault"), ("progress Vault", "heat")])
def test_a_partial_gives_its_progress_and_its_price_in_either_order(new_campaign, answers):
    attempt = 'roll Marl prowl "pick it" effect=great dice=4,1'
    opened = new_campaign("add Marl prowl=2", "clock Vault 12", attempt, rules="forged")
    run(opened, *(f"choose {one}" for one in answers))
    assert (opened.campaign.progress[0].filled, opened.campaign.choices) == (3, ())
    told = opened.reader().story(None, True)
    assert all(words in told for words in ("at a price", "Progress: Vault", "'s Heat rose"))


def test_the_story_tells_a_bought_success_and_a_boost_as_they_were(new_campaign):
    bought = 'roll Kit fight "pick it" dice=0000 difficulty=5', "choose cost Noise"
    tied = 'roll Kit fight "feint" dice=0000 difficulty=0', "choose boost Ready"
    told = new_campaign("add Kit", *bought, *tied, rules="fate").reader().story(None, True)
    assert "“pick it”, and managed it, at a price" in told
    assert "“feint”, and managed it, after a fashion" in told


def test_a_defenders_invoke_is_told_as_the_rollers_result(new_campaign):
    attack = "roll Guard fight versus=Kit dice=0000 against=0000"
    opened = new_campaign("add Kit aspects=Hothead", "add Guard npc", attack, rules="fate")
    assert opened.run("invoke Kit Hothead").text.startswith("Guard · Kit's Invoke: Hothead")
