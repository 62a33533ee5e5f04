from ipaddress import ip_address
from random import Random

import pytest

from lighthouse_tui.game import registry
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage import rulesets
from lighthouse_tui.web import addresses
from tests.phoning import Served, usual_ports


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real settings folder."""
    monkeypatch.setenv("LIGHTHOUSE_TUI_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """A test that hosts with no address or port listens on loopback, on ports of its own."""
    monkeypatch.setattr(addresses, "USUAL_PORTS", usual_ports())
    monkeypatch.setattr(addresses, "_local_address", lambda: ip_address("127.0.0.1"))


@pytest.fixture
def new_campaign(tmp_path):
    """Opens a new campaign under any rules, and runs some commands on it."""
    made = []

    def make(*commands, rules="lighthouse", mode="screen", **options):
        path = tmp_path / f"campaign{len(made) or ''}.toml"
        OpenCampaign.create(path, rules, **options)
        made.append(OpenCampaign.open(path, mode, Random(1)))
        for command in commands:
            made[-1].run(command)
        return made[-1]

    yield make
    for one in made:
        one.close()


@pytest.fixture
def opened(new_campaign):
    return new_campaign()


@pytest.fixture
def open_screen(tmp_path):
    """Opens the screen on a path. A bug that the screen survived still fails the test."""
    from tests.playing import GM

    screens = []

    def make(path=None, **options):
        screens.append(GM(path, **options))
        return screens[-1]

    yield make
    for one in screens:
        one.quit()
    assert [report.read_text() for report in tmp_path.rglob("lighthouse-bug-*")] == []


@pytest.fixture
def play(new_campaign, open_screen):
    """Opens the screen on a new campaign, after some commands."""

    def make(*commands, rules="lighthouse", **options):
        with new_campaign(*commands, rules=rules) as opened:
            path = opened.path
        return open_screen(path, **options)

    return make


@pytest.fixture
def serve(new_campaign, tmp_path):
    """Hosts a new campaign on loopback, after some commands. A bug that it survived still fails."""
    made = []

    def make(*commands, rules="lighthouse", **options):
        made.append(Served(new_campaign(*commands, rules=rules, title="Saltmere"), **options))
        return made[-1]

    yield make
    for one in made:
        one.close()
    assert [report.read_text() for report in tmp_path.rglob("lighthouse-bug-*")] == []


@pytest.fixture
def own_commands(monkeypatch):
    """Lets a test register commands that do not outlive it. They are remembered by ruleset."""
    monkeypatch.setattr(registry, "MAKERS", [*registry.MAKERS])
    rulesets._shipped.cache_clear()
    yield
    rulesets._shipped.cache_clear()
