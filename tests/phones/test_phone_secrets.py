"""Two stories that differ only in their secrets send the same bytes to every phone."""

import json
import re
from contextlib import closing, suppress
from random import Random

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.web import limits
from tests.phoning import Served
from tests.typist import SHEETS

STATS = {
    "lighthouse": "body", "lumen": "force", "lightspress": "wit", "forged": "prowl", "pbta": "str",
    "ironsworn": "edge", "fate": "fight",
}  # fmt: skip
PUBLIC = (
    "ruling Ada failure; offer", "ruling Ada mixed; offer", "ruling Ada success; offer",
    "threat Ada 3 ego", "threat Ada 3", "call Ada {stat} +1", "call party {stat} difficulty=2",
    "outcome Ada 2 Soaked #wet", "next scene", "whisper Ada Run", "give Ada Coin 3", "add Eel npc",
    "ruling Rat success", "ruling Ada success", "note Rain", "note Slip; strike 1",
    "give Ada Rope; note Rain; correct 2 give Ada Twine",
    "roll Bo {stat} versus=Ada dice=1,1,1,1 against=0,0,0,0",
)  # fmt: skip
SECRET = (
    "add Zz npc secret", "add Zzpal secret", "roll Zz {stat}", "ruling Zz success", "remove Zz",
    "outcome Zz 2 Zzslow", "outcome Ada 4 Zzcurse #zzlore secret", "clock Zzdoom 9 secret",
    "outcome Ada 2 Zzluck #zzlore boon free=1 secret", "note Zz secret", "set Ada notes=Zz",
    "set Rat {stat}=3 items=Zzkey", "ruling Ada failure secret", "threat Zz 3 ego", "threat Zz 3",
    "whisper Bo Zzpsst", "give Zz Zzgem", "thread Zzwho secret", "prepare Zzcrypt",
    "clue Zzwick", "faction Zzring standing=2", "outcome party 3 Zzdebt toward=Zzring",
    "dice 1d6 secret", 'vow "Zzoath" epic secret', "call Bo {stat} secret",
    "draw Rumours", "thread Zzplan", "add Eel npc secret", "add Zzmole npc offstage",
    "note Zzslip secret; strike 1", "move Zzmove success=Zz", "define Zzgem item text=Zz",
    "note Zzslip secret; correct 1 clock Zzlate 4 secret", "roll Ada {stat} secret",
)  # fmt: skip
PROBES = (
    ("roll", {"who": "Zz"}), ("give", {"who": "Zzpal", "item": "x"}), ("roll", {"stat": "Zz"}),
    ("fulfil", {"clock": "Zzoath"}), ("gain", {"track": "Z"}), ("use", {"item": "Zzkey"}),
    ("roll", {"stat": "{stat}", "dice": "777"}), ("attack", {"target": "Zz"}),
    ("attack", {"target": "Zzmole", "stat": "{stat}"}), ("use", {"item": "Coin", "target": "Zz"}),
    ("pass", {"item": "Coin", "to": "Zzpal"}), ("pass", {"item": "Coin", "to": "Zzmole"}),
    ("roll", {"stat": "{stat}", "tags": "zzlore", "dice": "1 " * 9}),
)  # fmt: skip


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    for name in ("ACTIONS_OF_A_LINK", "REQUESTS_OF_A_LINK", "NEW_CONNECTIONS"):
        monkeypatch.setattr(limits, name, limits.Rate(10_000, 10_000))


def plain(text):
    """Without the handles and the server's run, which are random."""
    return re.sub(r'\bh[0-9a-f]{12}\b|data-run="\w+"', "", text)


class Story:
    def __init__(self, serve, game):
        self.gm = serve(f"add Ada {SHEETS[game]}", "add Bo", "add Rat npc", rules=game)
        self.stat, self.ada, self.tv = STATS[game], self.gm.phone("Ada"), self.gm.phone()

    def tell(self, commands):
        with suppress(Refusal):
            return self.gm.run(*commands.format(stat=self.stat).split("; ")).is_step
        return False

    def tap(self, seed):
        """With the same dice in both stories, whatever the secret rolls have used."""
        rng = Random(seed)
        names = sorted(self.ada.buttons("questions")) if rng.random() < 0.7 else []
        self.gm.opened._rng.seed(seed)
        return self.ada.tap(rng.choice(names or sorted(self.ada.buttons()))).body

    def looks(self, rng):
        command, fields = rng.choice(PROBES)
        fields = {name: text.format(stat=self.stat) for name, text in fields.items()}
        return [
            plain(self.ada.get().body),
            plain(self.tv.get().body),
            self.ada.odds(stat=self.stat, tags="zzlore"),
            self.ada.odds("attack", target="Rat"),
            self.ada.odds(command, **fields),
            self.ada.act(command, **fields).body,
        ]


@pytest.mark.parametrize(("seed", "game"), enumerate([*STATS, "lighthouse", "fate"]))
def test_no_secret_moves_a_page_the_odds_or_a_refusal(serve, seed, game):
    rng, one, other, told = Random(seed), Story(serve, game), Story(serve, game), 0
    for turn in range(24):
        told += sum(map(other.tell, rng.choices(SECRET, k=rng.randrange(4))))
        if rng.random() < 0.5:
            assert plain(other.tap(turn)) == plain(one.tap(turn))
        else:
            command = rng.choice(PUBLIC)
            assert other.tell(command) == one.tell(command), command
        assert other.looks(Random(turn)) == one.looks(Random(turn))
    assert told > 12


@pytest.mark.parametrize(("seed", "game"), enumerate(STATS))
def test_a_page_that_is_kept_fresh_is_the_one_that_a_new_hosting_draws(serve, seed, game):
    rng, story = Random(seed), Story(serve, game)
    others = ("undo", "strike 1", "set Rat name=Vole", "set Bo secret=yes", "reveal Bo", "fight")
    for turn in range(6):
        for _ in range(4):
            story.ada.get(), story.tv.get()
            story.tell(rng.choice(PUBLIC + others))
        story.tap(turn)
        story.tell("call off")  # only a running host knows which call another replaced
        kept = plain(story.ada.get().body), plain(story.tv.get().body)
        story.gm.stop(), story.gm.start()
        assert (plain(story.ada.get().body), plain(story.tv.get().body)) == kept


def test_a_secret_sends_nothing_at_all(serve):
    story = Story(serve, "lighthouse")
    story.tap(0), story.tell("threat Ada 3 ego")
    streams = [story.ada.listen(), story.tv.listen()]
    for stream in streams:
        stream.next()
    assert sum(map(story.tell, SECRET)) > 15
    story.ada.get(), story.tv.get()  # which draws them now
    story.tell("note Rain")
    for stream in streams:
        name, sent = stream.next()
        assert (name, [*sent["parts"]]) == ("parts", ["log"]) and "Rain" in sent["parts"]["log"]


@pytest.mark.parametrize("game", ["fate", "lightspress"])
def test_a_call_against_an_npc_tells_nothing_of_their_numbers(serve, game):
    stories = [Story(serve, game) for _ in range(2)]
    for skill, story in enumerate(stories, 2):
        assert story.tell(f"set Rat zzguile={skill}") and story.tell(
            "call Ada {stat} versus=Rat:zzguile"
        )
    pages = [(plain(one.ada.get().body), one.ada.odds(stat=one.stat)) for one in stories]
    assert pages[0] == pages[1] and "against Rat" in pages[0][1] and "%" not in pages[0][1]
    assert "zz" not in (repr(pages) + stories[0].ada.tap(STATS[game].title()).text).lower()


def test_a_secret_thing_cannot_be_picked_by_guessing_its_name(serve):
    gm = serve("add Ada", "add Rat npc", "add Zz npc secret", "clock Tide 4", "clock Zy 4 secret")
    gm.run("ruling Ada mixed", "offer")
    ada = gm.phone("Ada")
    answers = [ada.tap("A foe gets advantage", who=name) for name in ("Zz", "Nobody")]
    answers += [ada.tap("A clock ticks", clock=name) for name in ("Zy", "Nothing")]
    assert {one.text for one in answers} == {"That is no longer there."}


def test_a_bug_is_told_to_the_gm_and_not_to_the_phone(serve, monkeypatch, tmp_path):
    gm = serve("add Ada")
    monkeypatch.setattr("lighthouse_tui.open_campaign.moves.advanced", lambda *given: 1 / 0)
    said = gm.phone("Ada").tap("Body").text
    assert "The GM has been told" in said and "lighthouse-bug" not in said
    [report] = tmp_path.rglob("lighthouse-bug-*")
    assert report.name in gm.opened.take_notices()[0]
    report.unlink()


def test_a_secret_cannot_be_switched_on_by_guessing_its_name(serve):
    ada = serve("add Ada", "outcome Ada 2 Zzluck #lore boon secret").phone("Ada")
    answer = ada.act("roll", stat="body", using="Zz")
    assert "nothing called" in answer.text and "Zzluck" not in answer.text


def test_a_phone_is_not_told_the_name_of_a_save_that_is_only_watched(opened):
    opened.run("add Ada")
    with OpenCampaign.open(opened.path, "screen") as second, closing(Served(second)) as gm:
        said = gm.phone("Ada").act("roll", stat="body").text
    assert "only watching" in said and opened.path.name not in said


def test_the_start_of_a_name_does_not_bring_out_an_npcs_aspect(serve):
    gm = serve("add Ada", "add Rat npc aspects=Zzsly", rules="fate")
    ada = gm.phone("Ada")
    ada.tap("Fight", dice=["−", "−", "0", "0"])
    said = ada.tap("Invoke", named="Zz").text
    assert "Zzsly" not in said + ada.words()


def test_an_effect_that_fails_does_not_suggest_a_secret_name(serve):
    gm = serve("add Ada", "clock Zzdome 4", rules="ironsworn")
    gm.run('move Press stat=edge strong="On. -> tick Zzdome" public')
    gm.run("unclock Zzdome", "clock Zzdoom 4 secret")
    ada = gm.phone("Ada")
    ada.tap("Press", dice=["6", "1", "2"])
    said = ada.tap(next(name for name in ada.buttons("questions") if "Zzdome" in name)).text
    assert "Ask the GM" in said and "Zzdoom" not in said


def test_a_player_throws_no_real_dice_for_a_secret_roll(serve):
    gm = serve("add Ada")
    for hiding, has_boxes in (("", True), ("secret", False)):
        gm.run(f"call Ada body {hiding}")
        ada = gm.phone("Ada")
        on = ada.page().find(attrs={"data-opens": "roll", "data-on": True})["data-on"]
        form = ada.post("/odds", command="roll", on=on, fields={"stat": "body"}).body
        assert ('name="dice"' in json.loads(form)["html"]) == has_boxes
