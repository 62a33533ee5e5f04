"""One tap is one request, through a relay that loses things."""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from lighthouse_tui.web import limits
from tests.browser.looking import CAST, button, part, rolls
from tests.browser.relay import Relay
from tests.referee import left

MINUS, EVERYTHING = "Lose 1 Hit points", ""
BEFORE_IT_RETRIES_MS = 15_000  # page.js gives up on a silent request after 16 seconds


@pytest.fixture
def relay():
    with closing(Relay()) as made:
        yield made


@pytest.fixture
def gm(serve, relay):
    return serve(*CAST, port=relay.game_port, url=relay.url)


@pytest.fixture
def ada(gm, visit):
    return visit(gm.link("Ada"))


def hp(gm):
    return gm.do(lambda: left(gm.opened, "Ada", "hp"))


def taps(relay):
    return len({json.loads(body)["id"] for path, body in relay.posted if path.endswith("/act")})


def is_stuck(page):
    expect(page.locator("#sending")).to_contain_text("Still sending")


def is_told(page, words):
    expect(page.locator("#toast")).to_contain_text(words)
    expect(page.locator("#sending")).to_be_empty()


def set_up_a_roll_with_advantage(gm, ada):
    gm.run("ruling Bo success", "choose setup Ada")
    button(ada, "Body").tap()
    expect(ada.get_by_label("die 3")).to_be_visible()


def test_a_roll_whose_reply_is_lost_is_settled_by_the_pages_update(gm, ada, relay):
    set_up_a_roll_with_advantage(gm, ada)
    relay.loses_replies = {"/act"}
    button(ada, "Roll").tap()
    expect(ada.get_by_role("dialog")).to_be_hidden()
    expect(part(ada, "latest")).to_contain_text("advantage")
    assert len(rolls(gm)) == taps(relay) == 1


def test_a_roll_that_is_tapped_again_after_a_redraw_is_rolled_once(gm, ada, relay):
    set_up_a_roll_with_advantage(gm, ada)
    relay.loses_replies = {"/act", "/changes"}
    button(ada, "Roll").tap()
    is_stuck(ada)
    ada.get_by_label("Spend a point").check()
    expect(ada.get_by_role("dialog")).not_to_contain_text("granted")
    button(ada, "Roll").tap()
    expect(ada.locator("#toast")).to_contain_text("not taken")
    relay.mend()
    expect(ada.get_by_role("dialog")).to_be_hidden()
    assert len(rolls(gm)) == taps(relay) == 1


def test_the_same_button_after_a_lost_reply_and_a_rest_is_a_new_loss(gm, ada, relay):
    relay.loses_replies = {"/act"}
    button(ada, MINUS).tap()
    is_told(ada, "Ada loses 1 HP")
    gm.run("heal Ada 5")
    expect(part(ada, "log")).to_contain_text(re.compile("Ada (re)?gains"))
    relay.mend()
    button(ada, MINUS).tap()
    expect(part(ada, "sheet")).to_contain_text("9/10")
    assert (hp(gm), taps(relay)) == (9, 2)


@pytest.mark.parametrize("fault", ["loses_requests", "loses_replies"])
@pytest.mark.parametrize("then", ["wait", "reload", "another tab", "a tab from before"])
def test_a_tap_is_played_once_whatever_happens_to_the_page(gm, ada, relay, visit, fault, then):
    page = visit(gm.link("Ada"), beside=ada) if then == "a tab from before" else ada
    setattr(relay, fault, {"/act", "/changes"})
    button(ada, MINUS).tap()
    is_stuck(ada)
    if then == "reload":
        ada.reload()
    elif then == "another tab":
        page = ada.context.new_page()
        ada.close()
        page.goto(gm.link("Ada"))
    button(page, MINUS).tap()
    is_stuck(page)
    relay.mend()
    is_told(page, "Ada loses 1 HP")
    assert (hp(gm), taps(relay)) == (9, 1)
    button(page, MINUS).tap()
    expect(part(page, "sheet")).to_contain_text("8/10")


@pytest.mark.parametrize(
    ("fault", "words", "wanted"),
    [("loses_replies", "Ada loses 1 HP", 9), ("loses_requests", "was not done", 10)],
)
def test_a_tap_is_told_truly_after_the_host_restarts(gm, ada, relay, fault, words, wanted):
    setattr(relay, fault, {EVERYTHING})
    button(ada, MINUS).tap()
    is_stuck(ada)
    gm.until(lambda: left(gm.opened, "Ada", "hp") == wanted)
    gm.stop()
    gm.start(url=relay.url)
    relay.mend()
    is_told(ada, words)
    assert hp(gm) == wanted
    gm.run("note Rain")
    expect(part(ada, "log")).to_contain_text("Rain")
    button(ada, MINUS).tap()
    expect(part(ada, "sheet")).to_contain_text(f"{wanted - 1}/10")


def test_a_tap_that_gets_through_too_late_is_not_played(gm, ada, relay, monkeypatch):
    monkeypatch.setattr(limits, "TAP_SECONDS", 0)
    relay.loses_requests = {"/act"}
    button(ada, MINUS).tap()
    is_stuck(ada)
    relay.mend()
    is_told(ada, f"{MINUS}: That did not get through")
    assert hp(gm) == 10


def test_each_of_several_quick_taps_on_a_counter_counts(gm, ada):
    button(ada, MINUS).evaluate("(one) => [1, 2, 3].forEach(() => one.click())")
    expect(part(ada, "sheet")).to_contain_text("7/10")
    button(ada, MINUS).dblclick()
    expect(part(ada, "sheet")).to_contain_text("5/10")


def test_a_tap_past_the_rate_waits_its_turn(serve, visit, monkeypatch):
    monkeypatch.setattr(limits, "ACTIONS_OF_A_LINK", limits.Rate(1, 2))
    ada = visit(serve(*CAST).link("Ada"))
    button(ada, MINUS).evaluate("(one) => [1, 2].forEach(() => one.click())")
    expect(part(ada, "sheet")).to_contain_text("8/10")


def test_a_browser_that_forbids_storage_still_plays(gm, ada):
    ada.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('No'); } })"
    )
    ada.reload()
    button(ada, MINUS).tap()
    is_told(ada, "Ada loses 1 HP")


def test_on_a_dead_network_a_tap_shows_at_once_that_it_is_being_worked_on(gm, ada, relay):
    set_up_a_roll_with_advantage(gm, ada)
    relay.hangs = {EVERYTHING}
    spinner = "(one) => (one.click(), getComputedStyle(one, '::after').animationName)"
    assert button(ada, "Roll").evaluate(spinner) == "spin"
    expect(ada.get_by_role("dialog").get_by_text("Still sending: Roll Body")).to_be_in_viewport()
    relay.mend()
    expect(part(ada, "latest")).to_contain_text("Ada rolls Body")
    assert len(rolls(gm)) == 1


def test_a_pause_gets_past_a_stuck_tap_and_is_not_repeated_by_a_lost_reply(gm, ada, relay):
    relay.loses_requests, relay.loses_replies = {"/act"}, {"/pause"}
    button(ada, MINUS).tap()
    is_stuck(ada)
    ada.get_by_role("button", name="pause").tap()
    expect(ada.locator("#pausing")).to_contain_text("Still asking")
    gm.until(lambda: gm.hosting.pause.is_on)
    gm.do(gm.hosting.pause.clear)
    relay.mend()
    expect(ada.locator("#pausing")).to_be_empty()
    assert not gm.hosting.pause.is_on


def test_the_pages_work_through_a_tunnel_that_holds_a_reply_until_it_ends(
    gm, relay, visit, monkeypatch
):
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 3600)  # or else a heartbeat ends any reply
    relay.buffers = True
    ada, tv = visit(gm.link("Ada")), visit(gm.link(), (1280, 720))
    for number in range(3):
        gm.run(f"note Omen {number}")
        for page in (ada, tv):
            expect(part(page, "log")).to_contain_text(
                f"Omen {number}", timeout=BEFORE_IT_RETRIES_MS
            )
    button(ada, MINUS).tap()
    expect(part(tv, "log")).to_contain_text("Ada loses 1 HP", timeout=BEFORE_IT_RETRIES_MS)
    expect(ada.locator("#link")).to_be_hidden()
