"""Who is on stage, fights, tracks and the time between sessions."""

import pytest

from lighthouse_tui.game.audience import TABLE
from lighthouse_tui.game.visibility import view_for
from tests.referee import acting, left, order, refusal, run, running, seen_by_players, sheet

CAST = ("add Ada hp=8", "add Bo awareness=5", "add Hob npc friend", "add Rat npc count=2 hp=2")


def present(opened):
    return [one.name for one in opened.campaign.present]


def test_someone_offstage_keeps_everything_and_is_out_of_the_party(new_campaign):
    opened = new_campaign(*CAST, "give Bo Rope", 'next scene "The inn"', "offstage Bo,Hob")
    run(opened, "next scene", "damage party 1")
    assert (left(opened, "Ada", "hp"), left(opened, "Bo", "hp")) == (7, 10)
    assert "Hob · friend · last seen in session 1, scene 2: The inn" in opened.run("cast").text
    assert "offstage already" in refusal(opened, "offstage Ada,Bo")
    opened.run("onstage Bo")
    assert "Bo" in present(opened) and sheet(opened, "Bo").items[0].name == "Rope"


def test_a_new_scene_leaves_the_fallen_and_whoever_is_named_behind(new_campaign):
    opened = new_campaign(*CAST, 'damage "Rat 1",Ada 9', "next scene off=Hob")
    assert present(opened) == ["Ada", "Bo", "Rat 2"]


def test_a_prepared_scene_brings_back_a_known_face_and_makes_fresh_ones(new_campaign):
    opened = new_campaign(*CAST, "damage Hob 3", "offstage Hob", "template Ghoul")
    run(opened, 'prepare Cellar npcs="ho, gho x2"', "start Cellar")
    assert {"Hob", "Ghoul 1", "Ghoul 2"} <= {*present(opened)}
    assert left(opened, "Hob", "hp") == 7


def test_the_first_prepared_scene_is_scene_one_until_something_has_happened(new_campaign):
    before = ("add Ada", "prepare Cellar")
    assert new_campaign(*before, "start Cellar").campaign.clock.scene == 1
    assert new_campaign(*before, "roll Ada body", "start Cellar").campaign.clock.scene == 2


@pytest.mark.parametrize("rules", ["lighthouse", "lightspress"])
def test_a_fight_has_the_players_then_the_foes_and_no_friend(new_campaign, rules):
    opened = new_campaign("add Rat npc", "add Hob npc friend", "add Ada", "fight", rules=rules)
    assert order(opened) == ["Ada", "Rat"]
    opened.run("fight off")
    assert order(opened) == []


def test_initiative_is_one_roll_for_a_group(new_campaign):
    opened = new_campaign(*CAST, "fight roll dice=10,6,12")
    assert order(opened) == ["Rat 1", "Rat 2", "Bo", "Ada"]


def test_a_fallen_npc_is_passed_over_and_a_fallen_player_is_not(new_campaign):
    opened = new_campaign(*CAST, "fight", 'outcome "Rat 1" 1 Burning', 'damage Bo,"Rat 1" 10')
    turns = [opened.run("next turn") and acting(opened) for _ in range(3)]
    assert turns == ["Bo", "Rat 2", "Ada"]
    assert running(opened) == []
    opened.run("fight off")
    assert present(opened) == ["Ada", "Bo", "Hob", "Rat 2"]


@pytest.mark.parametrize(
    ("change", "rest"),
    [
        ("wait", ["Bo", "Rat 1", "Rat 2", "Ada"]),
        ("wait after=Bo", ["Bo", "Ada", "Rat 1", "Rat 2"]),
        ('order "Rat 2" "Rat 1" Bo Ada keep', ["Ada", "Rat 2", "Rat 1", "Bo"]),
    ],
)
def test_nobody_loses_a_turn_when_the_order_changes(new_campaign, change, rest):
    opened, turns = new_campaign(*CAST, "fight", change), []
    while opened.campaign.order.round == 1:
        turns.append(acting(opened))
        opened.run("next turn")
    assert turns == rest


def test_a_fallen_enemy_gets_no_drop(new_campaign):
    opened = new_campaign("add Amp", "add Husk npc health=1", rules="lumen")
    run(opened, "attack Amp Husk force dice=6", "gmturn dice=1")
    assert "Husk" in refusal(opened, "share Husk health")


def test_a_track_stops_at_its_ends_and_rest_leaves_it(new_campaign):
    opened = new_campaign(*CAST, "track XP max=5", "gain party XP 9", "gain Bo XP -7", "rest party")
    assert [sheet(opened, name).tracks["XP"] for name in ("Ada", "Bo")] == [5, 0]
    assert "Hob is not one" in refusal(opened, "gain Bo,Hob XP")
    opened.run("track XP rename=Renown")
    assert sheet(opened, "Ada").tracks == {"Renown": 5}


def test_downtime_ends_the_session_once(new_campaign):
    opened = new_campaign(*CAST, "clock Plot 6 every=session owner=Guild")
    run(opened, "outcome Ada 3 Tired", "outcome Bo 3 Cursed sessions=2", "downtime")
    assert running(opened) == ["Cursed"] and opened.campaign.clock.session == 1
    run(opened, "outcome Ada 3 Hungover", "next session")
    assert running(opened) == ["Cursed", "Hungover"]
    assert (opened.campaign.clock.session, opened.campaign.progress[0].filled) == (2, 1)


def test_the_players_see_their_gear_and_nothing_of_who_is_offstage(new_campaign):
    opened = new_campaign(
        "add Ada items=Rope skills=knots", "add Zed npc items=Key", "offstage Zed"
    )
    run(opened, "damage Zed 3", "outcome Zed 4 Plotting", "clock Plot 4 notes=Poison")
    view = view_for(opened.campaign, opened.rules, TABLE)
    assert [(one.name, one.items[0].name, one.lists) for one in view.characters] == [
        ("Ada", "Rope", {"skills": ("knots",)})
    ]
    assert "Plotting" not in repr(view) + seen_by_players(opened)
    assert "Poison" not in repr(view) + seen_by_players(opened)


def test_names_and_searches_match_without_accents(new_campaign):
    opened = new_campaign("add Zoë", 'note "Café fire"', "damage zoe 2")
    assert "Café fire" in opened.run("search cafe").text
    assert "regains 2" in opened.run("heal zoe 9").text


def test_striking_a_killing_blow_gives_the_foe_their_turns_again(new_campaign):
    later = ["next turn"] * 3
    opened = new_campaign(*CAST, "fight", 'damage "Rat 1" 2', *later)
    assert "Acting" in opened.run("strike 4").text
    assert opened.campaign.order == new_campaign(*CAST, "fight", *later).campaign.order


def test_waiting_for_a_secret_foe_leaves_the_players_on_whoever_waits(new_campaign):
    opened = new_campaign(*CAST, "add Zz npc secret", "order Ada Bo Zz", "next turn", "wait")
    view = view_for(opened.campaign, opened.rules, TABLE)
    assert (acting(opened), view.name_of(view.acting)) == ("Zz", "Bo")


def test_a_name_given_offstage_is_not_heard_until_they_are_back(new_campaign):
    opened = new_campaign(*CAST, "offstage Hob", "set Hob name=Traitor", "set Traitor name=Spy")
    assert "Hob goes offstage" in seen_by_players(opened)
    opened.run("onstage Spy")
    assert "Spy goes offstage" in seen_by_players(opened)


def test_whoever_comes_back_joins_the_fight_and_a_newcomer_is_pointed_to_it(new_campaign):
    cast = ("add Ada", "add Bo", "add Hob npc friend", "offstage Bo,Hob", "fight", "onstage Bo,Hob")
    opened = new_campaign(*cast)
    assert "Rat has no turn yet" in opened.run("add Rat npc").text
    assert order(opened) == ["Ada", "Bo"]


def test_a_prepared_scene_says_that_a_fallen_npc_is_not_coming_back(new_campaign):
    opened = new_campaign('add "Mother Ash" npc hp=1', "damage Mother 1")
    assert "Mother Ash has fallen" in opened.run("prepare Hall npcs=Mother").text
