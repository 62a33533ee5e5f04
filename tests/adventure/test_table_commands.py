"""Random tables at the prompt: importing, finding, drawing, and feeding the chooser."""

import json

import pytest

from tests.referee import refusal, run, running

OMENS = "# Omens\n\n| d4 | Omen |\n|---|---|\n| 1-3 | {} |\n| 4 | {} |\n"


@pytest.fixture
def bring_in(opened, tmp_path):
    def bring_in(common, rare):
        path = tmp_path / "omens.md"
        path.write_text(OMENS.format(common, rare))
        done = opened.run(f'import "{path}"')
        path.unlink()
        return done

    return bring_in


def test_an_imported_table_is_found_and_drawn_on_without_its_file(opened, bring_in):
    bring_in("Gulls inland", "A red moon")
    assert opened.run("tables omn").data["tables"][0] == {"name": "Omens", "dice": "1d4"}
    assert opened.run("draw om dice=4").text == "Omens (4): A red moon"
    assert "no face 5" in refusal(opened, "draw Omens dice=5")
    assert "Did you mean Omens?" in refusal(opened, "draw Omnes")


def test_importing_again_replaces_a_table_and_undo_brings_the_old_rows_back(opened, bring_in):
    bring_in("Gulls inland", "A red moon")
    assert "Replaced the earlier Omens" in bring_in("Still air", "Two suns").text
    assert "Still air" in opened.run("draw Omens dice=1").text
    assert "Gulls inland" in run(opened, "undo", "undo", "draw Omens dice=1").text


def test_the_chooser_draws_complications_from_the_table_that_the_gm_picked(opened, bring_in):
    bring_in("Gulls inland", "Gulls inland")
    run(opened, "add Ysolde", "complications Omens", "ruling Ysolde failure", "choose complication")
    run(opened, "untable Omens", "ruling Ysolde failure", "choose complication")
    drawn, stock = running(opened)
    assert drawn == "Gulls inland" != stock
    assert opened.campaign.complications == ""


def test_the_shipped_tables_are_always_there(opened):
    names = [one["name"] for one in opened.run("tables").data["tables"]]
    assert len(names) >= 5
    assert all(opened.run(f'draw "{name}"').lines[0].detail for name in names)
    assert "comes with the program" in refusal(opened, f'untable "{names[0]}"')


def test_a_card_that_is_taken_as_a_cost_leaves_its_deck_and_one_only_suggested_stays(
    opened, tmp_path
):
    cards = ["Gulls go inland", "A bell rings", "The tide turns"]
    results = [{"type": 0, "text": one, "range": [at, at]} for at, one in enumerate(cards, 1)]
    deck = tmp_path / "deck.json"
    deck.write_text(
        json.dumps({"name": "Deck", "formula": "1d3", "replacement": False, "results": results})
    )
    run(opened, f'import "{deck}"', "complications Deck", "add Ada", "ruling Ada failure")
    cost = next(one for one in opened.run("costs").data["costs"] if one["text"] in cards)
    assert not opened.campaign.drawn
    opened.run(cost["command"])
    assert opened.campaign.drawn == {"Deck": (cards.index(cost["text"]),)}
    opened.run("undo")
    assert not opened.campaign.drawn
