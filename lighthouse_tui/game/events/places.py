"""Places: prepared scenes that last. Each keeps its people and outcomes while the party is away."""

from typing import Self

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.events.base import CharacterEvent, Draft, Event, Gone, reacts_to
from lighthouse_tui.game.events.cast import BroughtOn
from lighthouse_tui.game.events.clocks import Advanced, SceneTitled
from lighthouse_tui.game.state.campaign import PreparedScene
from lighthouse_tui.game.state.value import called
from lighthouse_tui.words import fold


def scene_titled(draft: Draft, title: str) -> PreparedScene | None:
    return called(title, draft.campaign.scenes, "title")


def _retitle(draft: Draft, old: str, new: str) -> None:
    """Make everything that names a place follow its new title, or let go if it has none."""
    now = draft.campaign

    def with_new_exit(scene: PreparedScene) -> PreparedScene:
        exits = tuple(filter(None, (new if fold(o) == fold(old) else o for o in scene.exits)))
        return scene if exits == scene.exits else replace(scene, exits=exits)

    outcomes = [one for one in now.outcomes if new or one.place != old]
    draft.change(
        scenes=tuple(map(with_new_exit, now.scenes)),
        characters=tuple(replace(o, place=new) if o.place == old else o for o in now.characters),
        outcomes=tuple(replace(o, place=new) if o.place == old else o for o in outcomes),
        place=new if now.place == old else now.place,
        came_from=new if now.came_from == old else now.came_from,
        scene_title=new if new and now.place == old == now.scene_title else now.scene_title,
    )


class ScenePrepared(Event, frozen=True):
    scene: PreparedScene
    old_title: str
    lacking: tuple[str, ...] = ()  # its NPCs that have no template

    def apply(self, draft: Draft) -> None:
        old, new = scene_titled(draft, self.old_title), self.scene
        if scene_titled(draft, new.title) not in (None, old):
            raise Refusal(f"There is a place called {new.title} already.")
        if not old:
            limits.check(len(draft.campaign.scenes) + 1, limits.PLACES, "places")
            draft.swap("scenes", None, new)
            return
        draft.swap(
            "scenes", old, replace(new, visited=old.visited, appeared=old.appeared, taken=old.taken)
        )
        if draft.campaign.place == old.title and old.secret != new.secret:
            draft.change(secret_title=new.secret)
        if old.title != new.title:
            _retitle(draft, old.title, new.title)


class PlacesMade(Event, frozen=True):
    """Places are made from a note. An existing place only gets the link, and may be revealed."""

    note: str
    places: tuple[PreparedScene, ...]

    def apply(self, draft: Draft) -> None:
        scenes = {fold(one.title): one for one in draft.campaign.scenes}
        for new in self.places:
            old = scenes.get(fold(new.title), new)
            scenes[fold(new.title)] = replace(old, note=new.note, secret=old.secret and new.secret)
        limits.check(len(scenes), limits.PLACES, "places")
        draft.change(scenes=tuple(scenes.values()))
        here = draft.campaign.here
        if here and not here.secret and here.title == draft.campaign.scene_title:
            draft.change(secret_title=False)


class PlacesNamed(Event, frozen=True):
    """The players may know these places' titles."""

    titles: tuple[str, ...]

    def apply(self, draft: Draft) -> None:
        now = draft.campaign
        scenes = (replace(o, secret=False) if o.title in self.titles else o for o in now.scenes)
        is_here = now.place == now.scene_title and now.place in self.titles
        draft.change(scenes=tuple(scenes), secret_title=now.secret_title and not is_here)


class TreasureTaken(Event, frozen=True):
    title: str
    entries: tuple[str, ...]

    def apply(self, draft: Draft) -> None:
        if old := scene_titled(draft, self.title):
            draft.swap("scenes", old, replace(old, taken=(*old.taken, *self.entries)))


class SceneTaken(Event, frozen=True):
    """A place is thrown away. In format 2, starting a scene also used it up."""

    title: str
    is_played: bool = False

    def apply(self, draft: Draft) -> None:
        if old := scene_titled(draft, self.title):
            draft.swap("scenes", old, None)
            _retitle(draft, old.title, "")
        elif not self.is_played:
            raise Gone("That place is not prepared.")


class CompanionSet(CharacterEvent, frozen=True):
    is_companion: bool

    def apply(self, draft: Draft) -> None:
        draft.update(replace(draft.sheet(self.who), companion=self.is_companion, place=""))


class Departed(Event, frozen=True):
    """The party leaves its place, which is from then on the home of the NPCs who were there."""

    title: str = ""

    def apply(self, draft: Draft) -> Self:
        if not (title := draft.campaign.place):
            return self
        for who in draft.campaign.present:
            if who.npc and not who.companion:
                draft.update(replace(who, place=title))
        draft.change(came_from=title)
        _be_at(draft, "")
        return replace(self, title=title)


@reacts_to(Advanced, before=True)
def _leave_for_another_scene(draft: Draft, event: Advanced) -> None:
    """The party leaves its place when a new scene has a different title."""
    place = draft.campaign.place
    if place and event.clock == "scene" and event.title and fold(event.title) != fold(place):
        draft.record(Departed())


@reacts_to(SceneTitled)
def _stay_revealed(draft: Draft, event: SceneTitled) -> None:
    here = draft.campaign.here
    if here and here.secret and here.title == event.title and not event.secret:
        draft.swap("scenes", here, replace(here, secret=False))


class Arrived(Event, frozen=True):
    title: str
    appearing: tuple[str, ...] = ()  # its NPCs who come on for the first time, by folded name

    def apply(self, draft: Draft) -> None:
        if not (scene := scene_titled(draft, self.title)):
            return
        if self.appearing or not scene.visited:
            appeared = tuple(dict.fromkeys([*scene.appeared, *self.appearing]))
            draft.swap("scenes", scene, replace(scene, visited=True, appeared=appeared))
        _be_at(draft, scene.title)
        for who in draft.campaign.characters:
            is_waiting = who.place == scene.title and who.offstage
            if is_waiting and not who.is_down(draft.rules.harm_pool):
                draft.record(BroughtOn(who.ref, is_quiet=True))


def _be_at(draft: Draft, title: str) -> None:
    outcomes = draft.campaign.outcomes
    if any(one.place for one in outcomes):
        outcomes = tuple(replace(o, away=o.place != title) if o.place else o for o in outcomes)
    draft.change(place=title, outcomes=outcomes)
