"""Rolls, attacks, threats and rulings: whatever gives a result and opens a choice."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.dice.expression import Dice, Expression, dice_in
from lighthouse_tui.dice.notation import parse
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    AMOUNT,
    DICE,
    POOL,
    ROLLERS,
    SECRET,
    TAGS,
    TEXT,
    WHO,
    everyone_in,
    field,
    from_screen,
    one_of,
    optional,
    word,
)
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.events.battle import join_battle
from lighthouse_tui.game.events.rolls import Attack, DiceRolled, Regraded, Rolled, Ruled, Threatened
from lighthouse_tui.game.handlers import own_rolls
from lighthouse_tui.game.handlers.attempts import (
    attack_params,
    gear_of,
    other_roll_params,
    roll_params,
    rollers,
    set_up,
    stat_and_move,
)
from lighthouse_tui.game.handlers.log import STEP, why_not_regrade
from lighthouse_tui.game.handlers.pools import roll_amount
from lighthouse_tui.game.host import Amendment
from lighthouse_tui.game.offers import with_result
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, Given, MenuEntry, register, topic
from lighthouse_tui.game.roll_rules import OtherRoll
from lighthouse_tui.game.rolls import attack as d20
from lighthouse_tui.game.rolls.bearing import Setup
from lighthouse_tui.game.rolls.throw import Banded
from lighthouse_tui.game.rolls.working import Opposition, Roll, Score
from lighthouse_tui.game.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.value import to_plain
from lighthouse_tui.game.weapons import Gear
from lighthouse_tui.words import capital, counted, fold

command = topic("Rolls")


def _grades(play: Play, given: Given) -> list[str]:
    has_hits = play.rules.attack and play.rules.attack.mechanic == "d20"
    return [
        *dict.fromkeys(
            [
                *(name for rule in (play.rules.roll, *play.rules.rolls) for name in rule.names),
                *(d20.RESULTS if has_hits else ()),
            ]
        )
    ]


@command(
    "roll",
    roll_params,
    key="r",
    label="Roll",
    also="check test",
    players=own_rolls.MAIN_ROLL,
)
def roll(play: Play, **given: Any) -> None:
    """Roll for a character, or for several at once."""
    _throw_each(play, given, lambda who: None)


def _other_roll(name: str, play: Play, /, **given: Any) -> None:
    _throw_each(play, given, lambda who: None, name)


@register
def _other_rolls(rules: Ruleset) -> list[Command]:
    return [
        Command(
            rule.name,
            f"{rule.shown}: a roll of its own kind.",
            partial(_other_roll, rule.name),
            tuple(other_roll_params(rule)),
            "Rolls",
            menus=(MenuEntry("clock" if rule.of_clock else "character", rule.key, rule.shown),),
            players=own_rolls.other_roll(rule),
        )
        for rule in rules.rolls
    ]


@command(
    "attack",
    attack_params,
    key="a",
    label="Attack",
    when=lambda rules: rules.attack and rules.attack.mechanic == "d20",
)
def attack(
    play: Play, damage: Expression | None = None, weapon: Gear | None = None, **given: Any
) -> None:
    """Attack a character, or an Armor Class. A hit deals the damage."""
    target = given["target"].ref if isinstance(given["target"], Character) else None

    def aim(who: Character) -> Attack:
        own = weapon and _own_weapon(play, who, weapon)
        amount = damage or (parse(own.damage) if own and own.damage else None)
        # Rolled first, so that dice that cannot be rolled are refused on a miss as on a hit.
        dealt = roll_amount(play, amount) if amount else (None, "")
        return Attack(target, ", ".join([given["kind"], *([own.name] if own else [])]), *dealt)

    _throw_each(play, given, aim)


@command(
    "attack",
    attack_params,
    key="a",
    label="Attack",
    when=lambda rules: rules.attack and rules.attack.mechanic == "roll",
)
def rolled_attack(
    play: Play, harm_dealt: int | None = None, weapon: Gear | None = None, **given: Any
) -> None:
    """Attack with a roll. Unless it fails, it deals its full Harm."""
    assert play.rules.attack
    join_battle(play)
    label, unarmed = play.rules.stat(given["stat"]).shown, play.rules.attack.harm

    def aim(who: Character) -> Attack:
        own = weapon and _own_weapon(play, who, weapon)
        amounts = (harm_dealt, own.number if own else None, who.numbers[unarmed])
        damage = max(0, next(one for one in amounts if one is not None))
        return Attack(given["target"].ref, ", ".join([label, *([own.name] if own else [])]), damage)

    _throw_each(play, given, aim)


def _own_weapon(play: Play, who: Character, weapon: Gear) -> Gear:
    for own in gear_of(who, play.rules, "weapon"):
        if fold(own.name) == fold(weapon.name):
            return own
    raise Refusal(f"{who.name} has no weapon called {weapon.name}.")


def _shared_out(faces: Faces, counts: list[int], is_summed: bool = False) -> Sequence[Faces]:
    """Real dice for several, in order: all their faces, or one total for each."""
    if faces is None or len(counts) == 1:
        return [faces] * len(counts)
    if is_summed and len(faces) == len(counts):
        counts = [1] * len(counts)
    if len(faces) != sum(counts):
        each = " + ".join(map(str, counts))
        raise Refusal(
            f"They take {counted(sum(counts), 'die', 'dice')} ({each}), not {len(faces):,}."
        )
    ends = list(accumulate(counts))
    return [faces[end - count : end] for count, end in zip(counts, ends, strict=True)]


def _throw_each(
    play: Play, given: Given, aim: Callable[[Character], Attack | None], name: str = ""
) -> None:
    people = rollers(play, given)
    if is_own := play.asker.role == "player" and not play.is_replay:
        own_rolls.check_own_roll(play, people[0], given, name)
    setups = [set_up(play, who, given, name) for who in people]
    if is_own:
        given = given | {"dice": own_rolls.fitted_dice(play, people[0], given, name, setups[0])}
    real: dict[str, Sequence[Faces]] = {
        "dice": [None] * len(people),
        "against": [None] * len(people),
    }
    real |= {
        handfuls[0].option: _shared_out(
            given.get(handfuls[0].option),
            [one.count for one in handfuls],
            all(one.is_summed for one in handfuls),
        )
        for handfuls in zip(*(setup.throw.handfuls for setup in setups), strict=True)
    }
    rolls = []
    for at, (who, setup) in enumerate(zip(people, setups, strict=True)):
        play.cup.hand_to(who.id, [one.id for one in people])
        attack = aim(who)
        rolled, against = setup.throw.roll(play.cup, real["dice"][at], real["against"][at])
        rolled = replace(rolled, difficulty=setup.difficulty)
        dice_say = rolled.band or rolled.result or ""
        if heard := next((b for b in setup.throw.bands if b.key == play.heard.get(who.id)), None):
            rolled = replace(rolled, result=setup.throw.tone(heard), band=rolled.band and heard.key)
        choice = _choice_for(play, who, name, setup, given, rolled, against)
        move = stat_and_move(play, given)[1]
        label = (
            f"{move.name} ({setup.label})"
            if move and setup.label
            else move.name
            if move
            else setup.label
        )
        working, attempt = replace(setup.working, against=against), given.get("attempt", "")
        together = at > 0 or play.keeps_results
        event = Rolled(
            who.ref, label, rolled, working, attempt, setup.spends, choice, attack, together, name
        )
        event = replace(event, dice_say="" if dice_say == event.result else dice_say)
        clock, secret = given["clock"].id if "clock" in given else 0, given.get("secret", False)
        play.record(
            replace(event, payments=setup.payments, uses=setup.uses, clock=clock, secret=secret)
        )
        rolls.append(to_plain(rolled))
    if len(people) == 1:
        play.data["roll"] = rolls[0]
    if "clock" not in given and people != [*given["who"][:1]]:
        play.data["rolls"] = [
            {"who": who.name} | one for who, one in zip(people, rolls, strict=True)
        ]


def _choice_for(
    play: Play,
    who: Character,
    name: str,
    setup: Setup,
    given: Given,
    rolled: Roll,
    against: Opposition | None,
) -> Choice | None:
    throw, rules = setup.throw, play.rules
    if not isinstance(throw, Banded) or not rolled.band:
        return None
    if isinstance(throw.rule, OtherRoll) and not throw.rule.opens_choice:
        return None
    stat, move = stat_and_move(play, given)
    facts: Given = {key: given[key] for key in ("tags", "attempt", "secret") if key in given}
    facts |= {"helper": given["helper"].ref} if "helper" in given else {}
    facts |= {"versus": given["versus"].who.ref} if "versus" in given else {}
    facts |= {"secret": True} if "clock" in given and given["clock"].secret else {}
    if against and throw.rule.target:
        facts["damage"] = max(0, rolled.total - against.total)
    if not name and "target" not in given and any(one.after for one in rules.options):
        facts["score"] = Score(throw.plan, rolled.dice, rolled.kept, rolled.total, against)
    number = play.new_choice_number(who.id, len(rollers(play, given)) == 1)
    choice = Choice(
        number, who.ref, "mixed", stat, pool=setup.spends, rating=rolled.rating,
        roll=name, move=move.name if move else "", options=setup.options,
        by_player=play.by_player, **facts,
    )  # fmt: skip
    return with_result(choice, rolled.band, rules)


@command(
    "threat",
    lambda rules: [
        ROLLERS,
        word("amount", AMOUNT, capital(rules.words.damage)),
        *([word("pool", POOL, "May pay in")] if rules.pools else []),
        DICE,
    ],
    key="T",
    label="Threat",
    also="trap hazard save",
    when=lambda rules: rules.threats,
)
def threat(
    play: Play, who: tuple[Character, ...], amount: Expression, pool: str = "", dice: Faces = None
) -> None:
    """Roll a trap's damage for each one caught, and let the player choose how to pay."""
    people, count = everyone_in(play, who), sum(one.count for one in dice_in(amount))
    sides = len(amount.faces) if isinstance(amount, Dice) else 0
    is_plain_sum = count > 1 and sides > 0 and amount == parse(f"{count}d{sides}")
    shares = _shared_out(dice, [count] * len(people), is_plain_sum)
    for one, faces in zip(people, shares, strict=True):
        play.cup.hand_to(one.id, [other.id for other in people])
        total, arithmetic = roll_amount(play, amount, faces)
        limits.check(total, limits.NUMBER, "for a threat's damage")
        choice = Choice(play.new_choice_number(one.id), one.ref, "threat", pool=pool, damage=total)
        play.record(Threatened(choice, arithmetic))


@command(
    "ruling",
    [
        word("who", WHO),
        word("result", one_of("a result", lambda play, given: play.rules.roll.names)),
        optional("attempt", TEXT, "What happened"),
        TAGS,
        SECRET,
    ],
    key="G",
    label="Ruling",
)
def ruling(play: Play, who: Character, result: str, **facts: Any) -> None:
    """Give a result with no dice."""
    number = play.new_choice_number(who.id, True)
    blank = Choice(number, who.ref, "mixed", by_player=play.by_player, **facts)
    choice = with_result(blank, result, play.rules)
    play.record(Ruled(choice, secret=choice.secret))


@command(
    "regrade",
    [
        word("result", one_of("a result", _grades)),
        field("step", STEP),
        field("who", WHO),
        from_screen("roll", int),
    ],
    menus=(MenuEntry("step", "g", "Regrade", why_not_regrade),),
    amends=True,
)
def regrade(
    play: Play, result: str, step: int = 0, who: Character | None = None, roll: int = 0
) -> None:
    """Change the latest roll's result, or an older one's, and its choices with it."""
    if step or who:
        play.amendment = Amendment(step or 1, result=result, who=who.ref if who else None)
        return
    latest = play.campaign.latest
    if latest and latest.state != "open":
        cause = "was an attack" if latest.state == "attack" else "has had its choice made"
        raise Refusal(f"The latest roll {cause}, so undo it, or give its step= from history.")
    if not latest or not (old := latest.choice) or roll not in (0, old.number):
        raise Refusal("There is no roll to regrade.")
    play.pin(roll=old.number)
    if not play.rules.roll_named(old.roll).band(result):
        raise Refusal(
            f"Only an attack can be a {result}."
            if result in d20.RESULTS
            else f"That roll has no {result}."
        )
    new = with_result(old, result, play.rules)
    if new == old:
        raise Refusal(f"The latest roll is graded {result} already.")
    play.record(Regraded(new, old.result_name, secret=old.secret))


@command("dice", [word("expression", AMOUNT, "Dice"), DICE, SECRET], key="D", label="Dice")
def any_dice(play: Play, expression: Expression, dice: Faces = None, secret: bool = False) -> None:
    """Roll any dice, such as 4d6kh3 + 2."""
    rolled = play.cup.evaluate(expression, dice, "amount")
    roll = Roll(rolled.dice, rolled.kept, rolled.total)
    play.record(DiceRolled(str(expression), rolled.shown, roll, secret=secret))
    play.data["roll"] = to_plain(roll)
