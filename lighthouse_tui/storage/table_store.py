"""The tables that have been imported into a campaign's folder."""

import hashlib
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.campaign import TableCard
from lighthouse_tui.game.tables.table import RandomTable
from lighthouse_tui.storage import files, toml
from lighthouse_tui.storage.folder import history_folder, subfolder
from lighthouse_tui.words import cited


def store_tables(
    save: Path, tables: Iterable[RandomTable], progress: Callable[[float], None] | None = None
) -> tuple[TableCard, ...]:
    """Store all of the tables or none. `progress` is told the share that is done, and may raise.

    A file is named by its contents, so undo and backups find the rows that they knew. It is JSON
    because a long table takes seconds to read as TOML, and nobody edits it.
    """
    waiting = list(tables)
    cards, created = [], list[Path]()
    try:
        for done, table in enumerate(waiting, 1):
            data = msgspec.json.encode(table)
            if len(data) > limits.FILE_BYTES:
                limit = f"{limits.FILE_MEGABYTES} MB"
                raise Refusal(f"{cited(table.name)} is over the limit of {limit}.")
            name = f"{hashlib.sha256(data).hexdigest()[:20]}.json"
            try:
                path = subfolder(save, "tables") / name
                created += [] if path.exists() else [path]
                files.replace(path, data)
            except OSError as error:
                raise Refusal(f"Cannot keep the tables: {files.reason(error)}.") from error
            cards.append(TableCard(table.name, table.dice, name, table.addresses))
            if progress:
                progress(done / len(waiting))
    except BaseException:
        for path in created:
            with suppress(OSError):
                path.unlink()
        raise
    return tuple(cards)


def read_table(save: Path, card: TableCard) -> RandomTable:
    path = history_folder(save) / "tables" / card.file
    # The card comes from a save, which may come from anyone: it names a file, never a path.
    if not re.fullmatch(r"[0-9a-f]{1,64}\.(json|toml)", card.file) or not path.exists():
        raise Refusal(
            f"The rows of {cited(card.name)} are not in {history_folder(save).name}. "
            "If that is synced, wait for them. Otherwise, import that table again."
        )
    if path.suffix == ".toml":  # from format 1
        return toml.read_typed(path, RandomTable)
    try:
        return msgspec.json.decode(files.read_bytes(path), type=RandomTable)
    except ValueError as error:
        raise Refusal(f"The rows of {cited(card.name)} are damaged. Import it again.") from error
