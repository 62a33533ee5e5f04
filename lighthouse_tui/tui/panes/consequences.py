"""Progress clocks, then the active outcomes, soonest to end first."""

from functools import lru_cache
from math import ceil

from lighthouse_tui.game.results.rows import grade_of, is_only_invoked
from lighthouse_tui.game.state.outcome import Outcome, ProgressClock
from lighthouse_tui.game.time import LONGEST_SPAN, span_left, time_left
from lighthouse_tui.tui.listing import running
from lighthouse_tui.tui.panes.canvas import Canvas, game_of
from lighthouse_tui.tui.parts import bar, framed, key_reminder, more, row, window
from lighthouse_tui.tui.text import (
    Line,
    Span,
    cells,
    padded,
    shortened_name,
    spread,
    width_of,
    wrap,
)
from lighthouse_tui.tui.view import Game, View
from lighthouse_tui.words import capital, dotted, tags_in_words

_NARROW = 48
_TIMER = 12  # cells, where there is room


class ConsequencesPane(Canvas):
    FOCUS = "consequences"

    def slice_of(self, view: View) -> object:
        game = game_of(view)
        chosen = game.selection.consequence if game.selection.focus == "consequences" else None
        marks = view.dialog.marks if view.dialog else {}
        names = [one.name for one in game.campaign.characters]
        return game.campaign.outcomes, names, game.campaign.progress, chosen, marks, game.rules

    def draw(self, view: View, width: int, height: int) -> list[Line]:
        game, room = game_of(view), max(3, width - 4)
        marks = view.dialog.marks if view.dialog else {}
        things, lit = running(game.campaign), game.selection.focus == "consequences"
        in_view = 0
        if lit:
            in_view = game.selection.consequence
        elif marks:
            in_view = next((at for at, one in enumerate(things) if one.id in marks), 0)
        shown = window(len(things), in_view, height - 2)
        outcomes = [one for at in shown if isinstance(one := things[at], Outcome)]
        times = [cells(_time(game, one, room)) for one in outcomes]
        # While there is room to spare, each has a second line for the rest of its facts.
        spare, lines = height - 2 - len(shown), []
        for at in shown:
            thing, is_here = things[at], lit and at == game.selection.consequence
            if isinstance(thing, Outcome):
                timer = _timer(game, thing, marks.get(thing.id, ""), min(14, max(times)), room)
                first, *rest = _outcome(
                    game, thing, timer, room - 2, 2 if spare > len(outcomes) else min(1, spare)
                )
            else:
                first, rest = _clock(thing, room - 2), []
            spare -= len(rest)
            lines.append(row(first, room, is_here, f"select:{at}"))
            lines += [row(one, room, False, f"select:{at}") for one in rest]
        own = game.rules.invoked and f"No {game.rules.words.consequences} yet."
        lines = lines or wrap([Span(own or "Nothing hangs over anyone.", "dim")], room)
        title, hidden = capital(game.rules.words.consequences), len(things) - len(shown)
        title += " and clocks" if game.campaign.progress else ""
        foot = more(hidden) or key_reminder(game.keys, outcome="add one", clock="start a clock")
        if game.campaign.progress:
            is_on_clock = lit and in_view < len(game.campaign.progress)
            tick = "+ - tick" if is_on_clock else key_reminder(game.keys, tick="tick")
            others = key_reminder(game.keys, clock="new clock", outcome="add one")
            foot = dotted(tick, more(hidden) or others)
        return framed(title, lines, (width, height), self.look(view), foot)


def _time(game: Game, outcome: Outcome, width: int) -> str:
    return time_left(outcome, game.rules.words, briefly=width < _NARROW)


def _timer(game: Game, outcome: Outcome, mark: str, room: int, width: int) -> Line:
    """The time left, as a bar that shortens and in words. `mark` takes the words' place."""
    length = min(_TIMER, width // 8)
    words = Span(
        f" {padded(mark or _time(game, outcome, width), max(len(mark), room))}",
        "accent bold" if mark else "dim",
    )
    if is_only_invoked(game.rules, outcome):  # its free uses matter more than the bar
        side = "GM" if outcome.is_free_to_foes(game.campaign.character(outcome.who)) else "PCs"
        free = Span(f"{outcome.free} free: {side}" if outcome.free else "", "accent")
        if width < _NARROW:
            return (free if outcome.free else Span(words.text.strip(), "dim"),)
        return free, words
    if (span := span_left(outcome)) is None:
        return Span("·" * length, "key"), words
    whole, half = divmod(ceil(2 * length * span / LONGEST_SPAN), 2)
    left = Span("━" * whole + "╸" * half, "accent" if mark or span == 1 else "key")
    return left, Span("┄" * (length - whole - half), "border"), words


def _outcome(game: Game, outcome: Outcome, timer: Line, width: int, spare: int) -> list[Line]:
    """Whose it is and what, and then its other facts, on as many more lines as are `spare`."""
    tone = "success" if outcome.boon else "failure"
    bearer = "Scene" if outcome.scene else game.campaign.bearer_name(outcome.who)
    named = (
        Span(f"{shortened_name(bearer, min(cells(bearer), width // 4))} ", "bold"),
        Span("(secret) " if outcome.secret else "", "dim italic"),
        Span(outcome.text, "success" if outcome.boon else "text"),
    )
    effect = outcome.effect.replace(" ", "\N{NO-BREAK SPACE}")
    grade, tags = grade_of(game.rules, outcome), outcome.tags
    if is_only_invoked(game.rules, outcome):
        # In a narrow pane its free uses have the place of its time, which is usually the scene.
        is_untold = (
            outcome.free and len(timer) == 1 and (outcome.lasts, outcome.count) != ("scene", 1)
        )
        lasts = time_left(outcome, game.rules.words) if is_untold else ""
        grade, effect, tags = dotted("" if grade == game.rules.invoked else grade, lasts), "", ()
    facts = (
        Span(grade and " " + grade.replace(" ", "\N{NO-BREAK SPACE}"), tone),
        Span(f", {effect}" if effect else "", tone),
        Span(f" toward {game.campaign.aimed_name(outcome.toward)}" if outcome.toward else ""),
        Span(f" {tags_in_words(tags)}" if tags else "", "dim"),
    )
    return _laid_out(named, facts, timer, width, spare)


@lru_cache(maxsize=64)  # a key changes few of the rows
def _laid_out(named: Line, facts: Line, timer: Line, width: int, spare: int) -> list[Line]:
    room = width - width_of(timer) - 1
    if not spare or width_of((*named, *facts)) <= room:
        return [spread((*named, *facts), timer, width)]
    first, *over = wrap(named, room)
    ending = [span for line in over for span in (Span(" "), *line)]
    rest = (Span(" "), *ending, Span(" ·" if over and width_of(facts) else "", "dim"), *facts)
    below = wrap(rest, width, 2)
    return [spread(first, timer, width), *(below if len(below) <= spare else [rest])]


def _clock(clock: ProgressClock, width: int) -> Line:
    role = "failure bold" if clock.is_full and not clock.rank else "accent"
    size, part = clock.size // clock.box, "◪" if clock.filled % clock.box else ""
    segments: Line = (
        Span("■" * clock.boxes + part, role),
        Span("□" * (size - clock.boxes - len(part)), "dim"),
    )
    if size > width // 3:
        segments = bar(clock.filled, clock.size, width // 4)
    count = Span(" FULL" if clock.is_full else f" {clock.boxes}/{size}", role)
    pace = Span(f" each {clock.every}" if clock.every and width > _NARROW else "", "dim")
    owner = Span("".join(f" · {one}" for one in (clock.rank, clock.owner) if one), "dim")
    name = (
        Span("(secret) " if clock.secret else "", "dim italic"),
        Span(clock.name, "bold"),
        owner,
        pace,
    )
    return spread(name, (*segments, count), width)
