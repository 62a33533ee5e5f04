"""The keys of a fight: an attack, and passing the turn on."""

from functools import partial

from lighthouse_tui.game.adventure.sides import standing_actors
from lighthouse_tui.tui.actions import shortcuts
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.party.lists import enemy_moves
from lighthouse_tui.tui.dialogs.party.order import next_turn
from lighthouse_tui.tui.dialogs.rolling.attack import AttackDialog
from lighthouse_tui.tui.dialogs.rolling.consequence import aimed
from lighthouse_tui.tui.dialogs.rolling.real_dice import send_with_dice
from lighthouse_tui.words import mob_name


def attack(gm: GmContext) -> None:
    """A mob whose turn it is attacks as one, unless some are marked."""
    mob, rules = standing_actors(gm.campaign, gm.rules), gm.rules
    people = shortcuts.marked(gm) or (mob if gm.character() in mob else (gm.character(),))
    if all(one.is_foe for one in people) and rules.attack:
        if rules.battle and gm.campaign.battle:
            enemy_moves(gm)
            return
        if rules.battle or rules.attack.moves:  # they never roll
            deal = partial(send_with_dice, gm, "deal", who=tuple(people))
            title = f"{mob_name([one.name for one in people])}: deal damage"
            aimed(gm, title, people[0], lambda target: deal(target=target), "")
            return
    gm.open(AttackDialog(gm, marked=shortcuts.marked(gm) or (mob if gm.character() in mob else ())))


def edit_or_pass_turn(gm: GmContext) -> None:
    if gm.selection.focus == "party" and gm.campaign.order:
        next_turn(gm, clock="turn")
    else:
        shortcuts.edit(gm)
