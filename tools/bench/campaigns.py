"""The campaigns that are measured."""

import json
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from random import Random

from msgspec.structs import replace

from lighthouse_tui.game.step import START, History, Step
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.storage.log import Log
from lighthouse_tui.storage.log_text import to_text
from lighthouse_tui.storage.save_text import SaveText

ENTRIES_IN_A_SESSION = 150
EVENING = (
    'roll Hero1 body #climbing "scale the wall"',
    'ruling Hero2 mixed "talk past the guard"',
    'choose injury "Winded"',
    "attack Hero3 ac=12 melee damage=1d6",
    'damage "Ghoul 1" 1d4',
    'heal "Ghoul 1" 4',
    'note "The bell rings below the water"',
    "ruling Hero4 failure",
    "choose skip",
    "next scene",
)


def make(
    path: Path, npcs: int = 12, outcomes: int = 20, tables: int = 0, first: Iterable[str] = ()
) -> Path:
    OpenCampaign.create(path, title="Bench")
    with OpenCampaign.open(path, "script", Random(1)) as opened:
        for command in first:
            opened.run(command)
        for n in range(1, 7):
            opened.run(f"add Hero{n} body=1 awareness=2 skills=climbing,lore items=Rope,Lantern")
        opened.run(f"add Ghoul npc count={npcs} hp=7 ac=12")
        for n in range(outcomes):
            bearer = f"Hero{n % 6 + 1}" if n < 60 else f'"Ghoul {n % npcs + 1}"'
            opened.run(f'outcome {bearer} {2 + n % 4} "Trouble number {n}" #climbing')
        if tables:
            notes = path.with_suffix(".md")
            page = "# Table {}\n\n| d2 | Result |\n|---|---|\n| 1 | Fog |\n| 2 | Rain |\n"
            notes.write_text("\n".join(map(page.format, range(tables))), encoding="utf-8")
            opened.run(f'import "{notes}"')
    return path


def with_things(path: Path, count: int) -> Path:
    """With that many items defined, of which each hero holds five."""
    with OpenCampaign.open(path, "script", Random(1)) as opened:
        for n in range(count):
            opened.run(f'define "Charm {n}" item #climbing adds=1 uses=3 does="heal @self 1d4"')
        for n in range(30):
            opened.run(f'give Hero{n % 6 + 1} "Charm {n}"')
    return path


def make_adventure(path: Path, places: int, clues: int, factions: int) -> Path:
    """The party is at the first of the places, which are the sections of one note."""
    (folder := path.with_suffix(".notes")).mkdir()
    room = "## Room {}\n\nWater drips from the vault. A stair leads on to [[#Room {}]].\n"
    rooms = (room.format(n, (n + 1) % places) for n in range(places))
    (folder / "Dungeon.md").write_text("\n".join(rooms), encoding="utf-8")
    prepared = [
        *(f'clue "The mark on door {n} was cut from the inside"' for n in range(clues)),
        *(f'faction "House {n}" standing=1 notes="Wants the halls"' for n in range(factions)),
    ]
    return make(path, first=["places Dungeon", 'start "Room 0"', *prepared])


def with_one_hero(path: Path, rules: str, sheet: str) -> Path:
    OpenCampaign.create(path, rules)
    with OpenCampaign.open(path, "script") as opened:
        opened.run(f"add Hero1 {sheet}")
    return path


def play_on(path: Path, steps: int = 100) -> Path:
    """More than that many steps, which can be corrected."""
    with OpenCampaign.open(path, "script", Random(1)) as opened:
        for command in EVENING * (steps // len(EVENING) + 1):
            opened.run(command)
    return path


def make_old(path: Path, sessions: int, **sizes: int) -> Path:
    """The usual campaign, after that many copies of one really played session."""
    make(path, **sizes)
    played: list[tuple[Step, list[str]]] = []
    with OpenCampaign.open(
        make(path.with_stem(f"{path.stem}-evening")), "script", Random(1)
    ) as opened:
        while sum(len(words) for _, words in played) < ENTRIES_IN_A_SESSION:
            words = opened.run(EVENING[len(played) % len(EVENING)]).text.splitlines()
            played.append((next(opened.steps()), words))
    with OpenCampaign.open(path, "watch") as opened:
        campaign, ids = opened.campaign, count(next(opened.steps()).id + 1)
    shutil.rmtree(path.with_suffix(".history") / "log")
    log, head = Log(path), START
    for session in range(1, sessions + 1):
        clock = replace(campaign.clock, session=session)
        for step, words in played:
            step = replace(step, id=next(ids), previous=head, clock=clock)
            log.add(step, to_text(step, " | ".join(words)))
            head = step.position
        log.write()
    path.write_bytes(SaveText().render(replace(campaign, clock=clock), History(head)))
    return path


def with_notes(path: Path, folder: Path) -> Path:
    """Linked to the folder, with its first note pinned."""
    with OpenCampaign.open(path, "script") as opened:
        opened.run(f'notes "{folder}"')
        opened.run(f'pin "{min(folder.rglob("*.md")).relative_to(folder)}"')
    return path


def make_pack(folder: Path) -> Path:
    """A Foundry pack of 800 files, which fills a save about as much as Dungeon World's does."""
    words = "<p>" + "The marsh keeps what it is given, and gives back very little. " * 3 + "</p>"
    results = {one: {"value": words} for one in ("partial", "success")}
    foe = {"hp": {"max": 9}, "ac": {"value": 12}, "level": {"value": 1}}
    kinds: list[tuple[str, int, dict[str, object]]] = [
        ("class", 10, {"hp": 8}),
        ("move", 50, {"moveType": "basic", "rollType": "ASK", "moveResults": results}),
        ("move", 400, {"moveType": "advanced", "class": "Class 0 of 10"}),
        ("equipment", 160, {"weight": 1}),
        ("npc", 180, {"attributes": foe, "details": {"biography": words * 2}}),
    ]
    folder.mkdir()
    for kind, size, fields in kinds:
        for name in (f"{kind.title()} {n} of {size}" for n in range(size)):
            record = {"name": name, "type": kind, "system": {"description": words, **fields}}
            (folder / f"{name}.yml").write_text(json.dumps(record, indent=1), encoding="utf-8")
    return folder


def with_book(path: Path, pack: Path) -> Path:
    """With the pack imported, of whose abilities and items each hero has five."""
    with OpenCampaign.open(path, "script", Random(1)) as opened:
        opened.run(f'import "{pack}"')
        for n in range(30):
            opened.run(f'learn Hero{n % 6 + 1} "Move {n} of 400"')
            opened.run(f'give Hero{n % 6 + 1} "Equipment {n} of 160"')
    return path


def make_tables(path: Path, tables: int = 200, rows: int = 1_000) -> Path:
    body = "".join(f"| {n} | Omen number {n} of {{0}} |\n" for n in range(1, rows + 1))
    page = f"# Table {{0}}\n\n| d{rows} | Result |\n|---|---|\n{body}"
    path.write_text("\n".join(map(page.format, range(tables))), encoding="utf-8")
    return path
