"""A player's whole turn: attacking, using, handing over, procedures and defending."""

import pytest

from lighthouse_tui.storage.rulesets import shipped_text
from lighthouse_tui.web import limits
from tests.phones.test_phone_secrets import plain
from tests.referee import left, sheet
from tests.typist import SHEETS

FIGHT = (
    'add Ada body=1 weapons="Bow (3 ranged), Club (2)" items=Rope', "add Bo",
    "add Rat npc hp=5 ac=13", "add Zz npc secret", "add Zzmole npc offstage",
)  # fmt: skip
GONE = "That is no longer there."


@pytest.fixture
def gm(serve):
    return serve(*FIGHT)


def test_an_attack_deals_its_weapons_damage_and_the_fall_is_marked(gm):
    ada = gm.phone("Ada")
    assert "hit" in ada.tap("Bow", dice="15").text and left(gm.opened, "Rat", "hp") == 2
    assert "miss" in ada.tap("Club", dice="11").text
    assert "(magic, Club)" in ada.tap("Club", dice="19", kind="magic").text
    assert all("Rat is down" in one.words("latest") for one in (ada, gm.phone()))
    assert "Club" not in ada.buttons("rolls")
    gm.run("heal Rat 1")
    assert "Rat is down" not in gm.phone().words("latest")


def test_an_attacks_form_has_no_defence_no_odds_and_nobody_unseen(gm):
    gm.run("add Eel npc")
    form = gm.phone("Ada").odds("attack", target="Rat", weapon="Club")
    assert "against Rat" in form and "Eel" in form and "Magic" in form
    assert not any(word in form for word in ("13", "%", "Zz", "Bo "))
    assert "Magic" not in gm.phone("Ada").odds("attack", target="Rat", weapon="Bow")


def test_an_attack_with_the_games_own_roll(serve):
    gm = serve('add Ada flow=3 weapons="Gun (2 near)"', "add Rat npc health=5", rules="lumen")
    ada = gm.phone("Ada")
    assert "%" in ada.odds("attack", target="Rat", stat="flow", weapon="Gun")
    assert ada.tap("Gun", dice="6 1 1").status == 200 and left(gm.opened, "Rat", "health") == 3


def test_an_attack_that_is_a_move_takes_the_moves_stat_and_its_damage(serve):
    fighter = 'add Ada cha=3 dex=1 damage=4 weapons="Axe (+0 close)"'
    gm = serve(fighter, "weapon Ada Bow 0 range=far", "add Rat npc hp=9", rules="pbta")
    ada = gm.phone("Ada")
    assert [ada.buttons()[one]["data-stat"] for one in ("Axe", "Bow")] == ["str", "dex"]
    assert "HowStr, Hack & Slash Dex, Volley Real" in ada.odds(
        "attack", target="Rat", stat="str", weapon="Axe"
    )
    assert ada.tap("Axe", dice="6 6").status == 200
    ada.tap(next(name for name in reversed(ada.buttons("questions"))))
    assert left(gm.opened, "Rat", "hp") == 5


@pytest.mark.parametrize(
    ("before", "command", "fields", "reason"),
    [
        ("note x", "attack", {"target": "Zz"}, GONE),
        ("note x", "attack", {"target": "Zzmole"}, GONE),
        ("note x", "attack", {"target": "ac=1"}, GONE),
        ("note x", "attack", {"target": "party"}, GONE),
        ("note x", "attack", {"target": "Bo"}, "Ask the GM"),
        ("note x", "attack", {"target": "Rat", "who": "Bo"}, "only for your own"),
        ("note x", "attack", {"target": "Rat", "damage": "99"}, "Only the GM"),
        ("note x", "attack", {"target": "Rat", "modifier": "9"}, "Only the GM"),
        ("rule rolls off", "attack", {"target": "Rat"}, "Rolls are off"),
        ("offstage Ada", "attack", {"target": "Rat"}, "offstage"),
        ("damage Ada 99", "attack", {"target": "Rat"}, "Ada is down"),
        ("note x", "pass", {"item": "Rope", "to": "Zz"}, GONE),
        ("note x", "pass", {"item": "Rope", "to": "Zzmole"}, GONE),
        ("give Bo Gem", "pass", {"who": "Bo", "item": "Gem", "to": "Ada"}, "only for your own"),
        ("give party Gem", "pass", {"who": "party", "item": "Gem", "to": "Ada"}, "only for your"),
        ("note x", "use", {"item": "Rope", "target": "party"}, GONE),
    ],
)
def test_what_a_player_may_not_do(gm, before, command, fields, reason):
    gm.run(before)
    was = gm.opened.campaign
    assert reason in gm.phone("Ada").act(command, **fields).text and gm.opened.campaign == was


def test_gear_is_handed_to_a_player_or_to_the_stash(gm):
    gm.run("give Ada Coin 5")
    ada = gm.phone("Ada")
    receivers = ada.page().find("select", attrs={"name": "to"}).find_all("option")
    assert [one.text for one in receivers] == ["Bo", "Rat", "The stash"]
    ada.tap("Hand over Coin", n="2"), ada.tap("Hand over Rope", to="party")
    assert [one.shown for one in sheet(gm.opened, "Bo").items] == ["Coin ×2"]
    assert [one.name for one in gm.opened.campaign.stash] == ["Rope"]


def test_an_ability_is_read_and_used_on_someone(gm):
    gm.run('define Mend ability text="Knit a wound." does="heal @target 2" uses=1 per=scene')
    gm.run("learn Ada Mend", "damage Bo 3")
    ada = gm.phone("Ada")
    assert "Knit a wound." in ada.words("sheet") and "Zz" not in ada.get().body
    assert ada.tap("Use Mend", target="Bo").status == 200 and left(gm.opened, "Bo", "hp") == 9
    assert "Use Mend" not in ada.buttons() and "Knit a wound." in ada.words("sheet")


PROCEDURES = """
[[procedures]]
name = "shake"
label = "Shake it off"
players = true
when = "hp > 2"
asks = [{ name = "trouble", kind = "outcome" }, { name = "price", default = 1 }]
does = "clear @self @trouble; damage @self {price}"

[[procedures]]
name = "cheer"
players = true
by_party = true
asks = [{ name = "friend", kind = "who" }]
does = "advantage @friend"

[[procedures]]
name = "doom"
does = "damage @self 1"
"""


@pytest.fixture
def house(serve, tmp_path):
    rules = tmp_path / "house.toml"
    rules.write_bytes(shipped_text("lighthouse") + PROCEDURES.encode())
    return serve(*FIGHT, "outcome Ada 2 Zzcurse secret", rules=str(rules))


def test_a_procedure_that_is_open_to_players_needs_no_code_of_its_own(house):
    ada = house.phone("Ada")
    assert [*ada.buttons("procedures")] == ["Cheer"]
    house.run("outcome Ada 2 Winded")
    assert "Zz" not in ada.get().body
    assert ada.tap("Shake it off", price="2").status == 200 and left(house.opened, "Ada", "hp") == 8
    assert [one.text for one in house.opened.campaign.outcomes] == ["Zzcurse"]
    assert ada.tap("Cheer", friend="Bo").status == 200 and sheet(house.opened, "Bo").edge
    house.run("outcome Ada 2 Winded", "damage Ada 6")
    assert [*ada.buttons("procedures")] == ["Cheer"]


def test_a_procedure_reaches_no_secret_and_nobody_elses_sheet(house):
    house.run("outcome Bo 2 Winded")
    ada, was = house.phone("Ada"), house.opened.campaign
    guesses = {o: ada.act("shake", trouble=o, price="1") for o in ("Zzcurse", "Zzc", "None")}
    assert len({answer.text.replace(text, "") for text, answer in guesses.items()}) == 1
    assert {ada.act("cheer", friend=name).text for name in ("Zz", "Zzmole", "Nobody")} == {GONE}
    assert "your own" in ada.act("shake", who="Bo", trouble="Winded", price="1").text
    assert "Only the GM" in ada.act("doom").text and house.opened.campaign == was


@pytest.fixture
def score(serve):
    return serve("add Ada prowl=2", "add Bo", 'outcome Ada 3 "Broken leg"', rules="forged")


def test_a_cost_is_resisted_once_and_then_lessened_by_armor(score):
    ada = score.phone("Ada")
    assert "Broken leg" in ada.words("replies") and not score.phone("Bo").words("replies")
    assert "Only the GM" in ada.act("resist", stat="prowess", **{"option avoid": "yes"}).text
    assert "Only the GM" in ada.act("armor", avoid="yes").text
    ada.tap("Prowess", ada.buttons("replies")["Prowess · injury, exertion"], dice="4")
    assert sheet(score.opened, "Ada").tracks["stress"] == 2
    assert {*ada.buttons("replies")} == {"Armor"}
    ada.tap("Armor", ada.buttons("replies")["Armor"])
    assert [one.rating for one in score.opened.campaign.outcomes] == [1]


def test_a_roll_under_a_menu_has_its_ways_in_its_dialog(score):
    ada = score.phone("Ada")
    assert "Reduce heat" in ada.buttons("procedures") and "Reduce" not in ada.words("rolls")
    assert "Prowl" in ada.odds("reduce", stat="hunt")
    assert "rolls Prowl" in ada.tap("Reduce heat", stat="prowl").text


@pytest.mark.parametrize("hiding", ["", "amend Bo Zzcurse secret=yes"])
def test_a_secret_cost_is_not_offered_for_resisting(score, hiding):
    score.run(*(["outcome Bo 2 Zzcurse", hiding] if hiding else ["outcome Bo 2 Zzcurse secret"]))
    assert not score.phone("Bo").words("replies")


@pytest.mark.parametrize("game", ["forged", "fate", "ironsworn", "pbta", "lumen"])
def test_no_form_of_a_games_own_is_one_that_only_the_gm_could_send(serve, monkeypatch, game):
    for name in ("ACTIONS_OF_A_LINK", "REQUESTS_OF_A_LINK", "NEW_CONNECTIONS"):
        monkeypatch.setattr(limits, name, limits.Rate(10_000, 10_000))
    ada = serve(f"add Ada {SHEETS[game]}", "add Bo", "clock Tide 6", rules=game).phone("Ada")
    for name, button in ada.buttons("procedures").items():
        answer = ada.tap(name, button)
        assert answer.status in (200, 409) and "GM" not in answer.text, name


DUEL = ("add Ada aspects=Quick", "add Bo aspects=Slow", "add Zz npc secret")


def test_a_defender_invokes_and_learns_nothing_of_the_attackers_numbers(serve):
    pages = []
    for skill, dice in ((0, "1,0,0,0"), (3, "-1,-1,0,0")):
        gm = serve(*DUEL, f"add Rat npc fight={skill}", rules="fate")
        gm.run(f"roll Rat fight versus=Ada dice={dice} against=0,0,0,0")
        ada, bo = gm.phone("Ada"), gm.phone("Bo")
        assert "Rat rolls against you" in ada.words("questions") and not bo.words("questions")
        handle = ada.buttons("questions")["Invoke"].find_parent("form")["data-on"]
        for cheat in ({"who": "Rat"}, {"who": "Bo"}):
            assert ada.act("invoke", handle, named="Quick", **cheat).status == 409
        assert ada.act("accept", handle).status == 409
        pages.append([plain(ada.get().body), ada.tap("Invoke").text, plain(ada.get().body)])
        assert gm.opened.campaign.choices[-1].result == "failure" and not ada.words("questions")
        assert sheet(gm.opened, "Ada").tracks["fate"] == 2
    assert pages[0] == pages[1]


@pytest.mark.parametrize("roller", ["Zz fight", "Bo fight secret"])
def test_an_unseen_roll_is_not_offered_to_its_defender(serve, roller):
    gm = serve(*DUEL, rules="fate")
    before = plain(gm.phone("Ada").get().body)
    gm.run(f"roll {roller} versus=Ada dice=1,1,1,1 against=0,0,0,0")
    assert plain(gm.phone("Ada").get().body) == before
