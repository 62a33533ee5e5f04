"""A draw is the GM's until they show it, and a row's secret part is never shown."""

import json

import pytest

from lighthouse_tui.game.audience import TABLE
from tests.referee import log, refusal, run, running, seen_by_players

SECRET_TABLE = "# Quay\n\n> [!secret]\n> |d1|Spy|\n> |-|-|\n> |1|Zzcooper|\n\n^spy\n\n"


def foundry(description):
    results = [{"range": [1, 1], "description": description}]
    return json.dumps({"name": "Catch", "formula": "1d1", "results": results})


def row(*cells, headings=("Find",)):
    rule = "|-" * len(headings)
    return f"# Catch\n|d1|{'|'.join(headings)}|\n|-{rule}|\n|1|{'|'.join(cells)}|\n"


# Each is a table called Catch, of which players may know only "A chest".
FILES = {
    "a Foundry section": ("json", foundry('A chest <section class="secret">Zz</section>')),
    "sections in a section": (
        "json",
        foundry('<section id="x" class="secret"><section>Zz</section>Zz</section><p>A chest</p>'),
    ),
    "a section never closed": ("json", foundry("<p>A chest</p><section class='secret'><p>Zz")),
    "dice in a section": ("json", foundry('A <span data-visibility="gm">[[1d6]] Zz</span> chest')),
    "a mark": ("md", row("A chest [!secret] Zz")),
    "HTML in a note": ("md", row('A chest <span class="secret">*Zz*</span>')),
    "an aside": ("txt", "A chest (GM: Zz (really) Zz)"),
    "a comment": ("csv", "d1,Find\n1,A chest %%Zz%%"),
    "a forum's spoiler": ("txt", "[list][*]A chest [spoiler]Zz[/spoiler][*]A chest[/list]"),
    "a web page": ("html", "<table><tr><td>1<td>A chest <i class=spoiler>Zz</i></table>"),
    "a list in a page's cell": (
        "html",
        "<table><tr><td>1<td>A chest <div class=secret><ul><li>Zz</ul></div></table>",
    ),
    "a link to a secret table": ("md", SECRET_TABLE + row("A [[#^spy]] chest")),
    "a link to a table of secrets": (
        "md",
        "# Spy\n|d1|GM only|\n|-|-|\n|1|Zz|\n\n" + row("A [[#Spy]] chest"),
    ),
    "a link in a secret": (
        "md",
        "# Foes\n- Zzimp\n- Zzimp\n\n" + row("A chest [!secret] of [[#Foes]] Zz"),
    ),
    "a link to a row with a secret": (
        "md",
        "# Box\n- chest [!secret] Zz\n- chest [!secret] Zz\n\n" + row("A [[#Box]]"),
    ),
}


@pytest.fixture
def bring_in(opened, tmp_path):
    def bring_in(suffix, text):
        (path := tmp_path / f"Catch.{suffix}").write_text(text, encoding="utf-8")
        opened.run(f'import "{path}"')

    return bring_in


def shown(opened):
    return [line.detail for line in log(opened, TABLE) if line.kind == "note"]


def test_a_draw_is_the_gms_until_it_is_public_or_revealed(opened):
    run(opened, "draw Complications dice=4", "draw Complications secret dice=6")
    assert shown(opened) == []
    run(opened, "draw Complications public dice=10", 'reveal "Complications (4)"')
    assert shown(opened) == ["A rival got here first", "The way back is gone"]
    assert "either public or secret" in refusal(opened, "draw Names public secret")


@pytest.mark.parametrize("kind", FILES)
def test_a_secret_part_reaches_the_gm_and_never_the_players(opened, bring_in, kind):
    bring_in(*FILES[kind])
    said = opened.run("draw Catch public").text
    assert "[GM only: " in said and "Zz" in said
    run(opened, "star", "add Ada", "complications Catch", "ruling Ada failure")
    assert "Zz" in opened.run("choose complication").text
    assert (shown(opened), running(opened)) == (["A chest"], ["A chest"])
    assert "Zz" not in seen_by_players(opened) + str(opened.view_for(TABLE))


@pytest.mark.parametrize(
    "heading", ["In truth", "The truth", "Secret", "GM notes", "For the DM", "True?", "T/F"]
)
def test_a_secret_column_is_left_out_wherever_it_stands(opened, bring_in, heading):
    bring_in("md", row("Zz", "A chest", headings=(heading, "Find")))
    assert f"[GM only: {heading}: Zz]" in opened.run("draw Catch public").text
    run(opened, f'draw Catch public column="{heading}"')
    assert shown(opened) == ["Find: A chest", ""]


def test_a_draw_that_follows_from_a_secret_section_is_secret(opened, bring_in):
    link = '<section class="secret">Also @UUID[RollTable.x]{Names} lurks</section>'
    bring_in("json", foundry(f"A chest {link}"))
    said = opened.run("draw Catch public").text
    assert shown(opened) == ["A chest"] and not said.endswith("lurks]")


def test_a_revealed_rumour_comes_without_its_truth(opened):
    assert "The keeper was paid" in opened.run("draw Rumours dice=1").text
    run(opened, "reveal Rumours", "star")
    assert shown(opened) == ["They say: The light went dark for an hour last week"]
    assert "keeper" not in seen_by_players(opened)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("md", SECRET_TABLE),
        ("html", "<h1>Quay</h1><div class='secret'><ul><li>Zzcooper<li>Zzcooper</ul></div>"),
    ],
)
def test_a_secret_table_is_shown_only_when_the_gm_draws_on_it_in_the_open(
    opened, bring_in, suffix, text
):
    bring_in(suffix, text)
    assert opened.host.files.read_table(opened.campaign.tables[0]).is_secret
    run(opened, "draw Quay", "draw Quay public")
    assert shown(opened) == ["Zzcooper"]


def test_a_link_in_the_notes_does_not_bring_out_a_secret_table(opened, tmp_path):
    (vault := tmp_path / "vault").mkdir()
    (vault / "Quay.md").write_text(SECRET_TABLE)
    (vault / "Catch.md").write_text(row("A `dice: [[Quay^spy]]` chest") + "|2|Weed|\n")
    run(opened, f'notes "{vault}"')
    assert "Zzcooper" in opened.run("draw Catch public dice=1").text
    assert shown(opened) == ["A chest"]


def test_a_table_or_a_column_may_be_called_public(opened, bring_in):
    bring_in("md", row("Inn", "Den", headings=("public", "private")).replace("Catch", "Public"))
    assert opened.run("draw public column=public").lines[0].detail == "Inn"
    assert shown(opened) == []
    run(opened, "draw public public column=public")
    assert shown(opened) == ["Inn"]


@pytest.mark.parametrize("way", ["LComplic", "/Complic", "LNames<ctrl+l>", "/Inn<enter><tab>"])
def test_on_the_screen_enter_draws_in_secret_and_one_key_in_the_open(play, tmp_path, way):
    (vault := tmp_path / "vault").mkdir()
    (vault / "Inn.md").write_text("Roll `dice: [[Catch^main]]` now.")
    (vault / "Catch.md").write_text(row("A chest") + "\n^main\n")
    gm = play(f'notes "{vault}"', size=(80, 24))
    for key, count in (("<enter>", 0), ("<ctrl+o>", 1)):
        gm.press(way)
        assert "Draw in secret" in gm.screen and "In the open" in gm.screen
        gm.press(f"{key}<escape>")
        assert len(shown(gm.opened)) == count
    assert len([line for line in log(gm.opened) if line.kind == "note"]) == 2


def test_a_secret_foe_that_is_named_in_the_open_comes_on_in_secret(opened):
    run(opened, "template Ghast secret", "bring 2 Ghasts")
    assert [one.secret for one in opened.campaign.characters] == [True, True]
