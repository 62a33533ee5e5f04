"""Lighthouse's heroes, foes and gear, and its way to advance."""

import pytest

from lighthouse_tui.errors import Refusal


def test_every_hero_and_foe_can_fight_as_it_comes(opened):
    heroes, foes = opened.rules.playbooks, opened.rules.foes
    assert (len(heroes), len(foes)) == (6, 20)
    for hero in heroes:
        opened.run(f"add {hero.name} playbook={hero.name}")
    for foe in foes:
        opened.run(f'spawn "{foe.name}"')
    opened.run("add Post npc hp=1000")
    for who in opened.campaign.characters[:-1]:
        weapon = next(one for one in who.items if one.weapon)
        attack = f'attack "{who.name}" Post weapon="{weapon.name}" dice=20'
        assert "Post loses" in opened.run(attack).text
    for who in opened.campaign.party:
        assert sorted(who.stats.values(), reverse=True) == [*opened.rules.start.numbers]


def test_an_advance_raises_one_number_and_the_hit_points_as_far_as_its_limit(new_campaign):
    opened = new_campaign("add Mira playbook=Scout", *["advance Mira awareness"] * 2)
    [mira] = opened.campaign.characters
    assert (mira.stats["awareness"], mira.pools["hp"].max) == (4, 14)
    with pytest.raises(Refusal):
        opened.run("advance Mira awareness")
