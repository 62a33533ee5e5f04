"""Reading which NPCs some words call for: a place's list, a line of a note, or a table's row."""

import re
from collections.abc import Iterable

from msgspec import Struct

from lighthouse_tui import limits
from lighthouse_tui.dice.expression import extremes
from lighthouse_tui.dice.notation import parse
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.sheets.fields import read_character_name
from lighthouse_tui.words import fold, split_list, unaccented, whole_number

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_IN_WORDS = {word: n for n, word in enumerate((*_NUMBERS, "eleven", "twelve"), 1)}
_IN_WORDS |= {"a pair of": 2, "a dozen": 12}
_COUNT = r"[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?|[0-9]+"
_ENTRIES = (
    re.compile(rf"(?P<name>.*\S)\s[x×] ?(?P<count>{_COUNT})", re.I | re.S),
    re.compile(rf"(?P<count>{_COUNT}) ?[x×]?\s+(?P<name>.+)", re.I | re.S),
)
# In prose, a count may have two adjectives after it, but no word that begins another phrase.
_ADJECTIVE = r"(?!(?:of|and|or|an?|the|with|from|to|by|in|on|for|at)\b)[^\W\d][\w-]*,? "
_COUNT_BEFORE = re.compile(
    rf"(?<![\w.])({_COUNT}|{'|'.join(_IN_WORDS)})(?: ?[x×])? (?:{_ADJECTIVE}){{0,2}}$"
)
_COUNT_AFTER = re.compile(rf" ?\(?[x×] ?({_COUNT})\b")
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("ies", "y"), ("men", "man"))
_SINGULARS = (
    (r"(?<=[lr])ves$|(?<=ie)ves$", "f"),
    (r"(?<=[^bxr])ies$|(?<=[ai]r)ies$", "y"),  # zombies, pixies and faeries keep theirs
    (r"(?<=ch|sh|ss)es$|(?<=x)es$|(?<![sui])s$", ""),
    (r"men$", "man"),
)
_LOOKED_BACK = 80  # characters
_LONGEST_NAME = 4  # words


class Role(Struct, frozen=True):
    name: str
    count: str = "1"  # a number, or dice

    @property
    def entry(self) -> str:
        """The entry as it is written in a place's list of NPCs."""
        return self.name if self.count == "1" else f"{self.name} x{self.count}"


def read_role(entry: str) -> Role:
    """Reads "Ghoul x3", "3 Ghoul", "3x Ghoul" and "Crab x2d4"."""
    found = next(filter(None, (form.fullmatch(entry) for form in _ENTRIES)), None)
    if not found:
        return Role(read_character_name(entry))
    count = found["count"].lower()
    most = extremes(parse(count))[1] if "d" in count else whole_number(count, "a count", 1)
    limits.check(most, limits.CHARACTERS, "characters in a campaign")
    return Role(read_character_name(found["name"]), count if "d" in count else str(most))


def how_many(play: Play, role: Role) -> int:
    return max(0, play.cup.evaluate(parse(role.count), None, f"count {fold(role.name)}").total)


def spellings(name: str) -> list[str]:
    """A name without case or accents, and its plurals."""
    one = unaccented(name)
    plurals = [one.removesuffix(end) + plural for plural, end in _PLURALS if one.endswith(end)]
    return [one, *plurals]


def roles_in(prose: str, names: Iterable[str]) -> list[Role]:
    """The names that prose mentions, in order and once each. The longest name that fits wins."""
    text = unaccented(prose)
    meant = {form: name for name in names for form in spellings(name)[::-1] if form in text}
    if not meant:
        return []
    either = "|".join(map(re.escape, sorted(meant, key=len, reverse=True)))
    roles: dict[str, Role] = {}
    done = 0
    for found in re.finditer(rf"(?<!\w)(?:{either})(?!\w|['’]s\b)", text):
        before = text[max(done, found.start() - _LOOKED_BACK) : found.start()]
        counted = _COUNT_AFTER.match(text, found.end()) or _COUNT_BEFORE.search(before)
        name, done = meant[found[0]], found.end()
        if counted and roles.get(name, Role(name)).count == "1":
            roles[name] = Role(name, str(_IN_WORDS.get(counted[1], counted[1])))
        roles.setdefault(name, Role(name))
    return list(roles.values())


def singular(name: str) -> str:
    """The singular of a name such as "Silt Cultists", "Wolves" or "Lizardmen"."""
    for plural, end in _SINGULARS:
        if re.search(plural, name):
            return re.sub(plural, end, name)
    return name


def entries_in(line: str, names: Iterable[str]) -> list[str]:
    """A note's line of NPCs, as a place's list. What is neither known nor a name is left out."""
    known, entries = list(names), []
    for part in split_list(re.sub(r"\([^()x×][^()]*\)", "", line).replace(";", ",")):
        typed = part.strip(" .")
        form = next(filter(None, (one.fullmatch(typed) for one in _ENTRIES)), None)
        words = (form["name"] if form else typed).split()
        is_short = 0 < len(words) <= _LONGEST_NAME and fold(words[0]) not in ("none", "no")
        is_a_name = is_short and all(one[0].isupper() for one in words)
        mentioned = [one.entry for one in roles_in(typed, known)]
        if is_a_name and fold(words[0]) not in (*_IN_WORDS, "a", "an", "the"):
            entries.append(typed)
        elif mentioned:
            entries += mentioned
        elif is_short and fold(words[0]) in _IN_WORDS and words[1:]:
            entries.append(Role(" ".join(words[1:]), str(_IN_WORDS[fold(words[0])])).entry)
        elif is_a_name or (is_short and form):
            entries.append(typed)
    return entries
