"""The top line: the campaign, the four clocks and the save state."""

from lighthouse_tui.tui.panes.canvas import Canvas, game_of
from lighthouse_tui.tui.parts import key_name, pause_notice
from lighthouse_tui.tui.text import Line, Span, padded, spread, width_of
from lighthouse_tui.tui.view import Game, View
from lighthouse_tui.words import capital


class Header(Canvas):
    FOCUS = "header"

    def slice_of(self, view: View) -> object:
        game = game_of(view)
        now = game.campaign
        return (
            now.title,
            now.clock,
            now.day,
            now.scene_title or now.place,
            _turn(game),
            game.save_state,
            game.rules,
            game.uses_real_dice,
            game.connected is None,
            game.is_paused,
            game.can_host_again,
        )

    def draw(self, view: View, width: int, height: int) -> list[Line]:
        game = game_of(view)
        if game.is_paused:
            notice = pause_notice(game.keys)
            return [(Span(padded(notice.text, width), notice.role, notice.click),)]
        now, clock = game.campaign, game.campaign.clock
        is_fine = game.save_state in ("saved", "")
        state = game.save_state if is_fine else game.save_state.upper()
        players = game.keys.get("players", "")
        right = [
            Span("" if game.connected is None else "hosting  ", "key", "f2"),
            Span(
                f"{key_name(players)} hosts again  " if game.can_host_again else "", "key", players
            ),
            Span("real dice  " if game.uses_real_dice else "", "key"),
            Span("q quits" if game.for_players else "", "dim"),
            Span(f"{state} ", "dim" if is_fine else "failure bold"),
        ]
        title = [Span(f" {now.title}", "accent bold")]
        rules = [Span(f" · {game.rules.title}", "dim")]
        adventure = f"{capital(game.rules.words.adventure)} {clock.adventure}"

        def clocks(scene_title: str, adventure: str = adventure) -> list[Span]:
            scene = f"Scene {clock.scene}" + (f": {scene_title}" if scene_title else "")
            day = f"Day {now.day}" if now.day > 1 else ""
            names = [adventure, f"Session {clock.session}", day, scene, _turn(game)]
            return [Span("   "), Span(" › ".join(filter(None, names)), "text", "n")]

        layouts = (
            [*title, *rules, *clocks(now.scene_title or now.place)],
            [*title, *clocks(now.scene_title or now.place)],
            [*title, *rules, *clocks("")],
            [*title, *clocks("")],
            [*title, *clocks("", "")],
            clocks(""),
        )
        fitting = (one for one in layouts if width_of(one) + width_of(right) + 2 < width)
        shortest = [Span(f" Session {clock.session} › {clock.scene}", "text", "n")]
        return [spread(next(fitting, shortest), right, width)]


def _turn(game: Game) -> str:
    campaign = game.campaign
    if campaign.downtime and not campaign.order:
        return "Downtime"
    turn, fight = campaign.clock.turn, campaign.fight
    if game.for_players or (fight and fight is not campaign.order and fight.round == turn):
        return f"Round {fight.round}" if fight else ""
    return f"Turn {turn} · Round {fight.round}" if fight else f"Turn {turn}"
