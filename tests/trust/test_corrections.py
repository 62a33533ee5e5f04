"""Striking, correcting and regrading an earlier step."""

from random import Random

import pytest

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.audience import TABLE
from lighthouse_tui.game.language.parser import read_request
from lighthouse_tui.game.request import Request
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.open_campaign.recovery import recover
from lighthouse_tui.reports.sheet import sheet_data
from lighthouse_tui.storage.saves import read_save
from tests.referee import (
    acting,
    bug_reports,
    cast,
    left,
    log,
    names,
    order,
    refusal,
    roll,
    run,
    running,
    seen_by_players,
    sheet,
    story,
)
from tests.typist import SHEETS, typed_command


@pytest.fixture
def opened(new_campaign):
    return new_campaign("add Ada body=1 ego=3 items=Rope", "add Bo", "add Rat npc hp=5")


def hp(opened):
    return [one.pools["hp"].now for one in opened.campaign.characters]


def pending(opened):
    return [(opened.campaign.name_of(one.who), one.result) for one in opened.campaign.choices]


def edit_by_hand(opened, old, new):
    opened.close()
    text = opened.path.read_text("utf-8")
    assert old in text
    opened.path.write_text(text.replace(old, new, 1), "utf-8")
    return OpenCampaign.open(opened.path, "script")


def test_a_wrong_target_is_put_right_in_its_place_and_that_is_one_step_of_undo(opened):
    run(opened, "damage Ada 4", "note Rain", "next scene", "heal Bo 1")
    before, lines = opened.campaign, log(opened)
    said = opened.run("correct 4 damage Bo 4").text
    assert hp(opened) == [10, 7, 5]
    assert "Ada: HP 6/10 → 10/10" in said and "Bo: HP 10/10 → 7/10" in said
    assert [(one.sentence, one.mark) for one in log(opened)[3:]] == [
        ("Bo loses 4 HP: now 6/10", "corrected"),
        ("Rain", ""),
        ("Scene 2", ""),
        ("Bo regains 1 HP: now 7/10", ""),
    ]
    after = opened.campaign
    assert opened.run("undo").text == "Undid: the correction of: Ada loses 4 HP"
    assert (opened.campaign, log(opened)) == (before, lines)
    opened.run("redo")
    assert opened.campaign == after == read_save(opened.path).campaign


def test_history_numbers_only_the_steps_that_stand(opened):
    run(opened, "note One", "note Two", "note Three", "strike 2", "correct 2 note Uno")
    assert opened.run("history 3").text.splitlines() == [
        "  3  Rat appears",
        "  2  Uno (corrected)",
        "  1  Three",
    ]


def test_a_struck_line_is_for_the_gms_log_alone(opened):
    run(opened, 'roll Ada body dice=6,6 "zebra"', "strike 1")
    assert log(opened)[-1].mark == "struck"
    elsewhere = [
        opened.reader().recap(None, False),
        opened.reader().rolls_csv()[0],
        seen_by_players(opened),
    ]
    assert not any("zebra" in text for text in [*elsewhere, opened.run("search zebra").text])


def test_the_sheet_is_worked_out_afresh(opened):
    run(opened, "damage Ada 2", "heal Ada 5", "damage Ada 1", "correct 3 damage Ada 8")
    assert left(opened, "Ada", "hp") == 6
    run(opened, "note x", "next scene", "correct 2 outcome Ada 2 Soaked")
    assert running(opened) == [] and log(opened)[-1].sentence == "Ended for Ada: Soaked"


def test_a_later_result_stands_and_is_named_once_if_it_would_now_be_another(opened):
    run(opened, "note x", "outcome Ada 3 Lame #body", "roll Ada body dice=3,3", "choose harm 2")
    assert "→ failure, which would now be mixed" in opened.run("strike 3").text
    assert log(opened)[-3].sentence == "Ada rolls Body: 3 3 +1 Body = 7 → failure"
    assert (running(opened), left(opened, "Ada", "hp")) == ([], 8)
    assert "would now" not in opened.run("strike 3").text


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("roll Ada body", "roll Bo ego +1"),
        ("damage Ada 3d2", "damage Bo 3d2+1"),
        ("attack Ada Rat melee +20 damage=1d4", "attack Bo Ada ranged +20 damage=1d4"),
        ("dice 9d6!", "dice 9d6! secret"),
        ("draw Names", "draw Names secret"),
    ],
)
def test_a_correction_throws_the_same_dice(opened, first, second):
    opened.run(first)
    thrown = [one.faces for one in next(opened.steps()).what.thrown]
    opened.run(f"correct 1 {second}")
    assert [one.faces for one in next(opened.steps()).what.thrown] == thrown != []


@pytest.mark.parametrize(
    ("people", "dice"),
    [("Ada,Rat", [(4, 4), (1, 1)]), ("Rat,Ada", [(1, 1), (4, 4)]), ("Cy,Ada", [(3, 4), (4, 4)])],
)
def test_whoever_stays_in_a_group_roll_keeps_their_own_dice(opened, people, dice):
    run(opened, "add Cy", "roll Ada,Bo,Rat ego dice=4,4,3,4,1,1", f"correct 1 roll {people} ego")
    assert [line.roll.dice for line in log(opened) if line.roll] == dice


def test_and_their_own_choice_and_share_of_a_threat(opened):
    run(opened, "roll Ada,Bo body dice=4,4,1,1", "choose injury Lame", "correct 2 roll Bo body")
    assert [one.text for one in opened.campaign.outcomes] == ["Lame"]
    run(opened, "threat Ada,Bo 2d6 ego dice=1,1,6,6", "correct 1 threat Bo 2d6 ego")
    assert opened.campaign.choices[-1].damage == 12


def test_later_lines_say_how_much_really_moved_and_a_second_correction_restores_it(opened):
    run(opened, "give Ada Silver 50", "take Ada Silver 20", "pass Ada Silver Bo 25")
    opened.run("correct 3 give Ada Silver 30")
    assert story(opened)[-1] == "Ada hands Silver ×10 to Bo"
    opened.run("correct 3 give Ada Silver 50")
    assert story(opened)[-1] == "Ada hands Silver ×25 to Bo"
    opened.run("correct 3 give Ada Silver 5")
    assert story(opened)[-1] == "Ada loses Silver ×5: none left"


def test_a_correction_warns_of_a_fallen_foes_later_roll_and_of_a_secret_let_out(opened):
    run(opened, "damage Rat 1", "attack Rat Bo melee dice=1", "roll Ada body secret")
    assert "Rat is down before a later roll" in opened.run("correct 3 damage Rat 5").text
    assert "secret" not in opened.run("correct 1 roll Ada ego secret").text
    assert "players can see this step" in opened.run("correct 1 roll Ada body").text


def test_other_dice_are_thrown_only_if_they_are_given_or_needed(opened):
    opened.run("roll Ada body dice=1,2")
    assert roll(opened, "correct 1 roll Ada body dice=5,6")["dice"] == (5, 6)
    assert len(roll(opened, "correct 1 roll Ada body adv")["dice"]) == 3


def test_a_choice_goes_with_its_roll_unless_it_can_stand(opened):
    run(opened, "roll Ada body dice=4,4", "choose injury Lame rating=3", "amend Ada Lame rating=4")
    assert "Goes with it" not in opened.run('correct 3 roll Ada body "leap"').text
    assert running(opened) == ["Lame"]
    said = opened.run("correct 3 roll Ada ego").text
    assert "Goes with it: Ada suffers Lame" in said and "Goes with it: Ada now has Lame" in said
    assert (running(opened), opened.campaign.tally) == ([], {})


def test_a_payment_follows_its_threat(opened):
    run(opened, "threat Ada 5 ego", "choose take", "correct 2 threat Ada 3 ego")
    assert (left(opened, "Ada", "hp"), pending(opened)) == (7, [])


def test_striking_an_answer_opens_its_choice_again(opened):
    run(opened, "ruling Ada mixed", "choose item Rope", "note x", "strike 2")
    assert (pending(opened), sheet(opened, "Ada").items[0].state) == ([("Ada", "mixed")], "sound")


def test_only_what_needs_a_struck_character_goes_with_them(opened):
    run(opened, "order Ada Rat Bo", "damage Rat,Bo 2", "attack Rat Ada melee damage=3 dice=20")
    run(opened, "next turn", "strike 5")
    assert (cast(opened), hp(opened)) == (["Ada", "Bo"], [10, 8])
    assert (order(opened), acting(opened)) == (["Ada", "Bo"], "Bo")


def test_a_corrected_character_is_the_same_one_to_later_steps(opened):
    run(opened, "damage Ada 4", "item Ada Rope degraded", "correct 5 add Ida hp=20 items=Oar,Rope")
    ida = sheet(opened, "Ida")
    assert (ida.pools["hp"].now, [one.shown for one in ida.items]) == (
        16,
        ["Oar", "Rope (degraded)"],
    )


def test_names_are_todays(opened):
    run(opened, "damage Ada 4", "set Bo name=Beau", "add Cy", "correct 3 damage Beau 4")
    assert left(opened, "Beau", "hp") == 6
    assert "As things stood at step 3: Nobody is called" in refusal(opened, "correct 3 damage Cy 4")


def test_a_namesake_that_comes_back_is_told_apart_or_refused(opened):
    run(opened, "remove Rat", "add Rat npc", "damage Rat 1", "strike 3")
    assert (cast(opened), hp(opened)[2:]) == (["Ada", "Bo", "Rat", "Rat 2"], [5, 9])
    run(opened, "remove Bo", "add Bo")
    assert "There is a character called Bo already" in refusal(opened, "strike 2")


def test_an_old_attack_is_regraded_with_its_damage(opened):
    run(opened, "attack Ada Rat melee damage=5 dice=1", "note x", "regrade hit step=2")
    assert (hp(opened)[2], log(opened)[-2].fell) == (0, True)
    assert "only be miss or hit" in refusal(opened, "regrade mixed step=2")
    assert "no result to change" in refusal(opened, "regrade mixed step=1")
    assert "graded hit already" in refusal(opened, "regrade hit step=2")


def test_an_old_roll_regraded_as_mixed_opens_its_choice(opened):
    run(opened, "roll Ada body dice=6,6", "choose boon", "roll Bo body", "choose skip")
    opened.run("regrade mixed step=4")
    assert (pending(opened), running(opened)) == ([("Ada", "mixed")], [])


def test_a_drop_goes_with_the_kill_that_it_came_from(new_campaign):
    opened = new_campaign("add Ash", "add Husk npc", "battle", "damage Ash 2", rules="lumen")
    run(opened, "damage Husk 9", "gmturn dice=1", "share Ash health", "strike 3")
    battle = opened.campaign.battle
    assert (left(opened, "Ash", "health"), battle.round, battle.drops) == (4, 2, ())


def test_a_revealed_note_goes_when_the_note_does(opened):
    run(opened, "note Zebra secret", "reveal Zebra", "strike 2")
    assert "Zebra" not in seen_by_players(opened)


def test_it_reaches_across_sessions_restarts_and_a_change_of_rules(opened):
    run(opened, "damage Ada 4", "next session", "rules lighthouse", "damage Ada 1")
    opened.close()
    with OpenCampaign.open(opened.path, "script") as again:
        again.run("correct 4 damage Bo 4")
        assert (hp(again), again.campaign.clock.session) == ([9, 6, 5], 2)
        again.run("strike 3")
        assert again.campaign.clock.session == 1
        assert "Session 2" not in again.reader().recap(None, False)


def test_its_reach_is_two_sessions_or_a_number_of_steps(opened, monkeypatch):
    monkeypatch.setattr(limits, "CORRECTED_STEPS", 2)
    run(opened, "next session", "note a", "note b", "next session", "note c")
    assert "this session and the one before" in refusal(opened, "strike 6")
    assert opened.run("strike 4").text == "Struck: a"


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("strike 9", "no step 9: the log has 3 steps"),
        ("strike 0", "at least 1"),
        ("correct 1", "COMMAND is missing"),
        ("correct 1 undo", "undo cannot take the place"),
        ("correct 1 strike 2", "strike cannot take the place"),
        ("correct 1 saveas elsewhere.toml", "saveas cannot take the place"),
        ("correct 1 regrade mixed step=2", "One correction cannot"),
        ("correct 1 spend Ada body 99", "has only 10"),
    ],
)
def test_a_correction_that_cannot_be_made_says_why(opened, command, reason):
    assert reason in refusal(opened, command)


def test_a_restored_backup_is_in_the_way(opened):
    run(opened, "next session", "damage Ada 1", "restore 1", "note x")
    assert "Step 2 is in the way. Restoring a backup" in refusal(opened, "strike 3")


def test_what_was_typed_into_the_save_stands_through_any_number_of_corrections(opened):
    run(opened, "damage Ada 4", "damage Bo 1", "damage Rat 1")
    with edit_by_hand(opened, "now = 6", "now = 2") as again:
        run(again, "heal Ada 1", "strike 3")
        assert hp(again) == [3, 10, 4]
        again.run("correct 3 damage Ada 1")
        assert hp(again) == [3, 10, 4]


def test_an_edit_made_while_it_is_open_stands_too(opened):
    opened.run("damage Ada 4")
    opened.path.write_text(opened.path.read_text("utf-8").replace("ego = 3", "ego = 5"), "utf-8")
    run(opened, "note x", "strike 3")
    assert (hp(opened)[0], sheet(opened, "Ada").stats["ego"]) == (10, 5)


def test_someone_deleted_by_hand_is_named_as_the_obstacle(new_campaign):
    opened = new_campaign(
        "add Ada", "add Rat npc", "note x", "attack Rat Ada melee damage=3 dice=20"
    )
    text = opened.path.read_text("utf-8")
    rat = text[text.rindex("[[characters]]") : text.index("[history]")]
    with edit_by_hand(opened, rat, "") as again:
        assert "Rat took part since, and has been taken out" in refusal(again, "strike 2")


def test_the_preview_is_what_then_happens_and_changes_nothing(opened):
    run(opened, "roll Ada body", "note x")
    request, before = read_request(opened.scratch(), "correct 2 roll Ada body adv"), opened.head
    shown = opened.preview(request).finish()
    assert opened.head == before and opened.preview(Request("undo")) is None
    assert opened.submit(request).text == "\n".join(shown.sentences)


def test_a_new_step_after_several_undos_says_how_many_are_let_go(opened):
    assert "let go" not in run(opened, "undo", "note x").text
    assert "3 undone steps are let go" in run(opened, "undo", "undo", "undo", "note y").text


def test_the_files_are_only_appended_to_and_recovery_follows_corrections(opened):
    run(opened, "damage Ada 4", "next session", "damage Bo 1")
    files = {path: path.read_bytes() for path in opened.path.parent.rglob("session-*.toml")}
    run(opened, "correct 3 damage Rat 4", "heal Rat 1", "strike 2", "undo", "note x")
    assert len(files) == 2
    for path, was in files.items():
        [now] = path.parent.glob(f"{path.stem}*")  # closing a file adds to its name
        assert now.read_bytes().startswith(was)
    opened.close()
    opened.path.unlink()
    recover(opened.path)
    recovered = OpenCampaign.open(opened.path, "watch")
    assert (recovered.campaign, story(recovered)) == (opened.campaign, story(opened))


def test_a_correction_that_was_cut_short_is_not_recovered_by_halves(opened):
    run(opened, "damage Ada 4", "damage Bo 1")
    before = opened.campaign
    opened.run("strike 2")
    opened.close()
    [file] = opened.path.parent.rglob("session-*.toml")
    file.write_bytes(file.read_bytes().rpartition(b"\n[[step]]")[0])
    opened.path.unlink()
    recover(opened.path)
    assert read_save(opened.path).campaign == before


def test_search_finds_an_old_line_under_todays_name(opened):
    run(opened, "damage Ada 4", "set Ada name=Isolde")
    assert "Isolde loses 4 HP" in opened.run('search "isolde loses"').text
    assert names(opened, [opened.campaign.characters[0].ref]) == ["Isolde"]


@pytest.mark.parametrize("rules", SHEETS)
@pytest.mark.parametrize("seed", range(3))
def test_any_story_replays_to_the_same_sheet_and_any_correction_undoes(new_campaign, rules, seed):
    people = [f"add {who} {SHEETS[rules]}" for who in ("Ada", "Bo", "Rat npc", "Umbra npc secret")]
    opened, rng = new_campaign("note Start", *people, rules=rules), Random(seed)
    for _ in range(90):
        try:
            opened.run(typed_command(opened, rng))
        except Refusal:
            continue
    played, lines, seen = opened.campaign, log(opened), log(opened, TABLE)
    steps = len(story(opened))
    opened.run(f"correct {steps} note Start")
    assert opened.campaign == played and log(opened)[1:] == lines[1:] and log(opened, TABLE) == seen
    struck = 0
    for number in rng.sample(range(1, steps), 8):
        try:
            opened.run(f"strike {number}")
        except Refusal:
            continue
        struck += 1
        assert sheet_data(*read_save(opened.path)[:2]) == sheet_data(opened.campaign, opened.rules)
        opened.run("undo")
        assert opened.campaign == played
    assert struck > 4 and bug_reports(opened) == []


def test_a_draw_that_a_roll_set_off_stands_through_a_correction(new_campaign, tmp_path):
    table = tmp_path / "Entanglements.md"
    rows = "".join(f"| {n} | Raid {n} | b | c |\n" for n in range(1, 7))
    table.write_text(f"# Entanglements\n\n| d6 | Low | Mid | High |\n|---|---|---|---|\n{rows}")
    opened = new_campaign("add Ada", f'import "{table}"', "note Dusk", rules="forged")
    assert "Raid 2" in opened.run("entangle dice=2,5").text
    lines = log(opened)
    opened.run("correct 2 note Dusk")
    assert log(opened)[-2:] == lines[-2:] and bug_reports(opened) == []


def test_the_first_place_stays_the_first_scene_through_a_correction(new_campaign):
    opened = new_campaign("add Ada", "prepare Inn", "note Dusk", "start Inn", "roll Ada body")
    opened.run("strike 3")
    assert opened.campaign.clock.scene == 1


def test_an_amount_that_came_from_a_roll_follows_it(new_campaign):
    steps = "roll Ada prowl effect=great dice=6,6", "choose progress Vault"
    opened = new_campaign("add Ada", "clock Vault 8", *steps, rules="forged")
    opened.run("correct 2 roll Ada prowl effect=limited")
    assert opened.campaign.progress[0].filled == 1
    steps = "roll Ada fight difficulty=2 dice=+++0", "choose hit Orc"
    opened = new_campaign("add Ada", "add Orc npc", *steps, rules="fate")
    opened.run("correct 2 roll Ada fight difficulty=1")
    assert opened.campaign.choices[-1].damage == 2


def test_marks_follow_a_corrected_rank(new_campaign):
    opened = new_campaign("vow Quest dangerous", "tick Quest", "tick Quest", rules="ironsworn")
    opened.run("correct 3 vow Quest epic")
    assert opened.campaign.progress[0].filled == 2


def test_a_roll_that_needs_more_dice_keeps_those_that_fell(opened):
    opened.run("roll Ada body dice=2,5")
    assert roll(opened, "correct 1 roll Ada body adv")["dice"][:2] == (2, 5)
    opened.run("damage Ada 2d4 dice=1,2")
    opened.run("correct 1 damage Ada 3d4")
    assert next(opened.steps()).what.thrown[0].faces[:2] == (1, 2)


def test_a_cost_follows_its_roll_to_another_stat_roller_or_secrecy(opened):
    run(opened, "roll Ada body dice=4,4", "choose injury Lame", "correct 2 roll Bo ego +1 secret")
    [cost] = opened.campaign.outcomes
    assert (opened.campaign.name_of(cost.who), cost.tags) == ("Bo", ("ego",))
    assert "Lame" not in seen_by_players(opened)


@pytest.mark.parametrize(
    ("secret", "options"), [("outcome Ada 3 Zz #all secret", ""), ("add Zz npc secret", "help=Zz")]
)
def test_striking_a_secret_does_not_publish_it(opened, secret, options):
    run(opened, secret, f"roll Ada body {options}", "strike 2")
    assert "Ada rolls" in seen_by_players(opened) and "Zz" not in seen_by_players(opened)


def test_one_of_a_corrected_stack_is_destroyed(opened):
    run(opened, "give Bo Flask", "ruling Bo mixed", "choose item Flask destroy")
    opened.run("correct 3 give Bo Flask 5")
    assert [one.shown for one in sheet(opened, "Bo").items] == ["Flask ×4", "Flask (destroyed)"]


def test_whoever_is_brought_back_fights_and_can_still_be_left_behind(opened):
    run(opened, "offstage Bo", "fight", "strike 2")
    assert order(opened) == ["Ada", "Bo", "Rat"]
    run(opened, "offstage Rat", "next scene off=Rat", "strike 2")
    assert sheet(opened, "Rat").offstage
