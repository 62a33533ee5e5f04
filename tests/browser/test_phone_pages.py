"""Each of a player's jobs, by tapping."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.looking import CAST, button, part, rolls
from tests.referee import left, sheet
from tests.typist import SHEETS


@pytest.fixture
def gm(serve):
    return serve(*CAST)


@pytest.fixture
def ada(gm, visit):
    return visit(gm.link("Ada"))


def test_tap_a_stat_see_the_odds_and_roll_real_dice(gm, ada, visit):
    tv = visit(gm.link(), (1920, 1080))
    button(ada, "Body").tap()
    expect(ada.get_by_role("list", name="Odds")).to_have_text(re.compile("28% Failure"))
    ada.get_by_label("Ropes").check()
    expect(ada.get_by_role("list", name="Odds")).to_have_text(re.compile("11% Failure"))
    for number, face in enumerate("167", 1):
        ada.get_by_label(f"die {number}").fill(face)
    ada.get_by_label("What you try").fill("climb")
    button(ada, "Roll").tap()
    expect(ada.get_by_role("dialog")).to_contain_text("no face 7")
    ada.get_by_label("die 3").fill("5")
    button(ada, "Roll").tap()
    for page in (ada, tv):
        expect(part(page, "latest")).to_contain_text("Ada rolls Body · climb success")
    expect(ada.get_by_role("dialog")).to_be_hidden()


def test_what_is_typed_ticks_a_consequence_that_can_be_cleared(gm, ada):
    gm.run('outcome Ada 3 "Bad knee" #swimming')
    button(ada, "Body").tap()
    knee, odds = ada.get_by_label("Bad knee"), ada.get_by_role("list", name="Odds")
    for words, is_on in (("swim for it", True), ("wait", False), ("wade in", True)):
        ada.get_by_label("What you try").fill(words)
        expect(knee).to_be_checked(checked=is_on)
    expect(odds).to_have_text(re.compile("42% Failure"))
    knee.uncheck()
    expect(odds).to_have_text(re.compile("28% Failure"))
    button(ada, "Roll").tap()
    expect(part(ada, "latest")).to_contain_text("wade in")
    expect(part(ada, "latest")).not_to_contain_text("Bad knee")


def test_slow_odds_arrive_without_another_tap(gm, ada, monkeypatch):
    with monkeypatch.context() as slow:
        slow.setattr("lighthouse_tui.forms.roll.odds_of", lambda throw: None)
        button(ada, "Body").tap()
        expect(ada.get_by_label("die 1")).to_be_visible()
        expect(ada.get_by_role("list", name="Odds")).to_have_count(0)
    expect(ada.get_by_role("list", name="Odds")).to_have_text(re.compile("28% Failure"))


def test_a_double_tap_rolls_once(gm, ada):
    button(ada, "Body").tap()
    expect(ada.get_by_label("die 1")).to_be_visible()
    button(ada, "Roll").dblclick()
    expect(part(ada, "latest")).to_contain_text("Ada rolls")
    gm.run("note Rain")
    expect(part(ada, "log")).to_contain_text("Rain")
    assert len(rolls(gm)) == 1 and gm.do(lambda: len([*gm.opened.steps()])) == len(CAST) + 2


def test_a_second_tap_does_not_land_on_what_has_taken_the_buttons_place(gm, ada):
    ada.evaluate(
        """() => ["Hit", "Ego"].forEach((pool, earlier) => document
          .querySelector(`[aria-label="Lose 1 ${pool} points"]`)
          .dispatchEvent(new MouseEvent(
            "click", { bubbles: true, cancelable: true, detail: earlier + 1, clientX: 1 })))"""
    )
    button(ada, "Lose 1 Body points").tap()
    expect(part(ada, "log")).to_contain_text("spends 1 Body point")
    assert [left(gm.opened, "Ada", pool) for pool in ("hp", "ego")] == [9, 10]


def test_answer_a_call_with_rolls_off(gm, ada):
    gm.run("rule rolls off", 'call Ada ego "hold your nerve" +2')
    expect(part(ada, "questions")).to_contain_text("hold your nerve")
    expect(button(ada, "Body")).to_be_disabled()
    button(ada, "Options, or real dice").tap()
    expect(ada.get_by_role("dialog")).to_contain_text("2d6 +2")
    button(ada, "Close").tap()
    button(ada, "Roll Ego").tap()
    expect(part(ada, "questions")).to_be_empty()
    assert "hold your nerve" in rolls(gm)[0] and "+2" in rolls(gm)[0]


def test_pay_for_a_threat(gm, ada):
    gm.run("threat Ada 5 ego")
    expect(ada.get_by_role("heading", name="You face 5 damage")).to_be_in_viewport()
    ada.get_by_role("textbox", name="Points").fill("2")
    button(ada, "Pay in points").tap()
    expect(part(ada, "questions")).to_be_empty()
    assert (left(gm.opened, "Ada", "ego"), left(gm.opened, "Ada", "hp")) == (8, 7)


def test_pick_a_cost_and_see_how_long_it_lasts(gm, ada):
    gm.run("ruling Ada mixed", "offer injury,item")
    expect(button(ada, "Item wears")).to_be_visible()
    ada.get_by_text("your own way").tap()
    ada.get_by_label("In your words").fill("Rope burn")
    button(ada, "Injury").tap()
    expect(part(ada, "consequences")).to_contain_text(re.compile("Rope burn.*this scene"))


def test_mark_gear_and_points(gm, ada):
    button(ada, "Lose 1 Body points").tap()
    expect(part(ada, "sheet")).to_contain_text("9/10")
    part(ada, "gear").get_by_text("Rope", exact=True).tap()
    button(ada, "Damage Rope").tap()
    expect(button(ada, "Repair Rope")).to_be_visible()
    ada.get_by_label("Something new").fill("Coin")
    ada.get_by_label("How many", exact=True).fill("12")
    button(ada, "Add").tap()
    expect(part(ada, "gear")).to_contain_text("Coin ×12")
    expect(ada.get_by_label("Something new")).to_be_empty()
    assert [one.shown for one in sheet(gm.opened, "Ada").items][::2] == [
        "Rope (degraded)",
        "Coin ×12",
    ]


def test_whispers_handouts_clocks_and_turns(serve, visit, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "Map.md").write_text("**North** of here\n\n%%Zz%%\n", "utf-8")
    gm = serve(*CAST, f'notes "{tmp_path / "notes"}"', "handout Map to=Ada")
    ada, bo = visit(gm.link("Ada")), visit(gm.link("Bo"))
    gm.run("whisper Ada <b>Run</b>", "order Bo Ada", "tick Tide")
    expect(part(ada, "whispers")).to_contain_text("<b>Run</b>")
    expect(ada.locator("#toast")).to_have_text("The GM whispers: <b>Run</b>")
    expect(ada.get_by_text("North of here")).to_be_visible()
    expect(part(ada, "heading")).to_contain_text("Bo’s turn")
    expect(part(bo, "heading")).to_contain_text("Your turn")
    expect(part(bo, "clocks")).to_contain_text("1 of 6")
    assert not re.search("Run|North|Zz", bo.content()) and "Zz" not in ada.content()


def test_the_tv_puts_a_handout_away_with_the_scene_and_a_phone_does_not(serve, visit, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "Map.md").write_text("North of here", "utf-8")
    gm = serve(*CAST, f'notes "{tmp_path / "notes"}"', "handout Map")
    ada, tv = visit(gm.link("Ada")), visit(gm.link(), (1920, 1080))
    expect(tv.get_by_text("North of here")).to_be_visible()
    gm.run("next scene")
    expect(tv.get_by_text("North of here")).to_be_hidden()
    expect(part(ada, "heading")).to_contain_text("Scene 2")
    expect(ada.get_by_text("North of here")).to_be_visible()


def test_an_update_keeps_what_is_typed_focused_and_open(gm, ada):
    gm.run("ruling Ada mixed", "offer injury,item")
    part(ada, "gear").get_by_text("Lamp", exact=True).tap()
    ada.get_by_role("combobox", name="Item").select_option("Lamp")
    ada.get_by_label("Something new").fill("Lant")
    ada.get_by_text("your own way").tap()
    words = ada.get_by_label("In your words")
    words.press_sequentially("Rope b")
    gm.run("threat Ada 2 ego", "call Ada ego", "take Ada Rope", "give Ada Oil", "give Ada Lamp")
    expect(part(ada, "gear")).to_contain_text("Lamp ×2")
    ada.keyboard.type("urn")
    expect(words).to_have_value("Rope burn")
    expect(ada.get_by_label("Something new")).to_have_value("Lant")
    expect(ada.get_by_role("combobox", name="Item")).to_have_value("Lamp")
    expect(button(ada, "Use one Lamp")).to_be_visible()


def test_the_odds_follow_the_game_while_a_roll_is_being_set_up(gm, ada):
    button(ada, "Body").tap()
    ada.get_by_label("Spend a point").check()
    ada.get_by_label("die 3").fill("4")
    gm.run("outcome Ada 3 Limping #body")
    expect(ada.get_by_role("dialog")).to_contain_text("-1 Limping")
    expect(ada.get_by_label("Spend a point")).to_be_checked()
    expect(ada.get_by_label("die 3")).to_be_focused()
    expect(ada.get_by_label("die 3")).to_have_value("4")


def test_it_says_that_the_link_is_down_and_comes_back_after_a_restart(gm, ada):
    gm.stop()
    expect(ada.get_by_role("alert")).to_contain_text("The link to the GM is down")
    gm.run("damage Ada 3")
    gm.start()
    expect(part(ada, "sheet")).to_contain_text("7/10")
    expect(ada.locator("#link")).to_be_hidden()
    button(ada, "Gain 1 Hit points").tap()
    expect(part(ada, "sheet")).to_contain_text("8/10")


def test_it_gets_the_whole_page_again_on_waking(gm, ada):
    ada.evaluate("window.dispatchEvent(new Event('pagehide'))")
    gm.until(lambda: not gm.hosting.connected)
    gm.run("note Rain")
    ada.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(part(ada, "log")).to_contain_text("Rain")


@pytest.mark.parametrize("is_hosted", [True, False])
def test_an_unseated_phone_is_told_and_emptied(gm, ada, is_hosted):
    if not is_hosted:
        gm.stop()
    gm.run("unseat Ada")
    if not is_hosted:
        gm.start()
    expect(ada.get_by_role("alert")).to_contain_text("Ask the GM for a new one")
    expect(ada.get_by_role("button")).to_have_count(0)


def test_a_move_and_an_option_after_a_roll(serve, visit):
    gm = serve(
        "add Ada edge=2 iron=1 momentum=8",
        'move Clash stat=iron,edge mixed="Pay" public',
        rules="ironsworn",
    )
    ada = visit(gm.link("Ada"))
    button(ada, "Clash").tap()
    ada.get_by_role("radio", name="Edge").check()
    expect(ada.get_by_role("dialog")).to_contain_text("+2 Edge")
    for number, face in enumerate("167", 1):
        ada.get_by_label(f"die {number}").fill(face)
    button(ada, "Roll").tap()
    expect(part(ada, "latest")).to_contain_text("Clash (Edge)")
    button(ada, "Burn momentum").tap()
    expect(part(ada, "latest")).to_contain_text("strong hit")


@pytest.mark.parametrize("closed_first", [0, 2])
def test_back_closes_the_dialog_and_then_leaves_as_usual(gm, ada, closed_first):
    for _ in range(closed_first):
        button(ada, "Body").tap()
        button(ada, "Close").click(delay=450)  # slowly enough not to be a double tap
    ada.wait_for_function("() => !history.state")
    button(ada, "Body").evaluate("(one) => one.click()")
    ada.wait_for_function("() => history.state")
    ada.go_back()
    expect(ada.get_by_role("dialog")).to_be_hidden()
    expect(button(ada, "Body")).to_be_visible()
    ada.go_back()
    assert ada.url == "about:blank"


def test_a_whisper_shows_in_the_dialog_for_as_long_as_that_is_open(gm, ada):
    ada.clock.install()
    button(ada, "Body").tap()
    gm.run("whisper Ada Run")
    whisper = ada.get_by_role("dialog").get_by_text("The GM whispers: Run")
    expect(whisper).to_be_in_viewport(ratio=1)
    ada.clock.run_for(9000)
    expect(whisper).to_be_in_viewport(ratio=1)


def test_a_new_handout_marks_its_tab_until_it_is_seen(serve, visit, tmp_path):
    (tmp_path / "notes").mkdir()
    for name in ("Map", "Key"):
        (tmp_path / "notes" / f"{name}.md").write_text("North of here", "utf-8")
    gm = serve(*CAST, f'notes "{tmp_path / "notes"}"', "handout Key", "handout Map", "undo")
    ada = visit(gm.link("Ada"), (360, 640))
    marked = ada.locator("nav .has-news")
    ada.get_by_role("link", name="Table").tap()
    ada.get_by_role("link", name="Play").tap()
    ada.reload()
    expect(marked).to_have_count(0)
    gm.run("redo")
    expect(marked).to_have_text("Table")
    ada.reload()
    expect(marked).to_have_text("Table")
    part(ada, "handouts").scroll_into_view_if_needed()
    expect(marked).to_have_count(0)


def test_a_second_call_says_that_it_replaces_the_first(gm, ada):
    gm.run("call Ada body")
    expect(ada.locator("#toast")).to_have_text("The GM asks you to roll Body.")
    gm.run("call Ada ego")
    for place in (ada.locator("#toast"), part(ada, "questions")):
        expect(place).to_contain_text("This replaces the call for Body.")


def test_a_pause_shows_on_every_page_until_the_gm_clears_it(gm, ada, visit):
    bo, tv = visit(gm.link("Bo")), visit(gm.link(), (1280, 720))
    button(bo, "Body").tap()
    stored = "() => JSON.stringify(localStorage)"
    before = ada.evaluate(stored)
    ada.get_by_role("button", name="pause").tap()
    for page in (ada, bo.get_by_role("dialog"), tv):
        expect(page.get_by_text("Someone has asked the table to pause.")).to_be_in_viewport()
    assert ada.evaluate(stored) == before
    gm.do(gm.hosting.pause.clear)
    for page in (ada, bo, tv):
        expect(part(page, "pause")).to_be_empty()


SMALL_OR_NAMELESS = """() => [...document.querySelectorAll("button, input, select, summary, a")]
  .filter((one) => one.checkVisibility())
  .filter((one) => {
    const target = (one.closest(".switch") || one).getBoundingClientRect();
    const name = one.getAttribute("aria-label") || (one.closest("label") || one).textContent;
    return Math.min(target.width, target.height) < 44 || target.right > innerWidth || !name.trim();
  })
  .map((one) => one.outerHTML)"""


@pytest.mark.parametrize("game", SHEETS)
def test_every_game_fits_the_phone_with_large_named_targets(serve, visit, game):
    long, gm_words = "W" * 60, 'success="Good"'
    gm = serve(
        f"add {long} {SHEETS[game]}", "add Bo", f"give {long} {long}", f"clock {long}s 4",
        f"move {long} {gm_words}", f"outcome party 2 {long} #wet", "fight",
        f"ruling {long} failure", "offer", rules=game,
    )  # fmt: skip
    page = visit(gm.link(long), scheme="light")
    page.locator(".ways button").first.tap()
    expect(page.get_by_role("list", name="Odds")).to_be_visible()
    page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
    assert page.evaluate(SMALL_OR_NAMELESS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name=re.compile("^Roll")).tap()
    expect(part(page, "latest")).to_contain_text(" rolls ")
