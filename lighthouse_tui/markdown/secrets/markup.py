"""Finding the markup in a note that is not plain prose."""

import re
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from lighthouse_tui.markdown.links import LOOSE_LINK, WIKI_LINK
from lighthouse_tui.markdown.secrets import allowed
from lighthouse_tui.markdown.source import COMMENT_MARK, search_paced

Stretch = tuple[int, int]  # of the text that is being sifted
SECRET, HTML, OTHER = "Secret", "HTML", "Markup"

TAG = re.compile(
    r"""<(?P<slash>/?)(?P<tag>[a-zA-Z][\w-]*)"""
    r"""(?P<attributes>\s(?:"[^"<]*"|'[^'<]*'|[^<>])*+)?(?P<alone>/?)>"""
)
_CODE_SPAN = r"(?<!`)(?P<ticks>`++)(?P<code>{}{{1,2000}}?)(?<!`)(?P=ticks)(?!`)"
_ESCAPE = r"\\[!-/:-@\[-`{-~]"
_EDGE = re.compile(
    r"(?=[\\`<\ufdd0{}\[%:-])(?:"  # most characters are passed over with this one test
    rf"{_ESCAPE}|{_CODE_SPAN.format('.')}|{TAG.pattern}|\ufdd0(?P<comment>\d+)\ufdd1"
    r"|\{%(?P<liquid>[^%\n]*)%\}"
    r"|(?<![\[\]])\[(?P<square>/?[a-zA-Z][\w -]{0,30})(?:=[^\]\n]*)?\](?![(\]])"
    r"|(?<!\S):{3,}(?P<colons>.*)|(?P<sign>\{\{|\}\}|<%|%>|%%|<!--|-->))"
)
_OPENER_OF = {"}}": "{{", "%>": "<%", "-->": "<!--", "%%": "%%"}
_NEVER_CLOSED = {"br", "hr", "img", "wbr", "input", "link", "meta", "source", "col"}
_MARKER = re.compile(
    r"\W*?(?P<before>/|(?:start|begin|stop)\b|end)?(?: of\b)?\W*(?P<name>[a-z][\w '’-]{0,40}?)"
    r"(?:[\s:_-]+(?P<after>start|begin|end|stop)s?)?[\s!.*=-]*(?P<more>[:;(,].*)?",
    re.DOTALL,
)
_FILLER_WORDS = re.compile(r"\b(?:only|notes?|section|content|info|text|block|eyes|for|the)\b|\W")

_INLINE = re.compile(
    r"(?=[\\<!\[`(:#|>^@{$\]])(?:"
    rf"{_ESCAPE}|<[a-zA-Z][\w+.-]*[:@][^\s<>]*>|{TAG.pattern}|(?P<wiki>{WIKI_LINK.pattern})"
    rf"|{_CODE_SPAN.format('(?s:.)')}|\[\^[^\s\]]+\]|\[!(?!\[)[^\]\n]*\]"
    r"|(?P<field>[(\[][^\n()\[\]]{1,200}?::)|(?P<line_field>::)"
    r"|(?<![\w&/#])(?P<hashtag>#\d*+[^\W\d][\w/-]*)|(?P<spoiler>\|\||>!)"
    r"|(?P<group>\^\[|@\w+\[|\{)|(?P<unknown>\[\[|\[\^|\$\$|<[?!]|<[a-zA-Z][\w-]*\s+[\w-]+=)"
    r"|(?P<opens>!?\[)|(?P<closes>\]))"
)
_REFERENCE = re.compile(r"\[(?![ xX]\]|\^)[^\[\]\n]*\]")
_ADDRESS = re.compile(r"\([^()\s]*[./][^()\n]*\)")
_CLOSER_OF = {"(": ")", "[": "]", "{": "}"}


class Markup(NamedTuple):
    """A stretch of markup that is left out of a handout."""

    why: str  # blank for what is never put back, such as a link's address
    start: int
    stop: int
    marks: tuple[Stretch, ...] = ()  # they stay out when the rest is put back
    flags_block: bool = False  # it says that the block around it is the GM's


class _Edge(NamedTuple):
    """One end of a region, such as a tag of HTML or a `gm-only` comment."""

    name: str
    stretch: Stretch
    why: str  # blank if the region is plain
    opens: bool
    needs_no_partner: bool = False  # by itself, it reaches to that end of the note


def regions_in(text: str, comments: Sequence[str]) -> Iterator[Markup]:
    """The regions between an opening and a closing mark, which may be in different blocks."""
    waiting: dict[str, list[_Edge]] = defaultdict(list)
    at = 0
    while found := search_paced(_EDGE, text, at):
        at = found.end()
        if not (edge := _edge(found, comments, is_in_comment=bool(waiting["%%"]))):
            continue
        if edge.opens:
            waiting[edge.name].append(edge)
        elif waiting[edge.name]:
            opener = waiting[edge.name].pop()
            if opener.why:
                marks = opener.stretch, edge.stretch
                yield Markup(opener.why, opener.stretch[0], edge.stretch[1], marks)
        elif edge.needs_no_partner:
            yield Markup(edge.why, 0, edge.stretch[1], (edge.stretch,))
        elif found["tag"]:  # its opening tag was missed, so what it closes is unknown
            start = text.rfind("\n", 0, found.start()) + 1
            yield Markup(HTML, start, found.end(), (edge.stretch,))
    for edge in (one for edges in waiting.values() for one in edges):
        if edge.why and edge.needs_no_partner:
            yield Markup(edge.why, edge.stretch[0], len(text), (edge.stretch,))
        elif edge.why and text[edge.stretch[0]] == "<":
            yield Markup(edge.why, *edge.stretch)


def _edge(found: re.Match[str], comments: Sequence[str], is_in_comment: bool) -> _Edge | None:
    if found["tag"]:
        return _tag_edge(found)
    if found["comment"]:
        return _marker_edge(found, comment_words(comments[int(found["comment"])]))
    if marker := found["liquid"] or found["square"]:
        return _marker_edge(found, marker)
    if found["colons"] is not None:
        name = found["colons"].strip(" \t:")
        return _Edge(":::", found.span(), _why(name, OTHER), bool(name), bool(name))
    if sign := found["sign"]:
        opens = not is_in_comment if sign == "%%" else sign not in _OPENER_OF
        return _Edge(_OPENER_OF.get(sign, sign), found.span(), OTHER, opens, opens)
    return None


def _why(name: str, otherwise: str) -> str:
    return SECRET if allowed.secret_word_in(name) else otherwise


def _tag_edge(found: re.Match[str]) -> _Edge | None:
    tag, attributes = found["tag"].lower(), found["attributes"] or ""
    if tag in _NEVER_CLOSED:
        return None
    why = "" if allowed.is_plain_html(tag, attributes) else _why(found[0], HTML)
    # A bare tag that is never closed is a blank for the GM to fill, such as "<name>".
    is_blank = why == HTML and "=" not in attributes and tag != "details"
    return _Edge(f"<{tag}", found.span(), why, not found["slash"], bool(why) and not is_blank)


def _marker_edge(found: re.Match[str], words: str) -> _Edge | None:
    marker = _MARKER.fullmatch(words.strip().lower()[:200])
    if not marker or allowed.is_for_players(name := marker["name"]):
        return None
    side = marker["before"] or marker["after"]
    opens = side not in ("/", "end", "stop")
    if not is_secret_marker(name):
        return _Edge(name, found.span(), OTHER, opens)
    text, (start, stop) = found.string, found.span()
    is_alone = (
        text[start - 1 : start] in ("", "\n")
        and not text[stop : stop + 80].partition("\n")[0].strip()
    )
    # "%% GM: he lies %%" is only a comment, and "[GM] He lies" only a label.
    is_sure = side or ((is_alone or "only" in name) and not (marker["more"] or found["square"]))
    secret = allowed.secret_word_in(name).removesuffix("only")
    return _Edge(secret, found.span(), SECRET, opens, bool(is_sure))


def is_secret_marker(words: str) -> bool:
    """Whether the words say only that something is the GM's, as "for the GM only" does."""
    words = words.lower().replace("_", " ")
    secret = allowed.secret_word_in(words)
    return bool(secret) and not _FILLER_WORDS.sub("", words.replace(secret, ""))


def comment_words(comment: str) -> str:
    return re.sub(r"\A(?:%%|<!--)|(?:%%|-->)\Z", "", comment).strip()


def comments_in(text: str) -> Iterator[Markup]:
    return (Markup("Comment", *found.span()) for found in COMMENT_MARK.finditer(text))


def markup_in(text: str, is_table: bool) -> Iterator[Markup]:
    """The markup in one block, except emphasis, plain HTML, embeds and the words of links."""
    brackets: list[re.Match[str]] = []
    at = 0
    while found := search_paced(_INLINE, text, at):
        start, at = found.span()
        if found["opens"]:
            brackets.append(found)
        elif found["closes"]:
            at = yield from _link_end(text, brackets.pop() if brackets else None, start)
        elif found["wiki"] and (address := _ADDRESS.match(text, at)):
            yield Markup("", at, at := address.end())
        elif found["code"] and not allowed.is_plain_code_span(found["code"]):
            yield Markup("Code", start, at)
        elif found["hashtag"]:
            yield Markup("Tag", start, at, flags_block=bool(allowed.secret_word_in(found[0])))
        elif found["field"]:
            yield Markup("Field", start, at := _past_bracket(text, start))
        elif found["line_field"]:
            at = end if (end := text.find("\n", at)) >= 0 else len(text)
            yield Markup("Field", text.rfind("\n", 0, start) + 1, at)
        elif found["group"]:
            at = _past_bracket(text, at - 1)
            group = text[start:at]
            is_class = re.match(r"\{:? *\.", group) and allowed.secret_word_in(group)
            yield Markup(OTHER, start, at, flags_block=bool(is_class))
        elif found["spoiler"] and not (is_table and found[0] == "||"):
            end = text.find("||" if found[0] == "||" else "!<", at)
            at = end + 2 if end >= 0 else len(text)
            marks = (found.span(), (end, at)) if end >= 0 else (found.span(),)
            yield Markup(SECRET, start, at, marks)
        elif found["unknown"]:
            yield Markup(OTHER, start, len(text))
        elif found["tag"] and found["tag"].lower() in _NEVER_CLOSED - {"br", "hr", "img"}:
            yield Markup(HTML, start, at)


def _link_end(text: str, opener: re.Match[str] | None, start: int) -> Generator[Markup, None, int]:
    """Take the address off a link that ends here, and give where to go on from."""
    if text.startswith("(", start + 1):
        stop = _past_bracket(text, start + 1)
    elif opener and (reference := _REFERENCE.match(text, start + 1)):
        stop = reference.end()
    else:
        return start + 1
    if not opener:
        yield Markup("", start, stop)
    elif opener[0] == "[":
        yield from (Markup("", *opener.span()), Markup("", start, stop))
    elif not ((embed := LOOSE_LINK.fullmatch(text, opener.start(), stop)) and "." in embed[2]):
        yield Markup(OTHER, opener.start(), stop)
    return stop


def _past_bracket(text: str, start: int) -> int:
    """Where the bracket at `start` has closed, or else the end of the text."""
    opener, depth = text[start], 0
    for found in re.compile(f"[\\{opener}\\{_CLOSER_OF[opener]}]").finditer(text, start):
        depth += 1 if found[0] == opener else -1
        if not depth:
            return found.end()
    return len(text)
