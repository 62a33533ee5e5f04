"""The log's words for rolls and their results."""

import re
from itertools import groupby

from msgspec.structs import replace

from lighthouse_tui.game.events import rolls
from lighthouse_tui.game.roll.working import Roll, Working
from lighthouse_tui.game.rules.rolls import DiceRule, RollRule
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.reports.wording.line import (
    LogLine,
    Piece,
    ShownDice,
    ShownDie,
    Teller,
    without_words,
    words,
)
from lighthouse_tui.words import dotted, listed


@words
def rolled(event: rolls.Rolled, teller: Teller) -> LogLine:
    rule, action = teller.rules.roll_named(event.name), f"rolls {event.label}"
    if rule.name:
        action = (
            f"{action} to {rule.shown.lower()}" if event.label else f"rolls {rule.shown.lower()}"
        )
    if attack := event.attack:
        target = "" if attack.target is None else f" {teller.name(attack.target)}"
        action = f"attacks{target} ({attack.means})"
    line = LogLine(
        "roll", dotted(action, event.attempt), teller.name(event.who), roll=event.roll,
        result=event.roll.result or "", band=_band(teller, event.name, event.roll.band),
        words=event.words, by_foe=teller.is_foe(event.who),
        is_critical=_is_critical(rule, event.result),
    )  # fmt: skip
    if not event.working:
        return line
    rule = teller.rules.roll_named("attack") if attack else rule
    line = replace(line, thrown=_thrown(rule, event.roll, event.working))
    return _with_pieces(line, _arithmetic(event.roll, event.working))


@words
def answered(event: rolls.Answered, teller: Teller) -> LogLine:
    label = event.label or ("Nothing more" if event.choice.taken else "")
    text = f"· {label}" if label else "takes the result as it is"
    return LogLine("choice", text, teller.name(event.choice.who), event.words)


@words
def ruled(event: rolls.Ruled, teller: Teller) -> LogLine:
    if event.choice.unrolled:
        return LogLine("roll", f"makes {event.choice.move}", teller.name(event.choice.who))
    text = dotted("leads the group" if event.leads_group else "gets a ruling", event.choice.attempt)
    return _graded(teller, LogLine("roll", text, teller.name(event.choice.who)), event.choice)


@words
def rescored(event: rolls.Rescored, teller: Teller) -> LogLine:
    roller = event.choice.who  # the result is theirs, whoever changed it
    whose = "" if event.user == roller else f"{teller.name(event.user)}'s "
    text = f"· {whose}{event.label}" + (f": {event.named}" if event.named else "")
    line = LogLine("roll", text, teller.name(roller), roll=event.roll, words=event.words)
    line = _graded(teller, line, event.choice)
    if event.was is None:
        return line
    roll = event.roll if event.is_rerolled else replace(event.roll, dice=(), kept=())
    working = Working(against=event.against)
    pieces = _arithmetic(roll, working)
    thrown = _thrown(teller.rules.roll_named(event.choice.roll), roll, working)
    line = replace(line, thrown=thrown._replace(asides=dotted(f"was {event.was}", thrown.asides)))
    return _with_pieces(line, ((f"was {event.was}, now ", False), *pieces))


@words
def threatened(event: rolls.Threatened, teller: Teller) -> LogLine:
    text = f"faces {teller.rules.words.amount(event.choice.damage)}"
    text = ", ".join([text, *event.choice.tags])
    return LogLine("roll", text, teller.name(event.choice.who), event.arithmetic, "threat")


@words
def regraded(event: rolls.Regraded, teller: Teller) -> LogLine:
    text = f"is regraded from {event.was}"
    return _graded(teller, LogLine("roll", text, teller.name(event.choice.who)), event.choice)


@words
def damage_dealt(event: rolls.DamageDealt, teller: Teller) -> LogLine:
    return LogLine(
        "change", f"deals {event.amount:,} damage", teller.name(event.who), event.arithmetic
    )


@words
def dice_rolled(event: rolls.DiceRolled, teller: Teller) -> LogLine:
    pieces = ((f"{event.arithmetic} ", False), (f"= {event.roll.total}", True))
    sizes = {*re.findall(r"d(\d+|F)", event.expression)}
    size = sizes.pop() if len(sizes) == 1 else ""
    kind = ShownDie(0, sides=int(size) if size.isdigit() else 0, is_fate=size == "F")
    dice = tuple(kind._replace(face=o.face, counts=o.counts) for o in _dice(event.roll, Working()))
    extra = event.roll.total - sum(event.roll.kept)
    is_sum = not re.search(r"[*/(<>=]", event.expression)
    thrown = ShownDice(dice, event.roll.total, f"{extra:+}" if extra and is_sum else "")
    line = LogLine("roll", f"Dice {event.expression}", roll=event.roll, thrown=thrown)
    return _with_pieces(line, pieces)


def _band(teller: Teller, roll: str, name: str | None) -> str:
    band = teller.rules.roll_named(roll).band(name) if name else None
    return band.shown if band and band.key == name else name or ""


def _graded(teller: Teller, line: LogLine, choice: Choice) -> LogLine:
    band = _band(teller, choice.roll, choice.result_name)
    is_critical = _is_critical(teller.rules.roll_named(choice.roll), choice.result_name)
    return replace(line, result=choice.result, band=band, is_critical=is_critical)


def _is_critical(rule: RollRule, result: str) -> bool:
    """Whether it is the best of several successes."""
    successes = [band.key for band in rule.ranked if band.result == "success"]
    return len(successes) > 1 and result == successes[-1]


def _dice(roll: Roll, working: Working) -> list[ShownDie]:
    """A roll's faces, with dropped ones marked. Of two alike, the later was kept."""
    thrown, kept, dice = list(roll.dice), list(roll.kept), []
    for group, count, counting in reversed(working.groups or [("", len(thrown), len(kept))]):
        for face in [thrown.pop() for _ in range(count)]:
            if counts := counting > 0 and kept[-1] == face:
                kept.pop()
                counting -= 1
            dice.append(ShownDie(face, counts, group=group))
    return dice[::-1]


def _thrown(rule: RollRule, roll: Roll, working: Working) -> ShownDice:
    def of_kind(die: ShownDie, kinds: list[DiceRule]) -> ShownDie:
        kinds = [one for one in kinds if one.name == die.group] or kinds
        sides = {one.sides for one in kinds}
        fixed = str(sides.pop()) if len(sides) == 1 else ""
        is_fate = any(one.fate for one in kinds)
        return die._replace(sides=int(fixed) if fixed.isdigit() else 0, is_fate=is_fate)

    own = [one for one in rule.dice if not one.opposes]
    theirs, against = [one for one in rule.dice if one.opposes], working.against
    return ShownDice(
        tuple(of_kind(die, own) for die in _dice(roll, working)),
        roll.total,
        " ".join(term.text for term in working.added),
        against.total if against and not against.each else None,
        tuple(of_kind(ShownDie(face), theirs) for face in (against.dice if against else ())),
        dotted("a match" if roll.match else "", *working.asides),
    )


def _with_pieces(line: LogLine, pieces: tuple[Piece, ...]) -> LogLine:
    return replace(line, detail="".join([text for text, _ in pieces]), pieces=pieces)


def _arithmetic(roll: Roll, working: Working) -> tuple[Piece, ...]:
    """Every die, with the dropped ones in brackets, and then how they came to the total."""
    dice: list[Piece] = []
    for group, fell in groupby(_dice(roll, working), lambda die: die.group):
        dice += [(f"{group} ", False)] if group else []
        dice += [(f"{o.face} " if o.counts else f"({o.face}) ", o.counts) for o in fell]
    added = "".join([f"{term.text} " for term in working.added])
    after = "".join([f" · {aside}" for aside in working.asides])
    match = ", a match" if roll.match else ""
    if not (against := working.against):
        after = match + after
    elif against.each:
        faces = listed(map(str, against.dice), "and")
        after = f" against {faces}{match}{after}"
    else:
        extra = against.total - sum(against.dice)
        faces = "".join([f"{face} " for face in against.dice]) + (f"{extra:+} " if extra else "")
        faces = f"{faces}= " if len(against.dice) > 1 or (against.dice and extra) else ""
        defence = f"{against.defence} " if against.defence else ""
        after = f" against {defence}{faces}{against.total}{match}{after}"
    if not added and len(roll.dice) <= bool(against):
        return (str(roll.total), True), (after, False)
    return (*dice, (added, False), (f"= {roll.total}", True), (after, False))


without_words(rolls.Accepted)
