"""Giving every table a name of its own."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count, takewhile

from lighthouse_tui import limits
from lighthouse_tui.game.tables.addresses import Addressed, is_same_table
from lighthouse_tui.words import fold


def unique_names(wanted: Iterable[str]) -> list[str]:
    """Each name cut to the limit, and numbered from 2 if it is taken."""
    names, taken = [], dict[str, int]()
    for whole in wanted:
        name = base = whole[: limits.NAME].rstrip()
        while fold(name) in taken:
            taken[fold(base)] += 1
            suffix = f" {taken[fold(base)]}"
            name = base[: limits.NAME - len(suffix)].rstrip() + suffix
        taken[fold(name)] = 1
        names.append(name)
    return names


def beside_held(table: Addressed, book: str, held: Mapping[str, Addressed]) -> str:
    """A name that clashes with no table in `held`, but for an earlier import of this table.

    `held` has the campaign's tables by folded name.
    """
    labelled = f"{table.name[: limits.NAME // 2]} ({book[: limits.NAME // 2 - 10]})"
    numbered = (f"{labelled} {number}" for number in count(2))
    options = [table.name, labelled, *takewhile(lambda one: fold(one) in held, numbered)]
    for option in options:
        if fold(option) in held and is_same_table(table.addresses, held[fold(option)].addresses):
            return option
    return next(one for one in (*options, f"{labelled} {len(options)}") if fold(one) not in held)


def with_places(names: Sequence[str], places: Sequence[Sequence[str]]) -> list[str]:
    """The names, with the nearest places that tell tables of one name apart added in brackets.

    Every table has as many places, from the nearest outwards, and any may be blank.
    """
    added: list[tuple[str, ...]] = [() for _ in names]
    for level in zip(*places, strict=True):
        keys = [(fold(name), own) for name, own in zip(names, added, strict=True)]
        variety = Counter(key for key, _ in set(zip(keys, level, strict=True)))
        added = [
            (*own, place) if variety[key] > 1 and place else own
            for key, own, place in zip(keys, added, level, strict=True)
        ]
    return [
        f"{name} ({', '.join(own)})" if own else name
        for name, own in zip(names, added, strict=True)
    ]


def with_labels(names: Sequence[str], labels: Sequence[Sequence[str]]) -> list[str]:
    """The names, with a label or a number added to each that an earlier table has."""
    used: dict[str, set[str]] = {}
    counts = Counter[str]()
    told_apart = []
    for name, own in zip(names, labels, strict=True):
        counts[fold(name)] += 1
        taken = used.setdefault(fold(name), {"", fold(name)})
        label = next((one for one in own if fold(one) not in taken), "")
        taken.update(map(fold, own))
        if counts[fold(name)] > 1 and len(name) < limits.NAME - 10:
            name += f" ({label})" if label else f" {counts[fold(name)]}"
        told_apart.append(name)
    return told_apart
