"""The program's subcommands."""

import random
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lighthouse_tui import __version__
from lighthouse_tui.cli.screens import NAME, open_gm_screen, open_players_screen
from lighthouse_tui.cli.streams import as_typed, is_terminal, read_commands, say, say_json, warn
from lighthouse_tui.errors import Refusal

if TYPE_CHECKING:
    from lighthouse_tui.open_campaign import OpenCampaign


_EXAMPLES = f"""\b
Examples:
  {NAME}                        open the last campaign
  {NAME} saltmere.toml          open that one, or start it
  {NAME} new run.toml --rules lumen --stats LIGHT
  {NAME} run saltmere.toml "add Mira body=1" "roll Mira body"
  {NAME} run saltmere.toml      play line by line, as with a screen reader
  {NAME} recap saltmere.toml --players > session.md

Exit status: 0 done, 1 refused, 2 wrong usage.
"""

# Whether a file can be used is for the storage layer to say, as a refusal.
_FILE = click.Path(path_type=Path, readable=False)
_campaign = click.argument("path", type=_FILE)
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group(
    subcommand_metavar="[PATH.toml | COMMAND [ARGS]...]",
    epilog=_EXAMPLES,
)
@click.version_option(__version__, prog_name=NAME)
def program() -> None:
    """A game master's screen for role-playing games with mixed results."""


@program.command("open")
@click.argument("path", type=_FILE, required=False)
def open_screen(path: Path | None) -> None:
    """Open the GM screen. The word "open" may be left out."""
    open_gm_screen(path)


@program.command()
@_campaign
def players(path: Path) -> None:
    """Open a live, read-only screen for the players."""
    open_players_screen(path)


@program.command()
@_campaign
@click.option(
    "--rules",
    default="lighthouse",
    metavar="NAME_OR_FILE",
    help="lighthouse (the default), lumen, lightspress, forged, pbta, ironsworn, fate, or a file.",
)
@click.option(
    "--stats", default="", metavar="NAMES", help='A set such as LIGHT, or "Grit,Wit,Will".'
)
@click.option("--title", default="", help="By default, the name of the file.")
def new(path: Path, rules: str, stats: str, title: str) -> None:
    """Make an empty campaign. Never overwrites."""
    from lighthouse_tui.open_campaign import OpenCampaign

    OpenCampaign.create(path, rules, as_typed(stats), as_typed(title))
    say(f"Made {path}.")


# A command may start with a minus sign, as dice do.
@program.command(context_settings={"ignore_unknown_options": True})
@_campaign
@_json
@click.option("--seed", type=int, help="Roll the same dice every time.")
@click.argument("commands", nargs=-1)
def run(path: Path, as_json: bool, seed: int | None, commands: tuple[str, ...]) -> None:
    """Run commands without the screen.

    One for each argument, or else one for each line of standard input. Each reply is printed
    once its command is saved, and the first refusal stops the rest. At a terminal, with no
    commands, it is a game played line by line, which suits a screen reader.
    """
    from lighthouse_tui.open_campaign import OpenCampaign

    for word in (str(path), *commands):
        if re.match(r"--[a-z]", word):
            raise click.NoSuchOption(word, ctx=click.get_current_context())
    try:
        with OpenCampaign.open(path, "script", random.Random(seed)) as opened:
            _pass_on_notices(opened)
            if not (commands or as_json) and is_terminal(sys.stdin) and is_terminal(sys.stdout):
                from lighthouse_tui.cli.conversation import Conversation

                Conversation(opened).hold()
                return
            for command in map(as_typed, commands) if commands else read_commands():
                done = opened.run(command)
                _pass_on_notices(opened)
                if as_json:
                    say_json({"ok": True, "text": done.text, **done.data})
                else:
                    say(done.text)
    except Refusal as refusal:
        if as_json:
            say_json({"ok": False, "error": str(refusal)})
        raise


@program.command()
@_campaign
@_json
@click.option("--players", is_flag=True, help="Only what all the players may know.")
@click.option("--as", "who", metavar="WHO", help="With --players, what that one may know.")
def show(path: Path, as_json: bool, players: bool, who: str | None) -> None:
    """Print the campaign as it stands."""
    from lighthouse_tui.game.audience import TABLE, player
    from lighthouse_tui.game.visibility import has_seat
    from lighthouse_tui.reports.sheet import players_data, sheet_data, sheet_text
    from lighthouse_tui.words import match_name

    opened = _watch(path)
    view, log = opened.campaign, None
    if players or who is not None:
        audience = TABLE
        if who is not None:
            seats = {one.name: one.ref for one in view.characters if has_seat(one)}
            audience = player(seats[match_name(as_typed(who), seats, "No player character is")])
        view = opened.view_for(audience)
        log = [line.sentence for line in opened.host.log.session_lines(audience)]
    if as_json:
        say_json(
            sheet_data(view, opened.rules) if log is None else players_data(view, opened.rules, log)
        )
    else:
        say(sheet_text(view, opened.rules, log))


@program.command()
@_campaign
@click.option("--session", type=int, metavar="N", help="By default, the current one.")
@click.option("--players", is_flag=True, help="Leave out secrets and NPCs' numbers.")
@click.option("--story", is_flag=True, help="Tell it as something to send, with no arithmetic.")
def recap(path: Path, session: int | None, players: bool, story: bool) -> None:
    """Print a session as Markdown."""
    opened = _watch(path)
    with opened.host.log.reading() as reader:
        say((reader.story if story else reader.recap)(session, players))
    _pass_on_notices(opened)


@program.command()
@_campaign
@click.argument("file", type=_FILE, required=False)
def export(path: Path, file: Path | None) -> None:
    """Print every roll as CSV, or write it to a new FILE."""
    opened = _watch(path)
    with opened.host.log.reading() as reader:
        say(
            reader.export_rolls(str(file))
            if file
            else "\n".join(reader.rolls_csv()[0].splitlines())
        )
    _pass_on_notices(opened)


@program.command()
@_campaign
@_json
def seats(path: Path, as_json: bool) -> None:
    """Print the links for the table and for each player, while the campaign is hosted."""
    from lighthouse_tui.open_campaign.seating import seated
    from lighthouse_tui.storage.seats import hosted_seats

    opened = _watch(path)
    kept = hosted_seats(opened.path)
    if not kept:
        raise Refusal(f"{opened.path.name} is not being hosted. On the GM's screen, type: host")
    links = {who.name: kept.link(token) for who, token in seated(kept, opened.campaign)}
    if as_json:
        say_json({"table": kept.link(kept.table), "seats": links})
    else:
        rows = [("The table", kept.link(kept.table)), *links.items()]
        say("\n".join(f"{name}: {link}" for name, link in rows))


@program.command()
@_campaign
@click.argument("file", type=_FILE, required=False)
def sheets(path: Path, file: Path | None) -> None:
    """Print the players' sheets as one HTML page, or write it to a new FILE."""
    from lighthouse_tui.storage import files
    from lighthouse_tui.web.parts import sheets_page

    page = sheets_page(_watch(path))
    if file:
        files.create(files.typed_path(file), page.encode())
    say(f"Wrote {file}." if file else page)


@program.command()
@_campaign
def backups(path: Path) -> None:
    """List a campaign's backups, newest first."""
    from lighthouse_tui.storage.backups import describe_backups, list_backups
    from lighthouse_tui.storage.files import typed_path

    path = typed_path(path)
    if not path.exists() and not list_backups(path):
        raise Refusal(f"{path} does not exist.")
    say(describe_backups(path))


@program.command()
@_campaign
@click.argument("which", required=False)
def restore(path: Path, which: str | None) -> None:
    """Mend a damaged campaign, or go back to a backup.

    WHICH is a backup's number or name. Without it, a damaged or missing save is rebuilt from the
    newest backup and the log, and a sound one takes the play that only its log has. A copy
    is kept of whatever is replaced.
    """
    from lighthouse_tui.open_campaign import recovery

    say(recovery.recover(path) if which is None else recovery.restore(path, which))


@program.command()
@click.argument("name")
@click.argument("file", type=_FILE, required=False)
def ruleset(name: str, file: Path | None) -> None:
    """Print a shipped ruleset, or copy it to a new FILE."""
    from lighthouse_tui.storage import files
    from lighthouse_tui.storage.rulesets import shipped_text

    data = shipped_text(name)
    if file:
        files.create(files.typed_path(file), data)
        say(f'Wrote {file}. To play it: {NAME} new campaign.toml --rules "{file}"')
    else:
        say("\n".join(data.decode().splitlines()))


@program.command()
def where() -> None:
    """Print where the program's files live."""
    from lighthouse_tui.storage import files, settings

    say(f"Campaigns: {settings.campaigns_folder()}")
    say(f"Settings:  {settings.settings_file()}")
    say(f"Themes:    {settings.config_folder() / 'themes'}")
    say(f"Rulesets:  {files.shipped('rules')}")


@program.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
def completion(shell: str) -> None:
    """Print a shell's completion script.

    For bash, add this to ~/.bashrc: eval "$(lighthouse-tui completion bash)"
    """
    from click.shell_completion import shell_complete

    shell_complete(program, {}, NAME, "_LIGHTHOUSE_TUI_COMPLETE", f"{shell}_source")


def run_subcommand(arguments: list[str]) -> int:
    """Give the exit status."""
    try:
        return program.main(arguments, NAME, standalone_mode=False, windows_expand_args=False) or 0
    except click.UsageError as error:
        if error.ctx:
            warn(error.ctx.get_usage())
        warn(f"{error.format_message()} See {NAME} --help.")
        return error.exit_code
    except click.Abort as error:
        raise KeyboardInterrupt from error


def _watch(path: Path) -> "OpenCampaign":
    from lighthouse_tui.open_campaign import OpenCampaign

    opened = OpenCampaign.open(path, "watch")
    _pass_on_notices(opened)
    return opened


def _pass_on_notices(opened: "OpenCampaign") -> None:
    for notice in opened.take_notices():
        warn(notice)
