"""Using and defining things on the screen, in few keys and with no command typed."""

from tests.referee import left, running, sheet

POTION = 'define Potion item does="heal @self 4"'


def test_a_potion_says_what_it_will_do_and_takes_at_most_four_keys(play):
    gm = play("add Ada hp=10", "damage Ada 7", "give Ada Chalk", POTION, "give Ada Potion")
    gm.use("Actions").use("Use")
    assert "Ada regains 4" in gm.screen and left(gm.opened, "Ada", "hp") == 3
    gm.until("<enter>", lambda: left(gm.opened, "Ada", "hp") == 7)
    assert gm.keys_needed <= 4


def test_a_condition_takes_at_most_four_keys_and_shows_on_the_row(play):
    gm = play("add Ada", "add Bo", "define Queasy condition #all adds=-1")
    gm.use("Actions").use("Put a condition").press("q")
    gm.until("<enter>", lambda: running(gm.opened) == ["Queasy"])
    assert gm.keys_needed + 1 <= 4
    [row, *_] = [line for line in gm.lines("party") if "Ada" in line]
    assert "Queasy" in row


def test_an_effect_is_built_by_picking_from_lists(play):
    gm = play("add Ada hp=10", "damage Ada 7", "give Ada Salve").pick("define")
    gm.press("Salve<tab><tab><tab> heal<enter>3<enter>")
    assert "regains 3" in gm.screen and "@self" not in gm.screen
    gm.press("<enter>").type("use Ada Salve")
    assert left(gm.opened, "Ada", "hp") == 6 and not sheet(gm.opened, "Ada").items


def test_a_moves_pick_applies_itself_with_one_key(play):
    move = 'move Wade stat=dex weak="Across, but | It is cold -> damage @self 2 | You are seen"'
    gm = play("add Pell hp=10", move, "roll Pell Wade dice=3,4", rules="pbta")
    assert "Pell loses 2 HP" in gm.chooser
    gm.use("It is cold")
    assert (left(gm.opened, "Pell", "hp"), gm.keys_needed) == (8, 1)


def test_house_rules_are_copied_checked_and_told(play):
    gm = play("add Ada").pick("house rules")
    assert "Lighthouse" in gm.screen
    gm.press("colour = 1<enter><escape>")
    assert "colour" in gm.screen and gm.opened.rules.credit
