"""Throwing the dice of a roll, for the truth and for what the players know."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.audience import TABLE
from lighthouse_tui.game.cup import Cup, Faces
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.roll.asked import Asked
from lighthouse_tui.game.roll.dice import Fell, Handful, dealt, throw
from lighthouse_tui.game.roll.grading import Graded
from lighthouse_tui.game.roll.setup import Setup, attack_kind, set_up
from lighthouse_tui.game.roll.working import Attack
from lighthouse_tui.game.rules.rolls import RollRule
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.strikes import strike_of
from lighthouse_tui.game.sheets.things import weapon_called
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.visibility import as_known
from lighthouse_tui.words import dotted


class Made(NamedTuple):
    """One character's roll. `seen` is the roll without the secrets that bore on it."""

    who: Character
    setup: Setup
    graded: Graded
    seen: tuple[Setup, Graded] | None
    attack: Attack | None


def known_setup(campaign: Campaign, rules: Ruleset, asked: Asked, who: Character) -> Setup:
    """The roll's setup without secrets. An NPC's keeps them, since players never see it."""
    if who.npc:
        return set_up(campaign, rules, asked, who)
    if asked.helper and asked.helper.secret:
        asked = replace(asked, helper=None)
    return set_up(as_known(campaign, TABLE), rules, asked, who)


def typed_by(rule: RollRule, dice: Handful) -> str:
    """The argument that takes a group's real faces."""
    return "against" if dice.opposes and rule.against else "dice"


def _real_dice(play: Play, asked: Asked, *shapes: list[Setup]) -> list[list[Faces]]:
    """The typed faces, by roller and group, dealt to the first of the shapes that they fit."""
    rule = shapes[0][0].throw.rule
    found: list[list[Faces]] = [[None] * len(rule.dice) for _ in asked.who]
    for option, typed in (("dice", asked.dice), ("against", asked.against)):
        problems = []
        for setups in shapes:
            places = [
                (roller, group, dice)
                for roller, setup in enumerate(setups)
                for group, dice in enumerate(setup.throw.handfuls)
                if typed_by(rule, dice) == option
            ]
            faces = play.cup.offered(sum(dice.count for *_, dice in places), typed)
            try:
                shares = [] if faces is None else dealt(faces, [dice for *_, dice in places])
            except Refusal as refusal:
                problems.append(refusal)
                continue
            for (roller, group, _), share in zip(places, shares, strict=False):
                found[roller][group] = share
            break
        else:
            raise Refusal(f"{'The opposing dice: ' if option == 'against' else ''}{problems[0]}")
    return found


def purpose_of(rule: RollRule, dice: Handful) -> str:
    """The name under which the cup keeps a group's faces."""
    first = next(one for one in rule.dice if one.opposes == dice.opposes)
    return dice.name if first.name != dice.name else "against" if dice.opposes else "roll"


def _thrown(
    cup: Cup, purpose: str, true: Handful, known: Handful, typed: Faces
) -> tuple[Fell, Fell]:
    """The true faces of a group of dice, and those that players see, which no secret changes."""
    shown = known if typed is None or len(typed) in (known.count, 1) else true
    is_total = typed is not None and len(typed) == 1 and not shown.is_summed
    fell = throw(cup, true if is_total and shown.count != 1 else shown, typed, purpose)
    if true[1:3] == known[1:3] or (
        typed is not None and true.faces == known.faces and len(fell) == true.count
    ):
        return fell, fell
    same = fell if true.faces == known.faces and len(fell) == shown.count else ()
    more = true._replace(count=max(0, true.count - len(same)), is_summed=False)
    return (*same[: true.count], *throw(cup, more, None, f"{purpose} unseen")), fell


def throw_for(play: Play, asked: Asked) -> Iterator[Made]:
    """Throw for each roller in turn. The cup stays a roller's until the next one is asked for."""
    now, rules = play.campaign, play.rules
    setups = [set_up(now, rules, asked, who) for who in asked.who]
    if barred := next((one.barred for one in setups if one.barred), ""):
        raise Refusal(barred)
    has_secrets = as_known(now, TABLE) is not now or (asked.helper and asked.helper.secret)
    known = [known_setup(now, rules, asked, who) for who in asked.who] if has_secrets else setups
    # A refusal that counted the true dice would tell a player that they differ.
    real = _real_dice(play, asked, known, *([setups] if play.asker.role == "gm" else []))
    for who, setup, expected, typed in zip(asked.who, setups, known, real, strict=True):
        play.cup.hand_to(who.id, [one.id for one in asked.who])
        groups = zip(setup.throw.handfuls, expected.throw.handfuls, typed, strict=True)
        rule, attack = setup.throw.rule, _attack(play, asked, who)
        pairs = [_thrown(play.cup, purpose_of(rule, one[0]), *one) for one in groups]
        true = [fell for fell, _ in pairs]
        shown = [
            fell[: dice.count]
            for (_, fell), dice in zip(pairs, expected.throw.handfuls, strict=True)
        ]
        is_alike = (setup.throw, setup.working) == (expected.throw, expected.working)
        seen = None if is_alike else (expected, expected.throw.graded(shown))
        yield Made(who, setup, setup.throw.graded(true), seen, attack)


def _attack(play: Play, asked: Asked, who: Character) -> Attack | None:
    """An attack and its damage, which is always rolled so that bad dice are refused on a miss."""
    now, rules = play.campaign, play.rules
    if asked.roll != "attack" or not rules.attack:
        return None
    own = weapon_called(now, rules, who, asked.weapon)
    if asked.weapon and not own:
        raise Refusal(f"{who.name} has no weapon called {asked.weapon}.")
    kind = attack_kind(now, rules, asked, who)
    target = asked.target if isinstance(asked.target, Character) else None
    given = asked.damage or asked.harm_dealt
    strike = None if asked.move else strike_of(now, rules, who, own, target, given)
    damage, arithmetic = play.cup.amount(strike.amount) if strike else (None, "")
    arithmetic = dotted(arithmetic, strike.causes if strike else "")
    means = ", ".join(
        filter(None, [kind.name if kind else rules.stat(asked.stat).shown, asked.weapon])
    )
    pierces = strike.pierces if strike else 0
    return Attack(target.ref if target else None, means, damage, arithmetic, asked.weapon, pierces)
