"""Rolls, attacks, threats and rulings: whatever gives a result and opens a choice."""

import re
from functools import partial
from typing import Any

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.dice.expression import Dice, Expression, dice_in
from lighthouse_tui.dice.notation import parse
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.activities.task import activities_in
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
from lighthouse_tui.game.effects import perform
from lighthouse_tui.game.events.battle import begin_own_turn, join_battle
from lighthouse_tui.game.events.rolls import DiceRolled, Regraded, Rolled, Ruled, Threatened
from lighthouse_tui.game.handlers import own_rolls
from lighthouse_tui.game.handlers.log import STEP
from lighthouse_tui.game.host import Amendment
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, Given, MenuEntry, Param, Subject, register, topic
from lighthouse_tui.game.replay import rule_of, why_not_regrade
from lighthouse_tui.game.results.offers import tone_of, values_of, with_result
from lighthouse_tui.game.roll.asked import Asked, asked_in, roll_params
from lighthouse_tui.game.roll.dice import Handful, dealt
from lighthouse_tui.game.roll.grading import GIVEN, Graded, margin_of
from lighthouse_tui.game.roll.setup import Setup
from lighthouse_tui.game.roll.throwing import Made, throw_for
from lighthouse_tui.game.roll.working import Dues, Roll, Shown, Term
from lighthouse_tui.game.rules.rolls import Band, RollRule
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.things import of_sort
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.value import to_plain
from lighthouse_tui.game.visibility import looks_alike
from lighthouse_tui.words import capital, dotted

command = topic("Rolls")


def _grades(play: Play, given: Given) -> list[str]:
    return [*dict.fromkeys(name for rule in play.rules.all_rolls.values() for name in rule.names)]


def _roll(roll: str, play: Play, /, **given: Any) -> None:
    asked = asked_in(play, roll, given)
    if play.asker.role == "player" and not play.is_replay:
        own_rolls.check_own_roll(play, asked, given)
    if roll == "attack":
        join_battle(play)
    for one in asked.who if play.campaign.battle and not asked.secret else ():
        begin_own_turn(play, one.ref)
    rolls: list[tuple[str, dict[str, Any]]] = []
    led: list[Choice] = []
    for made in throw_for(play, asked):
        event = _rolled(play, asked, made)
        if asked.lead and (own := event.choice):
            led.append(own)
            event = _without_choice(event, own)
        event = replace(event, together=bool(rolls) or play.keeps_results)
        play.record(_held_back(play, event) if asked.secret else event)
        rolls.append((made.who.name, to_plain(event.roll)))
    play.data["about"] = activities_in(play.rules, asked.attempt)
    if asked.lead and led:
        play.data["roll"] = rolls[_lead(play, asked.lead, led)][1]
    elif len(rolls) == 1:
        play.data["roll"] = rolls[0][1]
    if isinstance(named := given.get("who"), tuple) and asked.who != named[:1]:
        play.data["rolls"] = [{"who": name} | fell for name, fell in rolls]


def _without_choice(event: Rolled, choice: Choice) -> Rolled:
    return replace(event, choice=None, score=choice.score, stat=choice.stat, options=choice.options)


def _lead(play: Play, leader: Character, results: list[Choice]) -> int:
    """Open the best of a group's results as the leader's, and give its place among them."""
    rule = play.rules.roll_named(results[0].roll)
    best = max(results, key=lambda one: rule.names.index(one.result_name))
    own = next(one for one in results if one.who == leader.id)
    shared = replace(own, result=best.result, band=best.band, score=None, seen=None)
    play.record(Ruled(shared, leads_group=True))
    for one in results:
        perform(play, rule.leading, leader, {}, values_of(play.rules, one))
    return results.index(best)


@register
def _commands(rules: Ruleset) -> list[Command]:
    def made(roll: str, summary: str, **record: Any) -> Command:
        params, rule = tuple(roll_params(rules, roll)), rules.roll_named(roll)
        record["players"] = None if rule.by_party or rule.gm else own_rolls.rights(roll)
        return Command(roll or "roll", summary, partial(_roll, roll), params, "Rolls", **record)

    summary = "Roll for a character, or for several at once."
    commands = [
        made(
            "",
            summary,
            key="r",
            label="Roll",
            title="Roll for someone",
            also=" ".join(
                [
                    "check test skill ability saving throw move group everyone secret real",
                    rules.roll.also,
                    *(one.shown for one in rules.options_of("")),
                ]
            ),
            says="{who} rolls {stat}",
        )
    ]
    if rules.attack:
        commands.append(
            made(
                "attack",
                "Attack someone. A hit deals the damage.",
                key="a",
                label="Attack",
                also="hit strike shoot swing",
            )
        )
    for rule in rules.rolls:
        on: Subject = "clock" if rule.of == "clock" else "table" if rule.by_party else "character"
        menus = (MenuEntry(on, rule.key, rule.shown, page=rule.menu),)
        says = f"{{who}} rolls {rule.shown.lower()}"
        summary = dotted(rule.shown, rule.summary) + "."
        record = {
            "menus": menus,
            "says": says,
            "label": rule.shown,
            "also": f"{rule.also} {rule.menu}",
        }
        commands.append(made(rule.name, summary, is_games_own=True, **record))
    return commands


def _told(play: Play, setup: Setup, graded: Graded, band: Band) -> Shown:
    rules, rule, against = play.rules, setup.throw.rule, graded.against
    tone = tone_of(rules, rule, band)
    roll = replace(graded.roll, result=tone, band=band.key, difficulty=setup.difficulty)
    if against and rules.attack and rule is rules.attack.roll:
        guard = next((one for one in rules.numbers if one.name == rules.attack.defence), None)
        against = replace(against, defence=(guard.short or guard.shown) if guard else "")
        roll = replace(roll, band=None, against=None)
    remarks = (*setup.working.remarks, *(Term("option", cause=one) for one in graded.remarks))
    return Shown(
        roll, replace(setup.working, remarks=remarks, against=against, groups=graded.groups)
    )


def _needs_score(rules: Ruleset, rule: RollRule) -> bool:
    effects = [
        rule.does,
        *(o.does for o in rule.bands),
        *(o.does for o in rules.options),
        *(o.does + o.when for o in rules.choices),
    ]
    dice = (one.name for one in rule.dice)
    formulas = re.compile(rf"\b({'|'.join(map(re.escape, ('total', *GIVEN, *dice)))})\b")
    return any(one.after for one in rules.options) or bool(formulas.search(" ".join(effects)))


def _rolled(play: Play, asked: Asked, made: Made) -> Rolled:
    (who, setup, graded, seen, attack), rules = made, play.rules
    rule, move, clock = setup.throw.rule, asked.move, asked.clock.id if asked.clock else 0
    spell = asked.spell
    band = rule.band(play.heard.get(who.id, "")) or graded.band
    told, dues = _told(play, setup, graded, band), replace(setup.dues, attack=attack)
    if seen:  # a secret must not change what the player sees themself pay
        dues = replace(dues, spends=seen[0].dues.spends)
    has_tags = asked.weapon and of_sort(play.campaign, rules, "tag")
    keeps_score = bool((move and move.does) or has_tags) or _needs_score(rules, rule)
    score, choice = graded.score if keeps_score else None, None
    if rule.opens_choice or asked.secret:
        margin = margin_of(rule, graded.roll)
        is_own_roll = asked.roll != "attack" or rule is not rules.roll
        choice = Choice(
            play.new_choice_number(who.id, len(asked.who) == 1), who.ref, "mixed", setup.stat,
            setup.tags, asked.attempt, dues.spends, margin, graded.roll.rating,
            asked.secret or bool(asked.clock and asked.clock.secret),
            asked.helper.ref if asked.helper else None, roll=asked.roll if is_own_roll else "",
            move=move.name if move else "", options=setup.options, by_player=play.by_player,
            versus=asked.versus.who.ref if asked.versus else None, is_final=asked.roll == "attack",
            weapon=spell.name if spell else asked.weapon if move else "",
            score=score, seen=seen[1].score if seen else None, clock=clock,
            on_hit="; ".join(filter(None, (setup.on_hit, spell.on_hit if spell else ""))),
            toward=None if asked.versus else asked.aimed_at,
        )  # fmt: skip
        choice = with_result(choice, band.key, rules)
    label = setup.label
    if spell or move:
        what = f"to cast {spell.name}" if spell else move.name if move else ""
        label = f"{what} ({label})" if label else what
    return Rolled(
        who.ref, label, told.roll, told.working, asked.attempt, choice, dues,
        None if choice else score, _told(play, *seen, band) if seen else None,
        name="" if asked.roll == "attack" else asked.roll, clock=clock,
        dice_say="" if band is graded.band else graded.band.key, secret=asked.secret,
        stat="" if choice else setup.stat, options=() if choice else setup.options,
    )  # fmt: skip


def _held_back(play: Play, event: Rolled | Ruled) -> Rolled | Ruled:
    """A secret roll or ruling, with any effect that players would see put off until `accept`."""
    assert event.choice
    trial, dues = play.trial(), event.dues if isinstance(event, Rolled) else Dues()
    trial.record(event)
    if not looks_alike(play.campaign, trial.campaign, play.rules):
        play.say("What this does to the sheets waits for: accept")
        return replace(event, choice=replace(event.choice, owed=dues))
    if isinstance(event, Rolled) and not rule_of(event, play.rules).opens_choice:
        return _without_choice(event, event.choice)
    return event


def _threat_params(rules: Ruleset) -> list[Param]:
    params = [ROLLERS, word("amount", AMOUNT, capital(rules.words.damage))]
    if rules.pools:
        pool = optional("pool", POOL, "May pay in")
        params.append(replace(pool, usual=lambda play, given: _threat_pool(rules)))
    if kinds := [one.name for one in rules.threat_kinds]:
        params.append(optional("kind", one_of("a kind of hit", kinds), "Kind"))
    return [*params, DICE]


@command(
    "threat",
    _threat_params,
    key="T",
    label="Threat",
    title="A hit, trap or hazard",
    also="trap hazard save hit shifts stress fall explosion area",
    says="{who} faces {amount}",
    menus=(MenuEntry("character", "y", "Take a hit", shown=lambda play: not play.rules.pools),),
    when=lambda rules: rules.threats,
)
def threat(
    play: Play,
    who: tuple[Character, ...],
    amount: Expression,
    pool: str = "",
    kind: str = "",
    dice: Faces = None,
) -> None:
    """Land a hit or a trap's damage on each one caught, who then chooses how to pay."""
    people, count = everyone_in(play, who), sum(one.count for one in dice_in(amount))
    sides = len(amount.faces) if isinstance(amount, Dice) else 0
    is_plain_sum = count > 1 and sides > 0 and amount == parse(f"{count}d{sides}")
    each = Handful("", count, range(1, max(2, sides) + 1), is_summed=is_plain_sum)
    shares = dealt(dice, [each] * len(people)) if dice and people[1:] else [dice] * len(people)
    for one, faces in zip(people, shares, strict=True):
        play.cup.hand_to(one.id, [other.id for other in people])
        total, arithmetic = play.cup.amount(amount, faces)
        limits.check(total, limits.NUMBER, "for a threat's damage")
        number = play.new_choice_number(one.id, not people[1:] and not play.effect_depth)
        choice = Choice(
            number, one.ref, "threat", tags=(kind,) if kind else (),
            pool=pool or _threat_pool(play.rules), damage=total, by_player=play.by_player,
        )  # fmt: skip
        play.record(Threatened(choice, arithmetic))


def _threat_pool(rules: Ruleset) -> str:
    return rules.threat_pool or rules.harm_pool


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
    title="Give a result with no dice",
    also="automatic decide succeed fail",
)
def ruling(play: Play, who: Character, result: str, **facts: Any) -> None:
    """Give a result with no dice."""
    number = play.new_choice_number(who.id, True)
    blank = Choice(number, who.ref, "mixed", by_player=play.by_player, **facts)
    event = Ruled(with_result(blank, result, play.rules), secret=blank.secret)
    play.record(_held_back(play, event) if blank.secret else event)


@command(
    "regrade",
    [
        word("result", one_of("a result", _grades)),
        field("step", STEP),
        field("who", WHO),
        from_screen("roll", int),
    ],
    title="Change a roll's result",
    also="overrule fudge upgrade downgrade success failure reroll",
    menus=(MenuEntry("step", "g", "Change its result", why_not_regrade),),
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
    if old.unrolled or not play.rules.roll_named(old.roll).band(result):
        raise Refusal(f"That roll has no {result}.")
    new = with_result(old, result, play.rules)
    if new == old:
        raise Refusal(f"The latest roll is graded {result} already.")
    play.record(Regraded(new, old.result_name, secret=old.secret))


@command(
    "dice",
    [word("expression", AMOUNT, "Dice"), DICE, SECRET],
    key="D",
    label="Dice",
    title="Roll any dice",
    also="d4 d6 d8 d10 d12 d20 d100 percentile free plain",
    says="{expression} is rolled",
)
def any_dice(play: Play, expression: Expression, dice: Faces = None, secret: bool = False) -> None:
    """Roll any dice, such as 4d6kh3 + 2."""
    rolled = play.cup.evaluate(expression, dice, "amount")
    roll = Roll(rolled.dice, rolled.kept, rolled.total)
    play.record(DiceRolled(str(expression), rolled.shown, roll, secret=secret))
    play.data["roll"] = to_plain(roll)
