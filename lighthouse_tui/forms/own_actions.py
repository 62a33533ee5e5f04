"""What a player can do besides rolling: procedures, a defence, and whom they can attack."""

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.choice import Answer, things_to_name
from lighthouse_tui.forms.roll import Way, ways
from lighthouse_tui.game.adventure.sides import rivals
from lighthouse_tui.game.effects import described, perform
from lighthouse_tui.game.handlers.own_rolls import may_attack
from lighthouse_tui.game.handlers.procedures import is_open_to
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, commands_for
from lighthouse_tui.game.roll.asked import Asked
from lighthouse_tui.game.sheets.things import weapons
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import dotted


def own_procedures(play: Play, who: Character) -> list[Command]:
    """The procedures that the ruleset opens to players, and that this one could begin now."""
    commands = commands_for(play.rules)
    return [
        commands[rule.name]
        for rule in play.rules.procedures
        if rule.players and not rule.each and is_open_to(rule, play, who)
    ]


def defence_answers(play: Play, choice: Choice) -> list[Answer]:
    """The options that a roll's defender can add to their side, and can pay for."""
    who, found = play.sheet(choice.versus or 0), []
    has_free = any(is_free for _, is_free in things_to_name(play, who))
    for option in play.rules.options:
        if not (option.after and option.adds and (choice.roll or "roll") in option.rolls):
            continue
        is_free = bool(option.names and has_free)
        try:
            perform(play.trial(), "" if is_free else option.does, who)
        except Refusal:
            continue
        price = described(play, option.does, who) + (", unless it is free" if is_free else "")
        note = dotted(f"{option.adds:+} to your defence", price if option.does else "")
        found.append(Answer(option.key, option.shown, option.name, note=note, rule=option))
        if option.reroll is True:
            label = f"{option.shown} to reroll"
            found.append(Answer("", label, option.name, {"reroll": True}, price, option))
    return found


def attack_ways(play: Play, asked: Asked) -> list[Way]:
    """The kinds or stats that a weapon can attack with, likeliest first."""
    now, rules, who = play.campaign, play.rules, asked.who[0]
    weapon = next((one for one in weapons(now, rules, who) if one.name == asked.weapon), None)
    if weapon and weapon.thing.kind:
        return []
    if rules.attack and (rules.attack.kinds or rules.attack.moves):
        return ways(play, asked)
    return sorted(ways(play, asked), key=lambda way: -who.stats.get(way.name, 0))


def own_targets(play: Play, who: Character) -> list[Character]:
    """The NPCs whom a player can attack, with foes first."""
    others = rivals(play.campaign, play.rules, who, True)
    return [one for one in others if may_attack(play.rules, one)]
