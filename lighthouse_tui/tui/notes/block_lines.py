"""Drawing the blocks of a note or a handout. Every kind is told by its shape, without colour."""

from collections.abc import Sequence

from rich.cells import chop_cells

from lighthouse_tui.game.state.handout_text import Margin, TextBlock, margin_text
from lighthouse_tui.notebook.reading.blocks import NoteBlock, Target
from lighthouse_tui.tui.notes.run_lines import (
    MarkTarget,
    all_wrapped,
    between,
    spans_of,
    split_lines,
)
from lighthouse_tui.tui.notes.table_lines import table_lines
from lighthouse_tui.tui.text import Line, Span, width_of

_NARROWEST = 12  # margins give way before the words have less room than this
_CALLOUT_ROLES = {
    **dict.fromkeys(("secret", "danger", "error", "failure", "fail", "bug"), "failure"),
    **dict.fromkeys(("warning", "caution", "attention", "question", "important"), "mixed"),
    **dict.fromkeys(("tip", "hint", "success", "check", "done"), "success"),
}


def _unmarked(target: Target, is_continued: bool) -> tuple[str, str]:
    return "", ""


def block_lines(
    block: TextBlock, width: int, mark: MarkTarget = _unmarked
) -> list[tuple[int, Line]]:
    """A block's rows, each with its line in the block's Markdown. The gap above is at -1."""
    later = [_margin(margin, False) for margin in block.margins]
    first = later[: block.continued]
    first += [_margin(margin, True) for margin in block.margins[block.continued :]]
    if isinstance(block, NoteBlock) and block.box:
        role = "success" if block.margins[-1].mark == "✓" else "accent"
        first[-1] = Span(first[-1].text, role, mark(block.box, False)[1])
    dropped = 0
    while dropped < len(later) and width - width_of(later[dropped:]) < _NARROWEST:
        dropped += 1
    body = _body(block, max(2, width - width_of(later[dropped:])), mark)
    lines = [(at, (*(later if n else first)[dropped:], *line)) for n, (at, line) in enumerate(body)]
    return [(-1, tuple(later[dropped : block.continued])), *lines] if block.is_spaced else lines


def _margin(margin: Margin, is_opening: bool) -> Span:
    if margin.kind == "callout":
        return Span("┃ ", _CALLOUT_ROLES.get(margin.mark, "accent"))
    if margin.kind == "item":
        return Span(margin_text(margin, is_opening), "success" if margin.mark == "✓" else "dim")
    return Span("│ ", "border" if margin.kind == "embed" else "dim")


def _body(block: TextBlock, width: int, mark: MarkTarget) -> list[tuple[int, Line]]:
    match block.kind:
        case "paragraph":
            return all_wrapped(spans_of(block.runs, mark), width)
        case "heading":
            return _heading(block, width, mark)
        case "title":
            return all_wrapped(_title(block, mark), width)
        case "code":
            return _code(block, width, mark)
        case "table":
            return table_lines(block, width, mark)
        case "rule":
            return [(0, (Span("─" * width, "border"),))]


def _heading(block: TextBlock, width: int, mark: MarkTarget) -> list[tuple[int, Line]]:
    role = ("accent bold", "accent bold", "accent bold", "bold", "bold italic")[min(block.level, 4)]
    if isinstance(block, NoteBlock) and block.is_ours:
        role = "dim"
    *lines, (at, last) = all_wrapped(spans_of(block.runs, mark, role), width)
    spare = width - width_of(last) - 1
    if block.level < 3 and spare > 0:
        rule = Span(" " + "━" * spare, "accent") if block.level == 1 else None
        last += (rule or Span(" " + "─" * spare, "border"),)
    return [*lines, (at, last)]


def _title(block: TextBlock, mark: MarkTarget) -> Sequence[Span]:
    margin = block.margins[-1] if block.margins else Margin("quote")
    if margin.kind == "embed":
        return [Span("→ ", "dim"), *spans_of(block.runs, mark)]
    return spans_of(block.runs, mark, f"{_CALLOUT_ROLES.get(margin.mark, 'accent')} bold")


def _code(block: TextBlock, width: int, mark: MarkTarget) -> list[tuple[int, Line]]:
    language = block.language if isinstance(block, NoteBlock) else ""
    lines = all_wrapped([Span(language, "dim italic")], width) if language else []
    for at, spans in enumerate(split_lines(spans_of(block.runs, mark)), 1):
        start = 0
        for part in chop_cells("".join([span.text for span in spans]), max(2, width - 2)) or [""]:
            lines.append((at, (Span("  "), *between(spans, start, start + len(part)))))
            start += len(part)
    return lines
