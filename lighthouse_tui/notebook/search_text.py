"""Text and queries in the form that the index compares, and the line that shows why they met."""

import re

from lighthouse_tui.markdown.links import with_words_for_links
from lighthouse_tui.words import inert, unaccented

# Chinese, Japanese and Thai have no spaces, so each letter is indexed as a word.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_WORD = re.compile(r"[^\W_]+")
_MARKS = re.compile(r"^(?:[\s>|]|#+ |[-*+] |\[!\w+\][-+]?)+|\*\*|==|~~|%%|`|[\s|]+$")
_MOST_WORDS = 20
_LINES_TRIED = 30
_BEFORE, _SHOWN = 30, 200  # characters


def searchable(text: str) -> str:
    """It has the same lines."""
    if text.isascii():
        return text.lower()
    lines = (line.lower() if line.isascii() else unaccented(line) for line in text.split("\n"))
    return _UNSPACED.sub(r" \g<0> ", "\n".join(lines))


def fts_query(typed: str) -> str:
    """All of the words, each as the start of one. In quotes, nothing is query syntax."""
    words = dict.fromkeys(searchable(word) for word in inert(typed).split())
    quoted = [word.replace('"', " ") for word in words if _WORD.search(word)]
    return " ".join(f'"{word}"*' for word in quoted[:_MOST_WORDS])


def matching_line(typed: str, text: str, folded: str) -> tuple[int, str]:
    """The number and the words of the line with most of the query. It is 0 if none has any."""
    words = sorted(set(_WORD.findall(searchable(typed))), key=len, reverse=True)[:_MOST_WORDS]
    # With the word first, the search for it is a quick scan.
    patterns = [re.compile(rf"{word}(?<![^\W_]{word})") for word in map(re.escape, words)]
    best, best_start = 0, 0
    for pattern in patterns:
        at = 0
        for _ in range(_LINES_TRIED):
            if best == len(patterns) or not (found := pattern.search(folded, at)):
                break
            start = folded.rfind("\n", 0, found.start()) + 1
            at = folded.find("\n", found.end()) + 1 or len(folded)
            if (score := sum(bool(one.search(folded, start, at)) for one in patterns)) > best:
                best, best_start = score, start
    if not best:
        return 0, ""
    row = folded.count("\n", 0, best_start)
    return row + 1, _excerpt(text.split("\n", row + 1)[row], patterns)


def _excerpt(line: str, patterns: list[re.Pattern[str]]) -> str:
    for words in (with_words_for_links(line), line):  # the match may be in a link's target
        shown = _MARKS.sub("", words).split()
        hits = (at for at, word in enumerate(shown) if _has_any(word, patterns))
        if (first := next(hits, None)) is not None:
            break
    start = first or 0
    while start and len(" ".join(shown[start - 1 : first])) <= _BEFORE:
        start -= 1
    excerpt = "…" * bool(start) + " ".join(shown[start : start + _SHOWN])
    return inert(excerpt if len(excerpt) <= _SHOWN else f"{excerpt[: _SHOWN - 1]}…")


def _has_any(word: str, patterns: list[re.Pattern[str]]) -> bool:
    folded = searchable(word)
    return any(pattern.search(folded) for pattern in patterns)
