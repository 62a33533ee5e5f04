"""The GM's screen: what is selected, and what each key does to it."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.choice import ChoiceForm, choice_form
from lighthouse_tui.forms.replies import replies_to_the_cost
from lighthouse_tui.game.arguments import ON
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign, Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import Outcome, ProgressClock
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.open_campaign.campaign import Reply
from lighthouse_tui.reports.wording.sheets import outcome_facts
from lighthouse_tui.storage.settings import read_keys, recall, remember
from lighthouse_tui.tui.actions import (
    afterthoughts,
    correcting,
    notes,
    places,
    recaps,
    saves,
    shortcuts,
    shown_requests,
    steps,
)
from lighthouse_tui.tui.actions.context import Program
from lighthouse_tui.tui.actions.footer import footer_hints, what_down_means
from lighthouse_tui.tui.actions.records import actions_for, all_help, all_picks, rebound
from lighthouse_tui.tui.card import card_notes
from lighthouse_tui.tui.controllers.base import Controller
from lighthouse_tui.tui.controllers.interruptions import Interruptions
from lighthouse_tui.tui.dialogs.adventure import on_the_spot
from lighthouse_tui.tui.dialogs.context import Habits, send
from lighthouse_tui.tui.dialogs.dialog import DIGITS, STEPS, clicked_row, within
from lighthouse_tui.tui.dialogs.form import Form
from lighthouse_tui.tui.dialogs.keys import HELP_KEY
from lighthouse_tui.tui.dialogs.picker import Pick
from lighthouse_tui.tui.dialogs.reader import Page, Reader, plain_page
from lighthouse_tui.tui.dialogs.rolling import consequence
from lighthouse_tui.tui.job import Job
from lighthouse_tui.tui.listing import EXIT_KEYS, SKIP_KEY, running, seated, shown_choice
from lighthouse_tui.tui.log_view import LogView
from lighthouse_tui.tui.notes.in_view import InView
from lighthouse_tui.tui.parts import key_name
from lighthouse_tui.tui.phones import Phones
from lighthouse_tui.tui.selection import PANES, Selection, followed
from lighthouse_tui.tui.text import Span
from lighthouse_tui.tui.view import Footer, Game
from lighthouse_tui.words import capital, dotted, on_one_line

_LONGEST_MESSAGE = 150
_WHEEL_ROWS = 3


class GmController(Controller):
    has_palette = True

    def __init__(
        self, program: Program, opened: OpenCampaign, habits: Habits, greeting: str = ""
    ) -> None:
        super().__init__(program)
        if greeting:
            self.say(greeting, "accent")
        self.opened, self.habits = opened, habits
        habits.uses_real_dice = str(opened.path) in recall().real_dice
        self.selection = Selection("party", opened.campaign.acting or 0)
        self.log_view = LogView(lambda: (opened.steps(), opened.narrator()))
        self._in_view, self.has_notes_column = InView(opened), False
        self.phones = opened.host.phones = Phones(opened, self._submit_for_player, self.redraw)
        self._is_for_player, self._interruptions = False, Interruptions()
        self._seen = (opened.campaign, opened.head)
        self._was_warned, self._is_result_stale = False, True
        self._missed = ""
        self._choice_form: tuple[Campaign | None, ChoiceForm | None] = None, None
        self._afterthoughts: tuple[object, str] = opened.head, ""
        self._remembered: Path | None = None
        self._bind_keys()
        is_picked_up = opened.campaign.downtime or str(opened.path) in recall().recent
        if self.phones.take_reminder() and not self._message:
            key = key_name(self.keys["players"])
            self.say(f"Hosting has stopped. {key} brings the phones back.", "accent")
        self._follow_campaign()
        opened.subscribe(self._follow_campaign)
        if opened.is_behind_its_log and opened.save_state == "saved":
            saves.offer_replay(self)
        elif is_picked_up:
            recaps.show_where_we_left_off(self)

    @property
    def campaign(self) -> Campaign:
        return self.opened.campaign

    @property
    def rules(self) -> Ruleset:
        return self.opened.rules

    def scratch(self, rng: Random | None = None) -> Play:
        return self.opened.scratch(rng)

    def character(self) -> Character:
        if who := self.campaign.character(self.selection.character):
            return who
        raise Refusal(f"Nobody is here yet. Press {key_name(self.keys['add'])} to add a character.")

    def consequence(self) -> Outcome | ProgressClock:
        if things := running(self.campaign):
            return things[self.selection.consequence]
        raise Refusal(
            f"Nothing is running. Press {key_name(self.keys['outcome'])} to add a consequence."
        )

    def choice(self) -> Choice | None:
        """A result that needs no answer gives way to the place's text, once play has moved on."""
        now = self.campaign
        if self._is_result_stale and now.place and not any(o.stays_open for o in now.choices):
            return None
        return shown_choice(now, self.selection.choice)

    def choice_form(self) -> ChoiceForm | None:
        choice, (made_from, form) = self.choice(), self._choice_form
        if choice and not (form and form.choice is choice and made_from is self.campaign):
            self._choice_form = self.campaign, choice_form(self.scratch(), choice)
        return self._choice_form[1] if choice else None

    @property
    def is_on_the_note(self) -> bool:
        if self.selection.focus == "chooser":
            return bool(self._in_view.view) and not (self.has_notes_column or self.choice())
        return self.selection.focus == "notes"

    def fit_notes(self, has_column: bool) -> None:
        with self.handling(is_input=False):
            self.has_notes_column = has_column
            if self.selection.focus == "notes" and not has_column:
                self.select(focus="chooser")

    def picks(self) -> dict[str, Pick]:
        return all_picks(self)

    def perform(self, action: str) -> None:
        self.actions[action].perform(self)

    def select(self, **changes: Any) -> None:
        self.selection = replace(self.selection, **changes)

    def _about_the_shown_choice(self, request: Request) -> Request:
        """A newer result, such as a player's, must not get the answer that was typed for it."""
        command, choice = commands_for(self.rules).get(request.name), self.choice()
        if not (command and choice and ON in command.params):
            return request
        return replace(request, arguments={"on": choice.number} | request.arguments)

    def _check_not_overtaken(self, request: Request) -> None:
        """Steps are counted from the latest, which a player's may have become during the typing."""
        command = commands_for(self.rules).get(request.name)
        counts_steps = command and any(one.name == "step" for one in command.params)
        is_counted = counts_steps or request.name == "undo"
        if is_counted and self._interruptions.take_step_under_prompt(self.dialog):
            raise Refusal("A player has played meanwhile, so theirs is step 1. Enter goes ahead.")

    def submit(self, request: Request) -> None:
        self._check_not_overtaken(request)
        request = self._about_the_shown_choice(request)
        if shown_requests.open_instead(self, request):
            return
        if rework := self.opened.preview(request):
            correcting.confirm(self, request, rework)
        else:
            self.commit(request)

    def _submit_for_player(self, request: Request) -> Reply:
        """Play a player's request without changing what the GM's next key will do."""
        shown, was_on_the_note, self._is_for_player = self.choice(), self.is_on_the_note, True
        try:
            reply = self.opened.submit(replace(request, keeps_results=bool(shown and self.dialog)))
            self._interruptions.note_step(self.dialog)
            return reply
        finally:
            self._is_for_player = False
            with self.handling(is_input=False):
                self.select(choice=shown.number if shown else 0)
                covers_note = was_on_the_note and not self.is_on_the_note
                self._interruptions.note_chooser(shown, self.choice(), covers_note)

    def commit(self, request: Request) -> None:
        before = self.campaign
        reply = self.opened.submit(request)
        if reply.is_step:
            self.select(marked=())
            self._select_what_is_new(request.name, before)
        if self._message is None:  # a notice from the save matters more
            self._tell(reply)
        if request.name == "draw" and not request.arguments.get("bring"):
            on_the_spot.offer_foes(self, reply.lines, self.act)

        def show(more: Sequence[str] = ()) -> None:
            said = (*reply.aside, *more)
            if len(said) > 1 or len("".join(said)) > _LONGEST_MESSAGE:
                headings = [line.text for line in reply.lines if line.kind == "heading"]
                title = headings[0] if headings else capital(request.name)
                self.open(Reader(title, plain_page(said), self.act))

        if not (reminder := reply.reminder):
            show()
        elif self.job:  # there is room for only one
            show(reminder())
        else:
            self.start(
                Job(
                    "Looking back…",
                    lambda _: reminder(),
                    show,
                    stopped="Stopped.",
                    follows_a_step=True,
                )
            )

    def _select_what_is_new(self, command: str, before: Campaign) -> None:
        """Only what was made for its own sake, and not on the way to a roll or a cost."""
        now = self.campaign
        is_from_form = isinstance(self.dialog, Form) and not self.dialog.leads_on
        if command == "meet" or (command == "add" and is_from_form):
            if new := [one for one in now.present if not before.character(one.id)]:
                self.select(focus="party", character=new[0].id)
        elif is_from_form and command in ("clock", *(one.name for one in self.rules.clocks)):
            # A foe's own clock is ticked from the foe, who stays selected.
            known = {one.name for one in before.progress} | {one.name for one in now.present}
            if added := [at for at, one in enumerate(now.progress) if one.name not in known]:
                self.select(focus="consequences", consequence=added[0])

    def _selected_clock(self) -> ProgressClock | None:
        clocks, at = self.campaign.progress, self.selection.consequence
        return clocks[at] if self.selection.focus == "consequences" and at < len(clocks) else None

    def _tell(self, reply: Reply) -> None:
        if alerts := [line.text for line in reply.lines if line.kind == "alert"]:
            self.say(dotted(*alerts, reply.warning), "accent bold cursor")
        elif reply.warning:
            self.say(reply.warning, "mixed")
        elif len(reply.aside) == 1:
            self.say(reply.aside[0])

    def _bind_keys(self) -> None:
        self._bound_for, self.actions = self.rules, actions_for(self.rules)
        try:
            self.actions = rebound(self.actions, read_keys())
        except Refusal as refusal:
            self.say(f"{refusal} The usual keys are in use.", "failure")
        self.keys = {name: action.key for name, action in self.actions.items()}
        self._by_key = {action.key: action for action in self.actions.values() if action.key}

    def _follow_campaign(self) -> None:
        with self.handling(is_input=False):
            (before, head), now = self._seen, self.campaign
            self._seen = (now, self.opened.head)
            if self.rules is not self._bound_for:
                self._bind_keys()
            if self.opened.path != self._remembered:
                self._remembered = self.opened.path
                self.program.remember_campaign(self.opened.path)
            if self.opened.save_state == "saved":
                self._was_warned = False
            is_reading = self.selection.focus == "log" or self.log_view.scrolled
            if head != self.opened.head and self._is_for_player and is_reading:
                self.log_view.take_in_step()
            elif head != self.opened.head or before is not now:
                self.log_view.restart()
            if notices := self.opened.take_notices():
                self.say(" ".join(notices), "accent")
            if before.choices != now.choices and before.place == now.place:
                self._is_result_stale = False
            elif head != self.opened.head and not self._is_for_player:
                self._is_result_stale = True
            self._in_view.follow()
            self.selection = followed(self.selection, before, now)

    def takes(self, letter: str) -> bool:
        return letter in self._by_key

    def act(self, key: str) -> None:
        form = self.choice_form()
        meant = form.by_key(key) if form else None
        missed, self._missed = self._missed, ""
        has_lost_the_note = self._interruptions.take_covered_note()
        if key == "backspace" and key not in self._by_key:
            key = "delete"  # which is what a Mac prints on it
        if key == "enter" and missed:
            # It was meant for a choice that never opened, so it must not start an edit.
            self._say_unused(missed)
        elif key == "enter" and has_lost_the_note:
            self.say("A player's result has covered the note, until it is answered.", "accent")
        elif key in STEPS:
            self._move(STEPS[key])
        elif key.startswith("note:") and self._in_view.view:
            notes.click_in_view(self, self._in_view.view, key)
        elif key == self.keys["undo"] and self._interruptions.take_fresh_step():
            self.say("A player has just played. Look, and press again to undo theirs.", "accent")
        elif key in ("+", "-") and (clock := self._selected_clock()):
            send(self, "tick", clock=clock, n=1 if key == "+" else -1)
        elif key in self._by_key:
            self._is_result_stale &= self._by_key[key].name not in ("older", "newer")
            self._by_key[key].perform(self)
        elif key in EXIT_KEYS:
            places.take_exit(self, self._in_view.exits, key)
        elif key in dict(self._in_view.offers):
            places.take_offer(self, key)
        elif key.startswith("choice:"):
            self.select(choice=int(key.removeprefix("choice:")))
        elif (meant or key == SKIP_KEY) and self._interruptions.take_swapped_result():
            self._missed = key
            self.say(
                "A player has just changed the result in view. Look, and press again.", "accent"
            )
        elif form and meant:
            consequence.answer(self, form, meant)
        elif (replies := replies_to_the_cost(self.campaign, self.rules)) and key in replies.by_key:
            shortcuts.reply(self, replies.by_key[key], replies.who)
        elif (not form or form.is_spent) and (due := steps.due_on(self, key)):
            if form:
                self.perform("choose skip")
            steps.take(self, due)
        elif form and key == SKIP_KEY:
            self.perform("choose skip")
        elif key in DIGITS:
            self.select(focus="party")
            self._move_to(int(key) - 1)
        elif (place := clicked_row(key)) is not None:
            self._move_to(place)
        elif key == HELP_KEY:
            self.perform("help")
        elif key == "shift+tab":
            shortcuts.turn_focus(-1, self)
        elif key == "escape":
            self.select(marked=(), focus="party")
            self.log_view.restart()
        elif key == "ctrl+c":
            self.say("Ctrl+Q quits.")
        elif len(key) == 1:
            self._missed = key
            self._say_unused(key)

    def _say_unused(self, key: str) -> None:
        self.say(f"{key} does nothing now. {key_name(self.keys['help'])} lists the keys.", "accent")

    def point(self, pane: str, key: str) -> None:
        if pane == "log" and key in STEPS:  # the wheel, which works under a dialog too
            with self.handling(is_input=False):
                self.log_view.scroll(-STEPS[key] * _WHEEL_ROWS)
        elif self.dialog:
            super().point(pane, key)
        else:
            with self.handling():
                if pane in PANES:
                    self.select(focus=pane)
                self.act(key)

    def _move(self, step: int) -> None:
        focus = self.selection.focus
        if focus == "log":
            self.log_view.move(-step)
        elif self.is_on_the_note:
            if view := self._in_view.view:
                view.scroll(step) if abs(step) == 1 else view.scroll_pages(step // abs(step))
        elif focus == "chooser" and abs(step) > 1:
            self.log_view.scroll(-step)
        elif focus == "chooser" and not self.choice():
            notes = card_notes(self.campaign, self.rules)
            self.select(card=within(self.selection.card + step, notes))
        elif focus == "chooser":
            shortcuts.turn_choice(step, self)
        elif focus == "consequences":
            self._move_to(self.selection.consequence + step)
        elif everyone := [one.id for one in seated(self.campaign)]:
            place = everyone.index(self.selection.character) + step
            self._move_to(place % len(everyone) if abs(step) == 1 else place)

    def _move_to(self, place: int) -> None:
        if self.selection.focus == "log":
            self.log_view.move_to(place)
        elif self.selection.focus == "consequences":
            self.select(consequence=within(place, running(self.campaign)))
        elif everyone := seated(self.campaign):
            self.select(character=everyone[within(place, everyone)].id)

    def poll(self) -> None:
        with self.handling(is_input=False):
            # Each look at a file would wait its turn behind the job, and hold up a key meanwhile.
            if not (self.job and self.job.is_running):
                self.opened.poll()
            if trouble := self._in_view.poll():
                self.say(trouble, "mixed")
            self.tick_dialog()

    def report(self, error: Exception) -> str:
        return self.opened.report(error)

    def check_saved(self) -> None:
        """Refuse once to leave, if play would be left unsaved."""
        if self.opened.save_state == "not saved" and not self._was_warned:
            self._was_warned = True
            way = f"{key_name(self.keys['palette'])} can save a copy"
            raise Refusal(f"This play is not saved. {way}. Or repeat the key to leave anyway.")

    def quit(self) -> None:
        with self.handling():
            self.check_saved()
            self.program.leave()

    def close(self) -> list[str]:
        self.stop_job()
        self.phones.close()
        path = str(self.opened.path)
        others = [one for one in recall().real_dice if one != path]
        remember(real_dice=tuple(sorted([*others, *[path] * self.habits.uses_real_dice])))
        last_words = self.leave_dialogs()
        self.opened.close()
        return [*last_words, *self.opened.take_notices()]

    def game(self) -> Game:
        return Game(
            self.campaign,
            self.rules,
            self.log_view,
            self.log_view.version,
            selection=self.selection,
            keys=self.keys,
            uses_real_dice=self.habits.uses_real_dice,
            choice=self.choice_form(),
            save_state=self.opened.save_state,
            note=self._in_view.view,
            note_version=self._in_view.version,
            exits=self._in_view.exits,
            offers=self._in_view.offers,
            has_notes_column=self.has_notes_column,
            connected=self.phones.connected,
            is_paused=self.phones.is_paused,
            can_host_again=self.phones.was_cut_short,
        )

    def help_pages(self) -> dict[str, Page]:
        return all_help(self)

    def open_palette(self) -> None:
        self.perform("palette")

    def hints(self) -> Footer:
        focus = "notes" if self.is_on_the_note else self.selection.focus
        now, has_moves = self.campaign, any(one.whole for one in self.campaign.moves)
        return footer_hints(self.actions, focus, not now.present, bool(now.fight), has_moves)

    def standing_message(self) -> Span | None:
        if self.opened.trouble:
            return Span(self.opened.trouble, "failure bold")
        if self.opened.disagreement:
            return Span(self.opened.disagreement, "mixed")
        if self.selection.focus == "party" and (words := what_down_means(self)):
            return Span(words, "mixed")
        if self.selection.focus != "consequences" or not running(self.campaign):
            if self._afterthoughts[0] != self.opened.head:
                self._afterthoughts = self.opened.head, afterthoughts.offer(self)
            return Span(self._afterthoughts[1], "accent") if self._afterthoughts[1] else None
        if isinstance(one := self.consequence(), Outcome):
            bearer = self.campaign.bearer_name(one.who)
            facts = outcome_facts(one, self.rules, self.campaign.aimed_name(one.toward))
            return Span(f"{bearer}: {one.text} · {facts}")
        pace = f"fills each {one.every}" if one.every else ""
        return Span(dotted(one.name, one.rank, one.owner, pace, on_one_line(one.notes)))
