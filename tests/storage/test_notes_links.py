"""Whose notes a campaign uses once it has been copied, deleted or brought back."""

import pytest

from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage import campaigns
from lighthouse_tui.storage.settings import remember
from tests.referee import run
from tests.storage.on_disk import played, watched


def write_note(folder, text):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "Plan.md").write_text(text)
    return folder


def plan(save):
    with watched(save) as opened:
        return opened.run("read Plan").text


def link_by_hand(save, folder):
    """As format 2 linked any folder."""
    link = (
        f"[notes]\nfolder = \"{folder.relative_to(save.parent).as_posix()}\"\nwas_at = '{folder}'"
    )
    save.write_text(save.read_text("utf-8").replace("[history]", f"{link}\n[history]"), "utf-8")


@pytest.fixture
def game(tmp_path):
    OpenCampaign.create(save := tmp_path / "games" / "game.toml")
    return played(save, "add Mira").path


def copied(save, how):
    if how == "duplicate":
        return campaigns.duplicate(save, "Twin")
    target = save.parent / how / "twin.toml"
    return played(save, f'saveas "{target}"').path


@pytest.mark.parametrize("how", ["duplicate", ".", "../elsewhere"])
@pytest.mark.parametrize("part", ["", "Act 1"])
@pytest.mark.parametrize("link", ["command", "format 2"])
def test_a_copy_uses_its_own_copy_of_the_notes(game, how, part, link):
    folder = write_note(game.with_suffix(".notes") / part, "As it was")
    played(game, f'notes "{folder}"') if link == "command" else link_by_hand(game, folder)
    twin = copied(game, how)
    write_note(folder, "Changed in the original")
    assert "As it was" in plan(twin) and "Changed" in plan(game)
    if link == "command":
        played(twin, "undo", "redo", "next session", "notes off", "restore 1")
        assert "As it was" in plan(twin)


@pytest.mark.parametrize("how", ["duplicate", "../elsewhere"])
def test_a_copy_shares_a_linked_vault_and_not_another_of_its_name(game, how):
    played(game, f'notes "{write_note(game.with_name("vault"), "Ours")}"')
    write_note(game.parents[1] / "elsewhere" / "vault", "A stranger's")
    twin = copied(game, how)
    write_note(game.with_name("vault"), "Ours, changed")
    assert "Ours, changed" in plan(twin)


@pytest.mark.parametrize("place", ["games", "elsewhere"])
def test_deleting_a_campaign_leaves_the_notes_that_another_links(game, place):
    folder = write_note(game.with_suffix(".notes") / "Act 1", "Shared")
    OpenCampaign.create(other := game.parents[1] / place / "other.toml")
    played(other, f'notes "{folder}"')
    remember(recent=(str(other),) if place == "elsewhere" else ())
    deleted = campaigns.delete(game) / game.name
    assert "Shared" in plan(other) and not game.exists()
    assert campaigns.undelete(deleted) == game and "Shared" in plan(game)
    played(other, "notes off")
    campaigns.delete(game)
    assert not folder.exists()


def test_a_campaign_brought_back_under_another_name_keeps_its_notes(game):
    link_by_hand(game, write_note(game.with_suffix(".notes"), "The first's"))
    deleted = campaigns.delete(game) / game.name
    OpenCampaign.create(game)
    write_note(game.with_suffix(".notes"), "The second's")
    assert "The first's" in plan(campaigns.undelete(deleted))


def test_the_list_renames_and_deletes_without_taking_linked_notes(game, open_screen):
    OpenCampaign.create(other := game.with_name("other.toml"))
    with OpenCampaign.open(other, "script") as opened:
        run(opened, f'notes "{write_note(game.with_suffix(".notes"), "Shared")}"')
    gm = open_screen(game).press("<ctrl+o>").press("<ctrl+r>Renamed<enter>")
    assert watched(game).campaign.title == "Renamed" and "Shared" in plan(other)
    assert "Its notes stay, since other.toml links them" in gm.press("<delete>y").dock
    assert "Shared" in plan(other)


def test_notes_stay_for_a_damaged_campaign_that_names_them(game):
    OpenCampaign.create(other := game.with_name("other.toml"))
    played(other, f'notes "{(folder := write_note(game.with_suffix(".notes"), "Shared"))}"')
    other.write_bytes(other.read_bytes() + b"= broken")
    campaigns.delete(game)
    assert folder.exists()


def test_bringing_a_campaign_back_leaves_the_notes_that_another_has_linked_since(game):
    write_note(game.with_suffix(".notes"), "Shared")
    deleted = campaigns.delete(game) / game.name
    OpenCampaign.create(other := game.with_name("other.toml"))
    played(other, f'notes "{deleted.with_suffix(".notes")}"')
    remember(recent=(str(other),))
    assert "Shared" in plan(campaigns.undelete(deleted)) and "Shared" in plan(other)
