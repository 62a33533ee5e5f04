"""What a player can roll, with the odds and the options, as far as their own view can tell."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui.dice.source import FATE_FACES
from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms import roll as forms
from lighthouse_tui.forms.odds import Chance
from lighthouse_tui.forms.roll import Outlook, RealDice, Way
from lighthouse_tui.forms.sheet import stat_figure
from lighthouse_tui.game.moves import all_moves
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.roll.asked import Asked, asked_in
from lighthouse_tui.game.rules.rolls import RollRule
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.call import Call
from lighthouse_tui.game.tracks import value_of
from lighthouse_tui.web import posted as posts
from lighthouse_tui.web.posted import Arguments, Posted
from lighthouse_tui.web.seen import Seen
from lighthouse_tui.words import capital, dotted

_MOST_DICE_BOXES = 12


class Button(NamedTuple):
    """It opens a roll."""

    label: str
    fields: dict[str, str]
    value: str = ""
    odds: tuple[Chance, ...] | None = ()
    is_hindered: bool = False
    is_open: bool = True


class Buttons(NamedTuple):
    heading: str
    command: str
    ways: list[Button]
    is_folded: bool = False


class Box(NamedTuple):
    """One to tick."""

    name: str
    value: str
    label: str
    note: str = ""
    is_on: bool = False


class DiceBoxes(NamedTuple):
    label: str
    boxes: int
    is_fate: bool


class RollPage(NamedTuple):
    title: str
    stats: list[Box]  # where a move leaves a choice of them
    switches: list[Box]
    outlook: Outlook
    dice: DiceBoxes | None


def call_title(call: Call, rules: Ruleset) -> str:
    stat = rules.stat(call.stat).shown if call.stat else ""
    return f"{call.move} ({stat})" if call.move and stat else call.move or stat


def dice_boxes(dice: Sequence[RealDice]) -> DiceBoxes | None:
    own = next((one for one in dice if one.option == "dice" and one.handfuls), None)
    if not own:
        return None
    count = sum(one.count for one in own.handfuls)
    boxes = count if count <= _MOST_DICE_BOXES else 1
    return DiceBoxes(own.label, boxes, own.handfuls[0].faces == FATE_FACES and boxes == count)


def asked_by(seen: Seen, command: str, arguments: Arguments) -> tuple[Asked, Arguments]:
    """And the terms that the GM's call has fixed, if it is the roll that was called for."""
    view, rules, me = seen
    assert me
    terms = forms.called_for(view, rules, me.id) if command == "roll" else {}
    is_called = all(arguments.get(name) == terms.get(name) for name in ("stat", "move"))
    terms, record, play = terms if is_called else {}, commands_for(rules)[command], seen.trial()
    arguments = posts.with_who(posts.with_call(arguments, terms), record, me.id)
    assert record.players
    if not arguments.keys() <= {*record.players.allowed(play, arguments)}:
        raise Refusal(posts.NOT_ALLOWED)
    if "clock" in arguments:  # a view's clocks have no ids to tell them apart by
        named = tuple(one for one in view.progress if one.name == arguments["clock"])
        play, arguments = play.trial(replace(view, progress=named)), arguments | {"clock": 0}
    return asked_in(
        play,
        command.removeprefix("roll") if command == "roll" else command,
        record.resolve(play, arguments),
    ), terms


def outlook(seen: Seen, asked: Asked, is_called: bool) -> Outlook:
    call = seen.view.call_for(asked.who[0].id) if is_called else None
    ahead = forms.outlook(seen.trial(), asked, asked.who[0], bool(call and call.is_opposed))
    unseen = "only the GM will see how it falls" if asked.secret else ""
    return ahead._replace(facts=dotted(ahead.facts, unseen))


def ways_to_roll(seen: Seen) -> list[Buttons]:
    view, rules, me = seen
    assert me
    play, is_open, found = seen.trial(), not forms.why_not_unasked(view, me), []

    def button(rule: RollRule, way: Way) -> Button:
        if rule.of != "stat":
            fields = {rule.of: way.name} if rule.of in ("clock", "number") else {}
            return Button(
                way.label,
                fields,
                str(way.asked.clock.boxes) if way.asked.clock else "",
                is_open=is_open,
            )
        asked, terms = asked_by(seen, way.asked.command, {"stat": way.name})
        ahead = outlook(seen, asked, bool(terms))
        value = stat_figure(rules, value_of(view, rules, me, way.name), rule.name)
        return Button(
            way.label,
            {"stat": way.name},
            value,
            ahead.odds,
            ahead.is_hindered,
            is_open or bool(terms),
        )

    ways = forms.ways(play, Asked("", (me,)))
    for group in dict.fromkeys(way.group for way in ways):
        found.append(
            Buttons(
                group.title(), "roll", [button(rules.roll, o) for o in ways if o.group == group]
            )
        )
    rest = [o for o in (rules.free_stats.names if rules.free_stats else ()) if o not in me.stats]
    untrained = [Button(rules.stat(one).shown, {"stat": one}, is_open=is_open) for one in rest]
    found.append(Buttons(f"Another {rules.words.stat}", "roll", untrained, True))
    for rule in (one for one in rules.rolls if not one.by_party):
        buttons = [button(rule, way) for way in forms.ways(play, Asked(rule.name, (me,)))]
        found.append(
            Buttons(rule.shown, rule.name, buttons, len(buttons) > 3 and rule.of != "clock")
        )
    moves = [
        Button(one.name, {"move": one.name, "stat": (*one.stats, one.name)[0]}, is_open=is_open)
        for one in all_moves(view, rules)
        if not one.of_clock
    ]
    found.append(Buttons("Moves", "roll", moves, len(moves) > 6))
    return [one for one in found if one.ways]


def roll_form(seen: Seen, posted: Posted) -> RollPage:
    view, rules, me = seen
    command, play = posts.command_of(posted, rules), seen.trial()
    if not me or not (command.name == "roll" or rules.roll_named(command.name).name):
        raise Refusal("That is not a roll.")
    unthrown = {name: value for name, value in posted.fields.items() if name != "dice"}
    asked, terms = asked_by(
        seen, command.name, posts.typed_fields(replace(posted, fields=unthrown), command)
    )
    ahead, move = outlook(seen, asked, bool(terms)), asked.move
    if not terms and (reason := forms.why_not_unasked(view, me)):
        ahead = ahead._replace(problem=reason)
    stats = [
        Box("stat", way.name or move.name, way.label, is_on=way.name == asked.stat)
        for way in (forms.ways(play, asked) if move and not (posted.on or asked.clock) else ())
        if move
    ]
    assert command.players
    allowed = {*command.players.allowed(play, {})} - (terms.keys() - {"tags", "using"})
    switches = [
        Box(one.field, one.value, capital(one.label), one.note)
        for one in forms.switches(play, asked)
        if one.field in allowed and one.value not in terms.get(one.field, ())
    ]
    subject = (
        asked.clock.name if asked.clock else rules.stat(asked.stat).shown if asked.stat else ""
    )
    title = move.name if move else dotted(rules.roll_named(asked.roll).shown, subject)
    return RollPage(
        dotted(title, "as called" if terms else ""),
        stats if stats[1:] else [],
        switches,
        ahead,
        None if asked.secret else dice_boxes(forms.real_dice(rules, asked, [ahead])),
    )
