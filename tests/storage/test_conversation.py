"""`run` in a real pseudo-terminal, as someone with a screen reader plays it."""

import re
import sys
from pathlib import Path

import pytest

from lighthouse_tui.game.language.parser import read_request
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.reports.spoken import open_lines
from tests.referee import sheet
from tests.typist import SHEETS

PROGRAM = Path(sys.executable).with_name("lighthouse-tui")

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture
def start(new_campaign):
    from tools.terminal import Terminal

    with new_campaign("add Mira body=1 skills=ropes items=Rope", "add Bram") as opened:
        path = opened.path

    def started(*options, **env):
        terminal = Terminal([PROGRAM, "run", path, *options], (200, 100), env)
        terminal.path = path
        return terminal

    return started


def test_a_game_with_completion_history_and_a_refusal(start):
    with start() as game:
        game.wait_for("\n> ")
        game.press("roll Mria body\r", "Not done. Nobody is called")
        game.press("roll mi\t", "> roll Mira ")
        game.press("body #ropes dice=4,1,4\r", "choose skip")
        assert "4 (dropped 1) 4 +1 Body = 9" in game.text and "Result: mixed" in game.text
        assert re.search("Open: Mira, .*mixed.*, Body", game.text, re.IGNORECASE)
        game.press("note Rain\r", "\nRain")
        assert game.text.count("Open: Mira") == 2 and game.text.count("Answer with") == 1
        game.press("choose i\t", "injury item")
        game.press('nj\t"Twisted ankle"\r', "Nothing is open.")
        game.press("half typed\x03", "Cancelled.")
        game.press("\x1b[200~give Bram Coin 2\nshow mira\x1b[201~\r", "  Mira: Twisted ankle")
        game.press("take Bram Coin\r", "loses Coin")
        game.press("\x1b[A\rhelp\r", "Choices: choose, ")
        game.send("\x04")
        assert game.child.wait() == 0
        # Nothing takes over the screen, and no mark is left for a screen reader to spell out.
        assert b"\x1b[?1049h" not in game.output and not re.search("[→·]", game.text)
    opened = OpenCampaign.open(game.path, "watch")
    assert not sheet(opened, "Bram").items and opened.campaign.outcomes[0].text == "Twisted ankle"


def test_a_dumb_terminal_plays_too(start):
    with start(TERM="dumb") as game:
        game.wait_for("\n> ")
        game.press("nonsense\r", "Not done.")
        game.press("fight\r", "It is Mira's turn.")
        game.send("quit\r")
        assert game.child.wait() == 0


def test_a_ready_cost_is_said_with_the_number_that_takes_it(new_campaign):
    opened = new_campaign("add Ada", 'roll Ada body "climb the wall" dice=4,4')
    said = [one.strip() for one in open_lines(opened.scratch())[1] if one.startswith("  cost ")]
    listed = opened.run("costs").data["costs"]
    assert len(said) == len(listed) > 1
    for number, (line, cost) in enumerate(zip(said, listed, strict=True), 1):
        assert line.startswith(f"cost {number}: ") and cost["text"] in line


def test_an_answer_says_what_it_needs(new_campaign):
    opened = new_campaign("add Ada aspects=Bold", "roll Ada fight dice=0,0,0,0", rules="fate")
    assert "  invoke Ada ASPECT reroll: " in "\n".join(open_lines(opened.scratch())[1])


def test_json_at_a_terminal_is_still_for_a_script(start):
    with start("--json") as game:
        game.press("nonsense\r", '"ok": false')
        assert game.child.wait() == 1


@pytest.mark.parametrize("game", ["lighthouse", "forged", "pbta"])
def test_every_way_to_answer_begins_with_its_command(new_campaign, game):
    opened = new_campaign(f"add Ada {SHEETS[game]}", "add Bo", "add Rat npc", rules=game)
    opened.run("ruling Bo mixed"), opened.run("ruling Ada mixed")
    waiting, answers = open_lines(opened.scratch())
    assert waiting[0].startswith("Also open, as on=1: Bo") and waiting[1].startswith("Open: Ada")
    assert read_request(opened.scratch(), answers[-1].strip()).name == "choose skip"
    assert all(one.startswith(("  choose ", "  cost ")) for one in answers[1:]) and answers[2:]
