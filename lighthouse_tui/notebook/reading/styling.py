"""One block of Markdown, as styled blocks to show."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from lighthouse_tui.game.state.handout_text import Margin
from lighthouse_tui.markdown.blocks import Container, MarkdownBlock, cells_of
from lighthouse_tui.markdown.links import NoteLink
from lighthouse_tui.markdown.source import COMMENT_MARK
from lighthouse_tui.notebook.reading.blocks import DiceRoll, NoteBlock, NoteRun
from lighthouse_tui.notebook.reading.inline import InlineReader
from lighthouse_tui.words import capital, inert

_BULLET = "–"
_SCREENFUL = 3_000  # characters
_HEADER_LINES = 2  # of a table, with its rule


def margin_of(container: Container) -> Margin:
    match container.kind:
        case "quote":
            return Margin("quote")
        case "callout":
            return Margin("callout", inert(COMMENT_MARK.sub("", container.callout_kind)))
        case "footnote":
            label = inert(COMMENT_MARK.sub("", container.label))
            return Margin("item", f"[^{label}]:" if container.line else label)
    if container.box:
        return Margin("item", "□" if container.box == " " else "✓")
    return Margin("item", _BULLET if container.number is None else f"{container.number}.")


def screenfuls(block: MarkdownBlock) -> list[MarkdownBlock]:
    """A long block in pieces, so that only the one in view is styled."""
    pieces, start, size = [], 0, 0

    def cut(stop: int) -> None:
        if stop > start:
            lines, numbers = block.lines[start:stop], block.numbers[start:stop]
            pieces.append(replace(block, lines=lines, numbers=numbers))

    for at, line in enumerate(block.lines):
        if len(line) > _SCREENFUL and block.kind != "table":
            cut(at)
            number = block.numbers[at : at + 1]
            pieces += (replace(block, lines=(one,), numbers=number) for one in _cut_line(line))
            start, size = at + 1, 0
        elif (size := size + len(line) + 10) > _SCREENFUL:
            cut(at + 1)
            start, size = at + 1, 0
    cut(len(block.lines))
    return pieces


def _cut_line(line: str) -> Iterator[str]:
    start = 0
    while start < len(line):
        most = start + _SCREENFUL
        stop = most if most >= len(line) else line.rfind(" ", start + 1, most) + 1 or most
        yield line[start:stop]
        start = stop


def styled(whole: MarkdownBlock, piece: MarkdownBlock, inline: InlineReader) -> list[NoteBlock]:
    """The blocks to show for `piece`, which is `whole` or a screenful of it. An embed is one."""
    is_first = piece.line == whole.line
    match piece.kind:
        case "rule":
            return [NoteBlock("rule", line=piece.line)]
        case "code":
            language = inert(COMMENT_MARK.sub("", piece.language)) if is_first else ""
            return [
                NoteBlock("code", inline.code(piece.text), line=piece.line - 1, language=language)
            ]
        case "table":
            return [_table(whole, piece, inline)]
        case "title":
            return [NoteBlock("title", _title(piece, inline), line=piece.line)]
    runs = inline.read(piece.text)
    if piece.kind == "heading":
        return [NoteBlock("heading", runs, piece.level, line=piece.line)] if runs else []
    blocks = []
    for is_embed, group in groupby(runs, key=lambda run: run.is_embed):
        if is_embed:
            blocks += [_embed(run, piece.line) for run in group]
        elif words := _trimmed(list(group)):
            blocks.append(NoteBlock("paragraph", words, line=piece.line))
    is_empty_item = not piece.text and piece.containers
    return [NoteBlock(line=piece.line)] if is_empty_item else blocks


def _embed(run: NoteRun, line: int) -> NoteBlock:
    assert isinstance(run.target, NoteLink)
    return NoteBlock("title", (run,), line=line, embed=run.target, is_ours=True)


def _title(block: MarkdownBlock, inline: InlineReader) -> tuple[NoteRun, ...]:
    kind, runs = margin_of(block.containers[-1]).mark, inline.read(block.text)
    if not any(run.for_players != "" for run in runs):
        return (NoteRun(f"{capital(kind)} ", for_players=""), *runs)
    # Whatever its title, the GM must see that it is a secret.
    return (NoteRun("Secret · ", for_players=""), *runs) if kind == "secret" else runs


def _table(whole: MarkdownBlock, piece: MarkdownBlock, inline: InlineReader) -> NoteBlock:
    has_header = bool(whole.aligns) and piece.line == whole.line
    width = max(len(whole.aligns), len(cells_of(whole.lines[0])))
    cells = [cells_of(row, width if whole.aligns else 0) for row in piece.lines]
    width = max(width, *map(len, cells))
    cells = [[*row, *[""] * (width - len(row))] for row in cells]
    # The dice roller reads a header such as "dice: 1d20". Drawing on the table rolls those dice.
    titles = [inline.read(one.removeprefix("dice:")) for one in cells.pop(0)] if has_header else []
    header = tuple(tuple(map(_without_roll, cell)) for cell in titles)
    rows = (tuple(map(inline.read, row)) for row in cells)
    return NoteBlock(
        "table",
        header=header if any(header) else (),
        rows=tuple(filter(any, rows)),
        aligns=whole.aligns.ljust(width, "<"),
        line=piece.line if has_header else piece.line - _HEADER_LINES,
    )


def _without_roll(run: NoteRun) -> NoteRun:
    return replace(run, target=None) if isinstance(run.target, DiceRoll) else run


def _trimmed(runs: list[NoteRun]) -> tuple[NoteRun, ...]:
    """The runs without the breaks that an embed leaves at either end."""
    kept = [at for at, run in enumerate(runs) if run.text.strip()]
    return tuple(runs[kept[0] : kept[-1] + 1]) if kept else ()
