"""Checking an import before it is made, and tables without repeats."""

import json

from tests.referee import refusal, run

NOTE = """# Weather
| d6 | Sky |
|---|---|
| 1-3 | Rain |
| 4-6 | Fog |

# Finds
| d8 | Find |
|---|---|
| 1-2 | Rope |
| 5-6 | Oar |
"""


def preview(play, file, **options):
    gm = play(**options).type(f'import "{file}"')
    return gm.wait_for("overlay", "First")


def tables(gm):
    return [(card.name, card.dice) for card in gm.campaign.tables]


def test_an_import_shows_its_reading_and_its_doubts_and_can_be_mended(play, tmp_path):
    (file := tmp_path / "coast.md").write_text(NOTE)
    gm = preview(play, file, size=(80, 24))
    assert "▸ [x] Finds 1d8 2 rows !" in gm.overlay
    assert "First 1-2 Rope Last 5-6 Oar !" in gm.overlay and tables(gm) == []
    assert "Another of these" in gm.press("nWeather<enter>").dock
    gm.press("<ctrl+u>Flotsam<enter>d1d6<enter><down> <enter>").wait_for("log", "Imported 1")
    assert tables(gm) == [("Flotsam", "1d6")]


def test_a_cancelled_import_leaves_nothing(play, tmp_path):
    (file := tmp_path / "coast.md").write_text(NOTE)
    gm = preview(play, file).press("<escape>")
    assert tables(gm) == [] and not list(tmp_path.rglob("*.json"))


def test_a_file_that_cannot_be_read_is_refused_by_name(play):
    assert "nowhere.md" in play().type("import nowhere.md").wait_for("dock", "does not exist").dock


def deck(tmp_path):
    results = [{"text": card, "range": [at, at]} for at, card in enumerate("ABC", 1)]
    file = tmp_path / "deck.json"
    table = {"name": "Deck", "formula": "1d3", "replacement": False, "results": results}
    file.write_text(json.dumps(table))
    return f'import "{file}"'


def test_a_deck_runs_out_until_it_is_reshuffled_or_imported_again(opened, tmp_path):
    for refill in (deck(tmp_path), "reshuffle Deck", deck(tmp_path)):
        opened.run(refill)
        assert sorted(opened.run("draw Deck").lines[0].detail for _ in range(3)) == [*"ABC"]
        assert "reshuffle" in refusal(opened, "draw Deck")
    run(opened, "strike 2")
    assert len(opened.campaign.drawn["Deck"]) == 2
    assert "with repeats" in refusal(opened, "reshuffle Names")
