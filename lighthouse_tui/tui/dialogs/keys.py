"""The keys inside dialogs. One record holds a key, its words and its handler.

The records feed the footers, F1 and the reference. The tables at the end hold only words, for
dialogs whose keys depend on the game or on what is picked.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from lighthouse_tui.tui.text import Hint

HELP_KEY, PALETTE_KEY = "f1", "ctrl+p"  # they work in any dialog
_SEVERAL = {
    "↑↓": ("up", "down", "pageup", "pagedown"),
    "←→": ("left", "right"),
    "1-9": tuple("123456789"),
}

KeyHandler = TypeVar("KeyHandler", bound=Callable[[Any, str], None])


class Key(NamedTuple):
    key: str  # or several, as the footer shows them
    label: str  # in the footer; empty keeps it out
    summary: str
    presses: tuple[str, ...] = ()  # every key that its handler takes
    handler: Callable[[Any, str], None] | None = None  # a method of the dialog
    when: Callable[[Any], object] = lambda dialog: True  # or else it is neither shown nor taken


class KeyTable:
    def __init__(self, title: str, *keys: tuple[str, str, str]) -> None:
        self.title, self.keys = title, [Key(*one) for one in keys]

    def on(
        self,
        key: str,
        label: str,
        summary: str,
        also: tuple[str, ...] = (),
        when: Callable[[Any], object] = lambda dialog: True,
    ) -> Callable[[KeyHandler], KeyHandler]:
        """The decorator that makes a dialog's method the handler of a key."""

        def record(handler: KeyHandler) -> KeyHandler:
            presses = (*(_SEVERAL.get(key) or key.split() or [key]), *also)
            self.keys.append(Key(key, label, summary, presses, handler, when))
            return handler

        return record

    def handle(self, dialog: object, key: str) -> bool:
        """Whether the key has a handler now. If so, that has been run."""
        for one in self.keys:
            if one.handler and key in one.presses and one.when(dialog):
                one.handler(dialog, key)
                return True
        return False

    def offered(self, dialog: object) -> tuple[Hint, ...]:
        """The keys for the footer, as the dialog stands."""
        return tuple((one.key, one.label) for one in self.keys if one.label and one.when(dialog))

    def hints(self, *wanted: str) -> tuple[Hint, ...]:
        """Hints for those keys, or for all that have a label."""
        labels = {one.key: one.label for one in self.keys if one.label}
        return tuple((key, labels[key]) for key in wanted or labels)


ROLL = KeyTable(
    "Setting up a roll or an attack",
    ("a letter", "", "Rolls that stat. Enter rolls the one that is picked."),
    ("1-9", "", "Switches a skill, a consequence or a piece of gear on or off."),
    ("v p", "", "Advantage from the situation, or for a point, in a game that has it."),
    ("=", "", "Asks for real dice, until it is switched off."),
    ("+ -", "Modifier", "Adds to the roll, or takes away."),
    ("*", "Everyone", "Rolls for everyone on that side, or for one alone again."),
    ("@", "Helper", "Names a helper, who shares the risk."),
    ("< >", "Difficulty", "Lowers or raises the difficulty."),
    ("#", "Tag", "Adds a tag, so that consequences with it apply."),
    ('"', "What they try", "Says what they try. Its words switch on what bears on it."),
    ("z", "Secret", "Keeps the roll from the players."),
    ("tab", "Someone else", "Rolls for the next character."),
    ("x", "Ignore consequences", "Leaves consequences out of this roll."),
    (" ", "", "Picks a move, in a game that has them."),
    ("/", "", "Picks someone to roll against, in a game that allows it."),
    ("1-9 ←→ t", "", "In an attack: the target. Capitals are then the switches."),
    ("w d", "", "In an attack: the weapon, and the damage."),
)
CONSEQUENCE = KeyTable(
    "Picking a consequence",
    ("enter", "Take it", "Takes it as it is shown. Typing replaces its words."),
    ("↑↓", "Another", "Another suggestion or, once you have typed, another rating."),
    ("←→", "Rating", "Lowers or raises its rating, which says how long it lasts."),
    ("tab", "Tags, time, secret", "Goes on to the rest of its form."),
    ("shift+tab", "Someone else", "Lets it fall on someone else, where it can."),
)
FIND = KeyTable(
    "Finding",
    ("enter", "Open", "Reads it, goes to it, or draws on it in secret."),
    ("ctrl+e", "Edit", "Edits the note."),
    ("ctrl+l", "Pin", "Keeps the note in view for this scene."),
    ("ctrl+o", "In the open", "Draws on the table for the players to see."),
    ("ctrl+r", "Read it", "Shows every result of the move."),
    ("tab", "Only the log", "Searches the whole log, by words, character and result."),
)
READING = KeyTable(
    "Reading a note",
    ("↑↓", "Scroll", "So do PgUp, PgDn, Home, End and Space."),
    ("tab", "Next link", "Moves among links, boxes, dice and tables. Enter or a click uses one."),
    ("ctrl+s", "In secret", "Rolls the dice, and keeps it from the players."),
    ("ctrl+o", "In the open", "Draws on the table for the players to see. Enter draws in secret."),
    ("left", "Back", "To the note before."),
    ("right", "Forward", "To the note after."),
    ("e", "Edit", "Opens the editor."),
    ("p", "Pin", "Keeps it in view for this scene, or puts it away."),
    ("h", "Hand out", "Gives it, or a section, to the players, after a preview."),
    ("m", "Make places", "Makes a place of each of its sections."),
    ("#", "Headings", "Goes to a heading."),
    ("r / :", "", "Closes the note, and rolls, finds or takes a command."),
)
EDITING = KeyTable(
    "Editing a note",
    ("ctrl+s", "Save", "Saves. Esc saves and closes."),
    ("ctrl+z", "Undo", "Takes back typing."),
    ("ctrl+y", "Redo", "Brings it back."),
    ("ctrl+o", "Own editor", "Hands it to $VISUAL or $EDITOR."),
    ("shift", "", "With a move, selects. Ctrl+A selects all."),
    ("ctrl+x", "Cut", "Cuts what is selected."),
    ("ctrl+c", "Copy", "Copies it."),
    ("ctrl+v", "Paste", "Pastes what was copied here. Your terminal's paste works too."),
    ("ctrl+←→", "", "Moves by words. Ctrl+Home and Ctrl+End go to either end."),
    ("ctrl+w", "", "Deletes a word. Ctrl+U and Ctrl+K delete to either end of the line."),
    ("tab", "", "Indents; Shift+Tab outdents. Enter goes on with a list or a quote."),
    ("[[", "", "Offers the names of notes, and after # their headings."),
)
START = KeyTable(
    "The list of campaigns",
    ("enter", "", "Opens the campaign, tries the example, or starts a new one."),
    ("↑↓", "", "Moves. Typing narrows the list."),
    ("ctrl+r", "Rename", "Gives the campaign another title."),
    ("ctrl+d", "Duplicate", "Copies it, with its history and its own notes."),
    ("delete", "Delete", "Moves it to “Deleted campaigns”, from where it can be brought back."),
    ("ctrl+t", "", "Changes to the next theme."),
)
