"""How each character in a file was read, for the GM to check before they join."""

from collections.abc import Sequence
from functools import partial

from lighthouse_tui.game.host import Notes, Recruit
from lighthouse_tui.storage.files import typed_path
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.reader import Reader
from lighthouse_tui.tui.job import Job, Progress
from lighthouse_tui.tui.text import Line, Span, wrap
from lighthouse_tui.words import counted


def preview_recruits(context: DialogContext, file: str, encoding: str = "") -> None:
    path, campaign, rules = typed_path(file), context.campaign, context.rules
    if path.is_dir():  # a party is one file, so this is a book's packs
        open_form(context, "import", {"file": file}, title="A folder is imported as a book")
        return

    def read(progress: Progress) -> tuple[tuple[Recruit, ...], Notes]:
        from lighthouse_tui.importers.sheets.characters import read_characters

        return read_characters(path, campaign, rules, encoding)

    def show(found: tuple[tuple[Recruit, ...], Notes]) -> None:
        recruits, notes = found

        def page(width: int) -> list[Line]:
            def doubts(texts: Sequence[str]) -> list[Line]:
                return [line for o in texts for line in wrap([Span(f"! {o}", "mixed")], width, 2)]

            lines = doubts(notes)
            for one in recruits:
                lines += [*([()] if lines else []), (Span(one.sheet.name, "accent bold"),)]
                lines += [*wrap([Span(one.lines[0])], width), *doubts(one.lines[1:])]
            return lines

        hint = "enter", f"Bring in {counted(len(recruits), 'character')}"
        take = partial(send, context, "recruit", file=str(path), found=recruits)
        context.open(Reader(f"How {path.name} was read", page, acts={hint: take}))

    context.start(Job(f"Reading {path.name}…", read, show))
