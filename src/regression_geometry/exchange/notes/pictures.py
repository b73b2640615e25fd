"""Finds the images that notes name, and makes them fit for a dark board."""

import binascii
import warnings
from base64 import b64decode
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote

import PIL.Image
import PIL.ImageOps

from regression_geometry.fields import LARGEST_ASSET_BYTES
from regression_geometry.objects.writing import MOST_IMAGE_PIXELS
from regression_geometry.problems import LectureError

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_LARGEST_SIDE = 3840


def fetch(address: str, folder: Path, attachments: Mapping[str, str]) -> bytes:
    """The picture as a PNG. `attachments` are a notebook cell's, in base 64."""
    name = unquote(address)
    if address.startswith("data:"):
        return decoded(name.partition(",")[2])
    if name.startswith("attachment:"):
        if (attached := attachments.get(name.removeprefix("attachment:"))) is None:
            raise LectureError.of("its cell has no such attachment")
        return decoded(attached)
    if "://" in address or address.startswith("//"):
        raise LectureError.of("nothing is downloaded", "save it beside the notes, and link to that")
    path = folder / name.replace("\\", "/").partition("?")[0].partition("#")[0]
    try:
        if not path.is_file():
            raise LectureError.of("there is no such file", "paths start from the notes' folder")
        if path.stat().st_size > LARGEST_ASSET_BYTES:
            raise LectureError.of(f"it is over the limit of {LARGEST_ASSET_BYTES // 1024**2} MB")
        return _on_white(path.read_bytes())
    except OSError as error:
        raise LectureError.of(f"it cannot be read ({error.strerror})") from None


def decoded(base64: str) -> bytes:
    try:
        return _on_white(b64decode(base64))
    except (binascii.Error, ValueError):
        raise LectureError.of("its data is damaged") from None


def _on_white(content: bytes) -> bytes:
    """Notes are read on white, so their plots are often black on nothing."""
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = PIL.Image.open(BytesIO(content), formats=_FORMATS)
        if picture.width * picture.height > MOST_IMAGE_PIXELS:
            raise LectureError.of(f"it has over {MOST_IMAGE_PIXELS:,} pixels")
        upright = PIL.ImageOps.exif_transpose(picture).convert("RGBA")
    except (OSError, ValueError, SyntaxError, PIL.Image.DecompressionBombError):
        raise LectureError.of("it is not a bitmap", "save it as PNG or JPEG") from None
    upright.thumbnail((_LARGEST_SIDE, _LARGEST_SIDE))
    flat = PIL.Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    flat.save(png := BytesIO(), "PNG")
    return png.getvalue()
