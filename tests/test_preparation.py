"""Templates, prepared scenes, and a party brought in from elsewhere."""

from tests.referee import cast, left, log, refusal, run, sheet


def test_a_prepared_scene_starts_with_its_title_its_notes_and_its_npcs(table):
    run(table, "template Eel hp=3", "outcome party 2 Dry")
    done = table.run('prepare "The weir" notes="The sluice sticks" npcs="eel x2, Miller"')
    assert "no template yet for Miller" in done.text
    assert cast(table) == []
    table.run("start the")
    campaign = table.campaign
    assert (campaign.scene_title, campaign.clock.scene) == ("The weir", 2)
    assert (cast(table), left(table, "Eel 2", "hp")) == (["Eel 1", "Eel 2", "Miller"], 3)
    assert (campaign.scenes, campaign.outcomes) == ((), ())
    assert log(table)[-1].text == "The sluice sticks"
    table.run("undo")
    assert (cast(table), len(table.campaign.scenes)) == ([], 1)


def test_preparing_a_scene_again_changes_only_what_is_given(table):
    run(table, "prepare Weir notes=Cold npcs=Miller", "prepare Loft", "prepare weir rename=Mill")
    first = table.campaign.scenes[0]
    assert (first.title, first.notes, first.npcs) == ("Mill", "Cold", ("Miller",))
    assert "Loft already" in refusal(table, "prepare Mill rename=Loft")
    assert "cannot be a name" in refusal(table, 'prepare Mill npcs="party x2"')
    table.run("unprepare Mill")
    assert [one.title for one in table.campaign.scenes] == ["Loft"]


def test_a_template_taken_from_a_wounded_character_spawns_whole_npcs(table):
    run(table, "add Guard hp=6 ac=16", "damage Guard 4", "template Guard like=Guard ac=12")
    table.run("spawn Guard secret")
    second = sheet(table, "Guard 2")
    assert (second.npc, second.secret, second.numbers["ac"]) == (True, True, 12)
    assert left(table, "Guard 2", "hp") == 6
    table.run("untemplate Guard")
    assert "No template is called" in refusal(table, "spawn Guard")


def test_the_party_comes_over_from_another_campaign_without_its_enemies(new_table):
    old, table = new_table("add Ysolde ego=2", "add Wight npc"), new_table()
    table.run(f'recruit "{old.path}"')
    assert table.campaign.characters == (sheet(old, "Ysolde"),)
    assert "Ysolde already" in refusal(table, f'recruit "{old.path}"')
    assert "the rules have no" in refusal(new_table(rules="lumen"), f'recruit "{old.path}"')


def test_a_spreadsheet_with_one_bad_row_brings_in_nobody(table, tmp_path):
    path = tmp_path / "party.csv"
    path.write_text("Name,Hit points\nYsolde,9\nCorwin,many\n")
    assert "line 3" in refusal(table, f'recruit "{path}"')
    path.write_text("Name,Hit points\nYsolde,9\nCorwin,4\n")
    table.run(f'recruit "{path}"')
    assert (cast(table), left(table, "Corwin", "hp")) == (["Ysolde", "Corwin"], 4)


def test_a_count_of_npcs_may_come_before_or_after_their_name(new_table):
    table = new_table('prepare Raid npcs="2 Rat, 2x Bat, Cat x2, 7th Son"', "start Raid")
    names = [one.name for one in table.campaign.characters]
    assert names == ["Rat 1", "Rat 2", "Bat 1", "Bat 2", "Cat 1", "Cat 2", "7th Son"]
