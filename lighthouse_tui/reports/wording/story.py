"""The log's words for notes, handouts, threads, clues, factions, places and the phones."""

from msgspec.structs import replace

from lighthouse_tui.game.events import notes, phones, places, plot, story
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.reports.wording.line import LogLine, Teller, aside, without_words, words
from lighthouse_tui.words import counted, listed


@words
def noted(event: notes.Noted, teller: Teller) -> LogLine:
    return LogLine("note", event.text)


@words
def began(event: notes.Began, teller: Teller) -> LogLine:
    if event.who == PARTY and not event.told:  # it is nobody's in particular
        return LogLine("choice", event.label)
    return LogLine("choice", event.told or f"· {event.label}", teller.name(event.who))


@words
def retold(event: notes.Retold, teller: Teller) -> LogLine | None:
    again = teller.line(event.told)
    return again and replace(again, roll=None)


@words
def old_line(event: notes.OldLine, teller: Teller) -> LogLine:
    who = event.who and teller.name(event.subjects[0], event.who)
    detail = event.private or event.detail
    return LogLine(event.kind, event.text, who, detail, event.result, roll=event.roll)


@aside
def notes_linked(event: story.NotesLinked, teller: Teller) -> LogLine:
    return LogLine(
        "change",
        "Linked the notes" if event.link else "Let go of the notes",
        detail=event.link.folder if event.link else "",
    )


@aside
def pinned(event: story.Pinned, teller: Teller) -> LogLine:
    return LogLine(
        "change",
        f"Pinned {event.note.replace('.md', '', 1)}" if event.note else "Unpinned the note",
    )


@words
def scene_notes_set(event: story.SceneNotesSet, teller: Teller) -> LogLine:
    return (
        LogLine("note", event.text)
        if event.text
        else LogLine("change", "The scene's notes are cleared")
    )


@words
def handed_out(event: story.HandedOut, teller: Teller) -> LogLine:
    readers = f"for {listed(map(teller.name, event.handout.to), 'and')}" if event.handout.to else ""
    return LogLine("note", f"Handout: {event.handout.title}", detail=readers)


@aside
def handout_taken(event: story.HandoutTaken, teller: Teller) -> LogLine:
    return LogLine("change", f"Took back {event.title}")


@words
def thread_opened(event: story.ThreadOpened, teller: Teller) -> LogLine:
    return LogLine("note", f"Left open: {event.thread.text}")


@words
def thread_revealed(event: story.ThreadRevealed, teller: Teller) -> LogLine:
    return LogLine("note", f"Left open: {event.text}")


@words
def thread_closed(event: story.ThreadClosed, teller: Teller) -> LogLine:
    return LogLine("note", f"Settled: {event.text}")


@aside
def clue_set(event: plot.ClueSet, teller: Teller) -> LogLine:
    opening = "Found, and reworded" if event.clue.found else "To be found"
    return LogLine("change", f"{opening}: {event.clue.text}")


@words
def clue_found(event: plot.ClueFound, teller: Teller) -> LogLine:
    return LogLine("note", f"Found out: {event.clue.text}")


@aside
def clue_removed(event: plot.ClueRemoved, teller: Teller) -> LogLine:
    return LogLine("change", f"Discarded the clue: {event.clue.text}")


@aside
def faction_set(event: plot.FactionSet, teller: Teller) -> LogLine:
    return LogLine("change", f"Kept the faction {event.faction.name}", detail=event.faction.regard)


@words
def faction_revealed(event: plot.FactionRevealed, teller: Teller) -> LogLine:
    return LogLine("note", f"Now known: {event.faction.name}", detail=event.faction.regard)


@words
def standing_moved(event: plot.StandingMoved, teller: Teller) -> LogLine:
    return LogLine("outcome", f"Standing with {event.faction.name}", detail=event.faction.regard)


@aside
def faction_removed(event: plot.FactionRemoved, teller: Teller) -> LogLine:
    return LogLine("change", f"Discarded the faction {event.faction.name}")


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


@words
def roll_called(event: phones.RollCalled, teller: Teller) -> LogLine:
    stat = teller.rules.stat(event.call.stat).shown if event.call.stat else ""
    what = f"{event.call.move} ({stat})" if event.call.move and stat else event.call.move or stat
    return LogLine(
        "change", f"is asked to roll {what}", teller.name(event.call.who), event.call.attempt
    )


@aside
def call_withdrawn(event: phones.CallWithdrawn, teller: Teller) -> LogLine:
    return LogLine("change", "need not roll", teller.name(event.who))


@words
def offered(event: phones.Offered, teller: Teller) -> LogLine:
    text = "may pick" if event.labels else "no longer has the pick"
    return LogLine(
        "change", text, teller.name(event.choice.who), listed(event.labels) if event.labels else ""
    )


@words
def whispered(event: phones.Whispered, teller: Teller) -> LogLine:
    return LogLine("note", f"Whisper to {teller.name(event.to)}", detail=event.text)


@aside
def players_roll_switched(event: phones.PlayersRollSwitched, teller: Teller) -> LogLine:
    return LogLine("change", f"Players roll {('freely' if event.is_on else 'only when asked')}")


without_words(story.Starred, places.TreasureTaken, places.Departed, places.Arrived)
