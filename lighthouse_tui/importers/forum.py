"""A forum post's BBCode, as HTML with the same line numbers."""

import html
import re

_TABLE_OR_LIST = re.compile(
    r"\[tr\b[^\[\]]*\]\s*\[t[dh]\b|\[(?:list|[ou]l)\b[^\[\]]*\]\s*\[(?:\*|li)\]", re.I
)
_TAG = re.compile(
    r"\[(/?)(table|t[rdh]|list|[ou]l|li|\*|h[1-6]"
    r"|[bius]|size|colou?r|font|url|center|left|right|quote|spoiler|code)([= ][^\[\]\n]*)?\]",
    re.IGNORECASE,
)
_AS_IN_HTML = re.compile(r"table|t[rdh]|[ou]l|li|h[1-6]")


def is_forum_post(opening: str) -> bool:
    return bool(_TABLE_OR_LIST.search(opening))


def as_html(post: str) -> str:
    lists: list[str] = []

    def tag(found: re.Match[str]) -> str:
        slash, name = found[1], found[2].lower()
        if name == "list" and not slash:
            lists.append(name := "ol" if found[3] else "ul")
        elif name == "list" and lists:
            name = lists.pop()
        elif name == "spoiler":
            return "</span>" if slash else '<span class="spoiler">'
        elif name == "*":
            name = "li"
        return f"<{slash}{name}>" if _AS_IN_HTML.fullmatch(name) else ""

    return _TAG.sub(tag, html.escape(post, quote=False)).replace("\n", "<br>\n")
