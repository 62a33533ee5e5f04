"""LUMEN, Lightspress and turn order, by key."""

import pytest

from tests.referee import acting, order, sheet

SQUAD = (
    'add Amp force=2 flow=3 powers="Blink,Nova (2)" weapons="Maul (3 close),Dart (1 far)"',
    "add Vex",
    "add Drone npc count=2 health=3 harm=2 moves=Strafe,Ram",
)


def test_a_lumen_battle(play):
    gm = play(*SQUAD, rules="lumen").press("a")
    assert "Flow 3d 4% 26% 70%" in gm.chooser
    assert "Maul Harm 3 close" in gm.chooser
    gm.press("=f31<enter>")
    assert "✗ Drone 1 down" in gm.party
    assert "✓ Amp" in gm.party
    assert "Complication · Amp" in gm.chooser
    assert "E You may activate an enemy Yet to act Vex" in gm.chooser

    gm.press("c<enter>Eram<enter><enter>")
    assert "Drone 2 is activated · Ram" in gm.log
    assert sheet(gm, "Amp").pools["health"].now == 4
    assert "activate an enemy" not in gm.chooser

    gm.press("W<down><enter>2M")
    assert sheet(gm, "Amp").pools["resource"].now == 1
    assert "Yet to act" not in gm.chooser
    assert "GM's turn: 1 drop to roll" in gm.chooser

    gm.press("B<down><enter><tab>5<enter>")
    assert "Round 2" in gm.header
    assert "Share out Resource" in gm.chooser
    gm.press("1H<enter>")
    assert sheet(gm, "Amp").pools["resource"].now == 2
    assert "Mission 2" in gm.press("na").header
    assert gm.campaign.battle is None


def test_a_lumen_enemy_has_a_short_form_and_a_fallen_hero_a_way_back(play):
    gm = play("add Amp", rules="lumen").press("AHusk<tab> ")
    assert "Force" not in gm.overlay
    gm.press("<tab><tab>2<tab><tab>Bite<enter>")
    assert sheet(gm, "Husk").lists == {"moves": ("Bite",)}
    assert "U Bring back Amp" in gm.press("1d9<enter>").chooser
    assert "Amp Back from the brink" in gm.press("U<enter>").consequences


def test_a_lightspress_scene(play):
    gm = play(rules="lightspress").press("AInes<tab><tab><tab>Debate 4, sword play 2<enter>")
    assert "Debate 4 Sword Play 2" in gm.party

    gm.press("r=s11<tab>234<enter>")
    assert "A total of 11" in gm.chooser
    gm.press("f")
    assert "1 1 = 2 against 2 3 4 = 9" in gm.log
    assert "Suggests a major consequence" in gm.chooser
    gm.press("cDisarmed<enter>")
    assert "Ines Disarmed" in gm.consequences and "rating 4 #sword-play" in gm.consequences

    gm.press("r<down>")
    assert "2d6 against 4d6 · difficulty 4 (Disarmed)" in gm.dock
    gm.press("d6666<tab>111<enter>c<enter>")
    assert [(one.boon, one.rating) for one in gm.campaign.outcomes] == [(False, 4), (True, 4)]


def test_turn_order_is_set_changed_in_mid_fight_and_followed(play):
    gm = play("add Mira", "add Bram", "add Ghoul npc").press("O<down><down>1<enter>")
    assert order(gm) == ["Ghoul", "Mira", "Bram"]
    assert "▸ ▶ Mira" in gm.press("nt").party

    gm.type("add Rat npc").press("O <down><down><down><left><enter>")
    assert order(gm) == ["Mira", "Rat", "Bram"]
    assert acting(gm) == "Mira"
    assert "Round 2" in gm.press("ntntnt").header
    assert gm.press("O<delete>").campaign.order is None


def test_a_new_campaign_takes_its_game_and_its_stat_names(open_screen, home):
    gm = open_screen().press("new<enter>Dusk/War<tab>lumen<tab><right><right><enter>")
    assert gm.opened.path == home / "campaigns" / "dusk-war.toml"
    assert "Pyre Volt Nether" in gm.press("AAsh<enter>").party


@pytest.mark.parametrize("keys", ["<right>" * 4, "pow", "pbta"])
def test_a_new_campaigns_game_goes_by_its_title(open_screen, keys):
    gm = open_screen(size=(80, 24)).press("new<enter>Dusk<tab>")
    assert "Game Lighthouse" in gm.screen and "(Dungeon World)" in gm.screen
    assert gm.press(f"{keys}<enter>").campaign.rules == "pbta"


def test_each_example_is_copied_and_can_be_played(open_screen, home):
    gm = open_screen()
    for typed, title in (("the ex", "Saltmere"), ("lumen", "Cinder Run"), ("lightspress", "Glass")):
        gm.press(f"try {typed}<enter>").press("P<enter>r<enter>")
        assert title in gm.header
        assert "Scene 2" in gm.header
        assert " rolls " in gm.log
        assert gm.opened.path.parent == home / "campaigns"
        gm.press("<ctrl+o>")
