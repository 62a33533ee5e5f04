"""Spells from a Foundry pack: preparing them, casting them, and what they do."""

import json

import pytest

from tests.referee import refusal, roll, run, sheet

PRICES = (
    "<p>Pick:</p><ul><li>It draws attention.</li><li>You take -1 ongoing to cast.</li>"
    "<li>It is forgotten.</li></ul>"
)
SPELLS = {
    "Spark": ("Wizard", 0, "A little light."),
    "Dart": ("Wizard", 1, "It flies. Deal 2d4 damage to one target."),
    "Snare": ("Wizard", 1, "If it moves, deal 2d4 damage to one target."),
    "Veil": ("Wizard", 1, "Unseen. While this spell is ongoing you take -1 to cast a spell."),
    "Gale": ("Wizard", 2, "A wind."),
    "Mend": ("Cleric", 1, "Heal an ally you touch of 1d8 damage."),
    "Smite": ("Cleric", 3, "It burns."),
}


def record(kind, name, owner, **system):
    return {"type": kind, "name": name, "system": {"class": f"The {owner}", **system}}


def casting(owner, stat):
    results = {"partial": {"value": PRICES}, "success": {"value": "It works."}}
    words = {"description": f"Roll {stat}.", "moveResults": results}
    return record("move", "Cast a Spell", owner, moveType="starting", rollType=stat, **words)


@pytest.fixture
def start(tmp_path):
    records = [casting("Cleric", "WIS"), casting("Wizard", "INT")]
    records += [record("move", "Commune", "Cleric", moveType="starting")]
    records += [
        record("spell", name, owner, spellLevel=level, description=f"<p>{text}</p>")
        for name, (owner, level, text) in SPELLS.items()
    ]
    (pack := tmp_path / "pack.json").write_text(json.dumps(records))
    learnt = [f"learn Wren {name}" for name in ("Dart", "Snare", "Veil")]
    party = ["add Wren playbook=Wizard intelligence=16 xp=8", "add Cy playbook=Cleric"]
    return f'import "{pack}"', *party, *learnt, "add Ogre npc hp=20 armor=1"


@pytest.fixture
def table(new_campaign, start):
    return new_campaign(*start, rules="pbta")


def test_only_so_many_levels_are_prepared_and_only_those_are_cast(table):
    assert "can prepare 2" in refusal(table, "spells Wren Dart,Snare,Veil")
    run(table, "spells Wren Dart,Snare", "roll Wren Cast spell=Spark", "spells Wren Veil")
    assert "no spell prepared" in refusal(table, "roll Wren Cast spell=Dart")
    assert "rolled" in refusal(table, "use Wren Veil")


def test_a_weak_casting_deals_its_damage_and_its_price_lasts_until_they_prepare(table):
    run(table, "spells Wren Dart", "roll Wren Cast spell=Dart dice=3,3")
    run(table, "pick 2 target=Ogre dice=3,4")
    assert sheet(table, "Ogre").pools["hp"].now == 14
    assert roll(table, "roll Wren int dice=3,3")["total"] == 8
    assert roll(table, "roll Wren Cast spell=Dart dice=3,3")["total"] == 7
    run(table, "pick 3 target=Ogre")
    refusal(table, "roll Wren Cast spell=Dart")
    run(table, "spells Wren Dart")
    assert roll(table, "roll Wren Cast spell=Dart dice=3,3")["total"] == 8


def test_a_miss_and_a_conditional_sentence_do_nothing(table):
    for spell, dice in (("Dart", "1,1"), ("Snare", "6,6")):
        run(table, f"spells Wren {spell}", f"roll Wren Cast spell={spell} dice={dice}")
        assert "nothing by itself" in refusal(table, "accept target=Ogre")


def test_a_spell_that_is_kept_up_hinders_the_next(table):
    run(table, "spells Wren Veil", "roll Wren Cast spell=Veil dice=6,6", "accept")
    assert roll(table, "roll Wren Cast spell=Spark dice=3,3")["total"] == 7


def test_a_cleric_prepares_from_the_whole_list_up_to_their_level(table):
    refusal(table, "spells Cy Smite")
    run(table, "spells Cy Mend", "damage Wren 9", "roll Cy Cast spell=Mend dice=6,6")
    run(table, "accept target=Wren dice=5")
    assert sheet(table, "Wren").pools["hp"].now == 14 - 9 + 5


def test_a_level_gives_a_wizard_a_spell(table):
    refusal(table, "spells Wren Gale")
    run(table, "level Wren wisdom Sly Gale", "spells Wren Gale,Dart")


def test_the_screen_prepares_and_casts_with_the_classes_own_move(play, start):
    gm = play(*start, rules="pbta").press("1<ctrl+p>Prepare spells<enter><enter><up><enter>")
    gm.press("r cast<enter>Dart<enter><enter>")
    choice = gm.opened.campaign.choices[-1]
    assert (choice.move, choice.stat, choice.weapon) == ("Cast a Spell (Wizard)", "int", "Dart")


def test_the_party_importer_hands_a_folder_on(play, tmp_path):
    gm = play(rules="pbta").press(f"<ctrl+p>Import a party<enter>{tmp_path}<enter>")
    assert "imported as a book" in gm.screen


def test_a_price_asks_for_the_spells_target_by_the_spells_name(play, start):
    gm = play(*start, "spells Wren Dart", "roll Wren Cast spell=Dart dice=3,3", rules="pbta")
    assert "Dart: on whom?" in gm.press("e").screen and "target loses 2d4" in gm.screen


@pytest.mark.parametrize(("seat", "is_asked"), [("1", True), ("2", False)])
def test_only_a_wizard_is_asked_for_a_new_spell(play, start, seat, is_asked):
    gm = play(*start, "gain Cy xp 8", rules="pbta").press(f"{seat}.L")
    assert "New move" in gm.screen and ("new spell" in gm.screen) == is_asked
