"""Threads, factions with their clocks, and clues, in one list. Each row in view has a letter."""

from functools import partial
from string import ascii_lowercase

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.adventure.secrets import secret_thread
from lighthouse_tui.game.host import SecretLine
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.game.state.story import BEST_STANDING, Clue, Faction, Thread
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.dialog import CLOSE, STEPS, Dialog, clicked_row, within
from lighthouse_tui.tui.dialogs.form import ask
from lighthouse_tui.tui.dialogs.keys import Act, Acts, act_for
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.parts import chip, divider, more, row, window
from lighthouse_tui.tui.text import Hint, Line, Span, flow, wrap
from lighthouse_tui.words import dotted, fold, on_one_line

Matter = Thread | Faction | ProgressClock | Clue
_SECTIONS = {Thread: "Threads", Faction: "Factions", ProgressClock: "Factions", Clue: "Clues"}
_NEW = {"T": "thread", "F": "faction", "C": "clue"}
_EDIT, _DISCARD, _SHOW = ("ctrl+e", "Edit"), ("delete", "Discard"), ("ctrl+o", "Show the players")
_SAME_KEYS = {" ": "enter", "=": "+", "backspace": "delete"}
_STANDINGS = range(-BEST_STANDING, BEST_STANDING + 1)
_EMPTY = (
    "A thread is a question left open, a faction has a standing and clocks, and a clue is "
    "something to be found. Each is yours alone until you show it."
)


def _matters(now: Campaign) -> list[Matter]:
    clocks: dict[str, list[ProgressClock]] = {}
    for clock in now.progress:
        clocks.setdefault(fold(clock.owner), []).append(clock)
    factions = [each for one in now.factions for each in (one, *clocks.get(fold(one.name), ()))]
    return [*now.threads, *factions, *sorted(now.clues, key=lambda one: one.found)]


def _name(matter: Matter) -> str:
    return matter.text if isinstance(matter, Thread) else matter.name


def _line(matter: Matter) -> Line:
    name, secret = on_one_line(_name(matter)), Span("  secret" if matter.secret else "", "dim")
    match matter:
        case Clue(found=True):
            return Span("✓ ", "success"), Span(name)
        case Clue():
            return Span("□ ", "dim"), Span(name)
        case Faction(standing=standing):
            role = "success" if standing > 0 else "failure" if standing else "text"
            marks = "".join("●" if n == standing else "─" for n in _STANDINGS)
            return Span(f"{marks} ", role), Span(name, "bold"), Span(f"  {matter.facts}"), secret
        case ProgressClock():
            return Span(f"{'':8}{name}"), Span(f"  {matter.progress}", "accent"), secret
    return Span("? ", "accent"), Span(name), secret


class GoingOn(Dialog):
    title = "What is going on"
    place, width, way_out = "overlay", 84, CLOSE

    def __init__(self, context: DialogContext, wanted: int | str = "") -> None:
        """`wanted` is an id, or a thread's text."""
        self._context, self._seen = context, context.campaign
        self._rows = _matters(self._seen)
        found = (
            at for at, one in enumerate(self._rows) if getattr(one, "id", _name(one)) == wanted
        )
        self._at, self._page = next(found, 0), len(ascii_lowercase)

    def _current(self) -> list[Matter]:
        """A row that has just been added is selected."""
        if (now := self._context.campaign) is not self._seen:
            old, self._seen, self._rows = self._rows, now, _matters(now)
            if len(self._rows) == len(old) + 1:
                pairs = enumerate(zip(old, self._rows, strict=False))
                self._at = next((at for at, (was, one) in pairs if was != one), len(old))
            self._at = within(self._at, self._rows)
        return self._rows

    def acts(self) -> Acts:
        if not self._current():
            return {}
        one, context = self._rows[self._at], self._context
        sends = partial(partial, send, context)
        acts: dict[Hint, Act]
        hidden: Matter | SecretLine = one
        match one:
            case Clue():
                hide, find = sends("clue", text=one.text, secret=True), sends("reveal", secret=one)
                tick = ("enter", "Not found after all" if one.found else "Found: tell the players")
                return {
                    tick: hide if one.found else find,
                    _EDIT: partial(self._reword, one),
                    _DISCARD: sends("unclue", clue=one),
                }
            case Thread():
                acts, hidden = (
                    {("enter", "Settled"): sends("unthread", thread=one)},
                    secret_thread(one),
                )
            case ProgressClock():
                acts = {
                    ("+", "Tick"): sends("tick", clock=one),
                    ("-", "Untick"): sends("tick", clock=one, n=-1),
                }
            case Faction():
                offered = {"standing": str(one.standing), "tier": str(one.tier), "notes": one.notes}
                clock = {"size": "6", "every": "never"}, {"owner": one.name, "secret": one.secret}
                acts = {
                    ("+", "Better"): partial(self._move, one, 1),
                    ("-", "Worse"): partial(self._move, one, -1),
                    _EDIT: partial(
                        open_form, context, "faction", offered, {"name": one.name}, one.name
                    ),
                    ("ctrl+k", "New clock"): partial(open_form, context, "clock", *clock),
                    _DISCARD: sends("unfaction", faction=one),
                }
        return acts | ({_SHOW: sends("reveal", secret=hidden)} if one.secret else {})

    def _move(self, faction: Faction, by: int) -> None:
        if abs(faction.standing + by) > BEST_STANDING:
            raise Refusal(f"{faction.name} is {faction.regard}, which is as far as it goes.")
        send(self._context, "faction", name=faction.name, standing=faction.standing + by)

    def _reword(self, clue: Clue) -> None:
        def keep(text: str) -> None:
            send(self._context, "clue", text=clue.text, rename=text)

        self._context.open(ask("Reword the clue", "Clue", keep, clue.text).floating())

    def _select(self, at: int) -> None:
        self._at = within(at, self._current())

    def press(self, key: str) -> None:
        rows = self._current()
        letters = dict(zip(ascii_lowercase, window(len(rows), self._at, self._page), strict=False))
        if (at := letters.get(key, clicked_row(key))) is not None:
            self._select(at)
        elif key in STEPS:
            self._select(self._at + STEPS[key])
        elif key in _NEW:
            open_form(self._context, _NEW[key], title=f"A new {_NEW[key]}")
        elif key == "tab" and rows:
            section = _SECTIONS[type(rows[self._at])]
            later = (n for n in range(self._at, len(rows)) if _SECTIONS[type(rows[n])] != section)
            self._select(next(later, 0))
        elif key == "/" and rows:
            picks = [Pick(_name(one), partial(self._select, at)) for at, one in enumerate(rows)]
            self._context.open(Picker(self.title, picks).floating())
        elif act := act_for(self.acts(), _SAME_KEYS.get(key, key)):
            act()
            self.is_closed = key == "enter"
        elif len(key) == 1:
            raise Refusal(f"{key} does nothing here. A row's letter picks it, and Esc closes.")

    def height(self, width: int) -> int:
        return min(len(self._current()), len(ascii_lowercase)) + len(_NEW) + 1

    def lines(self, width: int, height: int) -> list[Line]:
        rows = self._current()
        lines = flow([chip(key, f"New {name}") for key, name in _NEW.items()], width)
        if not rows:
            return [*lines, (), *wrap([Span(_EMPTY, "dim")], width)]
        self._page = max(1, min(len(ascii_lowercase), height - len(lines) - len(_NEW)))
        shown, section = window(len(rows), self._at, self._page), ""
        for letter, at in zip(ascii_lowercase, shown, strict=False):
            if section != (section := _SECTIONS[type(rows[at])]):
                lines.append(divider(section, width))
            line = (Span(f"{letter} ", "key"), *_line(rows[at]))
            lines.append(row(line, width, at == self._at, f"select:{at}"))
        self.footnote = more(len(rows) - len(shown))
        return lines

    def summary(self, width: int) -> list[Line]:
        """The whole of a row that may have been cut short."""
        if not self._current():
            return []
        one = self._rows[self._at]
        text = dotted(_name(one), getattr(one, "notes", ""))
        is_more = text != _name(one) or len(text) > self.width - 24
        return wrap([Span(on_one_line(text), "dim")], width)[:2] if is_more else []

    def hints(self) -> tuple[Hint, ...]:
        is_long = len(self._current()) > self._page
        moves = [("/", "Find"), ("tab", "Next kind")] if is_long else []
        pick = [("a letter", "Pick")] if self._rows else []
        return (*pick, *self.acts(), *moves)
