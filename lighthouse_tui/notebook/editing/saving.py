"""A text from opening to saving: its draft, and what is done if the original has changed."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.markdown.links import without_suffix
from lighthouse_tui.notebook.catalog import NO_FOLDER
from lighthouse_tui.notebook.editing.typed_text import TypedText
from lighthouse_tui.notebook.folder import is_note_path
from lighthouse_tui.notebook.names import name_of, new_path
from lighthouse_tui.notebook.note_bytes import Decoded, decode, encode, unstorable
from lighthouse_tui.notebook.notebook import Notebook
from lighthouse_tui.storage import files
from lighthouse_tui.storage.drafts import DraftStore, Replacement, digest, draft_keys
from lighthouse_tui.words import cited, inert, listed


class Editing:
    """A text being edited. Each change goes into its draft at once; `keep_draft` syncs that."""

    path = ""  # of the note, if it is one

    def __init__(self, title: str, key: str, saved: str, campaign: str = "") -> None:
        self.title, self.typed = inert(title), TypedText(saved, self._add_to_draft)
        self._saved, self._saved_lines = saved, list(self.typed.lines)
        self._recovered_base = ""  # the digest of the text that a recovered draft started from
        self._drafts = DraftStore(key, campaign)
        self._draft: Literal["none", "unsynced", "synced", "failed"] = "none"
        self._recover()

    @property
    def text(self) -> str:
        return "\n".join(self.typed.lines)

    @text.setter
    def text(self, text: str) -> None:
        self.typed.replace_all(text)

    @property
    def is_saved(self) -> bool:
        return self.typed.lines == self._saved_lines

    @property
    def is_kept(self) -> bool:
        """Whether the text would outlive a kill."""
        return self.is_saved or self._draft != "failed"

    def _recover(self) -> None:
        """Bring back the draft that an earlier run left, as unsaved typing."""
        if not (draft := self._drafts.read()):
            return
        text = draft.text
        with suppress(Refusal):
            text = decode(files.read_bytes(self._drafts.for_editor), self.title).text
        if text == self.text or digest(text) == draft.base:
            self._drafts.remove()
        else:
            self._recovered_base, self.text = draft.base, text

    def _add_to_draft(self, replacement: Replacement) -> None:
        if self._draft == "failed":
            return
        if self._draft != "none" and self._drafts.add(replacement):
            self._draft = "unsynced"
            return
        with suppress(Refusal):  # `keep_draft` tries again, and says what is wrong
            self._keep(self._write_draft)

    def keep_draft(self) -> None:
        """Make the draft outlive a power cut."""
        if self._draft != "none" and self.is_saved:
            self._settle()
        elif self._draft in ("unsynced", "failed"):
            self._keep(self._drafts.sync if self._draft == "unsynced" else self._write_draft)

    def _write_draft(self) -> None:
        self._drafts.write(self._recovered_base or digest(self._saved), self.text)
        self._drafts.for_editor.unlink(missing_ok=True)

    def _keep(self, write: Callable[[], None]) -> None:
        self._draft = "failed"
        try:
            write()
        except OSError as error:
            raise Refusal(
                f"Cannot keep a draft of {self.title}: {files.reason(error)}. "
                "The text is only on the screen."
            ) from error
        self._draft = "synced"

    def save(self) -> str:
        """Save, and give what the GM must be told. After a Refusal the text is still here."""
        with suppress(Refusal):
            self.keep_draft()
        if self.is_saved:
            return ""
        message = self._write()
        self._settle()
        return message

    def _settle(self) -> None:
        """Record the text as saved, and drop its draft."""
        self._saved, self._saved_lines, self._recovered_base = self.text, list(self.typed.lines), ""
        self._drafts.remove()
        self._draft = "none"

    def _has_changed_underneath(self, now: str) -> bool:
        base = self._recovered_base
        is_as_it_was = digest(now) == base if base else now == self._saved
        return not is_as_it_was and now != self.text

    def _write(self) -> str:
        raise NotImplementedError

    def hand_over(self) -> Path:
        """A file with the text, for another editor. `take_back` must follow."""
        file = self._drafts.for_editor
        self._keep(self._write_draft)
        try:
            files.replace(file, self.text.encode(errors="surrogateescape"))
        except OSError as error:
            raise Refusal(f"Cannot write {file}: {files.reason(error)}.") from error
        return file

    def take_back(self) -> str:
        """Read and save what the other editor left, and give what `save` does."""
        text = decode(files.read_bytes(self._drafts.for_editor), self.title).text
        # Most editors end a file with a line feed.
        self.text = text if self.text.endswith("\n") else text.removesuffix("\n")
        with suppress(Refusal):
            self._keep(self._write_draft)
        return self.save()


class TextEditing(Editing):
    """The editing of text that is not a file. `write` may refuse it.

    `key` names it for good, such as the save's path with a character's id.
    """

    def __init__(
        self, title: str, key: str, read: Callable[[], str], write: Callable[[str], None]
    ) -> None:
        self._read, self._store = read, write
        super().__init__(title, f"text:{key}", read())

    def _write(self) -> str:
        if not ((now := self._read()) and self._has_changed_underneath(now)):
            self._store(self.text)
            return ""
        self._store(both := f"{now}\n\n---\n\n{self.text}")
        self.text = both
        return f"{self.title} changed while you were typing. Your version is below the other one."


class NoteEditing(Editing):
    """The editing of a note, which need not exist. With `makes_folder`, nor need its folder."""

    def __init__(self, notebook: Notebook, path: str, makes_folder: bool = False) -> None:
        if not notebook.catalog.folder:
            raise Refusal(NO_FOLDER)
        if not is_note_path(path):
            raise Refusal(f"{cited(inert(path))} is not the path of a note.")
        self._notebook, self._makes_folder = notebook, makes_folder
        self._folder = notebook.catalog.folder
        if not makes_folder:
            notebook.catalog.present_folder()  # for its refusal
        self.path, self._to_tell = path, ""
        self._form = self._read() or Decoded()
        key = str(self._folder.root / path)
        super().__init__(name_of(path), key, self._form.text, notebook.campaign)

    def make(self, typed: str) -> None:
        """Write a new note at once, since its name may be all that it has to say.

        What a file's name cannot hold of `typed` is kept as its first line.
        """
        if self.is_saved and not self._folder.stamp(self.path):
            if without_suffix(self.path) != without_suffix(typed):
                self.text = f"{typed}\n"
            self._put(self.path, self._form)
            self._settle()

    def _read(self) -> Decoded | None:
        self._folder.file(self.path)  # for its refusal
        return self._folder.read(self.path) if self._folder.stamp(self.path) else None

    def _write(self) -> str:
        try:
            now = self._read()
            is_free = not (now and self._has_changed_underneath(now.text))
        except Refusal:  # it has become something that cannot be read, which is not ours to replace
            now, is_free = None, False
        if is_free and self._is_writable():
            told = self._put(self.path, now or self._form)
            if self._saved and not now:
                moved = f"{self.title} was moved or deleted meanwhile. Yours is saved where it was."
                return f"{moved} {told}".strip()
            return told
        why = "is read-only" if is_free else "changed on disk"
        old_title, stem = self.title, without_suffix(self.path)
        copies = (f"{stem} (my version{f' {n}' if n > 1 else ''}).md" for n in count(1))
        path = next(one for one in copies if not os.path.lexists(self._folder.root / one))
        told = self._put(path, self._form)
        self._drafts.remove()
        self.path, self.title = path, name_of(path)
        self._drafts = DraftStore(str(self._folder.root / path), self._notebook.campaign)
        kept = f"{old_title} {why}, so it was left as it is. Yours is saved as {self.title}."
        return f"{kept} {told}".strip()

    def _is_writable(self) -> bool:
        file = self._folder.file(self.path)
        return not self._folder.stamp(self.path) or os.access(file, os.W_OK)

    def _put(self, path: str, form: Decoded) -> str:
        """Write the text, which becomes what the file now reads as. Gives anything to tell."""
        text, file = self.text, self._folder.file(path)
        data = encode(text, form)
        if len(data) > limits.NOTE_BYTES:
            raise Refusal(f"The limit is {limits.NOTE_MEGABYTES} MB in a note.")
        try:
            self._make_room(file)
            # The write goes through this name, and must not follow a link that has it.
            file.with_name(f".{file.name}.tmp").unlink(missing_ok=True)
            files.replace(file, data)
        except OSError as error:
            raise Refusal(f"Cannot save {self.title}: {files.reason(error)}.") from error
        lacking = unstorable(text, form)
        with suppress(Refusal):
            self._form = decode(data, self.title)
            if self._form.text != text:
                self.text = self._form.text
        self._notebook.wrote(path)
        if not lacking:
            return ""
        return (
            f"{self.title} is not UTF-8, and cannot hold {inert(listed(lacking))}. That is saved "
            f"as a code, such as &#{ord(lacking[0])};, which reads the same."
        )

    def _make_room(self, file: Path) -> None:
        if self._makes_folder:
            files.make_folder(self._folder.root)
        self._notebook.catalog.present_folder()
        file.parent.mkdir(parents=True, exist_ok=True)

    def hand_over(self) -> Path:
        """The note's own file, so that the other editor's links and plugins work."""
        self._to_tell = self.save()
        file = self._folder.file(self.path)
        try:
            self._make_room(file)
        except OSError as error:
            raise Refusal(f"Cannot make {file.parent}: {files.reason(error)}.") from error
        return file

    def take_back(self) -> str:
        self._form = self._read() or Decoded()
        self.text = self._form.text
        self._settle()
        self._notebook.wrote(self.path)
        return self._to_tell


def edit_note(notebook: Notebook, name: str, makes_folder: bool = False) -> NoteEditing:
    """The note with that whole name, alias or path, or else a new one."""
    is_there = notebook.catalog.folder and not notebook.problem()
    if not (is_there and notebook.catalog.matches(name, None)):
        name = new_path(name)
        if not (is_there and notebook.catalog.matches(name, None)):
            return NoteEditing(notebook, name, makes_folder)
    return NoteEditing(notebook, notebook.catalog.find(name), makes_folder)


def unsaved_notes(notebook: Notebook) -> list[str]:
    """The paths of the notes that have a draft."""
    root, keys = notebook.folder, map(Path, draft_keys(notebook.campaign))
    return [key.relative_to(root).as_posix() for key in keys if root and key.is_relative_to(root)]
