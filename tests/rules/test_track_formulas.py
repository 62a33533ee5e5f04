"""A track whose maximum or start follows from the rest of a sheet."""

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.sheets.tracks import count_on, tracks_of
from lighthouse_tui.storage.rulesets import read_ruleset
from lighthouse_tui.storage.saves import read_save
from tests.referee import refusal, run, sheet

GAME = """
title = "Drift"
stats = [{ name = "grit" }]
things = [{ name = "Lame", sort = "condition", tags = ["burden"], until = "mended" }]
tracks = [
    { name = "drive", min = -6, max = "10 - borne.burden", start = "2 - borne.burden" },
    { name = "strain", max = "3 + grit", varies = true },
    { name = "doom", party = true, start = "players", clears = "scene" },
]
roll = { mechanic = "total", bands = [{ result = "success" }] }
"""


@pytest.fixture
def game(tmp_path, new_campaign):
    (tmp_path / "drift.toml").write_text(GAME)
    return new_campaign("add Ko grit=1", rules=str(tmp_path / "drift.toml"))


def level(game, name):
    now, who = game.campaign, sheet(game, "Ko")
    track = next(one for one in tracks_of(now, game.rules, who) if one.name == name)
    return count_on(now, who, track), track.max


def test_a_condition_lowers_the_top_and_its_end_gives_nothing_back(game):
    run(game, "gain Ko drive 20", "condition Ko Lame")
    assert level(game, "drive") == (9, 9)
    assert read_save(game.path).campaign == game.campaign
    run(game, "trigger mended")
    assert level(game, "drive") == (9, 10)


def test_a_new_start_moves_nothing_until_the_track_is_reset(game):
    run(game, "condition Ko Lame")
    assert level(game, "drive") == (2, 9)
    run(game, "reset Ko drive")
    assert level(game, "drive") == (1, 9)


def test_a_secret_does_not_show_in_a_maximum(game):
    run(game, "outcome Ko 3 Cursed #burden secret")
    assert level(game, "drive") == (2, 10)


def test_a_maximum_follows_a_stat_unless_the_sheet_has_its_own(game):
    assert "to 4" in refusal(game, "set Ko strain=5")
    run(game, "set Ko strain=5 grit=2")
    assert level(game, "strain") == (5, 5)
    run(game, "set Ko strain.max=8")
    assert level(game, "strain") == (5, 8)
    run(game, 'set Ko strain.max=""')
    assert level(game, "strain") == (5, 5)


def test_the_partys_track_starts_each_scene_from_who_is_here(game):
    run(game, "add Lu", "add Wolf npc", "gain party doom -2", "add Ty", "next scene")
    assert level(game, "doom") == (3, None)


def test_a_formula_may_not_name_a_track(tmp_path):
    (tmp_path / "loop.toml").write_text(GAME.replace("3 + grit", "drive"))
    with pytest.raises(Refusal, match=r'tracks\[2\]\.max: "drive" has no value'):
        read_ruleset(tmp_path / "loop.toml")
