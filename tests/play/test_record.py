"""The recap, search and the rolls as CSV. Users' text stays text in all of them."""

import csv

import pytest
from markdown_it import MarkdownIt

from lighthouse_tui.errors import Refusal
from lighthouse_tui.words import inert

HOSTILE = [
    "# Doom", "[x](http://a.example)", "<b>x</b>", "*x* _y_ `z` ~~w~~", "1. one", "- - -", "> q",
    "www.example.com", "![i](x) [[wiki]]", "&amp; \\* |", "x\x1b[2J\ny", "+ z",
]  # fmt: skip


def play(opened, *commands):
    for command in commands:
        opened.run(command)


def found(opened, *query):
    return [
        one.sentence
        for _, steps in opened.reader().search(*query)
        for s in steps
        for one in s.lines
    ]


def test_the_recap_tells_one_session_by_scene(opened):
    play(opened, "add Mira", 'note "Last week"', "next session", 'next scene "The stair"')
    play(opened, "roll Mira body dice=4,4", 'choose injury "Lame" rating=3', "next turn")
    play(opened, 'note "A slip"', "undo")
    recap = opened.reader().recap(None, False)
    story, _, running = recap.partition("## Still running")
    assert recap.splitlines()[0].endswith("session 2")
    assert story.index("## Scene 2 · The stair") < story.index("**mixed**") < story.index("Lame")
    assert "**Mira** Lame (rating 3, this session)" in running
    assert not any(words in recap for words in ("Last week", "A slip", "Turn 2"))
    assert "Last week" in opened.reader().recap(1, False) and "Lame" not in opened.reader().recap(
        1, False
    )
    with pytest.raises(Refusal, match="no session 3"):
        opened.reader().recap(3, False)


def test_the_players_recap_has_no_secrets(opened):
    play(
        opened, "add Mira", "add Lurker npc secret", "add Ghoul npc ac=17", 'note "Trapdoor" secret'
    )
    play(opened, 'outcome Mira 1 "Cursed" #body secret', "roll Mira body", "roll Lurker ego")
    play(opened, 'outcome Lurker 4 "Hungry"', "clock Doom 4 secret", "tick Doom", "next turn")
    play(opened, "attack Mira Ghoul melee dice=2")
    whole, public = opened.reader().recap(None, False), opened.reader().recap(None, True)
    for secret in ("Lurker", "Trapdoor", "Cursed", "Hungry", "Doom", "17"):
        assert secret in whole and secret not in public.partition("\n")[2]
    assert "Mira" in public


def test_no_name_or_note_becomes_markup(opened):
    for text in HOSTILE:
        play(opened, f'note "{text}"', f'next scene "{text}"')
    play(opened, 'add "[Mira](x)"', 'outcome "[Mira](x)" 2 "<i>Lame</i>"')
    tokens = MarkdownIt("gfm-like").parse(opened.reader().recap(None, False))
    inline = [child for token in tokens for child in token.children or ()]
    assert {token.tag for token in tokens} == {"h1", "h2", "ul", "li", "p", ""}
    assert max(token.level for token in tokens) == 3  # no list within a list
    assert {child.type for child in inline} == {"text", "strong_open", "strong_close"}
    assert {*map(inert, HOSTILE), "[Mira](x)"} <= {child.content for child in inline}


def test_search_filters_by_words_character_and_result(opened):
    play(opened, "add Zoë", "add Rat npc count=10", 'roll Zoë body dice=1,1 "the \\"Deep\\" door"')
    play(opened, "next session", "roll Zoë ego dice=6,6", 'roll "Rat 1" ego dice=6,6')
    play(opened, 'roll "Rat 10" ego dice=6,6', 'note "Keeper’s door"', 'note "door undone"', "undo")
    assert len(found(opened, "DOOR")) == 2
    assert found(opened, "keeper's") == ["Keeper’s door"]
    assert found(opened, 'door "deep"') == found(opened, "", "ZOË", "Failure") != []
    assert len(found(opened, "", "rat 1", "success")) == 1
    assert len(found(opened, "", "rat", "success")) == 2
    assert found(opened, "kind") == []
    assert opened.run("search door").text.startswith("Session 2, scene 1: Keeper’s door")


def test_rolls_are_exported_in_order_with_no_formula(opened, tmp_path):
    play(opened, 'add "=SUM(A1)" body=-9', 'roll "=SUM(A1)" body dice=1,2', "note aside")
    play(opened, "next session", "dice 2dF dice=-1,1", "dice 1d6", "undo")
    target = tmp_path / "rolls.csv"
    assert "2 rolls" in opened.reader().export_rolls(str(target))
    first, second = csv.DictReader(target.read_text("utf-8-sig").splitlines())
    assert (first["who"], first["total"], first["result"]) == ("'=SUM(A1)", "-6", "failure")
    assert (second["session"], second["dice"]) == ("2", "'-1 1")
    with pytest.raises(Refusal, match="never overwritten"):
        opened.reader().export_rolls(str(target))
