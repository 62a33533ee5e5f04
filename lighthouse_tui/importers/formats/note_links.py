"""Links to tables, as Obsidian and its dice rollers write them."""

import posixpath
import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote

from lighthouse_tui import limits
from lighthouse_tui.game.tables.addresses import note_address
from lighthouse_tui.importers.formats.datasworn import oracle_address
from lighthouse_tui.importers.grid import WrittenLink, mark, tidy
from lighthouse_tui.importers.layout.dice import clean_dice

_LINK = re.compile(
    # `dice: 3[[Note^id]]|Column` and `dice: [](Note.md#^id)`
    r"`dice(?:[+-]|-mod)?: ?(?P<times>[^`\[]*)"
    r"(?:\[\[(?P<wiki>[^\[\]`]+)\]\]|\[[^\[\]`]*\]\(<?(?P<url>[^`|]+?)>?\))(?P<options>\|[^`]*)? *`"
    # [[#Heading]], and [[Note#^id]] unless it has words of its own
    r"|!?\[\[(?P<bare>#[^\[\]]+|[^\[\]|]*\^[\w-]+)\]\]"
    # Iron Vault's [Action](oracle_rollable:core/action)
    r"|\[(?P<words>[^\[\]]+)\]\((?:datasworn:)?(?P<oracle>oracle_rollable:[^()\s]+)\)"
    r"|(?P<code>`[^`]*`)"
)
# These say how the dice roller shows a result. Any other option is a column.
_FLAGS = {"nodice", "render", "norender", "form", "noform", "avg", "none", "paren", "noparen", ""}


class NoteLinks(NamedTuple):
    path: str  # of the note that holds the links
    find_note: Callable[[str], str | None] | None = None

    def marked(self, cell: str, links: list[WrittenLink]) -> str:
        def marked(found: re.Match[str]) -> str:
            return found["code"] or mark(links, self._link(found))

        return _LINK.sub(marked, cell) if "[" in cell else cell

    def _link(self, found: re.Match[str]) -> WrittenLink:
        if found["oracle"]:
            label = tidy(found["words"]) or found["oracle"]
            return WrittenLink(label, address=oracle_address(found["oracle"]), label=label)
        written = found["wiki"] or found["bare"] or unquote(found["url"] or "")
        target = tidy(written).partition("|")[0]
        note, *places = (part.strip() for part in re.split(r"#\^?|\^", target))
        place = "".join(places[-1:])
        is_heading = "^" not in target
        options = map(tidy, (found["options"] or "").split("|"))
        columns = [one for one in options if one not in _FLAGS and not one.startswith("text(")]
        times = tidy(found["times"] or "").rstrip("dD") or "1"
        is_number = times.isdecimal() and len(times) < 9
        name = (place if is_heading and not note else target) or "#"
        return WrittenLink(
            table=name,
            times=min(int(times), limits.DICE) if is_number else 1,
            address=note_address(self._path_of(note), place if is_heading else f"^{place}"),
            column="".join(columns[:1]),
            times_rolled="" if is_number else clean_dice(times),
            label=(place if is_heading else note.removesuffix(".md")) or place or note or name,
            by_name=is_heading and not note,
        )

    def _path_of(self, note: str) -> str:
        if not note:
            return self.path
        if self.find_note and (found := self.find_note(note)):
            return f"/{found.lstrip('/')}"
        if note.startswith(("./", "../")):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), note))
            return re.sub(r"^(\.\./)+", "", path)
        return note.lstrip("/")
