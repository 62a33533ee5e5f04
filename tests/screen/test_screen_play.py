"""An evening of Lighthouse, by key."""

import pytest

from tests.referee import acting, log, names, sheet

MIRA = "add Mira body=1 awareness=2 hp=8 skills=climbing items=Rope,Lantern"
PARTY = (MIRA, "add Bram body=2 attack=1", "add Ghoul npc count=2 hp=7 ac=12")
MIXED = "roll Mira body dice=3,4"


def last_roll(gm):
    return next(line.roll for line in reversed(log(gm.opened)) if line.roll)


def test_a_mixed_result_becomes_a_consequence_that_bears_and_then_expires(play):
    gm = play(*PARTY).press("r=b34<enter>")
    assert "3 4 +1 Body = 8" in gm.log
    assert "Mixed result · Mira" in gm.chooser

    gm.press("iTwisted knee<enter>")
    assert "Mira Twisted knee ━━╸┄┄┄┄ this scene rating 2 #body" in gm.consequences

    gm.press("r")
    assert "Mira Twisted knee ━━╸┄┄┄┄ applies rating 2 #body" in gm.consequences
    gm.press("b55<enter>")
    assert "5 5 +1 Body -1 Twisted knee = 10" in gm.log

    gm.press("n")
    assert "The next scene ends Twisted knee" in gm.dock
    assert "Mira Twisted knee ━━╸┄┄┄┄ ends rating 2 #body" in gm.consequences
    gm.press("s")
    assert "Ended for Mira: Twisted knee" in gm.log
    assert "Twisted knee" not in gm.consequences

    gm.press("u")
    assert "Twisted knee" in gm.consequences
    assert "Scene 2" not in gm.log + gm.header
    assert "Scene 2" in gm.press("y").header


def rolled(gm):
    return gm.until("<enter>", lambda: "rolls Body" in gm.log)


def test_budget_a_plain_roll_takes_two_keys(play):
    gm = rolled(play(*PARTY).use("Roll").use("Body"))
    assert (gm.keys_needed, len(last_roll(gm).dice)) == (2, 2)


@pytest.mark.parametrize(("source", "points"), [("situation", 10), ("spend", 9), ("climbing", 10)])
def test_budget_a_roll_with_advantage_takes_three_keys(play, source, points):
    gm = rolled(play(*PARTY).use("Roll").use(source).use("Body"))
    assert (gm.keys_needed, len(last_roll(gm).dice)) == (3, 3)
    assert gm.campaign.characters[0].pools["body"].now == points


def test_budget_a_mixed_result_becomes_a_timed_consequence_in_two_more(play):
    gm = play(*PARTY, MIXED).use("Injury")
    (outcome,) = gm.until("<enter>", lambda: gm.campaign.outcomes).campaign.outcomes
    assert (gm.keys_needed, outcome.lasts, gm.campaign.choices) == (2, "scene", ())
    assert "body" in outcome.tags


@pytest.mark.parametrize(
    ("clock", "shown"), [("Turn", "Scene 1 › Turn 2"), ("Scene", "Scene 2 › Turn 1")]
)
def test_budget_the_next_turn_or_scene_takes_two_keys(play, clock, shown):
    gm = play(*PARTY).use("Next…").use(clock)
    assert gm.until("<enter>", lambda: shown in gm.header).keys_needed == 2


def test_the_odds_follow_advantage_tags_and_consequences(play):
    gm = play(*PARTY, 'outcome Mira 3 "Hurt leg" #jumping').press("r")
    assert "Ego +0 42% 42% 17%" in gm.chooser
    assert "Ego +0 19% 45% 36%" in gm.press("v").chooser
    assert "2 Hurt leg -1" in gm.chooser
    assert "Body +0 hindered 19% 45% 36%" in gm.press("2").chooser
    assert "Body +1 11% 37% 52%" in gm.press("2").chooser
    assert "Body +0 hindered" in gm.press('"leap<enter>').chooser
    assert "Body +1 11% 37% 52%" in gm.press("x").chooser


def test_a_roll_takes_a_modifier_a_difficulty_tags_words_and_secrecy(play):
    gm = play(*PARTY).press('r++->>#Dark<enter>"leap the gap<enter>za')
    assert next(gm.opened.steps()).what.request.arguments == {
        "who": (1,), "stat": "awareness", "attempt": "leap the gap", "tags": ("dark",),
        "secret": True, "modifier": 1, "difficulty": 3,
    }  # fmt: skip


def test_real_dice_that_do_not_fit_stay_to_be_corrected(play):
    gm = play(*PARTY).press("r=b47<enter>")
    assert "no face 7" in gm.dock
    assert "2d6 47" in gm.chooser
    assert last_roll(gm.press("<backspace>6<enter>")).dice == (4, 6)


@pytest.mark.parametrize(
    ("keys", "logged"),
    [
        ("t<enter>", "Rope is degraded"),
        ("t<right><tab> <enter>", "Lantern is destroyed"),
        ("p<tab>3<enter>", "Mira loses 3 Body points"),
        ("e<enter>", "Ghoul 1 has advantage"),
        ("s<left><left>Only halfway<enter>", "Partial success · Only halfway"),
        ("wA way in<up><enter>", "Mira gains A way in · boon 3"),
        ("iSprain<tab><tab><tab>2 turns<enter>", "Sprain · rating 2 · 2 turns"),
        ("x", "takes the result as it is"),
    ],
)
def test_every_cost_of_a_mixed_result_has_a_key(play, keys, logged):
    gm = play(*PARTY, MIXED).press(keys)
    assert logged in gm.log
    assert gm.campaign.choices == ()


@pytest.mark.parametrize(
    ("command", "keys", "logged"),
    [
        ("roll Mira body dice=1,1", "m2<enter>", "Mira loses 2 HP"),
        ("roll Mira body dice=1,1", "lShoved<enter>", "Bram suffers Shoved · rating 3"),
        ("roll Mira body spend dice=6,6,6", "f", "Mira regains 1 Body point ·"),
        ("roll Mira body dice=6,6", "s<enter>", "Bram has advantage"),
        ("threat Mira 5 ego", "t", "Mira loses 5 HP"),
        ("threat Mira 5 ego", "p2<enter>", "Mira loses 3 HP"),
        ("threat Mira 5 ego", "p<tab>aw<enter>", "Mira spends 5 Awareness points"),
    ],
)
def test_failures_successes_and_threats_offer_their_own_choices(play, command, keys, logged):
    assert logged in play(*PARTY, command).press(keys).log


def test_keys_meant_for_a_choice_that_is_not_on_offer_start_nothing_else(play):
    gm = play(*PARTY, "roll Mira body dice=6,6").press("i<enter>")
    assert "i does nothing now" in gm.dock
    assert gm.overlay == ""
    assert "Edit Mira" in gm.press("<enter>").overlay


def test_several_choices_stay_open_and_an_older_one_can_be_answered_first(play):
    gm = play(*PARTY, MIXED, "roll Bram ego dice=4,4").press("nt")
    assert "Mixed result · Bram" in gm.chooser
    assert "2 of 2 open" in gm.chooser
    gm.press("[i<enter>")
    assert names(gm, [one.who for one in gm.campaign.outcomes]) == ["Mira"]
    assert "Mixed result · Bram" in gm.chooser
    assert "This session: success at a cost 1" in gm.chooser


def test_an_attack_asks_for_damage_once_and_keeps_its_target(play):
    gm = play(*PARTY).press("2a<right>d3<enter>=m15<enter>")
    assert "Bram attacks Ghoul 2 (melee) HIT" in gm.log
    gm.press("am15<enter>")
    assert sheet(gm, "Ghoul 2").pools["hp"].now == 1
    assert "Ghoul 2 loses 9 HP" in gm.press("am15<tab>9<enter>").log


def test_with_no_foes_an_attack_is_aimed_at_an_armor_class_and_not_a_friend(play):
    assert "Mira attacks ac=10" in play(MIRA, "add Bram").press("a").chooser


def test_damage_heal_spend_rest_threat_and_ruling_by_key(play):
    gm = play(*PARTY).press("d5<enter>h2<enter>S<tab>4<enter>")
    assert "5/8" in gm.party
    assert gm.campaign.characters[0].pools["ego"].now == 6
    assert "8/8" in gm.press("R<enter>").party
    assert "3 damage, payable in Ego" in gm.press("T3<tab>eg<enter>").chooser
    assert "2 damage, payable in Awareness" in gm.press("T2<enter>").chooser
    assert "Mixed result" in gm.press("Gm<enter>").chooser


def test_marked_characters_are_damaged_together(play):
    gm = play(*PARTY).press("3 4 d7<enter>")
    assert "✗ Ghoul 1 down" in gm.party
    assert "✗ Ghoul 2 down" in gm.party
    assert "■" not in gm.party


def test_a_party_is_made_and_edited_with_the_forms(play):
    gm = play().press("r")
    assert "Press A to add a character" in gm.dock
    gm.press("AZoë [red]").until("<tab>", lambda: "▸ Body" in gm.form).press("2")
    gm.until("<up>", lambda: "▸ Items" in gm.form).press("Rope, Lamp<enter>")
    gm.press("ARat<tab> <tab>3<enter>")
    assert [one.name for one in gm.campaign.characters] == ["Zoë [red]", "Rat 1", "Rat 2", "Rat 3"]
    assert "▸ Rat 1" in gm.party
    assert "Items Rope, Lamp" in gm.press("1").party

    gm.press("<enter> II<tab><tab>two<enter>")
    assert 'Body must be a whole number, not "two"' in gm.dock
    gm.press("<ctrl+u>3<enter>")
    assert sheet(gm, "Zoë [red] II").stats["body"] == 3
    assert "Rope (degraded)" in gm.pick("item").press("<tab>deg<enter>").party
    assert "Rat 1" not in gm.press("2<delete>").party


def test_outcomes_are_added_edited_and_cleared_and_listed_soonest_first(play):
    gm = play(*PARTY, 'outcome Mira 5 "Cursed [/]"', 'outcome Mira 4 "Cursed [/]"')
    gm.press("oDazed<tab>all").until("<tab>", lambda: "▸ Lasts" in gm.form).press("3 turns<enter>")
    assert "Dazed ━━┄┄┄┄┄ 3 turns rating 2 on all rolls Mira Cursed [/] rating 4" in gm.consequences

    gm.press("<tab><tab><enter><tab>3").until("<tab>", lambda: "▸ Lasts" in gm.form)
    assert (
        "Dazed ━━━━╸┄┄ this session rating 3 on all rolls"
        in gm.press("<ctrl+u><enter>").consequences
    )
    gm.press("<down><delete>")
    assert [one.rating for one in gm.campaign.outcomes] == [5, 3]


def test_the_prompt_completes_hints_remembers_and_keeps_a_slip(play):
    gm = play(*PARTY).press(":dam<tab>")
    assert "damage WHO,... AMOUNT" in gm.dock
    assert ': damage "Ghoul 2"' in gm.press("gh<tab><tab>").dock
    assert "Ghoul 2 loses 2 HP" in gm.press(" 2<enter>").log

    gm.press(":roll Mria body<enter>")
    assert 'roll Mria body Nobody is called "Mria". Did you mean Mira?' in gm.dock
    gm.press("<up><enter>")
    assert sheet(gm, "Ghoul 2").pools["hp"].now == 3


def test_the_log_scrolls_back_to_the_first_session(play):
    gm = play(MIRA, *["note Waves"] * 20, "next session", *["note Gulls"] * 40)
    assert "joins the party" not in gm.log
    assert "Mira joins the party" in gm.press("<tab>" + "<pageup>" * 9).log
    assert "joins the party" not in gm.press("<escape>").log


def test_quitting_and_reopening_changes_nothing(play, open_screen):
    gm = play(*PARTY).press("r=b34<enter>r=<escape>O<enter>nt")
    seen, campaign = gm.log + gm.chooser + gm.header, gm.campaign
    gm.quit()
    again = open_screen()
    assert again.campaign == campaign
    assert again.log + again.chooser + again.header == seen
    assert "▸ ▶ Bram" in again.party
    assert acting(again.press("u")) == "Mira"


def test_help_has_the_keys_the_rules_and_the_commands(play):
    gm = play(*PARTY).press("?")
    assert "^P Anything else" in gm.overlay
    assert "7 to 9 mixed" in gm.press("<right>").overlay
    assert "T A hit, trap or hazard" in gm.press("<right>").overlay
    assert "Roll · Mira" in gm.press("r").chooser


def test_the_mouse_can_play_the_loop(play):
    gm = play(*PARTY, "roll Bram body dice=3,3")
    gm.click("chooser", "Injury")
    second = next(row for row in gm.lines("chooser")[3:] if row.strip("║ "))[4:20].strip()
    gm.click("chooser", second)
    assert f"Bram {second}" in gm.consequences
    gm.click("party", "Ghoul 2").click("dock", "Roll").click("chooser", "Ego")
    assert "Ghoul 2 rolls Ego" in gm.log


def test_an_outcomes_form_opens_on_its_words_and_shows_how_long_it_lasts(play):
    gm = play("add Mira", 'outcome Mira 2 "Bad kne" sessions=1').press("<tab><tab><enter>")
    assert "Lasts this session" in gm.chooser
    [outcome] = gm.press("<end>e<enter>").campaign.outcomes
    assert (outcome.text, outcome.lasts) == ("Bad knee", "session")


def test_an_attack_with_real_dice_asks_for_the_d20_first(play):
    gm = play("add Mira", "add Rat npc hp=9 ac=10").press("a=m17<tab>4<enter>")
    assert gm.campaign.characters[1].pools["hp"].now == 5


def test_with_real_dice_on_a_digit_begins_to_type_them(play):
    assert "3 4 +1 Body = 8" in play("add Mira body=1").press("r=3 4<enter>").log


def test_a_fight_shows_under_an_old_success_and_says_when_it_is_won(play):
    gm = play("add Mira", "add Rat npc hp=1", "roll Mira body dice=6,6", "fight")
    assert "Next turn" in gm.chooser
    assert "every foe is down" in gm.type("damage Rat 1").chooser


def test_real_dice_stay_switched_on_for_that_campaign_until_they_are_switched_off(
    play, open_screen
):
    gm = play("add Mira").press("r=<escape>")
    path = gm.opened.path
    gm.quit()
    assert "real dice" not in play("add Bram").header
    gm = open_screen(path)
    assert "real dice" in gm.header
    gm.press("r=<escape>").quit()
    assert "real dice" not in open_screen(path).header


def test_a_forged_roll_says_its_position_its_effect_and_that_no_dice_keep_the_lowest(play):
    gm = play("add Vex prowl=2", rules="forged")
    assert "lowest of 2d6" in gm.press("r").dock
    assert "risky · standard" in gm.press("p").log


def test_a_roll_that_ignores_consequences_does_not_offer_to_apply_one(play):
    gm = play("add Vex prowl=2", "ruling Vex failure", "choose harm Cut", rules="forged")
    assert "Apply Cut" in gm.type("roll Vex prowl without=Cut").dock
    assert "Apply" not in gm.type("resist Vex prowess").dock


def test_a_track_found_by_name_asks_only_how_many(play):
    gm = play("add Kira", rules="ironsworn").press("<ctrl+p>momentum<enter>-1<enter>")
    assert gm.campaign.characters[0].tracks["momentum"] == 1


def test_the_list_of_foes_shows_how_much_each_can_take(play):
    gm = play("add Mira", "template Ogre hp=23").press("A<ctrl+f>ogre")
    assert "23 HP" in gm.overlay
