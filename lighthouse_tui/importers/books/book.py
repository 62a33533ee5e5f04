"""The playbooks, foes, abilities, items and moves among a source's records."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game.rules.books import Book, Playbook, ReadySheet
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.importers.books.datasworn import read_datasworn
from lighthouse_tui.importers.books.shapes import Filling, Shape, all_shapes
from lighthouse_tui.importers.formats.records import Document, documents_within, text_at
from lighthouse_tui.importers.grid import tidy
from lighthouse_tui.importers.progress import paced, staged
from lighthouse_tui.words import cited, fold

Entry = Playbook | ReadySheet | Thing | Move

_PARTS: dict[str, type[Entry]] = {
    "playbooks": Playbook,
    "foes": ReadySheet,
    "things": Thing,
    "moves": Move,
}


def read_book(records: Mapping[str, list[object]], notes: list[str]) -> tuple[Book, set[str]]:
    """The book, and the files that had a part in it."""
    found = {file: [*_documents(values, file, notes)] for file, values in records.items()}
    names = {text_at(o, "_id"): text_at(o, "name") for some in found.values() for o in some}
    entries: dict[str, list[Entry]] = {}
    owners: dict[int, tuple[str, ...]] = {}  # by a move's id, the playbooks of its record's ability
    for file in staged(found, lambda file: len(found[file]), 0.3):
        entries[file] = [*read_datasworn(found[file], names)]  # too irregular for shapes
        for document in paced(found[file]):
            shaped = [*_entries_in(Filling(document, names), notes)]
            books = next((one.playbooks for one in shaped if isinstance(one, Thing)), ())
            owners |= {id(one): books for one in shaped if isinstance(one, Move)}
            entries[file] += shaped
    read = [one for some in entries.values() for one in some]
    things = _distinct([one for one in read if isinstance(one, Thing)])
    called = _final_names(things)
    read = [
        *(replace(one, needs=called(one.needs, one.playbooks)) for one in things),
        *(
            replace(one, name=called(one.name, owners.get(id(one), ())))
            if isinstance(one, Move) and one.learnt
            else one
            for one in read
            if not isinstance(one, Thing)
        ),
    ]
    parts = {
        part: _distinct([one for one in read if type(one) is kind]) for part, kind in _PARTS.items()
    }
    limits.check(sum(map(len, parts.values())), limits.THINGS, "entries in a book")
    return Book(**parts), {file for file in entries if entries[file]}


def _final_names(things: Sequence[Thing]) -> Callable[[str, Sequence[str]], str]:
    """What an ability is called once namesakes are told apart, from its name and its playbooks."""

    own = {
        (fold(name), playbook): one.name
        for one in things
        if one.sort == "ability"
        for playbook in one.playbooks
        for name in (one.name, one.name.rpartition(" (")[0])
        if name
    }
    return lambda name, playbooks: own.get((fold(name), next(iter(playbooks), "")), name)


def _documents(values: list[object], file: str, notes: list[str]) -> Iterator[Document]:
    """The records with a name and a type. Foundry once called a document's `system` its `data`."""
    owned: set[int] = set()  # an actor's own copies of items are no part of a book
    for one, _ in documents_within(values, ""):
        if not (kind := text_at(one, "type")) or id(one) in owned:
            continue
        document = {"system": one.get("data"), **one}
        if text_at(one, "name"):
            owned.update(map(id, one["items"] if isinstance(one.get("items"), list) else ()))
            yield document
        elif document["system"] and _shapes_of(Filling(document, {})):
            notes.append(f"A record of type {cited(kind)} in {file} was skipped: it has no name.")


def _shapes_of(filling: Filling) -> list[Shape]:
    return [one for one in all_shapes() if filling.fits(one.when)]


def _entries_in(filling: Filling, notes: list[str]) -> Iterator[Entry]:
    name = cited(text_at(filling.document, "name"))
    for shape in _shapes_of(filling):
        for field, path in shape.expects.items():
            if not filling.fits({path: ".+"}):
                notes.append(f"{name} gives no {field}, so the game's default stands in.")
        for inner in filling.inner(shape.each):
            record = _harmless(inner.filled(shape.record))
            try:
                yield msgspec.convert(record, _PARTS[shape.makes], strict=False)
            except msgspec.ValidationError as error:
                notes.append(f"{name} was skipped: it is malformed ({error}).")


def _harmless(value: Any) -> Any:
    """The value without invisible marks, or text that a terminal would act on."""
    if isinstance(value, dict):
        return {tidy(key): _harmless(one) for key, one in value.items()}
    if isinstance(value, list):
        return [*map(_harmless, value)]
    return "\n".join(map(tidy, value.split("\n"))) if isinstance(value, str) else value


def _distinct(entries: list[Any]) -> tuple[Any, ...]:
    """One entry of each name. Things that read alike are merged, and others are named apart."""
    namesakes = defaultdict(list)
    for one in entries:
        namesakes[getattr(one, "sort", ""), fold(one.name)].append(one)
    kept = []
    for first, *others in namesakes.values():
        if not isinstance(first, Thing) or not others:
            kept.append((first, *others)[-1])
            continue
        readings: dict[object, Thing] = {}
        for one in (first, *others):
            reading = fold(one.text), one.group, one.level, one.needs
            old = readings.get(reading, one)
            owners = dict.fromkeys([*old.playbooks, *one.playbooks])
            is_shared = not (old.playbooks and one.playbooks)
            readings[reading] = replace(old, playbooks=() if is_shared else tuple(owners))
        kept += _named_apart([*readings.values()])
    return tuple(kept)


def _named_apart(things: list[Thing]) -> list[Thing]:
    if len(things) == 1:
        return things
    named = {}
    widest = max(things, key=lambda one: len(one.playbooks) or limits.THINGS)
    for one in things:
        if one is widest and one.playbooks[1:]:  # no one playbook's name would be right for it
            named[""] = one
            continue
        owner = f" ({one.playbooks[0].removeprefix('The ')})" if one.playbooks else ""
        if one.playbooks[1:] and one.group and one.group != widest.group:
            owner = f" ({one.group.replace('_', ' ')})"
        named[owner] = replace(one, name=f"{one.name}{owner}"[: limits.NAME])
    return [*named.values()]
