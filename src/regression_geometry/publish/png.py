"""Pixels as a PNG file's content."""

from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image


def png(pixels: NDArray[np.uint8]) -> bytes:
    """From rows of B, G, R and an unused byte."""
    size, content = pixels.shape[1::-1], BytesIO()
    Image.frombuffer("RGB", size, pixels, "raw", "BGRX", 0, 1).save(
        content, "png", compress_level=3
    )
    return content.getvalue()
