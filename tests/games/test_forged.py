"""Forged in the Dark by its book: harm, resistance, teamwork, the score and its downtime."""

import pytest

from lighthouse_tui.forms.choice import choice_form, usual_arguments
from lighthouse_tui.forms.playbook import PlaybookForm
from lighthouse_tui.forms.replies import steps_due
from lighthouse_tui.game.asks import Scene, options_for
from lighthouse_tui.game.rules.books import Playbook
from lighthouse_tui.importers.tables import shipped_cards
from lighthouse_tui.storage.older import format_2
from lighthouse_tui.storage.saves import read_save
from tests.games.test_more_games import counts, offers
from tests.referee import refusal, roll, run, running, seen_by_players, sheet


@pytest.fixture
def crew(new_campaign):
    cast = ("add Ada prowl=2 hunt=1 sway=1", "add Bo prowl=1", "clock Vault 8", "clock Alarm 4")
    return new_campaign(*cast, rules="forged")


def harm(opened):
    return [(one.text, one.rating) for one in opened.campaign.outcomes if one.until == "healed"]


def filled(opened):
    return [one.filled for one in opened.campaign.progress]


def dice_for(opened, asked="roll Ada prowl"):
    return len(roll(opened, asked)["dice"])


def test_harm_moves_up_past_full_rows_and_each_row_counts_once(crew):
    run(crew, "set Ada prowl=4", *(f"harm Ada 1 {name}" for name in "abcd"))
    assert [rating for _, rating in harm(crew)] == [1, 1, 2, 2] and dice_for(crew) == 3
    assert "level 3" in crew.run("harm Ada 1 e").text
    assert dice_for(crew, "roll Ada prowl endure") == 3
    assert "fatal" in crew.run("harm Ada 2 f").text


def test_a_harms_penalty_follows_its_level(crew):
    run(crew, "harm Ada 2 Cut", "amend Ada Cut rating=1", "roll Ada prowl dice=6,1")
    crew.run("choose progress Vault")
    assert filled(crew) == [1, 0]


def test_resisting_works_once_and_armor_again(crew):
    run(crew, "harm Ada 3 Stabbed", "resist Ada prowess dice=6", "resist Ada prowess dice=6")
    assert harm(crew) == [("Stabbed", 2)]
    run(crew, "armor Ada", "armor Ada")
    assert harm(crew) == [] and counts(crew, "Ada", "armor") == [2]
    assert "no box of armor" in refusal(crew, "armor Ada")
    crew.run("load Ada light")
    assert counts(crew, "Ada", "armor") == [0]


def test_harm_that_a_full_row_moved_up_is_resisted_from_its_own_level(crew):
    run(crew, "harm Ada 2 a", "harm Ada 2 b", "harm Ada 2 c", "resist Ada prowess dice=6")
    assert harm(crew)[-1] == ("c", 1)


def test_an_old_harm_is_past_resisting(crew):
    run(crew, "harm Ada 2 Cut", "roll Ada prowl dice=6", "resist Ada prowess dice=6")
    assert harm(crew) == [("Cut", 2)]


def test_new_harm_clears_the_healing_clock_unless_it_is_avoided(crew):
    run(crew, "gain Ada healing 3", "harm Ada 2 Cut")
    assert counts(crew, "Ada", "healing") == [0]
    crew.run("resist Ada prowess avoid dice=6")
    assert (harm(crew), counts(crew, "Ada", "healing")) == ([], [3])


@pytest.mark.parametrize(("before", "way", "after"), [(0, "", 2), (0, "avoid", 0), (3, "", 4)])
def test_ticks_of_trouble_are_resisted(crew, before, way, after):
    run(crew, f"clock Alarm 4 filled={before}", "roll Ada prowl position=desperate dice=1,1")
    run(crew, "choose clock Alarm", f"resist Ada prowess {way} dice=6")
    assert filled(crew) == [0, after]


def test_heat_is_by_the_position_and_is_resisted(crew):
    run(crew, "roll Ada prowl position=desperate dice=1,1", "choose heat", "armor Ada")
    assert counts(crew, "crew", "heat") == [1]


@pytest.mark.parametrize(
    ("steps", "ticks"),
    [
        ("less progress", 1),
        ("progress less", 1),
        ("less resist progress", 2),
        ("less progress resist", 2),
        ("progress less resist", 2),
    ],
)
def test_less_effect_comes_to_the_same_in_any_order(crew, steps, ticks):
    typed = {"less": "choose less", "progress": "choose progress Vault", "resist": "armor Ada"}
    run(crew, "roll Ada prowl dice=4,1", *(typed[one] for one in steps.split()))
    assert filled(crew) == [ticks, 0]


def test_less_effect_leaves_a_clock_full_that_it_would_still_fill(crew):
    run(crew, "tick Vault 7", "roll Ada prowl dice=4,1", "choose progress Vault", "choose less")
    assert filled(crew) == [8, 0]


def test_a_secret_cost_does_not_shield_an_open_one(crew):
    run(crew, "harm Ada 2 Cut", "outcome Ada 2 Zzcursed secret", "resist Ada prowess dice=6")
    assert harm(crew) == [("Cut", 1)] and "Zz" not in seen_by_players(crew)


def test_a_protector_takes_the_harm_and_may_resist_it(crew):
    run(crew, "harm Ada 2 Cut", "protect Ada Bo", "resist Bo prowess dice=6")
    [cut] = crew.campaign.outcomes
    assert (cut.who, cut.rating, cut.adds) == (sheet(crew, "Bo").id, 1, 0)


def test_only_a_groups_leader_is_helped_or_pushes(crew):
    crew.run("add Cy")
    assert roll(crew, "roll Ada,Bo prowl lead=Bo push help=Cy dice=1,6,1,2,3")["band"] == "full"
    assert [counts(crew, name, "stress")[0] for name in ("Ada", "Bo", "Cy")] == [0, 3, 1]
    assert "must roll too" in refusal(crew, "roll Ada,Bo prowl lead=Cy")


@pytest.mark.parametrize(("die", "position"), [(3, "desperate"), (5, "risky"), (6, "controlled")])
def test_engagement_sets_the_position_of_the_first_action_only(crew, die, position):
    run(crew, "engage dice=1", f"engage dice={die}", "roll Ada prowl")
    assert position in crew.campaign.choices[-1].options
    crew.run("roll Bo prowl")
    assert "risky" in crew.campaign.choices[-1].options


def test_a_stated_position_stands_and_a_set_up_raises_the_effect(crew):
    run(crew, "roll Bo prowl dice=6", "choose setup Ada", "engage dice=1")
    crew.run("roll Ada prowl position=controlled")
    assert {"controlled", "great"} <= {*crew.campaign.choices[-1].options}


def test_progress_and_trouble_each_remember_their_clock(crew):
    run(crew, "roll Ada prowl dice=4,1", "choose progress Vault", "choose clock Alarm")
    run(crew, "clock Dawn 6", "roll Ada prowl dice=4,1")
    play, choice = crew.scratch(), crew.campaign.choices[-1]
    answers = {one.command: one for one in choice_form(play, choice).choices}
    usual = [usual_arguments(play, answers[f"choose {n}"], None) for n in ("progress", "clock")]
    assert [one["clock"] for one in usual] == ["Vault", "Alarm"]


def test_load_limits_what_is_carried(crew):
    run(crew, "load Ada light", "carry Ada Armor 2", "carry Ada Blade")
    assert "more than the load" in refusal(crew, "carry Ada Rope")


def test_a_trauma_is_counted_once_whichever_comes_first(crew):
    run(crew, "gain Ada stress 9", "trauma Ada cold", "trauma Ada soft")
    assert (counts(crew, "Ada", "trauma"), running(crew)[1:]) == ([2], ["Cold", "Soft"])


@pytest.mark.parametrize(("words", "rep"), [("tier=0", 0), ("", 2), ("tier=4", 3), ("quiet", 0)])
def test_rep_is_by_the_difference_in_tier(crew, words, rep):
    run(crew, "gain party tier 3", f"payoff {words}")
    assert counts(crew, "crew", "rep") == [rep]


def test_an_entanglement_is_drawn_from_the_column_for_the_heat(crew, tmp_path):
    assert "Rivals" in crew.run("entangle dice=6,4").text
    (tmp_path / "Entanglements.csv").write_text(
        "d6,Low,Mid,High\n1-3,a,b,c\n4-5,d,Debts,f\n6,g,h,i"
    )
    run(crew, f'import "{tmp_path / "Entanglements.csv"}"', "gain party heat 5")
    assert "Debts" in crew.run("entangle dice=6,4").text


def test_a_third_activity_costs_a_coin_or_a_rep(crew):
    run(crew, "payoff coin=2", "train Ada playbook", "train Ada prowess")
    assert counts(crew, "crew", "coin", "rep") == [2, 2]
    run(crew, "reduce Ada sway", "acquire Ada owing")
    assert counts(crew, "crew", "coin", "rep") == [1, 1]
    crew.run("payoff")
    assert counts(crew, "Ada", "activities") == [2]


@pytest.mark.parametrize(
    ("dice", "coin", "ticks"),
    [("1,1", 0, 1), ("4,1", 0, 2), ("6,6", 0, 5), ("1,1", 2, 3), ("1,1", 3, 5), ("6,1", 1, 5)],
)
def test_a_coin_buys_the_next_better_result(crew, dice, coin, ticks):
    run(crew, "payoff coin=6 heat=8", f"project Ada prowl dice={dice}")
    assert offers(crew) == {"work"}
    run(crew, f"choose work Vault {coin}", f"reduce Ada prowl dice={dice}")
    run(crew, *[f"choose improve {coin}"] * bool(coin), "note Done")
    assert filled(crew)[0] == ticks
    assert counts(crew, "crew", "heat", "coin") == [8 - ticks, 6 - 2 * coin]


def test_healing_rolls_over_as_often_as_it_fills(crew):
    run(crew, "harm Ada 3 Stabbed", "gain Ada healing 3", "recover Ada 2 dice=6,6")
    assert (harm(crew), counts(crew, "Ada", "healing")) == ([("Stabbed", 1)], [0])


def test_clearing_exactly_ones_stress_is_not_overindulging(crew):
    run(crew, "gain Ada stress 3")
    assert roll(crew, "vice Ada dice=3")["band"] == "relieved"
    run(crew, "vice Ada dice=1", "choose brag")
    assert counts(crew, "crew", "heat") == [2]


def test_a_full_track_buys_an_advance(crew):
    assert "only 0 Prowess XP" in refusal(crew, "advance Ada wreck")
    run(crew, "gain Ada prowess-xp 6", "advance Ada wreck", "gain Ada xp 8", "ability Ada Shadow")
    assert counts(crew, "Ada", "wreck", "prowess-xp", "xp") == [1, 0, 0]


def test_the_crew_buys_a_tier_and_then_makes_its_hold_strong(crew):
    run(crew, "gain party turf 2", "gain party rep 10", "gain party coin 9", "develop")
    assert counts(crew, "crew", "tier", "coin", "rep", "weak-hold") == [1, 1, 0, 1]
    run(crew, "gain party rep 10", "develop", "gain party crew-xp 8", "upgrade ability=Boat")
    assert counts(crew, "crew", "tier", "weak-hold") + counts(crew, "Bo", "stash") == [1, 0, 3]


def test_the_save_keeps_a_stock_cost_that_may_still_be_resisted(crew):
    run(crew, "roll Ada prowl dice=4,1", "choose progress Vault", 'choose harm "Cracked ribs"')
    assert crew.campaign.costs_taken and crew.campaign.blows
    assert read_save(crew.path).campaign == crew.campaign


def test_stored_xp_above_the_new_top_is_kept():
    old = {"rules": "forged", "characters": [{"name": "Ada", "tracks": {"xp": 11}}]}
    assert format_2.save(old)["characters"][0]["maxima"] == {"xp": 11}


def due(opened):
    return {one.rule.name for one in steps_due(opened.campaign, opened.rules)}


def test_each_step_of_a_score_offers_the_next_on_a_key_of_its_own(crew):
    def keys_differ():
        steps = [*crew.rules.replies, *(one.rule for one in steps_due(crew.campaign, crew.rules))]
        keys = [one.reply for one in steps if one.reply]
        return len(keys) == len({*keys})

    run(crew, "gain Ada xp 8", "gain Ada insight-xp 6", "gain party crew-xp 8", "gain Ada trauma 1")
    earned = {"ability", "advance", "trauma"}
    for step, offered in [
        ("note Dusk", {"crew", "plan"}),
        ('plan stealth "the coal chute"', {"load", "engage"}),
        ("engage", {"load", "carry", "flashback", "payoff"}),
        ("payoff", {"entangle"}),
    ]:
        assert "Phase" not in crew.run(step).text
        assert due(crew) - {"heat", "harm", "upgrade"} == offered | earned and keys_differ()
    run(crew, "entangle", "train Ada playbook", "train Ada insight")
    assert {"vice", "train", "abstain", "review", "reckon", "plan"} <= due(crew) and keys_differ()
    assert "phase" not in seen_by_players(crew).lower()


def test_the_shipped_entanglements_are_this_games_alone(crew, new_campaign):
    crew.run("gain party heat 7")
    text = crew.run("entangle dice=6,6").text
    assert "Arrest" in text and "wanted + 3 coin" in text
    assert "Entanglements" in crew.run("tables").text
    assert "Entanglements" not in {one.name for one in shipped_cards()}


def test_severe_harm_bars_an_action_without_help_or_a_push_to_act(crew):
    run(crew, "harm Ada 3 Stabbed", "outcome Bo 3 Zzcursed until=healed secret")
    for words in ("", "push"):
        assert "needs help or a push" in refusal(crew, f"roll Ada prowl {words}")
    assert dice_for(crew, "roll Ada prowl endure") == 2 == counts(crew, "Ada", "stress")[0]
    run(crew, "roll Ada prowl help=Bo", "roll Ada prowl ignore", "roll Bo prowl")


@pytest.mark.parametrize(
    ("heat", "ways", "left"),
    [(7, "", [8, 0]), (8, "", [0, 1]), (8, "avoid", [8, 0]), (8, "twice", [8, 0])],
)
def test_heat_that_rolled_over_is_resisted(crew, heat, ways, left):
    run(crew, f"gain party heat {heat}", "roll Ada prowl position=desperate dice=1,1")
    run(crew, "choose heat", f"resist Ada prowess {'avoid' * (ways == 'avoid')} dice=6")
    run(crew, *["armor Ada"] * (ways == "twice"), "note Done")
    assert counts(crew, "crew", "heat", "wanted") == left
    assert read_save(crew.path).campaign == crew.campaign


def test_going_without_a_vice_is_paid_once_as_the_next_score_begins(crew):
    run(crew, "gain Ada trauma 2", "gain Bo trauma 1", "add Cy", "plan social", "engage")
    run(crew, "gain Cy stress 9", "payoff", "entangle", "vice Bo", "plan stealth", "engage")
    assert [counts(crew, name, "stress")[0] for name in ("Ada", "Bo", "Cy")] == [2, 0, 0]
    run(crew, "payoff", "abstain Ada", "plan social")
    assert [counts(crew, name, "stress")[0] for name in ("Ada", "Bo", "Cy")] == [4, 1, 1]


def test_a_crew_advance_is_an_ability_or_two_upgrades_and_training_counts(crew):
    run(crew, "gain party crew-xp 8")
    for words in ("", "first=Boat", "ability=Deadly first=Boat"):
        assert "two upgrade boxes" in refusal(crew, f"upgrade {words}")
    run(crew, 'upgrade first="Training: Insight" second=Boat')
    run(crew, "train Ada insight", "train Ada prowess")
    assert counts(crew, "Ada", "insight-xp", "prowess-xp") == [2, 1]


def test_special_armor_needs_an_ability_and_comes_back_in_downtime(crew):
    run(crew, "set Ada abilities=Battleborn", "set Bo abilities=Physicker", "harm Bo 3 Cut")
    assert "takes an ability" in refusal(crew, "special Bo")
    run(crew, "harm Ada 2 Burn", "special Ada", "payoff")
    assert harm(crew) == [("Cut", 3), ("Burn", 1)] and counts(crew, "Ada", "special-armor") == [0]


def test_a_new_crew_has_two_coin_and_its_lair_holds_four_without_a_vault(crew):
    run(crew, "crew Shadows", "crew Shadows")
    assert counts(crew, "crew", "coin") == [2] and "outfit" in due(crew) - {"share"}
    run(crew, "gain party coin 8", "share Ada 5")
    assert counts(crew, "Ada", "purse", "stash", "coin") == [4, 1, 5] and "share" in due(crew)
    crew.run('outfit first="Vault 1"')
    assert not {"share", "outfit"} & due(crew)


@pytest.mark.parametrize(
    "steps", [["clock Alarm 4 danger"], ["roll Bo prowl dice=1", "choose clock Alarm"]]
)
def test_a_success_does_not_suggest_ticking_a_danger(crew, steps):
    run(crew, "unclock Vault", *steps, "roll Ada prowl dice=6,1")
    costs = choice_form(crew.scratch(), crew.campaign.choices[-1]).costs
    assert not [one for one in costs if "Alarm" in one.label]


def test_armor_takes_its_load_once(crew):
    crew.run("set Ada abilities=Shadow")
    run(crew, "load Ada light", "armor Ada", "special Ada")
    assert counts(crew, "Ada", "load") == [2] and "no load" in refusal(crew, "armor Ada")
    run(crew, "load Ada heavy", "carry Ada armor", "armor Ada", "armor Ada", "special Ada")
    assert counts(crew, "Ada", "load") == [5]


def test_an_item_has_its_own_load_and_is_on_the_sheet_until_the_next_score(crew):
    run(crew, 'carry Ada "large weapon"', "carry Ada pistol", "carry Ada Rope")
    assert counts(crew, "Ada", "load") == [4]
    assert sheet(crew, "Ada").lists["carrying"] == ("A Large Weapon", "A Pistol", "Rope")
    assert "already" in refusal(crew, "carry Ada pistol")
    crew.run("load Ada light")
    assert "carrying" not in sheet(crew, "Ada").lists


def test_xp_is_shared_out_and_none_is_lost_past_a_full_track(crew):
    run(crew, "gain Ada prowess-xp 3")
    assert "an advance" in crew.run("review Ada calling=2 beliefs=2 struggle=2 prowess=5").text
    scene = Scene(crew.campaign, crew.rules, sheet(crew, "Ada"))
    [advance] = [one for one in crew.rules.procedures if one.name == "advance"]
    assert options_for(scene, advance, advance.asks[0])[0] == "finesse"
    assert read_save(crew.path).campaign == crew.campaign
    run(crew, "advance Ada wreck", "reckon trade=2 odds=1")
    assert counts(crew, "Ada", "prowess-xp", "xp") + counts(crew, "crew", "crew-xp") == [2, 1, 3]
    assert "more XP" in refusal(crew, "review Ada calling=1 insight=2")


def test_a_track_is_trained_once_in_a_downtime(crew):
    run(crew, "train Ada insight", "train Bo insight")
    assert "only once" in refusal(crew, "train Ada insight")
    run(crew, "payoff", "train Ada insight")
    assert counts(crew, "Ada", "insight-xp") == [2]


def test_a_trauma_takes_them_out_and_the_payoff_ends_what_was_on_offer(crew):
    run(crew, "gain Ada stress 9", "trauma Ada cold")
    assert not crew.campaign.blows
    crew.run("harm Bo 2 Cut")
    assert running(crew) == ["Out of the action", "Cold", "Cut"] and crew.campaign.blows
    crew.run("payoff")
    assert running(crew) == ["Cold", "Cut"] and not crew.campaign.blows


def test_the_engagements_questions_add_and_take_dice(crew):
    assert dice_for(crew, "engage bold weak friends enemies") == 3


def test_a_playbook_that_is_not_at_hand_leaves_all_seven_dots_to_place(crew):
    form = PlaybookForm(crew.campaign, crew.rules, Playbook("Lurk"))
    dots = ["Prowl", "Prowl", "Hunt", "Sway", "Study", "Wreck", "Wreck"]
    who = form.character([*dots, "Shadow", "Stealth", "Coast", "Law", "Luxury", "Oda", "Pim"])
    assert (who.playbook, sum(who.stats.values()), who.lists["vice"]) == ("Lurk", 7, ("Luxury",))


def test_a_project_is_offered_no_clock_but_its_own(play):
    gm = play(
        "add Ada",
        "clock Alarm 6",
        "payoff",
        "entangle",
        "project Ada hunt dice=1,1",
        rules="forged",
    )
    assert "Alarm" not in gm.chooser and filled(gm.press("p<enter>").opened) == [0]
    gm.press("Bomb<enter><enter>").type("project Ada hunt dice=1,1")
    ticks = filled(gm.opened)[1]
    assert filled(gm.press("p<enter>").opened)[1] > ticks > 0


def test_fatal_harm_is_an_alert_and_a_mark_and_leaves_no_downtime(play):
    gm = play("add Ada", "add Bo", "payoff", "entangle", "harm Ada 3 Cut", rules="forged")
    assert "fatal harm: they die" in gm.type("harm Ada 3 Shot").dock
    assert "fatal harm" in gm.party
    assert "Bo" in gm.press("1j").overlay and "Ada" not in gm.overlay
    assert "fatal harm" not in gm.press("<escape>").type("amend Ada Shot rating=2").party


def test_downtime_goes_on_beside_the_offer_to_spend_coin(play):
    gm = play("add Ada", "payoff coin=2", "entangle", "recover Ada 1 dice=1", rules="forged")
    assert "Spend coin" in gm.chooser and "c Recover" in gm.chooser
    assert "Reduce heat · Ada" in gm.press("l").chooser
    assert "Recover" not in gm.press("<escape>").type("project Ada hunt").chooser
