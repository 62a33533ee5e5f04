"""What import-linter's layers do not say."""

import re
from collections import Counter
from graphlib import TopologicalSorter
from importlib.util import find_spec
from pathlib import Path

import grimp

from lighthouse_tui.tui import launch


def test_no_modules_import_one_another_in_a_circle():
    graph = grimp.build_graph("lighthouse_tui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100


def test_no_two_classes_share_a_name():
    files = Path(launch.__file__).parents[1].rglob("*.py")
    names = Counter(
        n for one in files for n in re.findall(r"(?m)^class (\w+)", one.read_text("utf-8"))
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_the_modules_that_are_loaded_after_launch_exist():
    assert [name for name in (*launch.FOR_NOTES, *launch.FOR_PLAY) if not find_spec(name)] == []
