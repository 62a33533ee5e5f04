"""Random tables at the prompt: importing, finding, drawing, and feeding the chooser."""

import pytest

from tests.referee import refusal, run, running

OMENS = "# Omens\n\n| d4 | Omen |\n|---|---|\n| 1-3 | {} |\n| 4 | {} |\n"


@pytest.fixture
def bring_in(table, tmp_path):
    def bring_in(common, rare):
        path = tmp_path / "omens.md"
        path.write_text(OMENS.format(common, rare))
        done = table.run(f'import "{path}"')
        path.unlink()
        return done

    return bring_in


def test_an_imported_table_is_found_and_drawn_on_without_its_file(table, bring_in):
    bring_in("Gulls inland", "A red moon")
    assert table.run("tables omn").data["tables"][0] == {"name": "Omens", "dice": "1d4"}
    assert table.run("draw om dice=4").text == "Omens (4): A red moon"
    assert "no face 5" in refusal(table, "draw Omens dice=5")
    assert "Did you mean Omens?" in refusal(table, "draw Omnes")


def test_importing_again_replaces_a_table_and_undo_brings_the_old_rows_back(table, bring_in):
    bring_in("Gulls inland", "A red moon")
    assert "Replaced the earlier Omens" in bring_in("Still air", "Two suns").text
    assert "Still air" in table.run("draw Omens dice=1").text
    assert "Gulls inland" in run(table, "undo", "undo", "draw Omens dice=1").text


def test_the_chooser_draws_complications_from_the_table_that_the_gm_picked(table, bring_in):
    bring_in("Gulls inland", "Gulls inland")
    run(table, "add Ysolde", "complications Omens", "ruling Ysolde failure", "choose complication")
    run(table, "untable Omens", "ruling Ysolde failure", "choose complication")
    drawn, stock = running(table)
    assert drawn == "Gulls inland" != stock
    assert table.campaign.complications == ""


def test_the_shipped_tables_are_always_there(table):
    names = [one["name"] for one in table.run("tables").data["tables"]]
    assert len(names) >= 5
    assert all(table.run(f'draw "{name}"').entries[0].detail for name in names)
    assert "comes with the program" in refusal(table, f'untable "{names[0]}"')
