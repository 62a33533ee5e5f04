"""Which folder a campaign's notes are in, wherever the campaign has been moved or copied to."""

import os
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.story import NotesLink
from lighthouse_tui.storage import files
from lighthouse_tui.storage.folder import own_notes_folder


def notes_folder(save: Path, link: NotesLink | None) -> Path:
    if not link:
        return own_notes_folder(save)
    if link.is_own:
        return own_notes_folder(save).joinpath(*PurePosixPath(link.folder).parts[1:])
    places = [files.typed_path(save.parent / link.folder)]
    places += [Path(link.was_at)] if link.was_at else []
    return next(filter(os.path.isdir, places), places[0])


def make_link(save: Path, folder: Path) -> NotesLink:
    try:
        relative = Path(os.path.relpath(folder, save.parent)).as_posix()
    except ValueError:  # on Windows, it is on another drive
        return NotesLink(str(folder))
    if folder.is_relative_to(own_notes_folder(save)):
        return NotesLink(relative, is_own=True)
    return NotesLink(relative, str(folder))


def relinked(campaign: Campaign, source: Path, target: Path) -> Campaign:
    """The campaign for a copy at `target`, linked to its own notes or to the same folder."""
    if not campaign.notes or campaign.notes.is_own:
        return campaign
    folder = notes_folder(source, campaign.notes)
    if (link := make_link(source, folder)).is_own:  # as format 2 or an edit by hand linked it
        return replace(campaign, notes=link)
    if notes_folder(target, campaign.notes) == folder:
        return campaign
    return replace(campaign, notes=make_link(target, folder))
