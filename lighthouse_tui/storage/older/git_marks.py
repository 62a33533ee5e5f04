"""Reading a log of format 1 or 2 that git has merged, and left its conflict marks in.

Git takes lines that both sides share out of a conflict, so a step may lie across the marks. When
such a file is merged again, nothing says which merge a mark is from. Every way to undo the merges
is then tried. A step is read only if the soundest ways agree on it, and is otherwise a gap.
"""

import re
from collections.abc import Iterator
from itertools import chain, product

from lighthouse_tui.storage.log_text import CLOSE, OPEN, from_text, split_steps

_Steps = list[bytes]  # of one text that was merged, oldest first

_MERGES_READ = 3  # each multiplies the ways to try
_MARK = re.compile(rb"(?m)^((?:<{7}|\|{7}|={7}|>{7}).*\n?)")
# Where the marks were deleted by hand, the second side runs on from the last line of the first.
_RUN_ON = re.compile(rb"(?:\n# end|(?<=['\"]))(?=\nid = \d+\nprevious = )")
# These match the first letters of the marks, in order. "!" ends a conflict of the last merge, of
# which one side has the marks of earlier merges, and the other has only more steps.
_UNTANGLED = re.compile(rb"(<\|?=>)*")
_LAST_MERGES = [
    re.compile(conflict % base)
    for conflict in (rb"(?P<marked><[^!]*)%b(?P<more>=)!", rb"(?P<more><)%b(?P<marked>=[^!]*)!")
    for base in (rb"\|", b"")
]


def has_marks(block: bytes) -> bool:
    """Whether a conflict ends in this text. Reading backwards, that mark is met first."""
    return b">" in block and block.rfind(b"\n>>>>>>>") >= 0


def versions(data: bytes) -> list[bytes]:
    """The texts that were merged into a file, or else the file itself."""
    data = data.replace(b"\r\n", b"\n")
    readings = list(_readings(data, _MERGES_READ))
    if not readings:  # only the steps that no mark cuts through can be trusted
        return [_text([*filter(_is_whole, chain(*map(_steps, _MARK.split(data)[::2])))])]
    if readings[1:]:
        flaws = list(map(_flaws, readings))
        readings = [one for one, count in zip(readings, flaws, strict=True) if count == min(flaws)]
    agreed = set.intersection(*({*chain(*one)} for one in readings))
    return [_text([step for step in steps if step in agreed]) for steps in readings[0]]


def _steps(text: bytes) -> _Steps:
    """The text may begin with a step's id, since git can leave its first line out of a conflict."""
    opened = OPEN + b"\n" + text if text.startswith(b"id = ") else b"\n" + text
    return split_steps(_RUN_ON.sub(CLOSE + b"\n" + OPEN, opened))[::-1]


def _text(steps: _Steps) -> bytes:
    return b"".join(OPEN + step for step in steps)


def _is_whole(step: bytes) -> bool:
    """Whether it has a head and both its parts, and nothing of another step."""
    has_both_parts = step.endswith(CLOSE + b"\n") and step.count(CLOSE) > 1
    return bool(from_text(step, 0)) and has_both_parts and step.count(b"\nwhat = ") < 2


def _flaws(reading: list[_Steps]) -> int:
    """How many steps are cut, or follow a step that is not in the text that they were added to."""
    flaws, everyone = 0, set[int]()
    for place, steps in enumerate(reading):
        # Past the first merge's two sides, each text is only what was added to one of those.
        known = set[int]() if place < 2 else everyone
        for step in steps:
            if stored := from_text(step, 0):
                flaws += stored.previous.id not in known
                known.add(stored.position.id)
            flaws += not _is_whole(step)
        everyone |= known
    return flaws


def _readings(data: bytes, merges: int) -> Iterator[list[_Steps]]:
    """Each way to undo the merges, as the steps of the texts that went into them."""
    start, *rest = _MARK.split(data)
    marks, texts = rest[::2], rest[1::2]
    if _UNTANGLED.fullmatch(_letters(marks)):
        sides = (
            [text for mark, text in zip(marks, texts, strict=True) if mark[:1] in letters]
            for letters in (b"<>", b"=>")
        )
        yield [_steps(start + text) for text in dict.fromkeys(map(b"".join, sides))]
    elif merges > 1:
        for marked, more in _sides_of_last_merge(marks, texts):
            for reading in _readings(start + marked, merges - 1):
                yield [*reading, _steps(more)]


def _letters(marks: list[bytes]) -> bytes:
    return b"".join(mark[:1] for mark in marks)


def _sides_of_last_merge(marks: list[bytes], texts: list[bytes]) -> Iterator[tuple[bytes, bytes]]:
    """Each way to part the text that earlier merges left from the steps that the last one added.

    `texts` follow their marks. The last merge's closing marks share a label, but an earlier
    merge's may have it too.
    """

    def as_written(start: int, stop: int) -> bytes:
        return b"".join(chain(*zip(marks[start:stop], texts[start:stop], strict=True)))

    closes = [at for at, mark in enumerate(marks) if mark == marks[-1] and mark[:1] == b">"]
    for place, first in enumerate(closes):
        letters = bytearray(_letters(marks))
        for at in closes[place:]:
            letters[at] = ord("!")
        for opening, pattern in product(range(first), _LAST_MERGES):
            conflicts, at = [], opening
            while found := pattern.match(letters, at):
                conflicts.append(found)
                at = found.end()
            if at < len(marks):
                continue
            marked, more = as_written(0, opening), b""
            for found in conflicts:
                (start, stop), shared = found.span("marked"), texts[found.end() - 1]
                marked += texts[start] + as_written(start + 1, stop) + shared
                more += texts[found.start("more")] + shared
            yield marked, more
