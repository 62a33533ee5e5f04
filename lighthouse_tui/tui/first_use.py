"""Modules that load when they are first called, so that the first screen does not wait for them.

A package opts in with `__getattr__ = on_first_use(__name__)`. After that,
`from package import module` loads nothing, and neither does naming `module.function` in a table or
a `partial`. The module loads at the first call. Anything but a call, such as a constant or a base
class, needs `from package.module import name`, which loads it at once.
"""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any


class Unloaded:
    """Stands for a module. It imports afresh at each call, which is safe from any thread."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __getattr__(self, function: str) -> Callable[..., Any]:
        def call(*arguments: Any, **named: Any) -> Any:
            return getattr(import_module(self.__name__), function)(*arguments, **named)

        return call


def on_first_use(package: str) -> Callable[[str], Unloaded]:
    def find(module: str) -> Unloaded:
        if not find_spec(f"{package}.{module}"):
            raise AttributeError(f"{package} has no module {module}")
        return Unloaded(f"{package}.{module}")

    return find
