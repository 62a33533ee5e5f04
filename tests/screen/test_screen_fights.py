"""Fights, days and the end of a session on the screen, with the keys that each needs."""

import pytest

from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.storage.rulesets import SHIPPED, read_ruleset
from tests.typist import SHEETS

PARTY = ("add Ada playbook=Scout", "add Bo playbook=Warden", "add Cy", "add Di")
AMBUSH = (*PARTY, "spawn Goblin count=4")


def attacks(gm):
    lines = gm.opened.run("recap").text.splitlines()
    return [one.replace("*", "").split(" (")[0][2:] for one in lines if " attacks " in one]


def test_four_mooks_attack_someone_of_their_choice_and_pass_the_turn_in_four_keys(play):
    gm = play(*AMBUSH).press(".f")
    gm.use("Next turn").use("Next turn").use("Next turn").use("Next turn")
    assert "Goblin ×4 act · then Ada" in gm.party
    gm.keys_needed = 0
    gm.use("Attack").use("Bo 14/14").use("Melee").use("Next turn")
    assert attacks(gm) == [f"Goblin {n} attacks Bo" for n in range(1, 5)]
    assert (gm.keys_needed, gm.campaign.name_of(gm.campaign.acting)) == (4, "Ada")


def test_targets_show_their_harm_keep_their_digits_and_leave_out_the_fallen(play):
    hurt = ('damage "Goblin 1" 9', 'damage "Goblin 3" 1', "spawn Wolf count=2")
    gm = play(*AMBUSH, *hurt).press("1a")
    assert "7 Goblin 3 3/4" in gm.chooser and "1 Wolf 2" in gm.chooser
    assert "Goblin 1" not in gm.chooser
    assert "nobody who stands" in gm.press("5").dock
    assert attacks(gm.press("7<enter>")) == ["Ada attacks Goblin 3"]


def test_real_initiative_dice_are_asked_only_of_the_players(play):
    gm = play(*AMBUSH).press("r=<escape>.i")
    assert "Goblin" not in gm.chooser + gm.overlay
    gm.press("1<enter>20<enter>2<enter>3<enter>")
    assert "Bo (21)" in gm.log and "Goblin ×4 (" in gm.log


def test_the_order_moves_a_mob_as_one_until_it_is_broken_up(play):
    gm = play(*AMBUSH, "fight groups").press("O<down><down><down><down>1<enter>")
    assert [len(mob) for mob in gm.campaign.turns] == [4, 1, 1, 1, 1]
    assert len(gm.press("Om<enter>").campaign.turns) == 8


def test_everyone_is_looted_in_three_keys_and_the_party_rests_in_two(play):
    fallen = 'damage Ada,Bo,"Goblin 1","Goblin 2","Goblin 3","Goblin 4" 4'
    gm = play(*AMBUSH, fallen).press(".l<enter>")
    assert {one.name for one in gm.campaign.stash} == {"Silver", "Cleaver"}
    assert all(one.pools["hp"].is_full for one in gm.press("Rp").campaign.party)


def test_the_screen_says_what_being_down_means_and_how_someone_dies(play):
    gm = play(*PARTY, "damage Bo 99")
    assert "Bo is down" in gm.dock and "lets them die" not in gm.dock
    assert ". D lets them die" in gm.press("2").dock
    gm.press(".D")
    assert [one.name for one in gm.campaign.characters if one.dead] == ["Bo"]


@pytest.mark.parametrize("game", [*SHEETS][:7])
def test_foes_and_friends_have_headings_of_their_own(play, game):
    gm = play("add Ada", "add Rat npc", "add Hob npc friend", rules=game)
    places = [gm.party.index(one) for one in ("Ada", "Friends", "Hob", "Foes", "Rat")]
    assert places == sorted(places)


def test_next_says_which_clocks_will_fill_and_several_days_pass_at_once(play):
    clocks = ("clock Doom 2 filled=1 every=session", "clock Moon 3 every=day")
    gm = play("add Ada", "outcome Ada 3 Fever days=3", *clocks).press("n")
    assert "Day ticks Moon" in gm.chooser and "Session fills Doom" in gm.chooser
    assert "3 days fills Moon; ends Fever" in gm.press("++").chooser
    assert "Day 4" in gm.press("<enter>").header and not gm.campaign.outcomes


def test_a_session_ends_in_one_step_and_reopens_where_it_left_off(play, open_screen):
    plot = ("prepare Crypt", "start Crypt", 'thread "Who?"', "clue Wick", "clue Lamp")
    borne = ("reveal Wick", "outcome Ada 3 Limp", "outcome Bo 4 Curse")
    gm = play(*PARTY, *plot, *borne).press("nd")
    assert "Ends Limp (Ada)" in gm.overlay
    assert "Found out: Wick" in gm.press("2<enter>").overlay and "Copy" in gm.dock
    assert [one.tracks for one in gm.campaign.party] == [{"XP": 2}] * 4
    assert not gm.press("u").campaign.tracks
    path = gm.opened.path
    gm.quit()
    gm = open_screen(path)
    assert all(one in gm.overlay for one in ("Crypt", "Who?", "Wick", "Bo: Curse"))
    assert "Lamp" not in gm.overlay
    assert "Roll" in gm.press("r").chooser


def test_the_form_for_a_new_character_has_the_starting_numbers(play):
    assert "2, 1, 0" in play().press("A").screen


@pytest.mark.parametrize("game", SHIPPED)
def test_no_letter_after_the_menu_key_means_two_things(game):
    commands = commands_for(read_ruleset(game)[0]).values()
    meanings = {
        (entry.letter, command.name.removesuffix(" off"))
        for command in commands
        for entry in command.menus
        if entry.letter and entry.on in ("table", "character")
    }
    assert len(meanings) == len(dict(meanings))


def test_where_nobody_has_points_to_lose_those_who_have_left_are_looted(play):
    thugs = ("add Thug npc count=2 items=Coin", 'offstage "Thug 1","Thug 2"')
    gm = play("add Ada", *thugs, rules="fate").press(".l<enter>")
    assert [one.counted for one in gm.campaign.stash] == ["Coin ×2"]
