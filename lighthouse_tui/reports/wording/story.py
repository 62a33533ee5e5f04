"""The log's words for notes, handouts and threads."""

from lighthouse_tui.game.events import story
from lighthouse_tui.reports.wording.line import LogLine, Teller, aside, without_words, words
from lighthouse_tui.words import listed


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


without_words(story.Starred)
