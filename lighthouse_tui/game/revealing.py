"""What can be looked for in the log, and what in it could be revealed."""

from lighthouse_tui.game.events.clocks import SceneTitled
from lighthouse_tui.game.events.story import ThreadRevealed
from lighthouse_tui.game.host import SecretLine
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Given
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Hideable
from lighthouse_tui.game.state.story import Thread
from lighthouse_tui.words import fold

_RESULTS = ("failure", "mixed", "success", "hit", "miss", "threat")


def searchable_results(rules: Ruleset) -> list[str]:
    return [*dict.fromkeys([*(fold(band.shown) for band in rules.roll.ranked), *_RESULTS])]


def secret_thread(thread: Thread) -> SecretLine:
    return SecretLine(thread.text, f"thread {thread.text}", ThreadRevealed(thread.text))


def all_secrets(play: Play, given: Given) -> list[Hideable | SecretLine]:
    now, lines = play.campaign, play.host.secret_lines()
    own = [secret_thread(one) for one in now.threads if one.secret]
    if now.secret_title and now.scene_title:
        own.append(SecretLine(now.scene_title, "title", SceneTitled(now.scene_title)))
    return [*(one for one in now.hideables if one.secret), *own, *lines]
