import pytest

from lighthouse_tui.storage.saves import read_save
from tests.referee import left, refusal, run, running, sheet

CAST = ("add Ada", "add Bo", "add Rat npc hp=20 ac=1", "give Ada Torch 3", "give Ada Rope")


def carried(opened, name):
    items = opened.campaign.stash if name == "party" else sheet(opened, name).items
    return [(one.name, one.count, one.state) for one in items]


def test_counts_add_up_and_the_last_one_leaves_the_list(new_campaign):
    opened = new_campaign(*CAST, "give Ada torch 2", "take Ada Rope")
    assert "Torch" in opened.run("use Ada tor").text
    assert carried(opened, "Ada") == [("Torch", 4, "sound")]


def test_things_pass_between_people_and_the_stash(new_campaign):
    opened = new_campaign(*CAST, "pass Ada Torch party 2", "pass party Torch Bo")
    for name in ("party", "Bo"):
        assert carried(opened, name) == [("Torch", 1, "sound")]
    assert carried(opened, "Ada")[0] == ("Torch", 1, "sound")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("take Ada Torch 4", "only 3"),
        ("pass Ada Torch Ada", "already"),
        ("pass party Torch Bo", "The stash has nothing"),
        ("give Ada Torch 0", "1"),
        ("item Ada Rope sound", "sound already"),
    ],
)
def test_a_refusal_names_the_cause(new_campaign, command, cause):
    assert cause in refusal(new_campaign(*CAST), command)


def test_wear_takes_one_of_several(new_campaign):
    opened = new_campaign(*CAST, "item Ada Torch degraded")
    assert {("Torch", 2, "sound"), ("Torch", 1, "degraded")} <= {*carried(opened, "Ada")}
    opened.run("item Ada Torch sound")
    assert ("Torch", 3, "sound") in carried(opened, "Ada")


@pytest.mark.parametrize("end", ["item Bo Rope sound", "take Bo Rope"])
def test_wear_bites_whoever_holds_the_item_until_it_is_mended_or_gone(new_campaign, end):
    opened = new_campaign(*CAST, "ruling Ada mixed", "choose item Rope rating=4 #body")
    run(opened, "next adventure", "item Ada Torch degraded", "item Ada Torch sound")
    run(opened, "pass Ada Rope Bo")
    totals = [
        opened.run(f"roll {who} body dice=4,4").data["roll"]["total"] for who in ("Ada", "Bo")
    ]
    assert totals == [8, 6]
    opened.run(end)
    assert running(opened) == []


def test_a_weapon_keeps_its_damage_and_a_template_its_weapon(new_campaign):
    opened = new_campaign(*CAST, "weapon Ada Axe 5", "attack Ada Rat melee weapon=Axe dice=10")
    assert left(opened, "Rat", "hp") == 15
    run(opened, 'template Eel weapons="Bite (3)"', "spawn Eel count=2")
    opened.run('attack "Eel 1","Eel 2" Bo melee weapon=Bite dice=15,15')
    assert left(opened, "Bo", "hp") == 4


def test_a_count_that_was_typed_into_a_name_is_not_lost_in_one_use(new_campaign):
    opened = new_campaign('add Ada items="Torch x3, Silver X20"', "add Bo", 'give Bo "Arrow x12"')
    run(opened, "use Ada Torch", "pass Ada Silver Bo 5")
    assert carried(opened, "Ada") == [("Torch", 2, "sound"), ("Silver", 15, "sound")]
    assert carried(opened, "Bo") == [("Arrow", 12, "sound"), ("Silver", 5, "sound")]


def test_a_weapon_keeps_dice_that_were_typed_without_brackets(new_campaign):
    opened = new_campaign('add Ada weapons="Maul 3d1+4"', "add Rat npc hp=20 ac=1")
    opened.run("attack Ada Rat melee weapon=Maul dice=15")
    assert left(opened, "Rat", "hp") == 13


def test_more_of_what_a_sheet_lists_with_its_count_joins_it(new_campaign):
    opened = new_campaign(
        'add Mira items="Silver x20"', "give Mira silver 5", "take Mira Silver 10"
    )
    assert [one.counted for one in opened.campaign.characters[0].items] == ["Silver ×15"]


@pytest.mark.parametrize("gone", ["take Ida Silver 5", "pass Ida Silver party 5", "set Ida items="])
def test_the_name_of_what_has_run_out_is_not_the_start_of_another(new_campaign, gone):
    opened = new_campaign("add Ida", "give Ida Silver 5", gone, 'give Ida "Silver ring"')
    assert 'nothing called "Silver"' in refusal(opened, "take Ida Silver")
    assert read_save(opened.path).campaign == opened.campaign
    assert "Silver ring" in opened.run("take Ida Sil").text


def test_of_two_alike_the_sound_one_is_handed_over(new_campaign):
    opened = new_campaign("add Ida items=Axe", "add Jo", "item Ida Axe destroyed", "give Ida Axe")
    opened.run("pass Ida Axe Jo")
    assert [one.shown for one in sheet(opened, "Jo").items] == ["Axe"]
