"""The shipped rulesets, and a GM's own."""

from functools import cache
from pathlib import Path

import msgspec

from lighthouse_tui.errors import Refusal, blaming
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.storage import files, toml
from lighthouse_tui.storage.folder import history_folder
from lighthouse_tui.storage.short_forms import ShortRuleset, long_form
from lighthouse_tui.words import cited, fold, hint, inert, match_word

_FOLDER = files.shipped("rules")
_HOUSE = "house-rules.toml"
_FIRST = ("lighthouse", "lumen", "lightspress", "forged", "pbta", "ironsworn", "fate")
STARTERS = ("duality", "thorns", "cuts", "steps", "pushes")  # core rolls, to copy and build on
SHIPPED = tuple(
    dict.fromkeys([*_FIRST, *STARTERS, *sorted(o.stem for o in _FOLDER.glob("*.toml"))])
)


def read_ruleset(name_or_path: str | Path) -> tuple[Ruleset, str]:
    """A ruleset, and the full path of its file, or "" for a shipped one."""
    typed = str(name_or_path)
    if fold(typed) in SHIPPED:
        return _shipped(fold(typed)), ""
    path = files.typed_path(typed)
    if path.stem == typed and not path.is_file():
        raise Refusal(f"{cited(typed)} is not a ruleset or a file.{hint(typed, SHIPPED)}")
    data = files.read_bytes(path)
    with blaming(path.name):
        rules = ruleset_from(toml.parse(data))
        _check(rules)
    return rules, inert(str(path))


def ruleset_from(table: object) -> Ruleset:
    """A ruleset from TOML as people type it."""
    from lighthouse_tui.storage.spelling import convert, convert_typed

    short = msgspec.to_builtins(convert_typed(table, ShortRuleset))
    rules: Ruleset = convert(long_form(short), Ruleset)
    return rules


def rules_of(campaign: Campaign) -> Ruleset:
    """The campaign's own ruleset, checked, or else the shipped one that it names."""
    if campaign.ruleset is None:
        with blaming("rules"):
            return _shipped(_shipped_name(campaign.rules))
    with blaming("ruleset", "."):
        _check(campaign.ruleset)
    return campaign.ruleset


def house_file(save: Path, campaign: Campaign) -> Path:
    """The file that the rules came from, unless that is gone or is another campaign's own."""
    source = Path(campaign.rules_file)
    is_the_gms = campaign.rules_file and source.name != _HOUSE and source.is_file()
    return source if is_the_gms else history_folder(save) / _HOUSE


def house_text(file: Path, campaign: Campaign) -> str:
    if file.is_file():
        return files.read_bytes(file).decode("utf-8-sig", "replace")
    return (
        toml.dumps(campaign.ruleset) if campaign.ruleset else shipped_text(campaign.rules)
    ).decode()


def write_house_rules(file: Path, text: str) -> None:
    """Write a campaign's house rules, if they are sound."""
    data = text.encode(errors="replace")
    _check(ruleset_from(toml.parse(data)))
    try:
        files.make_folder(file.parent)
        files.replace(file, data)
    except OSError as error:
        raise Refusal(f"Cannot write {file}: {files.reason(error)}.") from error


def shipped_text(name: str) -> bytes:
    return files.read_bytes(_FOLDER / f"{_shipped_name(name)}.toml")


def _shipped_name(typed: str) -> str:
    return match_word(typed, SHIPPED, "a shipped ruleset")


@cache
def _shipped(name: str) -> Ruleset:
    # The tests check these files, so that no launch has to.
    return msgspec.convert(long_form(toml.parse(shipped_text(name))), Ruleset)


def _check(rules: Ruleset) -> None:
    from lighthouse_tui.game.rules.checks import check_ruleset

    check_ruleset(rules)
