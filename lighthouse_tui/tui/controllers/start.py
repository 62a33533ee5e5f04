"""Before a campaign is open: the list of campaigns, a new one, and a save that would not open."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.request import Request
from lighthouse_tui.open_campaign import OpenCampaign, recovery
from lighthouse_tui.storage import campaigns
from lighthouse_tui.storage.backups import list_backups
from lighthouse_tui.storage.campaigns import Listed, free_path
from lighthouse_tui.storage.examples import EXAMPLES, Example, copy_example
from lighthouse_tui.storage.files import typed_path
from lighthouse_tui.storage.rulesets import SHIPPED, read_ruleset
from lighthouse_tui.storage.settings import read_keys
from lighthouse_tui.tui.actions.context import Program
from lighthouse_tui.tui.controllers.base import Controller
from lighthouse_tui.tui.dialogs.dialog import Dialog
from lighthouse_tui.tui.dialogs.form import Field, Form, Values, ask
from lighthouse_tui.tui.dialogs.keys import Act, KeyTable
from lighthouse_tui.tui.dialogs.menu import Entry, Menu
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.job import Job
from lighthouse_tui.tui.parts import key_name
from lighthouse_tui.tui.text import Hint
from lighthouse_tui.words import dotted, fold, read_name

_KNOWN_AS = {"forged": "Blades", "pbta": "Dungeon World", "ironsworn": "Starforged"}


class CampaignList(Picker):
    keys = KeyTable("The list of campaigns", first=Picker.keys)
    place, width, stays_open = "overlay", 88, True

    def __init__(self, picks: Sequence[Pick], at: int, next_theme: Act) -> None:
        super().__init__("Start", picks, at)
        self._next_theme = next_theme

    @keys.on("ctrl+t", "", "Changes to the next theme.")
    def _change_theme(self, key: str) -> None:
        self._next_theme()


class StartController(Controller):
    def __init__(self, program: Program, last: Path | None = None) -> None:
        """Esc goes back to `last`, the campaign that was being played."""
        super().__init__(program)
        self._last = last
        self._menu: Picker | None = None
        self._list()

    def _list(self, selected: Path | None = None) -> None:
        games = {name: read_ruleset(name)[0].title for name in SHIPPED}
        first, *examples = [
            Pick(
                f"Try the {games[game]} example" if at else "Try the example",
                partial(self._try, example),
                example.blurb,
            )
            for at, (game, example) in enumerate(EXAMPLES.items())
        ]
        found = sorted(campaigns.all_campaigns(), key=lambda one: one.path != self._last)
        titles = [one.title for one in found]
        picks = [
            *(self._pick(one, titles.count(one.title) > 1) for one in found),
            first,
            Pick("New campaign", self.new_campaign, "any of these games, or your own"),
            *examples,
            Pick("Open a file…", self._ask_for_file),
        ]
        if deleted := campaigns.deleted_campaigns():
            picks.append(Pick("Deleted campaigns…", partial(self._list_deleted, deleted)))
        if self._menu:
            self._menu.close()
        at = next((at for at, one in enumerate(found) if one.path == selected), 0)
        self._menu = CampaignList(picks, at, lambda: self.say(self.program.next_theme()))
        can_return = self._last and self._last.exists()
        self._menu.way_out = ("escape", "Back to the game") if can_return else ("ctrl+q", "Quit")
        self.open(self._menu)

    def _pick(self, one: Listed, has_namesake: bool) -> Pick:
        def ask_title(heading: str, then: Callable[[Listed, str], None], title: str) -> None:
            self.open(ask(heading, "Title", partial(then, one), title).floating())

        copy_title = f"{one.title} (copy)"
        more: dict[Hint, Act] = {
            ("ctrl+r", "Rename"): partial(ask_title, "Rename", self._rename, one.title),
            ("ctrl+d", "Duplicate"): partial(ask_title, "Duplicate", self._duplicate, copy_title),
            ("delete", "Delete"): partial(self._ask_to_delete, one),
        }
        note = dotted(
            "open now" if one.path == self._last else "",
            f"played {_when(one.played)}",
            one.path.name if has_namesake else "",
        )
        return Pick(one.title, partial(self.enter, one.path), note, more)

    def _rename(self, one: Listed, title: str) -> None:
        with OpenCampaign.open(one.path, "script") as opened:
            opened.submit(Request("campaign", {"title": title}))
        self._list(one.path)

    def _duplicate(self, one: Listed, title: str) -> None:
        def name(copy: Path) -> None:
            self.program.remember_campaign(copy)
            self._rename(one._replace(path=copy), title)

        work = partial(campaigns.duplicate, one.path, read_name(title))
        self.start(Job(f"Copying {one.title}…", work, name, opens_dialog=False))

    def _ask_to_delete(self, one: Listed) -> None:
        entry = Entry("y", "Delete it. It can be brought back.", partial(self._delete, one))
        self.open(Menu(f"Delete {one.title}?", [entry]).floating())

    def _delete(self, one: Listed) -> None:
        linker = campaigns.linker_of_notes(one.path)
        campaigns.delete(one.path)
        self._list()
        notes = f" Its notes stay, since {linker.name} links them." if linker else ""
        self.say(f"{one.title} is deleted. “Deleted campaigns…” brings it back.{notes}", "accent")

    def _list_deleted(self, deleted: list[Listed]) -> None:
        def bring_back(one: Listed) -> None:
            self.program.remember_campaign(path := campaigns.undelete(one.path))
            self._list(path)

        picks = [
            Pick(one.title, partial(bring_back, one), f"played {_when(one.played)}")
            for one in deleted
        ]
        picker = Picker("Bring back a campaign", picks).floating()
        picker.intro = (
            f"They stay in {deleted[0].path.parents[1]} until you remove them from there."
        )
        self.open(picker)

    def cancel(self, dialog: Dialog) -> None:
        if dialog is not self._menu:
            dialog.cancel()
        elif self._last and self._last.exists():
            self.enter(self._last)

    def enter(self, path: Path) -> None:
        try:
            self.program.open_campaign(path)
        except Refusal as refusal:
            self.offer_way_on(path, refusal)

    def offer_way_on(self, path: Path, refusal: Refusal) -> None:
        """Offer backups for a campaign that would not open. Its file is left alone till then."""
        backups = list_backups(path)
        if not path.exists() and not backups:
            self.new_campaign(path)
            self.say(f"There is no {path.name} yet. Enter starts a campaign there.", "accent")
            return
        picks = [Pick("Try again", partial(self.enter, path), "once you have mended the file")]
        if backups:
            recover = partial(self._restore, path, "")
            picks.insert(
                0, Pick("Recover it", recover, "the newest backup, and the log since then")
            )
        picks += [
            Pick(f"Restore {one.description}", partial(self._restore, path, one.name))
            for one in backups
        ]
        self.open(Picker(f"{path.name} did not open", picks, intro=str(refusal)).floating())

    def _restore(self, path: Path, which: str) -> None:
        told = recovery.restore(path, which) if which else recovery.recover(path)
        self.program.open_campaign(path, told)

    def _try(self, example: Example) -> None:
        path = free_path(example.name)
        copy_example(example.name, path)
        with OpenCampaign.open(path, "script") as opened:
            opened.submit(Request("note", {"text": example.opening}))
        keys = {"roll": "r", "next": "n"}
        with suppress(Refusal):  # the GM's screen tells of a fault in the settings
            keys |= read_keys()
        roll, next_scene = key_name(keys["roll"]), key_name(keys["next"])
        way = f"Press {roll} to roll, or {next_scene} for the next scene."
        self.program.open_campaign(path, f"This copy is yours. {way}")

    def _ask_for_file(self) -> None:
        form = ask("Open a file", "Path", lambda text: self.enter(typed_path(text)))
        self.open(form.floating())

    def new_campaign(self, path: Path | None = None) -> None:
        games = {
            read_ruleset(name)[0].title
            + (f" ({_KNOWN_AS[name]})" if name in _KNOWN_AS else ""): name
            for name in SHIPPED
        }

        def game(values: Values) -> str:
            typed = values.get("rules", "")
            said = fold(typed).removesuffix(" in the dark")
            known = (name for name, word in _KNOWN_AS.items() if fold(word).startswith(said))
            return games.get(typed) or (next(known, typed) if said else typed)

        def submit(values: Values) -> None:
            target = path or free_path(values["title"])
            OpenCampaign.create(target, game(values), values["stats"], values["title"])
            self.program.open_campaign(target, f"It is saved after every command, in {target}")

        def stat_sets(values: Values) -> list[str]:
            sets = read_ruleset(game(values))[0].stat_sets if game(values) in SHIPPED else ()
            return ["", *(one.name for one in sets)] if sets else []

        fields = [
            Field("title", "Title", path.stem if path else "", is_required=True),
            Field(
                "rules", "Game", next(iter(games)), options=lambda _: [*games], is_required=True,
                completes=True,
                hint=f"← → {', '.join([*games][:7])}, bare dice, or a ruleset's path.",
            ),
            Field(
                "stats", "Stat names", options=stat_sets,
                hint="Empty keeps the game's. ← → offers its sets, or type: Might, Grace, Wit",
            ),
        ]  # fmt: skip
        form = Form("New campaign", fields, submit)
        self.open(form.floating())


def _when(seconds: float) -> str:
    day = time.strftime("%Y-%m-%d", time.localtime(seconds))
    clock = time.strftime("%H:%M", time.localtime(seconds))
    return f"today at {clock}" if day == time.strftime("%Y-%m-%d") else day
