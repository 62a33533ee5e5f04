"""The log's words for places."""

from lighthouse_tui.game.events import places
from lighthouse_tui.reports.wording.line import LogLine, Teller, aside, without_words, words
from lighthouse_tui.words import counted, listed


@aside
def scene_prepared(event: places.ScenePrepared, teller: Teller) -> LogLine:
    detail = f"no template yet for {listed(event.lacking, 'and')}" if event.lacking else ""
    return LogLine("change", f"Prepared {event.scene.title}", detail=detail)


@aside
def places_made(event: places.PlacesMade, teller: Teller) -> LogLine:
    titles = listed([one.title for one in event.places], "and")
    text = f"Made {counted(len(event.places), 'place')} of {event.note}"
    return LogLine("change", text, detail=titles)


@aside
def scene_taken(event: places.SceneTaken, teller: Teller) -> LogLine | None:
    return None if event.is_played else LogLine("change", f"Discarded {event.title}")


@words
def companion_set(event: places.CompanionSet, teller: Teller) -> LogLine:
    text = "comes along" if event.is_companion else "stays behind"
    return LogLine("change", text, teller.name(event.who))


@aside
def places_named(event: places.PlacesNamed, teller: Teller) -> LogLine:
    return LogLine("change", "The players may know the titles", detail=listed(event.titles, "and"))


without_words(places.TreasureTaken)
without_words(places.Departed)
without_words(places.Arrived)
