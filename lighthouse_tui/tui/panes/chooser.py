"""The chooser: the open choice, or a question in hand, or else the game's reference card."""

from collections.abc import Collection

from lighthouse_tui.forms.choice import Answer, ChoiceForm
from lighthouse_tui.forms.replies import replies_to_the_cost, steps_due
from lighthouse_tui.game.adventure.sides import beaten_with_loot
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.tui.card import card_notes, result_table
from lighthouse_tui.tui.listing import SKIP_KEY
from lighthouse_tui.tui.log_view import result_role
from lighthouse_tui.tui.panes.battle import battle_lines
from lighthouse_tui.tui.panes.canvas import Canvas, game_of
from lighthouse_tui.tui.panes.notes import note_frame, note_lines
from lighthouse_tui.tui.panes.overlay import dialog_frame, floats
from lighthouse_tui.tui.parts import chip, divider, framed, key_name
from lighthouse_tui.tui.text import Line, Span, blank_lines, fit, flow, spread, width_of, wrap
from lighthouse_tui.tui.view import Game, View
from lighthouse_tui.words import capital, dotted, mob_name

_HANDFUL = 4  # of ready costs, which the kinds' full names give way to
_LOW = 9  # rows
_LEAST_ANSWERS = 5  # rows
_GM_MOVES = "GM moves"


class ChooserPane(Canvas):
    FOCUS = "chooser"

    def _asks(self, view: View) -> bool:
        dialog = view.dialog
        return (
            dialog is not None and dialog.place == "pane" and not floats(dialog, self.screen.size)
        )

    def slice_of(self, view: View) -> object:
        if self._asks(view):
            return view.dialog, view.dialog_version
        game = game_of(view)
        note = None if game.has_notes_column else game.note_version
        chosen = game.selection.card, game.selection.focus
        return game.campaign, game.rules, game.choice, chosen, note

    def draw(self, view: View, width: int, height: int) -> list[Line]:
        if view.dialog and self._asks(view):
            return dialog_frame(view.dialog, width, height)
        game, room = game_of(view), max(8, width - 4)
        now, look = game.campaign, self.look(view)
        replies = _replies(game, room)
        if not (form := game.choice):
            fight = now.fight
            if game.note and not game.has_notes_column and not fight and not replies:
                return note_frame(game, (width, height), look)
            body, footnote = _idle(game, room, height - 2 - len(replies))
            name = "Fight" if fight is now.order else "Battle"
            title = f"{name} · Round {fight.round}" if fight else game.rules.title
            return framed(title, replies + body, (width, height), look, footnote)
        body = replies + _choosing(game, form, room, height - 2 - len(replies))
        choice = form.choice
        title = dotted(capital(form.result), now.bearer_name(choice.who), form.subject)
        look = look or result_role(choice.result)
        shown = {span.click for line in body for span in line}
        unshown = sum(one.key not in shown for one in form.costs)
        footnote = _place(game, choice) or (
            f"{key_name(game.keys['costs'])} shows {unshown} more" if unshown else ""
        )
        return framed(title, body, (width, height), look, footnote)


def _replies(game: Game, width: int) -> list[Line]:
    if not (replies := replies_to_the_cost(game.campaign, game.rules)):
        return []
    cost = fit([Span(f"{replies.who.name}: ", "bold"), Span(replies.cost, "failure")], width)
    chips = [chip(key, rule.shown, "accent") for key, rule in replies.by_key.items()]
    return [cost, *flow(chips, width), ()]


def _idle(game: Game, width: int, height: int) -> tuple[list[Line], str]:
    """The lines, and a footnote."""
    body = [*_turn_order(game, width), *battle_lines(game)]
    body += _due(game, width)
    if body:
        body.append(())
    if game.note and not game.has_notes_column:
        return body + note_lines(game, width, height - len(body)), ""
    notes, first = card_notes(game.campaign, game.rules), game.selection.card
    body += [] if first else result_table(game.rules, width)
    for at, note in enumerate(notes[first:], first):
        lines = [*([()] if body else []), *wrap([Span(note, "dim")], width)]
        if len(body) + len(lines) > height:
            return body, f"↓ {len(notes) - at} more" if game.selection.focus == "chooser" else ""
        body += lines
    return body, ""


def _due(game: Game, width: int, taken: Collection[str] = ()) -> list[Line]:
    """Steps with a key share lines, after the names of those they wait for, unless that is all."""
    lines, keyed = [], dict[str, list[Line]]()
    for rule, people in steps_due(game.campaign, game.rules):
        if rule.reply and rule.reply in taken:
            continue
        names = ", ".join(one.name for one in people)
        if not rule.reply:
            lines.append(
                chip(
                    game.keys["palette"],
                    rule.shown if rule.by_party else f"{rule.shown}: {names}",
                    "success",
                )
            )
            continue
        is_for_all = rule.by_party or len(people) == len(game.campaign.party)
        keyed.setdefault("" if is_for_all else names, []).append(
            chip(rule.reply, rule.shown, "success")
        )
    for names, chips in keyed.items():
        lines += flow([(Span(f"{names}:", "bold"),), *chips] if names else chips, width)
    return lines


def _turn_order(game: Game, width: int) -> list[Line]:
    if not (order := game.campaign.order):
        return []
    spans, waiting = [], set(order.yet_to_act)
    for mob in game.campaign.turns:
        standing = [one for one in mob if not one.is_fallen_npc(game.rules.harm_pool)]
        name = mob_name([one.name for one in standing or mob])
        if any(one.id == order.acting for one in mob):
            spans.append(Span(f"▶\N{NO-BREAK SPACE}{name}", "accent bold"))
        elif standing:
            spans.append(Span(name, "text" if standing[0].id in waiting else "dim"))
    parted = [span for one in spans for span in (Span(" › ", "dim"), one)][1:]
    keys = [
        chip(game.keys["edit"], "Next turn", "dim"),
        chip(game.keys["menu"], "Wait, or end it", "dim"),
    ]
    foes = [one for one in game.campaign.present if one.is_foe and not one.secret]
    if foes and all(one.is_down(game.rules.harm_pool) for one in foes):
        loots = ", l loots" * bool(beaten_with_loot(game.campaign, game.rules))
        keys = [chip(game.keys["menu"], f"then f ends it{loots}: every foe is down", "accent")]
    elif foes and not game.rules.can_harm:
        keys.append(chip(game.keys["clock"], "A clock, to wear a foe down", "dim"))
    return [*wrap(parted, width)[:4], *flow(keys, width)]


def _choosing(game: Game, form: ChoiceForm, width: int, height: int) -> list[Line]:
    choice = form.choice
    battle, others = battle_lines(game), _waiting(game, choice, width)
    battle += _gm_moves(game, form, width, height)
    battle += _due(game, width, [one.key for one in form.answers]) if form.is_spent else []
    body = _answers(game, form, width, height - len(battle) - len(others)) + battle
    body = others + body if len(others + body) <= height else body
    if choice.stays_open or battle:
        return body
    if game.campaign.place and not (game.has_notes_column or game.campaign.order):
        return [
            *body,
            divider(game.campaign.place, width),
            *note_lines(game, width, height - len(body) - 1),
        ]
    card = _turn_order(game, width) or result_table(game.rules, width)
    gap = height - len(body) - len(card)
    return body + blank_lines(gap) + card if gap >= 0 else body


def _gm_moves(game: Game, form: ChoiceForm, width: int, height: int) -> list[Line]:
    """The rules card's list of them, on a failure. A low pane only says where it is."""
    notes = (one.partition(": ") for one in game.rules.reference)
    moves = next((words for title, _, words in notes if title == _GM_MOVES), "")
    if not moves or form.choice.result != "failure":
        return []
    lines = wrap([Span(f"{_GM_MOVES}: ", "bold"), Span(moves)], width)
    return lines if height - len(lines) >= _LEAST_ANSWERS else [chip(game.keys["find"], _GM_MOVES)]


def _waiting(game: Game, shown: Choice, width: int) -> list[Line]:
    """Every open result side by side, where a player has put one there."""
    choices = game.campaign.choices
    if len(choices) == 1 or not any(one.by_player or one.offered for one in choices):
        return []
    tabs = [
        (
            Span(
                f"{'▸' * (one is shown)}{game.campaign.name_of(one.who)}: {one.result_name}",
                result_role(one.result) + " bold selected" * (one is shown),
                f"choice:{one.number}",
            ),
        )
        for one in choices
    ]
    return [line for line in flow(tabs, width) if tabs[choices.index(shown)][0] in line]


def _place(game: Game, choice: Choice) -> str:
    choices = game.campaign.choices
    if len(choices) == 1:
        return ""
    keys = " or ".join(key_name(game.keys[name]) for name in ("older", "newer"))
    return f"{choices.index(choice) + 1} of {len(choices)} open: {keys}"


def _answers(game: Game, form: ChoiceForm, width: int, height: int) -> list[Line]:
    """The ready costs come first. The kinds below them get briefer as room runs out."""
    last = [
        chip(one.key, one.label + (f" → {one.makes_it}" if one.makes_it else ""), "accent")
        for one in form.second_chances
        if one.key
    ]
    is_done = form.choice.taken or any(form.choice.roll in o.rolls for o in game.rules.choices)
    skip = chip(SKIP_KEY, "Nothing more" if is_done else "No effect", "dim")
    role = "dim" if form.costs else "text"
    kinds = flow([*(chip(o.key, o.label, role) for o in form.choices), *last, skip], width)
    names = [chip(o.key, o.command.removeprefix("choose "), role) for o in form.choices]
    names += [*last, chip(SKIP_KEY, "none", "dim")]
    brief = min(flow(names, width), flow(names, width, 1), key=len)
    if form.words or form.of_move:
        is_cramped = height <= _LOW and form.costs and not form.of_move
        return _move(form, brief if is_cramped else kinds, width, height)
    about, costs = wrap(_about(game, form), width)[:2] if _about(game, form) else [], form.costs
    if costs and len(_costs(costs[:_HANDFUL], width, height)) + len(kinds) > height:
        kinds = brief
    lead = about if form.choice.offered or not costs else []
    listing = _costs(costs, width, height - len(kinds) - len(lead))
    blocks = [lead, listing, kinds]
    for at, extra in ((0, about[len(lead) :]), (4, _tally(game, form, width))):
        if sum(map(len, blocks)) + len(extra) <= height:
            blocks.insert(at, extra)
    blocks = [*filter(None, blocks)]
    gap = blank_lines(sum(map(len, blocks)) + len(blocks) - 1 <= height)
    return [line for block in blocks for line in (*gap, *block)][len(gap) :]


def _costs(costs: list[Answer], width: int, height: int) -> list[Line]:
    """The costs that fit whole. What each does is beside its words, or else under them."""
    lines: list[Line] = []
    for at, one in enumerate(costs):
        words = chip(one.key, one.label, "text" if at else "bold")
        does = Span(one.note, "dim", one.key)
        *more, last = wrap(words, width, 2)
        if width_of((*last, does)) + 2 <= width:
            more.append(spread(last, [does], width))
        else:
            more += [last, *wrap((Span("  "), does), width, 2)]
        if len(lines) + len(more) > height:
            break
        lines += more
    return lines


def _move(form: ChoiceForm, others: list[Line], width: int, height: int) -> list[Line]:
    """A move's own words and list come first. They are in the log too, so they give way."""
    picks = [
        (Span(f"✓ {one.label}", "success"),)
        if one.is_taken
        else (
            *chip(one.key or " ", one.label, "text" if one.fixed else "bold"),
            Span(f" · {one.note}" if one.note else "", "dim"),
        )
        for one in form.of_move
    ]
    said = wrap([Span(form.words, "italic")], width)
    in_full = [line for pick in picks for line in wrap(pick, width, 2)]
    listing = in_full if len(said) + len(in_full) + len(others) <= height else picks
    room = max(0, height - len(listing) - len(others))
    lead = (
        said
        if len(said) <= room
        else [*said[: room - 1], fit([*said[room - 1], Span(" " * width)], width)][:room]
    )
    costs = _costs(form.costs, width, room - len(lead))
    return [*lead, *listing, *costs, *blank_lines(min(1, room - len(lead) - len(costs))), *others]


def _about(game: Game, form: ChoiceForm) -> Line:
    choice = form.choice
    if choice.offered:
        return (Span(f"{game.campaign.name_of(choice.who)} is picking, unless you do", "key"),)
    if choice.result == "threat":
        pool = (
            f", payable in {game.rules.pool(choice.pool).shown}" if choice.pool else " to pay for"
        )
        amount = ", ".join([game.rules.words.amount(choice.damage), *choice.tags])
        return (Span(amount, "failure bold"), Span(pool))
    if helper := game.campaign.character(choice.helper):
        return (Span(f"{helper.name} helped, and shares the risk", "italic"),)
    if choice.rating:
        is_boon = choice.result == "success"
        severity = game.rules.outcomes.ratings[choice.rating - 1].severity
        return (Span(f"Suggests a {severity} {'boon' if is_boon else 'consequence'}"),)
    return (Span(form.about, "italic"),) if form.about else ()


def _tally(game: Game, form: ChoiceForm, width: int) -> list[Line]:
    """The kinds of mixed result picked this session, so that the GM can vary them."""
    picked = [f"{kind.lower()} {count}" for kind, count in game.campaign.tally.items()]
    is_told = picked and form.choice.result == "mixed"
    return wrap([Span(f"This session: {', '.join(picked)}", "dim")], width) if is_told else []
