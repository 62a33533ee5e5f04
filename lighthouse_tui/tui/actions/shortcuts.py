"""Actions that take their arguments from what is selected, so that the GM need not type them."""

from collections.abc import Mapping
from functools import partial

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.rules.rolls import RollRule
from lighthouse_tui.game.rules.ruleset import Procedure
from lighthouse_tui.game.sheets.tracks import all_tracks
from lighthouse_tui.game.state.character import PARTY_SHEET, Character
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.reports.sheet import character_lines
from lighthouse_tui.reports.wording.sheets import outcome_facts
from lighthouse_tui.tui.actions import correcting, notes
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import send
from lighthouse_tui.tui.dialogs.finding import search as log_search
from lighthouse_tui.tui.dialogs.menu import Entry, Menu
from lighthouse_tui.tui.dialogs.party import sheets
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.dialogs.reader import Reader, plain_page
from lighthouse_tui.tui.dialogs.rolling.amend import edit_consequence, which_outcome
from lighthouse_tui.tui.dialogs.rolling.consequence import answer
from lighthouse_tui.tui.dialogs.rolling.roll import RollDialog
from lighthouse_tui.tui.listing import fallen_and_called, running
from lighthouse_tui.tui.parts import key_name
from lighthouse_tui.tui.selection import PANES
from lighthouse_tui.words import capital, dotted


def marked(gm: GmContext) -> tuple[Character, ...]:
    return tuple(filter(None, map(gm.campaign.character, gm.selection.marked)))


def edit(gm: GmContext) -> None:
    if gm.selection.focus == "consequences":
        edit_consequence(gm, gm.consequence())
    elif gm.selection.focus == "log":
        correcting.correct(gm)
    elif gm.is_on_the_note:
        notes.read_in_view(gm)
    else:
        sheets.edit_character(gm)


def delete(gm: GmContext) -> None:
    if gm.selection.focus == "log":
        correcting.strike(gm)
        return
    if gm.selection.focus == "party":
        send(gm, "remove", who=marked(gm) or (gm.character(),))
    elif gm.selection.focus != "consequences":
        return
    elif isinstance(thing := gm.consequence(), Outcome):
        send(gm, "clear", **which_outcome(gm, thing))
    else:
        send(gm, "unclock", clock=thing)
    gm.say(f"Gone. {key_name(gm.keys['undo'])} brings it back.")


def mark(gm: GmContext) -> None:
    if gm.selection.focus == "consequences":
        if not isinstance(thing := gm.consequence(), Outcome):
            send(gm, "tick", clock=thing)
        return
    who, already = gm.character().id, gm.selection.marked
    gm.select(
        marked=tuple(one for one in already if one != who) if who in already else (*already, who)
    )


def clock_picks(gm: GmContext) -> list[Pick]:
    """One for each kind of clock that has a rank."""
    return [
        Pick(f"A new {one.shown.lower()}…", partial(open_form, gm, one.name), "with a rank")
        for one in gm.rules.clocks
    ]


def add_clock(gm: GmContext) -> None:
    picks, ways = clock_picks(gm), {}
    if picks:
        label = f"A {gm.rules.clocks[0].shown.lower()}, or another with a rank"
        ways["ctrl+r", label] = lambda: gm.open(Picker("With a rank", picks))
    open_form(gm, "clock", {"size": "6", "every": "never"}, ways=ways)


def turn_focus(step: int, gm: GmContext) -> None:
    panes = PANES if gm.has_notes_column else PANES[:-1]
    gm.select(focus=panes[(panes.index(gm.selection.focus) + step) % len(panes)])


def turn_choice(step: int, gm: GmContext) -> None:
    choices = gm.campaign.choices
    if choice := gm.choice():
        gm.select(choice=choices[(choices.index(choice) + step) % len(choices)].number)


def for_marked(name: str, gm: GmContext, offered: Mapping[str, str] = {}) -> None:
    people = marked(gm)
    title = dotted(
        "Gain or lose" if name == "gain" else capital(name), ", ".join(one.name for one in people)
    )
    open_form(
        gm, name, {"pool": gm.rules.usual_pool, **offered}, {"who": people} if people else {}, title
    )


def answer_choice(name: str, gm: GmContext) -> None:
    form = gm.choice_form()
    meant = next((one for one in form.answers if one.command == name), None) if form else None
    if not form or not meant:
        raise Refusal("That choice is not on offer now.")
    answer(gm, form, meant)


def all_costs(gm: GmContext) -> None:
    if not (form := gm.choice_form()) or not form.costs:
        raise Refusal("Nothing is suggested now. Suggestions follow a roll.")
    picks = [Pick(one.label, partial(answer, gm, form, one), one.note) for one in form.costs]
    gm.open(Picker("Every suggestion", picks).floating())


def skip_choice(gm: GmContext) -> None:
    choice = gm.choice()
    send(gm, "choose skip", **({"on": choice.number} if choice else {}))


def amend(gm: GmContext) -> None:
    """The selected outcome, or the first one if the selection is on a clock."""
    things = [gm.consequence(), *running(gm.campaign)]
    outcomes = [one for one in things if isinstance(one, Outcome)]
    if not outcomes:
        raise Refusal("There is no consequence to edit.")
    edit_consequence(gm, outcomes[0])


def roll(gm: GmContext) -> None:
    """Someone who is down, and has a move to roll for it, starts on that move."""
    fallen = dict(fallen_and_called(gm.campaign, gm.rules))
    if fallen and (who := gm.character()).name in fallen:
        gm.open(RollDialog(gm, {"who": (who,), "move": fallen[who.name]}))
    else:
        gm.open(RollDialog(gm, marked=marked(gm)))


def other_roll(name: str, gm: GmContext, fixed: Mapping[str, object] = {}) -> None:
    given = {key: fixed[key] for key in ("clock", "move") if key in fixed}
    gm.open(RollDialog(gm, given, marked(gm), name))


def reply(gm: GmContext, rule: RollRule | Procedure, who: Character) -> None:
    if isinstance(rule, RollRule):
        gm.open(RollDialog(gm, {"who": (who,)}, name=rule.name))
    else:
        open_form(gm, rule.name, fixed={"who": who})


def rest(gm: GmContext) -> None:
    if people := marked(gm):
        send(gm, "rest", who=people)
        return
    who, rests = gm.character(), partial(send, gm, "rest")
    entries = [
        Entry("o", f"Only {who.name}", partial(rests, who=[who])),
        Entry("p", f"The whole {gm.rules.words.party}", partial(rests, who=[PARTY_SHEET])),
    ]
    gm.open(Menu("Rest", entries))


def threat(gm: GmContext) -> None:
    rules = gm.rules
    paying = [rules.threat_pool, *(one.name for one in rules.pools if one.name != rules.harm_pool)]
    for_marked("threat", gm, {"pool": next(filter(None, paying), "")})


def gain(gm: GmContext) -> None:
    if all_tracks(gm.campaign, gm.rules):
        for_marked("gain", gm, {"n": "1"})
    else:
        open_form(gm, "track", {"name": "XP"}, title="A new track for every player")


def hide(gm: GmContext) -> None:
    who = gm.character()
    send(gm, "set", who=who, sheet={"secret": "yes"})
    gm.say(f"{who.name} is hidden from the players. {key_name(gm.keys['menu'])} can reveal them.")


def send_offstage(gm: GmContext) -> None:
    send(gm, "offstage", who=marked(gm) or [gm.character()])
    gm.say(f"{key_name(gm.keys['menu'])} and then c lists the cast, to bring them back.")


def show_sheet(gm: GmContext, who: Character | None = None) -> None:
    who = who or gm.character()
    borne = [
        f"  {one.text} · {outcome_facts(one, gm.rules, gm.campaign.aimed_name(one.toward))}"
        for one in gm.campaign.outcomes
        if one.is_borne_by(who)
    ]
    lines = [*character_lines(who, gm.campaign, gm.rules), *borne]
    gm.open(Reader(who.name, plain_page(lines), gm.act))


def search(gm: GmContext, asked: Mapping[str, str] = {}) -> None:
    go_to = partial(correcting.go_to_step, gm)
    gm.open(log_search.Search(gm.campaign, gm.rules, gm.opened.reader().search, go_to, asked))
