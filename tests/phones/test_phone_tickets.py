"""A tap is played at most once, and its phone is told truly what became of it."""

import json

import pytest

from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.web import limits
from tests.referee import left


@pytest.fixture
def gm(serve):
    return serve("add Ada", "add Bo")


@pytest.fixture
def send(gm):
    """Sends one and the same tap, each time that it is called."""
    ada = gm.phone("Ada")
    tap = {"command": "damage", "fields": {"amount": "1"}, "id": "one"}
    tap["run"] = ada.page().body["data-run"]
    return lambda **more: ada.post("/act", **tap | more)


def hp(gm):
    return left(gm.opened, "Ada", "hp")


def restart(gm):
    """Of the whole program: nothing is kept but the files."""
    gm.stop()
    gm.opened.close()
    gm.opened = OpenCampaign.open(gm.opened.path, "screen")
    gm.start()


def test_a_tap_that_is_sent_again_is_played_once_and_a_new_one_again(gm, send):
    first = send()
    assert (first.status, send().body, send(age=999).body, hp(gm)) == (200, *[first.body] * 2, 9)
    assert send(id="two").status == 200 and hp(gm) == 8


def test_after_a_restart_the_log_says_what_became_of_a_tap(gm, send):
    first = send()
    gm.run("note Rain")
    restart(gm)
    assert send().body == first.body and "was not done" in send(id="lost").text and hp(gm) == 9
    gm.opened.close()


def test_a_tap_is_not_played_again_when_its_seat_goes_and_comes_back(gm, send):
    send()
    gm.run("remove Ada", "undo")
    assert send().status == 200 and hp(gm) == 9


@pytest.mark.parametrize("command", ["undo", "strike 1"])
def test_a_tap_that_the_gm_took_back_is_not_reported_as_made(gm, send, command):
    send()
    gm.run(command)
    assert (send().status, hp(gm)) == (409, 10) and "taken it back" in send().text


def test_a_tap_that_the_gm_corrected_is_reported_as_it_now_stands(gm, send):
    send()
    gm.run("correct 1 damage Ada 3")
    assert "loses 3 HP" in send().text and hp(gm) == 7


def test_a_late_tap_is_not_played_and_nor_is_a_copy_that_was_sent_earlier(gm, send):
    assert "was not done" in send(age=limits.TAP_SECONDS + 1).text
    assert (send(age=0).status, hp(gm)) == (409, 10)


def test_a_refused_tap_stays_refused(gm, send):
    roll = {"command": "roll", "fields": {"stat": "body"}}
    gm.run("rule rolls off")
    assert "Rolls are off" in send(**roll).text
    gm.run("rule rolls on")
    assert "Rolls are off" in send(**roll).text and send(**roll, id="two").status == 200


def test_a_tap_too_far_back_to_find_is_not_said_to_be_undone(gm, send, monkeypatch):
    monkeypatch.setattr(limits, "STEPS_SEARCHED", 2)
    send()
    gm.run("note A", "note B")
    assert "to tell whether" in send().text and hp(gm) == 9


def test_a_bug_after_the_step_does_not_get_it_played_twice(gm, send, tmp_path):
    def fail():
        gm.opened.unsubscribe(fail)
        raise ZeroDivisionError

    gm.opened.subscribe(fail)
    assert [send().status, send().status, hp(gm)] == [500, 200, 9]
    [report] = tmp_path.rglob("lighthouse-bug-*")
    report.unlink()


def test_the_pages_update_carries_the_receipt_to_that_link_alone(gm, send):
    streams = [gm.phone(name).listen() for name in ("Ada", "Bo")]
    for stream in streams:
        stream.next()
    receipt = json.loads(send().body)
    assert [one.next()[1]["receipts"] for one in streams] == [{"one": receipt}, {}]
