"""The roll drawn large, the timer, the folded log, and finding things by everyday words."""

import pytest

from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.reports.wording.line import LogLine, ShownDice, ShownDie
from lighthouse_tui.tui.dice_tray import tray
from lighthouse_tui.tui.large_type import large
from lighthouse_tui.tui.text import width_of


def dice(gm):
    """The rows of the drawing, less the frame."""
    rows = zip(gm.lines("log"), gm.widget("log").lines, strict=True)
    return [text[2:-2] for text, row in rows if any(span.role == "tray" for span in row)]


def roles(gm, pane):
    return {span.role for row in gm.widget(pane).lines for span in row}


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (200, 50)])
def test_only_the_latest_roll_is_drawn_as_dice_with_its_total_large(play, size):
    gm = play("add Mira body=1", "roll Mira body dice=1,1", "roll Mira body dice=5,3", size=size)
    rows = dice(gm)
    assert "".join(rows).count("●") == 8 and "+1 =" in rows[1]
    assert all(part in row for part, row in zip(large("9"), rows, strict=True))
    assert "MIXED" in rows[1] or large("MIXED")[1] in rows[1]
    assert dice(gm.type("next scene")) == []


def test_a_drawing_never_overflows_and_a_large_pool_keeps_its_total():
    for count in (1, 3, 7, 16, 40):
        thrown = ShownDice((ShownDie(6, sides=6),) * count, 6 * count)
        line = LogLine("roll", "rolls", result="success", thrown=thrown)
        for width in range(8, 130):
            rows = tray(line, width)
            assert all(width_of(row) <= width for row in rows)
            assert rows or width < 36


def test_the_players_see_no_dice_of_a_foes_or_of_a_secret_roll(play):
    gm = play("add Mira", "add Rat npc", "roll Rat body dice=5,5", "roll Mira body secret dice=2,2")
    assert "".join(dice(gm)).count("●") == 4
    players = type(gm)(None, watched=OpenCampaign.open(gm.opened.path, "watch"))
    try:
        assert dice(players) and "●" not in "".join(dice(players))
        assert large("10")[1] not in dice(players)[1]
    finally:
        players.quit()


def test_a_critical_is_marked(play):
    gm = play("add Marl skirmish=2", "roll Marl skirmish dice=6,5", rules="forged", size=(100, 30))
    assert "text cursor" in roles(gm, "log") and "★" not in gm.screen
    assert "★ CRITICAL ★" in dice(gm.type("roll Marl skirmish dice=6,6"))[1]


def test_a_fall_is_marked(play):
    gm = play("add Mira", "damage Mira 9")
    assert "DOWN" not in gm.log
    assert "now 0/10 DOWN" in gm.type("damage Mira 1").log


def test_a_consequences_bar_shortens_as_its_time_runs_out(play):
    gm = play("add Mira", "outcome Mira 1 Dazed turns=3", "outcome Mira 3 Lame", size=(200, 50))

    def length(text):
        row = next(one for one in gm.lines("consequences") if text in one)
        return row.count("━") + row.count("╸") / 2

    before = length("Dazed")
    gm.type("next turn")
    assert 0 < length("Dazed") < before < length("Lame")


@pytest.mark.parametrize(
    ("typed", "lasts"),
    [("for good", "ever"), ("Forever", "ever"), ("this adventure", "adventure")],
)
def test_lasts_takes_the_words_that_the_timer_uses(play, typed, lasts):
    gm = play("add Mira")
    gm.press("oScarred").until("<tab>", lambda: "▸ Lasts" in gm.form).press(f"{typed}<enter>")
    assert [one.lasts for one in gm.campaign.outcomes] == [lasts]


def test_preparation_and_empty_turns_fold_until_a_step_is_being_picked(play):
    templates = [f"template {name} hp=3" for name in ("Eel", "Rat", "Bat")]
    gm = play("add Mira", *templates, "next turn", "next turn", "damage Mira 1")
    assert "Kept the template Bat and 2 more" in gm.log and "Eel" not in gm.log
    assert "Turn 3" in gm.log and "Turn 2" not in gm.log
    assert "template Eel" in gm.press("<tab>").log and "Turn 2" in gm.log


def test_one_frame_has_the_focus(play):
    gm = play("add Mira", "roll Mira body dice=4,4")
    lit = lambda: [p for p in ("party", "chooser") if gm.widget(p).lines[0][0].role == "accent"]  # noqa: E731
    assert lit() == ["party"]
    gm.press("r")
    assert lit() == ["chooser"]
    gm.press("<escape>")
    assert lit() == ["party"]


def test_a_form_leaves_the_party_in_view_and_a_hint_stands_under_its_field(play):
    gm = play("add Mira items=Rope", size=(80, 24)).press("<enter>")
    assert gm.widget("overlay").region.x >= gm.widget("party").region.right
    gm.until("<up>", lambda: "▸ Items" in gm.form)
    assert "▸ Items Rope With commas between" in gm.overlay
    assert "Items Lamp" in gm.press("Lamp").form
    assert (
        "Items Rope, Lamp"
        in gm.press("<escape><enter>")
        .until("<up>", lambda: "▸ Items" in gm.form)
        .press(", Lamp")
        .form
    )


def test_keys_in_the_same_burst_as_a_switch_of_screens_are_played(play):
    gm = play("add Mira").press("<ctrl+o><escape>d3<enter>")
    assert "Mira loses 3 HP" in gm.log


def test_find_comes_upon_its_own_entries(play):
    assert "▸ The story so far" in play("add Mira").press("/story so").overlay


@pytest.mark.parametrize("keys", ["/shaft", "/shaft<tab>"])
def test_a_roll_that_a_search_finds_is_corrected(play, keys):
    later = [f"note Omen {n}" for n in range(40)]
    gm = play("add Mira ego=3", 'roll Mira body "climb the shaft" dice=4,4', *later)
    gm.press(keys).press("<enter><enter>e<enter>")
    assert "Mira rolls Ego · climb the shaft (corrected)" in gm.log


def test_a_characters_menu_is_about_them_and_still_takes_the_tables_letters(play):
    gm = play("add Mira", "add Rat npc", size=(80, 24)).press("1.")
    assert sum("▸" in one or ("║   " in one and one[4] != " ") for one in gm.lines("chooser")) <= 8
    assert "Reveal" not in gm.form
    assert "f Start a fight" in gm.press("2").form
    assert gm.press("<escape>.f").campaign.order


EVERYDAY = {
    "give gold": "give", "give Mira 50 gold": "give", "lose hit points": "damage",
    "healing": "heal", "rename character": "set", "new npc": "add", "start combat": "fight",
    "end combat": "fight off", "fix a roll": "correct", "overrule": "regrade",
    "long rest": "rest", "award xp": "gain", "drink potion": "use", "roll a d20": "dice",
    "random table": "draw", "new countdown": "clock", "delete table": "untable",
    "take back handout": "unhand", "poisoned": "condition", "add an injury": "outcome",
    "inventory": "gear", "dark mode": "theme", "qr code": "host", "regrade": "regrade",
    "damge": "damage", "new campaign": "campaigns", "look up a rule": "card",
}  # fmt: skip


def test_a_name_typed_in_the_palette_says_who_it_is_for(play):
    gm = play("add Mira", "add Bram").press("1<ctrl+p>hurt bram<enter>3<enter>")
    assert "Bram loses 3 HP" in gm.log


def test_typing_adds_to_the_gms_own_notes(play):
    gm = play("add Mira notes=Shy").press("<enter>")
    gm.until("<up>", lambda: "▸ Notes" in gm.form).press("!<enter>")
    assert gm.campaign.characters[0].notes == "Shy!"


def test_the_palette_finds_by_everyday_words(play):
    gm = play("add Mira", "add Rat npc", "fight").press("<ctrl+p>")
    palette = gm.app.screen.controller.dialog
    names = {one.name: name for name, one in gm.app.screen.controller.picks().items()}
    found = {words: names.get(palette.matching(words)[0].name) for words in EVERYDAY}
    assert found == EVERYDAY
