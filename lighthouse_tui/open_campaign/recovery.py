"""Bringing a campaign back from its backups, even when its save is damaged or gone."""

from contextlib import closing, suppress
from pathlib import Path

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.handlers.campaign import restoring
from lighthouse_tui.open_campaign import agreement, moves
from lighthouse_tui.open_campaign.disk_sync import DiskSync
from lighthouse_tui.storage import files
from lighthouse_tui.storage.backups import Backup, find_backup, keep_backup, list_backups
from lighthouse_tui.storage.folder import Lock
from lighthouse_tui.storage.log import Log
from lighthouse_tui.storage.save_text import SaveText
from lighthouse_tui.storage.saves import NewerFormat, Save, read_save


def restore(path: Path, which: str) -> str:
    """Go back to one backup. Over a sound save, that is a step which undo takes back."""
    path = files.typed_path(path)
    backup = find_backup(path, which)
    save = read_save(backup.path)
    said = f"Restored the backup of {backup.description}."
    if not _is_sound(path):
        return said + _replace_damaged(path, save)
    with closing(DiskSync(path, "script")) as disk:
        event = restoring(disk.now.campaign, save.campaign, backup.description)
        move = moves.told(disk.now, event)
        copy = disk.keep_present("replaced")
        disk.move(move)
    return f"{said} The file that it replaces is kept as {copy}."


def recover(path: Path) -> str:
    """Replay what the log has and the save lacks; on a backup, if the save is damaged."""
    path = files.typed_path(path)
    if _is_sound(path):
        if DiskSync(path, "watch").verdict.behind != "save":
            return (
                f"{path.name} is sound, and was left as it is. To go back, name one of its backups."
            )
        with closing(DiskSync(path, "script")) as disk:
            return disk.replay_log()
    (backup, save), log = _newest_sound_backup(path), Log(path)
    head = save.history.head
    end = next((step.after for step in log.loose_ends() if step.id >= head.id), head)
    replayed = agreement.replay_around_edits(save, agreement.find_route(log, head, end), log, path)
    said = f"Restored the backup of {backup.description}, and replayed {replayed.told}"
    return said + _replace_damaged(path, replayed.save)


def _is_sound(path: Path) -> bool:
    try:
        read_save(path)
    except NewerFormat:
        raise
    except Refusal:
        return False
    return True


def _newest_sound_backup(path: Path) -> tuple[Backup, Save]:
    for backup in list_backups(path):
        with suppress(Refusal):
            return backup, read_save(backup.path)
    raise Refusal(f"There is no sound backup of {path.name} beside it.")


def _replace_damaged(path: Path, save: Save) -> str:
    """Write the save, and say where the file that it replaces has gone."""
    data, said, lock = SaveText().render(save.campaign, save.history), "", Lock(path)
    try:
        lock.require()
        if path.exists():
            copy = keep_backup(path, path.read_bytes(), save.campaign.clock.session, "damaged")
            said = f" The file that it replaces is kept as {copy}."
        files.replace(path, data)
    except OSError as error:
        raise Refusal(f"Cannot restore {path.name}: {files.reason(error)}.") from error
    finally:
        lock.release()
    return said
