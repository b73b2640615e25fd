"""A layout at one size, with room for its live digits."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from regression_geometry.files import Asset
from regression_geometry.typeset.compiler import EM, compiler_for
from regression_geometry.typeset.layout import lay_out
from regression_geometry.typeset.notation import Notation
from regression_geometry.typeset.requests import Request
from regression_geometry.typeset.setting import Glyph, Setting
from regression_geometry.typeset.svg import Shape
from regression_geometry.typeset.values import split_value


@dataclass(frozen=True)
class _Template:
    zeros: Setting  # with 0 for every live digit
    digits: tuple[tuple[int, tuple[Glyph, ...]], ...]  # each one's index, and its ten glyphs


def set_request(
    request: Request,
    notation: Notation,
    fonts: tuple[Asset, ...],
    size: float,
    values: tuple[str, ...],
) -> Setting:
    parts = [split_value(value) for value in values]
    template = _template(request, notation, fonts, size, tuple(pattern for pattern, _ in parts))
    zeros = template.zeros
    if not template.digits:
        return zeros
    glyphs = list(zeros.glyphs)
    digits = "".join(digits for _, digits in parts)
    for (position, choices), digit in zip(template.digits, digits, strict=True):
        glyphs[position] = choices[int(digit)]
    return Setting(tuple(glyphs), zeros.width, zeros.height, zeros.baseline, zeros.index)


@lru_cache(maxsize=2048)
def _template(
    request: Request,
    notation: Notation,
    fonts: tuple[Asset, ...],
    size: float,
    patterns: tuple[str, ...],
) -> _Template:
    layout = lay_out(request, notation, compiler_for(fonts), patterns)
    scale = size / EM
    choices = [
        tuple(
            Glyph(outline, at.real, at.imag, identity, piece.mark.row, piece.mark.color)
            for outline, identity in (_scaled(shape, size) for shape in piece.shapes)
        )
        for piece in layout.pieces
        for at in [(piece.at - layout.low) * scale]
    ]
    extent = (layout.high - layout.low) * scale
    baseline = (layout.baseline - layout.low.imag) * scale
    zeros = Setting(tuple(c[0] for c in choices), extent.real, extent.imag, baseline, layout.index)
    return _Template(zeros, tuple((n, ten) for n, ten in enumerate(choices) if len(ten) > 1))


@lru_cache(maxsize=20_000)
def _scaled(shape: Shape, size: float) -> tuple[NDArray[np.float64], str]:
    outline = shape.curves * (size / EM)
    outline.flags.writeable = False
    return outline, f"{shape.name}@{size:g}"
