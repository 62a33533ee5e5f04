"""HTML that is the GM's alone, such as a secret section in Foundry, marked for drawing."""

import re

from lighthouse_tui.game.tables.row_secrets import SECRET_CLOSES, SECRET_OPENS

_SECRET_TAG = re.compile(
    r"""<(\w+)\b[^<>]*?\b(?:class=(?:["'][^"'<>]*?)?\b(?:secret|spoiler|gm-?only)"""
    r"""|data-visibility=["']?(?:gm|none))\b[^<>]*>""",
    re.IGNORECASE,
)
_ROW_OR_ITEM = re.compile(r"<(?:t[dh]|li)\b", re.IGNORECASE)
# Stands in the opening tag of an element that holds whole cells or items.
SECRET_ATTRIBUTE = "data-gm-only"


def with_secrets_marked(html: str, in_page: bool = False) -> str:
    """The HTML with marks in each secret element, or in a page `SECRET_ATTRIBUTE` around rows."""
    if "=" not in html:  # as nearly every row is
        return html
    pieces, done = [], 0
    while opening := _SECRET_TAG.search(html, done):
        end = _end_of(opening)
        inside = html[opening.end() : end]
        if in_page and (opening[1].lower() == "tr" or _ROW_OR_ITEM.search(inside)):
            pieces.append(f"{html[done : opening.end() - 1]} {SECRET_ATTRIBUTE}> {SECRET_OPENS} ")
            done = opening.end()
        else:
            inside = inside.replace(SECRET_CLOSES, "")
            pieces.append(f"{html[done : opening.end()]} {SECRET_OPENS} {inside} {SECRET_CLOSES} ")
            done = end
    return "".join(pieces) + html[done:]


def _end_of(opening: re.Match[str]) -> int:
    """Where the element's closing tag starts. One that is never closed takes in all the rest."""
    depth = 1
    for tag in re.compile(rf"(?i)<(/?){opening[1]}\b").finditer(opening.string, opening.end()):
        is_unclosed_cell = not tag[1] and opening[1].lower() in ("td", "th", "tr")
        depth += -1 if tag[1] or is_unclosed_cell else 1
        if not depth:
            return tag.start()
    return len(opening.string)
