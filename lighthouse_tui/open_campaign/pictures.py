"""Finding the pictures that a handout names, and putting kept copies in their place."""

from pathlib import Path

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.handout_text import HandoutText, Runs, TextBlock, TextRun
from lighthouse_tui.notebook.folder import Folder
from lighthouse_tui.storage import files
from lighthouse_tui.storage.pictures import store_picture
from lighthouse_tui.words import inert

_IN_A_TERMINAL = "[A picture: see it on the phones or the TV]"


def picture_handout(folder: Folder, typed: str, origin: str | None = None) -> HandoutText:
    """A picture by itself. Its file's name may be a spoiler, so it is not the title."""
    run = TextRun("[picture]", wants=(origin, typed))
    _file_of(folder, origin, typed)  # for its refusal
    return HandoutText("A picture", (TextBlock(runs=(run,)),), inert(typed))


def _file_of(folder: Folder, origin: str | None, address: str) -> Path:
    """A note's picture must be in the folder of notes. One that the GM types may be anywhere."""
    if origin is None and (path := files.typed_path(address)).exists():
        return path
    return folder.attachment(address, origin or "")


def with_kept_pictures(
    text: HandoutText, folder: Folder, save: Path
) -> tuple[HandoutText, list[str]]:
    """The handout as the players get it, and the reason for each picture that is left out."""
    wanted = text.wanted_pictures
    limits.check(len(wanted), limits.PICTURES, "pictures in a handout. Give a section")
    kept, problems = {}, []
    for one in wanted:
        try:
            kept[one] = store_picture(save, _file_of(folder, *one))
        except Refusal as refusal:
            problems.append(str(refusal))
    if problems and not kept and all(run.wants or run.text.isspace() for run in text.runs):
        raise Refusal(problems[0])

    def shown(runs: Runs) -> Runs:
        return tuple(
            TextRun(_IN_A_TERMINAL, ("faint",), kept[one.wants])
            if one.wants in kept
            else replace(one, wants=None)
            for one in runs
        )

    blocks = (
        replace(
            block,
            runs=shown(block.runs),
            header=tuple(map(shown, block.header)),
            rows=tuple(tuple(map(shown, row)) for row in block.rows),
        )
        for block in text.blocks
    )
    return replace(text, blocks=tuple(blocks)), [f"A picture is left out: {o}" for o in problems]
