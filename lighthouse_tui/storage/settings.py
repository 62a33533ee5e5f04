"""The user's folders, the settings that they write, and what the program remembers for them."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import ValidationError, convert, field
from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.value import Value
from lighthouse_tui.storage import files, toml
from lighthouse_tui.words import fold

if TYPE_CHECKING:
    from platformdirs import PlatformDirs

_APP = "lighthouse-tui"
_HOME = "LIGHTHOUSE_TUI_HOME"


class _Settings(Value, frozen=True):
    keys: dict[str, str] = field(default_factory=dict)


class Memory(Value, frozen=True):
    theme: str = ""
    recent: tuple[str, ...] = ()
    hosting: tuple[str, str, str] | None = None  # the campaign, and any address and URL given
    real_dice: tuple[str, ...] = ()  # the campaigns that are played with them


def _user_folder(name: str, usual: Callable[["PlatformDirs"], Path]) -> Path:
    """The system's usual folder, or the one called `name` in LIGHTHOUSE_TUI_HOME if that is set."""
    if home := os.environ.get(_HOME):
        return files.typed_path(home) / name
    from platformdirs import PlatformDirs

    return usual(PlatformDirs(_APP, appauthor=False))


def config_folder() -> Path:
    return _user_folder("config", lambda dirs: dirs.user_config_path)


def campaigns_folder() -> Path:
    return _user_folder("campaigns", lambda dirs: dirs.user_data_path / "campaigns")


def cache_folder() -> Path:
    return _user_folder("cache", lambda dirs: dirs.user_cache_path)


def drafts_folder() -> Path:
    """The folder for unsaved typing. It is not in the cache, which anything may empty."""
    return _user_folder("drafts", lambda dirs: dirs.user_state_path / "drafts")


def settings_file() -> Path:
    return config_folder() / "settings.toml"


def read_keys() -> dict[str, str]:
    """The user's own key for each action. Refuses a file with a mistake in it."""
    path = settings_file()
    keys = toml.read_typed(path, _Settings).keys if path.exists() else {}
    return {fold(action): key.strip() for action, key in keys.items()}


def recall() -> Memory:
    try:
        return convert(toml.parse(files.read_bytes(_memory_file())), Memory)
    except (Refusal, ValidationError):
        return Memory()


def remember(**changes: Any) -> None:
    # A convenience, and never worth interrupting a game for.
    with suppress(OSError, Refusal, UnicodeError):
        known = recall()
        if (memory := replace(known, **changes)) != known:
            config_folder().mkdir(parents=True, exist_ok=True)
            files.replace(_memory_file(), toml.dumps(memory))


def _memory_file() -> Path:
    return config_folder() / "memory.toml"
