"""What follows by itself: a roll's costs, its band's effect, and a full track's effect."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.effects import perform
from lighthouse_tui.game.events.base import reacts_to
from lighthouse_tui.game.events.clocks import ClockTicked
from lighthouse_tui.game.events.outcomes import OutcomeBegan, OutcomeEnded, use_outcome
from lighthouse_tui.game.events.pools import PoolChanged
from lighthouse_tui.game.events.rolls import (
    Accepted,
    DamageDealt,
    Regraded,
    Rescored,
    Rolled,
    Ruled,
)
from lighthouse_tui.game.events.things import AbilityUsed
from lighthouse_tui.game.events.tracks import TrackFilled, TrackMoved, held_track
from lighthouse_tui.game.handlers.strikes import land_hit
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.replay import rule_of
from lighthouse_tui.game.results.offers import names_for, values_of
from lighthouse_tui.game.roll.setup import Setup
from lighthouse_tui.game.roll.working import Cost, Dues, Score
from lighthouse_tui.game.sheets.things import weapon_called
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.character import PARTY_SHEET
from lighthouse_tui.game.state.value import PARTY


def _pay(play: Play, costs: Iterable[Cost], choice: Choice, score: Score | None = None) -> None:
    """Play each cost's effect on its payer, unless they have gone."""
    for cost in costs:
        if payer := PARTY_SHEET if cost.who == PARTY else play.campaign.character(cost.who):
            names = names_for(play.campaign, play.rules, choice)
            perform(play, cost.effect, payer, names, values_of(play.rules, choice, score))


def _band_effect(play: Play, choice: Choice) -> list[Cost]:
    band = play.rules.roll_named(choice.roll).band(choice.result_name)
    return [Cost(choice.who, band.does)] if band and band.does else []


def check_costs(play: Play, setup: Setup) -> None:
    """Refuse a roll that is barred, or whose options cannot be paid for."""
    if setup.barred:
        raise Refusal(setup.barred)
    if costs := [one for one in setup.dues.costs if "spend" in one.effect]:
        _pay(
            play.trial(), costs, Choice(0, costs[0].who, "mixed", setup.stat, options=setup.options)
        )


def settle(play: Play, dues: Dues, choice: Choice, score: Score | None = None) -> None:
    """Do all that a roll owes. `choice` has the roll's facts, whether or not it was opened."""
    who, rules = play.sheet(choice.who), play.rules
    if who.edge:
        play.update(replace(who, edge=False))
    if dues.spends:
        play.record(PoolChanged(who.ref, dues.spends, -1, "spending"))
    for name in dues.abilities:
        play.record(AbilityUsed(who.ref, name))
    _pay(play, dues.costs, choice, score)
    for outcome in dues.uses:
        use_outcome(play, outcome)
    _pay(play, _band_effect(play, choice), choice, score)
    attack = dues.attack
    if attack and attack.damage is not None and rules.attack:
        if {choice.result, choice.band}.isdisjoint(rules.attack.hits):
            return
        if attack.target is None:
            play.record(DamageDealt(who.ref, attack.damage, attack.arithmetic))
        elif target := play.campaign.character(attack.target):
            weapon = weapon_called(play.campaign, rules, who, attack.weapon)
            dealt, facts = (attack.damage, attack.arithmetic), values_of(rules, choice, score)
            land_hit(play, who, target, dealt, attack.pierces, weapon, facts)


@reacts_to(Rolled)
def _after_a_roll(play: Play, event: Rolled) -> None:
    facts = event.choice
    if not facts:
        rule = rule_of(event, play.rules)
        band = rule.band(event.result) or rule.bands[0]
        name = "attack" if event.attack else event.name
        facts = Choice(
            0, event.who, band.result, event.stat, band=band.key, roll=name, options=event.options
        )
    if not facts.owed:
        settle(play, event.dues, facts, event.score)


@reacts_to(Ruled)
def _after_a_ruling(play: Play, event: Ruled) -> None:
    if not (event.choice.owed or event.choice.unrolled or event.leads_group):
        _pay(play, _band_effect(play, event.choice), event.choice)


@reacts_to(Accepted)
def _after_accepting(play: Play, event: Accepted) -> None:
    if event.choice.owed:
        settle(play, event.choice.owed, event.choice)


@reacts_to(Regraded, Rescored, before=True)
def _change_of_band(play: Play, event: Regraded | Rescored) -> None:
    """Take back what the old band gave, and do the new band's effect."""
    new, latest = event.choice, play.campaign.latest
    if isinstance(event, Rescored):
        _pay(play, event.costs, new)
    known = (*play.campaign.choices, *filter(None, [latest.choice if latest else None]))
    old = next((one for one in known if one.number == new.number), None)
    if not old or old.owed or old.result_name == new.result_name:
        return
    trial = play.trial()
    with suppress(Refusal):
        _pay(trial, _band_effect(play, old), old)
    for given in (one for one in trial.events if not one.follows):
        if isinstance(given, TrackMoved | PoolChanged | ClockTicked) and given.by:
            undone = replace(given, by=-given.by)
            if isinstance(undone, PoolChanged):
                undone = replace(undone, reason="healing" if undone.by > 0 else "spending")
            play.record(undone)
        elif isinstance(given, OutcomeBegan):
            for outcome in play.campaign.twins_of(given.outcome)[-1:]:
                play.record(OutcomeEnded(outcome))
    _pay(play, _band_effect(play, new), new)


REVERSIBLE = ("gain", "damage", "heal", "tick", "outcome", "note")  # what a regrade can take back


@reacts_to(PoolChanged)
def _when_empty(play: Play, event: PoolChanged) -> None:
    effect, lost = play.rules.pool(event.pool).when_empty, -event.by - event.soaked
    if effect and event.reason == "damage" and lost > 0 and event.level and not event.level.now:
        facts = {"excess": lost + event.moved, "emptied": event.moved < 0}
        perform(play, effect, play.sheet(event.who), {}, facts)


@reacts_to(TrackFilled)
def _when_full(play: Play, event: TrackFilled) -> None:
    track = held_track(play, event.who, event.track)
    if track and track.when_full and track.when_full.does:
        perform(play, track.when_full.does, play.sheet(event.who), {}, {"excess": event.excess})
