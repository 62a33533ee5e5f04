"""Mobs, initiative, loot, death, and templates whose numbers are dice."""

import pytest

from lighthouse_tui.game.audience import TABLE
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.visibility import view_for
from lighthouse_tui.open_campaign import OpenCampaign
from tests.referee import (
    acting,
    cast,
    log,
    order,
    refusal,
    run,
    running,
    seen_by_players,
    sheet,
)


@pytest.fixture
def opened(new_campaign):
    foes = 'add Ghoul npc count=3 hp=2 items="Silver x7" weapons="Bite (1d4 natural), Club (1d6)"'
    return new_campaign("add Mira", "add Bram", foes, "add Imp npc")


def turns(opened, count):
    taken = []
    for _ in range(count):
        taken.append(acting(opened))
        opened.run("next turn")
    return taken


def items(held):
    return {one.name: one.count for one in held}


def test_a_mob_takes_one_turn_and_only_with_groups(opened):
    opened.run("fight groups")
    assert turns(opened, 7) == ["Mira", "Bram", "Ghoul 1", "Imp", "Mira", "Bram", "Ghoul 1"]
    opened.run("fight")
    assert turns(opened, 5)[2:] == ["Ghoul 1", "Ghoul 2", "Ghoul 3"]


def test_a_mobs_turn_ends_what_was_timed_on_each_of_them(opened):
    run(opened, "fight groups", 'outcome "Ghoul 3" 1 Dazed', 'outcome "Ghoul 2" 3 Slow turns=2')
    turns(opened, 2)
    assert running(opened) == ["Dazed", "Slow"]
    turns(opened, 1)
    assert [(one.text, one.count) for one in opened.campaign.outcomes] == [("Slow", 1)]


def test_a_mob_plays_on_without_its_first(opened):
    run(opened, "fight groups", 'damage "Ghoul 1" 2', "next turn")
    assert opened.run("next turn").text == "Turn 3 · Ghoul ×2 act, in round 1"
    opened.run('remove "Ghoul 2"')
    assert turns(opened, 2) == ["Ghoul 3", "Imp"]


def test_a_mob_waits_and_is_waited_for_as_one(opened):
    run(opened, "fight groups", 'wait after="Ghoul 1"', "next turn", "wait")
    assert order(opened) == ["Bram", "Mira", "Imp", "Ghoul 1", "Ghoul 2", "Ghoul 3"]
    assert turns(opened, 4) == ["Mira", "Imp", "Ghoul 1", "Bram"]


def test_one_who_is_moved_away_from_a_mob_has_a_turn_of_their_own(opened):
    run(opened, "fight groups", 'join "Ghoul 2"')
    assert turns(opened, 5)[2:] == ["Ghoul 1", "Imp", "Ghoul 2"]


def test_foes_who_arrive_take_a_place_and_no_second_turn(opened):
    opened.run("fight groups")
    turns(opened, 3)
    assert "no turn yet" not in opened.run("add Ghoul npc count=2").text
    opened.run("add Ogre npc")
    assert order(opened)[4:] == ["Ghoul 3", "Ghoul 4", "Ghoul 5", "Imp", "Ogre"]
    assert turns(opened, 3) == ["Imp", "Ogre", "Mira"]


def test_a_secret_foe_neither_splits_a_mob_nor_moves_the_players_view(opened):
    run(opened, 'set "Ghoul 2" secret=yes', "fight groups", "next turn", "next turn")
    assert [one.name for one in opened.campaign.actors] == ["Ghoul 1", "Ghoul 3"]
    before = view_for(opened.campaign, opened.rules, TABLE)
    opened.run("next turn")
    assert acting(opened) == "Ghoul 2"
    assert view_for(opened.campaign, opened.rules, TABLE) == before


def test_a_fight_of_mobs_is_picked_up_where_it_was_left(opened):
    run(opened, "fight groups", "next turn", "next turn")
    opened.close()
    with OpenCampaign.open(opened.path, "script") as again:
        assert turns(again, 2) == ["Ghoul 1", "Imp"]


def test_initiative_afresh_keeps_the_round_and_the_mobs(opened):
    opened.run("fight groups")
    turns(opened, 4)
    assert opened.run("fight roll dice=3,2,15,1").text.splitlines() == [
        "Initiative: Ghoul ×3 (15), Mira (3), Bram (2), Imp (1)",
        "Ghoul ×3 act, in round 2",
    ]


def test_the_foes_initiative_is_rolled_when_only_the_players_dice_are_typed(opened):
    def rolled():
        return [*next(iter(opened.standing_steps())).what.events[0].initiative.values()]

    opened.run("fight roll groups dice=20,7")
    first = rolled()
    assert first[:2] == [20, 7] and len(first) == 6
    opened.run("correct 1 fight roll groups dice=4,7")
    assert rolled() == [4, *first[1:]]
    assert "dice" in refusal(opened, "fight roll dice=1,2,3")


def test_a_mob_arrives_and_leaves_in_one_line(opened):
    assert opened.run("add Rat npc count=3").text == "Rat 1, Rat 2 and Rat 3 appear"
    [line] = opened.run('offstage "Rat 1","Rat 3",Imp').lines
    assert (line.brief, line.text) == ("Rat 1, 3 and Imp", "go offstage")


def test_a_foes_miss_is_not_in_the_colour_of_a_failure(opened):
    run(opened, "attack Imp Mira dice=1", "attack Mira Imp dice=1", "attack Imp Mira dice=20")
    tones = [line.tone for line in log(opened, TABLE) if line.result]
    assert tones == ["dim", "failure", "mixed"]


def test_loot_takes_what_this_scenes_fallen_carry_but_not_their_teeth(opened):
    assert "No fallen foe" in refusal(opened, "loot")
    run(opened, 'damage "Ghoul 1" 2', "next scene", 'damage "Ghoul 2","Ghoul 3" 2', "fight off")
    assert opened.run("loot").text == "Party loots Ghoul 2 and 3: Silver ×14, Club ×2"
    assert items(opened.campaign.stash) == {"Silver": 14, "Club": 2}
    assert items(sheet(opened, "Ghoul 2").items) == {"Bite": 1}
    assert "No fallen foe" in refusal(opened, "loot")
    opened.run('loot Mira from="Ghoul 1"')
    assert opened.run("attack Mira Imp weapon=Club dice=20").data["roll"]["result"] == "hit"


def test_one_who_fled_or_is_secret_is_not_looted(opened):
    run(opened, 'offstage "Ghoul 1"', 'set "Ghoul 2" secret=yes', 'damage "Ghoul 2" 2')
    assert "No fallen foe" in refusal(opened, "loot")


def test_the_players_hear_of_loot_after_a_fight_but_not_from_someone_unmet(opened):
    run(opened, 'damage "Ghoul 1" 2', "fight off", "loot")
    assert "loots the fallen: Silver ×7, Club" in seen_by_players(opened)
    run(opened, "add Spy npc secret items=Cipher", "add Boss npc offstage items=Crown")
    before = seen_by_players(opened)
    run(opened, "loot from=Spy", "loot from=Boss")
    assert seen_by_players(opened) == before


def test_loot_follows_a_correction(opened):
    run(opened, 'damage "Ghoul 1" 2', "loot", 'correct 2 damage "Ghoul 1","Ghoul 2" 2')
    assert items(opened.campaign.stash)["Silver"] == 14


def test_split_shares_among_those_who_are_here(opened):
    run(opened, "add Pike", "offstage Pike", "give party Silver 15")
    assert opened.run("split Sil").text == "Mira and Bram each take Silver ×7 from the stash"
    assert items(opened.campaign.stash) == {"Silver": 1}
    assert "too few for 2" in refusal(opened, "split Silver")


def test_gear_goes_to_several_or_to_none(opened):
    run(opened, "give Mira,Bram Ration 3", "use Mira,Bram Ration", "give party Copper 7")
    assert "only 7" in refusal(opened, "pass party Copper Mira,Bram 4")
    assert "there already" in refusal(opened, "pass Mira Ration Bram,Mira")
    opened.run("pass party Copper Mira,Bram 3")
    assert items(sheet(opened, "Bram").items) == {"Ration": 2, "Copper": 3}


def test_a_name_with_a_comma_and_a_stored_request_for_one_still_work(opened):
    run(opened, 'add "Hob, the Elder"', 'give "Hob, the Elder" Rope')
    opened.submit(Request("give", {"who": sheet(opened, "Hob, the Elder").id, "item": "Rope"}))
    assert items(sheet(opened, "Hob, the Elder").items) == {"Rope": 2}


@pytest.mark.parametrize(
    "command",
    [
        "roll Bram body",
        "roll Mira body help=Bram",
        "attack Imp Bram",
        "ruling Bram mixed",
        "threat Bram 2",
        "call Bram body",
        "heal Bram 3",
        "onstage Bram",
        "order Mira Bram",
        "die Bram",
    ],
)
def test_the_dead_are_out_of_play(opened, command):
    opened.run("die Bram")
    assert "Bram is dead" in refusal(opened, command)


def test_death_passes_the_turn_ends_their_troubles_and_is_told(opened):
    run(opened, "fight", "outcome Mira 4 Cursed", "ruling Mira mixed", "give Mira Map", "die Mira")
    assert (acting(opened), running(opened), opened.campaign.choices) == ("Bram", [], ())
    assert "Mira" in cast(opened) and "Mira · player · dead" in opened.run("cast").text
    assert "Mira dies" in seen_by_players(opened)
    opened.run("loot Bram from=Mira")
    assert items(sheet(opened, "Bram").items) == {"Map": 1}


def test_the_dead_can_be_raised_or_their_death_struck(opened):
    run(opened, "damage Bram 99", "die Bram", "raise Bram")
    assert sheet(opened, "Bram") in opened.campaign.party
    assert sheet(opened, "Bram").pools["hp"].now == 1
    run(opened, "die Mira", "note Later", "strike 2")
    assert sheet(opened, "Mira") in opened.campaign.party


def test_a_death_that_nobody_saw_is_not_told(opened):
    run(opened, "add Zzking npc offstage", "die Zzking", "add Zzspy npc secret", "die Zzspy")
    assert "Zz" not in seen_by_players(opened)


def test_each_npc_rolls_a_templates_dice_and_keeps_them_in_a_correction(opened):
    def rats():
        found = [one for one in opened.campaign.characters if one.kind == "Rat"]
        return [(one.pools["hp"].max, one.numbers["ac"], items(one.items)) for one in found]

    run(opened, 'template Rat hp=1d100 ac=2d1+9 items="Tail, Copper x3d1"', "note Soon")
    opened.run("spawn Rat count=4")
    first = rats()
    assert len({hp for hp, *_ in first}) > 1
    assert {ac for _, ac, _ in first} == {11} and first[0][2] == {"Tail": 1, "Copper": 3}
    assert sheet(opened, "Rat 1").dice == {}
    opened.run("strike 2")
    assert rats() == first
    run(opened, "template Rat hp=3", "spawn Rat")
    assert rats()[-1][0] == 3


def test_dice_on_a_sheet_stay_in_range_and_bad_ones_are_refused(opened):
    run(opened, "add Wisp npc hp=1d1-5 body=200d1", "set Mira hp=4d1")
    assert (sheet(opened, "Wisp").pools["hp"].max, sheet(opened, "Wisp").stats["body"]) == (1, 99)
    assert sheet(opened, "Mira").pools["hp"].max == 4
    assert refusal(opened, "template Rat hp=2d6+")
