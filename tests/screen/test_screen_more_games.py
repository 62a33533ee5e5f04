"""The four families on a small screen, by keys."""

import pytest

from tests.referee import running, story

SMALL = {"size": (80, 24)}


def test_twelve_actions_fit_and_any_of_them_rolls_in_two_keys(play):
    gm = play("add Ada sway=2", rules="forged", **SMALL).use("Roll")
    assert all(word in gm.chooser for word in ("Hunt 0", "Wreck 0", "Sway 2", "bad 75%"))
    assert "Ada rolls Sway" in gm.use("Sway").log and gm.keys_needed == 2
    assert "Tier 0 Rep 0 Heat 0 Coin 0 Wanted 0" in gm.party


def test_options_change_the_odds_and_shut_each_other_out(play):
    gm = play("add Ada", rules="forged", **SMALL).press("r").use("Push")
    assert "bad 50%" in gm.chooser
    gm.use("Bargain").press("A witness<tab>2<enter>").use("Risky").press("h")
    assert "Heat 2" in gm.party
    assert "+1 bargain · desperate" in gm.log and "Stress" not in gm.log
    gm.press("<tab><enter>")
    assert "✓Bargain" in gm.chooser and "Desperate" in gm.chooser


def test_resisting_shows_the_chance_of_each_cost(play):
    gm = (
        play("add Ada prowl=1", rules="forged", **SMALL)
        .use("Actions")
        .use("This game")
        .use("Resist")
    )
    assert "no stress 17%" in gm.press("<down>").chooser
    assert "Ada gains 3 Stress" in gm.press("=p3<enter>").log


def test_the_cost_just_taken_is_resisted_in_two_keys(play):
    gm = play(
        "add Ada prowl=1", "add Bo", "ruling Bo bad", "choose harm Cut", rules="forged", **SMALL
    )
    assert "Bo: Cut" in gm.chooser
    gm.use("Resist").use("Prowess")
    assert gm.keys_needed == 2 and gm.campaign.outcomes[0].rating == 1
    assert "Armor" in gm.chooser and "Resist" not in gm.chooser


def test_downtime_goes_on_after_a_full_recovery_and_spends_nobody_elses_activity(play):
    cast = ("add Ada", "add Cy tinker=2 abilities=Physicker", "payoff", "entangle")
    gm = play(*cast, "train Ada insight", "recover Ada 2 dice=6,6", rules="forged", **SMALL)
    assert "Recover: for whom?" in gm.press("c").screen and not gm.campaign.choices
    assert "c Cy 2d" in gm.press("<enter>").screen


def test_a_crew_track_is_moved_in_three_keys(play):
    gm = play("add Ada", rules="forged", **SMALL).press("$h2").press("$c+").press("$h-")
    assert "Heat 1 Coin 1" in gm.party


def test_a_group_is_led_from_the_position_that_engagement_gave(play):
    gm = play("add Ada", "add Bo", "engage dice=1", rules="forged", **SMALL).press("r*L")
    assert "Ada leads" in gm.screen and "R Desperate" in gm.screen
    assert len(gm.press("p").campaign.choices) == 1


def test_a_move_is_written_rolled_and_picked_from(play):
    gm = play("add Ada", rules="pbta", **SMALL).pick("move")
    gm.press("Wade<tab>dex<tab><tab>Across, but: | Late | Seen<enter>")
    gm.press("r wa<enter>=<enter>34<enter>")
    assert "Across, but:" in gm.chooser
    assert "✓ Seen" in gm.use("Seen").chooser and story(gm.opened)[-1] == "Ada · Seen"
    assert running(gm.use("+1 forward").press("<enter>")) and gm.campaign.outcomes[0].uses == 1


def test_burning_is_offered_with_its_result_only_when_it_would_help(play):
    gm = play("add Ada momentum=7", rules="ironsworn", **SMALL).press("r=e6 9 9<enter>")
    assert "Burn" not in gm.chooser
    assert "Burn momentum → weak hit" in gm.press("re1 5 8<enter>").chooser
    assert "Weak hit · Ada" in gm.use("Burn").chooser


def test_a_vow_is_made_marked_and_rolled(play):
    gm = play("add Ada", rules="ironsworn", **SMALL).use("Actions").use("A new vow")
    gm.press("Oath<tab>ex<enter>   ")
    assert "■◪□□□□□□□□ 1/10" in gm.consequences
    assert "Oath 1" in gm.use("Actions").use("Fulfil").chooser
    assert "+1 progress" in gm.press("<enter>").log


def test_an_aspect_is_invoked_for_a_reroll_whose_odds_are_shown(play):
    gm = play("add Ada fight=2 aspects=Stubborn", rules="fate", **SMALL).press("r>>=f+--0<enter>")
    assert "= 1 against 2" in gm.log
    gm.use("Invoke → success")
    assert "a reroll: fail 38% tie 23% success 32% style 6%" in gm.dock
    assert "Style · Ada" in gm.use("Reroll").press("+++0<enter>").chooser


def test_a_burn_that_would_change_nothing_is_not_offered(play):
    gm = play("add Sefa", "gain Sefa momentum 3", "roll Sefa edge dice=1,9,9", rules="ironsworn")
    assert "Miss" in gm.chooser and "Burn" not in gm.chooser


def test_harm_says_what_it_waits_for_and_a_critical_shows_its_raised_effect(play):
    harm = 'outcome Marl 2 "Ribs" until=healed'
    gm = play(
        "add Marl prowl=2", harm, "roll Marl prowl +1 dice=6,6", rules="forged", size=(80, 24)
    )
    assert "till healed" in gm.consequences and "risky · great" in gm.chooser


def test_a_skill_that_is_not_on_the_sheet_stays_listed_while_its_roll_is_corrected(play):
    gm = play("add Juno fight=2", "roll Juno crafts", rules="fate").press("<tab><enter><up>")
    assert "Crafts" in gm.chooser and "Fight" in gm.chooser


def test_a_foe_with_no_harm_is_worn_down_on_a_clock(play):
    gm = play("add Marl", "add Bandit npc", rules="forged").press("2")
    for _ in range(3):
        gm.use("Actions").use("Wear them down").press("<enter>")
    assert [(one.name, one.filled, one.size) for one in gm.campaign.progress] == [("Bandit", 2, 4)]
    assert "Wear them down" not in gm.press("1.").screen


def test_a_small_screen_keeps_the_title_a_twins_number_and_the_way_to_other_dice(play):
    cast = ('campaign title="Night Mail Express"', "add Juno", "add Highwayman npc count=2")
    gm = play(*cast, 'outcome "Highwayman 2" 2 Slow', "fight", rules="fate", size=(80, 24))
    assert "…2 Slow" in gm.consequences and "Night Mail Express" in gm.header
    gm.type('roll Juno athletics versus="Highwayman 1" "vault the dining car and the guard"')
    assert "= gives others" in gm.press("<tab><enter>").screen


def test_a_score_leads_from_its_plan_to_its_downtime(play):
    gm = play("add Ada", rules="forged", **SMALL)
    for step in ("Plan a score", "Choose load", "Engagement", "Payoff", "Entanglement"):
        gm.use(step).press("<enter>")
    assert "Indulge vice" in gm.chooser and "Payoff" not in gm.chooser


def test_progress_passes_over_the_clock_of_trouble_and_starts_one_that_is_named(play):
    steps = ("add Ada", "clock Alarm 4", "ruling Ada partial", "choose clock Alarm")
    gm = play(*steps, rules="forged", **SMALL).use("Progress")
    assert "Alarm" not in gm.chooser
    gm.press("Vault<enter><enter>")
    assert [(one.name, one.filled) for one in gm.campaign.progress] == [("Alarm", 2), ("Vault", 2)]


@pytest.mark.parametrize("size", [(80, 24), (100, 30)])
def test_twelve_actions_show_whole_with_their_odds_once(play, size):
    shown = play("add Ada skirmish=2", rules="forged", size=size).press("r").chooser
    assert all(one in shown for one in ("Finesse 0", "Skirmish 2", "Command 0", "Consort 0"))
    assert "…" not in shown and shown.count("partial") == 1


def test_an_ironsworn_foe_is_added_by_its_rank(play):
    gm = play("add Kaya", rules="ironsworn", **SMALL).press("ARaider<tab> ")
    assert "dangerous" in gm.screen and "Max Momentum" not in gm.screen
    gm.press("<tab>form<enter>")
    assert [(one.name, one.rank) for one in gm.campaign.progress] == [("Raider", "formidable")]
    assert "combat track" in gm.press("<ctrl+p>fight").screen


def test_healing_a_track_says_how_it_is_moved(play):
    gm = play("add Kaya", rules="ironsworn").type("heal Kaya 2 momentum")
    assert "Gain or lose on a track" in gm.screen


def test_a_condition_is_listed_without_its_hidden_bookkeeping(play):
    shown = play("add Zird", rules="fate").press(".d").screen
    assert "A mild physical" in shown and "Taken this conflict" not in shown


def test_a_fate_hit_is_in_the_characters_menu(play):
    gm = play("add Zara", rules="fate", **SMALL).press(".")
    assert "Take a hit" in gm.screen
    assert "Mild" in gm.press("y4<enter>").chooser


def test_what_a_track_has_no_room_for_is_said(play):
    gm = play("add Zara", rules="fate").type("gain Zara stress 2")
    assert "no room" not in gm.screen
    assert "no room for 3 of that" in gm.type("gain Zara stress 4").screen
