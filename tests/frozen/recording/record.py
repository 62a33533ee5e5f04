"""How the archives in tests/frozen were made. It needs a released version, not today's:

    PYTHONPATH=CHECKOUT python record.py 2 ../format-2/games.tar.xz    # 2838a0f
    PYTHONPATH=CHECKOUT python record.py 1 ../format-1/games.tar.xz    # 65cda3b

A line of a script is a command, with these additions:

    Mira: COMMAND       that player asks for it
    edit: OLD -> NEW    the save is edited by hand while it is open
    COMMAND => RESULT   dice are typed that give that result, or "any"
    on=$                the newest choice
    @WORDS              the number of the newest step that has those words; ends at a colon
"""

import atexit
import io
import json
import os
import re
import shutil
import sys
import tarfile
import tomllib
from contextlib import redirect_stdout, suppress
from pathlib import Path
from random import Random

import msgspec
import tomli_w

from lighthouse_tui.cli import main
from lighthouse_tui.errors import Refusal

HERE = Path(__file__).resolve().parent
FORMAT, ARCHIVE = int(sys.argv[1]), Path(sys.argv[2]).resolve()
ROOT = Path("/tmp/games")  # saves hold the paths of their ruleset and their notes
if FORMAT == 1:
    pass
else:
    from lighthouse_tui.game.audience import player
    from lighthouse_tui.game.commands import execute
    from lighthouse_tui.game.language.parser import read_request
    from lighthouse_tui.open_campaign import OpenCampaign


def printed(*arguments):
    with redirect_stdout(io.StringIO()) as output:
        try:
            main(arguments)
        except SystemExit as stop:
            assert not stop.code, arguments
    return output.getvalue()


def shown(path, *options):
    return json.loads(printed("show", str(path), "--json", *options))


def spelled_out(opened, line):
    """The command that a GM would type."""
    if found := re.search(r"@([^:]+):?", line):
        steps = reversed(opened.run("history 999").text.splitlines())
        [step, *_] = [one for one in steps if found[1] in one] or sys.exit(f"No step: {line}")
        line = line.replace(found[0], step.split()[0])
    line = line.replace("on=$", f"on={opened.campaign.choices_opened}")
    command, _, wanted = line.partition(" => ")
    for seed in range(2000) if wanted else ():
        play = opened.scratch(Random(f"{opened.campaign.choices_opened} {seed}"))
        execute(read_request(play, command), play)
        roll = play.data["roll"]
        if wanted in ("any", roll.get("band"), roll["result"]):
            own = tuple(roll["dice"])
            theirs = next((one.faces for one in play.cup.thrown if one.purpose == "against"), ())
            is_one_throw = not theirs or opened.rules.roll.mechanic == "challenge"
            faces = {"dice": own + theirs} if is_one_throw else {"dice": own, "against": theirs}
            return command + "".join(f" {k}={','.join(map(str, v))}" for k, v in faces.items())
    assert not wanted, line
    return command


def play(opened, line):
    """Gives the command as it was typed, and the JSON of its reply."""
    asker, command = re.fullmatch(r"(?:(\w+): )?(.*)", line).groups()
    if asker == "edit":
        opened.path.write_text(opened.path.read_text("utf-8").replace(*command.split(" -> ")))
        return opened.poll()
    try:
        command = spelled_out(opened, command)
        if not asker:
            return {"command": command, "reply": opened.run(command).data}
        [who] = [one.ref for one in opened.campaign.characters if one.name == asker]
        request = read_request(opened.scratch(), command)
        return opened.submit(msgspec.structs.replace(request, asker=player(who)))
    except Refusal as refusal:
        sys.exit(f"{Path.cwd().name}: {command}: {refusal}")


def played_on(lines):
    """On a copy: each command, its reply, and what `show` gives after it."""
    shutil.rmtree(ROOT / "scratch", ignore_errors=True)
    path = shutil.copytree(Path.cwd(), ROOT / "scratch") / "game.toml"
    with OpenCampaign.open(path, "script") as opened:
        steps = [play(opened, line) | {"show": shown(path)} for line in lines]
    shutil.rmtree(path.parent)
    return steps


def record(name, game, is_shipped):
    every, own = (
        tomllib.loads((HERE / f"format-{FORMAT}" / f"{one}.toml").read_text("utf-8"))
        for one in ("every-game", game)
    )
    rules = game if is_shipped else "rules.toml"

    def lines(*parts):
        return "".join(parts).format(rules=rules, **own["values"]).splitlines()

    os.chdir(shutil.copytree(HERE / "files", ROOT / name))
    if Path(f"{game}.toml").exists():
        shutil.copy(f"{game}.toml", "rules.toml")
    else:
        printed("ruleset", game, "rules.toml")
    changed = tomllib.loads(Path("rules.toml").read_text("utf-8"))
    changed["lists"] = [*changed.get("lists", []), {"name": "debts"}]
    Path("changed.toml").write_text(tomli_w.dumps(changed), "utf-8")
    printed("new", "game.toml", "--rules", rules)
    with OpenCampaign.open("game.toml", "script", Random(7)) as opened:
        for line in lines(every["opening"], own["cast"], every["play"], own["play"]):
            play(opened, line)
        for line in lines(every["closing"], own["ending"], every["last"]):
            play(opened, line)
        steps = list(opened.steps()) if FORMAT == 2 else []
        log = [[line.sentence for line in opened.narrator().lines(step)] for step in steps]
    for path in Path().glob("*.*"):
        if path.stem != "game" and (is_shipped or path.name != "rules.toml"):
            path.unlink()

    undos = 0
    path = shutil.copytree(Path.cwd(), ROOT / "scratch") / "game.toml"
    with OpenCampaign.open(path, "script") as opened, suppress(Refusal):
        while opened.run("undo"):
            undos += 1
    show = shown("game.toml")
    sessions = [str(number + 1) for number in range(show["clock"]["session"])]
    ways = ["", "--players", *(["--story", "--story --players"] if FORMAT == 2 else [])]
    seen = {
        "show": show,
        "views": {
            way: shown("game.toml", *way.split())
            for way in (("--players", "--players --as Mira") if FORMAT == 2 else ())
        },
        "log": log,
        "recaps": {
            f"--session {n} {way}": printed("recap", "game.toml", "--session", n, *way.split())
            for n in sessions
            for way in ways
        },
        "rolls": printed("export", "game.toml"),
        "undone": [step["show"] for step in played_on(["undo"] * undos)],
        "corrections": [
            played_on([line])[0] for line in lines(every["corrections"], own["corrections"])
        ],
        "redone": [step["show"] for step in played_on(["redo"] * 2)],
        "further": played_on(lines(own["further"], every["further"])),
    }
    Path("seen.json").write_text(json.dumps(seen), "utf-8")


def anonymous(member):
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = ""
    return member


ROOT.mkdir()
atexit.register(shutil.rmtree, ROOT)
os.environ["LIGHTHOUSE_TUI_HOME"] = str(ROOT / "home")
scripts = sorted((HERE / f"format-{FORMAT}").glob("*.toml"))
for game in sys.argv[3:] or [one.stem for one in scripts if one.stem != "every-game"]:
    is_house = (HERE / "files" / f"{game}.toml").exists()
    record(game if is_house else f"{game}-copy", game, is_shipped=False)
    if FORMAT == 2 and not is_house:
        record(game, game, is_shipped=True)
with tarfile.open(ARCHIVE, "w:xz") as archive:
    for seen in sorted(ROOT.glob("*/seen.json")):
        archive.add(seen.parent, seen.parent.name, filter=anonymous)
