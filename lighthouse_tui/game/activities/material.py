"""The shipped words for costs and benefits, from costs.toml."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from lighthouse_tui.game.activities.vocabulary import shipped, stems

Sort = Literal["injury", "complication", "partial", "twist", "boon", "toll", "delay", "ally", "foe"]
ANY = "any"  # the family whose lines suit every roll
_LINE = re.compile(r"(?:(\d) )?(?:\[(.*?)\] )?(.*?)(?: / (.*?))?((?: [+#]\w+)*)")


class Written(NamedTuple):
    text: str
    weight: int
    tags: tuple[str, ...]  # none for a family's line that bears on the stat that was rolled
    needs: frozenset[str]  # stems, of which the attempt must have one
    setback: str  # a twist's first half


def _stems(words: str) -> frozenset[str]:
    sets = shipped("words.toml")["sets"]
    each = (sets[one[1:]].split() if one[0] == "$" else [one] for one in words.split())
    return frozenset(stem for some in each for word in some for stem in stems(word))


def _entry(name: str) -> dict[str, str]:
    data = shipped("costs.toml")
    return dict(data["activities"].get(name) or data["families"].get(name) or {})


@cache
def written(name: str, sort: Sort) -> tuple[Written, ...]:
    """The shipped phrases of one sort, such as injuries, for an activity or a family."""
    found, own = [], [name] if name in shipped("costs.toml")["activities"] else []
    for line in _entry(name).get(sort, "").splitlines():
        parts = _LINE.fullmatch(line)
        assert parts
        weight, needs, first, second, marks = parts.groups("")
        tags = (*([] if "#" in marks else own), *(one[1:] for one in marks.split()))
        found.append(
            Written(second or first, int(weight or 2), tags, _stems(needs), second and first)
        )
    return tuple(found)


def with_name(text: str, name: str) -> str:
    """The phrase with {them} filled in. With no name, its bracketed words are dropped."""
    if "{" not in text:
        return text
    return re.sub(r"\((.*?)\)", r"\1" if name else "", text).replace("{them}", name or "them")


def family_of(activity: str) -> str:
    return _entry(activity).get("like", "")


@cache
def _words_of(name: str, key: str) -> frozenset[str]:
    return _stems(_entry(name).get(key, ""))


@lru_cache(maxsize=256)
def meant_by_stat(words: str, part: Literal["activities", "families"]) -> str:
    """The activity or family that costs.toml gives to the first known word of a stat."""
    names = shipped("costs.toml")[part]
    return next(
        (one for word in stems(words) for one in names if word in _words_of(one, "stats")), ""
    )


def warm_up() -> None:
    """Read the file and stem its words, so that the first result need not."""
    meant_by_stat("stat", "activities")
    meant_by_stat("stat", "families")
    written(ANY, "complication")
    worn("item")


def suits(item: str, activity: str) -> bool:
    """An item suits an activity by the last word of its name: a rope ladder is a ladder."""
    return not _words_of(activity, "gear").isdisjoint(_noun(item))


def _noun(item: str) -> tuple[str, ...]:
    return stems(re.split(r" of |[(,]", item)[0])[-1:]


@lru_cache(maxsize=256)
def worn(item: str) -> tuple[str, str]:
    """The words for an item once it is damaged, and once it is destroyed."""
    kinds = shipped("costs.toml")["wear"].items()
    said = next((one for one, words in kinds if _stems(words) & {*_noun(item)}), "damaged / ruined")
    first, _, second = said.partition(" / ")
    return f"{item} {first}", f"{item} {second}"
