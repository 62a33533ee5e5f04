"""The manual is true. docs/architecture.md describes how its examples are written."""

import asyncio
import re
import shlex
from pathlib import Path
from random import Random

import msgspec
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from lighthouse_tui.cli.program import NAME, program
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game import registry
from lighthouse_tui.storage.rulesets import SHIPPED, STARTERS, read_ruleset
from lighthouse_tui.storage.settings import read_keys
from lighthouse_tui.storage.short_forms import ShortRuleset
from lighthouse_tui.tui.actions.records import actions_for, rebound
from lighthouse_tui.tui.app import LighthouseApp
from lighthouse_tui.tui.theme import read_theme
from tests.referee import story
from tools import reference

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(text_of(page))


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def follow(tmp_path, monkeypatch, own_commands):
    """Does what a page says, in an empty folder, and gives how many commands that took."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LIGHTHOUSE_TUI_HOME", str(tmp_path))

    def follow(page):
        reader = Reader()
        for block in (token for token in tokens(page) if token.type == "fence"):
            if named := re.search(r'title="(.+)"', block.info):
                Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
                Path(named[1]).write_text(block.content, encoding="utf-8")
            elif block.info == "python":
                exec(block.content, {})
            elif block.info == "console":
                for example in re.split(r"\n(?=[$:] )", block.content.strip()):
                    reader.try_out(*example.split("\n"))
        return reader.commands

    return follow


class Reader:
    def __init__(self):
        self.campaign, self.commands = None, 0

    def try_out(self, typed, *shown):
        self.commands += 1
        if typed.startswith(": "):
            words = [NAME, "run", self.campaign, typed.removeprefix(": ")]
        else:
            words = shlex.split(typed.removeprefix("$ "))
        if words[0] == "rm":
            Path(*words[1:]).unlink()
            return
        assert words[0] == NAME, f"The test cannot run: {typed}"
        if words[1] == "new":
            self.campaign = words[2]
        result = CliRunner().invoke(program, words[1:])
        output = result.output
        if shown and isinstance(result.exception, Refusal):
            output += str(result.exception)
        else:
            assert result.exit_code == 0, f"{typed}\n{output}{result.exception!r}"
        printed = (" ".join(line.split()) for line in output.splitlines())
        for line in shown:
            pattern = ".*".join(re.escape(part.strip()) for part in line.split("..."))
            assert any(re.fullmatch(pattern, one) for one in printed), f"{typed}\n{output}"


@each([page for page in PAGES if "```console" in text_of(page)])
def test_the_examples_do_what_the_page_shows(page, follow):
    assert follow(page) == len(re.findall(r"^[$:] ", text_of(page), re.MULTILINE))


def test_the_ruleset_page_names_every_starter():
    assert set(STARTERS) <= set(re.findall(r"`(\w+)`", text_of(DOCS / "rulesets.md")))


def test_the_ruleset_page_names_every_key_and_every_fixed_value():
    words = set()
    for part in msgspec.json.schema(ShortRuleset)["$defs"].values():
        for key, rule in part["properties"].items():
            words.update([key, *rule.get("enum", ())])
    assert words - {""} - set(re.findall(r"`([\w-]+)`", text_of(DOCS / "rulesets.md"))) == set()


def test_the_theme_and_the_keys_on_the_settings_page_are_accepted(follow):
    follow(DOCS / "settings.md")
    actions = rebound(actions_for(read_ruleset("lighthouse")[0]), read_keys())
    assert [actions[name].key for name in ("roll", "undo", "odds dice")] == ["f3", "U", "%"]
    assert read_theme("ember").accent == "#ffb454"


def test_the_readmes_first_roll_takes_a_cost():
    cells = re.findall(r"^\| (`.*?`) \|", text_of(ROOT / "README.md"), re.MULTILINE)
    first, *rest = (key.lower() for cell in cells for key in re.findall("`(.*?)`", cell))

    async def play():
        app = LighthouseApp(rng=Random(0))
        async with app.run_test() as pilot:
            await pilot.press(first)
            await pilot.pause()
            controller = app.screen.controller
            for key in rest:
                controller.press(key)
            return controller.campaign, story(controller.opened)

    campaign, steps = asyncio.run(play())
    assert campaign.clock.scene == 1
    assert not campaign.choices and any(one.startswith("Mira · ") for one in steps), steps


def test_the_reference_is_current():
    assert text_of(reference.PAGE) == reference.page(), "Run: make docs"


def test_the_reference_has_every_command():
    page = text_of(reference.PAGE)
    games = set(SHIPPED) - set(STARTERS)
    names = {name for game in games for name in registry.commands_for(read_ruleset(game)[0])}
    typed = {name.removeprefix("choose ") for name in names if not name.startswith("odds ")}
    assert {name for name in typed if not re.search(rf"`(choose )?{name}[ `]", page)} == set()


def test_every_path_on_the_architecture_page_exists():
    """A path is from the top, from the package, or from the folder that its heading names."""
    missing = []
    for section in re.split(r"(?m)^#+ ", text_of(DOCS / "architecture.md")):
        inside = re.match(r"Inside `(\w+)/`", section)
        bases = [ROOT, ROOT / "lighthouse_tui" / (inside[1] if inside else "")]
        for path in re.findall(r"`([\w./]+(?:/|\.py|\.toml|\.txt))`", section):
            if not any((base / path).exists() for base in [*bases, ROOT / "lighthouse_tui"]):
                missing.append(path)
    assert missing == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    targets = (one.attrGet("href") or one.attrGet("src") for one in inline)
    return [target for target in targets if target and "://" not in target]


def test_every_relative_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for link in links(page):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_readme_lists_every_page():
    assert {str(page.relative_to(ROOT)) for page in PAGES[1:]} <= set(links(PAGES[0]))


@each(sorted(DOCS.glob("images/*.svg")))
def test_a_screenshot_loads_nothing(page):
    assert re.findall(r"\w+://[^\"]*|url\([^#]|@import|href=", text_of(page)) == [
        "http://www.w3.org/2000/svg"
    ]
