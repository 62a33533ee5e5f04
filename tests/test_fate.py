"""Fate Condensed by its book: the four actions, hits, aspects and fate points."""

import pytest

from tests.referee import refusal, roll, run, running, seen_by_players
from tests.test_more_games import counts, offers


@pytest.fixture
def table(new_campaign):
    cast = (
        'add Jo fight=2 provoke=2 aspects="Owes everyone"',
        "add Lu",
        "add Rat npc aspects=Vain",
    )
    return new_campaign(*cast, rules="fate")


def by(shifts, action="", skill="fight"):
    return f"roll Jo {skill} {action} difficulty={2 - shifts} dice=0"


@pytest.mark.parametrize(
    ("action", "results"),
    [
        ("overcome", ["cost", "minor boost edge", "", "boost"]),
        ("create", ["against", "boost aspect", "aspect foe scene", "aspect foe scene"]),
        ("attack", ["", "boost", "hit", "hit boost"]),
        ("defend", ["hurt against", "edge", "", "boost"]),
    ],
)
def test_each_action_has_its_own_four_results(table, action, results):
    for shifts, expected in zip((-1, 0, 1, 3), results, strict=True):
        table.run(by(shifts, action))
        assert offers(table) == {*expected.split()}, shifts


def test_a_failed_defence_is_a_hit_of_the_difference(table):
    run(table, by(-3, "defend"), "choose hurt", "choose stress")
    assert counts(table, "Jo", "stress") == [3] and not table.campaign.choices


def test_a_hit_keeps_its_kind_past_a_consequence(table):
    run(table, by(5, "attack", "provoke"), "choose hit Rat", "choose mild")
    assert "mental" in offers(table) and "stress" not in offers(table)


@pytest.mark.parametrize(("rating", "boxes"), [(0, 3), (1, 4), (2, 4), (3, 6), (5, 6)])
def test_will_gives_boxes(table, rating, boxes):
    run(table, f"set Jo will={rating}", "threat Jo 9", "choose mental")
    assert counts(table, "Jo", "mental") == [boxes]


@pytest.mark.parametrize(("kind", "has_second"), [("physical", True), ("mental", False)])
def test_a_superb_physique_has_a_second_mild_consequence(table, kind, has_second):
    run(table, "set Jo physique=5", f"threat Jo 6 {kind}", "choose mild")
    assert ("mild" in offers(table)) == has_second


@pytest.mark.parametrize(
    ("slot", "lasts", "ends"),
    [("moderate", "session", "session"), ("severe", "session", "adventure")],
)
def test_a_treated_consequence_mends_in_its_own_time(table, slot, lasts, ends):
    run(table, "threat Jo 2", f"choose {slot} Broken", "next adventure")
    run(table, "treat Jo Bro words=Splinted", f"next {lasts}")
    assert running(table) == ["Splinted"] and "nothing of that" in refusal(table, "treat Jo Spl")
    table.run(f"next {ends}")
    assert running(table) == []


def test_style_gives_an_aspect_on_the_scene_two_free_invokes(table):
    run(table, by(3, "create"), 'choose scene "On fire"', "roll Lu fight dice=0")
    assert [roll(table, "invoke Lu On")["total"] for _ in range(3)] == [2, 4, 6]
    assert counts(table, "Lu", "fate") == [2] and running(table) == ["On fire"]


def test_a_hostile_invoke_pays_when_the_scene_ends(table):
    run(table, "roll Rat fight versus=Jo", "invoke Rat Owes")
    assert counts(table, "Jo", "fate", "gm") == [3, 1]
    run(table, "roll Jo fight versus=Rat", "invoke Jo Vain", "next scene")
    assert counts(table, "Jo", "fate", "owed", "gm") == [3, 0, 3]


def test_the_gm_runs_out_of_fate_points(table):
    run(table, "roll Rat fight", "invoke Rat One", "invoke Rat Two")
    assert "only 0" in refusal(table, "invoke Rat Three")


def test_a_secret_npc_moves_nothing_that_the_players_see(table):
    table.run("add Zzspy npc secret aspects=Zzsly")
    before = seen_by_players(table)
    run(table, "roll Zzspy fight", "invoke Zzspy Zzsly", "compel Zzspy Zzsly", "concede Zzspy")
    assert seen_by_players(table) == before


def test_conceding_pays_for_this_conflicts_consequences_only(table):
    run(table, "threat Jo 2", "choose mild", "next scene", "threat Jo 4", "choose moderate")
    table.run("concede Jo")
    assert counts(table, "Jo", "fate") == [5]


def test_a_compel_cannot_be_refused_without_a_point(table):
    table.run("gain Jo fate -3")
    assert "only 0" in refusal(table, "compel Jo Owes refuse")
    assert "Owes everyone" in table.run("compel Jo Owes").text


def test_a_stunt_adds_when_switched_on_and_may_cost_a_refresh(table):
    run(table, "stunt Jo Riposte paid", "gain Jo fate -3", "next adventure")
    assert counts(table, "Jo", "fate") == [2]
    assert [roll(table, f"roll Jo fight {w} dice=0")["total"] for w in ("", "with=Rip")] == [2, 4]


def test_an_untrained_helper_adds_nothing(table):
    assert roll(table, "roll Jo fight help=Lu dice=0")["total"] == 2
    assert roll(table, "roll Lu fight help=Jo dice=0")["total"] == 1
