"""Characters from spreadsheets, notes, Foundry and Fari."""

import json

import pytest

from tests.referee import left, refusal, running, sheet

CLEAN = 'Name,HP,Skills\nZoë,8,"climbing,lore"\nBram,9,\n'


@pytest.fixture
def recruit(tmp_path, new_campaign):
    def recruit(text, rules="lighthouse", name="party.csv", encoding="utf-8", then="run"):
        text = text if isinstance(text, str) else json.dumps(text)
        (tmp_path / name).write_bytes(text.encode(encoding))
        opened, line = new_campaign(rules=rules), f'recruit "{tmp_path / name}"'
        if then == "refusal":
            return refusal(opened, line)
        return opened, opened.run(f"{line} preview" if then == "preview" else line).text

    return recruit


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace("\n", "\r\n"), "cp1252"),
        ("Name\tHP\tSkills\rZoë\t8.0\tclimbing,lore\rBram\t9.00", "utf-16"),
        ("sep=;\nCharacter;hit_points:;SKILLS\nZoë;8,0;climbing,lore\n;;\nBram;9;", "utf-8"),
        (f"Our party,,\n\n{CLEAN}Name,HP,Skills\nTotal,17,\n\nSaved on Tuesday\n", "utf-8"),
        (', Skills , Name, HP\n, "climbing,lore", Zoë , \'8\n,, Bram, 9', "utf-8"),
        (
            "| Name | HP | Skills |\n|---|--:|---|\n| Zoë | 8 | climbing,lore |\n| Bram | 9 | |",
            "utf-8",
        ),
        ("Name,Zoë,Bram\nMax HP,8,9\nSkills,climbing; lore,", "utf-8"),
        ("PC,Health,Skill 1,Skills 1,Skills 2\nZoë,8 (2d6),,climbing,lore\nBram,9/9,,,", "utf-8"),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_written(recruit, text, encoding):
    opened, _ = recruit(text, encoding=encoding)
    read = [(o.name, o.pools["hp"].max, o.lists.get("skills")) for o in opened.campaign.characters]
    assert read == [("Zoë", 8, ("climbing", "lore")), ("Bram", 9, None)]


@pytest.mark.parametrize(
    "text", ["Name,HP\nAda,5/8", "Name,HP,Max HP\nAda,5,8", "Name,HP max,Current HP\nAda,8,5"]
)
def test_a_pool_may_say_where_it_stands(recruit, text):
    pool = sheet(recruit(text)[0], "Ada").pools["hp"]
    assert (pool.now, pool.max) == (5, 8)


def test_what_is_not_understood_is_named_and_kept(recruit):
    opened, said = recruit("Name,Skils,\nZoë,lore,x\n,lore,")
    assert "kept in the notes: Skils (did you mean skills?)" in said
    assert "Column 3 was ignored" in said and "Line 3 was skipped" in said
    assert sheet(opened, "Zoë").notes == "Skils: lore"


def test_a_preview_takes_nobody(recruit):
    opened, said = recruit("Name,Edge,Health,Momentum\nAna,2,3,−1", "ironsworn", then="preview")
    assert "3/5" in said and "Momentum -1" in said and not opened.campaign.characters


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("Zoë,8\nBram,9", "needs a row of headings"),
        ("Name,HP\n", "no characters"),
        ("Name,HP,Hit points\nZoë,8,9", "both give hp"),
        ("Name,Skills\nZoë,climbing,lore", "more cells"),
        ('Name,Skills\nZoë,"lore\nBram,sailing', "Line 2 opens a quote"),
        ("Name;HP\nZoë;1.000", "line 2"),
        ("Name;HP\nZoë;8,5", "line 2"),
        ("Name,HP\nZoë,9/8", "line 2"),
    ],
)
def test_an_unclear_sheet_is_refused_with_the_cause(recruit, text, message):
    assert message in recruit(text, then="refusal")


@pytest.mark.parametrize(
    "cell",
    [
        "Rope, Gold x1,200, Bow (worn; old)",
        "Rope; Gold x1200;Bow (worn; old)",
        "- Rope\r\n- Gold x1,200\r\n\r\n- Bow (worn; old)",
        "Rope,\nGold x1200,\nBow (worn; old)",
    ],
)
def test_a_list_in_a_cell_may_go_by_commas_semicolons_or_lines(recruit, cell):
    opened, said = recruit(f'Name,Items\nAda,"{cell}"')
    assert [o.name for o in sheet(opened, "Ada").items] == ["Rope", "Gold x1200", "Bow (worn; old)"]
    assert ("1,200 was read as one number" in said) == ("1,200" in cell)


def test_in_fate_only_ratings_are_skills(recruit):
    text = 'Name,High Concept,Age,Fight,Skills\nJo,"Tired, honest",4,Good (+3),"Lore +2, +1 Will"'
    jo = sheet(recruit(text, "fate")[0], "Jo")
    assert jo.stats == {"fight": 3, "lore": 2, "will": 1} and jo.notes == "Age: 4"
    assert jo.lists["aspects"] == ("Tired, honest",)


@pytest.mark.parametrize(
    "text",
    [
        "---\ntags: [pc]\nedge: 3\nhealth: 2\nwounded: true\nsupply: 4\n---\nSome words: here",
        "---\nstats:\n  edge: 3\nhealth: {value: 2, max: 5}\nimpacts: [Wounded]\nsupply: 4\n---",
        "# Odo\n\n- **Edge:** 3\n- Health:: 2\n| Supply | 4 |\n\nDebilities: wounded",
    ],
)
def test_a_note_is_one_character(recruit, text):
    opened, _ = recruit(text, "ironsworn", "Odo.md")
    (odo,) = opened.campaign.characters
    assert (odo.name, odo.stats["edge"], odo.pools["health"].now) == ("Odo", 3, 2)
    assert running(opened) == ["Wounded"] and opened.campaign.party_tracks == {"supply": 4}


def test_iron_vault_gives_assets_and_the_experience_that_is_left(recruit):
    text = (
        "---\nname: Odo\nxp_added: 1\nxp_spent: 3\nQuests_XPEarned: 4\nQuests_Progress: 9\n"
        "assets:\n  - id: asset:x/path/sea_dog\n    abilities: [true, false, true]\n---"
    )
    odo = sheet(recruit(text, "ironsworn", "a.md")[0], "Odo")
    assert odo.tracks == {"xp": 2, "quests": 9} and odo.learned["sea dog"].parts == (1, 3)


def test_a_foundry_actors_scores_become_modifiers(recruit):
    scores = {"str": {"value": 16}, "dex": {"value": 8}, "con": {"value": 12}}
    system = {"abilities": scores, "attributes": {"hp": {"value": 7, "max": 22}}}
    items = [{"name": "Torch", "type": "equipment", "data": {"quantity": 3}}]
    opened, _ = recruit(
        {"name": "Omar", "type": "character", "data": system, "items": items}, "pbta", "a.json"
    )
    omar = sheet(opened, "Omar")
    assert [omar.stats[one] for one in scores] == [2, -1, 0] and left(opened, "Omar", "hp") == 7
    assert [(one.name, one.count) for one in omar.items] == [("Torch", 3)]


def test_a_blades_actor_has_its_numbers_inside_lists(recruit):
    skills = {"hunt": {"label": "BITD.SkillsHunt", "value": [2]}}
    system = {
        "attributes": {"insight": {"skills": skills}},
        "stress": {"value": [4]},
        "vice": "Dice",
    }
    vex = sheet(
        recruit({"name": "Vex", "type": "character", "system": system}, "forged", "a.json")[0],
        "Vex",
    )
    assert (vex.stats["hunt"], vex.tracks["stress"]) == (2, 4)


def test_a_fari_sheet_is_read_by_its_labels(recruit):
    def section(label, kind, *blocks):
        return {
            "label": label,
            "blocks": [{"type": kind, "label": a, "value": b} for a, b in blocks],
        }

    boxes = [{"label": "1", "checked": one} for one in (True, False, False)]
    sections = {
        "left": [
            section("Aspects", "Text", ("High Concept", "<b>Loud</b>, late"), ("Trouble", ""))
        ],
        "right": [
            section("Stress", "SlotTracker", ("Mental", boxes)),
            section("Skills", "Skill", ("Notice", "2"), ("Drive", "")),
            section("Consequences", "Text", ("Mild", "Winded")),
        ],
    }
    jo = sheet(
        recruit({"name": "Jo", "pages": [{"sections": sections}]}, "fate", "a.json")[0], "Jo"
    )
    assert (jo.stats, jo.lists["aspects"], jo.tracks["mental"]) == (
        {"notice": 2},
        ("Loud, late",),
        1,
    )
    assert jo.notes == "Mild consequence: Winded"


def test_the_screen_shows_how_each_was_read_before_taking_it(play, tmp_path):
    (tmp_path / "party.csv").write_text("Name,HP,Player\nAda,5/8,Sam")
    gm = play().type(f'recruit "{tmp_path / "party.csv"}"')
    assert "5/8" in gm.screen and "Player" in gm.screen and not gm.opened.campaign.characters
    gm.press("<enter>")
    assert left(gm.opened, "Ada", "hp") == 5
