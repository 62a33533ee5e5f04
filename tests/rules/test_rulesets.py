"""A GM's own ruleset: its mistakes are named, and it travels in the campaign."""

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.rulesets import SHIPPED, read_ruleset, shipped_text
from lighthouse_tui.storage.saves import read_save

HOUSE = """
title = "Embers"
harm_pool = "grit"
stats = [{ name = "pyre", default = 2, min = 1, tags = ["open-flame"] }]
pools = [{ name = "grit", default = 4 }]
choices = [{ name = "scar", key = "s", effect = "setback", on = ["mixed"] }]

[roll]
mechanic = "pool"
bands = [
    { result = "failure", from = 1, to = 3 },
    { result = "mixed", from = 4, to = 5 },
    { result = "success", from = 6 },
]
"""


@pytest.fixture
def house(tmp_path):
    def write(text=HOUSE):
        (tmp_path / "house.toml").write_bytes(text.encode())
        return str(tmp_path / "house.toml")

    return write


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_ruleset_passes_every_check_and_travels_unchanged(house, tmp_path, name):
    shipped, source = read_ruleset(name.upper())
    OpenCampaign.create(tmp_path / "game.toml", house(shipped_text(name).decode()))
    assert (read_save(tmp_path / "game.toml").campaign.ruleset, source) == (shipped, "")


def test_lighthouse_comes_first():
    assert SHIPPED[0] == "lighthouse" and {"lumen", "lightspress"} < set(SHIPPED)


def test_a_ruleset_reads_the_same_in_any_letter_case(house):
    clean = read_ruleset(house())
    typed = HOUSE.upper().replace("EMBERS", "Embers").replace("OPEN-FLAME", "#Open flame")
    assert read_ruleset(house("\ufeff" + typed.replace("\n", "\r\n"))) == clean


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("from = 4", "from = 5", "roll.bands: there is a gap between failure"),
        ("from = 4", "from = 3", "roll.bands: .* overlap"),
        ("to = 5", "to = 2", "roll.bands: mixed runs backwards"),
        ('"success"', '"critical"', r'roll.bands\[3\].result: "critical" is not allowed'),
        ('"pool"', '"pol"', "roll.mechanic: .* Did you mean pool"),
        ('mechanic = "pool"', "", "roll.mechanic: it is missing"),
        ("default = 2", "defualt = 2", r"stats\[1\]: .* Did you mean default"),
        ("default = 2", "default = 0", r"stats\[1\].default: it must be from 1"),
        ("default = 4", "default = 'x'", r"pools\[1\].default: it must be a whole number"),
        ('"pyre"', '"Name"', r'stats\[1\].name: "name" is taken'),
        ('"pyre"', '"a=b"', r"stats\[1\].name: it cannot"),
        ('"pyre"', '" "', r"stats\[1\].name: it must not be empty"),
        ('= "grit"\n', '= "hp"\n', 'harm_pool: "hp" is not one of the pools'),
        ('key = "s"', 'key = "u"', r"choices\[1\].key: it must be one of"),
        ("[roll]", "[roll", "line 8"),
        ("[roll]", "threats = true\n[roll]", "threats: no choice has"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(house, tmp_path, old, new, message):
    assert old in HOUSE
    with pytest.raises(Refusal, match=f"^house.toml: {message}"):
        OpenCampaign.create(tmp_path / "game.toml", house(HOUSE.replace(old, new, 1)))
    assert not (tmp_path / "game.toml").exists()


def test_a_campaign_plays_its_own_rules_without_their_file(house, tmp_path):
    path = tmp_path / "game.toml"
    OpenCampaign.create(path, house())
    (tmp_path / "house.toml").unlink()
    with OpenCampaign.open(path, "script") as opened:
        rules = opened.rules
        opened.run("add Ash")
        assert opened.run("roll Ash pyre dice=1,5").data["roll"]["result"] == "mixed"
        assert opened.rules is rules
    path.write_text(path.read_text().replace("from = 4", "from = 5"))
    with pytest.raises(Refusal, match=r"game\.toml: ruleset\.roll\.bands: there is a gap"):
        read_save(path)


def test_an_update_from_the_file_changes_the_rules_and_undo_changes_them_back(house, tmp_path):
    OpenCampaign.create(tmp_path / "game.toml", house())
    house(HOUSE.replace("Embers", "Ashes"))
    with OpenCampaign.open(tmp_path / "game.toml", "script") as opened:
        opened.run("rules")
        assert opened.rules.title == "Ashes"
        opened.run("undo")
        assert opened.rules.title == "Embers"


def test_stats_take_the_names_of_a_set(tmp_path):
    OpenCampaign.create(tmp_path / "light.toml", "LUMEN", "light")
    rules = read_save(tmp_path / "light.toml").rules
    assert [stat.shown for stat in rules.stats] == ["Pyre", "Volt", "Nether"]
    assert {stock.stat for stock in rules.suggestions} == {"", "pyre", "volt", "nether"}


def test_renamed_stats_take_their_pools_attacks_and_tags_along(tmp_path):
    OpenCampaign.create(tmp_path / "own.toml", "lighthouse", "STR, ego, Sea sense")
    with OpenCampaign.open(tmp_path / "own.toml", "script") as opened:
        opened.run("add Mira str=2 str.points=1")
        opened.run("roll Mira str spend")
        assert opened.campaign.characters[0].pools["str"].now == 0
        assert opened.run("attack Mira ac=5 melee dice=3").data["roll"]["result"] == "hit"
        assert [stat.shown for stat in opened.rules.stats] == ["STR", "Ego", "Sea sense"]
        tags = {tag for one in opened.rules.things for tag in one.tags}
        assert "sea-sense" in tags and "awareness" not in tags


@pytest.mark.parametrize(
    ("rules", "stats", "message"),
    [
        ("lumen", "a,b", "needs 3 names with commas between, or NOVA or LIGHT"),
        ("lumen", "a,b,A", "is taken"),
        ("lighthouse", "hp,b,c", "is taken"),
        ("lightspress", "a", "no fixed stats"),
        ("lumin", "", "Did you mean lumen"),
    ],
)
def test_unusable_names_are_refused(tmp_path, rules, stats, message):
    with pytest.raises(Refusal, match=message):
        OpenCampaign.create(tmp_path / "game.toml", rules, stats)
