"""Dice, tables, clocks, preparation, the record and the players' screen, by key."""

from lighthouse_tui.open_campaign import OpenCampaign

MIXED = ("add Mira", "roll Mira body dice=3,4")


def test_any_dice_and_their_odds(play):
    gm = play().press("D4d6kh3+2<tab>1 4 5 6<enter>")
    assert "[(1) 4 5 6] + 2 = 17" in gm.log
    assert "Dice 1d20" in gm.type("d20").log
    assert "7 17% ████" in gm.type("odds dice 2d6").overlay
    gm.press("<escape>").type("2d6r1")
    assert "ro" in gm.dock
    assert "rr" in gm.dock


def test_a_table_is_imported_found_drawn_on_and_used_for_complications(play, tmp_path):
    file = tmp_path / "harbour woes.csv"
    file.write_text("d2;Woe\n1;A net fouls\n2;A net fouls\n")
    gm = play("add Mira").press("Limport<enter>").paste(str(file)).press("<enter>")
    gm.wait_for("overlay", "2 rows").press("<enter>").wait_for("log", "Imported 1 table")
    assert "A net fouls" in gm.press("Lhrbwo<enter>").log

    gm.press("Lhrbwo<ctrl+u>Gfail<enter>c<enter>")
    assert [one.text for one in gm.campaign.outcomes] == ["A net fouls"]


def test_a_progress_clock_ticks_by_key_as_a_cost_and_by_itself(play):
    gm = play(*MIXED).press("CThe tide<tab>4<tab><tab>turn<enter>")
    assert "□□□□ 0/4" in gm.consequences
    assert "■□□□ 1/4" in gm.press("K<enter>").consequences
    assert "■■□□ 2/4" in gm.press("k<enter>").consequences
    assert "■■■□ 3/4" in gm.press(" ").consequences
    assert "The tide: the clock is full!" in gm.press("nt").dock
    assert "■■■□ 3/4" in gm.press("u").consequences


def test_a_clock_needs_only_a_name(play):
    assert "□□□□□□ 0/6" in play().press("CThe tide<enter>").consequences


def test_a_scene_is_prepared_and_started_with_its_npcs(play, tmp_path):
    gm = play().press("P<tab>+Ghoul<tab><tab><tab><tab>7<enter>")
    gm.press("P+The crypt<tab>It is cold<tab>Ghoul x2<enter>").type("start The")
    assert "Scene 1: The crypt" in gm.header
    assert "It is cold" in gm.poll().chooser
    assert [one.pools["hp"].max for one in gm.campaign.characters] == [7, 7]
    assert "Ghoul" in gm.press("P<tab><enter><enter>").campaign.characters[2].name

    sheet = tmp_path / "party.csv"
    sheet.write_text("Name,Hit points\nMira,8\n")
    assert (
        "Mira"
        in gm.press("P<tab><tab>party<enter>")
        .paste(str(sheet))
        .press("<enter>")
        .press("<enter>")
        .party
    )


def test_the_log_is_searched_by_words_character_and_result(play):
    gm = play(*MIXED, "add Bram", 'roll Bram ego "ring the bell" dice=6,6', "next session")
    gm.press("NThe bell cracks<enter>/bell<tab>").wait_for("dock", "2 matches, newest first")
    gm.press("<tab>br").wait_for("dock", "1 match, newest first")
    assert "Session 1 · Scene 1" in gm.overlay
    gm.press("<escape>/<tab><tab><tab>mix").wait_for("dock", "1 match, newest first")
    assert "Mira rolls Body" in gm.overlay
    gm.press("<escape>").type("search bell who=Bram").wait_for("dock", "1 match, newest first")


def test_a_new_session_opens_with_what_went_before(play):
    gm = play("add Mira", 'outcome Mira 4 "Hunted"', "note The *bell* cracks").press("ne")
    assert "The *bell* cracks. Still running Mira: Hunted (this adventure)" in gm.overlay
    assert "The *bell* cracks" in gm.type("recap 1").overlay


SECRETS = (
    'add Mira notes="xnote" skills=lore',
    "add Ghoul npc hp=77 ac=19 attack=88 notes=xlair items=xloot",
    "add Xspy npc secret",
    'outcome Xspy 3 "xlimp"',
    'outcome Mira 3 "xcurse" #all secret',
    'outcome Mira 1 "xblessing" #all boon secret',
    'clock "xdoom" 2 every=turn secret',
    'prepare "xcrypt" notes=xplan npcs=xwight',
    "template xwight",
    "note xwhisper secret",
    "order Xspy Mira Ghoul",
    'roll Mira ego "xpeek" secret dice=4,4',
    'choose injury "xwound"',
    "attack Mira Ghoul melee damage=4 dice=20",
    "attack Ghoul Mira melee damage=1 dice=2",
    "roll Mira body dice=6,6",
    "note Public",
)


def test_the_players_see_the_game_and_no_secret_of_any_kind(play, open_screen):
    gm = play(*SECRETS)
    players = open_screen(watched=OpenCampaign.open(gm.opened.path, "watch"), size=(160, 70))
    seen = players.screen
    gm.press("ntntntnt")
    seen += players.poll().screen + gm.opened.run("recap players").text
    assert "xblessing" not in gm.consequences
    for public in ("Mira rolls Body", "Ghoul", "Public", "Mira acts", "9/10"):
        assert public in seen
    words = ["xnote", "xlair", "xloot", "xspy", "xlimp", "xcurse", "xblessing", "xdoom", "xcrypt"]
    words += ["xplan", "xwight", "xwhisper", "xpeek", "xwound", "77", "19", "88"]
    assert [word for word in words if word in seen.lower()] == []

    gm.press("Vxcurse<enter>Vxwhisper<enter>")
    assert "xcurse" in players.poll().consequences
    assert "xwhisper" in players.log
    gm.press("uu")
    assert "xcurse" not in players.poll().screen


def test_lines_that_were_drawn_leave_the_players_screen_when_their_subject_is_hidden(
    play, open_screen
):
    gm = play("add Mira", "add Xspy npc", "damage Xspy 1")
    players = open_screen(watched=OpenCampaign.open(gm.opened.path, "watch"))
    assert "Xspy" in players.log
    gm.type("set Xspy secret=yes")
    assert "Xspy" not in players.poll().screen


def test_the_players_screen_changes_nothing(play, open_screen):
    gm = play("add Mira")
    saved = gm.opened.path.read_bytes()
    players = open_screen(watched=OpenCampaign.open(gm.opened.path, "watch")).press("rbnsu<delete>")
    assert "Mira" in players.party
    assert gm.opened.path.read_bytes() == saved
