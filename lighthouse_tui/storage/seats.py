"""The tokens in a campaign's links.

They are kept with the settings, where only this user can read them, because the campaign's own
folder gets synced and shared.
"""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from lighthouse_tui.errors import Refusal
from lighthouse_tui.storage import files
from lighthouse_tui.storage.settings import config_folder

_TOKEN_BYTES = 16
_LOCK_SECONDS = 5


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


class Seat(msgspec.Struct, frozen=True):
    token: str
    names: tuple[str, ...]  # that its character has had, since an id can be given out again


class Seats(msgspec.Struct, frozen=True):
    table: str = msgspec.field(default_factory=new_token)
    players: dict[int, Seat] = {}  # by character id
    port: int = 0
    base: str = ""  # what the links began with, when it was last hosted

    def link(self, token: str) -> str:
        return f"{self.base}/{token}"


def _file(campaign: Path) -> Path:
    return (
        config_folder() / "seats" / f"{hashlib.sha256(os.fsencode(campaign)).hexdigest()[:24]}.json"
    )


def _private_file(campaign: Path) -> Path:
    path = _file(campaign)
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    path.touch(0o600)  # `files.replace` keeps the mode
    return path


def read_seats(campaign: Path) -> Seats:
    """The stored links, or new ones if their file is missing or damaged."""
    try:
        return msgspec.json.decode(_file(campaign).read_bytes(), type=Seats)
    except (FileNotFoundError, msgspec.DecodeError):
        return Seats()
    except OSError as error:
        raise _unusable(campaign, error) from error


def write_seats(campaign: Path, seats: Seats) -> None:
    try:
        files.replace(_private_file(campaign), msgspec.json.encode(seats))
    except OSError as error:
        raise _unusable(campaign, error) from error


def is_paused(campaign: Path) -> bool:
    return _file(campaign).with_suffix(".pause").exists()


def keep_pause(campaign: Path, is_on: bool) -> None:
    """An empty file marks a pause, for the players' screen and for a restart."""
    mark = _file(campaign).with_suffix(".pause")
    with suppress(OSError):  # the GM's screen and the phones still show it
        mark.touch() if is_on else mark.unlink()


def _unusable(campaign: Path, error: OSError) -> Refusal:
    return Refusal(f"Cannot keep the links in {_file(campaign).parent}: {files.reason(error)}.")


def _acquire(campaign: Path, suffix: str, seconds: float) -> FileLock | None:
    """Take one of the campaign's locks, or give None if another program holds it."""
    try:
        lock = FileLock(_private_file(campaign).with_suffix(suffix), thread_local=False)
        lock.acquire(timeout=seconds)
    except Timeout:
        return None
    except OSError as error:
        raise _unusable(campaign, error) from error
    return lock


@contextmanager
def _alone(campaign: Path) -> Iterator[None]:
    """Keep other programs out, so that none finds a campaign hosted before its links exist."""
    lock = _acquire(campaign, ".turn", _LOCK_SECONDS)
    if not lock:
        raise Refusal(f"Another program is busy with the links of {campaign.name}.")
    try:
        yield
    finally:
        lock.release()


@contextmanager
def starting_to_host(campaign: Path) -> Iterator[FileLock]:
    """Give the lock that marks a campaign as hosted. Write its links inside this context."""
    with _alone(campaign):
        lock = _acquire(campaign, ".lock", 0)
        if not lock:
            raise Refusal(f"{campaign.name} is being hosted already.")
        yield lock


def hosted_seats(campaign: Path) -> Seats | None:
    if not _file(campaign).exists():
        return None
    with _alone(campaign):
        if lock := _acquire(campaign, ".lock", 0):
            lock.release()
            return None
        return read_seats(campaign)
