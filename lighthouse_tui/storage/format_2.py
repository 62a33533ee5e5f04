"""Reading what format 2 stored. Its log is never rewritten: each step is converted as read."""

from typing import Any

import msgspec

_DROPPED = {"Advanced": ("fallen",), "Waited": ("fallen",)}


def happening(stored: bytes) -> bytes:
    what = msgspec.json.decode(stored)
    what["events"] = [_event(one) for one in what.get("events", ())]
    return msgspec.json.encode(what)


def _event(old: dict[str, Any]) -> dict[str, Any]:
    return {key: one for key, one in old.items() if key not in _DROPPED.get(old["event"], ())}
