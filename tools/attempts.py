"""Measure how attempts are read: `python -m tools.attempts FILE.tsv [--all]`.

Each line of the file has an attempt, a tab, and the activities that it may rightly be read as, with
spaces between, or "-" for none. Each attempt is rolled to a mixed result in Lighthouse. It is read
rightly if its first activity is among them, and its first cost suits if it was written for one.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from lighthouse_tui.game.language.line import quote
from lighthouse_tui.open_campaign import OpenCampaign


def labelled(path: Path) -> list[tuple[str, set[str]]]:
    lines = path.read_text("utf-8-sig").splitlines()
    rows = (line.split("\t") for line in lines if line.strip() and not line.startswith("#"))
    return [(row[0], {*row[1].replace(",", " ").split()} - {"-"}) for row in rows]


def verdict(found: list[str], wanted: set[str]) -> str:
    if not found:
        return "unread" if wanted else "right"
    return "right" if found[0] in wanted else "wrong"


def main(path: Path, shows_all: bool) -> None:
    rows, counts = labelled(path), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        OpenCampaign.create(save := Path(folder) / "attempts.toml", "lighthouse")
        with OpenCampaign.open(save, "script") as opened:
            opened.run("add Mira")
            for attempt, wanted in rows:
                about = opened.run(f"roll Mira body {quote(attempt)} dice=4,4").data["about"]
                first = opened.run("costs").data["costs"][0]
                opened.run("choose skip")
                read, suits = verdict(about, wanted), verdict(first["about"], wanted) == "right"
                counts.update([read, *["with a first cost that suits"] * suits])
                if shows_all or read != "right" or not suits:
                    labels = f"{' '.join(about) or '-'} / {' '.join(sorted(wanted)) or '-'}"
                    print(f"{read:6}  {attempt}  [{labels}]  {first['text']}")
    for name in ("right", "wrong", "unread", "with a first cost that suits"):
        print(f"{counts[name]:4} of {len(rows)} ({counts[name] / len(rows):.1%}) {name}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--all" in sys.argv)
