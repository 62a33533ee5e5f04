"""The column for the note in view, on a wide screen; and the players' pane for a handout."""

from lighthouse_tui.game.adventure.places import Exit
from lighthouse_tui.tui.card import rules_reference
from lighthouse_tui.tui.listing import exit_keys
from lighthouse_tui.tui.panes.canvas import Canvas, game_of
from lighthouse_tui.tui.parts import chip, divider, framed, key_name
from lighthouse_tui.tui.text import Line, Span, blank_lines, flow, wrap
from lighthouse_tui.tui.view import Game, View
from lighthouse_tui.words import dotted


def note_lines(game: Game, width: int, height: int) -> list[Line]:
    """The note in view, above the exits of the party's place."""
    if not game.note or height <= 0:
        return []
    keys = exit_keys(game.keys)
    chips = [
        chip(key, f"Back to {one.title}" if one.is_way_back else one.shown, _exit_role(one))
        for key, one in zip(keys, game.exits, strict=False)
    ]
    exits = flow(chips, width)[: height // 2]
    if game.exits[len(keys) :] or exits != flow(chips, width):
        exits[-1:] = [chip(game.keys["prepare"], f"All {len(game.exits)} exits")]
    offers = [chip(*one, "accent") for one in game.offers if one[0] not in game.keys.values()]
    exits += flow(offers, width)[: height // 4]
    room = max(1, height - len(exits))
    text = game.note.lines(width, room, shows_cursor=False)
    return [*text, *blank_lines(room - len(text)), *exits] if exits else text


def _exit_role(way: Exit) -> str:
    if way.is_secret:
        return "mixed italic"
    return "dim italic" if not way.place else "text" if way.place.visited else "bold"


def note_frame(game: Game, size: tuple[int, int], look: str) -> list[Line]:
    assert game.note
    lines = note_lines(game, max(8, size[0] - 4), max(1, size[1] - 2))
    title = f"Pinned · {game.note.title}" if game.campaign.pinned else game.note.title
    others = "← → others" if game.for_players and len(game.campaign.handouts) > 1 else ""
    is_one_key_away = game.selection.focus == "party" and not game.for_players
    edit = game.keys.get("edit") if is_one_key_away else ""
    more = f"↓ more: Shift+Tab, {key_name(edit)}" if edit else "↓ more"
    return framed(title, lines, size, look, dotted(more * game.note.has_more, others))


class NotesPane(Canvas):
    FOCUS = "notes"

    def slice_of(self, view: View) -> object:
        game = game_of(view)
        now = game.campaign
        return game.note_version, now.pinned, now.threads, game.selection.focus, game.rules

    def draw(self, view: View, width: int, height: int) -> list[Line]:
        game = game_of(view)
        if game.note:
            return note_frame(game, (width, height), self.look(view))
        lines = [] if game.for_players else _instead(game, max(8, width - 4))
        return framed("Notes", lines, (width, height), self.look(view))


def _instead(game: Game, width: int) -> list[Line]:
    lines = wrap([Span("The scene's notes, or a pinned note, stay in view here.", "dim")], width)
    lines += [(), chip(game.keys["find"], "Find a note, or write one")]
    if game.campaign.threads:
        lines += [(), divider("Still open", width)]
    lines += [row for one in game.campaign.threads for row in wrap([Span(one.text)], width, 2)]
    return [*lines, (), divider(game.rules.title, width), *rules_reference(game.rules, width)]
