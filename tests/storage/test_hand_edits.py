"""A save as its owner edits it, while it is closed and while it is open."""

import tomllib

import pytest
import tomli_w

from lighthouse_tui.errors import Refusal
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.backups import list_backups
from lighthouse_tui.storage.saves import Damaged, read_save
from tests.referee import sheet
from tests.storage.on_disk import log_files


@pytest.fixture
def path(opened):
    for command in (
        "add Mira body=2 hp=8 items=Rope",
        "add Zoë",
        'outcome Mira 3 "Lame" #sea-legs',
    ):
        opened.run(command)
    return opened.path


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def backwards(value):
    if isinstance(value, dict):
        return {key: backwards(value[key]) for key in reversed(value)}
    return [backwards(one) for one in value] if isinstance(value, list) else value


HARMLESS = {
    "a byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "keys in another order": lambda text: tomli_w.dumps(backwards(tomllib.loads(text))),
    "a stat in capitals": lambda text: text.replace("body = 2", "BODY = 2"),
    "keys in capitals": lambda text: text.replace("[characters", "[Characters"),
    "a tag as typed": lambda text: text.replace('"sea-legs"', '"#Sea Legs"'),
    "a name in another case": lambda text: text.replace('who = "Mira"', 'who = "MIRA"'),
    "a word in another case": lambda text: text.replace('"session"', '"Session"'),
    "the rules in capitals": lambda text: text.replace('"lighthouse"', '"Lighthouse"'),
    "no stat that has a default": lambda text: text.replace("ego = 0\n", ""),
    "no clock on an outcome": lambda text: text.replace('lasts = "session"\n', ""),
    "no format": lambda text: text.replace("format = 3\n", ""),
    "no checksum": lambda text: text.partition("checksum")[0],
    "a number in quotes": lambda text: text.replace("body = 2", 'body = "2"'),
}


def test_harmless_edits_open_the_same_as_a_clean_file(path, tmp_path):
    clean, text = read_save(path), path.read_text("utf-8")
    for name, change in HARMLESS.items():
        assert change(text) != text, name
        (tmp_path / "copy.toml").write_bytes(change(text).encode())
        found = read_save(tmp_path / "copy.toml")
        assert found == clean, name
        assert list(found.campaign.characters[0].stats) == ["body", "awareness", "ego"], name


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('name = "Mira"', "name = Mira", r"line \d+, column 8: invalid value"),
        ('name = "Mira"', "name = “Mira”", "straight quotes"),
        ("rating = 3", "rating =\u00a03", "no-break space"),
        ("format = 3", "```toml\nformat = 3", "Remove the ```"),
        ("rating = 3", "ratng = 3", r'outcomes\[1\]: "ratng" is not a known key. Did you mean rat'),
        ("format = 3", "format = 3\nweather = 1", '"weather" is not a known key'),
        ("[end]", "[end]\ntitle = 'x'", 'end: "title" is not a known key'),
        ("rating = 3", "rating = 9", r"outcomes\[1\].rating: it must be at most 5"),
        ("rating = 3", "", r'outcomes\[1\]: the key "rating" is missing'),
        ("body = 2", "body = 'high'", r"characters\[1\].stats.body: it must be a whole number"),
        ("body = 2", "bdoy = 2", r'characters\[1\].stats: the rules have no "bdoy"'),
        ("body = 2", "body = 2\nBody = 1", '"body" is there twice'),
        ("now = 8", "now = -1", r"characters\[1\].pools.hp.now: it must be at least 0"),
        ("now = 8", "now = 9", r"characters\[1\].pools.hp.now: it is more than the max"),
        ('"session"', '"week"', r'outcomes\[1\].lasts: "week" is not allowed'),
        ('who = "Mira"', 'who = "Mria"', r"outcomes\[1\].who: .* Did you mean Mira"),
        ('"Zoë"', '"mira"', r'characters\[2\]: "mira" is taken'),
        ('"lighthouse"', '"lumin"', "rules: .* Did you mean lumen"),
        ("[end]", "[[characters]]\n" * 500 + "[end]", "limit is 500 characters"),
        ("rating = 3", "rating = " + "[" * 2000, "nests too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_and_the_file_is_left_alone(opened, path, old, new, message):
    opened.close()
    edit(path, old, new)
    edited = path.read_bytes()
    with pytest.raises(Refusal, match=message) as refusal:
        OpenCampaign.open(path, "screen")
    assert str(refusal.value).startswith(path.name) and not isinstance(refusal.value, Damaged)
    assert path.read_bytes() == edited


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named_as_the_cause(path, encoding):
    path.write_bytes(path.read_text("utf-8").encode(encoding))
    with pytest.raises(Refusal, match="Save the file as UTF-8"):
        read_save(path)


def test_a_copy_is_kept_before_an_edited_file_is_rewritten(opened, path):
    opened.close()
    edit(path, "body = 2", "body = 3 # after the blessing")
    edited = path.read_bytes()
    with OpenCampaign.open(path, "script") as again:
        again.run("odds roll Mira body")
        assert path.read_bytes() == edited
        again.run("note one")
        again.run("note two")
    assert [one.path.read_bytes() for one in list_backups(path) if one.kind == "edited"] == [edited]


def test_undo_goes_past_an_edit_to_another_part_of_the_same_sheet(new_campaign):
    with new_campaign("add Ada hp=9 ac=13", "damage Ada 4") as opened:
        path = opened.path
    edit(path, "ac = 13", "ac = 15")
    with OpenCampaign.open(path, "script") as again:
        again.run("undo")
        ada = sheet(again, "Ada")
        assert (ada.pools["hp"].now, ada.numbers["ac"]) == (9, 15)
        assert again.run("redo") and sheet(again, "Ada").pools["hp"].now == 5


def test_undo_refuses_to_trample_an_edit(opened, path):
    opened.close()
    edit(path, "rating = 3", "rating = 4")
    with OpenCampaign.open(path, "script") as again, pytest.raises(Refusal, match="edited since"):
        again.run("undo")
    assert read_save(path).campaign.outcomes[0].rating == 4


def test_an_edit_while_open_is_picked_up_as_a_step(opened, path):
    zoe = opened.campaign.characters[1]
    edit(path, "body = 2", "body = 3 # mine")
    opened.poll()
    assert opened.campaign.characters[0].stats["body"] == 3
    assert opened.campaign.characters[1] is zoe
    assert "Picked up an edit" in opened.take_notices()[0]
    assert "# mine" in path.read_text("utf-8")
    opened.close()
    with OpenCampaign.open(path, "script") as again:
        again.run("undo")
        assert again.campaign.characters[0].stats["body"] == 2


def test_an_edit_is_in_a_backup_that_fits_the_log_once_play_goes_on(opened, path):
    edit(path, "body = 2", "body = 3")
    opened.run("damage Mira 1")
    [kept] = [read_save(one.path) for one in list_backups(path) if one.kind == "merged"]
    assert kept.campaign == opened.campaign and kept.history.head == read_save(path).history.head


def test_an_edit_is_seen_by_the_next_command_without_a_poll(opened, path):
    edit(path, "body = 2", "body = 3")
    assert opened.run("roll Mira body dice=1,1").data["roll"]["total"] == 5
    assert read_save(path).campaign.characters[0].stats["body"] == 3


def test_a_broken_edit_is_not_overwritten_and_merges_once_mended(opened, path):
    edit(path, "body = 2", "body = three")
    broken = path.read_bytes()
    opened.run("damage Zoë 4")
    opened.poll()
    assert (opened.save_state, path.read_bytes()) == ("not saved", broken)
    assert "line" in opened.trouble
    edit(path, "three", "3")
    opened.poll()
    mira, zoe = read_save(path).campaign.characters
    assert (opened.save_state, mira.stats["body"], zoe.pools["hp"].now) == ("saved", 3, 6)


def test_an_edit_and_unsaved_play_on_one_sheet_are_merged(opened, path):
    edit(path, "body = 2", "body = three")
    opened.run("damage Mira 4")
    edit(path, "three", "3")
    opened.poll()
    mira = read_save(path).campaign.characters[0]
    assert (mira.stats["body"], mira.pools["hp"].now) == (3, 4)


def test_when_an_edit_clashes_with_unsaved_play_both_are_kept(opened, path):
    edit(path, "body = 2", "body = three")
    opened.run("set Mira body=5")
    played = opened.campaign
    edit(path, "three", "3")
    opened.poll()
    assert opened.campaign.characters[0].stats["body"] == 3
    (kept,) = [one for one in list_backups(path) if one.kind == "unsaved"]
    assert read_save(kept.path).campaign == played
    opened.run("undo")
    assert opened.campaign == played


def test_quitting_while_the_file_is_broken_keeps_the_play_as_a_backup(opened, path):
    edit(path, "body = 2", "body = three")
    opened.run("damage Mira 4")
    opened.close()
    newest = list_backups(path)[0]
    assert newest.name in opened.take_notices()[-1]
    assert read_save(newest.path).campaign == opened.campaign


def test_a_save_deleted_while_open_is_written_again(opened, path):
    path.unlink()
    opened.poll()
    assert read_save(path).campaign == opened.campaign


def test_an_older_copy_synced_over_the_open_save_is_replayed(opened, path):
    older = path.read_bytes()
    opened.run("damage Mira 4")
    played = opened.campaign
    path.write_bytes(older)
    opened.poll()
    assert "older than its log" in opened.disagreement
    opened.run("restore")
    assert opened.campaign == played


def test_play_synced_from_another_laptop_is_followed(opened, path, tmp_path):
    opened.host.save.save_as(str(tmp_path / "laptop" / path.name))
    with OpenCampaign.open(path, "screen") as here:
        opened.run("damage Mira 4")
        for synced in (*log_files(opened.path), opened.path):
            (path.parent / synced.relative_to(opened.path.parent)).write_bytes(synced.read_bytes())
        here.poll()
        assert (here.campaign, here.head) == (opened.campaign, opened.head)


def test_an_edit_does_not_free_the_id_of_someone_who_has_gone(opened, path):
    opened.run("add Wight npc")
    gone = sheet(opened, "Wight").id
    opened.run("remove Wight")
    edit(path, f"last_id = {gone}\n", "")
    opened.run("add Bram")
    assert sheet(opened, "Bram").id > gone
