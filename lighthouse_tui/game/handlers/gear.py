"""Gear and money. Where a command takes `party`, that is the shared stash."""

from msgspec.structs import replace

from lighthouse_tui.dice.expression import Expression
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.adventure.sides import beaten_with_loot, foes_to_loot
from lighthouse_tui.game.adventure.treasure import with_dice_read
from lighthouse_tui.game.arguments import (
    AMOUNT,
    BEARER,
    BEARERS,
    MAYBE_TEXT,
    NEW_NAME,
    WHO,
    everyone_in,
    field,
    number,
    one_of,
    optional,
    the_party,
    word,
)
from lighthouse_tui.game.events.base import Event
from lighthouse_tui.game.events.characters import Armed, SheetEdited
from lighthouse_tui.game.events.gear import (
    COUNTED,
    ItemGained,
    ItemLost,
    ItemPassed,
    ItemWorn,
    Looted,
    count_of,
    with_count_read,
)
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ArgumentType, ForPlayers, Given, MenuEntry, Param, topic
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.things import carried_values, item_tagged
from lighthouse_tui.game.sheets.weapons import gear_words, loose_items
from lighthouse_tui.game.state.character import Character, Item, ItemState
from lighthouse_tui.game.state.value import PARTY, PARTY_NAME
from lighthouse_tui.words import cited, fold, join_list, listed, match_name, match_word, unaccented

command = topic("Gear")


def item_called(play: Play, who: Character, text: str) -> Item:
    """A character's least worn item of that name. Another item's full name is no abbreviation."""
    lacks = "The stash has nothing called" if who.id == PARTY else f"{who.name} has nothing called"
    wanted, now = unaccented(text), play.campaign
    items = sorted(who.items, key=lambda one: one.wear)
    if text.startswith("#"):  # whatever they have with that tag, such as #ammo
        if tagged := item_tagged(now, play.rules, who, wanted[1:]):
            return tagged
        if not any(one.name.startswith("#") for one in items):
            raise Refusal(f"{'The stash' if who.id == PARTY else who.name} has no {text[1:]}.")
    # A player picks from a list, and must not learn from a refusal what others carry.
    if play.asker.role == "gm" and all(unaccented(one.name) != wanted for one in items):
        known = {*now.former_items, *(unaccented(one.name) for one in now.all_items)}
        if wanted in known:
            raise Refusal(f"{lacks} {cited(text)}.")
    name = match_name(text, [one.name for one in items], lacks)
    return next(one for one in items if fold(one.name) == fold(name))


def _find_item(play: Play, value: int | tuple[int, str], given: Given) -> Item:
    """The item by its id or its name, since a correction may have given it another id."""
    number, name = (value, "") if isinstance(value, int) else value
    who: Character = given["who"]
    if found := next((one for one in who.items if one.id == number), None):
        return found
    if not name:
        raise Refusal("That is no longer there.")
    return item_called(play, who, name)


def _known_items(play: Play, given: Given) -> list[str]:
    lists = [
        given["who"][0].items,
        play.campaign.stash,
        *(one.items for one in play.campaign.present),
    ]
    return [*dict.fromkeys(item.name for items in lists for item in items)]


_HOLDER = word("who", BEARER)
_ITEM = word(
    "item",
    ArgumentType(
        int | tuple[int, str],
        lambda play, text, given: item_called(play, given["who"], text),
        lambda play, given: [one.name for one in given["who"].items],
        is_closed=True,
        to_value=lambda item: (item.id, item.name),
        to_text=lambda item: item.name,
        look_up=_find_item,
    ),
)
_HOW_MANY = optional("n", number("the number", 1), "How many")
_OWN = ForPlayers(("who", "item", "n"))


def _with_count_read(play: Play, who: Character, item: Item) -> tuple[Character, Item]:
    """Turn an item named "Torch x3" into three torches, so that using one leaves two."""
    if who.id == PARTY or (counted := with_count_read(item)) is item:
        return who, item
    items = tuple(counted if one.id == item.id else one for one in who.items)
    play.record(SheetEdited(replace(who, items=items), ("items",)))
    return play.sheet(who.id), counted


def some_of(play: Play, who: Character, item: Item, n: int) -> Item:
    who, item = _with_count_read(play, who, item)
    if (held := count_of(who.items, item.name)) < n:
        holder = "The stash" if who.id == PARTY else who.name
        raise Refusal(f"{holder} has only {held:,} of {item.name}, not {n:,}.")
    return replace(item, count=n)


def _move_gear(play: Play, change: Event, *people: Character) -> None:
    """Record it. Anyone's armor that was just what their gear gave is so afterwards."""
    armor = play.rules.armor

    def worn(who: Character) -> int | None:
        return carried_values(play.campaign, play.rules, play.sheet(who.id)).get(f"carried.{armor}")

    in_step = [o for o in people if armor and play.sheet(o.id).numbers.get(armor) == worn(o)]
    play.record(change)
    for who in (play.sheet(one.id) for one in in_step):
        if (now := worn(who) or 0) != who.numbers[armor]:
            changed = replace(who, numbers=who.numbers | {armor: now})
            play.record(SheetEdited(changed, (armor,), by_rule=True))


@command(
    "give",
    [BEARERS, word("item", replace(NEW_NAME, options=_known_items)), _HOW_MANY],
    title="Give an item or money",
    also="add item gear loot money treasure find gold coins silver buy shopping reward potion",
    says="{who} gets {n} {item}",
    menus=(MenuEntry("character", "a", "Give them something"), MenuEntry("item", "a", "Add more")),
    players=_OWN,
)
def give(play: Play, who: tuple[Character, ...], item: str, n: int = 1) -> None:
    """Give an item or money to each of those named, or put it in the party's stash."""
    if n == 1 and (found := COUNTED.fullmatch(item)):
        item, n = found[1], int(found[2])
    elif n == 1:
        item, n = with_dice_read(play, item)
    wanted = unaccented(item)
    for receiver in who:
        for one in receiver.items:
            if unaccented(with_count_read(one).name) == wanted:
                receiver, _ = _with_count_read(play, receiver, one)
        name = next((one.name for one in receiver.items if unaccented(one.name) == wanted), item)
        gift = Item(name, id=play.new_id(f"item {fold(name)}"), count=n)
        _move_gear(play, ItemGained(receiver.ref, gift), receiver)


@command(
    "take",
    [_HOLDER, _ITEM, _HOW_MANY],
    title="Take away an item or money",
    also="lose lost drop remove item pay steal gold coins silver spend sell buy",
    says="{who} loses {n} {item}",
    menus=(MenuEntry("item", "x", "Lose or pay"),),
    players=_OWN,
)
def take(play: Play, who: Character, item: Item, n: int = 1) -> None:
    """Take away an item or money that is lost or paid. The last one leaves the list."""
    _move_gear(play, ItemLost(who.ref, some_of(play, who, item, n)), who)


@command(
    "pass",
    [_HOLDER, _ITEM, replace(BEARERS, name="to", label="To"), _HOW_MANY],
    title="Hand an item to someone else",
    also="hand over trade stash item give transfer move another",
    menus=(MenuEntry("item", "h", "Hand over"),),
    players=ForPlayers(("who", "item", "to", "n"), refers=("to",)),
)
def hand_over(
    play: Play, who: Character, item: Item, to: tuple[Character, ...], n: int = 1
) -> None:
    """Hand an item or money to each of those named, or to the party's stash."""
    if any(one.id == who.id for one in to):
        raise Refusal(f"{item.name} is there already.")
    share = replace(some_of(play, who, item, n * len(to)), count=n)
    for one in to:
        _move_gear(play, ItemPassed(who.ref, share, one.ref, play.new_id("part")), who, one)


_STASHED = replace(
    _ITEM.type,
    read=lambda play, text, given: item_called(play, the_party(play), text),
    options=lambda play, given: [one.name for one in play.campaign.stash],
    look_up=lambda play, value, given: _find_item(play, value, {"who": the_party(play)}),
)


@command(
    "split",
    [word("item", _STASHED)],
    title="Share out the stash",
    also="share divide treasure money stash gold loot party",
    menus=(MenuEntry("stashed", "s", "Share among the players"),),
)
def split(play: Play, item: Item) -> None:
    """Share something in the stash among the players who are here. The remainder stays."""
    stash = the_party(play)
    players, held = everyone_in(play, [stash]), count_of(stash.items, item.name)
    if held < len(players):
        raise Refusal(f"The stash has {held:,} of {item.name}, too few for {len(players)} players.")
    hand_over(play, stash, item, tuple(players), held // len(players))


def _has_loot(play: Play) -> bool:
    return bool(beaten_with_loot(play.campaign, play.rules))


def _gone(play: Play, given: Given) -> str:
    """The beaten foes whom the form offers to loot."""
    return join_list([one.name for one in beaten_with_loot(play.campaign, play.rules)])


GOES_TO = replace(optional("who", BEARER, "Goes to"), usual=lambda play, given: PARTY_NAME)


@command(
    "loot",
    [
        GOES_TO,
        replace(field("fallen", WHO, "From", "from", "commas"), usual=_gone),
    ],
    title="Loot the fallen",
    also="search bodies treasure plunder take everything",
    menus=(MenuEntry("table", "l", "Loot the fallen", shown=_has_loot),),
)
def loot(play: Play, who: Character | None = None, fallen: tuple[Character, ...] = ()) -> None:
    """Move all that this scene's fallen foes carry, or those named, to the stash or to someone."""
    who, foes = who or the_party(play), foes_to_loot(play.campaign, play.rules)
    bodies = fallen or [one for one in foes if one.is_down(play.rules.harm_pool)]
    if not bodies:
        raise Refusal("No fallen foe in this scene carries anything. from= names anyone else.")
    if any(one.id == who.id for one in bodies):
        raise Refusal(f"{who.name} cannot loot themselves.")
    if not (laden := tuple(one.ref for one in bodies if loose_items(one))):
        raise Refusal(f"There is nothing to take from {listed(one.name for one in bodies)}.")
    play.record(Looted(who.ref, laden))


def wear(play: Play, who: Character, item: Item, state: ItemState) -> int:
    """Degrade or destroy one of an item, and give the id of the one that changed."""
    split_id = play.new_id("part") if item.count > 1 else 0
    play.record(ItemWorn(who.ref, replace(item, state=state), split_id))
    return split_id or item.id


@command(
    "item",
    [_HOLDER, _ITEM, word("state", one_of("a state of wear", ("sound", "degraded", "destroyed")))],
    label="Item wear",
    title="Damage or repair an item",
    also="repair mend break broken wear fix",
    says="{who}'s {item} is {state}",
    menus=(MenuEntry("item", "w", "Repair or damage"),),
    players=ForPlayers(("who", "item", "state")),
)
def set_wear(play: Play, who: Character, item: Item, state: ItemState) -> None:
    """Repair or damage an item. A repair ends the consequence that its wear left."""
    changeable = [one for one in (item, *who.items) if one.name == item.name and one.state != state]
    if not changeable:
        raise Refusal(f"{item.name} is {state} already.")
    wear(play, who, changeable[0], state)


def _weapon_params(rules: Ruleset) -> list[Param]:
    assert rules.attack
    is_flat, kinds = not rules.attack.roll, rules.attack_kinds
    ranges = field("ranges", MAYBE_TEXT, "Ranges" if rules.attack.ranges else "", typed_as="range")
    label = "Damage added" if any(one.dice for one in rules.numbers) else "Harm"
    damage = word("harm", number("harm", 0, 999), label) if is_flat else word("damage", AMOUNT)
    return [
        word("who", WHO),
        word("name", NEW_NAME),
        damage,
        *([field("kind", one_of("a kind of attack", kinds), "Kind")] if kinds else []),
        ranges,
        field("tags", MAYBE_TEXT, "Tags"),
    ]


@command(
    "weapon",
    _weapon_params,
    title="Give a weapon",
    also="arm equip sword add",
    menus=(MenuEntry("character", "k", "Give them a weapon"),),
    when=lambda rules: rules.attack and rules.list_giving("weapon"),
)
def give_weapon(
    play: Play,
    who: Character,
    name: str,
    harm: int | None = None,
    damage: Expression | None = None,
    kind: str = "",
    ranges: str = "",
    tags: str = "",
) -> None:
    """Give a character a weapon, or change the one of that name."""
    dealt = str(damage if harm is None else harm)
    if "(" in name:
        raise Refusal("A weapon's name cannot hold a bracket.")
    if gear_words(dealt) != [dealt]:
        raise Refusal("A weapon's damage cannot have brackets or division.")
    reach = [match_word(one, play.rules.ranges, "a range") for one in gear_words(ranges)]
    words = " ".join(filter(None, [dealt, kind, *reach, *gear_words(tags)]))
    play.record(Armed(who.ref, f"{name} ({words})", play.new_id(f"item {fold(name)}")))
