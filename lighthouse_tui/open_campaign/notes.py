"""The campaign's notebook. Nothing of it is imported until it is asked for."""

import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.host import Adventure, Find, Room
from lighthouse_tui.game.rules.books import ReadySheet
from lighthouse_tui.game.state.campaign import IN_A_NOTE, Campaign, TableCard
from lighthouse_tui.game.state.handout_text import HandoutText
from lighthouse_tui.game.state.story import NotesLink
from lighthouse_tui.open_campaign.disk_sync import DiskSync
from lighthouse_tui.storage import files
from lighthouse_tui.storage.folder import make_link, notes_folder
from lighthouse_tui.words import counted, dotted, inert

if TYPE_CHECKING:
    from lighthouse_tui.game.tables.table import RandomTable
    from lighthouse_tui.notebook.folder import Folder
    from lighthouse_tui.notebook.note import Note
    from lighthouse_tui.notebook.notebook import Notebook
    from lighthouse_tui.notebook.reading.blocks import TableDraw

_NAMES_OFFERED = 200
_SKIPPED_NAMED = 10


def _complications(note: "Note | str", place: str) -> list[str]:
    from lighthouse_tui.notebook.adventure.complications import complications_in
    from lighthouse_tui.notebook.note import Note

    return complications_in(Note(note) if isinstance(note, str) else note, place)


class CampaignNotes:
    def __init__(self, disk: DiskSync) -> None:
        self._disk = disk
        self._open: tuple[Path, Notebook] | None = None
        self.is_live = False  # the screen's is indexed by another process, and never waited for

    def _folder(self, link: NotesLink | None) -> Path:
        return notes_folder(self._disk.path, link)

    @property
    def is_own(self) -> bool:
        """Whether the folder is ours to make, when the first note is written."""
        return not self._disk.now.campaign.notes

    @property
    def exists(self) -> bool:
        """Whether there are notes, or were meant to be."""
        return not self.is_own or os.path.isdir(self._folder(None))  # noqa: PTH112 - never raises

    @property
    def notebook(self) -> "Notebook":
        return self._notebook(self._disk.now.campaign.notes)

    def _notebook(self, link: NotesLink | None) -> "Notebook":
        from lighthouse_tui.notebook.notebook import Notebook

        folder = self._folder(link)
        if not self._open or self._open[0] != folder:
            self.close()
            self._open = folder, Notebook(folder, self.is_live)
        self._open[1].campaign = str(self._disk.path)  # `saveas` changes it
        return self._open[1]

    def _needed(self) -> "Notebook":
        if not self.exists:
            raise Refusal('There are no notes yet. Write one, or link a folder: notes "FOLDER"')
        return self.notebook

    def close(self) -> None:
        if self._open:
            self._open[1].close()
            self._open = None

    def link_to(self, folder: str) -> NotesLink:
        path = files.typed_path(folder)
        if not os.path.isdir(path):  # noqa: PTH112
            raise Refusal(
                f"{path} {'is not a folder' if os.path.lexists(path) else 'does not exist'}."
            )
        if inert(str(path)) != str(path):
            raise Refusal(f"The name of {inert(str(path))} is not plain text. Rename it first.")
        return make_link(self._disk.path, path)

    def describe(self, link: NotesLink | None) -> list[str]:
        if not link and not self.exists:
            return [f"No folder is linked. The first note will make {self._folder(None)}."]
        notebook = self._notebook(link)
        skipped = notebook.skipped()
        if status := notebook.status():
            return [f"{notebook.folder}: {status}" if not notebook.problem() else status]
        more = len(skipped) - _SKIPPED_NAMED
        rest = [f"And {counted(more, 'more file')} could not be read."] if more > 0 else []
        said = f"{counted(notebook.count(), 'note')} in {notebook.folder}."
        return [said, *skipped[:_SKIPPED_NAMED], *rest]

    def unsaved(self) -> list[str]:
        """The paths of the notes that have a draft, even if the folder has yet to be made."""
        from lighthouse_tui.storage.drafts import draft_keys

        if not draft_keys(str(self._disk.path)):  # and no key need wait for the notebook to load
            return []
        from lighthouse_tui.notebook.editing.saving import unsaved_notes

        return unsaved_notes(self.notebook)

    def names(self) -> list[str]:
        with suppress(Refusal):
            return self.notebook.complete("", limit=_NAMES_OFFERED) if self.exists else []
        return []

    def read(self, name: str) -> tuple[str, dict[str, Any]]:
        from lighthouse_tui.notebook.reading.page import note_text

        notebook = self._needed()
        note, place = notebook.find_part(name)
        links = {"links": notebook.links(note), "backlinks": notebook.backlinks(note)}
        linked = f"\n\nLinked from: {', '.join(links['backlinks'])}" if links["backlinks"] else ""
        return note_text(notebook, note, place) + linked, {
            "name": note.name,
            "path": note.path,
        } | links

    def has_note(self, name: str) -> bool:
        return self.exists and self.notebook.path_named(name) is not None

    def find_part(self, name: str) -> "tuple[Note, str]":
        return self._needed().find_part(name)

    def address_of(self, name: str) -> str:
        note, place = self.find_part(name)
        note.lines_at(place)  # for its refusal
        return f"{note.path}#{place}" if place else note.path

    def rooms(self, name: str) -> Adventure:
        from lighthouse_tui.notebook.adventure.rooms import adventure_in

        note, place = self.find_part(name)
        return adventure_in(self.notebook, note, place)

    def room(self, address: str) -> Room | None:
        from lighthouse_tui.notebook.adventure.rooms import room_at

        return room_at(self.notebook, address) if self.exists else None

    def handout(self, name: str) -> HandoutText:
        from lighthouse_tui.notebook.handouts import make_handout

        if self.is_picture(name):
            return self.picture(name)
        notebook = self._needed()
        note, place = notebook.find_part(name)
        text = make_handout(notebook, note, place, notebook.name_asked(name, note)).text
        if not text.blocks:
            raise Refusal(f"{text.title} has nothing for the players.")
        return text

    def is_picture(self, name: str) -> bool:
        from lighthouse_tui.markdown.links import PICTURE

        return bool(PICTURE.search(name)) and not self.has_note(name)

    def _files(self) -> "Folder":
        from lighthouse_tui.notebook.folder import Folder

        return Folder(self._folder(self._disk.now.campaign.notes))

    def picture(self, address: str, origin: str | None = None) -> HandoutText:
        from lighthouse_tui.open_campaign.pictures import picture_handout

        return picture_handout(self._files(), address, origin)

    def keep_pictures(self, text: HandoutText) -> tuple[HandoutText, list[str]]:
        """It may be called from another thread."""
        from lighthouse_tui.open_campaign.pictures import with_kept_pictures

        return with_kept_pictures(text, self._files(), self._disk.path)

    def write_new(self, name: str, text: str) -> str:
        from lighthouse_tui.notebook.editing.saving import NoteEditing

        notebook, folder = self.notebook, self._folder(self._disk.now.campaign.notes)
        paths = (f"{name}{f' ({n})' if n > 1 else ''}.md" for n in count(1))
        path = next(one for one in paths if not os.path.lexists(folder / one))
        editing = NoteEditing(notebook, path, self.is_own)
        editing.text = f"{text}\n"
        return editing.save() or f"Saved as the note {editing.title}, in {folder}."

    def search(self, words: str) -> tuple[list[Find], str]:
        """What was found, and why the search was not whole, if it was not."""
        if not self.exists:
            return [], ""
        notebook = self.notebook
        if problem := notebook.problem():
            return [], problem
        hits = notebook.search(words)
        names = Counter(hit.name for hit in hits)
        found = [
            Find(
                "note",
                name,
                rank,
                dotted(path if names[name] > 1 else "", text),
                path,
                line,
                notebook.catalog.alias_meant(words, path),
            )
            for name, path, rank, line, text in hits
        ]
        tables = notebook.tables.search(words, limit=8)
        found += [Find("table", one.name, 2, f"{one.dice}, in {one.note}") for one in tables]
        foes = notebook.foes.search(words, limit=8)
        found += [Find("template", name, 2, f"the stat block in {note}") for name, note in foes]
        return found, notebook.status()

    def foes(self) -> list[str]:
        return self.notebook.foes.names() if self.exists else []

    def foe(self, name: str) -> ReadySheet:
        return self.notebook.foes.foe(name)

    def complications(self, campaign: Campaign) -> list[str]:
        here, found = campaign.here, []
        named = here.note if here and here.note else campaign.scene_title
        addresses = [campaign.pinned, named] if self.exists else []
        for text in (campaign.scene_notes, here.notes if here else ""):
            found += _complications(text, "") if "complication" in text.lower() else []
        for address in filter(None, addresses):
            with suppress(Refusal):
                if "#" in address or address.endswith(".md") or self.has_note(address):
                    found += _complications(*self.find_part(address))
        return found

    def tables(self) -> list[TableCard]:
        is_there = self.exists and not self.notebook.problem()
        entries = self.notebook.tables.all() if is_there else []
        return [TableCard(one.name, one.dice, IN_A_NOTE) for one in entries]

    def table(self, name: str) -> TableCard:
        entry = self._needed().tables.find(name)
        return TableCard(entry.name, entry.dice, IN_A_NOTE)

    def card_for(self, target: "TableDraw") -> TableCard:
        """A card for the table that a link or a place in a note means, whatever it is called."""
        table = self.notebook.tables.drawn_on(target).table
        return TableCard(table.name, table.dice, IN_A_NOTE + msgspec.json.encode(target).decode())

    def drawable(
        self, card: TableCard
    ) -> "tuple[RandomTable, Callable[[str], RandomTable | None]] | None":
        """A table in a note, and the way to those that it links to."""
        if not card.is_in_a_note:
            return None
        from lighthouse_tui.notebook.reading.blocks import TableDraw

        tables, place = self.notebook.tables, card.file.removeprefix(IN_A_NOTE)
        if not place:
            return tables.load(tables.find(card.name))
        try:
            return tables.drawn_on(msgspec.json.decode(place, type=TableDraw))
        except msgspec.DecodeError as error:
            raise Refusal(f"{card.name} is not a table in the notes.") from error
