"""The forms for an outcome or a progress clock that is already running."""

from lighthouse_tui.game.arguments import BEARER
from lighthouse_tui.game.registry import Given
from lighthouse_tui.game.state.outcome import Outcome, ProgressClock
from lighthouse_tui.game.time import time_left
from lighthouse_tui.tui.dialogs.command_form import LASTS, CommandForm
from lighthouse_tui.tui.dialogs.context import DialogContext
from lighthouse_tui.tui.dialogs.form import YES, Field, Form, Values, switch_text


def which_outcome(context: DialogContext, outcome: Outcome) -> Given:
    return {"who": BEARER.find(context.scratch(), outcome.who, {}), "which": outcome}


def edit_consequence(context: DialogContext, thing: Outcome | ProgressClock) -> None:
    if isinstance(thing, ProgressClock):
        _edit_clock(context, thing)
    else:
        _edit_outcome(context, thing)


def _edit_clock(context: DialogContext, clock: ProgressClock) -> None:
    form = CommandForm(context, "clock", {"name": clock.name})
    offered = {
        "size": str(clock.size),
        "filled": str(clock.filled),
        "every": clock.every or "never",
        "danger": switch_text(clock.danger),
    }
    fields = form.fields(
        offered | {"secret": switch_text(clock.secret), "owner": clock.owner, "notes": clock.notes}
    )
    fields.append(Field("rename", "Name", clock.name, is_required=True))
    context.open(Form(clock.name, fields, form.submit))


def _edit_outcome(context: DialogContext, outcome: Outcome) -> None:
    usual = context.rules.outcomes.ratings[outcome.rating - 1].lasts
    has_own_clock = outcome.count > 1 or outcome.lasts != usual
    before = {
        "text": outcome.text,
        "rating": str(outcome.rating),
        "tags": " ".join(outcome.tags),
        "toward": context.campaign.aimed_name(outcome.toward),
        LASTS: time_left(outcome, context.rules.words) if has_own_clock else "",
        "boon": switch_text(outcome.boon),
        "secret": switch_text(outcome.secret),
        **{name: str(getattr(outcome, name) or "") for name in ("uses", "free")},
        "bonus": str(outcome.adds or ""),
    }
    form = CommandForm(context, "amend", which_outcome(context, outcome))

    def submit(values: Values) -> None:
        changed = {name: text for name, text in values.items() if text != before[name]}
        if changed.get(LASTS) == "":
            changed |= {"rating": values["rating"], "usual": YES}
        if changed.get("toward") == "":
            changed["anyone"] = YES
        changed |= {name: "0" for name in ("bonus", "uses", "free") if changed.get(name) == ""}
        if changed:
            form.submit(changed)

    context.open(Form(f"Edit {outcome.text}", form.fields(before), submit, "text"))
