"""The templates, with escaping on, and the files that a page loads."""

import zlib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lighthouse_tui.web import limits

ASSET_TYPES = {
    **dict.fromkeys(("phone.css", "tv.css"), "text/css"),
    "icon.svg": "image/svg+xml",
    **dict.fromkeys(("page.js", "outbox.js", "news.js", "phone.js", "tv.js"), "text/javascript"),
}


@cache
def asset(name: str) -> str:
    return files(__package__).joinpath("static", name).read_text("utf-8")


def _key(*facts: object) -> str:
    """A short hash of an element's facts, by which the script tells what is new on a page."""
    return f"{zlib.crc32(repr(facts).encode(errors='replace')):x}"


_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def page(name: str, **facts: Any) -> str:
    return _TEMPLATES.get_template(f"{name}.html").render(facts)


def part(name: str, *facts: Any) -> str:
    """Draw one of the macros of parts.html."""
    return str(getattr(_TEMPLATES.get_template("parts.html").module, name)(*facts)).strip()


@lru_cache(maxsize=512)
def _kept_part(name: str, *facts: Any) -> Markup:
    """A part that many pages share, and that stays on them for many updates."""
    return Markup(part(name, *facts))


_TEMPLATES.globals.update(key=_key, kept_part=_kept_part, most_text=limits.TEXT)


def warm_up() -> None:
    """Compile the templates now, and not between two of the GM's keys."""
    for name in _TEMPLATES.list_templates():
        _TEMPLATES.get_template(name)
