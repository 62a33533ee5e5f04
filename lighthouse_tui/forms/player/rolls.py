"""What a player can roll, with the odds and the options, as far as their own view can tell."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from lighthouse_tui.dice.source import FATE_FACES
from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms import roll as forms
from lighthouse_tui.forms.odds import Chance
from lighthouse_tui.forms.player.seen import Seen
from lighthouse_tui.forms.roll import Outlook, RealDice, Way
from lighthouse_tui.forms.sheet import stat_figure
from lighthouse_tui.game.adventure.sides import rivals
from lighthouse_tui.game.handlers.own_rolls import may_attack, terms_of, why_not_roll
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, commands_for
from lighthouse_tui.game.results.moves import all_moves, is_open_to, stats_for
from lighthouse_tui.game.roll.asked import Asked, asked_in
from lighthouse_tui.game.rules.rolls import RollRule
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.things import weapons
from lighthouse_tui.game.sheets.tracks import value_of
from lighthouse_tui.game.state.call import Call
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import capital, dotted

Arguments = dict[str, Any]
NOT_ALLOWED = "Only the GM can do that."
LISTS = ("tags", "using", "without")  # a player may add to these, even on a called roll
_MOST_DICE_BOXES = 12


class Button(NamedTuple):
    """A button that opens the dialog for a roll."""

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
    """A checkbox or a radio button."""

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


def why_not_unasked(seen: Seen) -> str:
    """Why this player may roll only what the GM calls for, if that is so."""
    assert seen.me
    return why_not_roll(seen.view, seen.me)


def with_call(
    arguments: Arguments, campaign: Campaign, rules: Ruleset, who: int
) -> tuple[Arguments, Arguments]:
    """A roll's arguments with the GM's terms, and those terms, if it is the roll called for."""
    call = campaign.call_for(who)
    terms = terms_of(call, campaign, rules) if call else {}
    if not terms or any(arguments.get(name) != terms.get(name) for name in ("stat", "move")):
        return arguments, {}
    both = {
        key: tuple(dict.fromkeys([*terms.get(key, ()), *arguments.get(key, ())])) for key in LISTS
    }
    return arguments | terms | {key: one for key, one in both.items() if one}, terms


def with_who(arguments: Arguments, command: Command, who: int) -> Arguments:
    [param] = [one for one in command.params if one.name == "who"]
    return arguments | {"who": (who,) if param.many else who}


def asked_by(seen: Seen, command: str, arguments: Arguments) -> tuple[Asked, Arguments]:
    """The roll that a player's arguments ask for, and the terms that the GM's call has fixed."""
    view, rules, me = seen
    assert me
    record, play, terms = commands_for(rules)[command], seen.trial(), Arguments()
    if command == "roll":
        arguments, terms = with_call(arguments, view, rules, me.id)
    arguments = with_who(arguments, record, me.id)
    assert record.players
    if not arguments.keys() <= {*record.players.allowed(play, arguments)}:
        raise Refusal(NOT_ALLOWED)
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


def _attack_ways(play: Play, asked: Asked) -> list[Way]:
    """The kinds or stats that a weapon can attack with, likeliest first."""
    now, rules, who = play.campaign, play.rules, asked.who[0]
    weapon = next((one for one in weapons(now, rules, who) if one.name == asked.weapon), None)
    if weapon and weapon.thing.kind:
        return []
    if rules.attack and (rules.attack.kinds or rules.attack.moves):
        return forms.ways(play, asked)
    return sorted(forms.ways(play, asked), key=lambda way: -who.stats.get(way.name, 0))


def _attackable(play: Play, who: Character) -> list[Character]:
    """The NPCs whom a player can attack, with foes first."""
    others = rivals(play.campaign, play.rules, who, True)
    return [one for one in others if may_attack(play.rules, one)]


def _attacks(seen: Seen, is_open: bool) -> list[Button]:
    """A button for each weapon, while there is a foe to attack."""
    play, rules, me = seen.trial(), seen.rules, seen.me
    assert me
    foes = [one for one in _attackable(play, me) if one.is_foe] if rules.attack else []
    if not (rules.attack and foes) or me.is_down(rules.harm_pool):
        return []
    asked, found = Asked("attack", (me,)), []
    for weapon in (*(one.name for one in forms.shared_weapons(play, asked)), ""):
        ways = _attack_ways(play, replace(asked, weapon=weapon))
        fields = {"target": foes[0].name, "weapon": weapon}
        if ways and not ways[0].asked.kind:
            fields["stat"] = ways[0].name
        found.append(Button(weapon or "No weapon", fields, is_open=is_open))
    return found


def _attack_picks(play: Play, asked: Asked) -> dict[str, list[Box]]:
    taken, aimed = forms.way_taken(play, asked), asked.target.name if asked.target else ""
    names = dict.fromkeys([*(one.name for one in _attackable(play, asked.who[0])), aimed])
    return {
        "At": [Box("target", name, name, is_on=name == aimed) for name in names],
        "How": [
            Box("kind" if way.asked.kind else "stat", way.name, way.label, is_on=way.name == taken)
            for way in _attack_ways(play, asked)
        ],
    }


def _button(seen: Seen, rule: RollRule, way: Way, is_open: bool) -> Button:
    view, rules, me = seen
    assert me
    if rule.of != "stat":
        fields = {rule.of: way.name} if rule.of in ("clock", "number") else {}
        boxes = str(way.asked.clock.boxes) if way.asked.clock else ""
        return Button(way.label, fields, boxes, is_open=is_open)
    fields = {"stat": way.name}
    value = stat_figure(rules, value_of(view, rules, me, way.name), rule.name)
    asked, terms = asked_by(seen, way.asked.command, fields)
    ahead = outlook(seen, asked, bool(terms))
    return Button(way.label, fields, value, ahead.odds, ahead.is_hindered, is_open or bool(terms))


def ways_to_roll(seen: Seen) -> list[Buttons]:
    view, rules, me = seen
    assert me
    play, is_open, found = seen.trial(), not why_not_unasked(seen), []
    ways = forms.ways(play, Asked("", (me,)))
    for group in dict.fromkeys(way.group for way in ways):
        buttons = [_button(seen, rules.roll, way, is_open) for way in ways if way.group == group]
        found.append(Buttons(group.title(), "roll", buttons))
    rest = [o for o in (rules.free_stats.names if rules.free_stats else ()) if o not in me.stats]
    untrained = [Button(rules.stat(one).shown, {"stat": one}, is_open=is_open) for one in rest]
    found.append(Buttons(f"Another {rules.words.stat}", "roll", untrained, True))
    found.append(Buttons("Attack", "attack", _attacks(seen, is_open)))
    for rule in (one for one in rules.rolls if not (one.by_party or one.gm)):
        ways = forms.ways(play, Asked(rule.name, (me,)))
        buttons = [_button(seen, rule, way, is_open) for way in ways[: 1 if rule.menu else None]]
        if rule.menu:  # one button, and its ways are picked in its dialog
            buttons = [Button(rule.shown, one.fields, is_open=is_open) for one in buttons]
        is_long = len(buttons) > 3 and rule.of != "clock"
        found.append(Buttons(rule.shown, rule.name, buttons, is_long, rule.menu))
    moves = []
    for move in all_moves(view, rules):
        if not (move.of_clock or move.unrolled or move.roll) and is_open_to(move, me):
            stat = next(iter(stats_for(view, rules, move, me)), move.name)
            moves.append(Button(move.name, {"move": move.name, "stat": stat}, is_open=is_open))
    found.append(Buttons("Moves", "roll", moves, len(moves) > 6))
    return [one for one in found if one.ways]


def _box(switch: forms.Switch, is_gms_wording: bool) -> Box:
    cause = "tags" if switch.cause and is_gms_wording else switch.cause
    note = dotted(switch.note, "it may fit" if switch.fits else "")
    return Box(switch.field, switch.value, capital(switch.label), note, bool(cause), cause)


def _title(rules: Ruleset, asked: Asked) -> str:
    if asked.target:
        return dotted(f"Attack {asked.target.name}", asked.weapon)
    if asked.move:
        return asked.move.name
    stat = rules.stat(asked.stat).shown if asked.stat else ""
    return dotted(rules.roll_named(asked.roll).shown, asked.clock.name if asked.clock else stat)


def _picks(play: Play, asked: Asked, answers_call: bool) -> dict[str, list[Box]]:
    if asked.target:
        return _attack_picks(play, asked)
    rule, move, ways = play.rules.roll_named(asked.roll), asked.move, forms.ways(play, asked)
    if rule.menu:
        taken = forms.way_taken(play, asked)
        return {"With": [Box(rule.of, o.name, o.label, is_on=o.name == taken) for o in ways]}
    if not move or answers_call or asked.clock:
        return {}
    stats = [Box("stat", o.name or move.name, o.label, is_on=o.name == asked.stat) for o in ways]
    return {"With": stats}


def roll_form(seen: Seen, command: Command, arguments: Arguments, answers_call: bool) -> RollPage:
    """The dialog for a roll, as its player has filled it in so far."""
    rules, play = seen.rules, seen.trial()
    if not seen.me or not (
        command.name in ("roll", "attack") or rules.roll_named(command.name).name
    ):
        raise Refusal("That is not a roll.")
    asked, terms = asked_by(seen, command.name, arguments)
    ahead = outlook(seen, asked, bool(terms))
    if not terms and (reason := why_not_unasked(seen)):
        ahead = ahead._replace(problem=reason)
    assert command.players
    allowed = {*command.players.allowed(play, {})} - (terms.keys() - {"using"}) - {"tags"}
    fixed = (*terms.get("using", ()), *terms.get("without", ()))
    switches = [
        _box(one, "attempt" in terms)
        for one in forms.switches(play, asked)
        if one.field in allowed and one.value not in fixed
    ]
    return RollPage(
        dotted(_title(rules, asked), "as called" if terms else ""),
        {title: boxes for title, boxes in _picks(play, asked, answers_call).items() if boxes[1:]},
        switches,
        ahead,
        None if asked.secret else dice_boxes(forms.real_dice(rules, asked, [ahead])),
    )
