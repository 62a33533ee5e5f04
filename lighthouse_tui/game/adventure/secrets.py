"""Everything that the GM could reveal, in the campaign and in this session's log."""

from lighthouse_tui.game.events.clocks import SceneTitled
from lighthouse_tui.game.events.story import ThreadRevealed
from lighthouse_tui.game.host import SecretLine
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Given
from lighthouse_tui.game.state.campaign import Hideable
from lighthouse_tui.game.state.story import Thread


def secret_thread(thread: Thread) -> SecretLine:
    return SecretLine(thread.text, f"thread {thread.text}", ThreadRevealed(thread.text))


def all_secrets(play: Play, given: Given) -> list[Hideable | SecretLine]:
    now, lines = play.campaign, play.host.log.secret_lines()
    own = [secret_thread(one) for one in now.threads if one.secret]
    if now.secret_title and now.scene_title:
        own.append(SecretLine(now.scene_title, "title", SceneTitled(now.scene_title)))
    return [*(one for one in now.hideables if one.secret), *own, *lines]
