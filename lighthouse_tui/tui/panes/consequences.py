"""Progress clocks, then the active outcomes, soonest to end first."""

from lighthouse_tui.game.state.outcome import Outcome, ProgressClock
from lighthouse_tui.game.time import time_left
from lighthouse_tui.tui.listing import running
from lighthouse_tui.tui.panes.canvas import Canvas, game_of
from lighthouse_tui.tui.parts import bar, framed, more, pips, row, window
from lighthouse_tui.tui.text import Line, Span, cells, padded, shortened_name, spread, wrap
from lighthouse_tui.tui.view import Game, View
from lighthouse_tui.words import capital, hashtags

_NARROW = 48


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
        widths = (
            min(14, max((cells(_time(game, one, room)) for one in outcomes), default=0)),
            min(
                room // 5,
                max((cells(game.campaign.bearer_name(one.who)) for one in outcomes), default=0),
            ),
        )
        # While there is room to spare, a long one runs on to a second line.
        spare, lines = height - 2 - len(shown), []
        for at in shown:
            thing, is_here = things[at], lit and at == game.selection.consequence
            if isinstance(thing, Outcome):
                line = _outcome(game, thing, marks.get(thing.id, ""), widths, room)
            else:
                line = _clock(thing, room - 2)
            first, *rest = wrap(line, room - 2, widths[0] + 1) if spare else [line]
            if len(rest) > min(spare, 2):
                first, rest = line, []
            spare -= len(rest)
            lines.append(row(first, room, is_here, f"select:{at}"))
            lines += [row(one, room, False, f"select:{at}") for one in rest]
        lines = lines or wrap([Span("Nothing hangs over anyone.", "dim")], room)
        title, hidden = capital(game.rules.words.consequences), len(things) - len(shown)
        return framed(title, lines, (width, height), self.look(view), more(hidden))


def _time(game: Game, outcome: Outcome, width: int) -> str:
    return time_left(outcome, game.rules.words, briefly=width < _NARROW)


def _outcome(game: Game, outcome: Outcome, mark: str, widths: tuple[int, int], width: int) -> Line:
    dots = pips(outcome.rating, outcome.boon)
    if width < _NARROW:
        dots = Span(f"{dots.text[0]}{outcome.rating}", dots.role)
    effect = outcome.effect.replace(" ", "\N{NO-BREAK SPACE}")
    when = padded(mark or _time(game, outcome, width), max(len(mark), widths[0]))
    return (
        Span(f"{when} ", "accent bold" if mark else "dim"),
        dots,
        Span(f" {shortened_name(game.campaign.bearer_name(outcome.who), widths[1])} ", "bold"),
        Span("? " if outcome.secret else "", "dim"),
        Span(outcome.text, "accent" if mark else "text"),
        Span(f" {effect}" if effect else "", "success" if outcome.boon else "failure"),
        Span(f" toward {game.campaign.aimed_name(outcome.toward)}" if outcome.toward else ""),
        Span(f" {hashtags(outcome.tags)}" if outcome.tags else "", "dim"),
    )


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
    name = (Span("? " if clock.secret else "", "dim"), Span(clock.name, "bold"), owner, pace)
    return spread(name, (*segments, count), width)
