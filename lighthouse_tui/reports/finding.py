"""What a search finds in the campaign itself. The notes and the log have searches of their own."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from lighthouse_tui import limits
from lighthouse_tui.game.host import Find, Kind
from lighthouse_tui.game.results.moves import all_moves
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.books import all_playbooks, all_templates
from lighthouse_tui.game.sheets.things import defined
from lighthouse_tui.game.state.campaign import Campaign, TableCard
from lighthouse_tui.game.state.character import PARTY_SHEET, Character
from lighthouse_tui.reports.search import Match
from lighthouse_tui.words import unaccented

# Its kind, name, key and searched text; and what is shown, if not the text, when its name matches.
_Thing = tuple[Kind, str, str | int, str, str]
_plain = lru_cache(maxsize=2 * limits.THINGS)(unaccented)  # a book is searched at every letter


def find_in_campaign(
    campaign: Campaign, rules: Ruleset, tables: Iterable[TableCard], typed: str
) -> list[Find]:
    query = " ".join(unaccented(typed).split())
    words, found = query.split(), []
    for kind, name, key, text, otherwise in _things(campaign, rules, tables) if words else ():
        plain = unaccented(name)
        if all(word in plain for word in words):
            rank = 0 if plain == query else 1 if plain.startswith(query) else 2
            found.append(Find(kind, name, rank, otherwise or text.partition("\n")[0], key))
        elif text and all(word in plain or word in _plain(text) for word in words):
            line = max(text.split("\n"), key=lambda one: sum(w in _plain(one) for w in words))
            found.append(Find(kind, name, 3, line.strip(), key))
    return found


def log_finds(matches: Iterable[Match]) -> Iterator[Find]:
    for clock, lines, step in matches:
        when = f"Session {clock.session}, scene {clock.scene}"
        for line in reversed(lines):
            yield Find("log", when, 4, line.sentence, step)


def _written(who: Character) -> str:
    lists = [", ".join(entries) for entries in who.lists.values()]
    return "\n".join([who.notes, *lists, *(one.text for one in who.learned.values())]).strip()


def _things(campaign: Campaign, rules: Ruleset, tables: Iterable[TableCard]) -> Iterator[_Thing]:
    for who in campaign.characters:
        yield "character", who.name, who.id, _written(who), ""
        for item in who.items:
            yield "item", item.name, who.id, "", f"{who.name} has {item.shown}"
    for item in campaign.stash:
        yield "item", item.name, PARTY_SHEET.id, "", f"The stash has {item.shown}"
    for scene in campaign.scenes:
        text = f"{scene.notes}\n{', '.join(scene.npcs)}".strip()
        yield "scene", scene.title, scene.title, text, ""
    if campaign.scene_notes:
        yield "scene", campaign.scene_title or "This scene", "", campaign.scene_notes, ""
    for who in all_templates(campaign, rules):
        yield "template", who.name, "", _written(who), ""
    for clock in campaign.progress:
        yield "clock", clock.name, clock.id, f"{clock.notes}\n{clock.owner}".strip(), clock.progress
    for outcome in campaign.outcomes:
        yield "outcome", outcome.text, outcome.id, "", campaign.bearer_name(outcome.who)
    yield from (("thread", one.text, "", "", "") for one in campaign.threads)
    for clue in campaign.clues:
        yield "clue", clue.text, clue.id, "", "found" if clue.found else ""
    yield from (("faction", one.name, one.id, one.notes, one.facts) for one in campaign.factions)
    yield from (("table", one.name, "", "", one.dice) for one in tables)
    for move in all_moves(campaign, rules):
        yield "move", move.name, "", move.text, ", ".join(move.stats)
    for playbook in all_playbooks(campaign, rules):
        yield "playbook", playbook.name, "", playbook.text, ""
    for thing in defined(campaign, rules).values():
        words = "\n".join(filter(None, (one.text for one in (thing, *thing.parts))))
        yield "gear" if thing.sort == "item" else thing.sort, thing.name, thing.sort, words, ""
    yield from (("handout", one.title, one.id, "", "") for one in campaign.handouts)
