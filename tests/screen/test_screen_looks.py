"""Themes, the user's own keys, the command palette, and what a key repaints."""

from random import Random

import pytest
from rich.color import Color

from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.rules.ruleset import CHOICE_KEYS
from lighthouse_tui.storage.files import shipped
from lighthouse_tui.storage.rulesets import SHIPPED, read_ruleset
from lighthouse_tui.tui.actions.records import actions_for
from lighthouse_tui.tui.theme import read_theme
from tests.playing import PANES
from tests.typist import SHEETS, typed_command


def styles(gm):
    party = gm.widget("party")
    return {segment.style for strip in party.render_lines(party.size.region) for segment in strip}


def backgrounds(gm):
    return {style.bgcolor.name for style in styles(gm)}


def contrast(one, other):
    """As WCAG defines it."""

    def luminance(colour):
        channels = [value / 255 for value in Color.parse(colour).triplet]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


def settle(home, name, text):
    (home / "config" / name).parent.mkdir(parents=True, exist_ok=True)
    (home / "config" / name).write_text(text)


@pytest.mark.parametrize(("name", "least"), [("dark", 4.5), ("light", 4.5), ("high-contrast", 7)])
def test_every_theme_is_readable(name, least):
    theme = read_theme(name)
    for ink in ("text", "dim", "accent", "key", "failure", "mixed", "success"):
        for paper in (theme.background, theme.selection):
            assert contrast(getattr(theme, ink), paper) >= least, (ink, paper)


def test_a_theme_is_picked_by_key_and_remembered_and_may_be_the_users_own(play, open_screen, home):
    own = (shipped("themes") / "dark.toml").read_text().replace("#10151f", "#220022")
    settle(home, "themes/plum.toml", own)
    gm = play().press("<ctrl+t><ctrl+t>")
    assert backgrounds(gm) == {"#fbf8f1"}
    gm.press("<ctrl+t>").quit()
    assert backgrounds(open_screen()) == {"#220022"}


def test_a_broken_theme_is_named_and_passed_over(play, home):
    settle(home, "themes/plum.toml", 'dark = "very"')
    gm = play().press("<ctrl+t>" * 3)
    assert "plum.toml" in gm.dock
    assert "Theme: dark" in gm.press("<ctrl+t>").dock


def test_no_color_leaves_shapes_to_carry_the_meaning(play, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    gm = play("add Mira", "damage Mira 5")
    assert {(style.color, style.bgcolor) for style in styles(gm)} == {(None, None)}
    assert "▸ Mira ━━┄┄┄ 5/10" in gm.party


def test_the_users_own_keys_replace_the_usual_ones_everywhere(play, home):
    settle(home, "settings.toml", '[keys]\nroll = "F3"\nRest = "r"\npower = "Z"')
    gm = play("add Mira")
    assert "F3 Roll" in gm.dock
    assert "Mira rolls Body" in gm.press("<f3>b").log
    assert "Mira rests" in gm.press("r<enter>").log


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('rol = "Z"', "keys.rol: there is no such action. Did you mean roll?"),
        ('roll = "hyper"', '"hyper" is not a key'),
        ('roll = "i"', "kept for the chooser"),
        ('roll = "Z"\nrest = "Z"', "given to two actions"),
    ],
)
def test_a_mistake_in_the_keys_is_named_and_the_usual_ones_work(play, home, line, said):
    settle(home, "settings.toml", f"[keys]\n{line}")
    gm = play("add Mira")
    assert said in gm.dock
    assert "Mira rolls Body" in gm.press("rb").log


@pytest.mark.parametrize("game", SHIPPED)
def test_every_command_is_an_action_and_no_keys_clash(game):
    rules = read_ruleset(game)[0]
    actions = actions_for(rules)
    keys = [one.key for one in actions.values() if one.key] + [*CHOICE_KEYS, "x"]
    assert set(commands_for(rules)) <= set(actions)
    assert len(keys) == len(set(keys))


def test_the_command_palette_reaches_a_command_that_has_no_key(play):
    gm = play("add Mira", "roll Mira body dice=1,1").press("<ctrl+p>")
    assert "Mixed result" in gm.press("regrade<enter>mixed<enter>").chooser


@pytest.mark.parametrize(
    ("before", "key", "redrawn"),
    [
        ("r", "b", {"log", "chooser", "dock"}),
        ("", "<down>", {"party"}),
        (":", "r", {"dock"}),
    ],
)
def test_a_key_redraws_only_what_it_changed_and_causes_no_layout(
    play, monkeypatch, before, key, redrawn
):
    gm = play("add Mira", "add Bram", 'outcome Bram 2 "Winded"').press(before)
    drawn, layouts = set(), []
    for name in PANES:
        widget = gm.widget(name)
        draw = lambda *view, name=name, draw=widget.draw: drawn.add(name) or draw(*view)  # noqa: E731
        monkeypatch.setattr(widget, "draw", draw)
    gm.app.screen.screen_layout_refresh_signal.subscribe(gm.app, layouts.append, immediate=True)
    gm.press(key)
    assert (drawn, layouts) == (redrawn, [])
    gm.press("<escape>?")
    assert layouts, "the count of layouts must be able to rise"


def test_f1_lists_a_dialogs_keys_and_comes_back_to_it(play):
    gm = play("add Mira", size=(80, 24)).press("r+")
    assert "Names a helper" in gm.press("<f1>").overlay
    assert "+1" in gm.press("<escape>b").log


@pytest.mark.parametrize("keys", ["", "<tab>", "<tab><tab>", "<shift+tab>"])
@pytest.mark.parametrize("size", [(80, 24), (60, 20)])
def test_the_footer_always_ends_with_the_palette_help_and_the_way_out(play, size, keys):
    gm = play("add Mira", "roll Mira body", size=size).press(keys)
    assert gm.dock.endswith("^P All commands ? Help ^Q Quit")


@pytest.mark.parametrize("keys", ["r", "a", "d", "n", ".", ":", "/", "<enter>", "<f2>", "i"])
def test_so_does_a_dialogs_and_both_come_back_to_it(play, keys):
    gm = play("add Mira", "add Rat npc", "ruling Mira mixed", size=(80, 24)).press(keys)
    before = gm.screen
    assert "^P Commands F1 Help Esc" in gm.dock
    assert "Basics Rules Rolls" in gm.press("<f1>").overlay and "F1" not in gm.dock
    assert gm.press("<escape>").screen == before
    assert "All commands" in gm.press("<ctrl+p>").overlay and "^P" not in gm.dock
    assert gm.press("<escape>").screen == before


def test_the_wheel_scrolls_the_log_under_a_dialog_and_it_says_where_it_is(play):
    gm = play("add Mira", *(f"note Omen {n}." for n in range(30)), size=(80, 24)).press("r")
    gm.wheel("log", -2)
    assert "Omen 29." not in gm.log and "session 1, scene 1 · ↓ 6 newer" in gm.log
    assert "Roll · Mira" in gm.chooser


@pytest.mark.parametrize("game", SHIPPED[:7])
def test_no_pane_is_left_showing_what_has_changed(play, game):
    """A pane is drawn again only when its slice of the view changes, so that must be all of it."""
    party = [f"add {name} {SHEETS[game]}" for name in ("Mira", "Bram")]
    gm, rng = play(*party, "add Ghoul npc", rules=game, size=(170, 50)), Random(game)
    controller, panes = gm.app.screen.controller, [gm.widget(name) for name in PANES]

    async def play_on():
        for _ in range(120):
            line = typed_command(gm.opened, rng)
            with controller.handling():
                gm.opened.run(line)
            for pane in (one for one in panes if one.display):
                fresh = pane.draw(gm.app.screen.view, *pane.size)[: pane.size.height]
                assert pane.lines[: len(fresh)] == fresh, (line, pane)

    gm.do(play_on())


def test_no_screen_lies_under_another_or_outlives_its_turn(play):
    gm = play("add Mira")
    first = gm.app.screen
    assert gm.app.screen_stack == [first]
    gm.press("<ctrl+o>").press("<escape>")
    assert "Mira" in gm.party and len(gm.app.screen_stack) == 1 and not first.is_attached
