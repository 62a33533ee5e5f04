"""Reading what format 2 stored. Its log is never rewritten: each step is converted as read."""

from contextlib import suppress
from typing import Any

import msgspec

from lighthouse_tui.game.language.line import quote
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.ids import with_weapons_as_items
from lighthouse_tui.game.state.patch import Change, Conflict, Patch
from lighthouse_tui.game.state.value import from_plain, to_plain
from lighthouse_tui.storage.older.draws import shown_of_unlabelled
from lighthouse_tui.storage.short_forms import long_form

Table = dict[str, Any]
_DROPPED = ("fallen", "buys_success", "payments", "spends", "uses", "attack", "power")


def happening(stored: bytes) -> bytes:
    what = msgspec.json.decode(stored)
    what["events"] = [_event(one) for one in what.get("events", ())]
    return msgspec.json.encode(what)


def _event(old: Table) -> Table:
    new = {key: one for key, one in old.items() if key not in _DROPPED}
    costs = [
        [
            who,
            f"{'reset' if by is None else 'gain'} @self {quote(track)} {'' if by is None else by}",
        ]
        for who, track, by in old.get("payments", ())
    ]
    new |= {"choice": _choice(old["choice"])} if old.get("choice") else {}
    match old["event"]:
        case "Rolled":
            new["dues"] = {key: old[key] for key in ("spends", "uses", "attack") if key in old}
            new["dues"]["costs"] = costs
        case "Rescored":
            new |= {"costs": costs, "was": old["was"] and old["was"]["total"]}
        case "Answered":
            is_twist = "twist" in f"{old.get('label')} {old.get('kind')}".lower()
            new["told"] = "price" if old.get("buys_success") else "failure" if is_twist else ""
        case "Advanced":
            new["sets_off"] = False
        case "PowerUsed":
            new |= {"event": "AbilityUsed", "name": old["power"]}
        case "OutcomeChanged":
            new["fields"] = ["adds" if one == "bonus" else one for one in old["fields"]]
        case "RulesChanged":
            new["rules"] = long_form(old["rules"])
        case "Drew" if old.get("secret"):  # it can still be revealed
            shown = shown_of_unlabelled(old["text"])
            new |= {} if shown == old["text"] else {"shown": shown}
        case "Retold":
            new["told"] = _event(old["told"])
        case "SaveEdited" | "Restored":
            new["changes"] = [
                [part, at, *(_value(part, one) for one in sides)]
                for part, at, *sides in old["changes"]
            ]
    return new


def _choice(old: Table) -> Table:
    """A score had its dice worked out, where now it has the numbers that they come from."""
    if "plan" not in (score := old.get("score") or {}):
        return old
    plan, against = score["plan"], score.get("against") or {}
    dice, kept, added = score["dice"], score["kept"], plan.get("modifier", 0)
    # A pool with advantage has at least a die, and so is not taken for one that has none.
    may_be_pool = not against and (len(dice) == 1 or sum(kept) + added != score["total"])
    has_advantage = (may_be_pool or 0 < len(kept) < len(dice)) and not plan.get("keeps_lowest")
    new = {
        "numbers": [["advantage", 1]] if has_advantage else [],
        "faces": [dice, against.get("dice", [])],
        "total": score["total"],
        "added": added,
    }
    is_number = against and not against.get("each")
    return old | {"score": new | ({"against": against["total"]} if is_number else {})}


def _value(part: str, old: Any) -> Any:
    """A part of the campaign, or a member of one."""
    if old and part == "ruleset":
        return long_form(old)
    if old and part == "latest" and old.get("choice"):
        return old | {"choice": _choice(old["choice"])}
    return _choice(old) if old and part == "choices" else old


def _with_all_its_xp(sheet: Table) -> Table:
    """Forged in the Dark's XP had no top, and now has one of 8."""
    xp = sheet.get("tracks", {}).get("xp", 0)
    return sheet | {"maxima": sheet.get("maxima", {}) | {"xp": xp}} if xp > 8 else sheet


def save(table: Table) -> Table:
    """One of a shape that was never written is left for the usual checks to name."""
    with suppress(AttributeError, KeyError, TypeError):
        choices = [_choice(one) for one in table.get("choices", ())]
        latest = {"latest": _value("latest", table["latest"])} if "latest" in table else {}
        if table.get("rules") == "forged" and "ruleset" not in table:
            table = table | {"characters": [*map(_with_all_its_xp, table.get("characters", ()))]}
        return table | latest | ({"choices": choices} if choices else {})
    return table


def changes(old: Patch, rules: Ruleset) -> Patch:
    def converted(part: str, value: Any) -> Any:
        if (
            value
            and part == "characters"
            and any(o.name == "xp" and o.varies for o in rules.tracks)
        ):
            value = _with_all_its_xp(value)
        if value and part in ("characters", "templates") and rules.numbers:
            # A shipped game may have gained numbers, which every sheet now has.
            defaults = {one.name: one.default for one in rules.numbers}
            value = value | {"numbers": defaults | value.get("numbers", {})}
        if value and part in ("characters", "templates") and "lists" in value:
            return to_plain(with_weapons_as_items(from_plain(value, Character), rules))
        return _value(part, value)

    try:
        return tuple(
            Change(o.part, o.at, converted(o.part, o.before), converted(o.part, o.after))
            for o in old
        )
    except (AttributeError, KeyError, TypeError, msgspec.ValidationError) as error:
        raise Conflict(str(error)) from error
