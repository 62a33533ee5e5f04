"""Clues and factions, and answers on the spot."""

import shutil

import pytest

from lighthouse_tui.game.audience import TABLE
from lighthouse_tui.game.visibility import view_for
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.older.draws import shown_of_unlabelled
from lighthouse_tui.storage.saves import read_save
from tests.frozen import FROZEN
from tests.referee import cast, log, refusal, roll, run, seen_by_players, sheet


def known(opened):
    return repr(view_for(opened.campaign, opened.rules, TABLE)) + seen_by_players(opened)


def test_a_clue_is_unknown_until_found_and_again_once_hidden(opened):
    run(opened, 'clue "Ansel cut the wick"', 'clue "Zzpilot steers by it"', "reveal Ansel")
    assert "Ansel cut the wick" in opened.reader().story(None, True)
    assert "Zz" not in known(opened)
    assert "there already" in refusal(opened, 'clue "ansel cut the wick"')
    run(opened, 'clue "Ansel cut the wick" secret')
    assert "Ansel" not in known(opened)


def test_a_faction_has_a_standing_and_clocks_and_is_secret_until_revealed(opened):
    run(opened, "add Guildmaster", "faction Guild standing=-1 tier=2 notes=Zzbankrupt")
    run(opened, "clock Buyout 6 owner=Guild", "gain Guild standing -5", "faction Guild rename=Ring")
    assert opened.run("factions").text.splitlines() == [
        "Ring · at war (-3) · tier 2 · secret · Zzbankrupt",
        "  Buyout: 0 of 6",
    ]
    assert "Ring" not in known(opened)
    run(opened, "reveal Ring", "gain Ring standing")
    assert "Standing with Ring: hostile (-2)" in known(opened)
    assert "Zz" not in known(opened)


def test_an_outcome_toward_a_faction_bears_on_rolls_aimed_at_it(opened):
    run(opened, "add Mira", "faction Tithemen public", "outcome party 3 Debt toward=Tithemen")
    assert roll(opened, "roll Mira ego dice=4,4")["difficulty"] == 1
    assert roll(opened, 'roll Mira ego "bribe the Tithemen" dice=4,4')["difficulty"] == 3
    view = view_for(opened.campaign, opened.rules, TABLE)
    assert view.aimed_name(view.outcomes[0].toward) == "Tithemen"
    assert read_save(opened.path).campaign == opened.campaign
    run(opened, "unfaction Tithemen")
    assert opened.campaign.outcomes == ()


@pytest.mark.parametrize(
    ("odds", "least"), [("certain", 11), ("likely", 26), ("", 51), ("unlikely", 76), ("remote", 91)]
)
def test_each_likelihood_says_yes_from_its_own_number(opened, odds, least):
    answers = [opened.run(f'ask "Zz?" {odds} dice={n}').data["answer"] for n in (least - 1, least)]
    assert answers == ["no", "yes"]
    assert "Zz" not in known(opened)


def test_equal_digits_are_a_twist(opened):
    twists = [n for n in (1, 10, 11, 55, 56, 100) if opened.run(f"ask dice={n}").data["twist"]]
    assert twists == [11, 55, 100]


def test_someone_met_is_a_friend_whose_want_and_quirk_stay_with_the_gm(opened):
    who = sheet(opened, opened.run("meet").data["name"])
    want, quirk = who.notes.split("\n\n")
    assert (who.friend, want[:6], quirk[:6]) == (True, "Wants:", "Quirk:")
    assert who.name in known(opened)
    assert quirk[7:-1] not in known(opened)


def test_a_row_brings_on_its_foes_and_those_of_its_secret_part_in_secret(opened, tmp_path):
    path = tmp_path / "marsh.md"
    path.write_text("# Marsh\n|d1|Meet|\n|-|-|\n|1|2d1 eels (GM: and a Zzhag)|\n")
    run(opened, "template Eel", "template Zzhag", f'import "{path}"', "draw Marsh bring")
    assert cast(opened) == ["Eel 1", "Eel 2", "Zzhag"]
    assert "Zz" not in known(opened)


def test_two_tables_are_drawn_together_and_remembered(opened):
    run(opened, "draw Names", 'draw Rumours with="NPC quirks" dice=3,7 public')
    assert log(opened, TABLE)[-1].sentence == (
        "Rumours + NPC quirks (3, 7): They say: The harbourmaster takes bribes"
        " + Stands much too close"
    )
    recent = [(one.table, one.partner) for one in opened.campaign.recent_draws]
    assert recent == [("Rumours", "NPC quirks"), ("Names", "")]


@pytest.mark.parametrize("folder", ["format-1", "format-2"])
def test_an_old_secret_draw_is_revealed_without_its_truth(tmp_path, folder):
    shutil.copytree(FROZEN / folder / "secret-draw", tmp_path / "old")
    with OpenCampaign.open(tmp_path / "old" / "game.toml", "script") as opened:
        assert "The keeper was paid" in log(opened)[-1].detail
        run(opened, "reveal Rumours")
        assert "The light went dark" in known(opened)
        assert "keeper" not in known(opened)


@pytest.mark.parametrize(
    "text",
    [
        "Find: A chest · GM notes: Trap: Zz · Who: Zz",
        "Find: A chest → Secret: Zz",
        "Find: A chest (GM: Zz)",
    ],
)
def test_an_unlabelled_secret_is_left_out_with_all_that_it_may_hold(text):
    assert shown_of_unlabelled(text) == "Find: A chest"
