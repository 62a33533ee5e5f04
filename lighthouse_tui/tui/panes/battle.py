"""What the chooser says of a battle, in a game that has them."""

from lighthouse_tui.game.events.battle import moves_left, yet_to_act
from lighthouse_tui.tui.listing import fallen_and_called, fallen_players
from lighthouse_tui.tui.parts import chip
from lighthouse_tui.tui.text import Line, Span
from lighthouse_tui.tui.view import Game
from lighthouse_tui.words import counted


def battle_lines(game: Game) -> list[Line]:
    now, rules, keys = game.campaign, game.rules, game.keys
    lines = [
        chip(keys["roll"], f"{move.name}, with {name} selected", "failure")
        for name, move in fallen_and_called(now, rules)
    ]
    if rules.battle and (down := fallen_players(now, rules)):
        lines.append(chip(keys["revive"], f"Bring back {', '.join(down)}", "failure"))
    battle = now.battle
    if not battle:
        return lines
    standing = [one for one in now.present if not one.is_down(rules.harm_pool)]
    waiting, left = yet_to_act(now, rules), moves_left(now, rules)
    if any(one.is_foe for one in standing):
        if battle.opening:
            lines.append(chip(keys["activate"], "You may activate an enemy", "mixed"))
        elif left and not waiting:
            lines.append(chip(keys["activate"], f"Enemies make {counted(left, 'Move')}", "mixed"))
        if waiting:
            lines.append((Span("Yet to act ", "dim"), Span(", ".join(waiting))))
            if "power" in keys and not now.choices:
                lines.append(chip(keys["power"], "A Power takes no action", "dim"))
    else:
        lines.append((Span("No enemy is standing.", "success"),))
    owed = f": {counted(len(battle.killed), 'drop')} to roll" if battle.killed else ""
    lines.append(chip(keys["gmturn"], f"GM's turn{owed}", "dim" if waiting or left else "accent"))
    if battle.drops:
        drops = ", ".join(rules.pool(pool).shown for pool in battle.drops)
        lines.append(chip(keys["share"], f"Share out {drops}", "success"))
    return lines
