"""Getting the players in, and what the GM sends to their phones."""

from functools import partial
from operator import attrgetter

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.choice import for_a_player
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.rules.ruleset import ChoiceRule
from lighthouse_tui.tui.actions import finding, shortcuts
from lighthouse_tui.tui.actions.context import GmContext, copy_text
from lighthouse_tui.tui.dialogs.checklist import Checklist
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import send
from lighthouse_tui.tui.dialogs.menu import Entry, Menu
from lighthouse_tui.tui.dialogs.rolling.roll import CallDialog
from lighthouse_tui.tui.dialogs.seat_codes import SeatCode, SeatCodes
from lighthouse_tui.tui.job import Job
from lighthouse_tui.tui.phones import load_server


def show_menu(gm: GmContext) -> None:
    if gm.phones.was_cut_short:
        _host_again(gm)
        return
    is_hosting, may_roll = bool(gm.phones.hosting), gm.campaign.players_roll
    commands, play = commands_for(gm.rules), gm.scratch()

    def entry(letter: str, label: str, command: str) -> Entry:
        reason = commands[command].why_not(play) if command in commands else "not in this game"
        return Entry(letter, label, partial(gm.perform, command), reason)

    switch = partial(send, gm, "rule rolls", switch="off" if may_roll else "on")
    entries = [
        entry("h", "Show the QR codes" if is_hosting else "Host: let them join by phone", "host"),
        entry("c", "Call for a roll", "call"),
        entry("o", "Offer them the open result's costs", "offer"),
        entry("w", "Whisper", "whisper"),
        Entry("g", "Give a note as a handout", partial(finding.find_handout, gm)),
        Entry("r", f"Switch their own rolls {'off' if may_roll else 'on'}", switch),
        Entry("s", "Their screen in a second terminal", partial(_tell_of_second_terminal, gm)),
        entry("x", "Stop hosting", "host off")
        if is_hosting
        else Entry("a", "Host at an address, port or tunnel", partial(open_form, gm, "host")),
        *([entry("k", "Withdraw the call", "call off")] if gm.campaign.calls else []),
    ]
    if any(one.offered for one in gm.campaign.choices):
        entries.append(entry("t", "Take back the offer", "offer off"))
    if gm.phones.is_paused:
        entries.insert(0, Entry("p", "Carry on after the pause", gm.phones.carry_on))
    gm.open(Menu("The players", entries).floating())


def _host_again(gm: GmContext) -> None:
    """Host again with no codes shown, since the phones still have their links."""

    def start(_: None) -> None:
        gm.commit(Request("host"))

    gm.start(Job("Starting to host…", lambda progress: load_server(), start, opens_dialog=False))


def _tell_of_second_terminal(gm: GmContext) -> None:
    gm.say(f'In a second terminal, run: lighthouse-tui players "{gm.opened.path}"', "accent")


def host(gm: GmContext, request: Request) -> None:
    def start(_: None) -> None:
        gm.commit(request)
        if not job.has_been_left:
            _show_codes(gm)

    job = Job("Starting to host…", lambda progress: load_server(), start, opens_dialog=False)
    gm.start(job)


def _show_codes(gm: GmContext) -> None:
    hosting = gm.phones.hosting
    assert hosting

    def seats() -> list[SeatCode]:
        players = [
            SeatCode(who, gm.scratch().sheet(who).name, link, who in hosting.connected)
            for who, link in hosting.seat_links.items()
        ]
        return [*players, SeatCode(0, "The table's TV", hosting.table_link, hosting.is_watched)]

    copy = partial(copy_text, gm)
    gm.open(SeatCodes(seats, copy, lambda who: send(gm, "unseat", who=gm.scratch().sheet(who))))


def call(gm: GmContext) -> None:
    gm.open(CallDialog(gm, marked=shortcuts.marked(gm)))


def offer(gm: GmContext) -> None:
    if not (choice := gm.choice()):
        raise Refusal("There is no open result to offer.")
    if not (rules := for_a_player(gm.scratch(), choice)):
        raise Refusal("There is nothing to offer on that result.")

    def send_offer(ticked: list[ChoiceRule]) -> None:
        if not ticked:
            raise Refusal("Tick at least one, with Space.")
        send(gm, "offer", choices=[one.name for one in ticked], on=choice.number)

    title = f"{gm.campaign.name_of(choice.who)} may pick"
    gm.open(Checklist(title, rules, attrgetter("shown"), lambda one: True, send_offer))
