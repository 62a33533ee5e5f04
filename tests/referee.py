"""Running commands at a table with no screen, and reading back what they did."""

import pytest

from lighthouse_tui.errors import Refusal


def run(table, *commands):
    """Gives what the last command did."""
    return [table.run(command) for command in commands][-1]


def bug_reports(table):
    return [report.read_text() for report in table.path.parent.rglob("lighthouse-bug-*")]


def refusal(table, command):
    """The reason for a refusal that was meant, and that changed nothing."""
    before = table.campaign, table.head, table.path.read_bytes()
    with pytest.raises(Refusal) as caught:
        table.run(command)
    assert bug_reports(table) == []
    assert (table.campaign, table.head, table.path.read_bytes()) == before
    return str(caught.value)


def roll(table, command):
    return table.run(command).data["roll"]


def sheet(table, name):
    return table.campaign.character(name)


def left(table, name, pool):
    return sheet(table, name).pools[pool].now


def cast(table):
    return [one.name for one in table.campaign.characters]


def running(table):
    return [one.text for one in table.campaign.outcomes]


def log(table):
    """Every entry, oldest first."""
    return [entry for step in reversed(list(table.steps())) for entry in step.entries]


def seen_by_players(table):
    """All the words that reach the players, on their screen or in their recap."""
    secrets = table.campaign.secrets
    lines = [public.sentence for entry in log(table) if (public := entry.for_players(secrets))]
    sessions = range(1, table.campaign.clock.session + 1)
    return "\n".join([*lines, *(table.host.recap(session, True) for session in sessions)])
