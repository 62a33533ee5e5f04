"""Items, abilities and conditions that do what they say."""

import pytest

from lighthouse_tui import limits
from lighthouse_tui.game.audience import TABLE, player
from lighthouse_tui.game.sheets.tracks import sheet_values
from tests.referee import left, refusal, roll, run, running, seen_by_players, sheet


@pytest.fixture
def opened(new_campaign):
    return new_campaign("add Ada hp=20", "add Bo hp=20", "add Rat npc hp=30 ac=12", "damage Ada 15")


def gear(opened, name):
    return {one.name: one.count for one in sheet(opened, name).items}


def test_using_an_item_and_its_effect_are_one_step(opened):
    run(opened, 'define Tonic item does="heal @self 2d4"', "give Ada Tonic 3")
    opened.run("use Ada Tonic dice=2,3")
    assert (left(opened, "Ada", "hp"), gear(opened, "Ada")) == (10, {"Tonic": 2})
    opened.run("undo")
    assert (left(opened, "Ada", "hp"), gear(opened, "Ada")) == (5, {"Tonic": 3})


def test_a_correction_keeps_the_dice_that_an_effect_threw(opened):
    run(opened, 'define Tonic item does="heal @self 1d100 - 1d100 + 101"', "set Ada hp=900")
    run(opened, "rest Ada", "damage Ada 500", "give Ada Tonic", "use Ada Tonic")
    healed = left(opened, "Ada", "hp")
    opened.run("correct 3 damage Ada 501")
    assert left(opened, "Ada", "hp") == healed - 1


def test_an_effect_happens_whole_or_not_at_all(opened):
    run(opened, 'define Bolt item does="damage @target 4; spend @self ego 99"', "give Ada Bolt")
    assert "Ego" in refusal(opened, "use Ada Bolt target=Rat")
    assert "target" in refusal(opened, "use Ada Bolt")


def test_an_effect_can_reach_each_foe_but_no_hidden_one(opened):
    run(opened, "add Eel npc hp=9", "add Zz npc hp=9 secret")
    run(opened, 'define Flare item does="damage @foes 2; heal @players 1"', "give Bo Flare")
    opened.run("use Bo Flare")
    assert [left(opened, who, "hp") for who in ("Ada", "Rat", "Eel", "Zz")] == [6, 28, 7, 9]


def test_a_guard_and_a_formula_read_the_sheets(opened):
    does = "if hp < hp.max / 2: heal @self {target.hp / 10}"
    run(opened, f'define Leech ability does="{does}; damage @target 1"', "learn Ada,Bo Leech")
    run(opened, "damage Bo 1", "use Ada Leech target=Rat", "use Bo Leech target=Rat")
    assert [left(opened, who, "hp") for who in ("Ada", "Bo", "Rat")] == [8, 19, 28]


@pytest.mark.parametrize("name", ["Rat; remove Bo", "Rat 9 secret", "@players", "{9}", "hp=1"])
def test_a_name_in_an_effect_is_never_read_as_a_command(opened, name):
    run(opened, f'set Rat name="{name}"', 'define Dart item does="damage @target 2"')
    run(opened, "give Bo Dart", f'use Bo Dart target="{name}"')
    assert [left(opened, who, "hp") for who in ("Ada", "Bo", name)] == [5, 20, 28]


@pytest.mark.parametrize(
    ("does", "reason"),
    [
        ("heel @self 2", "Did you mean heal"),
        ("export sheets.csv", "cannot"),
        ("undo", "cannot"),
        ("rules house.toml", "cannot"),
        ("use @self Loop", "cannot"),
        ("heal @slef 2", "Did you mean self"),
        ("heal @self 2q6", "2q6"),
        ("heal @self {luck}", "luck"),
        ("heal @self {hp ** 9}", "no meaning"),
        ("if __import__('os'): heal @self 1", "no meaning"),
        ("heal @self 1; " * (limits.EFFECT_COMMANDS + 1), "commands in an effect"),
    ],
)
def test_a_mistake_in_an_effect_is_refused_when_it_is_written(opened, does, reason):
    assert reason in refusal(opened, f'define Loop ability does="{does}"')


def test_conditions_that_set_each_other_off_stop_at_a_limit(opened):
    run(opened, "define Hot condition", "define Cold condition")
    opened.run('define Hot condition does="clear @self Hot; condition @self Cold"')
    opened.run('define Cold condition does="clear @self Cold; condition @self Hot"')
    assert "set one another off" in refusal(opened, "condition Ada Hot")


def test_a_weapons_bonus_is_for_its_own_attacks_and_it_knows_its_kind(opened):
    run(opened, "set Ada body=-3 awareness=1", "define Yew item damage=4 kind=ranged adds=1")
    opened.run("give Ada Yew")
    assert roll(opened, "attack Ada Rat weapon=Yew dice=10")["total"] == 12
    assert left(opened, "Rat", "hp") == 26
    assert roll(opened, "attack Ada Rat melee damage=1 dice=10")["total"] == 7
    assert roll(opened, "roll Ada awareness dice=3,3")["total"] == 7


def test_a_tool_bears_on_related_rolls_while_it_is_held_and_whole(opened):
    run(opened, "define Picks item adds=2 #locks", "give Ada Picks")
    picking = "roll {} awareness #locks dice=3,3".format

    assert [roll(opened, picking(who))["total"] for who in ("Ada", "Bo")] == [8, 6]
    assert roll(opened, picking("Ada") + " without=Picks")["total"] == 6
    opened.run("pass Ada Picks Bo")
    assert [roll(opened, picking(who))["total"] for who in ("Ada", "Bo")] == [6, 8]
    opened.run("item Bo Picks destroyed")
    assert roll(opened, picking("Bo"))["total"] == 6


@pytest.mark.parametrize(("per", "back"), [("scene", "next scene"), ("rest", "rest Ada")])
def test_an_abilitys_uses_run_out_and_come_back(opened, per, back):
    run(opened, f"define Daring ability adds=2 uses=1 per={per}", "learn Ada Daring")
    assert roll(opened, "roll Ada ego dice=3,3")["total"] == 6
    assert roll(opened, "roll Ada ego with=Daring dice=3,3")["total"] == 8
    assert "no use of Daring left" in refusal(opened, "roll Ada ego with=Daring")
    opened.run(back)
    assert roll(opened, "roll Ada ego with=Daring dice=3,3")["total"] == 8


def test_a_condition_is_an_outcome_and_is_not_borne_twice(opened):
    run(opened, "define Netted condition #physical adds=-2 until=freed", "condition Ada Netted")
    assert "already" in opened.run("condition Ada,Bo Netted").text
    assert roll(opened, "roll Ada body dice=4,4")["total"] == 6
    assert roll(opened, "roll Ada ego dice=4,4")["total"] == 8
    opened.run("trigger freed")
    assert running(opened) == []


def test_players_learn_only_of_things_that_they_have_and_nothing_of_a_secret_one(opened):
    run(opened, 'define Zzcrown item text="Zzheavy"', 'define Ring item text="Zzcursed" secret')
    run(opened, 'define Cloak item text="Warm"', "give Ada Ring", "give Ada Cloak")
    opened.run("give Rat Zzcrown")
    for audience in (TABLE, player(sheet(opened, "Ada").ref)):
        view = repr(opened.view_for(audience))
        assert "Warm" in view and "Zz" not in view
    assert "Zz" not in seen_by_players(opened)


def test_a_lists_entry_may_hold_a_comma(opened):
    opened.run('set Ada skills="Ropes, knots and nets; Lore"')
    assert sheet(opened, "Ada").lists["skills"] == ("Ropes, knots and nets", "Lore")


@pytest.fixture
def wading(new_campaign):
    move = (
        'move Wade stat=dex strong="Dry -> gain @self hold 2" '
        'weak="Across -> gain @self hold 1 | Cold -> damage @self 2 | Seen"'
    )
    return new_campaign("add Pell hp=10", move, rules="pbta")


def hold(opened):
    return sheet_values(opened.campaign, opened.rules, sheet(opened, "Pell"))["hold"]


def test_a_moves_effect_waits_to_be_accepted_and_is_done_once(wading):
    assert "@self" not in wading.run("roll Pell Wade dice=6,6").text
    assert hold(wading) == 0
    wading.run("accept")
    assert hold(wading) == 2
    refusal(wading, "accept")


def test_a_pick_does_the_results_own_effect_too(wading):
    run(wading, "roll Pell Wade dice=3,4", "pick 1")
    assert left(wading, "Pell", "hp") == 8 and "picked already" in refusal(wading, "pick 1")
    wading.run("pick 2")
    assert hold(wading) == 1
