"""The chooser: the open choice, or a question in hand, or else the game's reference card."""

from itertools import groupby

from lighthouse_tui.model.campaign import Choice
from lighthouse_tui.model.ruleset import ChoiceRule
from lighthouse_tui.ui.backlog import result_role
from lighthouse_tui.ui.card import result_table
from lighthouse_tui.ui.listing import SKIP_KEY, fallen_players, shown_choice, usable_answers
from lighthouse_tui.ui.panes.canvas import Canvas, game_of
from lighthouse_tui.ui.panes.overlay import dialog_frame, floats
from lighthouse_tui.ui.text import Line, Span, chip, fit, flow, framed, key_name, pips, wrap
from lighthouse_tui.ui.view import Game, View
from lighthouse_tui.words import capital, counted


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
        now, chosen = game.campaign, game.selection
        choice = shown_choice(now, chosen.choice)
        answers = usable_answers(now, game.rules, choice) if choice else None
        fighters = now.characters if game.rules.battle else None
        lit = chosen.focus == "chooser"
        return now.choices, choice, answers, now.tally, now.battle, fighters, lit, game.rules

    def draw(self, view: View, width: int, height: int) -> list[Line]:
        if view.dialog and self._asks(view):
            return dialog_frame(view.dialog, width, height)
        game, room = game_of(view), max(8, width - 4)
        now, look = game.campaign, self.look(view)
        battle = _battle(game, room)
        choice = shown_choice(now, game.selection.choice)
        if not choice:
            title = f"Battle · Round {now.battle.round}" if now.battle else game.rules.title
            body = [*battle, *[()] * bool(battle), *result_table(game.rules, room)]
            for note in game.rules.reference:
                lines = [(), *wrap([Span(note, "dim")], room)]
                body += lines if len(body) + len(lines) <= height - 2 else []
            return framed(title, body, (width, height), look)
        body = [*_answers(game, choice, room, height - 2 - len(battle)), *battle]
        look = look or result_role(choice.result)
        card = result_table(game.rules, room)
        if not (choice.stays_open or battle) and (gap := height - 2 - len(body) - len(card)) >= 0:
            body += [*[()] * gap, *card]
        keys = " ".join(key_name(game.keys[name]) for name in ("older", "newer"))
        place = f"{keys} {now.choices.index(choice) + 1} of {len(now.choices)} open"
        return framed(
            _title(game, choice), body, (width, height), look, place * (len(now.choices) > 1)
        )


def _title(game: Game, choice: Choice) -> str:
    result = game.rules.words.mixed if choice.result == "mixed" else choice.result
    stat = game.rules.stat(choice.stat).shown if choice.stat else ""
    return " · ".join(filter(None, [capital(result), choice.who, stat]))


def _answers(game: Game, choice: Choice, width: int, height: int) -> list[Line]:
    blocks: list[list[Line]] = []
    answers = usable_answers(game.campaign, game.rules, choice)
    for kind, members in groupby(answers, lambda rule: rule.kind * (choice.result == "mixed")):
        blocks.append(_kind(game, kind, list(members), width))
    blocks.append([chip(SKIP_KEY, "No effect", "dim")])
    if about := _about(game, choice):
        lines = wrap(about, width)[:2]
        if sum(map(len, blocks)) + len(lines) <= height:
            blocks.insert(0, lines)
    is_roomy = sum(map(len, blocks)) + len(blocks) <= height
    return [line for block in blocks for line in [*block, *[()] * is_roomy]]


def _about(game: Game, choice: Choice) -> Line:
    if choice.result == "threat":
        pool = game.rules.pool(choice.pool).shown
        return (Span(f"{choice.damage:,} damage", "failure bold"), Span(f", payable in {pool}"))
    if choice.rating:
        is_boon = choice.result == "success"
        severity = game.rules.outcomes.ratings[choice.rating - 1].severity
        words = f" a {severity} {'boon' if is_boon else 'setback'}"
        return (Span("Suggests ", "dim"), pips(choice.rating, is_boon), Span(words))
    return (Span(choice.attempt, "italic"),) if choice.attempt else ()


def _kind(game: Game, kind: str, rules: list[ChoiceRule], width: int) -> list[Line]:
    picked = game.campaign.tally.get(kind, 0)
    rare = "rare, " * any(rule.rare for rule in rules)
    tally = Span(f"  {rare}{picked}{' this session' if width > 46 else '×'}" if kind else "", "dim")
    if len(rules) == 1 and rules[0].shown == kind:
        return [(*chip(rules[0].key, kind, "bold"), tally)]
    indent = "  " if kind else ""
    cell = max(len(rule.shown) for rule in rules) + 2
    chips = [fit(chip(rule.key, rule.shown), cell) for rule in rules]
    lines = [(Span(indent), *line) for line in flow(chips, width - len(indent), 2)]
    return [(Span(kind, "bold"), tally), *lines] if kind else lines


def _battle(game: Game, width: int) -> list[Line]:
    battle, keys = game.campaign.battle, game.keys
    down = ", ".join(fallen_players(game.campaign, game.rules)) if game.rules.battle else ""
    revival = [chip(keys["revive"], f"Bring back {down}", "failure")] if down else []
    if not battle:
        return revival
    is_won = all(one.is_down(game.rules.harm_pool) for one in game.campaign.characters if one.npc)
    waiting = [
        one.name
        for one in game.campaign.characters
        if not (one.npc or one.name in battle.acted or one.is_down(game.rules.harm_pool))
    ]
    drops = ", ".join(game.rules.pool(pool).shown for pool in battle.drops)
    owed = f": {counted(len(battle.killed), 'drop')} to roll" if battle.killed else ""
    return [
        *revival,
        *[chip(keys["activate"], "You may activate an enemy", "mixed")]
        * (battle.opening and not is_won),
        *[(Span("No enemy is standing.", "success"),)] * is_won,
        *[(Span("Yet to act ", "dim"), Span(", ".join(waiting)))] * bool(waiting and not is_won),
        chip(keys["gmturn"], f"GM's turn{owed}", "dim" if waiting else "accent"),
        *[chip(keys["share"], f"Share out {drops}", "success")] * bool(drops),
    ]
