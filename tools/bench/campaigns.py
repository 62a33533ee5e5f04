"""The campaigns that are measured."""

from itertools import count
from pathlib import Path
from random import Random

from msgspec.structs import replace

from lighthouse_tui.model.step import START, History, Step
from lighthouse_tui.storage.log import Log
from lighthouse_tui.storage.save_text import SaveText
from lighthouse_tui.table import Table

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


def make(path: Path, npcs: int = 12, outcomes: int = 20, tables: int = 0) -> Path:
    Table.create(path, title="Bench")
    with Table.open(path, "script", Random(1)) as table:
        for n in range(1, 7):
            table.run(f"add Hero{n} body=1 awareness=2 skills=climbing,lore items=Rope,Lantern")
        table.run(f"add Ghoul npc count={npcs} hp=7 ac=12")
        for n in range(outcomes):
            bearer = f"Hero{n % 6 + 1}" if n < 60 else f'"Ghoul {n % npcs + 1}"'
            table.run(f'outcome {bearer} {2 + n % 4} "Trouble number {n}" #climbing')
        if tables:
            notes = path.with_suffix(".md")
            page = "# Table {}\n\n| d2 | Result |\n|---|---|\n| 1 | Fog |\n| 2 | Rain |\n"
            notes.write_text("\n".join(map(page.format, range(tables))), encoding="utf-8")
            table.run(f'import "{notes}"')
    return path


def make_old(path: Path, sessions: int) -> Path:
    """The usual campaign, after that many copies of one really played session."""
    make(path)
    played: list[Step] = []
    with Table.open(make(path.with_stem(f"{path.stem}-evening")), "script", Random(1)) as table:
        while sum(len(step.entries) for step in played) < ENTRIES_IN_A_SESSION:
            table.run(EVENING[len(played) % len(EVENING)])
            played.append(next(table.steps()))
    with Table.open(path, "watch") as table:
        campaign, ids = table.campaign, count(next(table.steps()).id + 1)
    log, head = Log(path), START
    for session in range(1, sessions + 1):
        clock = replace(campaign.clock, session=session)
        for step in played:
            log.add(step := replace(step, id=next(ids), previous=head, clock=clock))
            head = step.position
        log.write()
    path.write_bytes(SaveText().render(replace(campaign, clock=clock), History(head)))
    return path
