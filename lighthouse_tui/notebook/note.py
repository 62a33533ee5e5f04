"""One note as it was read, or any other Markdown. Each part is worked out when it is asked for."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Set
from concurrent.futures import Future, wait
from functools import cached_property
from threading import Thread
from typing import NamedTuple

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.tables.table import RandomTable
from lighthouse_tui.markdown.document import WHOLE, Document
from lighthouse_tui.markdown.links import NoteLink
from lighthouse_tui.markdown.source import search_paced
from lighthouse_tui.notebook.names import name_of
from lighthouse_tui.words import cited, hint, inert, unnumbered, with_line_feeds

_HEADINGS_TRIED_FOR_A_HINT = 500
_SURVEYED_AT_ONCE = 4_000  # characters
_WORTH_WAITING_FOR = 50_000  # characters; a longer note is never parsed within the patience
_PATIENCE_SECONDS = 0.005
# Reading tables is slow, and most notes have nothing that could be one.
_SIGNS_OF_A_TABLE = (
    re.compile(r"\n(?:[ \t>*_+•-]*+[\d|]|[ \t>|:]*+[-–—][-–—: ]*\|)"),  # a row, or a table's rule
    re.compile(r"\^[\w-]+[ \t]*$", re.MULTILINE),  # a block's id
    re.compile("<[tT](?i:able)"),
)
_FIRST_BULLET = re.compile(r"\n(?![ \t>]*+[-*+•] ).*+\n[ \t>]*+[-*+•] ")
_ITEM = re.compile(r"\n[ \t>]*+[-*+•]\s")
_NEXT_HEADING = re.compile(r"\n#+ ")
_DICE = re.compile(r"[dDW](?<![^\W\d].)\d")
_BULLET = re.compile(r"[ \t>]*[-*+•][ \t]+(?![*_]*0?1(?:[-–]\d+)?[*_]*[.:)])")


class NoteTable(NamedTuple):
    table: RandomTable
    line: int  # of its first row
    name: str  # under which it is offered; blank if only a link leads to it


class Survey(NamedTuple):
    """What the reader must know about the whole of a note before it shows any of it."""

    tables: list[NoteTable]  # none, unless one may be offered
    offered: dict[int, list[NoteTable]]  # by the line of a block that each is offered above
    blocks_with_secrets: Set[int]  # by their first lines


class Note:
    def __init__(self, text: str, path: str = "", stamp: str = "", name: str = "") -> None:
        """Text that is not a file has a name and no path."""
        self.text, self.path, self.stamp = with_line_feeds(text), path, stamp
        self.name = inert(name) or name_of(path)
        self.caution = ""  # why its letters may be wrong
        self._document: Document | None = None
        self._survey: Future[Survey] | None = None

    @property
    def document(self) -> Document:
        if self._document is None:
            self._document = Document(self.text, has_front_matter=bool(self.path))
        return self._document

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def names_linked(self) -> list[str]:
        """The notes that it links to, as they are written, and each once."""
        targets = (link.target for link in self.document.links())
        names = (one.note for one in targets if isinstance(one, NoteLink) and one.note)
        return list(dict.fromkeys(names))

    def lines_at(self, place: str) -> range:
        """The lines of a section, of a block with its "^", or of the whole note."""
        if not place.strip("# "):
            return WHOLE
        if place.startswith("^"):
            if lines := self.document.named_block(place):
                return lines
            raise Refusal(f"{self.name} has no block called {cited(inert(place))}.")
        if section := self.document.section(place):
            return section.lines
        known = [one.words for one in self.document.sections[:_HEADINGS_TRIED_FOR_A_HINT]]
        raise Refusal(f"{self.name} has no heading {cited(inert(place))}.{hint(place, known)}")

    def survey(self) -> Survey:
        return self._start_survey(is_in_background=False).result()

    def survey_if_ready(self) -> Survey | None:
        """A long note is parsed on another thread, so that no key waits. Meanwhile it is None."""
        outcome = self._start_survey(is_in_background=len(self.text) > _SURVEYED_AT_ONCE)
        return outcome.result() if outcome.done() else None

    def wait_for_survey(self) -> None:
        """Give the parser's thread a moment, which is too short to hold up a key."""
        wait([self._start_survey(is_in_background=True)], _PATIENCE_SECONDS)

    def _start_survey(self, is_in_background: bool) -> Future[Survey]:
        if not self._survey:
            self._survey = Future()
            if is_in_background:
                Thread(target=self._run_survey, args=(self._survey,), daemon=True).start()
            else:
                self._run_survey(self._survey)
            if len(self.text) < _WORTH_WAITING_FOR:
                self.wait_for_survey()
        return self._survey

    def _run_survey(self, outcome: Future[Survey]) -> None:
        from lighthouse_tui.markdown.secrets.sieve import Sieve

        try:
            sieve = Sieve(self.document, self.name)
            self.document.sections  # noqa: B018 - worked out now, so that no key has to
            has_tables = self.may_offer_tables()
            tables = self.read_tables(secret_lines=sieve.secret_lines()) if has_tables else []
            outcome.set_result(Survey(tables, self._offered(tables), sieve.blocks_with_secrets()))
        except Exception as error:  # raised again where the survey is asked for
            outcome.set_exception(error)

    def _offered(self, tables: list[NoteTable]) -> dict[int, list[NoteTable]]:
        offered, blocks = defaultdict(list), self.document.blocks
        for one in (one for one in tables if one.name):
            at = bisect_right(blocks, one.line, key=lambda block: block.line) - 1
            numbers = blocks[at].numbers
            offered[numbers[bisect_right(numbers, one.line) - 1]].append(one)
        return dict(offered)

    def may_offer_tables(self) -> bool:
        """A quick test, with no parse, that fails only for a note that offers no table."""
        body = f"\n{self.document.source.body}"
        if any(search_paced(sign, body, 0) for sign in _SIGNS_OF_A_TABLE):
            return True
        return any(_may_be_rolled(body, one.end()) for one in _FIRST_BULLET.finditer(body))

    def read_tables(
        self,
        find_note: Callable[[str], str | None] | None = None,
        secret_lines: Set[int] | None = None,
    ) -> list[NoteTable]:
        from lighthouse_tui.importers.tables import read_note

        try:
            readings = read_note(self.document, self.path, find_note, secret_lines)
        except Refusal:
            return []
        lines = self.text.split("\n") if readings and self.may_offer_tables() else []
        offered = [bool(lines) and _is_offered(one.table, lines, one.line) for one in readings]
        # "Omens 2" is numbered only because a plain list above it took the name.
        free = {one.table.name for one, is_on in zip(readings, offered, strict=True) if not is_on}
        tables = []
        for one, is_offered in zip(readings, offered, strict=True):
            name = one.table.name if is_offered else ""
            if unnumbered(name) in free:
                free.remove(name := unnumbered(name))
            tables.append(NoteTable(one.table, one.line, name))
        return tables


def _may_be_rolled(body: str, start: int) -> bool:
    """Whether the bullets from `start` have dice above, and odds or an item for each total.

    Most dice above a list are only damage, and this spares parsing those notes.
    """
    above = "\n".join(body[max(0, start - 1_000) : start].split("\n")[-4:])
    if not _DICE.search(above):
        return False
    from lighthouse_tui.importers.layout.dice import fewest_totals

    heading = _NEXT_HEADING.search(body, start)
    section = body[start : heading.start()] if heading else body[start:]
    has_odds = re.match(r".*\d", section)
    return bool(has_odds) or len(_ITEM.findall(section)) + 1 >= fewest_totals(above)


def _is_offered(table: RandomTable, lines: list[str], line: int) -> bool:
    """Bullets and single rows are seldom meant for rolling, unless they have an id or dice."""
    if any("#^" in address for address in table.addresses):
        return True
    if len(table.rows) > 1 and not _BULLET.match("".join(lines[line - 1 : line])):
        return True
    above = "\n".join(lines[max(0, line - 4) : line - 1])
    return bool(re.search(rf"(?i)\b1?{re.escape(table.dice.removeprefix('1'))}\b", above))
