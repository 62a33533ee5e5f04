"""The form for any command, made from its record in the registry."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import CLOCK, DURATION, FOR_EVER, MAYBE_TEXT, YES_OR_NO
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Given, Param, commands_for
from lighthouse_tui.game.sheets.tracks import all_tracks
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.tui.dialogs.context import DialogContext
from lighthouse_tui.tui.dialogs.form import YES, Field, Form, Values, switch_text
from lighthouse_tui.tui.dialogs.keys import Act
from lighthouse_tui.tui.text import Hint
from lighthouse_tui.words import cited, counted, dotted, fold, split_list, unaccented

LASTS = "lasts"
_LASTS_OPTIONS = (
    "",
    "end of session",
    "end of scene",
    "1 turn",
    "3 turns",
    "2 scenes",
    "3 days",
    "until rest",
    "for good",
)
_HINTS = {
    LASTS: "Empty follows the rating. Or 3 turns, 2 scenes, until repair, for good…",
    "tags": "Which rolls it changes: a stat, a kind such as melee, or all.",
    "gain n": "A minus loses: -1 spends one, and 2 gains two.",
    "outcome rating": "How much it matters, from 1 (slight) to 5 (dire).",
    "give item": "Anything, such as rope. Money is an item too: gold, and how many.",
    "clock size": "How many ticks fill it: 4 is soon, and 8 is slow.",
    "clock every": "A timer ticks by itself: each turn, scene or session. ← and → choose.",
    "boon": "Tick it if this helps them, and does not hinder.",
    "toward": "It counts only on rolls against this person or thing. Usually empty.",
    "free": "How many times it can be called on without paying.",
    "bonus": "Added to related rolls, as a number or as dice. It then sets no difficulty.",
    "uses": "It ends after so many related rolls.",
    "pool": "Which of their pools. ← and → go through them.",
    "amount": "A number, or dice such as 2d6+1.",
    "expression": "Such as 2d6+1, 4d6kh3, d% or 3d6!.",
    "dice": "The faces of dice rolled at the table. Empty leaves that to the program.",
    "note text": "A line for the log. For a page on a place or a person, Esc and then /.",
    "folder": "The path of a folder of Markdown files, such as an Obsidian vault.",
    "import file": "The path of a file, or of a whole folder.",
    "file": "The path of the file.",
    "encoding": "Empty suits most files. If letters come out wrong, such as windows-1251.",
    "npcs": "Such as: Ghoul x3, Keeper. The start of a name finds a template or someone met.",
    "complication": "The failure's own consequence. The words above are the opening it gives.",
}


class CommandForm:
    """Turns a command's parameters into fields, and what is typed in them into a request."""

    def __init__(self, context: DialogContext, name: str, fixed: Mapping[str, Any] = {}) -> None:
        """`fixed` has the arguments that are not asked for."""
        self._context, self.command = context, commands_for(context.rules)[name]
        self._fixed = dict(fixed)
        for param in self.command.params:
            if param.many and not isinstance(self._fixed.get(param.name, ()), tuple):
                self._fixed[param.name] = (fixed[param.name],)

    def fields(self, offered: Mapping[str, str]) -> list[Field]:
        fields: list[Field] = []
        values: Values = {}
        for param in self.command.params:
            if param == DURATION[0]:
                fields.append(_lasts_field(offered.get(LASTS, "")))
            elif param.label and param.name not in self._fixed and self._applies(param):
                fields.append(self._field(param, offered.get(param.name, ""), values))
                values[param.name] = fields[-1].editor.text
        return fields

    def _applies(self, param: Param) -> bool:
        who = self._fixed.get("who")
        if param.playbooks and isinstance(who, Character) and who.playbook:
            return fold(who.playbook) in map(fold, param.playbooks)
        return not param.needs_several or len(self._options(param, {})) > 1

    def _field(self, param: Param, text: str, earlier: Values) -> Field:
        options = partial(self._options, param)
        with suppress(Refusal):
            text = text or param.usual(self._context.scratch(), self._fixed)
        text = _track_labels(self._context.scratch(), param).get(text, text)
        is_name = param.type.shape == "name" and param.style != "tags"
        is_required = param.style == "word"
        if is_name and is_required and (known := options(earlier)):
            is_several = param.many and text and {*split_list(text)} <= {*known}
            text = text if text in known or is_several else known[0]
        if is_required and _is_clock(param) and self._is_for_another_choice(text):
            text = ""
        field = Field(
            param.name,
            param.label,
            text,
            options=options,
            hint=param.hint
            or ("A new name starts a clock." if _is_clock(param) else "")
            or _HINTS.get(f"{self.command.name} {param.name}", _HINTS.get(param.name, "")),
            is_switch=param.type is YES_OR_NO,
            is_required=is_required,
            completes=is_name,
            is_prose=param.type.shape == "rest",
        )
        if param.shows and (who := self._fixed.get("who")) and param.shows in who.lists:
            field.hint = f"{'; '.join(who.lists[param.shows])} {field.hint}"
        field.about = partial(param.type.about, self._context.scratch())
        return field

    def _is_for_another_choice(self, name: str) -> bool:
        """Whether that clock is for another choice, so that this form must not offer it.

        A danger is not offered for a success, nor a clock that only another choice has ticked.
        A further roll's choice, such as a project's, is offered only the clock that it ticked.
        """
        now, choices = self._context.campaign, self._context.rules.choices
        rule = next((o for o in choices if f"choose {o.name}" == self.command.name), None)
        clock = next((one for one in now.progress if one.name == name and not one.rank), None)
        if not (rule and clock):
            return False
        if clock.danger:
            return "success" in rule.on
        is_claimed = bool(rule.rolls) or clock.id in now.last_clocks.values()
        return is_claimed and now.last_clocks.get(rule.shown) != clock.id

    def _options(self, param: Param, values: Values) -> Sequence[str]:
        play, given = self._context.scratch(), dict(self._fixed)
        for other in self.command.params:
            # Other fields' options may depend on it, as an item does on who carries it.
            is_name = other.style == "word" and other.type.shape == "name"
            if is_name and other != param and values.get(other.name):
                with suppress(Refusal, KeyError):
                    given[other.name] = _read(other, values[other.name], play, given)
        try:
            labels = _track_labels(play, param)
            return [labels.get(one, one) for one in param.type.options(play, given)]
        except (Refusal, KeyError):
            return ()  # an earlier field is half typed, which leaves this one nothing to offer

    def new_clock(self, values: Values) -> str:
        """What was typed for a clock, if the name of none begins so."""
        known = [unaccented(one.name) for one in self._context.campaign.progress]
        typed = (values.get(o.name, "") for o in self.command.params if _is_clock(o))
        return next((one for one in typed if one and not _begins_any(one, known)), "")

    def submit(self, values: Values) -> None:
        play, given = self._context.scratch(), dict(self._fixed)
        values = values | _duration(values.get(LASTS, ""))
        for param in self.command.params:
            if param.name in given or param.name not in values:
                continue
            text = values[param.name]
            if param.type is YES_OR_NO and (text or param.style == "field"):
                given[param.name] = text == YES
            elif text or (param.style == "field" and param.type is MAYBE_TEXT):
                given[param.name] = _read(param, text, play, given)
        self._context.submit(self.command.request(given))


def _track_labels(play: Play, param: Param) -> dict[str, str]:
    """A form calls a track what the sheet does, and not what is typed at the prompt."""
    tracks = all_tracks(play.campaign, play.rules) if param.name == "track" else ()
    labels = [one.shown for one in tracks]
    return {one.name: one.shown for one in tracks if labels.count(one.shown) == 1}


def _is_clock(param: Param) -> bool:
    return param.type.look_up is CLOCK.look_up


def _begins_any(text: str, names: Sequence[str]) -> bool:
    return any(f" {unaccented(text)}" in f" {one}" for one in names)


def _read(param: Param, text: str, play: Play, given: Given) -> Any:
    names = {fold(label): name for name, label in _track_labels(play, param).items()}
    text = names.get(fold(text), text)
    if not param.many:
        return param.type.read(play, text, given)
    if param.style == "tags":
        parts: Sequence[str] = re.findall(r"[^\s,#]+", text)
    else:
        parts = [text] if text in param.type.options(play, given) else split_list(text)
    return param.read_many(play, parts, given)


def _lasts_field(text: str) -> Field:
    """One field stands for all the options of a duration."""
    return Field(LASTS, "Lasts", text, options=lambda _: _LASTS_OPTIONS, hint=_HINTS[LASTS])


def _duration(text: str) -> Values:
    if found := re.fullmatch(
        r"(\d+|a|one|the|this|(?:the )?(?:end|rest) of(?: the| this)?)? ?"
        r"(turn|scene|day|session)s?",
        fold(text).removeprefix("for "),
    ):
        count, clock = found.groups("")
        return {f"{clock}s": count if count.isdigit() else "1"}
    if re.fullmatch(r"for ?(good|ever)|permanent(ly)?|always", fold(text)):
        return {"until": FOR_EVER}
    if re.fullmatch(r"(this|the|(the )?(end|rest) of( the| this)?)? ?adventure", fold(text)):
        return {"until": "end of adventure"}
    if fold(text).startswith(("until ", "till ")):
        return {"until": text.split(None, 1)[1]}
    if text:
        raise Refusal(f"{cited(text)} is not a duration. Try 3 turns, until rest or for good.")
    return {}


def open_form(
    context: DialogContext,
    name: str,
    offered: Mapping[str, str] = {},
    fixed: Mapping[str, Any] = {},
    title: str = "",
    then: Callable[[], None] | None = None,
    ways: Mapping[Hint, Act] = {},
) -> None:
    """Ask for a command's arguments, or send it at once if there is nothing to ask."""
    form = CommandForm(context, name, fixed)
    if reason := form.command.why_not(context.scratch()):
        raise Refusal(reason)
    required = {param.name: param for param in form.command.params if param.style == "word"}
    # With nobody there, `character` refuses and says how to add someone. A command that the party
    # as a whole can take needs nobody.
    if "who" in required.keys() - fixed.keys() and (
        context.campaign.present or required["who"].type.is_closed
    ):
        offered = {"who": context.character().name, **offered}
    fields = form.fields(offered)
    if not fields:
        form.submit({})
        return
    empty = [one for one in fields if one.is_required and not one.editor.text]
    for field in empty:
        if required[field.name].type.is_closed and not _is_clock(required[field.name]):
            raise Refusal(f"There is no {field.label.lower()} to pick for that yet.")
    after_who = [one for one in fields if one.name != "who"]
    start = (empty or after_who or fields)[0].name

    def submit(values: Values) -> None:
        if new := form.new_clock(values):
            again = partial(submit, values)
            open_form(context, "clock", {"size": "4"}, {"name": new}, f"New clock · {new}", again)
            return
        form.submit(values)
        if then:
            then()

    whose = who.name if isinstance(who := fixed.get("who"), Character) else ""
    title = title or dotted(form.command.shown, whose if form.command.is_games_own else "")
    dialog = Form(title, fields, submit, start)
    dialog.ways, dialog.leads_on = ways, bool(then)
    dialog.grows = len(fields) > 4 or any(one.about(one.editor.text) for one in fields)
    context.open(dialog)


def open_filled_form(context: DialogContext, given: Given, name: str) -> None:
    """The form on the arguments of an earlier request."""
    offered, fixed = {}, {}
    for param in commands_for(context.rules)[name].params:
        if param.name not in given:
            continue
        found = given[param.name]
        if param in DURATION:
            unit = param.name.removesuffix("s")
            offered[LASTS] = f"until {found}" if unit == "until" else counted(found, unit)
        elif not param.label:
            fixed[param.name] = found
        elif param.type is YES_OR_NO:
            offered[param.name] = switch_text(found)
        else:
            offered[param.name] = ", ".join(
                map(param.type.to_text, found if param.many else [found])
            )
    form = CommandForm(context, name, fixed)
    if not (fields := form.fields(offered)):
        raise Refusal("There is nothing in that step to change, but it can be struck out.")
    first = {one.name: one.editor.text for one in fields}

    def submit(values: Values) -> None:
        # An empty field that was left alone must not clear what the step never touched.
        form.submit(
            {key: text for key, text in values.items() if text or first[key] or key in given}
        )

    context.open(Form(form.command.shown, fields, submit))
