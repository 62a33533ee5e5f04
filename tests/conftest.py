from random import Random

import pytest

from lighthouse_tui.table import Table


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real settings folder."""
    monkeypatch.setenv("LIGHTHOUSE_TUI_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture
def new_table(tmp_path):
    """Opens a new campaign under any rules, and runs some commands on it."""
    opened = []

    def make(*commands, rules="lighthouse", mode="screen", **options):
        path = tmp_path / f"campaign{len(opened) or ''}.toml"
        Table.create(path, rules, **options)
        opened.append(Table.open(path, mode, Random(1)))
        for command in commands:
            opened[-1].run(command)
        return opened[-1]

    yield make
    for one in opened:
        one.close()


@pytest.fixture
def table(new_table):
    return new_table()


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
def play(new_table, open_screen):
    """Opens the screen on a new campaign, after some commands."""

    def make(*commands, rules="lighthouse", **options):
        with new_table(*commands, rules=rules) as table:
            path = table.path
        return open_screen(path, **options)

    return make
