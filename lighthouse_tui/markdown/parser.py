"""markdown-it, taught Obsidian's links and highlights, and tables as people type them."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, reference
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from mdit_py_plugins.footnote import footnote_plugin

from lighthouse_tui.markdown.links import LOOSE_LINK, WIKI_LINK

_TABLE_RULE = re.compile(r"(?!- )(?=.*\|)(?=.*[-–—])[-–—|:+\s]+")
_AFTER_A_TABLE = ("^", "{:", "<")  # a block's id, its attributes, or HTML
_ABOVE_A_NUMBER = re.compile(r">=|>\d+[ |]")
_ADDRESS = re.compile(r"\]: *\S*(?:[./]\w|#)")


class _ObsidianParser(MarkdownIt):
    """No address is ever opened, so each is a link and stays as it was written."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


@cache
def parser() -> MarkdownIt:
    """Use its `block` for a note, and its `inline` only for the words that are wanted."""
    made = _ObsidianParser("commonmark", {"maxNesting": 60}).enable(["table", "strikethrough"])
    made.use(footnote_plugin, inline=False, move_to_end=False)
    # A block of HTML would swallow the callouts and links inside it.
    made.disable(["html_block", "footnote_ref"])
    made.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    made.block.ruler.at(
        "blockquote", _quote, {"alt": ["paragraph", "reference", "blockquote", "list"]}
    )
    made.block.ruler.at("reference", _reference)
    made.inline.ruler.before("link", "wiki_link", _wiki_link)
    made.inline.ruler.after("image", "loose_link", _loose_link)
    made.inline.ruler.before("emphasis", "highlight", _highlight)
    made.inline.ruler2.after("balance_pairs", "highlight", _pair_highlights)
    return made


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def _is_above_rule(state: StateBlock, line: int, end: int) -> bool:
    if line + 1 >= end or state.sCount[line + 1] < state.blkIndent:
        return False
    below = _text(state, line + 1)
    is_short_rule = below.startswith("---") and _text(state, line).startswith("|")
    return is_short_rule or bool(_TABLE_RULE.fullmatch(below))


def _table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A table as one token. Its rule may be missing or miscounted, and its rows spaced out.

    The library's own rule takes those for prose, and its three tokens a cell are too slow.
    """
    header = _text(state, first)
    if "|" not in header or state.is_code_block(first) or first + 1 >= end:
        return False
    has_rule = _is_above_rule(state, first, end)
    is_bare = header[0] == "|" and header[:2] != "||" and _text(state, first + 1)[:1] == "|"
    if silent or not (has_rule or is_bare):
        return has_rule or is_bare
    rule = _text(state, first + 1) if has_rule else ""
    rows, numbers = [header], [first]
    line = stop = first + 2 if has_rule else first + 1
    while line < end:
        if text := _text(state, line):
            if not _is_row(state, line, end, text, is_spaced=line > stop):
                break
            if text.strip("-–—|:+ \t") or not _TABLE_RULE.fullmatch(text):
                rows.append(text)
                numbers.append(line)
            else:
                rule = rule or text
            stop = line + 1
        line += 1
    token = state.push("table", "table", 0)
    token.map, token.info, token.meta = [first, stop], rule, {"rows": rows, "numbers": numbers}
    state.line = stop
    return True


def _is_row(state: StateBlock, line: int, end: int, text: str, is_spaced: bool) -> bool:
    if not 0 <= state.sCount[line] - state.blkIndent < 4:
        return False
    if text[0] == "|":
        return not (is_spaced and _is_above_rule(state, line, end))
    if is_spaced or ("|" not in text and text.startswith(_AFTER_A_TABLE)):
        return False
    if text.startswith("- |"):  # a dash in the first cell
        return True
    openers = state.md.block.ruler.getRules("blockquote")
    return not any(opens(state, line, end, True) for opens in openers)


def _quote(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a quote, except in a row such as ">10 A storm", where the mark means more than."""
    start = state.bMarks[line] + state.tShift[line]
    return not _ABOVE_A_NUMBER.match(state.src, start) and blockquote(state, line, end, silent)


def _reference(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A footnote, a callout's title or an item such as "[1-2]: Fog" is no link's definition."""
    start = state.bMarks[line] + state.tShift[line]
    if state.src.startswith(("[^", "[!"), start):
        return False
    is_item = state.blkIndent > 0 and not _ADDRESS.search(state.src, start, state.eMarks[line])
    return not is_item and reference(state, line, end, silent)


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found or not found[1].strip():
        return False
    if not silent:
        token = state.push("wiki_link", "", 0)
        token.content, token.markup = found[1], found[0][0]
    state.pos = found.end()
    return True


def _loose_link(state: StateInline, silent: bool) -> bool:
    found = LOOSE_LINK.match(state.src, state.pos, state.posMax)
    if not found or not any(mark in found[2] for mark in (".", "/", "#")):
        return False
    if not silent:
        token = state.push("loose_link", "", 0)
        token.content, token.markup, token.info = found[1], found[0][0], found[2]
    state.pos = found.end()
    return True


def _highlight(state: StateInline, silent: bool) -> bool:
    if silent or not state.src.startswith("==", state.pos):
        return False
    run = state.scanDelims(state.pos, True)
    state.push("text", "", 0).content = "=" * run.length
    if run.length == 2:
        place = len(state.tokens) - 1
        state.delimiters.append(Delimiter(ord("="), 0, place, -1, run.can_open, run.can_close))
    state.pos += run.length
    return True


def _pair_highlights(state: StateInline) -> None:
    nested = (meta["delimiters"] for meta in state.tokens_meta if meta and "delimiters" in meta)
    for delimiters in (state.delimiters, *nested):
        for opener in delimiters:
            if opener.marker == ord("=") and opener.end >= 0:
                pair = state.tokens[opener.token], state.tokens[delimiters[opener.end].token]
                for token, name in zip(pair, ("mark_open", "mark_close"), strict=True):
                    token.type, token.content = name, ""
