"""Every game is played from a phone through the buttons that its page has."""

import shutil
from contextlib import closing
from random import Random

import pytest

from lighthouse_tui.game.results.offers import offered
from lighthouse_tui.game.roll.asked import stats_of
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.examples import EXAMPLES
from lighthouse_tui.storage.files import shipped
from lighthouse_tui.storage.rulesets import shipped_text
from lighthouse_tui.web import limits
from tests.phoning import Served
from tests.referee import left, sheet
from tests.typist import SHEETS
from tools.phone import first_page_bytes


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    for name in ("ACTIONS_OF_A_LINK", "REQUESTS_OF_A_LINK", "NEW_CONNECTIONS"):
        monkeypatch.setattr(limits, name, limits.Rate(10_000, 10_000))


def cast(game):
    return f"add Ada {SHEETS[game]}", "add Bo", "add Rat npc", "clock Tide 99"


@pytest.mark.parametrize("game", SHEETS)
def test_each_stat_is_a_button_with_the_odds_that_the_gm_sees(serve, game):
    gm = serve(*cast(game), rules=game)
    ada, rules = gm.phone("Ada"), gm.opened.rules
    for stat in stats_of([sheet(gm.opened, "Ada")], rules):
        label, odds = rules.stat(stat).shown, gm.run(f"odds roll Ada {stat}").text.split(" · ")[0]
        for one in odds.split(", "):
            name, _, chance = one.rpartition(" ")
            assert f"{chance} {name}".lower() in ada.odds(stat=stat).lower()
        assert f"Ada rolls {label}" in ada.tap(label).text
        assert f"Ada rolls {label}" in gm.phone().words("log")


@pytest.mark.parametrize("game", SHEETS)
def test_every_choice_can_be_offered_and_picked(serve, game):
    gm = serve(*cast(game), rules=game)
    ada, rules, picked = gm.phone("Ada"), gm.opened.rules, set()
    results = [f"ruling Ada {name}" for name in rules.roll.names]
    threat = ["threat Ada 2" + " ego" * bool(rules.pools)] * rules.threats
    the_gms = {"hit", "scene", "known"}  # they ask for what only the GM may say
    for opening in results + threat:
        gm.run(opening)
        choice = gm.opened.campaign.choices[-1]
        possible = [o for o in offered(gm.opened.campaign, rules, choice) if o.name not in the_gms]
        if possible:
            gm.run("offer")
            ready = {*ada.buttons("questions")} - {one.shown for one in possible}
            for label in ready:
                assert ada.tap(label).status == 200, label
                gm.run("undo")
        for rule in possible:
            answer = ada.tap(rule.shown)
            assert answer.status == 200 and f"Ada · {rule.shown}" in answer.text, answer.text
            picked.add(rule.name)
            gm.run("undo")
        gm.run("choose skip")
    assert picked == {one.name for one in rules.choices if not one.rolls} - {"refund", *the_gms}


def test_a_player_takes_a_ready_cost_that_names_no_secret(serve):
    hidden = "add Zzrat npc secret", "clock Zzdoom 4 secret", "add Zzreeve npc", "offstage Zzreeve"
    gm = serve("add Ada", "add Ansel npc friend", *hidden)
    gm.run('roll Ada ego "beg" dice=4,4', 'choose injury "Zzmine"', "clear Ada Zzmine")
    gm.run('roll Ada ego "persuade Ansel" dice=4,4', "offer")
    ada = gm.phone("Ada")
    assert "Zz" not in ada.words("questions")
    assert "-1 persuasion toward Ansel · this scene" in ada.words("questions")
    ada.tap("Sounded desperate to Ansel")
    [made] = gm.opened.campaign.outcomes
    assert (made.tags, gm.opened.campaign.aimed_name(made.toward)) == (("persuasion",), "Ansel")


def test_a_player_switches_off_only_what_their_own_words_brought_in(serve):
    gm = serve("add Ada", "outcome Ada 3 Knee #climbing", "outcome Ada 3 Ribs #awareness")
    ada = gm.phone("Ada")
    assert "Knee" in ada.act("roll", stat="body", attempt="climb").text
    assert "Knee" not in ada.act("roll", stat="body", attempt="climb", without="Knee").text
    assert "Only the GM" in ada.act("roll", stat="awareness", without="Ribs").text
    gm.run('call Ada body "climb"')
    assert "Only the GM" in ada.act("roll", stat="body", without="Knee").text


def test_a_pick_is_shown_as_made(serve):
    gm = serve(
        "add Ada", 'move Dash public weak="Pick one: | You drop it | You are late"', rules="pbta"
    )
    ada = gm.phone("Ada")
    ada.act("roll", stat="dex", move="Dash", dice=["4", "4"])
    assert "Pick one" in ada.words("questions")
    ada.tap("You are late")
    assert "You picked: You are late" in ada.words("questions")
    assert "Pick one" not in ada.words("questions")


@pytest.mark.parametrize("game", SHEETS)
def test_every_mark_on_the_sheet_can_be_made(serve, game):
    gm = serve(*cast(game), 'track "Luck" max=3', "gain Ada Luck", rules=game)
    ada = gm.phone("Ada")
    buttons = ada.buttons("sheet") | ada.buttons("gear")
    assert {"Lose 1 Luck", "Gain 1 Luck", "Use one Rope", "Damage Rope"} <= {*buttons}
    for name in [name for name, one in buttons.items() if not one.has_attr("disabled")]:
        before = sheet(gm.opened, "Ada")
        answer = ada.tap(name, **({"item": "Lamp"} if name == "Add" else {}))
        assert answer.status == 200 and sheet(gm.opened, "Ada") != before, (name, answer.text)
        gm.run("undo")


def test_a_point_that_is_marked_off_is_not_stopped_by_armor(serve):
    gm = serve("add Ada hp=4 armor=2", rules="pbta")
    gm.phone("Ada").tap("Lose 1 HP")
    assert left(gm.opened, "Ada", "hp") == 3


def test_talents_points_and_real_dice(serve):
    gm = serve("add Ada body=1 skills=ropes")
    ada = gm.phone("Ada")
    assert "Ropes advantage" in ada.odds(stat="body") and "Spend a point" in ada.odds(stat="body")
    assert "3d6" in ada.odds(stat="body", tags=["ropes"])
    rolled = ada.tap("Body", spend="yes", dice=["1", "5", "6"], attempt="climb")
    assert "climb: (1) 5 6 +1 Body = 12" in rolled.text and left(gm.opened, "Ada", "body") == 9
    assert "every die" in ada.tap("Body", dice=["4", ""]).text
    assert "no face 7" in ada.tap("Body", dice=["4", "7"]).text


def test_pushing_and_resisting(serve):
    gm = serve("add Ada prowl=2", rules="forged")
    ada = gm.phone("Ada")
    assert "Push +1 · Ada gains 2 stress" in ada.odds(stat="prowl")
    assert "gains 2 Stress" in ada.tap("Prowl", **{"option push": "yes"}).text
    assert "Only the GM" in ada.tap("Prowl", **{"option position": "controlled"}).text
    assert "rolls Prowess to resist" in ada.tap("Prowess · injury, exertion", dice="4").text
    assert "only the GM can move it" in ada.act("gain", track="coin").text


def test_burning_momentum_and_fulfilling_a_vow(serve):
    gm = serve("add Ada edge=2 momentum=8", 'vow "Find her" dangerous', rules="ironsworn")
    ada = gm.phone("Ada")
    ada.tap("Edge", dice=["1", "6", "7"])
    assert "makes it: strong hit" in ada.words("questions").lower()
    assert "strong hit" in ada.tap("Burn momentum").text.lower()
    assert ada.buttons("questions") == {}
    assert "%" in ada.odds("fulfil", clock="Find her") and "to fulfil" in ada.tap("Find her").text


def test_a_player_says_which_open_clock_a_move_marks(serve):
    vows = ("vow Heir epic", "vow Well epic", "vow Zzplot epic secret")
    gm = serve(
        "add Ada",
        'move Press stat=edge strong="On. -> tick @clock" public',
        *vows,
        rules="ironsworn",
    )
    ada = gm.phone("Ada")
    ada.tap("Press", dice=["6", "1", "2"])
    assert "Zzplot" not in ada.words("questions")
    ada.tap("A track takes 1 mark", clock="Heir")
    assert [one.filled for one in gm.opened.campaign.progress] == [1, 0, 0]


def test_invoking_and_paying_for_a_hit(serve):
    gm = serve("add Ada fight=2 aspects=Stubborn,Quick", rules="fate")
    ada = gm.phone("Ada")
    ada.tap("Fight", dice=["−", "−", "0", "0"])
    assert "Invoke: Stubborn: was 0, now 2" in ada.tap("Invoke").text
    assert "now 1 1 1 1" in ada.tap("Invoke to reroll", named="Quick", dice=["+"] * 4).text
    gm.run("threat Ada 5")
    assert "faces 2" in ada.tap("Stress").text
    assert "suffers Split lip" in ada.tap("Mild consequence (2)", text="Split lip").text
    assert not gm.opened.campaign.choices


def test_a_defender_rerolls_and_learns_nothing_of_the_attackers_numbers(serve):
    told = []
    for skill, dice in ((0, "1,0,0,0"), (3, "-1,-1,0,0")):
        gm = serve("add Ada aspects=Quick", f"add Rat npc fight={skill}", rules="fate")
        gm.run(f"roll Rat fight versus=Ada dice={dice} against=0,0,0,0")
        told.append(gm.phone("Ada").tap("Invoke to reroll", dice=["+"] * 4).text)
        assert gm.opened.campaign.choices[-1].score.against == 4
    assert told[0] == told[1]


def test_a_move_and_its_picks(serve):
    gm = serve(
        "add Ada str=1",
        'move Volley stat=str,dex mixed="Pick one|Move|Less ammo" public',
        rules="pbta",
    )
    ada = gm.phone("Ada")
    assert "Dex" in ada.odds(stat="str", move="Volley").title()
    assert "rolls Volley" in ada.tap("Volley", dice=["3", "4"]).text
    assert ada.tap("Less ammo").text == "Ada · Less ammo"
    assert [*ada.buttons("questions")] == ["Move"]


def test_a_gms_own_ruleset_needs_no_page_of_its_own(serve, tmp_path):
    text = shipped_text("forged").decode().replace("prowl", "skulk").replace("resist", "call")
    (tmp_path / "house.toml").write_text(text.replace("Resist", "Call"), "utf-8")
    gm = serve("add Ada skulk=2", rules=str(tmp_path / "house.toml"))
    assert "rolls Skulk" in gm.phone("Ada").tap("Skulk").text
    assert "to call" in gm.run("call Ada prowess").text  # its own command keeps the name


@pytest.mark.parametrize("example", [one.name for one in EXAMPLES.values()])
def test_the_first_page_is_small_late_in_an_evening(tmp_path, example):
    shutil.copytree(shipped("saves"), tmp_path / "saves")
    with OpenCampaign.open(tmp_path / "saves" / f"{example}.toml", "screen", Random(1)) as opened:
        who = opened.campaign.party[0]
        for _ in range(20):
            opened.run(f'roll "{who.name}" {stats_of([who], opened.rules)[0]} "cross the bridge"')
            opened.run("choose skip")
        with closing(Served(opened)) as gm:
            assert first_page_bytes(gm.link(who.name)) < 50_000
