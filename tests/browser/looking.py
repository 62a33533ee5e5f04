"""Finding things on a page, and in the game behind it."""

from tests.referee import log

CAST = ("add Ada body=1 skills=ropes items=Rope,Lamp", "add Bo", "add Rat npc", "clock Tide 6")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def part(page, name):
    return page.locator(f'[data-part="{name}"]')


def rolls(gm):
    return gm.do(lambda: [one.sentence for one in log(gm.opened) if " rolls " in one.sentence])
