"""Advancing a clock, with what each one would end and fill in view, and who would stay."""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from lighthouse_tui.game import time
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.value import SpanName
from lighthouse_tui.tui.dialogs.checklist import Checklist
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.dialog import STEPS, Dialog
from lighthouse_tui.tui.dialogs.form import ask
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.dialogs.party.order import next_turn
from lighthouse_tui.tui.parts import chip, row, window
from lighthouse_tui.tui.text import Line, Span, padded, wrap
from lighthouse_tui.words import capital, counted, listed

_SPANS: dict[str, SpanName] = {
    "t": "turn", "s": "scene", "y": "day", "e": "session", "a": "adventure",
}  # fmt: skip
_NAMED = 8


class _Preview(NamedTuple):
    ends: list[Outcome]
    fills: list[str]
    ticks: list[str]
    drops: int  # those of a battle that would be lost

    @classmethod
    def of(cls, now: Campaign, span: SpanName, days: int) -> "_Preview":
        ends = time.tick(now, "scene" if span == "day" else span)[1]
        moves = time.clocks_ticked(now, "scene" if span == "day" else span)
        if span == "day":
            ends += time.tick_days(now.outcomes, days)[1]
            moves += time.clocks_ticked(now, span, days)
        battle = None if span == "turn" else now.battle
        ends += [one for one in now.outcomes if battle and one.is_ongoing]
        fills = [clock.name for clock, by in moves if clock.filled + by >= clock.size]
        ticks = [clock.name for clock, _ in moves if clock.name not in fills]
        return cls(ends, fills, ticks, len(battle.drops) + len(battle.killed) if battle else 0)

    def spans(self) -> list[Span]:
        """A clock that fills comes first, since a row may be cut short."""
        parts = (
            ("fills", self.fills, "mixed bold"),
            ("loses", [counted(self.drops, "drop")] if self.drops else [], "mixed bold"),
            ("ends", [one.text for one in self.ends], "text"),
            ("ticks", self.ticks, "text"),
        )
        spans: list[Span] = []
        for verb, names, role in parts:
            if names:
                rest = [f"{len(names) - _NAMED:,} more"] if names[_NAMED:] else []
                words = listed([*names[:_NAMED], *rest], "and")
                spans += [Span(f"{'; ' if spans else ''}{verb} ", "dim"), Span(words, role)]
        return spans or [Span("ends nothing", "dim")]


class Advance(Dialog):
    keys = KeyTable("Moving time on")
    title = "Next…"

    def __init__(
        self, context: DialogContext, end_session: Callable[[list[Character]], None]
    ) -> None:
        """`end_session` is given those who do not stay."""
        self._context, self._name, now = context, "", context.campaign
        self._end_session, self._days = end_session, 1
        self._previews = {key: _Preview.of(now, span, 1) for key, span in _SPANS.items()}
        self._npcs = [one for one in now.present if one.npc]
        self._standing = [one for one in self._npcs if not one.is_down(context.rules.harm_pool)]
        self._staying = self._standing
        self._keys = [*_SPANS, *([] if now.downtime else ["d"])]
        self._move_to("t" if now.order else "e" if now.downtime else "s")

    def _move_to(self, key: str) -> None:
        self._at = key
        self.marks = {
            outcome.id: "ends" for outcome in self._previews.get(key, self._previews["e"]).ends
        }

    @keys.on("t s y e a", "Advance", "The next turn, scene, day, session or adventure.")
    def _advance(self, key: str) -> None:
        days = self._days if key == "y" and self._days > 1 else 0
        given = {"clock": _SPANS[key], "title": self._name, "days": days, "off": self._leaving()}
        given = {name: one for name, one in given.items() if one}
        if key == "t":
            next_turn(self._context, **given)
        else:
            send(self._context, "next", **given)
        self.close()

    @keys.on("↑↓", "See what ends", "Marks what that clock would end. Enter advances it.")
    def _move(self, key: str) -> None:
        self._move_to(self._keys[(self._keys.index(self._at) + STEPS[key]) % len(self._keys)])

    @keys.on("+ -", "More days", "Lets more days pass at once, or fewer.")
    def _count_days(self, key: str) -> None:
        self._days = max(1, self._days + (1 if key == "+" else -1))
        self._previews["y"] = _Preview.of(self._context.campaign, "day", self._days)
        self._move_to("y")

    @keys.on('"', "Title", "Gives the next scene a title.")
    def _ask_title(self, key: str) -> None:
        self._context.open(ask(self.title, "Title", self._entitle, self._name))

    @keys.on("w", "Who stays", "Picks the NPCs who stay on.", when=lambda self: self._standing)
    def _ask_who_stays(self, key: str) -> None:
        name, stays = attrgetter("name"), lambda one: one in self._staying
        self._context.open(Checklist("Who stays?", self._standing, name, stays, self._keep))

    @keys.on("d", "", "Ends tonight's session: what ends, experience, and the story to copy.")
    def _end(self, key: str) -> None:
        self._end_session(self._leaving())
        self.close()

    def press_other(self, key: str) -> None:
        if key == "enter":
            self.press(self._at)

    def _leaving(self) -> list[Character]:
        return [one for one in self._standing if one not in self._staying]

    def _keep(self, people: list[Character]) -> None:
        self._staying = people

    def _entitle(self, name: str) -> None:
        self._name = name
        self.title = f"Next · {name}" if name else Advance.title

    def _span(self, key: str) -> str:
        is_several = key == "y" and self._days > 1
        return f"{self._days} days" if is_several else self._context.rules.words.clock(_SPANS[key])

    def lines(self, width: int, height: int) -> list[Line]:
        lines = []
        for at in window(len(self._keys), self._keys.index(self._at), height):
            key = self._keys[at]
            line = chip(key, "End tonight's session")
            if key in _SPANS:
                label = padded(capital(self._span(key)), 10)
                line = (*chip(key, label), *self._previews[key].spans())
            lines.append(row(line, width, key == self._at, key))
        if self._npcs:
            stays = chip("w", "Stays: ", "dim") if self._standing else (Span("  Stays: ", "dim"),)
            lines.append((Span("  "), *stays, Span(_names(self._staying) or "no NPC")))
        return lines

    def summary(self, width: int) -> list[Line]:
        if self._at not in _SPANS:
            return [(Span("See what ends, and copy the story.", "dim"),)]
        spans = [
            Span(f"The next {self._span(self._at)} ", "dim"),
            *self._previews[self._at].spans(),
        ]
        leaving = [one for one in self._npcs if one not in self._staying]
        if self._at != "t" and leaving:
            spans += [Span(". Offstage: ", "dim"), Span(_names(leaving))]
        return wrap(spans, width)[:2]


def _names(people: list[Character]) -> str:
    return listed([one.name for one in people], "and")
