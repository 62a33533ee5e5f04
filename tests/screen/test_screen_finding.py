"""What a newcomer tries first leads to the thing: in Find, the list of commands, and forms."""

import pytest


@pytest.mark.parametrize(
    ("typed", "kept"), [("party owes Mira 50 gold", ""), ("Who took it? Ask", "Who took it? Ask\n")]
)
def test_a_note_with_only_a_title_is_kept(play, tmp_path, typed, kept):
    play().press(f"/{typed}<enter><escape>")
    (file,) = tmp_path.rglob("*.notes/*.md")
    assert (file.stem, file.read_text()) == (typed.replace("?", ""), kept)


def test_find_reads_a_rule_and_moves_a_track(play):
    gm = play("add Marl", rules="forged")
    assert "Rules: Resist" in gm.press("/resistance").screen
    assert "may be resisted" in gm.press("<enter>").screen
    assert "Heat 1" in gm.press("<escape>/heat gain<enter><enter>").party
    assert "Heat 3" in gm.press(".$h2").party


def test_the_list_of_commands_goes_on_to_find(play):
    gm = play("add Xqzzy").press("<ctrl+p>xqzzy<enter>")
    assert "character" in gm.screen and "Write the note" in gm.screen


def test_every_result_of_a_move_is_read_before_rolling(play):
    gm = play("add Mira", rules="pbta").press("r hack<tab>")
    assert "(7" in gm.screen and "(10" in gm.screen


def test_typing_replaces_what_was_refused(play):
    gm = play("add Mira").press("oWet<up><up>Nobody<down><down><enter>Mira<enter>")
    assert [one.text for one in gm.campaign.outcomes] == ["Wet"]


def test_the_consequence_form_keeps_its_rare_fields_for_later(play):
    gm = play("add Mira").press("o")
    assert "Only toward" not in gm.screen
    assert "Only toward" in gm.press("<tab>" * 4).screen


@pytest.mark.parametrize(
    ("typed", "first"),
    [("rename", "Rename someone"), ("roll 2d6", "Roll any dice"), ("hack slash", "Hack")],
)
def test_everyday_words_lead_the_list_of_commands(play, typed, first):
    assert f"▸ {first}" in play("add Mira", rules="pbta").press(f"<ctrl+p>{typed}").screen


def test_the_suggestions_that_do_not_fit_are_a_key_away(play):
    gm = play("add Mira", "roll Mira str dice=1,1", rules="pbta").press("*")
    assert "Every suggestion" in gm.screen
    assert not gm.press("<enter>").campaign.choices


@pytest.mark.parametrize("typed", ["devil", "how does pushing work"])
def test_a_question_about_a_rule_finds_the_rule_first(play, typed):
    assert "▸ Rules: " in play("add Marl", rules="forged").press(f"/{typed}").screen


@pytest.mark.parametrize("keys", ["<ctrl+p>hide an npc<enter>", ".-"])
def test_someone_is_hidden_by_asking_for_that(play, keys):
    gm = play("add Spy npc").press(keys)
    assert gm.campaign.characters[0].secret


def test_find_shows_the_whole_of_the_selected_rule(play):
    gm = play("add Jo", rules="fate", size=(80, 24)).press("/concede")
    assert "each consequence of this conflict" in gm.dock
