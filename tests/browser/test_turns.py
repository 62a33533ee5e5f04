"""A player's whole turn by tapping, and the roll as the table sees it, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.looking import button, part
from tests.referee import left, sheet

SMALL = (360, 640)


def test_attack_a_second_foe_and_see_the_dice_and_the_fall(serve, visit):
    gm = serve('add Ada weapons="Bow (4 ranged)"', "add Rat npc", "add Eel npc hp=3 ac=12")
    ada, tv = visit(gm.link("Ada"), SMALL), visit(gm.link(), (1280, 720))
    button(ada, "Bow").tap()
    ada.get_by_role("radio", name="Eel").check()
    expect(ada.get_by_role("dialog")).to_contain_text("Attack Eel")
    ada.get_by_label("die 1").fill("17")
    button(ada, "Roll").tap()
    for page in (ada, tv):
        expect(part(page, "latest").get_by_role("img", name="17")).to_be_in_viewport(ratio=1)
        expect(part(page, "latest").get_by_text("Eel is down")).to_be_in_viewport(ratio=1)
    assert left(gm.opened, "Rat", "hp") == 10


def test_hand_over_gear_and_use_an_ability(serve, visit):
    mend = 'define Mend ability text="Knit a wound." does="heal @target 2"'
    gm = serve("add Ada items=Rope", "add Bo", mend, "learn Ada Mend", "damage Bo 3")
    ada = visit(gm.link("Ada"), SMALL)
    part(ada, "gear").get_by_text("Rope", exact=True).tap()
    button(ada, "Hand over Rope").tap()
    expect(part(ada, "log")).to_contain_text("hands Rope to Bo")
    ada.get_by_label("Use Mend on").select_option("Bo")
    button(ada, "Use Mend").tap()
    expect(part(ada, "log")).to_contain_text("Bo regains 2")
    assert [one.name for one in sheet(gm.opened, "Bo").items] == ["Rope"]


@pytest.mark.parametrize("dice", ["6,6", "6,2"])
def test_a_critical_is_marked_by_more_than_colour(serve, visit, dice):
    gm = serve("add Ada prowl=2", f"roll Ada prowl dice={dice}", rules="forged")
    assert ("★" in part(visit(gm.link(), (1280, 720)), "latest").inner_text()) == (dice == "6,6")


def test_resist_a_cost_and_call_for_a_flashback(serve, visit):
    gm = serve("add Ada prowl=2", rules="forged")
    ada = visit(gm.link("Ada"), SMALL)
    gm.run("outcome Ada 2 Lame")
    button(part(ada, "replies"), "Prowess · injury, exertion").tap()
    ada.get_by_label("die 1").fill("5")
    button(ada, "Roll").tap()
    expect(part(ada, "latest")).to_contain_text("1 stress")
    for heading in ("The score", "Flashback"):
        ada.locator("summary", has_text=heading).tap()
    ada.get_by_label("What they did").fill("Bribed the guard")
    button(ada, "Flashback").tap()
    expect(part(ada, "log")).to_contain_text("Bribed the guard")
    assert sheet(gm.opened, "Ada").tracks["stress"] == 2
    assert [one.rating for one in gm.opened.campaign.outcomes] == [1]


def test_a_consequence_and_its_time_show_without_scrolling(serve, visit):
    gm = serve("add Ada", "outcome Ada 3 Lame", "roll Ada prowl dice=6,6", rules="forged")
    bar = part(visit(gm.link("Ada"), SMALL), "consequences").locator("progress")
    expect(bar).to_be_in_viewport(ratio=1)
