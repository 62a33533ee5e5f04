"""The text of a save. Only the parts that are new objects since the last time are written out."""

import re
import zlib
from collections import defaultdict
from itertools import pairwise
from threading import Lock
from typing import Any

import msgspec

from lighthouse_tui import limits
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.value import PARTY, PARTY_NAME, Who, to_json
from lighthouse_tui.game.step import FORMAT, History
from lighthouse_tui.storage import toml

_OPENING = (
    b"# A Lighthouse TUI campaign. It may be edited by hand; leave its last table in place.\n"
)
_BLANK = Campaign()
_SCALARS = [
    part for part in Campaign.__struct_fields__ if isinstance(getattr(_BLANK, part), str | int)
]
_SETS = [one for one in Campaign.__struct_fields__ if isinstance(getattr(_BLANK, one), frozenset)]
_SETS.append("costs_taken")  # plain numbers too, though their order matters
_SECTIONS = [part for part in Campaign.__struct_fields__ if part not in (*_SCALARS, *_SETS)]
_NAMING = ("order", "battle", "latest", "outcomes", "choices", "calls", "whispers", "handouts")
_SECTION_START = re.compile(rb"\n\[\[?(\w+)\]\]?\n")


def is_untouched(data: bytes) -> bool:
    """Whether these are exactly the bytes that the program wrote."""
    body = data[: -len(_ending(b""))]
    return data[len(body) :] == _ending(body)


def _ending(body: bytes) -> bytes:
    return b'\n[end]\nchecksum = "%08x"\n' % zlib.crc32(body)


class SaveText:
    def __init__(self) -> None:
        # Each text is stored with its value, which keeps that value's id from being reused.
        self._sections: dict[str, tuple[object, bytes]] = {}
        self._members: dict[str, dict[int, tuple[object, bytes]]] = defaultdict(dict)
        self._names: dict[int, str] = {}
        self._ahead: dict[tuple[str, bytes], bytes] = {}  # by part and JSON
        self._lock = Lock()  # the screen renders once ahead of time, on another thread

    def learn(self, campaign: Campaign, data: bytes) -> None:
        """Take the texts from the untouched save that `campaign` was read from."""
        self._follow_names(campaign)
        texts = defaultdict(list)
        for start, following in pairwise(_SECTION_START.finditer(data)):
            texts[start[1].decode()].append(data[start.start() : following.start()])
        for part in _SECTIONS:
            value = getattr(campaign, part)
            members = value if isinstance(value, tuple) else (value,)
            if len(members) == len(texts[part]):
                pairs = zip(members, texts[part], strict=True)
                self._members[part] = {id(member): (member, text) for member, text in pairs}

    def write_ahead(self, campaign: Campaign) -> None:
        """Make the texts of a book that is about to be kept. Another thread may call this."""
        self._ahead = {
            (part, to_json(one)): self._dump(part, one, True)
            for part in ("playbooks", "templates", "things", "moves", "tables")
            for one in getattr(campaign, part)
            if id(one) not in self._members[part]
        }

    def render(self, campaign: Campaign, history: History) -> bytes:
        with self._lock:
            self._follow_names(campaign)
            return self._render(campaign, history)

    def _follow_names(self, campaign: Campaign) -> None:
        """Forget the texts that name characters, if anyone has been renamed or removed."""
        names = {one.id: one.name for one in campaign.characters} | {PARTY: PARTY_NAME}
        if not self._names.items() <= names.items():
            for part in _NAMING:
                self._sections.pop(part, None)
                self._members.pop(part, None)
        self._names = names

    def _render(self, campaign: Campaign, history: History) -> bytes:
        sets = {
            part: sorted(some) if isinstance(some, frozenset) else some
            for part in _SETS
            if (some := getattr(campaign, part))
        }
        scalars = {
            part: getattr(campaign, part)
            for part in _SCALARS
            if part == "rules" or getattr(campaign, part) != getattr(_BLANK, part)
        }
        # A JSON list is TOML too, and stays on one line.
        head, redo = msgspec.json.encode(history.head), msgspec.json.encode(history.redo)
        body = b"".join(
            [
                _OPENING,
                toml.dumps({"format": FORMAT, **scalars}),
                *(
                    b"%b = %b\n"
                    % (part.encode(), msgspec.json.encode(ids).replace(b"\x7f", rb"\u007f"))
                    for part, ids in sets.items()
                ),
                *(self._section(part, getattr(campaign, part)) for part in _SECTIONS),
                b"\n[history]\nhead = %b\nredo = %b\n" % (head, redo),
            ]
        )
        data = body + _ending(body)
        megabytes = -(-len(data) * limits.FILE_MEGABYTES // limits.FILE_BYTES)
        limits.check(megabytes, limits.FILE_MEGABYTES, "MB for a campaign")
        return data

    def _section(self, part: str, value: Any) -> bytes:
        last = self._sections.get(part)
        if last and last[0] is value:
            return last[1]
        is_list = isinstance(value, tuple)
        members = value if is_list else (value,) if value else ()
        known = self._members[part]
        texts = [known.get(id(one)) or (one, self._dump(part, one, is_list)) for one in members]
        self._members[part] = dict(zip(map(id, members), texts, strict=True))
        text = b"".join([text for _, text in texts])
        self._sections[part] = value, text
        return text

    def _dump(self, part: str, value: Any, is_member: bool) -> bytes:
        def name(who: Who) -> str | int:
            return self._names.get(who, int(who))

        if self._ahead and (ready := self._ahead.pop((part, to_json(value)), None)):
            return ready
        text = (
            toml.dumps_member(part, value, name) if is_member else toml.dumps({part: value}, name)
        )
        return b"\n" + text
