"""The keys of a fight: starting it, attacking, passing the turn on, and a battle's own steps."""

from functools import partial

from lighthouse_tui.dice.source import parse_faces
from lighthouse_tui.game.adventure.sides import standing_actors, who_would_fight
from lighthouse_tui.game.events.battle import current_battle, moves_left, yet_to_act
from lighthouse_tui.game.results.bite import revival_bite
from lighthouse_tui.tui.actions import shortcuts
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import send
from lighthouse_tui.tui.dialogs.form import Field, Form, Values
from lighthouse_tui.tui.dialogs.party import lists
from lighthouse_tui.tui.dialogs.party.order import next_turn, pick_actor
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.dialogs.rolling.attack import AttackDialog
from lighthouse_tui.tui.dialogs.rolling.consequence import aimed
from lighthouse_tui.tui.dialogs.rolling.real_dice import send_with_dice
from lighthouse_tui.tui.listing import fallen_players
from lighthouse_tui.words import counted, mob_name


def attack(gm: GmContext) -> None:
    """A mob whose turn it is attacks as one, unless some are marked."""
    mob, rules = standing_actors(gm.campaign, gm.rules), gm.rules
    people = shortcuts.marked(gm) or (mob if gm.character() in mob else (gm.character(),))
    if all(one.is_foe for one in people) and rules.attack:
        if rules.battle and gm.campaign.battle:
            lists.enemy_moves(gm)
            return
        if rules.battle or rules.attack.moves:  # they never roll
            deal = partial(send_with_dice, gm, "deal", who=tuple(people))
            title = f"{mob_name([one.name for one in people])}: deal damage"
            aimed(gm, title, people[0], lambda target: deal(target=target), "")
            return
    gm.open(AttackDialog(gm, marked=people))


def edit_or_pass_turn(gm: GmContext) -> None:
    if gm.selection.focus == "party" and gm.campaign.order:
        next_turn(gm, clock="turn")
    elif gm.selection.focus == "party" and gm.campaign.battle:
        _pass_turn_in_battle(gm)
    else:
        shortcuts.edit(gm)


def _pass_turn_in_battle(gm: GmContext) -> None:
    if not (waiting := yet_to_act(gm.campaign, gm.rules)):
        gm_turn(gm)
        return
    people = [one for one in gm.campaign.party if one.name in waiting]
    picks = [Pick(one.name, partial(gm.select, character=one.id)) for one in people]
    gm.open(Picker("Who goes next?", [*picks, Pick("The GM's turn", partial(gm_turn, gm))]))


def fight(gm: GmContext, by_initiative: bool = False) -> None:
    """With real dice, it asks for the players' and rolls the foes'."""
    start = partial(send, gm, "fight", roll=by_initiative, groups=True)
    players = [one for one in who_would_fight(gm.scratch()) if not one.npc]
    if by_initiative and gm.habits.uses_real_dice and players:
        hint = "The face of a d20. The foes' dice are rolled here."
        fields = [Field(str(one.id), one.name, hint=hint, is_required=True) for one in players]

        def with_faces(values: Values) -> None:
            start(dice=parse_faces(" ".join(values.values())))

        gm.open(Form("Initiative", fields, with_faces))
    elif gm.rules.picks_turns and not by_initiative:
        people = who_would_fight(gm.scratch())
        pick_actor(gm, "Who goes first?", people, lambda who: start(first=who) if who else start())
    else:
        start()


def gm_turn(gm: GmContext) -> None:
    """The enemies' Moves come first, so the round does not end without them by mistake."""
    end = partial(open_form, gm, "gmturn")
    if not (left := moves_left(gm.campaign, gm.rules)):
        end()
        return
    picks = [
        Pick("Make a Move", partial(lists.enemy_moves, gm)),
        Pick("End the round without them", end),
    ]
    picker = Picker(f"Enemies have {counted(left, 'Move')} yet to make", picks)
    if waiting := yet_to_act(gm.campaign, gm.rules):
        picker.intro = f"Yet to act: {', '.join(waiting)}."
    elif current_battle(gm.scratch()).opening:
        picker.intro = "The first is the activation that the last roll allows."
    gm.open(picker)


def share(gm: GmContext) -> None:
    """A drop is offered to a player who has room for it, whoever is selected."""
    who, drop = gm.character(), current_battle(gm.scratch()).drops[:1]
    needy = [one for one in gm.campaign.party if any(not one.pools[pool].is_full for pool in drop)]
    who = needy[0] if needy and who not in needy else who
    open_form(gm, "share", {"who": who.name if who.is_in_party else ""})


def revive(gm: GmContext) -> None:
    assert gm.rules.battle
    offered = {"penalty": gm.rules.battle.penalty}
    if down := fallen_players(gm.campaign, gm.rules):
        offered["who"] = down[0]
    title = f"Revive · a penalty is {revival_bite(gm.campaign, gm.rules)}"
    open_form(gm, "revive", offered, title=title)
