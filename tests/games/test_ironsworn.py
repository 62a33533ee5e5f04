"""Ironsworn and Starforged, played with a small package that was written for these tests."""

import json
import re

import pytest

from lighthouse_tui.forms.choice import choice_form
from lighthouse_tui.forms.roll import ways
from lighthouse_tui.forms.sheet import sheet_of
from lighthouse_tui.game.audience import TABLE
from lighthouse_tui.game.roll.asked import Asked
from lighthouse_tui.importers.books.datasworn import _reading
from lighthouse_tui.importers.books.prose import read_effects
from tests.referee import left, log, refusal, run, running, sheet


def move(name, kind="action_roll", using=(), method="player_choice", text="", **results):
    options = [one if isinstance(one, dict) else {"using": "stat", "stat": one} for one in using]
    outcomes = {
        key: {"text": results.pop(key, "Nothing.")} for key in ("strong_hit", "weak_hit", "miss")
    }
    return {
        "_id": f"move:t/m/{name.lower().replace(' ', '_')}",
        "type": "move",
        "name": name,
        "roll_type": kind,
        "text": text or f"When you try {name}, roll.",
        "trigger": {"conditions": [{"method": method, "roll_options": options}]},
        **({} if kind == "no_roll" else {"outcomes": outcomes}),
        **results,
    }


def ability(text, *moves):
    ids = [f"move:t/m/{one}" for one in moves]
    return {"text": text, "enhance_moves": [{"roll_type": "action_roll", "enhances": ids}]}


HEALTH = {"using": "condition_meter", "condition_meter": "health"}
PETS = {"using": "asset_control", "control": "health"}
EXPERIENCE = "Mark experience (troublesome=1; dangerous=2; formidable=3; extreme=4; epic=5)."
RECOMMIT = (
    "Clear all but one filled progress, and raise the vow’s rank by one (if not already epic)."
)
PRICE = {
    "_id": "move.oracle_rollable:t/m/pay_the_price.price",
    "type": "oracle_rollable",
    "name": "Pay the Price",
    "dice": "1d100",
    "rows": [{"roll": {"min": 1, "max": 100}, "text": "The rope frays"}],
}
EVEN = PRICE | {"_id": "move.oracle_rollable:t/m/ask_the_oracle.even", "name": "Evens"}
CAMP = "Choose two.\n\n  * Take +1 health.\n  * Take +1 momentum.\n  * Take +2 momentum."
MEND = "Spend points.\n\n  * Clear the battered impact on a vehicle: 2 points"
MOVES = [
    move("Whistle", using=["wits"], strong_hit="Take +1 momentum.", weak_hit="Suffer -1 supply."),
    move("Swear an Iron Vow", using=["heart"], strong_hit="Take +2 momentum."),
    move("Reach a Milestone", "no_roll", text="When you gain ground, you may mark progress."),
    move(
        "Fulfill Your Vow",
        "progress_roll",
        strong_hit=EXPERIENCE,
        miss=f"Choose one.\n\n  * Go on: {RECOMMIT}\n  * Stop",
        tracks={"category": "Vow"},
    ),
    move("Strike", using=["iron"], weak_hit="Inflict your harm and lose initiative."),
    move(
        "Enter the Fray",
        using=["heart"],
        weak_hit="Choose one.\n\n  * Take +2 momentum\n  * You are in control",
    ),
    move("Duck", using=["iron"], strong_hit="Lose initiative.", miss="Your foe has initiative."),
    move("Forage", using=["wits"], strong_hit="Take +1 momentum. Take up to +2 berries."),
    move("Camp", using=["wits"], strong_hit=CAMP),
    move("Ask the Oracle", "no_roll", oracles={"even": EVEN}),
    move("End the Fight", "progress_roll", tracks={"category": "Combat"}),
    move("Befriend", using=["heart"], strong_hit="Mark a tick on your bond progress track."),
    move("Mend", using=["wits"], strong_hit=MEND),
    move("Finish It", "progress_roll", tracks={"category": "Combat"}),
    move("Endure Harm", using=["iron", HEALTH], method="highest", strong_hit="Take +1 health."),
    move("Mind the Pet", using=["heart", PETS], method="highest"),
    move("Retire", "special_track", using=[{"using": "bonds_track"}]),
    move("Pay the Price", "no_roll", oracles={"price": PRICE}),
]
OTTER = {
    "_id": "asset:t/companion/otter",
    "type": "asset",
    "name": "Otter",
    "category": "Companion",
    "abilities": [
        ability("When you Whistle for it, add +1 and take +1 momentum on a hit.", "whistle"),
        ability("When you Whistle by water, add +2.", "whistle"),
        ability("When you Strike, add +1. If it is wet, add +2 instead.", "strike"),
    ],
    "controls": {
        "health": {"label": "health", "field_type": "condition_meter", "max": 4, "value": 3}
    },
}
NEWT = OTTER | {
    "_id": "asset:t/companion/newt",
    "name": "Newt",
    "abilities": [
        ability("When you Whistle, add +1. It sulks.", "whistle") | {"name": name, "enabled": False}
        for name in ("Quick", "Damp")
    ],
}
PIKE = {"_id": "npc:t/pike", "type": "npc", "name": "Pike", "rank": 3, "tactics": ["Lurk"]}


@pytest.fixture
def package(tmp_path):
    whole = {"_id": "t", "type": "ruleset", "moves": MOVES, "assets": [OTTER, NEWT], "npcs": [PIKE]}
    (tmp_path / "t.json").write_text(json.dumps(whole))
    return f'import "{tmp_path / "t.json"}"'


@pytest.fixture
def game(new_campaign, package):
    opened = new_campaign(rules="ironsworn")
    run(opened, "add Ko wits=2 heart=1 iron=1", package)
    return opened


def track(game, name):
    return sheet(game, "Ko").tracks.get(name, 2 if name == "momentum" else 0)


def total(game, line):
    return game.run(line).data["roll"]["total"]


@pytest.mark.parametrize(
    ("words", "does"),
    [
        ("On a strong hit, you win. Take +2 momentum.", "gain @self momentum 2"),
        ("Take +1 momentum, but suffer -1 supply.", "gain @self momentum 1; gain @self supply -1"),
        ("Take +1 momentum. If it rains, suffer -1 supply.", "gain @self momentum 1"),
        ("If it rains, take +1 momentum.", ""),
        ("If it rains, you are wet. Take +1 momentum.", ""),
        ("You may take +1 momentum.", ""),
        ("Take +1 momentum or +1 spirit.", ""),
        ("Flee or suffer -1 supply.", ""),
        ("Take +1 momentum for each.", ""),
        ("Your allies cheer, and take +1 momentum.", ""),
        ("The ferryman will take +1 momentum.", ""),
        ("Do not mark progress.", ""),
        ("On a strong hit with a match, take +1 momentum.", ""),
    ],
)
def test_only_a_plain_clause_becomes_an_effect(words, does):
    assert read_effects(words, _reading()).does == does


def test_a_vow_is_sworn_marked_and_fulfilled_for_experience(game):
    run(game, "journey North epic", "vow Heir dangerous", 'make Ko "Reach a"', "pick 1")
    assert [one.boxes for one in game.campaign.progress] == [0, 2]
    run(game, "fulfil Heir dice=1,1", "accept")
    assert track(game, "xp") == 2 and [one.name for one in game.campaign.progress] == ["North"]


def test_with_two_vows_a_milestone_asks_which(game):
    run(game, "vow Heir epic", "vow Well formidable", 'make Ko "Reach a"')
    assert "clock=" in refusal(game, "pick 1")
    run(game, "pick 1 clock=Heir")
    assert [one.filled for one in game.campaign.progress] == [1, 0]


def test_recommitting_keeps_one_box_and_raises_the_rank(game):
    run(game, "vow Heir dangerous", "tick Heir 3", "fulfil Heir dice=9,10", "pick 1")
    assert [(o.filled, o.rank, o.mark) for o in game.campaign.progress] == [(4, "formidable", 4)]


def test_a_reward_waits_through_later_rolls_and_a_weak_hit_ends_once_taken(game):
    run(
        game,
        "roll Ko Whistle dice=6,1,2",
        "roll Ko Whistle dice=6,1,9",
        "accept",
        "roll Ko edge dice=1,9,9",
    )
    assert [one.result for one in game.campaign.choices] == ["success", "failure"]


def test_each_ability_of_a_card_has_its_own_switch(game):
    run(game, "learn Ko Otter", "learn Ko Otter 2", "learn Ko Otter 3")
    assert total(game, "roll Ko Whistle dice=1,9,9") == 3
    assert total(game, 'roll Ko Whistle with="Otter 2" dice=1,9,9') == 5
    assert total(game, "roll Ko Strike with=Otter dice=1,9,9") == 2  # its number is not plain
    assert total(game, "roll Ko Whistle with=Otter dice=1,1,1") == 4
    run(game, "accept")
    assert track(game, "momentum") == 4


def test_a_move_rolls_the_higher_of_two_and_a_cards_meter(game):
    assert total(game, 'roll Ko "Endure Harm" dice=1,9,9') == 6
    assert "lack" in refusal(game, 'roll Ko "Mind the Pet"')
    run(game, "add Lu", "learn Ko Otter")
    assert total(game, 'roll Ko "Mind the Pet" dice=1,9,9') == 4
    run(game, "gain Ko Otter -3")
    assert total(game, 'roll Ko "Mind the Pet" dice=1,9,9') == 2
    assert refusal(game, "gain Lu Otter -1")


def test_debilities_hold_momentum_down_and_harm_spills_over(game):
    run(game, "condition Ko Wounded", "condition Ko Shaken", "gain Ko momentum 20")
    assert track(game, "momentum") == 8
    run(game, "roll Ko edge dice=1,5,6", "burn Ko", "damage Ko 6", "stress Ko 7")
    assert track(game, "momentum") == -3 and not sheet(game, "Ko").is_down(game.rules.harm_pool)
    run(game, 'roll Ko "Endure Harm" dice=6,1,1', "accept")
    assert left(game, "Ko", "health") == 0


def test_a_foe_is_a_track_that_harm_fills(game):
    run(game, "spawn Pike", 'condition Ko "In control"', "roll Ko Strike dice=4,1,9", "accept")
    run(game, "damage Pike 1")
    assert [(o.name, o.boxes) for o in game.campaign.progress] == [("Pike", 3)]
    assert running(game) == ["Without initiative"]
    run(game, "unclock Pike")
    assert sheet(game, "Pike").offstage


@pytest.mark.parametrize(("dice", "band"), [("1,2", "weak"), ("1,1", "strong"), ("1,9", "miss")])
def test_a_bad_spot_lowers_a_decisive_action_and_no_vow(game, dice, band):
    run(game, "combat Dock troublesome", "vow Heir troublesome", "tick Dock", "tick Heir")
    run(game, 'condition Ko "In a bad"')
    assert game.run(f"fulfil Dock dice={dice}").data["roll"]["band"] == band
    assert game.run("fulfil Heir dice=1,2").data["roll"]["band"] == "strong"


def test_a_legacys_boxes_give_experience_which_buys_assets(game):
    run(game, "legacy Ko quests 3")
    assert track(game, "xp") == 0
    run(game, "legacy Ko quests 41", "buy Ko Otter", 'upgrade Ko "Otter 3"')
    assert track(game, "xp") == 21 - 5 and sheet(game, "Ko").learned["otter"].parts == (1, 3)
    run(game, "gain Ko bond 9")
    assert total(game, "reckon Ko bond move=Retire dice=1,9") == 2


def test_an_unrolled_move_offers_its_table(game):
    assert "not rolled" in refusal(game, 'roll Ko "Pay the Price"')
    run(game, 'make Ko "Pay the Price"')
    assert "The rope frays" in game.run("pick 1").text


def test_the_journal_is_paragraphs_among_the_rolls(game):
    run(game, "journal Snow again.", "roll Ko Whistle dice=6,1,2", "journal It came.")
    assert (
        "Snow again.\n\n- Ko tried Whistle, and succeeded.\n\nIt came."
        in game.run("recap story").text
    )


def form(game):
    return choice_form(game.scratch(), game.campaign.choices[-1])


@pytest.mark.parametrize("lines", [["bring Pike"], ["template Pike notes=Old", "spawn Pike"]])
def test_a_foe_has_its_rank_however_it_comes_on(game, lines):
    run(game, *lines)
    assert [(o.name, o.rank) for o in game.campaign.progress] == [("Pike", "formidable")]


def test_an_ability_that_is_not_read_shows_with_its_move(game):
    run(game, "learn Ko Otter", "learn Ko Otter 3")
    assert "If it is wet" in game.run("roll Ko Strike dice=4,1,9").text
    assert form(game).words.startswith("Otter (apply it yourself): When you Strike")
    run(game, "roll Ko Whistle dice=4,2,2")
    assert "Otter" not in form(game).words and "A match: a twist" in form(game).words


def test_a_list_is_held_to_its_number_and_says_what_a_debility_withholds(game):
    run(game, "condition Ko Wounded", "roll Ko Camp dice=6,1,2")
    assert form(game).subject == "Camp · choose 2"
    assert form(game).of_move[0].note == "nothing while Wounded"
    run(game, "pick 1", "pick 2")
    assert "more than Camp" in refusal(game, "pick 3")
    run(game, "pick 3 extra")
    assert track(game, "momentum") == 5


def test_a_debility_holds_its_meter_against_healing_and_rest(game):
    run(game, "damage Ko 2", "stress Ko 2", "condition Ko Wounded", "rest Ko")
    assert "Wounded" in refusal(game, "heal Ko 1")
    assert (left(game, "Ko", "health"), left(game, "Ko", "spirit")) == (3, 5)


def test_the_journal_names_the_vow_its_progress_and_what_was_earned_and_spent(game):
    run(game, "vow Heir epic", "vow Heir troublesome", 'make Ko "Reach a"', "pick 1")
    run(game, "fulfil Heir dice=1,2", "accept", "gain Ko xp 5", "buy Ko Otter")
    run(game, "gain Ko momentum 6", "roll Ko Whistle dice=1,5,6", "burn Ko")
    told = game.run("recap story").text
    for words in ("A new vow, epic: Heir", "came to 3 of 10", "earned 1 XP", "XP on Otter", "burn"):
        assert words in told
    assert "Mark progress" not in told


def test_a_classic_game_offers_no_legacies_and_asks_its_oracle_openly(play, package):
    gm = play("add Ko", package, rules="ironsworn")
    gm.press(".3")
    assert "A new asset" in gm.screen and "legacy" not in gm.screen
    asked = Asked(who=(sheet(gm.opened, "Ko"),), roll="reckon")
    assert [one.name for one in ways(gm.opened.scratch(), asked)] == ["bond", "failures"]
    gm.press("<escape>Moracle<enter>")
    assert "in the open" in gm.screen and "Write the question" in gm.screen


def test_a_repair_clears_battered(game):
    run(game, "condition Ko Battered", "roll Ko Mend dice=6,1,2", "pick 1")
    assert not running(game)


def test_matching_digits_on_an_oracle_of_odds_are_a_twist(game):
    assert "twist" in game.run("draw Evens dice=33").text
    assert "twist" not in game.run("draw Evens dice=34").text
    assert "twist" not in game.run('draw "Pay the Price" dice=33').text


def test_a_bond_is_a_name_and_a_tick(play, package):
    gm = play("add Ko bonds=Fen", package, "roll Ko Befriend dice=6,1,2", rules="ironsworn")
    assert track(gm.opened, "bond") == 1
    gm.press("zOld Mar<enter>")
    assert track(gm.opened, "bond") == 2
    assert sheet(gm.opened, "Ko").lists["bonds"] == ("Fen", "Old Mar")


def test_harm_is_the_foes_and_leads_to_its_move(play, package):
    gm = play("add Ko", package, "spawn Pike", "roll Ko Strike dice=1,8,9", rules="ironsworn")
    gm.press("w<enter>")
    assert left(gm.opened, "Ko", "health") == 2 and "Now roll Endure Harm" in gm.screen
    gm.press("w<enter>")
    assert gm.opened.campaign.choices[-1].move == "Endure Harm"
    assert left(gm.opened, "Ko", "health") == 2


def test_a_vow_is_played_on_the_screen_with_no_command(play, package):
    gm = play("add Ko heart=3", package, rules="ironsworn")
    gm.press("Mswear<enter><enter>Heir<enter>=<enter>6 1 2<enter>z")
    for _ in range(3):
        gm.press("Mreach<enter>")
        gm.press(re.search(r"(\w) Mark progress", gm.screen)[1])
    gm.press("Mfulf<enter><enter>8 3<enter>zISo it ends.<enter><enter>")
    assert sheet(gm.opened, "Ko").tracks == {"momentum": 4, "xp": 1}
    assert not gm.opened.campaign.progress and "So it ends." in gm.screen


@pytest.mark.parametrize(
    ("owner", "keys", "earner"),
    [("", "<enter>", "Lu"), ("Ko", "<enter>", "Ko"), ("", "<down><enter>", "Ko")],
)
def test_a_vows_experience_goes_to_its_owner_or_else_to_the_selected(
    play, package, owner, keys, earner
):
    vows = ("vow Well troublesome owner=Ko", f'vow Heir troublesome owner="{owner}"')
    gm = play("add Ko", "add Lu", package, *vows, "tick Heir", "tick Well", rules="ironsworn")
    gm.press(f"2Mfulf<enter>={keys}1 2<enter>z")
    assert [one.name for one in gm.opened.campaign.party if one.tracks.get("xp")] == [earner]


def test_a_foundry_actor_with_a_null_stat_keeps_its_assets(game, tmp_path):
    items = [{"type": "asset", "name": "Otter", "system": {"abilities": [{"enabled": True}]}}]
    actor = {"type": "character", "name": "Lu", "system": {"edge": None, "iron": 3}, "items": items}
    (tmp_path / "lu.json").write_text(json.dumps(actor))
    run(game, f'recruit "{tmp_path / "lu.json"}"')
    assert sheet(game, "Lu").lists["assets"] == ("Otter",)


def conditions(game):
    return [one.text for one in game.campaign.outcomes]


@pytest.mark.parametrize(
    ("edition", "behind"),
    [("End the Fight", "Without initiative"), ("Take Decisive Action", "In a bad spot")],
)
def test_any_move_in_a_fight_takes_or_loses_the_upper_hand(game, edition, behind):
    run(game, 'unmove "End the Fight"', f'move "{edition}" strong=Over')
    run(game, "roll Ko Whistle dice=6,1,2", "accept")
    assert conditions(game) == []
    run(game, f'condition Ko "{behind}"', "roll Ko Camp dice=6,1,2", "pick 2")
    assert conditions(game) == ["In control"]
    run(game, "roll Ko Whistle dice=4,1,9", "accept")
    assert conditions(game) == [behind]


def test_a_move_that_speaks_of_initiative_has_the_last_word(game):
    run(game, 'condition Ko "Without initiative"', "roll Ko Duck dice=6,1,2")
    assert [one.label for one in form(game).of_move] == ["Ko is Without initiative"]


def test_entering_a_fight_for_the_momentum_leaves_them_behind(game):
    run(game, "roll Ko Enter dice=4,1,9", "pick 1")
    assert (conditions(game), track(game, "momentum")) == (["In a bad spot"], 4)


def test_going_on_to_endure_harm_keeps_what_the_result_did(play, package):
    gm = play("add Ko", package, "spawn Pike", "roll Ko Strike dice=4,1,9", rules="ironsworn")
    gm.press("w<enter>w<enter>")
    assert gm.opened.campaign.progress[0].boxes == 2
    assert conditions(gm.opened) == ["Without initiative"]


def test_a_result_or_an_ability_that_is_read_in_part_says_so(game):
    run(game, "roll Ko Forage dice=6,1,2")
    assert form(game).words.startswith("Apply yourself")
    run(game, "learn Ko Newt", "roll Ko Whistle dice=6,1,2")
    assert form(game).words.startswith("Newt (its switch gives +1; apply the rest yourself)")


def test_a_card_with_no_first_ability_is_taken_with_any(play, package):
    gm = play(package, rules="ironsworn").press("AKo<enter>" + "<tab>" * 5 + "Newt: D<enter>")
    run(gm.opened, "add Lu xp=3", 'buy Lu "Newt: Damp"')
    for who in gm.opened.campaign.party:
        assert (who.lists["assets"], who.state_of("Newt").parts) == (("Newt",), (2,))


def test_the_card_asks_for_a_package_only_until_there_is_one(play, package):
    gm = play("add Ko", rules="ironsworn")
    assert "Datasworn" in gm.screen
    gm.press(f":{package}<enter>").until("<enter>", lambda: gm.campaign.moves, 4)
    assert "M makes a move" in gm.screen and "Datasworn" not in gm.screen


def test_a_classic_sheet_has_no_legacies(game):
    tracks = [one.label for one in sheet_of(game.campaign, game.rules, sheet(game, "Ko")).tracks]
    assert "Bond track" in tracks and "Quests" not in tracks


def test_editing_a_sheet_says_that_health_is_the_maximum(play):
    assert "Max Health" in play("add Ko", "damage Ko 2", rules="ironsworn").press(".e").screen


def test_a_move_that_is_made_in_secret_is_not_told_and_nor_is_its_pick(game):
    run(game, "vow Heir dangerous")
    before = log(game, TABLE)
    run(game, 'make Ko "Reach a" secret', "pick 1")
    assert log(game, TABLE) == before


def test_a_secret_vow_is_never_taken_for_the_one_that_a_milestone_marks(game):
    run(game, "vow Heir epic", "vow Zzplot epic secret", 'make Ko "Reach a"', "pick 1")
    assert [one.filled for one in game.campaign.progress] == [1, 0]


def test_the_form_of_a_result_names_no_secret_debility_or_ability(game):
    run(game, "condition Ko Wounded secret", "roll Ko Camp dice=6,1,2")
    assert "Wounded" not in repr(form(game))
    run(game, "learn Ko Otter", "learn Ko Otter 3", "define Otter ability secret")
    assert "If it is wet" not in game.run("roll Ko Strike dice=4,1,9").text


def test_a_books_moves_stay_secret_when_it_is_imported_again(game, package):
    secret = [one.name for one in game.campaign.moves if one.secret]
    run(game, f"{package} replace")
    assert "Whistle" in secret and [o.name for o in game.campaign.moves if o.secret] == secret


def test_action_and_theme_can_be_drawn_with_no_package(new_campaign):
    opened = new_campaign("add Kira", rules="ironsworn")
    assert "Ambush" in opened.run("draw Action dice=2").text
    assert "A debt" in opened.run("draw Theme dice=5").text
