"""Any run of commands, sensible or not, keeps the promises that every command makes."""

import re
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from lighthouse_tui.errors import Refusal
from lighthouse_tui.storage.rulesets import SHIPPED
from lighthouse_tui.storage.saves import read_save
from tests.referee import bug_reports, seen_by_players
from tests.typist import SHEETS, typed_command


class Evening(RuleBasedStateMachine):
    def __init__(self, opened, played):
        super().__init__()
        self.opened, self.played = opened, played
        self.past, self.future = [], []

    @rule(seed=st.integers(0, 2**32))
    def run_some_commands(self, seed):
        rng = Random(f"{seed} {len(self.played)}")
        for _ in range(5):
            self.run(typed_command(self.opened, rng))

    def run(self, command):
        before, head = self.opened.campaign, self.opened.head
        try:
            done = self.opened.run(command)
        except Refusal as refusal:
            assert bug_reports(self.opened) == [], command
            # The check of last resort names a key of the save; no command should need it.
            assert not re.search(r"past a limit|\w\[\d+\]", str(refusal)), command
            done = None
        if done and done.is_step:
            self.played.append(command)
            self.past.append(before)
            self.future.clear()
        else:
            assert (self.opened.campaign, self.opened.head) == (before, head), command

    @rule()
    def undo(self):
        self.travel("undo", self.past, self.future)

    @rule()
    def redo(self):
        self.travel("redo", self.future, self.past)

    def travel(self, command, ahead, behind):
        if ahead:
            behind.append(self.opened.campaign)
            self.opened.run(command)
            assert self.opened.campaign == ahead.pop()

    @invariant()
    def pools_stay_in_range(self):
        pools = [pool for one in self.opened.campaign.characters for pool in one.pools.values()]
        assert all(0 <= pool.now <= pool.max for pool in pools)

    @invariant()
    def the_save_opens_as_the_same_campaign(self):
        assert read_save(self.opened.path).campaign == self.opened.campaign

    def teardown(self):
        assert "Umbra" not in seen_by_players(self.opened)


@pytest.mark.parametrize("rules", SHIPPED)
def test_any_evening_keeps_the_promises(new_campaign, rules):
    cast = [f"add {who} {SHEETS[rules]}" for who in ("Ada", "Bo", "Rat npc", "Umbra npc secret")]
    played = []

    def begin():
        return Evening(new_campaign(*cast, "clock Tide 3 every=turn", rules=rules), played)

    quick = settings(
        max_examples=4, stateful_step_count=15, derandomize=True, deadline=None, database=None,
        suppress_health_check=list(HealthCheck),
    )  # fmt: skip
    run_state_machine_as_test(begin, settings=quick)
    assert len({command.split()[0] for command in played}) >= 8
