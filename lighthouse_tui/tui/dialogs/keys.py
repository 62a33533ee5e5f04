"""The keys inside dialogs. These records feed their footers, F1, help and the reference."""

from typing import NamedTuple

from lighthouse_tui.tui.text import Hint

HELP_KEY, PALETTE_KEY = "f1", "ctrl+p"  # they work in any dialog


class Key(NamedTuple):
    key: str  # or several, as the footer shows them
    label: str  # in the footer; empty keeps it out
    summary: str


class KeyTable:
    def __init__(self, title: str, *keys: tuple[str, str, str]) -> None:
        self.title, self.keys = title, [Key(*one) for one in keys]

    def hints(self, *wanted: str) -> tuple[Hint, ...]:
        """Those keys, or all that have a label."""
        labels = {one.key: one.label for one in self.keys if one.label}
        return tuple((key, labels[key]) for key in wanted or labels)


ROLL = KeyTable(
    "Setting up a roll or an attack",
    ("a letter", "", "Rolls that stat. Enter rolls the one that is picked."),
    ("1-9", "", "Switches a skill, or the tag of a consequence, on or off."),
    ("v p", "", "Advantage from the situation, or for a point, in a game that has it."),
    ("=", "", "Asks for real dice, until it is switched off."),
    ("+ -", "Modifier", "Adds to the roll, or takes away."),
    ("*", "Everyone", "Rolls for everyone on that side, or for one alone again."),
    ("@", "Helper", "Names a helper, who shares the risk."),
    ("< >", "Difficulty", "Lowers or raises the difficulty."),
    ("#", "Tag", "Adds a tag, so that consequences with it apply."),
    ('"', "What they try", "Says what they are trying, for the log and the story."),
    ("z", "Secret", "Keeps the roll from the players."),
    ("tab", "Someone else", "Rolls for the next character."),
    ("x", "Ignore outcomes", "Leaves consequences out of this roll."),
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
ADVANCE = KeyTable(
    "Moving time on",
    ("t s y e a", "Advance", "The next turn, scene, day, session or adventure."),
    ("+ -", "More days", "Lets more days pass at once, or fewer."),
    ("↑↓", "See what ends", "Marks what that clock would end. Enter advances it."),
    ('"', "Title", "Gives the next scene a title."),
    ("w", "Who stays", "Picks the NPCs who stay on."),
    ("d", "", "Ends tonight's session: what ends, experience, and the story to copy."),
)
ORDER = KeyTable(
    "Setting a turn order",
    ("enter", "Done", "Sets it."),
    ("←→", "Earlier, later", "Moves the selected character."),
    ("1-9", "To that place", "Moves them straight there."),
    (" ", "In or out", "Leaves them out, or puts them back."),
    ("m", "Mobs", "Gives each of a mob a turn of their own, or the mob one turn again."),
    ("delete", "No order", "Clears the turn order."),
)
FORM = KeyTable(
    "A form",
    ("enter", "Done", "Sends it, from any field."),
    ("tab", "Next field", "So do the arrows. Shift+Tab goes back."),
    (" ", "Switch", "Ticks a box, or clears it."),
    ("←→", "Change", "Goes through what the field offers."),
    ("ctrl+w", "", "Deletes a word. Ctrl+U and Ctrl+K delete to either end."),
)
PROMPT = KeyTable(
    "The prompt",
    ("enter", "Run", "Runs the command."),
    ("tab", "Complete", "Completes a word; again offers the next."),
    ("↑↓", "History", "Brings back what was typed before."),
)
FIND = KeyTable(
    "Finding",
    ("enter", "Open", "Reads it, goes to it, or draws on it in secret."),
    ("ctrl+e", "Edit", "Edits the note."),
    ("ctrl+l", "Pin", "Keeps the note in view for this scene."),
    ("ctrl+o", "In the open", "Draws on the table for the players to see."),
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
HANDOUT = KeyTable(
    "Previewing a handout",
    ("enter", "Hand it out", "Gives the players exactly what is shown above the line."),
    (" ", "Put back", "Puts back the part that is picked, or leaves it out again."),
    ("←→", "Next part", "Moves among the parts that were left out."),
    ("tab", "To whom", "Gives it to one player, or to everyone again."),
    ("n", "Title", "Changes the title that the players see."),
    ("↑↓", "Scroll", "So do PgUp, PgDn, Home and End."),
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
IMPORT = KeyTable(
    "Checking an import",
    ("enter", "Import", "Imports the tables that are ticked."),
    ("d", "Dice", "Changes the table's dice."),
    ("n", "Name", "Changes its name. Under the name of one in the campaign, it replaces that."),
    ("t", "First is a title", "Takes the first row of a list without ranges as its title."),
    ("e", "Encoding", "Reads the file again in another encoding, such as windows-1251."),
    (" ", "In or out", "Leaves it out, or puts it back."),
    ("?", "All doubts", "Lists every doubt, with its line."),
)
SEATS = KeyTable(
    "The QR codes",
    ("↑↓", "Another seat", "Shows the next player's code, or the TV's."),
    ("c", "Copy the link", "Copies it, to send to someone who cannot scan."),
    ("i", "Invert", "Swaps black and white, for a light terminal with NO_COLOR set."),
    ("N", "New link", "Shuts that player's old link out at once."),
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
TABLES = (
    ROLL, CONSEQUENCE, ADVANCE, ORDER, FORM, PROMPT, FIND, READING, HANDOUT, EDITING, IMPORT,
    SEATS, START,
)  # fmt: skip
