"""Build the wheel, install it afresh, and play it outside the checkout: `make check-install`."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from contextlib import chdir
from pathlib import Path

import pexpect

from lighthouse_tui.storage.examples import EXAMPLES
from tools import phone
from tools.terminal import Terminal

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "constraints.txt"
PACKAGE = "lighthouse_tui"
STRAY = "stray-campaign"
CTRL_Q, CTRL_T, DOWN = "\x11", "\x14", "\x1b[B"


def require(is_met: object, complaint: str) -> None:
    if not is_met:
        sys.exit(f"check-install: {complaint}")


def call(*command: str | Path, cwd: Path, **variables: str) -> str:
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | variables, capture_output=True, encoding="utf-8"
    )
    require(not done.returncode, f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def build(scratch: Path) -> tuple[Path, Path]:
    """The wheel and the sdist, from a copy of the checkout in which a GM has been playing."""
    source, dist = scratch / "source", scratch / "dist"
    clutter = shutil.ignore_patterns(".git", ".venv", ".*_cache", ".hypothesis", "dist")
    shutil.copytree(ROOT, source, ignore=clutter)
    for folder in (source, source / "saves"):
        (folder / f"{STRAY}.history").mkdir()
        for name in (f"{STRAY}.toml", f"{STRAY}.history/log.toml"):
            (folder / name).write_text('title = "Private"\n', encoding="utf-8")
    arguments = ("-m", "build", "--sdist", "--wheel", "--outdir", dist)
    call(sys.executable, *arguments, cwd=source, PIP_CONSTRAINT=CONSTRAINTS.as_uri())
    return next(dist.glob("*.whl")), next(dist.glob("*.tar.gz"))


def check_contents(wheel: Path, sdist: Path) -> None:
    with zipfile.ZipFile(wheel) as packed, tarfile.open(sdist) as sources:
        names, source_names = packed.namelist(), sources.getnames()
    tops = {top for name in names if not (top := name.split("/")[0]).endswith(".dist-info")}
    require(tops == {PACKAGE}, f"the wheel installs {sorted(tops)}")
    strays = [name for name in (*names, *source_names) if STRAY in name]
    require(not strays, f"a GM's own save was packed: {strays}")
    data = [
        path.relative_to(ROOT).as_posix()
        for folder in ("rules", "screens", "themes")
        for path in (ROOT / folder).rglob("*.*")
    ] + [f"saves/{example.name}.toml" for example in EXAMPLES.values()]
    missing = [name for name in data if f"{PACKAGE}/data/{name}" not in names]
    require(not missing, f"the wheel lacks {missing}")
    in_sdist = {name.partition("/")[2] for name in source_names}
    require(in_sdist >= {*data}, f"the sdist lacks {sorted({*data} - in_sdist)}")


def install(wanted: Path | str, scratch: Path) -> Path:
    """In place of any earlier copy, whose libraries stay."""
    programs = scratch / "venv" / "bin"
    if not programs.exists():
        call(sys.executable, "-m", "venv", "venv", cwd=scratch)
    pip = (programs / "python", "-m", "pip")
    call(*pip, "uninstall", "--yes", "lighthouse-tui", cwd=scratch)
    call(*pip, "install", wanted, cwd=scratch, PIP_CONSTRAINT=CONSTRAINTS.as_uri())
    return programs / "lighthouse-tui"


def as_repository(source: Path) -> str:
    """The URL of a repository with what would be committed, so it lacks whatever git ignores."""
    author = ("-c", "user.name=check", "-c", "user.email=check@localhost")
    for command in (["init"], ["add", "--all"], ["commit", "--no-gpg-sign", "--message", "Check"]):
        call("git", *author, *command, cwd=source)
    return f"git+{source.as_uri()}"


def check_command_line(program: Path, folder: Path) -> None:
    def run(*arguments: str) -> str:
        return call(program, *arguments, cwd=folder, LIGHTHOUSE_TUI_HOME=str(folder / "home"))

    where = run("where")
    require(str(Path(PACKAGE, "data", "rules")) in where, f"it reads other rules:\n{where}")
    for game, stat in (("lighthouse", "body"), ("lumen", "force"), ("lightspress", "law")):
        run("new", f"{game}.toml", "--rules", game)
        commands = (f"add Ash {stat}=2", f"roll Ash {stat}", f"odds roll Ash {stat}", "draw Names")
        replies = run("run", f"{game}.toml", *commands)
        for words in ("Ash rolls", "%", "Family:"):
            require(words in replies, f"{game} never said {words!r}:\n{replies}")


def _title_of(example: str) -> str:
    return str(tomllib.loads((ROOT / "saves" / f"{example}.toml").read_text("utf-8"))["title"])


def check_screen(program: Path, folder: Path) -> None:
    for place, example in enumerate(EXAMPLES.values()):
        title, home = _title_of(example.name), str(folder / example.name)
        with chdir(folder), Terminal([program], env={"LIGHTHOUSE_TUI_HOME": home}) as terminal:
            terminal.wait_for("Try the example")
            # "New campaign" comes second in the menu.
            terminal.press(DOWN * (place + bool(place)) + "\r", "Roll log")
            terminal.press("r\r", " rolls ")
            terminal.press(CTRL_T, "Theme: ")
            require(title in terminal.text, f"{title} did not open:\n{terminal.text}")
            is_laid_out = re.search("┑╭─ Roll log", terminal.text)  # beside the party, by any name
            require(is_laid_out, f"the stylesheets were not applied:\n{terminal.text}")
            terminal.send(CTRL_Q)
            terminal.child.expect(pexpect.EOF)
        require(terminal.child.exitstatus == 0, f"{title} did not quit cleanly")


def check_session(program: Path, folder: Path) -> None:
    """A note is found and handed out, and a phone reads it and rolls."""
    home, campaign = {"LIGHTHOUSE_TUI_HOME": str(folder / "home")}, folder / "evening.toml"
    (folder / "notes").mkdir(parents=True)
    note = "The **causeway** floods at dusk.\n\n> [!secret]\n> The keeper drowned them.\n"
    (folder / "notes" / "Tide table.md").write_text(note, encoding="utf-8")
    call(program, "new", campaign, cwd=folder, **home)
    commands = ("add Mira body=1", 'notes "notes"', "find floods", 'handout "Tide table"')
    replies = call(program, "run", campaign, *commands, cwd=folder, **home)
    require(replies.count("Tide table") >= 2, f"the note was not found:\n{replies}")
    sheets = call(program, "sheets", campaign, cwd=folder, **home)
    require("Mira" in sheets and "@media print" in sheets, "sheets lacks a sheet or its styles")
    with chdir(folder), Terminal([program, campaign], env=home) as terminal:
        terminal.wait_for("Roll log")
        link = phone.host(terminal, program, campaign, **home)["seats"]["Mira"]
        files = phone.first_page(link)
        require({"phone.css", "phone.js"} <= {*files}, f"the page loads only {[*files]}")
        require("floods at dusk" in files[""], "the phone lacks the handout")
        require("drowned" not in files[""], "the phone was sent a secret")
        said = phone.roll(link, "body")
        require("Mira rolls Body" in said, f"the phone could not roll: {said}")
        terminal.wait_for("Mira rolls Body")
        terminal.send(CTRL_Q)
        terminal.child.expect(pexpect.EOF)
    require(terminal.child.exitstatus == 0, "it did not quit cleanly while hosting")


def main() -> None:
    # These could lead Python back to the checkout, or change the screen.
    for variable in ("PYTHONPATH", "NO_COLOR", "COLUMNS", "LINES"):
        os.environ.pop(variable, None)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        wheel, sdist = build(scratch)
        check_contents(wheel, sdist)
        print(f"{wheel.name} has one top-level name, all its data, and no stray save.")
        program, folder = install(wheel, scratch), scratch / "play"
        folder.mkdir()
        check_command_line(program, folder)
        check_screen(program, folder)
        print("Installed afresh, it plays every game from the command line and on the screen.")
        check_session(program, scratch / "from-wheel")
        check_session(install(as_repository(scratch / "source"), scratch), scratch / "from-git")
        print("From the wheel and from a git URL, it plays a session with notes and a phone.")


if __name__ == "__main__":
    main()
