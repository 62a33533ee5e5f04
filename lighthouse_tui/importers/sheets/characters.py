"""The characters in a file: a spreadsheet, a character's note, a Foundry actor or a Fari sheet."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal, blaming
from lighthouse_tui.game.host import Recruit
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.value import Value
from lighthouse_tui.importers.books.shapes import Filling, values_at
from lighthouse_tui.importers.formats.files import YAML, Files, is_json
from lighthouse_tui.importers.formats.markup import from_html, from_markdown
from lighthouse_tui.importers.formats.records import RECORDS, Document, read_records, text_at
from lighthouse_tui.importers.sheets.fitting import Cell, Fitter, SheetEntry, WrittenSheet, headings
from lighthouse_tui.importers.sheets.spreadsheet import has_headings, read_spreadsheet
from lighthouse_tui.markdown.front_matter import read_properties, split_front_matter
from lighthouse_tui.storage import files, toml
from lighthouse_tui.words import capital, fold

# "Edge: 3", "- **Edge:** 3", Dataview's "edge:: 3", or a table's "| Edge | 3 |".
_LABELLED = re.compile(r"[>*+\s|-]*([^:|\n]{1,40}?)[*_]*(?:::?|\s*\|)[*_]*\s+([^|\n]+)\|?\s*")
_DEEPEST = 3  # of the tables within a table


class _ActorShape(Value, frozen=True):
    when: dict[str, str]
    record: dict[str, Any]


class _Actors(Value, frozen=True):
    shapes: tuple[_ActorShape, ...]


@cache
def _actor_shapes() -> tuple[_ActorShape, ...]:
    return toml.read_typed(files.shipped("rules") / "books/sheets/actors.toml", _Actors).shapes


def read_characters(
    path: Path, campaign: Campaign, rules: Ruleset, encoding: str = ""
) -> tuple[tuple[Recruit, ...], tuple[str, ...]]:
    """The file's characters, fitted to this game's sheet, and any notes on the file."""
    source, fitter = Files(path, RECORDS, encoding), Fitter(campaign, rules)
    if source.is_folder:
        raise Refusal(
            f"{path.name} is a folder. Give one file: a spreadsheet, a note or an export. "
            "A folder of classes, monsters or tables is for import."
        )
    ((name, text),) = source.texts.items()
    if is_json(name, text) or path.suffix.lower() in YAML:
        found = [one for value in read_records(source)[name] for one in values_at(value, "")]
        sheets = [WrittenSheet(name, [*_exported(one)]) for one in found if isinstance(one, dict)]
    elif note := _note(text, path, fitter):
        sheets = [note]
    else:
        sheets = read_spreadsheet(
            text[split_front_matter(text)[1] :], name, fitter.field_of, source.notes
        )
    limits.check(len(sheets), limits.CHARACTERS, "characters in a campaign")
    recruits = []
    for sheet in sheets:
        with blaming(sheet.place):
            recruits.append(fitter.fitted(sheet))
    if not recruits:
        raise Refusal(f"{name} has no character in it.")
    return tuple(recruits), tuple(source.notes)


def _note(text: str, path: Path, fitter: Fitter) -> WrittenSheet | None:
    """A note's properties and labelled lines, as a sheet. None if it is a table of characters."""
    front, start = split_front_matter(text)
    properties = read_properties(front)
    cells = [*_cells({k: v for k, v in properties.items() if fold(k) not in headings().of_a_note})]
    has_fields = any(fitter.field_of(label) not in ("", "name") for label, _ in cells)
    is_spreadsheet = path.suffix.lower() in (".csv", ".tsv")
    if not has_fields and (is_spreadsheet or has_headings(text[start:], fitter.field_of)):
        return None
    given = {fitter.field_of(label) for label, _ in cells}
    for line in text[start:].split("\n")[: limits.ITEMS]:
        if len(line) < 500 and (found := _LABELLED.fullmatch(line)):
            label, value = from_markdown(found[1]), from_markdown(found[2].strip())
            if fitter.field_of(label) not in ("", *given) or fold(label) in headings().conditions:
                cells.append((label, value))
    if not (front or cells):
        return None
    if not any(fitter.field_of(label) == "name" for label, _ in cells):
        title = re.search(r"(?m)^# +(.+)", text[start:])
        cells.append(("name", from_markdown(title[1]) if title else path.stem))
    return WrittenSheet(path.name, cells)


def _cells(table: Document, outer: str = "", depth: int = 0) -> Iterator[Cell]:
    """A record's values by label, with those of tables in it. Under "hp", "max" is "hp max"."""
    if "xp_added" in table:  # Iron Vault counts what was earned, and what was spent
        earned = [
            one for key, one in table.items() if key == "xp_added" or key.endswith("_XPEarned")
        ]
        numbers = [str(one) for one in (table.get("xp_spent", 0), *earned)]
        if all(re.fullmatch(r"\d{1,6}", one) for one in numbers):
            rest = {k: v for k, v in table.items() if not re.fullmatch(r"xp_.*|.*_XPEarned", k)}
            table = rest | {"xp": sum(map(int, numbers[1:])) - int(numbers[0])}
    for key, value in table.items():
        label = f"{outer} {key}" if fold(str(key)) in ("max", "value", "current") else str(key)
        if isinstance(value, dict):
            yield from _cells(value, label, depth + 1) if depth < _DEEPEST else ()
        elif isinstance(value, list):
            yield label, tuple(filter(None, map(_entry, value[: limits.ITEMS])))
        elif text := _text(value):
            yield label, text


def _text(value: object) -> str:
    if not isinstance(value, str | int | float) or value in ("null", "~"):
        return ""
    return "\n".join(filter(None, map(from_markdown, str(value).split("\n"))))


def _entry(value: object) -> SheetEntry | None:
    """An entry of a list. A table there is a card, with its marked abilities and its meters."""
    if not isinstance(value, dict):
        return SheetEntry(text) if (text := _text(value)) else None
    name = (
        text_at(value, "name") or text_at(value, "id").rpartition("/")[2].replace("_", " ").title()
    )
    marks = [fold(_text(one)) == "true" for one in values_at(value, "abilities")]
    controls = value["controls"] if isinstance(value.get("controls"), dict) else {}
    meters = tuple((str(key).rpartition("/")[2], _text(one)) for key, one in controls.items())
    name = name or ", ".join(f"{key} {text}" for key, one in value.items() if (text := _text(one)))
    parts = tuple(at for at, is_marked in enumerate(marks, 1) if is_marked)
    return SheetEntry(name, _text(value.get("text")), parts, meters) if name else None


def _exported(record: Document) -> Iterator[Cell]:
    if "pages" in record:
        yield "name", text_at(record, "name")
        yield from _fari(record)
        return
    filling = Filling({"system": record.get("data"), **record}, {})
    own = filling.document["system"]
    if not isinstance(own, dict):
        yield from _cells(record)
        return
    filling.document["items"] = [
        {"system": one.get("data"), **one}
        for one in values_at(record, "items")
        if isinstance(one, dict)
    ]
    if text_at(record, "type") not in ("character", "pc", "player"):
        kind = text_at(record, "type") or "record"
        raise Refusal(
            f"{text_at(record, 'name')} is a Foundry {kind}, and no character. Try import."
        )
    shape = next((one for one in _actor_shapes() if filling.fits(one.when)), None)
    items = [text_at(one, "name") for one in filling.document["items"]]
    unknown = {"name": record.get("name"), **own, "what they have": items}
    yield from _cells(filling.filled(shape.record) if shape else unknown)


def _fari(sheet: Document) -> Iterator[Cell]:
    """The blocks of a Fari sheet, each under its own label or else its section's."""
    sections = [
        *values_at(sheet, "pages.sections"),
        *values_at(sheet, "pages.sections.left"),
        *values_at(sheet, "pages.sections.right"),
    ]
    for section in sections:
        group = fold(from_html(text_at(section, "label")))
        for block in values_at(section, "blocks"):
            label, value = from_html(text_at(block, "label")), from_html(text_at(block, "value"))
            if text_at(block, "type") == "SlotTracker":
                boxes = values_at(block, "value")
                marked = sum(text_at(one, "checked") == "True" for one in boxes)
                yield label, f"{marked}/{len(boxes)}"
            elif fold(label) == "fate points" and text_at(block, "meta", "max"):
                yield from ((label, value), ("Refresh", text_at(block, "meta", "max")))
            elif value and "aspect" in group:
                yield "aspects", (SheetEntry(value),)
            elif value and "stunt" in group:
                is_unnamed = re.fullmatch(r"(?i)(stunt|extra)?\W*\d*", label)
                name, _, words = value.partition(": ") if is_unnamed else (label, "", value)
                yield "stunts", (SheetEntry(name, words),)
            elif value and "consequence" in group:
                yield f"{capital(label)} consequence", value
            elif value and text_at(block, "type") not in ("Image", "Separator"):
                yield label or group, value
