"""House rules from the screen: the game's ruleset is copied, edited, checked and played by."""

from lighthouse_tui.game.request import Request
from lighthouse_tui.notebook.editing.saving import TextEditing
from lighthouse_tui.storage.rulesets import house_file, house_text, write_house_rules
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.reader import Reader, plain_page
from lighthouse_tui.tui.notes.note_editor import NoteEditor


def edit(gm: GmContext) -> None:
    file, said = house_file(gm.opened.path, gm.campaign), list[str]()

    def write(text: str) -> None:
        write_house_rules(file, text)
        said[:] = gm.opened.submit(Request("rules", {"file": str(file)})).aside

    def read() -> str:
        return house_text(file, gm.campaign)

    class RulesEditor(NoteEditor):
        def cancel(self) -> None:
            super().cancel()
            if self.is_closed and said:
                gm.open(Reader("What has changed", plain_page(said), gm.act))

    editing = TextEditing(f"House rules: {file.name}", str(file), read, write)
    editor = RulesEditor(editing, None, gm.say, gm.program.copy_to_clipboard, gm.program.suspend)
    editor.buffer.go((0, 0))
    gm.open(editor)
