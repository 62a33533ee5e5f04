"""A corrected story is the story played afresh, unless the reply says how it differs."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.audience import TABLE
from lighthouse_tui.game.commands import execute
from lighthouse_tui.game.cup import Cup
from lighthouse_tui.game.language.parser import read_request
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.state.conform import conform
from lighthouse_tui.game.visibility import view_for
from lighthouse_tui.reports.sheet import sheet_data
from lighthouse_tui.storage.rulesets import SHIPPED
from lighthouse_tui.words import cited
from tests.referee import bug_reports
from tests.typist import SHEETS, typed_command

# These pick what they mean by its place or by a name that a correction may give to another.
UNSTEADY = ("add", "spawn", "start", "set", "star", "clock", "regrade", "offer")


def facts(campaign, rules):
    data = sheet_data(campaign, rules)
    for choice in data["pending"]:
        del choice["number"]
    return data, sheet_data(view_for(campaign, rules, TABLE), rules), campaign.tally


def next_command(opened, rng):
    unsteady = (*UNSTEADY, *(kind.name for kind in opened.rules.clocks))
    while True:
        command = typed_command(opened, rng)
        if not command.startswith(unsteady) and " on=" not in command and "dice=" not in command:
            return command


def played(opened, rng, count):
    """The commands that were steps, with the words that each was given by the program."""
    commands = []
    while len(commands) < count:
        command = next_command(opened, rng)
        try:
            if opened.run(command).is_step:
                commands.append(command)
        except Refusal:
            assert bug_reports(opened) == [], command
    return commands


WORDS = {"text", "tags", "toward"}


def choice_numbers(made):
    return [number for purpose, number in made if purpose.startswith("choice")]


def read_as_corrected(play, command):
    """A roll is made without whatever it switched on or off that a correction has taken away."""
    while True:
        try:
            return read_request(play, command)
        except Refusal as refusal:
            switches = re.finditer(r' with(?:out)?=(?:"([^"]*)"|(\S+))', command)
            gone = [
                one[0] for one in switches if f"called {cited(one[1] or one[2])}" in str(refusal)
            ]
            if not gone:
                raise
            command = command.replace(gone[0], "")


def afresh(opened, start, commands):
    """From the typed commands, with each step's dice, suggested words and answered roll."""
    steps = list(opened.standing_steps())[: len(commands)][::-1]
    campaign, numbers = start, {}
    for command, step in zip(commands, steps, strict=True):
        play = Play(campaign, opened.rules, Cup(Random(0), step.what.thrown), opened.host)
        request, decided = read_as_corrected(play, command), step.what.request.arguments
        if request.name == "cost":  # the log has the choice that it stood for
            request = replace(step.what.request, arguments=dict(decided))
        if "on" in decided:
            request.arguments["on"] = numbers[decided["on"]]
            request.arguments.update({name: decided[name] for name in WORDS & decided.keys()})
        execute(request, play)
        numbers.update(zip(choice_numbers(step.what.made), choice_numbers(play.made), strict=True))
        campaign = conform(play.campaign, opened.rules)
    return campaign


@pytest.mark.parametrize("rules", SHIPPED)
def test_a_correction_gives_what_fresh_play_would_or_says_why_not(new_campaign, rules, seeds=6):
    cast = [f"add {who} {SHEETS[rules]}" for who in ("Ada", "Bo", "Rat npc", "Umbra npc secret")]
    opened, compared = new_campaign(*cast, "clock Tide 3 every=turn", rules=rules), 0
    for seed in range(2 * seeds):
        if min(seed, compared) >= seeds:  # more are played only where few stories could be compared
            break
        rng, start = Random(f"{rules} {seed}"), opened.campaign
        commands = played(opened, rng, 10)
        for _ in range(5):
            place, other = rng.randrange(len(commands) - 1), next_command(opened, rng)
            others = [] if rng.random() < 0.4 else [other]
            asked = f"{'correct' if others else 'strike'} {len(commands) - place} {''.join(others)}"
            try:
                said = opened.run(asked).text
            except Refusal:
                assert bug_reports(opened) == [], asked
                continue
            if "Goes with it" not in said and "Stands as it was heard" not in said:
                story = [*commands[:place], *others, *commands[place + 1 :]]
                fresh = afresh(opened, start, story)
                assert facts(opened.campaign, opened.rules) == facts(fresh, opened.rules), story
                compared += 1
            opened.run("undo")
        for _ in commands:
            opened.run("undo")
    assert compared >= seeds


@pytest.mark.parametrize("switch", ["with", "without"])
def test_a_roll_stands_without_something_struck_that_it_named(new_campaign, switch):
    opened = new_campaign("add Ada")
    start, roll = opened.campaign, f"roll Ada body #climbing {switch}=Lame dice=4,4"
    opened.run("outcome Ada 3 Lame #climbing")
    opened.run(roll)
    opened.run("strike 2")
    fresh = afresh(opened, start, [roll])
    assert facts(opened.campaign, opened.rules) == facts(fresh, opened.rules)
    assert next(opened.standing_steps()).what.events[0].roll.total == 8
