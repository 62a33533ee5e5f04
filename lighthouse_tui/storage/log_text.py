"""The text of the log: writing a step, and reading steps back out of a file's text.

A step has two parts, each closed by `# end`: what undo needs, and then what happened. What follows
the last of those marks was torn, however complete it looks.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from lighthouse_tui.game.state.campaign import Clock
from lighthouse_tui.game.state.value import read_who, to_json
from lighthouse_tui.game.step import FORMAT, Happening, Position, Step
from lighthouse_tui.words import unaccented

# It opens with a line break, so a torn line before it cannot swallow it.
OPEN = b"\n[[step]]"
CLOSE = b"\n# end"
_LINK = b"\nid = %d\nprevious = [%d, %d]"
_HEAD = _LINK + b"\nclock = { adventure = %d, session = %d, scene = %d, turn = %d }\n"
_FORMAT = b"format = %d\n"  # format 2 has no such line
_UNDO_TO = b"undo_to = [%d, %d]\n"
_PATCH = b"patch = '%b'\n# end"
_STORY = b"\nwords = %b\nwhat = '%b'"


def _pattern(form: bytes) -> bytes:
    return re.escape(form).replace(b"%d", rb"(\d{1,18})").replace(b"%b", rb"([^\n]*)")


# A step is TOML of a fixed form, so that it can be read without a TOML parser. Where git's marks
# were deleted by hand, the `id` of the second side runs on from the last line of the first.
_LINK_PATTERN = re.compile(_pattern(_LINK))
_HEAD_PATTERN = re.compile(_pattern(_HEAD))
_BODY_PATTERN = re.compile(
    b"(?:%b)?(?:%b)?%b(?:%b\n(?:# end|id = ))?"
    % tuple(map(_pattern, (_FORMAT, _UNDO_TO, _PATCH, _STORY)))
)
_MENTION_PATTERN = re.compile(rb'\[(-?\d{1,18}),"')
_WORDS_PATTERN = re.compile(rb"\nwords = [^\n]*")


class StoredStep(NamedTuple):
    """A step whose body is still text."""

    position: Position
    previous: Position
    clock: Clock
    text: bytes  # what follows `[[step]]`
    body: int  # where in `text` the head ends

    @property
    def has_roll(self) -> bool:
        return b'"roll":{' in self.text or b"\n[step.entries.roll]" in self.text

    def parse(self) -> Step:
        """The step, with as many of its parts as are whole."""
        step = Step(self.position.id, self.previous, self.clock)
        if self.text.startswith(b"command", self.body):
            from lighthouse_tui.storage.older import format_1

            return format_1.read_step(OPEN + self.text, step)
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
                from lighthouse_tui.storage.older import format_2

                what = format_2.happening(what)
            step = replace(step, what=_decoder().decode(what)) if what else step
        return step


@cache
def _decoder() -> msgspec.json.Decoder[Happening]:
    return msgspec.json.Decoder(Happening, dec_hook=read_who)


def _literal(json: bytes) -> bytes:
    # A literal string needs no other escapes than these, which JSON reads back by itself.
    return json.replace(b"'", rb"\u0027").replace(b"\x7f", rb"\u007f")


def to_text(step: Step, words: str) -> bytes:
    """A step as TOML. `words` are its lines, for a person reading the file and for searches."""
    head = _HEAD % (step.id, *step.previous, *msgspec.structs.astuple(step.clock))
    undo_to = _UNDO_TO % step.undo_to if step.undo_to else b""
    patch = _PATCH % _literal(step.patch.encode())
    story = _STORY % (to_json(words).replace(b"\x7f", b"?"), _literal(to_json(step.what)))
    return OPEN + head + _FORMAT % step.format + undo_to + patch + story + CLOSE + b"\n"


def from_text(text: bytes, session: int) -> StoredStep | None:
    """Read a step's head. None if its first part is torn, or it leads to a later step."""
    found = _HEAD_PATTERN.match(text)
    if not found or CLOSE not in text:
        return None
    step_id, previous_file, previous_id, *clock = map(int, found.groups())
    if previous_id >= step_id:  # the chain would never end
        return None
    position, previous = Position(session, step_id), Position(previous_file, previous_id)
    return StoredStep(position, previous, Clock(*clock), text, found.end())


def split_steps(block: bytes) -> list[bytes]:
    """The text of each step, last first."""
    if b"\r" in block:
        block = block.replace(b"\r\n", b"\n").replace(b"\r", b"")
    return block.rsplit(OPEN)[:0:-1]  # rsplit is the quicker


def follow_chain(block: bytes, head: Position) -> tuple[list[bytes], Position]:
    """The whole steps of a block that are on the chain from `head`, and where the chain goes on.

    A search runs this for every step of a campaign, so it makes no object for any of them.
    """
    texts, session, wanted = [], b"%d" % head.file, b"%d" % head.id
    for link in filter(None, map(_LINK_PATTERN.match, split_steps(block))):
        number, file, before = link.groups()
        if number == wanted:
            is_earlier = (
                before < number if len(before) == len(number) else int(before) < int(number)
            )
            if not is_earlier or link.string[-7:] != b"\n# end\n":
                break
            texts.append(link.string)
            wanted = before
            if file != session:
                return texts, Position(int(file), int(wanted))
    return texts, Position(head.file, int(wanted))


def with_words(texts: list[bytes], clues: Mapping[str, set[int]]) -> list[bytes]:
    """The steps that have every one of these unaccented words, found without parsing any.

    A word comes with the ids of those whose name has it today. They may have had another name
    when a step was written, so it is enough that the step mentions one of them.
    """
    for word, ids in sorted(clues.items(), key=lambda clue: len(clue[1])):  # the quickest first
        texts = [
            text
            for text, words in zip(texts, _unaccented_words(texts), strict=True)
            if word in words or (ids and _might_mention(text, ids))
        ]
    return texts


def _unaccented_words(texts: list[bytes]) -> list[str]:
    found = _WORDS_PATTERN.findall(b"".join(texts))
    if len(found) != len(texts):  # format 1 spreads its words over all that follows the patch
        found = [text.partition(CLOSE)[2] for text in texts]
    # Most lines are ASCII but for these two marks, and ASCII is much quicker to make plain.
    lines = (one.decode(errors="replace").replace("·", " ").replace("→", " ") for one in found)
    return [line.lower() if line.isascii() else unaccented(line) for line in lines]


def _might_mention(text: bytes, ids: set[int]) -> bool:
    """A step of format 1 has no ids, so it might mention anyone."""
    return not ids.isdisjoint(map(int, _MENTION_PATTERN.findall(text))) or b"\ncommand = " in text
