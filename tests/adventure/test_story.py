"""The recap that is meant to be sent, and "Previously"."""

EVENING = (
    "add Mira hp=8",
    'next scene "The *tower*"',
    "add Ghoul npc hp=2 count=2",
    "add Zzstalker npc secret",
    "roll Mira body dice=6,6",
    "choose skip",
    'roll Mira body "climb the shaft" dice=3,4',
    'choose injury "Twisted ankle" rating=3',
    'attack Mira "Ghoul 1" melee damage=5 dice=20',
    'note "Zzplan" secret',
    'thread "Who put out the lamp?" public',
    'thread "Zzwho" secret',
    "set Mira name=Mirabel",
)


def test_the_players_story_has_what_was_tried_and_its_cost_and_no_sum_or_secret(new_campaign):
    assert new_campaign(*EVENING, title="Saltmere").run("recap story players").text == (
        "# Saltmere: session 1\n\n"
        "With Mirabel.\n\n"
        "## The \\*tower\\*\n\n"
        "- Mirabel had a go at “climb the shaft”, and managed it, at a price. "
        "Mirabel suffered: Twisted ankle.\n"
        "- Mirabel brought down Ghoul 1.\n\n"
        "## Still open\n\n"
        "- Who put out the lamp?\n"
        "- Mirabel: Twisted ankle (this session)"
    )


def test_the_gms_story_marks_its_secrets(new_campaign):
    lines = new_campaign(*EVENING).run("recap story").text.splitlines()
    assert [line for line in lines if "Zz" in line] == [
        "- Zzplan. *(secret)*", "- Zzwho *(secret)*",
    ]  # fmt: skip


def test_previously_has_a_star_however_much_came_after_it(new_campaign):
    later = [f"note Small talk {n}" for n in range(20)]
    opened = new_campaign("note Ansel has the key", "star", *later, 'thread "Who?" public')
    reminder = tuple(opened.run("next session").reminder())
    assert reminder[:2] == ("Previously", "★ Ansel has the key.")
    assert reminder[-2:] == ("Still open", "  Who?")
    assert len(reminder) < 12


def test_a_star_stays_on_its_step_through_a_correction_and_comes_off_again(new_campaign):
    opened = new_campaign("note First", "note Second", "star", "strike 3")
    assert "★ **Second.**" in opened.run("recap story").text
    opened.run("star")
    assert "★" not in opened.run("recap story").text


def test_saving_the_story_never_overwrites_a_note(opened, tmp_path):
    opened.run("recap story save")
    opened.run("note More")
    opened.run("recap story save")
    first, second = (tmp_path / "campaign.notes" / f"Session 1{end}.md" for end in ("", " (2)"))
    assert "More" not in first.read_text() and "More" in second.read_text()


def test_previously_tells_a_loss_a_cost_and_what_has_just_ended_but_no_bare_scene(new_campaign):
    cost = ("ruling Tobin mixed", 'choose injury "Bad knee" rating=3')
    opened = new_campaign("add Tobin", *cost, "give Tobin Rope", "take Tobin Rope", "next scene")
    assert tuple(opened.run("next session").reminder()) == (
        "Previously", "  Tobin suffered: Bad knee.", "  Tobin got Rope.",
        "  Tobin lost Rope.", "Ended", "  Tobin: Bad knee",
    )  # fmt: skip


def test_an_outcome_is_told_in_its_mended_words(new_campaign):
    opened = new_campaign("add Mira", "outcome Mira 2 Sprian", "amend Mira Sprian text=Sprain")
    assert "Sprian" not in opened.run("recap story").text


def test_previously_keeps_a_fall_and_a_grave_wound_over_later_routine(new_campaign):
    grave = ('roll Tam body "fight the kraken" dice=1,1', 'choose injury "Lost an arm" rating=5')
    routine = [
        one for n in range(8) for one in (f'roll Mira ego "task {n}" dice=3,4', "choose tick Tide")
    ]
    opened = new_campaign("add Tam", "add Mira", "clock Tide 20", *grave, "damage Tam 30", *routine)
    previously = opened.run("next session").text.partition("Still running")[0]
    assert "Lost an arm" in previously and "Tam went down" in previously
    assert "task 7" in previously and "task 0" not in previously


def test_the_story_tells_costs_on_tracks_and_what_was_resisted(new_campaign):
    evening = ('roll Marl prowl "run" dice=2,2', "choose heat", 'resist Marl prowess "duck" dice=1')
    told = new_campaign("add Marl prowl=2", *evening, rules="forged").reader().story(None, True)
    assert "and failed. Crew's Heat rose." in told and "Marl tried to resist: “duck”" in told


FIGHT = (
    "add Mira", "add Pike hp=3", "add Drowned npc count=4 hp=1", "add Zzeel npc secret", "fight",
    *(f'attack Mira "Drowned {n}" melee damage=1 dice=20' for n in range(1, 5)),
    "damage Pike 3", "damage Zzeel 10", "fight off", "die Pike",
)  # fmt: skip


def test_a_fight_is_one_sentence_and_whoever_died_has_still_played(new_campaign):
    opened = new_campaign(*FIGHT)
    assert opened.run("recap story players").text.splitlines()[2:] == [
        "With Mira and Pike.", "",
        "- Mira brought down Drowned 1, 2, 3 and 4, but Pike went down.", "- Pike died.",
    ]  # fmt: skip
    assert "- Zzeel fell. *(secret)*" in opened.run("recap story").text
    assert opened.run("next session").text.count("Drowned") == 1


def test_the_story_varies_its_wording(new_campaign):
    tries = [f'roll Mira body "task {n}" dice=6,6' for n in range(3)]
    lines = new_campaign("add Mira", *tries).run("recap story").text.splitlines()[-3:]
    assert len({one.partition("“")[0] for one in lines}) == 3
    assert len({one.partition("”")[2] for one in lines}) == 3
