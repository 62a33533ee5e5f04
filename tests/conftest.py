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
