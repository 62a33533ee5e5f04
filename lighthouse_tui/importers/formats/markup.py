"""HTML and Markdown brought down to plain text, with embedded rolls kept as `[[1d6]]`."""

import html
import re
from functools import lru_cache
from typing import TYPE_CHECKING

from lighthouse_tui.importers.formats.html_secrets import with_secrets_marked
from lighthouse_tui.importers.grid import tidy
from lighthouse_tui.importers.layout.dice import clean_dice

if TYPE_CHECKING:
    from markdown_it.token import Token


# Anything that could be Markdown. Most cells have none, and the parser is slow.
MARKDOWN = re.compile(r"[*_`\[<\\&~=]")
_REAL_MARKDOWN = re.compile(r"[*_`\[<\\]|&[#\w]|~~|==")
_PLAIN_EMPHASIS = re.compile(
    r"([*_](?<![\w*\\].)(?:(?<=\*)\*{0,2}|_{0,2}(?<=_)))([^\W_](?:[^*_]*[^\W_]|[^*_]*[.:!?])?)\1(?![\w*])"
)
_PLAIN_ROLL = re.compile(r"\[\[[\ddf%+ -]+\]\](?!\()")
# Only real tags go: "<name>" in a row is a blank for the GM to fill.
_BREAKING_TAG = re.compile(
    r"</?(?:p|br|hr|div|[uod]l|li|d[dt]|h[1-6]|t[dhr]|table|thead|tbody|blockquote|section|img)"
    r"(?:[\s/][^<>]*)?>",
    re.IGNORECASE,
)
_JOINING_TAG = re.compile(
    r"</?(?:[abisu]|em|strong|span|su[bp]|code|font|small|mark)(?:\s[^<>]*)?>|<!--[^<>]*-->",
    re.IGNORECASE,
)
_RAISED = re.compile(r"(?i)<sup\b[^<>]*>(?:<a\b[^<>]*>)?([0-9]+)(?:</a>)?</sup>")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# Foundry's `[[/r 1d6 # flavour]]{label}`.
_ROLL = re.compile(r"\[\[(?:/[a-z]+ )?((?:[^\[\]]|\[[^\[\]]*\]){1,200})\]\](?:\{([^{}]*)\})?")
_DOCUMENT = re.compile(r"[@&]\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_OBSIDIAN_ROLL = re.compile(r"`dice(?:[+-]|-mod)?: ?([^`|]*)[^`]*`")
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]]{1,200})\]\]")


def from_html(text: str) -> str:
    text = html.unescape(_without_tags(with_secrets_marked(text)))
    text = _DOCUMENT.sub(lambda found: found[2] or found[1], text)
    return with_rolls(tidy(text))


def from_markdown(text: str) -> str:
    return _from_markdown(text) if MARKDOWN.search(text) else tidy(text)


@lru_cache(maxsize=2048)
def _from_markdown(text: str) -> str:
    if "`" in text or "[[" in text:
        text = _OBSIDIAN_ROLL.sub(lambda found: f"[[{found[1].strip('[] ')}]]", text)
        text = _WIKI_LINK.sub(_wiki_words, text)
    text = with_raised_digits(with_secrets_marked(text)) if "<" in text else text
    plain = _PLAIN_EMPHASIS.sub(lambda found: found[2], text)
    if not MARKDOWN.search(plain) or not _REAL_MARKDOWN.search(_PLAIN_ROLL.sub("", plain)):
        return with_rolls(tidy(plain))
    # The stars in "1d6*10 gold and 1d4*10 silver" are not emphasis.
    text = re.sub(r"(?<=[\d)])\*(?=[\d(])", r"\\*", text)
    from lighthouse_tui.markdown.parser import parser

    tokens = parser().inline.parse(text, parser(), {}, [])
    return with_rolls(tidy(_without_tags("".join(map(_words_of, tokens)))))


def _words_of(token: "Token") -> str:
    if token.type == "wiki_link":  # only a roll is still in its brackets
        return "[[" + token.content.replace("\\*", "*") + "]]"
    return " " if token.type.endswith("break") else token.content


def with_rolls(text: str) -> str:
    return _ROLL.sub(_roll, text) if "[[" in text else text


def _without_tags(text: str) -> str:
    return _JOINING_TAG.sub("", _BREAKING_TAG.sub(" ", with_raised_digits(text)))


def with_raised_digits(text: str) -> str:
    """Text with superscripts kept raised, or "1d4<sup>2</sup>" would become other dice."""
    return _RAISED.sub(lambda found: found[1].translate(_SUPERSCRIPTS), text)


def _roll(found: re.Match[str]) -> str:
    formula, label = re.sub(r"#.*|\[[^\[\]]*\]", "", found[1]), found[2] or ""
    if not (dice := clean_dice(formula)):
        return label or found[1]
    # A label stands in for the roll, so it is often the formula again: "{2d6 wolves}".
    return f"[[{dice}]] {label.replace(formula.strip(), '').strip()}".rstrip()


def _wiki_words(found: re.Match[str]) -> str:
    if found[1].startswith("/") or clean_dice(found[1]):
        return found[0]
    return re.split("[|#^]", found[1])[-1]
