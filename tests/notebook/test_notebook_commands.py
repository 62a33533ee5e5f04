"""The notebook's commands, on a campaign."""

import shutil

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.audience import TABLE, player
from lighthouse_tui.game.state.handout_text import plain_text
from lighthouse_tui.game.state.story import Handout
from lighthouse_tui.game.visibility import LogFilter
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.reports.sheet import sheet_text
from lighthouse_tui.storage import campaigns
from tests.referee import seen_by_players

INN = """\
---
aliases: [The Eel]
owner: Zzfront
---
Low beams, run by [[Odo|the landlord]]. A brawl deals 1d4.

> [!secret]
> Zzcellar

## Guests

| d2 | Guest |
|---|---|
| 1 | A tinker |
| 2 | A spy |
"""


def make_vault(folder):
    folder.mkdir()
    (folder / "Inn.md").write_text(INN, encoding="utf-8")
    (folder / "Odo.md").write_text("Keeps the [[Inn]], and a ferret. %%Zzdebt%%\n")
    return folder


@pytest.fixture
def linked(new_campaign, tmp_path):
    return new_campaign("add Mira", "add Bram", f'notes "{make_vault(tmp_path / "vault")}"')


def add_note(opened, name, text):
    notebook = opened.host.notes.notebook
    (notebook.folder / f"{name}.md").write_text(text)
    notebook.refresh()


def test_a_note_is_read_by_its_alias_with_its_links_both_ways(linked):
    reply = linked.run("read the eel")
    assert "run by the landlord" in reply.text
    assert reply.data["note"] == {
        "name": "Inn",
        "path": "Inn.md",
        "links": ["Odo"],
        "backlinks": ["Odo"],
    }


def test_one_search_finds_every_kind_with_names_before_text(linked):
    for command in (
        "give Mira Ferret",
        'thread "Whose ferret?"',
        "note A ferret ran by",
        'prepare Barn notes="ferret"',
    ):
        linked.run(command)
    found = [(one["kind"], one["name"]) for one in linked.run("find FERRÉT").data["found"]]
    assert found[:4] == [
        ("item", "Ferret"),
        ("thread", "Whose ferret?"),
        ("note", "Odo"),
        ("scene", "Barn"),
    ]
    assert found[4][0] == "log"


def test_the_link_survives_moving_both_and_moving_the_save_alone(linked, tmp_path):
    linked.close()
    both, alone = tmp_path / "both", tmp_path / "deep" / "alone"
    for folder in (both, alone):
        folder.mkdir(parents=True)
        shutil.copy(linked.path, folder)
    with OpenCampaign.open(alone / linked.path.name, "script") as opened:
        assert "ferret" in opened.run("read Odo").text
    shutil.move(tmp_path / "vault", both)
    with OpenCampaign.open(both / linked.path.name, "script") as opened:
        assert "ferret" in opened.run("read Odo").text


def test_a_missing_folder_is_a_message_and_play_goes_on(linked, tmp_path):
    shutil.rmtree(tmp_path / "vault")
    with pytest.raises(Refusal, match="vault"):
        linked.run("read Odo")
    assert linked.run("roll Mira body").is_step
    assert "Mira" in linked.run("find mira").text
    assert linked.run(f'draw "{linked.run("tables").data["tables"][0]["name"]}"').is_step


def test_a_handout_reaches_only_its_reader_without_its_secrets_and_as_it_was(linked, tmp_path):
    def seen_by(audience):
        log = [line.sentence for line in linked.host.log.session_lines(audience)]
        return sheet_text(linked.view_for(audience), linked.rules, log)

    mira, bram = (player(one.ref) for one in linked.campaign.characters)
    linked.run("handout Inn to=Mira")
    (tmp_path / "vault" / "Inn.md").write_text("Burnt down")
    assert "Low beams" in seen_by(mira)
    assert not any(word in seen_by(mira) for word in ("Zz", "Odo", "Burnt"))
    assert "Inn" not in seen_by(bram) + seen_by(TABLE)
    linked.run("unhand Inn")
    assert "Low beams" not in seen_by(mira)


@pytest.mark.parametrize("asked", ["the stranger", "the str", "the stranger#^hood"])
def test_a_handouts_title_is_the_name_that_was_asked_for(linked, asked):
    text = "---\naliases: [The Stranger]\n---\n# 🗡 Zzkiller, at large\nHooded. ^hood"
    add_note(linked, "Zzkiller", text)
    linked.run(f'handout "{asked}"')
    (handout,) = linked.view_for(TABLE).handouts
    assert handout.title == "The Stranger" and "Hooded" in handout.blocks
    assert "Zz" not in str(handout) + seen_by_players(linked)


def test_handouts_of_one_title_both_stand_and_the_same_part_replaces_itself(linked):
    def given():
        return [plain_text(one.text.blocks[1:]) for one in linked.campaign.handouts]

    for name in ("Crypt", "Tavern"):
        add_note(linked, name, f"## Read aloud\nIn the {name}")
    linked.run('handout "Crypt#Read aloud"')
    linked.run('handout "Tavern#Read aloud"')
    add_note(linked, "Crypt", "## Read aloud\nFlooded")
    linked.run('handout "cry#read ALOUD"')
    assert given() == ["In the Tavern", "Flooded"]
    linked.run('unhand "tavern#read aloud"')
    assert given() == ["Flooded"]
    linked.run("undo")
    linked.run("unhand Read")
    assert given() == ["In the Tavern"]


def test_a_handout_replaces_none_of_other_readers_or_of_format_2():
    def handout(title, words, source="", to=None):
        return Handout(title, words, to, source=source)

    assert handout("Inn", "new").replaces(handout("Inn", "old"))
    assert not handout("Inn", "new").replaces(handout("Mill", "old"))
    assert not handout("Inn", "new", "Inn.md").replaces(handout("Inn", "old"))
    assert handout("Inn", "old", "Inn.md").replaces(handout("Inn", "old"))
    assert not handout("Inn", "new", "Inn.md", (1,)).replaces(handout("Inn", "old", "Inn.md"))


def test_the_players_log_is_not_told_where_a_handout_came_from(linked):
    linked.run('handout "the eel"')
    seen = LogFilter(linked.campaign, TABLE).events(next(linked.steps()))
    assert "The Eel" in str(seen) and "Inn" not in str(seen)


def test_a_correction_leaves_a_handout_as_it_was_given(linked):
    linked.run("give Mira Rope")
    linked.run("handout Odo")
    add_note(linked, "Odo", "Zzlater")
    linked.run("strike 2")
    (handout,) = linked.campaign.handouts
    assert "ferret" in handout.blocks and not linked.campaign.characters[0].items


def test_a_note_that_is_all_secret_is_refused(linked):
    add_note(linked, "Plot", "> [!secret]\n> All")
    with pytest.raises(Refusal, match="Plot has nothing for the players"):
        linked.run("handout Plot")


def test_a_table_is_drawn_on_where_it_lies_and_the_draw_can_be_corrected(linked):
    assert "A tinker" in linked.run("draw Guests dice=1").text
    linked.run("correct 1 draw Guests dice=2")
    assert "A spy" in linked.run("history 1").text
    assert linked.campaign.tables == ()


def test_a_pin_and_a_scenes_notes_last_for_the_scene(linked):
    for command in ("pin Inn#Guests", "jot Rain", "next turn"):
        linked.run(command)
    assert (linked.campaign.pinned, linked.campaign.scene_notes) == ("Inn.md#Guests", "Rain")
    linked.run("next scene")
    assert (linked.campaign.pinned, linked.campaign.scene_notes) == ("", "")


def test_a_campaigns_own_notes_go_with_a_copy_a_deletion_and_a_new_name(opened, tmp_path):
    opened.run("recap story save")
    opened.run(f'saveas "{tmp_path / "other.toml"}"')
    opened.close()
    copy = campaigns.duplicate(opened.path, "Twin")
    folder = campaigns.delete(copy)
    assert not (tmp_path / "twin.notes").exists()
    campaigns.undelete(folder / copy.name)
    kept = sorted(one.parent.name for one in tmp_path.glob("*/Session 1.md"))
    assert kept == ["campaign.notes", "other.notes", "twin.notes"]
