"""Hosting the players' phones, and what the GM sends to them."""

from typing import Any

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    DICE,
    MAYBE_TEXT,
    ON,
    SENTENCE,
    SWITCH,
    WHO,
    field,
    number,
    word,
)
from lighthouse_tui.game.audience import player
from lighthouse_tui.game.events.phones import (
    CallWithdrawn,
    Offered,
    PlayersRollSwitched,
    RollCalled,
    Whispered,
)
from lighthouse_tui.game.handlers.choices import answered_choice, needs_choice
from lighthouse_tui.game.handlers.dues import check_costs
from lighthouse_tui.game.handlers.own_rolls import call_from
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ArgumentType, Given, MenuEntry, Param, topic
from lighthouse_tui.game.results import offers
from lighthouse_tui.game.roll.asked import asked_in, roll_params
from lighthouse_tui.game.roll.throwing import throw_for
from lighthouse_tui.game.rules.ruleset import ChoiceRule
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.visibility import view_for
from lighthouse_tui.words import listed, match_word

command = topic("Phones")


def _why_no_seat(play: Play, who: Character) -> str:
    return "only players have phones" if who.npc else "they are secret" if who.secret else ""


def _seated(who: Character) -> Character:
    if who.npc or who.secret:
        raise Refusal(f"{who.name} is {'not a player character' if who.npc else 'secret'}.")
    return who


def _players(play: Play, given: Given) -> list[str]:
    return [one.name for one in play.campaign.characters if not _why_no_seat(play, one)]


_PLAYER = word("who", WHO.offering(_players))


@command(
    "host",
    [
        field("address", MAYBE_TEXT, "Address"),
        field("port", number("a port", 0, 65535), "Port"),
        field("url", MAYBE_TEXT, "Tunnel's URL"),
    ],
    title="Let players join by phone",
    also="phones join qr code link server tv invite connect",
    is_step=False,
)
def host(play: Play, address: str = "", port: int = 0, url: str = "") -> None:
    """Let the players join from their phones. url= begins the links, if a tunnel is in front."""
    play.say(play.host.phones.start(address.strip(), port, url.strip()))


@command("host off", title="Stop hosting", also="stop phones", is_step=False)
def stop_hosting(play: Play) -> None:
    """Stop hosting. The same links work the next time."""
    play.say(play.host.phones.stop())


@command(
    "unseat",
    [_PLAYER],
    title="Replace a player's link",
    also="kick revoke new link phone",
    menus=(MenuEntry("character", "@", "Replace their phone's link", _why_no_seat),),
    is_step=False,
)
def unseat(play: Play, who: Character) -> None:
    """Shut a player's link out at once, and make a new one."""
    play.unseated = _seated(who)
    play.say(f"{who.name}'s old link is shut out, and they have a new one.")


@command(
    "call",
    lambda rules: [one for one in roll_params(rules) if one is not DICE and one.name != "spell"],
    title="Ask players to roll",
    also="ask for a roll request phone",
    says="{who} must roll {stat}",
)
def call(play: Play, **given: Any) -> None:
    """Ask players to roll on their phones, with any options of roll."""
    asked = asked_in(play, "", given)
    if asked.against and len(asked.who) > 1:
        raise Refusal("against= has the dice for one roll. Call for them one at a time.")
    is_party = asked.who != given["who"]
    for who in [one for one in asked.who if not (is_party and one.secret)] or asked.who:
        if _seated(who).offstage:
            raise Refusal(f"{who.name} is offstage.")
        [made] = throw_for(play.trial(), replace(asked, who=(who,)))
        check_costs(play, made.setup)  # what could not be rolled is refused now
        play.record(RollCalled(call_from(asked, who), secret=asked.secret))


@command(
    "call off",
    title="Withdraw a call to roll",
    also="withdraw cancel",
    why_not=lambda play: "" if play.campaign.calls else "No roll has been called for.",
)
def withdraw_calls(play: Play) -> None:
    """Withdraw every call that has not been answered."""
    for one in play.campaign.calls:
        play.record(CallWithdrawn(one.who, secret=one.secret))


def offerable(play: Play, choice: Choice) -> list[ChoiceRule]:
    """The choices that can be offered to a player. A hit with no margin needs the GM."""
    theirs = replace(play.campaign, choices=(replace(choice, by_player=True),))
    view = view_for(theirs, play.rules, player(choice.who))
    return [
        rule
        for one in view.choices
        for rule in offers.usable(view, play.rules, one)
        if not offers.needs_the_gm(view, play.rules, rule, one)
    ]


def _open_names(play: Play, given: Given) -> list[str]:
    choices = [one for one in play.campaign.choices if given.get("on") in (None, one.number)]
    return [rule.name for rule in offerable(play, choices[-1])] if choices else []


_CHOICE = ArgumentType(
    str,
    lambda play, text, given: match_word(text, [o.name for o in play.rules.choices], "a choice"),
    _open_names,
)


@command(
    "offer",
    [Param("choices", "optional", _CHOICE, "Choices", "commas", "choice"), ON],
    title="Let the player pick the cost",
    also="let the player pick cost phone",
    why_not=needs_choice,
)
def offer(play: Play, choices: tuple[str, ...] = (), on: int | None = None) -> None:
    """Let the player pick among these, or among all of them, for the open result."""
    choice = answered_choice(play, on)
    _seated(play.sheet(choice.who))
    if choice.secret:
        raise Refusal("That result is secret, so its player cannot be asked.")
    possible = {rule.name: rule for rule in offerable(play, choice)}
    if not possible:
        raise Refusal(f"There is nothing to offer on this {choice.result_name} result.")
    for name in choices:
        if name not in possible:
            problem = f"{name} cannot be offered on this {choice.result_name} result"
            raise Refusal(f"{problem}. Try {listed(possible)}.")
    names = choices or tuple(possible)
    play.record(Offered(choice, names, tuple(possible[name].shown for name in names)))


def _needs_offer(play: Play) -> str:
    return "" if any(one.offered for one in play.campaign.choices) else "Nothing is on offer."


@command(
    "offer off",
    [ON],
    title="Take back the player's pick",
    also="withdraw cancel",
    why_not=_needs_offer,
)
def withdraw_offer(play: Play, on: int | None = None) -> None:
    """Take back the newest offer. The result stays open for you."""
    made = [one for one in play.campaign.choices if one.offered and on in (None, one.number)]
    if not made:
        raise Refusal(f"Nothing is on offer for choice {on}.")
    play.record(Offered(made[-1]))


@command(
    "whisper",
    [_PLAYER, word("text", SENTENCE, "Words")],
    title="Whisper to a player",
    also="tell privately message secret phone",
    menus=(MenuEntry("character", "h", "Whisper to them", _why_no_seat),),
)
def whisper(play: Play, who: Character, text: str) -> None:
    """Tell one player something, on their phone alone."""
    play.record(Whispered(_seated(who).ref, text))


@command(
    "rule rolls",
    [word("switch", SWITCH, "Players roll")],
    title="Let players roll unasked, or not",
    also="phones lock",
)
def rule_rolls(play: Play, switch: str) -> None:
    """Whether players may roll of their own accord. A called roll is always allowed."""
    play.record(PlayersRollSwitched(switch == "on"))
