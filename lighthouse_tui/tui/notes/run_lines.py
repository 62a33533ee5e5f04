"""Styled runs as wrapped lines."""

from collections.abc import Callable, Iterable, Sequence

from lighthouse_tui.game.state.handout_text import Style, TextRun
from lighthouse_tui.notebook.reading.blocks import NoteRun, Target
from lighthouse_tui.tui.text import Line, Span, wrap
from lighthouse_tui.words import inert

# Gives a target's role and click key. It is told whether the run before had the same target.
MarkTarget = Callable[[Target, bool], tuple[str, str]]

_ROLES: dict[Style, str] = {"highlight": "accent selected", "code": "success", "faint": "dim"}
_LONGEST_RUN = 6_000  # only a comment can be longer, and drawing plugins keep megabytes in one


def spans_of(runs: Iterable[TextRun], mark: MarkTarget, role: str = "") -> list[Span]:
    spans, before = [], None
    for run in runs:
        target = run.target if isinstance(run, NoteRun) else None
        own, click = mark(target, target is before) if target else ("", "")
        roles = [own, *(_ROLES.get(style, style) for style in run.styles), role]
        text = run.text
        if len(text) > _LONGEST_RUN and isinstance(run, NoteRun) and run.for_players == "":
            text = f"{text[:_LONGEST_RUN]}… (the editor shows the rest)"
        spans.append(Span(text, " ".join(filter(None, roles)) or "text", click))
        before = target
    return spans


def split_lines(spans: Iterable[Span]) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    for span in spans:
        for at, part in enumerate(span.text.split("\n")):
            if at:
                lines.append([])
            if part:
                lines[-1].append(Span(inert(part), span.role, span.click))
    return lines


def wrapped(spans: Sequence[Span], width: int) -> list[Line]:
    """Spans wrapped as one text. `wrap` alone may break between a link and its comma."""
    text = "".join([span.text for span in spans])
    lines, stop = [], 0
    for line in wrap([Span(text)], width):
        words = "".join([span.text for span in line])
        start = text.find(words, stop)
        stop = start + len(words)
        lines.append(between(spans, start, stop))
    return [line for line in lines if line] or [()]


def between(spans: Iterable[Span], start: int, stop: int) -> Line:
    kept, at = [], 0
    for span in spans:
        if at >= stop:
            break
        if text := span.text[max(0, start - at) : stop - at]:
            kept.append(Span(text, span.role, span.click))
        at += len(span.text)
    return tuple(kept)


def all_wrapped(spans: Iterable[Span], width: int) -> list[tuple[int, Line]]:
    """The wrapped rows, each with the number of line breaks before it."""
    return [(at, row) for at, line in enumerate(split_lines(spans)) for row in wrapped(line, width)]
