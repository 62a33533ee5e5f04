"""Reading what the GM types: names, quotes, options, slips, and what could come next."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.language.completion import complete
from lighthouse_tui.game.language.line import quote, quote_if_needed, split_line
from lighthouse_tui.game.language.parser import read_request
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.storage.rulesets import SHIPPED, read_ruleset, shipped_text
from lighthouse_tui.storage.saves import parse_save
from tests.referee import acting, cast, left, log, order, refusal, roll, run, running, sheet

QUICK = settings(
    max_examples=40, derandomize=True, deadline=None, database=None,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
ANY_CHARACTER = st.characters()  # halves of surrogate pairs included
AWKWARD = [
    "off", "secret", "keep", "a=b", "#1", "ac=3", "hp=3", "+2", "Hale, the Elder", 'Jo "Knuckles"',
    "D'Arcy", "“Doc”", "C:\\", "[/] 雪",
]  # fmt: skip


def scratch(opened):
    return opened.scratch()


def offers(opened, line):
    return complete(scratch(opened), line).options


def test_any_letter_case_and_any_unique_prefix_will_do(new_campaign):
    opened = new_campaign("ADD Éowyn BODY=2", "add Ann", "add Anna", "add Annika")
    assert roll(opened, "Roll éo BODY Adv DICE=1,2,3")["total"] == 7
    assert opened.run("damage ann 1").text.startswith("Ann loses")
    assert refusal(opened, "damage an 1") == '"an" could be Ann, Anna or Annika.'


def test_a_slip_is_refused_with_its_cause(new_campaign):
    opened = new_campaign("add Ysolde")
    for command, reason in {
        "rol Ysolde body": "Did you mean roll?",
        "roll Ysodle body": "Did you mean Ysolde?",
        "roll Ysolde bdy": "Did you mean body?",
        "roll Ysolde body spnd": "Did you mean spend?",
        "roll Ysolde body dificulty=2": "Did you mean difficulty=?",
        "roll Ysolde body dice=1,1 dice=2,2": "dice= is given twice.",
        'roll Ysolde body #"#"': "A tag needs a word",
        "roll Ysolde": "STAT is missing",
        "outcome Ysolde 2 #climbing": '"TEXT" is missing',
        "outcome Ysolde 2 Bad knee": "Words go together in quotes",
        "rest prty": "Did you mean party?",
        "set Ysolde hp=lots": "must be a whole number",
        'note "Unfinished': "never closed",
        "add PARTY": "cannot be a name",
        "add ysolde": "Ysolde already",
        "  ": "empty",
    }.items():
        assert reason in refusal(opened, command), command


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_in_quotes_is_never_mistaken_for_anything_else(new_campaign, name):
    typed = quote(name)
    opened = new_campaign(
        "add Zed", f"add {typed} ac=15", f"order {typed} Zed", f"damage Zed,{typed} 2"
    )
    assert (cast(opened), acting(opened), left(opened, name, "hp")) == (
        ["Zed", name],
        name,
        8,
    )
    assert roll(opened, f"attack Zed {typed} melee dice=14")["result"] == "miss"
    completed = next(one for one in offers(opened, "order Zed ") if one != "Zed")
    opened.run(f"order Zed {completed}")
    assert tuple(order(opened)) == ("Zed", name)


def test_inside_quotes_only_an_escaped_quote_is_special(opened):
    run(opened, "outcome party 2 “It's #1, a=b secret”", r'outcome party 2 "The \"Eye\" \n"')
    assert running(opened) == ["It's #1, a=b secret", r'The "Eye" \n']


def test_a_list_field_is_split_at_every_comma(opened):
    opened.run('add Ysolde skills=ropes, knots items="Oil, Storm lantern" npc')
    ysolde = sheet(opened, "Ysolde")
    assert (ysolde.lists["skills"], ysolde.npc) == (("ropes", "knots"), True)
    assert [item.name for item in ysolde.items] == ["Oil", "Storm lantern"]


def test_a_note_needs_no_quotes(opened):
    run(opened, "note The tide = rising, #3", "note Behind the clock secret", "note secret")
    assert [(one.text, one.secret) for one in log(opened)] == [
        ("The tide = rising, #3", False), ("Behind the clock", True), ("secret", False),
    ]  # fmt: skip


def test_dice_typed_alone_just_roll(opened):
    assert roll(opened, "(2d6 + 1) * 2 dice=3, 4") == {"dice": (3, 4), "kept": (3, 4), "total": 16}


def test_npcs_with_one_name_are_numbered_around_those_present(opened):
    run(opened, "add Rat npc", "add Rat npc count=2", "add Rat npc", 'remove "Rat 2"')
    opened.run("add Rat npc count=3")
    assert cast(opened) == ["Rat", "Rat 1", "Rat 3", "Rat 2", "Rat 4", "Rat 5"]


def test_completion_offers_what_fits_here(new_campaign):
    opened = new_campaign("add Ysolde skills=ropes", 'add "Hale, the \\"Elder\\""')
    hale = '"Hale, the \\"Elder\\""'
    assert offers(opened, "reg") == ["regrade"]
    assert offers(opened, "choose in") == ["injury"]
    assert offers(opened, "roll ys a") == ["awareness"]
    assert offers(opened, "roll ys body #") == ["#ropes"]
    assert offers(opened, 'damage "Hale, the \\"E') == [hale]
    assert offers(opened, "damage Ysolde,h") == [f"Ysolde,{hale}"]


def test_completion_offers_nothing_for_what_cannot_be_done_now(new_campaign):
    opened = new_campaign("add Sable items=Visor", rules="lumen")
    assert offers(opened, "share Sable ") == offers(opened, "choose item ") == []


@QUICK
@given(st.lists(st.text(ANY_CHARACTER) | st.text('"“”„\\ ,=#a')))
def test_quoted_text_comes_back_as_it_was(texts):
    for quoted in (quote, quote_if_needed):
        assert [word.text for word in split_line(" ".join(map(quoted, texts)))] == texts


@pytest.mark.parametrize("rules", SHIPPED)
def test_no_text_makes_the_parser_raise_anything_but_a_refusal(new_campaign, rules):
    opened = new_campaign("add Ada items=Rope", "clock Tide 4", "outcome Ada 2 Lame", rules=rules)
    commands = commands_for(opened.rules)
    pieces = st.sampled_from(
        [" Ada", " party", " body", " flow", " 2", " 1d6", " dice=", " secret", *' "“,=#+\\']
    )

    @settings(QUICK, max_examples=15)
    @given(st.lists(pieces | st.text(ANY_CHARACTER, max_size=4), max_size=8).map("".join))
    def reading(ending):
        for line in [ending, *(f"{name} {ending}" for name in commands)]:
            assert 0 <= complete(scratch(opened), line).start <= len(line)
            with suppress(Refusal):
                assert read_request(scratch(opened), line).name in commands

    reading()


# A place in a file, as a share of its lines, and what the value on that line becomes.
VALUES = ["0", "-1", "9" * 30, "1.5", "true", '""', '"x"', "[]", "[[]]", "{}", "[{}]", "1979-05-27"]
DAMAGE = st.lists(
    st.tuples(st.integers(0, 999), st.sampled_from(VALUES) | st.text(ANY_CHARACTER, max_size=8)),
    max_size=3,
)


def damaged(data, damage):
    lines = data.decode().split("\n")
    for share, value in damage:
        at = share * len(lines) // 1000
        key, sign, _ = lines[at].partition("=")
        lines[at] = f"{key}= {value}" if sign else value
    return "\n".join(lines).encode(errors="surrogatepass")


def test_no_text_makes_the_save_reader_raise_anything_but_a_refusal(new_campaign):
    opened = new_campaign(
        "add Ada items=Rope", "add Rat npc", "order Ada Rat", "attack Ada Rat flow", "clock Tide 4",
        "outcome Ada 2 Lame", "set Rat secret=yes", "roll Ada flow", rules="lumen",
    )  # fmt: skip
    whole = opened.path.read_bytes()

    @settings(QUICK, max_examples=80)
    @given(DAMAGE.map(lambda damage: damaged(whole, damage)) | st.binary())
    def reading(data):
        try:
            assert parse_save(data, opened.path).rules.title == "LUMEN"
        except Refusal as error:
            assert opened.path.name in str(error)

    reading()


@QUICK
@given(st.sampled_from(SHIPPED), DAMAGE)
def test_no_text_makes_the_ruleset_reader_raise_anything_but_a_refusal(tmp_path, rules, damage):
    path = tmp_path / "house.toml"
    path.write_bytes(damaged(shipped_text(rules).partition(b"[[suggestions]]")[0], damage))
    try:
        assert read_ruleset(path)[0].roll.results
    except Refusal as error:
        assert "house.toml" in str(error)
