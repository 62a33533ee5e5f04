"""The keys that put a consequence on the latest roll, or take one off."""

from functools import partial

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.afterthoughts import Afterthought, afterthoughts
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.dialog import DIGITS
from lighthouse_tui.tui.dialogs.menu import Entry, Menu
from lighthouse_tui.tui.parts import key_name
from lighthouse_tui.words import listed

_ACTIONS = {False: ("apply", "Apply"), True: ("take off", "Take off")}


def _of_latest_roll(gm: GmContext) -> list[Afterthought]:
    return afterthoughts(gm.scratch(), next(gm.opened.standing_steps(), None))


def offer(gm: GmContext) -> str:
    """The line that names the two keys, while they would do something."""
    found, said = _of_latest_roll(gm), []
    for is_on, (action, verb) in _ACTIONS.items():
        if names := [one.name for one in found if one.is_on == is_on]:
            said.append(f"{key_name(gm.keys[action])} {verb} {listed(names)}")
    return "   ".join(said)


def switch(is_on: bool, gm: GmContext) -> None:
    """A lone consequence is switched at once. Among several, a digit says which."""
    found, head = [one for one in _of_latest_roll(gm) if one.is_on == is_on], gm.opened.head

    def correct(one: Afterthought) -> None:
        if gm.opened.head != head:
            raise Refusal("Play has gone on, so correct that roll from the log.")
        gm.opened.submit(one.request)
        gm.say(f"The same dice, {'without' if is_on else 'with'} {one.name}.")

    if not found:
        raise Refusal(f"The latest step is not a roll with a consequence to {_ACTIONS[is_on][0]}.")
    if not found[1:]:
        correct(found[0])
        return
    entries = [
        Entry(key, f"{one.name} ({one.note})", partial(correct, one))
        for key, one in zip(DIGITS, found, strict=False)
    ]
    gm.open(Menu(f"{_ACTIONS[is_on][1]}, with the same dice", entries))
