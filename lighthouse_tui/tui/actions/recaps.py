"""A session read back, and the rolls written out. The log may be long, so each is a job."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from lighthouse_tui.game.state.character import Character
from lighthouse_tui.tui.actions.context import GmContext, copy_text
from lighthouse_tui.tui.dialogs.adventure.journal import JournalPage
from lighthouse_tui.tui.dialogs.adventure.session_end import SessionEnd
from lighthouse_tui.tui.dialogs.checklist import Checklist
from lighthouse_tui.tui.dialogs.context import send
from lighthouse_tui.tui.dialogs.reader import Page, Reader, markdown_page
from lighthouse_tui.tui.job import Job, Progress
from lighthouse_tui.tui.parts import chip, key_name
from lighthouse_tui.tui.text import Line, Span, wrap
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
        lambda page: gm.open(Reader("Recap", {"": page}, gm.act)),
    )


def end_session(gm: GmContext, leaving: Sequence[Character] = ()) -> None:
    gm.open(SessionEnd(gm, leaving, lambda: show_story(gm, players=True)))


def show_where_we_left_off(gm: GmContext) -> None:
    from lighthouse_tui.reports.story import state_of_play

    page: list[Line] = []
    for heading, lines in state_of_play(gm.campaign, gm.rules, _LEFT_OFF_ROWS).items():
        page += [(), (Span(heading, "accent bold"),), *((Span(one),) for one in lines)]
    if gm.campaign.downtime:
        page += [(), (Span(f"{key_name(gm.keys['next'])} e starts the next session.", "dim"),)]
    if page:
        pages = {
            "": lambda width: [one for line in page[1:] for one in wrap(line, width, 4) or [()]]
        }
        gm.open(Reader("Where we left off", pages, gm.act).floating())


def show_story(
    gm: GmContext, session: int | None = None, players: bool = False, shared: Sequence[str] = ()
) -> None:
    versions = {"For the players" if one else "Yours": one for one in (players, not players)}
    texts: dict[str, str] = {}

    own: list[str] = []

    def tell(reader: "LogReader") -> dict[str, Page]:
        own[:] = reader.shareable(session)
        texts.update({name: reader.story(session, one, shared) for name, one in versions.items()})
        return {name: markdown_page(text) for name, text in texts.items()}

    def copy(page: str) -> None:
        copy_text(gm, texts[page], "Copied as Markdown")

    def save(page: str) -> None:
        which = ({"session": session} if session else {}) | ({"shared": shared} if shared else {})
        send(gm, "recap story", players=versions[page], save=True, **which)

    def show(pages: dict[str, Page]) -> None:
        reader = Reader("The story", pages, gm.act)

        def retell(ticked: list[int]) -> None:
            reader.close()
            show_story(gm, session, True, [own[at] for at in ticked])

        def tick(page: str) -> None:
            ticked = [at for at, words in enumerate(own) if words in shared]
            gm.open(Checklist("What else the players may read", own, ticked, retell).floating())

        def name_places(page: str) -> None:
            send(gm, "visited")
            reader.close()
            show_story(gm, session, True, [one for one in shared if one not in unnamed])

        reader.acts = {("s", "Save as a note"): save, ("c", "Copy"): copy}
        if unnamed := [o.title for o in gm.campaign.scenes if o.visited and o.secret]:
            reader.acts = {("p", "Name places"): name_places, **reader.acts}
            reader.banner = chip(
                "p", f"Name the places where they have been: {listed(unnamed, 'and')}"
            )
        if own:
            reader.acts["t", f"Share titles, threads, draws ({len(shared)} of {len(own)})"] = tick
        gm.open(reader)

    _read(gm, "Reading the session…", tell, show)


def write_journal(gm: GmContext) -> None:
    gm.open(JournalPage(gm, lambda: show_story(gm)))
