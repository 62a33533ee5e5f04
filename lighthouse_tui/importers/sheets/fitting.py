"""A character as another program or a person wrote them, fitted to the game's own sheet."""

import re
from functools import cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.host import Recruit
from lighthouse_tui.game.rules.formula import worked_out
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.books import with_entries
from lighthouse_tui.game.sheets.fields import blank_sheet, filled, sheet_labels
from lighthouse_tui.game.sheets.things import defined, of_sort
from lighthouse_tui.game.sheets.tracks import all_tracks, as_held
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character, Learned, Pool
from lighthouse_tui.game.state.value import Value
from lighthouse_tui.importers.grid import heading_key, plain_number
from lighthouse_tui.importers.layout.line_parts import without_bullet
from lighthouse_tui.storage import files, toml
from lighthouse_tui.words import (
    capital,
    cited,
    dotted,
    fold,
    inert,
    join_list,
    listed,
    nearest,
    on_one_line,
    split_list,
    whole_number,
)

_SIGNED = r"[+−–-]?[0-9]+"
# A stat block explains its numbers, as in "18 (4d8)", and Fate names them, as in "Good (+3)".
_EXPLAINED = re.compile(rf"({_SIGNED}) ?(\([^()]*\))|[^\W\d]+ ?\(({_SIGNED})\)")
_OUT_OF = re.compile(rf"({_SIGNED}) ?(?:/|of|out of) ?([0-9]+)")
_RATED = re.compile(rf"(\D+?)[ :(]*({_SIGNED})\)?|({_SIGNED}) (\D+)")
_THOUSANDS = re.compile(r"(?<![\d+])\d{1,3}(?:,\d{3})+\b")
_ENDS = {"max": "max|maximum|total", "now": "current|cur|now|value|remaining"}
_YES, _NO = ("true", "yes", "y", "x", "1", "✓"), ("false", "no", "n", "0", "-", "none")

End = Literal["", "max", "now"]


class SheetEntry(NamedTuple):
    name: str
    words: str = ""
    parts: tuple[int, ...] = ()
    meters: tuple[tuple[str, str], ...] = ()


Cell = tuple[str, str | tuple[SheetEntry, ...]]  # a heading, and what is under it


class WrittenSheet(NamedTuple):
    place: str
    cells: list[Cell]


class _Headings(Value, frozen=True):
    alike: tuple[tuple[str, ...], ...]
    single: tuple[str, ...]
    conditions: tuple[str, ...]
    rated: tuple[str, ...]
    not_stats: tuple[str, ...]
    of_a_note: tuple[str, ...]


@cache
def headings() -> _Headings:
    return toml.read_typed(files.shipped("rules") / "books/sheets/headings.toml", _Headings)


def _is_among(heading: str, words: tuple[str, ...]) -> bool:
    return heading_key(heading).rstrip("0123456789") in map(heading_key, words)


class Fitter:
    """Knows which of a game's fields each heading means."""

    def __init__(self, campaign: Campaign, rules: Ruleset) -> None:
        self.campaign, self.rules, self.things = campaign, rules, defined(campaign, rules)
        self.tracks = {one.name: one for one in all_tracks(campaign, rules)}
        self.pools = {rules.pool_field(one.name): one for one in rules.pools}
        self.lists = ["items", *(one.name for one in rules.lists)]
        self.conditions = {
            heading_key(o.name): o.name for o in of_sort(campaign, rules, "condition")
        }
        labels = {name: text for name, text in sheet_labels(rules).items() if ".max" not in name}
        self.labels = {one.name: one.shown for one in self.tracks.values()} | labels
        own = {label: name for name, label in self.labels.items()}
        own |= {one.short: name for name, one in self.pools.items() if one.short}
        own |= {one.short: one.name for one in rules.numbers if one.short}
        own |= {name: name for name in ("name", "npc", "secret", "playbook", *self.labels)}
        self._exact = {heading_key(heading): name for heading, name in own.items()}
        self._known: dict[str, str] = {}
        for keys in ([*map(heading_key, row)] for row in headings().alike):
            if name := next((self._exact[key] for key in keys if key in self._exact), ""):
                self._known |= dict.fromkeys(keys, name)
        self._known |= self._exact

    def meaning(self, heading: str) -> tuple[str, End]:
        """The field, and whether the heading is of its maximum or of where it stands."""
        key = heading_key(heading)
        if key in self._known:
            return self._known[key], ""
        if (name := self._known.get(key.rstrip("0123456789"))) in self.lists:
            return name or "", ""
        for end, words in _ENDS.items():
            after = re.findall(rf"^(?:{words})(.+)$", key)
            for rest in after + re.findall(rf"^(.+?)(?:{words})$", key):
                name = self._known.get(rest, "")
                if name in self.pools or name in self.tracks:
                    return name, "max" if end == "max" else "now"
        name = self._known.get(re.sub("(?:mod|modifier|value|score)$", "", key), "")
        return name if name not in self.lists else "", ""

    def field_of(self, heading: str) -> str:
        return self.meaning(heading)[0]

    def is_own(self, heading: str) -> bool:
        return heading_key(heading).removesuffix("mod") in self._exact

    def _is_synonym(self, heading: str) -> bool:
        return not self.is_own(heading) and self.field_of(heading) not in self.lists

    def advice(self, heading: str) -> str:
        close = nearest(heading_key(heading), self._exact, cutoff=0.8)
        return f" (did you mean {self._exact[close]}?)" if close else ""

    def fitted(self, written: WrittenSheet) -> Recruit:
        sheet = _Sheet(self)
        # Of "Strength" and "Str", the game's own word is the one that counts.
        for heading, value in sorted(written.cells, key=lambda cell: self._is_synonym(cell[0])):
            if value:
                sheet.take(on_one_line(inert(heading)), value)
        return sheet.recruit()


class _Sheet:
    """One character, as their cells are taken."""

    def __init__(self, fitter: Fitter) -> None:
        self._game, self._rules = fitter, fitter.rules
        self._fields: dict[tuple[str, End], tuple[str, str]] = {}  # each with its heading
        self._entries: dict[str, list[SheetEntry]] = {}
        self._conditions: list[str] = []
        self._unread: list[tuple[str, str]] = []
        self._remarks: list[str] = []

    def take(self, heading: str, value: str | tuple[SheetEntry, ...]) -> None:
        game, (name, end) = self._game, self._game.meaning(heading)
        text = value if isinstance(value, str) else ", ".join(one.name for one in value)
        text = "\n".join(map(inert, text.split("\n")))
        is_free = self._rules.free_stats and not _is_among(heading, headings().not_stats)
        if name in game.lists:
            self._entries.setdefault(name, []).extend(self._listed(heading, value))
        elif name:
            self._set(name, end, heading, text)
        elif (condition := game.conditions.get(heading_key(heading))) and fold(text) in _YES + _NO:
            if fold(text) in _YES:
                self._conditions.append(condition)
        elif _is_among(heading, headings().conditions):
            for one in self._listed(heading, value):
                if heading_key(one.name) in game.conditions:
                    self.take(one.name, "yes")
                else:
                    self.take("Condition", one.name)
        elif is_free and _is_among(heading, headings().rated):
            for one in self._listed(heading, value):
                if found := _RATED.fullmatch(one.name):
                    self.take(found[1] or found[4], found[2] or found[3])
                else:
                    self.take("Unrated", one.name)
        elif is_free and self._is_rating(heading, text):
            self._set(fold(heading), "", heading, text)
        elif fold(text) != "false":
            self._unread.append((heading, text))

    def _is_rating(self, heading: str, text: str) -> bool:
        found, stat = _EXPLAINED.fullmatch(text), self._rules.stat("")
        number = plain_number(found[1] or found[3] if found else text).replace("−", "-")
        is_number = re.fullmatch(r"[+-]?[0-9]{1,6}", number) and heading_key(heading)
        return bool(is_number) and stat.min <= int(number) <= stat.max

    def _listed(self, heading: str, value: str | tuple[SheetEntry, ...]) -> list[SheetEntry]:
        if not isinstance(value, str):
            return [one._replace(name=on_one_line(inert(one.name))) for one in value]
        if _is_among(heading, headings().single):
            return [SheetEntry(on_one_line(inert(value)))]
        self._remarks += [f"{one} was read as one number." for one in _THOUSANDS.findall(value)]
        lines = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), value).split("\n")
        # Lines, or else semicolons, are what part entries that have commas in them.
        names = [one.rstrip(",;") for one in lines] if lines[1:] else split_list(lines[0])
        return [
            SheetEntry(inert(without_bullet(one))) for one in names if fold(one) not in ("", *_NO)
        ]

    def _set(self, name: str, end: End, heading: str, text: str) -> None:
        is_meter = name in self._game.pools or name in self._game.tracks
        if is_meter and not end and (found := _OUT_OF.fullmatch(text)):
            self._set(name, "now", heading, found[1])
            self._fields.setdefault((name, "max"), (heading, found[2]))
            return
        if name not in ("name", "notes", "playbook"):
            if found := _EXPLAINED.fullmatch(text):
                text = found[1] or found[3]
                if found[2]:
                    self._remarks.append(f"{heading} is {text}, and {found[2]} was left out.")
            text = plain_number(text)
        if not (earlier := self._fields.get((name, end))):
            self._fields[name, end] = heading, text if name == "notes" else on_one_line(text)
        elif self._game.is_own(earlier[0]) != self._game.is_own(heading) or name == "notes":
            self._unread.append((heading, text))
        elif earlier[1] != text:
            both = listed(map(cited, (earlier[0], heading)), "and")
            raise Refusal(f"{both} both give {name}. Remove or rename one.")

    def _plain_fields(self) -> dict[str, str]:
        """The fields but for pools and tracks. If a stat is past its limit, all may be scores."""
        rules, meters = self._rules, {*self._game.pools, *self._game.tracks}
        fields = {name: text for (name, _), (_, text) in self._fields.items() if name not in meters}
        stats = {
            o: int(fields[o.name])
            for o in rules.stats
            if re.fullmatch("[0-9]{1,3}", fields.get(o.name, ""))
        }
        if rules.start.scores and any(score > stat.max for stat, score in stats.items()):
            if any(score < 3 for score in stats.values()):
                raise Refusal("some stats are scores, and some are modifiers. Give all in one way.")
            fields |= {
                o.name: str(worked_out(rules.start.scores, {"score": n})) for o, n in stats.items()
            }
            self._remarks.append("Scores were turned into modifiers.")
        return fields

    def _meter(self, name: str) -> tuple[str, str]:
        """Where a pool or a track stands, and its maximum. Either may be blank."""
        plain, most, now = (
            self._fields.get((name, end), ("", ""))[1] for end in ("", "max", "now")
        )
        pool = self._game.pools.get(name)
        if pool and not pool.fixed and not most:
            return now, plain
        return now or plain, most

    def _with_meters(self, who: Character, shared: dict[str, int]) -> Character:
        for name, rule in self._game.pools.items():
            now, most = self._meter(name)
            who = filled(who, {name: most} if most else {}, self._rules)
            if now:
                limit = who.pools[rule.name].max
                is_sized = bool(most) or rule.fixed
                count = whole_number(now, name, 0, limit if is_sized else limits.NUMBER)
                who = replace(who, pools=who.pools | {rule.name: Pool(count, max(count, limit))})
        for name, track in self._game.tracks.items():
            now, most = self._meter(name)
            usual = as_held(self._game.campaign, self._rules, who, track).most
            if most and most != str(usual):
                if track.varies and not (self._conditions and track.has_formula):
                    who = filled(who, {f"{name}.max": most}, self._rules)
                else:
                    self._unread.append((f"Max {track.shown}", most))
            if now:
                limit = as_held(self._game.campaign, self._rules, who, track).most or limits.NUMBER
                count = whole_number(now, name, track.min, limit)
                if not track.party:
                    who = replace(who, tracks=who.tracks | {name: count})
                elif self._game.campaign.party:  # a party that exists keeps its own value
                    self._unread.append((track.shown, now))
                else:
                    shared[name] = count
        return who

    def _with_lists(self, who: Character, meters: dict[str, int]) -> Character:
        for name, entries in self._entries.items():
            if name == self._rules.ability_list:
                for one in entries:
                    who = self._with_ability(who, name, one, meters)
            else:
                names = [o.name if "(" in o.name else o.name.replace(";", ",") for o in entries]
                who = filled(who, {name: join_list(names)}, self._rules)
        return who

    def _with_ability(
        self, who: Character, field: str, entry: SheetEntry, meters: dict[str, int]
    ) -> Character:
        """The character with an ability. Where its card's meters stand is added to `meters`."""
        card = self._game.things.get(("ability", fold(entry.name)))
        name = card.name if card else entry.name
        who = with_entries(who, field, [name])
        if entry.parts or entry.words:
            learned = Learned(parts=entry.parts, text=inert(entry.words))
            who = replace(who, learned=who.learned | {fold(entry.name): learned})
        for label, text in entry.meters:
            title = f"{name} {label.replace('_', ' ')}"
            is_on_card = card and title in [one.name for one in card.meters]
            if is_on_card and text.isdecimal() and len(text) < 4:
                meters[title] = int(text)
            elif text != "0":
                self.take(label if heading_key(label) in self._game.conditions else title, text)
        return who

    def recruit(self) -> Recruit:
        rules, fields, counts = self._rules, self._plain_fields(), dict[str, int]()
        if "name" not in fields:
            raise Refusal("it has no name.")
        who = filled(blank_sheet("…", rules), fields, rules)
        who = self._with_meters(self._with_lists(who, counts), counts)
        if len(self._fields) + len(self._entries) == 1 and len(self._unread) > 2:
            raise Refusal(
                f"nothing on {who.name}'s sheet but the name is a field in {rules.title}."
            )
        kept = [f"{capital(heading.replace('_', ' '))}: {text}" for heading, text in self._unread]
        who = replace(who, notes="\n".join(filter(None, [who.notes, *kept])))
        conditions = tuple(dict.fromkeys(self._conditions))
        named = dict.fromkeys(heading + self._game.advice(heading) for heading, _ in self._unread)
        lines = [dotted(*self._as_read(who, counts), *conditions) or "Only a name.", *self._remarks]
        if named:
            lines.append(f"Not understood, and kept in the notes: {', '.join(named)}.")
        return Recruit(who, conditions, counts, tuple(lines))

    def _as_read(self, who: Character, counts: dict[str, int]) -> list[str]:
        labels, given = self._game.labels, dict.fromkeys(name for name, _ in self._fields)
        values = {name: str(one) for name, one in (who.stats | who.numbers | who.tracks).items()}
        values |= {name: f"{who.tracks.get(name, 0)}/{most}" for name, most in who.maxima.items()}
        values |= {
            self._rules.pool_field(n): f"{one.now}/{one.max}" for n, one in who.pools.items()
        }
        values |= who.dice | {"playbook": who.playbook}
        said = [f"{labels.get(one, one.title())} {values[one]}" for one in given if one in values]
        said += [f"{labels.get(name, name)} {count}" for name, count in counts.items()]
        for name, entries in self._entries.items():
            if entries:
                said.append(f"{labels[name]}: {'; '.join(one.name for one in entries)}")
        return said
