"""The log's words for rolls and their results."""

from msgspec.structs import replace

from lighthouse_tui.game.events import rolls
from lighthouse_tui.game.roll.working import Roll, Working
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.reports.wording.line import LogLine, Piece, Teller, without_words, words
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
    )  # fmt: skip
    return _with_pieces(line, _arithmetic(event.roll, event.working)) if event.working else line


@words
def answered(event: rolls.Answered, teller: Teller) -> LogLine:
    label = event.label or ("Nothing more" if event.choice.taken else "")
    text = f"· {label}" if label else "goes on with no effect"
    return LogLine("choice", text, teller.name(event.choice.who), event.words)


@words
def ruled(event: rolls.Ruled, teller: Teller) -> LogLine:
    text = dotted("gets a ruling", event.choice.attempt)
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
    pieces = _arithmetic(roll, Working(against=event.against))
    return _with_pieces(line, ((f"was {event.was}, now ", False), *pieces))


@words
def threatened(event: rolls.Threatened, teller: Teller) -> LogLine:
    text = f"faces {teller.rules.words.amount(event.choice.damage)}"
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
    return _with_pieces(LogLine("roll", f"Dice {event.expression}", roll=event.roll), pieces)


def _band(teller: Teller, roll: str, name: str | None) -> str:
    band = teller.rules.roll_named(roll).band(name) if name else None
    return band.shown if band and band.key == name else name or ""


def _graded(teller: Teller, line: LogLine, choice: Choice) -> LogLine:
    return replace(line, result=choice.result, band=_band(teller, choice.roll, choice.result_name))


def _with_pieces(line: LogLine, pieces: tuple[Piece, ...]) -> LogLine:
    return replace(line, detail="".join([text for text, _ in pieces]), pieces=pieces)


def _arithmetic(roll: Roll, working: Working) -> tuple[Piece, ...]:
    """Every die, with the dropped ones in brackets, and then how they came to the total."""
    thrown, kept, dice = list(roll.dice), list(roll.kept), []
    for group, count, counting in reversed(working.groups or [("", len(thrown), len(kept))]):
        for die in [thrown.pop() for _ in range(count)]:
            counts = counting > 0 and kept[-1] == die
            dice.append((f"{kept.pop()} " if counts else f"({die}) ", counts))
            counting -= counts
        dice += [(f"{group} ", False)] if group else []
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
    return (*reversed(dice), (added, False), (f"= {roll.total}", True), (after, False))


without_words(rolls.Accepted)
