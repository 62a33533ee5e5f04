"""What import-linter's layers do not say."""

import ast
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from importlib import import_module
from importlib.util import find_spec
from inspect import isfunction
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


def test_the_first_screen_loads_no_dialog_for_play():
    code = "import sys, lighthouse_tui.tui.launch; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert "tui.controllers.gm" in loaded.stdout
    assert re.findall(r"tui\.dialogs\.(?:rolling|party|adventure)\.\w+", loaded.stdout) == []


def test_a_module_that_loads_on_first_use_is_only_called():
    """Until it has loaded, a constant or a class of such a module would be a stand-in function."""
    faults, checked = [], 0
    for file in Path(launch.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
        called = [one.func for one in nodes if isinstance(one, ast.Call)]
        modules = {
            name.asname or name.name: import_module(f"{one.module}.{name.name}")
            for one in nodes
            if isinstance(one, ast.ImportFrom) and one.module.startswith("lighthouse_tui.tui")
            if "__getattr__" in vars(import_module(one.module))
            for name in one.names
        }
        for one in nodes:
            if isinstance(one, ast.Attribute) and getattr(one.value, "id", "") in modules:
                checked += 1
                # A local name may hide the module's.
                named = getattr(modules[one.value.id], one.attr, lambda: None)
                if not (isfunction(named) or one in called):
                    faults.append(f"{file.name}: {ast.unparse(one)}")
    assert checked > 100
    assert faults == []
