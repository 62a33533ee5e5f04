"""Anyone may ask the table to pause, and nothing says who did."""

import json
import re

import pytest

from lighthouse_tui.web import limits

PAUSED = "Someone has asked the table to pause."
SEATS = ("Ada", "Bo", None)


@pytest.fixture
def gm(serve):
    return serve("add Ada", "add Bo")


def test_every_page_is_sent_the_same_whoever_asked_and_no_file_changes(serve, tmp_path):
    def files():
        return {one: one.read_bytes() for one in tmp_path.rglob("*") if one.is_file()}

    def sent_when_asked_by(name):
        gm = serve("add Ada", "add Bo")
        streams, before = [gm.phone(one).listen() for one in SEATS], files()
        for stream in streams:
            stream.next()
        reply = gm.phone(name).post("/pause", id=f"from-{name}")
        sent = [reply.body, *(json.dumps(one.next()[1] | {"run": ""}) for one in streams)]
        sent += [re.sub(r'data-run="\w+"', "", gm.phone(one).get().body) for one in SEATS]
        assert all(PAUSED in one for one in sent[1:]) and not gm.opened.take_notices()
        gm.do(gm.hosting.pause.clear)
        assert files() == before and PAUSED not in gm.phone().words()
        return sent

    assert sent_when_asked_by("Ada") == sent_when_asked_by("Bo")


def test_the_rate_is_the_whole_tables_and_joining_a_pause_is_free(serve, monkeypatch):
    monkeypatch.setattr(limits, "PAUSES", limits.Rate(2, 0))
    gm = serve("add Ada", "add Bo")
    ada, bo = gm.phone("Ada"), gm.phone("Bo")
    for number in range(2):
        assert [ada.post("/pause", id=f"{number}-{more}").status for more in range(3)] == [200] * 3
        gm.do(gm.hosting.pause.clear)
    assert [one.post("/pause", id="last").status for one in (ada, bo)] == [429, 429]
    assert not gm.hosting.pause.is_on


def test_a_request_that_comes_again_does_not_pause_again(gm):
    gm.phone("Ada").post("/pause", id="one")
    gm.do(gm.hosting.pause.clear)
    assert gm.phone("Ada").post("/pause", id="one").status == 200 and not gm.hosting.pause.is_on


def test_a_pause_outlasts_a_restart(gm):
    gm.phone("Ada").post("/pause", id="one")
    gm.stop(), gm.start()
    assert PAUSED in gm.phone("Bo").words()
    gm.do(gm.hosting.pause.clear)
    gm.stop(), gm.start()
    assert PAUSED not in gm.phone("Bo").words()


def test_the_tables_link_cannot_ask(gm):
    assert gm.phone().post("/pause", id="one").status == 403 and not gm.hosting.pause.is_on
