"""The short ways to write a ruleset, such as `mechanic = "pool"`, and the long form of each.

Nothing above `storage` knows of them. Every key that a release has read stays here.
"""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import Annotated, Any, Literal

from msgspec import Meta

from lighthouse_tui.errors import Refusal, blaming
from lighthouse_tui.game.language.line import quote_if_needed
from lighthouse_tui.game.rules.checks import among
from lighthouse_tui.game.rules.rolls import Band, DiceRule, Option, RollRule
from lighthouse_tui.game.rules.ruleset import AttackRule, ChoiceRule, Ruleset
from lighthouse_tui.game.state.character import Track, WhenFull
from lighthouse_tui.game.state.value import Amount, Number
from lighthouse_tui.words import fold

Table = dict[str, Any]
Counts = dict[str, Number]  # by track
_Few = Annotated[int, Meta(ge=1, le=10)]
_Sides = Annotated[int, Meta(ge=2, le=100)]
_OWN_KEYS = {
    "total": ("fate_dice", "target", "natural"),
    "pool": ("zero_dice", "top"),
    "opposed": (),
    "challenge": ("against_dice", "against_sides", "cancelled_by", "of_clock"),
    "count": ("hit", "double", "target"),
    "under": ("natural", "divide"),
}
_SOME_KEYS = {key for keys in _OWN_KEYS.values() for key in keys}


class ShortBand(Band, frozen=True):
    natural: tuple[Number, ...] = ()
    top: Amount = 0
    divide: Amount = 0
    gain: Counts = {}


class ShortRoll(RollRule, frozen=True, kw_only=True):
    mechanic: Literal["total", "pool", "opposed", "challenge", "count", "under"] | None = None
    bands: tuple[ShortBand, ...]
    dice: _Few | tuple[DiceRule, ...] = 2  # type: ignore[assignment]
    total: str = ""
    sides: _Sides = 6
    fate_dice: bool = False
    target: bool = False
    zero_dice: Annotated[int, Meta(ge=0, le=10)] = 0
    hit: Amount = 0
    double: Amount = 0
    against_dice: Annotated[int, Meta(ge=1, le=4)] = 2
    against_sides: Annotated[int, Meta(ge=2, le=20)] = 10
    cancelled_by: str = ""
    helper_gains: Counts = {}
    of_clock: bool = False


class ShortOption(Option, frozen=True):
    gain: Counts = {}
    spend: dict[str, Amount] = {}
    reset: tuple[str, ...] = ()


class ShortFull(WhenFull, frozen=True):
    gain: Counts = {}
    reset: bool = False


class ShortTrack(Track, frozen=True):
    when_full: ShortFull | None = None


class ShortChoice(ChoiceRule, frozen=True, kw_only=True):
    effect: Literal[
        "setback", "boon", "suggested", "partial", "twist", "hinder", "item", "points", "harm",
        "advantage", "refund", "tick", "take", "absorb", "gain", "hit", "mark", "bear",
    ] | None = None  # fmt: skip
    when: str | tuple[str, ...] = ""  # type: ignore[assignment]
    buys_success: bool = False
    takes_out: bool = False
    pool: str = ""
    track: str = ""
    by: Number = 1
    worth: str = ""
    absorbs: Amount = 0


class ShortAttack(AttackRule, frozen=True):
    mechanic: Literal["d20", "roll"] | None = None
    roll: ShortRoll | None = None
    sides: _Sides = 20
    step: Amount = 2
    bonus: str = ""


class ShortRuleset(Ruleset, frozen=True):
    roll: ShortRoll
    rolls: tuple[ShortRoll, ...] = ()
    options: tuple[ShortOption, ...] = ()
    tracks: tuple[ShortTrack, ...] = ()
    choices: tuple[ShortChoice, ...] = ()
    attack: ShortAttack | None = None


def long_form(short: Table) -> Table:
    """`short` has the keys of a ShortRuleset. One that is long already comes back the same."""
    rules = dict(short)
    # The GM's own tracks keep the case that they were typed in, but a ruleset's are identifiers.
    rules["tracks"] = [
        one
        if one["name"] == fold(one["name"])
        else {"label": one["name"], **one, "name": fold(one["name"])}
        for one in rules.get("tracks", ())
    ]
    with blaming("roll", "."):
        rules["roll"] = _roll(dict(rules["roll"]), rules)
    for key, lengthen in (
        ("rolls", _roll),
        ("options", _option),
        ("tracks", _track),
        ("choices", _choice),
    ):
        members = []
        for place, member in enumerate(rules.get(key, ()), 1):
            with blaming(f"{key}[{place}]", "."):
                members.append(lengthen(dict(member), rules))
        rules[key] = members
    if rules.get("attack"):
        with blaming("attack", "."):
            rules["attack"] = _attack(dict(rules["attack"]), rules)
    return rules | {"lists": _with_abilities(rules)}


def _with_abilities(rules: Table) -> list[Table]:
    """Every game has a list for what is learnt."""
    lists = list(rules.get("lists", ()))
    if any(one.get("gives") in ("ability", "power") for one in lists):
        return lists
    if {"name": "abilities"} in lists:
        return [
            one | {"gives": "ability"} if one == {"name": "abilities"} else one for one in lists
        ]
    fields = [
        one["name"]
        for key in ("stats", "pools", "numbers", "lists", "tracks")
        for one in rules.get(key, ())
    ]
    return [
        *lists,
        {"name": "learnt" if "abilities" in fields else "abilities", "gives": "ability"},
    ]


def _known(key: str, names: Iterable[str], rules: Table, part: str) -> None:
    for name in names:
        among(key, name, [one["name"] for one in rules.get(part, ())], part)


def _effect(*commands: str) -> str:
    return "; ".join(filter(None, commands))


def _gains(table: Table, key: str, rules: Table) -> str:
    counts = table.pop(key, {})
    _known(key, counts, rules, "tracks")
    commands = []
    for name, by in counts.items():
        # Someone who has no such track, as an NPC may not, spends nothing.
        verb = f"if {_in_formula(name, '.max')}: spend" if key == "spend" else "gain"
        commands.append(f"{verb} @self {quote_if_needed(name)} {by}")
    return _effect(*commands)


def _in_formula(name: str, part: str = "") -> str:
    """A track or a number of the sheet, quoted as a formula names it."""
    return repr(name) + part


def _roll(roll: Table, rules: Table) -> Table:
    mechanic, bands = roll.pop("mechanic", None), [dict(one) for one in roll.get("bands", ())]
    for place, part in [("", roll), *((f"bands[{at}].", one) for at, one in enumerate(bands, 1))]:
        for key in sorted(part.keys() & _SOME_KEYS - {*_OWN_KEYS.get(mechanic or "", ())}):
            kind = f"the mechanic {mechanic}" if mechanic else "a roll with no mechanic"
            raise Refusal(f"{place}{key}: {kind} has no use for it.")
        key, effect = ("gain", "does") if place else ("helper_gains", "helping")
        with blaming(place.removesuffix("."), ".") if place else nullcontext():
            if gains := _gains(part, key, rules):
                part[effect] = _effect(gains, part.get(effect, ""))
    if not mechanic:
        has_dice = isinstance(roll.get("dice"), list | tuple) and "sides" not in roll
        if not (has_dice and roll.get("total")):
            raise Refusal(
                'mechanic: it is missing. Without one, give a list of "dice", and a "total".'
            )
        return roll | {"bands": bands}
    if not isinstance(dice := roll.pop("dice", 2), int):
        raise Refusal("dice: with a mechanic, it is how many are thrown.")
    sides, word = roll.pop("sides", 6), rules.get("words", {}).get("stat", "stat")
    sums = range(-dice, dice + 1) if roll.get("fate_dice") else range(dice, dice * sides + 1)
    for at, band in enumerate(bands, 1):
        with blaming(f"bands[{at}]", "."):
            _special(band, sums, sides)
    own = {key: roll.pop(key) for key in _SOME_KEYS if key in roll}
    return _MECHANICS[mechanic](dice, sides, word, **own) | roll | {"bands": bands}


def _special(band: Table, sums: range, sides: int) -> None:
    """Turn a band's `natural`, `top` and `divide` into its `when`."""
    natural, top, divide = (band.pop(key, None) for key in ("natural", "top", "divide"))
    if any(one not in sums for one in natural or ()):
        raise Refusal(f"natural: the dice can come only to {sums[0]} to {sums[-1]}.")
    conditions = {}  # each formula, with how it reads
    if natural:
        last = f"-{natural[-1]}" if natural[1:] else ""
        conditions[f"dice in {[*natural]}"] = f"dice {natural[0]}{last}"
    if top:
        conditions[f"count(dice == {sides}) >= {top}"] = " ".join([str(sides)] * min(top, 9))
    if divide:
        conditions[f"{divide} * dice <= against"] = f"1/{divide}"
    if conditions:
        band |= {"when": " or ".join(conditions), "reads": " or ".join(conditions.values())}


def _total(
    dice: int, sides: int, word: str, fate_dice: bool = False, target: bool = False
) -> Table:
    die: Table = {"fate": True} if fate_dice else {"sides": sides}
    own = [{"count": f"{dice} + advantage", "keep": dice, **die}]
    roll = {
        "dice": own,
        "total": "dice + stat",
        "summary": f"{dice}d{'F' if fate_dice else sides} + {word}",
    }
    if not target:
        return roll
    theirs = {"name": "theirs", "count": f"{dice} * versus", "opposes": True, **die}
    return roll | {
        "dice": [*own, theirs],
        "against": "theirs + difficulty",
        "summary": f"{roll['summary']} − difficulty",
    }


def _pool(dice: int, sides: int, word: str, zero_dice: int = 0) -> Table:
    own: Table = {"count": "max(1, stat + advantage)", "sides": sides}
    if zero_dice:
        own["count"] = f"stat + advantage if stat + advantage > 0 else {zero_dice}"
        own["cut"] = f"0 if stat + advantage > 0 else {zero_dice - 1}"
    return {"dice": [own], "total": "dice.highest", "summary": f"Highest of a d{sides} pool"}


def _opposed(dice: int, sides: int, word: str) -> Table:
    own = {"count": "max(1, stat + advantage)", "sides": sides}
    theirs = {"name": "theirs", "count": "difficulty", "sides": sides, "opposes": True}
    summary = f"Margin: {word} dice less the GM's"
    return {
        "dice": [own, theirs],
        "total": "dice + modifier",
        "against": "theirs",
        "summary": summary,
    }


def _challenge(
    dice: int, sides: int, word: str, against_dice: int = 2, against_sides: int = 10,
    cancelled_by: str = "", of_clock: bool = False,
) -> Table:  # fmt: skip
    own: Table = {"count": 0 if of_clock else f"{dice} + advantage", "keep": dice, "sides": sides}
    own |= {"void": f"dice == -{_in_formula(cancelled_by)}"} if cancelled_by else {}
    theirs = {"name": "theirs", "count": against_dice, "sides": against_sides, "opposes": True}
    return {
        "dice": [own, theirs],
        "total": "dice + stat",
        "grade": "count(theirs < total)",
        "match": "theirs.alike >= 2",
        "summary": ("Progress" if of_clock else f"{dice}d{sides} + {word}")
        + f", to beat each of {against_dice}d{against_sides}",
    } | ({"of": "clock"} if of_clock else {})


def _count(
    dice: int, sides: int, word: str, hit: int = 0, double: int = 0, target: bool = False
) -> Table:
    if not 1 <= hit <= sides:
        raise Refusal(f"hit: give the lowest face that counts, from 1 to {sides}.")
    if double and not hit <= double <= sides:
        raise Refusal(f"double: it must be from {hit} to {sides}.")
    return {
        "dice": [{"count": "max(1, stat + advantage)", "sides": sides}],
        "total": " + ".join(f"count(dice >= {face})" for face in (hit, double) if face),
        "against": "difficulty" if target else "",
        "summary": f"Count each d{sides} of {hit}+" + (" − difficulty" if target else ""),
    }


def _under(dice: int, sides: int, word: str) -> Table:
    return {
        "dice": [{"count": f"{dice} + advantage", "cut": "advantage", "sides": sides}],
        "total": "dice",
        "against": "stat",
        "grade": "against - total",
        "summary": f"Margin: the {word} less {dice}d{sides}",
    }


_MECHANICS: dict[str, Callable[..., Table]] = {
    "total": _total, "pool": _pool, "opposed": _opposed, "challenge": _challenge, "count": _count,
    "under": _under,
}  # fmt: skip


def _option(option: Table, rules: Table) -> Table:
    resets = option.pop("reset", ())
    _known("reset", resets, rules, "tracks")
    price = [_gains(option, key, rules) for key in ("spend", "gain")]
    price += [f"reset @self {quote_if_needed(name)}" for name in resets]
    if option.get("score") in [one["name"] for one in rules["tracks"]]:
        option["score"] = _in_formula(option["score"])
    return option | {"does": _effect(*price, option.get("does", ""))}


def _track(track: Table, rules: Table) -> Table:
    if not (full := dict(track.get("when_full") or {})):
        return track
    with blaming("when_full", "."):
        gains = _gains(full, "gain", rules)
    reset = f"reset @self {quote_if_needed(track['name'])}" if full.pop("reset", False) else ""
    return track | {"when_full": full | {"does": _effect(gains, reset, full.get("does", ""))}}


def _choice(choice: Table, rules: Table) -> Table:
    if isinstance(options := choice.get("when"), list | tuple):
        _known("when", options, rules, "options")
        choice["when"] = " or ".join(
            one if one.isidentifier() else _in_formula(one) for one in options
        )
    own = {
        key: choice.pop(key) for key in ("pool", "track", "by", "worth", "absorbs") if key in choice
    }
    _known("pool", filter(None, [own.get("pool")]), rules, "pools")
    if own.get("worth"):
        groups = [one.get("group", "") for one in rules["options"]]
        among("worth", own["worth"], groups, "groups of options")
    effect = choice.pop("effect", None)
    if effect in ("gain", "mark"):
        _known("track", [own.get("track", "")], rules, "tracks")
    if (effect == "bear") != bool(own.get("absorbs")):
        raise Refusal("absorbs: the effect bear needs it, and no other may have it.")
    if effect in ("take", "absorb", "mark", "bear") and [*choice["on"]] != ["threat"]:
        raise Refusal(f'on: {effect} answers only "threat".')
    long = _effect_keys(effect, "success" in choice["on"], rules, **own) if effect else {}
    long |= {"earned": True} if choice.get("keeps_open") and own.get("worth") else {}
    long |= {"told": "price"} if choice.pop("buys_success", False) else {}
    out = "if npc: offstage @self" if choice.pop("takes_out", False) else ""
    when = " and ".join(f"({one})" for one in (long.get("when"), choice.get("when")) if one)
    joined = {"does": _effect(long.get("does", ""), out, choice.get("does", ""))}
    return (
        long | choice | joined | ({"when": when} if long.get("when") and choice.get("when") else {})
    )


def _effect_keys(
    effect: str,
    is_earned: bool,
    rules: Table,
    pool: str = "",
    track: str = "",
    by: int = 1,
    worth: str = "",
    absorbs: int = 0,
) -> Table:
    worth = worth if worth.isidentifier() or not worth else _in_formula(worth)
    usual = f"{abs(by)} * {worth}" if worth else abs(by)
    n = {
        "name": "n",
        "label": "How many",
        "style": "optional",
        "min": 1,
        "default": usual,
        "gm": True,
    }
    name, room = quote_if_needed(track), f"{_in_formula(track, '.max')} - {_in_formula(track)}"
    pierces = [{"name": "piercing", "kind": "flag", "gm": True}] if rules.get("armor") else []
    keys: dict[str, Table] = {
        "setback": {"leaves": "setback"},
        "boon": {"leaves": "boon"},
        "suggested": {"leaves": "either"},
        "partial": {"leaves": "setback", "lasting": False, "told": "part"},
        "twist": {"leaves": "boon", "lasting": False, "told": "failure"},
        "hinder": {"leaves": "setback", "asks": [{"name": "who", "kind": "ally"}]},
        "item": {"leaves": "wear"},
        "points": {
            "asks": [
                {"name": "pool", "label": "From", "kind": "pool", "default": pool},
                {"name": "n", "label": "How many"},
            ],
            "does": "damage @self @n @pool",
        },
        "harm": {
            "asks": [{"name": "amount", "kind": "amount"}, *pierces],
            "does": "damage @self @amount" + (" @piercing" if pierces else ""),
        },
        "advantage": {
            "asks": [{"name": "who", "kind": "ally" if is_earned else "foe"}],
            "does": "advantage @who",
        },
        "refund": {
            "when": "spent",
            "refusal": "No point was spent on that roll.",
            "does": "heal @roller 1 @pool",
        },
        "tick": {
            "asks": [{"name": "clock", "kind": "clock"}, n],
            "does": f"tick @clock {{{'-' if by < 0 else ''}n}}",
        },
        "gain": {"asks": [n], "does": f"gain @self {name} {{{'-' if by < 0 else ''}n}}"},
        "hit": {
            "asks": [
                {"name": "who", "kind": "foe"},
                n | {"label": "How much", "default": "damage"},
            ],
            "does": "threat @who @n",
        },
        "take": {"does": "if damage: damage @self {damage}"},
        "absorb": {
            "asks": [
                {
                    "name": "n",
                    "label": "Points",
                    "style": "optional",
                    "default": "min(damage, pool)",
                    "max": "damage",
                },
                {"name": "pool", "label": "From", "kind": "pool", "style": "field", "gm": True},
            ],
            "does": "if n: spend @self @pool @n; if n < damage: damage @self {damage - n}",
        },
        "mark": {
            "when": f"{room} > 0",
            "refusal": f"They have no room for more {track}.",
            "asks": [
                n
                | {"label": "How much", "default": f"min(damage, {room})", "max": room, "gm": False}
            ],
            "does": f"gain @self {name} {{min(n, damage)}};"
            " if n < damage: threat @self {damage - n}",
        },
        "bear": {
            "leaves": "setback",
            "room": 1,
            "does": f"if damage > {absorbs}: threat @self {{damage - {absorbs}}}",
        },
    }
    return keys[effect]


def _attack(attack: Table, rules: Table) -> Table:
    mechanic, bonus = attack.pop("mechanic", None), attack.pop("bonus", "")
    sides, step = attack.pop("sides", 20), attack.pop("step", 2)
    if mechanic == "roll":
        return {key: one for key, one in attack.items() if key not in ("kinds", "defence")}
    if mechanic == "d20":
        _known("bonus", [bonus], rules, "numbers")
        shared = {
            key: rules["roll"][key]
            for key in ("advantage", "difficulty", "helping")
            if key in rules["roll"]
        }
        attack |= {"hits": ["hit"], "harm": ""}
        attack["roll"] = shared | {
            "dice": [{"count": "1 + advantage", "keep": 1, "sides": sides}],
            "total": f"dice + {_in_formula(bonus)} + stat",
            "against": "defence",
            "step": step,
            "opens_choice": False,
            "bands": [
                {"name": "miss", "result": "failure", "to": -1},
                {"name": "hit", "result": "success", "from": 0},
            ],
        }
    with blaming("roll", "."):
        return attack | ({"roll": _roll(dict(attack["roll"]), rules)} if attack.get("roll") else {})
