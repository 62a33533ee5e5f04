"""The pictures that have been handed out, kept in a campaign's folder as plain JPEG files."""

import hashlib
import re
import warnings
from io import BytesIO
from pathlib import Path

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.storage import files
from lighthouse_tui.storage.folder import history_folder, subfolder
from lighthouse_tui.words import inert

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_LONGEST_SIDE = 3_000


def store_picture(save: Path, source: Path) -> str:
    """Keep a copy, and give its name. That comes from its contents, so it betrays nothing."""
    data = _redrawn(files.read_bytes(source), inert(source.name))
    name = f"{hashlib.sha256(data).hexdigest()[:20]}.jpg"
    try:
        files.replace(subfolder(save, "pictures") / name, data)
    except OSError as error:
        raise Refusal(f"Cannot keep the picture: {files.reason(error)}.") from error
    return name


def read_picture(save: Path, name: str) -> bytes:
    path = history_folder(save) / "pictures" / name
    # The name comes from a save, which may come from anyone: it names a file, never a path.
    if not re.fullmatch(r"[0-9a-f]{20}\.jpg", name) or not path.is_file():
        raise Refusal("That picture is no longer on the GM's computer.")
    return files.read_bytes(path)


def _redrawn(data: bytes, name: str) -> bytes:
    """The first frame, drawn on white: no metadata survives, nor what transparency hid."""
    from PIL import Image, ImageOps

    too_big = Refusal(f"{name} is over the limit of {limits.PICTURE_MEGAPIXELS} megapixels.")
    try:
        with warnings.catch_warnings(action="ignore"):  # they would be printed over the screen
            picture: Image.Image = Image.open(BytesIO(data), formats=_FORMATS)
            if picture.width * picture.height > limits.PICTURE_MEGAPIXELS * 1_000_000:
                raise too_big
            picture.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))  # a large JPEG decodes smaller
            ImageOps.exif_transpose(picture, in_place=True)
            if picture.mode.startswith("I"):  # 16 bits of grey, which converting would clip
                picture = picture.point(lambda level: level / 256)
            picture = picture.convert("RGBA")
            picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    except Image.DecompressionBombError as error:
        raise too_big from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal(f"{name} is not a whole PNG, JPEG, WebP or GIF picture.") from error
    paper, out = Image.new("RGB", picture.size, "white"), BytesIO()
    paper.paste(picture, mask=picture)
    paper.save(out, "JPEG", quality=88, subsampling=0)
    return out.getvalue()
