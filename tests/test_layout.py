"""What import-linter's layers do not say."""

from graphlib import TopologicalSorter
from importlib.util import find_spec

import grimp

from lighthouse_tui.tui import launch


def test_no_modules_import_one_another_in_a_circle():
    graph = grimp.build_graph("lighthouse_tui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100


def test_the_modules_that_are_loaded_after_launch_exist():
    assert [name for name in (*launch.FOR_NOTES, *launch.FOR_PLAY) if not find_spec(name)] == []
