"""What the GM hides reaches neither the players' screen nor their recap, and the rest does."""

import pytest

from lighthouse_tui.game.audience import TABLE, player
from lighthouse_tui.reports.story import state_of_play
from tests.referee import log, refusal, run, seen_by_players


@pytest.fixture
def opened(new_campaign):
    return new_campaign("add Ysolde hp=9", "add Wight npc")


def steps(story):
    return story.split("; ")


# Each story hides the word Umbra, and leaves in sight the words beside it.
@pytest.mark.parametrize(
    ("story", "public"),
    [
        (
            "add Umbra npc secret; roll Umbra ego; choose skip; damage Umbra 2; remove Umbra",
            "Wight",
        ),
        ("add Umbra npc secret; attack Umbra Ysolde melee dice=20 damage=3", "Ysolde loses 3"),
        ("add Umbra npc secret; attack Ysolde Umbra melee dice=20 damage=3", "Ysolde"),
        ("add Umbra npc secret; order Umbra Ysolde; next turn; next turn", "Turn order: Ysolde"),
        ("add Umbra npc secret; outcome Umbra 1 Slow; next scene", "Scene 2"),
        ("add Umbra npc secret; ruling Ysolde mixed; choose edge Umbra; next scene", "mixed"),
        ("add Umbra npc secret; set Umbra name=Beggar secret=no; rest Beggar", "Beggar rests"),
        ("outcome Ysolde 2 Umbra #all secret; roll Ysolde ego dice=4,4; next scene", "4 4 = 8"),
        ("outcome party 2 Umbra #all boon secret; roll Ysolde ego; clear party Umbra", "rolls Ego"),
        ("outcome Ysolde 2 Umbra until=rest secret; rest party", "Party rests"),
        ("outcome Ysolde 2 Umbra #all secret; outcome party 2 Fog #all; roll Ysolde ego", "-1 Fog"),
        ("ruling Ysolde mixed; choose injury Umbra secret; next session", "mixed"),
        ('roll Ysolde ego secret dice=1,1 "Umbra"; regrade mixed; choose injury Umbra', "Ysolde"),
        ("ruling Ysolde mixed Umbra secret; choose partial Umbra", "Ysolde"),
        ("clock Umbra 2 secret every=turn; next turn; tick Umbra; unclock Umbra", "Wight"),
        ("clock Umbra 4 secret; ruling Ysolde mixed; choose tick Umbra", "mixed"),
        ("note Umbra secret; note Dawn", "Dawn"),
        ("set Ysolde notes=Umbra; add Corwin notes=Umbra", "Corwin joins"),
        ("template Umbra; prepare Umbra notes=Umbra npcs=Umbra; unprepare Umbra", "Wight"),
        (
            "template Umbra secret; prepare Crypt notes=Umbra npcs=Umbra public; start Crypt",
            "Crypt",
        ),
        ("prepare Umbra; start Umbra", "Wight"),
        ("next scene; prepare Umbra; start Umbra; add Hob npc; offstage Hob", "Scene 3"),
        ("thread Umbra; thread Umbra goes public; unthread Umbra", "Wight"),
        ("add Umbra npc offstage; note Dawn", "Dawn"),
        ("add Umbra npc secret; reveal Umbra; undo", "Wight"),
        ('add Shade npc secret; roll Shade ego "Umbra"; reveal Shade', "Shade is revealed"),
        # Hidden late, when the log had lines about them already.
        ("add Umbra npc; set Umbra secret=yes; remove Umbra", "Wight"),
        ("add Umbra npc; set Umbra secret=yes; set Umbra name=Shade; remove Shade; undo", "Wight"),
        ("add Umbra npc; set Umbra name=Shade; set Shade secret=yes", "Wight"),
        ("outcome Ysolde 1 Umbra; amend Ysolde Umbra secret=yes; next turn", "Wight"),
        ("outcome Ysolde 1 Umbra; amend Ysolde Umbra text=Hex secret=yes", "Ysolde"),
        ("outcome Ysolde 1 Umbra; set Ysolde name=Isa; amend Isa Umbra secret=yes", "Isa joins"),
        (
            "faction Ring public; outcome Ysolde 2 Umbra #all toward=Ring; "
            "roll Ysolde ego toward=Ring; faction Ring secret",
            "Ysolde rolls",
        ),
        ("clock Umbra 4; clock Umbra 4 secret rename=Doom; unclock Doom", "Wight"),
        ("next session; add Umbra npc; set Umbra secret=yes; restore 1", "Wight"),
    ],
)
def test_a_secret_is_in_no_line_that_derives_from_it(opened, story, public):
    run(opened, *steps(story))
    seen = seen_by_players(opened)
    assert "Umbra" in "".join(one.read_text() for one in opened.path.parent.rglob("session-*"))
    assert "Umbra" not in seen and public in seen


@pytest.mark.parametrize(
    "command",
    [
        "roll Ysolde body spend secret",
        "attack Ysolde Wight melee secret dice=20 damage=3",
        "dice 2d6 secret",
        "draw names secret",
    ],
)
def test_a_secret_roll_or_draw_leaves_no_trace(opened, command):
    before = seen_by_players(opened)
    assert opened.run(command).lines
    assert seen_by_players(opened) == before


VOLLEY = 'move Volley stat=str mixed="Pick one|Flee|Hide" public'


@pytest.mark.parametrize(
    ("rules", "before", "secret"),
    [
        ("lighthouse", "call Ada body secret", "call off"),
        ("lighthouse", "note Dawn", "campaign turn=7"),
        ("fate", "roll Ada fight secret dice=0,0,0,0", "invoke Ada Quick"),
        ("lighthouse", "ruling Ada mixed secret", "choose skip"),
        ("lighthouse", "ruling Ada mixed secret", "regrade failure"),
        ("pbta", "roll Ada str secret dice=1,1", "accept"),
        ("pbta", f"{VOLLEY}; roll Ada Volley secret dice=4,4", "pick 1"),
    ],
)
def test_what_follows_a_secret_leaves_no_trace(new_campaign, rules, before, secret):
    opened = new_campaign("add Ada", *steps(before), rules=rules)
    seen = log(opened, TABLE)
    assert opened.run(secret).is_step
    assert log(opened, TABLE) == seen


def test_an_npcs_numbers_are_for_the_gm(opened):
    run(opened, "set Wight hp=777 ac=555 attack=333 ego=88 body.points=444")
    run(
        opened,
        "attack Ysolde Wight melee +900 dice=1 damage=2",
        "attack Ysolde ac=555 melee dice=1",
    )
    run(opened, "attack Wight Ysolde melee dice=1 damage=1d1+666-664", "roll Wight ego dice=1,1")
    run(opened, "attack Wight ac=1 melee dice=1 damage=1d1+666-664")
    run(opened, "spend Wight body 222", "spend Wight hp 222", "heal Wight 111")
    seen = seen_by_players(opened)
    assert not any(
        number in seen for number in ("777", "555", "333", "88", "444", "666", "222", "111")
    )
    assert "Wight loses 2 HP" in seen and "Ysolde loses 3 HP: now 6/9" in seen


def test_the_gms_dice_do_not_count_out_a_secret_setback(new_campaign):
    opened = new_campaign(
        "add Perrin wit=1", "outcome Perrin 5 Umbra #all secret", rules="lightspress"
    )
    opened.run("roll Perrin wit dice=3 against=1,1,1,1,2")
    public = log(opened, TABLE)[-1]
    assert (public.sentence, public.roll) == (
        "Perrin rolls Wit: 3 against 1 1 1 = 3 · difficulty 3 → failure",
        None,
    )


def test_a_secret_enemy_is_not_named_by_its_drop(new_campaign):
    story = "add Umbra npc secret; battle; damage Umbra 9; remove Umbra; gmturn dice=1"
    opened = new_campaign(*steps(story), rules="lumen")
    assert opened.campaign.battle.drops == ("health",)
    assert "Umbra" not in seen_by_players(opened)


@pytest.mark.parametrize(
    "story",
    [
        "add Umbra npc secret; reveal Umbra",
        "outcome Ysolde 2 Umbra secret; reveal Umbra",
        "clock Umbra 4 secret; reveal Umbra",
        "note Umbra secret; reveal Umbra",
        "thread Umbra; reveal Umbra",
        'thread "Umbra" public',
        "prepare Umbra; start Umbra; note Dawn; reveal Umbra",
        'roll Ysolde ego "Umbra" secret; reveal "Ysolde rolls"',
        "add Umbra npc; set Umbra secret=yes; undo",
        "add Umbra npc; set Umbra secret=yes; reveal Umbra; remove Umbra",
        "add Umbra npc; set Umbra name=Shade; remove Shade",
        "add Umbra npc; set Umbra secret=yes; remove Umbra; add Umbra",
    ],
)
def test_what_is_revealed_or_was_never_hidden_is_seen(opened, story):
    run(opened, *steps(story))
    assert "Umbra" in seen_by_players(opened)


def test_a_note_that_was_meant_to_be_secret_is_never_published_by_a_slip(opened):
    assert "Did you mean secret?" in refusal(opened, 'note "Umbra" secert')
    assert "after the text" in refusal(opened, 'note secret "Umbra"')


def test_a_secret_clock_does_not_hide_the_character_whose_name_it_has(opened):
    opened.run("clock Wight 4 secret")
    assert "Wight appears" in seen_by_players(opened) and "0 of 4" not in seen_by_players(opened)


@pytest.mark.parametrize(
    ("rules", "before", "secret"),
    [
        ("fate", "add Umbra npc secret", "aspect Shadowed target=Umbra"),
        ("forged", "gain Ada healing 2; ruling Ada bad", "choose harm Cursed secret"),
    ],
)
def test_a_games_own_secret_step_shows_on_no_sheet(new_campaign, rules, before, secret):
    opened = new_campaign("add Ada", *steps(before), rules=rules)
    ada = player(opened.campaign.characters[0].ref)

    def seen():
        view = opened.view_for(ada)
        return view.characters, view.party_tracks, [one.label for one in view.blows]

    known = seen()
    opened.run(secret)
    assert not any(word in seen_by_players(opened) for word in ("Umbra", "Shadowed", "Cursed"))
    assert seen() == known


def test_a_secret_foes_progress_track_is_secret(new_campaign):
    opened = new_campaign("template Umbra harm=2 secret", "spawn Umbra", rules="ironsworn")
    assert [(one.name, one.secret) for one in opened.campaign.progress] == [("Umbra", True)]


def test_a_secret_npc_takes_no_number_from_an_open_one(opened):
    run(opened, "add Ghoul npc secret", "add Ghoul npc secret", "add Ghoul npc", "add Ghoul npc")
    ghouls = {one.name: one.secret for one in opened.campaign.characters[2:]}
    assert ghouls == {"Ghoul": False, "Ghoul 2": False, "Ghoul 3": True, "Ghoul 4": True}


def test_an_npc_who_left_before_anything_happened_is_in_no_recap_of_the_players(opened):
    run(opened, "note Dawn", "add Umbra npc", "give Umbra Key", "offstage Umbra", "add Hob npc")
    run(opened, "note Noon", "roll Hob body", "offstage Hob")
    assert "Umbra" not in opened.reader().story(None, True) + opened.reader().recap(None, True)
    assert "Hob" in opened.reader().recap(None, True) and "Umbra" in opened.reader().recap(
        None, False
    )


def test_the_gm_picks_which_titles_and_threads_go_into_the_players_story(opened):
    run(opened, "prepare Ambush", "start Ambush", "note Dawn", "thread Traitor", "thread Umbra")
    told = opened.run("recap story players with=Amb,Traitor").text
    assert "## Ambush" in told and "Traitor" in told and "Umbra" not in told
    assert "Ambush" not in seen_by_players(opened)


def test_a_procedure_that_names_a_secret_character_leaves_no_trace(new_campaign):
    opened = new_campaign("add Jo", "add Umbra npc secret", rules="fate")
    before = seen_by_players(opened)
    assert opened.run("aspect Cornered target=Umbra").lines
    assert seen_by_players(opened) == before


def test_a_secret_characters_power_does_not_wait_for_their_turn_by_name(new_campaign):
    cast = ("add Ax", "add Umbra playbook=comet secret", "add Bo playbook=comet")
    opened = new_campaign(*cast, "battle", rules="lumen")
    run(opened, "power Umbra Slipstream", "power Bo Slipstream")
    waits = {one.until for one in opened.view_for(TABLE).outcomes}
    assert "Bo's next turn" in waits and "Umbra" not in "".join(waits)


@pytest.mark.parametrize(("hiding", "shown"), [("", 1), ("secret", 0)])
def test_a_tick_of_a_secret_clock_is_not_offered_for_resisting(new_campaign, hiding, shown):
    story = ("add Ada", f"clock Umbra 6 {hiding}", "ruling Ada mixed", "choose clock Umbra")
    opened = new_campaign(*story, rules="forged")
    [ada] = opened.campaign.party
    assert len(opened.campaign.blows) == 1
    assert len(opened.view_for(player(ada.ref)).blows) == shown


@pytest.mark.parametrize("switch", ["with", "without"])
def test_a_call_to_roll_does_not_name_a_secret_that_the_gm_switched(opened, switch):
    run(opened, "outcome Ysolde 3 Umbra #climbing secret", "outcome Ysolde 3 Lame #climbing")
    opened.run(f"call Ysolde body #climbing {switch}=Umbra,Lame")
    [call] = opened.view_for(player(opened.campaign.party[0].ref)).calls
    assert (*call.using, *call.without) == ("Lame",)


def test_the_reminder_of_where_the_party_is_names_no_hidden_npc(opened):
    run(opened, "add Hob npc friend", "add Umbra npc secret", "add Shade npc friend secret")
    assert state_of_play(opened.campaign, opened.rules)["Where they are"] == [
        "  with Hob · facing Wight"
    ]


def test_a_secret_harm_takes_no_room_in_a_row(new_campaign):
    hidden = ("ruling Ada bad", "choose harm Umbra secret")
    opened = new_campaign("add Ada", *hidden, "harm Ada 2 Cut", "harm Ada 2 Burn", rules="forged")
    rated = {one.text: one.rating for one in opened.campaign.outcomes}
    assert rated == {"Umbra": 2, "Cut": 2, "Burn": 2}


def test_a_secret_tag_is_not_named_as_the_cause_of_harm(new_campaign):
    opened = new_campaign("add Ax health=9", "add Rat npc health=9", rules="lumen")
    run(opened, 'define Umbra tag does="damage @self 1" secret', "weapon Ax Fang 2 tags=umbra")
    opened.run("attack Ax Rat flow weapon=Fang dice=6")
    assert "Ax loses 1" in seen_by_players(opened) and "Umbra" not in seen_by_players(opened)


@pytest.mark.parametrize(
    ("rules", "story"),
    [
        ("lighthouse", "prepare Umbra; start Umbra; next session; note Dawn"),
        ("lighthouse", "define Umbra condition; condition Ada Umbra secret"),
        ("lighthouse", "faction Ring public; outcome Ada 2 Umbra toward=Ring; faction Ring secret"),
        ("lighthouse", "faction Ring; outcome Ada 2 Umbra toward=Ring; call Ada body with=Umbra"),
        ("lighthouse", 'clue Umbra; reveal Umbra; clue "Umb" rename="Umbra again" secret'),
        ("lighthouse", "define Umbra condition secret; condition Ada Umbra"),
        ("lighthouse", "template Umbra secret; template Umbra hp=3; spawn Umbra"),
        ("lighthouse", "add Umbra npc secret; add Bo; order Ada Umbra Bo; wait after=Umbra"),
        ("lighthouse", "add Bo secret; ruling Bo mixed; choose injury Umbra; reveal Bo"),
        ("pbta", "move Umbra stat=str success=On; roll Ada Umbra secret dice=6,6"),
        ("pbta", "move Umbra stat=str success=On; add Rat npc secret; roll Rat Umbra dice=6,6"),
    ],
)
def test_a_secret_is_in_neither_a_players_view_nor_the_log(new_campaign, rules, story):
    opened = new_campaign("add Ada", *steps(story), rules=rules)
    view = opened.view_for(player(opened.campaign.party[0].ref))
    assert "Umbra" in repr(opened.campaign)
    assert "Umbra" not in repr(view) + seen_by_players(opened)


def test_a_secret_cost_to_an_item_leaves_no_open_consequence(opened):
    run(opened, "give Ysolde Rope", "ruling Ysolde mixed secret", "choose item Rope rating=2")
    assert opened.campaign.outcomes and not opened.view_for(TABLE).outcomes


def test_the_result_of_a_secret_vow_cannot_be_offered_to_a_player(new_campaign):
    story = "add Ada; vow Umbra epic secret; fulfil Umbra dice=9,9"
    assert "is secret" in refusal(new_campaign(*steps(story), rules="ironsworn"), "offer")


@pytest.mark.parametrize("roll", ["Ada,Umbra prowl lead=Ada", "Ada,Bo prowl lead=Ada secret"])
def test_a_led_roll_has_no_secret_part(new_campaign, roll):
    opened = new_campaign("add Ada", "add Bo", "add Umbra secret", rules="forged")
    assert "no part of it can be secret" in refusal(opened, f"roll {roll}")


def test_a_revealed_roll_keeps_an_npcs_numbers_and_a_secret_helper(opened):
    run(opened, "set Wight body=77", "roll Wight body secret dice=4,4", 'reveal "Wight rolls"')
    run(opened, "add Umbra secret", "roll Ysolde body help=Umbra secret", 'reveal "Ysolde rolls"')
    seen = seen_by_players(opened)
    assert "Wight rolls" in seen and "Ysolde rolls" in seen
    assert "77" not in seen and "Umbra" not in seen


def test_a_roll_by_someone_secret_cannot_be_revealed_before_they_are(opened):
    run(opened, "add Umbra npc secret", "roll Umbra body secret")
    assert "No secret begins" in refusal(opened, 'reveal "Umbra rolls"')


def test_a_secret_enemys_drop_is_not_counted_among_those_left_behind(new_campaign):
    story = "add Umbra npc secret; add Rat npc; battle; damage Umbra 9; damage Rat 9; next scene"
    opened = new_campaign(*steps(story), rules="lumen")
    assert "Left behind: 2 drops" in [line.sentence for line in log(opened)]
    assert "Left behind: 1 drop" in [line.sentence for line in log(opened, TABLE)]


def test_the_numbers_of_someone_who_has_become_an_npc_leave_the_old_lines(opened):
    run(opened, "add Hob body=77 hp=555", "roll Hob body", "damage Hob 2", "set Hob npc=yes")
    seen = seen_by_players(opened)
    assert "Hob loses 2 HP" in seen and "77" not in seen and "555" not in seen


@pytest.mark.parametrize(
    ("rules", "before", "secret"),
    [
        ("lumen", "add Bo; battle", "roll Ada force secret"),
        ("lumen", "add Bo; battle", "ruling Ada success secret"),
        ("pbta", "add Bo", "ruling Ada failure secret"),
        ("fate", "outcome Ada 2 Fog free=1", "outcome Ada 2 Fog free=1 secret"),
    ],
)
def test_a_secret_step_moves_nothing_in_the_tables_view(new_campaign, rules, before, secret):
    opened = new_campaign("add Ada", *steps(before), rules=rules)
    view = opened.view_for(TABLE)
    assert opened.run(secret).is_step and opened.view_for(TABLE) == view


def test_hiding_the_partys_place_takes_its_title_off_the_players_screen(opened):
    run(opened, "prepare Umbra public", "start Umbra")
    assert opened.view_for(TABLE).scene_title == "Umbra"
    opened.run("prepare Umbra secret")
    assert "Umbra" not in repr(opened.view_for(TABLE))


def test_a_secret_roll_does_not_put_a_cost_past_resisting(new_campaign):
    opened = new_campaign("add Ada", "harm Ada 2 Cut", rules="forged")
    ada = player(opened.campaign.party[0].ref)
    before = opened.view_for(ada).blows
    opened.run("ruling Ada bad secret")
    assert before and opened.view_for(ada).blows == before


def test_a_secret_note_is_not_a_meeting_with_an_npc(opened):
    run(opened, "note Dawn", "add Umbra npc", "note Lurks secret", "offstage Umbra")
    assert "Umbra" not in opened.reader().story(None, True)
