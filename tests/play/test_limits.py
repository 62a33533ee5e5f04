"""A limit can be reached. One past it is refused by name, and the campaign still opens."""

import pytest
from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.storage.saves import read_save
from tests.referee import cast, left, refusal, run, tried

LONGEST = "n" * 100


@pytest.mark.parametrize(
    ("at", "past", "limit"),
    [
        ("dice 1000d6", "dice 500d6 + 501d6", "1,000 dice"),
        ("dice 100d2!", "dice 1000d2!", "1,000 dice"),
        ("dice 1d1000000", "dice 1d1000001", "1,000,000 sides"),
        ("set Ada health=1000000", "set Ada health=1000001", "1,000,000"),
        ("set Ada harm=-1000000", f"set Ada harm=-{'9' * 5000}", "1,000,000"),
        ("outcome Ada 1 x turns=1000000", "outcome Ada 1 x turns=1000001", "1,000,000"),
        ("campaign session=1000000", "next adventure", "1,000,000"),
        ("roll Ada flow +99", "roll Ada flow +100", "100 dice"),
        ("roll Ada flow +100 difficulty=2", "odds roll Ada flow +50 +50", "100 dice"),
        (f"dice {'(' * 20}1{')' * 20}", f"dice {'(' * 21}1{')' * 21}", "20 brackets"),
        (f"add {LONGEST} npc", f"add {LONGEST} npc", "100 characters"),
        (f"set Ada items={LONGEST}", f"set Ada name={LONGEST}n", "100 characters"),
        (f"clock {LONGEST} 4", f"prepare {LONGEST}n", "100 characters"),
        (f"note {'x' * 9995}", f"note {'x' * 9996}", "10,000 characters"),
    ],
    ids=lambda text: text[:24],
)
def test_one_past_a_limit_is_refused_by_name(new_campaign, at, past, limit):
    opened = new_campaign("add Ada", at, rules="lumen")
    assert f"The limit is {limit}" in refusal(opened, past)
    assert read_save(opened.path).campaign == opened.campaign


def test_a_campaign_holds_five_hundred_characters(new_campaign):
    opened = new_campaign("template Rat", 'prepare Sewer npcs="Rat x2"', "spawn Rat count=499")
    for command in ("add Bat npc count=2", "spawn Rat count=1000000", "start Sewer"):
        assert refusal(opened, command) == "The limit is 500 characters in a campaign."
    opened.run("add Ada")
    assert len(cast(opened)) == 500


def test_a_campaign_holds_two_thousand_outcomes(new_campaign):
    opened = new_campaign("add Ada", "outcome Ada 5 Scarred", "ruling Ada mixed")
    nearly = replace(opened.campaign, outcomes=opened.campaign.outcomes * 1999)
    full = tried(opened, "outcome Ada 5 Lame", nearly, None).campaign
    for command in ("outcome party 1 Wet", "choose injury"):
        with pytest.raises(Refusal, match="The limit is 2,000 active outcomes"):
            tried(opened, command, full, None)


def test_damage_may_add_up_to_more_than_can_be_typed_unless_it_has_to_be_kept(opened):
    run(opened, "add Ada", "damage Ada 1000000 + 1d6")
    assert left(opened, "Ada", "hp") == 0
    assert "The limit is 1,000,000" in refusal(opened, "threat Ada 1000000 + 1d6 body")
