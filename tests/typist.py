"""Commands made up from the registry, sensible or not."""

from contextlib import suppress

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.results import offers

SHEETS = {
    "lighthouse": "body=1 hp=4 body.points=1 skills=ropes items=Rope,Rope",
    "lumen": 'force=2 health=2 powers=Flare weapons="Axe (2 close keen)" advances=1 items=Rope',
    "lightspress": "wit=2 items=Rope",
    "forged": "prowl=2 sway=1 stress=6 items=Rope",
    "pbta": 'str=1 armor=1 hp=4 xp=9 damage=d6 weapons="Pick (+1 close 1 piercing)" items=Rope',
    "ironsworn": "edge=2 momentum=8 items=Rope",
    "fate": "fight=2 aspects=Stubborn items=Rope",
    "duality": "wit=2 items=Rope",
    "thorns": "wit=2 items=Rope",
    "cuts": "wit=3 items=Rope",
    "steps": "wit=8 items=Rope",
    "pushes": "wit=4 items=Rope",
}
# These name files, or move through the history, which the machine does for itself.
LEFT_OUT = {
    "saveas",
    "export",
    "import",
    "notes",
    "recruit",
    "rules",
    "restore",
    "undo",
    "redo",
    "reveal",
    "strike",
    "correct",
}
TEXTS = ["Ada", "Rat", "Tide", "off", "a=b", "Eel x2", "x, y", "é\x1b[2J\n", "n" * 100]
NUMBERS = ["1", "1", "2", "2", "3", "9", "0", "-1", "1000000"]
COMMON = ["roll", "ruling", "next", "outcome", "order", "set", "attack", "damage", "threat"]
COMMON += ["resist", "burn", "invoke", "vow", "fulfil", "gain", "call", "offer"]
COMMON += ["harm", "armor", "protect", "recover", "engage", "compel", "concede", "treat"]
COMMON += ["escalate", "journal"]


def typed_command(opened, rng):
    """A command from the registry, its arguments mostly ones that it offers."""
    play, commands = opened.scratch(rng), commands_for(opened.rules)
    names = [name for name in [*commands, *COMMON * 3] if name in commands and name not in LEFT_OUT]
    if opened.campaign.choices and rng.random() < 0.4:
        offered = offers.offered(opened.campaign, opened.rules, opened.campaign.choices[-1])
        names = [f"choose {one.name}" for one in offered] or ["accept", "choose skip"]
        names.append("cost")
    command = commands[rng.choice(names)]
    words, given = [command.name], {}
    for param in command.params:
        if not param.usage or (param.style not in ("word", "sheet") and rng.random() < 0.8):
            continue
        try:
            options = param.type.options(play, given)
        except (Refusal, KeyError):  # an earlier argument was nonsense
            options = []
        value = rng.choice(options or (TEXTS if param.type.shape in ("text", "rest") else NUMBERS))
        if param.style == "word":
            with suppress(Refusal, KeyError):
                read = param.read_many if param.many else param.type.read
                given[param.name] = read(play, [value] if param.many else value, given)
        words.append(typed_argument(param, value, rng))
    return " ".join(words)


def typed_argument(param, value, rng):
    match param.style:
        case "flag":
            return param.word
        case "field":
            return f'{param.word}="{value}"'
        case "tags":
            return "#all"
        case "modifier":
            return rng.choice(["+1", "-2"])
        case "sheet":
            return f'{value}="{rng.choice(TEXTS if value == "name" else NUMBERS)}"'
    return f'"{value}"'
