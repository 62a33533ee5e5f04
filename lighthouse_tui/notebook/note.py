"""One note as it was read, or any other Markdown. Each part is worked out when it is asked for."""

from lighthouse_tui.errors import Refusal
from lighthouse_tui.importers.formats.files import with_line_feeds
from lighthouse_tui.markdown.document import WHOLE, Document
from lighthouse_tui.markdown.links import NoteLink
from lighthouse_tui.notebook.names import name_of
from lighthouse_tui.words import cited, hint, inert

_HEADINGS_TRIED_FOR_A_HINT = 500


class Note:
    def __init__(self, text: str, path: str = "", stamp: str = "", name: str = "") -> None:
        """Text that is not a file has a name and no path."""
        self.text, self.path, self.stamp = with_line_feeds(text), path, stamp
        self.name = inert(name) or name_of(path)
        self._document: Document | None = None

    @property
    def document(self) -> Document:
        if self._document is None:
            self._document = Document(self.text, has_front_matter=bool(self.path))
        return self._document

    def names_linked(self) -> list[str]:
        """The notes that it links to, as they are written, and each once."""
        targets = (link.target for link in self.document.links())
        return list(
            dict.fromkeys(one.note for one in targets if isinstance(one, NoteLink) and one.note)
        )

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
