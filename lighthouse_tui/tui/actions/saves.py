"""Backups, a save that disagrees with its log, a copy, and the way to another campaign."""

import os
from functools import partial

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.request import Request
from lighthouse_tui.storage.backups import restorable
from lighthouse_tui.storage.files import typed_path
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.context import send
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.job import Job


def backups(gm: GmContext) -> None:
    found = restorable(gm.opened.path)
    picks = [Pick(one.description, partial(send, gm, "restore", backup=one.name)) for one in found]
    if gm.opened.is_behind_its_log:
        picks.insert(0, Pick("Replay the later play in the log", partial(send, gm, "restore")))
    if not picks:
        raise Refusal("There are no backups yet. One is made as each session of play starts.")
    gm.open(Picker("Restore a backup", picks, intro="Undo brings the present back.").floating())


def offer_replay(gm: GmContext) -> None:
    if gm.opened.has_gone_two_ways:
        picks = [
            Pick("Keep this way", lambda: None, "when you play on, the other becomes a backup"),
            Pick("Take the other way", partial(send, gm, "restore"), "this one becomes a backup"),
        ]
        title = "Play has gone two ways"
        intro = "This campaign was played in two places, and the save has only one of them."
    else:
        picks = [
            Pick("Replay the later play", partial(send, gm, "restore")),
            Pick("Leave it as it is", lambda: None, "if you play on, the rest becomes a backup"),
        ]
        title = "This save is older than its log"
        intro = "An old copy may have been put back, or a newer one may still be on its way."
    gm.open(Picker(title, picks, intro=intro).floating())


def save_as(gm: GmContext, request: Request) -> None:
    file = request.arguments["file"]
    # Unsaved play must not wait for the history, and a refusal must keep what was typed.
    if gm.opened.save_state == "not saved" or os.path.lexists(typed_path(file)):
        gm.commit(request)
        return
    work = partial(gm.opened.copy_ahead, file)
    gm.start(Job("Copying the history…", work, lambda _: gm.commit(request), opens_dialog=False))


def campaigns(gm: GmContext) -> None:
    gm.check_saved()
    gm.program.show_start(gm.opened.path)
