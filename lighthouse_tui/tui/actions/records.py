"""What keys do. One record for each feeds the keys, the footer, help and the command palette.

Every command in the registry is an action, which opens the form made from its parameters unless
it has a dialog of its own here. The rest of the actions only move about the screen.
"""

from collections.abc import Callable, Mapping
from functools import partial

import msgspec
from msgspec.structs import replace
from textual.keys import Keys

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.rules.ruleset import CHOICE_KEYS, Ruleset
from lighthouse_tui.storage.rulesets import SHIPPED, read_ruleset
from lighthouse_tui.tui.actions import (
    afterthoughts,
    correcting,
    fights,
    finding,
    house_rules,
    lookup,
    menus,
    moves,
    notes,
    places,
    players,
    recaps,
    saves,
    shortcuts,
)
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs import command_form, prompt
from lighthouse_tui.tui.dialogs.adventure import advance, going_on, on_the_spot, table_list
from lighthouse_tui.tui.dialogs.context import send
from lighthouse_tui.tui.dialogs.dialog import DIGITS, STEPS
from lighthouse_tui.tui.dialogs.finding.help import Help, HelpListing, help_pages
from lighthouse_tui.tui.dialogs.keys import PALETTE_KEY
from lighthouse_tui.tui.dialogs.party import lists, order, party_tracks, playbooks, sheets, things
from lighthouse_tui.tui.dialogs.picker import Pick
from lighthouse_tui.tui.dialogs.reader import Page
from lighthouse_tui.tui.dialogs.rolling import moves as move_dialogs
from lighthouse_tui.tui.dialogs.rolling import outcome_form, spells
from lighthouse_tui.tui.listing import SKIP_KEY
from lighthouse_tui.tui.parts import key_name
from lighthouse_tui.words import capital, cited, hint

Perform = Callable[[GmContext], None]
_FIXED_KEYS = (*CHOICE_KEYS, SKIP_KEY, *DIGITS, *STEPS, "escape", "shift+tab", "ctrl+c", "ctrl+q")

# The palette and help leave these out, since each opens what another entry does.
_SAME_AS_ANOTHER = ("palette", "tables", "backups", "read")
# Jobs that a command does, and that its own title does not suggest.
_OTHER_TITLES = {
    "rename": ("Rename someone", "set"),
    "story": ("Recap the story", "recap story"),
}
_ANSWER_OR_ODDS = ("choose ", "odds ")


class Action(msgspec.Struct, frozen=True):
    name: str
    key: str
    label: str
    summary: str
    perform: Perform
    also: str = ""  # everyday words that find it in the palette
    title: str = ""  # in the palette and in help, where there is room for more than the label
    topic: str = ""


def all_help(gm: GmContext) -> dict[str, Page]:
    listed = [
        HelpListing(one.topic, gm.keys[one.name], one.title or one.label)
        for one in actions_for(gm.rules).values()
        if one.name not in _SAME_AS_ANOTHER and not one.name.startswith(_ANSWER_OR_ODDS)
    ]
    return help_pages(gm.rules, gm.keys, listed)


def all_picks(gm: GmContext) -> dict[str, Pick]:
    commands, play, form = commands_for(gm.rules), gm.scratch(), gm.choice_form()
    offered = {one.command: one.label for one in form.answers} if form else {}
    offered |= {"odds dice": "", "odds roll": ""} | ({"choose skip": "No effect"} if form else {})

    picks = {
        one.name: Pick(
            offered.get(one.name) or one.title or one.label,
            partial(gm.perform, one.name),
            one.summary,
            key=key_name(gm.keys[one.name]),
            also=one.also,
            why_not=commands[one.name].why_not(play) if one.name in commands else "",
        )
        for one in sorted(actions_for(gm.rules).values(), key=lambda one: not gm.keys[one.name])
        if one.name in offered
        or not (one.name in _SAME_AS_ANOTHER or one.name.startswith(_ANSWER_OR_ODDS))
    }
    for word, (title, name) in _OTHER_TITLES.items():
        picks[word] = replace(picks[name], name=title, also="")
    return picks | lookup.track_picks(gm) | lookup.rule_picks(gm)


def _add_outcome(gm: GmContext) -> None:
    """A game whose outcomes are invoked may have a procedure of their name that makes one."""
    if any(one.name == gm.rules.invoked for one in gm.rules.procedures):
        command_form.open_form(gm, gm.rules.invoked)
    else:
        gm.open(outcome_form.OutcomeForm(gm))


# Commands that need more than the form made from their record.
_OWN_DIALOGS: dict[str, Perform] = {
    "roll": shortcuts.roll,
    "attack": fights.attack,
    "odds roll": shortcuts.roll,
    "odds attack": fights.attack,
    "next": lambda gm: gm.open(advance.Advance(gm, partial(recaps.end_session, gm))),
    "downtime": recaps.end_session,
    "order": lambda gm: gm.open(order.OrderDialog(gm)),
    "search": shortcuts.search,
    "costs": shortcuts.all_costs,
    "outcome": _add_outcome,
    "clock": shortcuts.add_clock,
    "spend": lambda gm: command_form.open_form(
        gm, "spend", {"n": "1", "pool": "".join(o.name for o in gm.rules.pools[-1:])}
    ),
    "acted": lambda gm: command_form.open_form(gm, "acted", fixed={"who": gm.character()}),
    "damage": partial(shortcuts.for_marked, "damage"),
    "heal": partial(shortcuts.for_marked, "heal"),
    "amend": shortcuts.amend,
    "choose skip": shortcuts.skip_choice,
    "accept": partial(shortcuts.answer_choice, "accept"),
    "use": lambda gm: things.use(gm, gm.character()),
    "condition": lambda gm: things.put_on(gm, shortcuts.marked(gm) or (gm.character(),)),
    "spells": lambda gm: spells.prepare_spells(gm, gm.character()),
    "define": things.define,
    "things": things.browse,
    "move": move_dialogs.write_move,
    "moves": moves.choose_move,
    "make": moves.choose_move,
    "journal": recaps.write_journal,
    "rest": shortcuts.rest,
    "threat": shortcuts.threat,
    "activate": lists.enemy_moves,
    "gmturn": fights.gm_turn,
    "revive": fights.revive,
    "power": lambda gm: things.use(gm, gm.character(), powers=True),
    "share": fights.share,
    "gain": shortcuts.gain,
    "fight": fights.fight,
    "offstage": shortcuts.send_offstage,
    "onstage": lists.cast,
    "cast": lists.cast,
    "add": places.add_someone,
    "bring": places.bring_by_name,
    "set": sheets.edit_character,
    "template": sheets.edit_template,
    "playbooks": playbooks.pick_playbook,
    "playbook": sheets.write_playbook,
    "prepare": places.show_places,
    "start": places.show_places,
    "places": places.pick_note,
    "spawn": places.show_foes,
    "factions": lambda gm: gm.open(going_on.GoingOn(gm)),
    "ask": on_the_spot.yes_or_no,
    "find": finding.find,
    "read": finding.find,
    "pin": finding.find,
    "handout": finding.find_handout,
    "host": lambda gm: send(gm, "host"),
    "call": players.call,
    "offer": players.offer,
    "jot": lambda gm: notes.edit_own(gm, None),
    "recap story": lambda gm: send(gm, "recap story"),
    "draw": table_list.open_tables,
    "tables": table_list.open_tables,
    "reveal": lists.secrets,
    "backups": saves.backups,
    "restore": saves.backups,
    "correct": partial(correcting.from_anywhere, correcting.correct),
    "strike": partial(correcting.from_anywhere, correcting.strike),
    "help": lambda gm: gm.open(Help(all_help(gm), gm.act)),
}

_SCREEN_ACTIONS = (
    Action(
        "shared tracks",
        "$",
        "Shared tracks",
        "Move a track that is everyone's, such as a crew's heat.",
        lambda gm: gm.open(party_tracks.PartyTracks(gm)),
        "crew party heat coin rep supply",
    ),
    Action(
        "hide",
        "",
        "Hide someone or an NPC from the players",
        "Keep whoever is selected secret until you reveal them.",
        shortcuts.hide,
        "foe monster conceal",
    ),
    Action("menu", ".", "Actions", "List what can be done to whatever is selected.", menus.show),
    Action(
        "sheet",
        "",
        "See a whole sheet",
        "See every field of a sheet.",
        shortcuts.show_sheet,
        "view show look character stats",
    ),
    Action(
        "going on",
        "J",
        "Clues, factions",
        "See what is going on: threads, factions and clues.",
        lambda gm: gm.open(going_on.GoingOn(gm)),
        "journal plot mystery quest standing",
    ),
    Action(
        "gear",
        "",
        "See what someone carries",
        "List what someone carries.",
        lambda gm: menus.gear(gm, gm.character()),
        "items inventory equipment carrying show view",
    ),
    Action(
        "write",
        "",
        "Write a note",
        "Write a note of any length, on a place, a person or a plan.",
        notes.write,
        "new notebook page paragraphs lore place location town",
    ),
    Action(
        "house rules",
        "",
        "House rules",
        "Copy this game's ruleset, edit it, and play by it.",
        house_rules.edit,
        "change hack ruleset custom own",
    ),
    Action(
        "edit",
        "enter",
        "Edit",
        "Edit whatever is selected. In a fight, pass the turn on.",
        fights.edit_or_pass_turn,
    ),
    Action("delete", "delete", "Remove", "Remove whatever is selected.", shortcuts.delete),
    Action("mark", " ", "Mark, or tick", "Mark several, or tick a clock.", shortcuts.mark),
    Action("pane", "tab", "Next pane", "Move to the next pane.", partial(shortcuts.turn_focus, 1)),
    Action(
        "older",
        "[",
        "Older choice",
        "Show an older open choice.",
        partial(shortcuts.turn_choice, -1),
    ),
    Action(
        "newer", "]", "Newer choice", "Show a newer open choice.", partial(shortcuts.turn_choice, 1)
    ),
    Action(
        "left off",
        "",
        "Where we left off",
        "See where the party is, what they are after, and what hangs over them.",
        recaps.show_where_we_left_off,
        "previously last time resume",
    ),
    Action(
        "apply",
        "+",
        "Apply a consequence",
        "Put a forgotten consequence on the latest roll, with the same dice.",
        partial(afterthoughts.switch, False),
        "forgot penalty",
    ),
    Action(
        "take off",
        "-",
        "Take one off the roll",
        "Take a consequence off the latest roll, with the same dice.",
        partial(afterthoughts.switch, True),
        "ignore penalty",
    ),
    Action(
        "card",
        "",
        "Look up the rules",
        "Read how this game's rolls work, and how to judge them.",
        lambda gm: gm.open(Help({"Rules": all_help(gm)["Rules"]}, gm.act)),
        "rule reference card",
    ),
    Action("prompt", ":", "Command", "Type a command.", lambda gm: gm.open(prompt.Prompt(gm))),
    Action("palette", PALETTE_KEY, "All commands", "Find any command.", finding.open_palette),
    Action(
        "theme",
        "ctrl+t",
        "Theme",
        "Change to the next theme.",
        lambda gm: gm.say(gm.program.next_theme()),
        "colours colors light dark mode",
    ),
    Action(
        "players",
        "f2",
        "Players",
        "Get the players in, by phone or on a second screen.",
        players.show_menu,
        "phones join invite host second screen monitor display view",
    ),
    Action(
        "campaigns",
        "ctrl+o",
        "Campaigns",
        "Open, start, rename, copy or delete a campaign.",
        saves.campaigns,
        "new campaign switch another load game example dungeon world blades starforged",
    ),
    Action(
        "quit", "ctrl+q", "Quit", "Leave. Play is saved already.", lambda gm: gm.quit(), "exit save"
    ),
)


def _what_commands_change(rules: Ruleset) -> dict[str, list[str]]:
    """By command, the game's own names that find it in the palette."""
    pools = [one.shown for one in rules.pools]
    tracks = [one.shown for one in rules.tracks if not one.hidden]
    options = [one.shown for one in rules.options_of("roll")]
    return {
        "roll": [*(one.shown for one in rules.stats), *options],
        "damage": pools,
        "heal": pools,
        "spend": [*pools, *tracks],
        "gain": tracks,
        "set": [one.shown for one in (*rules.lists, *rules.numbers)],
    }


def actions_for(rules: Ruleset) -> dict[str, Action]:
    answers = {f"choose {rule.name}" for rule in rules.choices}
    actions, changed = {}, _what_commands_change(rules)
    for name, command in commands_for(rules).items():
        perform: Perform
        if name in _OWN_DIALOGS:
            perform = _OWN_DIALOGS[name]
        elif (roll := name.removeprefix("odds ")) in [one.name for one in rules.rolls]:
            perform = partial(shortcuts.other_roll, roll)
        elif name in answers:
            perform = partial(shortcuts.answer_choice, name)
        else:
            perform = partial(command_form.open_form, name=name)
        also = " ".join([command.label, command.also, *changed.get(name, ())])
        actions[name] = Action(
            name, command.key, command.label or capital(name), command.summary, perform,
            also, command.shown, command.topic,
        )  # fmt: skip
    if "outcome" in actions and any(one.name == rules.invoked for one in rules.procedures):
        actions["outcome"] = replace(actions["outcome"], label=capital(rules.invoked))
    return actions | {action.name: action for action in _SCREEN_ACTIONS}


def rebound(actions: dict[str, Action], keys: Mapping[str, str]) -> dict[str, Action]:
    """The actions with the user's own keys. An action whose key is taken is left with none."""
    changed: dict[str, str] = {}
    for name, typed in keys.items():
        key = _key_called(typed)
        where = f"settings.toml, keys.{name}:"
        # One settings file serves every game, so another game's action is no mistake.
        if name not in actions and not _is_in_a_shipped_game(name):
            raise Refusal(f"{where} there is no such action.{hint(name, actions)}")
        if len(key) != 1 and key not in {one.value for one in Keys}:
            raise Refusal(f"{where} {cited(typed)} is not a key. Try Z, f2 or ctrl+r.")
        if key in _FIXED_KEYS or name == "quit":
            raise Refusal(f"{where} {cited(typed)} is kept for the chooser, moving and quitting.")
        if name in actions:
            if key in changed.values():
                raise Refusal(f"{where} {cited(typed)} is given to two actions.")
            changed[name] = key

    def key_of(action: Action) -> str:
        if action.name in changed:
            return changed[action.name]
        return "" if action.key in changed.values() else action.key

    return {name: replace(action, key=key_of(action)) for name, action in actions.items()}


def _key_called(typed: str) -> str:
    if len(typed) == 1:
        return typed
    return " " if typed.lower() == "space" else typed.lower()


def _is_in_a_shipped_game(action: str) -> bool:
    return any(action in actions_for(read_ruleset(game)[0]) for game in SHIPPED)
