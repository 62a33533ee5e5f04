"""Two stories that differ only in their secrets look the same to the players."""

import json
from contextlib import suppress
from random import Random

import pytest
from click.testing import CliRunner

from lighthouse_tui.cli.program import program
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.audience import TABLE, player
from lighthouse_tui.game.request import Request
from lighthouse_tui.open_campaign import OpenCampaign
from tests.referee import log, refusal, run, seen_by_players, sheet

CAST = ("add Ada body=1 hp=40", "add Bo hp=40", "add Rat npc hp=900", "clock Tide 99")
# The dice are real ones, because a secret roll would move a seeded source.
PUBLIC = (
    "roll Ada body dice=4,4", "roll Bo ego dice=1,2", "damage Ada 1", "damage Rat 2", "heal Ada 1",
    "attack Ada Rat melee dice=20 damage=1", "attack Rat Bo melee dice=1", "note Rain",
    "outcome Bo 2 Soaked #ego", "outcome party 3 Watched scenes=2", "next scene", "next session",
    "tick Tide", "add Eel npc", "threat Ada 2 ego", "rest Ada", "set Rat notes=Sly",
)  # fmt: skip
SECRET = (
    "add Zz npc secret", "add Zzpair npc secret count=2", "roll Zz ego", "damage Zz 3", "remove Zz",
    "outcome Zz 2 Zzslow", "outcome Ada 2 Zzcurse #lore secret", "amend Ada Zzcurse rating=4",
    "outcome party 1 Zzluck #all boon secret", "clock Zzdoom 9 secret every=scene", "tick Zzdoom",
    "unclock Zzdoom", "note Zz secret", "dice 1d6 secret", "draw Names secret", "set Ada notes=Zz",
    "set Rat ac=7 body=3 items=Zzkey", "heal Rat 1", "spend Rat ego 1", "template Zzghoul hp=3",
    "prepare Zzcrypt notes=Zz",
    "clue Zzwick", "faction Zzring standing=2", "outcome Ada 3 Zzdebt toward=Zzring", "ask Zzwhy",
    "roll Ada ego secret", "threat Zz 3 ego", "ruling Zz mixed",
    "attack Zz Zzpair melee damage=1", "clear Ada Zzcurse", "draw Rumours",
    "thread Zzplan", "add Eel npc secret", "add Zzmole npc offstage", "define Zzgem item text=Zz",
    "move Zzmove success=Zz", "dice 1d4 secret", "outcome Bo 1 Zzhex #lore secret",
)  # fmt: skip


def looks(opened):
    """Everything that the table, and each player, is given."""
    seats = [player(sheet(opened, name).ref) for name in ("Ada", "Bo")]
    return (
        [(opened.view_for(audience), log(opened, audience)) for audience in (TABLE, *seats)],
        opened.reader().recap(None, True),
        opened.reader().story(None, True),
    )


def tell_secrets(opened, rng):
    told = 0
    for command in rng.choices(SECRET, k=rng.randrange(3)):
        try:
            told += opened.run(command).is_step
        except Refusal:
            continue
    return told


@pytest.mark.parametrize("seed", range(6))
def test_no_secret_moves_anything_that_the_players_see(new_campaign, seed):
    rng, plain, other = Random(seed), new_campaign(title="T"), new_campaign(title="T")
    told = 0
    for command in [*CAST, *rng.choices(PUBLIC, k=25)]:
        told += tell_secrets(other, rng)
        plain.run(command)
        other.run(command)
        if len(plain.campaign.characters) > 1:
            assert looks(other) == looks(plain), command
    assert told > 10 and other.campaign != plain.campaign


def steps_back(opened, text):
    """How far back the latest note of those words is."""
    requests = (step.what.request for step in opened.standing_steps())
    return next(n for n, one in enumerate(requests, 1) if one and text in one.arguments.values())


@pytest.mark.parametrize("seed", range(4))
def test_no_secret_shows_through_a_correction(new_campaign, seed):
    rng, plain, other = Random(seed), new_campaign(title="T"), new_campaign(title="T")
    for opened in (plain, other):
        run(opened, *CAST, "note Mark")
    for command in rng.choices(PUBLIC, k=14):
        if tell_secrets(other, rng) and rng.random() < 0.4:
            other.run("strike 1")
        mended = rng.choice(["", "", "note Mark"])
        for opened in (plain, other):
            opened.run(command)
            if mended:  # everything since is played again
                opened.run(f"correct {steps_back(opened, 'Mark')} {mended}")
        assert looks(other) == looks(plain), command


BEARING = (
    "outcome Ada 3 Zzcurse #all secret", "outcome Bo 2 Zzluck #all boon bonus=2 secret",
    "add Zzpal secret", "roll Ada body help=Zzpal", "roll Bo ego secret",
    "choose injury Zzcut secret", "undo",
    "roll Ada body", "roll Bo ego", "attack Ada Rat melee", "accept", "next scene", "strike 1",
    "strike 2", "strike 3", "correct 2 roll Ada ego", "correct 3 note Rain", "regrade mixed",
)  # fmt: skip


@pytest.mark.parametrize("seed", range(4))
def test_a_secret_that_bore_on_rolls_is_never_named_whatever_is_corrected(new_campaign, seed):
    rng, opened, done = Random(seed), new_campaign(*CAST, *["note Rain"] * 9), 0
    for command in rng.choices(BEARING, k=50):
        with suppress(Refusal):
            done += opened.run(command).is_step
        assert "Zz" not in repr(looks(opened)), command
    assert done > 25


@pytest.mark.parametrize("order", ["Zz Ada Bo", "Ada Zz Bo", "Ada Bo Zz", "Zz Ada Zy Bo"])
def test_a_hidden_foes_turn_looks_like_the_turn_before(new_campaign, order):
    plain = new_campaign(*CAST, "order Ada Bo", title="T")
    other = new_campaign(*CAST, "add Zz npc secret", "add Zy npc secret", title="T")
    other.run(f"order {order}")
    has_begun = order.startswith("Ada")
    for _ in range(9):
        assert looks(other) == looks(plain)
        other.run("next turn")
        if not other.campaign.character(other.campaign.acting).secret:
            if has_begun:
                plain.run("next turn")
            has_begun = True
    assert plain.campaign.order.round > 2


@pytest.mark.parametrize("order", ["Ada Zz Bo", "Ada Zz Zy Bo", "Ada Bo Zz"])
def test_waiting_gives_no_hidden_turn_away(new_campaign, order):
    plain = new_campaign(*CAST, "order Ada Bo", "wait", title="T")
    hidden = ("add Zz npc secret", "add Zy npc secret", f"order {order}")
    assert looks(new_campaign(*CAST, *hidden, "wait", title="T")) == looks(plain)


def test_a_hidden_foe_who_waits_is_not_missed(new_campaign):
    hidden = ("add Zz npc secret", "add Zy npc secret", "order Ada Zz Zy Bo", "next turn", "wait")
    plain = new_campaign(*CAST, "order Ada Bo", title="T")
    assert looks(new_campaign(*CAST, *hidden, title="T")) == looks(plain)


def test_the_story_of_a_fall_does_not_name_a_hidden_attacker(new_campaign):
    opened = new_campaign(*CAST, "add Zz npc secret", "attack Zz Bo melee dice=20 damage=50")
    assert "Bo went down" in opened.reader().story(None, True) and "Zz" not in seen_by_players(
        opened
    )
    assert "Zz brought down Bo. (secret)" in opened.run("next session").text


def test_the_story_of_a_fight_keeps_secret_who_was_hidden_then(new_campaign):
    fight = ("add Zz npc secret", "order Ada Zz Bo", "attack Zz Bo melee dice=20 damage=50")
    reader = new_campaign(*CAST, *fight, "reveal Zz").reader()
    story = reader.story(None, True)
    assert "Zz brought down Bo. *(secret)*" in reader.story(None, False)
    assert "Bo went down" in story and "Zz" not in story.replace("Zz was revealed", "")


def make_secret_by_hand(path, name):
    text = path.read_text("utf-8")
    assert f'= "{name}"\n' in text
    path.write_text(text.replace(f'= "{name}"\n', f'= "{name}"\nsecret = true\n', 1), "utf-8")


@pytest.mark.parametrize("is_open", [True, False])
@pytest.mark.parametrize(
    ("making", "removing"),
    [
        ("add Zz npc", "remove Zz"),
        ("outcome Ada 2 Zz", "next scene"),
        ("clock Zz 4", "unclock Zz"),
    ],
)
def test_what_was_hidden_by_hand_stays_hidden_once_it_is_gone(
    new_campaign, making, removing, is_open
):
    opened = new_campaign("add Ada", making)
    assert "Zz" in seen_by_players(opened)
    if not is_open:
        opened.close()
    make_secret_by_hand(opened.path, "Zz")
    with opened if is_open else OpenCampaign.open(opened.path, "script") as playing:
        playing.run(removing)
    assert "Zz" not in seen_by_players(OpenCampaign.open(opened.path, "watch"))


def test_what_is_hidden_and_then_deleted_by_hand_stays_hidden(new_campaign):
    opened = new_campaign("add Ada", "clock Zz 4")
    watcher, clean = OpenCampaign.open(opened.path, "watch"), opened.path.read_text("utf-8")
    without = clean[: clean.index("[[progress]]")] + clean[clean.index("[history]") :]
    for edit in (make_secret_by_hand, lambda path, _: path.write_text(without, "utf-8")):
        edit(opened.path, "Zz")
        opened.poll()
        watcher.poll()
    opened.close()
    assert opened.campaign.progress == watcher.campaign.progress == ()
    for reader in (watcher, OpenCampaign.open(opened.path, "watch")):
        assert "Zz" not in seen_by_players(reader)


def test_the_view_has_no_number_of_an_npc_and_no_note(new_campaign):
    opened = new_campaign(
        "add Ada notes=Zz", "add Rat npc hp=4321 ac=77 items=Zz skills=Zz notes=Zz"
    )
    assert not any(word in repr(opened.view_for(TABLE)) for word in ("Zz", "4321", "77"))
    opened.run("damage Rat 4321")
    assert opened.view_for(TABLE).characters[1].is_down("hp")


def test_show_gives_the_table_or_one_player_their_view(new_campaign):
    opened = new_campaign(
        *CAST, "add Zz npc secret", "threat Ada 3 ego", "order Zz Bo", "note Rain"
    )

    def show(*options):
        return CliRunner().invoke(program, ["show", str(opened.path), "--players", *options])

    table, ada = (json.loads(show("--json", *who).output) for who in ([], ["--as", "ad"]))
    assert (table["pending"], ada["pending"]) == (
        [],
        [{"who": "Ada", "result": "threat", "band": "threat"}],
    )
    assert (table["acting"], table["order"], table["log"][-1]) == ("Bo", ["Bo"], "Rain")
    assert "turn" not in table["clock"] and table["characters"][2]["pools"] == {}
    assert "Rain" in show().output and "Zz" not in show().output + json.dumps(ada)
    assert "No player character is" in str(show("--as", "Rat").exception)


def ask(opened, name, command, **arguments):
    return opened.submit(Request(command, arguments, player(sheet(opened, name).ref)))


def test_a_player_may_roll_and_pay_for_their_own_character(new_campaign):
    opened = new_campaign(*CAST, "outcome Ada 3 Zz #body secret", "threat Ada 3 ego")
    ada = sheet(opened, "Ada").id
    reply = ask(opened, "Ada", "roll", who=(ada,), stat="body", dice=(4, 4))
    assert reply.text == "Ada rolls Body: 4 4 +1 Body = 9 → mixed" and reply.data == {}
    assert "spends 3 Ego points" in ask(opened, "Ada", "choose absorb", on=1).text
    assert next(opened.steps()).what.request.asker == player(ada)


def test_a_player_is_refused_in_words_that_tell_nothing(new_campaign):
    opened = new_campaign(*CAST, "add Zz npc secret", "threat Bo 3 ego", "ruling Ada mixed")
    ada, before = sheet(opened, "Ada").id, opened.campaign
    said = set()
    for command, arguments in [
        *(("roll", {"who": (who,), "stat": "body"}) for who in (2, sheet(opened, "Zz").id, 999)),
        *(("choose take", {"on": number}) for number in (1, 2, 999)),
        ("roll", {"who": (ada,), "stat": "body", "modifier": 5}),
        ("heal", {"who": (2,), "amount": "5"}),
        ("rest", {"who": (ada,)}),
        ("undo", {}),
        ("strike", {"step": 1}),
    ]:
        with pytest.raises(Refusal) as refused:
            ask(opened, "Ada", command, **arguments)
        said.add(str(refused.value))
    assert said == {"Only the GM can do that.", "You can act only for your own character."}
    with pytest.raises(Refusal, match="Only the GM"):
        opened.submit(Request("roll", {"who": ada, "stat": "body"}, TABLE))
    assert opened.campaign == before


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"who": 1, "rating": "3", "text": "x"}, "rating is of the wrong type"),
        ({"who": 1, "rating": 9, "text": "x"}, "from 1 to 5"),
        ({"who": 99, "rating": 3, "text": "x"}, "no longer there"),
        ({"who": 1, "rating": 3}, "is missing"),
        ({"who": 1, "rating": 3, "text": "x", "colour": 1}, "colour is not an option"),
    ],
)
def test_a_request_is_held_to_the_types_in_its_record(new_campaign, arguments, reason):
    opened = new_campaign("add Ada")
    with pytest.raises(Refusal, match=reason):
        opened.submit(Request("outcome", arguments))
    assert "Nothing waits" in refusal(opened, "trigger rest")
    assert run(opened, "history").text == "  1  Ada joins the party"


@pytest.mark.parametrize("is_hidden_later", [False, True])
def test_a_roll_against_someone_hidden_does_not_name_what_they_bear(new_campaign, is_hidden_later):
    foe = "add Zz npc fight=1" + ("" if is_hidden_later else " secret")
    cast = ("add Ada fight=2", foe, "outcome Zz 2 Zzslow #fight bonus=-1")
    opened = new_campaign(*cast, rules="fate")
    assert "their Zzslow" in opened.run("roll Ada fight versus=Zz dice=0 against=0").text
    if is_hidden_later:
        text = opened.path.read_text("utf-8")
        opened.path.write_text(text.replace('name = "Zz"', 'name = "Zz"\nsecret = true'), "utf-8")
        opened.poll()
    assert "Ada" in seen_by_players(opened) and "Zz" not in seen_by_players(opened)


def told_to_ada(opened):
    ada = player(sheet(opened, "Ada").ref)
    view = opened.view_for(ada)
    return view.choices, view.calls, log(opened, ada)


# Each pair of stories differs only in what is the GM's, which `{}` stands for.
@pytest.mark.parametrize(
    ("story", "one", "other"),
    [
        ("call Ada fight versus=Rat against={}", "1,1,1,0", "0,0,0,0"),
        ("call Ada fight versus=Rat:{}", "fight", "notice"),
        ("roll Ada fight versus=Rat dice=0 against={}; offer", "1,1,0,0", "0,0,1,1"),
        ("roll Ada fight versus=Zz dice=0 against={}; offer", "1,1,0,0", "1,1,1,1"),
        ("roll Ada fight versus=Zz dice=0 against={}; invoke Ada Quick", "1,1,1,0", "1,1,1,1"),
        ("roll Rat fight versus=Ada dice={} against=0; invoke Rat Sly", "1,1,1,0", "1,1,1,1"),
        (
            "outcome Ada 2 Zz #all bonus={} secret; roll Ada fight difficulty=0 dice=1; offer",
            -1,
            -2,
        ),
    ],
)
def test_an_opposed_roll_tells_nothing_of_the_other_sides_numbers(new_campaign, story, one, other):
    cast = ("add Ada fight=2 aspects=Quick", "add Rat npc fight=3 notice=3 aspects=Sly")
    cast += ("add Zz npc fight=3 secret",)
    first, second = (
        new_campaign(*cast, *story.format(part).split("; "), rules="fate") for part in (one, other)
    )
    assert told_to_ada(first) == told_to_ada(second)


def test_a_view_has_no_count_that_a_secret_has_moved(new_campaign):
    plain, other = new_campaign(title="T"), new_campaign("add Zz secret items=Zzkey", title="T")
    for opened in (plain, other):
        run(opened, "add Ada items=Rope", "add Bo", "whisper Ada Run", "ruling Ada mixed")
        run(opened, "choose item Rope rating=2", "outcome Ada 1 Sore toward=Bo")
        run(opened, "call Ada body help=Bo toward=Bo")
    views = [one.view_for(player(sheet(one, "Ada").ref)) for one in (plain, other)]
    assert views[0] == views[1]


def test_a_player_whose_character_is_made_secret_can_do_nothing(new_campaign):
    opened = new_campaign(*CAST, "threat Ada 3 ego", "set Ada secret=yes")
    ada = sheet(opened, "Ada")
    assert not opened.view_for(player(ada.ref)).choices
    with pytest.raises(Refusal, match="Only the GM"):
        ask(opened, "Ada", "roll", who=(ada.id,), stat="body")


def test_the_players_log_in_show_leaves_out_whoever_is_offstage(new_campaign):
    opened = new_campaign("add Ada", "add Zz npc", "offstage Zz", "note Rain")
    shown = CliRunner().invoke(program, ["show", str(opened.path), "--players", "--json"]).output
    assert "Rain" in shown and "Zz" not in shown


def test_secret_rolls_do_not_change_the_words_of_a_players_cost(new_campaign):
    told = set()
    for secrets in range(4):
        opened = new_campaign("add Ada", *["ruling Ada mixed secret", "choose skip"] * secrets)
        run(opened, "ruling Ada mixed", "offer")
        told.add(ask(opened, "Ada", "choose injury", on=opened.campaign.choices[-1].number).text)
    assert len(told) == 1


def test_a_player_cannot_make_a_roll_that_is_the_gms(new_campaign):
    opened = new_campaign("add Ada", rules="forged")
    with pytest.raises(Refusal, match="Only the GM"):
        ask(opened, "Ada", "prison", who=(sheet(opened, "Ada").id,))
