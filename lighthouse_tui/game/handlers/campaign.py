"""Commands about the campaign as a whole: undo, house rules, backups and help."""

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    NEW_NAME,
    PATH,
    SWITCH,
    TEXT,
    field,
    flag,
    number,
    optional,
    word,
)
from lighthouse_tui.game.events.campaign import (
    CampaignEdited,
    DifficultySwitched,
    Restored,
    RulesChanged,
)
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import commands_for, topic
from lighthouse_tui.game.roll.grading import grader_for
from lighthouse_tui.game.rules.changes import rule_changes
from lighthouse_tui.game.state import patch
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.value import CLOCKS
from lighthouse_tui.words import fold, match_word

command = topic("The campaign")


@command("undo", key="u", label="Undo", also="take back oops mistake", is_step=False)
def undo(play: Play) -> None:
    """Take back the last change."""
    play.say(play.host.save.undo())


@command("redo", key="y", label="Redo", is_step=False)
def redo(play: Play) -> None:
    """Bring back what was undone, with the same dice."""
    play.say(play.host.save.redo())


@command(
    "campaign",
    [
        field("title", NEW_NAME, "Title"),
        *(field(name, number(name, 1), name.title()) for name in (*reversed(CLOCKS), "day")),
    ],
    title="Rename the campaign, or set its clocks",
    also="rename campaign title number",
)
def edit_campaign(play: Play, title: str = "", **counts: int) -> None:
    """Retitle the campaign, or set a clock's count without ending anything."""
    if not title and not counts:
        raise Refusal('Say what to change, as in: title="Saltmere" or session=12')
    play.record(CampaignEdited(title, counts))


@command(
    "rule difficulty", [word("switch", SWITCH, "Difficulty")], title="Let difficulty count, or not"
)
def rule_difficulty(play: Play, switch: str) -> None:
    """Whether difficulty costs steps, or is only shown."""
    play.record(DifficultySwitched(switch == "on"))
    if not grader_for(play.rules.roll).has_steps:
        play.say("This game's roll has no steps: the difficulty still counts as it did.")


@command(
    "rules",
    [optional("file", PATH), flag("drop", "Drop lost fields")],
    title="Change or update the ruleset",
    also="game system",
)
def update_rules(play: Play, file: str = "", drop: bool = False) -> None:
    """Update the campaign's ruleset from its file, or change to another."""
    source = file or play.campaign.rules_file
    if not source:
        raise Refusal('These rules came from no file. Name one, as in: rules "house.toml"')
    rules, path = play.host.files.read_ruleset(source)
    changes = (
        list(rule_changes(play.rules, rules))
        if rules.title == play.rules.title or path == play.campaign.rules_file != ""
        else []
    )
    play.record(RulesChanged(rules, "" if path else fold(source), path, drop))
    play.say(*changes)


@command("backups", is_step=False)
def backups(play: Play) -> None:
    """List the backups."""
    play.say(*play.host.save.list_backups().split("\n"))


def restoring(now: Campaign, past: Campaign, description: str) -> Restored:
    # The log does not go back with the campaign, so its ids stay taken and its secrets hidden.
    past = replace(
        past,
        last_id=max(past.last_id, now.last_id),
        hidden=past.hidden | now.hidden,
        stars=past.stars | now.stars,
        aliases=tuple(dict.fromkeys([*past.aliases, *now.aliases])),
    )
    return Restored(patch.diff(now, past), description)


@command(
    "restore",
    [optional("backup", TEXT)],
    title="Restore a backup",
    also="sync replay conflict",
    is_step=False,
)
def restore(play: Play, backup: str = "") -> None:
    """Go back to a backup, which undo takes back. With none, replay what only the log has."""
    if backup:
        play.record(restoring(play.campaign, *play.host.save.read_backup(backup)))
    else:
        play.say(play.host.save.replay_log())


@command(
    "saveas", [word("file", PATH)], title="Save a copy somewhere else", also="as", is_step=False
)
def save_as(play: Play, file: str) -> None:
    """Save somewhere else, and carry on there."""
    play.say(play.host.save.save_as(file))


@command(
    "help",
    [optional("name", TEXT, "Command")],
    key="?",
    label="Help",
    also="keys how",
    is_step=False,
)
def show_help(play: Play, name: str = "") -> None:
    """List the commands, or explain one."""
    commands = list(commands_for(play.rules).values())
    if name:
        first = match_word(name.split()[0], {one.name.split()[0] for one in commands}, "a command")
        commands = [one for one in commands if one.name.split()[0] == first]
    for one in commands:
        play.say(one.usage, f"    {one.summary}")
