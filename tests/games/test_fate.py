"""Fate Condensed by its book: the four actions, hits, aspects and fate points."""

import pytest

from tests.games.test_more_games import counts, offers
from tests.referee import refusal, roll, run, running, seen_by_players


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
        ("create", ["against known", "boost aspect known", *["aspect foe scene known"] * 2]),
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


def test_a_boost_cannot_be_bought_or_compelled_and_ends_with_the_scene(table):
    run(table, by(6, "attack"), "choose boost Opening", "roll Rat fight versus=Jo")
    assert "cannot be paid for" in refusal(table, "invoke Rat Open")
    assert "one free use" in refusal(table, "compel Jo Opening")
    run(table, by(6, "attack"), "choose boost", by(6, "create"), "choose aspect", "next scene")
    assert running(table) == []


def test_a_defender_rerolls_their_own_dice_and_keeps_what_they_added(table):
    run(table, "roll Rat fight versus=Jo dice=1,1,1,0 against=-1,-1,0,0", "invoke Jo Owes")
    again = roll(table, "invoke Jo Tough reroll dice=1,0,0,0")
    assert (again["total"], again["against"], again["band"]) == (3, 5, "fail")
    assert counts(table, "Jo", "fate", "gm") == [1, 2]


def test_a_stunt_on_a_new_sheet_is_a_switch(table):
    table.run('add Bo stunts="Deadeye; Feint: +1 to attack"')
    totals = [roll(table, f"roll Bo shoot {w} dice=0")["total"] for w in ("", "with=De", "with=Fe")]
    assert totals == [0, 2, 1]


def test_an_aspect_in_play_gains_the_free_invokes(table):
    run(table, 'aspect "Thick Fog"', by(1, "create"), 'choose scene "thick fog"')
    run(table, by(3, "create"), "choose known Thi", "aspect Prone 1 target=Rat")
    run(table, by(0, "create"), "choose known Prone", by(-1, "create"), "choose known Thi")
    found = [(one.text, one.free, one.boon) for one in table.campaign.outcomes]
    assert found == [("Thick Fog", 3, True), ("Prone", 2, False), ("Thick Fog", 1, False)]


def test_the_actor_picks_who_is_next_and_the_beaten_leave(table):
    def acting():
        return table.campaign.name_of(table.campaign.order.acting)

    table.run("fight first=Rat")
    assert acting() == "Rat"
    table.run("next turn to=Lu")
    assert acting() == "Lu" and "no turn" in refusal(table, "next turn to=Rat")
    run(table, "next turn", "next turn to=Jo")
    assert (acting(), table.campaign.order.round) == ("Jo", 2)
    run(table, "concede Jo", "threat Lu 9", "choose out")
    assert acting() == "Rat" and len(table.campaign.order.members) == 1


def test_a_minor_npc_has_one_track_and_no_consequences(table):
    run(table, "add Thug npc stress.max=2", "threat Thug 3 mental")
    assert offers(table) == {"stress", "out"}


def test_a_new_character_has_their_refresh_in_fate_points(table):
    run(table, "add Al refresh=2", "add Bo refresh=2 fate=3")
    assert counts(table, "Al", "fate") + counts(table, "Bo", "fate") == [2, 3]


def test_the_story_tells_play_and_no_bookkeeping(table):
    run(table, by(1, "create"), "choose scene Fog", "compel Jo Owes refuse")
    run(table, "threat Lu 2", "choose mild Cut", "threat Jo 2", "choose mild Cut", "concede Lu")
    run(table, "mend Jo empathy dice=2", 'choose treat "Lu: Cut" words=Stitched')
    run(table, "threat Rat 9", "choose out")
    story = table.run("recap story").text
    told = ("changed: Fog", "Jo refused a compel: Owes everyone", "Lu conceded", "Lu suffered: Cut")
    assert all(
        one in story for one in (*told, "Lu was treated", "Lu: Stitched", "Rat was taken out")
    )
    assert "this conflict" not in story + table.run("recap").text


def test_a_consequence_is_no_penalty(table):
    table.run("threat Jo 2")
    assert "rating" not in table.run("choose mild Cut").text
    assert "Cut" not in table.run("roll Jo fight").text


def test_treatment_is_rolled_against_the_consequence(table):
    ways = ("", "moderate", "severe", "severe oneself")
    assert [roll(table, f"mend Jo academics {one}")["against"] for one in ways] == [2, 4, 6, 8]


def test_a_mental_hit_is_offered_no_wound(table):
    table.run("threat Jo 4 mental")
    assert "Badly shaken" in table.run("choose moderate").text


def test_the_screen_shows_whose_invokes_they_are_and_rerolls_for_a_defender(play):
    gm = play("add Jo aspects=Tough", "add Rat npc", rules="fate", size=(80, 24))
    gm.press("oFog<tab>2<enter>:roll Rat fight versus=Jo dice=0 against=0<enter>")
    assert "2 free: PCs" in gm.consequences
    gm.press("ifor Jo")
    assert "+2 → fail" in gm.dock and "Jo spends 1 fate" in gm.dock
    assert "1 free: PCs" in gm.use("Reroll").consequences


def test_the_screen_asks_who_goes_first_and_next(play):
    gm = play("add Jo", "add Lu", "add Rat npc", rules="fate", size=(80, 24))
    assert "Rat acts" in gm.press(".2fRat<enter>").party
    assert "Lu acts" in gm.press("<enter>Lu<enter>").party


@pytest.mark.parametrize("ending", [["next session"], ["downtime", "next session"]])
def test_what_is_owed_at_the_end_of_a_session_is_paid_in_the_next(table, ending):
    run(table, "roll Rat fight versus=Jo", "invoke Rat Owes")
    run(table, "roll Jo fight versus=Rat", "invoke Jo Vain", "gain Jo fate 2", *ending)
    assert counts(table, "Jo", "fate", "owed", "gm") == [5, 0, 3]


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("provoke attack versus=Al", "2 (Al's Will)"),
        ("shoot attack versus=Al", "1 (Al's Athletics)"),
        ("fight attack versus=Al", "3 (Al's Fight)"),
        ("fight attack versus=Di", "4 (Di's Athletics)"),
        ("athletics defend versus=Al", "4 (Al's Shoot)"),
        ("fight defend versus=Di", "0 (Di's Fight)"),
        ("athletics versus=Al", "1 (Al's Athletics)"),
        ("provoke versus=Al:fight", "3 (Al's Fight)"),
    ],
)
def test_the_other_side_answers_with_the_skill_that_opposes_it(table, asked, answer):
    run(table, "add Al will=2 athletics=1 fight=3 shoot=4", "add Di athletics=4")
    assert answer in table.run(f"roll Rat {asked}").text


def test_a_called_roll_on_a_phone_meets_the_same_defence(serve):
    gm = serve("add Ada provoke=1", "add Rat npc will=3", rules="fate")
    gm.run("call Ada provoke versus=Rat against=0,0,0,0")
    assert "Will" not in gm.phone("Ada").act("roll", stat="provoke").text
    assert gm.opened.campaign.choices[-1].score.against == 3


def test_an_invoke_names_its_price_and_each_aspects_owner(play):
    cast = ("add Jo", "add Lu aspects=Quick", "add Rat npc aspects=Vain")
    gm = play(*cast, "roll Rat fight versus=Jo", rules="fate").press("i")
    assert "spends 1 GM's fate" in gm.screen and "Quick Lu's" in gm.screen


def test_a_compel_offers_nobody_elses_consequence(play):
    cast = ("add Jo aspects=Quick", "add Lu", "condition Lu Injured", "aspect Fog")
    form = play(*cast, rules="fate").pick("compel").chooser
    assert "Fog" in form and "Injured" not in form


def test_the_screen_speaks_of_aspects_and_the_whole_pyramid(play):
    gm = play("add Jo", rules="fate")
    assert "No aspects in play" in gm.consequences
    assert "Party" not in gm.press("oOn fire<enter>").log
    assert "2, 2, 2, 1, 1, 1, 1" in gm.press("A").screen
