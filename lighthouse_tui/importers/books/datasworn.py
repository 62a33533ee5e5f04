"""The moves and assets of a Datasworn package, from version 0.0.10 to 0.2."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game.results.moves import ANY_METER
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.state.character import Track
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.game.state.value import Value
from lighthouse_tui.importers.books.prose import Part, Phrases, read_effects, read_pick
from lighthouse_tui.importers.books.shapes import values_at
from lighthouse_tui.importers.formats.datasworn import oracle_address
from lighthouse_tui.importers.formats.markup import from_markdown
from lighthouse_tui.importers.formats.records import Document, text_at
from lighthouse_tui.storage import files, toml
from lighthouse_tui.words import capital, fold, inert, listed

# Results are stored by tone, so that a move suits any game that has the three tones.
_TONES = {"miss": "failure", "weak_hit": "mixed", "strong_hit": "success"}
_LIST_ITEM = re.compile(r" *[*+-] +(.*)")
_TABLE = re.compile(r"\{\{table[:>]([^{}]+)\}\}")
_NO_WORDS = re.compile(r"\{\{[^{}]*\}\}|^[-| ]+$", re.MULTILINE)
_CHOOSE = re.compile(r"\bchoose (?:up to )?(one|two)\b", re.IGNORECASE)
_ONE_MORE = re.compile(r"If [^.]*, choose one more\.")
_METERS = ("condition_meter", "clock", "counter")
_SPECIAL_ROLL = "reckon"  # the game's roll for a track that is no clock


class _Facts(Value, frozen=True):
    opens: tuple[str, ...] = ()
    kind: str = ""
    also: dict[str, str] = {}  # by a pick's words, what it does besides what they say


class _Reading(Phrases, frozen=True):
    common: tuple[str, ...]
    kinds: dict[str, str]
    tracks: dict[str, str]
    moves: dict[str, _Facts]


@cache
def _reading() -> _Reading:
    return toml.read_typed(files.shipped("rules") / "books/prose/datasworn.toml", _Reading)


def read_datasworn(documents: Sequence[Document], names: Mapping[str, str]) -> list[Move | Thing]:
    """The moves, with the common ones first and those of assets last, and then the assets."""
    assets = [one for one in documents if one["type"] == "asset" and "abilities" in one]
    owners = {
        text_at(move, "_id") or _name(move): _name(asset)
        for asset in assets
        for move in _tables(asset, "abilities.moves.*")
    }
    moves = [
        _move(one, names, owners.get(text_at(one, "_id") or _name(one), ""))
        for one in documents
        if one["type"] == "move" and ("roll_type" in one or isinstance(one.get("outcomes"), dict))
    ]
    places = {name: at for at, name in enumerate(_reading().common)}
    moves.sort(key=lambda one: (bool(one.ability), places.get(one.name, len(places))))
    return [*moves, *(_asset(one, names) for one in assets)]


def _name(document: Document) -> str:
    return inert(text_at(document, "name"))[: limits.NAME]


def _tables(value: object, path: str) -> list[Document]:
    return [one for one in values_at(value, path) if isinstance(one, dict)]


def _markdown(document: object) -> str:
    return next((one for one in values_at(document, "text") if isinstance(one, str)), "")


def _lines(markdown: str) -> Iterator[tuple[str, bool]]:
    """The lines in plain words, each with whether it is an entry of a list."""
    for line in _NO_WORDS.sub("", markdown).split("\n"):
        entry = _LIST_ITEM.fullmatch(line)
        if words := inert(from_markdown(entry[1] if entry else line.strip())):
            yield words, bool(entry)


def _words(markdown: str) -> str:
    return "\n".join(f"- {words}" if is_entry else words for words, is_entry in _lines(markdown))


def _ways(holder: object) -> Iterator[tuple[str, str, str]]:
    """What a trigger rolls: each name, with any formula for it and any words for when."""
    for condition in _tables(holder, "trigger.conditions"):
        options = _tables(condition, "roll_options")
        when = inert(from_markdown(_markdown(condition)))
        rolled = [*filter(None, map(_rolled_value, options))]
        names = [name for name, _ in rolled]
        picks = {"highest": "max", "lowest": "min"}.get(text_at(condition, "method"))
        if picks and names[1:] and len(names) == len(options):
            meter = next((one for one in names if one.startswith(ANY_METER)), "")
            terms = [formula or ("stat" if name == meter else name) for name, formula in rolled]
            best = "higher" if picks == "max" else "lower"
            yield meter or f"{best} of {listed(names, 'and')}", f"{picks}({', '.join(terms)})", when
        else:
            yield from ((name, formula, when) for name, formula in rolled)


def _rolled_value(option: Document) -> tuple[str, str] | None:
    """The name of what an option adds to a roll, and its formula if it is a fixed number."""
    using = text_at(option, "using") or "stat"
    if using in ("stat", "condition_meter"):
        return fold(text_at(option, using)), ""
    if using.endswith("asset_control"):
        return ANY_METER + fold(text_at(option, "control")).replace("_", " "), ""
    if using == "custom" and isinstance(option.get("value"), int):
        return fold(text_at(option, "label") or f"+{option['value']}"), str(option["value"])
    return (_reading().tracks[using], "") if using in _reading().tracks else None


def _move(document: Document, names: Mapping[str, str], owner: str) -> Move:
    name, kind, reading = _name(document), text_at(document, "roll_type"), _reading()
    ways, own = [*_ways(document)], reading.moves.get("" if owner else name, _Facts())
    most: dict[str, tuple[int, int]] = {}
    left: dict[str, list[str]] = defaultdict(list)
    if kind == "no_roll":
        parts = {"success": _unrolled_parts(document, names)}
    else:
        texts = {
            tone: _markdown(values_at(document, f"outcomes.{key}")) for key, tone in _TONES.items()
        }
        parts = {tone: _parts(text, left[tone]) for tone, text in texts.items() if text}
        for tone, some in parts.items():
            some[:] = [(w, f"{e}; {own.also[w]}" if w in own.also else e) for w, e in some]
            some += _draws(document, names) if "{{table_columns" in texts[tone] else []
            among = sum(is_entry for _, is_entry in _lines(texts[tone]))
            counts = {fold(one) for one in _CHOOSE.findall(some[0][0])}
            if len(counts) == 1 and among > 1:
                most[tone] = 2 if "two" in counts else 1, among
                # The package leaves this out of the result, and has it only in the whole move.
                if (more := _ONE_MORE.search(_markdown(document))) and more[0] not in some[0][0]:
                    some[0] = some[0][0].replace(". ", f". {more[0]} ", 1), some[0][1]
    clock_kind = own.kind or reading.kinds.get(text_at(document, "tracks", "category"), "")
    for tone, some in parts.items() if kind == "progress_roll" else ():
        is_over = tone != "failure" and clock_kind not in ("", "connection")
        if is_over and not any("unclock" in effect for _, effect in some):
            some.append(("Put the track away", "unclock @clock"))
    lacks_stat = kind not in ("no_roll", "progress_roll") and not ways
    return Move(
        name,
        tuple(dict.fromkeys(stat for stat, _, _ in ways)),
        {
            tone: tuple(w for w, _ in some) if some[1:] or some[0][1] else some[0][0]
            for tone, some in parts.items()
        },
        {
            tone: tuple(e for _, e in some)
            for tone, some in parts.items()
            if any(e for _, e in some)
        },
        of_clock=kind == "progress_roll",
        needs="what the move says" if lacks_stat else "",
        text=_words(_markdown(document)),
        values={stat: formula for stat, formula, _ in ways if formula},
        reasons={stat: when for stat, _, when in reversed(ways) if when},
        whole=True,
        unrolled=kind == "no_roll",
        roll=_SPECIAL_ROLL if kind == "special_track" else "",
        kind=clock_kind,
        opens=own.opens,
        ability=owner,
        limits=most,
        in_part=tuple(tone for tone in left if left[tone]),
    )


def _draw(table: str, label: str) -> Part:
    """An offer to draw on a table, which goes by its address until the import has named it."""
    return label, f'draw "{oracle_address(table)}" public'.replace(";", "")


def _parts(markdown: str, left: list[str]) -> list[Part]:
    """A result's words and effect, and then each thing to pick. What is unread goes in `left`."""
    said: list[str] = []
    effects, entries, offers = [], [], []
    for words, is_entry in _lines(markdown):
        does, own, asides, unread = (read_pick if is_entry else read_effects)(words, _reading())
        if is_entry:
            entries.append((words, does))
        else:
            said += [] if said and words.replace(" ", "").isalpha() else [words]  # not a heading
            effects.append(does)
        offers += [*own, *asides]
        left += unread
    offers += [_draw(one, "Roll on its table") for one in _TABLE.findall(markdown)]
    return [(" ".join(said), "; ".join(filter(None, effects))), *entries, *dict.fromkeys(offers)]


def _draws(move: Document, names: Mapping[str, str]) -> list[Part]:
    tables = [
        *(one for one in values_at(move, "oracles") if isinstance(one, str)),
        *(text_at(one, "_id") for one in _tables(move, "oracles.*")),
    ]
    return [_draw(one, f"Roll: {inert(names.get(one, 'its table'))}") for one in tables]


def _unrolled_parts(document: Document, names: Mapping[str, str]) -> list[Part]:
    """The words and offers of a move with no roll. It has no effect, as all follows a "when"."""
    lines = [words for words, _ in _lines(_markdown(document))]
    offers = [one for words in lines for one in read_effects(words, _reading()).all_offers]
    said = " ".join(words for words in lines if "|" not in words)
    return [(said, ""), *dict.fromkeys(offers), *_draws(document, names)]


def _asset(document: Document, names: Mapping[str, str]) -> Thing:
    name, abilities = _name(document), _tables(document, "abilities")
    controls = [one for holder in (document, *abilities) for one in _tables(holder, "controls.*")]
    lead = [capital(text_at(document, "category")), from_markdown(text_at(document, "requirement"))]
    return Thing(
        name,
        "ability",
        inert(". ".join(filter(None, lead))),
        group="asset",
        any_first=all(one.get("enabled") is False for one in abilities),
        parts=tuple(
            _ability(one, document, f"{name} {at}", names) for at, one in enumerate(abilities, 1)
        ),
        meters=tuple(_meter(name, one) for one in controls if one.get("field_type") in _METERS),
    )


def _meter(asset: str, control: Document) -> Track:
    def number(key: str) -> int:
        found = control.get(key)
        return max(0, min(found, limits.NUMBER)) if isinstance(found, int) else 0

    name = inert(f"{asset} {text_at(control, 'label')}".strip())[: limits.NAME]
    most = number("max") or None
    return Track(name, most, start=min(number("value"), most or limits.NUMBER), ability=asset)


_ADDS = re.compile(r"(?:(?<=[,.:] )|(?<=\band )|(?<=you may ))add \+(\d)(?=\.|,? and\b)")
_ON_A_HIT = re.compile(r"add \+\d,? and take \+(\d) momentum on a hit\.")
_PLAIN = re.compile(r"[^.]*[,:] add \+\d(?:,? and take \+\d momentum on a hit)?\.")
# These make the number depend on more than the ability being in use, or give it to another roll.
_UNCLEAR = re.compile(r"\b(?:instead|next|all(?:y|ies)|they|subsequent|one time|suffer|burn)\b|\(-")


def _ability(document: Document, asset: Document, name: str, names: Mapping[str, str]) -> Thing:
    """An asset's ability. A bonus is read if it has just one, and the package names its rolls."""
    text, enhanced = _words(_markdown(document)), _tables(document, "enhance_moves")
    title = _name(document)
    part = Thing(title or name[: limits.NAME], "ability", f"{title}: {text}" if title else text)
    rolled = [one for one in enhanced if one.get("roll_type") == "action_roll"]
    named = [o for o in values_at(enhanced, "enhances") if isinstance(o, str) and "*" not in o]
    part = replace(part, moves=tuple(dict.fromkeys(_move_called(one, names) for one in named)))
    ids = [one for one in values_at(rolled, "enhances") if isinstance(one, str)]
    if not rolled or any("*" in one for one in ids):
        return part
    is_for_any = any(not one.get("enhances") for one in rolled)
    moves = () if is_for_any else tuple(dict.fromkeys(_move_called(one, names) for one in ids))
    lowered = text.lower()
    bonuses = _ADDS.findall(lowered)
    lead = lowered[: lowered.find("add +")]
    is_clear = (
        len(bonuses) == lowered.count("add +") == 1
        and not _UNCLEAR.search(lowered[: lowered.find(".", len(lead)) + 1 or None])
        and not re.search(r"\b(?:hit|miss|choose)\b", lead)
        and not document.get("moves")
        and (len(rolled) == 1 or lead.count("when ") == lowered.count("when "))
    )
    on_hit = _ON_A_HIT.search(lowered) if is_clear else None
    # Another value to roll is offered only where it is plain which moves take it.
    stats = [way for way, formula, _ in _ways(rolled) if not formula] if len(rolled) == 1 else []
    own = {
        ANY_METER + fold(text_at(one, "label")): fold(_meter(_name(asset), one).name)
        for one in _tables(asset, "controls.*")
    }
    stats = [] if "choose the amount" in lowered else [own.get(one, one) for one in stats]
    return replace(
        part,
        moves=moves if is_clear or stats else part.moves,
        is_plain=bool(is_clear and moves and len(enhanced) == 1 and _PLAIN.fullmatch(lowered)),
        adds=int(bonuses[0]) if is_clear else None,
        on_hit=f"gain @self momentum {on_hit[1]}" if on_hit else "",
        stats=tuple(dict.fromkeys(stats)) if moves else (),
    )


def _move_called(move_id: str, names: Mapping[str, str]) -> str:
    """A move's name. It is made from the id if the move is in another package."""
    return inert(names.get(move_id) or move_id.rpartition("/")[2].replace("_", " "))
