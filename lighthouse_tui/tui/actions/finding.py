"""Find and the palette, and what picking each kind of thing in them does."""

from functools import partial

from msgspec.structs import replace

from lighthouse_tui.game.arguments import BEARER
from lighthouse_tui.game.host import Find
from lighthouse_tui.game.sheets.books import playbook_called
from lighthouse_tui.game.sheets.things import defined
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.value import Who
from lighthouse_tui.game.tables.cards import TABLE
from lighthouse_tui.tui.actions import book_pages, correcting, handouts, menus, notes, shortcuts
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.actions.moves import begin_move_called, read_move_called
from lighthouse_tui.tui.dialogs.adventure.going_on import GoingOn
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import send
from lighthouse_tui.tui.dialogs.finding.finder import Finder, Stages
from lighthouse_tui.tui.dialogs.finding.palette import Palette
from lighthouse_tui.tui.dialogs.form import ask
from lighthouse_tui.tui.dialogs.keys import Act
from lighthouse_tui.tui.dialogs.party import playbooks
from lighthouse_tui.tui.dialogs.picker import Pick
from lighthouse_tui.tui.listing import running
from lighthouse_tui.words import dotted, fold, unaccented


def find(gm: GmContext, words: str = "") -> None:
    def search_log(typed: str) -> None:
        shortcuts.search(gm, {"words": typed})

    def known() -> list[Pick]:
        usable = (one for one in gm.picks().values() if not one.why_not)
        return sorted(usable, key=lambda one: one.verb != "Read")  # Find is for looking up

    finder = Finder(
        gm.opened.host.finds, partial(_pick, gm), partial(_others, gm), search_log, words, known
    )
    gm.open(finder)


def open_palette(gm: GmContext) -> None:
    def do(act: Act) -> None:
        gm.cancel_dialogs(but=palette)
        for who in gm.campaign.present[::-1]:  # "give Bram gold" is for Bram
            if f" {unaccented(who.name)} " in f" {' '.join(palette.words)} ":
                gm.select(character=who.id)
        act()

    picks = {name: replace(o, act=partial(do, o.act)) for name, o in gm.picks().items()}
    palette = Palette(picks, partial(find, gm), partial(_things_named, gm))
    gm.open(palette)


def _things_named(gm: GmContext, typed: str) -> list[Pick]:
    """The moves, tables, conditions, clocks and foes of that name."""
    found, _ = next(gm.opened.host.finds(typed))
    kinds = ("move", "table", "condition", "clock", "template")
    return [_pick(gm, one) for one in found if one.rank <= 2 and one.kind in kinds][:5]


def find_handout(gm: GmContext) -> None:
    def among_notes(typed: str) -> Stages:
        found, remark = gm.opened.host.notes.search(typed)
        yield [one for one in found if one.kind == "note"], remark

    def pick(one: Find) -> Pick:
        return Pick(
            one.name,
            partial(handouts.pick_handout, gm, str(one.key), one.alias),
            one.text,
            verb="Preview",
        )

    def others(typed: str) -> list[Pick]:
        show = partial(handouts.hand_out, gm)
        hint = "A PNG, JPEG, WebP or GIF: its name if it is among your notes, or else its path."
        asking = partial(gm.open, ask("Hand out a picture", "File", show, typed, hint).floating())
        is_named = gm.opened.host.notes.is_picture(typed)
        return [
            Pick("A picture file…", partial(show, typed) if is_named else asking, verb="Preview"),
            Pick("Write a new note…", partial(notes.write, gm, typed), verb="Write"),
        ]

    finder = Finder(among_notes, pick, others)
    finder.title = "Hand out"
    finder.placeholder = "Type some of a note's name, or of its words."
    gm.open(finder)


def _others(gm: GmContext, typed: str) -> list[Pick]:
    if typed:
        return [Pick(f"Write the note “{typed}”…", partial(notes.write, gm, typed), verb="Write")]
    now = gm.campaign
    in_view = now.pinned.removesuffix(".md") or now.place or now.scene_title
    return [
        *(
            Pick(path.removesuffix(".md"), partial(notes.write, gm, path), "has unsaved typing")
            for path in gm.opened.host.notes.unsaved()
        ),
        Pick("The notes in view", partial(notes.read_in_view, gm), in_view, verb="Read"),
        Pick("Write a new note…", partial(notes.write, gm)),
        Pick(
            "Link a folder of notes…", partial(open_form, gm, "notes"), "such as an Obsidian vault"
        ),
        Pick("The story so far", partial(send, gm, "recap story")),
        *(
            _pick(gm, Find("handout", one.title, 0, dotted("handed out", one.source), one.id))
            for one in now.handouts[::-1]
        ),
    ]


def _pick(gm: GmContext, one: Find) -> Pick:
    """A find's row. What it names is looked up only once it is picked: the list may be long."""
    pick = Pick(one.name, partial(_open, gm, one), one.text, verb="Read", is_a_find=True)
    match one.kind:
        case "note":
            more = {
                ("ctrl+e", "Edit"): partial(notes.write, gm, str(one.key)),
                ("ctrl+l", "Pin"): partial(send, gm, "pin", note=str(one.key)),
            }
            return replace(pick, more=more)
        case "table":
            openly = {("ctrl+o", "In the open"): partial(_draw, gm, one.name, public=True)}
            return replace(pick, verb="Draw in secret", more=openly)
        case "log":
            return replace(pick, verb="Go to it, to correct it")
        case "move":
            more = {("ctrl+r", "Read it"): partial(read_move_called, gm, one.name)}
            return replace(pick, verb="Make it", more=more)
        case "playbook":
            return replace(pick, verb="Make a character")
        case "character" | "item" | "clock" | "outcome" | "thread" | "clue" | "faction":
            return replace(pick, verb="Go to it")
    return pick


def _draw(gm: GmContext, name: str, public: bool = False) -> None:
    send(gm, "draw", table=TABLE.read(gm.scratch(), name, {}), public=public)


def _go_to(gm: GmContext, who: Character) -> None:
    if not who.offstage:
        gm.select(focus="party", character=who.id)
    if who.notes or gm.opened.host.notes.has_note(who.name):
        notes.read_own(gm, who)
    elif who.offstage:
        shortcuts.show_sheet(gm, who)


def _open(gm: GmContext, one: Find) -> None:
    now, play = gm.campaign, gm.scratch()
    match one.kind:
        case "note":
            line = one.line if one.rank > 2 else 0  # found by name, it opens at the top
            notes.read(gm, str(one.key), line, one.alias)
        case "character":
            _go_to(gm, play.sheet(int(one.key)))
        case "item":
            menus.gear(gm, BEARER.find(play, Who(int(one.key)), {}))
        case "scene":
            notes.read_own(gm, next((s for s in now.scenes if s.title == one.key), None))
        case "template":
            book_pages.read_template(gm, one.name)
        case "playbook":
            playbooks.make_character(gm, playbook_called(now, gm.rules, one.name))
        case "ability" | "gear" | "condition":
            book_pages.read_thing(gm, defined(now, gm.rules)[str(one.key), fold(one.name)])
        case "clock" | "outcome":
            place = next((at for at, thing in enumerate(running(now)) if thing.id == one.key), 0)
            gm.select(focus="consequences", consequence=place)
        case "table":
            _draw(gm, one.name)
        case "thread" | "clue" | "faction":
            gm.open(GoingOn(gm, one.key or one.name))
        case "move":
            begin_move_called(gm, one.name)
        case "handout":
            notes.read_handout(gm, int(one.key))
        case "log":
            correcting.go_to_step(gm, int(one.key))
