"""Links, permissions and limits, against the real server."""

import json
import signal
import socket
import stat
import subprocess
import sys
from types import SimpleNamespace

import pytest
import segno
from click.testing import CliRunner

from lighthouse_tui.cli.program import program
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.web import addresses, limits
from lighthouse_tui.web.addresses import _local_address  # as it is before conftest replaces it
from lighthouse_tui.web.link import Feed
from tests.phoning import LOOPBACK, PATIENCE_SECONDS, Phone, free_port
from tests.referee import left, sheet

CAST = ("add Ada body=1 items=Rope", "add Bo items=Lamp", "add Rat npc")


@pytest.fixture
def gm(serve):
    return serve(*CAST)


def cli(*words):
    return CliRunner().invoke(program, list(map(str, words)))


def raw(phone):
    return socket.create_connection((LOOPBACK, phone.port), PATIENCE_SECONDS)


def sent_at_once(gm, phone, data):
    """A connection whose bytes have all come before the server starts to time it."""

    def send():
        connection = raw(phone)
        connection.sendall(data.encode())
        return connection

    return gm.do(send)


def until_waiting(gm, pages):
    gm.until(lambda: sum(len(one.feed.waiting) for one in gm.hosting._links.values()) == pages)


def until_closed(connection):
    data = b""
    with connection:
        try:
            while chunk := connection.recv(1 << 16):
                data += chunk
        except ConnectionResetError:
            pass
    return data


def test_a_stream_gets_the_whole_page_and_then_only_what_changes(gm):
    stream = gm.phone("Ada").listen()
    assert {"sheet", "rolls", "log", "gear"} <= {*stream.next()[1]["parts"]}
    gm.run("note Rain")
    assert [[*parts] for parts in stream.until("Rain")] == [["log"]]


def test_nothing_is_drawn_inside_the_gms_key(gm, monkeypatch):
    stream, drawn, update = gm.phone("Ada").listen(), [], Feed.publish
    stream.next()
    monkeypatch.setattr(Feed, "publish", lambda *given: (drawn.append(1), update(*given)))
    assert gm.do(lambda: gm.opened.run("note Rain") and len(drawn)) == 0
    stream.until("Rain")
    assert drawn == [1]


def test_the_screen_is_told_who_is_connected(gm, monkeypatch):
    hosting, ada = gm.hosting, sheet(gm.opened, "Ada").id
    streams = [gm.phone(name).listen() for name in ("Ada", "Ada", None)]
    for stream in streams:
        stream.next()
    assert (hosting.connected, hosting.is_watched, gm.changes) == ({ada}, True, 2)
    until_waiting(gm, 3)
    monkeypatch.setattr(limits, "LINGER_SECONDS", 0.01)
    for stream in streams:
        stream.close()
    gm.until(lambda: (hosting.connected, hosting.is_watched, gm.changes) == (set(), False, 4))
    gm.run("add Cy", "add Zz secret", "note Rain")
    assert (len(hosting.seat_links), gm.changes) == (3, 5)


def test_the_same_links_work_next_week_and_after_a_rename(gm, home):
    links = gm.link(), gm.link("Ada")
    gm.stop()
    gm.run("set Ada name=Eve")
    gm.start()
    assert (gm.link(), gm.link("Eve")) == links and "Eve" in Phone(links[1]).words("heading")
    token = links[1].rpartition("/")[2]
    files = [one for one in home.parent.rglob("*.*") if one.is_file()]
    [kept] = [one for one in files if token.encode() in one.read_bytes()]
    assert kept.is_relative_to(home) and stat.S_IMODE(kept.stat().st_mode) == 0o600
    assert segno.make(f"http://192.168.100.100:65535/{token}", "L", boost_error=False).version <= 4


def test_a_link_does_not_pass_to_whoever_inherits_an_id(gm):
    gm.run("add Cy")
    cy, number = gm.phone("Cy"), sheet(gm.opened, "Cy").id
    gm.run("undo")
    assert cy.get().status == 404
    gm.run("redo")
    assert cy.get().status == 200
    gm.run("undo", "add Di")
    assert sheet(gm.opened, "Di").id == number and cy.get().status == 404


def test_links_follow_a_campaign_that_is_saved_elsewhere(gm, tmp_path):
    gm.run(f'saveas "{tmp_path / "moved.toml"}"')
    assert gm.link("Ada") in cli("seats", tmp_path / "moved.toml").output


def test_unseating_shuts_the_old_link_out_at_once(gm):
    old, bo = gm.phone("Ada"), gm.link("Bo")
    stream = old.listen()
    stream.next(), old.page()
    gm.run("unseat Ada", "whisper Ada Psst")
    assert stream.next()[0] == "shut"
    assert old.get().status == old.act("roll", stat="body").status == 404
    assert "Psst" in gm.phone("Ada").words() and gm.link("Bo") == bo and not gm.hosting.connected


def test_unseating_works_while_nothing_is_hosted(gm):
    old = gm.phone("Ada")
    gm.stop()
    gm.run("unseat Ada")
    gm.start()
    assert old.get().status == 404


def test_seats_prints_the_links_only_while_it_is_hosted(gm):
    seats = {name: gm.link(name) for name in ("Ada", "Bo")}
    printed = json.loads(cli("seats", gm.opened.path, "--json").output)
    assert printed == {"table": gm.link(), "seats": seats}
    gm.stop()
    assert "not being hosted" in str(cli("seats", gm.opened.path).exception)


def test_seats_never_prints_the_links_from_before_this_hosting(gm, monkeypatch):
    gm.stop()
    listen, printed = addresses.listen, []

    def ask_then_listen(*arguments):
        printed.append(cli("seats", gm.opened.path))
        return listen(*arguments)

    monkeypatch.setattr(addresses, "listen", ask_then_listen)
    monkeypatch.setattr("lighthouse_tui.storage.seats._LOCK_SECONDS", 0)
    gm.start()
    assert "busy with the links" in str(printed[0].exception)
    assert gm.link("Ada") in cli("seats", gm.opened.path).output


def test_sheets_is_one_page_with_nothing_private(new_campaign, tmp_path):
    opened = new_campaign(
        *CAST, 'add "<i>Cy" notes=Zz', "offstage Bo", "add Zz secret", "whisper Ada Zz",
        "outcome Ada 2 Zz secret", "outcome Ada 3 Limping",
    )  # fmt: skip
    cli("sheets", opened.path, tmp_path / "sheets.html")
    page = (tmp_path / "sheets.html").read_text("utf-8")
    assert all(word in page for word in ("Ada", "Lamp", "&lt;i&gt;Cy", "Limping", "this session"))
    assert not any(word in page for word in ("Zz", "Rat", "<script", "href=", "src=", "<form"))
    assert page.strip() == cli("sheets", opened.path).output.strip()
    assert "never overwritten" in str(
        cli("sheets", opened.path, tmp_path / "sheets.html").exception
    )


def test_a_player_can_do_nothing_to_anyone_else(gm, monkeypatch):
    gm.stop()
    for name in ("ACTIONS_OF_A_LINK", "REQUESTS_OF_A_LINK", "NEW_CONNECTIONS"):
        monkeypatch.setattr(limits, name, limits.Rate(10_000, 10_000))
    gm.start()
    gm.run("threat Bo 3 ego", "call Bo body", "clock Tide 4", "track Luck")
    ada, bo, before = gm.phone("Ada"), gm.phone("Bo"), gm.opened.head
    handles = {one["data-on"] for one in bo.page().select("[data-on]")}
    sound = {"stat": "body", "amount": "1", "pool": "hp", "n": "1", "item": "Lamp"}
    sound |= {"track": "Luck", "state": "degraded", "clock": "Tide", "text": "x", "name": "Lamp"}
    for name, command in commands_for(gm.opened.rules).items():
        fields = {one.name: sound[one.name] for one in command.params if one.name in sound}
        tries = [("", {"who": "Bo"}), ("", {"who": "Rat"}), *((on, {}) for on in handles)]
        for on, more in tries if command.players else [("", {})]:
            assert ada.act(name, on, **fields | more).status == 409, name
    assert ada.act("choose take", **{"on ": "1"}).status == 409
    assert ada.post("/act", command="choose take", fields={"on": "1"}, id="x").status == 409
    assert ada.act("heal", amount="1d6").status == 409
    assert gm.phone().act("roll", stat="body", who="Ada").status == 403
    assert len(handles) == 3 and gm.opened.head == before and not gm.phone().page().button


@pytest.mark.parametrize("closing", ["choose skip", "undo"])
def test_an_answer_to_a_choice_that_has_closed_is_refused(gm, closing):
    ada = gm.phone("Ada")
    gm.run("threat Ada 3 ego")
    button = ada.buttons()["Take it in hit points"]
    gm.run(closing, "threat Ada 3 ego")
    assert "settled" in ada.tap("", button).text and left(gm.opened, "Ada", "hp") == 10
    assert "loses 3 HP" in ada.tap("Take it in hit points").text


def test_a_call_is_answered_once_and_on_the_gms_terms(gm):
    gm.run("rule rolls off", "call Ada body +2 difficulty=2")
    ada = gm.phone("Ada")
    buttons = ada.buttons()
    assert buttons["Ego"].has_attr("disabled") and not buttons["Body"].has_attr("disabled")
    assert "+2 -1 difficulty 2 = 10" in ada.tap("Roll Body", dice="4 4").text
    assert "settled" in ada.tap("", buttons["Roll Body"]).text
    assert "Rolls are off" in ada.tap("Body").text


def test_only_a_call_that_was_waiting_is_said_to_be_replaced(gm):
    ada = gm.phone("Ada")
    gm.run("call Ada body", "call Ada ego", "note Rain")
    assert "This replaces the call for Body." in ada.words("questions")
    ada.tap("Roll Ego")
    gm.run("call Ada body", "call Bo ego")
    assert "asks for Body" in ada.words("questions") and "replaces" not in ada.words("questions")


def test_host_and_origin_are_checked(gm):
    ada, before = gm.phone("Ada"), gm.opened.head
    for name in ("game.invalid", f"game.invalid:{ada.port}", f"{LOOPBACK}:1"):
        assert ada.get(Host=name).status == 421
    for origin in ("http://game.invalid", "null", ""):
        assert ada.act("roll", headers={"Origin": origin}, stat="body").status == 403
    assert ada.post("/changes", {"Origin": "http://game.invalid"}).status == 403
    assert ada.get(Origin="").status == 200 and gm.opened.head == before


def test_a_tunnel_begins_the_links_and_is_let_in(serve):
    port = free_port()
    gm = serve(*CAST, port=port, url="HTTPS://Game.invalid:443/friday/")
    assert gm.link("Ada").startswith("https://game.invalid/friday/")
    ada = Phone(gm.link("Ada"), port)
    assert ada.tap("Body").status == ada.ask("GET", "/friday/phone.js").status == 200
    assert ada.ask("GET", ada.path.removeprefix("/friday")).status == 200


def test_every_reply_has_the_strict_headers_and_no_token(gm, capfd, caplog):
    ada = gm.phone("Ada")
    caplog.set_level(1)
    replies = [ada.get(), ada.get("x"), ada.get("/"), ada.get(Host="x"), ada.act("undo")]
    for reply in [*replies, ada.ask("GET", "/phone.js"), ada.ask("GET", "/")]:
        policy = reply.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy
        assert reply.headers["referrer-policy"] == "no-referrer"
        assert ada.path[1:] not in repr(reply)
    connection = raw(ada)
    connection.sendall(b"nonsense\r\n\r\n")
    assert until_closed(connection).startswith(b"HTTP/1.1 400")
    assert capfd.readouterr() == ("", "") and ada.path[1:] not in caplog.text


def test_all_text_is_escaped(serve, tmp_path):
    odd = "<b id=x>'&"
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "Map.md").write_text(f"\\{odd}\n\n| a |\n|-|\n| \\{odd} |\n", "utf-8")
    gm = serve(
        f'add "{odd}" items="{odd}" skills="{odd}"', f'clock "{odd}" 4', f'next scene "{odd}"',
        f'whisper "{odd}" "{odd}"', f'outcome party 2 "{odd}"', f'call "{odd}" body "{odd}"',
        f'notes "{tmp_path / "notes"}"', "handout Map", f'move "{odd}" mixed="{odd}"',
    )  # fmt: skip
    phone = gm.phone(odd)
    form = json.loads(phone.post("/odds", command="roll", fields={"stat": "body"}).body)["html"]
    for html in (phone.get().body, phone.get("?handout=0").body, gm.phone().get().body, form):
        assert "&lt;b id=x&gt;" in html and "<b id=x" not in html


def test_a_long_handout_gets_a_page_of_its_own(serve, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "Diary.md").write_text("Fog. " * 20_000, "utf-8")
    gm = serve(*CAST, f'notes "{tmp_path / "notes"}"', "handout Diary to=Ada")
    ada = gm.phone("Ada")
    assert len(ada.get().body) < 20_000 and "Fog." in ada.get(ada.page().main.a["href"]).body
    assert gm.phone("Bo").get("?handout=0").status == 404


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"\xff\xfe", 400),
        (b"[" * 3000, 400),
        (b'{"command": "roll", "fields": {"stat": 3}, "id": "1"}', 400),
        (b'{"command": "roll", "fields": {"attempt": "\\ud800"}, "id": "1"}', 400),
        (b'{"command": "roll", "fields": {"attempt": "%b"}, "id": "1"}' % (b"x" * 201), 400),
        (b'{"command": "roll"}', 400),
        (b" " * (limits.BODY_BYTES + 1), 413),
        (b" " * 50_000, 413),
    ],
    ids=range(9),
)
def test_a_malformed_request_is_refused(gm, body, status):
    ada = gm.phone("Ada")
    assert ada.ask("POST", f"{ada.path}/act", body).status == status
    assert ada.tap("Body").status == 200


@pytest.mark.parametrize("command", ["roll", "give", "gain", "item", "choose absorb", "pick"])
def test_odd_fields_are_refused_and_break_nothing(gm, command):
    ada = gm.phone("Ada")
    for value in ([], ["", "x"], "-9", "\x00"):
        names = [one.name for one in commands_for(gm.opened.rules)[command].params]
        assert ada.act(command, **dict.fromkeys({*names} - {"on"}, value)).status == 409
        assert ada.post("/odds", command=command, fields={"stat": value}).status in (200, 409)


def test_a_chattering_phone_is_refused_and_the_others_are_not(serve, monkeypatch):
    monkeypatch.setattr(limits, "REFUSAL_SECONDS", 0)
    monkeypatch.setattr(limits, "ACTIONS_OF_A_LINK", limits.Rate(3, 0))
    monkeypatch.setattr(limits, "REQUESTS_OF_A_LINK", limits.Rate(6, 0))
    gm = serve(*CAST)
    ada = gm.phone("Ada")
    assert [ada.act("damage", amount="1").status for _ in range(4)] == [200, 200, 200, 429]
    assert [ada.get().status for _ in range(2)] == [200, 429]
    assert left(gm.opened, "Ada", "hp") == 7 and gm.phone("Bo").tap("Body").status == 200


def test_past_the_limit_on_pages_a_links_oldest_gives_way(gm, monkeypatch):
    monkeypatch.setattr(limits, "PAGES_OF_A_LINK", 2)
    monkeypatch.setattr(limits, "PAGES", 4)
    streams = []
    for name, waiting in (("Ada", 1), ("Ada", 2), ("Ada", 2), (None, 3), (None, 4)):
        streams.append(gm.phone(name).listen())
        assert streams[-1].next()[0] == "parts"
        until_waiting(gm, waiting)
    assert streams[0].next()[0] == "crowded" and gm.phone().listen().next()[0] == "full"
    assert gm.phone("Bo").listen().next()[0] == "parts"


def test_a_page_that_falls_behind_gets_all_that_it_missed_and_a_quiet_one_a_beat(gm, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 0.01)
    ada = gm.phone("Ada")

    def after(said):
        return json.loads(ada.post("/changes", run=said["run"], version=said["version"]).body)

    first = after({"run": "", "version": 0})
    assert after(first)["parts"] == {}
    gm.run("give Ada Oil"), ada.get(), gm.run("whisper Ada Run"), ada.get()
    assert {*after(first)["parts"]} == {"gear", "whispers", "log"}
    gm.stop(), gm.start()
    assert after(first)["parts"].keys() == first["parts"].keys()


def test_silent_connections_keep_nobody_out_and_are_cut(gm, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 4)
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 3600)
    ada = gm.phone("Ada")
    stream = ada.listen()
    stream.next(), until_waiting(gm, 1)
    silent = [raw(ada) for _ in range(6)]
    assert ada.get().status == 200 and until_closed(silent[0]) == b""
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.05)
    head = "".join(f"{name}: {value}\r\n" for name, value in ada.headers.items())
    unfinished = f"POST {ada.path}/act HTTP/1.1\r\n{head}Content-Length: 9\r\n\r\n{{"
    assert until_closed(sent_at_once(gm, ada, unfinished)) == b""
    gm.run("note Rain")
    stream.until("Rain")
    for one in silent:
        one.close()


@pytest.mark.parametrize("is_cut", [False, True])
def test_a_phone_that_stops_reading_holds_nobody_up_and_is_cut(gm, monkeypatch, is_cut):
    gm.run(*(f"note Omen {number}. {'x' * 9000}" for number in range(40)))
    ada = gm.phone("Ada")
    monkeypatch.setattr(limits, "STALL_SECONDS", 0.01 if is_cut else 3600)
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 3600)
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect((LOOPBACK, ada.port))
        stalled.sendall(
            f"GET {ada.path} HTTP/1.1\r\nHost: {ada.headers['Host']}\r\n\r\n".encode() * 40
        )
        stalled.recv(1)  # it has been let in
        if is_cut:
            gm.until(lambda: not gm.hosting._listener._connections)
        else:
            assert "Omen 39." in gm.phone().words("log")


def test_headers_past_the_limit_are_refused(gm):
    ada = gm.phone("Ada")
    assert ada.get(Padding="x" * (limits.HEAD_BYTES - 500)).status == 200
    assert ada.get(Padding="x" * (limits.HEAD_BYTES + 2_500)).status == 431


def test_one_connection_takes_several_requests_of_any_kind(gm):
    ada = gm.phone("Ada")
    head = "".join(f"{name}: {value}\r\n" for name, value in ada.headers.items())
    connection = raw(ada)
    connection.sendall(
        f"HEAD {ada.path} HTTP/1.1\r\n{head}\r\n"
        f"POST {ada.path}/changes HTTP/1.1\r\n{head}Transfer-Encoding: chunked\r\n\r\n"
        "1\r\n{\r\n1\r\n}\r\n0\r\n\r\n"
        f"GET {ada.path} HTTP/1.0\r\n{head}\r\n".encode()
    )
    replies = until_closed(connection)
    assert (replies.count(b"HTTP/1.1 200"), replies.count(b"<!doctype")) == (3, 1)


def test_a_connection_that_floods_is_read_no_faster_than_its_rate(gm, monkeypatch):
    monkeypatch.setattr(limits, "BYTES_OF_A_CONNECTION", limits.Rate(2_000, 0.001))
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.3)
    ada = gm.phone("Ada")
    request = f"HEAD /icon.svg HTTP/1.1\r\nHost: {ada.headers['Host']}\r\n\r\n"
    connection = sent_at_once(gm, ada, request * 100)
    assert 0 < until_closed(connection).count(b"HTTP/1.1 200") <= 2_000 // len(request)


def test_a_port_in_use_is_a_clear_refusal_and_stopping_frees_it(gm, new_campaign):
    ada, handler = gm.phone("Ada"), signal.getsignal(signal.SIGINT)
    stream = ada.listen()
    with pytest.raises(Refusal, match="being hosted already"):
        gm.start()
    gm.do(lambda: (gm.hosting.stop(), socket.create_server((LOOPBACK, ada.port)).close()))
    in_use = pytest.raises(Refusal, match=f"Port {ada.port} is in use")
    with socket.create_server((LOOPBACK, ada.port)), in_use:
        gm.start()
    gm.start()
    stream.close()
    assert ada.get().status == 200 and signal.getsignal(signal.SIGINT) is handler


@pytest.mark.parametrize(
    "options",
    [{"address": "laptop"}, {"url": "game.invalid"}, {"url": "https://a b"}, {"url": "http://x:y"}],
)
def test_a_bad_address_or_url_is_refused(serve, options):
    with pytest.raises(Refusal, match=r"is not an? (address|URL) such as"):
        serve(**options)


def test_the_usual_address_is_the_local_networks(monkeypatch):
    def picked(**adapters):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in adapters.items()
        ]
        monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
        return str(_local_address())

    others = {"lo": "127.0.0.1", "en1": "169.254.3.4", "en2": ("fe80::1", 0, 2), "wan": "9.9.9.9"}
    assert picked(**others, vboxnet0="192.168.56.1", wlan0="10.0.0.7") == "10.0.0.7"
    assert picked(docker0="172.17.0.1", eth0="10.1.1.1", en0="192.168.1.20") == "192.168.1.20"
    with pytest.raises(Refusal, match="no local network"):
        picked(**others)


def test_nothing_of_the_server_is_loaded_until_it_is_wanted(opened):
    code = (
        "import sys, lighthouse_tui.cli, lighthouse_tui.tui.launch;"
        "print([one for one in sys.modules if one.split('.')[0] in"
        " ('starlette', 'h11', 'jinja2', 'segno', 'ifaddr') or 'lighthouse_tui.web' in one])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
