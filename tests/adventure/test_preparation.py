"""Templates, prepared scenes, and a party brought in from elsewhere."""

from tests.referee import cast, left, refusal, run, sheet


def test_a_prepared_scene_starts_with_its_title_its_notes_and_its_npcs(opened):
    run(opened, "template Eel hp=3", "outcome party 2 Dry")
    done = opened.run('prepare "The weir" notes="The sluice sticks" npcs="eel x2, Miller"')
    assert "no template yet for Miller" in done.text
    assert cast(opened) == []
    opened.run("start the")
    campaign = opened.campaign
    assert (campaign.scene_title, campaign.clock.scene) == ("The weir", 2)
    assert (cast(opened), left(opened, "Eel 2", "hp")) == (["Eel 1", "Eel 2", "Miller"], 3)
    assert (campaign.here.notes, campaign.outcomes) == ("The sluice sticks", ())
    opened.run("undo")
    assert (cast(opened), len(opened.campaign.scenes)) == ([], 1)


def test_preparing_a_scene_again_changes_only_what_is_given(opened):
    run(opened, "prepare Weir notes=Cold npcs=Miller", "prepare Loft", "prepare weir rename=Mill")
    first = opened.campaign.scenes[0]
    assert (first.title, first.notes, first.npcs) == ("Mill", "Cold", ("Miller",))
    assert "Loft already" in refusal(opened, "prepare Mill rename=Loft")
    assert "cannot be a name" in refusal(opened, 'prepare Mill npcs="party x2"')
    opened.run("unprepare Mill")
    assert [one.title for one in opened.campaign.scenes] == ["Loft"]


def test_a_template_taken_from_a_wounded_character_spawns_whole_npcs(opened):
    run(opened, "add Guard hp=6 ac=16", "damage Guard 4", "template Guard like=Guard ac=12")
    opened.run("spawn Guard secret")
    second = sheet(opened, "Guard 2")
    assert (second.npc, second.secret, second.numbers["ac"]) == (True, True, 12)
    assert left(opened, "Guard 2", "hp") == 6
    opened.run("untemplate Guard")
    opened.run("spawn Guard")  # which is the game's own again
    assert left(opened, "Guard 2", "hp") == 8


def test_the_party_comes_over_from_another_campaign_without_its_enemies(new_campaign):
    old, opened = new_campaign("add Ysolde ego=2", "add Wight npc"), new_campaign()
    opened.run(f'recruit "{old.path}"')
    assert opened.campaign.characters == (sheet(old, "Ysolde"),)
    assert "Ysolde already" in refusal(opened, f'recruit "{old.path}"')
    assert "the rules have no" in refusal(new_campaign(rules="lumen"), f'recruit "{old.path}"')


def test_a_spreadsheet_with_one_bad_row_brings_in_nobody(opened, tmp_path):
    path = tmp_path / "party.csv"
    path.write_text("Name,Hit points\nYsolde,9\nCorwin,many\n")
    assert "line 3" in refusal(opened, f'recruit "{path}"')
    path.write_text("Name,Hit points\nYsolde,9\nCorwin,4\n")
    opened.run(f'recruit "{path}"')
    assert (cast(opened), left(opened, "Corwin", "hp")) == (["Ysolde", "Corwin"], 4)


def test_a_count_of_npcs_may_come_before_or_after_their_name(new_campaign):
    opened = new_campaign('prepare Raid npcs="2 Rat, 2x Bat, Cat x2, 7th Son"', "start Raid")
    names = [one.name for one in opened.campaign.characters]
    assert names == ["Rat 1", "Rat 2", "Bat 1", "Bat 2", "Cat 1", "Cat 2", "7th Son"]


def test_a_prepared_npc_with_a_players_name_is_someone_else(new_campaign):
    opened = new_campaign("add Mira", "prepare Mirror npcs=Mira", "start Mirror")
    assert [(one.name, one.npc) for one in opened.campaign.characters] == [
        ("Mira", False),
        ("Mira 2", True),
    ]


def test_a_prepared_scene_brings_back_someone_who_has_been_renamed(opened):
    run(opened, "add Hob npc friend", "prepare Inn npcs=hob", "offstage Hob", "set Hob name=Duke")
    opened.run("start Inn")
    assert [(one.name, one.offstage) for one in opened.campaign.characters] == [("Duke", False)]
