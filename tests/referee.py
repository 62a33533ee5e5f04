"""Running commands at a table with no screen, and reading back what they did."""

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.audience import GM, TABLE
from lighthouse_tui.game.commands import execute
from lighthouse_tui.game.cup import Cup
from lighthouse_tui.game.language.parser import read_request
from lighthouse_tui.game.play import Play


def run(opened, *commands):
    """Gives what the last command did."""
    return [opened.run(command) for command in commands][-1]


def tried(opened, command, campaign=None, rng=None):
    """What a command would do, with nothing saved."""
    play = Play(campaign or opened.campaign, opened.rules, Cup(rng), opened.host)
    execute(read_request(play, command), play)
    return play


def bug_reports(opened):
    return [report.read_text() for report in opened.path.parent.rglob("lighthouse-bug-*")]


def refusal(opened, command):
    """The reason for a refusal that was meant, and that changed nothing."""
    before = opened.campaign, opened.head, opened.path.read_bytes()
    with pytest.raises(Refusal) as caught:
        opened.run(command)
    assert bug_reports(opened) == []
    assert (opened.campaign, opened.head, opened.path.read_bytes()) == before
    return str(caught.value)


def roll(opened, command):
    return opened.run(command).data["roll"]


def sheet(opened, name):
    return next((one for one in opened.campaign.characters if one.name == name), None)


def names(opened, people):
    return [opened.campaign.name_of(who) for who in people]


def acting(opened):
    return opened.campaign.acting and opened.campaign.name_of(opened.campaign.acting)


def order(opened):
    return names(opened, opened.campaign.order.members) if opened.campaign.order else []


def left(opened, name, pool):
    return sheet(opened, name).pools[pool].now


def cast(opened):
    return [one.name for one in opened.campaign.characters]


def running(opened):
    return [one.text for one in opened.campaign.outcomes]


def log(opened, audience=GM):
    """Every line, oldest first."""
    narrator = opened.narrator(audience)
    return [line for step in reversed(list(opened.steps())) for line in narrator.lines(step)]


def story(opened):
    """A sentence for each step that stands, oldest first."""
    narrator = opened.narrator()
    return [narrator.summary(step) for step in reversed(list(opened.steps())) if step.stands]


def seen_by_players(opened):
    """All the words that reach the players, on their screen or in either recap."""
    lines = [line.sentence for line in log(opened, TABLE)]
    sessions = sorted({step.clock.session for step in opened.steps()})
    recaps = [
        tell(one, True)
        for one in sessions
        for tell in (opened.reader().recap, opened.reader().story)
    ]
    return "\n".join([*lines, *recaps])
