"""Answering the open choice: by picking a suggested consequence, or in the GM's own words."""

from collections.abc import Callable
from functools import partial

from lighthouse_tui.forms.choice import (
    Answer,
    ChoiceForm,
    Phrase,
    Wording,
    usual_arguments,
    wording,
)
from lighthouse_tui.forms.sheet import is_for_allies
from lighthouse_tui.game.activities.task import borne_on
from lighthouse_tui.game.adventure.sides import rivals
from lighthouse_tui.game.results.bite import bite
from lighthouse_tui.game.results.moves import parts_of
from lighthouse_tui.game.rules.rolls import Option
from lighthouse_tui.game.rules.ruleset import ChoiceRule
from lighthouse_tui.game.sheets.books import with_entries
from lighthouse_tui.game.sheets.fields import sheet_text
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.game.time import time_of_rating
from lighthouse_tui.tui.dialogs.command_form import LASTS, CommandForm, open_form
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.dialog import STEPS, within
from lighthouse_tui.tui.dialogs.form import YES, Form, Values, ask
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.dialogs.rolling.moves import pick_clock
from lighthouse_tui.tui.dialogs.rolling.real_dice import send_with_dice
from lighthouse_tui.tui.dialogs.rolling.roll import RollDialog
from lighthouse_tui.tui.dialogs.rolling.second_chance import second_chance
from lighthouse_tui.tui.parts import row, window
from lighthouse_tui.tui.text import Line, Span, wrap
from lighthouse_tui.words import dotted, read_name, tags_in_words


def aimed(
    context: DialogContext,
    title: str,
    who: Character,
    then: Callable[[Character], None],
    effect: str,
    intro: str = "",
) -> None:
    """Ask whom an effect is for."""
    is_kind = is_for_allies(context.campaign, context.rules, effect)
    people = [*rivals(context.campaign, context.rules, who, not is_kind)]
    standing = [one for one in people if not one.is_fallen_npc(context.rules.harm_pool)]
    if not is_kind and standing[:1] == people[:1]:  # or else an ally would come first
        people = standing
    if who.id != PARTY:
        allies = sum(one.is_foe == who.is_foe for one in people)
        people.insert(allies if is_kind else len(people), who)
    picks = [Pick(one.name, partial(then, one)) for one in people]
    context.open(Picker(f"{title}: on whom?", picks, intro=intro))


def _roll_next(context: DialogContext, form: ChoiceForm, meant: Answer) -> None:
    """Set up the move that a cost leads to. The result's own effect comes first, or it is lost."""
    own = next((one for one in form.of_move if one.command == "accept"), None)

    def go_on(**given: object) -> None:
        if own:
            send(context, "accept", on=form.choice.number, **given)
        who = context.scratch().sheet(form.choice.who)
        context.open(RollDialog(context, {"who": (who,), **meant.fixed}))

    if own and own.needs_clock:
        pick_clock(context, form.choice, lambda clock: go_on(clock=clock))
    else:
        go_on()


def answer(context: DialogContext, form: ChoiceForm, meant: Answer) -> None:
    choice, rule, play = form.choice, meant.rule, context.scratch()
    fixed, who = {"on": choice.number, **meant.fixed}, play.sheet(choice.who)
    if isinstance(rule, Option):
        second_chance(context, form, rule)
    elif meant.command == "roll":
        _roll_next(context, form, meant)
    elif meant.is_extra:
        extra = meant._replace(is_extra=False, fixed=meant.fixed | {"extra": True})
        picks = [
            Pick("Leave it", lambda: None),
            Pick(
                "Take it too", partial(answer, context, form, extra), "a bond or an asset allows it"
            ),
        ]
        context.open(Picker(f"{choice.move} has no choices left", picks))
    elif meant.needs_clock:
        pick_clock(
            context, choice, lambda clock: send(context, meant.command, clock=clock, **fixed)
        )
    elif meant.needs_target:
        # A pick also does what the result itself gives, and it may be that which is aimed.
        own = next((o for o in form.of_move if o.command == "accept" and o.needs_target), None)
        aimed(
            context,
            (own and (choice.weapon or choice.move)) or meant.label,
            who,
            lambda target: send_with_dice(context, meant.command, target=target, **fixed),
            ";".join(does for _, does in parts_of(context.campaign, context.rules, choice)),
            own.label if own else meant.note,
        )
    elif meant.command in ("pick", "accept"):
        send_with_dice(context, meant.command, **fixed)
        _ask_for_entry(context, who)
    elif not rule or _is_settled(rule, choice):
        send(context, meant.command, **fixed)
    else:
        offered, title = usual_arguments(play, meant, choice.number), f"{rule.shown} · {who.name}"
        offered |= {
            "who": offered.get("who") or who.name,
            LASTS: rule.until and f"until {rule.until}",
        }
        if rule.leaves in ("", "wear"):
            open_form(context, meant.command, offered, fixed, title)
            return
        fields = CommandForm(context, meant.command, fixed)
        words = wording(play, choice, rule)
        if play.said:
            context.say(" ".join(play.said), "failure")
        context.open(Consequence(context, choice, rule, fields, offered, words))


def _ask_for_entry(context: DialogContext, before: Character) -> None:
    """A track that counts a list's entries has risen, so the new entry is asked for."""
    who = context.campaign.character(before.id) or before

    def note(name: str, text: str) -> None:
        if text:
            entries = sheet_text(with_entries(who, name, [read_name(text)]), context.rules)[name]
            send(context, "set", who=who, sheet={name: entries})

    for rule in context.rules.lists:
        if who.tracks.get(rule.marks, 0) == before.tracks.get(rule.marks, 0) + 1:
            context.open(ask(f"{rule.shown} · {who.name}", "With whom", partial(note, rule.name)))


def _is_settled(rule: ChoiceRule, choice: Choice) -> bool:
    """Whether a choice only costs its usual amount, and so is taken with no form."""
    has_one_number = (
        len(rule.asks) == 1 and rule.asks[0].default != "" and rule.asks[0].kind == "number"
    )
    is_loss = choice.is_threat or "{-" in rule.does
    return has_one_number and is_loss and not (rule.leaves or choice.helper)


class Consequence(Form):
    """On the text field it shows the suggestions; Tab leads on to the other fields."""

    keys = KeyTable("Picking a consequence", last=Form.keys)

    def __init__(
        self,
        context: DialogContext,
        choice: Choice,
        rule: ChoiceRule,
        form: CommandForm,
        offered: dict[str, str],
        words: Wording,
    ) -> None:
        title = f"{rule.shown} · {context.campaign.name_of(choice.who)}"
        super().__init__(title, form.fields(offered), self._take, "text")
        self._rules, self._choice, self._rule = context.rules, choice, rule
        self._form, self._campaign = form, context.campaign
        self._stock, self._own, self._is_boon = words
        self._is_anothers = any(one.name == "who" for one in rule.asks)
        self._helper = context.campaign.name_of(choice.helper) if choice.helper else ""
        self._is_twist, self._lowest = rule.told == "failure", int(rule.lasting)
        self._offer(0 if self._stock else -1)

    def _offer(self, place: int) -> None:
        """A place of -1 is the GM's own words."""
        self._place, self._adjusted = place, set[str]()
        self.field("text").editor.offer(self._stock[place].text if place >= 0 else "")
        self._follow_suggestion()

    @property
    def _picked(self) -> Phrase:
        if self._place >= 0:
            return self._stock[self._place]
        tags = self._rule.tags or borne_on(self._rules, self.values()["text"], self._own.tags)
        return self._own._replace(tags=tags)

    def _follow_suggestion(self) -> None:
        picked = self._picked
        aim = "" if self._rule.tags else self._campaign.aimed_name(picked.toward)
        texts = {"rating": str(picked.rating), "toward": aim, "complication": picked.setback}
        for field in (one for one in self.fields if one.name not in self._adjusted):
            if field.name in texts:
                field.editor.offer(texts[field.name])
            elif field.name == "tags":
                field.editor.set(" ".join(picked.tags))

    def _take(self, values: Values) -> None:
        self._form.submit(values | ({"once": YES} if self._picked.is_of_scene else {}))

    @property
    def _is_browsing(self) -> bool:
        return self.here.name == "text"

    @property
    def _is_typing(self) -> bool:
        return bool(self.field("text").editor.text) and not self._is_untouched

    @keys.on(
        "enter",
        "Take it",
        "Takes it as it is shown. Typing replaces its words.",
        when=lambda self: self._is_browsing,
    )
    def _take_it(self, key: str) -> None:
        self._send(key)

    @keys.on(
        "↑↓",
        "Another",
        "Picks another suggestion.",
        when=lambda self: self._is_browsing and self._stock and not self._is_typing,
    )
    def _suggest_another(self, key: str) -> None:
        self._offer(within(self._place + STEPS[key], self._stock))

    @keys.on(
        "←→",
        lambda self: "Rating" if self._stock else "",
        "Lowers or raises its rating, which says how long it lasts.",
        when=lambda self: self._is_browsing and not self._is_typing,
    )
    @keys.on("↑↓", "Rating", "Raises or lowers its rating.", when=lambda self: self._is_browsing)
    def _rate(self, key: str) -> None:
        rating = self._rating() + (1 if key in ("right", "up", "pageup") else -1)
        self.field("rating").editor.offer(str(max(self._lowest, min(5, rating)) or ""))
        self._adjusted.add("rating")

    @keys.on(
        "tab",
        lambda self: "Its complication" if self._is_twist else "Tags, time, secret",
        "Goes on to the rest of its form.",
        when=lambda self: self._is_browsing,
    )
    def _go_on(self, key: str) -> None:
        self._next_field(key)

    @keys.on(
        "shift+tab",
        lambda self: "Someone else" if self._is_anothers else "The helper pays",
        "Lets it fall on someone else.",
        when=lambda self: self._is_browsing and (self._is_anothers or self._helper),
    )
    def _pass_it_on(self, key: str) -> None:
        if not self._is_anothers:
            self.field("who").editor.offer(self._helper)
        self._next_field(key)

    def press(self, key: str) -> None:
        field, was = self.here, self.here.editor.text
        if not self._is_browsing:
            super().press(key)
            if field.editor.text != was:
                self._adjusted.add(field.name)
        elif key.startswith("suggest:"):
            self._offer(int(key.removeprefix("suggest:")))
            self._send(key)
        else:
            if len(key) == 1 or key in ("ctrl+u", "ctrl+w"):
                self._leave_suggestions()
            super().press(key)
            self._follow_suggestion()

    def paste(self, text: str) -> None:
        if self._is_browsing:
            self._leave_suggestions()
        super().paste(text)
        self._follow_suggestion()

    def _leave_suggestions(self) -> None:
        if self.field("text").editor.is_offered:
            self._place = -1

    def _rating(self) -> int:
        text = self.field("rating").editor.text.strip()
        return int(text) if text in ("1", "2", "3", "4", "5") else 0

    def lines(self, width: int, height: int) -> list[Line]:
        if not self._is_browsing:
            return super().lines(width, height)
        lines, self.footnote = [], ""
        for at in window(len(self._stock), max(0, self._place), height - 1):
            one, is_here = self._stock[at], at == self._place
            rating = self._rating() if is_here else one.rating
            line = (Span(one.whole), self._brief(rating, one.tags))
            lines.append(row(line, width, is_here and self._is_untouched, f"suggest:{at}"))
        own: Line = (Span("or type your own words", "dim italic"),)
        if not self._is_untouched:
            typed = self.field("text").editor.line(width - 8)
            own = (*typed, self._brief(self._rating(), self._tags()))
        return [*lines, row(own, width, not self._is_untouched)]

    def _tags(self) -> tuple[str, ...]:
        return tuple(self.values()["tags"].replace("#", "").split())

    def _brief(self, rating: int, tags: tuple[str, ...]) -> Span:
        tags = () if self._rule.free and not self._rule.bonus else tags  # it is only invoked
        lasts = rating and not self._rule.until and time_of_rating(rating, self._rules)
        return Span(f"  {dotted(lasts or '', tags_in_words(tags))}", "dim")

    @property
    def _is_untouched(self) -> bool:
        return self.field("text").editor.is_offered

    def summary(self, width: int) -> list[Line]:
        if not self._is_browsing:
            return super().summary(width)
        values, rating = self.values(), self._rating()
        facts = ["only logged, with no lasting consequence"]
        if rating:
            rule = self._rules.outcomes.ratings[rating - 1]
            lasts = time_of_rating(rating, self._rules)
            bonus = values["bonus"] and f"{values['bonus']} to rolls"
            outcome = Outcome(PARTY, "", rating, self._is_boon)
            aim = values["toward"] and f"toward {values['toward']}"
            tags = dotted(tags_in_words(self._tags()), aim) or "bears on no roll"
            bonus = bonus or bite(self._campaign, self._rules, outcome)
            # Where ratings set no difficulty, the game has its own words for how bad it is.
            severity = rule.severity if self._rules.outcomes.difficulty else ""
            facts = [severity, bonus, values[LASTS] or lasts, tags]
        said = dotted(values.get("who"), *facts)
        return wrap([Span(values["text"][:200], "bold"), Span(f"  {said}", "dim")], width)[:2]
