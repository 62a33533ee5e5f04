"""The party sheet: a row for everyone, and the selected character in full."""

from itertools import groupby

from lighthouse_tui.forms.sheet import borne_conditions, conditions_on
from lighthouse_tui.game.adventure.sides import standing_actors
from lighthouse_tui.game.results.moves import is_solo
from lighthouse_tui.game.state.character import PARTY_SHEET, Character
from lighthouse_tui.reports.sheet import tracks_text
from lighthouse_tui.tui.dialogs.dialog import DIGITS
from lighthouse_tui.tui.listing import seated
from lighthouse_tui.tui.panes.canvas import Canvas, game_of
from lighthouse_tui.tui.panes.sheet import Columns, belongings, details
from lighthouse_tui.tui.parts import chip, divider, framed, key_name, more, row, window
from lighthouse_tui.tui.text import Line, Span, cells, fit, padded, shortened_name, width_of, wrap
from lighthouse_tui.tui.view import Game, View
from lighthouse_tui.words import capital, dotted, listed, mob_name

_LONGEST_NAME = 22
_CROWD_COLUMN = 18
_ROWS_FOR_SHEETS, _LEAST_SHEET = 12, 3


class PartyPane(Canvas):
    FOCUS = "party"

    def slice_of(self, view: View) -> object:
        game = game_of(view)
        now, chosen = game.campaign, game.selection
        lit = chosen.focus == "party"
        people = (
            now.characters,
            now.order,
            now.fight and now.acted,
            now.tracks,
            now.party_tracks,
            now.stash,
        )
        phones = game.connected, now.calls
        return (
            people,
            now.things,
            borne_conditions(now, game.rules),
            chosen.character,
            chosen.marked,
            lit,
            game.rules,
            phones,
        )

    def draw(self, view: View, width: int, height: int) -> list[Line]:
        game = game_of(view)
        title = _title(game)
        shared, room = tracks_text(PARTY_SHEET, game.campaign, game.rules), max(1, width - 4)
        brief = tracks_text(PARTY_SHEET, game.campaign, game.rules, briefly=True).replace(",", "")
        own = (
            [(Span(shared if cells(shared) <= room else brief, "accent"),)]
            if shared and height > 6
            else []
        )
        body, hidden = _body(game, room, height - 2 - len(own))
        body = [*own, *body]
        absent = [one.name for one in game.campaign.characters if one.offstage and not one.npc]
        called = ", ".join(game.campaign.name_of(one.who) for one in game.campaign.calls)
        phones = f"{called} to roll" if called else "◆ on a phone" if game.connected else ""
        away = f"{listed(absent, 'and')} absent" if absent else ""
        foot = dotted(more(hidden), phones, away, *_legend(game))
        foot = foot or (f"{key_name(game.keys['shared tracks'])} shared tracks" if own else "")
        return framed(title, body, (width, height), self.look(view), foot)


def _legend(game: Game) -> list[str]:
    """The words for each mark that stands beside a name."""
    here = game.campaign.present
    marks = {
        "■ marked": game.selection.marked,
        "▲ has advantage": any(one.edge for one in here),
    }
    return [words for words, is_shown in marks.items() if is_shown]


def _title(game: Game) -> str:
    """Who is here or, in a fight, whose turn it is and whose comes next."""
    now, rules = game.campaign, game.rules
    if not (actors := standing_actors(now, rules)):
        has_foes = any(one.is_foe for one in now.present)
        return capital(rules.words.party) + (" and foes" if has_foes else "")
    turns = [[o for o in mob if not o.is_fallen_npc(rules.harm_pool)] for mob in now.turns]
    at = next((at for at, mob in enumerate(turns) if actors[0] in mob), 0)
    later = [mob for mob in (*turns[at + 1 :], *turns[:at]) if mob]
    waiting = now.order.yet_to_act if now.order else ()
    following = [mob for mob in later if mob[0].id in waiting] or [mob for mob in turns if mob]
    return dotted(
        f"{mob_name([one.name for one in actors])} {'act' if actors[1:] else 'acts'}",
        f"then {mob_name([one.name for one in following[0]])}"
        if later and not rules.picks_turns
        else "",
    )


def _body(game: Game, width: int, height: int) -> tuple[list[Line], int]:
    now, everyone = game.campaign, seated(game.campaign)
    if not everyone:
        return _welcome(game, width), 0

    def side_at(at: int) -> str:
        return "Foes" if everyone[at].is_foe else "Friends" if everyone[at].npc else ""

    sides = {side: [*some] for side, some in groupby(range(len(everyone)), side_at)}
    count = len(everyone) + len(sides)
    if now.fight and count > height:
        return _crowd(game, everyone, width, height)
    ids, chosen = [one.id for one in everyone], game.selection.character
    place = ids.index(chosen) if chosen in ids else 0
    # On a small screen, seeing everyone in a fight matters more than one sheet in full.
    has_details = chosen in ids and height >= 7 and not (now.fight and height < count + 3)
    reserved = 1 + max(2, height // 5) if has_details else 0
    shown = window(len(everyone), place, max(1, height - len(sides) - reserved))
    acting = {one.id for one in standing_actors(now, game.rules)}
    labels = {at: _name(game, everyone[at], acting) for at in shown}
    longest = min(max(*map(width_of, labels.values()), *map(cells, sides)), _LONGEST_NAME)
    lines: list[Line] = []
    columns_of: dict[int, Columns] = {}
    for side, members in sides.items():
        if not (members := [at for at in members if at in shown]):
            continue
        is_hidden = bool(side) and game.for_players
        sheets = [] if is_hidden else [everyone[at] for at in members]
        columns = Columns(now, game.rules, sheets, longest, width - 2, columns_of.get(shown[0]))
        name = Span(padded(f"  {side}", 2 + columns.name_width), "accent")
        lines.append((name, *(() if is_hidden else columns.headings())))
        for at in members:
            who, label = everyone[at], _shortened(labels[at], everyone[at].name, columns.name_width)
            line = (*label, *(() if is_hidden else columns.cells(who)))
            line = _with_conditions(game, who, line, width - 2)
            lines.append(_numbered(game, line, width, at, who))
        columns_of |= dict.fromkeys(members, columns)
    title = Span(f"{capital(game.rules.words.stash)} ", "dim")
    stash = [title, Span(", ".join(one.shown for one in now.stash))]
    shared = wrap(stash, width, 4)[: max(1, (height - len(lines)) // 3)] if now.stash else []
    left = height - len(lines) - len(shared)

    def sheet(at: int, rows: int) -> list[Line]:
        who, is_chosen = everyone[at], has_details and at == place
        full = details(who, now, game.rules, columns_of[at].left_out, width, rows)[:rows]
        role = "bold" if is_chosen or game.for_players else "dim"
        return [divider(dotted(who.name, who.playbook), width, role), *full]

    own = sheet(place, left - 1) if has_details else []
    others = [at for at in shown if not everyone[at].npc and not (has_details and at == place)]
    share = (left - len(own)) // max(1, len(others))
    if left >= _ROWS_FOR_SHEETS and share >= _LEAST_SHEET:
        # Each keeps their place in the list as the selection moves.
        sheets_at = {at: sheet(at, share - 1) for at in others} | ({place: own} if own else {})
        lines += [line for at in sorted(sheets_at) for line in sheets_at[at]]
    elif has_details:
        lines += own
    elif game.for_players:
        lines += _belongings(game, width, left)
    if shared and len(lines) < height:
        lines += wrap(stash, width, min(4, height - len(lines)))
    return lines, len(everyone) - len(shown)


def _with_conditions(game: Game, who: Character, line: Line, width: int) -> Line:
    """They take the end of the row, where the numbers matter least."""
    if not (names := conditions_on(game.campaign, game.rules, who)):
        return line
    said = f" {', '.join(names)}"
    if is_solo(game.campaign, game.rules) and not who.npc:  # the pane below lists them all
        return (*line, Span(said, "mixed")) if width_of(line) + cells(said) <= width else line
    room = min(cells(said), max(width - width_of(line), width * 2 // 5))
    return (*fit(line, min(width_of(line), width - room)), *fit([Span(said, "mixed")], room))


def _numbered(game: Game, line: Line, width: int, place: int, who: Character) -> Line:
    """A row, which begins with the key that selects it."""
    is_selected = who.id == game.selection.character
    mark, *rest = row(line, width, is_selected, f"select:{place}")
    if not is_selected and place < len(DIGITS) and not game.for_players:
        mark = Span(f"{DIGITS[place]} ", "dim", mark.click)
    return (mark, *rest)


def _crowd(
    game: Game, everyone: list[Character], width: int, height: int
) -> tuple[list[Line], int]:
    """A fight that has more in it than there are rows: names and harm only, in columns."""
    across, harm_pool = max(1, width // _CROWD_COLUMN), game.rules.harm_pool
    watched = (game.campaign.acting, game.selection.character)
    acting = {one.id for one in standing_actors(game.campaign, game.rules)}

    def urgency(at: int) -> tuple[bool, ...]:
        who = everyone[at]
        return who.id not in watched, who.is_down(harm_pool), not who.is_foe

    shown = sorted(sorted(range(len(everyone)), key=urgency)[: across * max(1, height)])
    across = -(-len(shown) // max(1, height))
    room, down, boxes = width // across, -(-len(shown) // across), []
    for at in shown:
        who, pool = everyone[at], everyone[at].pools.get(harm_pool)
        level = f" {pool.now}/{pool.max} " if pool and pool.now else " "
        name = _shortened(_name(game, who, acting), who.name, max(1, room - 2 - len(level)))
        boxes.append(_numbered(game, (*name, Span(level)), room, at, who))
    lines = [tuple(span for cell in boxes[top::down] for span in cell) for top in range(down)]
    return lines, len(everyone) - len(shown)


def _belongings(game: Game, width: int, height: int) -> list[Line]:
    """Each player's skills and gear, in an equal share of the rows."""
    now, lines = game.campaign, []
    room = max(0, height - bool(now.stash))
    share = max(1, room // max(1, len(now.party)))
    for who in now.party[:room]:
        spans = [
            Span(f"{who.name} ", "bold"),
            Span(" · ".join(belongings(who, now, game.rules).values()), "dim"),
        ]
        own = wrap(spans, width, 2)
        lines += (
            own
            if len(own) <= share
            else [*own[: share - 1], fit([*own[share - 1], Span(" " * width)], width)]
        )
    return lines


def _name(game: Game, who: Character, acting: set[int]) -> Line:
    now, is_down = game.campaign, who.is_down(game.rules.harm_pool)
    spans = []
    if who.id in game.selection.marked:
        spans.append(Span("■ ", "key"))
    if is_down:
        spans.append(Span("✗ ", "failure"))
    if who.id in acting:
        spans.append(Span("▶ ", "accent"))
    if who.id in now.acted:
        spans.append(Span("✓ ", "success"))
    if who.npc:
        spans.append(Span(who.name, "dim" if is_down else "text"))
    else:
        spans.append(Span(who.name, "dim" if is_down else "bold"))
    if who.id in (game.connected or ()):
        spans.append(Span(" ◆", "key"))
    if who.edge:
        spans.append(Span(" ▲", "success"))
    if who.secret:
        spans.append(Span(" secret", "dim"))
    if is_down and who.npc and game.for_players:
        spans.append(Span(" down", "failure"))
    return tuple(spans)


def _shortened(label: Line, name: str, width: int) -> Line:
    """The name gives way, and not its marks."""
    excess = width_of(label) - width
    if excess > 0 and cells(name) - excess >= 5:
        short = shortened_name(name, cells(name) - excess)
        label = tuple(Span(short, one.role) if one.text == name else one for one in label)
    return fit(label, width)


def _welcome(game: Game, width: int) -> list[Line]:
    if game.for_players:
        return []
    lines = wrap([Span("Nobody is here yet.", "dim")], width)
    keys = game.keys
    lines += [(), chip(keys["add"], "Add a character")]
    if game.campaign.characters:
        lines.append(chip(keys["menu"], "Bring back someone from the cast"))
    advice = f"{key_name(keys['palette'])} and “Import” brings in a party, or a book's pack."
    return lines + wrap([Span(advice, "dim")], width)
