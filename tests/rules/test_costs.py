"""Ready costs follow from what was done and from what is in the scene."""

import re
from itertools import product

import pytest

from lighthouse_tui.game.activities.material import written
from lighthouse_tui.game.activities.vocabulary import shipped, vocabulary
from lighthouse_tui.game.audience import player
from lighthouse_tui.game.results.costs import ready_costs
from lighthouse_tui.notebook.adventure.complications import complications_in
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.rulesets import SHIPPED
from tests.referee import refusal, roll, run, running, story
from tests.typist import SHEETS

CLIMB = 'roll Mira body "climb down to the boat" dice=4,4'


def costs(opened, *commands):
    run(opened, *commands)
    return opened.run("costs").data["costs"]


def texts(opened, *commands):
    return " | ".join(one["text"] for one in costs(opened, *commands))


@pytest.mark.parametrize("activity", vocabulary().names)
def test_each_activity_has_several_lines_of_each_sort(activity):
    for sort in ("injury", "complication", "partial", "twist", "boon"):
        lines = written(activity, sort)
        assert len(lines) >= 3
        assert {tag for one in lines for tag in one.tags} <= {*vocabulary().names}
        assert all(bool(one.setback) == (sort == "twist") for one in lines)
        assert not any(re.search(r"[\d#+\[/]", one.text) for one in lines)
    assert (
        shipped("costs.toml")["activities"][activity]["like"] in shipped("costs.toml")["families"]
    )


def test_a_cost_bites_on_the_like_of_what_was_done(new_campaign):
    opened = new_campaign("add Bram", 'roll Bram body "swim the channel" dice=4,4', "choose injury")
    assert roll(opened, 'roll Bram body "swim back"')["difficulty"] == 2
    assert roll(opened, 'roll Bram body "heave the bar aside"')["difficulty"] == 1


def test_costs_are_made_of_the_scene_and_differ_in_kind(new_campaign):
    opened = new_campaign('add Mira items="Rope,Almanac"', "add Ghoul npc", "clock Tide 6")
    found = costs(opened, CLIMB)
    said = {one["choice"]: f"{one['text']} ({one['does']})" for one in found}
    assert found[0]["about"] == ("climbing",) and len(said) == len(found)
    assert said["item"] == "Rope frayed (-1 climbing · until repaired)"
    assert "Ghoul" in said["edge"] and "Tide" in said["tick"]
    assert said["injury"].endswith("· this scene)") and "Almanac" not in repr(found)


def test_no_cost_names_a_secret_or_someone_who_is_away(new_campaign):
    cast = "add Mira", "add Zzlurker npc secret", "add Zzreeve npc", "offstage Zzreeve"
    opened = new_campaign(*cast, "clock Zzdoom 4 secret")
    for name, dice in product(("Zzlurker", "Zzreeve"), ("1,1", "4,4", "6,6")):
        assert "Zz" not in repr(costs(opened, f'roll Mira ego "persuade {name}" dice={dice}'))


def test_costs_take_nothing_from_a_secret_title(new_campaign):
    def offered(*commands):
        opened = new_campaign("add Mira", *commands)
        return [texts(opened, "roll Mira ego dice=4,4") for _ in range(6)]

    crypt = offered("prepare Crypt", "start Crypt")
    assert crypt == offered("prepare Harbour", "start Harbour")
    assert crypt != offered("prepare Crypt public", "start Crypt")


@pytest.mark.parametrize("rules", SHIPPED)
def test_a_cost_does_the_same_by_its_number_and_by_its_command(new_campaign, rules):
    cast = f"add Ada {SHEETS[rules]}", "add Bo", "add Rat npc", "give Ada Rope", "clock Tide 9"
    opened, taken = new_campaign(*cast, rules=rules), 0
    for band in opened.rules.roll.bands:
        for n, one in enumerate(costs(opened, f'ruling Ada {band.key} "climb past Rat"'), 1):
            by_number, after = opened.run(f"cost {n}").text, opened.campaign
            opened.run("undo")
            assert (opened.run(one["command"]).text, opened.campaign) == (by_number, after)
            opened.run("undo")
            taken += 1
    assert taken >= min(5, len(opened.rules.choices))
    assert "ready cost" in refusal(opened, "cost 9")


def test_words_that_were_taken_wait_for_the_next_session(new_campaign):
    opened, seen = new_campaign("add Mira"), []
    for _ in range(12):
        seen.append(costs(opened, CLIMB)[0]["text"])
        run(opened, "cost 1", "next scene")
    assert len({*seen}) == 12
    with OpenCampaign.open(opened.path, "watch") as again:
        assert again.campaign.costs_taken == opened.campaign.costs_taken
    assert costs(opened, "next session", CLIMB)[0]["text"] in seen


def test_a_cost_that_the_gm_typed_is_offered_for_the_same_activity(new_campaign):
    opened = new_campaign("add Mira", CLIMB, 'choose injury "Barnacle cuts"', "next scene")
    run(opened, CLIMB, "choose injury Zzhidden secret", CLIMB, 'choose injury "Zz here" once')
    assert "Barnacle" not in texts(opened, "next scene", 'roll Mira body "swim" dice=4,4')
    assert texts(opened, CLIMB).startswith("Barnacle cuts")
    assert [one.text for one in opened.campaign.own_costs] == ["Barnacle cuts"]


def test_a_twist_has_both_its_halves(new_campaign):
    opened = new_campaign("add Mira")
    [twist] = [one for one in costs(opened, CLIMB) if one["choice"] == "twist"]
    opened.run(twist["command"])
    assert ". ".join(running(opened)) == twist["text"]
    assert [one.boon for one in opened.campaign.outcomes] == [False, True]


def test_words_about_someone_make_a_consequence_toward_them(new_campaign):
    opened = new_campaign("add Odile", "add Ansel npc friend", "add Hob npc friend")
    run(opened, 'roll Odile ego "persuade Ansel" dice=4,4', "choose injury")
    assert running(opened) == ["Sounded desperate to Ansel"]
    levels = [roll(opened, f'roll Odile ego "beg {o}"')["difficulty"] for o in ("Ansel", "Hob")]
    assert levels == [2, 1]


@pytest.mark.parametrize(
    ("position", "harm"), [("controlled", "lesser"), ("risky", "harm"), ("desperate", "severe")]
)
def test_harm_fits_the_position(new_campaign, position, harm):
    opened = new_campaign("add Marl skirmish=1", rules="forged")
    found = costs(opened, f"roll Marl skirmish position={position} dice=4")
    assert [o["about"] for o in found if o["choice"] == harm][:1] == [("melee",)]


def test_a_success_gets_benefits(new_campaign):
    opened = new_campaign("add Mira", "add Rat npc")
    found = costs(opened, 'roll Mira body "pick the lock" dice=6,6')
    assert {(one["choice"], one["about"]) for one in found} == {("boon", ("locks",))}


def test_a_correction_keeps_the_cost_that_was_taken(new_campaign):
    opened = new_campaign("add Mira", "note Dusk", CLIMB, "cost 1")
    told = story(opened)[-1]
    run(opened, "correct 3 add Ghoul npc")
    assert story(opened)[-1] == told


@pytest.mark.parametrize(
    "text",
    [
        "# Nave\n## Complications\nPick one.\n- The **bell** tolls %%Zz%%\n  - Zz\n## Loot\n- Zz\n",
        "**Complications:**\n\n1. The [[Bell|bell]]\n   tolls\n\nLoot:\n- Zz\n",
        "- Complications\n  - [x] Zz\n  - [ ] The bell tolls\n- Loot\n  - Zz\n",
        "## Complications (d2)\r\n### By night\r\n| d2 | A |\r\n|-|-|\r\n| 1-2 | The bell tolls |",
        "> [!warning] Possible complications\n> - The bell tolls\n",
    ],
)
def test_a_list_of_complications_as_people_write_it(text):
    assert complications_in(Note(text), "") == ["The bell tolls"]


def test_a_scenes_complications_come_up_in_it_alone(new_campaign, tmp_path):
    (notes := tmp_path / "notes").mkdir()
    (notes / "Chapel.md").write_text(
        "## Nave\n### Complications\n- The bell tolls\n## Crypt\nDark."
    )
    opened, miss = new_campaign("add Mira", f'notes "{notes}"'), 'roll Mira body "climb" dice=1,1'
    assert "bell" not in texts(opened, 'pin "Chapel#Crypt"', miss)
    [bell] = [one for one in costs(opened, 'pin "Chapel#Nave"', miss) if "bell" in one["text"]]
    opened.run("offer")
    as_player = opened.scratch()
    as_player.asker = player(opened.campaign.characters[0].ref)
    theirs = [one.text for one in ready_costs(as_player, opened.campaign.choices[-1])]
    assert theirs and "bell" not in " ".join(theirs)
    assert "bell" not in texts(opened, bell["command"], miss)
    assert not opened.campaign.own_costs


@pytest.mark.parametrize("rules", ["lighthouse", "lightspress", "lumen"])
def test_a_condition_bites_with_nothing_typed(new_campaign, rules):
    opened = new_campaign(f"add Ada {SHEETS[rules]}", "condition Ada Blinded", rules=rules)
    stat = {"lighthouse": "awareness", "lumen": "focus"}.get(rules, "untrained")
    assert "Blinded" in opened.run(f"roll Ada {stat}").text


KNEE = "add Bram skills=climbing", 'outcome Bram 3 "Bad knee" #climbing #running'


def test_a_roll_and_its_cost_are_three_keys(play):
    gm = play("add Mira items=Rope", CLIMB, size=(80, 24))
    best = gm.opened.run("costs").data["costs"][0]
    assert f"g {best['text']} {best['does']}"[:40] in gm.chooser
    assert all(f"{key} " in gm.chooser for key in "itpswx")
    assert not gm.press("g").campaign.choices and gm.campaign.outcomes


def test_the_roll_dialog_follows_the_words_as_they_are_typed(play):
    gm = play(*KNEE).press("r")
    assert "1 climbing " in gm.chooser and "2 Bad knee -1" in gm.chooser
    assert "2 ✓Bad knee -1" in gm.press('"scale').chooser and "1 climbing?" in gm.chooser
    assert "✓" not in gm.press("<escape>").chooser
    assert "4 3 = 7" in gm.press('"scale it<enter>2=b43<enter>').log
    assert "4 3 -1 Bad knee = 6" in gm.press("xr2b43<enter>").log


def test_one_key_applies_a_forgotten_consequence_or_takes_it_off(play):
    gm = play(*KNEE).press("r=b43<enter>")
    assert "+ Apply Bad knee" in gm.dock and "Mixed" in gm.chooser
    assert "4 3 -1 Bad knee = 6" in gm.press("+").log and "Failure" in gm.chooser
    assert "Mixed" in gm.press("-").chooser
    assert "Failure" in gm.press("u").chooser
    assert "not a roll" in gm.press("x-").dock


def test_a_consequence_that_the_roll_used_up_can_be_taken_off_and_kept(play):
    gm = play("add Ada", "outcome Ada 3 Shaky #all bonus=-1 uses=1", rules="pbta")
    assert not gm.type("roll Ada dex dice=4,3").campaign.outcomes
    assert "= 7" in gm.press("-").log and running(gm) == ["Shaky"]


def test_a_hit_that_a_forgotten_consequence_undoes_gives_its_damage_back(play):
    gm = play(*KNEE, "add Rat npc hp=9").type("attack Bram Rat melee damage=4 dice=11")
    assert "MISS" in gm.press("+").log and gm.campaign.characters[1].pools["hp"].now == 9


def test_a_kind_picked_by_its_name_opens_its_form(play):
    gm = play("add Mira", CLIMB).pick("choose injury")
    assert "your own words" in gm.chooser and not gm.campaign.outcomes


def test_the_form_for_a_consequence_says_what_it_bears_on(play):
    gm = play("add Mira").press("oOwes the Reeve")
    assert "change no roll" in gm.dock
    assert "It bears on climbing, running and jumping · -1" in gm.press("<ctrl+u>Bad ankle").dock
    gm.press("<escape>").type('roll Mira body "swim" dice=4,4')
    assert gm.press("oOwes the Reeve<enter>").campaign.outcomes[0].tags == ("swimming",)
