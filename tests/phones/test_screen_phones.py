"""The GM's side of the phones: hosting, calling, offering, and keys that a player cannot upset."""

import asyncio
import socket

import pytest
import segno

from lighthouse_tui.game.audience import player
from lighthouse_tui.game.request import Request
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.settings import remember
from tests.phoning import LOOPBACK, Phone, free_port

PARTY = ("add Mira hp=8", "add Bram hp=8")


@pytest.fixture(autouse=True)
def no_time_passes(monkeypatch):
    """However slow the machine, each key comes straight after the player's step before it."""
    monkeypatch.setattr("lighthouse_tui.tui.controllers.interruptions.monotonic", lambda: 0)


def host(gm):
    return gm.type(f"host address={LOOPBACK} port={free_port()}")


def from_phone(gm, name, command, **arguments):
    """As the server passes it on."""
    who = next(one.ref for one in gm.campaign.characters if one.name == name)
    own = {"who": (int(who),)} if command == "roll" else {}

    async def submit():
        gm.app.screen.controller._submit_for_player(Request(command, own | arguments, player(who)))

    return gm.do(submit())


def rolls(gm, name, *dice):
    return from_phone(gm, name, "roll", stat="body", dice=dice)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_code_on_a_small_screen_is_the_links_own_in_black_on_white(play, theme):
    remember(theme=theme)
    gm = host(play(*PARTY, size=(80, 24))).press("<down>")
    link = gm.app.screen.controller.phones.hosting.seat_links[gm.campaign.characters[1].id]
    wanted = [[*row] for row in segno.make_qr(link, error="L").matrix_iter(border=4)]
    drawn = []
    for strip in gm.app.screen._compositor.render_strips()[: (len(wanted) + 1) // 2]:
        code = strip.crop(1, 1 + len(wanted))
        assert {(one.style.color.name, one.style.bgcolor.name) for one in code} == {
            ("#ffffff", "#000000")
        }
        drawn += [[int(cell not in light) for cell in code.text] for light in ("█▀", "█▄")]
    assert drawn[: len(wanted)] == wanted


def test_f2_hosts_a_phone_shows_as_joined_and_stopping_frees_the_port(play):
    gm = play(*PARTY).press("<f2>").use("Host")
    phone = Phone(next(iter(gm.app.screen.controller.phones.hosting.seat_links.values())))
    gm.do(asyncio.to_thread(phone.listen)).wait_for("overlay", "Mira ◆ joined")
    assert "Mira ◆" in gm.press("<escape>").party and "hosting" in gm.header
    phone.hang_up()
    assert "hosting" not in gm.press("<f2>").use("Stop hosting").header
    socket.create_server((LOOPBACK, phone.port)).close()


def test_a_port_in_use_is_a_message(play):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        gm = play(*PARTY).type(f"host address={LOOPBACK} port={port}")
    assert str(port) in gm.dock and "in use" in gm.dock and not gm.shows("overlay")


def test_a_roll_is_called_for_and_a_result_is_offered_from_the_menu(play):
    gm = play(*PARTY).press("<f2>c+b")
    assert [(one.stat, one.modifier) for one in gm.campaign.calls] == [("body", 1)]
    assert "Mira to roll" in gm.party
    gm.type("ruling Bram mixed").press("<f2>o*1<enter>")
    assert gm.campaign.choices[-1].offered == ("injury",)
    assert "Bram is picking" in gm.chooser


def test_players_results_wait_beside_the_gms_whose_next_key_still_answers_it(play):
    gm = play(*PARTY, "add Odo", "ruling Odo mixed", size=(100, 30))
    rolls(rolls(gm, "Mira", 3, 4), "Bram", 4, 4)
    assert "▸Odo: mixed Mira: mixed Bram: mixed" in gm.chooser
    assert "Odo suffers" in gm.press("i<enter>").log
    assert "Mira suffers" in gm.click("chooser", "Mira:").press("i<enter>").log


def test_a_players_roll_leaves_a_half_typed_form_as_it_is(play):
    gm = rolls(play(*PARTY).press("NThe be"), "Bram", 3, 4)
    assert "Bram rolls Body" in gm.log
    assert "The bell" in gm.press("ll<enter>").log


@pytest.mark.parametrize("pause", range(4))
def test_a_correction_lands_on_its_own_step_whenever_a_player_rolls(play, pause):
    gm = play(*PARTY, "damage Mira 1", "damage Mira 2").press("<tab><up>")
    for at, keys in enumerate([".", "c", "<tab>3<enter>", "<enter>"]):
        if at == pause:
            rolls(gm, "Bram", 6, 6)
        gm.press(keys)
    assert gm.campaign.characters[0].pools["hp"].now == 8 - 3 - 2


def test_a_key_meant_for_a_threat_that_its_player_has_just_paid_answers_nothing_else(play):
    gm = play(*PARTY, "threat Bram 2 body", "threat Mira 2 body")
    from_phone(gm, "Mira", "choose take", on=gm.campaign.choices[-1].number)
    assert "press again" in gm.press("x").dock and len(gm.campaign.choices) == 1


def test_the_selected_outcome_stays_selected_when_a_players_pick_adds_another(play):
    gm = play(*PARTY, "outcome Bram 4 Hunted", "ruling Mira mixed", "offer injury")
    from_phone(gm.press("<tab><tab>"), "Mira", "choose injury", on=gm.campaign.choices[-1].number)
    gm.press("<delete>")
    assert [one.text for one in gm.campaign.outcomes if one.text == "Hunted"] == []
    assert len(gm.campaign.outcomes) == 1


def test_the_next_launch_says_once_that_hosting_has_stopped(play, open_screen):
    gm = host(play(*PARTY))
    path = gm.opened.path
    gm.quit()
    again = open_screen(path)
    assert "F2 brings the phones back" in again.dock and "hosting" not in again.header
    again.quit()
    assert "F2 brings" not in open_screen(path).dock


def test_the_gm_is_told_when_a_players_roll_lets_undone_steps_go(play):
    gm = rolls(play(*PARTY, "note A", "note B").press("uu"), "Mira", 3, 4)
    assert "2 undone steps are let go" in gm.dock


def test_hosting_after_a_restart_is_behind_the_same_tunnel(play, open_screen):
    gm = play(*PARTY).type("host address=127.0.0.1 url=https://game.example.org")
    path, link = gm.opened.path, gm.app.screen.controller.phones.hosting.table_link
    gm.quit()
    again = open_screen(path).press("<down>")
    assert "F2 hosts again" in again.header
    assert "Hosting again" in again.press("<f2>").dock and not again.shows("overlay")
    assert again.app.screen.controller.phones.hosting.table_link == link
    again.type("host off").type("host")
    assert "example.org" not in again.app.screen.controller.phones.hosting.table_link


def test_hosting_again_can_be_declined(play, open_screen):
    gm = host(play(*PARTY))
    path = gm.opened.path
    gm.quit()
    again = open_screen(path).type("host off").press("<f2>")
    assert "Call for a roll" in again.overlay and "host" not in again.header


def test_a_pause_shows_at_once_leaves_the_typing_alone_and_is_cleared_from_the_menu(play):
    gm = host(play(*PARTY, size=(80, 24))).press("<escape>NThe be")
    phone = Phone(next(iter(gm.app.screen.controller.phones.hosting.seat_links.values())))
    gm.do(asyncio.to_thread(phone.post, "/pause", id="one"))
    assert "Someone asks the table to pause. F2 p carries on." in gm.header
    assert "The bell" in gm.press("ll<enter>").log and "pause" in gm.header
    assert "asks the table to pause" in gm.press("<f2>h").dock  # the codes cover the header
    assert "pause" not in gm.press("<escape><f2>p").header + gm.dock + gm.log


def test_a_pause_shows_on_the_players_screen_and_outlasts_a_restart(play, open_screen):
    gm = host(play(*PARTY))
    path, hosting = gm.opened.path, gm.app.screen.controller.phones.hosting
    players = open_screen(watched=OpenCampaign.open(path, "watch"))

    def players_see():
        players.do(poll(players.app.screen.controller))
        return players.header

    async def poll(controller):
        controller.poll()

    assert "pause" not in players_see()
    gm.do(asyncio.to_thread(Phone(next(iter(hosting.seat_links.values()))).post, "/pause", id="a"))
    assert "asks the table to pause" in players_see() and "F2" not in players.header
    gm.quit()
    again = open_screen(path)
    assert "asks the table to pause" in again.header
    assert "pause" not in again.press("<f2><f2>p").header + players_see()


def test_a_code_can_be_turned_for_a_light_terminal_with_no_colours(play):
    gm = host(play(*PARTY, size=(80, 24))).type("host")
    before = [line[1:30] for line in gm.lines("overlay")[:12]]
    after = [line[1:30] for line in gm.press("i").lines("overlay")[:12]]
    assert after == [line.translate(str.maketrans("█▀▄ ", " ▄▀█")) for line in before]


def test_a_typed_answer_goes_to_the_result_in_view(play):
    gm = rolls(play(*PARTY, "ruling Mira mixed"), "Bram", 1, 1).type("choose injury Lame")
    assert [gm.campaign.name_of(one.who) for one in gm.campaign.outcomes] == ["Mira"]


def test_undo_asks_first_just_after_a_player_has_played(play):
    gm = rolls(play(*PARTY).type("damage Mira 2"), "Bram", 1, 1).press("u")
    assert "press again" in gm.dock and "Bram rolls" in gm.log
    assert "Undid: Bram rolls" in gm.press("u").dock


@pytest.mark.parametrize(
    ("dice", "key", "verb"), [((1, 1), "c", "suffers"), ((6, 6), "b", "gains")]
)
def test_a_second_roll_leaves_the_result_that_the_gm_is_answering(play, dice, key, verb):
    gm = rolls(play(*PARTY), "Mira", *dice).press(f"{key}The roof")
    assert f"Mira {verb} The roof" in rolls(gm, "Mira", 6, 6).press("<enter>").log


def test_a_player_cannot_roll_a_failure_away(play):
    gm = rolls(rolls(rolls(play(*PARTY), "Mira", 1, 1), "Mira", 6, 6), "Mira", 3, 4)
    assert [one.result for one in gm.campaign.choices] == ["failure", "mixed"]


def test_a_typed_regrade_asks_first_if_a_player_rolled_during_the_typing(play):
    gm = rolls(play(*PARTY, "roll Bram body dice=1,1").press(":regrade success"), "Mira", 1, 2)
    assert "played meanwhile" in gm.press("<enter>").dock and "regraded" not in gm.log
    assert "Mira is regraded" in gm.press("<enter>").log


def test_enter_meant_for_a_note_that_a_players_result_has_covered_opens_nothing(play):
    gm = play(*PARTY, "prepare Crypt notes=Damp", "start Crypt", size=(80, 24)).poll()
    rolls(gm.press("<shift+tab>"), "Mira", 3, 4).press("<enter>")
    assert "covered the note" in gm.dock and not gm.app.screen.controller.dialog
