"""How one ruleset differs from another, by key."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from lighthouse_tui.game.state.value import to_json


def rule_changes(old: Any, new: Any, key: str = "") -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, Struct) and type(old) is type(new):
        for name, written in zip(old.__struct_fields__, old.__struct_encode_fields__, strict=True):
            yield from rule_changes(getattr(old, name), getattr(new, name), f"{key}.{written}")
    elif (
        isinstance(old, tuple)
        and isinstance(new, tuple)
        and all(isinstance(o, Struct) for o in old + new)
    ):
        was, now = (
            {getattr(o, "name", "") or str(at): o for at, o in enumerate(some, 1)}
            for some in (old, new)
        )
        for name in was | now:
            if name in was and name in now:
                yield from rule_changes(was[name], now[name], f"{key}[{name}]")
            else:
                yield f"{key.lstrip('.')}: {name} is {'new' if name in now else 'gone'}"
    else:
        before, after = (to_json(one).decode()[:100] for one in (old, new))
        yield f"{key.lstrip('.')}: {before} → {after}"
