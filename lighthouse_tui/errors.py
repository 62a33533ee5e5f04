"""The one error that the GM ever sees."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Nothing was changed. The message is a plain sentence that names the cause."""


@contextmanager
def blaming(key: str, joiner: str = ": ") -> Iterator[None]:
    """Put the key, or the file, that is at fault in front of a refusal."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{key}{joiner}{refusal}") from refusal
