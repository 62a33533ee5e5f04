"""What a player can roll, with the odds and the options, as far as their own view can tell."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui.dice.source import FATE_FACES
from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms import roll as forms
from lighthouse_tui.forms.odds import Chance
from lighthouse_tui.forms.own_actions import attack_ways, own_targets
from lighthouse_tui.forms.roll import Outlook, RealDice, Way
from lighthouse_tui.forms.sheet import stat_figure
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.results.moves import all_moves, is_open_to, stats_for
from lighthouse_tui.game.roll.asked import Asked, asked_in
from lighthouse_tui.game.rules.rolls import RollRule
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.tracks import value_of
from lighthouse_tui.game.state.call import Call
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
    menu: str = ""  # the heading that the ruleset lists it under, away from the usual rolls


class Box(NamedTuple):
    """One to tick."""

    name: str
    value: str
    label: str
    note: str = ""
    is_on: bool = False
    cause: str = ""  # "words" if the attempt has ticked it, or "tags" if it cannot be cleared


class DiceBoxes(NamedTuple):
    label: str
    boxes: int
    is_fate: bool


class RollPage(NamedTuple):
    title: str
    picks: dict[str, list[Box]]  # by heading; one of each is on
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
    if "target" in arguments:
        ids = {one.name: one.id for one in view.characters}
        arguments = arguments | {"target": ids.get(arguments["target"], 0)}
    roll = "" if command == "roll" else command
    return asked_in(play, roll, record.resolve(play, arguments)), terms


def outlook(seen: Seen, asked: Asked, is_called: bool) -> Outlook:
    call = seen.view.call_for(asked.who[0].id) if is_called else None
    is_defended = asked.target and seen.rules.attack and seen.rules.attack.roll
    is_opposed = bool(is_defended or (call and call.is_opposed))
    ahead = forms.outlook(seen.trial(), asked, asked.who[0], is_opposed)
    unseen = "only the GM will see how it falls" if asked.secret else ""
    return ahead._replace(facts=dotted(ahead.facts, unseen))


def _attacks(seen: Seen, is_open: bool) -> list[Button]:
    """A button for each weapon, while there is a foe to attack."""
    play, rules, me = seen.trial(), seen.rules, seen.me
    assert me
    foes = [one for one in own_targets(play, me) if one.is_foe] if rules.attack else []
    if not (rules.attack and foes) or me.is_down(rules.harm_pool):
        return []
    asked, found = Asked("attack", (me,)), []
    for weapon in (*(one.name for one in forms.shared_weapons(play, asked)), ""):
        ways = attack_ways(play, replace(asked, weapon=weapon))
        fields = {"target": foes[0].name, "weapon": weapon}
        if ways and not ways[0].asked.kind:
            fields["stat"] = ways[0].name
        found.append(Button(weapon or "No weapon", fields, is_open=is_open))
    return found


def _attack_picks(play: Play, asked: Asked) -> dict[str, list[Box]]:
    taken, aimed = forms.way_taken(play, asked), asked.target.name if asked.target else ""
    names = dict.fromkeys([*(one.name for one in own_targets(play, asked.who[0])), aimed])
    return {
        "At": [Box("target", name, name, is_on=name == aimed) for name in names],
        "How": [
            Box("kind" if way.asked.kind else "stat", way.name, way.label, is_on=way.name == taken)
            for way in attack_ways(play, asked)
        ],
    }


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
        value = stat_figure(rules, value_of(view, rules, me, way.name), rule.name)
        asked, terms = asked_by(seen, way.asked.command, {"stat": way.name})
        ahead = outlook(seen, asked, bool(terms))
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
    found.append(Buttons("Attack", "attack", _attacks(seen, is_open)))
    for rule in (one for one in rules.rolls if not (one.by_party or one.gm)):
        ways = forms.ways(play, Asked(rule.name, (me,)))
        buttons = [button(rule, way) for way in ways[: 1 if rule.menu else None]]
        if rule.menu:  # one button, and its ways are picked in its dialog
            buttons = [Button(rule.shown, one.fields, is_open=is_open) for one in buttons]
        is_long = len(buttons) > 3 and rule.of != "clock"
        found.append(Buttons(rule.shown, rule.name, buttons, is_long, rule.menu))
    moves = [
        Button(
            one.name,
            {"move": one.name, "stat": (*stats_for(view, rules, one, me), one.name)[0]},
            is_open=is_open,
        )
        for one in all_moves(view, rules)
        if not (one.of_clock or one.unrolled or one.roll) and is_open_to(one, me)
    ]
    found.append(Buttons("Moves", "roll", moves, len(moves) > 6))
    return [one for one in found if one.ways]


def _box(switch: forms.Switch, is_gms_wording: bool) -> Box:
    cause = "tags" if switch.cause and is_gms_wording else switch.cause
    note = dotted(switch.note, "it may fit" if switch.fits else "")
    return Box(switch.field, switch.value, capital(switch.label), note, bool(cause), cause)


def roll_form(seen: Seen, posted: Posted) -> RollPage:
    view, rules, me = seen
    command, play = posts.command_of(posted, rules), seen.trial()
    if not me or not (command.name in ("roll", "attack") or rules.roll_named(command.name).name):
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
    allowed = {*command.players.allowed(play, {})} - (terms.keys() - {"using"}) - {"tags"}
    fixed = (*terms.get("using", ()), *terms.get("without", ()))
    switches = [
        _box(one, "attempt" in terms)
        for one in forms.switches(play, asked)
        if one.field in allowed and one.value not in fixed
    ]
    subject = (
        asked.clock.name if asked.clock else rules.stat(asked.stat).shown if asked.stat else ""
    )
    title = move.name if move else dotted(rules.roll_named(asked.roll).shown, subject)
    picks = {"With": stats} if stats[1:] else {}
    if (rule := rules.roll_named(asked.roll)).menu:
        taken, ways = forms.way_taken(play, asked), forms.ways(play, asked)
        picks = {"With": [Box(rule.of, o.name, o.label, is_on=o.name == taken) for o in ways]}
    if asked.target:
        title, picks = (
            dotted(f"Attack {asked.target.name}", asked.weapon),
            _attack_picks(play, asked),
        )
    return RollPage(
        dotted(title, "as called" if terms else ""),
        {heading: boxes for heading, boxes in picks.items() if boxes[1:]},
        switches,
        ahead,
        None if asked.secret else dice_boxes(forms.real_dice(rules, asked, [ahead])),
    )
