"""Correcting the step under the log's cursor: its form opens on the campaign as it was then."""

from collections.abc import Callable
from functools import partial
from itertools import islice, takewhile
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.choice import choice_form
from lighthouse_tui.game.events.rolls import Answered
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Given, commands_for
from lighthouse_tui.game.replay import GRADED, rule_of, why_not_correct, why_not_regrade
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.step import Step
from lighthouse_tui.tui.actions.context import GmContext, copy_text
from lighthouse_tui.tui.dialogs.command_form import open_filled_form
from lighthouse_tui.tui.dialogs.context import DialogContext, Habits, send
from lighthouse_tui.tui.dialogs.correction import CorrectionPreview
from lighthouse_tui.tui.dialogs.dialog import Dialog
from lighthouse_tui.tui.dialogs.menu import Entry, Menu
from lighthouse_tui.tui.dialogs.party import sheets
from lighthouse_tui.tui.dialogs.party.order import OrderDialog
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.dialogs.prompt import Prompt
from lighthouse_tui.tui.dialogs.rolling.attack import AttackDialog
from lighthouse_tui.tui.dialogs.rolling.consequence import answer
from lighthouse_tui.tui.dialogs.rolling.roll import RollDialog
from lighthouse_tui.tui.job import Job
from lighthouse_tui.tui.listing import SKIP_KEY
from lighthouse_tui.tui.parts import key_name
from lighthouse_tui.words import capital, dotted

if TYPE_CHECKING:
    from lighthouse_tui.open_campaign.corrections import Correction, Rework

# Commands whose dialog is not the form made from their record.
_FILLED_DIALOGS: dict[str, Callable[[DialogContext, Given], None]] = {
    "roll": lambda then, given: then.open(RollDialog(then, given)),
    "attack": lambda then, given: then.open(AttackDialog(then, given)),
    "order": lambda then, given: then.open(OrderDialog(then, given)),
    "add": sheets.add_character,
    "set": sheets.edit_character,
    "template": sheets.correct_template,
}


def _number_of(gm: GmContext, step: Step) -> int:
    """A step's present number, since a player may have rolled while a dialog was open."""
    standing = enumerate(gm.opened.standing_steps(), 1)
    near = takewhile(lambda pair: pair[1].id >= step.id, standing)
    if not (number := next((number for number, one in near if one.id == step.id), 0)):
        raise Refusal("The log has changed since that was picked. Pick the step again.")
    return number


def confirm(gm: GmContext, request: Request, rework: "Rework") -> None:
    """Show what a correction will do, and make it once the GM agrees."""
    head = gm.opened.head

    def show(shown: "Correction") -> None:
        gm.open(CorrectionPreview(shown, partial(make, shown)))

    def make(shown: "Correction") -> None:
        gm.opened.poll()
        moved = {} if gm.opened.head == head else {"step": _number_of(gm, shown.old)}
        asked = replace(request, arguments=request.arguments | moved)
        fresh = gm.opened.preview(asked)
        assert fresh
        if fresh is not rework and (fresh.is_far or fresh.finish().sentences != shown.sentences):
            confirm(gm, asked, fresh)
            gm.say("Play has gone on meanwhile, so this is worked out afresh.", "accent")
            return
        reply = gm.opened.submit(asked)
        if gm.selection.focus == "log":
            gm.log_view.move_to(fresh.finish().number)
        gm.say(dotted(f"Done. {key_name(gm.keys['undo'])} takes it back.", reply.warning))
        _offer_regrades(gm, fresh.finish())

    if rework.is_far:
        gm.start(Job("Working out the correction…", rework.finish, show))
    else:
        show(rework.finish())


def _offer_regrades(gm: GmContext, made: "Correction") -> None:
    if not made.regrades:
        return
    steps = list(islice(gm.opened.standing_steps(), made.regrades[0].step))

    def regrade_as(origin: int, result: str, who: int) -> None:
        standing = enumerate(gm.opened.standing_steps(), 1)
        if number := next((number for number, one in standing if one.origin == origin), 0):
            send(gm, "regrade", result=result, step=number, who=gm.scratch().sheet(who))

    picks = [
        Pick(
            one.words,
            partial(regrade_as, steps[one.step - 1].origin, one.result, one.who),
            verb="Change its result",
        )
        for one in made.regrades
    ]
    picker = Picker("These would now have gone otherwise", picks).floating()
    picker.way_out, picker.stays_open = ("escape", "Let them stand"), len(picks) > 1
    gm.open(picker)


class PastContext:
    """To a dialog, the campaign before a step. What the dialog sends takes that step's place."""

    def __init__(self, gm: GmContext, step: Step) -> None:
        self._gm, self._step, self.habits = gm, step, Habits()
        self.campaign, self.rules = gm.opened.host.log.before_step(_number_of(gm, step))

    def scratch(self, rng: Random | None = None) -> Play:
        now = self._gm.scratch(rng)
        return Play(self.campaign, self.rules, now.cup, now.host)

    def character(self) -> Character:
        if not self.campaign.present:
            raise Refusal("Nobody was there yet.")
        return self.campaign.character(self._gm.selection.character) or self.campaign.present[0]

    def submit(self, request: Request) -> None:
        send(self._gm, "correct", step=_number_of(self._gm, self._step), command=request)

    def open(self, dialog: Dialog) -> None:
        dialog.purpose = f"correcting step {_number_of(self._gm, self._step)}"
        self._gm.open(dialog)

    def start(self, job: Job) -> None:
        self._gm.start(job)

    def say(self, text: str, role: str = "text") -> None:
        self._gm.say(text, role)


def selected_step(gm: GmContext) -> tuple[int, Step]:
    if not (block := gm.log_view.selected):
        raise Refusal("Nothing has happened yet.")
    return block.number, block.step


def go_to_step(gm: GmContext, step_id: int) -> None:
    """Put the log's cursor on a step that a search found, if a correction can reach it."""
    oldest = gm.campaign.clock.session - 1
    for number, step in enumerate(gm.opened.standing_steps(), 1):
        if number > limits.CORRECTED_STEPS and step.clock.session < oldest:
            break
        if step.id == step_id:
            gm.select(focus="log")
            gm.log_view.move_to(number)
            edit, menu = (key_name(gm.keys[name]) for name in ("edit", "menu"))
            gm.say(f"{edit} corrects it. {menu} lists what else can be done to it.", "accent")
            return
    raise Refusal("That is too far back to correct: only this session and the last can be.")


def from_anywhere(act: Callable[[GmContext], None], gm: GmContext) -> None:
    """Act on the selected step or, from the palette, first have the GM pick one."""
    if gm.selection.focus == "log":
        act(gm)
        return
    gm.select(focus="log")
    edit, delete = (key_name(gm.keys[name]) for name in ("edit", "delete"))
    gm.say(
        f"Pick the step with ↑ and ↓. {edit} corrects it, and {delete} strikes it out.", "accent"
    )


def _refuse_if(reason: str) -> None:
    if reason:
        raise Refusal(f"That step cannot be corrected. {reason}")


def correct(gm: GmContext) -> None:
    _, step = selected_step(gm)
    _refuse_if(why_not_correct(gm.scratch(), step))
    assert step.what.request
    if step.what.request.name == "choose skip":  # which has no form
        choose_again(gm)
        return
    name, then = step.what.request.name, PastContext(gm, step)
    try:
        given = commands_for(then.rules)[name].resolve(then.scratch(), step.what.request.arguments)
    except (Refusal, KeyError):
        # An earlier correction has taken away something that it named.
        replace_command(gm)
        return
    for real_dice in ("dice", "against"):  # the step's own dice are kept, unless others are typed
        given.pop(real_dice, None)
    if any(one.name == name for one in then.rules.rolls):
        then.open(RollDialog(then, given, name=name))
    else:
        _FILLED_DIALOGS.get(name, partial(open_filled_form, name=name))(then, given)


def replace_command(gm: GmContext) -> None:
    gm.open(Prompt(gm, f"correct {selected_step(gm)[0]} "))


def strike(gm: GmContext) -> None:
    send(gm, "strike", step=selected_step(gm)[0])


def regrade(gm: GmContext) -> None:
    _, step = selected_step(gm)
    _refuse_if(why_not_regrade(gm.scratch(), step))
    rolls = [one for one in step.what.events if isinstance(one, GRADED)]

    def give(result: str, chosen: Given) -> None:
        send(gm, "regrade", result=result, step=_number_of(gm, step), **chosen)

    def results(place: int) -> None:
        event, who = rolls[place], gm.campaign.character(rolls[place].subjects[0])
        chosen = {"who": who} if who and len(rolls) > 1 else {}
        names = [one.key for one in rule_of(event, gm.rules).ranked]
        has_initials = len({name[0] for name in names}) == len(names)
        entries = [
            Entry(
                result[0] if has_initials else str(at + 1) if at < 9 else "",
                capital(result),
                partial(give, result, chosen),
                "it is that now" if result == event.result else "",
            )
            for at, result in enumerate(names)
        ]
        gm.open(Menu("Change the result to", entries))

    if len(rolls) == 1:
        results(0)
        return
    lines = gm.opened.narrator().tell(step, rolls)
    whose = [
        Entry(str(at + 1) if at < 9 else "", line.headline, partial(results, at))
        for at, line in enumerate(lines)
    ]
    gm.open(Menu("Change whose result?", whose))


def choose_again(gm: GmContext) -> None:
    """Another answer to the choice that the step answered."""
    _, step = selected_step(gm)
    choice = next(one.choice for one in step.what.events if isinstance(one, Answered))
    then = PastContext(gm, step)
    form = choice_form(then.scratch(), choice)
    entries = [
        Entry(o.key, o.label, partial(answer, then, form, o))
        for o in (*form.of_move, *form.choices)
    ]
    skip = Entry(SKIP_KEY, "No effect", partial(send, then, "choose skip", on=choice.number))
    then.open(Menu("Choose again", [*entries, skip]))


def copy(gm: GmContext) -> None:
    lines = gm.opened.narrator().lines(selected_step(gm)[1])
    copy_text(gm, "\n".join(line.sentence for line in lines))
