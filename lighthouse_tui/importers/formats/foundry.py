"""Roll tables from Foundry VTT: exported alone, or as a module keeps them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping

import msgspec
from msgspec import structs

from lighthouse_tui.importers.formats.markup import from_html
from lighthouse_tui.importers.formats.records import Document, read_row, text_at
from lighthouse_tui.importers.grid import Grid, Line, WrittenLink, mark, tidy, unmarked
from lighthouse_tui.words import cited, listed

_LINK = re.compile(r"@(UUID|RollTable|Compendium|Embed)\[([^\[\]]+)\](?:\{([^{}]*)\})?")
_VARIABLE = re.compile(r"@[\w.-]*\w")
# Where a table says which document it is, or was before it was exported.
_IDS = (
    ("_id",),
    ("_stats", "exportSource", "uuid"),
    ("_stats", "compendiumSource"),
    ("flags", "core", "sourceId"),
)


class _Result(msgspec.Struct, rename="camel"):
    range: tuple[int, int] | None = None
    weight: int | None = None
    drawn: bool = False
    text: str | int | float | None = None  # up to version 12
    name: str | int | float | None = None  # from version 13, with the description
    description: str | None = None
    collection: str | None = None  # up to version 9, with the result's id
    result_id: str | None = None
    document_collection: str | None = None  # up to version 12, with the document's id
    document_id: str | None = None
    document_uuid: str | None = None


class FoundryPack:
    """The files of one import, in which folders and results may be documents of their own."""

    def __init__(self, records: Mapping[str, list[object]]) -> None:
        self.files: set[str] = set()  # those that hold a folder or a result
        self._folders: dict[str, Document] = {}
        self._by_id: dict[str, list[tuple[Document, str]]] = defaultdict(list)
        self._by_table: dict[str, list[Document]] = defaultdict(list)
        self._unclaimed: dict[int, str] = {}
        for file, values in records.items():
            for document in (one for one in values if isinstance(one, dict)):
                self._add(document, file)

    def _add(self, document: Document, file: str) -> None:
        inner = document.get("folders")  # as an adventure keeps them
        for folder in [document, *(inner if isinstance(inner, list) else ())]:
            if text_at(folder, "type") == "RollTable" and not is_foundry_table(folder):
                self._folders[text_at(folder, "_id") or file] = folder
                self.files.add(file)
        if "range" in document and (document.keys() & {"weight", "drawn"} or _table_id(document)):
            self.files.add(file)
            for key in (text_at(document, "_id"), posixpath.basename(file)):
                self._by_id[key].append((document, file))
            if table := _table_id(document):
                self._by_table[table].append(document)
            self._unclaimed[id(document)] = file

    def read_table(self, table: Document, file: str, holder: str) -> Grid:
        grid = Grid(text_at(table, "name") or holder, form="exact", unit="result")
        folder = self._folders.get(text_at(table, "folder"))
        grid.group = text_at(folder, "name")
        grid.outer_group = text_at(self._folders.get(text_at(folder, "folder")), "name")
        ids = filter(None, (text_at(table, *keys) for keys in _IDS))
        grid.addresses = list(dict.fromkeys(map(_address, ids)))
        grid.repeats = text_at(table, "replacement").lower() != "false"
        _read_formula(grid, text_at(table, "formula"))
        own, kept = text_at(table, "_id"), table.get("results")
        written = kept if isinstance(kept, list) else []
        results = [self._find(one, own, file) if isinstance(one, str) else one for one in written]
        results = results or [*self._by_table.get(own, ())]
        for result in results:
            self._unclaimed.pop(id(result), None)
        if results and all(isinstance(result, str) for result in results):
            grid.fault = "its results are in files of their own. Import the folder that holds them."
        else:
            _fill(grid, results)
        return grid

    def unclaimed_files(self) -> list[str]:
        """The files of results that no table has listed."""
        return list(dict.fromkeys(self._unclaimed.values()))

    def _find(self, wanted: str, table: str, file: str) -> object:
        # A copied table keeps its results' ids, so the nearest file is the one that is meant.
        def nearness(found: tuple[Document, str]) -> tuple[bool, int]:
            return _table_id(found[0]) == table, len(posixpath.commonprefix([found[1], file]))

        found = self._by_id.get(posixpath.basename(wanted))
        return max(found, key=nearness)[0] if found else wanted


def _table_id(result: Document) -> str:
    found = re.match(r"!tables\.results!(\w+)\.", text_at(result, "_key"))
    return found[1] if found else ""


def is_foundry_table(value: Document) -> bool:
    return isinstance(value.get("results"), list) or text_at(value, "_key").startswith("!tables!")


def _fill(grid: Grid, results: list[object]) -> None:
    weights = []
    for number, written in enumerate(results, 1):
        if isinstance(written, str):
            grid.doubt(number, f"{{}} was skipped: no file has the id {cited(written)}.")
        elif (result := read_row(grid, number, written, _Result)) is None:
            continue
        elif not grid.dice and result.weight is not None and result.weight < 1:
            grid.doubt(number, "{} was skipped: it has no weight.")
        else:
            roll = "{} to {}".format(*result.range) if result.range else ""
            grid.lines.append(Line(number, (roll, _words(result, grid))))
            weights.append(result.weight)
            if result.drawn:
                grid.drawn.append(number)
    # With no formula, Foundry works the ranges out afresh from the weights.
    if not grid.dice and (any(weights) or not any(line.cells[0] for line in grid.lines)):
        grid.fill_by_weight([one.only([1]) for one in grid.lines], [one or 1 for one in weights])
    grid.doubt(grid.drawn, "Foundry has {} as drawn; reshuffle puts that back.")


def _read_formula(grid: Grid, formula: str) -> None:
    formula = re.sub(r"\[[^\[\]]*\]|#.*", "", formula)  # flavour text
    if variables := _VARIABLE.findall(formula):
        grid.doubts.append(f"{listed(variables, 'and')} in its formula counts as nothing.")
        formula = re.sub(r" ?[-+] ?0(?! ?[\w*/])", "", _VARIABLE.sub("0", formula))
    grid.dice = formula.strip()


def _address(uuid: str) -> str:
    return f"foundry:{uuid.rpartition('.')[2]}"


def _with_links(html: str, grid: Grid) -> str:
    """The words, with a mark for each table that they link to. Its result follows the row."""

    def marked(found: re.Match[str]) -> str:
        kind, target = found[1], tidy(found[2]).partition("#")[0]
        is_table = kind == "RollTable" or "RollTable." in target
        # Before version 11, a link does not say what sort of document a compendium holds.
        may_be_one = "Compendium" in (kind, target.split(".")[0]) and target.count(".") < 4
        address = _address(target.split(" ")[0] if kind == "Embed" else target)
        if not (is_table or may_be_one) or address in grid.addresses:
            return found[0]
        name = from_html(found[3] or "") or target.rpartition(".")[2] or target
        link = WrittenLink(name, address=address, by_name=is_table, optional=not is_table)
        if is_table and not (found[3] and from_html(html) != name):
            return mark(grid.links, structs.replace(link, label=name))
        return found[0] + mark(grid.links, link)

    return from_html(_LINK.sub(marked, html))


def _words(result: _Result, grid: Grid) -> str:
    parts = (result.name, result.description or result.text)
    written = [str(part) for part in parts if part is not None]
    texts = [_with_links(one, grid) if "@" in one else from_html(one) for one in written]
    words = list(dict.fromkeys(filter(None, texts)))
    target = result.document_uuid or result.document_id or result.result_id or ""
    collection = result.document_collection or result.collection or ""
    is_table = "RollTable" in f"{collection} {target}"
    # Before version 13, a result does not say what sort of document a compendium holds.
    if (is_table and (words or target)) or (words and target and "." in collection):
        name = unmarked((words[0],), grid.links)[0][0] if words else _address(target)
        address = _address(target) if target else ""
        link = WrittenLink(
            name, address=address, label=name, by_name=is_table, optional=not is_table
        )
        words[:1] = [mark(grid.links, link)]
    return ": ".join(words)
