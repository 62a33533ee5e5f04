"""Finding notes by their words, and names as a link is typed."""

import re
from itertools import islice
from typing import NamedTuple

from lighthouse_tui.errors import Refusal
from lighthouse_tui.markdown.links import with_words_for_links
from lighthouse_tui.notebook.catalog import LAST_LETTER, Catalog
from lighthouse_tui.notebook.index.database import searchable
from lighthouse_tui.notebook.names import key_of, name_key, name_of, shown_path
from lighthouse_tui.words import inert

_LETTERS_WORTH_RANKING = 3
_WORD = re.compile(r"[^\W_]+")
_MARKS = re.compile(r"^(?:[\s>|]|#+ |[-*+] |\[!\w+\][-+]?)+|\*\*|==|~~|%%|`|[\s|]+$")
_MOST_WORDS = 20
_LINES_TRIED = 30
_BEFORE, _SHOWN = 30, 200  # characters


class Hit(NamedTuple):
    name: str
    path: str
    rank: int  # 0 is the whole name, 1 its start, 2 words of it, and 3 the text
    line: int  # from 1, or 0 if only the name matches
    text: str  # of that line


def search(catalog: Catalog, typed: str, limit: int) -> list[Hit]:
    if not (query := _fts_query(typed)):
        return []
    ranks: dict[int, int] = {}
    for note, rank in _by_name(catalog, typed, limit):
        ranks.setdefault(note, rank)
    order = list(ranks)
    if len(order) < limit:
        # A letter or two are in every note, and ranking all of those would tell nothing.
        is_ranked = len("".join(typed.split())) >= _LETTERS_WORTH_RANKING
        ranking = "ORDER BY bm25(words, 8, 4, 1)" if is_ranked else ""
        rows = catalog.rows(
            f"SELECT rowid FROM words WHERE words MATCH ? {ranking} LIMIT ?", query, 2 * limit
        )
        order += [note for (note,) in rows if note not in ranks]
    hits = []
    for note in order[:limit]:
        for path, text, folded in catalog.rows(
            "SELECT path, text, body FROM notes LEFT JOIN words ON words.rowid = id WHERE id = ?",
            note,
        ):
            line = _matching_line(typed, text or "", folded or "")
            hits.append(Hit(name_of(path), path, ranks.get(note, 3), *line))
    # The index is a moment behind what this program has just written.
    indexed = {hit.path for hit in hits}
    fresh = (_unindexed(catalog, one, typed) for one in catalog.written() if one not in indexed)
    return sorted([*filter(None, fresh), *hits], key=lambda hit: hit.rank)


def _unindexed(catalog: Catalog, path: str, typed: str) -> Hit | None:
    if (key := key_of(typed)) in name_key(path):
        return Hit(name_of(path), path, int(name_key(path) != key), 0, "")
    try:
        text = catalog.note(path).text
    except Refusal:
        return None
    folded = searchable(text)
    line, words = _matching_line(typed, text, folded)
    has_all = line and all(word in folded for word in searchable(typed).split())
    return Hit(name_of(path), path, 3, line, words) if has_all else None


def _by_name(catalog: Catalog, typed: str, limit: int) -> list[tuple[int, int]]:
    """Notes and their ranks, best first. A note may come twice."""
    key = key_of(typed)
    order = "length(key), alias != '', key" if key else "key"  # sorting every name would be slow
    found = catalog.rows(
        f"SELECT note, key != ? FROM names WHERE key BETWEEN ? AND ? ORDER BY {order} LIMIT ?",
        *(key, key, key + LAST_LETTER, limit),
    )
    if len(found) < limit and (query := _fts_query(typed)):
        found += catalog.rows(
            "SELECT rowid, 2 FROM titles WHERE titles MATCH ? ORDER BY length(names) LIMIT ?",
            *(query, 2 * limit),
        )
    return found


def complete(catalog: Catalog, typed: str, origin: str, limit: int) -> list[str]:
    """The ways to finish what has been typed after `[[`."""
    written, mark, place = typed.partition("#")
    if mark:
        try:
            path = catalog.resolve(written, origin)
            linked = catalog.note(path) if path else None
        except Refusal:
            return []
        sections = linked.document.sections if linked and linked.survey_if_ready() else []
        fitting = (one for one in sections if key_of(place) in key_of(one.words))
        return [f"{written}#{one.place}" for one in islice(fitting, limit)]
    folder, _, name = typed.rpartition("/")
    found: dict[str, None] = {}
    for note, _ in _by_name(catalog, name, limit * 100 if folder else limit):
        rows = catalog.rows(
            "SELECT path, key, alias FROM names JOIN notes ON id = note WHERE note = ? "
            "ORDER BY instr(key, ?) = 0, alias != '' LIMIT 1",
            *(note, key_of(name)),
        )
        for path, _, alias in rows:
            if key_of(folder) in key_of(path.rpartition("/")[0]):
                is_shared = len(catalog.named(name_key(path))[0]) > 1
                link = shown_path(path) if is_shared or folder else name_of(path)
                found[f"{link}|{alias}" if alias else link] = None
        if len(found) == limit:
            break
    return list(found)


def _fts_query(typed: str) -> str:
    """A query for words that start with each typed one. In quotes, nothing is query syntax."""
    words = dict.fromkeys(searchable(word) for word in inert(typed).split())
    quoted = [word.replace('"', " ") for word in words if _WORD.search(word)]
    return " ".join(f'"{word}"*' for word in quoted[:_MOST_WORDS])


def _matching_line(typed: str, text: str, folded: str) -> tuple[int, str]:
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
    excerpt = ("…" if start else "") + " ".join(shown[start : start + _SHOWN])
    return inert(excerpt if len(excerpt) <= _SHOWN else f"{excerpt[: _SHOWN - 1]}…")


def _has_any(word: str, patterns: list[re.Pattern[str]]) -> bool:
    folded = searchable(word)
    return any(pattern.search(folded) for pattern in patterns)
