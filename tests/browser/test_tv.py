"""The table's page at 720p, where nobody can scroll."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.looking import part
from tests.typist import SHEETS

TV = (1280, 720)
PLAYERS = ("Mira", "Bram", "Odo", "Wren", "Isolde")
# Each word that is wholly inside both its pane and the screen.
WORDS_IN_VIEW = """() => [...document.querySelectorAll(".flow")].flatMap((flow) => {
  const box = flow.getBoundingClientRect();
  const walker = document.createTreeWalker(flow, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    for (const word of walker.currentNode.data.matchAll(/\\w+/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      const at = range.getBoundingClientRect();
      const isAcross = at.left >= box.left - 1 && at.right <= Math.min(box.right, innerWidth) + 1;
      const isDown = at.top >= box.top - 1 && at.bottom <= Math.min(box.bottom, innerHeight) + 1;
      if (at.width && isAcross && isDown) found.push(word[0]);
    }
  }
  return found;
})"""


def fight(game, foes, troubles):
    return (
        *(f"add {name} {SHEETS[game]}" for name in PLAYERS),
        *(f"add Foe{number} npc" for number in range(foes)),
        *(f"clock Clock{number} 6" for number in range(3)),
        *(f'outcome {PLAYERS[n % 5]} 2 "Trouble{n} at sea"' for n in range(troubles)),
        "fight",
        *["note Rain"] * 40,
    )


def named(foes, troubles):
    counts = {"Foe": foes, "Clock": 3, "Trouble": troubles}
    return {*PLAYERS, *(f"{kind}{n}" for kind, count in counts.items() for n in range(count))}


def stop_the_clock(tv):
    """Pages then turn only by a key, or when the test runs the clock on."""
    tv.clock.install(time=0)
    tv.clock.pause_at(3600)
    tv.reload()
    return tv


def folios(tv):
    return [one for one in tv.locator(".folio:visible").all_text_contents() if one]


@pytest.mark.parametrize("game", SHEETS)
def test_five_players_a_fight_and_three_clocks_fit(serve, visit, game):
    tv = visit(serve(*fight(game, 5, 6), rules=game).link(), TV)
    assert named(5, 6) <= {*tv.evaluate(WORDS_IN_VIEW)}
    assert folios(tv) == ["→ shows earlier lines"]


def test_what_does_not_fit_is_marked_and_comes_round_by_itself(serve, visit):
    tv = stop_the_clock(visit(serve(*fight("lighthouse", 24, 20)).link(), TV))
    expect(tv.get_by_text(re.compile("Page 1 of")).last).to_be_in_viewport()
    seen = {*tv.evaluate(WORDS_IN_VIEW)}
    assert not named(24, 20) <= seen
    for _ in range(3):
        tv.clock.run_for(8_500)
        seen |= {*tv.evaluate(WORDS_IN_VIEW)}
    assert named(24, 20) <= seen


def test_the_log_turns_back_by_hand_and_returns_for_a_new_line(serve, visit):
    gm = serve(*(f"note Line{number}" for number in range(40)))
    tv, seen = stop_the_clock(visit(gm.link(), TV)), set()
    for _ in range(4):
        seen |= {*tv.evaluate(WORDS_IN_VIEW)}
        tv.keyboard.press("ArrowRight")
    assert {f"Line{number}" for number in range(40)} <= seen
    tv.reload()
    tv.keyboard.press("ArrowRight")
    with tv.expect_request(lambda one: "version" in str(one.post_data)):  # it has had every part
        tv.evaluate("window.dispatchEvent(new Event('online'))")
    assert "Line39" not in tv.evaluate(WORDS_IN_VIEW)
    gm.run("note Rain")
    expect(part(tv, "log")).to_contain_text("Rain")
    assert "Rain" in tv.evaluate(WORDS_IN_VIEW)


def test_every_word_of_a_long_handout_is_on_one_of_its_pages(serve, visit, tmp_path):
    words = [f"w{number}" for number in range(3000)]
    prose = "\n\n".join(" ".join(words[at : at + 280]) for at in range(0, 2800, 280))
    items = "\n".join(f"- {one}" for one in words[2800:2840])
    rows = "\n".join("|" + "|".join(words[at : at + 8]) + "|" for at in range(2840, 3000, 8))
    (tmp_path / "notes").mkdir()
    text = f"{prose}\n\n{items}\n\n|a|b|c|d|e|f|g|h|\n{'|-' * 8}|\n{rows}\n"
    (tmp_path / "notes" / "Diary.md").write_text(text, "utf-8")
    (tmp_path / "notes" / "Log.md").write_text(f"First {prose}", "utf-8")
    gm = serve(
        *fight("lighthouse", 5, 6),
        f'notes "{tmp_path / "notes"}"',
        "handout Diary",
        "handout Log",
        "undo",
    )
    tv, seen = stop_the_clock(visit(gm.link(), TV)), set()
    [folio] = folios(tv)
    for _ in range(int(folio.removeprefix("Page 1 of "))):
        seen |= {*tv.evaluate(WORDS_IN_VIEW)}
        tv.keyboard.press("ArrowRight")
    assert {*words} <= seen
    tv.keyboard.press("ArrowRight")
    gm.run("redo")
    expect(part(tv, "shown_handout")).to_contain_text("First")
    assert "First" in tv.evaluate(WORDS_IN_VIEW)


def test_the_tv_fills_its_screen_in_either_scheme(serve, visit):
    gm, backs = serve(*fight("lighthouse", 5, 6)), set()
    for scheme in ("dark", "light"):
        tv = visit(gm.link(), (1920, 1080), scheme)
        size = tv.evaluate("[document.body.scrollWidth, document.documentElement.scrollHeight]")
        assert size == [1920, 1080]
        backs.add(tv.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backs) == 2


def test_a_picture_arrives_whole_on_the_tv(serve, visit, tmp_path):
    Image.linear_gradient("L").resize((900, 1400)).save(tmp_path / "map.png")
    served = serve("add Mira")
    page = visit(served.link(), TV)
    served.run(f'handout "{tmp_path / "map.png"}"')
    picture = page.locator(".shown img")
    expect(picture).to_have_js_property("naturalWidth", 900)
    expect(picture).to_be_in_viewport(ratio=0.99)
