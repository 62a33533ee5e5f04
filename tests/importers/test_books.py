"""Playbooks, abilities, moves, items and foes from packs written for these tests."""

import json

import pytest

from lighthouse_tui.forms.choice import choice_form
from lighthouse_tui.game.audience import TABLE, Audience
from lighthouse_tui.game.sheets.things import abilities
from tests.referee import refusal, run, sheet


def move(name, kind, words, **more):
    system = {"description": f"<p>{words}</p>", "moveType": kind, **more}
    return {"name": name, "type": "move", "system": system}


def a_class(name, hp, human):
    gear = {
        "0": {"label": "Starting gear", "mode": "checkbox", "items": ["bread"]},
        "1": {"label": "Choose a tool", "mode": "radio", "items": ["pole", "net"]},
    }
    races = {"0": {"label": "Human", "description": human}}
    data = {"description": "<p>Of the fens.</p>", "hp": hp, "races": races, "equipment": gear}
    return {"name": name, "type": "class", "data": data}


def gear(key, name, tags=""):
    system = {"description": f"<p>A {name}.</p>", "tagsString": tags}
    return {"_id": key, "name": name, "type": "equipment", "system": system}


WARDEN = {"class": "The Warden"}
RESULTS = {"partial": {"value": "<p>Choose 1.</p>"}, "success": {"value": "<p>Choose 2.</p>"}}
PACK = [
    a_class("The Warden", 9, "You never sink."),
    a_class("The Eeler", 5, "Eels trust you."),
    gear("bread", "Flatbread"),
    gear("pole", "Punt pole", "reach, +1 damage"),
    gear("net", "Net"),
    move(
        "Dig In",
        "starting",
        'When you dig.</p><section class="secret">It wakes the barrow.</section><p>',
        rollType="STR",
        moveResults=RESULTS,
        choices="<ul><li>It is deep</li><li>It is dry</li></ul>",
        **WARDEN,
    ),
    move("Long Stride", "advanced", "You outpace the tide.", requiresLevel=2, **WARDEN),
    move("Wade", "basic", "When you wade.", rollType="ASK", moveResults=RESULTS),
    {
        "name": "Fen Wight",
        "type": "npc",
        "data": {
            "attributes": {"hp": {"max": 7}, "ac": {"value": 2}, "level": {"value": 1}},
            "details": {"biography": "<p>Cold \x1b[2J.</p><ul><li>Drag, and drown</li></ul>"},
        },
    },
]


@pytest.fixture
def pack(tmp_path):
    path = tmp_path / "fens.db"
    path.write_text("\n".join(map(json.dumps, PACK)))
    return path


@pytest.fixture
def fens(new_campaign, pack):
    return new_campaign(f'import "{pack}"', rules="pbta")


def known(opened, name):
    held = abilities(opened.campaign, opened.rules, sheet(opened, name))
    return {one.name: one.thing.text for one in held}


def test_a_book_is_one_step(fens):
    assert [one.name for one in fens.campaign.playbooks] == ["The Warden", "The Eeler"]
    run(fens, "undo")
    now = fens.campaign
    assert not (now.playbooks or now.things or now.moves or now.templates)


def test_a_playbook_gives_its_starting_things_and_other_fields_overrule_it(fens):
    run(fens, "add Ode playbook=warden str=2 hp=30")
    ode = sheet(fens, "Ode")
    assert (ode.playbook, ode.stats["str"], ode.pools["hp"].max) == ("The Warden", 2, 30)
    assert [one.name for one in ode.items] == ["Flatbread"]
    assert [*known(fens, "Ode")] == ["Dig In"]
    assert "barrow" not in known(fens, "Ode")["Dig In"]
    assert "Did you mean Warden?" in refusal(fens, "add Lu playbook=wardne")


def test_a_move_has_its_results_and_picks(fens):
    run(fens, "add Ode playbook=warden")
    assert "Choose 2." in fens.run("roll Ode Dig dice=6,6").text
    assert "It is dry" in fens.run("pick 2").text


def test_a_foe_comes_with_its_numbers_moves_and_harmless_words(fens):
    run(fens, "spawn Fen", "damage Fen 5")
    wight = sheet(fens, "Fen Wight")
    assert wight.pools["hp"].now == 4
    assert "Drag, and drown" in repr(wight)
    assert "Cold" in wight.notes and "\x1b" not in wight.notes


def test_a_foes_move_is_not_a_classs_of_the_same_name(fens):
    run(fens, 'add Elk npc moves="Long Stride"')
    assert known(fens, "Elk") == {}


def test_things_of_one_name_that_differ_are_named_apart(fens):
    texts = {one.name: one.text for one in fens.campaign.things if one.group == "race"}
    assert texts == {"Human (Warden)": "You never sink.", "Human (Eeler)": "Eels trust you."}


def reimported(opened, pack, *records):
    pack.write_text("\n".join(map(json.dumps, [*PACK, *records])))
    run(opened, f'import "{pack}" replace')


def test_moves_of_one_name_keep_their_own_stats(fens, pack):
    eeler = {"class": "The Eeler"}
    reimported(
        fens,
        pack,
        move("Hex", "starting", "By lore.", rollType="INT", moveResults=RESULTS, **WARDEN),
        move("Hex", "starting", "By ear.", rollType="WIS", moveResults=RESULTS, **eeler),
        move("Old Hex", "advanced", "It lasts.", requiresMove="Hex", requiresLevel=2, **eeler),
    )
    stats = {one.name: one.stats for one in fens.campaign.moves}
    assert (stats["Hex (Warden)"], stats["Hex (Eeler)"]) == (("int",), ("wis",))
    run(fens, "add Lu playbook=eeler xp=8", "level Lu wisdom Old")
    assert "Old Hex" in known(fens, "Lu")


def test_a_books_move_keeps_the_games_effects(fens, pack):
    listed = {"moveResults": RESULTS, "choices": "<ul><li>Step in</li><li>Shove</li></ul>"}
    reimported(fens, pack, move("Defend", "basic", "Stand.", rollType="CON", **listed))
    run(fens, "add Ode")
    assert "Choose 2." in fens.run("roll Ode Defend dice=6,6").text
    assert "0 things to pick" in refusal(fens, "pick 1")
    run(fens, "accept")
    assert sheet(fens, "Ode").tracks["hold"] == 3


def test_gear_gives_armor_and_weighs_by_the_pack(fens, pack):
    worn = [
        gear(tags, f"Coat {n}", tags) for n, tags in enumerate(["1 armor", "2 armor", "+1 armor"])
    ]
    peat = gear("peat", "Peat")
    peat["system"] |= {"weight": 2, "uses": 5}
    reimported(fens, pack, *worn, peat)
    run(fens, 'add Ode load=4 items="Coat 0, Coat 1, Coat 2, Peat ×10"', "weigh Ode")
    assert (sheet(fens, "Ode").numbers["armor"], fens.campaign.outcomes) == (3, ())
    run(fens, "give Ode Peat", "weigh Ode")
    assert [one.text for one in fens.campaign.outcomes] == ["Encumbered"]


def test_a_book_is_the_gms_until_it_is_shown(fens):
    run(fens, "add Ode playbook=warden", "add Lu playbook=eeler")

    def seen(name):
        return repr(fens.view_for(Audience("player", sheet(fens, name).ref)))

    assert "It is deep" in seen("Ode")
    assert "Move(name='Dig In'" not in seen("Lu")
    for words in ("Wight", "Wade", "Eels trust"):
        assert words not in seen("Ode") + repr(fens.view_for(TABLE))


def test_the_gms_own_stay_unless_replaced(new_campaign, pack):
    opened = new_campaign('template "Fen Wight" hp=1', rules="pbta")
    assert "keeps its own Fen Wight" in opened.run(f'import "{pack}"').text
    assert opened.campaign.templates[0].pools["hp"].max == 1
    run(opened, f'import "{pack}" replace')
    assert opened.campaign.templates[0].pools["hp"].max == 7


def test_numbers_inside_lists_are_read(new_campaign, tmp_path):
    path = tmp_path / "crew.db"
    system = {"description": "A climber", "base_skills": {"prowl": [2], "soar": [1]}}
    path.write_text(json.dumps({"name": "Roofer", "type": "class", "system": system}))
    opened = new_campaign(f'import "{path}"', "add Vex playbook=Roofer", rules="forged")
    assert sheet(opened, "Vex").stats["prowl"] == 2
    assert "Soar: 1" in opened.campaign.playbooks[0].text


def test_a_trait_called_playbook_stays_a_trait(new_campaign):
    assert sheet(new_campaign("add Ode playbook=3", rules="lightspress"), "Ode").stats == {
        "playbook": 3
    }


def test_the_guided_form_makes_a_character(play, pack):
    gm = play(f'import "{pack}"', rules="pbta").press("AOde<tab><tab>The Wa<enter>")
    gm.until("<tab>", lambda: "A Punt pole" in gm.screen, 16).press("<right><enter>")
    assert [one.name for one in sheet(gm.opened, "Ode").items] == ["Flatbread", "Net"]
    assert "Human (Warden)" in known(gm.opened, "Ode")


def test_the_search_finds_a_books_words(play, pack):
    gm = play(f'import "{pack}"', "add Ode", rules="pbta").press("/outpace<enter>")
    assert "You outpace the tide." in gm.screen
    gm.press("<enter><enter>")
    assert "Long Stride" in known(gm.opened, "Ode")
    gm.press("/drown<enter><enter><enter>")
    assert sheet(gm.opened, "Fen Wight").npc


def test_an_advance_offers_what_the_playbook_does(new_campaign, pack, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text("""
title = "House"
stats = [{ name = "str" }, { name = "dex" }]
numbers = [{ name = "level", default = 1 }]
roll = { mechanic = "total", bands = [{ result = "success" }] }
[[procedures]]
name = "advance"
asks = [{ name = "move", kind = "ability", of = ["advanced"] }, { name = "stat", kind = "stat", max = 2 }]
does = "learn @self @move; set @self @stat={stat + 1}"
""")  # noqa: E501
    opened = new_campaign(f'import "{pack}"', rules=str(house))
    run(opened, "add Ode playbook=warden str=2 level=2")
    assert "Try dex" in refusal(opened, "advance Ode Long str")
    assert "cannot take" in refusal(opened, "advance Ode Wade dex")
    run(opened, "advance Ode Long dex")
    assert "Long Stride" in known(opened, "Ode")
    assert sheet(opened, "Ode").stats["dex"] == 1


def test_a_move_that_is_plainly_armor_gives_it_and_its_better_replaces_it(fens, pack):
    hides = [
        move("Bark", "advanced", "You gain +1 armor."),
        move("Stone", "advanced", "You gain +2 armor.", requiresMove="Bark"),
        move("Vow", "advanced", "You get +1 armor while on a quest."),
        move("Cornered", "advanced", "When cornered, you have +1 armor."),
    ]
    reimported(fens, pack, *hides)
    run(fens, "add Ode armor=2 xp=8", "learn Ode Vow", "learn Ode Cornered")
    steps = {
        "level Ode wisdom Bark": 3,
        "learn Ode Stone": 4,
        "forget Ode Stone": 3,
        "weigh Ode": 1,
    }
    for line, armor in steps.items():
        run(fens, line)
        assert sheet(fens, "Ode").numbers["armor"] == armor


def test_a_number_that_was_written_with_a_point_is_read(fens, pack):
    reimported(fens, pack, a_class("The Reeve", 7.0, "You keep the dykes."))
    run(fens, "add Ode playbook=reeve", "add Lu playbook=warden")
    assert sheet(fens, "Ode").pools["hp"].max == sheet(fens, "Lu").pools["hp"].max - 2


def test_a_pasted_name_loses_its_invisible_marks(fens, pack):
    reimported(fens, pack, a_class("The\xa0Re\xadeve", 7, "You keep the dykes."))
    run(fens, "add Ode playbook=reeve")
    assert sheet(fens, "Ode").playbook == "The Reeve"


def test_a_record_with_no_name_is_reported(new_campaign, pack):
    effect = {"type": "base", "system": {}}
    pack.write_text(json.dumps([*PACK, a_class("", 7, "You keep the dykes."), effect]))
    said = new_campaign(rules="pbta").run(f'import "{pack}"').text
    assert 'A record of type "class" in fens.db was skipped: it has no name.' in said
    assert said.count("skipped") == 1


def test_plain_damage_dice_are_added_and_any_others_are_shown(fens, pack):
    reimported(
        fens,
        pack,
        move("Grim", "advanced", "When you deal damage, deal +1d4 damage."),
        move("Dire", "advanced", "When you deal damage, deal +1d8 damage.", requiresMove="Grim"),
        move("Tidal", "advanced", "At high water you deal +1d6 damage."),
    )
    run(fens, "add Ode damage=d10 abilities=Grim,Tidal", "add Eel npc hp=99")
    assert "1d10+1d4:" in fens.run("deal Ode Eel").text
    run(fens, "learn Ode Dire")
    assert "1d10+1d8:" in fens.run("deal Ode Eel").text
    said = fens.run("attack Ode Eel str dice=6,6").text
    assert "Tidal (apply it yourself): At high" in said and "Dire" not in said


def test_a_move_with_no_roll_comes_with_its_words(fens, pack):
    reimported(fens, pack, move("Doze", "special", "When you doze, dream."))
    run(fens, "add Ode", "make Ode Doze")
    assert choice_form(fens.scratch(), fens.campaign.choices[-1]).words == "When you doze, dream."


@pytest.mark.parametrize(
    ("hp", "said"),
    [(None, '"The Reed" gives no hp'), ("n/a", 'Not understood in "The Reed": hp "n/a"')],
)
def test_a_class_whose_hp_cannot_be_read_is_kept_and_named(new_campaign, pack, hp, said):
    pack.write_text("\n".join(map(json.dumps, [*PACK, a_class("The Reed", hp, "You bend.")])))
    opened = new_campaign(rules="pbta")
    reply = opened.run(f'import "{pack}"').text
    assert said in reply and 'Warden"' not in reply
    assert "The Reed" in [one.name for one in opened.campaign.playbooks]
