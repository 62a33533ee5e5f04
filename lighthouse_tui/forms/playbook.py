"""The questions that make a character from a playbook, and the fields that their answers give."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.rules.books import Playbook, StartingPick
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.books import (
    in_packs,
    new_character,
    playbook_sheet,
    things_for,
    with_entries,
)
from lighthouse_tui.game.sheets.fields import blank_sheet, sheet_labels, sheet_text
from lighthouse_tui.game.sheets.things import defined, part_called
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.words import dotted, fold, match_name, read_name


class Decision(NamedTuple):
    label: str
    options: Mapping[str, str]  # each with its words
    usual: str = ""
    number: int | None = None  # the value that the picked stat gets
    pick: StartingPick | None = None  # with no number and no pick, the picked stat gains a point


def starting_numbers(rules: Ruleset) -> str:
    """What a new character of this game is given, in words."""
    start, among = rules.start, "scores"
    numbers = ", ".join(map(str, start.numbers))
    most = "" if start.most is None else f", to {start.most} at most"
    parts = [
        f"Starting {among}: {numbers}, in any order." if numbers else "",
        f"Add {start.points} points to their {among}{most}." if start.points else "",
        start.text,
    ]
    return " ".join(filter(None, parts))


def _about(thing: Thing) -> str:
    words = "\n".join(one.text for one in (thing, *thing.parts[:1]))
    return dotted(thing.damage.removeprefix("+0"), thing.traits, *words.split("\n"))


class PlaybookForm:
    def __init__(self, campaign: Campaign, rules: Ruleset, playbook: Playbook) -> None:
        self._campaign, self._rules, self.playbook = campaign, rules, playbook
        self._blank = blank_sheet(playbook.name, rules)
        self._ready = playbook_sheet(campaign, rules, self._blank, playbook)
        free = rules.free_stats.names if rules.free_stats else ()
        among = rules.start.among or [*(one.name for one in rules.stats), *free]
        self._fields = {sheet_labels(rules).get(name, name.title()): name for name in among}
        self.decisions = [*self._numbers(), *self._picks()]

    def _numbers(self) -> list[Decision]:
        start = self._rules.start
        options = {label: self._rules.stat(name).meaning for label, name in self._fields.items()}
        is_set = any(name in self.playbook.sheet for name in self._fields.values())
        pairs = zip(() if is_set else start.numbers, options, strict=False)
        numbers = [Decision(f"{number} in", options, label, number) for number, label in pairs]
        points = start.points + (0 if is_set else start.playbook_points)
        return [*numbers, *(Decision("A point in", options) for _ in range(points))]

    def _thing(self, name: str) -> Thing | None:
        known = defined(self._campaign, self._rules)
        return known.get(("item", fold(name))) or known.get(("ability", fold(name)))

    def _picks(self) -> list[Decision]:
        decisions = []
        for pick in (*self.playbook.picks, *self._rules.start.picks):
            groups = [pick.group] if pick.group else []
            offered = things_for(self._campaign, self._rules, self._ready, groups)
            options = {name: _about(self._thing(name) or Thing(name)) for name in pick.of}
            options |= {one.name: _about(one) for one in offered}
            usual = next(iter(options)) if options and pick.count == 1 and not pick.into else ""
            if (options or pick.into) and pick.into not in self.playbook.sheet:
                labels = [pick.label, *["And"] * (pick.count - 1)]
                decisions += [Decision(one, options, usual, pick=pick) for one in labels]
        return decisions

    def fields(self, answers: Sequence[str]) -> dict[str, str]:
        """The sheet's fields for `add`. A blank answer leaves that decision for later."""
        rules, who = self._rules, self._ready
        before, numbers, points = sheet_text(who, rules), {}, Counter[str]()
        for decision, answer in zip(self.decisions, answers, strict=True):
            if not answer:
                continue
            if not (decision.pick and decision.pick.into):
                answer = match_name(
                    answer, decision.options, f"{(decision.pick or decision).label}: there is no"
                )
            if decision.pick:
                who = with_entries(who, self._place(decision.pick, answer), [read_name(answer)])
            elif decision.number is None:
                points[answer] += 1
            elif self._fields[answer] in numbers:
                raise Refusal(f"{answer} is given two numbers.")
            else:
                numbers[self._fields[answer]] = decision.number
        for label, count in points.items():
            name = self._fields[label]
            numbers[name] = numbers.get(name, int(before.get(name, 0))) + count
            if rules.start.most is not None and numbers[name] > rules.start.most:
                raise Refusal(f"{label} cannot start above {rules.start.most}.")
        who = in_packs(self._campaign, rules, who)
        lists = {
            name: text for name, text in sheet_text(who, rules).items() if text != before[name]
        }
        return {"playbook": self.playbook.name} | {k: str(n) for k, n in numbers.items()} | lists

    def _place(self, pick: StartingPick, answer: str) -> str:
        thing, is_part = self._thing(answer), part_called(self._campaign, self._rules, answer)
        is_ability = is_part or (thing and thing.sort == "ability")
        return pick.into or (self._rules.ability_list if is_ability else "items")

    def character(self, answers: Sequence[str]) -> Character:
        return new_character(self._campaign, self._rules, self._blank, self.fields(answers))
