"""Dungeon World's damage, debilities, levels and Last Breath, as the ruleset writes them."""

import pytest

from lighthouse_tui.game.audience import TABLE
from lighthouse_tui.open_campaign import OpenCampaign
from tests.referee import refusal, roll, run, sheet


@pytest.fixture
def delve(new_campaign):
    return new_campaign(
        'add Ode playbook=fighter strength=15 constitution=16 weapons="Pick (+1 close 2 piercing)"',
        "weapon Ode Sling 0 range=near",
        "add Wight npc hp=40 armor=3 damage=d8",
        rules="pbta",
    )


def hp(opened, name):
    return sheet(opened, name).pools["hp"].now


def test_a_class_works_out_modifiers_hp_and_load_from_scores(delve):
    ode = sheet(delve, "Ode")
    assert (ode.stats["str"], ode.stats["con"], ode.stats["dex"]) == (1, 2, 0)
    assert (hp(delve, "Ode"), ode.numbers["load"], ode.figure("damage")) == (26, 13, "1d10")


@pytest.mark.parametrize(("option", "left"), [("", 38), ("piercing=2", 36), ("piercing", 35)])
def test_piercing_ignores_so_much_armor(delve, option, left):
    run(delve, f"damage Wight 5 {option}")
    assert hp(delve, "Wight") == left


@pytest.mark.parametrize(("dice", "total"), [("b[2d8]+1", 8), ("w[2d8]", 3), ("b[2d8-2]", 5)])
def test_dice_can_be_the_best_or_the_worst(delve, dice, total):
    assert roll(delve, f"{dice} dice=3,7")["total"] == total


def test_an_attack_is_a_move_whose_picks_deal_the_damage(delve):
    run(delve, "attack Ode Wight str weapon=Pick dice=6,6")
    assert hp(delve, "Wight") == 40
    run(delve, "pick 2 dice=4,3,6")
    assert (hp(delve, "Wight"), hp(delve, "Ode")) == (40 - (4 + 1 + 3 - 1), 26 - 6)


def test_a_cost_taken_first_leaves_the_damage_to_deal(delve):
    run(delve, "attack Ode Wight str dice=4,4", "choose complication Cornered", "pick 2 dice=6")
    assert hp(delve, "Wight") == 40 - (6 + 1 - 1)


def test_a_precise_weapon_hacks_with_dex_and_any_other_volleys(delve):
    run(delve, 'set Ode weapons="Foil (close precise), Bow (far)"')
    for weapon, move in (("Foil", "Hack & Slash"), ("Bow", "Volley")):
        run(delve, f"attack Ode Wight dex weapon={weapon} dice=4,4")
        assert delve.campaign.choices[-1].move == move


def test_a_shot_gets_nothing_from_a_melee_weapon(delve):
    run(
        delve,
        'set Ode weapons="Pick (+1 close), Bow (near)"',
        "attack Ode Wight dex weapon=Pick dice=6,6",
    )
    run(delve, "accept dice=9")
    assert hp(delve, "Wight") == 40 - (9 - 3)


def test_several_deal_the_best_damage_and_one_for_each_other(delve):
    run(delve, "add Rat npc count=2 damage=d4", 'deal "Rat 1",Wight,"Rat 2" Ode dice=7')
    assert hp(delve, "Ode") == 26 - 9


def test_a_foes_damage_die_is_the_gms(delve):
    run(delve, "deal Wight Ode dice=7")
    seen = {one.name: one.dice for one in delve.view_for(TABLE).characters}
    assert seen == {"Ode": {"damage": "1d10"}, "Wight": {}}
    assert "d8" not in delve.run("recap players").text


def test_a_debility_is_one_less_on_its_stat(delve):
    run(delve, "condition Ode Weak", "next session")
    totals = [roll(delve, f"roll Ode {stat} dice=4,4")["total"] for stat in ("str", "con")]
    assert totals == [8, 10]


def test_a_level_costs_seven_more_than_the_last(delve):
    run(delve, "gain Ode xp 7")
    assert "plus 7 XP" in refusal(delve, "level Ode strength Grim")
    run(delve, "gain Ode xp 10", "damage Ode 5 piercing", "level Ode strength Grim")
    ode = sheet(delve, "Ode")
    assert (ode.numbers["level"], ode.tracks["xp"], ode.lists["abilities"]) == (2, 9, ("Grim",))
    assert (ode.numbers["strength"], ode.stats["str"], ode.numbers["load"]) == (16, 2, 14)
    run(delve, "level Ode constitution Hale")
    ode = sheet(delve, "Ode")
    assert (ode.tracks["xp"], ode.stats["con"], ode.pools["hp"].max) == (0, 2, 27)
    assert hp(delve, "Ode") == 22


def test_a_sheet_with_only_modifiers_keeps_them_when_it_levels(delve):
    run(delve, "add Lu dex=2 wis=-1 xp=8", "level Lu dexterity Quick")
    lu = sheet(delve, "Lu")
    assert (lu.stats["dex"], lu.stats["wis"], lu.numbers["dexterity"]) == (2, -1, 17)


def test_last_breath_is_called_for_when_a_player_falls(delve):
    run(delve, "damage Wight 99")
    assert not delve.campaign.calls
    run(delve, "damage Ode 99")
    assert [one.move for one in delve.campaign.calls] == ["Last Breath"]
    run(delve, 'roll Ode "Last Breath" dice=4,4', "pick 2")
    assert sheet(delve, "Ode").dead


def test_the_screen_offers_last_breath(play):
    gm = play("add Ode", "damage Ode 99", rules="pbta")
    assert "Last Breath, with Ode selected" in gm.screen
    assert "Ode rolls Last Breath" in gm.press("r<enter>").screen
    assert not gm.opened.campaign.calls


def test_the_attack_dialog_offers_both_moves(play):
    gm = play("add Ode damage=d6", "add Rat npc", rules="pbta").press("a")
    assert "Str, Hack" in gm.screen and "Dex, Volley" in gm.screen
    assert gm.press("d").opened.campaign.choices[-1].move == "Volley"


def test_a_volley_spends_ammo_and_a_camp_a_ration_if_there_is_one(delve):
    run(delve, 'give Ode "Bundle of Arrows" 3', 'give Ode "Dungeon Rations"')
    run(delve, "attack Ode Wight dex dice=4,4", "pick 3 dice=9", "damage Ode 20", "camp Ode")
    assert [one.counted for one in sheet(delve, "Ode").items[2:]] == ["Bundle of Arrows ×2"]
    run(delve, "camp Ode")
    assert (hp(delve, "Ode"), hp(delve, "Wight")) == (26, 34)


def test_a_camp_eats_rations_that_are_only_named_so(delve):
    run(delve, "give Ode Rations 3", "camp Ode")
    assert sheet(delve, "Ode").items[-1].counted == "Rations ×2"


def test_camp_heals_half_and_the_session_pays_everyone(delve):
    run(delve, "add Lu", "damage Ode 20", "camp Ode", "session-xp victory treasure")
    assert hp(delve, "Ode") == 19
    assert [sheet(delve, name).tracks["xp"] for name in ("Ode", "Lu")] == [2, 2]


def test_a_monster_deals_its_damage_and_never_rolls(play):
    gm = play("add Ode hp=9", "add Rat npc damage=3", rules="pbta").press("2a<enter>")
    assert hp(gm.opened, "Ode") == 6 and not gm.opened.campaign.choices
    assert "never rolls" in refusal(gm.opened, "attack Rat Ode str")
    assert "never rolls" in refusal(gm.opened, "roll Rat Volley")


def test_real_dice_are_asked_for_a_picks_damage(play):
    cast = ("add Ode hp=9 damage=d6", "add Rat npc hp=9 damage=d4")
    gm = play(*cast, "attack Ode Rat str dice=4,4", rules="pbta").press("r=<escape>b5 2<enter>")
    assert (hp(gm.opened, "Rat"), hp(gm.opened, "Ode")) == (4, 7)


def test_ammo_cannot_be_paid_without_any(delve):
    run(delve, "attack Ode Wight dex dice=4,4")
    refusal(delve, "pick 3")


@pytest.mark.parametrize(("aids", "helper"), [(0, "help=Lu"), (1, ""), (2, "help=Lu")])
def test_aid_counts_once(delve, aids, helper):
    run(delve, "add Lu", *["roll Lu Aid +0 toward=Ode dice=6,6", "pick 1"] * aids)
    assert roll(delve, f"roll Ode dex {helper} dice=3,3")["total"] == 7
    assert "counts once" in refusal(delve, "aided Ode")
    run(delve, "roll Ode dex dice=3,3", "aided Ode")
    refusal(delve, "aided Ode")


def test_helping_on_the_screen_is_a_roll_with_bonds(play):
    gm = play("add Ode", 'add Lu bonds="Ode owes me, Odette lies"', rules="pbta")
    assert "+1" in gm.press("1r@<enter><enter>").screen
    choice = gm.opened.campaign.choices[-1]
    assert (choice.move, choice.toward) == ("Aid or Interfere", sheet(gm.opened, "Ode").id)
    assert choice.score.total == sum(choice.score.faces[0]) + 1


def test_a_miss_names_the_gms_moves(play):
    gm = play("add Ode", "roll Ode Parley dice=1,1", rules="pbta")
    assert "GM moves: hurt them" in gm.screen and "No effect" in gm.screen


def test_alignment_and_a_bond_are_each_one_more(delve):
    run(delve, "add Lu", "add Mo", "session-xp victory aligned=Ode,Lu bonded=Lu")
    assert [sheet(delve, name).tracks["xp"] for name in ("Ode", "Lu", "Mo")] == [2, 3, 1]


def test_other_stats_leave_dungeon_world_behind(tmp_path):
    OpenCampaign.create(path := tmp_path / "own.toml", "pbta", "Hot,Cool,Hard,Sharp,Weird,Lucky")
    with OpenCampaign.open(path, "script") as opened:
        assert not (opened.rules.moves or opened.rules.playbooks)
        run(opened, "add Ode hard=1 hp=3", "damage Ode 3")
        assert [*sheet(opened, "Ode").numbers] == ["armor", "damage"]


def test_ammo_is_offered_only_to_those_who_have_some(play):
    gm = play("add Ode damage=d6", "add Rat npc", "attack Ode Rat dex dice=4,4", rules="pbta")
    assert "1d6 less" in gm.chooser and "1 ammo" not in gm.chooser
    assert refusal(gm.opened, "pick 3") == "Ode has no ammo."
    armed = ('add Lu damage=d6 items="Bundle of Arrows"', "attack Lu Rat dex dice=4,4")
    run(gm.opened, "choose skip", *armed)
    assert "1 ammo" in gm.press("1").chooser


def test_the_recap_does_not_repeat_an_attacks_pick(delve):
    run(delve, "attack Ode Wight str dice=4,4", "pick 1 dice=6,3")
    recap = delve.run("recap story").text
    assert "Ode was hurt" in recap and "Trade damage" not in recap


def test_armor_follows_gear_unless_it_was_set_by_hand(delve):
    run(delve, "add Lu armor=1", 'give Ode "Scale (2 armor, 3 weight)"', "give Ode Shield")
    assert sheet(delve, "Ode").numbers["armor"] == 3
    run(delve, "pass Ode Scale Lu")
    assert [sheet(delve, name).numbers["armor"] for name in ("Ode", "Lu")] == [1, 1]
    run(delve, "take Ode Shield")
    assert sheet(delve, "Ode").numbers["armor"] == 0


def test_weight_in_an_items_brackets_adds_up(delve):
    run(delve, 'give Ode "Anvil (7 weight)"', 'give Ode "Keg (7 weight)"', "weigh Ode")
    assert [one.text for one in delve.campaign.outcomes] == ["Encumbered"]


def test_a_class_with_no_gear_says_so_and_offers_some(play):
    gm = play(rules="pbta").press("AOde<tab><tab>The Fi<enter>")
    gm.until("<tab>", lambda: "came without its gear" in gm.screen, 12).press("Scale<tab>Shield")
    gm.until("<tab>", lambda: "Type a line about" in gm.screen, 6)
    assert "Change" not in gm.screen
    assert sheet(gm.press("<enter>").opened, "Ode").numbers["armor"] == 3


def test_the_list_of_moves_has_those_with_no_roll(play):
    gm = play("add Ode hp=10", "damage Ode 8", rules="pbta").press("M")
    assert "Level Up" in gm.screen and "End of Session" in gm.screen
    gm.press("make camp<enter><enter><enter>")
    assert hp(gm.opened, "Ode") == 7


def test_defends_hold_is_spent_on_what_it_buys(delve):
    run(delve, "add Lu", "set Wight armor=0", "roll Ode Defend dice=6,6", "accept")
    assert "not that much" in refusal(delve, "hold Ode redirect halve opens=Lu strikes=Wight")
    run(delve, "hold Ode redirect halve blow=8 strikes=Wight")
    assert (hp(delve, "Ode"), hp(delve, "Wight"), sheet(delve, "Ode").tracks["hold"]) == (22, 39, 0)
    run(delve, "gain Ode hold 1", "hold Ode opens=Lu")
    assert [roll(delve, "roll Lu str dice=4,4")["total"] for _ in range(2)] == [9, 8]


def test_a_potion_cures_a_debility_in_place_of_healing(delve):
    run(delve, "condition Ode Weak", "damage Ode 5")
    assert "Healing Potion" in refusal(delve, "cure Ode Weak")
    run(delve, 'give Ode "Healing Potion"', "cure Ode Weak")
    assert (delve.campaign.outcomes, hp(delve, "Ode")) == ((), 21)
    assert all(one.name != "Healing Potion" for one in sheet(delve, "Ode").items)


def test_three_over_their_load_they_must_drop_something(delve):
    run(delve, 'give Ode "Anvil (15 weight)"', 'give Ode "Keg (1 weight)"')
    assert "Ode carries 16 weight, of 13" in delve.run("weigh Ode").text
    assert [one.text for one in delve.campaign.outcomes][1:] == ["Must drop weight, or fail"]
    run(delve, "take Ode Keg", "weigh Ode")
    assert [one.text for one in delve.campaign.outcomes] == ["Encumbered"]


@pytest.mark.parametrize(
    ("armed", "move"), [("Axe (close), Bow (far)", "Volley"), ("Axe (close)", "Hack & Slash")]
)
def test_an_attack_starts_as_the_move_that_their_weapons_and_stats_suit(play, armed, move):
    gm = play(f'add Lu dex=2 weapons="{armed}"', "add Rat npc", rules="pbta").press("a<enter>")
    assert gm.opened.campaign.choices[-1].move == move


def test_a_blow_whose_target_has_been_removed_asks_for_another(play):
    fight = "add Ode damage=3", "add Rat npc", "add Wolf npc hp=9", "attack Ode Rat str dice=6,6"
    gm = play(*fight, "remove Rat", rules="pbta")
    assert "Deal damage" in gm.chooser
    key = gm.chooser.partition(" Deal damage")[0][-1]
    assert hp(gm.press(f"{key}<enter>").opened, "Wolf") == 6
