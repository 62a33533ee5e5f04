"""A session read back, and the rolls written out. The log may be long, so each is a job."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from lighthouse_tui.game.state.character import Character
from lighthouse_tui.tui.actions.context import GmContext, copy_text
from lighthouse_tui.tui.dialogs import checklist
from lighthouse_tui.tui.dialogs.adventure import journal, session_end
from lighthouse_tui.tui.dialogs.context import send
from lighthouse_tui.tui.dialogs.keys import Act
from lighthouse_tui.tui.dialogs.reader import Page, Reader, markdown_page
from lighthouse_tui.tui.job import Job, Progress
from lighthouse_tui.tui.parts import chip, key_name
from lighthouse_tui.tui.text import Hint, Line, Span, wrap
from lighthouse_tui.words import listed

if TYPE_CHECKING:
    from lighthouse_tui.open_campaign.reading import LogReader

Result = TypeVar("Result")
_LEFT_OFF_ROWS = 5  # under each heading


def _read(
    gm: GmContext,
    title: str,
    work: Callable[["LogReader"], Result],
    then: Callable[[Result], None],
    opens_dialog: bool = True,
) -> None:
    reader = gm.opened.reader()

    def run(progress: Progress) -> Result:
        reader.progress = progress
        return work(reader)

    def finish(result: Result) -> None:
        then(result)
        for warning in reader.log.take_gap_warning():
            gm.say(warning, "mixed")

    gm.start(Job(title, run, finish, opens_dialog))


def export(gm: GmContext, file: str) -> None:
    _read(gm, "Writing the rolls…", lambda reader: reader.export_rolls(file), gm.say, False)


def show_recap(gm: GmContext, session: int | None = None, players: bool = False) -> None:
    _read(
        gm,
        "Reading the session…",
        lambda reader: markdown_page(reader.recap(session, players)),
        lambda page: gm.open(Reader("Recap", page, gm.act)),
    )


def end_session(gm: GmContext, leaving: Sequence[Character] = ()) -> None:
    gm.open(session_end.SessionEnd(gm, leaving, lambda: show_story(gm, players=True)))


def show_where_we_left_off(gm: GmContext) -> None:
    from lighthouse_tui.reports.story import state_of_play

    told: list[Line] = []
    for heading, lines in state_of_play(gm.campaign, gm.rules, _LEFT_OFF_ROWS).items():
        told += [(), (Span(heading, "accent bold"),), *((Span(one),) for one in lines)]
    if gm.campaign.downtime:
        told += [(), (Span(f"{key_name(gm.keys['next'])} e starts the next session.", "dim"),)]

    def page(width: int) -> list[Line]:
        return [one for line in told[1:] for one in wrap(line, width, 4) or [()]]

    if told:
        gm.open(Reader("Where we left off", page, gm.act).floating())


def show_story(
    gm: GmContext, session: int | None = None, players: bool = False, shared: Sequence[str] = ()
) -> None:
    versions = {"For the players" if one else "Yours": one for one in (players, not players)}
    texts: dict[str, str] = {}
    own: list[str] = []  # the GM's, which can be shared

    def tell(reader: "LogReader") -> dict[str, Page]:
        own[:] = reader.shareable(session)
        texts.update({name: reader.story(session, one, shared) for name, one in versions.items()})
        return {name: markdown_page(text) for name, text in texts.items()}

    def show(pages: dict[str, Page]) -> None:
        def copy() -> None:
            copy_text(gm, texts[reader.page], "Copied as Markdown")

        def save() -> None:
            which = {name: one for name, one in (("session", session), ("shared", shared)) if one}
            send(gm, "recap story", players=versions[reader.page], save=True, **which)

        def retell(sharing: Sequence[str]) -> None:
            reader.close()
            show_story(gm, session, True, sharing)

        def tick() -> None:
            title = "What else the players may read"
            gm.open(
                checklist.Checklist(title, own, str, lambda one: one in shared, retell).floating()
            )

        def name_places() -> None:
            send(gm, "visited")
            retell([one for one in shared if one not in unnamed])

        unnamed = [one.title for one in gm.campaign.scenes if one.visited and one.secret]
        acts: dict[Hint, Act] = {("p", "Name places"): name_places} if unnamed else {}
        acts |= {("s", "Save as a note"): save, ("c", "Copy"): copy}
        if own:
            acts["t", f"Share titles, threads, draws ({len(shared)} of {len(own)})"] = tick
        reader = Reader("The story", pages, gm.act, acts)
        reader.stays_open = True
        if unnamed:
            names = listed(unnamed, "and")
            reader.banner = chip("p", f"Name the places where they have been: {names}")
        gm.open(reader)

    _read(gm, "Reading the session…", tell, show)


def write_journal(gm: GmContext) -> None:
    gm.open(journal.JournalPage(gm, lambda: show_story(gm)))
