"""Every command can be reached from the palette, whatever the game and whatever the names."""

import pytest

from lighthouse_tui.game import registry
from lighthouse_tui.game.arguments import WHO, flag, number, optional, word
from lighthouse_tui.game.events.notes import Noted
from lighthouse_tui.game.sheets.fields import lists_of
from lighthouse_tui.storage.examples import EXAMPLES, copy_example
from tests.referee import names, order, sheet

LEAVE_THE_SCREEN = ("quit", "campaigns")
AWKWARD = ('add "Smith, Jo"', r'add "Al \"Ace\" Roe"', "add Off")

TOTAL = """
[roll]
mechanic = "total"
bands = [
    { result = "failure", to = 6 },
    { result = "mixed", from = 7, to = 9 },
    { result = "success", from = 10 },
]
"""
ONE_STAT = 'stats = [{ name = "grit" }]\n'
HEALTH = 'harm_pool = "health"\npools = [{ name = "health" }]\n'
THIRTY = ", ".join(f'{{ name = "skill{number}" }}' for number in range(30))
UNUSUAL = {
    "no pools, attack or choices": ONE_STAT,
    "a battle without an attack": (
        ONE_STAT + HEALTH + 'battle = { drops = [{ to = 6, pool = "health" }] }'
    ),
    "free stats with a total": "free_stats = { min = -2, max = 3, untrained = 0 }",
    "thirty stats": f"stats = [{THIRTY}]",
}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def play_unusual(play, tmp_path):
    def make(name, *commands, **options):
        path = tmp_path / "house.toml"
        path.write_text(f'title = "House"\n{UNUSUAL[name]}\n{TOTAL}')
        return play(*commands, rules=str(path), **options)

    return make


def try_every_action(gm):
    """`open_screen` fails the test if any of them leaves a bug report."""
    controller = gm.app.screen.controller
    for name in controller.actions:
        if name in LEAVE_THE_SCREEN:
            continue
        if name.startswith("choose "):
            open_a_choice_for(gm, name)
        gm.pick(name).press("<enter>")
        while controller.dialog:
            gm.press("<escape>")


def open_a_choice_for(gm, action):
    who = gm.campaign.characters[0].name
    occasions = {f"choose {rule.name}": rule.on[0] for rule in gm.opened.rules.choices}
    occasion = occasions.get(action, "failure")
    if occasion == "threat":
        gm.type(f'threat "{who}" 2 {"".join(one.name for one in gm.opened.rules.pools[-1:])}')
    else:
        gm.type(f'ruling "{who}" {occasion}')
    assert gm.campaign.choices or not occasions


@pytest.mark.parametrize("game", EXAMPLES)
def test_every_action_opens_and_takes_enter(game, open_screen, tmp_path):
    copy_example(EXAMPLES[game].name, tmp_path / "example.toml")
    try_every_action(open_screen(tmp_path / "example.toml", size=(80, 24)))


@pytest.mark.parametrize("rules", UNUSUAL)
def test_unusual_rules_can_be_played(rules, play_unusual):
    gm = play_unusual(rules, "add Rat npc", size=(80, 24)).press("AMira<enter>r<enter>")
    assert "Mira rolls" in gm.log
    gm.press("?<right>").press("<right>").press("<escape>")
    try_every_action(gm)


def test_a_free_stat_can_be_negative(play_unusual):
    gm = play_unusual("free stats with a total")
    gm.press("AMira<tab><tab><tab>debate -1, hand-to-hand +2, lore 3<enter>")
    assert sheet(gm, "Mira").stats == {"debate": -1, "hand-to-hand": 2, "lore": 3}


def test_a_stat_with_no_letter_left_for_it_rolls_on_a_click(play_unusual):
    gm = play_unusual("thirty stats", "add Mira").press("r<up>").click("chooser", "Skill28")
    assert "Mira rolls Skill28" in gm.log


def test_a_new_record_gets_a_key_a_form_help_completion_and_a_palette_entry(play, own_commands):
    params = [word("who", WHO), optional("times", number("times", 1)), flag("loud", "Loud")]

    @registry.topic("Choices")("cheer", params, key="Z", label="Cheer")
    def cheer(play, who, times=1, loud=False):
        """Cheer someone on."""
        play.record(Noted(f"{who.name} is cheered {times} {loud}"))

    gm = play("add Mira", size=(120, 60))
    assert "Mira is cheered 2 True" in gm.press("Z2<tab> <enter>").log
    assert "Mira is cheered 3 False" in gm.press(":chee<tab>M<tab>3<enter>").log
    assert "Mira is cheered 1 False" in gm.pick("cheer").press("<enter>").log
    assert "Z Cheer" in gm.press("?<right><right>").overlay
    assert "Cheer someone on." in gm.press("<escape><ctrl+p>cheering").dock


def test_the_turn_order_takes_any_name(play):
    gm = play(*AWKWARD).pick("order").press("<enter>")
    assert order(gm) == ["Smith, Jo", 'Al "Ace" Roe', "Off"]
    gm.pick("join").press('<tab>Al "<enter>')
    assert order(gm) == ['Al "Ace" Roe', "Smith, Jo", "Off"]
    gm.press("3").pick("leave").press("<enter>")
    assert order(gm) == ['Al "Ace" Roe', "Smith, Jo"]


def test_damage_takes_names_with_commas_and_quotes(play):
    gm = play(*AWKWARD).press("1d1<enter>").press(" 2 d2<enter>")
    lost = [one.pools["hp"].max - one.pools["hp"].now for one in gm.campaign.characters]
    assert lost == [3, 2, 0]


def test_a_weapon_is_given_by_form(play):
    gm = play(*AWKWARD, rules="lumen").press("1").pick("weapon")
    gm.press('The "Rail" gun<tab>2<tab>near, far<tab>piercing<enter>')
    assert lists_of(gm.campaign.characters[0], gm.opened.rules)["weapons"] == (
        'The "Rail" gun (2 near far piercing)',
    )


def test_an_outcome_is_amended_triggered_and_cleared_by_form(play):
    gm = play(*AWKWARD).press('1o"Cut", deep<enter>oSore<enter>')
    gm.pick("amend").until("<tab>", lambda: "▸ Lasts" in gm.form).press(
        "until the tide turns<enter>"
    )
    assert [one.until for one in gm.campaign.outcomes] == ["the tide turns", ""]
    gm.pick("trigger").press("<right><tab>Smith<enter>")
    assert [one.text for one in gm.campaign.outcomes] == ["Sore"]
    assert gm.pick("clear").press("<enter>").campaign.outcomes == ()


def test_amend_edits_an_outcome_even_when_a_clock_is_listed_first(play):
    gm = (
        play("add Mira", "clock Tide 6", "outcome Mira 2 Sore").pick("amend").press("<tab>4<enter>")
    )
    assert (gm.campaign.outcomes[0].rating, gm.campaign.progress[0].size) == (4, 6)


def test_the_partys_outcome_can_be_removed_with_nobody_there(play):
    gm = play("outcome party 2 Lost").press("<tab><tab><delete>")
    assert gm.campaign.outcomes == ()


def test_skip_closes_the_choice_that_is_shown(play):
    gm = play("add Mira", "add Bram", "ruling Mira mixed", "ruling Bram mixed")
    gm.press("[").pick("choose skip")
    assert names(gm, [choice.who for choice in gm.campaign.choices]) == ["Bram"]


def test_a_table_called_off_is_not_taken_for_the_keyword(play, tmp_path):
    (tmp_path / "off.md").write_text("# Off\n\n| d2 | Result |\n|---|---|\n| 1 | A |\n| 2 | B |\n")
    gm = play("import off.md").pick("complications").press("Off<enter>")
    assert gm.campaign.complications == "Off"


def test_the_campaign_and_its_rules_are_changed_by_form(play):
    gm = play().pick("campaign").press('Salt, "Sea"<tab><tab>12<enter>')
    assert (gm.campaign.title, gm.campaign.clock.session) == ('Salt, "Sea"', 12)
    assert gm.pick("rules").press("lumen<tab> <enter>").opened.rules.title == "LUMEN"


def test_a_space_goes_on_from_what_a_field_offers(play):
    gm = play('campaign title="Night Mail"').press("<ctrl+o>").press("<ctrl+r> Express<enter>")
    assert "Night Mail Express" in gm.overlay
