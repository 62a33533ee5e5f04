"""Defining items, abilities and conditions, and giving and using them."""

from typing import Any, get_args

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.dice.notation import parse
from lighthouse_tui.errors import Refusal, blaming
from lighthouse_tui.game.arguments import (
    BEARER,
    BEARERS,
    DICE,
    MAYBE_TEXT,
    NEW_NAME,
    PEOPLE,
    RATING,
    SECRET,
    TAGS,
    TARGET,
    WHO,
    everyone_in,
    field,
    flag,
    free_text,
    named,
    number,
    one_of,
    optional,
    word,
)
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.effects import check_effect, names_used, perform, thing_facts
from lighthouse_tui.game.events.battle import begin_own_turn
from lighthouse_tui.game.events.characters import SheetEdited
from lighthouse_tui.game.events.gear import ItemLost
from lighthouse_tui.game.events.things import (
    AbilityUsed,
    Forgot,
    Improved,
    Learnt,
    ThingsDefined,
    ThingUndefined,
)
from lighthouse_tui.game.handlers.gear import item_called, some_of
from lighthouse_tui.game.handlers.outcomes import add_outcome
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ArgumentType, ForPlayers, Given, MenuEntry, Param, topic
from lighthouse_tui.game.results.offers import result_names
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.spells import SPELL
from lighthouse_tui.game.sheets.things import (
    Held,
    abilities,
    barred_by,
    carried_values,
    defined,
    held_item,
    holdings,
    of_sort,
    part_called,
)
from lighthouse_tui.game.state.character import PARTY_SHEET, Character
from lighthouse_tui.game.state.outcome import NEXT_TURN
from lighthouse_tui.game.state.thing import Modifier, Per, Sort, Thing
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.words import (
    capital,
    counted,
    dotted,
    fold,
    match_name,
    match_word,
    on_one_line,
    read_name,
    unaccented,
)

command = topic("Gear")


def _definitions(missing: str, sort: Sort) -> ArgumentType:
    return named(missing, lambda play, given: of_sort(play.campaign, play.rules, sort), "name")


def _define_params(rules: Ruleset) -> list[Param]:
    kinds, groups = rules.attack_kinds, ["", *rules.groups]
    return [
        word("name", NEW_NAME),
        word("sort", one_of("a sort of thing", get_args(Sort)), "It is"),
        field("text", MAYBE_TEXT, "Words"),
        field("does", MAYBE_TEXT, "When used"),
        field("adds", number("adds", -99, 99), "Adds to rolls"),
        flag("adv", "Advantage"),
        replace(TAGS, label="By itself on"),
        *(
            field(name, one_of("a group", groups), name.title())
            for name in ("raises", "lowers")
            if rules.groups
        ),
        field("uses", number("uses"), "Uses"),
        field("per", one_of("a time", ("", *get_args(Per))), "Per"),
        *([field("damage", MAYBE_TEXT, capital(rules.words.damage))] if rules.attack else []),
        *([field("kind", one_of("a kind of attack", ["", *kinds]), "Kind")] if kinds else []),
        *([field("traits", MAYBE_TEXT, "Ranges and tags")] if rules.attack else []),
        field("rating", RATING, "Rating"),
        field("until", MAYBE_TEXT, "Until"),
        flag("boon", "Boon"),
        SECRET,
        flag("afresh"),
    ]


def check_thing(play: Play, thing: Thing) -> None:
    """Check a definition. Each refusal opens with the key at fault."""
    groups = [*play.rules.groups]
    known = {"kind": play.rules.attack_kinds, "raises": groups, "lowers": groups}
    facts = result_names(play.rules, play.rules.roll_named("attack")) if thing.sort == "tag" else []
    for part in (thing, *thing.parts):
        with blaming("does"):
            check_effect(play, part.does, (), facts or ["improved"])
        with blaming("on_hit"):
            check_effect(play, part.on_hit)
        with blaming("damage"):
            parse(part.damage or "0")
        for key, names in known.items():
            with blaming(key):
                match_word(getattr(part, key), ["", *names], "in this game")
    is_added = thing.sort == "ability" and thing.damage.startswith(("+", "-"))
    if thing.damage and thing.sort != "item" and not is_added:
        raise Refusal("damage: only an item can be a weapon. An ability may add some, as +1d4.")


@command(
    "define",
    _define_params,
    title="Define an item, ability or condition",
    also="new item potion weapon ability spell condition effect create custom homebrew magic",
    says="{name} is defined",
)
def define(play: Play, name: str, sort: Sort, afresh: bool = False, **given: Any) -> None:
    """Say what an item, ability, condition or weapon's tag is. afresh forgets what it was."""
    old = None if afresh else defined(play.campaign, play.rules).get((sort, fold(name)))
    given |= {"per": given["per"] or None} if "per" in given else {}
    thing = replace(old or Thing(name, sort), **given)
    thing = replace(thing, until=fold(thing.until))
    check_thing(play, thing)
    play.record(ThingsDefined((thing,)))
    play.say(dotted(thing.name, thing_facts(play, thing, PARTY_SHEET)))


_OWN = named("You have defined nothing called", lambda play, given: play.campaign.things, "name")


@command("undefine", [word("thing", _OWN)], title="Remove a definition", also="remove definition")
def undefine(play: Play, thing: Thing) -> None:
    """Remove a definition. Whoever has the thing keeps its name."""
    play.record(ThingUndefined(thing.name))


@command(
    "things",
    [optional("search", MAYBE_TEXT)],
    title="Items, abilities and conditions",
    also="items abilities conditions list",
    is_step=False,
)
def list_things(play: Play, search: str = "") -> None:
    """List what is defined, or what matches."""
    things = [
        one for one in defined(play.campaign, play.rules).values() if fold(search) in fold(one.name)
    ]
    lines = [
        dotted(one.name, one.sort, thing_facts(play, one, PARTY_SHEET), one.text) for one in things
    ]
    play.say(*map(on_one_line, lines or ["Nothing like that is defined."]))


def _ability_name(play: Play, text: str, given: Given) -> str:
    """Read any name, or the start of a defined ability's."""
    known = [one.name for one in of_sort(play.campaign, play.rules, "ability")]
    is_known = any(unaccented(one).startswith(unaccented(text)) for one in known)
    return match_name(text, known, "") if is_known else read_name(text)


_ABILITY = replace(free_text(read_name, _definitions("", "ability").options), read=_ability_name)


@command(
    "learn",
    [
        word("who", PEOPLE, many="commas"),
        word("ability", _ABILITY),
        optional("n", number("which", 1), "Which of its abilities"),
    ],
    title="Give an ability",
    also="ability spell asset stunt power teach add new talent feat",
    menus=(MenuEntry("character", "b", "Give them an ability"),),
    says="{who} learns {ability}",
)
def learn(play: Play, who: tuple[Character, ...], ability: str, n: int = 0) -> None:
    """Give someone an ability, or the Nth of a card that has several."""
    card = defined(play.campaign, play.rules).get(("ability", fold(ability)))
    if not card and (found := part_called(play.campaign, play.rules, ability)):
        (card, n), ability = found, found[0].name
    if n > (most := max(1, len(card.parts) if card else 0)):
        raise Refusal(f"{ability} has {counted(most, 'ability', 'abilities')}.")
    n = n if card and card.parts else 0
    for one in everyone_in(play, who):
        has_it = any(held.name == ability for held in abilities(play.campaign, play.rules, one))
        if has_it and (not n or n in (one.state_of(ability).parts or (1,))):
            raise Refusal(f"{one.name} has that already.")
        _change_abilities(play, one, Learnt(one.ref, ability, n))


def _change_abilities(play: Play, who: Character, change: Learnt | Forgot) -> None:
    """Learn or forget an ability, and move the numbers that it adds to, such as armor."""
    before = carried_values(play.campaign, play.rules, play.sheet(who.id))
    play.record(change)
    who = play.sheet(who.id)
    after = carried_values(play.campaign, play.rules, who)
    moved = {name.removeprefix("carried."): after[name] - before[name] for name in after}
    if new := {name: max(0, n + moved[name]) for name, n in who.numbers.items() if moved.get(name)}:
        play.record(SheetEdited(replace(who, numbers=who.numbers | new), (*new,), by_rule=True))


_KNOWN = named(
    "They have no ability called",
    lambda p, given: abilities(p.campaign, p.rules, given["who"]),
    "name",
)


@command(
    "forget",
    [word("who", WHO), word("ability", _KNOWN)],
    title="Take an ability away",
    also="unlearn remove",
    says="{who} loses {ability}",
)
def forget(play: Play, who: Character, ability: Held) -> None:
    """Take an ability away."""
    _change_abilities(play, who, Forgot(who.ref, ability.name))


@command(
    "improve",
    [word("who", WHO), word("ability", _KNOWN)],
    title="Improve an ability",
    also="upgrade power advance",
    says="{who} improves {ability}",
)
def improve(play: Play, who: Character, ability: Held) -> None:
    """Improve an ability by a step, which its formulas get as `improved`."""
    play.record(Improved(who.ref, ability.name))


def _held_called(play: Play, who: Character, text: str) -> Held:
    now = play.campaign
    own = {one.name: one for one in abilities(now, play.rules, who)}
    items, wanted = [one.name for one in who.items], unaccented(text)
    if any(unaccented(name).startswith(wanted) for name in own) and (
        (name := match_name(text, [*items, *own], "")) not in items
        and (unaccented(name) == wanted or wanted not in now.former_items)
    ):
        return own[name]
    return held_item(now, play.rules, item_called(play, who, text))


def _find_held(play: Play, value: int | tuple[int, str], given: Given) -> Held:
    """An item by its id, or else by name: an ability has no id, and a correction may change one."""
    (number, name), who = (value, "") if isinstance(value, int) else value, given["who"][0]
    if item := next((one for one in who.items if one.id == number != 0), None):
        return held_item(play.campaign, play.rules, item)
    if not name:
        raise Refusal("That is no longer there.")
    return _held_called(play, who, name)


_HELD = ArgumentType(
    int | tuple[int, str],
    lambda play, text, given: _held_called(play, given["who"][0], text),
    lambda play, given: [one.name for one in holdings(play.campaign, play.rules, given["who"][0])],
    is_closed=True,
    to_value=lambda held: (held.item.id if held.item else 0, held.name),
    to_text=lambda held: held.name,
    look_up=_find_held,
)


def _why_not_use(play: Play, who: Character) -> str:
    return "" if holdings(play.campaign, play.rules, who) else "they have nothing to use"


@command(
    "use",
    [
        BEARERS,
        word("item", _HELD, "What"),
        optional("n", number("the number", 1), "How many"),
        TARGET,
        DICE,
    ],
    title="Use an item or an ability",
    also="use up burn eat drink consume item potion cast ability spell torch",
    menus=(
        MenuEntry("character", "u", "Use an item or an ability", _why_not_use),
        MenuEntry("item", "u", "Use one"),
    ),
    players=ForPlayers(("who", "item", "n", "target"), refers=("target",)),
)
def use(
    play: Play,
    who: tuple[Character, ...],
    item: Held,
    n: int = 1,
    target: Character | None = None,
    dice: Faces = None,
) -> None:
    """Use up an item, or a use of an ability, and do what it does."""
    with play.cup.offering(dice):
        for user in who:
            held = item if user is who[0] else _held_called(play, user, item.name)
            # What waits for the user's next turn has their name in it, which must be no secret.
            if _faces_a_battle(play) and not (held.item or user.npc or user.secret):
                begin_own_turn(play, user.ref)
                play.ongoing = user.name + NEXT_TURN
            _check_usable(play, user, held, n)
            if held.item:
                play.record(ItemLost(user.ref, some_of(play, user, held.item, n), is_used=True))
            if held.thing.does or not held.item:
                _do_effect(play, user, held, n, target)
            play.ongoing = ""


def _faces_a_battle(play: Play) -> bool:
    """Whether a battle is on, or the players see an enemy to begin one with."""
    now, pool = play.campaign, play.rules.harm_pool
    enemies = (one for one in now.present if one.is_foe and not (one.secret or one.is_down(pool)))
    return bool(now.battle or (play.rules.battle and any(enemies)))


def _check_usable(play: Play, user: Character, held: Held, n: int) -> None:
    if held.thing.traits == SPELL:
        raise Refusal(f'That is rolled: roll WHO "Cast a Spell" spell="{held.name}"')
    if held.is_broken and held.thing.does:
        raise Refusal(f"{held.name} is destroyed.")
    if bar := barred_by(play.campaign, user, held):
        raise Refusal(f"{user.name} cannot use {held.name} while this lasts: {bar}")
    if held.uses_left is not None and held.uses_left < n:
        back = f" They come back with the next {held.thing.per}." if held.thing.per else ""
        left = counted(held.uses_left, "use")
        raise Refusal(f"{user.name} has {left} of {held.name} left.{back}")


def _do_effect(play: Play, user: Character, held: Held, n: int, target: Character | None) -> None:
    limits.check(n, limits.EFFECT_COMMANDS, "uses at once")
    # What is used from the stash is used by whoever it is aimed at.
    actor = target if user.id == PARTY and target else user
    if actor.id == PARTY and "self" in names_used(held.thing.does):
        raise Refusal(f"Say who uses {held.name} from the stash, with target=.")
    for _ in range(n):
        if not held.item:
            play.record(AbilityUsed(user.ref, held.name))
        perform(play, held.thing.does, actor, {"target": target.name if target else None})


@topic("Outcomes")(
    "condition",
    [
        Param("who", "word", BEARER, "Who", "commas"),
        word("condition", _definitions("No condition is called", "condition")),
        SECRET,
    ],
    title="Put a condition on someone",
    also="status blinded held frightened debility poisoned stunned prone apply give add",
    menus=(MenuEntry("character", "d", "Put a condition on them"),),
    says="{who} is {condition}",
)
def put_on(play: Play, who: tuple[Character, ...], condition: Thing, secret: bool = False) -> None:
    """Put a ready-made consequence on the timer."""
    given = {key: getattr(condition, key) for key in (*Modifier.__struct_fields__, "uses")}
    given["boon"] = condition.boon or (condition.adds or 0) > 0 or condition.adv
    given["secret"] = secret or condition.secret
    if condition.until or condition.per == "rest":
        given["until"] = condition.until or condition.per
    elif condition.per in ("turn", "scene", "day", "session"):
        given[f"{condition.per}s"] = 1
    rating = condition.rating or (4 if condition.per == "adventure" else play.rules.outcomes.rating)
    for one in who:
        if any((o.who, o.text) == (one.id, condition.name) for o in play.campaign.outcomes):
            play.say(f"{play.campaign.bearer_name(one.ref)} is {condition.name} already.")
            continue
        add_outcome(play, one, rating, condition.name, **given)
        perform(play, condition.does, one)
