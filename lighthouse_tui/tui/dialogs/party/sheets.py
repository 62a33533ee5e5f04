"""The forms for a character and for a template."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.playbook import starting_numbers
from lighthouse_tui.game.commands import execute
from lighthouse_tui.game.events.preparation import TemplateKept, template_named
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.results.moves import left_out
from lighthouse_tui.game.rules.books import Playbook
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.books import (
    all_playbooks,
    all_templates,
    new_character,
    playbook_called,
)
from lighthouse_tui.game.sheets.fields import blank_sheet, filled, sheet_labels, sheet_text
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.form import YES, Field, Form, Values, switch_text
from lighthouse_tui.tui.dialogs.keys import Act
from lighthouse_tui.tui.dialogs.menu import Entry, Menu
from lighthouse_tui.tui.dialogs.party.playbooks import make_character
from lighthouse_tui.tui.text import Hint
from lighthouse_tui.words import capital, cited, dotted, fold, match_word, split_list, whole_number

# The names of the form's own fields. No ruleset's field can begin with #.
_TRAITS, _FRIEND, _PLAYBOOK, _RANK = "#traits", "#friend", "#playbook", "#rank"
_LIST_HINTS = {
    "roll-advantage": "With commas between. Each gives advantage when it applies to a roll.",
    "attack-advantage": "With commas between. Each gives advantage when it applies to an attack.",
    "weapon": "Harm, ranges and tags go in brackets: Rail gun (2 far piercing), Knife (1 close)",
    "power": "With commas between. A cost other than the usual goes in brackets: Nova burst (2)",
    "option": "With commas between. Each can be named to change a roll once it is made.",
    "move": "What an enemy does when it is activated, with commas between.",
}


def _sheet_fields(who: Character, rules: Ruleset) -> list[Field]:
    texts, fields = sheet_text(who, rules), []
    hints = {
        rule.name: _LIST_HINTS.get(
            rule.gives, "With commas between, or semicolons if one has a comma."
        )
        for rule in rules.lists
    }
    if rules.attack and rules.attack.kinds and (weapons := rules.list_giving("weapon")):
        hints[weapons] = "The damage goes in brackets: Cutlass (1d8), Sling (1d4 ranged)"
    for rule in (one for one in rules.lists if one.adds):
        worth = f"for {rule.adds:+} or any +N in its words"
        hints[rule.name] = f"End each with a semicolon. It is a switch on a roll, {worth}."
    hints |= {f"{one.name}.max": one.hint for one in rules.tracks}
    hints |= {stat.name: capital(stat.meaning) for stat in rules.stats}
    hints |= {
        "items": "With commas between, and any count after: Rope, Torch x3, Silver x20",
        "notes": "Only the GM sees these. Notes, in the menu of actions, has room for paragraphs.",
    }
    if rules.free_stats:
        fixed = [stat.name for stat in rules.stats]
        traits = ", ".join(
            f"{name} {value}" for name, value in who.stats.items() if name not in fixed
        )
        span = f"{rules.free_stats.min} to {rules.free_stats.max}"
        hint = f"Any words, each rated {span}: debate 4, sword play 2"
        fields.append(Field(_TRAITS, f"{capital(rules.words.stat)}s", traits, hint=hint))
    for name, label in sheet_labels(rules).items():
        fields.append(Field(name, label, texts[name], hint=hints.get(name, "")))
    return fields


def _changes(values: Values, who: Character, rules: Ruleset) -> dict[str, str]:
    """The fields that differ from the sheet."""
    before = sheet_text(who, rules)
    after = {name: values[name] for name in sheet_labels(rules)}
    if after["items"] != before["items"]:
        after["items"] = re.sub(r" [xX] ?(\d+)(?= *(,|$))", r" ×\1", after["items"])
    if _TRAITS in values:
        after = dict.fromkeys(who.stats, "") | after
        for trait in split_list(values[_TRAITS]):
            if not (found := re.fullmatch(r"(.+?)[\s=:]*([+-]?[0-9]+)", trait)):
                raise Refusal(f"{cited(trait)} needs a rating after it, as in: debate 4")
            after[fold(found[1])] = found[2]
    return {name: text for name, text in after.items() if text != before.get(name)}


def _switch(name: str, label: str, is_on: bool, hint: str = "") -> Field:
    return Field(name, label, switch_text(is_on), is_switch=True, hint=hint)


def _secret(is_on: bool) -> Field:
    return _switch("secret", "Secret", is_on, "Kept off the players' screen until you reveal it.")


def _friend(is_on: bool) -> Field:
    return _switch(_FRIEND, "Friend", is_on, "Never a default target, and joins no fight unasked.")


def _is_enemy(form: Form) -> bool:
    return form.values().get("npc", YES) == YES  # a template has no such switch


def _open(context: DialogContext, form: Form) -> None:
    rules = context.rules
    for field in form.fields:
        if field.name == _FRIEND:
            field.applies = partial(_is_enemy, form)
        elif field.name in left_out(context.campaign, rules):
            field.applies = lambda: False
    if not rules.npcs_roll:
        # Enemies that never roll need few fields, and only they have Moves.
        is_enemy = partial(_is_enemy, form)
        for name in sheet_labels(rules):
            if name == rules.list_giving("move"):
                form.field(name).applies = is_enemy
            elif name not in (rules.harm_pool, *(one.name for one in rules.numbers), "notes"):
                form.field(name).applies = lambda: not is_enemy()
    context.open(form.floating())


def add_character(
    context: DialogContext,
    given: Mapping[str, Any] = {},
    ways: Mapping[Hint, Act] = {},
) -> None:
    """`given` has the arguments of an earlier request, to start from."""
    rules = context.rules
    blank = blank_sheet(
        given.get("name", ""), rules, given.get("npc", False), given.get("secret", False)
    )
    shown = new_character(context.campaign, rules, blank, given.get("sheet", {}))
    books = {} if given else {o.name: o.text for o in all_playbooks(context.campaign, rules)}

    ranked = next((one for one in rules.clocks if one.foes), None)
    ranks = [one.name for one in ranked.ranks] if ranked else []

    def submit(values: Values) -> None:
        if values[_PLAYBOOK] and not values["npc"]:
            typed = values[_PLAYBOOK]
            playbook = playbook_called(context.campaign, rules, typed) if books else Playbook(typed)
            make_character(context, playbook, values["name"])
            return
        flags = {name: True for name in ("npc", "secret") if values[name]}
        flags |= {"friend": True} if values["npc"] and values[_FRIEND] else {}
        count = whole_number(values["count"] or "1", "count", 1)
        sheet = _changes(values, blank, rules)
        if ranked and values["npc"] and not values[_FRIEND]:
            rank = match_word(values[_RANK], ranks, "a rank")
            sheet[ranked.foes] = str(ranks.index(rank) + 1)
        if shown.playbook:  # an earlier request's, which a correction keeps
            sheet = given["sheet"] | _changes(values, shown, rules)
        add = partial(send, context, "add", name=values["name"], count=count, sheet=sheet, **flags)
        foes = [] if given or sheet or values["npc"] else all_templates(context.campaign, rules)
        if foe := next((one for one in foes if fold(one.name) == fold(values["name"])), None):
            bring = partial(send, context, "spawn", template=foe, count=count, **flags)
            entries = [Entry("f", "Bring on that foe", bring), Entry("p", "Add to the party", add)]
            context.open(Menu(f"{foe.name} is a known foe", entries))
        else:
            add()

    numbers = starting_numbers(rules)
    is_any = not (given or books) and rules.start.playbook_points > 0
    ready = "A playbook fills it all in." if books else ""
    ready = "Type any name in Playbook for a guided form." if is_any else ready
    hint = f"{ready} {numbers}".strip() or "Tab goes on to the next field; Enter adds them."
    fields = [
        Field("name", "Name", shown.name, is_required=True, hint=hint),
        _switch("npc", capital(rules.words.npc), shown.npc),
        Field(_PLAYBOOK, "Playbook", options=lambda _: ["", *books], completes=True),
        Field(
            "count",
            "How many",
            str(given.get("count", 1)),
            hint="More than one makes a numbered group.",
        ),
        *_sheet_fields(shown, rules),
        _friend(given.get("friend", False)),
        _secret(shown.secret),
    ]
    if ranked:
        usual = rules.foe_rank(replace(shown, npc=True)) or ranks[1 if ranks[1:] else 0]
        fields.insert(3, Field(_RANK, "Rank", usual, options=lambda _: ranks, completes=True))
    form = Form("Add a character", fields, submit)
    form.ways = ways
    # An enemy who never rolls has these fields too, and no use for a player's starting numbers.
    shared = [*(one.name for one in rules.numbers), rules.harm_pool] if rules.npcs_roll else []
    for name in [*(one.name for one in rules.stats), *shared, _TRAITS]:
        for field in (one for one in fields if one.name == name):
            field.hint = dotted(field.hint, numbers)
    if rules.solo and len(books) == 1 and context.campaign.things and not context.campaign.party:
        form.field(_PLAYBOOK).editor.offer(*books)  # its guided form lists the abilities
    if books and rules.ability_list and rules.start.picks:
        form.field(rules.ability_list).hint += " A playbook, above, lists them to pick from."
    form.field(_PLAYBOOK).about = books.get
    form.field(_PLAYBOOK).hint = rules.start.source if is_any else ""
    form.field(_PLAYBOOK).applies = lambda: bool(books or is_any) and not _is_enemy(form)
    _open(context, form)
    if ranked:  # a ranked foe is a clock, with no use for a sheet
        form.field(_RANK).applies = lambda: _is_enemy(form) and not form.values()[_FRIEND]
        for field in (form.field(name) for name in sheet_labels(rules) if name != "notes"):
            field.applies = partial(_unless, form.field(_RANK), field.applies)
    for field in fields[3:]:  # a playbook has questions of its own
        field.applies = partial(_without_playbook, form, field.applies)


def _unless(other: Field, applies: Callable[[], bool]) -> bool:
    return applies() and not other.applies()


def _without_playbook(form: Form, applies: Callable[[], bool]) -> bool:
    playbook = form.field(_PLAYBOOK)
    return applies() and not (playbook.editor.text and playbook.applies())


def write_playbook(context: DialogContext) -> None:
    blank = blank_sheet("", context.rules)

    def submit(values: Values) -> None:
        sheet = _changes(values, blank, context.rules)
        text = sheet.pop("notes", "")
        send(context, "playbook", name=values["name"], text=text, sheet=sheet)

    fields = [Field("name", "Name", is_required=True), *_sheet_fields(blank, context.rules)]
    context.open(Form("A new playbook", fields, submit).floating())


def edit_character(context: DialogContext, given: Mapping[str, Any] = {}) -> None:
    who = given.get("who") or context.character()
    shown = filled(who, given.get("sheet", {}), context.rules)

    def submit(values: Values) -> None:
        was = {"name": who.name, "npc": switch_text(who.npc), "secret": switch_text(who.secret)}
        sheet = {name: values[name] or "no" for name in was if values[name] != was[name]}
        if "name" in given.get("sheet", {}):  # a renaming that is being corrected is sent again
            sheet["name"] = values["name"]
        is_friend = values[_FRIEND] == YES
        side = {}
        if values["npc"] and is_friend != who.friend:
            side["friend" if is_friend else "foe"] = True
        if values.get(_PLAYBOOK, who.playbook) != who.playbook:
            sheet["playbook"] = values[_PLAYBOOK]
        if (sheet := sheet | _changes(values, who, context.rules)) or side:
            send(context, "set", who=who, sheet=sheet, **side)

    fields = [
        Field("name", "Name", shown.name, is_required=True),
        _switch("npc", capital(context.rules.words.npc), shown.npc),
        *_sheet_fields(shown, context.rules),
        _friend(given.get("friend", shown.friend and not given.get("foe"))),
        _secret(shown.secret),
    ]
    if context.rules.start.playbook_points and not who.npc:
        fields.insert(2, Field(_PLAYBOOK, "Playbook", shown.playbook))
    form = Form(f"Edit {who.name}", fields, submit)
    for name, pool in who.pools.items():
        field = form.field(context.rules.pool_field(name))
        field.label = f"Max {field.label}"
        field.hint = f"They are at {pool.now} of {pool.max}. Damage and healing change that."
    _open(context, form)


def edit_template(
    context: DialogContext, template: Character | None = None, shown: Character | None = None
) -> None:
    sheet = template or blank_sheet("", context.rules)

    def submit(values: Values) -> None:
        changes = _changes(values, sheet, context.rules)
        changes |= {"name": values["name"]} if template else {}
        secret = bool(shown and shown.secret)
        send(context, "template", name=sheet.name or values["name"], sheet=changes, secret=secret)

    fields = [
        Field("name", "Name", (shown or sheet).name, is_required=True),
        *_sheet_fields(shown or sheet, context.rules),
    ]
    _open(context, Form(f"{capital(context.rules.words.npc)} template", fields, submit))


def correct_template(context: DialogContext, given: Mapping[str, Any]) -> None:
    play = context.scratch()
    old = template_named(play, given["name"])
    execute(commands_for(play.rules)["template"].request(dict(given)), play)
    kept = next(one.sheet for one in play.events if isinstance(one, TemplateKept))
    edit_template(context, old, kept)
