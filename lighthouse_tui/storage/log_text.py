"""The text of the log: writing a step, and finding steps again from the end of a file.

A step has two parts, each closed by `# end`: what undo needs, and then what happened. What follows
the last of those marks was torn, however complete it looks.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from lighthouse_tui.game.state.campaign import Clock
from lighthouse_tui.game.state.value import read_who, to_json
from lighthouse_tui.game.step import FORMAT, Happening, Position, Step

_BLOCK = 16_384
_SIFTED_BLOCK = 131_072
# It opens with a line break, so a torn line before it cannot swallow it.
_OPEN = b"\n[[step]]"
_CLOSE = b"\n# end"
_HEAD = (
    b"\nid = %d\nprevious = [%d, %d]"
    b"\nclock = { adventure = %d, session = %d, scene = %d, turn = %d }\n"
)
_FORMAT = b"format = %d\n"  # format 2 has no such line
_UNDO_TO = b"undo_to = [%d, %d]\n"
_PATCH = b"patch = '%b'\n# end\n"
_STORY = b"words = %b\nwhat = '%b'\n# end\n"


def _pattern(form: bytes) -> bytes:
    pattern = re.escape(form).replace(b"%d", rb"(\d{1,18})").replace(b"%b", rb"([^\n]*)")
    return pattern.replace(b"\\\n", rb"\r?\n")


# A step is TOML of a fixed form, so that it can be read without a TOML parser.
_HEAD_PATTERN = re.compile(_pattern(_HEAD))
_BODY_PATTERN = re.compile(
    b"(?:%b)?(?:%b)?%b(?:\r?\n%b)?"
    % tuple(map(_pattern, (_FORMAT, _UNDO_TO, _PATCH[:-1], _STORY[:-1])))
)


_WORDS_PATTERN = re.compile(rb"\nwords = [^\n]*")
_LINK_PATTERN = re.compile(rb"\nid = (\d{1,18})\r?\nprevious = \[(\d{1,18}), (\d{1,18})\]")


class StoredStep(NamedTuple):
    """A step, still as text."""

    position: Position
    previous: Position
    clock: Clock
    text: bytes  # what follows `[[step]]`
    body: int  # where in `text` the head ends
    offset: int  # in its file

    @property
    def whole_text(self) -> bytes:
        return _OPEN + self.text

    @property
    def is_format_1(self) -> bool:
        return self.text.startswith(b"command", self.body)

    @property
    def words(self) -> str:
        """Its lines as they read when it was written, with escapes."""
        story = self.text.partition(_CLOSE)[2]
        return (story if self.is_format_1 else story.partition(b"\nwhat")[0]).decode(
            errors="replace"
        )

    def might_mention(self, ids: Collection[int]) -> bool:
        return self.is_format_1 or any(b'[%d,"' % one in self.text for one in ids)

    @property
    def has_roll(self) -> bool:
        return b'"roll":{' in self.text or b"\n[step.entries.roll]" in self.text

    def parse(self) -> Step:
        """The step, with as many of its parts as are whole."""
        step = Step(self.position.id, self.previous, self.clock)
        if self.is_format_1:
            from lighthouse_tui.storage import format_1

            return format_1.read_step(self.whole_text, step)
        if not (found := _BODY_PATTERN.match(self.text, self.body)):
            return step
        stored_in, file, number, patch, _, what = found.groups()
        step = replace(step, format=int(stored_in or 2))
        if step.format > FORMAT:  # its save has yet to arrive, and will be refused as newer
            return step
        with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
            undo_to = Position(int(file), int(number)) if number else None
            step = replace(step, patch=patch.decode(), undo_to=undo_to)
            if what and step.format == 2:
                from lighthouse_tui.storage import format_2

                what = format_2.happening(what)
            step = replace(step, what=_decoder().decode(what)) if what else step
        return step


@cache
def _decoder() -> msgspec.json.Decoder[Happening]:
    return msgspec.json.Decoder(Happening, dec_hook=read_who)


def _literal(json: bytes) -> bytes:
    # A literal string needs no other escapes than these, which JSON reads back by itself.
    return json.replace(b"'", rb"\u0027").replace(b"\x7f", rb"\u007f")


def to_stored(step: Step, words: str) -> StoredStep:
    """`words` are for a person who has the file open, and to make searching quick."""
    head = _HEAD % (step.id, *step.previous, *msgspec.structs.astuple(step.clock))
    undo_to = _UNDO_TO % step.undo_to if step.undo_to else b""
    story = _STORY % (to_json(words).replace(b"\x7f", b"?"), _literal(to_json(step.what)))
    patch = _PATCH % _literal(step.patch.encode())
    text = head + _FORMAT % step.format + undo_to + patch + story
    return StoredStep(step.position, step.previous, step.clock, text, len(head), 0)


def read_backwards(path: Path, number: int, size: int) -> Iterator[StoredStep]:
    """The steps in the first `size` bytes of a file, last first. It is never left open."""
    start, unsplit = size, b""
    while start > 0:
        length = min(start, max(_BLOCK, len(unsplit)))
        start -= length
        try:
            unsplit = _read_block(path, start, length) + unsplit
        except OSError:
            return
        end = len(unsplit)
        while (at := unsplit.rfind(_OPEN, 0, end)) >= 0:
            if stored := _from_text(unsplit[at + len(_OPEN) : end], number, start + at):
                yield stored
            end = at
        unsplit = unsplit[:end]


def block_before(path: Path, end: int) -> bytes:
    """Some whole steps, which stop at that offset."""
    start = max(0, end - _SIFTED_BLOCK)
    try:
        block = _read_block(path, start, end - start)
    except OSError:
        return b""
    return block[block.find(_OPEN) :] if _OPEN in block else b""


def words_in(block: bytes) -> list[bytes]:
    """For each step, some text that has all of its words."""
    is_old = (
        block.startswith(b"command", head.end()) if (head := _HEAD_PATTERN.search(block)) else True
    )
    # Steps of format 1 come before all others, so the first step tells if there are any.
    return block.split(_OPEN) if is_old else _WORDS_PATTERN.findall(block)


def way_through(block: bytes, head: Position) -> Position:
    """Where the chain from `head` comes out of a block."""
    links = {step: (file, before) for step, file, before in _LINK_PATTERN.findall(block)}
    file, step = b"%d" % head.file, b"%d" % head.id
    while step in links:
        file, step = links.pop(step)
    return Position(int(file), int(step))


def _read_block(path: Path, start: int, length: int) -> bytes:
    with path.open("rb", buffering=0) as file:
        file.seek(start)
        return file.read(length)


def _from_text(text: bytes, number: int, offset: int) -> StoredStep | None:
    found = _HEAD_PATTERN.match(text)
    if not found or _CLOSE not in text:
        return None
    step_id, previous_file, previous_id, *clock = map(int, found.groups())
    if previous_id >= step_id:  # the chain would never end
        return None
    position, previous = Position(number, step_id), Position(previous_file, previous_id)
    return StoredStep(position, previous, Clock(*clock), text, found.end(), offset)
