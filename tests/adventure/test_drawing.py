import random
import tomllib

import msgspec
import pytest
import tomli_w

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.tables.drawing import draw
from lighthouse_tui.game.tables.table import CellSpan, RandomTable, RangeColumn, TableLink, TableRow


def table(name, *rows, dice=None, columns=()):
    return RandomTable(name, dice or f"1d{max(row.high for row in rows)}", rows, columns)


def drawn(first, *others, faces=None, column=None, seed=1):
    find = {other.name: other for other in (first, *others)}.get
    return draw(first, find, random.Random(seed), faces, column)


PEOPLE = table(
    "People",
    TableRow(1, 1, ("Ansa", "pilot")),
    TableRow(2, 2, ("Berrin", "")),
    columns=("Name", "Trade"),
)


def test_every_row_that_matches_is_drawn():
    weather = table("Weather", TableRow(2, 7, ("Fog",)), TableRow(7, 12, ("Rain",)), dice="2d6")
    assert drawn(weather, faces=[1, 2]).text == "Fog"
    both = drawn(weather, faces=[3, 4])
    assert (both.text, both.rolled.total) == ("Fog; Rain", 7)


def test_a_gap_is_rolled_again_unless_the_dice_are_real():
    gappy = table("Gappy", TableRow(6, 6, ("Fog",)))
    assert {drawn(gappy, seed=seed).rolled.total for seed in range(10)} == {6}
    with pytest.raises(Refusal, match="nothing for a roll of 2"):
        drawn(gappy, faces=[2])


def test_columns_are_shown_together_or_rolled_alone():
    assert drawn(PEOPLE, faces=[1]).text == "Name: Ansa · Trade: pilot"
    assert drawn(PEOPLE, faces=[2]).text == "Name: Berrin"
    assert {drawn(PEOPLE, column="tr", seed=seed).text for seed in range(10)} == {"pilot"}
    with pytest.raises(Refusal, match="no column called"):
        drawn(PEOPLE, column="Age")


def test_embedded_dice_are_rolled_and_other_text_is_left_inert():
    loot = table("Loot", TableRow(1, 1, ("[[3d1+1]] coins\n[[cursed]]\x1b",)))
    assert drawn(loot, faces=[1]).text == "4 coins [[cursed]]␛"


def test_links_are_followed_and_a_missing_table_is_named():
    door = table(
        "Door", TableRow(1, 1, ("A knock",), (TableLink("People", dice="1d1"), TableLink("Moods")))
    )
    assert drawn(door, PEOPLE).text == (
        'A knock → Name: Ansa · Trade: pilot; (import the table "Moods" to draw on it)'
    )


def test_rolling_twice_gives_two_different_rows():
    twice = TableRow(3, 3, ("Twice",), (TableLink(times=2, distinct=True),))
    trouble = table("Trouble", TableRow(1, 1, ("Fire",)), TableRow(2, 2, ("Flood",)), twice)
    texts = {drawn(trouble, faces=[3], seed=seed).text for seed in range(20)}
    assert texts == {"Twice → Fire; Flood", "Twice → Flood; Fire"}


def chain(length, times):
    rows = [TableRow(1, 1, ("on",), (TableLink(str(at + 1), times),)) for at in range(length - 1)]
    return [table(str(at), row) for at, row in enumerate([*rows, TableRow(1, 1, ("end",))])]


def test_depth_and_total_work_are_limited():
    assert drawn(*chain(20, times=1)).text.endswith("end")
    with pytest.raises(Refusal, match="20 tables"):
        drawn(*chain(21, times=1))
    with pytest.raises(Refusal, match="in one draw"):
        drawn(*chain(20, times=3))


def test_a_table_survives_being_saved():
    saved = table(
        "Door",
        TableRow(1, 2, ("a", ""), (TableLink(), TableLink("B", 2, True))),
        columns=("X", "Y"),
    )
    text = tomli_w.dumps(msgspec.to_builtins(saved))
    assert msgspec.convert(tomllib.loads(text), RandomTable) == saved


def test_a_link_with_a_place_is_replaced_by_its_result():
    link = TableLink("People", dice="1d1", column="trade", replaces=CellSpan(0, 8, 14))
    door = table("Door", TableRow(1, 1, ("[[2d1]] People knock",), (link,)))
    assert drawn(door, PEOPLE).text == "2 pilot knock"


def test_a_table_that_has_only_taken_the_name_is_not_drawn_on():
    door = table("Door", TableRow(1, 1, ("",), (TableLink("People", address="folk#^main"),)))
    assert drawn(door, PEOPLE).text == '(import the table "People" to draw on it)'


def test_each_column_of_ranges_has_its_own_rows_and_dice():
    rows = (
        TableRow(1, 4, ("Empty",)),
        TableRow(1, 2, ("Empty",), (), 1),
        TableRow(3, 8, ("Boat",), (), 1),
    )
    regions = (RangeColumn("Coast", "1d4"), RangeColumn("Isles", "1d8"))
    harbour = RandomTable("Harbour", "1d4", rows, range_columns=regions)
    assert drawn(harbour, faces=[3], column="coast").text == "Empty"
    assert drawn(harbour, faces=[3], column="isles").text == "Boat"
    assert drawn(harbour, faces=[8], column="isles").text == "Boat"
    assert drawn(harbour, faces=[3]).text == "Coast: Empty"


def deck(size, dice=None):
    rows = tuple(TableRow(n, n, (f"Card {n}",)) for n in range(1, size + 1))
    return RandomTable("Deck", dice or f"1d{size}", rows, repeats=False)


def test_a_deck_gives_every_card_once_and_then_asks_for_a_reshuffle():
    cards, rng, out, texts = deck(300), random.Random(1), (), set()
    for _ in range(300):
        one = draw(cards, {}.get, rng, out={"Deck": out})
        assert one.text == f"Card {one.rolled.total}"
        out += one.taken["Deck"]
        texts.add(one.text)
    assert len(texts) == 300
    with pytest.raises(Refusal, match="reshuffle"):
        draw(cards, {}.get, rng, out={"Deck": out})


def test_a_deck_is_used_up_even_if_its_dice_cannot_reach_some_cards():
    with pytest.raises(Refusal, match="Every row of Deck has been drawn; reshuffle"):
        draw(deck(3, "1d2"), {}.get, random.Random(1), out={"Deck": (0, 1)})


def test_real_dice_cannot_draw_a_card_that_is_out():
    with pytest.raises(Refusal, match="The 2 of Deck has been drawn"):
        draw(deck(3), {}.get, random.Random(1), [2], out={"Deck": (1,)})


def test_a_link_takes_cards_out_of_a_deck_too():
    hand = table("Hand", TableRow(1, 1, ("",), (TableLink("Deck", times=3),)))
    one = draw(hand, {"Deck": deck(3)}.get, random.Random(1), out={"Deck": (1,)})
    assert sorted(one.taken["Deck"]) == [0, 2]
    assert one.text.endswith("(reshuffle Deck to draw on it)")


def test_an_ordinary_table_has_no_rows_taken_out():
    one = draw(PEOPLE, {}.get, random.Random(1), [2], out={"People": (0,)})
    assert (one.text, one.taken) == ("Name: Berrin", {})


def test_a_table_of_the_first_release_draws_the_same_for_a_seed():
    twice = TableRow(
        41, 56, ("[[1d6]] signs", "x"), (TableLink(times=2, distinct=True), TableLink("People"))
    )
    rows = (TableRow(11, 23, ("Fog", "[[2d4]] hours")), TableRow(31, 36, ("Gulls", "")), twice)
    omens = table("Omens", *rows, dice="1d6*10+1d6", columns=("Sign", "Length"))
    assert [drawn(omens, PEOPLE, seed=seed).text for seed in (0, 1, 3)] == [
        "Sign: 1 signs · Length: x → Sign: Gulls; Sign: Fog · Length: 3 hours; Name: Berrin",
        "Sign: Fog · Length: 5 hours",
        "Sign: 3 signs · Length: x → "
        "Sign: Fog · Length: 5 hours; Sign: Gulls; Name: Ansa · Trade: pilot",
    ]
