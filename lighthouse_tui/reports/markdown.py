"""Writing Markdown in which people's own words stay as they were typed."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lighthouse_tui.words import inert, on_one_line

# Markup, Obsidian's and GitHub's included, and what turns a bare address into a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@^]|=(?==)|%(?=%)|:(?=//)|(?<=\w)\.(?=[^\W\d]{2})")
# What would open a list inside ours.
_LIST_MARK = re.compile(r"^(\d*)([-+.)])")


def plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", inert(on_one_line(text)).strip())


def item(markdown: str) -> str:
    return "- " + _LIST_MARK.sub(r"\1\\\2", markdown)


def document(lines: Sequence[str]) -> str:
    """The lines joined, with a blank between any two that are not items of one list."""
    gaps = ["\n" if before[0] == line[0] == "-" else "\n\n" for before, line in pairwise(lines)]
    return "".join(line + gap for line, gap in zip(lines, [*gaps, ""], strict=True))


def secret_mark(is_secret: bool) -> str:
    return " *(secret)*" if is_secret else ""
